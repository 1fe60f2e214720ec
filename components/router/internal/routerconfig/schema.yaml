# The keys that router v0.3.0 reads under "routing". Its loader only warns about any other.
# A value is text, int, count (1 or more), number, amount (0 or more), fraction (0 to 1), bool, scalar, object, rule, or the
# allowed words, joined by "|".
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
        - type!: semantic-cache|semantic_cache|response_cache|response-cache|context_compression|system_prompt|header_mutation|hallucination|response_jailbreak|router_replay|memory|rag|image_gen|fast_response|request_params|tool_selection|tools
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

# The keys of each plugin's configuration. The router ignores any other.
plugins:
  context_compression: object
  fast_response: {message!: text}
  hallucination: {enabled: bool, use_nli: bool, hallucination_action: text, unverified_factual_action: text, include_hallucination_details: bool}
  header_mutation: {add: &headers [{name!: text, value: text}], update: *headers, delete: [text]}
  image_gen: {enabled: bool, backend: text, backend_config: object, default_width: int, default_height: int, max_inference_steps: int,
    timeout_seconds: int, modality_detection: {method!: classifier|keyword|hybrid, classifier: {model_path: text, use_cpu: bool},
    keywords: [text], both_keywords: [text], confidence_threshold: fraction, lower_threshold_ratio: fraction}}
  memory: {enabled: bool, retrieval_limit: int, similarity_threshold: fraction, auto_store: bool, hybrid_search: bool, hybrid_mode: text,
    reflection: object}
  rag: {enabled: bool, backend: text, backend_config: object, similarity_threshold: fraction, top_k: count, max_context_length: int,
    injection_mode: tool_role|system_prompt, on_failure: skip|block|warn, cache_results: bool, cache_ttl_seconds: int,
    min_confidence_threshold: fraction}
  request_params: {blocked_params: [text], max_tokens_limit: int, max_n: int, strip_unknown: bool}
  response_jailbreak: {enabled: bool, threshold: fraction, action: text}
  router_replay: {enabled: bool, max_records: int, capture_request_body: bool, capture_response_body: bool, max_body_bytes: int,
    max_tool_trace_bytes: int, max_tool_trace_steps: int}
  semantic-cache: {enabled: bool, similarity_threshold: fraction, ttl_seconds: int,
    # Later releases have these keys.
    semantic: {similarity_threshold: fraction}, mode: text, scope: text, request_controls: object, personalized: object, revision: object,
    allow_request_controls: bool, control_header: text}
  system_prompt: {enabled: bool, system_prompt: text, mode: insert|replace}
  tool_selection: {enabled: bool, mode: text, tools_db_path: text, top_k: int, similarity_threshold: fraction, advanced_filtering: object,
    strategy: text, fallback_to_empty: bool, relevance_threshold: fraction, preserve_count: int}
  tools: {enabled: bool, mode: none|passthrough|filtered, semantic_selection: bool, allow_tools: [text], block_tools: [text], strategy: text,
    dynamic_retrieval: {enabled: bool, strategy: semantic_only|hybrid_history, history_window: int, min_history_confidence: fraction,
    fallback_on_low_confidence: bool, weights: {semantic: amount, history: amount, decision_prior: amount, repetition_penalty: amount}}}

# The keys of a plugin's backend_config, by its backend.
pluginBackends:
  image_gen:
    openai: {api_key!: text, base_url: text, model: text, quality: text, style: text}
    vllm_omni: {base_url!: text, model: text, num_inference_steps: int, cfg_scale: number, seed: int}
  rag:
    external_api: {endpoint!: text, request_format!: text, api_key: text, auth_header: text, request_template: text, timeout_seconds: int,
      headers: object}
    hybrid: {primary!: text, fallback: text, primary_config: object, fallback_config: object, strategy: text}
    mcp: {server_name!: text, tool_name!: text, tool_arguments: object, timeout_seconds: int}
    milvus: {collection!: text, reuse_cache_connection: bool, content_field: text, metadata_field: text, filter_expression: text}
    openai: {vector_store_id!: text, api_key!: text, base_url: text, max_num_results: int, file_ids: [text], filter: object,
      timeout_seconds: int, workflow_mode: text}
    qdrant: {collection!: text, reuse_cache_connection: bool, content_field: text}
    vectorstore: {vector_store_id: text, file_ids: [text]}
