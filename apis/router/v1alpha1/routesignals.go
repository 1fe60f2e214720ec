package v1alpha1

// RouteSignals declares an IntelligentRoute's signals, by their type.
type RouteSignals struct {
	// Keywords lists the signals that look for words.
	// +kubebuilder:validation:MaxItems=100
	// +listType=atomic
	// +optional
	Keywords []KeywordSignal `json:"keywords,omitempty"`

	// Embeddings lists the signals that compare the meaning of a prompt with examples.
	// +kubebuilder:validation:MaxItems=100
	// +listType=atomic
	// +optional
	Embeddings []EmbeddingSignal `json:"embeddings,omitempty"`

	// Domains lists the signals for a prompt's subject.
	// +kubebuilder:validation:MaxItems=14
	// +listType=atomic
	// +optional
	Domains []DomainSignal `json:"domains,omitempty"`

	// ContextRules lists the signals for a prompt's length.
	// +listType=atomic
	// +optional
	ContextRules []ContextSignal `json:"contextRules,omitempty"`

	// Structure lists the signals that count patterns in a prompt's text.
	// +kubebuilder:validation:MaxItems=100
	// +listType=atomic
	// +optional
	Structure []StructureSignal `json:"structure,omitempty"`

	// FactCheckRules lists the signals for whether a prompt asks for facts.
	// +listType=atomic
	// +optional
	FactCheckRules []FactCheckSignal `json:"factCheckRules,omitempty"`

	// Conversation lists the signals that count a request's messages and tools.
	// +kubebuilder:validation:MaxItems=100
	// +listType=atomic
	// +optional
	Conversation []ConversationSignal `json:"conversation,omitempty"`

	// Events lists the signals for prompts that report an event, such as an alert.
	// +kubebuilder:validation:MaxItems=100
	// +listType=atomic
	// +optional
	Events []EventSignal `json:"events,omitempty"`
}

// KeywordSignal matches the prompts that have certain words.
type KeywordSignal struct {
	// Name is the name by which conditions refer to the signal.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=100
	Name string `json:"name"`

	// Operator says whether a prompt needs all of the keywords, with AND, or any of them, with OR.
	// +kubebuilder:validation:Enum=AND;OR
	Operator string `json:"operator"`

	// Keywords lists literal texts, each of which matches only whole words.
	// +kubebuilder:validation:MinItems=1
	// +kubebuilder:validation:MaxItems=100
	// +listType=atomic
	Keywords []string `json:"keywords"`

	// CaseSensitive makes the case of letters count. Default: false.
	// +optional
	CaseSensitive bool `json:"caseSensitive,omitempty"`
}

// EmbeddingSignal matches the prompts that are similar to examples. The router downloads a model to judge that.
type EmbeddingSignal struct {
	// Name is the name by which conditions refer to the signal.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=100
	Name string `json:"name"`

	// Threshold is the similarity that a prompt must reach.
	// +kubebuilder:validation:Minimum=0
	// +kubebuilder:validation:Maximum=1
	Threshold float64 `json:"threshold"`

	// Candidates lists the examples.
	// +kubebuilder:validation:MinItems=1
	// +kubebuilder:validation:MaxItems=100
	// +listType=atomic
	Candidates []string `json:"candidates"`

	// AggregationMethod says how the similarities to the examples become one number. Default: max.
	// +kubebuilder:validation:Enum=mean;max;any
	// +optional
	AggregationMethod string `json:"aggregationMethod,omitempty"`

	// QueryModality is the part of a prompt that is compared. The router sees only text, so image and audio are
	// refused. Default: text.
	// +kubebuilder:validation:Enum=text;image;audio
	// +optional
	QueryModality string `json:"queryModality,omitempty"`
}

// DomainSignal matches the prompts about a subject. The router downloads a model to judge that.
type DomainSignal struct {
	// Name is the subject, such as law, math or health.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=100
	Name string `json:"name"`

	// Description is free text that says what the signal is for.
	// +kubebuilder:validation:MaxLength=500
	// +optional
	Description string `json:"description,omitempty"`
}

// ContextSignal matches the requests whose estimated number of tokens is in a range.
type ContextSignal struct {
	// Name is the name by which conditions refer to the signal.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=100
	Name string `json:"name"`

	// MinTokens is the lowest number that matches, such as "500" or "4K".
	// +kubebuilder:validation:Pattern=`^[0-9]+(\.[0-9]+)?[KMkm]?$`
	MinTokens string `json:"minTokens"`

	// MaxTokens is the highest number that matches, such as "128K" or "1M".
	// +kubebuilder:validation:Pattern=`^[0-9]+(\.[0-9]+)?[KMkm]?$`
	MaxTokens string `json:"maxTokens"`

	// Description is free text that says what the signal is for.
	// +kubebuilder:validation:MaxLength=500
	// +optional
	Description string `json:"description,omitempty"`
}

