# The default cluster, three Kafka brokers, made small and given logins.
apiVersion: streaming.streamlinelabs.dev/v1alpha1
kind: StreamlineCluster
metadata: {name: orders, namespace: shop}
spec:
  resources:
    requests: {cpu: 50m, memory: 384Mi}
    limits: {memory: 768Mi}
  authentication: {enabled: true}
---
apiVersion: streaming.streamlinelabs.dev/v1alpha1
kind: StreamlineTopic
metadata: {name: placed, namespace: shop}
spec: {clusterRef: orders}
---
apiVersion: streaming.streamlinelabs.dev/v1alpha1
kind: StreamlineUser
metadata: {name: checkout, namespace: shop}
spec:
  clusterRef: orders
  authentication: {type: scram-sha-512}
  acls:
    - {resource: Topic, name: placed, operations: [Write, Read]}
---
# An application. It knows only what the user's connection Secret says.
apiVersion: v1
kind: Pod
metadata: {name: kcat, namespace: shop}
spec:
  terminationGracePeriodSeconds: 1
  securityContext: {runAsNonRoot: true, runAsUser: 1000, fsGroup: 1000, seccompProfile: {type: RuntimeDefault}}
  containers:
    - name: kcat
      image: localhost/kcat:demo
      command: [sleep, "86400"]
      securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}
      volumeMounts: [{name: kafka, mountPath: /etc/kafka}]
  volumes: [{name: kafka, secret: {secretName: checkout-connection}}]
