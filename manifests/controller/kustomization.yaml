# What every component's controller has. A component's base adds its name and its CRDs.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - service.yaml
  - networkpolicy.yaml
  - poddisruptionbudget.yaml
  - deployment.yaml
labels:
  - pairs: {app.kubernetes.io/name: kingpost}
    includeSelectors: true
