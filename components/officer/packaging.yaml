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
  # For spec.namespaceSelector.
  - apiGroups: [""]
    resources: [namespaces]
    verbs: [list, watch]
  - apiGroups: [traefik.io, traefik.containo.us]
    resources: [ingressroutes]
    verbs: [list, watch]
  - apiGroups: [gateway.networking.k8s.io]
    resources: [grpcroutes, httproutes]
    verbs: [list, watch]
  # To notice when one of those optional kinds is installed or removed.
  - apiGroups: [apiextensions.k8s.io]
    resources: [customresourcedefinitions]
    resourceNames:
      - grpcroutes.gateway.networking.k8s.io
      - httproutes.gateway.networking.k8s.io
      - ingressroutes.traefik.containo.us
      - ingressroutes.traefik.io
    verbs: [list, watch]
  # To learn, without polling, when the officer has been given access to a source's namespace.
  - apiGroups: [rbac.authorization.k8s.io]
    resources: [rolebindings]
    resourceNames: [kingpost-log-reader]
    verbs: [list, watch]
  # To learn from which namespace a tenant's scrape comes.
  - apiGroups: [authentication.k8s.io]
    resources: [tokenreviews]
    verbs: [create]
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
  # The manager binds this role in the namespace of each source that pushes, and then in Kingpost's own too.
  - name: kingpost-otlp
    rules:
      - apiGroups: [""]
        resources: [secrets]
        resourceNames: [kingpost-otlp]
        verbs: [get, list, watch, create, patch]

managerRules:
  # For the Platform's block measure.
  - apiGroups: [traefikofficer.io]
    resources: [urlperformances]
    resourceNames: [shared-metrics]
    verbs: [get, create, patch, delete]
  # To give the officer those roles in the namespaces of its sources.
  - apiGroups: [rbac.authorization.k8s.io]
    resources: [rolebindings]
    verbs: [list, watch]
  - apiGroups: [rbac.authorization.k8s.io]
    resources: [rolebindings]
    resourceNames: [kingpost-log-reader, kingpost-otlp]
    verbs: [get, create, patch, delete]
  - apiGroups: [rbac.authorization.k8s.io]
    resources: [clusterroles]
    resourceNames: [kingpost-log-reader, kingpost-otlp]
    verbs: [bind]

uninstallRules:
  - apiGroups: [rbac.authorization.k8s.io]
    resources: [rolebindings]
    resourceNames: [kingpost-log-reader, kingpost-otlp]
    verbs: [delete]

patches:
  - target: {kind: Deployment}
    patch: |
      - {op: add, path: /spec/template/spec/containers/0/ports/-, value: {name: traffic, containerPort: 8084, protocol: TCP}}
      - {op: add, path: /spec/template/spec/containers/0/env, value: [{name: POD_IP, valueFrom: {fieldRef: {apiVersion: v1, fieldPath: status.podIP}}}]}
  # The container does not list the last two ports, because the ServiceMonitor scrapes each port that it lists.
  - target: {kind: Service}
    patch: |
      - {op: add, path: /spec/ports/-, value: {name: traffic, port: 8084, targetPort: traffic, protocol: TCP, appProtocol: http}}
      - {op: add, path: /spec/ports/-, value: {name: tenants, port: 8085, targetPort: 8085, protocol: TCP, appProtocol: http}}
      - {op: add, path: /spec/ports/-, value: {name: otlp, port: 4318, targetPort: 4318, protocol: TCP, appProtocol: https}}
  - target: {kind: NetworkPolicy}
    patch: |
      - {op: add, path: /spec/ingress/0/ports/-, value: {port: 8084, protocol: TCP}}
      - {op: add, path: /spec/ingress/-, value: {from: [{namespaceSelector: {}}], ports: [{port: 8085, protocol: TCP}]}}

consoleFields:
  - path: components.traefikOfficer.measure
    displayName: Metrics on every route
    description: Gives metrics to every route in some namespaces. Add a rule under Measured namespaces to get them.
  - path: components.traefikOfficer.measure.namespaceSelector
    displayName: Measured namespaces
    description: >-
      The namespaces whose routes are measured. For every namespace, add a rule with the label
      kubernetes.io/metadata.name and the operator Exists.
  - path: components.traefikOfficer.measure.namespaceSelector.matchExpressions
    displayName: Label rules
    description: A namespace has to match all of these rules.
  - path: components.traefikOfficer.measure.namespaceSelector.matchExpressions[0].key
    displayName: Label
    description: The name of a namespace's label.
  - path: components.traefikOfficer.measure.namespaceSelector.matchExpressions[0].operator
    displayName: Operator
    x-descriptors: [select:In, select:NotIn, select:Exists, select:DoesNotExist]
    description: In and NotIn need values. Exists and DoesNotExist take none.
  - path: components.traefikOfficer.measure.namespaceSelector.matchExpressions[0].values
    displayName: Values
    description: The values that the label is compared with.
  - {path: components.traefikOfficer.sources, displayName: Log sources}
  - {path: "components.traefikOfficer.sources[0].name", displayName: Source name, x-descriptors: [text]}
  - {path: "components.traefikOfficer.sources[0].pods", displayName: Logs of Traefik's pods}
  - path: components.traefikOfficer.sources[0].pods.namespace
    displayName: Namespace of Traefik's pods
    x-descriptors: [io.kubernetes:Namespace]
  - {path: "components.traefikOfficer.sources[0].pods.selector", displayName: Label selector, x-descriptors: [text]}
  - {path: "components.traefikOfficer.sources[0].pods.container", displayName: Container, x-descriptors: [text]}
  - {path: "components.traefikOfficer.sources[0].file", displayName: Log file on a volume}
  - path: components.traefikOfficer.sources[0].file.claimName
    displayName: Claim with the log file
    x-descriptors: [text]
  - {path: "components.traefikOfficer.sources[0].file.path", displayName: Path of the log file, x-descriptors: [text]}
  - {path: "components.traefikOfficer.sources[0].otlp", displayName: Logs that Traefik pushes}
  - path: components.traefikOfficer.sources[0].otlp.namespace
    displayName: Namespace of the Traefik that pushes
    x-descriptors: [io.kubernetes:Namespace]
  - path: components.traefikOfficer.sources[0].otlp.selector
    displayName: Label selector of its pods
    x-descriptors: [text]
  - {path: components.traefikOfficer.window, displayName: Traefik Officer window, x-descriptors: [text, advanced]}
  - path: components.traefikOfficer.crossNamespaceFrom
    displayName: Namespaces that may measure others
    x-descriptors: [advanced]
