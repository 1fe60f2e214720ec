package v1alpha1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"kingpost.io/kingpost/apis/common"
)

// IntelligentPool describes models, and names the default one, for each SemanticRouter that has it as spec.poolRef.
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:resource:shortName=ipool,categories=kingpost
// +kubebuilder:printcolumn:name="Default Model",type=string,JSONPath=`.spec.defaultModel`
// +kubebuilder:printcolumn:name="Models",type=integer,JSONPath=`.status.modelCount`
// +kubebuilder:printcolumn:name="Status",type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].status`
// +kubebuilder:printcolumn:name="Reason",type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].reason`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
// +kubebuilder:printcolumn:name="Message",type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].message`,priority=1
type IntelligentPool struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// Spec describes the models.
	// +optional
	Spec IntelligentPoolSpec `json:"spec,omitzero"`

	// Status says whether the routers that name this resource have rolled it out.
	// +kubebuilder:default={"observedGeneration":-1}
	// +optional
	Status IntelligentPoolStatus `json:"status,omitzero"`
}

// IntelligentPoolSpec describes models. Their addresses are in each router's spec.vllmEndpoints.
type IntelligentPoolSpec struct {
	// DefaultModel names the model or the adapter that gets the prompts that match no decision. A router's own
	// config.default_model takes its place.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=100
	DefaultModel string `json:"defaultModel"`

	// Models lists the models.
	// +kubebuilder:validation:MinItems=1
	// +kubebuilder:validation:MaxItems=100
	// +listType=atomic
	Models []PoolModel `json:"models"`
}

// PoolModel describes one model.
type PoolModel struct {
	// Name is the name that the model has in a router's spec.vllmEndpoints.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=100
	Name string `json:"name"`

	// ReasoningFamily says how to ask the model to reason: qwen3, deepseek, gpt, gpt-oss, or a key of the router's
	// config.reasoning_families. An endpoint's own reasoningFamily takes its place.
	// +kubebuilder:validation:MaxLength=50
	// +optional
	ReasoningFamily string `json:"reasoningFamily,omitempty"`

	// Pricing is what the model's tokens cost.
	// +optional
	Pricing *Pricing `json:"pricing,omitempty"`

	// LoRAs lists the model's adapters. All of the model's endpoints are taken to serve an adapter that none of them
	// lists.
	// +kubebuilder:validation:MaxItems=50
	// +listType=atomic
	// +optional
	LoRAs []PoolLoRA `json:"loras,omitempty"`
}

// Pricing holds the prices of single tokens.
type Pricing struct {
	// Currency is the unit of the prices. Default: USD.
	// +optional
	Currency string `json:"currency,omitempty"`

	// InputTokenPrice is the price of one token of a prompt.
	// +kubebuilder:validation:Minimum=0
	// +optional
	InputTokenPrice float64 `json:"inputTokenPrice,omitempty"`

	// CachedInputTokenPrice is the price of one token of a prompt that the backend reads from its cache.
	// +kubebuilder:validation:Minimum=0
	// +optional
	CachedInputTokenPrice float64 `json:"cachedInputTokenPrice,omitempty"`

	// CacheWriteTokenPrice is the price of one token that the backend writes to its cache. Router v0.3.0 does not read
	// it, and the condition SettingsInEffect says so.
	// +kubebuilder:validation:Minimum=0
	// +optional
	CacheWriteTokenPrice float64 `json:"cacheWriteTokenPrice,omitempty"`

	// OutputTokenPrice is the price of one token of an answer.
	// +kubebuilder:validation:Minimum=0
	// +optional
	OutputTokenPrice float64 `json:"outputTokenPrice,omitempty"`
}

// PoolLoRA is an adapter of a model.
type PoolLoRA struct {
	// Name is the name under which the servers serve the adapter.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=100
	Name string `json:"name"`

	// Description is free text that says what the adapter is for.
	// +kubebuilder:validation:MaxLength=500
	// +optional
	Description string `json:"description,omitempty"`
}

// IntelligentPoolStatus is what Kingpost last observed of a pool.
type IntelligentPoolStatus struct {
	common.Status `json:",inline"`

	// ModelCount is the number of models in the spec.
	// +optional
	ModelCount int32 `json:"modelCount,omitempty"`
}

// IntelligentPoolList is a list of IntelligentPools.
// +kubebuilder:object:root=true
type IntelligentPoolList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []IntelligentPool `json:"items"`
}

// CommonStatus returns the part of the status that all kinds share.
func (p *IntelligentPool) CommonStatus() *common.Status { return &p.Status.Status }
