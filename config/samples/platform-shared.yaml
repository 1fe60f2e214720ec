# A Platform that gives teams one Kafka, one address for models, and metrics on every route.
apiVersion: platform.kingpost.io/v1alpha1
kind: Platform
metadata:
  name: default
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
