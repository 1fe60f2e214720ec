  signals:
    role_bindings:
      - {name: staff, role: premium, subjects: [{kind: Group, name: staff}, {kind: User, name: ann}]}
  decisions:
    - name: premium
      rules: {operator: OR, conditions: [{type: authz, name: premium}]}
      modelRefs: [{model: coder, use_reasoning: false}]
