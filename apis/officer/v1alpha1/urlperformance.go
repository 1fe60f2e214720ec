package v1alpha1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"kingpost.io/kingpost/apis/common"
)

// UrlPerformance asks for metrics on the requests that Traefik serves for one Ingress, IngressRoute or HTTPRoute.
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:resource:shortName=urlperf
// +kubebuilder:printcolumn:name="Target Kind",type=string,JSONPath=`.spec.targetRef.kind`
// +kubebuilder:printcolumn:name="Target Name",type=string,JSONPath=`.spec.targetRef.name`
// +kubebuilder:printcolumn:name="Namespace",type=string,JSONPath=`.spec.targetRef.namespace`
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

	// IgnoredPathsRegex drops the requests whose path, with its query, matches any of these. They reach no metric.
	// +kubebuilder:validation:MaxItems=100
	// +listType=atomic
	// +optional
	IgnoredPathsRegex []Regex `json:"ignoredPathsRegex,omitempty"`

	// WhitelistPathsRegex, unless empty, drops the requests that match none of these.
	// +kubebuilder:validation:MaxItems=100
	// +listType=atomic
	// +optional
	WhitelistPathsRegex []Regex `json:"whitelistPathsRegex,omitempty"`

	// MergePathsWithExtensions lists plain prefixes. In a path that starts with one, each segment of digits becomes
	// {id}, and the query goes. A prefix has up to 1024 characters.
	// +kubebuilder:validation:MaxItems=100
	// +listType=atomic
	// +optional
	MergePathsWithExtensions []string `json:"mergePathsWithExtensions,omitempty"`

	// URLPatterns rewrite what is left. The first that matches applies. If none does, numbers are folded. Either way,
	// UUIDs, tokens, addresses and the query are.
	// +kubebuilder:validation:MaxItems=100
	// +listType=atomic
	// +optional
	URLPatterns []URLPattern `json:"urlPatterns,omitempty"`

	// CollectNTop is how many paths have series of their own, the slowest on average first. Default: 20.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=1000
	// +optional
	CollectNTop *int32 `json:"collectNTop,omitempty"`

	// Enabled switches measuring on and off.
	// +kubebuilder:default=true
	// +optional
	Enabled *bool `json:"enabled,omitempty"`
}

// Regex is a regular expression in Go's syntax. It is case-sensitive, and matches anywhere unless it is anchored.
// +kubebuilder:validation:MinLength=1
// +kubebuilder:validation:MaxLength=1024
// +kubebuilder:validation:XValidation:rule="size(string('/'.matches(self))) > 0",message="must be a regular expression"
type Regex string

// URLPattern is a rewrite.
type URLPattern struct {
	// Pattern is what to replace. Text outside its matches stays, apart from credentials, addresses and the query.
	Pattern Regex `json:"pattern"`

	// Replacement may hold $1, ${name} and $$.
	// +kubebuilder:validation:MaxLength=256
	Replacement string `json:"replacement"`
}

// TargetReference names a routing object.
type TargetReference struct {
	// Kind is the target's kind.
	// +kubebuilder:validation:Enum=Ingress;IngressRoute;HTTPRoute
	// +kubebuilder:default=Ingress
	// +optional
	Kind string `json:"kind,omitempty"`

	// Name is the target's name.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=253
	Name string `json:"name"`

	// Namespace defaults to this resource's own. Any other needs the Platform's traefikOfficer.crossNamespaceFrom to
	// list this resource's.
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

	// MonitoredPaths is how many paths have series. To spare writes, it follows them only once in a window.
	// +optional
	MonitoredPaths int32 `json:"monitoredPaths,omitempty"`

	// AppliedSpec is the spec in effect. It differs from the spec only while that is invalid, or the resource is paused.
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
