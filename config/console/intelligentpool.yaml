apiVersion: console.openshift.io/v1
kind: ConsoleYAMLSample
metadata:
  name: kingpost-intelligentpool
spec:
  targetResource: {apiVersion: vllm.ai/v1alpha1, kind: IntelligentPool}
  title: Two models, one of them with prices
  description: >-
    Describes the models of each SemanticRouter in this project that names this pool in poolRef.
  yaml: |
    apiVersion: vllm.ai/v1alpha1
    kind: IntelligentPool
    metadata:
      name: models
      namespace: default
    spec:
      defaultModel: general
      models:
        - name: general
        - name: coder
          pricing: {inputTokenPrice: 0.0000002, outputTokenPrice: 0.0000006}
