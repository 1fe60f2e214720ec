package v1alpha1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"kingpost.io/kingpost/apis/common"
)

// StreamlineClusterStatus is what Kingpost last observed of the brokers and their objects.
type StreamlineClusterStatus struct {
	common.Status `json:",inline"`

	// Phase sums up the cluster's state: Pending, Running, Scaling, Upgrading, Failed or Terminating.
	// +optional
	Phase Phase `json:"phase,omitempty"`

	// Engine is the broker program that holds the cluster's records, Kafka or Streamline.
	// +optional
	Engine string `json:"engine,omitempty"`

	// Losses lists the cluster's losses of data, oldest first. A loss stays until the annotation
	// kingpost.io/acknowledge-loss acknowledges it.
	// +listType=atomic
	// +optional
	Losses []Loss `json:"losses,omitempty"`

	// Volume identifies the volume that the Streamline broker last served from.
	// +optional
	Volume *BrokerVolume `json:"volume,omitempty"`

	// EmptyBrokers lists the IDs of the Kafka brokers that were found with an empty volume, and have not yet joined the
	// cluster again.
	// +listType=atomic
	// +optional
	EmptyBrokers []int32 `json:"emptyBrokers,omitempty"`

	// EmptyControllers lists the node IDs of the pods of spec.controllers that were found with an empty volume, and have
	// not yet joined the quorum again.
	// +listType=atomic
	// +optional
	EmptyControllers []int32 `json:"emptyControllers,omitempty"`

	// KeptTopics lists the topics that were kept for their records when their StreamlineTopic was deleted. A new
	// StreamlineTopic with the same topic name adopts such a topic.
	// +listType=atomic
	// +optional
	KeptTopics []string `json:"keptTopics,omitempty"`

	// Tenants lists the first 1,000 namespaces that have, had or ask for a prefix.
	// +listType=atomic
	// +optional
	Tenants []TenantStatus `json:"tenants,omitempty"`
	// Replicas is the number of broker pods that exist.
	// +optional
	Replicas int32 `json:"replicas"`

	// ReadyReplicas is the number of brokers that respond on the Kafka port.
	// +optional
	ReadyReplicas int32 `json:"readyReplicas"`

	// Selector is the label selector for the pods of a Kafka cluster. An autoscaler uses it.
	// +optional
	Selector string `json:"selector,omitempty"`

	// MetadataVersion is Kafka's current metadata version. An image of an older version cannot run the cluster.
	// +optional
	MetadataVersion string `json:"metadataVersion,omitempty"`

	// Voters is the number of brokers, or of pods of spec.controllers, that Kingpost has seen in Kafka's quorum.
	// +optional
	Voters int32 `json:"voters,omitempty"`

	// SpreadOver is the number of Kafka brokers over which the partitions were last spread.
	// +optional
	SpreadOver int32 `json:"spreadOver,omitempty"`

	// LeaderID is the ID of the broker that the cluster names as its controller. With spec.controllers, it is the
	// node ID of the quorum's leader: 1000 plus the number of its pod.
	// +optional
	LeaderID *int32 `json:"leaderId,omitempty"`

	// BootstrapServers is the address for a client's bootstrap.servers setting.
	// +optional
	BootstrapServers string `json:"bootstrapServers,omitempty"`

	// BrokerEndpoints lists the host and port of each ready broker.
	// +listType=atomic
	// +optional
	BrokerEndpoints []string `json:"brokerEndpoints,omitempty"`

	// Listeners describes each entry of spec.listeners.
	// +listType=atomic
	// +optional
	Listeners []ListenerStatus `json:"listeners,omitempty"`
	// Certificate identifies the TLS certificate that the brokers present to clients.
	// +optional
	Certificate *Certificate `json:"certificate,omitempty"`

	// Image is the broker's image, as chosen for the current generation of the spec.
	// +optional
	Image string `json:"image,omitempty"`

	// DefaultImage is the image that a Kafka cluster keeps running while spec.image is not set.
	// +optional
	DefaultImage string `json:"defaultImage,omitempty"`

	// SidecarImage is the sidecar's image in the pod template.
	// +optional
	SidecarImage string `json:"sidecarImage,omitempty"`

	// ImageSettings holds the Platform's mirrors and pull secrets as the pod template has them. They stay in use until it
	// is this resource's turn to restart for new ones.
	// +optional
	ImageSettings *common.ImageSettings `json:"imageSettings,omitempty"`

	// AppliedGeneration is the generation of the spec from which the pod template was last built, or -1 if that is not
	// known.
	// +optional
	AppliedGeneration int64 `json:"appliedGeneration,omitempty"`

	// Inventory lists the objects that this resource manages.
	// +listType=atomic
	// +optional
	Inventory []common.InventoryEntry `json:"inventory,omitempty"`
}

// Certificate identifies a TLS certificate.
type Certificate struct {
	// SerialNumber is the certificate's serial number, in hexadecimal.
	SerialNumber string `json:"serialNumber"`

	// NotAfter is the time at which the certificate expires.
	NotAfter metav1.Time `json:"notAfter"`
}
