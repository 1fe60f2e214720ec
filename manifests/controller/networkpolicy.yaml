# Only the metrics are open, and the manager adds to whom. The kubelet's probes always pass, and the API server's
# address is not ours to know, so nothing is said of egress.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: kingpost
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/name: kingpost}
  policyTypes: [Ingress]
  ingress:
    - ports:
        - {port: 8080, protocol: TCP}
