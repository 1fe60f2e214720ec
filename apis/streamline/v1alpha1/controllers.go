package v1alpha1

import "kingpost.io/kingpost/apis/common"

// Controllers gives Kafka's quorum pods of its own. They have the brokers' image, security context and placement, and
// all of spec.env but KAFKA_HEAP_OPTS.
type Controllers struct {
	// Replicas is the number of controllers. Three outlast the loss of one, and five the loss of two. It cannot be
	// changed.
	// +kubebuilder:validation:Enum=3;5
	// +kubebuilder:validation:XValidation:rule="self == oldSelf",message="cannot be changed, since Kafka cannot forget a controller; create another cluster"
	// +kubebuilder:default=3
	// +optional
	Replicas int32 `json:"replicas,omitempty"`

	// Resources sets the CPU and memory of a controller's container. By default, it requests 100m of CPU and 1Gi of
	// memory, and has no limits.
	// +optional
	Resources common.Resources `json:"resources,omitzero"`

	// Storage configures each controller's volume. Its PersistentVolumeClaim is kept when the StreamlineCluster is
	// deleted.
	// +optional
	Storage ControllerStorage `json:"storage,omitzero"`
}

// ControllerStorage configures each controller's volume, which holds Kafka's metadata.
type ControllerStorage struct {
	// Size is the size of each controller's volume. It can grow if the storage class allows that. Default: 10Gi, or the
	// size of a PersistentVolumeClaim that already exists.
	// +optional
	Size common.Size `json:"size,omitempty"`

	// StorageClassName names the volumes' StorageClass. Default: the class in the cluster's spec.storage.
	// +kubebuilder:validation:MaxLength=253
	// +optional
	StorageClassName *string `json:"storageClassName,omitempty"`
}

// FirstControllerID is the node ID of the first pod of spec.controllers. The other pods count up from it.
const FirstControllerID = 1000

// The annotations that Kingpost writes on the PersistentVolumeClaims of a cluster with spec.controllers.
const (
	// ControllersAnnotation holds spec.controllers.replicas. A claim of Kafka that lacks it was written by a cluster whose
	// brokers are the quorum.
	ControllersAnnotation = "kingpost.io/controllers"
	// NewClusterIDAnnotation on the first controller's claim holds the ID of a cluster that has not answered yet.
	// ClusterIDAnnotation then takes its place.
	NewClusterIDAnnotation = "kingpost.io/new-cluster-id"
)
