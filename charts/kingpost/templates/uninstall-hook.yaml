{{- /*
Removes the controllers, which are not Helm's, and releases their finalizers. It runs after the release's objects have
gone: no manager is then left to undo its work, and a pod that cannot start does not keep the release from going.
The account exists only while it runs. Beyond a part of the manager's rights, it may only delete the leases.
The lists that depend on the components are in generated/_components.tpl.
*/}}
{{- define "kingpost.hook" -}}
name: kingpost-uninstall
labels:
  app.kubernetes.io/part-of: kingpost
annotations:
  helm.sh/hook: post-delete
  helm.sh/hook-delete-policy: before-hook-creation,hook-succeeded,hook-failed
{{- end }}
apiVersion: v1
kind: ServiceAccount
metadata:
  namespace: {{ quote .Release.Namespace }}
  {{- include "kingpost.hook" . | nindent 2 }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  {{- include "kingpost.hook" . | nindent 2 }}
rules:
  - apiGroups: [platform.kingpost.io]
    resources: [platforms]
    resourceNames: [default]
    verbs: [get]
  - apiGroups: [platform.kingpost.io]
    resources: [platforms/status]
    resourceNames: [default]
    verbs: [update]
  - apiGroups: [components.kingpost.io]
    resources: [{{ include "kingpost.internalResources" . }}]
    resourceNames: [default]
    verbs: [get, delete]
  {{- include "kingpost.finalizerRules" . }}
  - apiGroups: [rbac.authorization.k8s.io]
    resources: [rolebindings]
    verbs: [list]
  {{- include "kingpost.uninstallRules" . }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  namespace: {{ quote .Release.Namespace }}
  {{- include "kingpost.hook" . | nindent 2 }}
rules:
  - apiGroups: [apps]
    resources: [deployments]
    verbs: [get, list, delete]
  - apiGroups: [""]
    resources: [configmaps, services]
    verbs: [get, list, delete]
  - apiGroups: [networking.k8s.io]
    resources: [networkpolicies]
    verbs: [get, list, delete]
  - apiGroups: [policy]
    resources: [poddisruptionbudgets]
    verbs: [get, list, delete]
  - apiGroups: [monitoring.coreos.com]
    resources: [prometheusrules, servicemonitors]
    verbs: [get, list, delete]
  - apiGroups: [""]
    resources: [pods]
    verbs: [list]
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    resourceNames: [kingpost-operator, {{ include "kingpost.componentLeases" . }}]
    verbs: [get, delete]
{{- range $role := list "ClusterRole" "Role" }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ $role }}Binding
metadata:
  {{- if eq $role "Role" }}
  namespace: {{ quote $.Release.Namespace }}
  {{- end }}
  {{- include "kingpost.hook" $ | nindent 2 }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: {{ $role }}, name: kingpost-uninstall}
subjects:
  - {kind: ServiceAccount, name: kingpost-uninstall, namespace: {{ quote $.Release.Namespace }}}
{{- end }}
---
apiVersion: batch/v1
kind: Job
metadata:
  namespace: {{ quote .Release.Namespace }}
  {{- include "kingpost.hook" . | nindent 2 }}
    helm.sh/hook-weight: "1"
    helm.sh/hook-output-log-policy: hook-failed
spec:
  # Argo CD ignores the weight, so the first pod may start before its rights exist.
  backoffLimit: 3
  # Below Helm's own five minutes, so that Helm is still there to take the account away.
  activeDeadlineSeconds: 180
  template:
    metadata:
      # Not the controllers' name: it waits for the pods that have that.
      labels:
        app.kubernetes.io/name: kingpost-uninstall
        {{- with .Values.podLabels }}
        {{- toYaml . | nindent 8 }}
        {{- end }}
      {{- with .Values.podAnnotations }}
      annotations:
        {{- toYaml . | nindent 8 }}
      {{- end }}
    spec:
      serviceAccountName: kingpost-uninstall
      restartPolicy: Never
      {{- include "kingpost.pod" . | nindent 6 }}
      {{- with (.Values.affinity).nodeAffinity }}
      affinity:
        nodeAffinity:
          {{- toYaml . | nindent 10 }}
      {{- end }}
      containers:
        - name: uninstall
          {{- include "kingpost.container" . | nindent 10 }}
          args: [uninstall, --controllers-only, "--namespace={{ .Release.Namespace }}", --timeout=2m]
          {{- with .Values.env }}
          env:
            {{- toYaml . | nindent 12 }}
          {{- end }}
          # Its own, so that a request which keeps the manager off every node does not stop this too.
          resources:
            requests: {cpu: 20m, memory: 64Mi}
            limits: {memory: 256Mi}
