package v1alpha1

import (
	"k8s.io/apimachinery/pkg/runtime"
)

// Tools configures how the router selects the tools that suit a prompt.
type Tools struct {
	// Enabled switches the selection of tools on or off. Default: true.
	// +optional
	Enabled *bool `json:"enabled,omitempty"`

	// TopK is the largest number of tools that the router selects for one prompt. Default: 3.
	// +kubebuilder:validation:Minimum=1
	// +optional
	TopK *int32 `json:"top_k,omitempty"`

	// SimilarityThreshold is the lowest similarity between a prompt and a tool's description at which the tool is
	// selected. Default: "0.2".
	// +optional
	SimilarityThreshold Fraction `json:"similarity_threshold,omitempty"`

	// ToolsDBPath is the path of a file of tools in the router's image, to read in place of spec.toolsDb. Default:
	// config/tools_db.json, which holds spec.toolsDb.
	// +optional
	ToolsDBPath string `json:"tools_db_path,omitempty"`

	// FallbackToEmpty sends the request on without tools if no tool suits the prompt, or if the selection fails.
	// Default: true.
	// +optional
	FallbackToEmpty *bool `json:"fallback_to_empty,omitempty"`
}

// ToolEntry is a tool that the router may add to a request.
type ToolEntry struct {
	// Tool is the tool's definition, in the format of the OpenAI API.
	Tool Tool `json:"tool"`

	// Description is the text with which the router compares a prompt. Default: the function's description, or else its
	// name.
	// +optional
	Description string `json:"description,omitempty"`

	// Category names the group of tools that this tool belongs to.
	// +optional
	Category string `json:"category,omitempty"`

	// Tags are keywords that describe the tool.
	// +listType=atomic
	// +optional
	Tags []string `json:"tags,omitempty"`
}

// Tool defines a tool in the format of the OpenAI API.
type Tool struct {
	// Type is the type of the tool, which can only be function.
	// +kubebuilder:validation:Enum=function
	// +optional
	Type string `json:"type,omitempty"`

	// Function describes the function that the model may call.
	Function ToolFunction `json:"function"`
}

// ToolFunction describes a function that a model may call.
type ToolFunction struct {
	// Name is the name by which the model calls the function.
	// +kubebuilder:validation:MinLength=1
	Name string `json:"name"`

	// Description tells the model what the function does.
	// +optional
	Description string `json:"description,omitempty"`

	// Parameters is the JSON schema of the function's arguments.
	// +optional
	Parameters ToolParameters `json:"parameters,omitzero"`
}

// ToolParameters is the JSON schema of a function's arguments.
type ToolParameters struct {
	// Type is the JSON type of the arguments as a whole, which is usually object.
	// +optional
	Type string `json:"type,omitempty"`

	// Properties holds the JSON schema of each argument, by the argument's name.
	// +kubebuilder:pruning:PreserveUnknownFields
	// +optional
	Properties *runtime.RawExtension `json:"properties,omitempty"`

	// Required lists the arguments that the model must give.
	// +listType=atomic
	// +optional
	Required []string `json:"required,omitempty"`
}
