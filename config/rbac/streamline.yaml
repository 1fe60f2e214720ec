apiVersion: v1
kind: ServiceAccount
metadata:
  name: kingpost-streamline
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: kingpost-streamline
rules:
  - apiGroups: [streaming.streamlinelabs.dev]
    resources: [streamlineclusters]
    verbs: [get, list, watch]
  - apiGroups: [streaming.streamlinelabs.dev]
    resources: [streamlineclusters/status, streamlineclusters/finalizers]
    verbs: [update]
  # Setting an owner reference on an existing object needs delete.
  - apiGroups: [apps]
    resources: [statefulsets]
    verbs: [get, list, watch, create, patch, delete]
  - apiGroups: [""]
    resources: [services]
    verbs: [get, list, watch, create, patch, delete]
  - apiGroups: [""]
    resources: [persistentvolumeclaims]
    verbs: [get, list, watch]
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
  name: kingpost-streamline
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: kingpost-streamline}
subjects:
  - {kind: ServiceAccount, name: kingpost-streamline}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: kingpost-streamline
rules:
  # Leader election. A create cannot be limited by name.
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    verbs: [create]
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    resourceNames: [kingpost-streamline]
    verbs: [get, update]
  - apiGroups: [""]
    resources: [events]
    verbs: [create, patch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: kingpost-streamline
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: kingpost-streamline}
subjects:
  - {kind: ServiceAccount, name: kingpost-streamline}
