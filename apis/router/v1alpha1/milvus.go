package v1alpha1

// MilvusCache is a cache in Milvus.
type MilvusCache struct {
	// Connection says where it is.
	Connection MilvusConnection `json:"connection"`

	// Collection is where entries are kept.
	// +optional
	Collection MilvusCollection `json:"collection,omitzero"`

	// Search tunes searches.
	// +optional
	Search MilvusSearch `json:"search,omitzero"`

	// Performance is written to the file, but router v0.3.0 does not read it.
	// +optional
	Performance MilvusPerformance `json:"performance,omitzero"`

	// DataManagement is written to the file, but router v0.3.0 does not read it.
	// +optional
	DataManagement MilvusDataManagement `json:"data_management,omitzero"`

	// Development says how the collection is made.
	// +optional
	Development MilvusDevelopment `json:"development,omitzero"`
}

// MilvusConnection is the address of a Milvus.
type MilvusConnection struct {
	// Host is its name or address.
	// +kubebuilder:validation:MinLength=1
	Host string `json:"host"`

	// Port defaults to 19530.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=65535
	// +optional
	Port *int32 `json:"port,omitempty"`

	// Database is written to the file, but router v0.3.0 does not read it.
	// +optional
	Database string `json:"database,omitempty"`

	// Timeout is in seconds. Default: 30.
	// +kubebuilder:validation:Minimum=0
	// +optional
	Timeout *int32 `json:"timeout,omitempty"`

	// Auth is written to the file, but router v0.3.0 does not read it.
	// +optional
	Auth MilvusAuth `json:"auth,omitzero"`

	// TLS is refused unless it is off.
	// +optional
	TLS StoreTLS `json:"tls,omitzero"`
}

// MilvusAuth is an account in Milvus.
type MilvusAuth struct {
	// Enabled defaults to false.
	// +optional
	Enabled *bool `json:"enabled,omitempty"`

	// Username is the account's name.
	// +optional
	Username string `json:"username,omitempty"`

	Password `json:",inline"`
}

// MilvusCollection is a collection.
type MilvusCollection struct {
	// Name defaults to semantic_cache.
	// +optional
	Name string `json:"name,omitempty"`

	// Description is for people.
	// +optional
	Description string `json:"description,omitempty"`

	// VectorField is where embeddings are kept.
	// +optional
	VectorField VectorField `json:"vector_field,omitzero"`

	// Index is the search index.
	// +optional
	Index MilvusIndex `json:"index,omitzero"`
}

// MilvusIndex is a search index.
type MilvusIndex struct {
	// Type defaults to HNSW.
	// +kubebuilder:validation:Enum=HNSW;IVF_FLAT;IVF_SQ8;IVF_PQ
	// +optional
	Type string `json:"type,omitempty"`

	// Params tune HNSW.
	// +optional
	Params IndexParams `json:"params,omitzero"`
}

// MilvusSearch tunes searches.
type MilvusSearch struct {
	// Params tune HNSW.
	// +optional
	Params MilvusSearchParams `json:"params,omitzero"`

	// TopK defaults to 10.
	// +kubebuilder:validation:Minimum=1
	// +optional
	TopK *int32 `json:"topk,omitempty"`

	// ConsistencyLevel is written to the file, but router v0.3.0 does not read it.
	// +kubebuilder:validation:Enum=Strong;Session;Bounded;Eventually
	// +optional
	ConsistencyLevel string `json:"consistency_level,omitempty"`
}

// MilvusSearchParams tune a search in HNSW.
type MilvusSearchParams struct {
	// Ef defaults to 64.
	// +kubebuilder:validation:Minimum=1
	// +optional
	Ef *int32 `json:"ef,omitempty"`
}

// MilvusPerformance tunes the client.
type MilvusPerformance struct {
	// ConnectionPool limits connections.
	// +optional
	ConnectionPool MilvusPool `json:"connection_pool,omitzero"`

	// Batch groups inserts.
	// +optional
	Batch MilvusBatch `json:"batch,omitzero"`
}

// MilvusPool limits connections.
type MilvusPool struct {
	// MaxConnections is the most that are open.
	// +kubebuilder:validation:Minimum=1
	// +optional
	MaxConnections *int32 `json:"max_connections,omitempty"`

	// MaxIdleConnections is the most that are idle.
	// +kubebuilder:validation:Minimum=0
	// +optional
	MaxIdleConnections *int32 `json:"max_idle_connections,omitempty"`

	// AcquireTimeout is in seconds.
	// +kubebuilder:validation:Minimum=0
	// +optional
	AcquireTimeout *int32 `json:"acquire_timeout,omitempty"`
}

// MilvusBatch groups inserts.
type MilvusBatch struct {
	// InsertBatchSize is the most in a group.
	// +kubebuilder:validation:Minimum=1
	// +optional
	InsertBatchSize *int32 `json:"insert_batch_size,omitempty"`

	// Timeout is in seconds.
	// +kubebuilder:validation:Minimum=0
	// +optional
	Timeout *int32 `json:"timeout,omitempty"`
}

// MilvusDataManagement tidies the collection.
type MilvusDataManagement struct {
	// TTL removes old entries.
	// +optional
	TTL MilvusTTL `json:"ttl,omitzero"`

	// Compaction reclaims space.
	// +optional
	Compaction MilvusCompaction `json:"compaction,omitzero"`
}

// MilvusTTL removes old entries.
type MilvusTTL struct {
	// Enabled defaults to false.
	// +optional
	Enabled *bool `json:"enabled,omitempty"`

	// TimestampField holds an entry's age.
	// +optional
	TimestampField string `json:"timestamp_field,omitempty"`

	// CleanupInterval is in seconds.
	// +kubebuilder:validation:Minimum=0
	// +optional
	CleanupInterval *int32 `json:"cleanup_interval,omitempty"`
}

// MilvusCompaction reclaims space.
type MilvusCompaction struct {
	// Enabled defaults to false.
	// +optional
	Enabled *bool `json:"enabled,omitempty"`

	// Interval is in seconds.
	// +kubebuilder:validation:Minimum=0
	// +optional
	Interval *int32 `json:"interval,omitempty"`
}

// MilvusDevelopment says how a collection is made.
type MilvusDevelopment struct {
	// DropCollectionOnStartup defaults to false.
	// +optional
	DropCollectionOnStartup *bool `json:"drop_collection_on_startup,omitempty"`

	// AutoCreateCollection defaults to true.
	// +optional
	AutoCreateCollection *bool `json:"auto_create_collection,omitempty"`

	// VerboseErrors is written to the file, but router v0.3.0 does not read it.
	// +optional
	VerboseErrors *bool `json:"verbose_errors,omitempty"`
}
