# A route with every kind of signal and plugin, beside a pool and the router's own rules.
apiVersion: vllm.ai/v1alpha1
kind: SemanticRouter
metadata: {name: chat}
spec:
  poolRef: fleet
  routeRefs: [everything]
  vllmEndpoints:
    - {name: a, model: small, backend: {type: service, service: {name: a, port: 8000}}}
    - {name: b, model: large, backend: {type: service, service: {name: b, port: 8000}}}
  config:
    semantic_cache: {}
    routing:
      signals: {keywords: [{name: cpp, operator: OR, keywords: [c++, rust]}]}
      decisions:
        - {name: own, rules: {operator: OR, conditions: [{type: keyword, name: cpp}, {type: domain, name: math}]}, modelRefs: [{model: large}]}
---
apiVersion: vllm.ai/v1alpha1
kind: IntelligentPool
metadata: {name: fleet}
spec:
  defaultModel: small
  models:
    - {name: small}
    - name: large
      reasoningFamily: qwen3
      loras: [{name: contracts, description: Reads contracts.}]
      pricing: {currency: EUR, inputTokenPrice: 0.0000007, cachedInputTokenPrice: 0.00000001, outputTokenPrice: 0.000003}
---
apiVersion: vllm.ai/v1alpha1
kind: IntelligentRoute
metadata: {name: everything}
spec:
  signals:
    keywords:
      - {name: either, operator: OR, keywords: [invoice, .net]}
      - {name: both, operator: AND, keywords: [SLA, breach], caseSensitive: true}
    embeddings: [{name: refund, threshold: 0.7, candidates: [I want my money back], aggregationMethod: mean, queryModality: text}]
    domains: [{name: law, description: Legal questions.}]
    factCheckRules: [{name: needs_fact_check}]
    contextRules: [{name: long, minTokens: 4K, maxTokens: 1M}]
    structure:
      - {name: questions, feature: {type: count, source: {type: regex, pattern: '\?'}}, predicate: {gte: 3, lt: 10}}
      - {name: polite, feature: {type: density, source: {type: keyword_set, keywords: [please], caseSensitive: true}}, predicate: {gt: 0.1}}
      - {name: steps, feature: {type: sequence, source: {type: sequence, sequences: [[first, then]]}}}
    conversation: [{name: follow-up, feature: {type: count, source: {type: message, role: user}}, predicate: {gte: 2}}]
    events: [{name: outage, eventTypes: [node_down], severities: [critical], actionCodes: [PAGE], temporal: true}]
  decisions:
    - name: legal
      priority: 100
      description: Long legal questions.
      signals: {operator: AND, conditions: [{type: domain, name: law}, {type: context, name: long}, {type: keyword, name: both}]}
      modelRefs: [{model: large, loraName: contracts, useReasoning: true, reasoningEffort: high, reasoningDescription: Law is hard.}]
      plugins:
        - {type: system_prompt, configuration: {system_prompt: Cite the clause., mode: replace}}
        - {type: header_mutation, configuration: {add: [{name: x-team, value: legal}], delete: [x-debug]}}
        - {type: hallucination, configuration: {enabled: true, hallucination_action: header}}
        - {type: response_jailbreak, configuration: {enabled: true, threshold: 0.8}}
        - {type: rag, configuration: {enabled: true, backend: mcp, top_k: 3, backend_config: {server_name: files, tool_name: search}}}
        - {type: request_params, configuration: {max_tokens_limit: 500, blocked_params: [logprobs]}}
        - {type: tools, configuration: {enabled: true, mode: filtered, allow_tools: [search]}}
    - name: billing
      signals:
        operator: OR
        conditions:
          - {type: keyword, name: either}
          - {type: embedding, name: refund}
          - {type: fact_check, name: needs_fact_check}
          - {type: conversation, name: follow-up}
          - {type: event, name: outage}
      modelRefs: [{model: small}]
      plugins:
        - {type: response_cache, configuration: {enabled: true, semantic: {similarity_threshold: 0.9}, ttl_seconds: 60}}
        - {type: context_compression}
        - {type: memory, configuration: {enabled: true}}
        - {type: router_replay, configuration: {enabled: true}}
        - {type: image_gen, configuration: {enabled: true, backend: vllm_omni, backend_config: {base_url: "http://images:8000"}}}
    - name: terse
      signals: {operator: NOT, conditions: [{type: structure, name: questions}, {type: structure, name: polite}, {type: structure, name: steps}]}
      modelRefs: [{model: small}]
      plugins: [{type: fast_response, configuration: {message: Please say more.}}]
