package v1alpha1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"kingpost.io/kingpost/apis/common"
)

// StreamlineTopic creates a topic in a StreamlineCluster, or adopts the one that is there.
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:resource:shortName=slt
// +kubebuilder:validation:XValidation:rule="has(self.spec.topicName) || size(self.metadata.name) <= 249",message="metadata.name is the topic's name, which has at most 249 characters; or set spec.topicName"
// +kubebuilder:validation:XValidation:rule="(has(self.spec.topicName) ? self.spec.topicName : self.metadata.name) == (has(oldSelf.spec.topicName) ? oldSelf.spec.topicName : self.metadata.name)",message="spec.topicName cannot be changed, since a topic cannot be renamed"
// +kubebuilder:printcolumn:name="Cluster",type=string,JSONPath=`.spec.clusterRef`
// +kubebuilder:printcolumn:name="Partitions",type=integer,JSONPath=`.status.partitions`
// +kubebuilder:printcolumn:name="Replication",type=integer,JSONPath=`.status.replicationFactor`
// +kubebuilder:printcolumn:name="Phase",type=string,JSONPath=`.status.phase`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
// +kubebuilder:printcolumn:name="Message",type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].message`
type StreamlineTopic struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec StreamlineTopicSpec `json:"spec"`

	// +kubebuilder:default={"observedGeneration":-1}
	// +optional
	Status StreamlineTopicStatus `json:"status,omitzero"`
}

// StreamlineTopicSpec describes a topic. Defaults apply when the topic is created; after that, only what is set is kept
// in force.
type StreamlineTopicSpec struct {
	// ClusterRef is the StreamlineCluster.
	// +kubebuilder:validation:XValidation:rule="self == oldSelf",message="cannot be changed, since records do not move between clusters"
	ClusterRef Name `json:"clusterRef"`

	// TopicName is for a name that an object cannot have. Default: metadata.name.
	// +kubebuilder:validation:MaxLength=249
	// +kubebuilder:validation:Pattern=`^[a-zA-Z0-9._-]+$`
	// +kubebuilder:validation:XValidation:rule="self != '.' && self != '..' && !self.matches('^__(consumer[._]offsets|transaction[._]state|share[._]group[._]state|cluster[._]metadata|remote[._]log[._]metadata|kingpost)$')",message="may not be . or .., nor the name of one of the broker's own topics"
	// +optional
	TopicName string `json:"topicName,omitempty"`

	// Partitions can only grow. Default: 3.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=1000
	// +optional
	Partitions int32 `json:"partitions,omitempty"`

	// ReplicationFactor defaults to 3, or the number of brokers that the cluster is to have if that is less. On Kafka, a
	// change moves replicas, and raising it to 3 removes a min.insync.replicas of 1 that this spec does not name.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=32767
	// +optional
	ReplicationFactor int32 `json:"replicationFactor,omitempty"`

	// Retention says how long records stay.
	// +optional
	Retention Retention `json:"retention,omitzero"`

	// Compression is how the broker stores records. The default, producer, keeps them as they came.
	// +kubebuilder:validation:Enum=producer;none;gzip;snappy;lz4;zstd
	// +optional
	Compression string `json:"compression,omitempty"`

	// Config holds further settings.
	// +optional
	Config TopicConfig `json:"config,omitzero"`

	// DeletionPolicy says what becomes of the topic and its records when this resource is deleted: Delete or Retain.
	// By default an empty topic is deleted, and any other is kept and listed in the cluster's status.keptTopics.
	// +kubebuilder:validation:Enum=Delete;Retain
	// +optional
	DeletionPolicy string `json:"deletionPolicy,omitempty"`
}

// Limit is an amount, or -1 for no limit.
// +kubebuilder:validation:Minimum=-1
type Limit int64

// Positive is a number above zero.
// +kubebuilder:validation:Minimum=1
type Positive int64

// Retention says how long records stay.
// +kubebuilder:validation:XValidation:rule="!has(self.ms) || !has(self.retentionMs) || self.ms == self.retentionMs",message="ms and retentionMs are one setting, and differ"
// +kubebuilder:validation:XValidation:rule="!has(self.bytes) || !has(self.retentionBytes) || self.bytes == self.retentionBytes",message="bytes and retentionBytes are one setting, and differ"
type Retention struct {
	// Ms is the age at which records go. Default: 604800000, which is 7 days.
	// +optional
	Ms *Limit `json:"ms,omitempty"`

	// RetentionMs is another spelling of ms.
	// +optional
	RetentionMs *Limit `json:"retentionMs,omitempty"`

	// Bytes is the size of a partition beyond which records go. Default: -1.
	// +optional
	Bytes *Limit `json:"bytes,omitempty"`

	// RetentionBytes is another spelling of bytes.
	// +optional
	RetentionBytes *Limit `json:"retentionBytes,omitempty"`

	// CleanupPolicy defaults to delete.
	// +kubebuilder:validation:Enum=delete;compact;"delete,compact";"compact,delete"
	// +optional
	CleanupPolicy string `json:"cleanupPolicy,omitempty"`
}

