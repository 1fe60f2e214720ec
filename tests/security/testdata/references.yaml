# Between them, these set every field of the seven kinds that names another object. All named "own" exist.
apiVersion: vllm.ai/v1alpha1
kind: IntelligentPool
metadata: {name: own}
spec: {defaultModel: m, models: [{name: m}]}
---
apiVersion: vllm.ai/v1alpha1
kind: SemanticRouter
metadata: {name: chat}
spec:
  vllmEndpoints:
    - name: a
      model: m
      backend:
        type: service
        service: {name: own, namespace: default, port: 443}
        tls: {caSecretRef: {name: own, key: ca.crt}}
        apiKeySecretRef: {name: own, key: password}
    - {name: b, model: m, backend: {type: kserve, inferenceServiceName: own}}
    - {name: c, model: m, backend: {type: llamastack, discoveryLabels: {app: own}}}
  config:
    semantic_cache: {backend_type: redis, redis: {connection: {host: h, password_secret_ref: {name: own, key: password}}}}
  env:
    - {name: A, valueFrom: {secretKeyRef: {name: own, key: password}}}
    - {name: B, valueFrom: {configMapKeyRef: {name: own, key: value}}}
  poolRef: own
  clients: [{name: c, keySecretRef: {name: own, key: password}}]
  limitStore: {address: "h:1", passwordSecretRef: {name: own, key: password}, tls: {caSecretRef: {name: own, key: ca.crt}}}
  imagePullSecrets: [{name: own}]
  priorityClassName: own
  serviceAccount: {create: false, name: own}
  persistence: {existingClaim: own}
  ingress: {enabled: true, className: own, hosts: [{paths: [{path: /}]}], tls: [{secretName: own}]}
  gateway: {existingRef: {name: own, namespace: default, sectionName: own}}
  openshift: {routes: {enabled: true, tls: {termination: passthrough, secretName: own}}}
---
apiVersion: vllm.ai/v1alpha1
kind: SemanticRouter
metadata: {name: valkey}
spec:
  config:
    semantic_cache: {backend_type: valkey, valkey: {connection: {host: h, password_secret_ref: {name: own, key: password}}}}
  serviceAccount: {name: made}
  persistence: {storageClassName: own}
---
apiVersion: vllm.ai/v1alpha1
kind: SemanticRouter
metadata: {name: qdrant}
spec:
  config:
    semantic_cache: {backend_type: qdrant, qdrant: {host: h, api_key_secret_ref: {name: own, key: password}}}
---
apiVersion: vllm.ai/v1alpha1
kind: SemanticRouter
metadata: {name: milvus}
spec:
  config:
    semantic_cache:
      backend_type: milvus
      milvus: {connection: {host: h, auth: {enabled: true, username: u, password_secret_ref: {name: own, key: password}}}}
---
apiVersion: streaming.streamlinelabs.dev/v1alpha1
kind: StreamlineCluster
metadata: {name: secure}
spec:
  image: example.test/streamline
  tls: {enabled: true, mtlsEnabled: true, secretName: own, caSecretName: own}
  env:
    - {name: A, valueFrom: {secretKeyRef: {name: own, key: password}}}
    - {name: B, valueFrom: {configMapKeyRef: {name: own, key: value}}}
  serviceAccountName: own
  priorityClassName: own
  storage: {storageClassName: own}
---
apiVersion: streaming.streamlinelabs.dev/v1alpha1
kind: StreamlineUser
metadata: {name: checkout}
spec:
  clusterRef: orders
  authentication: {type: scram-sha-512, credentials: {secretRef: own}}
---
apiVersion: streaming.streamlinelabs.dev/v1alpha1
kind: StreamlineTopic
metadata: {name: placed}
spec: {clusterRef: orders}
---
apiVersion: traefikofficer.io/v1alpha1
kind: UrlPerformance
metadata: {name: storefront}
spec:
  targetRef: {name: own, namespace: default}
---
apiVersion: streaming.streamlinelabs.dev/v1alpha1
kind: StreamlineCluster
metadata: {name: listening}
spec:
  replicas: 1
  listeners:
    - {name: outside, type: TLSRoute, host: "{broker}.kafka.example.com", secretName: own-rsa, gateway: {name: own, namespace: default, sectionName: own}}
---
apiVersion: streaming.streamlinelabs.dev/v1alpha1
kind: StreamlineCluster
metadata: {name: shared}
spec:
  replicas: 1
  authentication: {enabled: true}
  controllers: {storage: {storageClassName: own}}
  tenants: {namespaceSelector: {}, assignments: [{namespace: default, uid: unknown}]}
---
apiVersion: streaming.streamlinelabs.dev/v1alpha1
kind: StreamlineTopic
metadata: {name: elsewhere}
spec: {clusterRef: shared, clusterNamespace: default, grants: [{namespace: default, operations: [Read]}]}
---
apiVersion: streaming.streamlinelabs.dev/v1alpha1
kind: StreamlineUser
metadata: {name: elsewhere}
spec: {clusterRef: shared, clusterNamespace: default, authentication: {type: scram-sha-512}}
