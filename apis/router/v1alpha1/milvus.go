package v1alpha1

// MilvusCache configures a cache in Milvus.
type MilvusCache struct {
	// Connection gives the server's address.
	Connection MilvusConnection `json:"connection"`

	// Collection configures the collection that holds the cache's entries.
	// +optional
	Collection MilvusCollection `json:"collection,omitzero"`

	// Search tunes the search for similar prompts.
	// +optional
	Search MilvusSearch `json:"search,omitzero"`

	// Performance would tune the pool of connections and the batching of inserts. It is written to the router's file,
	// but router v0.3.0 does not read it.
	// +optional
	Performance MilvusPerformance `json:"performance,omitzero"`

	// DataManagement would configure the expiry and the compaction of entries. It is written to the router's file, but
	// router v0.3.0 does not read it.
	// +optional
	DataManagement MilvusDataManagement `json:"data_management,omitzero"`

	// Development says whether the router creates or drops the collection when it starts.
	// +optional
	Development MilvusDevelopment `json:"development,omitzero"`
}

// MilvusConnection gives the address of a Milvus server.
type MilvusConnection struct {
	// Host is the server's host name or IP address.
	// +kubebuilder:validation:MinLength=1
	Host string `json:"host"`

	// Port is the server's port. Default: 19530.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=65535
	// +optional
	Port *int32 `json:"port,omitempty"`

	// Database would name the database to use. It is written to the router's file, but router v0.3.0 does not read it.
	// +optional
	Database string `json:"database,omitempty"`

	// Timeout is how long the router waits for the server when it connects, in seconds. Default: 30.
	// +kubebuilder:validation:Minimum=0
	// +optional
	Timeout *int32 `json:"timeout,omitempty"`

	// Auth would give the user name and the password for the server. It is written to the router's file, but router
	// v0.3.0 does not read it.
	// +optional
	Auth MilvusAuth `json:"auth,omitzero"`

	// TLS is not supported, because router v0.3.0 always connects without TLS. A spec that asks for TLS is refused.
	// +optional
	TLS StoreTLS `json:"tls,omitzero"`
}

// MilvusAuth gives the credentials for a Milvus server. Router v0.3.0 does not read it.
type MilvusAuth struct {
	// Enabled would make the router log in to the server. Router v0.3.0 does not read it. Default: false.
	// +optional
	Enabled *bool `json:"enabled,omitempty"`

	// Username would be the user to log in as. Router v0.3.0 does not read it.
	// +optional
	Username string `json:"username,omitempty"`

	Password `json:",inline"`
}

// MilvusCollection configures the collection that holds the cache's entries.
type MilvusCollection struct {
	// Name is the name of the collection. Default: semantic_cache.
	// +optional
	Name string `json:"name,omitempty"`

	// Description is free text that says what the collection is for.
	// +optional
	Description string `json:"description,omitempty"`

	// VectorField describes the field that holds the embeddings.
	// +optional
	VectorField VectorField `json:"vector_field,omitzero"`

	// Index configures the search index over the embeddings.
	// +optional
	Index MilvusIndex `json:"index,omitzero"`
}

// MilvusIndex configures the search index over the embeddings.
type MilvusIndex struct {
	// Type is the type of the index, by its name in Milvus. Default: HNSW.
	// +kubebuilder:validation:Enum=HNSW;IVF_FLAT;IVF_SQ8;IVF_PQ
	// +optional
	Type string `json:"type,omitempty"`

	// Params tunes the index if its type is HNSW.
	// +optional
	Params IndexParams `json:"params,omitzero"`
}

// MilvusSearch tunes the search for similar prompts.
type MilvusSearch struct {
	// Params tunes the search in an HNSW index.
	// +optional
	Params MilvusSearchParams `json:"params,omitzero"`

	// TopK is the number of nearest entries that a search returns. Default: 10.
	// +kubebuilder:validation:Minimum=1
	// +optional
	TopK *int32 `json:"topk,omitempty"`

	// ConsistencyLevel would set how up to date the results of a search must be. It is written to the router's file,
	// but router v0.3.0 does not read it.
	// +kubebuilder:validation:Enum=Strong;Session;Bounded;Eventually
	// +optional
	ConsistencyLevel string `json:"consistency_level,omitempty"`
}

