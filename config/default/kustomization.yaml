apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: kingpost-system
resources:
  - namespace.yaml
  - ../crd
  - ../rbac
  - ../manager
labels:
  - pairs: {app.kubernetes.io/part-of: kingpost}