// TopicConfig holds a topic's further settings.
// +kubebuilder:validation:XValidation:rule="!has(self.flushMs) || !has(self.flushIntervalMs) || self.flushMs == self.flushIntervalMs",message="flushMs and flushIntervalMs are one setting, and differ"
type TopicConfig struct {
	// MinInsyncReplicas is min.insync.replicas.
	// +optional
	MinInsyncReplicas *Positive `json:"minInsyncReplicas,omitempty"`

	// MaxMessageBytes is max.message.bytes.
	// +optional
	MaxMessageBytes *Positive `json:"maxMessageBytes,omitempty"`

	// SegmentBytes is segment.bytes.
	// +optional
	SegmentBytes *Positive `json:"segmentBytes,omitempty"`

	// IndexIntervalBytes is index.interval.bytes.
	// +optional
	IndexIntervalBytes *Positive `json:"indexIntervalBytes,omitempty"`

	// FlushMessages is flush.messages.
	// +optional
	FlushMessages *Positive `json:"flushMessages,omitempty"`

	// FlushMs is flush.ms.
	// +optional
	FlushMs *Positive `json:"flushMs,omitempty"`

	// FlushIntervalMs is another spelling of flushMs.
	// +optional
	FlushIntervalMs *Positive `json:"flushIntervalMs,omitempty"`

	// Custom holds settings by their Kafka names.
	// +kubebuilder:validation:MaxProperties=64
	// +optional
	Custom map[string]SettingValue `json:"custom,omitempty"`
}

// SettingValue is the value of a topic's setting.
// +kubebuilder:validation:MaxLength=256
type SettingValue string

// StreamlineTopicStatus is what the broker last said of the topic.
type StreamlineTopicStatus struct {
	common.Status `json:",inline"`
	Summary       `json:",inline"`

	// TopicName is set once this resource has created or adopted the topic.
	// +optional
	TopicName string `json:"topicName,omitempty"`

	// TopicID is Kafka's ID of the topic. A topic that was deleted and created again has another.
	// +optional
	TopicID string `json:"topicID,omitempty"`

	// RecordsWritten is how many records the Streamline broker has taken for the topic, rounded down to a power of two.
	// That broker has no topic IDs, so a fall in this number is what shows that records are gone.
	// +optional
	RecordsWritten int64 `json:"recordsWritten,omitempty"`

	// Losses lists the times at which the topic came back without its records, until the annotation
	// kingpost.io/acknowledge-loss acknowledges them.
	// +listType=atomic
	// +optional
	Losses []Loss `json:"losses,omitempty"`

	// PendingDefaults lists the settings that are still to get their default: min.insync.replicas once the topic has
	// been raised to three replicas, and retention.ms once Kafka has taken every setting of a new topic.
	// +listType=atomic
	// +optional
	PendingDefaults []string `json:"pendingDefaults,omitempty"`

	// Partitions is the number that the topic has.
	// +optional
	Partitions int32 `json:"partitions,omitempty"`

	// ReplicationFactor is the least number of replicas that a partition has.
	// +optional
	ReplicationFactor int32 `json:"replicationFactor,omitempty"`

	// Config holds the broker's values for retention and for each setting in the spec.
	// +optional
	Config map[string]string `json:"config,omitempty"`

	// PartitionAssignments shows the first 100 partitions.
	// +listType=atomic
	// +optional
	PartitionAssignments []PartitionAssignment `json:"partitionAssignments,omitempty"`
}

// PartitionAssignment says which brokers hold a partition.
type PartitionAssignment struct {
	Partition int32 `json:"partition"`
	Leader    int32 `json:"leader"`
	// +listType=atomic
	// +optional
	Replicas []int32 `json:"replicas,omitempty"`
	// ISR lists the replicas that are in sync.
	// +listType=atomic
	// +optional
	ISR []int32 `json:"isr,omitempty"`
}

// StreamlineTopicList is a list of StreamlineTopics.
// +kubebuilder:object:root=true
type StreamlineTopicList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []StreamlineTopic `json:"items"`
}

// CommonStatus returns the part of the status that all kinds share.
func (t *StreamlineTopic) CommonStatus() *common.Status { return &t.Status.Status }
