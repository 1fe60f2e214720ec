apiVersion: v1
kind: Namespace
metadata:
  name: kingpost-system
  labels:
    pod-security.kubernetes.io/enforce: restricted
