# Describes two models, for each router that has "poolRef: models".
apiVersion: vllm.ai/v1alpha1
kind: IntelligentPool
metadata:
  name: models
spec:
  defaultModel: general
  models:
    - name: general
    - name: coder
      reasoningFamily: qwen3
      pricing: {inputTokenPrice: 0.0000002, outputTokenPrice: 0.0000006}
