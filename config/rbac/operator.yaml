apiVersion: v1
kind: ServiceAccount
metadata:
  name: kingpost-operator
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: kingpost-operator
rules:
  - apiGroups: [platform.kingpost.io]
    resources: [platforms]
    verbs: [get, list, watch]
  # Updating "finalizers" is the right to set blockOwnerDeletion in an owner reference.
  - apiGroups: [platform.kingpost.io]
    resources: [platforms/status, platforms/finalizers]
    verbs: [update]
  - apiGroups: [components.kingpost.io]
    resources: [routers, streamlines, traefikofficers]
    verbs: [get, list, watch, create, update, delete]
  - apiGroups: [components.kingpost.io]
    resources: [routers/status, streamlines/status, traefikofficers/status]
    verbs: [update]
  - apiGroups: [components.kingpost.io]
    resources: [routers/finalizers, streamlines/finalizers, traefikofficers/finalizers]
    verbs: [update]
  - apiGroups: [apiextensions.k8s.io]
    resources: [customresourcedefinitions]
    verbs: [list, watch]
  # A create through server-side apply is authorised by name. There is no delete.
  - apiGroups: [apiextensions.k8s.io]
    resources: [customresourcedefinitions]
    resourceNames:
      - semanticrouters.vllm.ai
      - streamlineclusters.streaming.streamlinelabs.dev
      - streamlinetopics.streaming.streamlinelabs.dev
      - streamlineusers.streaming.streamlinelabs.dev
      - urlperformances.traefikofficer.io
    verbs: [get, create, patch]
  # To count what a Removed component leaves running, and to see that a new CRD would erase no setting.
  - apiGroups: [vllm.ai]
    resources: [semanticrouters]
    verbs: [list, watch]
  - apiGroups: [streaming.streamlinelabs.dev]
    resources: [streamlineclusters, streamlinetopics, streamlineusers]
    verbs: [list, watch]
  - apiGroups: [traefikofficer.io]
    resources: [urlperformances]
    verbs: [list, watch]
  # To release the finalizers of a controller that has stopped.
  - apiGroups: [streaming.streamlinelabs.dev]
    resources: [streamlinetopics, streamlineusers]
    verbs: [patch]
  # To say when spec.monitoring.from shuts one out.
  - apiGroups: [monitoring.coreos.com]
    resources: [prometheusagents, prometheuses]
    verbs: [list, watch]
  # To let the officer read pod logs in the namespaces of its sources, once they exist.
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
  - apiGroups: [events.k8s.io]
    resources: [events]
    verbs: [create, patch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: kingpost-operator
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: kingpost-operator}
subjects:
  - {kind: ServiceAccount, name: kingpost-operator}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: kingpost-operator
rules:
  - apiGroups: [apps]
    resources: [deployments]
    verbs: [get, list, watch, create, patch, delete]
  - apiGroups: [""]
    resources: [configmaps, services]
    verbs: [get, list, watch, create, patch, delete]
  - apiGroups: [networking.k8s.io]
    resources: [networkpolicies]
    verbs: [get, list, watch, create, patch, delete]
  - apiGroups: [policy]
    resources: [poddisruptionbudgets]
    verbs: [get, list, watch, create, patch, delete]
  - apiGroups: [monitoring.coreos.com]
    resources: [prometheusrules, servicemonitors]
    verbs: [get, list, watch, create, patch, delete]
  # To find out why a pod does not start.
  - apiGroups: [""]
    resources: [persistentvolumeclaims, pods]
    verbs: [list, watch]
  - apiGroups: [""]
    resources: [events]
    verbs: [watch]
  # Leader election. A create cannot be limited by name.
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    verbs: [create]
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    resourceNames: [kingpost-operator]
    verbs: [get, update]
  - apiGroups: [""]
    resources: [events]
    verbs: [create]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: kingpost-operator
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: kingpost-operator}
subjects:
  - {kind: ServiceAccount, name: kingpost-operator}
