apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
nameSuffix: -streamline
resources:
  # CRDs come first: the controller is not applied until they are served.
  - streaming.streamlinelabs.dev_streamlineclusters.yaml
  - streaming.streamlinelabs.dev_streamlinetopics.yaml
  - streaming.streamlinelabs.dev_streamlineusers.yaml
  - ../controller
labels:
  - pairs: {app.kubernetes.io/component: streamline}
    includeSelectors: true
patches:
  - target: {kind: Deployment}
    patch: |
      - {op: add, path: /spec/template/spec/serviceAccountName, value: kingpost-streamline}
      - {op: add, path: /spec/template/spec/containers/0/args, value: [controller, streamline, --leader-elect]}
