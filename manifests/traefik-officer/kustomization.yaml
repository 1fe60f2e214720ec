apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
nameSuffix: -traefik-officer
resources:
  # CRDs come first: the controller is not applied until they are served.
  - traefikofficer.io_urlperformances.yaml
  - ../controller
labels:
  - pairs: {app.kubernetes.io/component: traefik-officer}
    includeSelectors: true
patches:
  - target: {kind: Deployment}
    patch: |
      - {op: add, path: /spec/template/spec/serviceAccountName, value: kingpost-traefik-officer}
      - {op: add, path: /spec/template/spec/containers/0/args, value: [controller, traefik-officer, --leader-elect]}
      - {op: add, path: /spec/template/spec/containers/0/ports/-, value: {name: traffic, containerPort: 8084, protocol: TCP}}
  - target: {kind: Service}
    patch: |
      - {op: add, path: /spec/ports/-, value: {name: traffic, port: 8084, targetPort: traffic, protocol: TCP, appProtocol: http}}
  - target: {kind: NetworkPolicy}
    patch: |
      - {op: add, path: /spec/ingress/0/ports/-, value: {port: 8084, protocol: TCP}}
