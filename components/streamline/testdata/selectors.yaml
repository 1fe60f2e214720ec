# Resources that make the controller create every object that has a selector. tests/compat records those selectors.
apiVersion: streaming.streamlinelabs.dev/v1alpha1
kind: StreamlineCluster
metadata: {name: single}
spec: {engine: Streamline, image: example.test/streamline}
---
apiVersion: streaming.streamlinelabs.dev/v1alpha1
kind: StreamlineCluster
metadata: {name: replicated}
spec: {engine: Kafka}
---
apiVersion: streaming.streamlinelabs.dev/v1alpha1
kind: StreamlineCluster
metadata: {name: dedicated}
spec: {engine: Kafka, controllers: {}}
