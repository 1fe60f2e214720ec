# Each router of the test gets this file, followed by one of the others. The test fills in the words in capitals.
version: v0.3
global:
  integrations:
    looper: {endpoint: LOOPER_ENDPOINT}
  model_catalog:
    embeddings:
      semantic: {mmbert_model_path: "", bert_model_path: "BERT_MODEL"}
  router: {include_config_models_in_list: true}
  services:
    observability: {tracing: {enabled: false}}
    response_api: {enabled: false}
    router_replay: {enabled: false}
  stores:
    semantic_cache:
      enabled: CACHE_ENABLED
      backend_type: memory
      embedding_model: bert
      eviction_policy: fifo
      max_entries: 100
      similarity_threshold: 0.8
      ttl_seconds: 3600
providers:
  defaults:
    default_model: chat
    default_reasoning_effort: medium
    reasoning_families:
      switch: {type: chat_template_kwargs, parameter: enable_thinking}
      effort: {type: reasoning_effort, parameter: reasoning_effort}
  models:
    - {name: chat, backend_refs: [{name: chat, endpoint: "127.0.0.1:8000", protocol: http, weight: 1}]}
    - {name: coder, backend_refs: [{name: coder, endpoint: "127.0.0.1:8000", protocol: http, weight: 1}]}
    - name: thinker
      reasoning_family: switch
      backend_refs: [{name: thinker, endpoint: "127.0.0.1:8000", protocol: http, weight: 1}]
    - name: prover
      reasoning_family: effort
      backend_refs: [{name: prover, endpoint: "127.0.0.1:8000", protocol: http, weight: 1}]
routing:
  modelCards: [{name: chat}, {name: coder, loras: [{name: sql}]}, {name: thinker}, {name: prover}]
