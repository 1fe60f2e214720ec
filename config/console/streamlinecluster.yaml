apiVersion: console.openshift.io/v1
kind: ConsoleYAMLSample
metadata:
  name: kingpost-streamlinecluster
spec:
  targetResource: {apiVersion: streaming.streamlinelabs.dev/v1alpha1, kind: StreamlineCluster}
  title: A Kafka cluster of your own
  description: >-
    Starts three Kafka brokers in this project, with TLS and logins.
  yaml: |
    apiVersion: streaming.streamlinelabs.dev/v1alpha1
    kind: StreamlineCluster
    metadata:
      name: orders
      namespace: default
    spec:
      replicas: 3
      storage:
        size: 10Gi
      tls:
        enabled: true
      authentication:
        enabled: true
