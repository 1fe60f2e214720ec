apiVersion: streaming.streamlinelabs.dev/v1alpha1
kind: StreamlineTopic
metadata:
  name: placed
spec:
  clusterRef: orders
  partitions: 4
  retention:
    ms: 259200000 # 3 days