// FactCheckSignal matches by whether a prompt asks for facts. The router downloads a model to judge that.
type FactCheckSignal struct {
	// Name is needs_fact_check or no_fact_check_needed.
	Name string `json:"name"`

	// Description is free text that says what the signal is for.
	// +optional
	Description string `json:"description,omitempty"`
}

// StructureSignal measures a pattern in a prompt's text.
type StructureSignal struct {
	// Name is the name by which conditions refer to the signal.
	Name string `json:"name"`

	// Description is free text that says what the signal is for.
	// +optional
	Description string `json:"description,omitempty"`

	// Feature says what is measured.
	Feature StructureFeature `json:"feature"`

	// Predicate says which results match. Default: those above zero.
	// +optional
	Predicate *Bounds `json:"predicate,omitempty"`
}

// StructureFeature says what a structure signal measures.
type StructureFeature struct {
	// Type is exists, count, density or sequence.
	Type string `json:"type"`

	// Source says what to look for.
	Source StructureSource `json:"source"`
}

// StructureSource says what a structure signal looks for.
type StructureSource struct {
	// Type is regex, keyword_set or sequence.
	Type string `json:"type"`

	// Pattern is the regular expression for the type regex, in Go's syntax.
	// +optional
	Pattern string `json:"pattern,omitempty"`

	// Keywords lists the words for the type keyword_set.
	// +listType=atomic
	// +optional
	Keywords []string `json:"keywords,omitempty"`

	// CaseSensitive makes the case of letters count. Default: false.
	// +optional
	CaseSensitive bool `json:"caseSensitive,omitempty"`

	// Sequences lists, for the type sequence, sets of two or more texts that must appear in that order.
	// +listType=atomic
	// +optional
	Sequences [][]string `json:"sequences,omitempty"`
}

// ConversationSignal measures a request's messages or tools.
type ConversationSignal struct {
	// Name is the name by which conditions refer to the signal.
	Name string `json:"name"`

	// Description is free text that says what the signal is for.
	// +optional
	Description string `json:"description,omitempty"`

	// Feature says what is measured.
	Feature ConversationFeature `json:"feature"`

	// Predicate says which results match. Default: those above zero.
	// +optional
	Predicate *Bounds `json:"predicate,omitempty"`
}

// ConversationFeature says what a conversation signal measures.
type ConversationFeature struct {
	// Type is exists or count.
	Type string `json:"type"`

	// Source says what to look for.
	Source ConversationSource `json:"source"`
}

// ConversationSource says what a conversation signal looks for.
type ConversationSource struct {
	// Type is message, tool_definition, assistant_tool_call or assistant_tool_cycle.
	Type string `json:"type"`

	// Role limits the type message to user, assistant, system, developer, tool or non_user.
	// +optional
	Role string `json:"role,omitempty"`
}

// EventSignal matches the prompts that report an event of some kind.
type EventSignal struct {
	// Name is the name by which conditions refer to the signal.
	Name string `json:"name"`

	// Description is free text that says what the signal is for.
	// +optional
	Description string `json:"description,omitempty"`

	// EventTypes lists the types of event that match, such as payment_failed.
	// +listType=atomic
	// +optional
	EventTypes []string `json:"eventTypes,omitempty"`

	// Severities lists the severities that match, such as critical.
	// +listType=atomic
	// +optional
	Severities []string `json:"severities,omitempty"`

	// ActionCodes lists the codes that match, such as TXN_DECLINE.
	// +listType=atomic
	// +optional
	ActionCodes []string `json:"actionCodes,omitempty"`

	// Temporal makes words of urgency match too. Default: false.
	// +optional
	Temporal bool `json:"temporal,omitempty"`
}

// Bounds is a range of numbers.
type Bounds struct {
	// GT is a number that the result must be above.
	// +optional
	GT *float64 `json:"gt,omitempty"`

	// GTE is the lowest result that matches.
	// +optional
	GTE *float64 `json:"gte,omitempty"`

	// LT is a number that the result must be below.
	// +optional
	LT *float64 `json:"lt,omitempty"`

	// LTE is the highest result that matches.
	// +optional
	LTE *float64 `json:"lte,omitempty"`
}
