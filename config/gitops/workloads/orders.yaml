apiVersion: streaming.streamlinelabs.dev/v1alpha1
kind: StreamlineCluster
metadata:
  name: orders
  annotations:
    argocd.argoproj.io/sync-options: SkipDryRunOnMissingResource=true
spec:
  storage: {size: 20Gi}
---
apiVersion: streaming.streamlinelabs.dev/v1alpha1
kind: StreamlineTopic
metadata:
  name: placed
  annotations:
    argocd.argoproj.io/sync-options: SkipDryRunOnMissingResource=true
spec:
  clusterRef: orders
  partitions: 4
