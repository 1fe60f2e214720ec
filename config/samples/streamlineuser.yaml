apiVersion: streaming.streamlinelabs.dev/v1alpha1
kind: StreamlineUser
metadata:
  name: checkout
spec:
  clusterRef: orders
  authentication:
    type: scram-sha-512
  acls:
    - {resource: Topic, name: placed, operations: [Write, Read]}
    - {resource: Group, name: checkout, operations: [Read]}
  quotas:
    producerByteRate: 1048576
