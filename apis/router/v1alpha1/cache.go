package v1alpha1

// SemanticCache configures the cache that answers a prompt with the stored answer to a similar prompt. Once there are
// decisions, only the decisions with the semantic-cache plugin use the cache.
type SemanticCache struct {
	// Enabled switches the cache on or off. Default: true.
	// +optional
	Enabled *bool `json:"enabled,omitempty"`

	// Scope says who may get a stored answer. With Caller, only the caller who got it first may: a caller is a client
	// or an Authorization header, together with any trusted x-authz-user-id, and a request with none of these is not
	// cached. With Shared, every caller may. The model, the system prompt and the history must always be the same.
	// Default: Caller.
	// +kubebuilder:validation:Enum=Caller;Shared
	// +optional
	Scope string `json:"scope,omitempty"`

	// BackendType chooses where the cache is stored. With memory, each pod has its own cache. The types redis, valkey,
	// milvus and qdrant each need the block of the same name, and hybrid needs the block milvus. Default: memory.
	// +kubebuilder:validation:Enum=memory;redis;valkey;milvus;qdrant;hybrid
	// +optional
	BackendType string `json:"backend_type,omitempty"`

	// EmbeddingModel chooses the embedding model with which the cache compares prompts. Default: mmbert, or bert if
	// bert_model is given.
	// +kubebuilder:validation:Enum=bert;qwen3;gemma;mmbert
	// +optional
	EmbeddingModel string `json:"embedding_model,omitempty"`

	// SimilarityThreshold is the lowest similarity at which two prompts share an answer. Default: "0.8".
	// +optional
	SimilarityThreshold Fraction `json:"similarity_threshold,omitempty"`

	// MaxEntries is the largest number of entries that the memory backend keeps. Default: 1000.
	// +kubebuilder:validation:Minimum=1
	// +optional
	MaxEntries *int32 `json:"max_entries,omitempty"`

	// TTLSeconds is how long an entry stays in the cache. Default: 3600.
	// +kubebuilder:validation:Minimum=0
	// +optional
	TTLSeconds *int32 `json:"ttl_seconds,omitempty"`

	// EvictionPolicy says which entry the memory backend drops when it is full: the oldest, the least recently used or
	// the least frequently used. Default: fifo.
	// +kubebuilder:validation:Enum=fifo;lru;lfu
	// +optional
	EvictionPolicy string `json:"eviction_policy,omitempty"`

	// Redis configures the connection to a Redis server, which needs the search module. It is used when backend_type is
	// redis.
	// +optional
	Redis *RedisCache `json:"redis,omitempty"`

	// Valkey configures the connection to a Valkey server, which needs the search module. It is used when backend_type
	// is valkey.
	// +optional
	Valkey *RedisCache `json:"valkey,omitempty"`

	// Milvus configures the connection to a Milvus server. It is used when backend_type is milvus or hybrid.
	// +optional
	Milvus *MilvusCache `json:"milvus,omitempty"`

	// Qdrant configures the connection to a Qdrant server. It is used when backend_type is qdrant.
	// +optional
	Qdrant *QdrantCache `json:"qdrant,omitempty"`

	// HNSW is not supported, and a spec that sets it is refused. The file of router v0.3.0 has no such setting.
	// +optional
	HNSW *HNSW `json:"hnsw,omitempty"`
}

// HNSW would configure an HNSW index for the memory backend. A spec that sets it is refused.
type HNSW struct {
	// UseHNSW would switch the index on. A spec that sets it is refused.
	// +optional
	UseHNSW *bool `json:"use_hnsw,omitempty"`

	// M would set the number of links for each node of the index. A spec that sets it is refused.
	// +optional
	M *int32 `json:"hnsw_m,omitempty"`

	// EfConstruction would set the number of candidates to consider while the index is built. A spec that sets it is
	// refused.
	// +optional
	EfConstruction *int32 `json:"hnsw_ef_construction,omitempty"`

	// MaxMemoryEntries would limit the number of entries in the index. A spec that sets it is refused.
	// +optional
	MaxMemoryEntries *int32 `json:"max_memory_entries,omitempty"`
}

// Password is a password, given either as plain text or, better, in a Secret. In both cases the router's file is then
// kept in a Secret.
type Password struct {
	// Password is the password as plain text. Prefer password_secret_ref.
	// +optional
	Password string `json:"password,omitempty"`

	// PasswordSecretRef names a Secret's key that holds the password. It takes precedence over password. A change to
	// the value rolls the pods.
	// +optional
	PasswordSecretRef *SecretKey `json:"password_secret_ref,omitempty"`
}

// StoreTLS would configure TLS to the cache's store. Router v0.3.0 ignores these settings and connects without TLS, so
// a spec that asks for TLS is refused.
type StoreTLS struct {
	// Enabled would switch TLS on. A spec that sets it to true is refused.
	// +optional
	Enabled *bool `json:"enabled,omitempty"`

	// CertFile would be the path of the client's certificate. A spec that sets it is refused.
	// +optional
	CertFile string `json:"cert_file,omitempty"`

	// KeyFile would be the path of the client's private key. A spec that sets it is refused.
	// +optional
	KeyFile string `json:"key_file,omitempty"`

	// CAFile would be the path of the CA certificates to trust. A spec that sets it is refused.
	// +optional
	CAFile string `json:"ca_file,omitempty"`
}

