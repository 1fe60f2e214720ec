global:
  integrations:
    looper:
      grpc_max_msg_size_mb: 33
  model_catalog:
    embeddings:
      semantic:
        embedding_config:
          top_k: 0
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
      backend_type: memory
      embedding_model: mmbert
      enabled: true
      eviction_policy: fifo
      max_entries: 1000
      similarity_threshold: 0.8
      ttl_seconds: 3600
providers:
  defaults:
    default_model: small
    reasoning_families:
      qwen3:
        parameter: enable_thinking
        type: chat_template_kwargs
  models:
    - backend_refs:
        - endpoint: "b.models.svc:8000"
          name: b
          protocol: http
          weight: 1
      name: large
      pricing:
        cached_input_per_1m: 0.01
        completion_per_1m: 3
        currency: EUR
        prompt_per_1m: 0.7
      reasoning_family: qwen3
    - backend_refs:
        - endpoint: "a.models.svc:8000"
          name: a
          protocol: http
          weight: 1
      name: small
routing:
  decisions:
    - modelRefs:
        - model: large
      name: own
      rules:
        conditions:
          - name: cpp
            type: keyword
          - name: math
            type: domain
        operator: OR
    - description: "Long legal questions."
      modelRefs:
        - lora_name: contracts
          model: large
          reasoning_description: "Law is hard."
          reasoning_effort: high
          use_reasoning: true
      name: everything/legal
      plugins:
        - configuration:
            mode: replace
            system_prompt: "Cite the clause."
          type: system_prompt
        - configuration:
            add:
              - name: x-team
                value: legal
            delete:
              - x-debug
          type: header_mutation
        - configuration:
            enabled: true
            hallucination_action: header
          type: hallucination
        - configuration:
            enabled: true
            threshold: 0.8
          type: response_jailbreak
        - configuration:
            backend: mcp
            backend_config:
              server_name: files
              tool_name: search
            enabled: true
            top_k: 3
          type: rag
        - configuration:
            blocked_params:
              - logprobs
            max_tokens_limit: 500
          type: request_params
        - configuration:
            allow_tools:
              - search
            enabled: true
            mode: filtered
          type: tools
      priority: 100
      rules:
        conditions:
          - name: law
            type: domain
          - name: everything/long
            type: context
          - conditions:
              - name: "everything#0:both"
                type: structure
              - name: "everything#1:both"
                type: structure
            operator: AND
        operator: AND
    - modelRefs:
        - model: small
          use_reasoning: false
      name: everything/billing
      plugins:
        - configuration:
            enabled: true
            similarity_threshold: 0.9
            ttl_seconds: 60
          type: semantic-cache
      priority: 0
      rules:
        conditions:
          - name: "everything:either"
            type: structure
          - name: everything/refund
            type: embedding
          - name: needs_fact_check
            type: fact_check
          - name: everything/follow-up
            type: conversation
          - name: everything/outage
            type: event
        operator: OR
    - modelRefs:
        - model: small
          use_reasoning: false
      name: everything/terse
      plugins:
        - configuration:
            message: "Please say more."
          type: fast_response
      priority: 0
      rules:
        conditions:
          - conditions:
              - name: everything/questions
                type: structure
              - name: everything/polite
                type: structure
              - name: everything/steps
                type: structure
            operator: OR
        operator: NOT
  modelCards:
    - loras:
        - description: "Reads contracts."
          name: contracts
      name: large
    - name: small
  signals:
    context:
      - max_tokens: "1M"
        min_tokens: "4K"
        name: everything/long
    conversation:
      - feature:
          source:
            role: user
            type: message
          type: count
        name: everything/follow-up
        predicate:
          gte: 2
    domains:
      - description: "Legal questions."
        mmlu_categories:
          - law
        name: law
      - mmlu_categories:
          - math
        name: math
    embeddings:
      - aggregation_method: mean
        candidates:
          - "I want my money back"
        name: everything/refund
        threshold: 0.7
    events:
      - action_codes:
          - PAGE
        event_types:
          - node_down
        name: everything/outage
        severities:
          - critical
        temporal: true
    fact_check:
      - name: needs_fact_check
    keywords:
      - keywords:
          - "\\bc\\+\\+"
          - "\\brust\\b"
        method: regex
        name: cpp
        operator: OR
    structure:
      - feature:
          source:
            pattern: "\\binvoice\\b|\\.net\\b"
            type: regex
          type: exists
        name: "everything:either"
      - feature:
          source:
            case_sensitive: true
            pattern: "\\bSLA\\b"
            type: regex
          type: exists
        name: "everything#0:both"
      - feature:
          source:
            case_sensitive: true
            pattern: "\\bbreach\\b"
            type: regex
          type: exists
        name: "everything#1:both"
      - feature:
          source:
            pattern: "\\?"
            type: regex
          type: count
        name: everything/questions
        predicate:
          gte: 3
          lt: 10
      - feature:
          source:
            case_sensitive: true
            keywords:
              - please
            type: keyword_set
          type: density
        name: everything/polite
        predicate:
          gt: 0.1
      - feature:
          source:
            sequences:
              - - first
                - then
            type: sequence
          type: sequence
        name: everything/steps
version: v0.3
