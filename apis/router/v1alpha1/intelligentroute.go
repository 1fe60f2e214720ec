package v1alpha1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"kingpost.io/kingpost/apis/common"
)

// IntelligentRoute holds rules that choose a model for a prompt, for each SemanticRouter that lists it in
// spec.routeRefs.
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:resource:shortName=iroute,categories=kingpost
// +kubebuilder:printcolumn:name="Decisions",type=integer,JSONPath=`.status.statistics.decisions`
// +kubebuilder:printcolumn:name="Keywords",type=integer,JSONPath=`.status.statistics.keywords`
// +kubebuilder:printcolumn:name="Embeddings",type=integer,JSONPath=`.status.statistics.embeddings`
// +kubebuilder:printcolumn:name="Domains",type=integer,JSONPath=`.status.statistics.domains`
// +kubebuilder:printcolumn:name="Status",type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].status`
// +kubebuilder:printcolumn:name="Reason",type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].reason`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
// +kubebuilder:printcolumn:name="Message",type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].message`,priority=1
type IntelligentRoute struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// Spec holds the signals and the decisions.
	// +optional
	Spec IntelligentRouteSpec `json:"spec,omitzero"`

	// Status says whether the routers that name this resource have rolled it out.
	// +kubebuilder:default={"observedGeneration":-1}
	// +optional
	Status IntelligentRouteStatus `json:"status,omitzero"`
}

// IntelligentRouteSpec holds signals and decisions. Their names belong to this route alone.
type IntelligentRouteSpec struct {
	// Signals declares the facts that the router looks for in a prompt.
	// +optional
	Signals RouteSignals `json:"signals,omitzero"`

	// Decisions lists the rules that choose a model from the signals.
	// +kubebuilder:validation:MinItems=1
	// +kubebuilder:validation:MaxItems=100
	// +listType=atomic
	Decisions []RouteDecision `json:"decisions"`
}

// RouteDecision sends the prompts that have certain signals to a model.
type RouteDecision struct {
	// Name identifies the decision. Response headers and metrics show it as <route>/<name>.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=100
	Name string `json:"name"`

	// Priority chooses among all of a router's decisions that match a prompt. The highest priority wins.
	// Default: 0.
	// +kubebuilder:validation:Minimum=0
	// +kubebuilder:validation:Maximum=1000
	// +optional
	Priority int32 `json:"priority,omitempty"`

	// Description is free text that says what the decision is for.
	// +kubebuilder:validation:MaxLength=500
	// +optional
	Description string `json:"description,omitempty"`

	// Signals says which prompts the decision matches.
	Signals RouteRules `json:"signals"`

	// ModelRefs has exactly one entry, which names the model for those prompts.
	// +kubebuilder:validation:MinItems=1
	// +kubebuilder:validation:MaxItems=1
	// +listType=atomic
	ModelRefs []RouteModelRef `json:"modelRefs"`

	// Plugins lists the router's plugins that act on those prompts.
	// +kubebuilder:validation:MaxItems=10
	// +listType=atomic
	// +optional
	Plugins []RoutePlugin `json:"plugins,omitempty"`
}

// RouteRules combines conditions on signals.
type RouteRules struct {
	// Operator says how many of the conditions must be true: all for AND, any for OR, and none for NOT.
	// +kubebuilder:validation:Enum=AND;OR;NOT
	Operator string `json:"operator"`

	// Conditions lists the signals that the operator combines.
	// +kubebuilder:validation:MinItems=1
	// +kubebuilder:validation:MaxItems=50
	// +listType=atomic
	Conditions []RouteCondition `json:"conditions"`
}

// RouteCondition is true if a prompt has the signal that it names.
type RouteCondition struct {
	// Type is the type of the signal.
	// +kubebuilder:validation:Enum=keyword;embedding;domain;fact_check;context;structure;conversation;event
	Type string `json:"type"`

	// Name is the name under which this route declares the signal.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=100
	Name string `json:"name"`
}

// RouteModelRef names the model that a decision chooses.
type RouteModelRef struct {
	// Model names a model of the router's spec.vllmEndpoints.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=100
	Model string `json:"model"`

	// LoRAName names an adapter of that model, to which the prompt is then sent.
	// +kubebuilder:validation:MaxLength=100
	// +optional
	LoRAName string `json:"loraName,omitempty"`

	// UseReasoning asks the model to reason before it answers, in the way that its reasoningFamily defines.
	// Default: false.
	// +optional
	UseReasoning bool `json:"useReasoning,omitempty"`

	// ReasoningDescription is free text that says why the model should reason.
	// +kubebuilder:validation:MaxLength=500
	// +optional
	ReasoningDescription string `json:"reasoningDescription,omitempty"`

	// ReasoningEffort says how much the model should reason. Default: the router's config.default_reasoning_effort.
	// +kubebuilder:validation:Enum=low;medium;high
	// +optional
	ReasoningEffort string `json:"reasoningEffort,omitempty"`
}

// RoutePlugin switches one of the router's plugins on for a decision.
type RoutePlugin struct {
	// Type names the plugin. The four names with "cache" mean the same. Router v0.3.0 has no context_compression, and
	// the condition SettingsInEffect says so.
	// +kubebuilder:validation:Enum=context_compression;fast_response;hallucination;header_mutation;image_gen;memory;rag;request_params;response_jailbreak;router_replay;response_cache;response-cache;semantic_cache;semantic-cache;system_prompt;tools
	Type string `json:"type"`

	// Configuration holds the plugin's settings, in the router's own format. An unknown key is refused.
	// +kubebuilder:pruning:PreserveUnknownFields
	// +kubebuilder:validation:Schemaless
	// +optional
	Configuration *runtime.RawExtension `json:"configuration,omitempty"`
}

// IntelligentRouteStatus is what Kingpost last observed of a route.
type IntelligentRouteStatus struct {
	common.Status `json:",inline"`

	// Statistics counts what the spec holds.
	// +optional
	Statistics *RouteStatistics `json:"statistics,omitempty"`
}

// RouteStatistics counts a route's decisions and signals.
type RouteStatistics struct {
	// Decisions is the number of decisions.
	Decisions int32 `json:"decisions"`

	// Keywords is the number of keyword signals.
	Keywords int32 `json:"keywords"`

	// Embeddings is the number of embedding signals.
	Embeddings int32 `json:"embeddings"`

	// Domains is the number of domain signals.
	Domains int32 `json:"domains"`
}

// IntelligentRouteList is a list of IntelligentRoutes.
// +kubebuilder:object:root=true
type IntelligentRouteList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []IntelligentRoute `json:"items"`
}

// CommonStatus returns the part of the status that all kinds share.
func (r *IntelligentRoute) CommonStatus() *common.Status { return &r.Status.Status }
