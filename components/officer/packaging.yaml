# What "make manifests" cannot derive from this component's Go code. hack/configgen/packaging.go explains each key.
summary: Traefik request metrics
description: Prometheus metrics for each URL, from Traefik's access log.
keywords: [traefik, prometheus]

controllerRules:
  - apiGroups: [traefikofficer.io]
    resources: [urlperformances]
    verbs: [list, watch]
  - apiGroups: [traefikofficer.io]
    resources: [urlperformances/status]
    verbs: [update]
  - apiGroups: [networking.k8s.io]
    resources: [ingresses]
    verbs: [list, watch]
  - apiGroups: [traefik.io, traefik.containo.us]
    resources: [ingressroutes]
    verbs: [list, watch]
  - apiGroups: [gateway.networking.k8s.io]
    resources: [httproutes]
    verbs: [list, watch]
  # To notice when one of those optional kinds is installed or removed.
  - apiGroups: [apiextensions.k8s.io]
    resources: [customresourcedefinitions]
    resourceNames: [httproutes.gateway.networking.k8s.io, ingressroutes.traefik.containo.us, ingressroutes.traefik.io]
    verbs: [list, watch]
  # To learn, without polling, when the officer has been given access to a source's namespace.
  - apiGroups: [rbac.authorization.k8s.io]
    resources: [rolebindings]
    resourceNames: [kingpost-log-reader]
    verbs: [list, watch]
  - apiGroups: [events.k8s.io]
    resources: [events]
    verbs: [create, patch]

clusterRoles:
  # The manager binds this role in each namespace that holds a log source, and nowhere else.
  - name: kingpost-log-reader
    rules:
      - apiGroups: [""]
        resources: [pods]
        verbs: [list, watch]
      - apiGroups: [""]
        resources: [pods/log]
        verbs: [get]

managerRules:
  # To let the officer read pod logs in the namespaces of its sources, once those namespaces exist.
  - apiGroups: [""]
    resources: [namespaces]
    verbs: [list, watch]
  - apiGroups: [rbac.authorization.k8s.io]
    resources: [rolebindings]
    verbs: [list, watch]
  - apiGroups: [rbac.authorization.k8s.io]
    resources: [rolebindings]
    resourceNames: [kingpost-log-reader]
    verbs: [get, create, patch, delete]
  - apiGroups: [rbac.authorization.k8s.io]
    resources: [clusterroles]
    resourceNames: [kingpost-log-reader]
    verbs: [bind]

uninstallRules:
  - apiGroups: [rbac.authorization.k8s.io]
    resources: [rolebindings]
    resourceNames: [kingpost-log-reader]
    verbs: [delete]

patches:
  - target: {kind: Deployment}
    patch: |
      - {op: add, path: /spec/template/spec/containers/0/ports/-, value: {name: traffic, containerPort: 8084, protocol: TCP}}
  - target: {kind: Service}
    patch: |
      - {op: add, path: /spec/ports/-, value: {name: traffic, port: 8084, targetPort: traffic, protocol: TCP, appProtocol: http}}
  - target: {kind: NetworkPolicy}
    patch: |
      - {op: add, path: /spec/ingress/0/ports/-, value: {port: 8084, protocol: TCP}}

consoleFields:
  - {path: components.traefikOfficer.window, displayName: Traefik Officer window, x-descriptors: [text, advanced]}
  - {path: "components.traefikOfficer.sources[0].name", displayName: Source name, x-descriptors: [text]}
  - {path: "components.traefikOfficer.sources[0].pods.namespace", displayName: Namespace of Traefik's pods, x-descriptors: [io.kubernetes:Namespace]}
  - {path: "components.traefikOfficer.sources[0].pods.selector", displayName: Label selector, x-descriptors: [text]}
  - {path: "components.traefikOfficer.sources[0].file.claimName", displayName: Claim with the log file, x-descriptors: [text]}
  - {path: "components.traefikOfficer.sources[0].file.path", displayName: Path of the log file, x-descriptors: [text]}