// MilvusSearchParams tunes the search in an HNSW index.
type MilvusSearchParams struct {
	// Ef is the number of candidates that Milvus considers in one search. Default: 64.
	// +kubebuilder:validation:Minimum=1
	// +optional
	Ef *int32 `json:"ef,omitempty"`
}

// MilvusPerformance would tune the router's Milvus client. Router v0.3.0 does not read it.
type MilvusPerformance struct {
	// ConnectionPool would limit the connections to the server. Router v0.3.0 does not read it.
	// +optional
	ConnectionPool MilvusPool `json:"connection_pool,omitzero"`

	// Batch would group inserts into batches. Router v0.3.0 does not read it.
	// +optional
	Batch MilvusBatch `json:"batch,omitzero"`
}

// MilvusPool would limit the connections to a Milvus server. Router v0.3.0 does not read it.
type MilvusPool struct {
	// MaxConnections would limit the number of open connections. Router v0.3.0 does not read it.
	// +kubebuilder:validation:Minimum=1
	// +optional
	MaxConnections *int32 `json:"max_connections,omitempty"`

	// MaxIdleConnections would limit the number of idle connections. Router v0.3.0 does not read it.
	// +kubebuilder:validation:Minimum=0
	// +optional
	MaxIdleConnections *int32 `json:"max_idle_connections,omitempty"`

	// AcquireTimeout would limit the wait for a free connection, in seconds. Router v0.3.0 does not read it.
	// +kubebuilder:validation:Minimum=0
	// +optional
	AcquireTimeout *int32 `json:"acquire_timeout,omitempty"`
}

// MilvusBatch would group inserts into batches. Router v0.3.0 does not read it.
type MilvusBatch struct {
	// InsertBatchSize would limit the number of entries in one batch. Router v0.3.0 does not read it.
	// +kubebuilder:validation:Minimum=1
	// +optional
	InsertBatchSize *int32 `json:"insert_batch_size,omitempty"`

	// Timeout would be the timeout for one batch, in seconds. Router v0.3.0 does not read it.
	// +kubebuilder:validation:Minimum=0
	// +optional
	Timeout *int32 `json:"timeout,omitempty"`
}

// MilvusDataManagement would configure the expiry and the compaction of entries. Router v0.3.0 does not read it.
type MilvusDataManagement struct {
	// TTL would remove expired entries. Router v0.3.0 does not read it.
	// +optional
	TTL MilvusTTL `json:"ttl,omitzero"`

	// Compaction would reclaim the space of removed entries. Router v0.3.0 does not read it.
	// +optional
	Compaction MilvusCompaction `json:"compaction,omitzero"`
}

// MilvusTTL would remove expired entries. Router v0.3.0 does not read it.
type MilvusTTL struct {
	// Enabled would switch the removal of expired entries on. Router v0.3.0 does not read it. Default: false.
	// +optional
	Enabled *bool `json:"enabled,omitempty"`

	// TimestampField would name the field that holds an entry's timestamp. Router v0.3.0 does not read it.
	// +optional
	TimestampField string `json:"timestamp_field,omitempty"`

	// CleanupInterval would be the time between two removals, in seconds. Router v0.3.0 does not read it.
	// +kubebuilder:validation:Minimum=0
	// +optional
	CleanupInterval *int32 `json:"cleanup_interval,omitempty"`
}

// MilvusCompaction would reclaim the space of removed entries. Router v0.3.0 does not read it.
type MilvusCompaction struct {
	// Enabled would switch compaction on. Router v0.3.0 does not read it. Default: false.
	// +optional
	Enabled *bool `json:"enabled,omitempty"`

	// Interval would be the time between two compactions, in seconds. Router v0.3.0 does not read it.
	// +kubebuilder:validation:Minimum=0
	// +optional
	Interval *int32 `json:"interval,omitempty"`
}

// MilvusDevelopment says whether the router creates or drops the collection when it starts.
type MilvusDevelopment struct {
	// DropCollectionOnStartup makes the router drop an existing collection, with its entries, each time that it starts.
	// Default: false.
	// +optional
	DropCollectionOnStartup *bool `json:"drop_collection_on_startup,omitempty"`

	// AutoCreateCollection makes the router create the collection if it does not exist. Default: true.
	// +optional
	AutoCreateCollection *bool `json:"auto_create_collection,omitempty"`

	// VerboseErrors would ask for detailed error messages. It is written to the router's file, but router v0.3.0 does
	// not read it.
	// +optional
	VerboseErrors *bool `json:"verbose_errors,omitempty"`
}
