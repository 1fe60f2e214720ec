# Each kind of backend, and each way in.
apiVersion: vllm.ai/v1alpha1
kind: SemanticRouter
metadata: {name: chat}
spec:
  vllmEndpoints:
    - name: near
      model: org/small
      weight: 3
      reasoningFamily: qwen3
      loras: [{name: legal, description: Contracts}]
      backend: {type: service, service: {name: small, port: 8000}, tls: {serverName: small.example.com}}
    - {name: far, model: org/small, backend: {type: service, service: {name: small, namespace: other, port: 80}}}
    - {name: served, model: large, backend: {type: kserve, inferenceServiceName: large}}
    - {name: stack, model: vision, backend: {type: llamastack, discoveryLabels: {app: stack}}}
    - {name: absent, model: zero, backend: {type: kserve, inferenceServiceName: absent}}
  config:
    default_model: org/small
    decisions:
      - name: law
        priority: 10
        rules: {operator: OR, conditions: [{type: keyword, name: law}]}
        modelRefs: [{model: org/small, lora_name: legal}]
    routing:
      signals:
        keywords: [{name: law, operator: OR, keywords: [contract, "yes", "404"]}]
  service: {api: {}}
  ingress: {enabled: true, hosts: [{host: chat.example.com, paths: [{path: /v1}]}], tls: [{secretName: chat, hosts: [chat.example.com]}]}
  gateway: {existingRef: {name: edge, namespace: gateways}}
  openshift: {routes: {enabled: true, tls: {termination: reencrypt}}}
---
apiVersion: serving.kserve.io/v1beta1
kind: InferenceService
metadata: {name: large}
status: {address: {url: "https://large-predictor.models.svc.corp.internal:8443"}, conditions: [{type: Ready, status: "True"}]}
---
{apiVersion: v1, kind: Service, metadata: {name: stack, labels: {app: stack}}, spec: {ports: [{port: 8321}]}}
