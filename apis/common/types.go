// Package common holds the API types that every Kingpost kind shares.
// +kubebuilder:object:generate=true
package common

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
)

// PausedAnnotation stops all changes to a user's resource, or to one managed object, that has it set to "true".
const PausedAnnotation = "kingpost.io/paused"

// IgnoreFieldsAnnotation on a user's resource names the fields of its objects that belong to whoever sets them, each as
// Kind:/json/pointer, with commas between.
const IgnoreFieldsAnnotation = "kingpost.io/ignore-fields"

// IsPaused reports whether obj carries PausedAnnotation.
func IsPaused(obj metav1.Object) bool { return obj.GetAnnotations()[PausedAnnotation] == "true" }

// ConditionExposed says who may connect to a resource's pods, and whether they need a login. It is True while every
// namespace can reach a port that asks for none. It does not hold Ready back.
const ConditionExposed = "Exposed"

// Status is the part of a status that kstatus and kubectl wait read.
type Status struct {
	// ObservedGeneration is the generation that this status describes, or -1 before the first report.
	// +optional
	ObservedGeneration int64 `json:"observedGeneration,omitempty"`

	// Conditions holds Ready, Reconciling and Stalled, of which exactly one is True, and the kind's own conditions.
	// +listType=map
	// +listMapKey=type
	// +optional
	Conditions []metav1.Condition `json:"conditions,omitempty"`

	// LastProgress is present while the resource waits. After ten minutes without progress, the resource is Stalled.
	// +optional
	LastProgress Progress `json:"lastProgress,omitzero"`
}

// Progress is the last step that a resource took toward its spec.
type Progress struct {
	// Time is when the wait began, the spec changed or the rollout took a step, whichever came last.
	// +optional
	Time metav1.Time `json:"time,omitzero"`

	// Rollout says how far the resource's pods had come by then, if it has any.
	// +optional
	Rollout string `json:"rollout,omitempty"`
}

// InventoryEntry records one object that a resource manages.
type InventoryEntry struct {
	APIVersion string `json:"apiVersion"`
	Kind       string `json:"kind"`
	// +optional
	Namespace string `json:"namespace,omitempty"`
	Name      string `json:"name"`

	// UID is empty until the object is known to exist.
	// +optional
	UID types.UID `json:"uid,omitempty"`

	// Digest fingerprints the last apply. While it holds, the object needs no request.
	// +optional
	Digest string `json:"digest,omitempty"`
}

// Resources sizes a container. Setting any value replaces all of the defaults.
type Resources struct {
	// Requests is what the scheduler reserves.
	// +optional
	Requests corev1.ResourceList `json:"requests,omitempty"`

	// Limits is the most that the container may use.
	// +optional
	Limits corev1.ResourceList `json:"limits,omitempty"`
}

// Size is an amount of storage, such as 10Gi.
// +kubebuilder:validation:MaxLength=24
// +kubebuilder:validation:Pattern=`^([1-9][0-9]*(\.[0-9]+)?|0\.[0-9]*[1-9][0-9]*)([KMGTPE]i|[kMGTPE])?$`
type Size string
