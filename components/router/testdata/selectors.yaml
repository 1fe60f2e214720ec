# Resources that make the controller create every object that has a selector. tests/compat records those selectors.
apiVersion: vllm.ai/v1alpha1
kind: SemanticRouter
metadata: {name: chat}
spec:
  replicas: 2
  persistence: {enabled: false}
  networkPolicy: {enabled: true}
