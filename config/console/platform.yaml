apiVersion: console.openshift.io/v1
kind: ConsoleYAMLSample
metadata:
  name: kingpost-platform
spec:
  targetResource: {apiVersion: platform.kingpost.io/v1alpha1, kind: Platform}
  title: Shared Kafka, one address for models, and route metrics
  description: >-
    Starts three Kafka brokers for the namespaces with the label kafka=yes, and a router in front of one model server.
    It also measures every Traefik route. Set the URL of your model server.
  yaml: |
    apiVersion: platform.kingpost.io/v1alpha1
    kind: Platform
    metadata:
      name: default
    spec:
      components:
        streamline:
          managementState: Managed
          sharedCluster:
            tenantSelector:
              matchLabels:
                kafka: "yes"
        router:
          managementState: Managed
          sharedRouter:
            models:
              - name: general
                url: http://general.models.svc:8000/v1
        traefikOfficer:
          managementState: Managed
          measure:
            namespaceSelector: {}
