package v1alpha1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"kingpost.io/kingpost/apis/common"
)

// StreamlineTopic creates a topic in a StreamlineCluster, or adopts an existing topic of the same name. The defaults
// of the topic's settings apply only when Kingpost creates the topic.
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:resource:shortName=slt,categories=kingpost
// +kubebuilder:validation:XValidation:rule="has(self.spec.topicName) || size(self.metadata.name) <= 249",message="metadata.name is the topic's name, which has at most 249 characters; or set spec.topicName"
// +kubebuilder:validation:XValidation:rule="(has(self.spec.topicName) ? self.spec.topicName : self.metadata.name) == (has(oldSelf.spec.topicName) ? oldSelf.spec.topicName : self.metadata.name)",message="spec.topicName cannot be changed, since a topic cannot be renamed"
// +kubebuilder:printcolumn:name="Cluster",type=string,JSONPath=`.spec.clusterRef`
// +kubebuilder:printcolumn:name="Topic",type=string,JSONPath=`.status.topicName`,priority=1
// +kubebuilder:printcolumn:name="Partitions",type=integer,JSONPath=`.status.partitions`
// +kubebuilder:printcolumn:name="Replication",type=integer,JSONPath=`.status.replicationFactor`
// +kubebuilder:printcolumn:name="Phase",type=string,JSONPath=`.status.phase`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
// +kubebuilder:printcolumn:name="Message",type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].message`
type StreamlineTopic struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// Spec describes the topic that should exist.
	Spec StreamlineTopicSpec `json:"spec"`

	// Status is what the brokers last reported about the topic.
	// +kubebuilder:default={"observedGeneration":-1}
	// +optional
	Status StreamlineTopicStatus `json:"status,omitzero"`
}

