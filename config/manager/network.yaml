apiVersion: v1
kind: Service
metadata:
  name: kingpost-operator
  labels:
    app.kubernetes.io/name: kingpost
    app.kubernetes.io/component: operator
spec:
  selector:
    app.kubernetes.io/name: kingpost
    app.kubernetes.io/component: operator
  ports:
    - {name: metrics, port: 8080, targetPort: metrics, protocol: TCP, appProtocol: http}
---
# Each component adds a policy that admits the Platform's monitoring.from.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: kingpost-operator
spec:
  podSelector:
    matchLabels:
      app.kubernetes.io/name: kingpost
      app.kubernetes.io/component: operator
  policyTypes: [Ingress]
  ingress:
    - from:
        - podSelector: {}
      ports:
        - {port: 8080, protocol: TCP}
