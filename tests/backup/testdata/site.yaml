# What users and the controllers have written to a namespace and to its tenant.
apiVersion: streaming.streamlinelabs.dev/v1alpha1
kind: StreamlineCluster
metadata: {name: events}
spec:
  replicas: 2
  authentication: {enabled: true}
  tls: {enabled: true, secretName: own-certificate}
  env: [{name: KAFKA_NUM_IO_THREADS, valueFrom: {configMapKeyRef: {name: tuning, key: threads}}}]
  tenants: {namespaceSelector: {}}
---
{apiVersion: streaming.streamlinelabs.dev/v1alpha1, kind: StreamlineTopic, metadata: {name: placed}, spec: {clusterRef: events}}
---
apiVersion: vllm.ai/v1alpha1
kind: SemanticRouter
metadata: {name: chat}
spec:
  persistence: {enabled: true, existingClaim: weights}
  imagePullSecrets: [{name: registry}]
  vllmEndpoints:
    - {name: general, model: general, backend: {type: external, url: "https://models.example.com", apiKeySecretRef: {name: provider, key: key}}}
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: events, annotations: {kingpost.io/owner: StreamlineCluster/NAMESPACE/events}}
spec:
  replicas: 2
  selector: {matchLabels: &labels {app: events}}
  template: {metadata: {labels: *labels}, spec: {containers: [{name: kafka, image: kafka}]}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: data-events-0, annotations: {kingpost.io/owner: StreamlineCluster/NAMESPACE/events, pv.kubernetes.io/bind-completed: "yes"}}
spec: {storageClassName: copied, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: data-events-1, annotations: {kingpost.io/owner: StreamlineCluster/NAMESPACE/events}}
spec: {storageClassName: copied, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: weights}
spec: {storageClassName: copied, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: unrelated}
spec: {storageClassName: copied, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
apiVersion: v1
kind: Secret
metadata: {name: events-admin, annotations: {kingpost.io/owner: StreamlineCluster/NAMESPACE/events}}
stringData: {seed: first}
---
apiVersion: v1
kind: Secret
metadata: {name: events-tenants, annotations: {kingpost.io/owner: StreamlineCluster/NAMESPACE/events}}
stringData: {prefixes.json: '{"TENANT":{"uid":"TENANT_UID"}}'}
---
apiVersion: v1
kind: Secret
metadata:
  name: chat-client-app
  annotations: {kingpost.io/owner: SemanticRouter/NAMESPACE/chat}
  ownerReferences: [{apiVersion: vllm.ai/v1alpha1, kind: SemanticRouter, name: chat, uid: gone}]
stringData: {key: kp-first}
---
{apiVersion: v1, kind: Secret, metadata: {name: own-certificate}, stringData: {tls.key: first}}
---
{apiVersion: v1, kind: Secret, metadata: {name: registry}, stringData: {login: first}}
---
{apiVersion: v1, kind: Secret, metadata: {name: provider}, stringData: {key: first}}
---
# A topic's spec has this name too, and not as that of a Secret.
{apiVersion: v1, kind: Secret, metadata: {name: events}, stringData: {key: unrelated}}
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: tuning}, data: {threads: "4"}}
---
apiVersion: streaming.streamlinelabs.dev/v1alpha1
kind: StreamlineTopic
metadata: {name: carts, namespace: TENANT}
spec: {clusterRef: events, clusterNamespace: NAMESPACE}
---
apiVersion: streaming.streamlinelabs.dev/v1alpha1
kind: StreamlineTopic
metadata: {name: elsewhere, namespace: TENANT}
spec: {clusterRef: other}
---
apiVersion: streaming.streamlinelabs.dev/v1alpha1
kind: StreamlineUser
metadata: {name: checkout, namespace: TENANT}
spec: {clusterRef: events, clusterNamespace: NAMESPACE, authentication: {type: scram-sha-512}}
---
apiVersion: v1
kind: Secret
metadata: {name: checkout-credentials, namespace: TENANT, annotations: {kingpost.io/owner: StreamlineUser/TENANT/checkout}}
stringData: {password: first}
---
{apiVersion: v1, kind: Secret, metadata: {name: unrelated, namespace: TENANT}, stringData: {key: unrelated}}
