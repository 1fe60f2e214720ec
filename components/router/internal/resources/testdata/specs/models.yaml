# The router's own models, named by hand, with tools and the API's settings.
apiVersion: vllm.ai/v1alpha1
kind: SemanticRouter
metadata: {name: chat}
spec:
  vllmEndpoints: [{name: small, model: small, reasoningFamily: own, backend: {type: service, service: {name: small, port: 8000}}}]
  toolsDb:
    - tool: {function: {name: weather, description: Tells the weather, parameters: {type: object, properties: {city: {type: string}}, required: [city]}}}
      tags: [outdoors]
  config:
    strategy: priority
    default_reasoning_effort: low
    reasoning_families: {own: {type: chat_template_kwargs, parameter: think}}
    bert_model: {model_id: models/all-MiniLM-L12-v2, threshold: "0.6"}
    embedding_models: {use_cpu: true, embedding_config: {model_type: qwen3, target_dimension: 256, target_layer: 6, preload_embeddings: false, enable_soft_matching: false}}
    semantic_cache: {similarity_threshold: "0", ttl_seconds: 0}
    tools: {top_k: 2, fallback_to_empty: false, tools_db_path: config/tools_db.json}
    prompt_guard: {model_id: models/prompt-guard, jailbreak_mapping_path: models/prompt-guard/jailbreak_type_mapping.json, threshold: "0.65", use_cpu: false, use_modernbert: false}
    classifier:
      category_model: {threshold: "0.4", use_modernbert: false}
      pii_model: {model_id: /app/models/own-pii, use_modernbert: true}
    complexity_rules:
      - {name: proof, threshold: "0.3", hard: {candidates: [Prove it]}, easy: {candidates: [Add it]}, composer: {operator: AND, conditions: [{type: domain, name: math}]}}
    decisions:
      - name: proofs
        rules: {operator: AND, conditions: [{type: complexity, name: "proof:hard"}, {type: domain, name: math}]}
        modelRefs: [{model: small, use_reasoning: true, reasoning_effort: high}]
        plugins: [{type: semantic-cache, configuration: {enabled: true}}, {type: tools, configuration: {enabled: true}}]
    api:
      batch_classification: {max_batch_size: 50, metrics: {high_resolution_timing: true, duration_buckets: ["0.01", "2.5"], size_buckets: [1, 10]}}
    observability:
      tracing: {enabled: true, exporter: {type: stdout, insecure: false}, sampling: {rate: "0.1"}, resource: {service_version: v9, deployment_environment: test}}
