{{- define "kingpost.image" -}}
{{- with .Values.image -}}
{{- if .digest -}}
{{ .repository }}@{{ .digest }}
{{- else -}}
{{ .repository }}:{{ .tag | default $.Chart.AppVersion }}
{{- end -}}
{{- end -}}
{{- end -}}

{{- define "kingpost.selector" -}}
app.kubernetes.io/name: kingpost
app.kubernetes.io/component: operator
{{- end -}}

{{- /* What the manager's pod and the hook's have in common. No user ID: the image sets one, and OpenShift its own. */}}
{{- define "kingpost.pod" -}}
enableServiceLinks: false
securityContext:
  runAsNonRoot: true
  seccompProfile: {type: RuntimeDefault}
{{- range $field := list "imagePullSecrets" "nodeSelector" "tolerations" "priorityClassName" }}
{{- with get $.Values $field }}
{{ dict $field . | toYaml }}
{{- end }}
{{- end }}
{{- end -}}

{{- define "kingpost.container" -}}
image: {{ include "kingpost.image" . | quote }}
imagePullPolicy: {{ .Values.image.pullPolicy }}
securityContext:
  allowPrivilegeEscalation: false
  readOnlyRootFilesystem: true
  capabilities: {drop: [ALL]}
terminationMessagePolicy: FallbackToLogsOnError
{{- end -}}

{{- /* The variables that values other than env ask for. The kubelet expands $(NAME), and turns $$ into $. */}}
{{- define "kingpost.env" -}}
- name: RELATED_IMAGE_KINGPOST
  value: {{ include "kingpost.image" . | quote }}
{{- range $name, $image := .Values.relatedImages }}
{{- if $image }}
- name: RELATED_IMAGE_{{ upper $name | replace "-" "_" }}
  value: {{ quote $image }}
{{- end }}
{{- end }}
{{- $proxy := .Values.proxy | default dict }}
{{- if or $proxy.httpProxy $proxy.httpsProxy }}
{{- range $name, $url := dict "HTTP_PROXY" $proxy.httpProxy "HTTPS_PROXY" $proxy.httpsProxy }}
{{- if $url }}
- name: {{ $name }}
  value: {{ replace "$" "$$" $url | quote }}
{{- end }}
{{- end }}
- name: NO_PROXY
  value: {{ list $proxy.noProxy "localhost,127.0.0.1,.svc,$(KUBERNETES_SERVICE_HOST)" | compact | join "," | quote }}
{{- else if $proxy.noProxy }}
{{- fail "proxy.noProxy: does nothing without proxy.httpProxy or proxy.httpsProxy" }}
{{- end }}
{{- end -}}

{{- /* What a schema cannot say with a useful message. */}}
{{- define "kingpost.check" -}}
{{- $taken := list }}
{{- range include "kingpost.env" . | fromYamlArray }}
{{- $taken = append $taken .name }}
{{- end }}
{{- range .Values.env }}
{{- if has (upper .name) $taken }}
{{- fail (printf "env: %s is already set from image, relatedImages or proxy" .name) }}
{{- end }}
{{- end }}
{{- range $label, $_ := .Values.podLabels }}
{{- if has $label (list "app.kubernetes.io/name" "app.kubernetes.io/component") }}
{{- fail (printf "podLabels: %s is in the Deployment's selector" $label) }}
{{- end }}
{{- end }}
{{- end -}}
