# Takes its models' descriptions from intelligentpool.yaml, and its rules from intelligentroute.yaml.
apiVersion: vllm.ai/v1alpha1
kind: SemanticRouter
metadata:
  name: teams
spec:
  poolRef: models
  routeRefs: [code]
  vllmEndpoints:
    - name: general
      model: general
      backend: {type: service, service: {name: general, port: 8000}}
    - name: coder
      model: coder
      backend: {type: service, service: {name: coder, port: 8000}}
