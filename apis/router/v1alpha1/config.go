package v1alpha1

import "k8s.io/apimachinery/pkg/runtime"

// Config is the router's own configuration. Its keys are in snake case, as in the router's documentation.
type Config struct {
	// DefaultModel answers when no decision matches. Default: the first model in alphabetical order.
	// +optional
	DefaultModel ModelName `json:"default_model,omitempty"`

	// Routing is the router's own routing block: signals, projections, decisions and modelCards.
	// +kubebuilder:pruning:PreserveUnknownFields
	// +optional
	Routing *runtime.RawExtension `json:"routing,omitempty"`

	// Decisions take the place of routing.decisions.
	// +listType=atomic
	// +optional
	Decisions []Decision `json:"decisions,omitempty"`

	// ComplexityRules take the place of routing.signals.complexity.
	// +listType=atomic
	// +optional
	ComplexityRules []ComplexityRule `json:"complexity_rules,omitempty"`

	// Strategy chooses among the decisions that match. Default: priority.
	// +kubebuilder:validation:Enum=priority;confidence
	// +optional
	Strategy string `json:"strategy,omitempty"`

	// ReasoningFamilies add to qwen3, deepseek, gpt and gpt-oss, or redefine them.
	// +optional
	ReasoningFamilies map[string]ReasoningFamily `json:"reasoning_families,omitempty"`

	// DefaultReasoningEffort applies where a decision gives none.
	// +kubebuilder:validation:Enum=low;medium;high
	// +optional
	DefaultReasoningEffort string `json:"default_reasoning_effort,omitempty"`

	// SemanticCache answers a prompt from store when a similar one was seen. It is off unless this block is given.
	// +optional
	SemanticCache *SemanticCache `json:"semantic_cache,omitempty"`

	// Tools picks tools from spec.toolsDb, for decisions that have the tools plugin. It is off unless this block is given.
	// +optional
	Tools *Tools `json:"tools,omitempty"`

	// EmbeddingModels are those that compare texts. Only what is used or named is downloaded.
	// +optional
	EmbeddingModels EmbeddingModels `json:"embedding_models,omitzero"`

	// BertModel is the older way to name the BERT embedding model. It makes that model the cache's default.
	// +optional
	BertModel *BertModel `json:"bert_model,omitempty"`

	// PromptGuard is the model behind jailbreak signals.
	// +optional
	PromptGuard *PromptGuard `json:"prompt_guard,omitempty"`

	// Classifier holds the models behind domain and pii signals.
	// +optional
	Classifier Classifier `json:"classifier,omitzero"`

	// API tunes classification.
	// +optional
	API API `json:"api,omitzero"`

	// Observability configures tracing.
	// +optional
	Observability Observability `json:"observability,omitzero"`
}

// ReasoningFamily says how to ask a family of models to reason.
type ReasoningFamily struct {
	// Type is where the request carries the setting.
	// +kubebuilder:validation:Enum=chat_template_kwargs;reasoning_effort
	Type string `json:"type"`

	// Parameter is the setting's name.
	// +kubebuilder:validation:MinLength=1
	Parameter string `json:"parameter"`
}

// API tunes classification.
type API struct {
	// BatchClassification limits parallel work.
	// +optional
	BatchClassification *BatchClassification `json:"batch_classification,omitempty"`
}

// BatchClassification limits parallel classification.
type BatchClassification struct {
	// MaxBatchSize is written to the file, but router v0.3.0 does not read it.
	// +kubebuilder:validation:Minimum=1
	// +optional
	MaxBatchSize *int32 `json:"max_batch_size,omitempty"`

	// ConcurrencyThreshold defaults to 5.
	// +kubebuilder:validation:Minimum=1
	// +optional
	ConcurrencyThreshold *int32 `json:"concurrency_threshold,omitempty"`

	// MaxConcurrency defaults to 8.
	// +kubebuilder:validation:Minimum=1
	// +optional
	MaxConcurrency *int32 `json:"max_concurrency,omitempty"`

	// Metrics measures the batch API.
	// +optional
	Metrics *BatchMetrics `json:"metrics,omitempty"`
}

// BatchMetrics measures the batch API, which spec.service.api switches on.
type BatchMetrics struct {
	// Enabled defaults to true.
	// +optional
	Enabled *bool `json:"enabled,omitempty"`

	// DetailedGoroutineTracking defaults to true.
	// +optional
	DetailedGoroutineTracking *bool `json:"detailed_goroutine_tracking,omitempty"`

	// HighResolutionTiming defaults to false.
	// +optional
	HighResolutionTiming *bool `json:"high_resolution_timing,omitempty"`

	// SampleRate defaults to "1.0".
	// +optional
	SampleRate Fraction `json:"sample_rate,omitempty"`

	// DurationBuckets are in seconds, in rising order.
	// +listType=atomic
	// +optional
	DurationBuckets []Number `json:"duration_buckets,omitempty"`

	// SizeBuckets are in rising order.
	// +listType=atomic
	// +optional
	SizeBuckets []int32 `json:"size_buckets,omitempty"`
}

// Observability configures what the router reports about itself.
type Observability struct {
	// Tracing sends OpenTelemetry traces.
	// +optional
	Tracing Tracing `json:"tracing,omitzero"`
}

// Tracing sends traces of requests.
type Tracing struct {
	// Enabled defaults to false.
	// +optional
	Enabled bool `json:"enabled,omitempty"`

	// Provider can only be opentelemetry.
	// +kubebuilder:validation:Enum=opentelemetry
	// +optional
	Provider string `json:"provider,omitempty"`

	// Exporter says where traces go.
	// +optional
	Exporter Exporter `json:"exporter,omitzero"`

	// Sampling says which requests are traced.
	// +optional
	Sampling Sampling `json:"sampling,omitzero"`

	// Resource labels the traces.
	// +optional
	Resource TraceResource `json:"resource,omitzero"`
}

// Exporter is where traces go.
type Exporter struct {
	// Type defaults to otlp.
	// +kubebuilder:validation:Enum=otlp;stdout
	// +optional
	Type string `json:"type,omitempty"`

	// Endpoint is the collector's host and gRPC port. Default: jaeger:4317.
	// +optional
	Endpoint string `json:"endpoint,omitempty"`

	// Insecure sends traces without TLS. Default: true.
	// +optional
	Insecure *bool `json:"insecure,omitempty"`
}

// Sampling says which requests are traced.
type Sampling struct {
	// Type defaults to always_on, or to probabilistic when a rate is given.
	// +kubebuilder:validation:Enum=always_on;always_off;probabilistic
	// +optional
	Type string `json:"type,omitempty"`

	// Rate is the share that probabilistic sampling traces. Default: "1.0".
	// +optional
	Rate Fraction `json:"rate,omitempty"`
}

// TraceResource labels traces.
type TraceResource struct {
	// ServiceName defaults to the router's name.
	// +optional
	ServiceName string `json:"service_name,omitempty"`

	// ServiceVersion defaults to v0.3.0.
	// +optional
	ServiceVersion string `json:"service_version,omitempty"`

	// DeploymentEnvironment defaults to development.
	// +optional
	DeploymentEnvironment string `json:"deployment_environment,omitempty"`
}
