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
      enabled: false
providers:
  defaults:
    default_model: large
  models:
    - backend_refs:
        - endpoint: "large.models.svc:8000"
          name: large
          protocol: http
          weight: 1
      name: large
    - backend_refs:
        - endpoint: "small.models.svc:8000"
          name: small
          protocol: http
          weight: 1
      name: small
routing:
  decisions:
    - name: refuse
      plugins:
        - configuration:
            message: "Not here."
          type: fast_response
      priority: 100
      rules:
        conditions:
          - name: attack
            type: jailbreak
          - name: private
            type: pii
        operator: OR
    - algorithm:
        confidence:
          threshold: 0.7
        type: confidence
      modelRefs:
        - model: small
        - lora_name: poet
          model: large
      name: hard
      plugins:
        - configuration:
            enabled: true
            system_prompt: "Think.\n  Then answer.\n"
          type: system_prompt
      priority: 10
      rules:
        conditions:
          - name: premium
            type: authz
          - conditions:
              - name: de
                type: language
            operator: NOT
          - conditions:
              - name: heavy
                type: projection
              - name: science
                type: domain
              - name: "proof:hard"
                type: complexity
              - name: support
                type: embedding
              - name: needs_fact_check
                type: fact_check
              - name: wrong_answer
                type: user_feedback
              - name: again
                type: reask
              - name: terse
                type: preference
              - name: questions
                type: structure
              - name: chatty
                type: conversation
              - name: outage
                type: event
            operator: OR
        operator: AND
  modelCards:
    - context_window_size: 128000
      description: "For hard work"
      loras:
        - name: poet
      name: large
      quality_score: 0.9
    - name: small
  projections:
    mappings:
      - method: threshold_bands
        name: band
        outputs:
          - gte: 0.5
            name: heavy
        source: effort
    scores:
      - inputs:
          - name: urgent
            type: keyword
            weight: 0.5
          - name: long
            type: context
            weight: 0.5
        method: weighted_sum
        name: effort
  signals:
    complexity:
      - easy:
          candidates:
            - "Add it"
        hard:
          candidates:
            - "Prove it"
        name: proof
        threshold: 0.2
    context:
      - max_tokens: 128000
        min_tokens: "8K"
        name: long
    conversation:
      - feature:
          source:
            role: user
            type: message
          type: count
        name: chatty
        predicate:
          gt: 4
    domains:
      - mmlu_categories:
          - physics
          - chemistry
        model_scores:
          - model: large
            score: 0.9
            use_reasoning: false
        name: science
    embeddings:
      - aggregation_method: max
        candidates:
          - "It is broken"
        name: support
        threshold: 0.7
    events:
      - name: outage
        severities:
          - critical
    fact_check:
      - name: needs_fact_check
    jailbreak:
      - name: attack
        threshold: 0.8
    keywords:
      - bm25_threshold: 0.1
        keywords:
          - now
        method: bm25
        name: urgent
        operator: OR
    language:
      - name: de
    pii:
      - name: private
        threshold: 0.9
    preferences:
      - examples:
          - "Be brief"
        name: terse
    reasks:
      - lookback_turns: 1
        name: again
        threshold: 0.8
    role_bindings:
      - name: staff
        role: premium
        subjects:
          - kind: Group
            name: staff
    structure:
      - feature:
          source:
            pattern: "\\?"
            type: regex
          type: count
        name: questions
        predicate:
          gte: 3
    user_feedbacks:
      - name: wrong_answer
version: v0.3
