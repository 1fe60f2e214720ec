{{- include "kingpost.check" . -}}
{{- /* The manager leaves a dead node after 20 seconds, unless the values have a toleration for that taint. */ -}}
{{- $tolerations := .Values.tolerations | default list -}}
{{- $keys := list -}}
{{- range $tolerations }}{{ $keys = append $keys .key }}{{ end -}}
{{- range $key := list "node.kubernetes.io/not-ready" "node.kubernetes.io/unreachable" -}}
{{- if not (has $key $keys) -}}
{{- $tolerations = append $tolerations (dict "key" $key "operator" "Exists" "effect" "NoExecute" "tolerationSeconds" 20) -}}
{{- end -}}
{{- end -}}
apiVersion: apps/v1
kind: Deployment
metadata:
  name: kingpost-operator
  namespace: {{ quote .Release.Namespace }}
  labels:
    {{- include "kingpost.selector" . | nindent 4 }}
    app.kubernetes.io/part-of: kingpost
spec:
  replicas: {{ .Values.replicas }}
  strategy:
    type: RollingUpdate
    rollingUpdate: {maxUnavailable: 0, maxSurge: 1}
  selector:
    matchLabels:
      {{- include "kingpost.selector" . | nindent 6 }}
  template:
    metadata:
      labels:
        {{- include "kingpost.selector" . | nindent 8 }}
        {{- with .Values.podLabels }}
        {{- toYaml . | nindent 8 }}
        {{- end }}
      {{- with .Values.podAnnotations }}
      annotations:
        {{- toYaml . | nindent 8 }}
      {{- end }}
    spec:
      serviceAccountName: kingpost-operator
      terminationGracePeriodSeconds: 15
      {{- include "kingpost.pod" (dict "Values" (merge (dict "tolerations" $tolerations) .Values)) | nindent 6 }}
      {{- with .Values.affinity }}
      affinity:
        {{- toYaml . | nindent 8 }}
      {{- end }}
      {{- with .Values.topologySpreadConstraints }}
      topologySpreadConstraints:
        {{- toYaml . | nindent 8 }}
      {{- end }}
      containers:
        - name: manager
          {{- include "kingpost.container" . | nindent 10 }}
          args:
            - operator
            - --leader-elect
            {{- if ne .Values.logLevel "info" }}
            - --log-level={{ .Values.logLevel }}
            {{- end }}
          env:
            {{- include "kingpost.env" . | nindent 12 }}
            {{- with .Values.env }}
            {{- toYaml . | nindent 12 }}
            {{- end }}
          ports:
            - {name: metrics, containerPort: 8080, protocol: TCP}
            - {name: health, containerPort: 8081, protocol: TCP}
          livenessProbe:
            httpGet: {path: /healthz, port: health}
            periodSeconds: 20
            timeoutSeconds: 5
          readinessProbe:
            httpGet: {path: /readyz, port: health}
            periodSeconds: 3
            timeoutSeconds: 3
            failureThreshold: 5
          {{- with .Values.resources }}
          resources:
            {{- toYaml . | nindent 12 }}
          {{- end }}
