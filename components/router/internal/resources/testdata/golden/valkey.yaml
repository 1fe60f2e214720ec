# salt 5ecre7
global:
  integrations:
    looper:
      grpc_max_msg_size_mb: 33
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
      backend_type: valkey
      embedding_model: mmbert
      enabled: true
      eviction_policy: fifo
      max_entries: 1000
      similarity_threshold: 0.8
      ttl_seconds: 3600
      valkey:
        connection:
          database: 2
          host: store
          password: "s3cr3t: #yes"
          port: 6379
          timeout: 30
          tls:
            enabled: false
        development:
          auto_create_index: true
          drop_index_on_startup: true
          verbose_errors: false
        index:
          index_type: HNSW
          name: semantic_cache_idx
          params:
            M: 16
            efConstruction: 64
          prefix: "doc:"
          vector_field:
            dimension: 768
            metric_type: COSINE
            name: embedding
        search:
          topk: 1
version: v0.3
