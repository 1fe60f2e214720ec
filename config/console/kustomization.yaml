# The samples that OpenShift's console offers beside its YAML editor. It puts the current project in place of a sample's
# namespace. Only a cluster with that console has their kind, so config/default leaves them out.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - intelligentpool.yaml
  - intelligentroute.yaml
  - platform.yaml
  - semanticrouter.yaml
  - streamlinecluster.yaml
  - streamlinetopic.yaml
  - streamlineuser.yaml
  - urlperformance.yaml
labels:
  - pairs: {app.kubernetes.io/part-of: kingpost}
