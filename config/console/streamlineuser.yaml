apiVersion: console.openshift.io/v1
kind: ConsoleYAMLSample
metadata:
  name: kingpost-streamlineuser
spec:
  targetResource: {apiVersion: streaming.streamlinelabs.dev/v1alpha1, kind: StreamlineUser}
  title: A login for the shared Kafka
  description: >-
    May write and read the topic PROJECT.placed. The Secret checkout-connection gets the address and the credentials.
  yaml: |
    apiVersion: streaming.streamlinelabs.dev/v1alpha1
    kind: StreamlineUser
    metadata:
      name: checkout
      namespace: default
    spec:
      clusterRef: shared-kafka
      clusterNamespace: kingpost-services
      authentication:
        type: scram-sha-512
      acls:
        - {resource: Topic, name: placed, operations: [Write, Read]}
        - {resource: Group, name: checkout, operations: [Read]}
