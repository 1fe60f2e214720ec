apiVersion: console.openshift.io/v1
kind: ConsoleYAMLSample
metadata:
  name: kingpost-streamlinetopic
spec:
  targetResource: {apiVersion: streaming.streamlinelabs.dev/v1alpha1, kind: StreamlineTopic}
  title: A topic on the shared Kafka
  description: >-
    Creates the topic PROJECT.placed, if the Platform admits this project. For a cluster in this project, name it in
    clusterRef and remove clusterNamespace.
  yaml: |
    apiVersion: streaming.streamlinelabs.dev/v1alpha1
    kind: StreamlineTopic
    metadata:
      name: placed
      namespace: default
    spec:
      clusterRef: shared-kafka
      clusterNamespace: kingpost-services
      partitions: 4
