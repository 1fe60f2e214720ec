# A signal of each kind, in the router's own routing block.
apiVersion: vllm.ai/v1alpha1
kind: SemanticRouter
metadata: {name: chat}
spec:
  envoy: {trustIdentityHeaders: true}
  vllmEndpoints:
    - {name: small, model: small, backend: {type: service, service: {name: small, port: 8000}}}
    - {name: large, model: large, backend: {type: service, service: {name: large, port: 8000}}}
  config:
    routing:
      modelCards: [{name: large, description: For hard work, context_window_size: 128000, quality_score: 0.9, loras: [{name: poet}]}]
      signals:
        keywords: [{name: urgent, operator: OR, keywords: [now], method: bm25, bm25_threshold: 0.1}]
        embeddings: [{name: support, threshold: 0.7, candidates: [It is broken], aggregation_method: max}]
        domains: [{name: science, mmlu_categories: [physics, chemistry], model_scores: [{model: large, score: 0.9, use_reasoning: false}]}]
        fact_check: [{name: needs_fact_check}]
        user_feedbacks: [{name: wrong_answer}]
        reasks: [{name: again, threshold: 0.8, lookback_turns: 1}]
        preferences: [{name: terse, examples: [Be brief]}]
        language: [{name: de}]
        context: [{name: long, min_tokens: 8K, max_tokens: 128000}]
        structure: [{name: questions, feature: {type: count, source: {type: regex, pattern: '\?'}}, predicate: {gte: 3}}]
        complexity: [{name: proof, threshold: 0.2, hard: {candidates: [Prove it]}, easy: {candidates: [Add it]}}]
        role_bindings: [{name: staff, role: premium, subjects: [{kind: Group, name: staff}]}]
        jailbreak: [{name: attack, threshold: 0.8}]
        pii: [{name: private, threshold: 0.9}]
        conversation: [{name: chatty, feature: {type: count, source: {type: message, role: user}}, predicate: {gt: 4}}]
        events: [{name: outage, severities: [critical]}]
      projections:
        scores: [{name: effort, method: weighted_sum, inputs: [{type: keyword, name: urgent, weight: 0.5}, {type: context, name: long, weight: 0.5}]}]
        mappings: [{name: band, source: effort, method: threshold_bands, outputs: [{name: heavy, gte: 0.5}]}]
      decisions:
        - name: refuse
          priority: 100
          rules: {operator: OR, conditions: [{type: jailbreak, name: attack}, {type: pii, name: private}]}
          plugins: [{type: fast_response, configuration: {message: Not here.}}]
        - name: hard
          priority: 10
          rules:
            operator: AND
            conditions:
              - {type: authz, name: premium}
              - {operator: NOT, conditions: [{type: language, name: de}]}
              - operator: OR
                conditions:
                  - {type: projection, name: heavy}
                  - {type: domain, name: science}
                  - {type: complexity, name: "proof:hard"}
                  - {type: embedding, name: support}
                  - {type: fact_check, name: needs_fact_check}
                  - {type: user_feedback, name: wrong_answer}
                  - {type: reask, name: again}
                  - {type: preference, name: terse}
                  - {type: structure, name: questions}
                  - {type: conversation, name: chatty}
                  - {type: event, name: outage}
          modelRefs: [{model: small}, {model: large, lora_name: poet}]
          algorithm: {type: confidence, confidence: {threshold: 0.7}}
          plugins: [{type: system_prompt, configuration: {enabled: true, system_prompt: "Think.\n  Then answer.\n"}}]
