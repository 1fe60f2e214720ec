package v1alpha1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"kingpost.io/kingpost/apis/common"
)

// UrlPerformance asks for Prometheus metrics on the requests that Traefik serves for one route, or for the routes that
// a selector matches. A route is an Ingress, an IngressRoute, an HTTPRoute or a GRPCRoute.
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:resource:shortName=urlperf,categories=kingpost
// +kubebuilder:printcolumn:name="Target Kind",type=string,JSONPath=`.spec.targetRef.kind`
// +kubebuilder:printcolumn:name="Target Name",type=string,JSONPath=`.spec.targetRef.name`
// +kubebuilder:printcolumn:name="Namespace",type=string,JSONPath=`.spec.targetRef.namespace`
// +kubebuilder:printcolumn:name="Enabled",type=boolean,JSONPath=`.spec.enabled`
// +kubebuilder:printcolumn:name="Phase",type=string,JSONPath=`.status.phase`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
// +kubebuilder:printcolumn:name="Targets",type=integer,JSONPath=`.status.measuredTargets`
// +kubebuilder:printcolumn:name="Message",type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].message`,priority=1
type UrlPerformance struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// Spec says which routes to measure, and how request paths become metric labels.
	// +kubebuilder:validation:XValidation:rule="has(self.targetRef) != has(self.targetSelector)",message="give either targetRef or targetSelector"
	// +kubebuilder:validation:XValidation:rule="!has(self.namespaceSelector) || has(self.targetSelector)",message="namespaceSelector needs targetSelector"
	Spec UrlPerformanceSpec `json:"spec"`

	// Status says whether the target is being measured.
	// +kubebuilder:default={"observedGeneration":-1,"phase":"Pending"}
	// +optional
	Status UrlPerformanceStatus `json:"status,omitzero"`
}

// UrlPerformanceSpec says which routes to measure, and how request paths become metric labels.
type UrlPerformanceSpec struct {
	// TargetRef names the route whose requests are measured. If several UrlPerformances name the same target, the
	// oldest one measures it. Set either targetRef or targetSelector.
	// +optional
	TargetRef TargetReference `json:"targetRef,omitzero"`

	// TargetSelector selects routes of any kind in the namespace of the UrlPerformance, by their labels. The empty
	// selector {} matches every route. A UrlPerformance that names a route comes before one that selects it, any other
	// selector comes before {}, and among equals the oldest wins. Set either targetRef or targetSelector.
	// +optional
	TargetSelector *metav1.LabelSelector `json:"targetSelector,omitempty"`

	// NamespaceSelector makes targetSelector select routes in the namespaces whose labels it matches, in place of the
	// namespace of the UrlPerformance. Any other UrlPerformance that names or selects a route comes before this one.
	// It is allowed only in Kingpost's namespace, and where the Platform's traefikOfficer.crossNamespaceFrom allows.
	// +optional
	NamespaceSelector *metav1.LabelSelector `json:"namespaceSelector,omitempty"`

	// Objectives say what share of each target's requests should be good. Each one has exact counts of its good and of
	// all its requests, and alerts.
	// +kubebuilder:validation:MaxItems=20
	// +listType=map
	// +listMapKey=name
	// +optional
	Objectives []Objective `json:"objectives,omitempty"`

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

	// CollectNTop is the number of paths in each of a target's three rankings: the slowest, the most failing and the
	// busiest. A path in any ranking gets series of its own. Default: 20.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=1000
	// +optional
	CollectNTop *int32 `json:"collectNTop,omitempty"`

	// Enabled turns measuring on or off. Turning it off removes the target's series. Default: true.
	// +kubebuilder:default=true
	// +optional
	Enabled *bool `json:"enabled,omitempty"`
}

// Objective is a share of requests that should be good. A request is good if its status is below 500, and it took no
// longer than the latency.
type Objective struct {
	// Name is the value of the label objective.
	// +kubebuilder:validation:MaxLength=63
	// +kubebuilder:validation:Pattern=`^[a-z0-9]([-a-z0-9]*[a-z0-9])?$`
	Name string `json:"name"`

	// PathRegex chooses the requests by their path, including the query. Default: every request of the target. A
	// request that ignoredPathsRegex or whitelistPathsRegex leaves out is in no objective.
	// +optional
	PathRegex Regex `json:"pathRegex,omitempty"`

	// Latency is the longest duration of a good request, such as 300ms or 1.5s. Default: any duration is good.
	// +kubebuilder:validation:MaxLength=16
	// +kubebuilder:validation:Pattern=`^([0-9]+(\.[0-9]+)?(us|ms|s|m|h))+$`
	// +optional
	Latency string `json:"latency,omitempty"`

	// Target is the percentage of the requests that should be good, as text such as "99.5". It is above 0 and below 100.
	// +kubebuilder:validation:MaxLength=16
	// +kubebuilder:validation:Pattern=`^[0-9]{1,2}(\.[0-9]+)?$`
	Target string `json:"target"`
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

// TargetReference names the route to measure.
type TargetReference struct {
	// Kind is the kind of the target: Ingress, IngressRoute, HTTPRoute, GRPCRoute or Router. A Router is a router that
	// Traefik has from outside Kubernetes, with a name such as wiki@file. It is in no namespace, so it is allowed only
	// where a target in another namespace is. Default: Ingress.
	// +kubebuilder:validation:Enum=Ingress;IngressRoute;HTTPRoute;GRPCRoute;Router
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

	// MeasuredTargets is the number of routes that this UrlPerformance measures.
	// +optional
	MeasuredTargets int32 `json:"measuredTargets,omitempty"`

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
