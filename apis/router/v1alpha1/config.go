package v1alpha1

import "k8s.io/apimachinery/pkg/runtime"

// Config is the router's own configuration. Its keys are in snake case, as in the router's documentation.
type Config struct {
	// DefaultModel names the model that answers a prompt that no decision matches. Default: the first model in
	// alphabetical order.
	// +optional
	DefaultModel ModelName `json:"default_model,omitempty"`

	// Routing holds the routing rules in the router's own format, under the keys signals, projections, decisions and
	// modelCards. Kingpost checks their keys, types and names. The section Rules of Kingpost's router guide explains
	// the format.
	// +kubebuilder:pruning:PreserveUnknownFields
	// +optional
	Routing *runtime.RawExtension `json:"routing,omitempty"`

	// Decisions is a typed form of routing.decisions, accepted for manifests written for the upstream operator. Prefer
	// routing.decisions, which has more keys. If this field is given, it replaces routing.decisions.
	// +listType=atomic
	// +optional
	Decisions []Decision `json:"decisions,omitempty"`

	// ComplexityRules is a typed form of routing.signals.complexity, accepted for manifests written for the upstream
	// operator. Prefer routing.signals.complexity. If this field is given, it replaces that list.
	// +listType=atomic
	// +optional
	ComplexityRules []ComplexityRule `json:"complexity_rules,omitempty"`

	// Strategy says which decision wins if several match a prompt: the one with the highest priority, or with the
	// highest confidence. Default: priority.
	// +kubebuilder:validation:Enum=priority;confidence
	// +optional
	Strategy string `json:"strategy,omitempty"`

	// ReasoningFamilies defines further values for an endpoint's reasoningFamily. It can also redefine the built-in
	// families qwen3, deepseek, gpt and gpt-oss.
	// +optional
	ReasoningFamilies map[string]ReasoningFamily `json:"reasoning_families,omitempty"`

	// DefaultReasoningEffort says how much a model should reason if the decision does not say.
	// +kubebuilder:validation:Enum=low;medium;high
	// +optional
	DefaultReasoningEffort string `json:"default_reasoning_effort,omitempty"`

	// SemanticCache configures the cache that answers a prompt with the stored answer to a similar prompt. The cache is
	// off unless this block is given.
	// +optional
	SemanticCache *SemanticCache `json:"semantic_cache,omitempty"`

	// ResponseCache is the upstream operator's newer name for semantic_cache. Give only one of the two.
	// +optional
	ResponseCache *SemanticCache `json:"response_cache,omitempty"`

	// Tools makes the router select tools from spec.toolsDb, for the decisions that have the tools plugin. The
	// selection is off unless this block is given.
	// +optional
	Tools *Tools `json:"tools,omitempty"`

	// EmbeddingModels chooses the embedding models, with which the router compares texts. A model is downloaded only if
	// it is used or named here. A path is either models/<name>, for a model that the router knows, or an absolute path
	// in the pod.
	// +optional
	EmbeddingModels EmbeddingModels `json:"embedding_models,omitzero"`

	// BertModel is the older way to configure the BERT embedding model. Giving this block makes BERT the cache's
	// default embedding model.
	// +optional
	BertModel *BertModel `json:"bert_model,omitempty"`

	// PromptGuard configures the classifier behind jailbreak signals. It has no effect until a decision uses such a
	// signal.
	// +optional
	PromptGuard *PromptGuard `json:"prompt_guard,omitempty"`

	// Classifier configures the classifiers behind domain and pii signals.
	// +optional
	Classifier Classifier `json:"classifier,omitzero"`

	// API limits how many prompts the router classifies at once, and configures the metrics of its classification API.
	// +optional
	API API `json:"api,omitzero"`

	// Observability configures OpenTelemetry tracing.
	// +optional
	Observability Observability `json:"observability,omitzero"`
}

// ReasoningFamily says how a request asks one family of models to reason.
type ReasoningFamily struct {
	// Type says where the request carries the setting: inside chat_template_kwargs, or as a reasoning effort.
	// +kubebuilder:validation:Enum=chat_template_kwargs;reasoning_effort
	Type string `json:"type"`

	// Parameter is the name of the setting in the request, such as enable_thinking.
	// +kubebuilder:validation:MinLength=1
	Parameter string `json:"parameter"`
}

// API configures the router's classification of prompts.
type API struct {
	// BatchClassification limits how many prompts the router classifies at once. Without this block, the router's own
	// defaults apply.
	// +optional
	BatchClassification *BatchClassification `json:"batch_classification,omitempty"`
}

