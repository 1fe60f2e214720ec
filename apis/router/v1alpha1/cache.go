package v1alpha1

// SemanticCache answers a prompt from store. Once there are decisions, only those with the semantic-cache plugin use it.
type SemanticCache struct {
	// Enabled defaults to true.
	// +optional
	Enabled *bool `json:"enabled,omitempty"`

	// BackendType defaults to memory, which is each pod's own. Any other needs its block; hybrid needs milvus.
	// +kubebuilder:validation:Enum=memory;redis;valkey;milvus;qdrant;hybrid
	// +optional
	BackendType string `json:"backend_type,omitempty"`

	// EmbeddingModel defaults to mmbert, or to bert when bert_model is given.
	// +kubebuilder:validation:Enum=bert;qwen3;gemma;mmbert
	// +optional
	EmbeddingModel string `json:"embedding_model,omitempty"`

	// SimilarityThreshold is how alike two prompts must be to share an answer. Default: "0.8".
	// +optional
	SimilarityThreshold Fraction `json:"similarity_threshold,omitempty"`

	// MaxEntries limits the memory backend. Default: 1000.
	// +kubebuilder:validation:Minimum=1
	// +optional
	MaxEntries *int32 `json:"max_entries,omitempty"`

	// TTLSeconds is how long an entry lives. Default: 3600.
	// +kubebuilder:validation:Minimum=0
	// +optional
	TTLSeconds *int32 `json:"ttl_seconds,omitempty"`

	// EvictionPolicy applies to the memory backend. Default: fifo.
	// +kubebuilder:validation:Enum=fifo;lru;lfu
	// +optional
	EvictionPolicy string `json:"eviction_policy,omitempty"`

	// Redis is a Redis with its search module.
	// +optional
	Redis *RedisCache `json:"redis,omitempty"`

	// Valkey is a Valkey with its search module.
	// +optional
	Valkey *RedisCache `json:"valkey,omitempty"`

	// Milvus is a Milvus.
	// +optional
	Milvus *MilvusCache `json:"milvus,omitempty"`

	// Qdrant is a Qdrant.
	// +optional
	Qdrant *QdrantCache `json:"qdrant,omitempty"`

	// HNSW is refused: the file of router v0.3.0 has no such setting.
	// +optional
	HNSW *HNSW `json:"hnsw,omitempty"`
}

// HNSW is an index over the memory backend.
type HNSW struct {
	// UseHNSW is refused.
	// +optional
	UseHNSW *bool `json:"use_hnsw,omitempty"`

	// M is refused.
	// +optional
	M *int32 `json:"hnsw_m,omitempty"`

	// EfConstruction is refused.
	// +optional
	EfConstruction *int32 `json:"hnsw_ef_construction,omitempty"`

	// MaxMemoryEntries is refused.
	// +optional
	MaxMemoryEntries *int32 `json:"max_memory_entries,omitempty"`
}

// Password is given in the clear or, better, in a Secret. Either way the router's file is then kept in a Secret.
type Password struct {
	// Password is the password itself.
	// +optional
	Password string `json:"password,omitempty"`

	// PasswordSecretRef wins over password. A change to it rolls the pods.
	// +optional
	PasswordSecretRef *SecretKey `json:"password_secret_ref,omitempty"`
}

// StoreTLS is refused unless it is off: router v0.3.0 would connect in the clear all the same.
type StoreTLS struct {
	// Enabled is refused when true.
	// +optional
	Enabled *bool `json:"enabled,omitempty"`

	// CertFile is refused.
	// +optional
	CertFile string `json:"cert_file,omitempty"`

	// KeyFile is refused.
	// +optional
	KeyFile string `json:"key_file,omitempty"`

	// CAFile is refused.
	// +optional
	CAFile string `json:"ca_file,omitempty"`
}

// VectorField is where a store keeps embeddings.
type VectorField struct {
	// Name defaults to embedding.
	// +optional
	Name string `json:"name,omitempty"`

	// Dimension defaults to the embedding model's.
	// +kubebuilder:validation:Minimum=1
	// +optional
	Dimension *int32 `json:"dimension,omitempty"`

	// MetricType defaults to COSINE, or to IP in Milvus.
	// +kubebuilder:validation:Enum=COSINE;IP;L2
	// +optional
	MetricType string `json:"metric_type,omitempty"`
}

