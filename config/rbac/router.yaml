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
  - apiGroups: [""]
    resources: [configmaps, serviceaccounts, services]
    verbs: [get, list, watch, create, patch, delete]
  # Claims are never deleted.
  - apiGroups: [""]
    resources: [persistentvolumeclaims]
    verbs: [get, list, watch, create, patch]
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
    verbs: [create, patch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: kingpost-router
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: kingpost-router}
subjects:
  - {kind: ServiceAccount, name: kingpost-router}
