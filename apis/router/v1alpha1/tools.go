package v1alpha1

import (
	"k8s.io/apimachinery/pkg/runtime"
)

// Tools picks the tools that suit a prompt.
type Tools struct {
	// Enabled defaults to true.
	// +optional
	Enabled *bool `json:"enabled,omitempty"`

	// TopK is the most that are picked. Default: 3.
	// +kubebuilder:validation:Minimum=1
	// +optional
	TopK *int32 `json:"top_k,omitempty"`

	// SimilarityThreshold is how alike a prompt and a tool's description must be. Default: "0.2".
	// +optional
	SimilarityThreshold Fraction `json:"similarity_threshold,omitempty"`

	// ToolsDBPath is a file in the image to read in place of spec.toolsDb, which is at config/tools_db.json.
	// +optional
	ToolsDBPath string `json:"tools_db_path,omitempty"`

	// FallbackToEmpty sends no tools when none suits. Default: true.
	// +optional
	FallbackToEmpty *bool `json:"fallback_to_empty,omitempty"`
}

// ToolEntry is a tool that the router may add to a request.
type ToolEntry struct {
	// Tool is its definition, as the OpenAI API has it.
	Tool Tool `json:"tool"`

	// Description is the text that prompts are compared with.
	// +optional
	Description string `json:"description,omitempty"`

	// Category groups it.
	// +optional
	Category string `json:"category,omitempty"`

	// Tags label it.
	// +listType=atomic
	// +optional
	Tags []string `json:"tags,omitempty"`
}

// Tool is a tool of the OpenAI API.
type Tool struct {
	// Type can only be function.
	// +kubebuilder:validation:Enum=function
	// +optional
	Type string `json:"type,omitempty"`

	// Function describes the call.
	Function ToolFunction `json:"function"`
}

// ToolFunction is a function that a model may call.
type ToolFunction struct {
	// Name is its name.
	// +kubebuilder:validation:MinLength=1
	Name string `json:"name"`

	// Description tells the model what it does.
	// +optional
	Description string `json:"description,omitempty"`

	// Parameters is the JSON schema of its arguments.
	// +optional
	Parameters ToolParameters `json:"parameters,omitzero"`
}

// ToolParameters is a JSON schema.
type ToolParameters struct {
	// Type is usually object.
	// +optional
	Type string `json:"type,omitempty"`

	// Properties are the arguments' schemas.
	// +kubebuilder:pruning:PreserveUnknownFields
	// +optional
	Properties *runtime.RawExtension `json:"properties,omitempty"`

	// Required names those that must be given.
	// +listType=atomic
	// +optional
	Required []string `json:"required,omitempty"`
}
