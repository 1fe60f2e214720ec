apiVersion: vllm.ai/v1alpha1
kind: SemanticRouter
metadata:
  name: chat-autoscaled
spec:
  replicas: 2
  autoscaling:
    enabled: true
    minReplicas: 2
    maxReplicas: 8
  resources:
    limits: {cpu: "2", memory: 8Gi}
  persistence:
    enabled: true
    storageClassName: standard
    size: 30Gi
  config:
    semantic_cache:
      enabled: true
      max_entries: 5000
    observability:
      tracing:
        enabled: true
