apiVersion: v1
kind: Namespace
metadata:
  name: shop
  labels:
    kafka: "yes" # The Platform's tenantSelector admits it to the shared cluster.
  # Deleting the namespace would delete the Secrets and claims that Kingpost keeps.
  annotations:
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    kustomize.toolkit.fluxcd.io/prune: disabled
