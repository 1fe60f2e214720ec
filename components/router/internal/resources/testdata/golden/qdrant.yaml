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
      backend_type: qdrant
      embedding_model: mmbert
      enabled: true
      eviction_policy: fifo
      max_entries: 1000
      qdrant:
        api_key: "s3cr3t: #yes"
        collection_name: semantic_cache
        connect_timeout: 10
        host: store
        port: 6334
        use_tls: true
      similarity_threshold: 0.8
      ttl_seconds: 3600
version: v0.3