// StreamlineTopicSpec describes a topic. Defaults apply only when the topic is created. After that, Kingpost enforces
// only the fields that are set.
// +kubebuilder:validation:XValidation:rule="has(self.clusterNamespace) == has(oldSelf.clusterNamespace) && (!has(self.clusterNamespace) || self.clusterNamespace == oldSelf.clusterNamespace)",message="spec.clusterNamespace cannot be changed, since records do not move between clusters"
type StreamlineTopicSpec struct {
	// ClusterRef names the StreamlineCluster that holds the topic. It cannot be changed.
	// +kubebuilder:validation:XValidation:rule="self == oldSelf",message="cannot be changed, since records do not move between clusters"
	ClusterRef Name `json:"clusterRef"`

	// ClusterNamespace is the namespace of that cluster. If it is another namespace, the cluster has to admit this one
	// as a tenant, and the topic's name gets the prefix "<namespace>.". It cannot be changed. Default: this resource's
	// namespace.
	// +optional
	ClusterNamespace Namespace `json:"clusterNamespace,omitempty"`
	// Grants let the users of other namespaces use this topic. They need a cluster with spec.tenants.
	// +kubebuilder:validation:MaxItems=256
	// +listType=map
	// +listMapKey=namespace
	// +optional
	Grants []Grant `json:"grants,omitempty"`
	// TopicName is the topic's name, without a tenant's prefix. Set it if the name is not valid for a Kubernetes
	// object. It cannot be changed. Default: metadata.name.
	// +kubebuilder:validation:MaxLength=249
	// +kubebuilder:validation:Pattern=`^[a-zA-Z0-9._-]+$`
	// +kubebuilder:validation:XValidation:rule="self != '.' && self != '..' && !self.matches('^__(consumer[._]offsets|transaction[._]state|share[._]group[._]state|cluster[._]metadata|remote[._]log[._]metadata|kingpost)$')",message="may not be . or .., nor the name of one of the broker's own topics"
	// +optional
	TopicName string `json:"topicName,omitempty"`

	// Partitions is the topic's number of partitions. The number can only grow. Default: 3.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=1000
	// +optional
	Partitions int32 `json:"partitions,omitempty"`

	// ReplicationFactor is the number of replicas of each partition. Default: 3, or the cluster's intended number of
	// brokers if that is lower. On Kafka, a change moves replicas. Raising the factor to 3 also removes a
	// min.insync.replicas of 1, unless this spec sets that value. Removing this field keeps the current factor.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=32767
	// +optional
	ReplicationFactor int32 `json:"replicationFactor,omitempty"`

	// Retention configures how long the topic keeps its records. Removing one of its fields does not restore the
	// default.
	// +optional
	Retention Retention `json:"retention,omitzero"`

	// Compression is the codec with which the broker stores records. The default, producer, keeps the codec that the
	// producer used. Removing this field keeps the topic's current codec.
	// +kubebuilder:validation:Enum=producer;none;gzip;snappy;lz4;zstd
	// +optional
	Compression string `json:"compression,omitempty"`

	// Config holds further settings of the topic. A setting that you remove keeps its current value.
	// +optional
	Config TopicConfig `json:"config,omitzero"`

	// DeletionPolicy says what happens to the topic and its records when this resource is deleted: Delete or Retain. By
	// default, an empty topic is deleted, and a topic with records is kept and listed in the cluster's
	// status.keptTopics.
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

// Retention configures how long a topic keeps its records.
// +kubebuilder:validation:XValidation:rule="!has(self.ms) || !has(self.retentionMs) || self.ms == self.retentionMs",message="ms and retentionMs are one setting, and differ"
// +kubebuilder:validation:XValidation:rule="!has(self.bytes) || !has(self.retentionBytes) || self.bytes == self.retentionBytes",message="bytes and retentionBytes are one setting, and differ"
type Retention struct {
	// Ms is the age, in milliseconds, at which records are deleted, or -1 for no limit. Default: 604800000, which is 7
	// days. Removing this field keeps the topic's current value.
	// +optional
	Ms *Limit `json:"ms,omitempty"`

	// RetentionMs is another name for ms, accepted for manifests written for the upstream operator.
	// Prefer ms. If both are set, they must be equal.
	// +optional
	RetentionMs *Limit `json:"retentionMs,omitempty"`

	// Bytes is the size of a partition, in bytes, beyond which its oldest records are deleted. Default: -1, which means
	// no limit. Removing this field keeps the topic's current value.
	// +optional
	Bytes *Limit `json:"bytes,omitempty"`

	// RetentionBytes is another name for bytes, accepted for manifests written for the upstream operator.
	// Prefer bytes. If both are set, they must be equal.
	// +optional
	RetentionBytes *Limit `json:"retentionBytes,omitempty"`

	// CleanupPolicy says whether old records are deleted, compacted by key, or both. Default: delete. Removing this
	// field keeps the topic's current policy.
	// +kubebuilder:validation:Enum=delete;compact;"delete,compact";"compact,delete"
	// +optional
	CleanupPolicy string `json:"cleanupPolicy,omitempty"`
}

// TopicConfig holds further settings of a topic.
// +kubebuilder:validation:XValidation:rule="!has(self.flushMs) || !has(self.flushIntervalMs) || self.flushMs == self.flushIntervalMs",message="flushMs and flushIntervalMs are one setting, and differ"
type TopicConfig struct {
	// MinInsyncReplicas sets min.insync.replicas: how many replicas must be in sync for a write with acks=all to
	// succeed.
	// +optional
	MinInsyncReplicas *Positive `json:"minInsyncReplicas,omitempty"`

	// MaxMessageBytes sets max.message.bytes: the size of the largest record batch that the topic accepts.
	// +optional
	MaxMessageBytes *Positive `json:"maxMessageBytes,omitempty"`

	// SegmentBytes sets segment.bytes: the size of each file of a partition's log.
	// +optional
	SegmentBytes *Positive `json:"segmentBytes,omitempty"`

	// IndexIntervalBytes sets index.interval.bytes: the number of bytes of records between two entries of the offset
	// index.
	// +optional
	IndexIntervalBytes *Positive `json:"indexIntervalBytes,omitempty"`

	// FlushMessages sets flush.messages: the number of records after which the broker syncs a partition to the disk.
	// +optional
	FlushMessages *Positive `json:"flushMessages,omitempty"`

	// FlushMs sets flush.ms: the time, in milliseconds, after which the broker syncs a partition to the disk.
	// +optional
	FlushMs *Positive `json:"flushMs,omitempty"`

	// FlushIntervalMs is another name for flushMs, accepted for manifests written for the upstream operator.
	// Prefer flushMs. If both are set, they must be equal.
	// +optional
	FlushIntervalMs *Positive `json:"flushIntervalMs,omitempty"`

	// Custom holds any other settings of the topic, by their names in Kafka.
	// +kubebuilder:validation:MaxProperties=64
	// +optional
	Custom map[string]SettingValue `json:"custom,omitempty"`
}

// SettingValue is the value of a topic's setting.
// +kubebuilder:validation:MaxLength=256
type SettingValue string

// StreamlineTopicStatus is what the brokers last reported about a topic.
type StreamlineTopicStatus struct {
	common.Status `json:",inline"`
	Summary       `json:",inline"`

	// TopicName is the topic's full name in the cluster, with a tenant's prefix. It is set once this resource has
	// created or adopted the topic.
	// +optional
	TopicName string `json:"topicName,omitempty"`

	// TopicID is Kafka's ID of the topic. A topic that was deleted and created again has a new ID.
	// +optional
	TopicID string `json:"topicID,omitempty"`

	// RecordsWritten is the number of records that the Streamline broker has accepted for the topic, rounded down to a
	// power of two. That broker has no topic IDs, so Kingpost detects lost records by a drop in this number.
	// +optional
	RecordsWritten int64 `json:"recordsWritten,omitempty"`

	// Losses lists each time that the topic came back without its records. A loss stays until the annotation
	// kingpost.io/acknowledge-loss acknowledges it.
	// +listType=atomic
	// +optional
	Losses []Loss `json:"losses,omitempty"`

	// PendingDefaults lists the settings that have yet to get their default value. min.insync.replicas gets its default
	// once the topic has been raised to three replicas, and retention.ms once Kafka has accepted every setting of a new
	// topic.
	// +listType=atomic
	// +optional
	PendingDefaults []string `json:"pendingDefaults,omitempty"`

	// Partitions is the number of partitions that the topic has.
	// +optional
	Partitions int32 `json:"partitions,omitempty"`

	// ReplicationFactor is the lowest number of replicas that any partition has.
	// +optional
	ReplicationFactor int32 `json:"replicationFactor,omitempty"`

	// Config holds the broker's current values for the retention settings and for each setting in the spec.
	// +optional
	Config map[string]string `json:"config,omitempty"`

	// PartitionAssignments shows which brokers hold each of the first 100 partitions.
	// +listType=atomic
	// +optional
	PartitionAssignments []PartitionAssignment `json:"partitionAssignments,omitempty"`
}

// PartitionAssignment says which brokers hold a partition.
type PartitionAssignment struct {
	// Partition is the partition's number.
	Partition int32 `json:"partition"`

	// Leader is the ID of the broker that leads the partition, or -1 if the partition has no leader.
	Leader int32 `json:"leader"`

	// Replicas lists the IDs of the brokers that hold the partition.
	// +listType=atomic
	// +optional
	Replicas []int32 `json:"replicas,omitempty"`

	// ISR lists the IDs of the brokers whose replicas are in sync.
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