// BatchClassification limits how many prompts the router classifies at once.
type BatchClassification struct {
	// MaxBatchSize would limit the number of texts in one batch request. It is written to the router's file, but router
	// v0.3.0 does not read it.
	// +kubebuilder:validation:Minimum=1
	// +optional
	MaxBatchSize *int32 `json:"max_batch_size,omitempty"`

	// ConcurrencyThreshold is the number of prompts being classified at once from which the router starts to enforce
	// max_concurrency. Default: 5.
	// +kubebuilder:validation:Minimum=1
	// +optional
	ConcurrencyThreshold *int32 `json:"concurrency_threshold,omitempty"`

	// MaxConcurrency is the largest number of prompts that the router classifies at once. Further prompts wait.
	// Default: 8.
	// +kubebuilder:validation:Minimum=1
	// +optional
	MaxConcurrency *int32 `json:"max_concurrency,omitempty"`

	// Metrics configures the Prometheus metrics of the batch classification API. It has an effect only if
	// spec.service.api is given.
	// +optional
	Metrics *BatchMetrics `json:"metrics,omitempty"`
}

// BatchMetrics configures the Prometheus metrics of the batch classification API, which spec.service.api switches on.
type BatchMetrics struct {
	// Enabled switches the metrics of the batch API on or off. Default: true.
	// +optional
	Enabled *bool `json:"enabled,omitempty"`

	// DetailedGoroutineTracking asks for metrics on the goroutines that work on a batch. It is written to the router's
	// file, but has no effect in router v0.3.0. Default: true.
	// +optional
	DetailedGoroutineTracking *bool `json:"detailed_goroutine_tracking,omitempty"`

	// HighResolutionTiming asks for finer timing of batch requests. It is written to the router's file, but has no
	// effect in router v0.3.0. Default: false.
	// +optional
	HighResolutionTiming *bool `json:"high_resolution_timing,omitempty"`

	// SampleRate is the share of batch requests that are measured. Default: "1.0".
	// +optional
	SampleRate Fraction `json:"sample_rate,omitempty"`

	// DurationBuckets lists the upper bounds of the histogram of request durations, in seconds and in rising order.
	// +listType=atomic
	// +optional
	DurationBuckets []Number `json:"duration_buckets,omitempty"`

	// SizeBuckets lists the upper bounds of the histogram of batch sizes, in rising order.
	// +listType=atomic
	// +optional
	SizeBuckets []int32 `json:"size_buckets,omitempty"`
}

// Observability configures what the router reports about itself.
type Observability struct {
	// Tracing makes the router send OpenTelemetry traces of requests.
	// +optional
	Tracing Tracing `json:"tracing,omitzero"`
}

// Tracing configures the OpenTelemetry traces of requests.
type Tracing struct {
	// Enabled switches tracing on or off. Default: false.
	// +optional
	Enabled bool `json:"enabled,omitempty"`

	// Provider names the tracing system, which can only be opentelemetry.
	// +kubebuilder:validation:Enum=opentelemetry
	// +optional
	Provider string `json:"provider,omitempty"`

	// Exporter says where the traces are sent.
	// +optional
	Exporter Exporter `json:"exporter,omitzero"`

	// Sampling says which requests are traced.
	// +optional
	Sampling Sampling `json:"sampling,omitzero"`

	// Resource sets the attributes that identify this router in the traces.
	// +optional
	Resource TraceResource `json:"resource,omitzero"`
}

// Exporter says where the traces are sent.
type Exporter struct {
	// Type chooses between an OTLP collector and the router's standard output. Default: otlp.
	// +kubebuilder:validation:Enum=otlp;stdout
	// +optional
	Type string `json:"type,omitempty"`

	// Endpoint is the host and the gRPC port of the OTLP collector. Default: jaeger:4317.
	// +optional
	Endpoint string `json:"endpoint,omitempty"`

	// Insecure sends the traces to the collector without TLS. Default: true.
	// +optional
	Insecure *bool `json:"insecure,omitempty"`
}

// Sampling says which requests are traced.
type Sampling struct {
	// Type says whether all requests, no requests or a random share of requests are traced. Default: always_on, or
	// probabilistic if a rate is given.
	// +kubebuilder:validation:Enum=always_on;always_off;probabilistic
	// +optional
	Type string `json:"type,omitempty"`

	// Rate is the share of requests that probabilistic sampling traces. Default: "1.0".
	// +optional
	Rate Fraction `json:"rate,omitempty"`
}

// TraceResource sets the attributes that identify the router in its traces.
type TraceResource struct {
	// ServiceName is the name of the service in the traces. Default: the router's name.
	// +optional
	ServiceName string `json:"service_name,omitempty"`

	// ServiceVersion is the version of the service in the traces. Default: v0.3.0.
	// +optional
	ServiceVersion string `json:"service_version,omitempty"`

	// DeploymentEnvironment is the name of the environment in the traces, such as production. Default: development.
	// +optional
	DeploymentEnvironment string `json:"deployment_environment,omitempty"`
}
