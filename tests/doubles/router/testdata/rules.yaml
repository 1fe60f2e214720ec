  signals:
    keywords:
      - {name: code, operator: OR, keywords: [golang, rust]}
      - {name: query, operator: AND, keywords: [select, from]}
      - {name: ticket, operator: OR, method: regex, case_sensitive: true, keywords: ['BUG-\d+']}
      - {name: think, operator: OR, keywords: [think]}
      - {name: guess, operator: OR, keywords: [guess]}
      - {name: prove, operator: OR, keywords: [prove]}
      - {name: sketch, operator: OR, keywords: [sketch]}
      - {name: poem, operator: OR, keywords: [poem]}
      - {name: secret, operator: OR, keywords: [password]}
      - {name: compare, operator: OR, keywords: [compare]}
      - {name: rude, operator: NOR, keywords: [please]}
  decisions:
    - name: outranked
      priority: 1
      rules: {operator: OR, conditions: [{type: keyword, name: code}]}
      modelRefs: [{model: chat, use_reasoning: false}]
    - name: code
      priority: 5
      rules: {operator: OR, conditions: [{type: keyword, name: code}]}
      modelRefs: [{model: coder, use_reasoning: false}]
    - name: nested
      priority: 9
      rules:
        operator: AND
        conditions:
          - {operator: OR, conditions: [{type: keyword, name: query}, {type: keyword, name: ticket}]}
          - {operator: NOT, conditions: [{type: keyword, name: rude}]}
      modelRefs: [{model: coder, lora_name: sql, use_reasoning: false}]
    - name: think
      rules: {operator: OR, conditions: [{type: keyword, name: think}]}
      modelRefs: [{model: thinker, use_reasoning: true}]
    - name: guess
      rules: {operator: OR, conditions: [{type: keyword, name: guess}]}
      modelRefs: [{model: thinker, use_reasoning: false}]
    - name: prove
      rules: {operator: OR, conditions: [{type: keyword, name: prove}]}
      modelRefs: [{model: prover, use_reasoning: true, reasoning_effort: high}]
    - name: sketch
      rules: {operator: OR, conditions: [{type: keyword, name: sketch}]}
      modelRefs: [{model: prover, use_reasoning: false}]
      plugins: [{type: system_prompt, configuration: {system_prompt: Be short., mode: replace}}]
    - name: poem
      rules: {operator: OR, conditions: [{type: keyword, name: poem}]}
      modelRefs: [{model: chat, use_reasoning: false}]
      plugins:
        - {type: system_prompt, configuration: {system_prompt: Rhyme.}}
        - type: header_mutation
          configuration:
            add: [{name: x-added, value: one}]
            update: [{name: x-updated, value: two}]
            delete: [x-deleted]
        - type: request_params
          configuration: {blocked_params: [seed], max_tokens_limit: 50, max_n: 2, strip_unknown: true}
    - name: refuse
      rules: {operator: OR, conditions: [{type: keyword, name: secret}]}
      plugins: [{type: fast_response, configuration: {message: Not here.}}]
    - name: compare
      rules: {operator: OR, conditions: [{type: keyword, name: compare}]}
      modelRefs: [{model: chat, use_reasoning: false}, {model: coder, lora_name: sql, use_reasoning: false}]
      algorithm: {type: ratings, ratings: {max_concurrent: 1}}
      plugins:
        - {type: system_prompt, configuration: {system_prompt: Be fair.}}
        - {type: header_mutation, configuration: {add: [{name: x-added, value: three}]}}
    - name: rude
      rules: {operator: OR, conditions: [{type: keyword, name: rude}]}
      modelRefs: [{model: chat, use_reasoning: false}]
