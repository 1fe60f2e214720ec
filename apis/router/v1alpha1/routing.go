package v1alpha1

import (
	"k8s.io/apimachinery/pkg/runtime"
)

// Decision sends the prompts that match its rules to one of its models.
type Decision struct {
	// Name identifies the decision in response headers and in metrics.
	// +kubebuilder:validation:MinLength=1
	Name string `json:"name"`

	// Description is free text that says what the decision is for.
	// +optional
	Description string `json:"description,omitempty"`

	// Priority chooses among the decisions that match a prompt. The highest priority wins.
	// +optional
	Priority int32 `json:"priority,omitempty"`

	// Rules says which prompts the decision matches.
	Rules Rules `json:"rules"`

	// ModelRefs lists the models that the decision may choose.
	// +listType=atomic
	// +optional
	ModelRefs []ModelRef `json:"modelRefs,omitempty"`

	// PreferredEndpoints is not supported, and a spec that sets it is refused. Router v0.3.0 chooses a model, never an
	// endpoint. Use the endpoints' weights instead.
	// +listType=atomic
	// +optional
	PreferredEndpoints []string `json:"preferred_endpoints,omitempty"`

	// Plugins lists the router's plugins that act on the matching prompts, such as semantic-cache or system_prompt.
	// Each entry has a type and a configuration, in the router's own format.
	// +listType=atomic
	// +optional
	Plugins []runtime.RawExtension `json:"plugins,omitempty"`

	// Algorithm says how the decision chooses among several modelRefs. It has a type, and that type's settings, in the
	// router's own format.
	// +kubebuilder:pruning:PreserveUnknownFields
	// +optional
	Algorithm *runtime.RawExtension `json:"algorithm,omitempty"`
}

// Rules combines conditions on signals. A signal is a fact that the router finds in a prompt, such as a keyword.
type Rules struct {
	// Operator says how the conditions are combined. NOT takes exactly one condition. AND with no conditions matches
	// every prompt.
	// +kubebuilder:validation:Enum=AND;OR;NOT
	Operator string `json:"operator"`

	// Conditions lists the signals that the operator combines.
	// +listType=atomic
	// +optional
	Conditions []Condition `json:"conditions,omitempty"`
}

// Condition is true if a prompt has the signal that it names.
type Condition struct {
	// Type is the type of the signal.
	// +kubebuilder:validation:Enum=keyword;embedding;domain;fact_check;user_feedback;reask;preference;language;context;structure;complexity;modality;authz;jailbreak;pii;kb;conversation;event;projection
	Type string `json:"type"`

	// Name is the name under which the signal is declared. The name of a complexity rule must be followed by :easy,
	// :medium or :hard.
	// +kubebuilder:validation:MinLength=1
	Name string `json:"name"`
}

// ModelRef names a model that a decision may choose.
type ModelRef struct {
	// Model names a model of spec.vllmEndpoints.
	Model ModelName `json:"model"`

	// LoRAName names an adapter of that model, to which the prompt is then sent.
	// +optional
	LoRAName ModelName `json:"lora_name,omitempty"`

	// UseReasoning asks the model to reason before it answers, in the way that its reasoningFamily defines. Default:
	// false.
	// +optional
	UseReasoning *bool `json:"use_reasoning,omitempty"`

	// ReasoningEffort says how much the model should reason. Default: default_reasoning_effort.
	// +optional
	ReasoningEffort string `json:"reasoning_effort,omitempty"`
}

// ComplexityRule rates a prompt as easy, medium or hard, by its similarity to examples of hard and of easy prompts.
type ComplexityRule struct {
	// Name is the name by which conditions refer to the rule.
	// +kubebuilder:validation:MinLength=1
	Name string `json:"name"`

	// Description is free text that says what the rule is for.
	// +optional
	Description string `json:"description,omitempty"`

	// Threshold is how much more similar a prompt must be to one set of examples than to the other, to count as hard or
	// as easy.
	// +optional
	Threshold Fraction `json:"threshold,omitempty"`

	// Hard holds examples of prompts that need a strong model.
	Hard Examples `json:"hard"`

	// Easy holds examples of prompts that do not need a strong model.
	Easy Examples `json:"easy"`

	// Composer limits the rule to the prompts that match these further conditions.
	// +optional
	Composer *Rules `json:"composer,omitempty"`
}

// Examples holds example prompts.
type Examples struct {
	// Candidates lists the texts of the example prompts.
	// +kubebuilder:validation:MinItems=1
	// +listType=atomic
	Candidates []string `json:"candidates"`
}
