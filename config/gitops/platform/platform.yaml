apiVersion: platform.kingpost.io/v1alpha1
kind: Platform
metadata:
  name: default
  annotations:
    argocd.argoproj.io/sync-options: SkipDryRunOnMissingResource=true
spec:
  components:
    streamline:
      managementState: Managed
      sharedCluster:
        tenantSelector: {matchLabels: {kafka: "yes"}}
    router:
      managementState: Managed
      sharedRouter:
        models: [{name: general, url: "http://general.models.svc:8000/v1"}]
    traefikOfficer:
      managementState: Managed
      measure: {namespaceSelector: {}}
