package v1alpha1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"kingpost.io/kingpost/apis/common"
)

// UrlPerformance asks for metrics on the requests that Traefik serves for one Ingress.
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:resource:shortName=urlperf
// +kubebuilder:printcolumn:name="Target Kind",type=string,JSONPath=`.spec.targetRef.kind`
// +kubebuilder:printcolumn:name="Target Name",type=string,JSONPath=`.spec.targetRef.name`
// +kubebuilder:printcolumn:name="Enabled",type=boolean,JSONPath=`.spec.enabled`
// +kubebuilder:printcolumn:name="Phase",type=string,JSONPath=`.status.phase`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
// +kubebuilder:printcolumn:name="Message",type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].message`,priority=1
type UrlPerformance struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec UrlPerformanceSpec `json:"spec"`

	// +kubebuilder:default={"observedGeneration":-1,"phase":"Pending"}
	// +optional
	Status UrlPerformanceStatus `json:"status,omitzero"`
}

// UrlPerformanceSpec says what to measure.
type UrlPerformanceSpec struct {
	// TargetRef is the object whose traffic is measured.
	TargetRef TargetReference `json:"targetRef"`

	// Enabled switches measuring on and off.
	// +kubebuilder:default=true
	// +optional
	Enabled *bool `json:"enabled,omitempty"`
}

// TargetReference names a routing object.
type TargetReference struct {
	// Kind is the target's kind.
	// +kubebuilder:validation:Enum=Ingress
	// +kubebuilder:default=Ingress
	// +optional
	Kind string `json:"kind,omitempty"`

	// Name is the target's name.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=253
	Name string `json:"name"`

	// Namespace must be this resource's own namespace, which is the default. Any other is refused in status.
	// +kubebuilder:validation:MaxLength=63
	// +optional
	Namespace string `json:"namespace,omitempty"`
}

// Phase is a status in one word.
type Phase string

// The phases of a UrlPerformance.
const (
	PhasePending  Phase = "Pending"
	PhaseActive   Phase = "Active"
	PhaseError    Phase = "Error"
	PhaseDisabled Phase = "Disabled"
)

// UrlPerformanceStatus says whether the target is being measured.
type UrlPerformanceStatus struct {
	common.Status `json:",inline"`

	// Phase is Pending, Active, Error or Disabled.
	// +optional
	Phase Phase `json:"phase,omitempty"`

	// AppliedSpec is the spec in effect. It differs from the spec only while the resource is paused.
	// +kubebuilder:validation:Schemaless
	// +kubebuilder:validation:Type=object
	// +kubebuilder:pruning:PreserveUnknownFields
	// +optional
	AppliedSpec *UrlPerformanceSpec `json:"appliedSpec,omitempty"`
}

// UrlPerformanceList is a list of UrlPerformances.
// +kubebuilder:object:root=true
type UrlPerformanceList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []UrlPerformance `json:"items"`
}

// CommonStatus returns the part of the status that all kinds share.
func (u *UrlPerformance) CommonStatus() *common.Status { return &u.Status.Status }
