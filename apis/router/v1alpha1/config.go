package v1alpha1

// Config is the router's own configuration. Its keys are in snake case, as in the router's documentation.
type Config struct {
	// SemanticCache answers a prompt from memory when a similar one was seen. It is off unless this block is given.
	// +optional
	SemanticCache *SemanticCache `json:"semantic_cache,omitempty"`

	// Observability configures tracing.
	// +optional
	Observability Observability `json:"observability,omitzero"`
}

// Fraction is a number from 0 to 1, written as a string, such as "0.8".
// +kubebuilder:validation:MaxLength=24
// +kubebuilder:validation:Pattern=`^(0(\.[0-9]+)?|1(\.0+)?)$`
type Fraction string

// SemanticCache configures the in-memory cache of each pod.
type SemanticCache struct {
	// Enabled defaults to true.
	// +optional
	Enabled *bool `json:"enabled,omitempty"`

	// SimilarityThreshold is how alike two prompts must be to share an answer. Default: "0.8".
	// +optional
	SimilarityThreshold Fraction `json:"similarity_threshold,omitempty"`

	// MaxEntries defaults to 1000.
	// +kubebuilder:validation:Minimum=1
	// +optional
	MaxEntries *int32 `json:"max_entries,omitempty"`

	// TTLSeconds is how long an entry lives. Default: 3600.
	// +kubebuilder:validation:Minimum=0
	// +optional
	TTLSeconds *int32 `json:"ttl_seconds,omitempty"`

	// EvictionPolicy defaults to fifo.
	// +kubebuilder:validation:Enum=fifo;lru;lfu
	// +optional
	EvictionPolicy string `json:"eviction_policy,omitempty"`
}

// Observability configures what the router reports about itself.
type Observability struct {
	// Tracing sends OpenTelemetry traces.
	// +optional
	Tracing Tracing `json:"tracing,omitzero"`
}

// Tracing sends a trace of every request over OTLP.
type Tracing struct {
	// Enabled defaults to false.
	// +optional
	Enabled bool `json:"enabled,omitempty"`

	// Exporter says where traces go.
	// +optional
	Exporter Exporter `json:"exporter,omitzero"`
}

// Exporter is an OTLP collector.
type Exporter struct {
	// Endpoint is the collector's host and gRPC port. Default: jaeger:4317.
	// +optional
	Endpoint string `json:"endpoint,omitempty"`

	// Insecure sends traces without TLS. Default: true.
	// +optional
	Insecure *bool `json:"insecure,omitempty"`
}
