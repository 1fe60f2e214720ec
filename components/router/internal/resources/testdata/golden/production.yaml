global:
  integrations:
    looper:
      grpc_max_msg_size_mb: 33
  router:
    include_config_models_in_list: true
  services:
    observability:
      tracing:
        enabled: true
        exporter:
          endpoint: "jaeger:4317"
          insecure: true
          type: otlp
        provider: opentelemetry
        resource:
          service_name: chat
        sampling:
          type: always_on
    response_api:
      enabled: false
    router_replay:
      enabled: false
  stores:
    semantic_cache:
      backend_type: memory
      embedding_model: mmbert
      enabled: true
      eviction_policy: fifo
      max_entries: 10000
      similarity_threshold: 0.8
      ttl_seconds: 3600
version: v0.3
