# config/samples/platform-shared.yaml, made to fit a small machine.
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
        resources:
          requests: {cpu: 50m, memory: 384Mi}
          limits: {memory: 768Mi}
    router:
      managementState: Managed
      sharedRouter:
        models: [{name: general, url: "http://general.models.svc:8000/v1"}]
      # The tests' stand-in takes the place of the vLLM Semantic Router's image, which asks for 3Gi of memory.
      patches:
        - patch: |
            apiVersion: vllm.ai/v1alpha1
            kind: SemanticRouter
            metadata: {name: shared-router}
            spec:
              image: {repository: localhost/doubles, tag: demo}
              resources: {requests: {cpu: 10m}}
    traefikOfficer:
      managementState: Managed
      measure: {namespaceSelector: {}}