// VectorField describes the field in which a store keeps the embeddings.
type VectorField struct {
	// Name is the name of the field. Default: embedding.
	// +optional
	Name string `json:"name,omitempty"`

	// Dimension is the number of dimensions of the stored embeddings. Default: that of the embedding model.
	// +kubebuilder:validation:Minimum=1
	// +optional
	Dimension *int32 `json:"dimension,omitempty"`

	// MetricType is the measure by which the store compares embeddings: cosine, inner product or Euclidean distance.
	// Default: COSINE, or IP in Milvus.
	// +kubebuilder:validation:Enum=COSINE;IP;L2
	// +optional
	MetricType string `json:"metric_type,omitempty"`
}

// IndexParams tunes an HNSW index.
type IndexParams struct {
	// M is the number of links for each node of the HNSW graph. Default: 16.
	// +kubebuilder:validation:Minimum=2
	// +optional
	M *int32 `json:"M,omitempty"`

	// EfConstruction is the number of candidates that the store considers when it adds an entry to the index. Default:
	// 64.
	// +kubebuilder:validation:Minimum=1
	// +optional
	EfConstruction *int32 `json:"efConstruction,omitempty"`
}

// RedisCache configures a cache in Redis or Valkey.
type RedisCache struct {
	// Connection gives the server's address and password.
	Connection RedisConnection `json:"connection"`

	// Index configures the search index that holds the cache's entries.
	// +optional
	Index RedisIndex `json:"index,omitzero"`

	// Search tunes the search for similar prompts.
	// +optional
	Search RedisSearch `json:"search,omitzero"`

	// Development says whether the router creates or drops the index when it starts.
	// +optional
	Development RedisDevelopment `json:"development,omitzero"`
}

// RedisConnection gives the address and the password of a Redis or Valkey server.
type RedisConnection struct {
	// Host is the server's host name or IP address.
	// +kubebuilder:validation:MinLength=1
	Host string `json:"host"`

	// Port is the server's port. Default: 6379.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=65535
	// +optional
	Port *int32 `json:"port,omitempty"`

	// Database is the number of the database to use. Default: 0.
	// +kubebuilder:validation:Minimum=0
	// +optional
	Database *int32 `json:"database,omitempty"`

	// Timeout is how long the router waits for the server when it connects, in seconds. Default: 30.
	// +kubebuilder:validation:Minimum=0
	// +optional
	Timeout *int32 `json:"timeout,omitempty"`

	// TLS is not supported, because router v0.3.0 always connects without TLS. A spec that asks for TLS is refused.
	// +optional
	TLS StoreTLS `json:"tls,omitzero"`

	Password `json:",inline"`
}

// RedisIndex configures the search index that holds the cache's entries.
type RedisIndex struct {
	// Name is the name of the index. Default: semantic_cache_idx.
	// +optional
	Name string `json:"name,omitempty"`

	// Prefix is the start of the key of each entry. Default: "doc:".
	// +optional
	Prefix string `json:"prefix,omitempty"`

	// VectorField describes the field that holds the embeddings.
	// +optional
	VectorField VectorField `json:"vector_field,omitzero"`

	// IndexType chooses between an approximate index (HNSW) and an exact one (FLAT). Default: HNSW.
	// +kubebuilder:validation:Enum=HNSW;FLAT
	// +optional
	IndexType string `json:"index_type,omitempty"`

	// Params tunes the index if its type is HNSW.
	// +optional
	Params IndexParams `json:"params,omitzero"`
}

// RedisSearch tunes the search for similar prompts.
type RedisSearch struct {
	// TopK is the number of nearest entries that a search returns. Default: 1.
	// +kubebuilder:validation:Minimum=1
	// +optional
	TopK *int32 `json:"topk,omitempty"`
}

// RedisDevelopment says whether the router creates or drops the index when it starts.
type RedisDevelopment struct {
	// DropIndexOnStartup makes the router drop an existing index each time that it starts. Default: false.
	// +optional
	DropIndexOnStartup *bool `json:"drop_index_on_startup,omitempty"`

	// AutoCreateIndex makes the router create the index if it does not exist. Default: true.
	// +optional
	AutoCreateIndex *bool `json:"auto_create_index,omitempty"`

	// VerboseErrors would ask for detailed error messages. It is written to the router's file, but router v0.3.0 does
	// not read it.
	// +optional
	VerboseErrors *bool `json:"verbose_errors,omitempty"`
}

// QdrantCache configures a cache in Qdrant.
type QdrantCache struct {
	// Host is the server's host name or IP address.
	// +kubebuilder:validation:MinLength=1
	Host string `json:"host"`

	// Port is the server's gRPC port. Default: 6334.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=65535
	// +optional
	Port *int32 `json:"port,omitempty"`

	// APIKey is the API key as plain text. Prefer api_key_secret_ref.
	// +optional
	APIKey string `json:"api_key,omitempty"`

	// APIKeySecretRef names a Secret's key that holds the API key. It takes precedence over api_key. A change to the
	// value rolls the pods.
	// +optional
	APIKeySecretRef *SecretKey `json:"api_key_secret_ref,omitempty"`

	// UseTLS makes the router connect to the server over TLS. Default: false.
	// +optional
	UseTLS *bool `json:"use_tls,omitempty"`

	// CollectionName is the name of the collection that holds the cache's entries. Default: semantic_cache.
	// +optional
	CollectionName string `json:"collection_name,omitempty"`

	// ConnectTimeout is how long the router waits for the server when it connects, in seconds. Default: 10.
	// +kubebuilder:validation:Minimum=0
	// +optional
	ConnectTimeout *int32 `json:"connect_timeout,omitempty"`
}
