apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - ../../default
images:
  - {name: kingpost, newName: registry.example.com/kingpost, newTag: 0.2.0}
patches:
  # Argo CD then creates the manager before the resources that need it, and deletes it after them.
  - target: {kind: .*}
    patch: |
      kind: any
      metadata:
        name: any
        annotations:
          argocd.argoproj.io/sync-wave: "-1"