// IndexParams tune an HNSW index.
type IndexParams struct {
	// M defaults to 16.
	// +kubebuilder:validation:Minimum=2
	// +optional
	M *int32 `json:"M,omitempty"`

	// EfConstruction defaults to 64.
	// +kubebuilder:validation:Minimum=1
	// +optional
	EfConstruction *int32 `json:"efConstruction,omitempty"`
}

// RedisCache is a cache in Redis or Valkey.
type RedisCache struct {
	// Connection says where it is.
	Connection RedisConnection `json:"connection"`

	// Index is the search index.
	// +optional
	Index RedisIndex `json:"index,omitzero"`

	// Search tunes searches.
	// +optional
	Search RedisSearch `json:"search,omitzero"`

	// Development says how the index is made.
	// +optional
	Development RedisDevelopment `json:"development,omitzero"`
}

// RedisConnection is the address of a Redis or a Valkey.
type RedisConnection struct {
	// Host is its name or address.
	// +kubebuilder:validation:MinLength=1
	Host string `json:"host"`

	// Port defaults to 6379.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=65535
	// +optional
	Port *int32 `json:"port,omitempty"`

	// Database defaults to 0.
	// +kubebuilder:validation:Minimum=0
	// +optional
	Database *int32 `json:"database,omitempty"`

	// Timeout is in seconds. Default: 30.
	// +kubebuilder:validation:Minimum=0
	// +optional
	Timeout *int32 `json:"timeout,omitempty"`

	// TLS is refused unless it is off.
	// +optional
	TLS StoreTLS `json:"tls,omitzero"`

	Password `json:",inline"`
}

// RedisIndex is a search index.
type RedisIndex struct {
	// Name defaults to semantic_cache_idx.
	// +optional
	Name string `json:"name,omitempty"`

	// Prefix starts each key. Default: "doc:".
	// +optional
	Prefix string `json:"prefix,omitempty"`

	// VectorField is where embeddings are kept.
	// +optional
	VectorField VectorField `json:"vector_field,omitzero"`

	// IndexType defaults to HNSW.
	// +kubebuilder:validation:Enum=HNSW;FLAT
	// +optional
	IndexType string `json:"index_type,omitempty"`

	// Params tune HNSW.
	// +optional
	Params IndexParams `json:"params,omitzero"`
}

// RedisSearch tunes searches.
type RedisSearch struct {
	// TopK defaults to 1.
	// +kubebuilder:validation:Minimum=1
	// +optional
	TopK *int32 `json:"topk,omitempty"`
}

// RedisDevelopment says how an index is made.
type RedisDevelopment struct {
	// DropIndexOnStartup defaults to false.
	// +optional
	DropIndexOnStartup *bool `json:"drop_index_on_startup,omitempty"`

	// AutoCreateIndex defaults to true.
	// +optional
	AutoCreateIndex *bool `json:"auto_create_index,omitempty"`

	// VerboseErrors is written to the file, but router v0.3.0 does not read it.
	// +optional
	VerboseErrors *bool `json:"verbose_errors,omitempty"`
}

// QdrantCache is a cache in Qdrant.
type QdrantCache struct {
	// Host is its name or address.
	// +kubebuilder:validation:MinLength=1
	Host string `json:"host"`

	// Port is its gRPC port. Default: 6334.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=65535
	// +optional
	Port *int32 `json:"port,omitempty"`

	// APIKey is the key itself.
	// +optional
	APIKey string `json:"api_key,omitempty"`

	// APIKeySecretRef wins over api_key. A change to it rolls the pods.
	// +optional
	APIKeySecretRef *SecretKey `json:"api_key_secret_ref,omitempty"`

	// UseTLS defaults to false.
	// +optional
	UseTLS *bool `json:"use_tls,omitempty"`

	// CollectionName defaults to semantic_cache.
	// +optional
	CollectionName string `json:"collection_name,omitempty"`

	// ConnectTimeout is in seconds. Default: 10.
	// +kubebuilder:validation:Minimum=0
	// +optional
	ConnectTimeout *int32 `json:"connect_timeout,omitempty"`
}
