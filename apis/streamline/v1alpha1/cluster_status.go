package v1alpha1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"kingpost.io/kingpost/apis/common"
)

// StreamlineClusterStatus is what was observed of the broker and its objects.
type StreamlineClusterStatus struct {
	common.Status `json:",inline"`

	// Phase is Pending, Running, Scaling, Upgrading, Failed or Terminating.
	// +optional
	Phase Phase `json:"phase,omitempty"`

	// Engine is the broker program that holds the cluster's records.
	// +optional
	Engine string `json:"engine,omitempty"`

	// Losses lists what was lost, oldest first, until a person acknowledges it.
	// +listType=atomic
	// +optional
	Losses []Loss `json:"losses,omitempty"`

	// Volume is the one on which the Streamline broker last served.
	// +optional
	Volume *BrokerVolume `json:"volume,omitempty"`

	// EmptyBrokers lists the Kafka brokers that were found with an empty volume, and have not yet joined again.
	// +listType=atomic
	// +optional
	EmptyBrokers []int32 `json:"emptyBrokers,omitempty"`

	// KeptTopics lists the topics that still have records although their StreamlineTopic was deleted. A new
	// StreamlineTopic with the topic's name adopts it.
	// +listType=atomic
	// +optional
	KeptTopics []string `json:"keptTopics,omitempty"`

	// Replicas is the number of broker pods that exist.
	// +optional
	Replicas int32 `json:"replicas"`

	// ReadyReplicas is the number of brokers that answer on the Kafka port.
	// +optional
	ReadyReplicas int32 `json:"readyReplicas"`

	// Selector finds the pods of a Kafka cluster, for an autoscaler.
	// +optional
	Selector string `json:"selector,omitempty"`

	// MetadataVersion is the one that Kafka has. No older image can run the cluster.
	// +optional
	MetadataVersion string `json:"metadataVersion,omitempty"`

	// Voters is the number of brokers that Kafka's quorum was last seen to have.
	// +optional
	Voters int32 `json:"voters,omitempty"`

	// SpreadOver is the number of Kafka brokers over which the partitions were last spread.
	// +optional
	SpreadOver int32 `json:"spreadOver,omitempty"`

	// LeaderID is the broker that the cluster names as its controller.
	// +optional
	LeaderID *int32 `json:"leaderId,omitempty"`

	// BootstrapServers is the address to give a client.
	// +optional
	BootstrapServers string `json:"bootstrapServers,omitempty"`

	// BrokerEndpoints lists the host and port of each ready broker.
	// +listType=atomic
	// +optional
	BrokerEndpoints []string `json:"brokerEndpoints,omitempty"`

	// Certificate is the one that the broker serves.
	// +optional
	Certificate *Certificate `json:"certificate,omitempty"`

	// Image is the broker's image, as chosen for this generation of the spec.
	// +optional
	Image string `json:"image,omitempty"`

	// DefaultImage is the one that a Kafka cluster keeps while spec.image is not set.
	// +optional
	DefaultImage string `json:"defaultImage,omitempty"`

	// SidecarImage is the sidecar's image in the pod template.
	// +optional
	SidecarImage string `json:"sidecarImage,omitempty"`

	// AppliedGeneration is the last generation of the spec that the pod template was drawn from, or -1 if that is not known.
	// +optional
	AppliedGeneration int64 `json:"appliedGeneration,omitempty"`

	// Inventory lists the objects that this resource manages.
	// +listType=atomic
	// +optional
	Inventory []common.InventoryEntry `json:"inventory,omitempty"`
}

// Certificate identifies a certificate.
type Certificate struct {
	// SerialNumber is in hexadecimal.
	SerialNumber string `json:"serialNumber"`
	// NotAfter is when it expires.
	NotAfter metav1.Time `json:"notAfter"`
}
