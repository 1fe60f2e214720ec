# Every field of the spec, with quantities that are not in their canonical form.
apiVersion: platform.kingpost.io/v1alpha1
kind: Platform
metadata:
  name: default
spec:
  scheduling: &scheduling
    nodeSelector: {pool: infra}
    priorityClassName: high
    tolerations:
      - {key: infra}
      - {key: spot, operator: Equal, value: "yes", effect: NoExecute, tolerationSeconds: 60}
  images:
    mirrors: [{source: quay.io, mirror: mirror.example.test/quay}]
    pullSecrets: [{name: mirror}]
  proxy: {httpProxy: "http://proxy.example.test:3128", httpsProxy: "http://proxy.example.test:3128", noProxy: .example.test, shareCredentials: true}
  trustedCABundle: BUNDLE
  monitoring:
    managementState: Managed
    labels: {release: prometheus}
    interval: 60s
    tracing: {endpoint: "http://collector.example.test:4318"}
    from:
      - namespaceSelector: {matchLabels: {team: sre}, matchExpressions: [{key: tier, operator: In, values: [a]}]}
        podSelector: {matchLabels: {app: prometheus}, matchExpressions: [{key: tier, operator: In, values: [a]}]}
      - ipBlock: {cidr: 10.0.0.0/8, except: [10.1.0.0/16]}
  rollout: {maxConcurrent: 2}
  components:
    router:
      <<: &component
        managementState: Managed
        replicas: 2
        logLevel: debug
        resources:
          requests: {cpu: "0.5", memory: 1024Mi}
          limits: {cpu: 1, memory: 2048Mi}
        scheduling: *scheduling
        patches:
          - patch: '[{"op": "add", "path": "/spec/minReadySeconds", "value": 5}]'
            target: {group: apps, version: v1, kind: Deployment, namespace: ".*", name: "kingpost-.*", labelSelector: app.kubernetes.io/name, annotationSelector: "!other"}
      sharedRouter:
        namespace: default
        models:
          - {name: general, url: "http://general.models.svc:8000/v1", providerModel: large, apiKeySecretRef: {name: keys, key: vendor}}
        clients:
          - name: search
            keySecretRef: {name: keys, key: search}
            models: [general]
            limits: {requestsPerMinute: 1, requestsPerDay: 2, tokensPerMinute: 3, tokensPerDay: 4}
        routeRefs: [support]
    streamline:
      <<: *component
      sharedCluster:
        namespace: default
        tenantSelector: &selector {matchLabels: {kafka: "yes"}, matchExpressions: [{key: tier, operator: In, values: [a]}]}
        replicas: 3
        storage: {size: 1024Mi, storageClassName: fast}
        resources:
          requests: {cpu: "0.5", memory: 1024Mi}
          limits: {cpu: 1, memory: 2048Mi}
    traefikOfficer:
      <<: *component
      measure: {namespaceSelector: *selector}
      window: 300s
      crossNamespaceFrom: [monitoring]
      sources:
        - {name: plain, pods: {namespace: default}}
        - {name: edge, pods: {namespace: default, selector: app=edge, container: traefik}}
        - {name: busy, file: {claimName: logs, path: access.log}}
        - {name: pushed, otlp: {namespace: default, selector: app=pushing}}
