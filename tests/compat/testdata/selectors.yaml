# Resources that yield every object with a selector.
apiVersion: platform.kingpost.io/v1alpha1
kind: Platform
metadata: {name: default}
spec:
  components:
    router: {managementState: Managed, replicas: 2}
    traefikOfficer: {managementState: Managed, replicas: 2}
    streamline: {managementState: Managed, replicas: 2}
---
apiVersion: vllm.ai/v1alpha1
kind: SemanticRouter
metadata: {name: chat}
spec:
  replicas: 2
  persistence: {enabled: false}
  networkPolicy: {enabled: true}
---
apiVersion: streaming.streamlinelabs.dev/v1alpha1
kind: StreamlineCluster
metadata: {name: single}
spec: {engine: Streamline, image: example.test/streamline}
---
apiVersion: streaming.streamlinelabs.dev/v1alpha1
kind: StreamlineCluster
metadata: {name: replicated}
spec: {engine: Kafka}
