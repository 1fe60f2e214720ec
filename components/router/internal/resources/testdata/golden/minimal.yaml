global:
  integrations:
    looper:
      grpc_max_msg_size_mb: 33
  model_catalog:
    embeddings:
      semantic:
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
      enabled: false
version: v0.3
