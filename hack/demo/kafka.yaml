# All that the team shop writes to get a topic and a login on the shared Kafka.
apiVersion: streaming.streamlinelabs.dev/v1alpha1
kind: StreamlineTopic
metadata: {name: placed, namespace: shop}
spec: {clusterRef: shared-kafka, clusterNamespace: kingpost-services}
---
apiVersion: streaming.streamlinelabs.dev/v1alpha1
kind: StreamlineUser
metadata: {name: checkout, namespace: shop}
spec:
  clusterRef: shared-kafka
  clusterNamespace: kingpost-services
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
