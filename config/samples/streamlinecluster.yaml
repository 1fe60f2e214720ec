apiVersion: streaming.streamlinelabs.dev/v1alpha1
kind: StreamlineCluster
metadata:
  name: orders
spec:
  replicas: 1
  image: ghcr.io/streamlinelabs/streamline:0.2.0
  storage:
    size: 20Gi
    storageClassName: standard
  resources:
    requests: {cpu: 250m, memory: 512Mi}
    limits: {cpu: "1", memory: 1Gi}
  tls:
    enabled: false
  podAntiAffinity: true
