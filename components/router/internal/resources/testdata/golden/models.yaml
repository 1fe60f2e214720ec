global:
  integrations:
    looper:
      grpc_max_msg_size_mb: 33
    tools:
      enabled: true
      fallback_to_empty: false
      similarity_threshold: 0.2
      tools_db_path: config/tools_db.json
      top_k: 2
  model_catalog:
    embeddings:
      semantic:
        bert_model_path: models/mom-embedding-light
        embedding_config:
          enable_soft_matching: false
          min_score_threshold: 0.6
          model_type: qwen3
          preload_embeddings: false
          target_dimension: 256
          target_layer: 6
        mmbert_model_path: ""
        qwen3_model_path: models/mom-embedding-pro
        use_cpu: true
    modules:
      classifier:
        domain:
          threshold: 0.4
          use_modernbert: false
        pii:
          model_id: "/app/models/own-pii"
          pii_mapping_path: "/app/models/own-pii/pii_type_mapping.json"
          use_mmbert_32k: false
      prompt_guard:
        jailbreak_mapping_path: models/mom-jailbreak-classifier/jailbreak_type_mapping.json
        model_id: models/mom-jailbreak-classifier
        threshold: 0.65
        use_cpu: false
        use_mmbert_32k: false
        use_modernbert: false
  router:
    include_config_models_in_list: true
    strategy: priority
  services:
    api:
      batch_classification:
        concurrency_threshold: 5
        max_batch_size: 50
        max_concurrency: 8
        metrics:
          detailed_goroutine_tracking: true
          duration_buckets:
            - 0.01
            - 2.5
          enabled: true
          high_resolution_timing: true
          sample_rate: 1
          size_buckets:
            - 1
            - 10
    observability:
      tracing:
        enabled: true
        exporter:
          endpoint: "jaeger:4317"
          insecure: false
          type: stdout
        provider: opentelemetry
        resource:
          deployment_environment: test
          service_name: chat
          service_version: v9
        sampling:
          rate: 0.1
          type: probabilistic
    response_api:
      enabled: false
    router_replay:
      enabled: false
  stores:
    semantic_cache:
      backend_type: memory
      embedding_model: bert
      enabled: true
      eviction_policy: fifo
      max_entries: 1000
      similarity_threshold: 0
      ttl_seconds: 0
providers:
  defaults:
    default_model: small
    default_reasoning_effort: low
    reasoning_families:
      own:
        parameter: think
        type: chat_template_kwargs
  models:
    - backend_refs:
        - endpoint: "small.models.svc:8000"
          name: small
          protocol: http
          weight: 1
      name: small
      reasoning_family: own
routing:
  decisions:
    - modelRefs:
        - model: small
          reasoning_effort: high
          use_reasoning: true
      name: proofs
      plugins:
        - configuration:
            enabled: true
          type: tools
      rules:
        conditions:
          - name: "proof:hard"
            type: complexity
          - name: math
            type: domain
        operator: AND
  modelCards:
    - name: small
  signals:
    complexity:
      - composer:
          conditions:
            - name: math
              type: domain
          operator: AND
        easy:
          candidates:
            - "Add it"
        hard:
          candidates:
            - "Prove it"
        name: proof
        threshold: 0.3
version: v0.3
