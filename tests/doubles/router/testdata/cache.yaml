  signals:
    keywords:
      - {name: unstored, operator: OR, keywords: [today]}
      - {name: bare, operator: OR, keywords: [tomorrow]}
      - {name: exact, operator: OR, keywords: [precisely]}
      - {name: other, operator: NOR, keywords: [unmatched]}
  decisions:
    - name: unstored
      rules: {operator: OR, conditions: [{type: keyword, name: unstored}]}
      modelRefs: [{model: chat, use_reasoning: false}]
      plugins: [{type: semantic-cache, configuration: {enabled: false}}]
    - name: bare
      rules: {operator: OR, conditions: [{type: keyword, name: bare}]}
      modelRefs: [{model: chat, use_reasoning: false}]
    - name: exact
      rules: {operator: OR, conditions: [{type: keyword, name: exact}]}
      modelRefs: [{model: chat, use_reasoning: false}]
      plugins: [{type: semantic-cache, configuration: {enabled: true, similarity_threshold: 0.999}}]
    - name: stored
      rules: {operator: OR, conditions: [{type: keyword, name: other}]}
      modelRefs: [{model: coder, use_reasoning: false}]
      plugins: [{type: semantic-cache, configuration: {enabled: true}}]
