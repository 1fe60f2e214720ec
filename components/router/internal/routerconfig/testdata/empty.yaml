global:
  model_catalog:
    embeddings:
      semantic:
        mmbert_model_path: ""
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
