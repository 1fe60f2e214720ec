package v1alpha1

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"kingpost.io/kingpost/apis/common"
)

// StreamlineCluster runs a Streamline broker, which speaks the Kafka protocol.
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:resource:shortName=slc
// +kubebuilder:validation:XValidation:rule="self.metadata.name.matches('^[a-z]([-a-z0-9]{0,50}[a-z0-9])?$')",message="metadata.name also names a StatefulSet and its Services: use at most 52 lower-case letters, digits and dashes, and start with a letter"
// +kubebuilder:printcolumn:name="Replicas",type=integer,JSONPath=`.status.replicas`
// +kubebuilder:printcolumn:name="Ready",type=integer,JSONPath=`.status.readyReplicas`
// +kubebuilder:printcolumn:name="Phase",type=string,JSONPath=`.status.phase`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
// +kubebuilder:printcolumn:name="Message",type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].message`
type StreamlineCluster struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// +kubebuilder:default={}
	// +optional
	Spec StreamlineClusterSpec `json:"spec,omitzero"`

	// +kubebuilder:default={"observedGeneration":-1}
	// +optional
	Status StreamlineClusterStatus `json:"status,omitzero"`
}

// StreamlineClusterSpec describes the broker.
// +kubebuilder:validation:XValidation:rule="has(self.storage) == has(oldSelf.storage) && (!has(self.storage) || self.storage == oldSelf.storage)",message="storage cannot be changed once the cluster exists"
type StreamlineClusterSpec struct {
	// Replicas is the number of brokers. The Streamline broker cannot replicate, so a larger number than the default
	// of 1 still runs one broker, and the cluster is Available but not Ready.
	// +kubebuilder:validation:Minimum=1
	// +optional
	Replicas *int32 `json:"replicas,omitempty"`

	// Image is the broker's image. The default is recorded in status.image and kept until the spec changes.
	// +optional
	Image string `json:"image,omitempty"`

	// ImagePullPolicy defaults to IfNotPresent.
	// +kubebuilder:validation:Enum=Always;IfNotPresent;Never
	// +optional
	ImagePullPolicy corev1.PullPolicy `json:"imagePullPolicy,omitempty"`

	// Storage is the broker's volume. Its claim outlives the StreamlineCluster.
	// +optional
	Storage Storage `json:"storage,omitzero"`

	// Resources sizes the broker. By default it has no requests and no limits.
	// +optional
	Resources common.Resources `json:"resources,omitzero"`

	// TLS configures encryption on the Kafka port.
	// +optional
	TLS TLS `json:"tls,omitzero"`

	// PodAntiAffinity asks the scheduler to keep this cluster's brokers on different nodes. Default: true.
	// +optional
	PodAntiAffinity *bool `json:"podAntiAffinity,omitempty"`

	// LogLevel is the broker's log level. Default: info.
	// +kubebuilder:validation:Enum=trace;debug;info;warn;error
	// +optional
	LogLevel string `json:"logLevel,omitempty"`
}

// Storage is a broker's volume.
type Storage struct {
	// Size defaults to 10Gi.
	// +optional
	Size common.Size `json:"size,omitempty"`

	// StorageClassName defaults to the cluster's default class.
	// +kubebuilder:validation:MaxLength=253
	// +optional
	StorageClassName *string `json:"storageClassName,omitempty"`
}

// TLS configures encryption on the Kafka port.
type TLS struct {
	// Enabled must be false: the port serves plain text.
	// +kubebuilder:validation:XValidation:rule="!self",message="TLS is not supported by this release, and the broker would serve plain text"
	// +optional
	Enabled bool `json:"enabled,omitempty"`
}

// Phase is a status in one word.
type Phase string

// The phases of a StreamlineCluster.
const (
	PhasePending     Phase = "Pending"
	PhaseRunning     Phase = "Running"
	PhaseUpgrading   Phase = "Upgrading"
	PhaseFailed      Phase = "Failed"
	PhaseTerminating Phase = "Terminating"
)

// StreamlineClusterStatus is what was observed of the broker's objects.
type StreamlineClusterStatus struct {
	common.Status `json:",inline"`

	// Phase is Pending, Running, Upgrading, Failed or Terminating.
	// +optional
	Phase Phase `json:"phase,omitempty"`

	// Replicas is the number of broker pods that exist.
	// +optional
	Replicas int32 `json:"replicas"`

	// ReadyReplicas is the number of brokers that listen on the Kafka port.
	// +optional
	ReadyReplicas int32 `json:"readyReplicas"`

	// BrokerEndpoints lists the host and port of each ready broker.
	// +listType=atomic
	// +optional
	BrokerEndpoints []string `json:"brokerEndpoints,omitempty"`

	// Image is the image chosen for this generation of the spec.
	// +optional
	Image string `json:"image,omitempty"`

	// Inventory lists the objects that this resource manages.
	// +listType=atomic
	// +optional
	Inventory []common.InventoryEntry `json:"inventory,omitempty"`
}

// StreamlineClusterList is a list of StreamlineClusters.
// +kubebuilder:object:root=true
type StreamlineClusterList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []StreamlineCluster `json:"items"`
}

// CommonStatus returns the part of the status that all kinds share.
func (c *StreamlineCluster) CommonStatus() *common.Status { return &c.Status.Status }

// Inventory returns the record of managed objects.
func (c *StreamlineCluster) Inventory() *[]common.InventoryEntry { return &c.Status.Inventory }
