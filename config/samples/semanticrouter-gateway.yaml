# One address for two teams, with a model in the cluster and a hosted one. docs/router-gateway.md explains it.
apiVersion: vllm.ai/v1alpha1
kind: SemanticRouter
metadata:
  name: gateway
spec:
  vllmEndpoints:
    - name: local
      model: small
      backend: {type: service, service: {name: vllm, port: 8000}}
    - name: hosted
      model: large
      providerModel: vendor-large-2
      backend: {type: external, url: "https://api.example.com/v1", apiKeySecretRef: {name: keys, key: vendor}}
  fallbacks: [{model: small, to: [large]}]
  clients:
    - name: search
      models: [small]
      limits: {requestsPerMinute: 600}
    - name: support
      limits: {tokensPerMinute: 100000}
  config:
    default_model: small
