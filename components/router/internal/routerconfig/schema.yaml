# The keys that router v0.3.0 reads under "routing". Its loader only warns about any other.
# A value is text, int, number, fraction (0 to 1), bool, scalar, object, rule, or the allowed words, joined by "|".
# A key that ends in "!" must be given.
rule: {type: text, name: text, operator: AND|OR|NOT|and|or|not, conditions: [rule]}

parts:
  bounds: &bounds {gt: number, gte: number, lt: number, lte: number}
  named: &named {name!: text, description: text}
  examples: &examples {candidates: [text], image_candidates: [text]}
  model: &model {model!: text, lora_name: text, weight: number, use_reasoning: bool, reasoning_description: text, reasoning_effort: text}

routing:
  modelCards:
    - {<<: *named, param_size: text, context_window_size: int, capabilities: [text], loras: [*named], quality_score: number, modality: text, tags: [text]}

  signals:
    keywords:
      - {name!: text, operator!: AND|OR|NOR, keywords!: [text], case_sensitive: bool, method: regex|bm25|ngram, fuzzy_match: bool,
         fuzzy_threshold: int, bm25_threshold: number, ngram_threshold: fraction, ngram_arity: int}
    embeddings:
      - {name!: text, threshold: fraction, candidates!: [text], aggregation_method: mean|max|any, query_modality: text|}
    domains:
      - {<<: *named, mmlu_categories: [text], model_scores: [{model!: text, score: number, use_reasoning: bool}]}
    fact_check: [{name!: needs_fact_check|no_fact_check_needed, description: text}]
    user_feedbacks: [{name!: satisfied|need_clarification|wrong_answer|want_different, description: text}]
    reasks: [{<<: *named, threshold: fraction, lookback_turns: int}]
    preferences: [{<<: *named, examples: [text], threshold: fraction}]
    language: [{<<: *named, threshold: fraction}]
    context: [{<<: *named, min_tokens: scalar, max_tokens!: scalar}]
    structure:
      - <<: *named
        predicate: *bounds
        feature!:
          type!: exists|count|density|sequence
          source!: {type!: regex|keyword_set|sequence, pattern: text, keywords: [text], case_sensitive: bool, sequences: [[text]]}
    complexity: [{<<: *named, threshold: fraction, hard!: *examples, easy!: *examples, composer: rule}]
    modality: [{name!: AR|DIFFUSION|BOTH, description: text}]
    role_bindings: [{<<: *named, role!: text, subjects!: [{kind!: User|Group|user|group, name!: text}]}]
    jailbreak:
      - {<<: *named, method: classifier|contrastive, threshold: fraction, include_history: bool, jailbreak_patterns: [text], benign_patterns: [text]}
    pii: [{<<: *named, threshold: fraction, pii_types_allowed: [text], include_history: bool}]
    kb: [{name!: text, kb!: privacy_kb|mmlu_kb, target!: {kind!: label|group, value!: text}, match: best|threshold}]
    conversation:
      - <<: *named
        predicate: *bounds
        feature!:
          type!: count|exists
          source!: {type!: message|tool_definition|assistant_tool_call|assistant_tool_cycle, role: user|assistant|system|developer|tool|non_user}
    events: [{<<: *named, event_types: [text], severities: [text], action_codes: [text], temporal: bool}]

  projections:
    partitions: [{name!: text, semantics: exclusive|softmax_exclusive, temperature: number, members!: [text], default!: text}]
    scores:
      - name!: text
        method!: weighted_sum|
        inputs!: [{type!: text, name: text, kb: text, metric: text, weight: number, value_source: binary|confidence|raw|score, match: number, miss: number}]
    mappings:
      - {name!: text, source!: text, method: threshold_bands|multi_emit, calibration: {method: sigmoid_distance|, slope: number},
         outputs!: [{name!: text, <<: *bounds}]}

  decisions:
    - <<: *named
      priority: int
      tier: int
      rules: rule
      modelRefs: [*model]
      plugins:
        - type!: semantic-cache|semantic_cache|response_cache|system_prompt|header_mutation|hallucination|response_jailbreak|router_replay|memory|rag|image_gen|fast_response|request_params|tool_selection|tools
          configuration!: object
      candidateIterations: [{variable!: text, source!: decision.candidates|models, models: [*model], outputs: [{type!: model|, value!: text}]}]
      emits: [{kind!: retention|, retention!: {drop: bool, ttl_turns: int, keep_current_model: bool, prefer_prefix_retention: bool}}]
      algorithm:
        type!: automix|confidence|elo|gmtrouter|hybrid|kmeans|knn|latency_aware|mlp|multi_factor|ratings|remom|rl_driven|router_dc|session_aware|static|svm
        on_error: text
        confidence: {confidence_method: text, threshold: number, hybrid_weights: {logprob_weight: number, margin_weight: number}, on_error: text,
          escalation_order: text, cost_quality_tradeoff: number, token_filter: text, verifier_server_url: text, verifier_timeout_seconds: int}
        ratings: {max_concurrent: int, on_error: text}
        remom: {breadth_schedule: [int], model_distribution: text, temperature: number, include_reasoning: bool, compaction_strategy: text,
          compaction_tokens: int, synthesis_template: text, max_concurrent: int, on_error: text, shuffle_seed: int,
          include_intermediate_responses: bool, max_responses_per_round: int}
        elo: {initial_rating: number, k_factor: number, category_weighted: bool, decay_factor: number, min_comparisons: int,
          cost_scaling_factor: number, storage_path: text, auto_save_interval: text}
        router_dc: {temperature: number, dimension_size: int, min_similarity: number, use_query_contrastive: bool, use_model_contrastive: bool,
          require_descriptions: bool, use_capabilities: bool}
        automix: {verification_threshold: number, max_escalations: int, cost_aware_routing: bool, cost_quality_tradeoff: number,
          discount_factor: number, use_logprob_verification: bool}
        hybrid: {elo_weight: number, router_dc_weight: number, automix_weight: number, cost_weight: number, quality_gap_threshold: number,
          normalize_scores: bool}
        rl_driven: {exploration_rate: number, exploration_decay: number, min_exploration: number, use_thompson_sampling: bool,
          enable_personalization: bool, personalization_blend: number, session_context_weight: number, implicit_feedback_weight: number,
          cost_awareness: bool, cost_weight: number, storage_path: text, auto_save_interval: text, use_router_r1_rewards: bool,
          cost_reward_alpha: number, format_reward_penalty: number, enable_llm_routing: bool, router_r1_server_url: text,
          llm_routing_fallback: text, enable_multi_round_aggregation: bool, max_aggregation_rounds: int}
        gmtrouter: {enable_personalization: bool, history_sample_size: int, embedding_dimension: int, num_gnn_layers: int, attention_heads: int,
          min_interactions_for_personalization: int, max_interactions_per_user: int, feedback_types: [text], model_path: text, storage_path: text}
        latency_aware: {tpot_percentile: int, ttft_percentile: int, description: text}
        multi_factor: {weights: {quality: number, latency: number, cost: number, load: number}, latency_percentile: int, on_no_candidates: text,
          slo: {max_tpot_ms: number, max_ttft_ms: number, max_cost_per_1m: number, max_inflight: int}}
        session_aware: {base_method: text, idle_timeout_seconds: int, min_turns_before_switch: int, switch_margin: number, stay_bias: number,
          tool_loop_hard_lock: bool, context_portability_hard_lock: bool, decision_drift_reset: bool, tool_loop_stay_bias: number,
          prefix_cache_weight: number, handoff_penalty_weight: number, default_handoff_penalty: number, quality_gap_multiplier: number,
          max_cache_cost_multiplier: number, switch_history_weight: number, remaining_turn_prior_weight: number,
          remaining_turn_prior_horizon: int, min_remaining_turn_prior_samples: int}
