# salt 5ecre7
global:
  integrations:
    looper:
      grpc_max_msg_size_mb: 33
  model_catalog:
    embeddings:
      semantic:
        gemma_model_path: models/mom-embedding-flash
        mmbert_model_path: ""
  router:
    include_config_models_in_list: true
  services:
    observability:
      tracing:
        enabled: false
    response_api:
      enabled: false
    router_replay:
      enabled: false
  stores:
    semantic_cache:
      backend_type: hybrid
      embedding_model: gemma
      enabled: true
      eviction_policy: fifo
      max_entries: 1000
      milvus:
        collection:
          description: Answers
          index:
            params:
              M: 16
              efConstruction: 64
            type: HNSW
          name: semantic_cache
          vector_field:
            metric_type: IP
            name: embedding
        connection:
          auth:
            enabled: true
            password: "s3cr3t: #yes"
            username: root
          database: cache
          host: store
          port: 19530
          timeout: 30
        data_management:
          compaction:
            enabled: true
            interval: 60
          ttl:
            cleanup_interval: 60
            enabled: true
            timestamp_field: at
        development:
          auto_create_collection: true
          drop_collection_on_startup: false
          verbose_errors: true
        performance:
          batch:
            insert_batch_size: 10
            timeout: 5
          connection_pool:
            acquire_timeout: 5
            max_connections: 4
            max_idle_connections: 0
        search:
          consistency_level: Strong
          params:
            ef: 64
          topk: 10
      similarity_threshold: 0.8
      ttl_seconds: 3600
version: v0.3
