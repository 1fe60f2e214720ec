# The topic shop.placed on the shared cluster, and a login for it in the Secret checkout-connection.
apiVersion: streaming.streamlinelabs.dev/v1alpha1
kind: StreamlineTopic
metadata:
  name: placed
  annotations:
    argocd.argoproj.io/sync-options: SkipDryRunOnMissingResource=true
spec:
  clusterRef: shared-kafka
  clusterNamespace: kingpost-services
  partitions: 4
---
apiVersion: streaming.streamlinelabs.dev/v1alpha1
kind: StreamlineUser
metadata:
  name: checkout
  annotations:
    argocd.argoproj.io/sync-options: SkipDryRunOnMissingResource=true
spec:
  clusterRef: shared-kafka
  clusterNamespace: kingpost-services
  authentication: {type: scram-sha-512}
  acls:
    - {resource: Topic, name: placed, operations: [Write, Read]}
    - {resource: Group, name: checkout, operations: [Read]}
