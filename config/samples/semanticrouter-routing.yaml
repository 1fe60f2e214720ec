# Sends prompts about code to one model, and all others to another.
apiVersion: vllm.ai/v1alpha1
kind: SemanticRouter
metadata:
  name: chat
spec:
  vllmEndpoints:
    - name: general
      model: general
      backend: {type: service, service: {name: general, port: 8000}}
    - name: coder
      model: coder
      backend: {type: service, service: {name: coder, port: 8000}}
  config:
    default_model: general
    routing:
      signals:
        keywords:
          - {name: code, operator: OR, keywords: [golang, python, compiler]}
      decisions:
        - name: code
          priority: 10
          rules: {operator: OR, conditions: [{type: keyword, name: code}]}
          modelRefs: [{model: coder}]
