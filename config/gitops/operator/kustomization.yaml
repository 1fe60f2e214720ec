apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - ../../default
images:
  - {name: kingpost, newName: registry.example.com/kingpost, newTag: 0.2.0}
