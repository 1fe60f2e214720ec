package v1alpha1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// The conditions that tell of a loss or a risk. Each gets a Warning Event and an alert while it is True.
const (
	// ConditionDataLost is True on a cluster or a topic that has lost records or offsets, until a person acknowledges
	// that. The resource is not Ready meanwhile, but keeps serving and takes changes.
	ConditionDataLost = "DataLost"
	// ConditionVolumeReplaced is True on a cluster whose broker came back with an empty volume, until a person
	// acknowledges that. It does not hold Ready back, since other replicas may have had every record.
	ConditionVolumeReplaced = "VolumeReplaced"
	// ConditionAtRisk is True on a cluster or a topic if the loss of one broker would lose records or stop writes.
	ConditionAtRisk = "AtRisk"
	// ConditionBrokersShareNode is True on a cluster that would lose several brokers with one node.
	ConditionBrokersShareNode = "BrokersShareNode"
)

// ConditionDrainBlocked is True while a cluster's disruption budget lets no broker be evicted. Every restart of a
// broker brings that about, so it gets no Event, and an alert only if it lasts.
const ConditionDrainBlocked = "DrainBlocked"

// ConditionPrefixInUse is present, and True, while a tenant waits for an entry in a cluster's spec.tenants.assignments.
// It does not hold Ready back.
const ConditionPrefixInUse = "PrefixInUse"

// ConditionRestartPending is True while the brokers keep the pods that another release of Kingpost gave them.
const ConditionRestartPending = "RestartPending"

// ConditionSettingsInEffect is present, and False, while a variable in a cluster's spec.env is known to do nothing.
const ConditionSettingsInEffect = "SettingsInEffect"

// ConditionDegraded is True while a cluster gives less than its spec asks for, and a person has to act.
const ConditionDegraded = "Degraded"

// ConditionSynced is True if a topic was as specified when it was last read.
const ConditionSynced = "Synced"

// The reasons of a Loss.
const (
	// LossVolumeReplaced means that a broker came back with an empty volume. Other replicas may still have
	// every record.
	LossVolumeReplaced = "VolumeReplaced"
	// LossRecords means that acknowledged records are gone, or may be.
	LossRecords = "RecordsLost"
	// LossTopicRecreated means that a topic was deleted on the broker, and has been created anew.
	LossTopicRecreated = "TopicRecreated"
	// LossOffsets means that consumer groups have lost their committed offsets.
	LossOffsets = "OffsetsLost"
)

// Loss is one occasion on which data went missing.
type Loss struct {
	// ID is the value for the annotation kingpost.io/acknowledge-loss.
	ID string `json:"id"`
	// Time is when Kingpost noticed the loss.
	Time metav1.Time `json:"time"`
	// Reason is VolumeReplaced, RecordsLost, TopicRecreated or OffsetsLost.
	Reason string `json:"reason"`
	// Message says what was lost.
	Message string `json:"message"`
	// Topics names the first 200 topics that a cluster's loss touches.
	// +listType=atomic
	// +optional
	Topics []string `json:"topics,omitempty"`
}
