apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
nameSuffix: -router
resources:
  # CRDs come first: the controller is not applied until they are served.
  - vllm.ai_semanticrouters.yaml
  - ../controller
labels:
  - pairs: {app.kubernetes.io/component: router}
    includeSelectors: true
patches:
  - target: {kind: Deployment}
    patch: |
      - {op: add, path: /spec/template/spec/serviceAccountName, value: kingpost-router}
      - {op: add, path: /spec/template/spec/containers/0/args, value: [controller, router, --leader-elect]}
