package v1alpha1

import (
	"k8s.io/apimachinery/pkg/runtime"
)

// Decision sends the prompts that match its rules to its models.
type Decision struct {
	// Name identifies it in headers and metrics.
	// +kubebuilder:validation:MinLength=1
	Name string `json:"name"`

	// Description is for people.
	// +optional
	Description string `json:"description,omitempty"`

	// Priority decides among those that match. The highest wins.
	// +optional
	Priority int32 `json:"priority,omitempty"`

	// Rules say which prompts match.
	Rules Rules `json:"rules"`

	// ModelRefs are the candidates.
	// +listType=atomic
	// +optional
	ModelRefs []ModelRef `json:"modelRefs,omitempty"`

	// PreferredEndpoints is refused: router v0.3.0 chooses a model, never an endpoint. Use the endpoints' weights.
	// +listType=atomic
	// +optional
	PreferredEndpoints []string `json:"preferred_endpoints,omitempty"`

	// Plugins are the router's own, each a type and a configuration.
	// +listType=atomic
	// +optional
	Plugins []runtime.RawExtension `json:"plugins,omitempty"`

	// Algorithm chooses among several candidates.
	// +kubebuilder:pruning:PreserveUnknownFields
	// +optional
	Algorithm *runtime.RawExtension `json:"algorithm,omitempty"`
}

// Rules combine signals.
type Rules struct {
	// Operator combines the conditions. NOT takes exactly one.
	// +kubebuilder:validation:Enum=AND;OR;NOT
	Operator string `json:"operator"`

	// Conditions each name a signal.
	// +listType=atomic
	// +optional
	Conditions []Condition `json:"conditions,omitempty"`
}

// Condition names a signal.
type Condition struct {
	// Type is the signal's kind.
	// +kubebuilder:validation:Enum=keyword;embedding;domain;fact_check;user_feedback;reask;preference;language;context;structure;complexity;modality;authz;jailbreak;pii;kb;conversation;event;projection
	Type string `json:"type"`

	// Name is the signal's name. A complexity rule's is followed by :easy, :medium or :hard.
	// +kubebuilder:validation:MinLength=1
	Name string `json:"name"`
}

// ModelRef is a model that a decision may choose.
type ModelRef struct {
	// Model is the model of one of spec.vllmEndpoints.
	Model ModelName `json:"model"`

	// LoRAName is one of its adapters.
	// +optional
	LoRAName ModelName `json:"lora_name,omitempty"`

	// UseReasoning defaults to false.
	// +optional
	UseReasoning *bool `json:"use_reasoning,omitempty"`

	// ReasoningEffort defaults to default_reasoning_effort.
	// +optional
	ReasoningEffort string `json:"reasoning_effort,omitempty"`
}

// ComplexityRule rates a prompt by its likeness to hard and to easy examples.
type ComplexityRule struct {
	// Name is what conditions refer to.
	// +kubebuilder:validation:MinLength=1
	Name string `json:"name"`

	// Description is for people.
	// +optional
	Description string `json:"description,omitempty"`

	// Threshold is by how much one likeness must exceed the other.
	// +optional
	Threshold Fraction `json:"threshold,omitempty"`

	// Hard are prompts that need a strong model.
	Hard Examples `json:"hard"`

	// Easy are prompts that do not.
	Easy Examples `json:"easy"`

	// Composer limits the rule to the prompts that match it.
	// +optional
	Composer *Rules `json:"composer,omitempty"`
}

// Examples are sample prompts.
type Examples struct {
	// Candidates are their texts.
	// +kubebuilder:validation:MinItems=1
	// +listType=atomic
	Candidates []string `json:"candidates"`
}
