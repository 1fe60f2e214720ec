{{- /* Generated from config/ by "make manifests". Do not edit. */}}
---
apiVersion: v1
kind: Service
metadata:
  labels:
    app.kubernetes.io/component: operator
    app.kubernetes.io/name: kingpost
    app.kubernetes.io/part-of: kingpost
  name: kingpost-operator
  namespace: {{ .Release.Namespace | quote }}
spec:
  ports:
  - appProtocol: http
    name: metrics
    port: 8080
    protocol: TCP
    targetPort: metrics
  selector:
    app.kubernetes.io/component: operator
    app.kubernetes.io/name: kingpost
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  labels:
    app.kubernetes.io/part-of: kingpost
  name: kingpost-operator
  namespace: {{ .Release.Namespace | quote }}
spec:
  ingress:
  - from:
    - podSelector: {}
    ports:
    - port: 8080
      protocol: TCP
  podSelector:
    matchLabels:
      app.kubernetes.io/component: operator
      app.kubernetes.io/name: kingpost
  policyTypes:
  - Ingress
