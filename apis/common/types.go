// Package common holds the API types, conditions, reasons and annotations that every Kingpost kind shares.
// +kubebuilder:object:generate=true
package common

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
)

// Status is the part of a status that kstatus and kubectl wait read.
type Status struct {
	// ObservedGeneration is the metadata.generation that this status describes, or -1 before the first report.
	// +optional
	ObservedGeneration int64 `json:"observedGeneration,omitempty"`

	// Conditions holds Ready, Reconciling and Stalled, of which exactly one is True, and the kind's own conditions.
	// +listType=map
	// +listMapKey=type
	// +optional
	Conditions []metav1.Condition `json:"conditions,omitempty"`

	// LastProgress records the last progress toward Ready, and is present only while the resource waits. After ten
	// minutes without progress, the resource becomes Stalled.
	// +optional
	LastProgress Progress `json:"lastProgress,omitzero"`
}

// Progress is the last step that a resource took toward its spec.
type Progress struct {
	// Time is when the wait began, the spec changed or the rollout took a step, whichever came last.
	// +optional
	Time metav1.Time `json:"time,omitzero"`

	// Rollout counts the pods that were updated, scheduled and ready at that time. It is empty for a resource that has
	// no pods.
	// +optional
	Rollout string `json:"rollout,omitempty"`
}

// InventoryEntry records one object that a resource manages.
type InventoryEntry struct {
	// APIVersion is the group and version at which the object is applied.
	APIVersion string `json:"apiVersion"`
	// Kind is the object's kind.
	Kind string `json:"kind"`
	// Namespace is the object's namespace. It is empty for a cluster-scoped object.
	// +optional
	Namespace string `json:"namespace,omitempty"`
	// Name is the object's name.
	Name string `json:"name"`

	// UID is the object's metadata.uid. It is empty until the object is known to exist.
	// +optional
	UID types.UID `json:"uid,omitempty"`

	// Digest is a hash of the last apply. While the live object still matches it, Kingpost sends no request for the
	// object.
	// +optional
	Digest string `json:"digest,omitempty"`
}

// ImageSettings records the Platform's spec.images that a workload's pod template was built with.
type ImageSettings struct {
	// Mirrors holds the mirror of each source.
	// +optional
	Mirrors map[string]string `json:"mirrors,omitempty"`

	// PullSecrets names the pull secrets.
	// +listType=atomic
	// +optional
	PullSecrets []string `json:"pullSecrets,omitempty"`
}

// Resources sets a container's requests and limits. Setting any value replaces all of the defaults.
type Resources struct {
	// Requests is the CPU, memory and other resources that the scheduler reserves for the container.
	// +optional
	Requests corev1.ResourceList `json:"requests,omitempty"`

	// Limits is the most CPU, memory and other resources that the container may use.
	// +optional
	Limits corev1.ResourceList `json:"limits,omitempty"`
}

// Size is an amount of storage, such as 10Gi.
// +kubebuilder:validation:MaxLength=24
// +kubebuilder:validation:Pattern=`^([1-9][0-9]*(\.[0-9]+)?|0\.[0-9]*[1-9][0-9]*)([KMGTPE]i|[kMGTPE])?$`
type Size string
