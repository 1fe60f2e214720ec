# Three Apache Kafka brokers, each with a volume of 10Gi. Clients log in as a StreamlineUser.
apiVersion: streaming.streamlinelabs.dev/v1alpha1
kind: StreamlineCluster
metadata:
  name: orders
spec:
  authentication: {enabled: true}
  resources:
    requests: {cpu: 250m, memory: 1Gi}
    limits: {memory: 2Gi}
