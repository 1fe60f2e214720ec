apiVersion: v1
kind: ServiceAccount
metadata:
  name: kingpost-router
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: kingpost-router
rules:
  - apiGroups: [vllm.ai]
    resources: [semanticrouters]
    verbs: [get, list, watch]
  - apiGroups: [vllm.ai]
    resources: [semanticrouters/status, semanticrouters/finalizers]
    verbs: [update]
  - apiGroups: [apps]
    resources: [deployments]
    verbs: [get, list, watch, create, patch, delete]
  - apiGroups: [autoscaling]
    resources: [horizontalpodautoscalers]
    verbs: [get, list, watch, create, patch, delete]
  # A router's file goes in a Secret when it holds a password. Users' Secrets are watched one by one, by name.
  - apiGroups: [""]
    resources: [configmaps, secrets, serviceaccounts, services]
    verbs: [get, list, watch, create, patch, delete]
  # It never deletes a claim, but changing a claim's owner for persistence.whenDeleted can take that right.
  - apiGroups: [""]
    resources: [persistentvolumeclaims]
    verbs: [get, list, watch, create, patch, delete]
  - apiGroups: [networking.k8s.io]
    resources: [ingresses, networkpolicies]
    verbs: [get, list, watch, create, patch, delete]
  - apiGroups: [policy]
    resources: [poddisruptionbudgets]
    verbs: [get, list, watch, create, patch, delete]
  - apiGroups: [monitoring.coreos.com]
    resources: [servicemonitors]
    verbs: [get, list, watch, create, patch, delete]
  - apiGroups: [gateway.networking.k8s.io]
    resources: [httproutes]
    verbs: [get, list, watch, create, patch, delete]
  - apiGroups: [route.openshift.io]
    resources: [routes]
    verbs: [get, list, watch, create, patch, delete]
  # To give a Route a host name.
  - apiGroups: [route.openshift.io]
    resources: [routes/custom-host]
    verbs: [create, update]
  # What a SemanticRouter refers to.
  - apiGroups: [""]
    resources: [limitranges, namespaces]
    verbs: [list, watch]
  - apiGroups: [discovery.k8s.io]
    resources: [endpointslices]
    verbs: [list, watch]
  - apiGroups: [storage.k8s.io]
    resources: [storageclasses]
    verbs: [list, watch]
  - apiGroups: [serving.kserve.io]
    resources: [inferenceservices]
    verbs: [list, watch]
  # To see optional kinds come and go.
  - apiGroups: [apiextensions.k8s.io]
    resources: [customresourcedefinitions]
    resourceNames:
      - httproutes.gateway.networking.k8s.io
      - inferenceservices.serving.kserve.io
      - routes.route.openshift.io
      - servicemonitors.monitoring.coreos.com
    verbs: [list, watch]
  - apiGroups: [apiregistration.k8s.io]
    resources: [apiservices]
    resourceNames: [v1.route.openshift.io]
    verbs: [list, watch]
  - apiGroups: [""]
    resources: [pods]
    verbs: [list, watch]
  # Some causes are given only in Events.
  - apiGroups: [""]
    resources: [events]
    verbs: [watch]
  - apiGroups: [events.k8s.io]
    resources: [events]
    verbs: [create, patch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: kingpost-router
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: kingpost-router}
subjects:
  - {kind: ServiceAccount, name: kingpost-router}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: kingpost-router
rules:
  # Leader election. A create cannot be limited by name.
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    verbs: [create]
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    resourceNames: [kingpost-router]
    verbs: [get, update]
  - apiGroups: [""]
    resources: [events]
    verbs: [create]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: kingpost-router
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: kingpost-router}
subjects:
  - {kind: ServiceAccount, name: kingpost-router}
