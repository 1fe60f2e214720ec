apiVersion: vllm.ai/v1alpha1
kind: SemanticRouter
metadata: {name: chat}
spec:
  autoscaling: {enabled: true, minReplicas: 3}
  persistence: {storageClassName: fast}
  config:
    semantic_cache: {max_entries: 10000}
    observability: {tracing: {enabled: true}}
