apiVersion: console.openshift.io/v1
kind: ConsoleYAMLSample
metadata:
  name: kingpost-semanticrouter
spec:
  targetResource: {apiVersion: vllm.ai/v1alpha1, kind: SemanticRouter}
  title: A router in front of two models
  description: >-
    Gives one address to the model servers behind the Services general and coder in this project.
  yaml: |
    apiVersion: vllm.ai/v1alpha1
    kind: SemanticRouter
    metadata:
      name: chat
      namespace: default
    spec:
      vllmEndpoints:
        - name: general
          model: general
          backend:
            type: service
            service: {name: general, port: 8000}
        - name: coder
          model: coder
          backend:
            type: service
            service: {name: coder, port: 8000}
