{{- /* Generated from config/ by "make manifests". Do not edit. */}}
---
apiVersion: v1
kind: ServiceAccount
metadata:
  labels:
    app.kubernetes.io/part-of: kingpost
  name: kingpost-operator
  namespace: {{ .Release.Namespace | quote }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  labels:
    app.kubernetes.io/part-of: kingpost
  name: kingpost-operator
rules:
- apiGroups:
  - platform.kingpost.io
  resources:
  - platforms
  verbs:
  - get
  - list
  - watch
- apiGroups:
  - platform.kingpost.io
  resources:
  - platforms/status
  - platforms/finalizers
  verbs:
  - update
- apiGroups:
  - components.kingpost.io
  resources:
  - routers
  - streamlines
  - traefikofficers
  verbs:
  - get
  - list
  - watch
  - create
  - update
  - delete
- apiGroups:
  - components.kingpost.io
  resources:
  - routers/status
  - streamlines/status
  - traefikofficers/status
  verbs:
  - update
- apiGroups:
  - components.kingpost.io
  resources:
  - routers/finalizers
  - streamlines/finalizers
  - traefikofficers/finalizers
  verbs:
  - update
- apiGroups:
  - apiextensions.k8s.io
  resources:
  - customresourcedefinitions
  verbs:
  - list
  - watch
- apiGroups:
  - apiextensions.k8s.io
  resourceNames:
  - intelligentpools.vllm.ai
  - intelligentroutes.vllm.ai
  - semanticrouters.vllm.ai
  - streamlineclusters.streaming.streamlinelabs.dev
  - streamlinetopics.streaming.streamlinelabs.dev
  - streamlineusers.streaming.streamlinelabs.dev
  - urlperformances.traefikofficer.io
  resources:
  - customresourcedefinitions
  verbs:
  - get
  - create
  - patch
- apiGroups:
  - vllm.ai
  resources:
  - intelligentpools
  - intelligentroutes
  - semanticrouters
  verbs:
  - list
  - watch
- apiGroups:
  - streaming.streamlinelabs.dev
  resources:
  - streamlineclusters
  - streamlinetopics
  - streamlineusers
  verbs:
  - list
  - watch
- apiGroups:
  - traefikofficer.io
  resources:
  - urlperformances
  verbs:
  - list
  - watch
- apiGroups:
  - streaming.streamlinelabs.dev
  resources:
  - streamlinetopics
  - streamlineusers
  verbs:
  - patch
- apiGroups:
  - monitoring.coreos.com
  resources:
  - prometheusagents
  - prometheuses
  verbs:
  - list
  - watch
- apiGroups:
  - ""
  resources:
  - namespaces
  verbs:
  - list
  - watch
- apiGroups:
  - ""
  resourceNames:
  - kingpost-services
  resources:
  - namespaces
  verbs:
  - create
  - patch
- apiGroups:
  - vllm.ai
  resourceNames:
  - shared-router
  resources:
  - semanticrouters
  verbs:
  - get
  - create
  - patch
- apiGroups:
  - streaming.streamlinelabs.dev
  resourceNames:
  - shared-kafka
  resources:
  - streamlineclusters
  verbs:
  - get
  - create
  - patch
- apiGroups:
  - traefikofficer.io
  resourceNames:
  - shared-metrics
  resources:
  - urlperformances
  verbs:
  - get
  - create
  - patch
  - delete
- apiGroups:
  - rbac.authorization.k8s.io
  resources:
  - rolebindings
  verbs:
  - list
  - watch
- apiGroups:
  - rbac.authorization.k8s.io
  resourceNames:
  - kingpost-log-reader
  - kingpost-otlp
  resources:
  - rolebindings
  verbs:
  - get
  - create
  - patch
  - delete
- apiGroups:
  - rbac.authorization.k8s.io
  resourceNames:
  - kingpost-log-reader
  - kingpost-otlp
  resources:
  - clusterroles
  verbs:
  - bind
- apiGroups:
  - events.k8s.io
  resources:
  - events
  verbs:
  - create
  - patch
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  labels:
    app.kubernetes.io/part-of: kingpost
  name: kingpost-operator
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: kingpost-operator
subjects:
- kind: ServiceAccount
  name: kingpost-operator
  namespace: {{ .Release.Namespace | quote }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  labels:
    app.kubernetes.io/part-of: kingpost
  name: kingpost-operator
  namespace: {{ .Release.Namespace | quote }}
rules:
- apiGroups:
  - apps
  resources:
  - deployments
  verbs:
  - get
  - list
  - watch
  - create
  - patch
  - delete
- apiGroups:
  - ""
  resources:
  - configmaps
  - services
  verbs:
  - get
  - list
  - watch
  - create
  - patch
  - delete
- apiGroups:
  - networking.k8s.io
  resources:
  - networkpolicies
  verbs:
  - get
  - list
  - watch
  - create
  - patch
  - delete
- apiGroups:
  - policy
  resources:
  - poddisruptionbudgets
  verbs:
  - get
  - list
  - watch
  - create
  - patch
  - delete
- apiGroups:
  - monitoring.coreos.com
  resources:
  - prometheusrules
  - servicemonitors
  verbs:
  - get
  - list
  - watch
  - create
  - patch
  - delete
- apiGroups:
  - ""
  resources:
  - persistentvolumeclaims
  - pods
  verbs:
  - list
  - watch
- apiGroups:
  - ""
  resources:
  - events
  verbs:
  - watch
- apiGroups:
  - coordination.k8s.io
  resources:
  - leases
  verbs:
  - create
- apiGroups:
  - coordination.k8s.io
  resourceNames:
  - kingpost-operator
  resources:
  - leases
  verbs:
  - get
  - update
- apiGroups:
  - ""
  resources:
  - events
  verbs:
  - create
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  labels:
    app.kubernetes.io/part-of: kingpost
  name: kingpost-operator
  namespace: {{ .Release.Namespace | quote }}
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: kingpost-operator
subjects:
- kind: ServiceAccount
  name: kingpost-operator
  namespace: {{ .Release.Namespace | quote }}
---
apiVersion: v1
kind: ServiceAccount
metadata:
  labels:
    app.kubernetes.io/part-of: kingpost
  name: kingpost-router
  namespace: {{ .Release.Namespace | quote }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  labels:
    app.kubernetes.io/part-of: kingpost
  name: kingpost-router
rules:
- apiGroups:
  - vllm.ai
  resources:
  - semanticrouters
  - intelligentpools
  - intelligentroutes
  verbs:
  - get
  - list
  - watch
- apiGroups:
  - vllm.ai
  resources:
  - semanticrouters/status
  - semanticrouters/finalizers
  - intelligentpools/status
  - intelligentroutes/status
  verbs:
  - update
- apiGroups:
  - apps
  resources:
  - deployments
  verbs:
  - get
  - list
  - watch
  - create
  - patch
  - delete
- apiGroups:
  - autoscaling
  resources:
  - horizontalpodautoscalers
  verbs:
  - get
  - list
  - watch
  - create
  - patch
  - delete
- apiGroups:
  - ""
  resources:
  - configmaps
  - secrets
  - serviceaccounts
  - services
  verbs:
  - get
  - list
  - watch
  - create
  - patch
  - delete
- apiGroups:
  - ""
  resources:
  - persistentvolumeclaims
  verbs:
  - get
  - list
  - watch
  - create
  - patch
  - delete
- apiGroups:
  - networking.k8s.io
  resources:
  - ingresses
  - networkpolicies
  verbs:
  - get
  - list
  - watch
  - create
  - patch
  - delete
- apiGroups:
  - policy
  resources:
  - poddisruptionbudgets
  verbs:
  - get
  - list
  - watch
  - create
  - patch
  - delete
- apiGroups:
  - monitoring.coreos.com
  resources:
  - servicemonitors
  verbs:
  - get
  - list
  - watch
  - create
  - patch
  - delete
- apiGroups:
  - gateway.networking.k8s.io
  resources:
  - httproutes
  verbs:
  - get
  - list
  - watch
  - create
  - patch
  - delete
- apiGroups:
  - route.openshift.io
  resources:
  - routes
  verbs:
  - get
  - list
  - watch
  - create
  - patch
  - delete
- apiGroups:
  - route.openshift.io
  resources:
  - routes/custom-host
  verbs:
  - create
  - update
- apiGroups:
  - ""
  resources:
  - limitranges
  - namespaces
  verbs:
  - list
  - watch
- apiGroups:
  - discovery.k8s.io
  resources:
  - endpointslices
  verbs:
  - list
  - watch
- apiGroups:
  - storage.k8s.io
  resources:
  - storageclasses
  verbs:
  - list
  - watch
- apiGroups:
  - serving.kserve.io
  resources:
  - inferenceservices
  verbs:
  - list
  - watch
- apiGroups:
  - apiextensions.k8s.io
  resourceNames:
  - httproutes.gateway.networking.k8s.io
  - inferenceservices.serving.kserve.io
  - routes.route.openshift.io
  - servicemonitors.monitoring.coreos.com
  resources:
  - customresourcedefinitions
  verbs:
  - list
  - watch
- apiGroups:
  - apiregistration.k8s.io
  resourceNames:
  - v1.route.openshift.io
  resources:
  - apiservices
  verbs:
  - list
  - watch
- apiGroups:
  - ""
  resources:
  - pods
  verbs:
  - list
  - watch
- apiGroups:
  - ""
  resources:
  - events
  verbs:
  - watch
- apiGroups:
  - platform.kingpost.io
  resourceNames:
  - default
  resources:
  - platforms
  verbs:
  - list
  - watch
- apiGroups:
  - events.k8s.io
  resources:
  - events
  verbs:
  - create
  - patch
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  labels:
    app.kubernetes.io/part-of: kingpost
  name: kingpost-router
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: kingpost-router
subjects:
- kind: ServiceAccount
  name: kingpost-router
  namespace: {{ .Release.Namespace | quote }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  labels:
    app.kubernetes.io/part-of: kingpost
  name: kingpost-router
  namespace: {{ .Release.Namespace | quote }}
rules:
- apiGroups:
  - coordination.k8s.io
  resources:
  - leases
  verbs:
  - create
- apiGroups:
  - coordination.k8s.io
  resourceNames:
  - kingpost-router
  resources:
  - leases
  verbs:
  - get
  - update
- apiGroups:
  - ""
  resources:
  - events
  verbs:
  - create
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  labels:
    app.kubernetes.io/part-of: kingpost
  name: kingpost-router
  namespace: {{ .Release.Namespace | quote }}
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: kingpost-router
subjects:
- kind: ServiceAccount
  name: kingpost-router
  namespace: {{ .Release.Namespace | quote }}
---
apiVersion: v1
kind: ServiceAccount
metadata:
  labels:
    app.kubernetes.io/part-of: kingpost
  name: kingpost-streamline
  namespace: {{ .Release.Namespace | quote }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  labels:
    app.kubernetes.io/part-of: kingpost
  name: kingpost-streamline
rules:
- apiGroups:
  - streaming.streamlinelabs.dev
  resources:
  - streamlineclusters
  - streamlineusers
  verbs:
  - get
  - list
  - watch
- apiGroups:
  - streaming.streamlinelabs.dev
  resources:
  - streamlinetopics
  verbs:
  - list
  - watch
- apiGroups:
  - streaming.streamlinelabs.dev
  resources:
  - streamlinetopics
  - streamlineusers
  verbs:
  - patch
- apiGroups:
  - streaming.streamlinelabs.dev
  resources:
  - streamlineclusters/status
  - streamlinetopics/status
  - streamlineusers/status
  - streamlineclusters/finalizers
  - streamlineusers/finalizers
  verbs:
  - update
- apiGroups:
  - streaming.streamlinelabs.dev
  resources:
  - streamlineclusters/scale
  verbs:
  - patch
- apiGroups:
  - apps
  resources:
  - statefulsets
  verbs:
  - get
  - list
  - watch
  - create
  - patch
  - delete
- apiGroups:
  - ""
  resources:
  - configmaps
  - secrets
  - services
  verbs:
  - get
  - list
  - watch
  - create
  - patch
  - delete
- apiGroups:
  - autoscaling
  resources:
  - horizontalpodautoscalers
  verbs:
  - get
  - list
  - watch
  - create
  - patch
  - delete
- apiGroups:
  - policy
  resources:
  - poddisruptionbudgets
  verbs:
  - get
  - list
  - watch
  - create
  - patch
  - delete
- apiGroups:
  - networking.k8s.io
  resources:
  - networkpolicies
  verbs:
  - get
  - list
  - watch
  - create
  - patch
  - delete
- apiGroups:
  - monitoring.coreos.com
  resources:
  - servicemonitors
  verbs:
  - get
  - list
  - watch
  - create
  - patch
  - delete
- apiGroups:
  - gateway.networking.k8s.io
  resources:
  - tlsroutes
  verbs:
  - get
  - list
  - watch
  - create
  - patch
  - delete
- apiGroups:
  - route.openshift.io
  resources:
  - routes
  verbs:
  - get
  - list
  - watch
  - create
  - patch
  - delete
- apiGroups:
  - route.openshift.io
  resources:
  - routes/custom-host
  verbs:
  - create
- apiGroups:
  - gateway.networking.k8s.io
  resources:
  - gateways
  verbs:
  - list
  - watch
- apiGroups:
  - apiextensions.k8s.io
  resourceNames:
  - gateways.gateway.networking.k8s.io
  - routes.route.openshift.io
  - tlsroutes.gateway.networking.k8s.io
  resources:
  - customresourcedefinitions
  verbs:
  - list
  - watch
- apiGroups:
  - apiregistration.k8s.io
  resourceNames:
  - v1.route.openshift.io
  resources:
  - apiservices
  verbs:
  - list
  - watch
- apiGroups:
  - ""
  resources:
  - persistentvolumeclaims
  verbs:
  - get
  - list
  - watch
  - create
  - patch
- apiGroups:
  - storage.k8s.io
  resources:
  - storageclasses
  verbs:
  - list
  - watch
- apiGroups:
  - apiextensions.k8s.io
  resourceNames:
  - servicemonitors.monitoring.coreos.com
  resources:
  - customresourcedefinitions
  verbs:
  - list
  - watch
- apiGroups:
  - ""
  resources:
  - limitranges
  - namespaces
  verbs:
  - list
  - watch
- apiGroups:
  - ""
  resources:
  - pods
  verbs:
  - list
  - watch
  - patch
  - delete
- apiGroups:
  - ""
  resources:
  - nodes
  verbs:
  - get
- apiGroups:
  - ""
  resources:
  - events
  verbs:
  - watch
- apiGroups:
  - platform.kingpost.io
  resourceNames:
  - default
  resources:
  - platforms
  verbs:
  - list
  - watch
- apiGroups:
  - events.k8s.io
  resources:
  - events
  verbs:
  - create
  - patch
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  labels:
    app.kubernetes.io/part-of: kingpost
  name: kingpost-streamline
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: kingpost-streamline
subjects:
- kind: ServiceAccount
  name: kingpost-streamline
  namespace: {{ .Release.Namespace | quote }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  labels:
    app.kubernetes.io/part-of: kingpost
  name: kingpost-streamline
  namespace: {{ .Release.Namespace | quote }}
rules:
- apiGroups:
  - coordination.k8s.io
  resources:
  - leases
  verbs:
  - create
- apiGroups:
  - coordination.k8s.io
  resourceNames:
  - kingpost-streamline
  resources:
  - leases
  verbs:
  - get
  - update
- apiGroups:
  - ""
  resources:
  - events
  verbs:
  - create
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  labels:
    app.kubernetes.io/part-of: kingpost
  name: kingpost-streamline
  namespace: {{ .Release.Namespace | quote }}
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: kingpost-streamline
subjects:
- kind: ServiceAccount
  name: kingpost-streamline
  namespace: {{ .Release.Namespace | quote }}
---
apiVersion: v1
kind: ServiceAccount
metadata:
  labels:
    app.kubernetes.io/part-of: kingpost
  name: kingpost-traefik-officer
  namespace: {{ .Release.Namespace | quote }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  labels:
    app.kubernetes.io/part-of: kingpost
  name: kingpost-traefik-officer
rules:
- apiGroups:
  - traefikofficer.io
  resources:
  - urlperformances
  verbs:
  - list
  - watch
- apiGroups:
  - traefikofficer.io
  resources:
  - urlperformances/status
  verbs:
  - update
- apiGroups:
  - networking.k8s.io
  resources:
  - ingresses
  verbs:
  - list
  - watch
- apiGroups:
  - ""
  resources:
  - namespaces
  verbs:
  - list
  - watch
- apiGroups:
  - traefik.io
  - traefik.containo.us
  resources:
  - ingressroutes
  verbs:
  - list
  - watch
- apiGroups:
  - gateway.networking.k8s.io
  resources:
  - grpcroutes
  - httproutes
  verbs:
  - list
  - watch
- apiGroups:
  - apiextensions.k8s.io
  resourceNames:
  - grpcroutes.gateway.networking.k8s.io
  - httproutes.gateway.networking.k8s.io
  - ingressroutes.traefik.containo.us
  - ingressroutes.traefik.io
  resources:
  - customresourcedefinitions
  verbs:
  - list
  - watch
- apiGroups:
  - rbac.authorization.k8s.io
  resourceNames:
  - kingpost-log-reader
  resources:
  - rolebindings
  verbs:
  - list
  - watch
- apiGroups:
  - authentication.k8s.io
  resources:
  - tokenreviews
  verbs:
  - create
- apiGroups:
  - events.k8s.io
  resources:
  - events
  verbs:
  - create
  - patch
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  labels:
    app.kubernetes.io/part-of: kingpost
  name: kingpost-traefik-officer
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: kingpost-traefik-officer
subjects:
- kind: ServiceAccount
  name: kingpost-traefik-officer
  namespace: {{ .Release.Namespace | quote }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  labels:
    app.kubernetes.io/part-of: kingpost
  name: kingpost-traefik-officer
  namespace: {{ .Release.Namespace | quote }}
rules:
- apiGroups:
  - coordination.k8s.io
  resources:
  - leases
  verbs:
  - create
- apiGroups:
  - coordination.k8s.io
  resourceNames:
  - kingpost-traefik-officer
  resources:
  - leases
  verbs:
  - get
  - update
- apiGroups:
  - ""
  resources:
  - events
  verbs:
  - create
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  labels:
    app.kubernetes.io/part-of: kingpost
  name: kingpost-traefik-officer
  namespace: {{ .Release.Namespace | quote }}
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: kingpost-traefik-officer
subjects:
- kind: ServiceAccount
  name: kingpost-traefik-officer
  namespace: {{ .Release.Namespace | quote }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  labels:
    app.kubernetes.io/part-of: kingpost
  name: kingpost-log-reader
rules:
- apiGroups:
  - ""
  resources:
  - pods
  verbs:
  - list
  - watch
- apiGroups:
  - ""
  resources:
  - pods/log
  verbs:
  - get
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  labels:
    app.kubernetes.io/part-of: kingpost
  name: kingpost-otlp
rules:
- apiGroups:
  - ""
  resourceNames:
  - kingpost-otlp
  resources:
  - secrets
  verbs:
  - get
  - list
  - watch
  - create
  - patch
{{- if .Values.userRoles }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  labels:
    app.kubernetes.io/part-of: kingpost
    rbac.authorization.k8s.io/aggregate-to-admin: "true"
    rbac.authorization.k8s.io/aggregate-to-edit: "true"
  name: kingpost-operands-edit
rules:
- apiGroups:
  - vllm.ai
  resources:
  - intelligentpools
  - intelligentroutes
  - semanticrouters
  verbs:
  - create
  - update
  - patch
  - delete
  - deletecollection
- apiGroups:
  - vllm.ai
  resources:
  - semanticrouters/scale
  verbs:
  - update
  - patch
- apiGroups:
  - streaming.streamlinelabs.dev
  resources:
  - streamlineclusters
  - streamlinetopics
  - streamlineusers
  verbs:
  - create
  - update
  - patch
  - delete
  - deletecollection
- apiGroups:
  - streaming.streamlinelabs.dev
  resources:
  - streamlineclusters/scale
  verbs:
  - update
  - patch
- apiGroups:
  - traefikofficer.io
  resources:
  - urlperformances
  verbs:
  - create
  - update
  - patch
  - delete
  - deletecollection
{{- end }}
{{- if .Values.userRoles }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  labels:
    app.kubernetes.io/part-of: kingpost
    rbac.authorization.k8s.io/aggregate-to-admin: "true"
    rbac.authorization.k8s.io/aggregate-to-edit: "true"
    rbac.authorization.k8s.io/aggregate-to-view: "true"
  name: kingpost-operands-view
rules:
- apiGroups:
  - vllm.ai
  resources:
  - intelligentpools
  - intelligentroutes
  - semanticrouters
  verbs:
  - get
  - list
  - watch
- apiGroups:
  - vllm.ai
  resources:
  - intelligentpools/status
  - intelligentroutes/status
  - semanticrouters/scale
  - semanticrouters/status
  verbs:
  - get
- apiGroups:
  - streaming.streamlinelabs.dev
  resources:
  - streamlineclusters
  - streamlinetopics
  - streamlineusers
  verbs:
  - get
  - list
  - watch
- apiGroups:
  - streaming.streamlinelabs.dev
  resources:
  - streamlineclusters/scale
  - streamlineclusters/status
  - streamlinetopics/status
  - streamlineusers/status
  verbs:
  - get
- apiGroups:
  - traefikofficer.io
  resources:
  - urlperformances
  verbs:
  - get
  - list
  - watch
- apiGroups:
  - traefikofficer.io
  resources:
  - urlperformances/status
  verbs:
  - get
{{- end }}
