package v1alpha1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"kingpost.io/kingpost/apis/common"
)

// UrlPerformance asks for Prometheus metrics on the requests that Traefik serves for one Ingress, IngressRoute or
// HTTPRoute.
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

	// Spec says which object to measure, and how request paths become metric labels.
	Spec UrlPerformanceSpec `json:"spec"`

	// Status says whether the target is being measured.
	// +kubebuilder:default={"observedGeneration":-1,"phase":"Pending"}
	// +optional
	Status UrlPerformanceStatus `json:"status,omitzero"`
}

// UrlPerformanceSpec says which object to measure, and how request paths become metric labels.
type UrlPerformanceSpec struct {
	// TargetRef names the Ingress, IngressRoute or HTTPRoute whose requests are measured. If several UrlPerformances
	// name the same target, the oldest one measures it.
	TargetRef TargetReference `json:"targetRef"`

	// IgnoredPathsRegex lists regular expressions for requests to leave out of the target's metrics. A request is left
	// out if its path, including the query, matches any expression.
	// +kubebuilder:validation:MaxItems=100
	// +listType=atomic
	// +optional
	IgnoredPathsRegex []Regex `json:"ignoredPathsRegex,omitempty"`

	// WhitelistPathsRegex lists regular expressions for the requests to measure. A request is left out if its path,
	// including the query, matches no expression. Default: an empty list, which leaves nothing out.
	// +kubebuilder:validation:MaxItems=100
	// +listType=atomic
	// +optional
	WhitelistPathsRegex []Regex `json:"whitelistPathsRegex,omitempty"`

	// MergePathsWithExtensions lists path prefixes as plain text, each of up to 1024 characters. In a path that starts
	// with one of the prefixes, each segment of digits becomes {id} and the query is removed, before urlPatterns apply.
	// +kubebuilder:validation:MaxItems=100
	// +listType=atomic
	// +optional
	MergePathsWithExtensions []string `json:"mergePathsWithExtensions,omitempty"`

	// URLPatterns rewrite a path into its request_path label, so that similar paths share one series. Only the first
	// pattern that matches applies. If no pattern matches, each segment of digits becomes {id}. In both cases, UUIDs,
	// tokens, addresses and the query are replaced by placeholders such as {token}.
	// +kubebuilder:validation:MaxItems=100
	// +listType=atomic
	// +optional
	URLPatterns []URLPattern `json:"urlPatterns,omitempty"`

	// CollectNTop is the number of paths that get series of their own. The paths with the highest mean duration are
	// chosen. Default: 20.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=1000
	// +optional
	CollectNTop *int32 `json:"collectNTop,omitempty"`

	// Enabled turns measuring on or off. Turning it off removes the target's series. Default: true.
	// +kubebuilder:default=true
	// +optional
	Enabled *bool `json:"enabled,omitempty"`
}

// Regex is a regular expression in Go's syntax. It is case-sensitive, and matches anywhere unless it is anchored.
// +kubebuilder:validation:MinLength=1
// +kubebuilder:validation:MaxLength=1024
// +kubebuilder:validation:XValidation:rule="size(string('/'.matches(self))) > 0",message="must be a regular expression"
type Regex string

// URLPattern rewrites the paths that match a regular expression.
type URLPattern struct {
	// Pattern is the regular expression to look for. Every match is replaced. The text outside the matches is kept,
	// except for credentials, addresses and the query.
	Pattern Regex `json:"pattern"`

	// Replacement is the text that replaces each match. $1 and ${name} insert a group of the pattern, and $$ inserts a
	// dollar sign.
	// +kubebuilder:validation:MaxLength=256
	Replacement string `json:"replacement"`
}

// TargetReference names the Ingress, IngressRoute or HTTPRoute to measure.
type TargetReference struct {
	// Kind is the kind of the target: Ingress, IngressRoute or HTTPRoute. Default: Ingress.
	// +kubebuilder:validation:Enum=Ingress;IngressRoute;HTTPRoute
	// +kubebuilder:default=Ingress
	// +optional
	Kind string `json:"kind,omitempty"`

	// Name is the name of the target.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=253
	Name string `json:"name"`

	// Namespace is the namespace of the target. Default: the namespace of the UrlPerformance. Another namespace is
	// allowed only if the Platform's traefikOfficer.crossNamespaceFrom lists the namespace of the UrlPerformance.
	// +kubebuilder:validation:MaxLength=63
	// +optional
	Namespace string `json:"namespace,omitempty"`
}

// Phase sums up the status of a UrlPerformance in one word.
type Phase string

// These are the phases of a UrlPerformance.
const (
	// PhasePending means that the officer has not yet put the spec into effect.
	PhasePending Phase = "Pending"
	// PhaseActive means that the officer is set to measure the target.
	PhaseActive Phase = "Active"
	// PhaseError means that the rules are invalid, or that the target is missing, not allowed, or measured by an older
	// UrlPerformance.
	PhaseError Phase = "Error"
	// PhaseDisabled means that spec.enabled is false.
	PhaseDisabled Phase = "Disabled"
)

// UrlPerformanceStatus says whether the target is being measured.
type UrlPerformanceStatus struct {
	common.Status `json:",inline"`

	// Phase sums up the conditions as Pending, Active, Error or Disabled.
	// +optional
	Phase Phase `json:"phase,omitempty"`

	// MonitoredPaths is the number of paths that have series of their own. To limit status writes, it is updated about
	// once in each window (the Platform's traefikOfficer.window).
	// +optional
	MonitoredPaths int32 `json:"monitoredPaths,omitempty"`

	// AppliedSpec is the spec that is in effect. It differs from spec only while spec is invalid or the resource is
	// paused.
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
