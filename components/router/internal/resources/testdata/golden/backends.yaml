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
providers:
  defaults:
    default_model: org/small
    reasoning_families:
      qwen3:
        parameter: enable_thinking
        type: chat_template_kwargs
  models:
    - backend_refs:
        - endpoint: "large-predictor.models.svc.corp.internal:8443"
          name: served
          protocol: https
          weight: 1
      name: large
    - backend_refs:
        - endpoint: "small.models.svc:8000"
          name: near
          protocol: https
          weight: 3
        - endpoint: "small.other.svc:80"
          name: far
          protocol: http
          weight: 1
      name: org/small
      reasoning_family: qwen3
    - backend_refs:
        - endpoint: "stack.models.svc:8321"
          name: stack
          protocol: http
          weight: 1
      name: vision
routing:
  decisions:
    - modelRefs:
        - lora_name: legal
          model: org/small
      name: law
      priority: 10
      rules:
        conditions:
          - name: law
            type: keyword
        operator: OR
  modelCards:
    - name: large
    - loras:
        - description: Contracts
          name: legal
      name: org/small
    - name: vision
    - name: zero
  signals:
    keywords:
      - keywords:
          - contract
          - "yes"
          - "404"
        name: law
        operator: OR
version: v0.3
