# Recorded by "make test-upgrade". Do not edit.
---
apiVersion: v1
kind: Namespace
metadata:
  labels:
    kubernetes.io/metadata.name: kafka
  managedFields: null
  name: kafka
  uid: 206a6645-7251-44a5-8c98-d090b4be93bf
spec:
  finalizers:
  - kubernetes
---
apiVersion: v1
kind: Namespace
metadata:
  labels:
    kubernetes.io/metadata.name: shop
  managedFields: null
  name: shop
  uid: b45737ec-ab9e-47d1-9d22-e1a9cd650235
spec:
  finalizers:
  - kubernetes
---
apiVersion: platform.kingpost.io/v1alpha1
kind: Platform
metadata:
  managedFields: [{"manager":"admin","operation":"Apply","apiVersion":"platform.kingpost.io/v1alpha1","time":"2026-12-31T06:53:38Z","fieldsType":"FieldsV1","fieldsV1":{"f:spec":{"f:components":{"f:router":{"f:managementState":{}},"f:streamline":{"f:managementState":{}},"f:traefikOfficer":{"f:managementState":{}}}}}},{"manager":"kingpost-operator","operation":"Update","apiVersion":"platform.kingpost.io/v1alpha1","time":"2026-12-31T06:53:46Z","fieldsType":"FieldsV1","fieldsV1":{"f:status":{"f:components":{".":{},"f:router":{".":{},"f:message":{},"f:namespace":{},"f:phase":{},"f:routes":{},"f:services":{},"f:version":{}},"f:streamline":{".":{},"f:message":{},"f:namespace":{},"f:phase":{},"f:routes":{},"f:services":{},"f:version":{}},"f:traefikOfficer":{".":{},"f:message":{},"f:namespace":{},"f:phase":{},"f:routes":{},"f:services":{},"f:version":{}}},"f:conditions":{".":{},"k:{\"type\":\"Ready\"}":{".":{},"f:lastTransitionTime":{},"f:message":{},"f:observedGeneration":{},"f:reason":{},"f:status":{},"f:type":{}},"k:{\"type\":\"Reconciling\"}":{".":{},"f:lastTransitionTime":{},"f:message":{},"f:observedGeneration":{},"f:reason":{},"f:status":{},"f:type":{}},"k:{\"type\":\"RouterMonitored\"}":{".":{},"f:lastTransitionTime":{},"f:message":{},"f:observedGeneration":{},"f:reason":{},"f:status":{},"f:type":{}},"k:{\"type\":\"RouterReady\"}":{".":{},"f:lastTransitionTime":{},"f:message":{},"f:observedGeneration":{},"f:reason":{},"f:status":{},"f:type":{}},"k:{\"type\":\"Stalled\"}":{".":{},"f:lastTransitionTime":{},"f:message":{},"f:observedGeneration":{},"f:reason":{},"f:status":{},"f:type":{}},"k:{\"type\":\"StreamlineMonitored\"}":{".":{},"f:lastTransitionTime":{},"f:message":{},"f:observedGeneration":{},"f:reason":{},"f:status":{},"f:type":{}},"k:{\"type\":\"StreamlineReady\"}":{".":{},"f:lastTransitionTime":{},"f:message":{},"f:observedGeneration":{},"f:reason":{},"f:status":{},"f:type":{}},"k:{\"type\":\"TraefikOfficerMonitored\"}":{".":{},"f:lastTransitionTime":{},"f:message":{},"f:observedGeneration":{},"f:reason":{},"f:status":{},"f:type":{}},"k:{\"type\":\"TraefikOfficerReady\"}":{".":{},"f:lastTransitionTime":{},"f:message":{},"f:observedGeneration":{},"f:reason":{},"f:status":{},"f:type":{}},"k:{\"type\":\"TraefikOfficerSourcesFound\"}":{".":{},"f:lastTransitionTime":{},"f:message":{},"f:observedGeneration":{},"f:reason":{},"f:status":{},"f:type":{}}},"f:observedGeneration":{},"f:observedImage":{},"f:phase":{}}},"subresource":"status"}]
  name: default
  uid: 916a84f4-2a04-4906-8d50-1cdfcd9cf796
spec:
  components:
    router:
      managementState: Managed
    streamline:
      managementState: Managed
    traefikOfficer:
      managementState: Managed
status:
  components:
    router:
      message: its controller is running
      namespace: kingpost-system
      phase: Ready
      routes:
      - http://kingpost-router.kingpost-system.svc:8080
      services:
      - kingpost-router
      version: 0.1.0
    streamline:
      message: its controller is running
      namespace: kingpost-system
      phase: Ready
      routes:
      - http://kingpost-streamline.kingpost-system.svc:8080
      services:
      - kingpost-streamline
      version: 0.1.0
    traefikOfficer:
      message: its controller is running
      namespace: kingpost-system
      phase: Ready
      routes:
      - http://kingpost-traefik-officer.kingpost-system.svc:8080
      - http://kingpost-traefik-officer.kingpost-system.svc:8084
      services:
      - kingpost-traefik-officer
      version: 0.1.0
  conditions:
  - lastTransitionTime: "2026-12-31T06:53:46Z"
    message: its controller is running
    observedGeneration: 1
    reason: RolledOut
    status: "True"
    type: RouterReady
  - lastTransitionTime: "2026-12-31T06:53:43Z"
    message: its controller is running
    observedGeneration: 1
    reason: RolledOut
    status: "True"
    type: TraefikOfficerReady
  - lastTransitionTime: "2026-12-31T06:53:46Z"
    message: its controller is running
    observedGeneration: 1
    reason: RolledOut
    status: "True"
    type: StreamlineReady
  - lastTransitionTime: "2026-12-31T06:53:46Z"
    message: 'ready: router, traefik-officer, streamline'
    observedGeneration: 1
    reason: ComponentsReady
    status: "True"
    type: Ready
  - lastTransitionTime: "2026-12-31T06:53:46Z"
    message: ""
    observedGeneration: 1
    reason: ComponentsReady
    status: "False"
    type: Reconciling
  - lastTransitionTime: "2026-12-31T06:53:38Z"
    message: ""
    observedGeneration: 1
    reason: ComponentsReady
    status: "False"
    type: Stalled
  - lastTransitionTime: "2026-12-31T06:53:40Z"
    message: 'source traefik: namespace traefik does not exist'
    observedGeneration: 1
    reason: NamespaceMissing
    status: "False"
    type: TraefikOfficerSourcesFound
  - lastTransitionTime: "2026-12-31T06:53:40Z"
    message: monitoring waits for the cluster to serve ServiceMonitor and PrometheusRule
    observedGeneration: 1
    reason: KindMissing
    status: "False"
    type: TraefikOfficerMonitored
  - lastTransitionTime: "2026-12-31T06:53:41Z"
    message: monitoring waits for the cluster to serve ServiceMonitor and PrometheusRule
    observedGeneration: 1
    reason: KindMissing
    status: "False"
    type: StreamlineMonitored
  - lastTransitionTime: "2026-12-31T06:53:42Z"
    message: monitoring waits for the cluster to serve ServiceMonitor and PrometheusRule
    observedGeneration: 1
    reason: KindMissing
    status: "False"
    type: RouterMonitored
  observedGeneration: 1
  observedImage: localhost/kingpost:0.1.0
  phase: Ready
---
apiVersion: components.kingpost.io/v1alpha1
kind: Router
metadata:
  annotations:
    kingpost.io/spec: c7234eae5daea936
  labels:
    app.kubernetes.io/managed-by: kingpost
  managedFields: [{"manager":"kingpost-operator","operation":"Update","apiVersion":"components.kingpost.io/v1alpha1","time":"2026-12-31T06:53:38Z","fieldsType":"FieldsV1","fieldsV1":{"f:metadata":{"f:annotations":{".":{},"f:kingpost.io/spec":{}},"f:labels":{".":{},"f:app.kubernetes.io/managed-by":{}},"f:ownerReferences":{".":{},"k:{\"uid\":\"916a84f4-2a04-4906-8d50-1cdfcd9cf796\"}":{}}},"f:spec":{".":{},"f:managementState":{}}}},{"manager":"kingpost-operator","operation":"Update","apiVersion":"components.kingpost.io/v1alpha1","time":"2026-12-31T06:53:46Z","fieldsType":"FieldsV1","fieldsV1":{"f:status":{"f:conditions":{".":{},"k:{\"type\":\"Monitored\"}":{".":{},"f:lastTransitionTime":{},"f:message":{},"f:observedGeneration":{},"f:reason":{},"f:status":{},"f:type":{}},"k:{\"type\":\"Ready\"}":{".":{},"f:lastTransitionTime":{},"f:message":{},"f:observedGeneration":{},"f:reason":{},"f:status":{},"f:type":{}},"k:{\"type\":\"Reconciling\"}":{".":{},"f:lastTransitionTime":{},"f:message":{},"f:observedGeneration":{},"f:reason":{},"f:status":{},"f:type":{}},"k:{\"type\":\"Stalled\"}":{".":{},"f:lastTransitionTime":{},"f:message":{},"f:observedGeneration":{},"f:reason":{},"f:status":{},"f:type":{}}},"f:inventory":{},"f:namespace":{},"f:observedGeneration":{},"f:observedImage":{},"f:phase":{},"f:routes":{},"f:services":{},"f:version":{}}},"subresource":"status"}]
  name: default
  ownerReferences:
  - apiVersion: platform.kingpost.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: Platform
    name: default
    uid: 916a84f4-2a04-4906-8d50-1cdfcd9cf796
  uid: 133f4170-fc96-41fc-b96c-c5641a14dd29
spec:
  managementState: Managed
status:
  conditions:
  - lastTransitionTime: "2026-12-31T06:53:41Z"
    message: monitoring waits for the cluster to serve ServiceMonitor and PrometheusRule
    observedGeneration: 1
    reason: KindMissing
    status: "False"
    type: Monitored
  - lastTransitionTime: "2026-12-31T06:53:46Z"
    message: its controller is running
    observedGeneration: 1
    reason: RolledOut
    status: "True"
    type: Ready
  - lastTransitionTime: "2026-12-31T06:53:46Z"
    message: ""
    observedGeneration: 1
    reason: RolledOut
    status: "False"
    type: Reconciling
  - lastTransitionTime: "2026-12-31T06:53:41Z"
    message: ""
    observedGeneration: 1
    reason: RolledOut
    status: "False"
    type: Stalled
  inventory:
  - apiVersion: apiextensions.k8s.io/v1
    digest: d058dbb14ddd6f03
    kind: CustomResourceDefinition
    name: semanticrouters.vllm.ai
    uid: 3dfb8ce4-1629-40e3-b597-aea02fbf6663
  - apiVersion: v1
    digest: 40d5be7c5a4996d0
    kind: Service
    name: kingpost-router
    namespace: kingpost-system
    uid: 3ab86b5d-ef53-4d40-8431-cbdfa8d2e1bb
  - apiVersion: networking.k8s.io/v1
    digest: 6e91e28848523f42
    kind: NetworkPolicy
    name: kingpost-router
    namespace: kingpost-system
    uid: 010eed89-b6d2-43f5-8e55-fee662f4c3fc
  - apiVersion: apps/v1
    digest: 26414389c43b910e
    kind: Deployment
    name: kingpost-router
    namespace: kingpost-system
    uid: 9ab67aa6-b816-4199-8570-ea984d96331c
  - apiVersion: v1
    digest: 4830dda47fd7f30d
    kind: ConfigMap
    name: kingpost-router-dashboard
    namespace: kingpost-system
    uid: 6767bd62-67ee-4804-b83f-4ad5f31720a1
  namespace: kingpost-system
  observedGeneration: 1
  observedImage: localhost/kingpost:0.1.0
  phase: Ready
  routes:
  - http://kingpost-router.kingpost-system.svc:8080
  services:
  - kingpost-router
  version: 0.1.0
---
apiVersion: components.kingpost.io/v1alpha1
kind: Streamline
metadata:
  annotations:
    kingpost.io/spec: c7234eae5daea936
  labels:
    app.kubernetes.io/managed-by: kingpost
  managedFields: [{"manager":"kingpost-operator","operation":"Update","apiVersion":"components.kingpost.io/v1alpha1","time":"2026-12-31T06:53:38Z","fieldsType":"FieldsV1","fieldsV1":{"f:metadata":{"f:annotations":{".":{},"f:kingpost.io/spec":{}},"f:labels":{".":{},"f:app.kubernetes.io/managed-by":{}},"f:ownerReferences":{".":{},"k:{\"uid\":\"916a84f4-2a04-4906-8d50-1cdfcd9cf796\"}":{}}},"f:spec":{".":{},"f:managementState":{}}}},{"manager":"kingpost-operator","operation":"Update","apiVersion":"components.kingpost.io/v1alpha1","time":"2026-12-31T06:53:46Z","fieldsType":"FieldsV1","fieldsV1":{"f:status":{"f:conditions":{".":{},"k:{\"type\":\"Monitored\"}":{".":{},"f:lastTransitionTime":{},"f:message":{},"f:observedGeneration":{},"f:reason":{},"f:status":{},"f:type":{}},"k:{\"type\":\"Ready\"}":{".":{},"f:lastTransitionTime":{},"f:message":{},"f:observedGeneration":{},"f:reason":{},"f:status":{},"f:type":{}},"k:{\"type\":\"Reconciling\"}":{".":{},"f:lastTransitionTime":{},"f:message":{},"f:observedGeneration":{},"f:reason":{},"f:status":{},"f:type":{}},"k:{\"type\":\"Stalled\"}":{".":{},"f:lastTransitionTime":{},"f:message":{},"f:observedGeneration":{},"f:reason":{},"f:status":{},"f:type":{}}},"f:inventory":{},"f:namespace":{},"f:observedGeneration":{},"f:observedImage":{},"f:phase":{},"f:routes":{},"f:services":{},"f:version":{}}},"subresource":"status"}]
  name: default
  ownerReferences:
  - apiVersion: platform.kingpost.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: Platform
    name: default
    uid: 916a84f4-2a04-4906-8d50-1cdfcd9cf796
  uid: e6a7a832-783a-4a5d-b6d7-9679649209da
spec:
  managementState: Managed
status:
  conditions:
  - lastTransitionTime: "2026-12-31T06:53:41Z"
    message: monitoring waits for the cluster to serve ServiceMonitor and PrometheusRule
    observedGeneration: 1
    reason: KindMissing
    status: "False"
    type: Monitored
  - lastTransitionTime: "2026-12-31T06:53:46Z"
    message: its controller is running
    observedGeneration: 1
    reason: RolledOut
    status: "True"
    type: Ready
  - lastTransitionTime: "2026-12-31T06:53:46Z"
    message: ""
    observedGeneration: 1
    reason: RolledOut
    status: "False"
    type: Reconciling
  - lastTransitionTime: "2026-12-31T06:53:41Z"
    message: ""
    observedGeneration: 1
    reason: RolledOut
    status: "False"
    type: Stalled
  inventory:
  - apiVersion: apiextensions.k8s.io/v1
    digest: f5a69a68795dbe30
    kind: CustomResourceDefinition
    name: streamlineclusters.streaming.streamlinelabs.dev
    uid: 6faf2606-6daa-4228-834b-43f61070265e
  - apiVersion: apiextensions.k8s.io/v1
    digest: 1dbefa72d00f5b86
    kind: CustomResourceDefinition
    name: streamlinetopics.streaming.streamlinelabs.dev
    uid: 83496420-fb33-4171-b7d0-3c3a24903f98
  - apiVersion: apiextensions.k8s.io/v1
    digest: 6ddaf0a968eabc64
    kind: CustomResourceDefinition
    name: streamlineusers.streaming.streamlinelabs.dev
    uid: 86218891-cd44-4b13-ad3f-e444d73cf65f
  - apiVersion: v1
    digest: cf7ca7bb14b1afe0
    kind: Service
    name: kingpost-streamline
    namespace: kingpost-system
    uid: b9ed7c2f-6e0b-4c6e-bfae-14a48123c067
  - apiVersion: networking.k8s.io/v1
    digest: 8e6acae703f2a736
    kind: NetworkPolicy
    name: kingpost-streamline
    namespace: kingpost-system
    uid: ef011b3b-11ab-47cc-8eaa-47c02d7556c9
  - apiVersion: apps/v1
    digest: fde31dfba28362e5
    kind: Deployment
    name: kingpost-streamline
    namespace: kingpost-system
    uid: 5b69a9ce-a3b0-43e7-84c4-2c3189a76889
  - apiVersion: v1
    digest: ba34851e35a9978b
    kind: ConfigMap
    name: kingpost-streamline-dashboard
    namespace: kingpost-system
    uid: db4295a2-67fe-440a-b434-c0db43562942
  namespace: kingpost-system
  observedGeneration: 1
  observedImage: localhost/kingpost:0.1.0
  phase: Ready
  routes:
  - http://kingpost-streamline.kingpost-system.svc:8080
  services:
  - kingpost-streamline
  version: 0.1.0
---
apiVersion: components.kingpost.io/v1alpha1
kind: TraefikOfficer
metadata:
  annotations:
    kingpost.io/spec: c7234eae5daea936
  labels:
    app.kubernetes.io/managed-by: kingpost
  managedFields: [{"manager":"kingpost-operator","operation":"Update","apiVersion":"components.kingpost.io/v1alpha1","time":"2026-12-31T06:53:38Z","fieldsType":"FieldsV1","fieldsV1":{"f:metadata":{"f:annotations":{".":{},"f:kingpost.io/spec":{}},"f:labels":{".":{},"f:app.kubernetes.io/managed-by":{}},"f:ownerReferences":{".":{},"k:{\"uid\":\"916a84f4-2a04-4906-8d50-1cdfcd9cf796\"}":{}}},"f:spec":{".":{},"f:managementState":{}}}},{"manager":"kingpost-operator","operation":"Update","apiVersion":"components.kingpost.io/v1alpha1","time":"2026-12-31T06:53:43Z","fieldsType":"FieldsV1","fieldsV1":{"f:status":{"f:conditions":{".":{},"k:{\"type\":\"Monitored\"}":{".":{},"f:lastTransitionTime":{},"f:message":{},"f:observedGeneration":{},"f:reason":{},"f:status":{},"f:type":{}},"k:{\"type\":\"Ready\"}":{".":{},"f:lastTransitionTime":{},"f:message":{},"f:observedGeneration":{},"f:reason":{},"f:status":{},"f:type":{}},"k:{\"type\":\"Reconciling\"}":{".":{},"f:lastTransitionTime":{},"f:message":{},"f:observedGeneration":{},"f:reason":{},"f:status":{},"f:type":{}},"k:{\"type\":\"SourcesFound\"}":{".":{},"f:lastTransitionTime":{},"f:message":{},"f:observedGeneration":{},"f:reason":{},"f:status":{},"f:type":{}},"k:{\"type\":\"Stalled\"}":{".":{},"f:lastTransitionTime":{},"f:message":{},"f:observedGeneration":{},"f:reason":{},"f:status":{},"f:type":{}}},"f:inventory":{},"f:namespace":{},"f:observedGeneration":{},"f:observedImage":{},"f:phase":{},"f:routes":{},"f:services":{},"f:version":{}}},"subresource":"status"}]
  name: default
  ownerReferences:
  - apiVersion: platform.kingpost.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: Platform
    name: default
    uid: 916a84f4-2a04-4906-8d50-1cdfcd9cf796
  uid: 33fe1d81-4a99-47f4-af9c-cafb11fec228
spec:
  managementState: Managed
status:
  conditions:
  - lastTransitionTime: "2026-12-31T06:53:40Z"
    message: 'source traefik: namespace traefik does not exist'
    observedGeneration: 1
    reason: NamespaceMissing
    status: "False"
    type: SourcesFound
  - lastTransitionTime: "2026-12-31T06:53:40Z"
    message: monitoring waits for the cluster to serve ServiceMonitor and PrometheusRule
    observedGeneration: 1
    reason: KindMissing
    status: "False"
    type: Monitored
  - lastTransitionTime: "2026-12-31T06:53:43Z"
    message: its controller is running
    observedGeneration: 1
    reason: RolledOut
    status: "True"
    type: Ready
  - lastTransitionTime: "2026-12-31T06:53:43Z"
    message: ""
    observedGeneration: 1
    reason: RolledOut
    status: "False"
    type: Reconciling
  - lastTransitionTime: "2026-12-31T06:53:40Z"
    message: ""
    observedGeneration: 1
    reason: RolledOut
    status: "False"
    type: Stalled
  inventory:
  - apiVersion: apiextensions.k8s.io/v1
    digest: ad00f1bd0a2cf9a0
    kind: CustomResourceDefinition
    name: urlperformances.traefikofficer.io
    uid: 8830899e-2a01-4eb0-8c89-2ca97a0fb3bd
  - apiVersion: v1
    digest: 30146f2321a93650
    kind: Service
    name: kingpost-traefik-officer
    namespace: kingpost-system
    uid: 5f6c931e-cb5a-4c8d-b0dc-9f3033873a24
  - apiVersion: networking.k8s.io/v1
    digest: 788a8068501cae07
    kind: NetworkPolicy
    name: kingpost-traefik-officer
    namespace: kingpost-system
    uid: 60192919-504c-4a50-a0a3-b17721267410
  - apiVersion: apps/v1
    digest: 8d0d5da728305ad0
    kind: Deployment
    name: kingpost-traefik-officer
    namespace: kingpost-system
    uid: 6e625e30-9f83-41fa-b48e-48ba5781dc54
  - apiVersion: v1
    digest: 8d2d052e4512846e
    kind: ConfigMap
    name: kingpost-traefik-officer-dashboard
    namespace: kingpost-system
    uid: 203e9cb8-f75e-448d-a2f8-0a335356a213
  namespace: kingpost-system
  observedGeneration: 1
  observedImage: localhost/kingpost:0.1.0
  phase: Ready
  routes:
  - http://kingpost-traefik-officer.kingpost-system.svc:8080
  - http://kingpost-traefik-officer.kingpost-system.svc:8084
  services:
  - kingpost-traefik-officer
  version: 0.1.0
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  annotations:
    argocd.argoproj.io/compare-options: IgnoreExtraneous
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    kingpost.io/cluster-id: AZmkCROATKkl91rlzEtzEg
    kingpost.io/engine: Kafka
    kingpost.io/owner: StreamlineCluster/kafka/events
    kingpost.io/render: 43e4e4817516287b
    pv.kubernetes.io/bind-completed: "yes"
    pv.kubernetes.io/bound-by-controller: "yes"
    volume.beta.kubernetes.io/storage-provisioner: lab/local
    volume.kubernetes.io/storage-provisioner: lab/local
  finalizers:
  - kubernetes.io/pvc-protection
  labels:
    app.kubernetes.io/component: broker
    app.kubernetes.io/instance: events
    app.kubernetes.io/managed-by: streamline-operator
    app.kubernetes.io/name: streamline
  managedFields: [{"manager":"kingpost","operation":"Apply","apiVersion":"v1","time":"2026-12-31T06:54:34Z","fieldsType":"FieldsV1","fieldsV1":{"f:metadata":{"f:annotations":{"f:argocd.argoproj.io/compare-options":{},"f:argocd.argoproj.io/sync-options":{},"f:kingpost.io/cluster-id":{},"f:kingpost.io/engine":{},"f:kingpost.io/owner":{},"f:kingpost.io/render":{}},"f:labels":{"f:app.kubernetes.io/component":{},"f:app.kubernetes.io/instance":{},"f:app.kubernetes.io/managed-by":{},"f:app.kubernetes.io/name":{}}},"f:spec":{"f:accessModes":{},"f:resources":{"f:requests":{"f:storage":{}}}}}},{"manager":"kube-controller-manager","operation":"Update","apiVersion":"v1","time":"2026-12-31T06:54:15Z","fieldsType":"FieldsV1","fieldsV1":{"f:metadata":{"f:annotations":{"f:pv.kubernetes.io/bind-completed":{},"f:pv.kubernetes.io/bound-by-controller":{},"f:volume.beta.kubernetes.io/storage-provisioner":{},"f:volume.kubernetes.io/storage-provisioner":{}}},"f:spec":{"f:volumeName":{}}}},{"manager":"kube-controller-manager","operation":"Update","apiVersion":"v1","time":"2026-12-31T06:54:15Z","fieldsType":"FieldsV1","fieldsV1":{"f:status":{"f:accessModes":{},"f:capacity":{".":{},"f:storage":{}},"f:phase":{}}},"subresource":"status"}]
  name: data-events-0
  namespace: kafka
  uid: e714794d-7cfb-4dbb-b687-a5d6398d6d26
spec:
  accessModes:
  - ReadWriteOnce
  resources:
    requests:
      storage: 10Gi
  storageClassName: standard
  volumeMode: Filesystem
  volumeName: pvc-e714794d-7cfb-4dbb-b687-a5d6398d6d26
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  annotations:
    argocd.argoproj.io/compare-options: IgnoreExtraneous
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    kingpost.io/cluster-id: AZmkCROATKkl91rlzEtzEg
    kingpost.io/engine: Kafka
    kingpost.io/owner: StreamlineCluster/kafka/events
    kingpost.io/render: 0f3b84e0412683b8
    pv.kubernetes.io/bind-completed: "yes"
    pv.kubernetes.io/bound-by-controller: "yes"
    volume.beta.kubernetes.io/storage-provisioner: lab/local
    volume.kubernetes.io/storage-provisioner: lab/local
  finalizers:
  - kubernetes.io/pvc-protection
  labels:
    app.kubernetes.io/component: broker
    app.kubernetes.io/instance: events
    app.kubernetes.io/managed-by: streamline-operator
    app.kubernetes.io/name: streamline
  managedFields: [{"manager":"kingpost","operation":"Apply","apiVersion":"v1","time":"2026-12-31T06:54:34Z","fieldsType":"FieldsV1","fieldsV1":{"f:metadata":{"f:annotations":{"f:argocd.argoproj.io/compare-options":{},"f:argocd.argoproj.io/sync-options":{},"f:kingpost.io/cluster-id":{},"f:kingpost.io/engine":{},"f:kingpost.io/owner":{},"f:kingpost.io/render":{}},"f:labels":{"f:app.kubernetes.io/component":{},"f:app.kubernetes.io/instance":{},"f:app.kubernetes.io/managed-by":{},"f:app.kubernetes.io/name":{}}},"f:spec":{"f:accessModes":{},"f:resources":{"f:requests":{"f:storage":{}}}}}},{"manager":"kube-controller-manager","operation":"Update","apiVersion":"v1","time":"2026-12-31T06:54:37Z","fieldsType":"FieldsV1","fieldsV1":{"f:metadata":{"f:annotations":{"f:pv.kubernetes.io/bind-completed":{},"f:pv.kubernetes.io/bound-by-controller":{},"f:volume.beta.kubernetes.io/storage-provisioner":{},"f:volume.kubernetes.io/storage-provisioner":{}}},"f:spec":{"f:volumeName":{}}}},{"manager":"kube-controller-manager","operation":"Update","apiVersion":"v1","time":"2026-12-31T06:54:37Z","fieldsType":"FieldsV1","fieldsV1":{"f:status":{"f:accessModes":{},"f:capacity":{".":{},"f:storage":{}},"f:phase":{}}},"subresource":"status"}]
  name: data-events-1
  namespace: kafka
  uid: 56caff55-40ac-46df-9710-6520d9eab5bf
spec:
  accessModes:
  - ReadWriteOnce
  resources:
    requests:
      storage: 10Gi
  storageClassName: standard
  volumeMode: Filesystem
  volumeName: pvc-56caff55-40ac-46df-9710-6520d9eab5bf
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  annotations:
    argocd.argoproj.io/compare-options: IgnoreExtraneous
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    kingpost.io/cluster-id: AZmkCROATKkl91rlzEtzEg
    kingpost.io/engine: Kafka
    kingpost.io/owner: StreamlineCluster/kafka/events
    kingpost.io/render: 368190d4d38911e8
    pv.kubernetes.io/bind-completed: "yes"
    pv.kubernetes.io/bound-by-controller: "yes"
    volume.beta.kubernetes.io/storage-provisioner: lab/local
    volume.kubernetes.io/storage-provisioner: lab/local
  finalizers:
  - kubernetes.io/pvc-protection
  labels:
    app.kubernetes.io/component: broker
    app.kubernetes.io/instance: events
    app.kubernetes.io/managed-by: streamline-operator
    app.kubernetes.io/name: streamline
  managedFields: [{"manager":"kingpost","operation":"Apply","apiVersion":"v1","time":"2026-12-31T06:54:35Z","fieldsType":"FieldsV1","fieldsV1":{"f:metadata":{"f:annotations":{"f:argocd.argoproj.io/compare-options":{},"f:argocd.argoproj.io/sync-options":{},"f:kingpost.io/cluster-id":{},"f:kingpost.io/engine":{},"f:kingpost.io/owner":{},"f:kingpost.io/render":{}},"f:labels":{"f:app.kubernetes.io/component":{},"f:app.kubernetes.io/instance":{},"f:app.kubernetes.io/managed-by":{},"f:app.kubernetes.io/name":{}}},"f:spec":{"f:accessModes":{},"f:resources":{"f:requests":{"f:storage":{}}}}}},{"manager":"kube-controller-manager","operation":"Update","apiVersion":"v1","time":"2026-12-31T06:54:40Z","fieldsType":"FieldsV1","fieldsV1":{"f:metadata":{"f:annotations":{"f:pv.kubernetes.io/bind-completed":{},"f:pv.kubernetes.io/bound-by-controller":{},"f:volume.beta.kubernetes.io/storage-provisioner":{},"f:volume.kubernetes.io/storage-provisioner":{}}},"f:spec":{"f:volumeName":{}}}},{"manager":"kube-controller-manager","operation":"Update","apiVersion":"v1","time":"2026-12-31T06:54:40Z","fieldsType":"FieldsV1","fieldsV1":{"f:status":{"f:accessModes":{},"f:capacity":{".":{},"f:storage":{}},"f:phase":{}}},"subresource":"status"}]
  name: data-events-2
  namespace: kafka
  uid: 8888e8c9-cebc-4bde-8b07-a3cdb8edaeea
spec:
  accessModes:
  - ReadWriteOnce
  resources:
    requests:
      storage: 10Gi
  storageClassName: standard
  volumeMode: Filesystem
  volumeName: pvc-8888e8c9-cebc-4bde-8b07-a3cdb8edaeea
---
apiVersion: v1
data:
  tls.crt: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURS0tLS0tCk1JSUJuRENDQVVHZ0F3SUJBZ0lVY0UvNFhzbHNjWHNmbEtBVHJQU1R4KzNEKzBjd0NnWUlLb1pJemowRUF3SXcKR1RFWE1CVUdBMVVFQXd3T2EybHVaM0J2YzNSZllXUnRhVzR3SGhjTk1qWXhNak14TURVMU16UTJXaGNOTXpZeApNakk0TURZMU16UTJXakFaTVJjd0ZRWURWUVFEREE1cmFXNW5jRzl6ZEY5aFpHMXBiakJaTUJNR0J5cUdTTTQ5CkFnRUdDQ3FHU000OUF3RUhBMElBQklhbU5QWlgzcE9UQ2gyTGg5aExocEwxQnFrd2UxRCtCbTNiYkg0aGhLNHUKbm5UYXlnaE5OME8zYW4vVTlVdkdOQytncHIvWVF5b0x2K21TWlUvMnR6R2paekJsTUE0R0ExVWREd0VCL3dRRQpBd0lIZ0RBZEJnTlZIU1VFRmpBVUJnZ3JCZ0VGQlFjREFRWUlLd1lCQlFVSEF3SXdEQVlEVlIwVEFRSC9CQUl3CkFEQW1CZ05WSFJFRUh6QWRnaHNxTG1WMlpXNTBjeTFvWldGa2JHVnpjeTVyWVdacllTNXpkbU13Q2dZSUtvWkkKemowRUF3SURTUUF3UmdJaEFQNzljdU96eVdkaldlZm9zcGhEdEZPdkl0K0FsTWpBYVdNUDNLMlA1SG9JQWlFQQo1UXZFRWNKblJyM2dLeldqZ2Y4MFFLd1F1RzB0aWZjVitaM0Q2L2M4dG04PQotLS0tLUVORCBDRVJUSUZJQ0FURS0tLS0tCg==
  tls.key: LS0tLS1CRUdJTiBQUklWQVRFIEtFWS0tLS0tCk1JR0hBZ0VBTUJNR0J5cUdTTTQ5QWdFR0NDcUdTTTQ5QXdFSEJHMHdhd0lCQVFRZzl1NkxXYnRNaUlLRGxaU3oKN2I2bmVmSWYyVlR5b3lXSUl2ZmY0RTE2OVhHaFJBTkNBQVNHcGpUMlY5NlRrd29kaTRmWVM0YVM5UWFwTUh0UQovZ1p0MjJ4K0lZU3VMcDUwMnNvSVRUZER0MnAvMVBWTHhqUXZvS2EvMkVNcUM3L3BrbVZQOXJjeAotLS0tLUVORCBQUklWQVRFIEtFWS0tLS0tCg==
kind: Secret
metadata:
  annotations:
    argocd.argoproj.io/compare-options: IgnoreExtraneous
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    kingpost.io/owner: StreamlineCluster/kafka/events
  labels:
    app.kubernetes.io/component: credentials
    app.kubernetes.io/managed-by: streamline-operator
    app.kubernetes.io/name: streamline
  managedFields: [{"manager":"kingpost-generator","operation":"Update","apiVersion":"v1","time":"2026-12-31T06:53:46Z","fieldsType":"FieldsV1","fieldsV1":{"f:data":{".":{},"f:tls.crt":{},"f:tls.key":{}},"f:metadata":{"f:annotations":{".":{},"f:argocd.argoproj.io/compare-options":{},"f:argocd.argoproj.io/sync-options":{},"f:kingpost.io/owner":{}},"f:labels":{".":{},"f:app.kubernetes.io/component":{},"f:app.kubernetes.io/managed-by":{},"f:app.kubernetes.io/name":{}}},"f:type":{}}}]
  name: events-admin
  namespace: kafka
  uid: 6017f6e2-8fe4-4566-b3dc-87b93c6b8374
type: Opaque
---
apiVersion: v1
data:
  password: VUNVWUJCNlc1WU0zU1pUQ0tGR1VCTjRSWkMzWE5MM1Q=
  username: dHJhY2tlcg==
kind: Secret
metadata:
  annotations:
    argocd.argoproj.io/compare-options: IgnoreExtraneous
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    kingpost.io/owner: StreamlineUser/kafka/tracker
  labels:
    app.kubernetes.io/component: credentials
    app.kubernetes.io/managed-by: streamline-operator
    app.kubernetes.io/name: streamline
  managedFields: [{"manager":"kingpost-generator","operation":"Update","apiVersion":"v1","time":"2026-12-31T06:53:46Z","fieldsType":"FieldsV1","fieldsV1":{"f:data":{".":{},"f:password":{},"f:username":{}},"f:metadata":{"f:annotations":{".":{},"f:argocd.argoproj.io/compare-options":{},"f:argocd.argoproj.io/sync-options":{},"f:kingpost.io/owner":{}},"f:labels":{".":{},"f:app.kubernetes.io/component":{},"f:app.kubernetes.io/managed-by":{},"f:app.kubernetes.io/name":{}}},"f:type":{}}}]
  name: tracker-credentials
  namespace: kafka
  uid: d59506c2-8ae2-4c7f-9c26-3b77291cf47b
type: Opaque
---
apiVersion: streaming.streamlinelabs.dev/v1alpha1
kind: StreamlineCluster
metadata:
  managedFields: [{"manager":"admin","operation":"Apply","apiVersion":"streaming.streamlinelabs.dev/v1alpha1","time":"2026-12-31T06:53:46Z","fieldsType":"FieldsV1","fieldsV1":{"f:spec":{"f:authentication":{"f:enabled":{}},"f:engine":{},"f:env":{"k:{\"name\":\"KAFKA_GROUP_INITIAL_REBALANCE_DELAY_MS\"}":{".":{},"f:name":{},"f:value":{}},"k:{\"name\":\"KAFKA_HEAP_OPTS\"}":{".":{},"f:name":{},"f:value":{}},"k:{\"name\":\"KAFKA_LOG_CLEANER_DEDUPE_BUFFER_SIZE\"}":{".":{},"f:name":{},"f:value":{}},"k:{\"name\":\"KAFKA_OFFSETS_TOPIC_NUM_PARTITIONS\"}":{".":{},"f:name":{},"f:value":{}}},"f:image":{},"f:resources":{"f:limits":{"f:memory":{}},"f:requests":{"f:cpu":{},"f:memory":{}}}}}},{"manager":"kingpost-streamline","operation":"Update","apiVersion":"streaming.streamlinelabs.dev/v1alpha1","time":"2026-12-31T06:55:26Z","fieldsType":"FieldsV1","fieldsV1":{"f:status":{"f:bootstrapServers":{},"f:brokerEndpoints":{},"f:conditions":{".":{},"k:{\"type\":\"AtRisk\"}":{".":{},"f:lastTransitionTime":{},"f:message":{},"f:observedGeneration":{},"f:reason":{},"f:status":{},"f:type":{}},"k:{\"type\":\"Available\"}":{".":{},"f:lastTransitionTime":{},"f:message":{},"f:observedGeneration":{},"f:reason":{},"f:status":{},"f:type":{}},"k:{\"type\":\"Degraded\"}":{".":{},"f:lastTransitionTime":{},"f:message":{},"f:observedGeneration":{},"f:reason":{},"f:status":{},"f:type":{}},"k:{\"type\":\"Progressing\"}":{".":{},"f:lastTransitionTime":{},"f:message":{},"f:observedGeneration":{},"f:reason":{},"f:status":{},"f:type":{}},"k:{\"type\":\"Ready\"}":{".":{},"f:lastTransitionTime":{},"f:message":{},"f:observedGeneration":{},"f:reason":{},"f:status":{},"f:type":{}},"k:{\"type\":\"Reconciling\"}":{".":{},"f:lastTransitionTime":{},"f:message":{},"f:observedGeneration":{},"f:reason":{},"f:status":{},"f:type":{}},"k:{\"type\":\"Stalled\"}":{".":{},"f:lastTransitionTime":{},"f:message":{},"f:observedGeneration":{},"f:reason":{},"f:status":{},"f:type":{}}},"f:image":{},"f:inventory":{},"f:leaderId":{},"f:metadataVersion":{},"f:observedGeneration":{},"f:phase":{},"f:readyReplicas":{},"f:replicas":{},"f:selector":{},"f:spreadOver":{}}},"subresource":"status"}]
  name: events
  namespace: kafka
  uid: e2567aac-ded4-4abb-8f06-055c5fd0004c
spec:
  authentication:
    enabled: true
  engine: Kafka
  env:
  - name: KAFKA_HEAP_OPTS
    value: -Xmx256m
  - name: KAFKA_LOG_CLEANER_DEDUPE_BUFFER_SIZE
    value: "8388608"
  - name: KAFKA_OFFSETS_TOPIC_NUM_PARTITIONS
    value: "3"
  - name: KAFKA_GROUP_INITIAL_REBALANCE_DELAY_MS
    value: "0"
  image: localhost/kafka:4.3.1
  resources:
    limits:
      memory: 1Gi
    requests:
      cpu: 50m
      memory: 256Mi
status:
  bootstrapServers: events.kafka.svc:9092
  brokerEndpoints:
  - events-0.events-headless.kafka.svc:9092
  - events-1.events-headless.kafka.svc:9092
  - events-2.events-headless.kafka.svc:9092
  conditions:
  - lastTransitionTime: "2026-12-31T06:53:47Z"
    message: the broker can do all that the spec asks
    observedGeneration: 1
    reason: AsSpecified
    status: "False"
    type: Degraded
  - lastTransitionTime: "2026-12-31T06:54:36Z"
    message: the brokers answer, and their quorum has a leader
    observedGeneration: 1
    reason: Running
    status: "True"
    type: Available
  - lastTransitionTime: "2026-12-31T06:55:26Z"
    message: ""
    observedGeneration: 1
    reason: Running
    status: "False"
    type: Progressing
  - lastTransitionTime: "2026-12-31T06:55:26Z"
    message: the brokers answer, and their quorum has a leader
    observedGeneration: 1
    reason: Running
    status: "True"
    type: Ready
  - lastTransitionTime: "2026-12-31T06:55:26Z"
    message: ""
    observedGeneration: 1
    reason: Running
    status: "False"
    type: Reconciling
  - lastTransitionTime: "2026-12-31T06:53:47Z"
    message: ""
    observedGeneration: 1
    reason: Running
    status: "False"
    type: Stalled
  - lastTransitionTime: "2026-12-31T06:55:17Z"
    message: every partition can spare a replica
    observedGeneration: 1
    reason: Replicated
    status: "False"
    type: AtRisk
  image: localhost/kafka:4.3.1
  inventory:
  - apiVersion: networking.k8s.io/v1
    digest: a8b56795511a3d5f
    kind: NetworkPolicy
    name: events
    namespace: kafka
    uid: 3b880bc4-f50f-490f-97e9-19830d9ae747
  - apiVersion: v1
    digest: d4500ddad89b4b27
    kind: Service
    name: events-headless
    namespace: kafka
    uid: 5fb55c67-72ae-450a-bc30-e2cf57109a90
  - apiVersion: v1
    digest: 4c780c85e4443533
    kind: Service
    name: events
    namespace: kafka
    uid: 9e55ab6d-6607-47c7-84d4-b98f02482706
  - apiVersion: v1
    digest: b5e1d6b08bf112b3
    kind: Secret
    name: events-config-a6a79e36ab53e446
    namespace: kafka
    uid: 3f21d0f1-3c3c-4a9f-8b7c-0a98b8261116
  - apiVersion: v1
    digest: 3a61ab0591258ad9
    kind: ConfigMap
    name: events-quorum
    namespace: kafka
    uid: 26f77570-ccf4-433f-ad9e-a0f4735911af
  - apiVersion: v1
    digest: add2b7fae85fdd48
    kind: PersistentVolumeClaim
    name: data-events-0
    namespace: kafka
    uid: e714794d-7cfb-4dbb-b687-a5d6398d6d26
  - apiVersion: apps/v1
    digest: 41f7970f96c3f267
    kind: StatefulSet
    name: events
    namespace: kafka
    uid: dd663d80-68f9-4882-8418-0e08e38459f5
  - apiVersion: policy/v1
    digest: b508406e054abdd8
    kind: PodDisruptionBudget
    name: events
    namespace: kafka
    uid: bfedc589-0584-422e-96bc-1c0812f0e453
  - apiVersion: v1
    digest: a7483837b3b41928
    kind: PersistentVolumeClaim
    name: data-events-1
    namespace: kafka
    uid: 56caff55-40ac-46df-9710-6520d9eab5bf
  - apiVersion: v1
    digest: f7b3a4b5a2dacb90
    kind: PersistentVolumeClaim
    name: data-events-2
    namespace: kafka
    uid: 8888e8c9-cebc-4bde-8b07-a3cdb8edaeea
  leaderId: 0
  metadataVersion: "4.3"
  observedGeneration: 1
  phase: Running
  readyReplicas: 3
  replicas: 3
  selector: app.kubernetes.io/component=broker,app.kubernetes.io/instance=events,app.kubernetes.io/name=streamline
  spreadOver: 3
---
apiVersion: streaming.streamlinelabs.dev/v1alpha1
kind: StreamlineTopic
metadata:
  finalizers:
  - kingpost.io/cleanup
  managedFields: [{"manager":"admin","operation":"Apply","apiVersion":"streaming.streamlinelabs.dev/v1alpha1","time":"2026-12-31T06:53:46Z","fieldsType":"FieldsV1","fieldsV1":{"f:spec":{"f:clusterRef":{}}}},{"manager":"kingpost-streamline","operation":"Update","apiVersion":"streaming.streamlinelabs.dev/v1alpha1","time":"2026-12-31T06:53:46Z","fieldsType":"FieldsV1","fieldsV1":{"f:metadata":{"f:finalizers":{".":{},"v:\"kingpost.io/cleanup\"":{}}}}},{"manager":"kingpost-streamline","operation":"Update","apiVersion":"streaming.streamlinelabs.dev/v1alpha1","time":"2026-12-31T06:55:35Z","fieldsType":"FieldsV1","fieldsV1":{"f:status":{"f:conditions":{".":{},"k:{\"type\":\"Available\"}":{".":{},"f:lastTransitionTime":{},"f:message":{},"f:observedGeneration":{},"f:reason":{},"f:status":{},"f:type":{}},"k:{\"type\":\"Ready\"}":{".":{},"f:lastTransitionTime":{},"f:message":{},"f:observedGeneration":{},"f:reason":{},"f:status":{},"f:type":{}},"k:{\"type\":\"Reconciling\"}":{".":{},"f:lastTransitionTime":{},"f:message":{},"f:observedGeneration":{},"f:reason":{},"f:status":{},"f:type":{}},"k:{\"type\":\"Stalled\"}":{".":{},"f:lastTransitionTime":{},"f:message":{},"f:observedGeneration":{},"f:reason":{},"f:status":{},"f:type":{}},"k:{\"type\":\"Synced\"}":{".":{},"f:lastTransitionTime":{},"f:message":{},"f:observedGeneration":{},"f:reason":{},"f:status":{},"f:type":{}}},"f:config":{".":{},"f:cleanup.policy":{},"f:min.insync.replicas":{},"f:retention.bytes":{},"f:retention.ms":{}},"f:observedGeneration":{},"f:partitionAssignments":{},"f:partitions":{},"f:phase":{},"f:ready":{},"f:replicationFactor":{},"f:topicName":{}}},"subresource":"status"}]
  name: clicks
  namespace: kafka
  uid: e0408547-6a9d-4f47-8c23-9edc488efb28
spec:
  clusterRef: events
status:
  conditions:
  - lastTransitionTime: "2026-12-31T06:55:21Z"
    message: the broker has the topic
    observedGeneration: 1
    reason: Exists
    status: "True"
    type: Available
  - lastTransitionTime: "2026-12-31T06:55:21Z"
    message: the broker has the topic as specified
    observedGeneration: 1
    reason: Synced
    status: "True"
    type: Ready
  - lastTransitionTime: "2026-12-31T06:55:21Z"
    message: ""
    observedGeneration: 1
    reason: Synced
    status: "False"
    type: Reconciling
  - lastTransitionTime: "2026-12-31T06:53:46Z"
    message: ""
    observedGeneration: 1
    reason: Synced
    status: "False"
    type: Stalled
  - lastTransitionTime: "2026-12-31T06:55:21Z"
    message: the broker has the topic as specified
    observedGeneration: 1
    reason: Synced
    status: "True"
    type: Synced
  config:
    cleanup.policy: delete
    min.insync.replicas: "1"
    retention.bytes: "-1"
    retention.ms: "604800000"
  observedGeneration: 1
  partitionAssignments:
  - isr:
    - 0
    - 1
    leader: 0
    partition: 0
    replicas:
    - 0
    - 1
  - isr:
    - 0
    - 2
    leader: 0
    partition: 1
    replicas:
    - 0
    - 2
  - isr:
    - 0
    - 1
    leader: 0
    partition: 2
    replicas:
    - 0
    - 1
  partitions: 3
  phase: Ready
  ready: true
  replicationFactor: 2
  topicName: clicks
---
apiVersion: streaming.streamlinelabs.dev/v1alpha1
kind: StreamlineTopic
metadata:
  managedFields: [{"manager":"admin","operation":"Apply","apiVersion":"streaming.streamlinelabs.dev/v1alpha1","time":"2026-12-31T06:53:46Z","fieldsType":"FieldsV1","fieldsV1":{"f:spec":{"f:clusterRef":{},"f:deletionPolicy":{},"f:replicationFactor":{}}}},{"manager":"kingpost-streamline","operation":"Update","apiVersion":"streaming.streamlinelabs.dev/v1alpha1","time":"2026-12-31T06:55:35Z","fieldsType":"FieldsV1","fieldsV1":{"f:status":{"f:conditions":{".":{},"k:{\"type\":\"Available\"}":{".":{},"f:lastTransitionTime":{},"f:message":{},"f:observedGeneration":{},"f:reason":{},"f:status":{},"f:type":{}},"k:{\"type\":\"Ready\"}":{".":{},"f:lastTransitionTime":{},"f:message":{},"f:observedGeneration":{},"f:reason":{},"f:status":{},"f:type":{}},"k:{\"type\":\"Reconciling\"}":{".":{},"f:lastTransitionTime":{},"f:message":{},"f:observedGeneration":{},"f:reason":{},"f:status":{},"f:type":{}},"k:{\"type\":\"Stalled\"}":{".":{},"f:lastTransitionTime":{},"f:message":{},"f:observedGeneration":{},"f:reason":{},"f:status":{},"f:type":{}},"k:{\"type\":\"Synced\"}":{".":{},"f:lastTransitionTime":{},"f:message":{},"f:observedGeneration":{},"f:reason":{},"f:status":{},"f:type":{}}},"f:config":{".":{},"f:cleanup.policy":{},"f:min.insync.replicas":{},"f:retention.bytes":{},"f:retention.ms":{}},"f:observedGeneration":{},"f:partitionAssignments":{},"f:partitions":{},"f:phase":{},"f:ready":{},"f:replicationFactor":{},"f:topicName":{}}},"subresource":"status"}]
  name: safe
  namespace: kafka
  uid: 8e4023d0-2c56-4e40-a0c8-c05c3a23037d
spec:
  clusterRef: events
  deletionPolicy: Retain
  replicationFactor: 3
status:
  conditions:
  - lastTransitionTime: "2026-12-31T06:55:25Z"
    message: the broker has the topic
    observedGeneration: 1
    reason: Exists
    status: "True"
    type: Available
  - lastTransitionTime: "2026-12-31T06:55:25Z"
    message: the broker has the topic as specified
    observedGeneration: 1
    reason: Synced
    status: "True"
    type: Ready
  - lastTransitionTime: "2026-12-31T06:55:25Z"
    message: ""
    observedGeneration: 1
    reason: Synced
    status: "False"
    type: Reconciling
  - lastTransitionTime: "2026-12-31T06:53:46Z"
    message: ""
    observedGeneration: 1
    reason: Synced
    status: "False"
    type: Stalled
  - lastTransitionTime: "2026-12-31T06:55:25Z"
    message: the broker has the topic as specified
    observedGeneration: 1
    reason: Synced
    status: "True"
    type: Synced
  config:
    cleanup.policy: delete
    min.insync.replicas: "2"
    retention.bytes: "-1"
    retention.ms: "604800000"
  observedGeneration: 1
  partitionAssignments:
  - isr:
    - 0
    - 1
    - 2
    leader: 0
    partition: 0
    replicas:
    - 0
    - 2
    - 1
  - isr:
    - 0
    - 1
    - 2
    leader: 2
    partition: 1
    replicas:
    - 2
    - 0
    - 1
  - isr:
    - 0
    - 1
    - 2
    leader: 2
    partition: 2
    replicas:
    - 2
    - 0
    - 1
  partitions: 3
  phase: Ready
  ready: true
  replicationFactor: 3
  topicName: safe
---
apiVersion: streaming.streamlinelabs.dev/v1alpha1
kind: StreamlineUser
metadata:
  finalizers:
  - kingpost.io/cleanup
  managedFields: [{"manager":"admin","operation":"Apply","apiVersion":"streaming.streamlinelabs.dev/v1alpha1","time":"2026-12-31T06:53:46Z","fieldsType":"FieldsV1","fieldsV1":{"f:spec":{"f:acls":{},"f:authentication":{"f:type":{}},"f:clusterRef":{}}}},{"manager":"kingpost-streamline","operation":"Update","apiVersion":"streaming.streamlinelabs.dev/v1alpha1","time":"2026-12-31T06:53:46Z","fieldsType":"FieldsV1","fieldsV1":{"f:metadata":{"f:finalizers":{".":{},"v:\"kingpost.io/cleanup\"":{}}}}},{"manager":"kingpost-streamline","operation":"Update","apiVersion":"streaming.streamlinelabs.dev/v1alpha1","time":"2026-12-31T06:54:37Z","fieldsType":"FieldsV1","fieldsV1":{"f:status":{"f:conditions":{".":{},"k:{\"type\":\"Available\"}":{".":{},"f:lastTransitionTime":{},"f:message":{},"f:observedGeneration":{},"f:reason":{},"f:status":{},"f:type":{}},"k:{\"type\":\"Ready\"}":{".":{},"f:lastTransitionTime":{},"f:message":{},"f:observedGeneration":{},"f:reason":{},"f:status":{},"f:type":{}},"k:{\"type\":\"Reconciling\"}":{".":{},"f:lastTransitionTime":{},"f:message":{},"f:observedGeneration":{},"f:reason":{},"f:status":{},"f:type":{}},"k:{\"type\":\"Stalled\"}":{".":{},"f:lastTransitionTime":{},"f:message":{},"f:observedGeneration":{},"f:reason":{},"f:status":{},"f:type":{}}},"f:connectionSecret":{},"f:credentialsSecret":{},"f:credentialsSource":{},"f:inventory":{},"f:observedGeneration":{},"f:phase":{},"f:ready":{},"f:username":{}}},"subresource":"status"}]
  name: tracker
  namespace: kafka
  uid: 40d97286-f347-4aa3-94a4-44cf1f32f650
spec:
  acls:
  - operations:
    - All
    resource: Cluster
  - name: '*'
    operations:
    - All
    resource: Topic
  - name: '*'
    operations:
    - All
    resource: Group
  authentication:
    type: scram-sha-512
  clusterRef: events
status:
  conditions:
  - lastTransitionTime: "2026-12-31T06:54:37Z"
    message: a login as this user worked, and the broker has its ACLs
    observedGeneration: 1
    reason: LoggedIn
    status: "True"
    type: Available
  - lastTransitionTime: "2026-12-31T06:54:37Z"
    message: a login as this user worked, and the broker has its ACLs
    observedGeneration: 1
    reason: LoggedIn
    status: "True"
    type: Ready
  - lastTransitionTime: "2026-12-31T06:54:37Z"
    message: ""
    observedGeneration: 1
    reason: LoggedIn
    status: "False"
    type: Reconciling
  - lastTransitionTime: "2026-12-31T06:53:46Z"
    message: ""
    observedGeneration: 1
    reason: LoggedIn
    status: "False"
    type: Stalled
  connectionSecret: tracker-connection
  credentialsSecret: tracker-credentials
  credentialsSource: Generated
  inventory:
  - apiVersion: v1
    digest: 4eef835769092419
    kind: Secret
    name: tracker-connection
    namespace: kafka
    uid: 406d65dd-814b-4018-9326-2d23549a417d
  observedGeneration: 1
  phase: Ready
  ready: true
  username: tracker
---
apiVersion: v1
data:
  KINGPOST_CLUSTER_ID: AZmkCROATKkl91rlzEtzEg
  KINGPOST_MAY_FOUND: "false"
  KINGPOST_METADATA_VERSION: ""
kind: ConfigMap
metadata:
  annotations:
    kingpost.io/owner: StreamlineCluster/kafka/events
    kingpost.io/render: e7c453f648bd9d03
  labels:
    app.kubernetes.io/component: broker
    app.kubernetes.io/instance: events
    app.kubernetes.io/managed-by: streamline-operator
    app.kubernetes.io/name: streamline
  managedFields: [{"manager":"kingpost","operation":"Apply","apiVersion":"v1","time":"2026-12-31T06:54:34Z","fieldsType":"FieldsV1","fieldsV1":{"f:data":{"f:KINGPOST_CLUSTER_ID":{},"f:KINGPOST_MAY_FOUND":{},"f:KINGPOST_METADATA_VERSION":{}},"f:metadata":{"f:annotations":{"f:kingpost.io/owner":{},"f:kingpost.io/render":{}},"f:labels":{"f:app.kubernetes.io/component":{},"f:app.kubernetes.io/instance":{},"f:app.kubernetes.io/managed-by":{},"f:app.kubernetes.io/name":{}},"f:ownerReferences":{"k:{\"uid\":\"e2567aac-ded4-4abb-8f06-055c5fd0004c\"}":{}}}}}]
  name: events-quorum
  namespace: kafka
  ownerReferences:
  - apiVersion: streaming.streamlinelabs.dev/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: StreamlineCluster
    name: events
    uid: e2567aac-ded4-4abb-8f06-055c5fd0004c
  uid: 26f77570-ccf4-433f-ad9e-a0f4735911af
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  annotations:
    kingpost.io/owner: StreamlineCluster/kafka/events
    kingpost.io/render: 987ad8cabe2143ee
  labels:
    app.kubernetes.io/component: broker
    app.kubernetes.io/instance: events
    app.kubernetes.io/managed-by: streamline-operator
    app.kubernetes.io/name: streamline
  managedFields: [{"manager":"kingpost","operation":"Apply","apiVersion":"networking.k8s.io/v1","time":"2026-12-31T06:54:14Z","fieldsType":"FieldsV1","fieldsV1":{"f:metadata":{"f:annotations":{"f:kingpost.io/owner":{},"f:kingpost.io/render":{}},"f:labels":{"f:app.kubernetes.io/component":{},"f:app.kubernetes.io/instance":{},"f:app.kubernetes.io/managed-by":{},"f:app.kubernetes.io/name":{}},"f:ownerReferences":{"k:{\"uid\":\"e2567aac-ded4-4abb-8f06-055c5fd0004c\"}":{}}},"f:spec":{"f:ingress":{},"f:podSelector":{},"f:policyTypes":{}}}}]
  name: events
  namespace: kafka
  ownerReferences:
  - apiVersion: streaming.streamlinelabs.dev/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: StreamlineCluster
    name: events
    uid: e2567aac-ded4-4abb-8f06-055c5fd0004c
  uid: 3b880bc4-f50f-490f-97e9-19830d9ae747
spec:
  ingress:
  - from:
    - podSelector:
        matchLabels:
          app.kubernetes.io/component: broker
          app.kubernetes.io/instance: events
          app.kubernetes.io/name: streamline
    ports:
    - port: 19092
      protocol: TCP
    - port: 9095
      protocol: TCP
  - from:
    - namespaceSelector: {}
      podSelector:
        matchLabels:
          app.kubernetes.io/component: streamline
          app.kubernetes.io/name: kingpost
    ports:
    - port: 19092
      protocol: TCP
  - ports:
    - port: 9092
      protocol: TCP
  podSelector:
    matchLabels:
      app.kubernetes.io/component: broker
      app.kubernetes.io/instance: events
      app.kubernetes.io/name: streamline
  policyTypes:
  - Ingress
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  annotations:
    kingpost.io/owner: StreamlineCluster/kafka/events
    kingpost.io/render: cc1fc2a73facc1e2
  labels:
    app.kubernetes.io/component: broker
    app.kubernetes.io/instance: events
    app.kubernetes.io/managed-by: streamline-operator
    app.kubernetes.io/name: streamline
  managedFields: [{"manager":"kingpost","operation":"Apply","apiVersion":"policy/v1","time":"2026-12-31T06:54:14Z","fieldsType":"FieldsV1","fieldsV1":{"f:metadata":{"f:annotations":{"f:kingpost.io/owner":{},"f:kingpost.io/render":{}},"f:labels":{"f:app.kubernetes.io/component":{},"f:app.kubernetes.io/instance":{},"f:app.kubernetes.io/managed-by":{},"f:app.kubernetes.io/name":{}},"f:ownerReferences":{"k:{\"uid\":\"e2567aac-ded4-4abb-8f06-055c5fd0004c\"}":{}}},"f:spec":{"f:maxUnavailable":{},"f:selector":{}}}},{"manager":"kube-controller-manager","operation":"Update","apiVersion":"policy/v1","time":"2026-12-31T06:55:24Z","fieldsType":"FieldsV1","fieldsV1":{"f:status":{"f:conditions":{".":{},"k:{\"type\":\"DisruptionAllowed\"}":{".":{},"f:lastTransitionTime":{},"f:message":{},"f:observedGeneration":{},"f:reason":{},"f:status":{},"f:type":{}}},"f:currentHealthy":{},"f:desiredHealthy":{},"f:disruptionsAllowed":{},"f:expectedPods":{},"f:observedGeneration":{}}},"subresource":"status"}]
  name: events
  namespace: kafka
  ownerReferences:
  - apiVersion: streaming.streamlinelabs.dev/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: StreamlineCluster
    name: events
    uid: e2567aac-ded4-4abb-8f06-055c5fd0004c
  uid: bfedc589-0584-422e-96bc-1c0812f0e453
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app.kubernetes.io/component: broker
      app.kubernetes.io/instance: events
      app.kubernetes.io/name: streamline
---
apiVersion: v1
kind: Pod
metadata:
  annotations:
    kingpost.io/config: events-config-a6a79e36ab53e446
    kingpost.io/owner: StreamlineCluster/kafka/events
    kingpost.io/template: af9ecf184cabedb2
    kubectl.kubernetes.io/default-container: broker
  generateName: events-
  labels:
    app.kubernetes.io/component: broker
    app.kubernetes.io/instance: events
    app.kubernetes.io/managed-by: streamline-operator
    app.kubernetes.io/name: streamline
    apps.kubernetes.io/pod-index: "0"
    controller-revision-hash: events-67cd64969c
    statefulset.kubernetes.io/pod-name: events-0
  managedFields: [{"manager":"kube-controller-manager","operation":"Update","apiVersion":"v1","time":"2026-12-31T06:54:14Z","fieldsType":"FieldsV1","fieldsV1":{"f:metadata":{"f:annotations":{".":{},"f:kingpost.io/config":{},"f:kingpost.io/owner":{},"f:kingpost.io/template":{},"f:kubectl.kubernetes.io/default-container":{}},"f:generateName":{},"f:labels":{".":{},"f:app.kubernetes.io/component":{},"f:app.kubernetes.io/instance":{},"f:app.kubernetes.io/managed-by":{},"f:app.kubernetes.io/name":{},"f:apps.kubernetes.io/pod-index":{},"f:controller-revision-hash":{},"f:statefulset.kubernetes.io/pod-name":{}},"f:ownerReferences":{".":{},"k:{\"uid\":\"dd663d80-68f9-4882-8418-0e08e38459f5\"}":{}}},"f:spec":{"f:affinity":{".":{},"f:podAntiAffinity":{".":{},"f:preferredDuringSchedulingIgnoredDuringExecution":{}}},"f:automountServiceAccountToken":{},"f:containers":{"k:{\"name\":\"broker\"}":{".":{},"f:args":{},"f:command":{},"f:env":{".":{},"k:{\"name\":\"KAFKA_GROUP_INITIAL_REBALANCE_DELAY_MS\"}":{".":{},"f:name":{},"f:value":{}},"k:{\"name\":\"KAFKA_HEAP_OPTS\"}":{".":{},"f:name":{},"f:value":{}},"k:{\"name\":\"KAFKA_LOG_CLEANER_DEDUPE_BUFFER_SIZE\"}":{".":{},"f:name":{},"f:value":{}},"k:{\"name\":\"KAFKA_OFFSETS_TOPIC_NUM_PARTITIONS\"}":{".":{},"f:name":{},"f:value":{}},"k:{\"name\":\"KINGPOST_DOMAIN\"}":{".":{},"f:name":{},"f:value":{}},"k:{\"name\":\"KINGPOST_LISTENERS\"}":{".":{},"f:name":{},"f:value":{}},"k:{\"name\":\"KINGPOST_LOG_LEVEL\"}":{".":{},"f:name":{},"f:value":{}},"k:{\"name\":\"KINGPOST_POD\"}":{".":{},"f:name":{},"f:valueFrom":{".":{},"f:fieldRef":{}}}},"f:envFrom":{},"f:image":{},"f:imagePullPolicy":{},"f:name":{},"f:ports":{".":{},"k:{\"containerPort\":19092,\"protocol\":\"TCP\"}":{".":{},"f:containerPort":{},"f:name":{},"f:protocol":{}},"k:{\"containerPort\":9092,\"protocol\":\"TCP\"}":{".":{},"f:containerPort":{},"f:name":{},"f:protocol":{}}},"f:readinessProbe":{".":{},"f:failureThreshold":{},"f:periodSeconds":{},"f:successThreshold":{},"f:tcpSocket":{".":{},"f:port":{}},"f:timeoutSeconds":{}},"f:resources":{".":{},"f:limits":{".":{},"f:memory":{}},"f:requests":{".":{},"f:cpu":{},"f:memory":{}}},"f:securityContext":{".":{},"f:allowPrivilegeEscalation":{},"f:capabilities":{".":{},"f:drop":{}},"f:readOnlyRootFilesystem":{}},"f:terminationMessagePath":{},"f:terminationMessagePolicy":{},"f:volumeMounts":{".":{},"k:{\"mountPath\":\"/etc/kingpost/broker\"}":{".":{},"f:mountPath":{},"f:name":{},"f:readOnly":{}},"k:{\"mountPath\":\"/tmp\"}":{".":{},"f:mountPath":{},"f:name":{}},"k:{\"mountPath\":\"/var/lib/kafka/data\"}":{".":{},"f:mountPath":{},"f:name":{}}}}},"f:dnsPolicy":{},"f:enableServiceLinks":{},"f:hostname":{},"f:restartPolicy":{},"f:schedulerName":{},"f:securityContext":{".":{},"f:fsGroup":{},"f:fsGroupChangePolicy":{},"f:runAsGroup":{},"f:runAsNonRoot":{},"f:runAsUser":{},"f:seccompProfile":{".":{},"f:type":{}}},"f:subdomain":{},"f:terminationGracePeriodSeconds":{},"f:volumes":{".":{},"k:{\"name\":\"config\"}":{".":{},"f:name":{},"f:secret":{".":{},"f:defaultMode":{},"f:secretName":{}}},"k:{\"name\":\"data\"}":{".":{},"f:name":{},"f:persistentVolumeClaim":{".":{},"f:claimName":{}}},"k:{\"name\":\"tmp\"}":{".":{},"f:emptyDir":{},"f:name":{}}}}}},{"manager":"kube-scheduler","operation":"Update","apiVersion":"v1","time":"2026-12-31T06:54:14Z","fieldsType":"FieldsV1","fieldsV1":{"f:status":{"f:conditions":{".":{},"k:{\"type\":\"PodScheduled\"}":{".":{},"f:lastProbeTime":{},"f:lastTransitionTime":{},"f:message":{},"f:reason":{},"f:status":{},"f:type":{}}}}},"subresource":"status"},{"manager":"kubelet","operation":"Update","apiVersion":"v1","time":"2026-12-31T06:54:34Z","fieldsType":"FieldsV1","fieldsV1":{"f:status":{"f:conditions":{"k:{\"type\":\"ContainersReady\"}":{".":{},"f:lastProbeTime":{},"f:lastTransitionTime":{},"f:observedGeneration":{},"f:status":{},"f:type":{}},"k:{\"type\":\"Initialized\"}":{".":{},"f:lastProbeTime":{},"f:lastTransitionTime":{},"f:observedGeneration":{},"f:status":{},"f:type":{}},"k:{\"type\":\"PodReadyToStartContainers\"}":{".":{},"f:lastProbeTime":{},"f:lastTransitionTime":{},"f:observedGeneration":{},"f:status":{},"f:type":{}},"k:{\"type\":\"PodScheduled\"}":{"f:observedGeneration":{}},"k:{\"type\":\"Ready\"}":{".":{},"f:lastProbeTime":{},"f:lastTransitionTime":{},"f:observedGeneration":{},"f:status":{},"f:type":{}}},"f:containerStatuses":{},"f:hostIP":{},"f:hostIPs":{},"f:observedGeneration":{},"f:phase":{},"f:podIP":{},"f:podIPs":{".":{},"k:{\"ip\":\"10.244.0.9\"}":{".":{},"f:ip":{}}},"f:startTime":{}}},"subresource":"status"}]
  name: events-0
  namespace: kafka
  ownerReferences:
  - apiVersion: apps/v1
    blockOwnerDeletion: true
    controller: true
    kind: StatefulSet
    name: events
    uid: dd663d80-68f9-4882-8418-0e08e38459f5
  uid: 8b9595ba-ce5f-40fb-bede-b2c29b4a6d59
spec:
  affinity:
    podAntiAffinity:
      preferredDuringSchedulingIgnoredDuringExecution:
      - podAffinityTerm:
          labelSelector:
            matchLabels:
              app.kubernetes.io/component: broker
              app.kubernetes.io/instance: events
              app.kubernetes.io/name: streamline
          topologyKey: kubernetes.io/hostname
        weight: 100
  automountServiceAccountToken: false
  containers:
  - args:
    - controller.quorum.bootstrap.servers=events-0.events-headless.kafka.svc:9095,events-1.events-headless.kafka.svc:9095,events-2.events-headless.kafka.svc:9095
    - initial.broker.registration.timeout.ms=600000
    - leader.imbalance.check.interval.seconds=30
    - connections.max.reauth.ms=3600000
    - log.cleaner.dedupe.buffer.size=67108864
    - default.replication.factor=3
    - offsets.topic.replication.factor=3
    - transaction.state.log.replication.factor=3
    - share.coordinator.state.topic.replication.factor=3
    - min.insync.replicas=2
    - transaction.state.log.min.isr=2
    - share.coordinator.state.topic.min.isr=2
    - log.cleaner.dedupe.buffer.size=$(KAFKA_LOG_CLEANER_DEDUPE_BUFFER_SIZE)
    - offsets.topic.num.partitions=$(KAFKA_OFFSETS_TOPIC_NUM_PARTITIONS)
    - group.initial.rebalance.delay.ms=$(KAFKA_GROUP_INITIAL_REBALANCE_DELAY_MS)
    command:
    - sh
    - /etc/kingpost/broker/start.sh
    env:
    - name: KINGPOST_POD
      valueFrom:
        fieldRef:
          apiVersion: v1
          fieldPath: metadata.name
    - name: KINGPOST_DOMAIN
      value: events-headless.kafka.svc
    - name: KINGPOST_LISTENERS
      value: INTERNAL://:19092,CLIENT://:9092
    - name: KINGPOST_LOG_LEVEL
      value: info
    - name: KAFKA_HEAP_OPTS
      value: -Xmx256m
    - name: KAFKA_LOG_CLEANER_DEDUPE_BUFFER_SIZE
      value: "8388608"
    - name: KAFKA_OFFSETS_TOPIC_NUM_PARTITIONS
      value: "3"
    - name: KAFKA_GROUP_INITIAL_REBALANCE_DELAY_MS
      value: "0"
    envFrom:
    - configMapRef:
        name: events-quorum
    image: localhost/kafka:4.3.1
    imagePullPolicy: IfNotPresent
    name: broker
    ports:
    - containerPort: 9092
      name: kafka
      protocol: TCP
    - containerPort: 19092
      name: internal
      protocol: TCP
    readinessProbe:
      failureThreshold: 3
      periodSeconds: 2
      successThreshold: 1
      tcpSocket:
        port: internal
      timeoutSeconds: 5
    resources:
      limits:
        memory: 1Gi
      requests:
        cpu: 50m
        memory: 256Mi
    securityContext:
      allowPrivilegeEscalation: false
      capabilities:
        drop:
        - ALL
      readOnlyRootFilesystem: true
    terminationMessagePath: /dev/termination-log
    terminationMessagePolicy: FallbackToLogsOnError
    volumeMounts:
    - mountPath: /var/lib/kafka/data
      name: data
    - mountPath: /etc/kingpost/broker
      name: config
      readOnly: true
    - mountPath: /tmp
      name: tmp
  dnsPolicy: ClusterFirst
  enableServiceLinks: false
  hostname: events-0
  nodeName: lab
  preemptionPolicy: PreemptLowerPriority
  priority: 0
  restartPolicy: Always
  schedulerName: default-scheduler
  securityContext:
    fsGroup: 1000
    fsGroupChangePolicy: OnRootMismatch
    runAsGroup: 1000
    runAsNonRoot: true
    runAsUser: 1000
    seccompProfile:
      type: RuntimeDefault
  serviceAccount: default
  serviceAccountName: default
  subdomain: events-headless
  terminationGracePeriodSeconds: 120
  tolerations:
  - effect: NoExecute
    key: node.kubernetes.io/not-ready
    operator: Exists
    tolerationSeconds: 300
  - effect: NoExecute
    key: node.kubernetes.io/unreachable
    operator: Exists
    tolerationSeconds: 300
  volumes:
  - name: data
    persistentVolumeClaim:
      claimName: data-events-0
  - name: config
    secret:
      defaultMode: 420
      secretName: events-config-a6a79e36ab53e446
  - emptyDir: {}
    name: tmp
---
apiVersion: v1
kind: Pod
metadata:
  annotations:
    kingpost.io/config: events-config-a6a79e36ab53e446
    kingpost.io/owner: StreamlineCluster/kafka/events
    kingpost.io/template: af9ecf184cabedb2
    kubectl.kubernetes.io/default-container: broker
  generateName: events-
  labels:
    app.kubernetes.io/component: broker
    app.kubernetes.io/instance: events
    app.kubernetes.io/managed-by: streamline-operator
    app.kubernetes.io/name: streamline
    apps.kubernetes.io/pod-index: "1"
    controller-revision-hash: events-67cd64969c
    statefulset.kubernetes.io/pod-name: events-1
  managedFields: [{"manager":"kube-controller-manager","operation":"Update","apiVersion":"v1","time":"2026-12-31T06:54:35Z","fieldsType":"FieldsV1","fieldsV1":{"f:metadata":{"f:annotations":{".":{},"f:kingpost.io/config":{},"f:kingpost.io/owner":{},"f:kingpost.io/template":{},"f:kubectl.kubernetes.io/default-container":{}},"f:generateName":{},"f:labels":{".":{},"f:app.kubernetes.io/component":{},"f:app.kubernetes.io/instance":{},"f:app.kubernetes.io/managed-by":{},"f:app.kubernetes.io/name":{},"f:apps.kubernetes.io/pod-index":{},"f:controller-revision-hash":{},"f:statefulset.kubernetes.io/pod-name":{}},"f:ownerReferences":{".":{},"k:{\"uid\":\"dd663d80-68f9-4882-8418-0e08e38459f5\"}":{}}},"f:spec":{"f:affinity":{".":{},"f:podAntiAffinity":{".":{},"f:preferredDuringSchedulingIgnoredDuringExecution":{}}},"f:automountServiceAccountToken":{},"f:containers":{"k:{\"name\":\"broker\"}":{".":{},"f:args":{},"f:command":{},"f:env":{".":{},"k:{\"name\":\"KAFKA_GROUP_INITIAL_REBALANCE_DELAY_MS\"}":{".":{},"f:name":{},"f:value":{}},"k:{\"name\":\"KAFKA_HEAP_OPTS\"}":{".":{},"f:name":{},"f:value":{}},"k:{\"name\":\"KAFKA_LOG_CLEANER_DEDUPE_BUFFER_SIZE\"}":{".":{},"f:name":{},"f:value":{}},"k:{\"name\":\"KAFKA_OFFSETS_TOPIC_NUM_PARTITIONS\"}":{".":{},"f:name":{},"f:value":{}},"k:{\"name\":\"KINGPOST_DOMAIN\"}":{".":{},"f:name":{},"f:value":{}},"k:{\"name\":\"KINGPOST_LISTENERS\"}":{".":{},"f:name":{},"f:value":{}},"k:{\"name\":\"KINGPOST_LOG_LEVEL\"}":{".":{},"f:name":{},"f:value":{}},"k:{\"name\":\"KINGPOST_POD\"}":{".":{},"f:name":{},"f:valueFrom":{".":{},"f:fieldRef":{}}}},"f:envFrom":{},"f:image":{},"f:imagePullPolicy":{},"f:name":{},"f:ports":{".":{},"k:{\"containerPort\":19092,\"protocol\":\"TCP\"}":{".":{},"f:containerPort":{},"f:name":{},"f:protocol":{}},"k:{\"containerPort\":9092,\"protocol\":\"TCP\"}":{".":{},"f:containerPort":{},"f:name":{},"f:protocol":{}}},"f:readinessProbe":{".":{},"f:failureThreshold":{},"f:periodSeconds":{},"f:successThreshold":{},"f:tcpSocket":{".":{},"f:port":{}},"f:timeoutSeconds":{}},"f:resources":{".":{},"f:limits":{".":{},"f:memory":{}},"f:requests":{".":{},"f:cpu":{},"f:memory":{}}},"f:securityContext":{".":{},"f:allowPrivilegeEscalation":{},"f:capabilities":{".":{},"f:drop":{}},"f:readOnlyRootFilesystem":{}},"f:terminationMessagePath":{},"f:terminationMessagePolicy":{},"f:volumeMounts":{".":{},"k:{\"mountPath\":\"/etc/kingpost/broker\"}":{".":{},"f:mountPath":{},"f:name":{},"f:readOnly":{}},"k:{\"mountPath\":\"/tmp\"}":{".":{},"f:mountPath":{},"f:name":{}},"k:{\"mountPath\":\"/var/lib/kafka/data\"}":{".":{},"f:mountPath":{},"f:name":{}}}}},"f:dnsPolicy":{},"f:enableServiceLinks":{},"f:hostname":{},"f:restartPolicy":{},"f:schedulerName":{},"f:securityContext":{".":{},"f:fsGroup":{},"f:fsGroupChangePolicy":{},"f:runAsGroup":{},"f:runAsNonRoot":{},"f:runAsUser":{},"f:seccompProfile":{".":{},"f:type":{}}},"f:subdomain":{},"f:terminationGracePeriodSeconds":{},"f:volumes":{".":{},"k:{\"name\":\"config\"}":{".":{},"f:name":{},"f:secret":{".":{},"f:defaultMode":{},"f:secretName":{}}},"k:{\"name\":\"data\"}":{".":{},"f:name":{},"f:persistentVolumeClaim":{".":{},"f:claimName":{}}},"k:{\"name\":\"tmp\"}":{".":{},"f:emptyDir":{},"f:name":{}}}}}},{"manager":"kube-scheduler","operation":"Update","apiVersion":"v1","time":"2026-12-31T06:54:35Z","fieldsType":"FieldsV1","fieldsV1":{"f:status":{"f:conditions":{".":{},"k:{\"type\":\"PodScheduled\"}":{".":{},"f:lastProbeTime":{},"f:lastTransitionTime":{},"f:message":{},"f:reason":{},"f:status":{},"f:type":{}}}}},"subresource":"status"},{"manager":"kubelet","operation":"Update","apiVersion":"v1","time":"2026-12-31T06:55:24Z","fieldsType":"FieldsV1","fieldsV1":{"f:status":{"f:conditions":{"k:{\"type\":\"ContainersReady\"}":{".":{},"f:lastProbeTime":{},"f:lastTransitionTime":{},"f:observedGeneration":{},"f:status":{},"f:type":{}},"k:{\"type\":\"Initialized\"}":{".":{},"f:lastProbeTime":{},"f:lastTransitionTime":{},"f:observedGeneration":{},"f:status":{},"f:type":{}},"k:{\"type\":\"PodReadyToStartContainers\"}":{".":{},"f:lastProbeTime":{},"f:lastTransitionTime":{},"f:observedGeneration":{},"f:status":{},"f:type":{}},"k:{\"type\":\"PodScheduled\"}":{"f:observedGeneration":{}},"k:{\"type\":\"Ready\"}":{".":{},"f:lastProbeTime":{},"f:lastTransitionTime":{},"f:observedGeneration":{},"f:status":{},"f:type":{}}},"f:containerStatuses":{},"f:hostIP":{},"f:hostIPs":{},"f:observedGeneration":{},"f:phase":{},"f:podIP":{},"f:podIPs":{".":{},"k:{\"ip\":\"10.244.0.13\"}":{".":{},"f:ip":{}}},"f:startTime":{}}},"subresource":"status"}]
  name: events-1
  namespace: kafka
  ownerReferences:
  - apiVersion: apps/v1
    blockOwnerDeletion: true
    controller: true
    kind: StatefulSet
    name: events
    uid: dd663d80-68f9-4882-8418-0e08e38459f5
  uid: 130970bb-fdf2-4d0d-a4fe-302173e88b90
spec:
  affinity:
    podAntiAffinity:
      preferredDuringSchedulingIgnoredDuringExecution:
      - podAffinityTerm:
          labelSelector:
            matchLabels:
              app.kubernetes.io/component: broker
              app.kubernetes.io/instance: events
              app.kubernetes.io/name: streamline
          topologyKey: kubernetes.io/hostname
        weight: 100
  automountServiceAccountToken: false
  containers:
  - args:
    - controller.quorum.bootstrap.servers=events-0.events-headless.kafka.svc:9095,events-1.events-headless.kafka.svc:9095,events-2.events-headless.kafka.svc:9095
    - initial.broker.registration.timeout.ms=600000
    - leader.imbalance.check.interval.seconds=30
    - connections.max.reauth.ms=3600000
    - log.cleaner.dedupe.buffer.size=67108864
    - default.replication.factor=3
    - offsets.topic.replication.factor=3
    - transaction.state.log.replication.factor=3
    - share.coordinator.state.topic.replication.factor=3
    - min.insync.replicas=2
    - transaction.state.log.min.isr=2
    - share.coordinator.state.topic.min.isr=2
    - log.cleaner.dedupe.buffer.size=$(KAFKA_LOG_CLEANER_DEDUPE_BUFFER_SIZE)
    - offsets.topic.num.partitions=$(KAFKA_OFFSETS_TOPIC_NUM_PARTITIONS)
    - group.initial.rebalance.delay.ms=$(KAFKA_GROUP_INITIAL_REBALANCE_DELAY_MS)
    command:
    - sh
    - /etc/kingpost/broker/start.sh
    env:
    - name: KINGPOST_POD
      valueFrom:
        fieldRef:
          apiVersion: v1
          fieldPath: metadata.name
    - name: KINGPOST_DOMAIN
      value: events-headless.kafka.svc
    - name: KINGPOST_LISTENERS
      value: INTERNAL://:19092,CLIENT://:9092
    - name: KINGPOST_LOG_LEVEL
      value: info
    - name: KAFKA_HEAP_OPTS
      value: -Xmx256m
    - name: KAFKA_LOG_CLEANER_DEDUPE_BUFFER_SIZE
      value: "8388608"
    - name: KAFKA_OFFSETS_TOPIC_NUM_PARTITIONS
      value: "3"
    - name: KAFKA_GROUP_INITIAL_REBALANCE_DELAY_MS
      value: "0"
    envFrom:
    - configMapRef:
        name: events-quorum
    image: localhost/kafka:4.3.1
    imagePullPolicy: IfNotPresent
    name: broker
    ports:
    - containerPort: 9092
      name: kafka
      protocol: TCP
    - containerPort: 19092
      name: internal
      protocol: TCP
    readinessProbe:
      failureThreshold: 3
      periodSeconds: 2
      successThreshold: 1
      tcpSocket:
        port: internal
      timeoutSeconds: 5
    resources:
      limits:
        memory: 1Gi
      requests:
        cpu: 50m
        memory: 256Mi
    securityContext:
      allowPrivilegeEscalation: false
      capabilities:
        drop:
        - ALL
      readOnlyRootFilesystem: true
    terminationMessagePath: /dev/termination-log
    terminationMessagePolicy: FallbackToLogsOnError
    volumeMounts:
    - mountPath: /var/lib/kafka/data
      name: data
    - mountPath: /etc/kingpost/broker
      name: config
      readOnly: true
    - mountPath: /tmp
      name: tmp
  dnsPolicy: ClusterFirst
  enableServiceLinks: false
  hostname: events-1
  nodeName: lab
  preemptionPolicy: PreemptLowerPriority
  priority: 0
  restartPolicy: Always
  schedulerName: default-scheduler
  securityContext:
    fsGroup: 1000
    fsGroupChangePolicy: OnRootMismatch
    runAsGroup: 1000
    runAsNonRoot: true
    runAsUser: 1000
    seccompProfile:
      type: RuntimeDefault
  serviceAccount: default
  serviceAccountName: default
  subdomain: events-headless
  terminationGracePeriodSeconds: 120
  tolerations:
  - effect: NoExecute
    key: node.kubernetes.io/not-ready
    operator: Exists
    tolerationSeconds: 300
  - effect: NoExecute
    key: node.kubernetes.io/unreachable
    operator: Exists
    tolerationSeconds: 300
  volumes:
  - name: data
    persistentVolumeClaim:
      claimName: data-events-1
  - name: config
    secret:
      defaultMode: 420
      secretName: events-config-a6a79e36ab53e446
  - emptyDir: {}
    name: tmp
---
apiVersion: v1
kind: Pod
metadata:
  annotations:
    kingpost.io/config: events-config-a6a79e36ab53e446
    kingpost.io/owner: StreamlineCluster/kafka/events
    kingpost.io/template: af9ecf184cabedb2
    kubectl.kubernetes.io/default-container: broker
  generateName: events-
  labels:
    app.kubernetes.io/component: broker
    app.kubernetes.io/instance: events
    app.kubernetes.io/managed-by: streamline-operator
    app.kubernetes.io/name: streamline
    apps.kubernetes.io/pod-index: "2"
    controller-revision-hash: events-67cd64969c
    statefulset.kubernetes.io/pod-name: events-2
  managedFields: [{"manager":"kube-controller-manager","operation":"Update","apiVersion":"v1","time":"2026-12-31T06:54:35Z","fieldsType":"FieldsV1","fieldsV1":{"f:metadata":{"f:annotations":{".":{},"f:kingpost.io/config":{},"f:kingpost.io/owner":{},"f:kingpost.io/template":{},"f:kubectl.kubernetes.io/default-container":{}},"f:generateName":{},"f:labels":{".":{},"f:app.kubernetes.io/component":{},"f:app.kubernetes.io/instance":{},"f:app.kubernetes.io/managed-by":{},"f:app.kubernetes.io/name":{},"f:apps.kubernetes.io/pod-index":{},"f:controller-revision-hash":{},"f:statefulset.kubernetes.io/pod-name":{}},"f:ownerReferences":{".":{},"k:{\"uid\":\"dd663d80-68f9-4882-8418-0e08e38459f5\"}":{}}},"f:spec":{"f:affinity":{".":{},"f:podAntiAffinity":{".":{},"f:preferredDuringSchedulingIgnoredDuringExecution":{}}},"f:automountServiceAccountToken":{},"f:containers":{"k:{\"name\":\"broker\"}":{".":{},"f:args":{},"f:command":{},"f:env":{".":{},"k:{\"name\":\"KAFKA_GROUP_INITIAL_REBALANCE_DELAY_MS\"}":{".":{},"f:name":{},"f:value":{}},"k:{\"name\":\"KAFKA_HEAP_OPTS\"}":{".":{},"f:name":{},"f:value":{}},"k:{\"name\":\"KAFKA_LOG_CLEANER_DEDUPE_BUFFER_SIZE\"}":{".":{},"f:name":{},"f:value":{}},"k:{\"name\":\"KAFKA_OFFSETS_TOPIC_NUM_PARTITIONS\"}":{".":{},"f:name":{},"f:value":{}},"k:{\"name\":\"KINGPOST_DOMAIN\"}":{".":{},"f:name":{},"f:value":{}},"k:{\"name\":\"KINGPOST_LISTENERS\"}":{".":{},"f:name":{},"f:value":{}},"k:{\"name\":\"KINGPOST_LOG_LEVEL\"}":{".":{},"f:name":{},"f:value":{}},"k:{\"name\":\"KINGPOST_POD\"}":{".":{},"f:name":{},"f:valueFrom":{".":{},"f:fieldRef":{}}}},"f:envFrom":{},"f:image":{},"f:imagePullPolicy":{},"f:name":{},"f:ports":{".":{},"k:{\"containerPort\":19092,\"protocol\":\"TCP\"}":{".":{},"f:containerPort":{},"f:name":{},"f:protocol":{}},"k:{\"containerPort\":9092,\"protocol\":\"TCP\"}":{".":{},"f:containerPort":{},"f:name":{},"f:protocol":{}}},"f:readinessProbe":{".":{},"f:failureThreshold":{},"f:periodSeconds":{},"f:successThreshold":{},"f:tcpSocket":{".":{},"f:port":{}},"f:timeoutSeconds":{}},"f:resources":{".":{},"f:limits":{".":{},"f:memory":{}},"f:requests":{".":{},"f:cpu":{},"f:memory":{}}},"f:securityContext":{".":{},"f:allowPrivilegeEscalation":{},"f:capabilities":{".":{},"f:drop":{}},"f:readOnlyRootFilesystem":{}},"f:terminationMessagePath":{},"f:terminationMessagePolicy":{},"f:volumeMounts":{".":{},"k:{\"mountPath\":\"/etc/kingpost/broker\"}":{".":{},"f:mountPath":{},"f:name":{},"f:readOnly":{}},"k:{\"mountPath\":\"/tmp\"}":{".":{},"f:mountPath":{},"f:name":{}},"k:{\"mountPath\":\"/var/lib/kafka/data\"}":{".":{},"f:mountPath":{},"f:name":{}}}}},"f:dnsPolicy":{},"f:enableServiceLinks":{},"f:hostname":{},"f:restartPolicy":{},"f:schedulerName":{},"f:securityContext":{".":{},"f:fsGroup":{},"f:fsGroupChangePolicy":{},"f:runAsGroup":{},"f:runAsNonRoot":{},"f:runAsUser":{},"f:seccompProfile":{".":{},"f:type":{}}},"f:subdomain":{},"f:terminationGracePeriodSeconds":{},"f:volumes":{".":{},"k:{\"name\":\"config\"}":{".":{},"f:name":{},"f:secret":{".":{},"f:defaultMode":{},"f:secretName":{}}},"k:{\"name\":\"data\"}":{".":{},"f:name":{},"f:persistentVolumeClaim":{".":{},"f:claimName":{}}},"k:{\"name\":\"tmp\"}":{".":{},"f:emptyDir":{},"f:name":{}}}}}},{"manager":"kube-scheduler","operation":"Update","apiVersion":"v1","time":"2026-12-31T06:54:35Z","fieldsType":"FieldsV1","fieldsV1":{"f:status":{"f:conditions":{".":{},"k:{\"type\":\"PodScheduled\"}":{".":{},"f:lastProbeTime":{},"f:lastTransitionTime":{},"f:message":{},"f:reason":{},"f:status":{},"f:type":{}}}}},"subresource":"status"},{"manager":"kubelet","operation":"Update","apiVersion":"v1","time":"2026-12-31T06:55:21Z","fieldsType":"FieldsV1","fieldsV1":{"f:status":{"f:conditions":{"k:{\"type\":\"ContainersReady\"}":{".":{},"f:lastProbeTime":{},"f:lastTransitionTime":{},"f:observedGeneration":{},"f:status":{},"f:type":{}},"k:{\"type\":\"Initialized\"}":{".":{},"f:lastProbeTime":{},"f:lastTransitionTime":{},"f:observedGeneration":{},"f:status":{},"f:type":{}},"k:{\"type\":\"PodReadyToStartContainers\"}":{".":{},"f:lastProbeTime":{},"f:lastTransitionTime":{},"f:observedGeneration":{},"f:status":{},"f:type":{}},"k:{\"type\":\"PodScheduled\"}":{"f:observedGeneration":{}},"k:{\"type\":\"Ready\"}":{".":{},"f:lastProbeTime":{},"f:lastTransitionTime":{},"f:observedGeneration":{},"f:status":{},"f:type":{}}},"f:containerStatuses":{},"f:hostIP":{},"f:hostIPs":{},"f:observedGeneration":{},"f:phase":{},"f:podIP":{},"f:podIPs":{".":{},"k:{\"ip\":\"10.244.0.14\"}":{".":{},"f:ip":{}}},"f:startTime":{}}},"subresource":"status"}]
  name: events-2
  namespace: kafka
  ownerReferences:
  - apiVersion: apps/v1
    blockOwnerDeletion: true
    controller: true
    kind: StatefulSet
    name: events
    uid: dd663d80-68f9-4882-8418-0e08e38459f5
  uid: d232ffc7-fa38-404b-a179-8a813dcf6e04
spec:
  affinity:
    podAntiAffinity:
      preferredDuringSchedulingIgnoredDuringExecution:
      - podAffinityTerm:
          labelSelector:
            matchLabels:
              app.kubernetes.io/component: broker
              app.kubernetes.io/instance: events
              app.kubernetes.io/name: streamline
          topologyKey: kubernetes.io/hostname
        weight: 100
  automountServiceAccountToken: false
  containers:
  - args:
    - controller.quorum.bootstrap.servers=events-0.events-headless.kafka.svc:9095,events-1.events-headless.kafka.svc:9095,events-2.events-headless.kafka.svc:9095
    - initial.broker.registration.timeout.ms=600000
    - leader.imbalance.check.interval.seconds=30
    - connections.max.reauth.ms=3600000
    - log.cleaner.dedupe.buffer.size=67108864
    - default.replication.factor=3
    - offsets.topic.replication.factor=3
    - transaction.state.log.replication.factor=3
    - share.coordinator.state.topic.replication.factor=3
    - min.insync.replicas=2
    - transaction.state.log.min.isr=2
    - share.coordinator.state.topic.min.isr=2
    - log.cleaner.dedupe.buffer.size=$(KAFKA_LOG_CLEANER_DEDUPE_BUFFER_SIZE)
    - offsets.topic.num.partitions=$(KAFKA_OFFSETS_TOPIC_NUM_PARTITIONS)
    - group.initial.rebalance.delay.ms=$(KAFKA_GROUP_INITIAL_REBALANCE_DELAY_MS)
    command:
    - sh
    - /etc/kingpost/broker/start.sh
    env:
    - name: KINGPOST_POD
      valueFrom:
        fieldRef:
          apiVersion: v1
          fieldPath: metadata.name
    - name: KINGPOST_DOMAIN
      value: events-headless.kafka.svc
    - name: KINGPOST_LISTENERS
      value: INTERNAL://:19092,CLIENT://:9092
    - name: KINGPOST_LOG_LEVEL
      value: info
    - name: KAFKA_HEAP_OPTS
      value: -Xmx256m
    - name: KAFKA_LOG_CLEANER_DEDUPE_BUFFER_SIZE
      value: "8388608"
    - name: KAFKA_OFFSETS_TOPIC_NUM_PARTITIONS
      value: "3"
    - name: KAFKA_GROUP_INITIAL_REBALANCE_DELAY_MS
      value: "0"
    envFrom:
    - configMapRef:
        name: events-quorum
    image: localhost/kafka:4.3.1
    imagePullPolicy: IfNotPresent
    name: broker
    ports:
    - containerPort: 9092
      name: kafka
      protocol: TCP
    - containerPort: 19092
      name: internal
      protocol: TCP
    readinessProbe:
      failureThreshold: 3
      periodSeconds: 2
      successThreshold: 1
      tcpSocket:
        port: internal
      timeoutSeconds: 5
    resources:
      limits:
        memory: 1Gi
      requests:
        cpu: 50m
        memory: 256Mi
    securityContext:
      allowPrivilegeEscalation: false
      capabilities:
        drop:
        - ALL
      readOnlyRootFilesystem: true
    terminationMessagePath: /dev/termination-log
    terminationMessagePolicy: FallbackToLogsOnError
    volumeMounts:
    - mountPath: /var/lib/kafka/data
      name: data
    - mountPath: /etc/kingpost/broker
      name: config
      readOnly: true
    - mountPath: /tmp
      name: tmp
  dnsPolicy: ClusterFirst
  enableServiceLinks: false
  hostname: events-2
  nodeName: lab
  preemptionPolicy: PreemptLowerPriority
  priority: 0
  restartPolicy: Always
  schedulerName: default-scheduler
  securityContext:
    fsGroup: 1000
    fsGroupChangePolicy: OnRootMismatch
    runAsGroup: 1000
    runAsNonRoot: true
    runAsUser: 1000
    seccompProfile:
      type: RuntimeDefault
  serviceAccount: default
  serviceAccountName: default
  subdomain: events-headless
  terminationGracePeriodSeconds: 120
  tolerations:
  - effect: NoExecute
    key: node.kubernetes.io/not-ready
    operator: Exists
    tolerationSeconds: 300
  - effect: NoExecute
    key: node.kubernetes.io/unreachable
    operator: Exists
    tolerationSeconds: 300
  volumes:
  - name: data
    persistentVolumeClaim:
      claimName: data-events-2
  - name: config
    secret:
      defaultMode: 420
      secretName: events-config-a6a79e36ab53e446
  - emptyDir: {}
    name: tmp
---
apiVersion: v1
data:
  java.security: bmV0d29ya2FkZHJlc3MuY2FjaGUudHRsPTIKbmV0d29ya2FkZHJlc3MuY2FjaGUubmVnYXRpdmUudHRsPTEK
  log4j2.properties: YXBwZW5kZXIub3V0LnR5cGU9Q29uc29sZQphcHBlbmRlci5vdXQubmFtZT1vdXQKYXBwZW5kZXIub3V0LmxheW91dC50eXBlPVBhdHRlcm5MYXlvdXQKYXBwZW5kZXIub3V0LmxheW91dC5wYXR0ZXJuPVslZF0gJXAgJW0gKCVjKSVuCmFwcGVuZGVyLmNhdXNlLnR5cGU9RmlsZQphcHBlbmRlci5jYXVzZS5uYW1lPWNhdXNlCmFwcGVuZGVyLmNhdXNlLmZpbGVOYW1lPS9kZXYvdGVybWluYXRpb24tbG9nCmFwcGVuZGVyLmNhdXNlLmxheW91dC50eXBlPVBhdHRlcm5MYXlvdXQKYXBwZW5kZXIuY2F1c2UubGF5b3V0LnBhdHRlcm49JW06ICV0aHJvd2FibGV7c2hvcnQubWVzc2FnZX0lbgpyb290TG9nZ2VyLmxldmVsPSR7ZW52OktJTkdQT1NUX0xPR19MRVZFTH0Kcm9vdExvZ2dlci5hcHBlbmRlclJlZi5vdXQucmVmPW91dApsb2dnZXIuc3RhcnQubmFtZT1rYWZrYS5LYWZrYSQKbG9nZ2VyLnN0YXJ0LmxldmVsPWVycm9yCmxvZ2dlci5zdGFydC5hcHBlbmRlclJlZi5jYXVzZS5yZWY9Y2F1c2UKbG9nZ2VyLmZhdWx0Lm5hbWU9b3JnLmFwYWNoZS5rYWZrYS5zZXJ2ZXIuZmF1bHQuUHJvY2Vzc1Rlcm1pbmF0aW5nRmF1bHRIYW5kbGVyCmxvZ2dlci5mYXVsdC5sZXZlbD1lcnJvcgpsb2dnZXIuZmF1bHQuYXBwZW5kZXJSZWYuY2F1c2UucmVmPWNhdXNlCg==
  policy.json: eyJwb3J0Ijo5MDkyLCJhdXRoZW50aWNhdGlvbiI6dHJ1ZSwicGVlcnMiOnsiaWRlbnRpdHkiOnsiY2VydGlmaWNhdGUiOiJMUzB0TFMxQ1JVZEpUaUJEUlZKVVNVWkpRMEZVUlMwdExTMHRDazFKU1VKdVJFTkRRVlZIWjBGM1NVSkJaMGxWWTBVdk5GaHpiSE5qV0hObWJFdEJWSEpRVTFSNEt6TkVLekJqZDBObldVbExiMXBKZW1vd1JVRjNTWGNLUjFSRldFMUNWVWRCTVZWRlFYZDNUMkV5YkhWYU0wSjJZek5TWmxsWFVuUmhWelIzU0doalRrMXFXWGhOYWsxNFRVUlZNVTE2VVRKWGFHTk9UWHBaZUFwTmFrazBUVVJaTVUxNlVUSlhha0ZhVFZKamQwWlJXVVJXVVZGRVJFRTFjbUZYTlc1alJ6bDZaRVk1YUZwSE1YQmlha0phVFVKTlIwSjVjVWRUVFRRNUNrRm5SVWREUTNGSFUwMDBPVUYzUlVoQk1FbEJRa2xoYlU1UVdsZ3pjRTlVUTJneVRHZzVhRXhvY0V3eFFuRnJkMlV4UkN0Q2JUTmlZa2cwYUdoTE5IVUtibTVVWVhsbmFFNU9NRTh6WVc0dlZUbFZka2RPUXl0bmNISXZXVkY1YjB4MksyMVRXbFV2TW5SNlIycGFla0pzVFVFMFIwRXhWV1JFZDBWQ0wzZFJSUXBCZDBsSVowUkJaRUpuVGxaSVUxVkZSbXBCVlVKblozSkNaMFZHUWxGalJFRlJXVWxMZDFsQ1FsRlZTRUYzU1hkRVFWbEVWbEl3VkVGUlNDOUNRVWwzQ2tGRVFXMUNaMDVXU0ZKRlJVaDZRV1JuYUhOeFRHMVdNbHBYTlRCamVURnZXbGRHYTJKSFZucGplVFZ5V1ZkYWNsbFROWHBrYlUxM1EyZFpTVXR2V2trS2Vtb3dSVUYzU1VSVFVVRjNVbWRKYUVGUU56bGpkVTk2ZVZka2FsZGxabTl6Y0doRWRFWlBka2wwSzBGc1RXcEJZVmROVUROTE1sQTFTRzlKUVdsRlFRbzFVWFpGUldOS2JsSnlNMmRMZWxkcVoyWTRNRkZMZDFGMVJ6QjBhV1pqVml0YU0wUTJMMk00ZEcwNFBRb3RMUzB0TFVWT1JDQkRSVkpVU1VaSlEwRlVSUzB0TFMwdENnPT0iLCJrZXkiOiJMUzB0TFMxQ1JVZEpUaUJRVWtsV1FWUkZJRXRGV1MwdExTMHRDazFKUjBoQlowVkJUVUpOUjBKNWNVZFRUVFE1UVdkRlIwTkRjVWRUVFRRNVFYZEZTRUpITUhkaGQwbENRVkZSWnpsMU5reFhZblJOYVVsTFJHeGFVM29LTjJJMmJtVm1TV1l5VmxSNWIzbFhTVWwyWm1ZMFJURTJPVmhIYUZKQlRrTkJRVk5IY0dwVU1sWTVObFJyZDI5a2FUUm1XVk0wWVZNNVVXRndUVWgwVVFvdloxcDBNako0SzBsWlUzVk1jRFV3TW5OdlNWUlVaRVIwTW5Bdk1WQldUSGhxVVhadlMyRXZNa1ZOY1VNM0wzQnJiVlpRT1hKamVBb3RMUzB0TFVWT1JDQlFVa2xXUVZSRklFdEZXUzB0TFMwdENnPT0ifSwidHJ1c3RlZCI6IkxTMHRMUzFDUlVkSlRpQkRSVkpVU1VaSlEwRlVSUzB0TFMwdENrMUpTVUp1UkVORFFWVkhaMEYzU1VKQlowbFZZMFV2TkZoemJITmpXSE5tYkV0QlZISlFVMVI0S3pORUt6QmpkME5uV1VsTGIxcEplbW93UlVGM1NYY0tSMVJGV0UxQ1ZVZEJNVlZGUVhkM1QyRXliSFZhTTBKMll6TlNabGxYVW5SaFZ6UjNTR2hqVGsxcVdYaE5hazE0VFVSVk1VMTZVVEpYYUdOT1RYcFplQXBOYWtrMFRVUlpNVTE2VVRKWGFrRmFUVkpqZDBaUldVUldVVkZFUkVFMWNtRlhOVzVqUnpsNlpFWTVhRnBITVhCaWFrSmFUVUpOUjBKNWNVZFRUVFE1Q2tGblJVZERRM0ZIVTAwME9VRjNSVWhCTUVsQlFrbGhiVTVRV2xnemNFOVVRMmd5VEdnNWFFeG9jRXd4UW5GcmQyVXhSQ3RDYlROaVlrZzBhR2hMTkhVS2JtNVVZWGxuYUU1T01FOHpZVzR2VlRsVmRrZE9ReXRuY0hJdldWRjViMHgySzIxVFdsVXZNblI2UjJwYWVrSnNUVUUwUjBFeFZXUkVkMFZDTDNkUlJRcEJkMGxJWjBSQlpFSm5UbFpJVTFWRlJtcEJWVUpuWjNKQ1owVkdRbEZqUkVGUldVbExkMWxDUWxGVlNFRjNTWGRFUVZsRVZsSXdWRUZSU0M5Q1FVbDNDa0ZFUVcxQ1owNVdTRkpGUlVoNlFXUm5hSE54VEcxV01scFhOVEJqZVRGdldsZEdhMkpIVm5wamVUVnlXVmRhY2xsVE5YcGtiVTEzUTJkWlNVdHZXa2tLZW1vd1JVRjNTVVJUVVVGM1VtZEphRUZRTnpsamRVOTZlVmRrYWxkbFptOXpjR2hFZEVaUGRrbDBLMEZzVFdwQllWZE5VRE5MTWxBMVNHOUpRV2xGUVFvMVVYWkZSV05LYmxKeU0yZExlbGRxWjJZNE1GRkxkMUYxUnpCMGFXWmpWaXRhTTBRMkwyTTRkRzA0UFFvdExTMHRMVVZPUkNCRFJWSlVTVVpKUTBGVVJTMHRMUzB0Q2c9PSJ9fQ==
  server.properties: bGlzdGVuZXIubmFtZS5jb250cm9sbGVyLnNzbC5rZXlzdG9yZS50eXBlPVBFTQpsaXN0ZW5lci5uYW1lLmNvbnRyb2xsZXIuc3NsLmtleXN0b3JlLmtleT0tLS0tLUJFR0lOIFBSSVZBVEUgS0VZLS0tLS1cbk1JR0hBZ0VBTUJNR0J5cUdTTTQ5QWdFR0NDcUdTTTQ5QXdFSEJHMHdhd0lCQVFRZzl1NkxXYnRNaUlLRGxaU3pcbjdiNm5lZklmMlZUeW95V0lJdmZmNEUxNjlYR2hSQU5DQUFTR3BqVDJWOTZUa3dvZGk0ZllTNGFTOVFhcE1IdFFcbi9nWnQyMngrSVlTdUxwNTAyc29JVFRkRHQycC8xUFZMeGpRdm9LYS8yRU1xQzcvcGttVlA5cmN4XG4tLS0tLUVORCBQUklWQVRFIEtFWS0tLS0tXG4KbGlzdGVuZXIubmFtZS5jb250cm9sbGVyLnNzbC5rZXlzdG9yZS5jZXJ0aWZpY2F0ZS5jaGFpbj0tLS0tLUJFR0lOIENFUlRJRklDQVRFLS0tLS1cbk1JSUJuRENDQVVHZ0F3SUJBZ0lVY0UvNFhzbHNjWHNmbEtBVHJQU1R4KzNEKzBjd0NnWUlLb1pJemowRUF3SXdcbkdURVhNQlVHQTFVRUF3d09hMmx1WjNCdmMzUmZZV1J0YVc0d0hoY05Nall4TWpNeE1EVTFNelEyV2hjTk16WXhcbk1qSTRNRFkxTXpRMldqQVpNUmN3RlFZRFZRUUREQTVyYVc1bmNHOXpkRjloWkcxcGJqQlpNQk1HQnlxR1NNNDlcbkFnRUdDQ3FHU000OUF3RUhBMElBQklhbU5QWlgzcE9UQ2gyTGg5aExocEwxQnFrd2UxRCtCbTNiYkg0aGhLNHVcbm5uVGF5Z2hOTjBPM2FuL1U5VXZHTkMrZ3ByL1lReW9MdittU1pVLzJ0ekdqWnpCbE1BNEdBMVVkRHdFQi93UUVcbkF3SUhnREFkQmdOVkhTVUVGakFVQmdnckJnRUZCUWNEQVFZSUt3WUJCUVVIQXdJd0RBWURWUjBUQVFIL0JBSXdcbkFEQW1CZ05WSFJFRUh6QWRnaHNxTG1WMlpXNTBjeTFvWldGa2JHVnpjeTVyWVdacllTNXpkbU13Q2dZSUtvWklcbnpqMEVBd0lEU1FBd1JnSWhBUDc5Y3VPenlXZGpXZWZvc3BoRHRGT3ZJdCtBbE1qQWFXTVAzSzJQNUhvSUFpRUFcbjVRdkVFY0puUnIzZ0t6V2pnZjgwUUt3UXVHMHRpZmNWK1ozRDYvYzh0bTg9XG4tLS0tLUVORCBDRVJUSUZJQ0FURS0tLS0tXG4KbGlzdGVuZXIubmFtZS5jb250cm9sbGVyLnNzbC5jbGllbnQuYXV0aD1yZXF1aXJlZApsaXN0ZW5lci5uYW1lLmNvbnRyb2xsZXIuc3NsLnRydXN0c3RvcmUudHlwZT1QRU0KbGlzdGVuZXIubmFtZS5jb250cm9sbGVyLnNzbC50cnVzdHN0b3JlLmNlcnRpZmljYXRlcz0tLS0tLUJFR0lOIENFUlRJRklDQVRFLS0tLS1cbk1JSUJuRENDQVVHZ0F3SUJBZ0lVY0UvNFhzbHNjWHNmbEtBVHJQU1R4KzNEKzBjd0NnWUlLb1pJemowRUF3SXdcbkdURVhNQlVHQTFVRUF3d09hMmx1WjNCdmMzUmZZV1J0YVc0d0hoY05Nall4TWpNeE1EVTFNelEyV2hjTk16WXhcbk1qSTRNRFkxTXpRMldqQVpNUmN3RlFZRFZRUUREQTVyYVc1bmNHOXpkRjloWkcxcGJqQlpNQk1HQnlxR1NNNDlcbkFnRUdDQ3FHU000OUF3RUhBMElBQklhbU5QWlgzcE9UQ2gyTGg5aExocEwxQnFrd2UxRCtCbTNiYkg0aGhLNHVcbm5uVGF5Z2hOTjBPM2FuL1U5VXZHTkMrZ3ByL1lReW9MdittU1pVLzJ0ekdqWnpCbE1BNEdBMVVkRHdFQi93UUVcbkF3SUhnREFkQmdOVkhTVUVGakFVQmdnckJnRUZCUWNEQVFZSUt3WUJCUVVIQXdJd0RBWURWUjBUQVFIL0JBSXdcbkFEQW1CZ05WSFJFRUh6QWRnaHNxTG1WMlpXNTBjeTFvWldGa2JHVnpjeTVyWVdacllTNXpkbU13Q2dZSUtvWklcbnpqMEVBd0lEU1FBd1JnSWhBUDc5Y3VPenlXZGpXZWZvc3BoRHRGT3ZJdCtBbE1qQWFXTVAzSzJQNUhvSUFpRUFcbjVRdkVFY0puUnIzZ0t6V2pnZjgwUUt3UXVHMHRpZmNWK1ozRDYvYzh0bTg9XG4tLS0tLUVORCBDRVJUSUZJQ0FURS0tLS0tXG4KbGlzdGVuZXIubmFtZS5jb250cm9sbGVyLnNzbC5wcmluY2lwYWwubWFwcGluZy5ydWxlcz1SVUxFOl4uKiQva2luZ3Bvc3RfYWRtaW4vCmxpc3RlbmVyLm5hbWUuaW50ZXJuYWwuc3NsLmtleXN0b3JlLnR5cGU9UEVNCmxpc3RlbmVyLm5hbWUuaW50ZXJuYWwuc3NsLmtleXN0b3JlLmtleT0tLS0tLUJFR0lOIFBSSVZBVEUgS0VZLS0tLS1cbk1JR0hBZ0VBTUJNR0J5cUdTTTQ5QWdFR0NDcUdTTTQ5QXdFSEJHMHdhd0lCQVFRZzl1NkxXYnRNaUlLRGxaU3pcbjdiNm5lZklmMlZUeW95V0lJdmZmNEUxNjlYR2hSQU5DQUFTR3BqVDJWOTZUa3dvZGk0ZllTNGFTOVFhcE1IdFFcbi9nWnQyMngrSVlTdUxwNTAyc29JVFRkRHQycC8xUFZMeGpRdm9LYS8yRU1xQzcvcGttVlA5cmN4XG4tLS0tLUVORCBQUklWQVRFIEtFWS0tLS0tXG4KbGlzdGVuZXIubmFtZS5pbnRlcm5hbC5zc2wua2V5c3RvcmUuY2VydGlmaWNhdGUuY2hhaW49LS0tLS1CRUdJTiBDRVJUSUZJQ0FURS0tLS0tXG5NSUlCbkRDQ0FVR2dBd0lCQWdJVWNFLzRYc2xzY1hzZmxLQVRyUFNUeCszRCswY3dDZ1lJS29aSXpqMEVBd0l3XG5HVEVYTUJVR0ExVUVBd3dPYTJsdVozQnZjM1JmWVdSdGFXNHdIaGNOTWpZeE1qTXhNRFUxTXpRMldoY05Nell4XG5Nakk0TURZMU16UTJXakFaTVJjd0ZRWURWUVFEREE1cmFXNW5jRzl6ZEY5aFpHMXBiakJaTUJNR0J5cUdTTTQ5XG5BZ0VHQ0NxR1NNNDlBd0VIQTBJQUJJYW1OUFpYM3BPVENoMkxoOWhMaHBMMUJxa3dlMUQrQm0zYmJINGhoSzR1XG5ublRheWdoTk4wTzNhbi9VOVV2R05DK2dwci9ZUXlvTHYrbVNaVS8ydHpHalp6QmxNQTRHQTFVZER3RUIvd1FFXG5Bd0lIZ0RBZEJnTlZIU1VFRmpBVUJnZ3JCZ0VGQlFjREFRWUlLd1lCQlFVSEF3SXdEQVlEVlIwVEFRSC9CQUl3XG5BREFtQmdOVkhSRUVIekFkZ2hzcUxtVjJaVzUwY3kxb1pXRmtiR1Z6Y3k1cllXWnJZUzV6ZG1Nd0NnWUlLb1pJXG56ajBFQXdJRFNRQXdSZ0loQVA3OWN1T3p5V2RqV2Vmb3NwaER0Rk92SXQrQWxNakFhV01QM0syUDVIb0lBaUVBXG41UXZFRWNKblJyM2dLeldqZ2Y4MFFLd1F1RzB0aWZjVitaM0Q2L2M4dG04PVxuLS0tLS1FTkQgQ0VSVElGSUNBVEUtLS0tLVxuCmxpc3RlbmVyLm5hbWUuaW50ZXJuYWwuc3NsLmNsaWVudC5hdXRoPXJlcXVpcmVkCmxpc3RlbmVyLm5hbWUuaW50ZXJuYWwuc3NsLnRydXN0c3RvcmUudHlwZT1QRU0KbGlzdGVuZXIubmFtZS5pbnRlcm5hbC5zc2wudHJ1c3RzdG9yZS5jZXJ0aWZpY2F0ZXM9LS0tLS1CRUdJTiBDRVJUSUZJQ0FURS0tLS0tXG5NSUlCbkRDQ0FVR2dBd0lCQWdJVWNFLzRYc2xzY1hzZmxLQVRyUFNUeCszRCswY3dDZ1lJS29aSXpqMEVBd0l3XG5HVEVYTUJVR0ExVUVBd3dPYTJsdVozQnZjM1JmWVdSdGFXNHdIaGNOTWpZeE1qTXhNRFUxTXpRMldoY05Nell4XG5Nakk0TURZMU16UTJXakFaTVJjd0ZRWURWUVFEREE1cmFXNW5jRzl6ZEY5aFpHMXBiakJaTUJNR0J5cUdTTTQ5XG5BZ0VHQ0NxR1NNNDlBd0VIQTBJQUJJYW1OUFpYM3BPVENoMkxoOWhMaHBMMUJxa3dlMUQrQm0zYmJINGhoSzR1XG5ublRheWdoTk4wTzNhbi9VOVV2R05DK2dwci9ZUXlvTHYrbVNaVS8ydHpHalp6QmxNQTRHQTFVZER3RUIvd1FFXG5Bd0lIZ0RBZEJnTlZIU1VFRmpBVUJnZ3JCZ0VGQlFjREFRWUlLd1lCQlFVSEF3SXdEQVlEVlIwVEFRSC9CQUl3XG5BREFtQmdOVkhSRUVIekFkZ2hzcUxtVjJaVzUwY3kxb1pXRmtiR1Z6Y3k1cllXWnJZUzV6ZG1Nd0NnWUlLb1pJXG56ajBFQXdJRFNRQXdSZ0loQVA3OWN1T3p5V2RqV2Vmb3NwaER0Rk92SXQrQWxNakFhV01QM0syUDVIb0lBaUVBXG41UXZFRWNKblJyM2dLeldqZ2Y4MFFLd1F1RzB0aWZjVitaM0Q2L2M4dG04PVxuLS0tLS1FTkQgQ0VSVElGSUNBVEUtLS0tLVxuCmxpc3RlbmVyLm5hbWUuaW50ZXJuYWwuc3NsLnByaW5jaXBhbC5tYXBwaW5nLnJ1bGVzPVJVTEU6Xi4qJC9raW5ncG9zdF9hZG1pbi8KYXV0aG9yaXplci5jbGFzcy5uYW1lPW9yZy5hcGFjaGUua2Fma2EubWV0YWRhdGEuYXV0aG9yaXplci5TdGFuZGFyZEF1dGhvcml6ZXIKbGlzdGVuZXIubmFtZS5jbGllbnQuc2NyYW0tc2hhLTI1Ni5zYXNsLmphYXMuY29uZmlnPW9yZy5hcGFjaGUua2Fma2EuY29tbW9uLnNlY3VyaXR5LnNjcmFtLlNjcmFtTG9naW5Nb2R1bGUgcmVxdWlyZWQ7Cmxpc3RlbmVyLm5hbWUuY2xpZW50LnNjcmFtLXNoYS01MTIuc2FzbC5qYWFzLmNvbmZpZz1vcmcuYXBhY2hlLmthZmthLmNvbW1vbi5zZWN1cml0eS5zY3JhbS5TY3JhbUxvZ2luTW9kdWxlIHJlcXVpcmVkOwpsaXN0ZW5lci5uYW1lLmNsaWVudC5zYXNsLmVuYWJsZWQubWVjaGFuaXNtcz1TQ1JBTS1TSEEtMjU2LFNDUkFNLVNIQS01MTIKc3VwZXIudXNlcnM9VXNlcjpraW5ncG9zdF9hZG1pbgpsaXN0ZW5lci5zZWN1cml0eS5wcm90b2NvbC5tYXA9Q09OVFJPTExFUjpTU0wsSU5URVJOQUw6U1NMLENFUlRJRklDQVRFOlNTTCxDTElFTlQ6U0FTTF9QTEFJTlRFWFQKY29udHJvbGxlci5saXN0ZW5lci5uYW1lcz1DT05UUk9MTEVSCmludGVyLmJyb2tlci5saXN0ZW5lci5uYW1lPUlOVEVSTkFMCmF1dG8uY3JlYXRlLnRvcGljcy5lbmFibGU9ZmFsc2UK
  start.sh: IyEvYmluL3NoCiMgU3RhcnRzIGEgS2Fma2EgYnJva2VyLiBFYWNoIGFyZ3VtZW50IGlzIGEgc2V0dGluZywgYXMga2V5PXZhbHVlLgpzZXQgLWV1ZgpmaWxlcz0vZXRjL2tpbmdwb3N0L2Jyb2tlcgpkYXRhPS92YXIvbGliL2thZmthL2RhdGEKaWQ9JHtLSU5HUE9TVF9QT0QjIyotfQoKZmFpbCgpIHsgZWNobyAiJCoiIHwgdGVlIC9kZXYvdGVybWluYXRpb24tbG9nOyBleGl0IDE7IH0Kb3B0aW9ucz0iJEtBRktBX0hFQVBfT1BUUyAke0tBRktBX0pWTV9QRVJGT1JNQU5DRV9PUFRTOi19ICR7S0FGS0FfT1BUUzotfSAtWFg6K0V4aXRPbk91dE9mTWVtb3J5RXJyb3IKICAtRGxvZzRqMi5jb25maWd1cmF0aW9uRmlsZT0kZmlsZXMvbG9nNGoyLnByb3BlcnRpZXMgLURqYXZhLnNlY3VyaXR5LnByb3BlcnRpZXM9JGZpbGVzL2phdmEuc2VjdXJpdHkgLWNwIC9vcHQva2Fma2EvbGlicy8qIgoKcm9sZXM9YnJva2VyIGxpc3RlbmVycz0kS0lOR1BPU1RfTElTVEVORVJTIGpvaW5pbmc9CmlmIFsgIiRpZCIgLWx0IDMgXTsgdGhlbgogIHJvbGVzPWJyb2tlcixjb250cm9sbGVyIGxpc3RlbmVycz0kbGlzdGVuZXJzLENPTlRST0xMRVI6Ly86OTA5NSBqb2luaW5nPS0tbm8taW5pdGlhbC1jb250cm9sbGVycwogIHNldCAtLSBjb250cm9sbGVyLnF1b3J1bS5hdXRvLmpvaW4uZW5hYmxlPXRydWUgIiRAIgpmaQppZiBbIC1kIC9ldGMva2luZ3Bvc3QvcG9kIF07IHRoZW4KICBlY2hvICJXYWl0aW5nIGZvciBLaW5ncG9zdCB0byBuYW1lIHRoaXMgcG9kJ3MgcmFjayIKICB1bnRpbCByYWNrPSQoY2F0IC9ldGMva2luZ3Bvc3QvcG9kL3JhY2spICYmIFsgIiRyYWNrIiBdOyBkbyBzbGVlcCAxOyBkb25lCiAgc2V0IC0tICJicm9rZXIucmFjaz0kcmFjayIgIiRAIgpmaQphZHZlcnRpc2VkPSQoZWNobyAiJGxpc3RlbmVycyIgfCBzZWQgInMsOi8vOiw6Ly8kS0lOR1BPU1RfUE9ELiRLSU5HUE9TVF9ET01BSU46LGciKQp7CiAgY2F0ICRmaWxlcy9zZXJ2ZXIucHJvcGVydGllcwogIGZvciBzZXR0aW5nIGluICJub2RlLmlkPSRpZCIgInByb2Nlc3Mucm9sZXM9JHJvbGVzIiAibGlzdGVuZXJzPSRsaXN0ZW5lcnMiICJhZHZlcnRpc2VkLmxpc3RlbmVycz0kYWR2ZXJ0aXNlZCIgIiRAIjsgZG8KICAgIHByaW50ZiAlcyAiJHNldHRpbmciIHwgc2VkICdzL1xcL1xcXFwvZycgfCB0ciAnXHJcbicgJyAgJwogICAgZWNobwogIGRvbmUKfSA+L3RtcC9zZXJ2ZXIucHJvcGVydGllcwoKIyBUaGUgbG9nIGhhcyBhIGZvbGRlciBvZiBpdHMgb3duLCBzaW5jZSBLYWZrYSByZWZ1c2VzIG9uZSB0aGF0IGhvbGRzIGxvc3QrZm91bmQuIEl0IGdldHMgaXRzIG5hbWUgb25seSB3aGVuIGl0IGlzIHdob2xlLgppZiBbICEgLWQgJGRhdGEvbG9nIF07IHRoZW4KICBjbHVzdGVyPSRLSU5HUE9TVF9DTFVTVEVSX0lECiAgaWYgWyAiJGlkIiA9IDAgXSAmJiBbICIkS0lOR1BPU1RfTUFZX0ZPVU5EIiA9IHRydWUgXTsgdGhlbgogICAgam9pbmluZz0iLS1zdGFuZGFsb25lICR7S0lOR1BPU1RfTUVUQURBVEFfVkVSU0lPTjorLS1yZWxlYXNlLXZlcnNpb249JEtJTkdQT1NUX01FVEFEQVRBX1ZFUlNJT059IgogICAgWyAiJGNsdXN0ZXIiIF0gfHwgY2x1c3Rlcj1BJChoZWFkIC1jIDE2IC9kZXYvdXJhbmRvbSB8IGJhc2U2NCB8IHRyICsvIF8tIHwgc2VkICdzL14uLy87IHMvPS8vZycpCiAgZmkKICBbICIkY2x1c3RlciIgXSB8fCBmYWlsICJ0aGlzIGRpc2sgaXMgZW1wdHksIGFuZCB0aGUgSUQgb2YgdGhlIGNsdXN0ZXIgdG8gam9pbiBpcyBub3Qga25vd247IGEgbmV3IGNsdXN0ZXIgY2FuIGJlIGhhbmRlZCBvbmx5IGl0cyBmaXJzdCBjbGFpbSIKICBybSAtcmYgJGRhdGEvbmV3CiAgeyBjYXQgL3RtcC9zZXJ2ZXIucHJvcGVydGllczsgZWNobyBsb2cuZGlycz0kZGF0YS9uZXc7IH0gPi90bXAvZm9ybWF0LnByb3BlcnRpZXMKICAjIHNoZWxsY2hlY2sgZGlzYWJsZT1TQzIwODYgIyBCb3RoIGFyZSBsaXN0cy4KICBzYWlkPSQoamF2YSAkb3B0aW9ucyBrYWZrYS50b29scy5TdG9yYWdlVG9vbCBmb3JtYXQgLS1jbHVzdGVyLWlkPSIkY2x1c3RlciIgLS1jb25maWc9L3RtcC9mb3JtYXQucHJvcGVydGllcyAkam9pbmluZyAyPiYxKSB8fAogICAgeyBlY2hvICIkc2FpZCI7IGZhaWwgImNhbm5vdCBmb3JtYXQgdGhlIGRpc2s6ICQoZWNobyAiJHNhaWQiIHwgZ3JlcCAtdiAnXltbOnNwYWNlOl1dJyB8IHNlZCAtbiAnJHAnKSI7IH0KICBzeW5jCiAgbXYgJGRhdGEvbmV3ICRkYXRhL2xvZwpmaQplY2hvIGxvZy5kaXJzPSRkYXRhL2xvZyA+Pi90bXAvc2VydmVyLnByb3BlcnRpZXMKIyBzaGVsbGNoZWNrIGRpc2FibGU9U0MyMDg2CmV4ZWMgamF2YSAkb3B0aW9ucyBrYWZrYS5LYWZrYSAvdG1wL3NlcnZlci5wcm9wZXJ0aWVzCg==
kind: Secret
metadata:
  annotations:
    kingpost.io/owner: StreamlineCluster/kafka/events
    kingpost.io/render: b7d9ec90948b0e51
  labels:
    app.kubernetes.io/component: broker
    app.kubernetes.io/instance: events
    app.kubernetes.io/managed-by: streamline-operator
    app.kubernetes.io/name: streamline
  managedFields: [{"manager":"kingpost","operation":"Apply","apiVersion":"v1","time":"2026-12-31T06:54:14Z","fieldsType":"FieldsV1","fieldsV1":{"f:data":{"f:java.security":{},"f:log4j2.properties":{},"f:policy.json":{},"f:server.properties":{},"f:start.sh":{}},"f:metadata":{"f:annotations":{"f:kingpost.io/owner":{},"f:kingpost.io/render":{}},"f:labels":{"f:app.kubernetes.io/component":{},"f:app.kubernetes.io/instance":{},"f:app.kubernetes.io/managed-by":{},"f:app.kubernetes.io/name":{}},"f:ownerReferences":{"k:{\"uid\":\"e2567aac-ded4-4abb-8f06-055c5fd0004c\"}":{}}}}}]
  name: events-config-a6a79e36ab53e446
  namespace: kafka
  ownerReferences:
  - apiVersion: streaming.streamlinelabs.dev/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: StreamlineCluster
    name: events
    uid: e2567aac-ded4-4abb-8f06-055c5fd0004c
  uid: 3f21d0f1-3c3c-4a9f-8b7c-0a98b8261116
type: Opaque
---
apiVersion: v1
data:
  bootstrap.servers: ZXZlbnRzLmthZmthLnN2Yzo5MDky
  client.properties: Ym9vdHN0cmFwLnNlcnZlcnM9ZXZlbnRzLmthZmthLnN2Yzo5MDkyCnNlY3VyaXR5LnByb3RvY29sPVNBU0xfUExBSU5URVhUCnNhc2wubWVjaGFuaXNtPVNDUkFNLVNIQS01MTIKc2FzbC5qYWFzLmNvbmZpZz1vcmcuYXBhY2hlLmthZmthLmNvbW1vbi5zZWN1cml0eS5zY3JhbS5TY3JhbUxvZ2luTW9kdWxlIHJlcXVpcmVkIHVzZXJuYW1lPSJ0cmFja2VyIiBwYXNzd29yZD0iVUNVWUJCNlc1WU0zU1pUQ0tGR1VCTjRSWkMzWE5MM1QiOwo=
  librdkafka.conf: Ym9vdHN0cmFwLnNlcnZlcnM9ZXZlbnRzLmthZmthLnN2Yzo5MDkyCnNlY3VyaXR5LnByb3RvY29sPVNBU0xfUExBSU5URVhUCnNhc2wubWVjaGFuaXNtPVNDUkFNLVNIQS01MTIKc2FzbC51c2VybmFtZT10cmFja2VyCnNhc2wucGFzc3dvcmQ9VUNVWUJCNlc1WU0zU1pUQ0tGR1VCTjRSWkMzWE5MM1QK
  password: VUNVWUJCNlc1WU0zU1pUQ0tGR1VCTjRSWkMzWE5MM1Q=
  sasl.jaas.config: b3JnLmFwYWNoZS5rYWZrYS5jb21tb24uc2VjdXJpdHkuc2NyYW0uU2NyYW1Mb2dpbk1vZHVsZSByZXF1aXJlZCB1c2VybmFtZT0idHJhY2tlciIgcGFzc3dvcmQ9IlVDVVlCQjZXNVlNM1NaVENLRkdVQk40UlpDM1hOTDNUIjs=
  sasl.mechanism: U0NSQU0tU0hBLTUxMg==
  security.protocol: U0FTTF9QTEFJTlRFWFQ=
  username: dHJhY2tlcg==
kind: Secret
metadata:
  annotations:
    kingpost.io/owner: StreamlineUser/kafka/tracker
    kingpost.io/render: 4f5e11aae80e8d80
  labels:
    app.kubernetes.io/component: connection
    app.kubernetes.io/instance: events
    app.kubernetes.io/managed-by: streamline-operator
    app.kubernetes.io/name: streamline
  managedFields: [{"manager":"kingpost","operation":"Apply","apiVersion":"v1","time":"2026-12-31T06:54:13Z","fieldsType":"FieldsV1","fieldsV1":{"f:data":{"f:bootstrap.servers":{},"f:client.properties":{},"f:librdkafka.conf":{},"f:password":{},"f:sasl.jaas.config":{},"f:sasl.mechanism":{},"f:security.protocol":{},"f:username":{}},"f:metadata":{"f:annotations":{"f:kingpost.io/owner":{},"f:kingpost.io/render":{}},"f:labels":{"f:app.kubernetes.io/component":{},"f:app.kubernetes.io/instance":{},"f:app.kubernetes.io/managed-by":{},"f:app.kubernetes.io/name":{}},"f:ownerReferences":{"k:{\"uid\":\"40d97286-f347-4aa3-94a4-44cf1f32f650\"}":{}}}}}]
  name: tracker-connection
  namespace: kafka
  ownerReferences:
  - apiVersion: streaming.streamlinelabs.dev/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: StreamlineUser
    name: tracker
    uid: 40d97286-f347-4aa3-94a4-44cf1f32f650
  uid: 406d65dd-814b-4018-9326-2d23549a417d
type: Opaque
---
apiVersion: v1
kind: Service
metadata:
  annotations:
    kingpost.io/owner: StreamlineCluster/kafka/events
    kingpost.io/render: 3b9495c2ebfbb0b5
  labels:
    app.kubernetes.io/component: broker
    app.kubernetes.io/instance: events
    app.kubernetes.io/managed-by: streamline-operator
    app.kubernetes.io/name: streamline
  managedFields: [{"manager":"kingpost","operation":"Apply","apiVersion":"v1","time":"2026-12-31T06:54:14Z","fieldsType":"FieldsV1","fieldsV1":{"f:metadata":{"f:annotations":{"f:kingpost.io/owner":{},"f:kingpost.io/render":{}},"f:labels":{"f:app.kubernetes.io/component":{},"f:app.kubernetes.io/instance":{},"f:app.kubernetes.io/managed-by":{},"f:app.kubernetes.io/name":{}},"f:ownerReferences":{"k:{\"uid\":\"e2567aac-ded4-4abb-8f06-055c5fd0004c\"}":{}}},"f:spec":{"f:ports":{"k:{\"port\":9092,\"protocol\":\"TCP\"}":{".":{},"f:name":{},"f:port":{},"f:protocol":{},"f:targetPort":{}}},"f:selector":{}}}}]
  name: events
  namespace: kafka
  ownerReferences:
  - apiVersion: streaming.streamlinelabs.dev/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: StreamlineCluster
    name: events
    uid: e2567aac-ded4-4abb-8f06-055c5fd0004c
  uid: 9e55ab6d-6607-47c7-84d4-b98f02482706
spec:
  internalTrafficPolicy: Cluster
  ipFamilies:
  - IPv4
  ipFamilyPolicy: SingleStack
  ports:
  - name: kafka
    port: 9092
    protocol: TCP
    targetPort: kafka
  selector:
    app.kubernetes.io/component: broker
    app.kubernetes.io/instance: events
    app.kubernetes.io/name: streamline
  sessionAffinity: None
  type: ClusterIP
---
apiVersion: v1
kind: Service
metadata:
  annotations:
    kingpost.io/owner: StreamlineCluster/kafka/events
    kingpost.io/render: 511cc1375b6f75c0
  labels:
    app.kubernetes.io/component: broker
    app.kubernetes.io/instance: events
    app.kubernetes.io/managed-by: streamline-operator
    app.kubernetes.io/name: streamline
  managedFields: [{"manager":"kingpost","operation":"Apply","apiVersion":"v1","time":"2026-12-31T06:54:14Z","fieldsType":"FieldsV1","fieldsV1":{"f:metadata":{"f:annotations":{"f:kingpost.io/owner":{},"f:kingpost.io/render":{}},"f:labels":{"f:app.kubernetes.io/component":{},"f:app.kubernetes.io/instance":{},"f:app.kubernetes.io/managed-by":{},"f:app.kubernetes.io/name":{}},"f:ownerReferences":{"k:{\"uid\":\"e2567aac-ded4-4abb-8f06-055c5fd0004c\"}":{}}},"f:spec":{"f:clusterIP":{},"f:ports":{"k:{\"port\":9092,\"protocol\":\"TCP\"}":{".":{},"f:name":{},"f:port":{},"f:protocol":{},"f:targetPort":{}}},"f:publishNotReadyAddresses":{},"f:selector":{}}}}]
  name: events-headless
  namespace: kafka
  ownerReferences:
  - apiVersion: streaming.streamlinelabs.dev/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: StreamlineCluster
    name: events
    uid: e2567aac-ded4-4abb-8f06-055c5fd0004c
  uid: 5fb55c67-72ae-450a-bc30-e2cf57109a90
spec:
  clusterIP: None
  clusterIPs:
  - None
  internalTrafficPolicy: Cluster
  ipFamilies:
  - IPv4
  ipFamilyPolicy: SingleStack
  ports:
  - name: kafka
    port: 9092
    protocol: TCP
    targetPort: kafka
  publishNotReadyAddresses: true
  selector:
    app.kubernetes.io/component: broker
    app.kubernetes.io/instance: events
    app.kubernetes.io/name: streamline
  sessionAffinity: None
  type: ClusterIP
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  annotations:
    kingpost.io/owner: StreamlineCluster/kafka/events
    kingpost.io/render: 6fed8c846e31bbcb
    kingpost.io/update-strategy: RollingUpdate
  labels:
    app.kubernetes.io/component: broker
    app.kubernetes.io/instance: events
    app.kubernetes.io/managed-by: streamline-operator
    app.kubernetes.io/name: streamline
  managedFields: [{"manager":"kingpost","operation":"Apply","apiVersion":"apps/v1","time":"2026-12-31T06:54:35Z","fieldsType":"FieldsV1","fieldsV1":{"f:metadata":{"f:annotations":{"f:kingpost.io/owner":{},"f:kingpost.io/render":{},"f:kingpost.io/update-strategy":{}},"f:labels":{"f:app.kubernetes.io/component":{},"f:app.kubernetes.io/instance":{},"f:app.kubernetes.io/managed-by":{},"f:app.kubernetes.io/name":{}},"f:ownerReferences":{"k:{\"uid\":\"e2567aac-ded4-4abb-8f06-055c5fd0004c\"}":{}}},"f:spec":{"f:podManagementPolicy":{},"f:replicas":{},"f:selector":{},"f:serviceName":{},"f:template":{"f:metadata":{"f:annotations":{"f:kingpost.io/config":{},"f:kingpost.io/owner":{},"f:kingpost.io/template":{},"f:kubectl.kubernetes.io/default-container":{}},"f:labels":{"f:app.kubernetes.io/component":{},"f:app.kubernetes.io/instance":{},"f:app.kubernetes.io/managed-by":{},"f:app.kubernetes.io/name":{}}},"f:spec":{"f:affinity":{"f:podAntiAffinity":{"f:preferredDuringSchedulingIgnoredDuringExecution":{}}},"f:automountServiceAccountToken":{},"f:containers":{"k:{\"name\":\"broker\"}":{".":{},"f:args":{},"f:command":{},"f:env":{"k:{\"name\":\"KAFKA_GROUP_INITIAL_REBALANCE_DELAY_MS\"}":{".":{},"f:name":{},"f:value":{}},"k:{\"name\":\"KAFKA_HEAP_OPTS\"}":{".":{},"f:name":{},"f:value":{}},"k:{\"name\":\"KAFKA_LOG_CLEANER_DEDUPE_BUFFER_SIZE\"}":{".":{},"f:name":{},"f:value":{}},"k:{\"name\":\"KAFKA_OFFSETS_TOPIC_NUM_PARTITIONS\"}":{".":{},"f:name":{},"f:value":{}},"k:{\"name\":\"KINGPOST_DOMAIN\"}":{".":{},"f:name":{},"f:value":{}},"k:{\"name\":\"KINGPOST_LISTENERS\"}":{".":{},"f:name":{},"f:value":{}},"k:{\"name\":\"KINGPOST_LOG_LEVEL\"}":{".":{},"f:name":{},"f:value":{}},"k:{\"name\":\"KINGPOST_POD\"}":{".":{},"f:name":{},"f:valueFrom":{"f:fieldRef":{}}}},"f:envFrom":{},"f:image":{},"f:imagePullPolicy":{},"f:name":{},"f:ports":{"k:{\"containerPort\":19092,\"protocol\":\"TCP\"}":{".":{},"f:containerPort":{},"f:name":{},"f:protocol":{}},"k:{\"containerPort\":9092,\"protocol\":\"TCP\"}":{".":{},"f:containerPort":{},"f:name":{},"f:protocol":{}}},"f:readinessProbe":{"f:failureThreshold":{},"f:periodSeconds":{},"f:tcpSocket":{"f:port":{}},"f:timeoutSeconds":{}},"f:resources":{"f:limits":{"f:memory":{}},"f:requests":{"f:cpu":{},"f:memory":{}}},"f:securityContext":{"f:allowPrivilegeEscalation":{},"f:capabilities":{"f:drop":{}},"f:readOnlyRootFilesystem":{}},"f:terminationMessagePolicy":{},"f:volumeMounts":{"k:{\"mountPath\":\"/etc/kingpost/broker\"}":{".":{},"f:mountPath":{},"f:name":{},"f:readOnly":{}},"k:{\"mountPath\":\"/tmp\"}":{".":{},"f:mountPath":{},"f:name":{}},"k:{\"mountPath\":\"/var/lib/kafka/data\"}":{".":{},"f:mountPath":{},"f:name":{}}}}},"f:enableServiceLinks":{},"f:securityContext":{"f:fsGroup":{},"f:fsGroupChangePolicy":{},"f:runAsGroup":{},"f:runAsNonRoot":{},"f:runAsUser":{},"f:seccompProfile":{"f:type":{}}},"f:terminationGracePeriodSeconds":{},"f:volumes":{"k:{\"name\":\"config\"}":{".":{},"f:name":{},"f:secret":{"f:secretName":{}}},"k:{\"name\":\"tmp\"}":{".":{},"f:emptyDir":{},"f:name":{}}}}},"f:updateStrategy":{"f:type":{}},"f:volumeClaimTemplates":{}}}},{"manager":"kube-controller-manager","operation":"Update","apiVersion":"apps/v1","time":"2026-12-31T06:55:24Z","fieldsType":"FieldsV1","fieldsV1":{"f:status":{"f:availableReplicas":{},"f:collisionCount":{},"f:currentReplicas":{},"f:currentRevision":{},"f:observedGeneration":{},"f:readyReplicas":{},"f:replicas":{},"f:updateRevision":{},"f:updatedReplicas":{}}},"subresource":"status"}]
  name: events
  namespace: kafka
  ownerReferences:
  - apiVersion: streaming.streamlinelabs.dev/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: StreamlineCluster
    name: events
    uid: e2567aac-ded4-4abb-8f06-055c5fd0004c
  uid: dd663d80-68f9-4882-8418-0e08e38459f5
spec:
  persistentVolumeClaimRetentionPolicy:
    whenDeleted: Retain
    whenScaled: Retain
  podManagementPolicy: Parallel
  replicas: 3
  revisionHistoryLimit: 10
  selector:
    matchLabels:
      app.kubernetes.io/component: broker
      app.kubernetes.io/instance: events
      app.kubernetes.io/name: streamline
  serviceName: events-headless
  template:
    metadata:
      annotations:
        kingpost.io/config: events-config-a6a79e36ab53e446
        kingpost.io/owner: StreamlineCluster/kafka/events
        kingpost.io/template: af9ecf184cabedb2
        kubectl.kubernetes.io/default-container: broker
      labels:
        app.kubernetes.io/component: broker
        app.kubernetes.io/instance: events
        app.kubernetes.io/managed-by: streamline-operator
        app.kubernetes.io/name: streamline
    spec:
      affinity:
        podAntiAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
          - podAffinityTerm:
              labelSelector:
                matchLabels:
                  app.kubernetes.io/component: broker
                  app.kubernetes.io/instance: events
                  app.kubernetes.io/name: streamline
              topologyKey: kubernetes.io/hostname
            weight: 100
      automountServiceAccountToken: false
      containers:
      - args:
        - controller.quorum.bootstrap.servers=events-0.events-headless.kafka.svc:9095,events-1.events-headless.kafka.svc:9095,events-2.events-headless.kafka.svc:9095
        - initial.broker.registration.timeout.ms=600000
        - leader.imbalance.check.interval.seconds=30
        - connections.max.reauth.ms=3600000
        - log.cleaner.dedupe.buffer.size=67108864
        - default.replication.factor=3
        - offsets.topic.replication.factor=3
        - transaction.state.log.replication.factor=3
        - share.coordinator.state.topic.replication.factor=3
        - min.insync.replicas=2
        - transaction.state.log.min.isr=2
        - share.coordinator.state.topic.min.isr=2
        - log.cleaner.dedupe.buffer.size=$(KAFKA_LOG_CLEANER_DEDUPE_BUFFER_SIZE)
        - offsets.topic.num.partitions=$(KAFKA_OFFSETS_TOPIC_NUM_PARTITIONS)
        - group.initial.rebalance.delay.ms=$(KAFKA_GROUP_INITIAL_REBALANCE_DELAY_MS)
        command:
        - sh
        - /etc/kingpost/broker/start.sh
        env:
        - name: KINGPOST_POD
          valueFrom:
            fieldRef:
              apiVersion: v1
              fieldPath: metadata.name
        - name: KINGPOST_DOMAIN
          value: events-headless.kafka.svc
        - name: KINGPOST_LISTENERS
          value: INTERNAL://:19092,CLIENT://:9092
        - name: KINGPOST_LOG_LEVEL
          value: info
        - name: KAFKA_HEAP_OPTS
          value: -Xmx256m
        - name: KAFKA_LOG_CLEANER_DEDUPE_BUFFER_SIZE
          value: "8388608"
        - name: KAFKA_OFFSETS_TOPIC_NUM_PARTITIONS
          value: "3"
        - name: KAFKA_GROUP_INITIAL_REBALANCE_DELAY_MS
          value: "0"
        envFrom:
        - configMapRef:
            name: events-quorum
        image: localhost/kafka:4.3.1
        imagePullPolicy: IfNotPresent
        name: broker
        ports:
        - containerPort: 9092
          name: kafka
          protocol: TCP
        - containerPort: 19092
          name: internal
          protocol: TCP
        readinessProbe:
          failureThreshold: 3
          periodSeconds: 2
          successThreshold: 1
          tcpSocket:
            port: internal
          timeoutSeconds: 5
        resources:
          limits:
            memory: 1Gi
          requests:
            cpu: 50m
            memory: 256Mi
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
          readOnlyRootFilesystem: true
        terminationMessagePath: /dev/termination-log
        terminationMessagePolicy: FallbackToLogsOnError
        volumeMounts:
        - mountPath: /var/lib/kafka/data
          name: data
        - mountPath: /etc/kingpost/broker
          name: config
          readOnly: true
        - mountPath: /tmp
          name: tmp
      dnsPolicy: ClusterFirst
      enableServiceLinks: false
      restartPolicy: Always
      schedulerName: default-scheduler
      securityContext:
        fsGroup: 1000
        fsGroupChangePolicy: OnRootMismatch
        runAsGroup: 1000
        runAsNonRoot: true
        runAsUser: 1000
        seccompProfile:
          type: RuntimeDefault
      terminationGracePeriodSeconds: 120
      volumes:
      - name: config
        secret:
          defaultMode: 420
          secretName: events-config-a6a79e36ab53e446
      - emptyDir: {}
        name: tmp
  updateStrategy:
    type: OnDelete
  volumeClaimTemplates:
  - apiVersion: v1
    kind: PersistentVolumeClaim
    metadata:
      annotations:
        argocd.argoproj.io/compare-options: IgnoreExtraneous
        argocd.argoproj.io/sync-options: Prune=false,Delete=false
        kingpost.io/engine: Kafka
        kingpost.io/owner: StreamlineCluster/kafka/events
      labels:
        app.kubernetes.io/managed-by: streamline-operator
      name: data
    spec:
      accessModes:
      - ReadWriteOnce
      resources:
        requests:
          storage: 10Gi
      volumeMode: Filesystem
    status:
      phase: Pending
---
apiVersion: v1
data:
  kingpost-platform-router.json: |
    {
      "uid": "kingpost-platform-router",
      "title": "Kingpost platform: router",
      "tags": ["kingpost"],
      "schemaVersion": 39,
      "refresh": "30s",
      "time": {"from": "now-6h", "to": "now"},
      "links": [{"type": "dashboards", "title": "Kingpost", "tags": ["kingpost"], "asDropdown": true, "keepTime": true}],
      "templating": {"list": [
        {"name": "datasource", "label": "Prometheus", "type": "datasource", "query": "prometheus"},
        {"name": "component", "label": "Component", "type": "query", "datasource": {"type": "prometheus", "uid": "${datasource}"}, "query": "label_values(kingpost_component_renders_total, component)", "refresh": 2, "sort": 1, "multi": true, "includeAll": true, "current": {"text": ["router"], "value": ["router"]}}
      ]},
      "panels": [
        {"id": 1, "type": "state-timeline", "title": "Components", "description": "Every component that is not Removed. \"kingpost status\" gives the cause.", "datasource": {"type": "prometheus", "uid": "${datasource}"}, "gridPos": {"x": 0, "y": 0, "w": 24, "h": 5}, "fieldConfig": {"defaults": {"unit": "none", "min": 0, "color": {"mode": "fixed", "fixedColor": "text"}, "mappings": [{"type": "value", "options": {"0": {"text": "Not ready", "color": "red"}, "1": {"text": "Ready", "color": "green"}}}]}},
         "targets": [{"refId": "A", "expr": "min by (component) (kingpost_component_ready)", "legendFormat": "{{component}}"}]},
        {"id": 2, "type": "timeseries", "title": "Applies a minute", "description": "Objects created or changed. There are none at rest.", "datasource": {"type": "prometheus", "uid": "${datasource}"}, "gridPos": {"x": 0, "y": 5, "w": 6, "h": 8}, "fieldConfig": {"defaults": {"unit": "short", "min": 0}},
         "targets": [{"refId": "A", "expr": "60 * sum by (component) (rate(kingpost_component_applies_total{component=~\"$component\"}[$__rate_interval]))", "legendFormat": "{{component}}"}]},
        {"id": 3, "type": "timeseries", "title": "Repairs a minute", "description": "Edits and deletions undone. A steady flow is a fight with another controller.", "datasource": {"type": "prometheus", "uid": "${datasource}"}, "gridPos": {"x": 6, "y": 5, "w": 6, "h": 8}, "fieldConfig": {"defaults": {"unit": "short", "min": 0}},
         "targets": [{"refId": "A", "expr": "60 * sum by (component) (rate(kingpost_component_repairs_total{component=~\"$component\"}[$__rate_interval]))", "legendFormat": "{{component}}"}]},
        {"id": 4, "type": "timeseries", "title": "Prunes a minute", "description": "Objects deleted because they are no longer rendered.", "datasource": {"type": "prometheus", "uid": "${datasource}"}, "gridPos": {"x": 12, "y": 5, "w": 6, "h": 8}, "fieldConfig": {"defaults": {"unit": "short", "min": 0}},
         "targets": [{"refId": "A", "expr": "60 * sum by (component) (rate(kingpost_component_prunes_total{component=~\"$component\"}[$__rate_interval]))", "legendFormat": "{{component}}"}]},
        {"id": 5, "type": "timeseries", "title": "Renders a minute", "description": "Builds of a component's manifests.", "datasource": {"type": "prometheus", "uid": "${datasource}"}, "gridPos": {"x": 18, "y": 5, "w": 6, "h": 8}, "fieldConfig": {"defaults": {"unit": "short", "min": 0}},
         "targets": [{"refId": "A", "expr": "60 * sum by (component) (rate(kingpost_component_renders_total{component=~\"$component\"}[$__rate_interval]))", "legendFormat": "{{component}}"}]},
        {"id": 6, "type": "timeseries", "title": "Passes", "description": "Reconciles, by loop. Each component scrapes the loop platform, which is counted once.", "datasource": {"type": "prometheus", "uid": "${datasource}"}, "gridPos": {"x": 0, "y": 13, "w": 8, "h": 8}, "fieldConfig": {"defaults": {"unit": "ops", "min": 0}},
         "targets": [{"refId": "A", "expr": "max by (controller) (sum by (job, controller) (rate(controller_runtime_reconcile_total{job=~\"kingpost-($component)(-manager)?\"}[$__rate_interval])))", "legendFormat": "{{controller}}"}]},
        {"id": 7, "type": "timeseries", "title": "Failed passes", "description": "A failed pass is tried again within 30 seconds.", "datasource": {"type": "prometheus", "uid": "${datasource}"}, "gridPos": {"x": 8, "y": 13, "w": 8, "h": 8}, "fieldConfig": {"defaults": {"unit": "ops", "min": 0}},
         "targets": [{"refId": "A", "expr": "max by (controller) (sum by (job, controller) (rate(controller_runtime_reconcile_errors_total{job=~\"kingpost-($component)(-manager)?\"}[$__rate_interval])))", "legendFormat": "{{controller}}"}]},
        {"id": 8, "type": "timeseries", "title": "Time of a pass, 95th percentile", "description": "Empty while a loop is at rest.", "datasource": {"type": "prometheus", "uid": "${datasource}"}, "gridPos": {"x": 16, "y": 13, "w": 8, "h": 8}, "fieldConfig": {"defaults": {"unit": "s", "min": 0}},
         "targets": [{"refId": "A", "expr": "histogram_quantile(0.95, sum by (le, controller) (rate(controller_runtime_reconcile_time_seconds_bucket{job=~\"kingpost-($component)(-manager)?\"}[$__rate_interval])))", "legendFormat": "{{controller}}"}]},
        {"id": 9, "type": "timeseries", "title": "Queue depth", "description": "Resources that wait for a pass.", "datasource": {"type": "prometheus", "uid": "${datasource}"}, "gridPos": {"x": 0, "y": 21, "w": 8, "h": 8}, "fieldConfig": {"defaults": {"unit": "short", "min": 0}},
         "targets": [{"refId": "A", "expr": "max by (controller) (sum by (job, controller) (workqueue_depth{job=~\"kingpost-($component)(-manager)?\"}))", "legendFormat": "{{controller}}"}]},
        {"id": 10, "type": "timeseries", "title": "Time in the queue, 95th percentile", "description": "Empty while a loop is at rest.", "datasource": {"type": "prometheus", "uid": "${datasource}"}, "gridPos": {"x": 8, "y": 21, "w": 8, "h": 8}, "fieldConfig": {"defaults": {"unit": "s", "min": 0}},
         "targets": [{"refId": "A", "expr": "histogram_quantile(0.95, sum by (le, controller) (rate(workqueue_queue_duration_seconds_bucket{job=~\"kingpost-($component)(-manager)?\"}[$__rate_interval])))", "legendFormat": "{{controller}}"}]},
        {"id": 11, "type": "timeseries", "title": "Age of the running pass", "description": "A pass is cancelled after two minutes.", "datasource": {"type": "prometheus", "uid": "${datasource}"}, "gridPos": {"x": 16, "y": 21, "w": 8, "h": 8}, "fieldConfig": {"defaults": {"unit": "s", "min": 0}},
         "targets": [{"refId": "A", "expr": "max by (controller) (workqueue_longest_running_processor_seconds{job=~\"kingpost-($component)(-manager)?\"})", "legendFormat": "{{controller}}"}]},
        {"id": 12, "type": "timeseries", "title": "Memory", "description": "Resident, of the manager's and the controllers' pods.", "datasource": {"type": "prometheus", "uid": "${datasource}"}, "gridPos": {"x": 0, "y": 29, "w": 24, "h": 8}, "fieldConfig": {"defaults": {"unit": "bytes", "min": 0}},
         "targets": [{"refId": "A", "expr": "max by (pod) (process_resident_memory_bytes{job=~\"kingpost-($component)(-manager)?\"})", "legendFormat": "{{pod}}"}]}
      ]
    }
kind: ConfigMap
metadata:
  annotations:
    kingpost.io/owner: Router//default
    kingpost.io/render: e72b2b55b2f29274
  labels:
    app.kubernetes.io/component: router
    app.kubernetes.io/managed-by: kingpost
    app.kubernetes.io/name: kingpost
    grafana_dashboard: "1"
  managedFields: [{"manager":"kingpost","operation":"Apply","apiVersion":"v1","time":"2026-12-31T06:53:41Z","fieldsType":"FieldsV1","fieldsV1":{"f:data":{"f:kingpost-platform-router.json":{}},"f:metadata":{"f:annotations":{"f:kingpost.io/owner":{},"f:kingpost.io/render":{}},"f:labels":{"f:app.kubernetes.io/component":{},"f:app.kubernetes.io/managed-by":{},"f:app.kubernetes.io/name":{},"f:grafana_dashboard":{}},"f:ownerReferences":{"k:{\"uid\":\"133f4170-fc96-41fc-b96c-c5641a14dd29\"}":{},"k:{\"uid\":\"916a84f4-2a04-4906-8d50-1cdfcd9cf796\"}":{}}}}}]
  name: kingpost-router-dashboard
  namespace: kingpost-system
  ownerReferences:
  - apiVersion: platform.kingpost.io/v1alpha1
    kind: Platform
    name: default
    uid: 916a84f4-2a04-4906-8d50-1cdfcd9cf796
  - apiVersion: components.kingpost.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: Router
    name: default
    uid: 133f4170-fc96-41fc-b96c-c5641a14dd29
  uid: 6767bd62-67ee-4804-b83f-4ad5f31720a1
---
apiVersion: v1
data:
  kingpost-platform-streamline.json: |
    {
      "uid": "kingpost-platform-streamline",
      "title": "Kingpost platform: streamline",
      "tags": ["kingpost"],
      "schemaVersion": 39,
      "refresh": "30s",
      "time": {"from": "now-6h", "to": "now"},
      "links": [{"type": "dashboards", "title": "Kingpost", "tags": ["kingpost"], "asDropdown": true, "keepTime": true}],
      "templating": {"list": [
        {"name": "datasource", "label": "Prometheus", "type": "datasource", "query": "prometheus"},
        {"name": "component", "label": "Component", "type": "query", "datasource": {"type": "prometheus", "uid": "${datasource}"}, "query": "label_values(kingpost_component_renders_total, component)", "refresh": 2, "sort": 1, "multi": true, "includeAll": true, "current": {"text": ["streamline"], "value": ["streamline"]}}
      ]},
      "panels": [
        {"id": 1, "type": "state-timeline", "title": "Components", "description": "Every component that is not Removed. \"kingpost status\" gives the cause.", "datasource": {"type": "prometheus", "uid": "${datasource}"}, "gridPos": {"x": 0, "y": 0, "w": 24, "h": 5}, "fieldConfig": {"defaults": {"unit": "none", "min": 0, "color": {"mode": "fixed", "fixedColor": "text"}, "mappings": [{"type": "value", "options": {"0": {"text": "Not ready", "color": "red"}, "1": {"text": "Ready", "color": "green"}}}]}},
         "targets": [{"refId": "A", "expr": "min by (component) (kingpost_component_ready)", "legendFormat": "{{component}}"}]},
        {"id": 2, "type": "timeseries", "title": "Applies a minute", "description": "Objects created or changed. There are none at rest.", "datasource": {"type": "prometheus", "uid": "${datasource}"}, "gridPos": {"x": 0, "y": 5, "w": 6, "h": 8}, "fieldConfig": {"defaults": {"unit": "short", "min": 0}},
         "targets": [{"refId": "A", "expr": "60 * sum by (component) (rate(kingpost_component_applies_total{component=~\"$component\"}[$__rate_interval]))", "legendFormat": "{{component}}"}]},
        {"id": 3, "type": "timeseries", "title": "Repairs a minute", "description": "Edits and deletions undone. A steady flow is a fight with another controller.", "datasource": {"type": "prometheus", "uid": "${datasource}"}, "gridPos": {"x": 6, "y": 5, "w": 6, "h": 8}, "fieldConfig": {"defaults": {"unit": "short", "min": 0}},
         "targets": [{"refId": "A", "expr": "60 * sum by (component) (rate(kingpost_component_repairs_total{component=~\"$component\"}[$__rate_interval]))", "legendFormat": "{{component}}"}]},
        {"id": 4, "type": "timeseries", "title": "Prunes a minute", "description": "Objects deleted because they are no longer rendered.", "datasource": {"type": "prometheus", "uid": "${datasource}"}, "gridPos": {"x": 12, "y": 5, "w": 6, "h": 8}, "fieldConfig": {"defaults": {"unit": "short", "min": 0}},
         "targets": [{"refId": "A", "expr": "60 * sum by (component) (rate(kingpost_component_prunes_total{component=~\"$component\"}[$__rate_interval]))", "legendFormat": "{{component}}"}]},
        {"id": 5, "type": "timeseries", "title": "Renders a minute", "description": "Builds of a component's manifests.", "datasource": {"type": "prometheus", "uid": "${datasource}"}, "gridPos": {"x": 18, "y": 5, "w": 6, "h": 8}, "fieldConfig": {"defaults": {"unit": "short", "min": 0}},
         "targets": [{"refId": "A", "expr": "60 * sum by (component) (rate(kingpost_component_renders_total{component=~\"$component\"}[$__rate_interval]))", "legendFormat": "{{component}}"}]},
        {"id": 6, "type": "timeseries", "title": "Passes", "description": "Reconciles, by loop. Each component scrapes the loop platform, which is counted once.", "datasource": {"type": "prometheus", "uid": "${datasource}"}, "gridPos": {"x": 0, "y": 13, "w": 8, "h": 8}, "fieldConfig": {"defaults": {"unit": "ops", "min": 0}},
         "targets": [{"refId": "A", "expr": "max by (controller) (sum by (job, controller) (rate(controller_runtime_reconcile_total{job=~\"kingpost-($component)(-manager)?\"}[$__rate_interval])))", "legendFormat": "{{controller}}"}]},
        {"id": 7, "type": "timeseries", "title": "Failed passes", "description": "A failed pass is tried again within 30 seconds.", "datasource": {"type": "prometheus", "uid": "${datasource}"}, "gridPos": {"x": 8, "y": 13, "w": 8, "h": 8}, "fieldConfig": {"defaults": {"unit": "ops", "min": 0}},
         "targets": [{"refId": "A", "expr": "max by (controller) (sum by (job, controller) (rate(controller_runtime_reconcile_errors_total{job=~\"kingpost-($component)(-manager)?\"}[$__rate_interval])))", "legendFormat": "{{controller}}"}]},
        {"id": 8, "type": "timeseries", "title": "Time of a pass, 95th percentile", "description": "Empty while a loop is at rest.", "datasource": {"type": "prometheus", "uid": "${datasource}"}, "gridPos": {"x": 16, "y": 13, "w": 8, "h": 8}, "fieldConfig": {"defaults": {"unit": "s", "min": 0}},
         "targets": [{"refId": "A", "expr": "histogram_quantile(0.95, sum by (le, controller) (rate(controller_runtime_reconcile_time_seconds_bucket{job=~\"kingpost-($component)(-manager)?\"}[$__rate_interval])))", "legendFormat": "{{controller}}"}]},
        {"id": 9, "type": "timeseries", "title": "Queue depth", "description": "Resources that wait for a pass.", "datasource": {"type": "prometheus", "uid": "${datasource}"}, "gridPos": {"x": 0, "y": 21, "w": 8, "h": 8}, "fieldConfig": {"defaults": {"unit": "short", "min": 0}},
         "targets": [{"refId": "A", "expr": "max by (controller) (sum by (job, controller) (workqueue_depth{job=~\"kingpost-($component)(-manager)?\"}))", "legendFormat": "{{controller}}"}]},
        {"id": 10, "type": "timeseries", "title": "Time in the queue, 95th percentile", "description": "Empty while a loop is at rest.", "datasource": {"type": "prometheus", "uid": "${datasource}"}, "gridPos": {"x": 8, "y": 21, "w": 8, "h": 8}, "fieldConfig": {"defaults": {"unit": "s", "min": 0}},
         "targets": [{"refId": "A", "expr": "histogram_quantile(0.95, sum by (le, controller) (rate(workqueue_queue_duration_seconds_bucket{job=~\"kingpost-($component)(-manager)?\"}[$__rate_interval])))", "legendFormat": "{{controller}}"}]},
        {"id": 11, "type": "timeseries", "title": "Age of the running pass", "description": "A pass is cancelled after two minutes.", "datasource": {"type": "prometheus", "uid": "${datasource}"}, "gridPos": {"x": 16, "y": 21, "w": 8, "h": 8}, "fieldConfig": {"defaults": {"unit": "s", "min": 0}},
         "targets": [{"refId": "A", "expr": "max by (controller) (workqueue_longest_running_processor_seconds{job=~\"kingpost-($component)(-manager)?\"})", "legendFormat": "{{controller}}"}]},
        {"id": 12, "type": "timeseries", "title": "Memory", "description": "Resident, of the manager's and the controllers' pods.", "datasource": {"type": "prometheus", "uid": "${datasource}"}, "gridPos": {"x": 0, "y": 29, "w": 24, "h": 8}, "fieldConfig": {"defaults": {"unit": "bytes", "min": 0}},
         "targets": [{"refId": "A", "expr": "max by (pod) (process_resident_memory_bytes{job=~\"kingpost-($component)(-manager)?\"})", "legendFormat": "{{pod}}"}]}
      ]
    }
kind: ConfigMap
metadata:
  annotations:
    kingpost.io/owner: Streamline//default
    kingpost.io/render: 8a9ec3a5f0b711e7
  labels:
    app.kubernetes.io/component: streamline
    app.kubernetes.io/managed-by: kingpost
    app.kubernetes.io/name: kingpost
    grafana_dashboard: "1"
  managedFields: [{"manager":"kingpost","operation":"Apply","apiVersion":"v1","time":"2026-12-31T06:53:41Z","fieldsType":"FieldsV1","fieldsV1":{"f:data":{"f:kingpost-platform-streamline.json":{}},"f:metadata":{"f:annotations":{"f:kingpost.io/owner":{},"f:kingpost.io/render":{}},"f:labels":{"f:app.kubernetes.io/component":{},"f:app.kubernetes.io/managed-by":{},"f:app.kubernetes.io/name":{},"f:grafana_dashboard":{}},"f:ownerReferences":{"k:{\"uid\":\"916a84f4-2a04-4906-8d50-1cdfcd9cf796\"}":{},"k:{\"uid\":\"e6a7a832-783a-4a5d-b6d7-9679649209da\"}":{}}}}}]
  name: kingpost-streamline-dashboard
  namespace: kingpost-system
  ownerReferences:
  - apiVersion: platform.kingpost.io/v1alpha1
    kind: Platform
    name: default
    uid: 916a84f4-2a04-4906-8d50-1cdfcd9cf796
  - apiVersion: components.kingpost.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: Streamline
    name: default
    uid: e6a7a832-783a-4a5d-b6d7-9679649209da
  uid: db4295a2-67fe-440a-b434-c0db43562942
---
apiVersion: v1
data:
  kingpost-platform-traefik-officer.json: |
    {
      "uid": "kingpost-platform-traefik-officer",
      "title": "Kingpost platform: traefik-officer",
      "tags": ["kingpost"],
      "schemaVersion": 39,
      "refresh": "30s",
      "time": {"from": "now-6h", "to": "now"},
      "links": [{"type": "dashboards", "title": "Kingpost", "tags": ["kingpost"], "asDropdown": true, "keepTime": true}],
      "templating": {"list": [
        {"name": "datasource", "label": "Prometheus", "type": "datasource", "query": "prometheus"},
        {"name": "component", "label": "Component", "type": "query", "datasource": {"type": "prometheus", "uid": "${datasource}"}, "query": "label_values(kingpost_component_renders_total, component)", "refresh": 2, "sort": 1, "multi": true, "includeAll": true, "current": {"text": ["traefik-officer"], "value": ["traefik-officer"]}}
      ]},
      "panels": [
        {"id": 1, "type": "state-timeline", "title": "Components", "description": "Every component that is not Removed. \"kingpost status\" gives the cause.", "datasource": {"type": "prometheus", "uid": "${datasource}"}, "gridPos": {"x": 0, "y": 0, "w": 24, "h": 5}, "fieldConfig": {"defaults": {"unit": "none", "min": 0, "color": {"mode": "fixed", "fixedColor": "text"}, "mappings": [{"type": "value", "options": {"0": {"text": "Not ready", "color": "red"}, "1": {"text": "Ready", "color": "green"}}}]}},
         "targets": [{"refId": "A", "expr": "min by (component) (kingpost_component_ready)", "legendFormat": "{{component}}"}]},
        {"id": 2, "type": "timeseries", "title": "Applies a minute", "description": "Objects created or changed. There are none at rest.", "datasource": {"type": "prometheus", "uid": "${datasource}"}, "gridPos": {"x": 0, "y": 5, "w": 6, "h": 8}, "fieldConfig": {"defaults": {"unit": "short", "min": 0}},
         "targets": [{"refId": "A", "expr": "60 * sum by (component) (rate(kingpost_component_applies_total{component=~\"$component\"}[$__rate_interval]))", "legendFormat": "{{component}}"}]},
        {"id": 3, "type": "timeseries", "title": "Repairs a minute", "description": "Edits and deletions undone. A steady flow is a fight with another controller.", "datasource": {"type": "prometheus", "uid": "${datasource}"}, "gridPos": {"x": 6, "y": 5, "w": 6, "h": 8}, "fieldConfig": {"defaults": {"unit": "short", "min": 0}},
         "targets": [{"refId": "A", "expr": "60 * sum by (component) (rate(kingpost_component_repairs_total{component=~\"$component\"}[$__rate_interval]))", "legendFormat": "{{component}}"}]},
        {"id": 4, "type": "timeseries", "title": "Prunes a minute", "description": "Objects deleted because they are no longer rendered.", "datasource": {"type": "prometheus", "uid": "${datasource}"}, "gridPos": {"x": 12, "y": 5, "w": 6, "h": 8}, "fieldConfig": {"defaults": {"unit": "short", "min": 0}},
         "targets": [{"refId": "A", "expr": "60 * sum by (component) (rate(kingpost_component_prunes_total{component=~\"$component\"}[$__rate_interval]))", "legendFormat": "{{component}}"}]},
        {"id": 5, "type": "timeseries", "title": "Renders a minute", "description": "Builds of a component's manifests.", "datasource": {"type": "prometheus", "uid": "${datasource}"}, "gridPos": {"x": 18, "y": 5, "w": 6, "h": 8}, "fieldConfig": {"defaults": {"unit": "short", "min": 0}},
         "targets": [{"refId": "A", "expr": "60 * sum by (component) (rate(kingpost_component_renders_total{component=~\"$component\"}[$__rate_interval]))", "legendFormat": "{{component}}"}]},
        {"id": 6, "type": "timeseries", "title": "Passes", "description": "Reconciles, by loop. Each component scrapes the loop platform, which is counted once.", "datasource": {"type": "prometheus", "uid": "${datasource}"}, "gridPos": {"x": 0, "y": 13, "w": 8, "h": 8}, "fieldConfig": {"defaults": {"unit": "ops", "min": 0}},
         "targets": [{"refId": "A", "expr": "max by (controller) (sum by (job, controller) (rate(controller_runtime_reconcile_total{job=~\"kingpost-($component)(-manager)?\"}[$__rate_interval])))", "legendFormat": "{{controller}}"}]},
        {"id": 7, "type": "timeseries", "title": "Failed passes", "description": "A failed pass is tried again within 30 seconds.", "datasource": {"type": "prometheus", "uid": "${datasource}"}, "gridPos": {"x": 8, "y": 13, "w": 8, "h": 8}, "fieldConfig": {"defaults": {"unit": "ops", "min": 0}},
         "targets": [{"refId": "A", "expr": "max by (controller) (sum by (job, controller) (rate(controller_runtime_reconcile_errors_total{job=~\"kingpost-($component)(-manager)?\"}[$__rate_interval])))", "legendFormat": "{{controller}}"}]},
        {"id": 8, "type": "timeseries", "title": "Time of a pass, 95th percentile", "description": "Empty while a loop is at rest.", "datasource": {"type": "prometheus", "uid": "${datasource}"}, "gridPos": {"x": 16, "y": 13, "w": 8, "h": 8}, "fieldConfig": {"defaults": {"unit": "s", "min": 0}},
         "targets": [{"refId": "A", "expr": "histogram_quantile(0.95, sum by (le, controller) (rate(controller_runtime_reconcile_time_seconds_bucket{job=~\"kingpost-($component)(-manager)?\"}[$__rate_interval])))", "legendFormat": "{{controller}}"}]},
        {"id": 9, "type": "timeseries", "title": "Queue depth", "description": "Resources that wait for a pass.", "datasource": {"type": "prometheus", "uid": "${datasource}"}, "gridPos": {"x": 0, "y": 21, "w": 8, "h": 8}, "fieldConfig": {"defaults": {"unit": "short", "min": 0}},
         "targets": [{"refId": "A", "expr": "max by (controller) (sum by (job, controller) (workqueue_depth{job=~\"kingpost-($component)(-manager)?\"}))", "legendFormat": "{{controller}}"}]},
        {"id": 10, "type": "timeseries", "title": "Time in the queue, 95th percentile", "description": "Empty while a loop is at rest.", "datasource": {"type": "prometheus", "uid": "${datasource}"}, "gridPos": {"x": 8, "y": 21, "w": 8, "h": 8}, "fieldConfig": {"defaults": {"unit": "s", "min": 0}},
         "targets": [{"refId": "A", "expr": "histogram_quantile(0.95, sum by (le, controller) (rate(workqueue_queue_duration_seconds_bucket{job=~\"kingpost-($component)(-manager)?\"}[$__rate_interval])))", "legendFormat": "{{controller}}"}]},
        {"id": 11, "type": "timeseries", "title": "Age of the running pass", "description": "A pass is cancelled after two minutes.", "datasource": {"type": "prometheus", "uid": "${datasource}"}, "gridPos": {"x": 16, "y": 21, "w": 8, "h": 8}, "fieldConfig": {"defaults": {"unit": "s", "min": 0}},
         "targets": [{"refId": "A", "expr": "max by (controller) (workqueue_longest_running_processor_seconds{job=~\"kingpost-($component)(-manager)?\"})", "legendFormat": "{{controller}}"}]},
        {"id": 12, "type": "timeseries", "title": "Memory", "description": "Resident, of the manager's and the controllers' pods.", "datasource": {"type": "prometheus", "uid": "${datasource}"}, "gridPos": {"x": 0, "y": 29, "w": 24, "h": 8}, "fieldConfig": {"defaults": {"unit": "bytes", "min": 0}},
         "targets": [{"refId": "A", "expr": "max by (pod) (process_resident_memory_bytes{job=~\"kingpost-($component)(-manager)?\"})", "legendFormat": "{{pod}}"}]}
      ]
    }
  traefik-officer.json: |
    {
      "uid": "kingpost-traefik-officer",
      "title": "Traefik Officer",
      "tags": ["kingpost", "traefik"],
      "schemaVersion": 39,
      "refresh": "30s",
      "time": {"from": "now-1h", "to": "now"},
      "templating": {"list": [
        {"name": "datasource", "label": "Prometheus", "type": "datasource", "query": "prometheus"},
        {"name": "label", "label": "Namespace label", "description": "exported_namespace on OpenShift", "type": "custom", "query": "namespace,exported_namespace", "current": {"text": "namespace", "value": "namespace"}},
        {"name": "namespace", "label": "Namespace", "type": "query", "datasource": {"type": "prometheus", "uid": "${datasource}"}, "query": "label_values(traefik_officer_requests_total, $label)", "refresh": 2, "sort": 1, "multi": true, "includeAll": true, "allValue": ".+"},
        {"name": "ingress", "label": "Target", "type": "query", "datasource": {"type": "prometheus", "uid": "${datasource}"}, "query": "label_values(traefik_officer_requests_total{$label=~\"$namespace\"}, ingress)", "refresh": 2, "sort": 1, "multi": true, "includeAll": true, "allValue": ".+"}
      ]},
      "panels": [
        {"id": 1, "type": "timeseries", "title": "Requests by target", "datasource": {"type": "prometheus", "uid": "${datasource}"}, "gridPos": {"x": 0, "y": 0, "w": 12, "h": 8}, "fieldConfig": {"defaults": {"unit": "reqps", "min": 0}},
         "targets": [{"refId": "A", "expr": "sum by ($label, ingress) (rate(traefik_officer_requests_total{$label=~\"$namespace\", ingress=~\"$ingress\"}[$__rate_interval]))", "legendFormat": "{{$label}}/{{ingress}}"}]},
        {"id": 2, "type": "timeseries", "title": "Requests by status", "datasource": {"type": "prometheus", "uid": "${datasource}"}, "gridPos": {"x": 12, "y": 0, "w": 12, "h": 8}, "fieldConfig": {"defaults": {"unit": "reqps", "min": 0}},
         "targets": [{"refId": "A", "expr": "sum by (response_code) (rate(traefik_officer_requests_total{$label=~\"$namespace\", ingress=~\"$ingress\"}[$__rate_interval]))", "legendFormat": "__auto"}]},
        {"id": 3, "type": "timeseries", "title": "Share of 5xx", "datasource": {"type": "prometheus", "uid": "${datasource}"}, "gridPos": {"x": 0, "y": 8, "w": 12, "h": 8}, "fieldConfig": {"defaults": {"unit": "percentunit", "min": 0}},
         "targets": [{"refId": "A", "expr": "sum by ($label, ingress) (rate(traefik_officer_requests_total{$label=~\"$namespace\", ingress=~\"$ingress\", response_code=~\"5..\"}[$__rate_interval])) / sum by ($label, ingress) (rate(traefik_officer_requests_total{$label=~\"$namespace\", ingress=~\"$ingress\"}[$__rate_interval]))", "legendFormat": "{{$label}}/{{ingress}}"}]},
        {"id": 4, "type": "timeseries", "title": "95th percentile of duration", "datasource": {"type": "prometheus", "uid": "${datasource}"}, "gridPos": {"x": 12, "y": 8, "w": 12, "h": 8}, "fieldConfig": {"defaults": {"unit": "s", "min": 0}},
         "targets": [{"refId": "A", "expr": "histogram_quantile(0.95, sum by (le, $label, ingress) (rate(traefik_officer_request_duration_seconds_bucket{$label=~\"$namespace\", ingress=~\"$ingress\", response_code!~\"0|101\"}[$__rate_interval])))", "legendFormat": "{{$label}}/{{ingress}}"}]},
        {"id": 5, "type": "timeseries", "title": "Slowest paths, mean", "datasource": {"type": "prometheus", "uid": "${datasource}"}, "gridPos": {"x": 0, "y": 16, "w": 12, "h": 8}, "fieldConfig": {"defaults": {"unit": "s", "min": 0}},
         "targets": [{"refId": "A", "expr": "topk(10, max by ($label, ingress, request_path) (traefik_officer_endpoint_avg_latency_seconds{$label=~\"$namespace\", ingress=~\"$ingress\"}))", "legendFormat": "{{ingress}} {{request_path}}"}]},
        {"id": 6, "type": "timeseries", "title": "Slowest paths, maximum", "datasource": {"type": "prometheus", "uid": "${datasource}"}, "gridPos": {"x": 12, "y": 16, "w": 12, "h": 8}, "fieldConfig": {"defaults": {"unit": "s", "min": 0}},
         "targets": [{"refId": "A", "expr": "topk(10, max by ($label, ingress, request_path) (traefik_officer_endpoint_max_latency_seconds{$label=~\"$namespace\", ingress=~\"$ingress\"}))", "legendFormat": "{{ingress}} {{request_path}}"}]},
        {"id": 7, "type": "timeseries", "title": "Ranked paths, requests", "datasource": {"type": "prometheus", "uid": "${datasource}"}, "gridPos": {"x": 0, "y": 24, "w": 12, "h": 8}, "fieldConfig": {"defaults": {"unit": "reqps", "min": 0}},
         "targets": [{"refId": "A", "expr": "topk(10, sum by ($label, ingress, request_path) (rate(traefik_officer_endpoint_requests_total{$label=~\"$namespace\", ingress=~\"$ingress\"}[$__rate_interval])))", "legendFormat": "{{ingress}} {{request_path}}"}]},
        {"id": 8, "type": "timeseries", "title": "Ranked paths, share of errors", "datasource": {"type": "prometheus", "uid": "${datasource}"}, "gridPos": {"x": 12, "y": 24, "w": 12, "h": 8}, "fieldConfig": {"defaults": {"unit": "percentunit", "min": 0}},
         "targets": [{"refId": "A", "expr": "topk(10, max by ($label, ingress, request_path) (traefik_officer_endpoint_error_rate{$label=~\"$namespace\", ingress=~\"$ingress\"}))", "legendFormat": "{{ingress}} {{request_path}}"}]},
        {"id": 9, "type": "timeseries", "title": "Traefik's own time for a request", "datasource": {"type": "prometheus", "uid": "${datasource}"}, "gridPos": {"x": 0, "y": 32, "w": 12, "h": 8}, "fieldConfig": {"defaults": {"unit": "ms", "min": 0}},
         "targets": [{"refId": "A", "expr": "sum(rate(traefik_officer_traefik_overhead_sum[$__rate_interval])) / sum(rate(traefik_officer_traefik_overhead_count[$__rate_interval]))", "legendFormat": "__auto"}]},
        {"id": 10, "type": "timeseries", "title": "Log lines by outcome", "datasource": {"type": "prometheus", "uid": "${datasource}"}, "gridPos": {"x": 12, "y": 32, "w": 12, "h": 8}, "fieldConfig": {"defaults": {"unit": "ops", "min": 0}},
         "targets": [{"refId": "A", "expr": "sum by (outcome) (rate(traefik_officer_log_lines_total[$__rate_interval]))", "legendFormat": "__auto"}]},
        {"id": 11, "type": "timeseries", "title": "Log lines lost", "datasource": {"type": "prometheus", "uid": "${datasource}"}, "gridPos": {"x": 0, "y": 40, "w": 12, "h": 8}, "fieldConfig": {"defaults": {"unit": "short", "min": 0}},
         "targets": [{"refId": "A", "expr": "sum by (source) (increase(traefik_officer_log_lines_lost_total[$__rate_interval]))", "legendFormat": "__auto"}]}
      ]
    }
kind: ConfigMap
metadata:
  annotations:
    kingpost.io/owner: TraefikOfficer//default
    kingpost.io/render: f779f86939cb9a5c
  labels:
    app.kubernetes.io/component: traefik-officer
    app.kubernetes.io/managed-by: kingpost
    app.kubernetes.io/name: kingpost
    grafana_dashboard: "1"
  managedFields: [{"manager":"kingpost","operation":"Apply","apiVersion":"v1","time":"2026-12-31T06:53:40Z","fieldsType":"FieldsV1","fieldsV1":{"f:data":{"f:kingpost-platform-traefik-officer.json":{},"f:traefik-officer.json":{}},"f:metadata":{"f:annotations":{"f:kingpost.io/owner":{},"f:kingpost.io/render":{}},"f:labels":{"f:app.kubernetes.io/component":{},"f:app.kubernetes.io/managed-by":{},"f:app.kubernetes.io/name":{},"f:grafana_dashboard":{}},"f:ownerReferences":{"k:{\"uid\":\"33fe1d81-4a99-47f4-af9c-cafb11fec228\"}":{},"k:{\"uid\":\"916a84f4-2a04-4906-8d50-1cdfcd9cf796\"}":{}}}}}]
  name: kingpost-traefik-officer-dashboard
  namespace: kingpost-system
  ownerReferences:
  - apiVersion: platform.kingpost.io/v1alpha1
    kind: Platform
    name: default
    uid: 916a84f4-2a04-4906-8d50-1cdfcd9cf796
  - apiVersion: components.kingpost.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: TraefikOfficer
    name: default
    uid: 33fe1d81-4a99-47f4-af9c-cafb11fec228
  uid: 203e9cb8-f75e-448d-a2f8-0a335356a213
---
apiVersion: apps/v1
kind: Deployment
metadata:
  annotations:
    deployment.kubernetes.io/revision: "1"
    kingpost.io/owner: Router//default
    kingpost.io/render: 2550c44362267fe3
    kingpost.io/version: 0.1.0
  labels:
    app.kubernetes.io/component: router
    app.kubernetes.io/managed-by: kingpost
    app.kubernetes.io/name: kingpost
  managedFields: [{"manager":"kingpost","operation":"Apply","apiVersion":"apps/v1","time":"2026-12-31T06:53:41Z","fieldsType":"FieldsV1","fieldsV1":{"f:metadata":{"f:annotations":{"f:kingpost.io/owner":{},"f:kingpost.io/render":{},"f:kingpost.io/version":{}},"f:labels":{"f:app.kubernetes.io/component":{},"f:app.kubernetes.io/managed-by":{},"f:app.kubernetes.io/name":{}},"f:ownerReferences":{"k:{\"uid\":\"133f4170-fc96-41fc-b96c-c5641a14dd29\"}":{},"k:{\"uid\":\"916a84f4-2a04-4906-8d50-1cdfcd9cf796\"}":{}}},"f:spec":{"f:progressDeadlineSeconds":{},"f:replicas":{},"f:selector":{},"f:strategy":{"f:rollingUpdate":{"f:maxSurge":{},"f:maxUnavailable":{}},"f:type":{}},"f:template":{"f:metadata":{"f:annotations":{"f:kingpost.io/owner":{},"f:kingpost.io/template":{}},"f:labels":{"f:app.kubernetes.io/component":{},"f:app.kubernetes.io/managed-by":{},"f:app.kubernetes.io/name":{}}},"f:spec":{"f:containers":{"k:{\"name\":\"controller\"}":{".":{},"f:args":{},"f:image":{},"f:imagePullPolicy":{},"f:livenessProbe":{"f:httpGet":{"f:path":{},"f:port":{}},"f:periodSeconds":{},"f:timeoutSeconds":{}},"f:name":{},"f:ports":{"k:{\"containerPort\":8080,\"protocol\":\"TCP\"}":{".":{},"f:containerPort":{},"f:name":{},"f:protocol":{}},"k:{\"containerPort\":8081,\"protocol\":\"TCP\"}":{".":{},"f:containerPort":{},"f:name":{},"f:protocol":{}}},"f:readinessProbe":{"f:failureThreshold":{},"f:httpGet":{"f:path":{},"f:port":{}},"f:periodSeconds":{},"f:timeoutSeconds":{}},"f:resources":{"f:limits":{"f:memory":{}},"f:requests":{"f:cpu":{},"f:memory":{}}},"f:securityContext":{"f:allowPrivilegeEscalation":{},"f:capabilities":{"f:drop":{}},"f:readOnlyRootFilesystem":{}},"f:terminationMessagePolicy":{}}},"f:enableServiceLinks":{},"f:securityContext":{"f:runAsNonRoot":{},"f:seccompProfile":{"f:type":{}}},"f:serviceAccountName":{},"f:terminationGracePeriodSeconds":{}}}}}},{"manager":"kube-controller-manager","operation":"Update","apiVersion":"apps/v1","time":"2026-12-31T06:53:46Z","fieldsType":"FieldsV1","fieldsV1":{"f:metadata":{"f:annotations":{"f:deployment.kubernetes.io/revision":{}}},"f:status":{"f:availableReplicas":{},"f:conditions":{".":{},"k:{\"type\":\"Available\"}":{".":{},"f:lastTransitionTime":{},"f:lastUpdateTime":{},"f:message":{},"f:reason":{},"f:status":{},"f:type":{}},"k:{\"type\":\"Progressing\"}":{".":{},"f:lastTransitionTime":{},"f:lastUpdateTime":{},"f:message":{},"f:reason":{},"f:status":{},"f:type":{}}},"f:observedGeneration":{},"f:readyReplicas":{},"f:replicas":{},"f:updatedReplicas":{}}},"subresource":"status"}]
  name: kingpost-router
  namespace: kingpost-system
  ownerReferences:
  - apiVersion: platform.kingpost.io/v1alpha1
    kind: Platform
    name: default
    uid: 916a84f4-2a04-4906-8d50-1cdfcd9cf796
  - apiVersion: components.kingpost.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: Router
    name: default
    uid: 133f4170-fc96-41fc-b96c-c5641a14dd29
  uid: 9ab67aa6-b816-4199-8570-ea984d96331c
spec:
  progressDeadlineSeconds: 300
  replicas: 1
  revisionHistoryLimit: 10
  selector:
    matchLabels:
      app.kubernetes.io/component: router
      app.kubernetes.io/name: kingpost
  strategy:
    rollingUpdate:
      maxSurge: 1
      maxUnavailable: 0
    type: RollingUpdate
  template:
    metadata:
      annotations:
        kingpost.io/owner: Router//default
        kingpost.io/template: 8386b7936996c26d
      labels:
        app.kubernetes.io/component: router
        app.kubernetes.io/managed-by: kingpost
        app.kubernetes.io/name: kingpost
    spec:
      containers:
      - args:
        - controller
        - router
        - --leader-elect
        image: localhost/kingpost:0.1.0
        imagePullPolicy: IfNotPresent
        livenessProbe:
          failureThreshold: 3
          httpGet:
            path: /healthz
            port: health
            scheme: HTTP
          periodSeconds: 20
          successThreshold: 1
          timeoutSeconds: 5
        name: controller
        ports:
        - containerPort: 8080
          name: metrics
          protocol: TCP
        - containerPort: 8081
          name: health
          protocol: TCP
        readinessProbe:
          failureThreshold: 5
          httpGet:
            path: /readyz
            port: health
            scheme: HTTP
          periodSeconds: 3
          successThreshold: 1
          timeoutSeconds: 3
        resources:
          limits:
            memory: 512Mi
          requests:
            cpu: 20m
            memory: 64Mi
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
          readOnlyRootFilesystem: true
        terminationMessagePath: /dev/termination-log
        terminationMessagePolicy: FallbackToLogsOnError
      dnsPolicy: ClusterFirst
      enableServiceLinks: false
      restartPolicy: Always
      schedulerName: default-scheduler
      securityContext:
        runAsNonRoot: true
        seccompProfile:
          type: RuntimeDefault
      serviceAccount: kingpost-router
      serviceAccountName: kingpost-router
      terminationGracePeriodSeconds: 15
---
apiVersion: apps/v1
kind: Deployment
metadata:
  annotations:
    deployment.kubernetes.io/revision: "1"
    kingpost.io/owner: Streamline//default
    kingpost.io/render: ca911292b895925f
    kingpost.io/version: 0.1.0
  labels:
    app.kubernetes.io/component: streamline
    app.kubernetes.io/managed-by: kingpost
    app.kubernetes.io/name: kingpost
  managedFields: [{"manager":"kingpost","operation":"Apply","apiVersion":"apps/v1","time":"2026-12-31T06:53:41Z","fieldsType":"FieldsV1","fieldsV1":{"f:metadata":{"f:annotations":{"f:kingpost.io/owner":{},"f:kingpost.io/render":{},"f:kingpost.io/version":{}},"f:labels":{"f:app.kubernetes.io/component":{},"f:app.kubernetes.io/managed-by":{},"f:app.kubernetes.io/name":{}},"f:ownerReferences":{"k:{\"uid\":\"916a84f4-2a04-4906-8d50-1cdfcd9cf796\"}":{},"k:{\"uid\":\"e6a7a832-783a-4a5d-b6d7-9679649209da\"}":{}}},"f:spec":{"f:progressDeadlineSeconds":{},"f:replicas":{},"f:selector":{},"f:strategy":{"f:rollingUpdate":{"f:maxSurge":{},"f:maxUnavailable":{}},"f:type":{}},"f:template":{"f:metadata":{"f:annotations":{"f:kingpost.io/owner":{},"f:kingpost.io/template":{}},"f:labels":{"f:app.kubernetes.io/component":{},"f:app.kubernetes.io/managed-by":{},"f:app.kubernetes.io/name":{}}},"f:spec":{"f:containers":{"k:{\"name\":\"controller\"}":{".":{},"f:args":{},"f:image":{},"f:imagePullPolicy":{},"f:livenessProbe":{"f:httpGet":{"f:path":{},"f:port":{}},"f:periodSeconds":{},"f:timeoutSeconds":{}},"f:name":{},"f:ports":{"k:{\"containerPort\":8080,\"protocol\":\"TCP\"}":{".":{},"f:containerPort":{},"f:name":{},"f:protocol":{}},"k:{\"containerPort\":8081,\"protocol\":\"TCP\"}":{".":{},"f:containerPort":{},"f:name":{},"f:protocol":{}}},"f:readinessProbe":{"f:failureThreshold":{},"f:httpGet":{"f:path":{},"f:port":{}},"f:periodSeconds":{},"f:timeoutSeconds":{}},"f:resources":{"f:limits":{"f:memory":{}},"f:requests":{"f:cpu":{},"f:memory":{}}},"f:securityContext":{"f:allowPrivilegeEscalation":{},"f:capabilities":{"f:drop":{}},"f:readOnlyRootFilesystem":{}},"f:terminationMessagePolicy":{}}},"f:enableServiceLinks":{},"f:securityContext":{"f:runAsNonRoot":{},"f:seccompProfile":{"f:type":{}}},"f:serviceAccountName":{},"f:terminationGracePeriodSeconds":{}}}}}},{"manager":"kube-controller-manager","operation":"Update","apiVersion":"apps/v1","time":"2026-12-31T06:53:46Z","fieldsType":"FieldsV1","fieldsV1":{"f:metadata":{"f:annotations":{"f:deployment.kubernetes.io/revision":{}}},"f:status":{"f:availableReplicas":{},"f:conditions":{".":{},"k:{\"type\":\"Available\"}":{".":{},"f:lastTransitionTime":{},"f:lastUpdateTime":{},"f:message":{},"f:reason":{},"f:status":{},"f:type":{}},"k:{\"type\":\"Progressing\"}":{".":{},"f:lastTransitionTime":{},"f:lastUpdateTime":{},"f:message":{},"f:reason":{},"f:status":{},"f:type":{}}},"f:observedGeneration":{},"f:readyReplicas":{},"f:replicas":{},"f:updatedReplicas":{}}},"subresource":"status"}]
  name: kingpost-streamline
  namespace: kingpost-system
  ownerReferences:
  - apiVersion: platform.kingpost.io/v1alpha1
    kind: Platform
    name: default
    uid: 916a84f4-2a04-4906-8d50-1cdfcd9cf796
  - apiVersion: components.kingpost.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: Streamline
    name: default
    uid: e6a7a832-783a-4a5d-b6d7-9679649209da
  uid: 5b69a9ce-a3b0-43e7-84c4-2c3189a76889
spec:
  progressDeadlineSeconds: 300
  replicas: 1
  revisionHistoryLimit: 10
  selector:
    matchLabels:
      app.kubernetes.io/component: streamline
      app.kubernetes.io/name: kingpost
  strategy:
    rollingUpdate:
      maxSurge: 1
      maxUnavailable: 0
    type: RollingUpdate
  template:
    metadata:
      annotations:
        kingpost.io/owner: Streamline//default
        kingpost.io/template: edf29eec277ea1ce
      labels:
        app.kubernetes.io/component: streamline
        app.kubernetes.io/managed-by: kingpost
        app.kubernetes.io/name: kingpost
    spec:
      containers:
      - args:
        - controller
        - streamline
        - --leader-elect
        - --image=localhost/kingpost:0.1.0
        image: localhost/kingpost:0.1.0
        imagePullPolicy: IfNotPresent
        livenessProbe:
          failureThreshold: 3
          httpGet:
            path: /healthz
            port: health
            scheme: HTTP
          periodSeconds: 20
          successThreshold: 1
          timeoutSeconds: 5
        name: controller
        ports:
        - containerPort: 8080
          name: metrics
          protocol: TCP
        - containerPort: 8081
          name: health
          protocol: TCP
        readinessProbe:
          failureThreshold: 5
          httpGet:
            path: /readyz
            port: health
            scheme: HTTP
          periodSeconds: 3
          successThreshold: 1
          timeoutSeconds: 3
        resources:
          limits:
            memory: 512Mi
          requests:
            cpu: 20m
            memory: 64Mi
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
          readOnlyRootFilesystem: true
        terminationMessagePath: /dev/termination-log
        terminationMessagePolicy: FallbackToLogsOnError
      dnsPolicy: ClusterFirst
      enableServiceLinks: false
      restartPolicy: Always
      schedulerName: default-scheduler
      securityContext:
        runAsNonRoot: true
        seccompProfile:
          type: RuntimeDefault
      serviceAccount: kingpost-streamline
      serviceAccountName: kingpost-streamline
      terminationGracePeriodSeconds: 15
---
apiVersion: apps/v1
kind: Deployment
metadata:
  annotations:
    deployment.kubernetes.io/revision: "1"
    kingpost.io/owner: TraefikOfficer//default
    kingpost.io/render: 341dce53e9a9ea4c
    kingpost.io/version: 0.1.0
  labels:
    app.kubernetes.io/component: traefik-officer
    app.kubernetes.io/managed-by: kingpost
    app.kubernetes.io/name: kingpost
  managedFields: [{"manager":"kingpost","operation":"Apply","apiVersion":"apps/v1","time":"2026-12-31T06:53:40Z","fieldsType":"FieldsV1","fieldsV1":{"f:metadata":{"f:annotations":{"f:kingpost.io/owner":{},"f:kingpost.io/render":{},"f:kingpost.io/version":{}},"f:labels":{"f:app.kubernetes.io/component":{},"f:app.kubernetes.io/managed-by":{},"f:app.kubernetes.io/name":{}},"f:ownerReferences":{"k:{\"uid\":\"33fe1d81-4a99-47f4-af9c-cafb11fec228\"}":{},"k:{\"uid\":\"916a84f4-2a04-4906-8d50-1cdfcd9cf796\"}":{}}},"f:spec":{"f:progressDeadlineSeconds":{},"f:replicas":{},"f:selector":{},"f:strategy":{"f:rollingUpdate":{"f:maxSurge":{},"f:maxUnavailable":{}},"f:type":{}},"f:template":{"f:metadata":{"f:annotations":{"f:kingpost.io/owner":{},"f:kingpost.io/template":{}},"f:labels":{"f:app.kubernetes.io/component":{},"f:app.kubernetes.io/managed-by":{},"f:app.kubernetes.io/name":{}}},"f:spec":{"f:containers":{"k:{\"name\":\"controller\"}":{".":{},"f:args":{},"f:image":{},"f:imagePullPolicy":{},"f:livenessProbe":{"f:httpGet":{"f:path":{},"f:port":{}},"f:periodSeconds":{},"f:timeoutSeconds":{}},"f:name":{},"f:ports":{"k:{\"containerPort\":8080,\"protocol\":\"TCP\"}":{".":{},"f:containerPort":{},"f:name":{},"f:protocol":{}},"k:{\"containerPort\":8081,\"protocol\":\"TCP\"}":{".":{},"f:containerPort":{},"f:name":{},"f:protocol":{}},"k:{\"containerPort\":8084,\"protocol\":\"TCP\"}":{".":{},"f:containerPort":{},"f:name":{},"f:protocol":{}}},"f:readinessProbe":{"f:failureThreshold":{},"f:httpGet":{"f:path":{},"f:port":{}},"f:periodSeconds":{},"f:timeoutSeconds":{}},"f:resources":{"f:limits":{"f:memory":{}},"f:requests":{"f:cpu":{},"f:memory":{}}},"f:securityContext":{"f:allowPrivilegeEscalation":{},"f:capabilities":{"f:drop":{}},"f:readOnlyRootFilesystem":{}},"f:terminationMessagePolicy":{}}},"f:enableServiceLinks":{},"f:securityContext":{"f:runAsNonRoot":{},"f:seccompProfile":{"f:type":{}}},"f:serviceAccountName":{},"f:terminationGracePeriodSeconds":{}}}}}},{"manager":"kube-controller-manager","operation":"Update","apiVersion":"apps/v1","time":"2026-12-31T06:53:43Z","fieldsType":"FieldsV1","fieldsV1":{"f:metadata":{"f:annotations":{"f:deployment.kubernetes.io/revision":{}}},"f:status":{"f:availableReplicas":{},"f:conditions":{".":{},"k:{\"type\":\"Available\"}":{".":{},"f:lastTransitionTime":{},"f:lastUpdateTime":{},"f:message":{},"f:reason":{},"f:status":{},"f:type":{}},"k:{\"type\":\"Progressing\"}":{".":{},"f:lastTransitionTime":{},"f:lastUpdateTime":{},"f:message":{},"f:reason":{},"f:status":{},"f:type":{}}},"f:observedGeneration":{},"f:readyReplicas":{},"f:replicas":{},"f:updatedReplicas":{}}},"subresource":"status"}]
  name: kingpost-traefik-officer
  namespace: kingpost-system
  ownerReferences:
  - apiVersion: platform.kingpost.io/v1alpha1
    kind: Platform
    name: default
    uid: 916a84f4-2a04-4906-8d50-1cdfcd9cf796
  - apiVersion: components.kingpost.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: TraefikOfficer
    name: default
    uid: 33fe1d81-4a99-47f4-af9c-cafb11fec228
  uid: 6e625e30-9f83-41fa-b48e-48ba5781dc54
spec:
  progressDeadlineSeconds: 300
  replicas: 1
  revisionHistoryLimit: 10
  selector:
    matchLabels:
      app.kubernetes.io/component: traefik-officer
      app.kubernetes.io/name: kingpost
  strategy:
    rollingUpdate:
      maxSurge: 1
      maxUnavailable: 0
    type: RollingUpdate
  template:
    metadata:
      annotations:
        kingpost.io/owner: TraefikOfficer//default
        kingpost.io/template: 736684ddeee75bf2
      labels:
        app.kubernetes.io/component: traefik-officer
        app.kubernetes.io/managed-by: kingpost
        app.kubernetes.io/name: kingpost
    spec:
      containers:
      - args:
        - controller
        - traefik-officer
        - --leader-elect
        image: localhost/kingpost:0.1.0
        imagePullPolicy: IfNotPresent
        livenessProbe:
          failureThreshold: 3
          httpGet:
            path: /healthz
            port: health
            scheme: HTTP
          periodSeconds: 20
          successThreshold: 1
          timeoutSeconds: 5
        name: controller
        ports:
        - containerPort: 8080
          name: metrics
          protocol: TCP
        - containerPort: 8081
          name: health
          protocol: TCP
        - containerPort: 8084
          name: traffic
          protocol: TCP
        readinessProbe:
          failureThreshold: 5
          httpGet:
            path: /readyz
            port: health
            scheme: HTTP
          periodSeconds: 3
          successThreshold: 1
          timeoutSeconds: 3
        resources:
          limits:
            memory: 512Mi
          requests:
            cpu: 20m
            memory: 64Mi
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
          readOnlyRootFilesystem: true
        terminationMessagePath: /dev/termination-log
        terminationMessagePolicy: FallbackToLogsOnError
      dnsPolicy: ClusterFirst
      enableServiceLinks: false
      restartPolicy: Always
      schedulerName: default-scheduler
      securityContext:
        runAsNonRoot: true
        seccompProfile:
          type: RuntimeDefault
      serviceAccount: kingpost-traefik-officer
      serviceAccountName: kingpost-traefik-officer
      terminationGracePeriodSeconds: 15
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  annotations:
    kingpost.io/owner: Router//default
    kingpost.io/render: 3348211070f28538
  labels:
    app.kubernetes.io/component: router
    app.kubernetes.io/managed-by: kingpost
    app.kubernetes.io/name: kingpost
  managedFields: [{"manager":"kingpost","operation":"Apply","apiVersion":"networking.k8s.io/v1","time":"2026-12-31T06:53:41Z","fieldsType":"FieldsV1","fieldsV1":{"f:metadata":{"f:annotations":{"f:kingpost.io/owner":{},"f:kingpost.io/render":{}},"f:labels":{"f:app.kubernetes.io/component":{},"f:app.kubernetes.io/managed-by":{},"f:app.kubernetes.io/name":{}},"f:ownerReferences":{"k:{\"uid\":\"133f4170-fc96-41fc-b96c-c5641a14dd29\"}":{},"k:{\"uid\":\"916a84f4-2a04-4906-8d50-1cdfcd9cf796\"}":{}}},"f:spec":{"f:ingress":{},"f:podSelector":{},"f:policyTypes":{}}}}]
  name: kingpost-router
  namespace: kingpost-system
  ownerReferences:
  - apiVersion: platform.kingpost.io/v1alpha1
    kind: Platform
    name: default
    uid: 916a84f4-2a04-4906-8d50-1cdfcd9cf796
  - apiVersion: components.kingpost.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: Router
    name: default
    uid: 133f4170-fc96-41fc-b96c-c5641a14dd29
  uid: 010eed89-b6d2-43f5-8e55-fee662f4c3fc
spec:
  ingress:
  - ports:
    - port: 8080
      protocol: TCP
  podSelector:
    matchLabels:
      app.kubernetes.io/component: router
      app.kubernetes.io/name: kingpost
  policyTypes:
  - Ingress
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  annotations:
    kingpost.io/owner: Streamline//default
    kingpost.io/render: 58cbb3336fd11d8d
  labels:
    app.kubernetes.io/component: streamline
    app.kubernetes.io/managed-by: kingpost
    app.kubernetes.io/name: kingpost
  managedFields: [{"manager":"kingpost","operation":"Apply","apiVersion":"networking.k8s.io/v1","time":"2026-12-31T06:53:41Z","fieldsType":"FieldsV1","fieldsV1":{"f:metadata":{"f:annotations":{"f:kingpost.io/owner":{},"f:kingpost.io/render":{}},"f:labels":{"f:app.kubernetes.io/component":{},"f:app.kubernetes.io/managed-by":{},"f:app.kubernetes.io/name":{}},"f:ownerReferences":{"k:{\"uid\":\"916a84f4-2a04-4906-8d50-1cdfcd9cf796\"}":{},"k:{\"uid\":\"e6a7a832-783a-4a5d-b6d7-9679649209da\"}":{}}},"f:spec":{"f:ingress":{},"f:podSelector":{},"f:policyTypes":{}}}}]
  name: kingpost-streamline
  namespace: kingpost-system
  ownerReferences:
  - apiVersion: platform.kingpost.io/v1alpha1
    kind: Platform
    name: default
    uid: 916a84f4-2a04-4906-8d50-1cdfcd9cf796
  - apiVersion: components.kingpost.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: Streamline
    name: default
    uid: e6a7a832-783a-4a5d-b6d7-9679649209da
  uid: ef011b3b-11ab-47cc-8eaa-47c02d7556c9
spec:
  ingress:
  - ports:
    - port: 8080
      protocol: TCP
  podSelector:
    matchLabels:
      app.kubernetes.io/component: streamline
      app.kubernetes.io/name: kingpost
  policyTypes:
  - Ingress
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  annotations:
    kingpost.io/owner: TraefikOfficer//default
    kingpost.io/render: a49fea99fdca677e
  labels:
    app.kubernetes.io/component: traefik-officer
    app.kubernetes.io/managed-by: kingpost
    app.kubernetes.io/name: kingpost
  managedFields: [{"manager":"kingpost","operation":"Apply","apiVersion":"networking.k8s.io/v1","time":"2026-12-31T06:53:40Z","fieldsType":"FieldsV1","fieldsV1":{"f:metadata":{"f:annotations":{"f:kingpost.io/owner":{},"f:kingpost.io/render":{}},"f:labels":{"f:app.kubernetes.io/component":{},"f:app.kubernetes.io/managed-by":{},"f:app.kubernetes.io/name":{}},"f:ownerReferences":{"k:{\"uid\":\"33fe1d81-4a99-47f4-af9c-cafb11fec228\"}":{},"k:{\"uid\":\"916a84f4-2a04-4906-8d50-1cdfcd9cf796\"}":{}}},"f:spec":{"f:ingress":{},"f:podSelector":{},"f:policyTypes":{}}}}]
  name: kingpost-traefik-officer
  namespace: kingpost-system
  ownerReferences:
  - apiVersion: platform.kingpost.io/v1alpha1
    kind: Platform
    name: default
    uid: 916a84f4-2a04-4906-8d50-1cdfcd9cf796
  - apiVersion: components.kingpost.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: TraefikOfficer
    name: default
    uid: 33fe1d81-4a99-47f4-af9c-cafb11fec228
  uid: 60192919-504c-4a50-a0a3-b17721267410
spec:
  ingress:
  - ports:
    - port: 8080
      protocol: TCP
    - port: 8084
      protocol: TCP
  podSelector:
    matchLabels:
      app.kubernetes.io/component: traefik-officer
      app.kubernetes.io/name: kingpost
  policyTypes:
  - Ingress
---
apiVersion: v1
kind: Service
metadata:
  annotations:
    kingpost.io/owner: Router//default
    kingpost.io/render: 8ef719c1897cf51f
  labels:
    app.kubernetes.io/component: router
    app.kubernetes.io/managed-by: kingpost
    app.kubernetes.io/name: kingpost
  managedFields: [{"manager":"kingpost","operation":"Apply","apiVersion":"v1","time":"2026-12-31T06:53:41Z","fieldsType":"FieldsV1","fieldsV1":{"f:metadata":{"f:annotations":{"f:kingpost.io/owner":{},"f:kingpost.io/render":{}},"f:labels":{"f:app.kubernetes.io/component":{},"f:app.kubernetes.io/managed-by":{},"f:app.kubernetes.io/name":{}},"f:ownerReferences":{"k:{\"uid\":\"133f4170-fc96-41fc-b96c-c5641a14dd29\"}":{},"k:{\"uid\":\"916a84f4-2a04-4906-8d50-1cdfcd9cf796\"}":{}}},"f:spec":{"f:ports":{"k:{\"port\":8080,\"protocol\":\"TCP\"}":{".":{},"f:appProtocol":{},"f:name":{},"f:port":{},"f:protocol":{},"f:targetPort":{}}},"f:selector":{}}}}]
  name: kingpost-router
  namespace: kingpost-system
  ownerReferences:
  - apiVersion: platform.kingpost.io/v1alpha1
    kind: Platform
    name: default
    uid: 916a84f4-2a04-4906-8d50-1cdfcd9cf796
  - apiVersion: components.kingpost.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: Router
    name: default
    uid: 133f4170-fc96-41fc-b96c-c5641a14dd29
  uid: 3ab86b5d-ef53-4d40-8431-cbdfa8d2e1bb
spec:
  internalTrafficPolicy: Cluster
  ipFamilies:
  - IPv4
  ipFamilyPolicy: SingleStack
  ports:
  - appProtocol: http
    name: metrics
    port: 8080
    protocol: TCP
    targetPort: metrics
  selector:
    app.kubernetes.io/component: router
    app.kubernetes.io/name: kingpost
  sessionAffinity: None
  type: ClusterIP
---
apiVersion: v1
kind: Service
metadata:
  annotations:
    kingpost.io/owner: Streamline//default
    kingpost.io/render: f6d04b5f82ac82dc
  labels:
    app.kubernetes.io/component: streamline
    app.kubernetes.io/managed-by: kingpost
    app.kubernetes.io/name: kingpost
  managedFields: [{"manager":"kingpost","operation":"Apply","apiVersion":"v1","time":"2026-12-31T06:53:41Z","fieldsType":"FieldsV1","fieldsV1":{"f:metadata":{"f:annotations":{"f:kingpost.io/owner":{},"f:kingpost.io/render":{}},"f:labels":{"f:app.kubernetes.io/component":{},"f:app.kubernetes.io/managed-by":{},"f:app.kubernetes.io/name":{}},"f:ownerReferences":{"k:{\"uid\":\"916a84f4-2a04-4906-8d50-1cdfcd9cf796\"}":{},"k:{\"uid\":\"e6a7a832-783a-4a5d-b6d7-9679649209da\"}":{}}},"f:spec":{"f:ports":{"k:{\"port\":8080,\"protocol\":\"TCP\"}":{".":{},"f:appProtocol":{},"f:name":{},"f:port":{},"f:protocol":{},"f:targetPort":{}}},"f:selector":{}}}}]
  name: kingpost-streamline
  namespace: kingpost-system
  ownerReferences:
  - apiVersion: platform.kingpost.io/v1alpha1
    kind: Platform
    name: default
    uid: 916a84f4-2a04-4906-8d50-1cdfcd9cf796
  - apiVersion: components.kingpost.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: Streamline
    name: default
    uid: e6a7a832-783a-4a5d-b6d7-9679649209da
  uid: b9ed7c2f-6e0b-4c6e-bfae-14a48123c067
spec:
  internalTrafficPolicy: Cluster
  ipFamilies:
  - IPv4
  ipFamilyPolicy: SingleStack
  ports:
  - appProtocol: http
    name: metrics
    port: 8080
    protocol: TCP
    targetPort: metrics
  selector:
    app.kubernetes.io/component: streamline
    app.kubernetes.io/name: kingpost
  sessionAffinity: None
  type: ClusterIP
---
apiVersion: v1
kind: Service
metadata:
  annotations:
    kingpost.io/owner: TraefikOfficer//default
    kingpost.io/render: 5aa77716f32aa2ef
  labels:
    app.kubernetes.io/component: traefik-officer
    app.kubernetes.io/managed-by: kingpost
    app.kubernetes.io/name: kingpost
  managedFields: [{"manager":"kingpost","operation":"Apply","apiVersion":"v1","time":"2026-12-31T06:53:39Z","fieldsType":"FieldsV1","fieldsV1":{"f:metadata":{"f:annotations":{"f:kingpost.io/owner":{},"f:kingpost.io/render":{}},"f:labels":{"f:app.kubernetes.io/component":{},"f:app.kubernetes.io/managed-by":{},"f:app.kubernetes.io/name":{}},"f:ownerReferences":{"k:{\"uid\":\"33fe1d81-4a99-47f4-af9c-cafb11fec228\"}":{},"k:{\"uid\":\"916a84f4-2a04-4906-8d50-1cdfcd9cf796\"}":{}}},"f:spec":{"f:ports":{"k:{\"port\":8080,\"protocol\":\"TCP\"}":{".":{},"f:appProtocol":{},"f:name":{},"f:port":{},"f:protocol":{},"f:targetPort":{}},"k:{\"port\":8084,\"protocol\":\"TCP\"}":{".":{},"f:appProtocol":{},"f:name":{},"f:port":{},"f:protocol":{},"f:targetPort":{}}},"f:selector":{}}}}]
  name: kingpost-traefik-officer
  namespace: kingpost-system
  ownerReferences:
  - apiVersion: platform.kingpost.io/v1alpha1
    kind: Platform
    name: default
    uid: 916a84f4-2a04-4906-8d50-1cdfcd9cf796
  - apiVersion: components.kingpost.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: TraefikOfficer
    name: default
    uid: 33fe1d81-4a99-47f4-af9c-cafb11fec228
  uid: 5f6c931e-cb5a-4c8d-b0dc-9f3033873a24
spec:
  internalTrafficPolicy: Cluster
  ipFamilies:
  - IPv4
  ipFamilyPolicy: SingleStack
  ports:
  - appProtocol: http
    name: metrics
    port: 8080
    protocol: TCP
    targetPort: metrics
  - appProtocol: http
    name: traffic
    port: 8084
    protocol: TCP
    targetPort: traffic
  selector:
    app.kubernetes.io/component: traefik-officer
    app.kubernetes.io/name: kingpost
  sessionAffinity: None
  type: ClusterIP
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  annotations:
    argocd.argoproj.io/compare-options: IgnoreExtraneous
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    kingpost.io/owner: SemanticRouter/shop/chat
    kingpost.io/render: 25f83b66d03cd465
    pv.kubernetes.io/bind-completed: "yes"
    pv.kubernetes.io/bound-by-controller: "yes"
    volume.beta.kubernetes.io/storage-provisioner: lab/local
    volume.kubernetes.io/storage-provisioner: lab/local
  finalizers:
  - kubernetes.io/pvc-protection
  labels:
    app.kubernetes.io/component: router
    app.kubernetes.io/managed-by: kingpost
    app.kubernetes.io/name: semantic-router
  managedFields: [{"manager":"kingpost","operation":"Apply","apiVersion":"v1","time":"2026-12-31T06:54:27Z","fieldsType":"FieldsV1","fieldsV1":{"f:metadata":{"f:annotations":{"f:argocd.argoproj.io/compare-options":{},"f:argocd.argoproj.io/sync-options":{},"f:kingpost.io/owner":{},"f:kingpost.io/render":{}},"f:labels":{"f:app.kubernetes.io/component":{},"f:app.kubernetes.io/managed-by":{},"f:app.kubernetes.io/name":{}}},"f:spec":{"f:accessModes":{},"f:resources":{"f:requests":{"f:storage":{}}}}}},{"manager":"kube-controller-manager","operation":"Update","apiVersion":"v1","time":"2026-12-31T06:54:29Z","fieldsType":"FieldsV1","fieldsV1":{"f:metadata":{"f:annotations":{"f:pv.kubernetes.io/bind-completed":{},"f:pv.kubernetes.io/bound-by-controller":{},"f:volume.beta.kubernetes.io/storage-provisioner":{},"f:volume.kubernetes.io/storage-provisioner":{}}},"f:spec":{"f:volumeName":{}}}},{"manager":"kube-controller-manager","operation":"Update","apiVersion":"v1","time":"2026-12-31T06:54:29Z","fieldsType":"FieldsV1","fieldsV1":{"f:status":{"f:accessModes":{},"f:capacity":{".":{},"f:storage":{}},"f:phase":{}}},"subresource":"status"}]
  name: chat-models
  namespace: shop
  uid: a35d18c7-56f7-4bb2-9791-d1ed2bfcf34f
spec:
  accessModes:
  - ReadWriteOnce
  resources:
    requests:
      storage: 20Gi
  storageClassName: standard
  volumeMode: Filesystem
  volumeName: pvc-a35d18c7-56f7-4bb2-9791-d1ed2bfcf34f
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  annotations:
    argocd.argoproj.io/compare-options: IgnoreExtraneous
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    kingpost.io/owner: StreamlineCluster/shop/orders
    kingpost.io/render: 53c36cdcfcb19c00
    pv.kubernetes.io/bind-completed: "yes"
    pv.kubernetes.io/bound-by-controller: "yes"
    volume.beta.kubernetes.io/storage-provisioner: lab/local
    volume.kubernetes.io/storage-provisioner: lab/local
  finalizers:
  - kubernetes.io/pvc-protection
  labels:
    app.kubernetes.io/component: broker
    app.kubernetes.io/instance: orders
    app.kubernetes.io/managed-by: streamline-operator
    app.kubernetes.io/name: streamline
  managedFields: [{"manager":"kingpost","operation":"Apply","apiVersion":"v1","time":"2026-12-31T06:54:14Z","fieldsType":"FieldsV1","fieldsV1":{"f:metadata":{"f:annotations":{"f:argocd.argoproj.io/compare-options":{},"f:argocd.argoproj.io/sync-options":{},"f:kingpost.io/owner":{},"f:kingpost.io/render":{}},"f:labels":{"f:app.kubernetes.io/component":{},"f:app.kubernetes.io/instance":{},"f:app.kubernetes.io/managed-by":{},"f:app.kubernetes.io/name":{}}},"f:spec":{"f:accessModes":{},"f:resources":{"f:requests":{"f:storage":{}}}}}},{"manager":"kube-controller-manager","operation":"Update","apiVersion":"v1","time":"2026-12-31T06:54:17Z","fieldsType":"FieldsV1","fieldsV1":{"f:metadata":{"f:annotations":{"f:pv.kubernetes.io/bind-completed":{},"f:pv.kubernetes.io/bound-by-controller":{},"f:volume.beta.kubernetes.io/storage-provisioner":{},"f:volume.kubernetes.io/storage-provisioner":{}}},"f:spec":{"f:volumeName":{}}}},{"manager":"kube-controller-manager","operation":"Update","apiVersion":"v1","time":"2026-12-31T06:54:17Z","fieldsType":"FieldsV1","fieldsV1":{"f:status":{"f:accessModes":{},"f:capacity":{".":{},"f:storage":{}},"f:phase":{}}},"subresource":"status"}]
  name: data-orders-0
  namespace: shop
  uid: 4fab11b7-40de-4afe-ae4b-21eb1d6d9f16
spec:
  accessModes:
  - ReadWriteOnce
  resources:
    requests:
      storage: 10Gi
  storageClassName: standard
  volumeMode: Filesystem
  volumeName: pvc-4fab11b7-40de-4afe-ae4b-21eb1d6d9f16
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  annotations:
    argocd.argoproj.io/compare-options: IgnoreExtraneous
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    kingpost.io/owner: StreamlineCluster/shop/plain
    kingpost.io/render: 78537b58f805c370
    pv.kubernetes.io/bind-completed: "yes"
    pv.kubernetes.io/bound-by-controller: "yes"
    volume.beta.kubernetes.io/storage-provisioner: lab/local
    volume.kubernetes.io/storage-provisioner: lab/local
  finalizers:
  - kubernetes.io/pvc-protection
  labels:
    app.kubernetes.io/component: broker
    app.kubernetes.io/instance: plain
    app.kubernetes.io/managed-by: streamline-operator
    app.kubernetes.io/name: streamline
  managedFields: [{"manager":"kingpost","operation":"Apply","apiVersion":"v1","time":"2026-12-31T06:54:15Z","fieldsType":"FieldsV1","fieldsV1":{"f:metadata":{"f:annotations":{"f:argocd.argoproj.io/compare-options":{},"f:argocd.argoproj.io/sync-options":{},"f:kingpost.io/owner":{},"f:kingpost.io/render":{}},"f:labels":{"f:app.kubernetes.io/component":{},"f:app.kubernetes.io/instance":{},"f:app.kubernetes.io/managed-by":{},"f:app.kubernetes.io/name":{}}},"f:spec":{"f:accessModes":{},"f:resources":{"f:requests":{"f:storage":{}}}}}},{"manager":"kube-controller-manager","operation":"Update","apiVersion":"v1","time":"2026-12-31T06:54:19Z","fieldsType":"FieldsV1","fieldsV1":{"f:metadata":{"f:annotations":{"f:pv.kubernetes.io/bind-completed":{},"f:pv.kubernetes.io/bound-by-controller":{},"f:volume.beta.kubernetes.io/storage-provisioner":{},"f:volume.kubernetes.io/storage-provisioner":{}}},"f:spec":{"f:volumeName":{}}}},{"manager":"kube-controller-manager","operation":"Update","apiVersion":"v1","time":"2026-12-31T06:54:19Z","fieldsType":"FieldsV1","fieldsV1":{"f:status":{"f:accessModes":{},"f:capacity":{".":{},"f:storage":{}},"f:phase":{}}},"subresource":"status"}]
  name: data-plain-0
  namespace: shop
  uid: cddf3b38-0b8b-4c0e-ba12-13c591e66038
spec:
  accessModes:
  - ReadWriteOnce
  resources:
    requests:
      storage: 10Gi
  storageClassName: standard
  volumeMode: Filesystem
  volumeName: pvc-cddf3b38-0b8b-4c0e-ba12-13c591e66038
---
apiVersion: v1
data:
  password: QldWQ1hQVEJIUE5IU0xVWkVXV1YyNDdTSlFSWlVPVVc=
  username: Y2hlY2tvdXQ=
kind: Secret
metadata:
  annotations:
    argocd.argoproj.io/compare-options: IgnoreExtraneous
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    kingpost.io/owner: StreamlineUser/shop/checkout
  labels:
    app.kubernetes.io/component: credentials
    app.kubernetes.io/managed-by: streamline-operator
    app.kubernetes.io/name: streamline
  managedFields: [{"manager":"kingpost-generator","operation":"Update","apiVersion":"v1","time":"2026-12-31T06:53:47Z","fieldsType":"FieldsV1","fieldsV1":{"f:data":{".":{},"f:password":{},"f:username":{}},"f:metadata":{"f:annotations":{".":{},"f:argocd.argoproj.io/compare-options":{},"f:argocd.argoproj.io/sync-options":{},"f:kingpost.io/owner":{}},"f:labels":{".":{},"f:app.kubernetes.io/component":{},"f:app.kubernetes.io/managed-by":{},"f:app.kubernetes.io/name":{}}},"f:type":{}}}]
  name: checkout-credentials
  namespace: shop
  uid: 39056096-21ea-45a0-aba9-08aed9f585f4
type: Opaque
---
apiVersion: v1
data:
  password: RUdZWTNJTk5MWkpGN0pHT1JXVFFYNEJJQlJBV1VTMjI=
  seed: NDNEWE5OVEkzSjVXU1FCQ0FRSkNGVFVGWUI1WlhCWVU=
kind: Secret
metadata:
  annotations:
    argocd.argoproj.io/compare-options: IgnoreExtraneous
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    kingpost.io/owner: StreamlineCluster/shop/orders
  labels:
    app.kubernetes.io/component: credentials
    app.kubernetes.io/managed-by: streamline-operator
    app.kubernetes.io/name: streamline
  managedFields: [{"manager":"kingpost-generator","operation":"Update","apiVersion":"v1","time":"2026-12-31T06:53:47Z","fieldsType":"FieldsV1","fieldsV1":{"f:data":{".":{},"f:password":{},"f:seed":{}},"f:metadata":{"f:annotations":{".":{},"f:argocd.argoproj.io/compare-options":{},"f:argocd.argoproj.io/sync-options":{},"f:kingpost.io/owner":{}},"f:labels":{".":{},"f:app.kubernetes.io/component":{},"f:app.kubernetes.io/managed-by":{},"f:app.kubernetes.io/name":{}}},"f:type":{}}}]
  name: orders-admin
  namespace: shop
  uid: 102525d4-8f80-4502-8854-b37195e6addc
type: Opaque
---
apiVersion: vllm.ai/v1alpha1
kind: SemanticRouter
metadata:
  managedFields: [{"manager":"admin","operation":"Apply","apiVersion":"vllm.ai/v1alpha1","time":"2026-12-31T06:53:46Z","fieldsType":"FieldsV1","fieldsV1":{"f:spec":{"f:envoy":{"f:resources":{"f:requests":{"f:cpu":{}}}},"f:image":{"f:repository":{},"f:tag":{}},"f:resources":{"f:requests":{"f:cpu":{}}},"f:vllmEndpoints":{"k:{\"name\":\"general\"}":{".":{},"f:backend":{"f:service":{"f:name":{},"f:port":{}},"f:type":{}},"f:model":{},"f:name":{}}}}}},{"manager":"kingpost-router","operation":"Update","apiVersion":"vllm.ai/v1alpha1","time":"2026-12-31T06:54:33Z","fieldsType":"FieldsV1","fieldsV1":{"f:status":{"f:conditions":{".":{},"k:{\"type\":\"Available\"}":{".":{},"f:lastTransitionTime":{},"f:message":{},"f:observedGeneration":{},"f:reason":{},"f:status":{},"f:type":{}},"k:{\"type\":\"BackendsReady\"}":{".":{},"f:lastTransitionTime":{},"f:message":{},"f:observedGeneration":{},"f:reason":{},"f:status":{},"f:type":{}},"k:{\"type\":\"Progressing\"}":{".":{},"f:lastTransitionTime":{},"f:message":{},"f:observedGeneration":{},"f:reason":{},"f:status":{},"f:type":{}},"k:{\"type\":\"Ready\"}":{".":{},"f:lastTransitionTime":{},"f:message":{},"f:observedGeneration":{},"f:reason":{},"f:status":{},"f:type":{}},"k:{\"type\":\"Reconciling\"}":{".":{},"f:lastTransitionTime":{},"f:message":{},"f:observedGeneration":{},"f:reason":{},"f:status":{},"f:type":{}},"k:{\"type\":\"SettingsInEffect\"}":{".":{},"f:lastTransitionTime":{},"f:message":{},"f:observedGeneration":{},"f:reason":{},"f:status":{},"f:type":{}},"k:{\"type\":\"Stalled\"}":{".":{},"f:lastTransitionTime":{},"f:message":{},"f:observedGeneration":{},"f:reason":{},"f:status":{},"f:type":{}}},"f:gatewayMode":{},"f:inventory":{},"f:observedGeneration":{},"f:phase":{},"f:readyReplicas":{},"f:replicas":{},"f:selector":{},"f:url":{},"f:vllmEndpoints":{}}},"subresource":"status"}]
  name: chat
  namespace: shop
  uid: 9bb66895-9e6d-4642-85bb-bbb3cd8c0367
spec:
  envoy:
    resources:
      requests:
        cpu: 10m
  image:
    repository: localhost/doubles
    tag: e2e
  replicas: 1
  resources:
    requests:
      cpu: 10m
  vllmEndpoints:
  - backend:
      service:
        name: general
        port: 8000
      type: service
    model: general
    name: general
status:
  conditions:
  - lastTransitionTime: "2026-12-31T06:53:47Z"
    message: no setting is known to be idle
    observedGeneration: 1
    reason: InEffect
    status: "True"
    type: SettingsInEffect
  - lastTransitionTime: "2026-12-31T06:53:49Z"
    message: all backends are ready
    observedGeneration: 1
    reason: Ready
    status: "True"
    type: BackendsReady
  - lastTransitionTime: "2026-12-31T06:54:33Z"
    message: a pod is ready
    observedGeneration: 1
    reason: PodReady
    status: "True"
    type: Available
  - lastTransitionTime: "2026-12-31T06:54:33Z"
    message: ""
    observedGeneration: 1
    reason: Running
    status: "False"
    type: Progressing
  - lastTransitionTime: "2026-12-31T06:54:33Z"
    message: the router accepts connections; all backends are ready
    observedGeneration: 1
    reason: Running
    status: "True"
    type: Ready
  - lastTransitionTime: "2026-12-31T06:54:33Z"
    message: ""
    observedGeneration: 1
    reason: Running
    status: "False"
    type: Reconciling
  - lastTransitionTime: "2026-12-31T06:53:47Z"
    message: ""
    observedGeneration: 1
    reason: Running
    status: "False"
    type: Stalled
  gatewayMode: standalone
  inventory:
  - apiVersion: v1
    digest: 95c04c75dcc871c3
    kind: ServiceAccount
    name: chat
    namespace: shop
    uid: 813fefb7-8ef0-4d64-851f-ca04f04981f1
  - apiVersion: v1
    digest: b9cd0830e575b303
    kind: ConfigMap
    name: chat-config-720601192b
    namespace: shop
    uid: d53ad43b-1032-4ccd-a7a3-4249e9e19585
  - apiVersion: v1
    digest: 8ca3dc001296c790
    kind: ConfigMap
    name: chat-envoy-config-d0761fdffd
    namespace: shop
    uid: bd9922e6-6057-4a39-8930-be4218bc15aa
  - apiVersion: v1
    digest: f9375ebf3f492cc0
    kind: Service
    name: chat
    namespace: shop
    uid: 8f8c91fa-5b33-4636-b45b-ba18b6358ec9
  - apiVersion: networking.k8s.io/v1
    digest: a5c13fcd04921964
    kind: NetworkPolicy
    name: chat
    namespace: shop
    uid: 3dfea588-8ba1-4f36-aba4-f60277590ed7
  - apiVersion: v1
    digest: 57c13eba9b17f59c
    kind: PersistentVolumeClaim
    name: chat-models
    namespace: shop
    uid: a35d18c7-56f7-4bb2-9791-d1ed2bfcf34f
  - apiVersion: apps/v1
    digest: d77c4406fec2b25e
    kind: Deployment
    name: chat
    namespace: shop
    uid: 523b5a96-e88d-4b68-b0c3-ad761ff68998
  observedGeneration: 1
  phase: Running
  readyReplicas: 1
  replicas: 1
  selector: app.kubernetes.io/component=router,app.kubernetes.io/instance=chat,app.kubernetes.io/name=semantic-router
  url: http://chat.shop.svc:8801/v1
  vllmEndpoints:
  - name: general
    source: port 8000 of Service shop/general
    url: http://general.shop.svc:8000
---
apiVersion: v1
kind: Service
metadata:
  managedFields: [{"manager":"admin","operation":"Apply","apiVersion":"v1","time":"2026-12-31T06:53:46Z","fieldsType":"FieldsV1","fieldsV1":{"f:spec":{"f:ports":{"k:{\"port\":8000,\"protocol\":\"TCP\"}":{".":{},"f:name":{},"f:port":{}}},"f:selector":{}}}}]
  name: general
  namespace: shop
  uid: e84273c0-9d0f-4d7d-bcea-a972d4e0eacb
spec:
  internalTrafficPolicy: Cluster
  ipFamilies:
  - IPv4
  ipFamilyPolicy: SingleStack
  ports:
  - name: http
    port: 8000
    protocol: TCP
    targetPort: 8000
  selector:
    app: general
  sessionAffinity: None
  type: ClusterIP
---
apiVersion: streaming.streamlinelabs.dev/v1alpha1
kind: StreamlineCluster
metadata:
  managedFields: [{"manager":"admin","operation":"Apply","apiVersion":"streaming.streamlinelabs.dev/v1alpha1","time":"2026-12-31T06:53:46Z","fieldsType":"FieldsV1","fieldsV1":{"f:spec":{"f:authentication":{"f:enabled":{}},"f:image":{}}}},{"manager":"kingpost-streamline","operation":"Update","apiVersion":"streaming.streamlinelabs.dev/v1alpha1","time":"2026-12-31T06:54:24Z","fieldsType":"FieldsV1","fieldsV1":{"f:status":{"f:bootstrapServers":{},"f:brokerEndpoints":{},"f:conditions":{".":{},"k:{\"type\":\"Available\"}":{".":{},"f:lastTransitionTime":{},"f:message":{},"f:observedGeneration":{},"f:reason":{},"f:status":{},"f:type":{}},"k:{\"type\":\"Degraded\"}":{".":{},"f:lastTransitionTime":{},"f:message":{},"f:observedGeneration":{},"f:reason":{},"f:status":{},"f:type":{}},"k:{\"type\":\"Progressing\"}":{".":{},"f:lastTransitionTime":{},"f:message":{},"f:observedGeneration":{},"f:reason":{},"f:status":{},"f:type":{}},"k:{\"type\":\"Ready\"}":{".":{},"f:lastTransitionTime":{},"f:message":{},"f:observedGeneration":{},"f:reason":{},"f:status":{},"f:type":{}},"k:{\"type\":\"Reconciling\"}":{".":{},"f:lastTransitionTime":{},"f:message":{},"f:observedGeneration":{},"f:reason":{},"f:status":{},"f:type":{}},"k:{\"type\":\"Stalled\"}":{".":{},"f:lastTransitionTime":{},"f:message":{},"f:observedGeneration":{},"f:reason":{},"f:status":{},"f:type":{}}},"f:image":{},"f:inventory":{},"f:leaderId":{},"f:observedGeneration":{},"f:phase":{},"f:readyReplicas":{},"f:replicas":{},"f:sidecarImage":{}}},"subresource":"status"}]
  name: orders
  namespace: shop
  uid: 5761b4da-9ee1-44bc-b5bc-3092d33c7dc7
spec:
  authentication:
    enabled: true
  image: localhost/stand-in:e2e
status:
  bootstrapServers: orders.shop.svc:9092
  brokerEndpoints:
  - orders-0.orders-headless.shop.svc:9092
  conditions:
  - lastTransitionTime: "2026-12-31T06:53:47Z"
    message: the broker can do all that the spec asks
    observedGeneration: 1
    reason: AsSpecified
    status: "False"
    type: Degraded
  - lastTransitionTime: "2026-12-31T06:54:24Z"
    message: the broker answers on port 9092
    observedGeneration: 1
    reason: Running
    status: "True"
    type: Available
  - lastTransitionTime: "2026-12-31T06:54:24Z"
    message: ""
    observedGeneration: 1
    reason: Running
    status: "False"
    type: Progressing
  - lastTransitionTime: "2026-12-31T06:54:24Z"
    message: the broker answers on port 9092
    observedGeneration: 1
    reason: Running
    status: "True"
    type: Ready
  - lastTransitionTime: "2026-12-31T06:54:24Z"
    message: ""
    observedGeneration: 1
    reason: Running
    status: "False"
    type: Reconciling
  - lastTransitionTime: "2026-12-31T06:53:47Z"
    message: ""
    observedGeneration: 1
    reason: Running
    status: "False"
    type: Stalled
  image: localhost/stand-in:e2e
  inventory:
  - apiVersion: networking.k8s.io/v1
    digest: b0dc5a89492ddcd9
    kind: NetworkPolicy
    name: orders
    namespace: shop
    uid: 1f0ceaf0-f82b-4491-b4ad-ed4dea314aed
  - apiVersion: v1
    digest: cb925c252002c1e6
    kind: Service
    name: orders-headless
    namespace: shop
    uid: e18f9b32-0f95-43d8-aa08-3e80436e22ee
  - apiVersion: v1
    digest: b0304ef12776b2a0
    kind: Service
    name: orders
    namespace: shop
    uid: cdbc570f-d3ad-4b58-8d3c-a1fb23b35f74
  - apiVersion: v1
    digest: 6bea6060c89c9dd9
    kind: Secret
    name: orders-config-1a6de664d64b1616
    namespace: shop
    uid: 2ebcad66-bef6-4a4e-9df7-1cb74a748ce6
  - apiVersion: v1
    digest: 68c56a4bb4120be7
    kind: PersistentVolumeClaim
    name: data-orders-0
    namespace: shop
    uid: 4fab11b7-40de-4afe-ae4b-21eb1d6d9f16
  - apiVersion: apps/v1
    digest: a7ae4506640eaf95
    kind: StatefulSet
    name: orders
    namespace: shop
    uid: cd9f3714-036d-4ae4-ac7d-65038b15c6a1
  leaderId: 0
  observedGeneration: 1
  phase: Running
  readyReplicas: 1
  replicas: 1
  sidecarImage: localhost/kingpost:0.1.0
---
apiVersion: streaming.streamlinelabs.dev/v1alpha1
kind: StreamlineCluster
metadata:
  managedFields: [{"manager":"admin","operation":"Apply","apiVersion":"streaming.streamlinelabs.dev/v1alpha1","time":"2026-12-31T06:53:46Z","fieldsType":"FieldsV1","fieldsV1":{"f:spec":{}}},{"manager":"kingpost-streamline","operation":"Update","apiVersion":"streaming.streamlinelabs.dev/v1alpha1","time":"2026-12-31T06:54:26Z","fieldsType":"FieldsV1","fieldsV1":{"f:status":{"f:bootstrapServers":{},"f:brokerEndpoints":{},"f:conditions":{".":{},"k:{\"type\":\"Available\"}":{".":{},"f:lastTransitionTime":{},"f:message":{},"f:observedGeneration":{},"f:reason":{},"f:status":{},"f:type":{}},"k:{\"type\":\"Degraded\"}":{".":{},"f:lastTransitionTime":{},"f:message":{},"f:observedGeneration":{},"f:reason":{},"f:status":{},"f:type":{}},"k:{\"type\":\"Progressing\"}":{".":{},"f:lastTransitionTime":{},"f:message":{},"f:observedGeneration":{},"f:reason":{},"f:status":{},"f:type":{}},"k:{\"type\":\"Ready\"}":{".":{},"f:lastTransitionTime":{},"f:message":{},"f:observedGeneration":{},"f:reason":{},"f:status":{},"f:type":{}},"k:{\"type\":\"Reconciling\"}":{".":{},"f:lastTransitionTime":{},"f:message":{},"f:observedGeneration":{},"f:reason":{},"f:status":{},"f:type":{}},"k:{\"type\":\"Stalled\"}":{".":{},"f:lastTransitionTime":{},"f:message":{},"f:observedGeneration":{},"f:reason":{},"f:status":{},"f:type":{}}},"f:image":{},"f:inventory":{},"f:leaderId":{},"f:observedGeneration":{},"f:phase":{},"f:readyReplicas":{},"f:replicas":{},"f:sidecarImage":{}}},"subresource":"status"}]
  name: plain
  namespace: shop
  uid: 7f55ff77-7af1-4390-8774-9d97be341fb6
spec: {}
status:
  bootstrapServers: plain.shop.svc:9092
  brokerEndpoints:
  - plain-0.plain-headless.shop.svc:9092
  conditions:
  - lastTransitionTime: "2026-12-31T06:53:48Z"
    message: the broker can do all that the spec asks
    observedGeneration: 1
    reason: AsSpecified
    status: "False"
    type: Degraded
  - lastTransitionTime: "2026-12-31T06:54:26Z"
    message: the broker answers on port 9092
    observedGeneration: 1
    reason: Running
    status: "True"
    type: Available
  - lastTransitionTime: "2026-12-31T06:54:26Z"
    message: ""
    observedGeneration: 1
    reason: Running
    status: "False"
    type: Progressing
  - lastTransitionTime: "2026-12-31T06:54:26Z"
    message: the broker answers on port 9092
    observedGeneration: 1
    reason: Running
    status: "True"
    type: Ready
  - lastTransitionTime: "2026-12-31T06:54:26Z"
    message: ""
    observedGeneration: 1
    reason: Running
    status: "False"
    type: Reconciling
  - lastTransitionTime: "2026-12-31T06:53:48Z"
    message: ""
    observedGeneration: 1
    reason: Running
    status: "False"
    type: Stalled
  image: ghcr.io/streamlinelabs/streamline:0.2.0
  inventory:
  - apiVersion: networking.k8s.io/v1
    digest: 2946b91992e3a9da
    kind: NetworkPolicy
    name: plain
    namespace: shop
    uid: 7eea228c-4f78-4dcb-aee6-22c4c3b5c40d
  - apiVersion: v1
    digest: 615215bf9fa28906
    kind: Service
    name: plain-headless
    namespace: shop
    uid: a8e09689-dd35-4b37-a977-60e87ab97e3b
  - apiVersion: v1
    digest: b3084f9cdfaa2b15
    kind: Service
    name: plain
    namespace: shop
    uid: dc5a54e2-514e-4ead-9746-80801ad730cf
  - apiVersion: v1
    digest: 81645b91b562e120
    kind: Secret
    name: plain-config-0018760176f5dbd7
    namespace: shop
    uid: 05dc03dc-f604-40ab-b5e1-25adbe5f380b
  - apiVersion: v1
    digest: ba33c78890fa9ea3
    kind: PersistentVolumeClaim
    name: data-plain-0
    namespace: shop
    uid: cddf3b38-0b8b-4c0e-ba12-13c591e66038
  - apiVersion: apps/v1
    digest: c2590cb94aa6730f
    kind: StatefulSet
    name: plain
    namespace: shop
    uid: efe0d7b3-2419-43ed-8c5d-c49a51960ac9
  leaderId: 0
  observedGeneration: 1
  phase: Running
  readyReplicas: 1
  replicas: 1
  sidecarImage: localhost/kingpost:0.1.0
---
apiVersion: streaming.streamlinelabs.dev/v1alpha1
kind: StreamlineTopic
metadata:
  finalizers:
  - kingpost.io/cleanup
  managedFields: [{"manager":"admin","operation":"Apply","apiVersion":"streaming.streamlinelabs.dev/v1alpha1","time":"2026-12-31T06:53:46Z","fieldsType":"FieldsV1","fieldsV1":{"f:spec":{"f:clusterRef":{}}}},{"manager":"kingpost-streamline","operation":"Update","apiVersion":"streaming.streamlinelabs.dev/v1alpha1","time":"2026-12-31T06:53:46Z","fieldsType":"FieldsV1","fieldsV1":{"f:metadata":{"f:finalizers":{".":{},"v:\"kingpost.io/cleanup\"":{}}}}},{"manager":"kingpost-streamline","operation":"Update","apiVersion":"streaming.streamlinelabs.dev/v1alpha1","time":"2026-12-31T06:54:24Z","fieldsType":"FieldsV1","fieldsV1":{"f:status":{"f:conditions":{".":{},"k:{\"type\":\"Available\"}":{".":{},"f:lastTransitionTime":{},"f:message":{},"f:observedGeneration":{},"f:reason":{},"f:status":{},"f:type":{}},"k:{\"type\":\"Ready\"}":{".":{},"f:lastTransitionTime":{},"f:message":{},"f:observedGeneration":{},"f:reason":{},"f:status":{},"f:type":{}},"k:{\"type\":\"Reconciling\"}":{".":{},"f:lastTransitionTime":{},"f:message":{},"f:observedGeneration":{},"f:reason":{},"f:status":{},"f:type":{}},"k:{\"type\":\"Stalled\"}":{".":{},"f:lastTransitionTime":{},"f:message":{},"f:observedGeneration":{},"f:reason":{},"f:status":{},"f:type":{}},"k:{\"type\":\"Synced\"}":{".":{},"f:lastTransitionTime":{},"f:message":{},"f:observedGeneration":{},"f:reason":{},"f:status":{},"f:type":{}}},"f:config":{".":{},"f:cleanup.policy":{},"f:retention.bytes":{},"f:retention.ms":{}},"f:observedGeneration":{},"f:partitionAssignments":{},"f:partitions":{},"f:phase":{},"f:ready":{},"f:replicationFactor":{},"f:topicName":{}}},"subresource":"status"}]
  name: placed
  namespace: shop
  uid: ef3be9b2-2afa-4ee0-b04e-18d25c7d11b3
spec:
  clusterRef: orders
status:
  conditions:
  - lastTransitionTime: "2026-12-31T06:54:24Z"
    message: the broker has the topic
    observedGeneration: 1
    reason: Exists
    status: "True"
    type: Available
  - lastTransitionTime: "2026-12-31T06:54:24Z"
    message: the broker has the topic as specified
    observedGeneration: 1
    reason: Synced
    status: "True"
    type: Ready
  - lastTransitionTime: "2026-12-31T06:54:24Z"
    message: ""
    observedGeneration: 1
    reason: Synced
    status: "False"
    type: Reconciling
  - lastTransitionTime: "2026-12-31T06:53:46Z"
    message: ""
    observedGeneration: 1
    reason: Synced
    status: "False"
    type: Stalled
  - lastTransitionTime: "2026-12-31T06:54:24Z"
    message: the broker has the topic as specified
    observedGeneration: 1
    reason: Synced
    status: "True"
    type: Synced
  config:
    cleanup.policy: delete
    retention.bytes: "-1"
    retention.ms: "604800000"
  observedGeneration: 1
  partitionAssignments:
  - isr:
    - 0
    leader: 0
    partition: 0
    replicas:
    - 0
  - isr:
    - 0
    leader: 0
    partition: 1
    replicas:
    - 0
  - isr:
    - 0
    leader: 0
    partition: 2
    replicas:
    - 0
  partitions: 3
  phase: Ready
  ready: true
  replicationFactor: 1
  topicName: placed
---
apiVersion: streaming.streamlinelabs.dev/v1alpha1
kind: StreamlineTopic
metadata:
  finalizers:
  - kingpost.io/cleanup
  managedFields: [{"manager":"admin","operation":"Apply","apiVersion":"streaming.streamlinelabs.dev/v1alpha1","time":"2026-12-31T06:53:46Z","fieldsType":"FieldsV1","fieldsV1":{"f:spec":{"f:clusterRef":{}}}},{"manager":"kingpost-streamline","operation":"Update","apiVersion":"streaming.streamlinelabs.dev/v1alpha1","time":"2026-12-31T06:53:46Z","fieldsType":"FieldsV1","fieldsV1":{"f:metadata":{"f:finalizers":{".":{},"v:\"kingpost.io/cleanup\"":{}}}}},{"manager":"kingpost-streamline","operation":"Update","apiVersion":"streaming.streamlinelabs.dev/v1alpha1","time":"2026-12-31T06:54:26Z","fieldsType":"FieldsV1","fieldsV1":{"f:status":{"f:conditions":{".":{},"k:{\"type\":\"Available\"}":{".":{},"f:lastTransitionTime":{},"f:message":{},"f:observedGeneration":{},"f:reason":{},"f:status":{},"f:type":{}},"k:{\"type\":\"Ready\"}":{".":{},"f:lastTransitionTime":{},"f:message":{},"f:observedGeneration":{},"f:reason":{},"f:status":{},"f:type":{}},"k:{\"type\":\"Reconciling\"}":{".":{},"f:lastTransitionTime":{},"f:message":{},"f:observedGeneration":{},"f:reason":{},"f:status":{},"f:type":{}},"k:{\"type\":\"Stalled\"}":{".":{},"f:lastTransitionTime":{},"f:message":{},"f:observedGeneration":{},"f:reason":{},"f:status":{},"f:type":{}},"k:{\"type\":\"Synced\"}":{".":{},"f:lastTransitionTime":{},"f:message":{},"f:observedGeneration":{},"f:reason":{},"f:status":{},"f:type":{}}},"f:config":{".":{},"f:cleanup.policy":{},"f:retention.bytes":{},"f:retention.ms":{}},"f:observedGeneration":{},"f:partitionAssignments":{},"f:partitions":{},"f:phase":{},"f:ready":{},"f:replicationFactor":{},"f:topicName":{}}},"subresource":"status"}]
  name: visits
  namespace: shop
  uid: b3587024-6575-4908-a3c4-7fea462a2caf
spec:
  clusterRef: plain
status:
  conditions:
  - lastTransitionTime: "2026-12-31T06:54:26Z"
    message: the broker has the topic
    observedGeneration: 1
    reason: Exists
    status: "True"
    type: Available
  - lastTransitionTime: "2026-12-31T06:54:26Z"
    message: the broker has the topic as specified
    observedGeneration: 1
    reason: Synced
    status: "True"
    type: Ready
  - lastTransitionTime: "2026-12-31T06:54:26Z"
    message: ""
    observedGeneration: 1
    reason: Synced
    status: "False"
    type: Reconciling
  - lastTransitionTime: "2026-12-31T06:53:46Z"
    message: ""
    observedGeneration: 1
    reason: Synced
    status: "False"
    type: Stalled
  - lastTransitionTime: "2026-12-31T06:54:26Z"
    message: the broker has the topic as specified
    observedGeneration: 1
    reason: Synced
    status: "True"
    type: Synced
  config:
    cleanup.policy: delete
    retention.bytes: "-1"
    retention.ms: "604800000"
  observedGeneration: 1
  partitionAssignments:
  - isr:
    - 0
    leader: 0
    partition: 0
    replicas:
    - 0
  - isr:
    - 0
    leader: 0
    partition: 1
    replicas:
    - 0
  - isr:
    - 0
    leader: 0
    partition: 2
    replicas:
    - 0
  partitions: 3
  phase: Ready
  ready: true
  replicationFactor: 1
  topicName: visits
---
apiVersion: streaming.streamlinelabs.dev/v1alpha1
kind: StreamlineUser
metadata:
  finalizers:
  - kingpost.io/cleanup
  managedFields: [{"manager":"admin","operation":"Apply","apiVersion":"streaming.streamlinelabs.dev/v1alpha1","time":"2026-12-31T06:53:46Z","fieldsType":"FieldsV1","fieldsV1":{"f:spec":{"f:acls":{},"f:authentication":{"f:type":{}},"f:clusterRef":{}}}},{"manager":"kingpost-streamline","operation":"Update","apiVersion":"streaming.streamlinelabs.dev/v1alpha1","time":"2026-12-31T06:53:46Z","fieldsType":"FieldsV1","fieldsV1":{"f:metadata":{"f:finalizers":{".":{},"v:\"kingpost.io/cleanup\"":{}}}}},{"manager":"kingpost-streamline","operation":"Update","apiVersion":"streaming.streamlinelabs.dev/v1alpha1","time":"2026-12-31T06:54:24Z","fieldsType":"FieldsV1","fieldsV1":{"f:status":{"f:conditions":{".":{},"k:{\"type\":\"Available\"}":{".":{},"f:lastTransitionTime":{},"f:message":{},"f:observedGeneration":{},"f:reason":{},"f:status":{},"f:type":{}},"k:{\"type\":\"Ready\"}":{".":{},"f:lastTransitionTime":{},"f:message":{},"f:observedGeneration":{},"f:reason":{},"f:status":{},"f:type":{}},"k:{\"type\":\"Reconciling\"}":{".":{},"f:lastTransitionTime":{},"f:message":{},"f:observedGeneration":{},"f:reason":{},"f:status":{},"f:type":{}},"k:{\"type\":\"Stalled\"}":{".":{},"f:lastTransitionTime":{},"f:message":{},"f:observedGeneration":{},"f:reason":{},"f:status":{},"f:type":{}}},"f:connectionSecret":{},"f:credentialsSecret":{},"f:credentialsSource":{},"f:inventory":{},"f:observedGeneration":{},"f:phase":{},"f:ready":{},"f:username":{}}},"subresource":"status"}]
  name: checkout
  namespace: shop
  uid: eb09aa5f-e12a-4cef-a4a9-62562e7ab2ea
spec:
  acls:
  - name: placed
    operations:
    - Read
    - Write
    resource: Topic
  authentication:
    type: scram-sha-512
  clusterRef: orders
status:
  conditions:
  - lastTransitionTime: "2026-12-31T06:54:24Z"
    message: a login as this user worked, and the broker has its ACLs
    observedGeneration: 1
    reason: LoggedIn
    status: "True"
    type: Available
  - lastTransitionTime: "2026-12-31T06:54:24Z"
    message: a login as this user worked, and the broker has its ACLs
    observedGeneration: 1
    reason: LoggedIn
    status: "True"
    type: Ready
  - lastTransitionTime: "2026-12-31T06:54:24Z"
    message: ""
    observedGeneration: 1
    reason: LoggedIn
    status: "False"
    type: Reconciling
  - lastTransitionTime: "2026-12-31T06:53:48Z"
    message: ""
    observedGeneration: 1
    reason: LoggedIn
    status: "False"
    type: Stalled
  connectionSecret: checkout-connection
  credentialsSecret: checkout-credentials
  credentialsSource: Generated
  inventory:
  - apiVersion: v1
    digest: 039ba55d6436f1c3
    kind: Secret
    name: checkout-connection
    namespace: shop
    uid: 054fcdbf-5fe5-4c8e-a87b-4adb721620ff
  observedGeneration: 1
  phase: Ready
  ready: true
  username: checkout
---
apiVersion: v1
data:
  config.yaml: |
    global:
      integrations:
        looper:
          grpc_max_msg_size_mb: 33
      model_catalog:
        embeddings:
          semantic:
            mmbert_model_path: ""
      router:
        include_config_models_in_list: true
      services:
        observability:
          tracing:
            enabled: false
        response_api:
          enabled: false
        router_replay:
          enabled: false
      stores:
        semantic_cache:
          enabled: false
    providers:
      defaults:
        default_model: general
      models:
        - backend_refs:
            - endpoint: "general.shop.svc:8000"
              name: general
              protocol: http
              weight: 1
          name: general
    routing:
      modelCards:
        - name: general
    version: v0.3
  tools_db.json: '[]'
kind: ConfigMap
metadata:
  annotations:
    kingpost.io/owner: SemanticRouter/shop/chat
    kingpost.io/render: d50a5021185440e2
  labels:
    app.kubernetes.io/component: router
    app.kubernetes.io/instance: chat
    app.kubernetes.io/managed-by: kingpost
    app.kubernetes.io/name: semantic-router
  managedFields: [{"manager":"kingpost","operation":"Apply","apiVersion":"v1","time":"2026-12-31T06:54:27Z","fieldsType":"FieldsV1","fieldsV1":{"f:data":{"f:config.yaml":{},"f:tools_db.json":{}},"f:metadata":{"f:annotations":{"f:kingpost.io/owner":{},"f:kingpost.io/render":{}},"f:labels":{"f:app.kubernetes.io/component":{},"f:app.kubernetes.io/instance":{},"f:app.kubernetes.io/managed-by":{},"f:app.kubernetes.io/name":{}},"f:ownerReferences":{"k:{\"uid\":\"9bb66895-9e6d-4642-85bb-bbb3cd8c0367\"}":{}}}}}]
  name: chat-config-720601192b
  namespace: shop
  ownerReferences:
  - apiVersion: vllm.ai/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: SemanticRouter
    name: chat
    uid: 9bb66895-9e6d-4642-85bb-bbb3cd8c0367
  uid: d53ad43b-1032-4ccd-a7a3-4249e9e19585
---
apiVersion: v1
data:
  envoy.yaml: |
    node: {id: sidecar, cluster: semantic-router}
    admin:
      ignore_global_conn_limit: true
      address: {socket_address: {address: 127.0.0.1, port_value: 19000 }}
    overload_manager:
      resource_monitors:
        - name: envoy.resource_monitors.global_downstream_max_connections
          typed_config:
            "@type": type.googleapis.com/envoy.extensions.resource_monitors.downstream_connections.v3.DownstreamConnectionsConfig
            max_active_downstream_connections: 16384
    static_resources:
      listeners:
        - name: http
          address: {socket_address: {address: "0.0.0.0", port_value: 8801, ipv4_compat: false }}
          per_connection_buffer_limit_bytes: 33554432
          filter_chains:
            - filters:
                - name: envoy.filters.network.http_connection_manager
                  typed_config:
                    "@type": type.googleapis.com/envoy.extensions.filters.network.http_connection_manager.v3.HttpConnectionManager
                    stat_prefix: prompts
                    normalize_path: true
                    # This also removes a client's x-envoy-* headers.
                    use_remote_address: true
                    preserve_external_request_id: true
                    stream_idle_timeout: 600s
                    access_log:
                      - name: envoy.access_loggers.stdout
                        typed_config:
                          "@type": type.googleapis.com/envoy.extensions.access_loggers.stream.v3.StdoutAccessLog
                          log_format:
                            json_format:
                              time: "%START_TIME%"
                              id: "%REQ(x-request-id)%"
                              path: "%PATH(NQ)%"
                              model: "%REQ(x-selected-model)%"
                              backend: "%UPSTREAM_HOST_NAME%"
                              status: "%RESPONSE_CODE%"
                              cause: "%RESPONSE_CODE_DETAILS%"
                              failure: "%UPSTREAM_TRANSPORT_FAILURE_REASON%"
                              milliseconds: "%DURATION%"
                    http_filters:
                      # Only the router may set these.
                      - name: envoy.filters.http.header_mutation
                        typed_config:
                          "@type": type.googleapis.com/envoy.extensions.filters.http.header_mutation.v3.HeaderMutation
                          mutations:
                            request_mutations:
                              - remove: x-selected-model
                              - remove_on_match: {key_matcher: {prefix: x-vsr-}}
                              - remove_on_match: {key_matcher: {prefix: x-authz-}}
                      - name: envoy.filters.http.ext_proc
                        typed_config:
                          "@type": type.googleapis.com/envoy.extensions.filters.http.ext_proc.v3.ExternalProcessor
                          grpc_service: {envoy_grpc: {cluster_name: router}}
                          failure_mode_allow: false
                          # The router switches to STREAMED when it sees that an answer is a stream.
                          allow_mode_override: true
                          message_timeout: 600s
                          processing_mode:
                            request_header_mode: SEND
                            request_body_mode: BUFFERED
                            response_header_mode: SEND
                            response_body_mode: BUFFERED
                      - name: envoy.filters.http.router
                        typed_config:
                          "@type": type.googleapis.com/envoy.extensions.filters.http.router.v3.Router
                          suppress_envoy_headers: true
                    route_config:
                      virtual_hosts:
                        - name: models
                          domains: ["*"]
                          routes:
                            - match:
                                # The router passes on any path outside /v1, and a model server has others, to manage it.
                                safe_regex: {regex: "/v1/(chat/completions|messages)/?"}
                                headers: [{name: x-selected-model, string_match: {exact: "general" }}]
                              route:
                                cluster: model_general_0feae16d
                                auto_host_rewrite: true
                                # The router translates an Anthropic request and its answer, but leaves the path.
                                regex_rewrite: {pattern: {regex: "^.*$"}, substitution: /v1/chat/completions}
                                timeout: 0s
                                # Only a prompt that no backend has seen is sent again.
                                retry_policy:
                                  retry_on: connect-failure,refused-stream,reset-before-request
                                  num_retries: 1
                                  host_selection_retry_max_attempts: 16
                                  retry_host_predicate:
                                    - name: envoy.retry_host_predicates.previous_hosts
                                      typed_config: {"@type": type.googleapis.com/envoy.extensions.retry.host.previous_hosts.v3.PreviousHostsPredicate}
                            - match: {prefix: /v1/}
                              direct_response: {status: 404, body: {inline_string: '{"error": {"message": "No backend serves this model. GET /v1/models lists the models.", "type": "invalid_request_error", "code": "model_not_found"}}'}}
                              response_headers_to_add: [{header: {key: content-type, value: application/json}, append_action: OVERWRITE_IF_EXISTS_OR_ADD}]
                            - match: {prefix: /}
                              direct_response: {status: 404, body: {inline_string: '{"error": {"message": "Send prompts to /v1/chat/completions.", "type": "invalid_request_error", "code": "not_found"}}'}}
                              response_headers_to_add: [{header: {key: content-type, value: application/json}, append_action: OVERWRITE_IF_EXISTS_OR_ADD}]
        # The two pages of the admin port that others may read.
        - name: status
          ignore_global_conn_limit: true
          address: {socket_address: {address: "0.0.0.0", port_value: 9191, ipv4_compat: false }}
          filter_chains:
            - filters:
                - name: envoy.filters.network.http_connection_manager
                  typed_config:
                    "@type": type.googleapis.com/envoy.extensions.filters.network.http_connection_manager.v3.HttpConnectionManager
                    stat_prefix: status
                    http_filters:
                      - name: envoy.filters.http.router
                        typed_config: {"@type": type.googleapis.com/envoy.extensions.filters.http.router.v3.Router}
                    route_config:
                      virtual_hosts:
                        - name: status
                          domains: ["*"]
                          routes:
                            - {match: {path: /ready}, route: {cluster: admin}}
                            - {match: {path: /metrics}, route: {cluster: admin, prefix_rewrite: /stats/prometheus}}
      clusters:
        - name: admin
          load_assignment:
            cluster_name: admin
            endpoints: [{lb_endpoints: [{endpoint: {address: {socket_address: {address: 127.0.0.1, port_value: 19000 }}}}]}]
        - name: router
          per_connection_buffer_limit_bytes: 33554432
          circuit_breakers: {thresholds: [{max_requests: 16384, max_pending_requests: 16384}]}
          typed_extension_protocol_options:
            envoy.extensions.upstreams.http.v3.HttpProtocolOptions:
              "@type": type.googleapis.com/envoy.extensions.upstreams.http.v3.HttpProtocolOptions
              explicit_http_config: {http2_protocol_options: {}}
          load_assignment:
            cluster_name: router
            endpoints: [{lb_endpoints: [{endpoint: {address: {socket_address: {address: 127.0.0.1, port_value: 50051 }}}}]}]
        - name: model_general_0feae16d
          type: STRICT_DNS
          dns_lookup_family: V4_PREFERRED
          connect_timeout: 5s
          per_connection_buffer_limit_bytes: 33554432
          circuit_breakers: {thresholds: [{max_connections: 16384, max_requests: 16384, max_pending_requests: 16384, max_retries: 1024}]}
          typed_extension_protocol_options:
            envoy.extensions.upstreams.http.v3.HttpProtocolOptions:
              "@type": type.googleapis.com/envoy.extensions.upstreams.http.v3.HttpProtocolOptions
              explicit_http_config: {http_protocol_options: {}}
              # vLLM closes a connection that has been idle for 5 seconds, and a prompt sent at that moment would fail.
              common_http_protocol_options: {idle_timeout: 4s}
          # An endpoint is a locality, so that its weight does not depend on how many addresses its name has.
          common_lb_config: {locality_weighted_lb_config: {}}
          outlier_detection:
            split_external_local_origin_errors: true
            consecutive_local_origin_failure: 2
            enforcing_consecutive_5xx: 0
            enforcing_success_rate: 0
            max_ejection_percent: 100
            interval: 1s
            base_ejection_time: 5s
            max_ejection_time: 30s
          load_assignment:
            cluster_name: model_general_0feae16d
            endpoints:
              - locality: {sub_zone: endpoint-0 }
                load_balancing_weight: 1
                lb_endpoints:
                  - metadata: {filter_metadata: {envoy.transport_socket_match: {name: endpoint-0 }}}
                    endpoint:
                      hostname: "general.shop.svc"
                      address: {socket_address: {address: "general.shop.svc", port_value: 8000 }}
          transport_socket_matches:
            - name: endpoint-0
              match: {name: endpoint-0 }
              transport_socket:
                name: envoy.transport_sockets.raw_buffer
                typed_config: {"@type": type.googleapis.com/envoy.extensions.transport_sockets.raw_buffer.v3.RawBuffer}
kind: ConfigMap
metadata:
  annotations:
    kingpost.io/owner: SemanticRouter/shop/chat
    kingpost.io/render: b403f510cc63ee9c
  labels:
    app.kubernetes.io/component: router
    app.kubernetes.io/instance: chat
    app.kubernetes.io/managed-by: kingpost
    app.kubernetes.io/name: semantic-router
  managedFields: [{"manager":"kingpost","operation":"Apply","apiVersion":"v1","time":"2026-12-31T06:54:27Z","fieldsType":"FieldsV1","fieldsV1":{"f:data":{"f:envoy.yaml":{}},"f:metadata":{"f:annotations":{"f:kingpost.io/owner":{},"f:kingpost.io/render":{}},"f:labels":{"f:app.kubernetes.io/component":{},"f:app.kubernetes.io/instance":{},"f:app.kubernetes.io/managed-by":{},"f:app.kubernetes.io/name":{}},"f:ownerReferences":{"k:{\"uid\":\"9bb66895-9e6d-4642-85bb-bbb3cd8c0367\"}":{}}}}}]
  name: chat-envoy-config-d0761fdffd
  namespace: shop
  ownerReferences:
  - apiVersion: vllm.ai/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: SemanticRouter
    name: chat
    uid: 9bb66895-9e6d-4642-85bb-bbb3cd8c0367
  uid: bd9922e6-6057-4a39-8930-be4218bc15aa
---
apiVersion: apps/v1
kind: Deployment
metadata:
  annotations:
    deployment.kubernetes.io/revision: "1"
    kingpost.io/owner: SemanticRouter/shop/chat
    kingpost.io/pods: d8a8338f52
    kingpost.io/render: b3aec4cf57d051c6
  labels:
    app.kubernetes.io/component: router
    app.kubernetes.io/instance: chat
    app.kubernetes.io/managed-by: kingpost
    app.kubernetes.io/name: semantic-router
  managedFields: [{"manager":"kingpost","operation":"Apply","apiVersion":"apps/v1","time":"2026-12-31T06:54:27Z","fieldsType":"FieldsV1","fieldsV1":{"f:metadata":{"f:annotations":{"f:kingpost.io/owner":{},"f:kingpost.io/pods":{},"f:kingpost.io/render":{}},"f:labels":{"f:app.kubernetes.io/component":{},"f:app.kubernetes.io/instance":{},"f:app.kubernetes.io/managed-by":{},"f:app.kubernetes.io/name":{}},"f:ownerReferences":{"k:{\"uid\":\"9bb66895-9e6d-4642-85bb-bbb3cd8c0367\"}":{}}},"f:spec":{"f:progressDeadlineSeconds":{},"f:replicas":{},"f:selector":{},"f:strategy":{"f:type":{}},"f:template":{"f:metadata":{"f:annotations":{"f:kingpost.io/owner":{},"f:kingpost.io/template":{}},"f:labels":{"f:app.kubernetes.io/component":{},"f:app.kubernetes.io/instance":{},"f:app.kubernetes.io/managed-by":{},"f:app.kubernetes.io/name":{}}},"f:spec":{"f:automountServiceAccountToken":{},"f:containers":{"k:{\"name\":\"envoy\"}":{".":{},"f:command":{},"f:image":{},"f:imagePullPolicy":{},"f:lifecycle":{"f:preStop":{"f:exec":{"f:command":{}}}},"f:name":{},"f:ports":{"k:{\"containerPort\":8801,\"protocol\":\"TCP\"}":{".":{},"f:containerPort":{},"f:name":{},"f:protocol":{}},"k:{\"containerPort\":9191,\"protocol\":\"TCP\"}":{".":{},"f:containerPort":{},"f:name":{},"f:protocol":{}}},"f:readinessProbe":{"f:failureThreshold":{},"f:httpGet":{"f:path":{},"f:port":{}},"f:periodSeconds":{},"f:timeoutSeconds":{}},"f:resources":{"f:requests":{"f:cpu":{}}},"f:securityContext":{"f:allowPrivilegeEscalation":{},"f:capabilities":{"f:drop":{}},"f:readOnlyRootFilesystem":{}},"f:startupProbe":{"f:failureThreshold":{},"f:httpGet":{"f:path":{},"f:port":{}},"f:periodSeconds":{},"f:timeoutSeconds":{}},"f:terminationMessagePolicy":{},"f:volumeMounts":{"k:{\"mountPath\":\"/etc/kingpost/envoy\"}":{".":{},"f:mountPath":{},"f:name":{},"f:readOnly":{}}}},"k:{\"name\":\"router\"}":{".":{},"f:args":{},"f:env":{"k:{\"name\":\"HF_HOME\"}":{".":{},"f:name":{},"f:value":{}},"k:{\"name\":\"HOME\"}":{".":{},"f:name":{},"f:value":{}}},"f:image":{},"f:imagePullPolicy":{},"f:lifecycle":{"f:preStop":{"f:exec":{"f:command":{}}}},"f:livenessProbe":{"f:failureThreshold":{},"f:periodSeconds":{},"f:tcpSocket":{"f:port":{}},"f:timeoutSeconds":{}},"f:name":{},"f:ports":{"k:{\"containerPort\":50051,\"protocol\":\"TCP\"}":{".":{},"f:containerPort":{},"f:name":{},"f:protocol":{}},"k:{\"containerPort\":9190,\"protocol\":\"TCP\"}":{".":{},"f:containerPort":{},"f:name":{},"f:protocol":{}}},"f:readinessProbe":{"f:failureThreshold":{},"f:periodSeconds":{},"f:tcpSocket":{"f:port":{}},"f:timeoutSeconds":{}},"f:resources":{"f:requests":{"f:cpu":{}}},"f:securityContext":{"f:allowPrivilegeEscalation":{},"f:capabilities":{"f:drop":{}},"f:readOnlyRootFilesystem":{}},"f:startupProbe":{"f:failureThreshold":{},"f:periodSeconds":{},"f:tcpSocket":{"f:port":{}},"f:timeoutSeconds":{}},"f:terminationMessagePolicy":{},"f:volumeMounts":{"k:{\"mountPath\":\"/app/config/config.yaml\"}":{".":{},"f:mountPath":{},"f:name":{},"f:readOnly":{},"f:subPath":{}},"k:{\"mountPath\":\"/app/config/tools_db.json\"}":{".":{},"f:mountPath":{},"f:name":{},"f:readOnly":{},"f:subPath":{}},"k:{\"mountPath\":\"/app/models\"}":{".":{},"f:mountPath":{},"f:name":{}},"k:{\"mountPath\":\"/tmp\"}":{".":{},"f:mountPath":{},"f:name":{}}}}},"f:enableServiceLinks":{},"f:securityContext":{"f:fsGroup":{},"f:fsGroupChangePolicy":{},"f:runAsGroup":{},"f:runAsNonRoot":{},"f:runAsUser":{},"f:seccompProfile":{"f:type":{}}},"f:serviceAccountName":{},"f:terminationGracePeriodSeconds":{},"f:volumes":{"k:{\"name\":\"config\"}":{".":{},"f:configMap":{"f:name":{}},"f:name":{}},"k:{\"name\":\"envoy-config\"}":{".":{},"f:configMap":{"f:name":{}},"f:name":{}},"k:{\"name\":\"models\"}":{".":{},"f:name":{},"f:persistentVolumeClaim":{"f:claimName":{}}},"k:{\"name\":\"tmp\"}":{".":{},"f:emptyDir":{},"f:name":{}}}}}}}},{"manager":"kube-controller-manager","operation":"Update","apiVersion":"apps/v1","time":"2026-12-31T06:54:33Z","fieldsType":"FieldsV1","fieldsV1":{"f:metadata":{"f:annotations":{"f:deployment.kubernetes.io/revision":{}}},"f:status":{"f:availableReplicas":{},"f:conditions":{".":{},"k:{\"type\":\"Available\"}":{".":{},"f:lastTransitionTime":{},"f:lastUpdateTime":{},"f:message":{},"f:reason":{},"f:status":{},"f:type":{}},"k:{\"type\":\"Progressing\"}":{".":{},"f:lastTransitionTime":{},"f:lastUpdateTime":{},"f:message":{},"f:reason":{},"f:status":{},"f:type":{}}},"f:observedGeneration":{},"f:readyReplicas":{},"f:replicas":{},"f:updatedReplicas":{}}},"subresource":"status"}]
  name: chat
  namespace: shop
  ownerReferences:
  - apiVersion: vllm.ai/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: SemanticRouter
    name: chat
    uid: 9bb66895-9e6d-4642-85bb-bbb3cd8c0367
  uid: 523b5a96-e88d-4b68-b0c3-ad761ff68998
spec:
  progressDeadlineSeconds: 3600
  replicas: 1
  revisionHistoryLimit: 10
  selector:
    matchLabels:
      app.kubernetes.io/component: router
      app.kubernetes.io/instance: chat
      app.kubernetes.io/name: semantic-router
  strategy:
    type: Recreate
  template:
    metadata:
      annotations:
        kingpost.io/owner: SemanticRouter/shop/chat
        kingpost.io/template: 146b3bf8497dcafb
      labels:
        app.kubernetes.io/component: router
        app.kubernetes.io/instance: chat
        app.kubernetes.io/managed-by: kingpost
        app.kubernetes.io/name: semantic-router
    spec:
      automountServiceAccountToken: false
      containers:
      - args:
        - --port=50051
        - --metrics-port=9190
        - --enable-api=false
        env:
        - name: HOME
          value: /tmp
        - name: HF_HOME
          value: /tmp/huggingface
        image: localhost/doubles:e2e
        imagePullPolicy: IfNotPresent
        lifecycle:
          preStop:
            exec:
              command:
              - bash
              - -c
              - |
                # shellcheck shell=bash
                # Usage: ADMIN_PORT envoy|router
                # Runs before a container is told to stop, since both programs then exit at once.
                port=$1
                admin() {
                  exec 3<>"/dev/tcp/127.0.0.1/$port" && printf '%s %s HTTP/1.1\r\nHost: admin\r\nContent-Length: 0\r\nConnection: close\r\n\r\n' "$1" "$2" >&3 && cat <&3
                } 2>/dev/null

                if [[ $2 == router ]]; then
                  # It outlasts Envoy, unless it alone is being restarted.
                  sleep 3
                  while [[ $(admin GET /ready) == *DRAINING* ]]; do sleep 1; done
                  exit
                fi

                # Each answer now closes its connection. Clients take a while to learn that the pod is going, so wait until five
                # seconds have passed with no request.
                (admin POST /healthcheck/fail) >/dev/null
                last=none
                for ((quiet = 0; quiet < 5; quiet++)); do
                  sleep 1
                  now=$(admin GET '/stats?filter=prompts.downstream_rq_(active|total)' | grep prompts)
                  [[ $now == "$last" && $now != *active:\ [1-9]* ]] || quiet=0
                  last=$now
                done
              - drain
              - "19000"
              - router
        livenessProbe:
          failureThreshold: 5
          periodSeconds: 30
          successThreshold: 1
          tcpSocket:
            port: grpc
          timeoutSeconds: 5
        name: router
        ports:
        - containerPort: 50051
          name: grpc
          protocol: TCP
        - containerPort: 9190
          name: metrics
          protocol: TCP
        readinessProbe:
          failureThreshold: 3
          periodSeconds: 10
          successThreshold: 1
          tcpSocket:
            port: grpc
          timeoutSeconds: 5
        resources:
          requests:
            cpu: 10m
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
          readOnlyRootFilesystem: true
        startupProbe:
          failureThreshold: 1800
          periodSeconds: 2
          successThreshold: 1
          tcpSocket:
            port: grpc
          timeoutSeconds: 5
        terminationMessagePath: /dev/termination-log
        terminationMessagePolicy: FallbackToLogsOnError
        volumeMounts:
        - mountPath: /app/models
          name: models
        - mountPath: /app/config/config.yaml
          name: config
          readOnly: true
          subPath: config.yaml
        - mountPath: /app/config/tools_db.json
          name: config
          readOnly: true
          subPath: tools_db.json
        - mountPath: /tmp
          name: tmp
      - command:
        - envoy
        - --config-path
        - /etc/kingpost/envoy/envoy.yaml
        - --concurrency
        - "2"
        - --disable-hot-restart
        - --log-level
        - warn
        image: docker.io/envoyproxy/envoy:v1.40.2
        imagePullPolicy: IfNotPresent
        lifecycle:
          preStop:
            exec:
              command:
              - bash
              - -c
              - |
                # shellcheck shell=bash
                # Usage: ADMIN_PORT envoy|router
                # Runs before a container is told to stop, since both programs then exit at once.
                port=$1
                admin() {
                  exec 3<>"/dev/tcp/127.0.0.1/$port" && printf '%s %s HTTP/1.1\r\nHost: admin\r\nContent-Length: 0\r\nConnection: close\r\n\r\n' "$1" "$2" >&3 && cat <&3
                } 2>/dev/null

                if [[ $2 == router ]]; then
                  # It outlasts Envoy, unless it alone is being restarted.
                  sleep 3
                  while [[ $(admin GET /ready) == *DRAINING* ]]; do sleep 1; done
                  exit
                fi

                # Each answer now closes its connection. Clients take a while to learn that the pod is going, so wait until five
                # seconds have passed with no request.
                (admin POST /healthcheck/fail) >/dev/null
                last=none
                for ((quiet = 0; quiet < 5; quiet++)); do
                  sleep 1
                  now=$(admin GET '/stats?filter=prompts.downstream_rq_(active|total)' | grep prompts)
                  [[ $now == "$last" && $now != *active:\ [1-9]* ]] || quiet=0
                  last=$now
                done
              - drain
              - "19000"
              - envoy
        name: envoy
        ports:
        - containerPort: 8801
          name: envoy-http
          protocol: TCP
        - containerPort: 9191
          name: envoy-metrics
          protocol: TCP
        readinessProbe:
          failureThreshold: 3
          httpGet:
            path: /ready
            port: envoy-metrics
            scheme: HTTP
          periodSeconds: 10
          successThreshold: 1
          timeoutSeconds: 5
        resources:
          requests:
            cpu: 10m
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
          readOnlyRootFilesystem: true
        startupProbe:
          failureThreshold: 120
          httpGet:
            path: /ready
            port: envoy-metrics
            scheme: HTTP
          periodSeconds: 1
          successThreshold: 1
          timeoutSeconds: 5
        terminationMessagePath: /dev/termination-log
        terminationMessagePolicy: FallbackToLogsOnError
        volumeMounts:
        - mountPath: /etc/kingpost/envoy
          name: envoy-config
          readOnly: true
      dnsPolicy: ClusterFirst
      enableServiceLinks: false
      restartPolicy: Always
      schedulerName: default-scheduler
      securityContext:
        fsGroup: 1000
        fsGroupChangePolicy: OnRootMismatch
        runAsGroup: 1000
        runAsNonRoot: true
        runAsUser: 1000
        seccompProfile:
          type: RuntimeDefault
      serviceAccount: chat
      serviceAccountName: chat
      terminationGracePeriodSeconds: 610
      volumes:
      - name: models
        persistentVolumeClaim:
          claimName: chat-models
      - configMap:
          defaultMode: 420
          name: chat-config-720601192b
        name: config
      - configMap:
          defaultMode: 420
          name: chat-envoy-config-d0761fdffd
        name: envoy-config
      - emptyDir: {}
        name: tmp
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  annotations:
    kingpost.io/owner: SemanticRouter/shop/chat
    kingpost.io/render: 29ebf51070112793
  labels:
    app.kubernetes.io/component: router
    app.kubernetes.io/instance: chat
    app.kubernetes.io/managed-by: kingpost
    app.kubernetes.io/name: semantic-router
  managedFields: [{"manager":"kingpost","operation":"Apply","apiVersion":"networking.k8s.io/v1","time":"2026-12-31T06:54:27Z","fieldsType":"FieldsV1","fieldsV1":{"f:metadata":{"f:annotations":{"f:kingpost.io/owner":{},"f:kingpost.io/render":{}},"f:labels":{"f:app.kubernetes.io/component":{},"f:app.kubernetes.io/instance":{},"f:app.kubernetes.io/managed-by":{},"f:app.kubernetes.io/name":{}},"f:ownerReferences":{"k:{\"uid\":\"9bb66895-9e6d-4642-85bb-bbb3cd8c0367\"}":{}}},"f:spec":{"f:ingress":{},"f:podSelector":{},"f:policyTypes":{}}}}]
  name: chat
  namespace: shop
  ownerReferences:
  - apiVersion: vllm.ai/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: SemanticRouter
    name: chat
    uid: 9bb66895-9e6d-4642-85bb-bbb3cd8c0367
  uid: 3dfea588-8ba1-4f36-aba4-f60277590ed7
spec:
  ingress:
  - ports:
    - port: 8801
      protocol: TCP
    - port: 50051
      protocol: TCP
  - ports:
    - port: 9190
      protocol: TCP
    - port: 9191
      protocol: TCP
  podSelector:
    matchLabels:
      app.kubernetes.io/component: router
      app.kubernetes.io/instance: chat
      app.kubernetes.io/name: semantic-router
  policyTypes:
  - Ingress
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  annotations:
    kingpost.io/owner: StreamlineCluster/shop/orders
    kingpost.io/render: e66a04645c4ab955
  labels:
    app.kubernetes.io/component: broker
    app.kubernetes.io/instance: orders
    app.kubernetes.io/managed-by: streamline-operator
    app.kubernetes.io/name: streamline
  managedFields: [{"manager":"kingpost","operation":"Apply","apiVersion":"networking.k8s.io/v1","time":"2026-12-31T06:54:14Z","fieldsType":"FieldsV1","fieldsV1":{"f:metadata":{"f:annotations":{"f:kingpost.io/owner":{},"f:kingpost.io/render":{}},"f:labels":{"f:app.kubernetes.io/component":{},"f:app.kubernetes.io/instance":{},"f:app.kubernetes.io/managed-by":{},"f:app.kubernetes.io/name":{}},"f:ownerReferences":{"k:{\"uid\":\"5761b4da-9ee1-44bc-b5bc-3092d33c7dc7\"}":{}}},"f:spec":{"f:ingress":{},"f:podSelector":{},"f:policyTypes":{}}}}]
  name: orders
  namespace: shop
  ownerReferences:
  - apiVersion: streaming.streamlinelabs.dev/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: StreamlineCluster
    name: orders
    uid: 5761b4da-9ee1-44bc-b5bc-3092d33c7dc7
  uid: 1f0ceaf0-f82b-4491-b4ad-ed4dea314aed
spec:
  ingress:
  - ports:
    - port: 9092
      protocol: TCP
    - port: 9404
      protocol: TCP
  podSelector:
    matchLabels:
      app.kubernetes.io/component: broker
      app.kubernetes.io/instance: orders
      app.kubernetes.io/name: streamline
  policyTypes:
  - Ingress
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  annotations:
    kingpost.io/owner: StreamlineCluster/shop/plain
    kingpost.io/render: 1f10ebfb0466ecee
  labels:
    app.kubernetes.io/component: broker
    app.kubernetes.io/instance: plain
    app.kubernetes.io/managed-by: streamline-operator
    app.kubernetes.io/name: streamline
  managedFields: [{"manager":"kingpost","operation":"Apply","apiVersion":"networking.k8s.io/v1","time":"2026-12-31T06:54:15Z","fieldsType":"FieldsV1","fieldsV1":{"f:metadata":{"f:annotations":{"f:kingpost.io/owner":{},"f:kingpost.io/render":{}},"f:labels":{"f:app.kubernetes.io/component":{},"f:app.kubernetes.io/instance":{},"f:app.kubernetes.io/managed-by":{},"f:app.kubernetes.io/name":{}},"f:ownerReferences":{"k:{\"uid\":\"7f55ff77-7af1-4390-8774-9d97be341fb6\"}":{}}},"f:spec":{"f:ingress":{},"f:podSelector":{},"f:policyTypes":{}}}}]
  name: plain
  namespace: shop
  ownerReferences:
  - apiVersion: streaming.streamlinelabs.dev/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: StreamlineCluster
    name: plain
    uid: 7f55ff77-7af1-4390-8774-9d97be341fb6
  uid: 7eea228c-4f78-4dcb-aee6-22c4c3b5c40d
spec:
  ingress:
  - ports:
    - port: 9092
      protocol: TCP
    - port: 9404
      protocol: TCP
  podSelector:
    matchLabels:
      app.kubernetes.io/component: broker
      app.kubernetes.io/instance: plain
      app.kubernetes.io/name: streamline
  policyTypes:
  - Ingress
---
apiVersion: v1
kind: Pod
metadata:
  annotations:
    kingpost.io/config: orders-config-1a6de664d64b1616
    kingpost.io/owner: StreamlineCluster/shop/orders
    kingpost.io/template: f1ea546c1acdf66e
    kubectl.kubernetes.io/default-container: broker
  generateName: orders-
  labels:
    app.kubernetes.io/component: broker
    app.kubernetes.io/instance: orders
    app.kubernetes.io/managed-by: streamline-operator
    app.kubernetes.io/name: streamline
    apps.kubernetes.io/pod-index: "0"
    controller-revision-hash: orders-8fc9dff6
    statefulset.kubernetes.io/pod-name: orders-0
  managedFields: [{"manager":"kube-controller-manager","operation":"Update","apiVersion":"v1","time":"2026-12-31T06:54:15Z","fieldsType":"FieldsV1","fieldsV1":{"f:metadata":{"f:annotations":{".":{},"f:kingpost.io/config":{},"f:kingpost.io/owner":{},"f:kingpost.io/template":{},"f:kubectl.kubernetes.io/default-container":{}},"f:generateName":{},"f:labels":{".":{},"f:app.kubernetes.io/component":{},"f:app.kubernetes.io/instance":{},"f:app.kubernetes.io/managed-by":{},"f:app.kubernetes.io/name":{},"f:apps.kubernetes.io/pod-index":{},"f:controller-revision-hash":{},"f:statefulset.kubernetes.io/pod-name":{}},"f:ownerReferences":{".":{},"k:{\"uid\":\"cd9f3714-036d-4ae4-ac7d-65038b15c6a1\"}":{}}},"f:spec":{"f:affinity":{".":{},"f:podAntiAffinity":{".":{},"f:preferredDuringSchedulingIgnoredDuringExecution":{}}},"f:automountServiceAccountToken":{},"f:containers":{"k:{\"name\":\"broker\"}":{".":{},"f:args":{},"f:command":{},"f:env":{".":{},"k:{\"name\":\"RUST_LOG\"}":{".":{},"f:name":{},"f:value":{}},"k:{\"name\":\"STREAMLINE_ACL_ALLOW_IF_NO_ACLS\"}":{".":{},"f:name":{},"f:value":{}},"k:{\"name\":\"STREAMLINE_ACL_ENABLED\"}":{".":{},"f:name":{},"f:value":{}},"k:{\"name\":\"STREAMLINE_ACL_FILE\"}":{".":{},"f:name":{},"f:value":{}},"k:{\"name\":\"STREAMLINE_ACL_SUPER_USERS\"}":{".":{},"f:name":{},"f:value":{}},"k:{\"name\":\"STREAMLINE_AUTH_ALLOW_ANONYMOUS\"}":{".":{},"f:name":{},"f:value":{}},"k:{\"name\":\"STREAMLINE_AUTH_ENABLED\"}":{".":{},"f:name":{},"f:value":{}},"k:{\"name\":\"STREAMLINE_AUTH_SASL_MECHANISMS\"}":{".":{},"f:name":{},"f:value":{}},"k:{\"name\":\"STREAMLINE_AUTH_USERS_FILE\"}":{".":{},"f:name":{},"f:value":{}},"k:{\"name\":\"STREAMLINE_AUTO_CREATE_TOPICS\"}":{".":{},"f:name":{},"f:value":{}},"k:{\"name\":\"STREAMLINE_DRAIN_TIMEOUT\"}":{".":{},"f:name":{},"f:value":{}},"k:{\"name\":\"STREAMLINE_WAL_ENABLED\"}":{".":{},"f:name":{},"f:value":{}},"k:{\"name\":\"STREAMLINE_ZEROCOPY_RESPONSE_CACHE\"}":{".":{},"f:name":{},"f:value":{}}},"f:image":{},"f:imagePullPolicy":{},"f:lifecycle":{".":{},"f:preStop":{".":{},"f:exec":{".":{},"f:command":{}}}},"f:livenessProbe":{".":{},"f:failureThreshold":{},"f:httpGet":{".":{},"f:path":{},"f:port":{},"f:scheme":{}},"f:periodSeconds":{},"f:successThreshold":{},"f:timeoutSeconds":{}},"f:name":{},"f:resources":{},"f:securityContext":{".":{},"f:allowPrivilegeEscalation":{},"f:capabilities":{".":{},"f:drop":{}},"f:readOnlyRootFilesystem":{}},"f:startupProbe":{".":{},"f:failureThreshold":{},"f:httpGet":{".":{},"f:path":{},"f:port":{},"f:scheme":{}},"f:periodSeconds":{},"f:successThreshold":{},"f:timeoutSeconds":{}},"f:terminationMessagePath":{},"f:terminationMessagePolicy":{},"f:volumeMounts":{".":{},"k:{\"mountPath\":\"/data\"}":{".":{},"f:mountPath":{},"f:name":{}},"k:{\"mountPath\":\"/etc/kingpost/broker\"}":{".":{},"f:mountPath":{},"f:name":{},"f:readOnly":{}},"k:{\"mountPath\":\"/kingpost-tools\"}":{".":{},"f:mountPath":{},"f:name":{},"f:readOnly":{}},"k:{\"mountPath\":\"/tmp\"}":{".":{},"f:mountPath":{},"f:name":{}}}},"k:{\"name\":\"sidecar\"}":{".":{},"f:args":{},"f:image":{},"f:imagePullPolicy":{},"f:name":{},"f:ports":{".":{},"k:{\"containerPort\":9092,\"protocol\":\"TCP\"}":{".":{},"f:containerPort":{},"f:name":{},"f:protocol":{}},"k:{\"containerPort\":9404,\"protocol\":\"TCP\"}":{".":{},"f:containerPort":{},"f:name":{},"f:protocol":{}}},"f:readinessProbe":{".":{},"f:failureThreshold":{},"f:httpGet":{".":{},"f:path":{},"f:port":{},"f:scheme":{}},"f:periodSeconds":{},"f:successThreshold":{},"f:timeoutSeconds":{}},"f:resources":{".":{},"f:requests":{".":{},"f:cpu":{},"f:memory":{}}},"f:securityContext":{".":{},"f:allowPrivilegeEscalation":{},"f:capabilities":{".":{},"f:drop":{}},"f:readOnlyRootFilesystem":{}},"f:terminationMessagePath":{},"f:terminationMessagePolicy":{},"f:volumeMounts":{".":{},"k:{\"mountPath\":\"/etc/kingpost/broker\"}":{".":{},"f:mountPath":{},"f:name":{},"f:readOnly":{}}}}},"f:dnsPolicy":{},"f:enableServiceLinks":{},"f:hostname":{},"f:initContainers":{".":{},"k:{\"name\":\"tools\"}":{".":{},"f:args":{},"f:image":{},"f:imagePullPolicy":{},"f:name":{},"f:resources":{},"f:securityContext":{".":{},"f:allowPrivilegeEscalation":{},"f:capabilities":{".":{},"f:drop":{}},"f:readOnlyRootFilesystem":{}},"f:terminationMessagePath":{},"f:terminationMessagePolicy":{},"f:volumeMounts":{".":{},"k:{\"mountPath\":\"/kingpost-tools\"}":{".":{},"f:mountPath":{},"f:name":{}}}}},"f:restartPolicy":{},"f:schedulerName":{},"f:securityContext":{".":{},"f:fsGroup":{},"f:fsGroupChangePolicy":{},"f:runAsGroup":{},"f:runAsNonRoot":{},"f:runAsUser":{},"f:seccompProfile":{".":{},"f:type":{}}},"f:subdomain":{},"f:terminationGracePeriodSeconds":{},"f:volumes":{".":{},"k:{\"name\":\"data\"}":{".":{},"f:name":{},"f:persistentVolumeClaim":{".":{},"f:claimName":{}}},"k:{\"name\":\"policy\"}":{".":{},"f:name":{},"f:secret":{".":{},"f:defaultMode":{},"f:items":{},"f:secretName":{}}},"k:{\"name\":\"tmp\"}":{".":{},"f:emptyDir":{},"f:name":{}},"k:{\"name\":\"tools\"}":{".":{},"f:emptyDir":{},"f:name":{}},"k:{\"name\":\"users\"}":{".":{},"f:name":{},"f:secret":{".":{},"f:defaultMode":{},"f:items":{},"f:secretName":{}}}}}}},{"manager":"kube-scheduler","operation":"Update","apiVersion":"v1","time":"2026-12-31T06:54:15Z","fieldsType":"FieldsV1","fieldsV1":{"f:status":{"f:conditions":{".":{},"k:{\"type\":\"PodScheduled\"}":{".":{},"f:lastProbeTime":{},"f:lastTransitionTime":{},"f:message":{},"f:reason":{},"f:status":{},"f:type":{}}}}},"subresource":"status"},{"manager":"kubelet","operation":"Update","apiVersion":"v1","time":"2026-12-31T06:54:24Z","fieldsType":"FieldsV1","fieldsV1":{"f:status":{"f:conditions":{"k:{\"type\":\"ContainersReady\"}":{".":{},"f:lastProbeTime":{},"f:lastTransitionTime":{},"f:observedGeneration":{},"f:status":{},"f:type":{}},"k:{\"type\":\"Initialized\"}":{".":{},"f:lastProbeTime":{},"f:lastTransitionTime":{},"f:observedGeneration":{},"f:status":{},"f:type":{}},"k:{\"type\":\"PodReadyToStartContainers\"}":{".":{},"f:lastProbeTime":{},"f:lastTransitionTime":{},"f:observedGeneration":{},"f:status":{},"f:type":{}},"k:{\"type\":\"PodScheduled\"}":{"f:observedGeneration":{}},"k:{\"type\":\"Ready\"}":{".":{},"f:lastProbeTime":{},"f:lastTransitionTime":{},"f:observedGeneration":{},"f:status":{},"f:type":{}}},"f:containerStatuses":{},"f:hostIP":{},"f:hostIPs":{},"f:initContainerStatuses":{},"f:observedGeneration":{},"f:phase":{},"f:podIP":{},"f:podIPs":{".":{},"k:{\"ip\":\"10.244.0.10\"}":{".":{},"f:ip":{}}},"f:startTime":{}}},"subresource":"status"}]
  name: orders-0
  namespace: shop
  ownerReferences:
  - apiVersion: apps/v1
    blockOwnerDeletion: true
    controller: true
    kind: StatefulSet
    name: orders
    uid: cd9f3714-036d-4ae4-ac7d-65038b15c6a1
  uid: f83ac03b-266a-4d1d-908b-0a109986c241
spec:
  affinity:
    podAntiAffinity:
      preferredDuringSchedulingIgnoredDuringExecution:
      - podAffinityTerm:
          labelSelector:
            matchLabels:
              app.kubernetes.io/component: broker
              app.kubernetes.io/instance: orders
              app.kubernetes.io/name: streamline
          topologyKey: kubernetes.io/hostname
        weight: 100
  automountServiceAccountToken: false
  containers:
  - args:
    - --listen-addr=127.0.0.1:19092
    - --http-addr=127.0.0.1:9094
    - --log-level=info
    command:
    - /kingpost-tools/kingpost
    - broker
    - launch
    - /data
    - --
    env:
    - name: RUST_LOG
      value: info
    - name: STREAMLINE_WAL_ENABLED
      value: "false"
    - name: STREAMLINE_ZEROCOPY_RESPONSE_CACHE
      value: "false"
    - name: STREAMLINE_DRAIN_TIMEOUT
      value: "2"
    - name: STREAMLINE_AUTO_CREATE_TOPICS
      value: "false"
    - name: STREAMLINE_AUTH_ENABLED
      value: "true"
    - name: STREAMLINE_AUTH_SASL_MECHANISMS
      value: SCRAM-SHA-256,SCRAM-SHA-512
    - name: STREAMLINE_AUTH_USERS_FILE
      value: /etc/kingpost/broker/users.json
    - name: STREAMLINE_AUTH_ALLOW_ANONYMOUS
      value: "false"
    - name: STREAMLINE_ACL_ENABLED
      value: "true"
    - name: STREAMLINE_ACL_FILE
      value: /etc/kingpost/broker/acls.json
    - name: STREAMLINE_ACL_SUPER_USERS
      value: User:kingpost_admin
    - name: STREAMLINE_ACL_ALLOW_IF_NO_ACLS
      value: "false"
    image: localhost/stand-in:e2e
    imagePullPolicy: IfNotPresent
    lifecycle:
      preStop:
        exec:
          command:
          - /kingpost-tools/kingpost
          - broker
          - stop
    livenessProbe:
      failureThreshold: 18
      httpGet:
        path: /readyz
        port: 9404
        scheme: HTTP
      periodSeconds: 10
      successThreshold: 1
      timeoutSeconds: 5
    name: broker
    resources: {}
    securityContext:
      allowPrivilegeEscalation: false
      capabilities:
        drop:
        - ALL
      readOnlyRootFilesystem: true
    startupProbe:
      failureThreshold: 900
      httpGet:
        path: /readyz
        port: 9404
        scheme: HTTP
      periodSeconds: 2
      successThreshold: 1
      timeoutSeconds: 5
    terminationMessagePath: /dev/termination-log
    terminationMessagePolicy: FallbackToLogsOnError
    volumeMounts:
    - mountPath: /data
      name: data
    - mountPath: /kingpost-tools
      name: tools
      readOnly: true
    - mountPath: /etc/kingpost/broker
      name: users
      readOnly: true
    - mountPath: /tmp
      name: tmp
  - args:
    - broker
    - sidecar
    - --policy=/etc/kingpost/broker/policy.json
    - --host=orders.shop.svc
    - --broker=127.0.0.1:19092
    - --listen=:9092
    - --status=:9404
    - --metrics=true
    image: localhost/kingpost:0.1.0
    imagePullPolicy: IfNotPresent
    name: sidecar
    ports:
    - containerPort: 9092
      name: kafka
      protocol: TCP
    - containerPort: 9404
      name: metrics
      protocol: TCP
    readinessProbe:
      failureThreshold: 5
      httpGet:
        path: /readyz
        port: 9404
        scheme: HTTP
      periodSeconds: 3
      successThreshold: 1
      timeoutSeconds: 5
    resources:
      requests:
        cpu: 10m
        memory: 32Mi
    securityContext:
      allowPrivilegeEscalation: false
      capabilities:
        drop:
        - ALL
      readOnlyRootFilesystem: true
    terminationMessagePath: /dev/termination-log
    terminationMessagePolicy: FallbackToLogsOnError
    volumeMounts:
    - mountPath: /etc/kingpost/broker
      name: policy
      readOnly: true
  dnsPolicy: ClusterFirst
  enableServiceLinks: false
  hostname: orders-0
  initContainers:
  - args:
    - broker
    - copy
    - /kingpost-tools/kingpost
    image: localhost/kingpost:0.1.0
    imagePullPolicy: IfNotPresent
    name: tools
    resources: {}
    securityContext:
      allowPrivilegeEscalation: false
      capabilities:
        drop:
        - ALL
      readOnlyRootFilesystem: true
    terminationMessagePath: /dev/termination-log
    terminationMessagePolicy: FallbackToLogsOnError
    volumeMounts:
    - mountPath: /kingpost-tools
      name: tools
  nodeName: lab
  preemptionPolicy: PreemptLowerPriority
  priority: 0
  restartPolicy: Always
  schedulerName: default-scheduler
  securityContext:
    fsGroup: 1000
    fsGroupChangePolicy: OnRootMismatch
    runAsGroup: 1000
    runAsNonRoot: true
    runAsUser: 1000
    seccompProfile:
      type: RuntimeDefault
  serviceAccount: default
  serviceAccountName: default
  subdomain: orders-headless
  terminationGracePeriodSeconds: 60
  tolerations:
  - effect: NoExecute
    key: node.kubernetes.io/not-ready
    operator: Exists
    tolerationSeconds: 300
  - effect: NoExecute
    key: node.kubernetes.io/unreachable
    operator: Exists
    tolerationSeconds: 300
  volumes:
  - name: data
    persistentVolumeClaim:
      claimName: data-orders-0
  - emptyDir: {}
    name: tools
  - name: policy
    secret:
      defaultMode: 420
      items:
      - key: policy.json
        path: policy.json
      secretName: orders-config-1a6de664d64b1616
  - name: users
    secret:
      defaultMode: 420
      items:
      - key: users.json
        path: users.json
      - key: acls.json
        path: acls.json
      secretName: orders-config-1a6de664d64b1616
  - emptyDir: {}
    name: tmp
---
apiVersion: v1
kind: Pod
metadata:
  annotations:
    kingpost.io/config: plain-config-0018760176f5dbd7
    kingpost.io/owner: StreamlineCluster/shop/plain
    kingpost.io/template: 5fff8b363de68e4a
    kubectl.kubernetes.io/default-container: broker
  generateName: plain-
  labels:
    app.kubernetes.io/component: broker
    app.kubernetes.io/instance: plain
    app.kubernetes.io/managed-by: streamline-operator
    app.kubernetes.io/name: streamline
    apps.kubernetes.io/pod-index: "0"
    controller-revision-hash: plain-76bb894c6f
    statefulset.kubernetes.io/pod-name: plain-0
  managedFields: [{"manager":"kube-controller-manager","operation":"Update","apiVersion":"v1","time":"2026-12-31T06:54:15Z","fieldsType":"FieldsV1","fieldsV1":{"f:metadata":{"f:annotations":{".":{},"f:kingpost.io/config":{},"f:kingpost.io/owner":{},"f:kingpost.io/template":{},"f:kubectl.kubernetes.io/default-container":{}},"f:generateName":{},"f:labels":{".":{},"f:app.kubernetes.io/component":{},"f:app.kubernetes.io/instance":{},"f:app.kubernetes.io/managed-by":{},"f:app.kubernetes.io/name":{},"f:apps.kubernetes.io/pod-index":{},"f:controller-revision-hash":{},"f:statefulset.kubernetes.io/pod-name":{}},"f:ownerReferences":{".":{},"k:{\"uid\":\"efe0d7b3-2419-43ed-8c5d-c49a51960ac9\"}":{}}},"f:spec":{"f:affinity":{".":{},"f:podAntiAffinity":{".":{},"f:preferredDuringSchedulingIgnoredDuringExecution":{}}},"f:automountServiceAccountToken":{},"f:containers":{"k:{\"name\":\"broker\"}":{".":{},"f:args":{},"f:command":{},"f:env":{".":{},"k:{\"name\":\"RUST_LOG\"}":{".":{},"f:name":{},"f:value":{}},"k:{\"name\":\"STREAMLINE_AUTO_CREATE_TOPICS\"}":{".":{},"f:name":{},"f:value":{}},"k:{\"name\":\"STREAMLINE_DRAIN_TIMEOUT\"}":{".":{},"f:name":{},"f:value":{}},"k:{\"name\":\"STREAMLINE_WAL_ENABLED\"}":{".":{},"f:name":{},"f:value":{}},"k:{\"name\":\"STREAMLINE_ZEROCOPY_RESPONSE_CACHE\"}":{".":{},"f:name":{},"f:value":{}}},"f:image":{},"f:imagePullPolicy":{},"f:lifecycle":{".":{},"f:preStop":{".":{},"f:exec":{".":{},"f:command":{}}}},"f:livenessProbe":{".":{},"f:failureThreshold":{},"f:httpGet":{".":{},"f:path":{},"f:port":{},"f:scheme":{}},"f:periodSeconds":{},"f:successThreshold":{},"f:timeoutSeconds":{}},"f:name":{},"f:resources":{},"f:securityContext":{".":{},"f:allowPrivilegeEscalation":{},"f:capabilities":{".":{},"f:drop":{}},"f:readOnlyRootFilesystem":{}},"f:startupProbe":{".":{},"f:failureThreshold":{},"f:httpGet":{".":{},"f:path":{},"f:port":{},"f:scheme":{}},"f:periodSeconds":{},"f:successThreshold":{},"f:timeoutSeconds":{}},"f:terminationMessagePath":{},"f:terminationMessagePolicy":{},"f:volumeMounts":{".":{},"k:{\"mountPath\":\"/data\"}":{".":{},"f:mountPath":{},"f:name":{}},"k:{\"mountPath\":\"/kingpost-tools\"}":{".":{},"f:mountPath":{},"f:name":{},"f:readOnly":{}},"k:{\"mountPath\":\"/tmp\"}":{".":{},"f:mountPath":{},"f:name":{}}}},"k:{\"name\":\"sidecar\"}":{".":{},"f:args":{},"f:image":{},"f:imagePullPolicy":{},"f:name":{},"f:ports":{".":{},"k:{\"containerPort\":9092,\"protocol\":\"TCP\"}":{".":{},"f:containerPort":{},"f:name":{},"f:protocol":{}},"k:{\"containerPort\":9404,\"protocol\":\"TCP\"}":{".":{},"f:containerPort":{},"f:name":{},"f:protocol":{}}},"f:readinessProbe":{".":{},"f:failureThreshold":{},"f:httpGet":{".":{},"f:path":{},"f:port":{},"f:scheme":{}},"f:periodSeconds":{},"f:successThreshold":{},"f:timeoutSeconds":{}},"f:resources":{".":{},"f:requests":{".":{},"f:cpu":{},"f:memory":{}}},"f:securityContext":{".":{},"f:allowPrivilegeEscalation":{},"f:capabilities":{".":{},"f:drop":{}},"f:readOnlyRootFilesystem":{}},"f:terminationMessagePath":{},"f:terminationMessagePolicy":{},"f:volumeMounts":{".":{},"k:{\"mountPath\":\"/etc/kingpost/broker\"}":{".":{},"f:mountPath":{},"f:name":{},"f:readOnly":{}}}}},"f:dnsPolicy":{},"f:enableServiceLinks":{},"f:hostname":{},"f:initContainers":{".":{},"k:{\"name\":\"tools\"}":{".":{},"f:args":{},"f:image":{},"f:imagePullPolicy":{},"f:name":{},"f:resources":{},"f:securityContext":{".":{},"f:allowPrivilegeEscalation":{},"f:capabilities":{".":{},"f:drop":{}},"f:readOnlyRootFilesystem":{}},"f:terminationMessagePath":{},"f:terminationMessagePolicy":{},"f:volumeMounts":{".":{},"k:{\"mountPath\":\"/kingpost-tools\"}":{".":{},"f:mountPath":{},"f:name":{}}}}},"f:restartPolicy":{},"f:schedulerName":{},"f:securityContext":{".":{},"f:fsGroup":{},"f:fsGroupChangePolicy":{},"f:runAsGroup":{},"f:runAsNonRoot":{},"f:runAsUser":{},"f:seccompProfile":{".":{},"f:type":{}}},"f:subdomain":{},"f:terminationGracePeriodSeconds":{},"f:volumes":{".":{},"k:{\"name\":\"data\"}":{".":{},"f:name":{},"f:persistentVolumeClaim":{".":{},"f:claimName":{}}},"k:{\"name\":\"policy\"}":{".":{},"f:name":{},"f:secret":{".":{},"f:defaultMode":{},"f:items":{},"f:secretName":{}}},"k:{\"name\":\"tmp\"}":{".":{},"f:emptyDir":{},"f:name":{}},"k:{\"name\":\"tools\"}":{".":{},"f:emptyDir":{},"f:name":{}}}}}},{"manager":"kube-scheduler","operation":"Update","apiVersion":"v1","time":"2026-12-31T06:54:16Z","fieldsType":"FieldsV1","fieldsV1":{"f:status":{"f:conditions":{".":{},"k:{\"type\":\"PodScheduled\"}":{".":{},"f:lastProbeTime":{},"f:lastTransitionTime":{},"f:message":{},"f:reason":{},"f:status":{},"f:type":{}}}}},"subresource":"status"},{"manager":"kubelet","operation":"Update","apiVersion":"v1","time":"2026-12-31T06:54:26Z","fieldsType":"FieldsV1","fieldsV1":{"f:status":{"f:conditions":{"k:{\"type\":\"ContainersReady\"}":{".":{},"f:lastProbeTime":{},"f:lastTransitionTime":{},"f:observedGeneration":{},"f:status":{},"f:type":{}},"k:{\"type\":\"Initialized\"}":{".":{},"f:lastProbeTime":{},"f:lastTransitionTime":{},"f:observedGeneration":{},"f:status":{},"f:type":{}},"k:{\"type\":\"PodReadyToStartContainers\"}":{".":{},"f:lastProbeTime":{},"f:lastTransitionTime":{},"f:observedGeneration":{},"f:status":{},"f:type":{}},"k:{\"type\":\"PodScheduled\"}":{"f:observedGeneration":{}},"k:{\"type\":\"Ready\"}":{".":{},"f:lastProbeTime":{},"f:lastTransitionTime":{},"f:observedGeneration":{},"f:status":{},"f:type":{}}},"f:containerStatuses":{},"f:hostIP":{},"f:hostIPs":{},"f:initContainerStatuses":{},"f:observedGeneration":{},"f:phase":{},"f:podIP":{},"f:podIPs":{".":{},"k:{\"ip\":\"10.244.0.11\"}":{".":{},"f:ip":{}}},"f:startTime":{}}},"subresource":"status"}]
  name: plain-0
  namespace: shop
  ownerReferences:
  - apiVersion: apps/v1
    blockOwnerDeletion: true
    controller: true
    kind: StatefulSet
    name: plain
    uid: efe0d7b3-2419-43ed-8c5d-c49a51960ac9
  uid: b83fdf0a-0504-42b1-ace3-3a4d3053af86
spec:
  affinity:
    podAntiAffinity:
      preferredDuringSchedulingIgnoredDuringExecution:
      - podAffinityTerm:
          labelSelector:
            matchLabels:
              app.kubernetes.io/component: broker
              app.kubernetes.io/instance: plain
              app.kubernetes.io/name: streamline
          topologyKey: kubernetes.io/hostname
        weight: 100
  automountServiceAccountToken: false
  containers:
  - args:
    - --listen-addr=127.0.0.1:19092
    - --http-addr=127.0.0.1:9094
    - --log-level=info
    command:
    - /kingpost-tools/kingpost
    - broker
    - launch
    - /data
    - --
    env:
    - name: RUST_LOG
      value: info
    - name: STREAMLINE_WAL_ENABLED
      value: "false"
    - name: STREAMLINE_ZEROCOPY_RESPONSE_CACHE
      value: "false"
    - name: STREAMLINE_DRAIN_TIMEOUT
      value: "2"
    - name: STREAMLINE_AUTO_CREATE_TOPICS
      value: "true"
    image: ghcr.io/streamlinelabs/streamline:0.2.0
    imagePullPolicy: IfNotPresent
    lifecycle:
      preStop:
        exec:
          command:
          - /kingpost-tools/kingpost
          - broker
          - stop
    livenessProbe:
      failureThreshold: 18
      httpGet:
        path: /readyz
        port: 9404
        scheme: HTTP
      periodSeconds: 10
      successThreshold: 1
      timeoutSeconds: 5
    name: broker
    resources: {}
    securityContext:
      allowPrivilegeEscalation: false
      capabilities:
        drop:
        - ALL
      readOnlyRootFilesystem: true
    startupProbe:
      failureThreshold: 900
      httpGet:
        path: /readyz
        port: 9404
        scheme: HTTP
      periodSeconds: 2
      successThreshold: 1
      timeoutSeconds: 5
    terminationMessagePath: /dev/termination-log
    terminationMessagePolicy: FallbackToLogsOnError
    volumeMounts:
    - mountPath: /data
      name: data
    - mountPath: /kingpost-tools
      name: tools
      readOnly: true
    - mountPath: /tmp
      name: tmp
  - args:
    - broker
    - sidecar
    - --policy=/etc/kingpost/broker/policy.json
    - --host=plain.shop.svc
    - --broker=127.0.0.1:19092
    - --listen=:9092
    - --status=:9404
    - --metrics=true
    image: localhost/kingpost:0.1.0
    imagePullPolicy: IfNotPresent
    name: sidecar
    ports:
    - containerPort: 9092
      name: kafka
      protocol: TCP
    - containerPort: 9404
      name: metrics
      protocol: TCP
    readinessProbe:
      failureThreshold: 5
      httpGet:
        path: /readyz
        port: 9404
        scheme: HTTP
      periodSeconds: 3
      successThreshold: 1
      timeoutSeconds: 5
    resources:
      requests:
        cpu: 10m
        memory: 32Mi
    securityContext:
      allowPrivilegeEscalation: false
      capabilities:
        drop:
        - ALL
      readOnlyRootFilesystem: true
    terminationMessagePath: /dev/termination-log
    terminationMessagePolicy: FallbackToLogsOnError
    volumeMounts:
    - mountPath: /etc/kingpost/broker
      name: policy
      readOnly: true
  dnsPolicy: ClusterFirst
  enableServiceLinks: false
  hostname: plain-0
  initContainers:
  - args:
    - broker
    - copy
    - /kingpost-tools/kingpost
    image: localhost/kingpost:0.1.0
    imagePullPolicy: IfNotPresent
    name: tools
    resources: {}
    securityContext:
      allowPrivilegeEscalation: false
      capabilities:
        drop:
        - ALL
      readOnlyRootFilesystem: true
    terminationMessagePath: /dev/termination-log
    terminationMessagePolicy: FallbackToLogsOnError
    volumeMounts:
    - mountPath: /kingpost-tools
      name: tools
  nodeName: lab
  preemptionPolicy: PreemptLowerPriority
  priority: 0
  restartPolicy: Always
  schedulerName: default-scheduler
  securityContext:
    fsGroup: 1000
    fsGroupChangePolicy: OnRootMismatch
    runAsGroup: 1000
    runAsNonRoot: true
    runAsUser: 1000
    seccompProfile:
      type: RuntimeDefault
  serviceAccount: default
  serviceAccountName: default
  subdomain: plain-headless
  terminationGracePeriodSeconds: 60
  tolerations:
  - effect: NoExecute
    key: node.kubernetes.io/not-ready
    operator: Exists
    tolerationSeconds: 300
  - effect: NoExecute
    key: node.kubernetes.io/unreachable
    operator: Exists
    tolerationSeconds: 300
  volumes:
  - name: data
    persistentVolumeClaim:
      claimName: data-plain-0
  - emptyDir: {}
    name: tools
  - name: policy
    secret:
      defaultMode: 420
      items:
      - key: policy.json
        path: policy.json
      secretName: plain-config-0018760176f5dbd7
  - emptyDir: {}
    name: tmp
---
apiVersion: v1
data:
  bootstrap.servers: b3JkZXJzLnNob3Auc3ZjOjkwOTI=
  client.properties: Ym9vdHN0cmFwLnNlcnZlcnM9b3JkZXJzLnNob3Auc3ZjOjkwOTIKc2VjdXJpdHkucHJvdG9jb2w9U0FTTF9QTEFJTlRFWFQKc2FzbC5tZWNoYW5pc209U0NSQU0tU0hBLTUxMgpzYXNsLmphYXMuY29uZmlnPW9yZy5hcGFjaGUua2Fma2EuY29tbW9uLnNlY3VyaXR5LnNjcmFtLlNjcmFtTG9naW5Nb2R1bGUgcmVxdWlyZWQgdXNlcm5hbWU9ImNoZWNrb3V0IiBwYXNzd29yZD0iQldWQ1hQVEJIUE5IU0xVWkVXV1YyNDdTSlFSWlVPVVciOwo=
  librdkafka.conf: Ym9vdHN0cmFwLnNlcnZlcnM9b3JkZXJzLnNob3Auc3ZjOjkwOTIKc2VjdXJpdHkucHJvdG9jb2w9U0FTTF9QTEFJTlRFWFQKc2FzbC5tZWNoYW5pc209U0NSQU0tU0hBLTUxMgpzYXNsLnVzZXJuYW1lPWNoZWNrb3V0CnNhc2wucGFzc3dvcmQ9QldWQ1hQVEJIUE5IU0xVWkVXV1YyNDdTSlFSWlVPVVcK
  password: QldWQ1hQVEJIUE5IU0xVWkVXV1YyNDdTSlFSWlVPVVc=
  sasl.jaas.config: b3JnLmFwYWNoZS5rYWZrYS5jb21tb24uc2VjdXJpdHkuc2NyYW0uU2NyYW1Mb2dpbk1vZHVsZSByZXF1aXJlZCB1c2VybmFtZT0iY2hlY2tvdXQiIHBhc3N3b3JkPSJCV1ZDWFBUQkhQTkhTTFVaRVdXVjI0N1NKUVJaVU9VVyI7
  sasl.mechanism: U0NSQU0tU0hBLTUxMg==
  security.protocol: U0FTTF9QTEFJTlRFWFQ=
  username: Y2hlY2tvdXQ=
kind: Secret
metadata:
  annotations:
    kingpost.io/owner: StreamlineUser/shop/checkout
    kingpost.io/render: 86518ce9610c934f
  labels:
    app.kubernetes.io/component: connection
    app.kubernetes.io/instance: orders
    app.kubernetes.io/managed-by: streamline-operator
    app.kubernetes.io/name: streamline
  managedFields: [{"manager":"kingpost","operation":"Apply","apiVersion":"v1","time":"2026-12-31T06:54:13Z","fieldsType":"FieldsV1","fieldsV1":{"f:data":{"f:bootstrap.servers":{},"f:client.properties":{},"f:librdkafka.conf":{},"f:password":{},"f:sasl.jaas.config":{},"f:sasl.mechanism":{},"f:security.protocol":{},"f:username":{}},"f:metadata":{"f:annotations":{"f:kingpost.io/owner":{},"f:kingpost.io/render":{}},"f:labels":{"f:app.kubernetes.io/component":{},"f:app.kubernetes.io/instance":{},"f:app.kubernetes.io/managed-by":{},"f:app.kubernetes.io/name":{}},"f:ownerReferences":{"k:{\"uid\":\"eb09aa5f-e12a-4cef-a4a9-62562e7ab2ea\"}":{}}}}}]
  name: checkout-connection
  namespace: shop
  ownerReferences:
  - apiVersion: streaming.streamlinelabs.dev/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: StreamlineUser
    name: checkout
    uid: eb09aa5f-e12a-4cef-a4a9-62562e7ab2ea
  uid: 054fcdbf-5fe5-4c8e-a87b-4adb721620ff
type: Opaque
---
apiVersion: v1
data:
  acls.json: eyJhY2xzIjpbeyJyZXNvdXJjZV90eXBlIjoidG9waWMiLCJyZXNvdXJjZV9uYW1lIjoicGxhY2VkIiwicGF0dGVybl90eXBlIjoibGl0ZXJhbCIsInByaW5jaXBhbCI6IlVzZXI6Y2hlY2tvdXQiLCJob3N0IjoiKiIsIm9wZXJhdGlvbiI6ImRlc2NyaWJlIiwicGVybWlzc2lvbiI6ImFsbG93In0seyJyZXNvdXJjZV90eXBlIjoiY2x1c3RlciIsInJlc291cmNlX25hbWUiOiJrYWZrYS1jbHVzdGVyIiwicGF0dGVybl90eXBlIjoibGl0ZXJhbCIsInByaW5jaXBhbCI6IlVzZXI6Y2hlY2tvdXQiLCJob3N0IjoiKiIsIm9wZXJhdGlvbiI6ImlkZW1wb3RlbnR3cml0ZSIsInBlcm1pc3Npb24iOiJhbGxvdyJ9LHsicmVzb3VyY2VfdHlwZSI6InRvcGljIiwicmVzb3VyY2VfbmFtZSI6InBsYWNlZCIsInBhdHRlcm5fdHlwZSI6ImxpdGVyYWwiLCJwcmluY2lwYWwiOiJVc2VyOmNoZWNrb3V0IiwiaG9zdCI6IioiLCJvcGVyYXRpb24iOiJyZWFkIiwicGVybWlzc2lvbiI6ImFsbG93In0seyJyZXNvdXJjZV90eXBlIjoidG9waWMiLCJyZXNvdXJjZV9uYW1lIjoicGxhY2VkIiwicGF0dGVybl90eXBlIjoibGl0ZXJhbCIsInByaW5jaXBhbCI6IlVzZXI6Y2hlY2tvdXQiLCJob3N0IjoiKiIsIm9wZXJhdGlvbiI6IndyaXRlIiwicGVybWlzc2lvbiI6ImFsbG93In1dfQ==
  policy.json: eyJwb3J0Ijo5MDkyLCJhdXRoZW50aWNhdGlvbiI6dHJ1ZSwiYWRtaW4iOnsibmFtZSI6Imtpbmdwb3N0X2FkbWluIiwibWV0aG9kIjoiU0NSQU0tU0hBLTUxMiIsInBhc3N3b3JkIjoiUlVkWldUTkpUazVNV2twR04wcEhUMUpYVkZGWU5FSkpRbEpCVjFWVE1qST0ifSwiYWNjb3VudHMiOlt7Im5hbWUiOiJjaGVja291dCIsIm1ldGhvZCI6IlNDUkFNLVNIQS01MTIiLCJrZXlzIjp7InNhbHQiOiJoalFLQndvVStqOFJwdkNidGNKdUFBPT0iLCJzdG9yZWQiOiJlSFdVWkRwRzJ1N0txcHBHdmJ2a1I4VldkSkthYTg1NmRxenhMTTdvc0l0amZHblAybXFuTFYvNStud3hMUnRMRHAxUjFVSXZqaGlISzVkRk1sOW9kdz09Iiwic2VydmVyIjoiSG1rZFk0UXY4WG1YYUtXeEF6Y2ttSHFpY3czVG9jK3FMdG56bklvWnJteDVhSU1DaFNIdlU5bEIwWkRJdmNHMnRCMTU0bWhNRTh0U0d2L1N5cDIrcVE9PSJ9LCJydWxlcyI6W3sicmVzb3VyY2UiOiJ0b3BpYyIsIm5hbWUiOiJwbGFjZWQiLCJvcGVyYXRpb24iOiJkZXNjcmliZSJ9LHsicmVzb3VyY2UiOiJjbHVzdGVyIiwibmFtZSI6ImthZmthLWNsdXN0ZXIiLCJvcGVyYXRpb24iOiJpZGVtcG90ZW50d3JpdGUifSx7InJlc291cmNlIjoidG9waWMiLCJuYW1lIjoicGxhY2VkIiwib3BlcmF0aW9uIjoicmVhZCJ9LHsicmVzb3VyY2UiOiJ0b3BpYyIsIm5hbWUiOiJwbGFjZWQiLCJvcGVyYXRpb24iOiJ3cml0ZSJ9XX0seyJuYW1lIjoia2luZ3Bvc3RfYWRtaW4iLCJtZXRob2QiOiJTQ1JBTS1TSEEtNTEyIiwia2V5cyI6eyJzYWx0IjoiaEpyRFJkSXZFSkZiQ0VValpCaUFlZz09Iiwic3RvcmVkIjoiMW9uN1JvWkJYZU9BK1dmRzlYRytaeDZiNS9sWEloWUFHbmVtejFMeXFKR2hjaDhMTlFlWDg1anEvNmx0Q3FRNFFDMEpteVk0L2RFb001cDQxQWkrYXc9PSIsInNlcnZlciI6Img1emZKSGR3YU1YOXFWUnBMMno2OHNLN1pOUEp0R2JpbWhHOVVCVTZjdlNGRGlabXEyclIzenBlNUpjZzh1RXVVUndod1JPWjkzZTV3R0pDZnpnakJBPT0ifX1dfQ==
  users.json: eyJ1c2VycyI6W3sidXNlcm5hbWUiOiJjaGVja291dCIsInBhc3N3b3JkX2hhc2giOiIiLCJzY3JhbV9zaGE1MTIiOnsic2FsdCI6ImhqUUtCd29VK2o4UnB2Q2J0Y0p1QUE9PSIsIml0ZXJhdGlvbnMiOjQwOTYsInN0b3JlZF9rZXkiOiJlSFdVWkRwRzJ1N0txcHBHdmJ2a1I4VldkSkthYTg1NmRxenhMTTdvc0l0amZHblAybXFuTFYvNStud3hMUnRMRHAxUjFVSXZqaGlISzVkRk1sOW9kdz09Iiwic2VydmVyX2tleSI6Ikhta2RZNFF2OFhtWGFLV3hBemNrbUhxaWN3M1RvYytxTHRuem5Jb1pybXg1YUlNQ2hTSHZVOWxCMFpESXZjRzJ0QjE1NG1oTUU4dFNHdi9TeXAyK3FRPT0ifX0seyJ1c2VybmFtZSI6Imtpbmdwb3N0X2FkbWluIiwicGFzc3dvcmRfaGFzaCI6IiIsInNjcmFtX3NoYTUxMiI6eyJzYWx0IjoiaEpyRFJkSXZFSkZiQ0VValpCaUFlZz09IiwiaXRlcmF0aW9ucyI6NDA5Niwic3RvcmVkX2tleSI6IjFvbjdSb1pCWGVPQStXZkc5WEcrWng2YjUvbFhJaFlBR25lbXoxTHlxSkdoY2g4TE5RZVg4NWpxLzZsdENxUTRRQzBKbXlZNC9kRW9NNXA0MUFpK2F3PT0iLCJzZXJ2ZXJfa2V5IjoiaDV6ZkpIZHdhTVg5cVZScEwyejY4c0s3Wk5QSnRHYmltaEc5VUJVNmN2U0ZEaVptcTJyUjN6cGU1SmNnOHVFdVVSd2h3Uk9aOTNlNXdHSkNmemdqQkE9PSJ9fV19
kind: Secret
metadata:
  annotations:
    kingpost.io/owner: StreamlineCluster/shop/orders
    kingpost.io/render: 30656f6dc591d839
  labels:
    app.kubernetes.io/component: broker
    app.kubernetes.io/instance: orders
    app.kubernetes.io/managed-by: streamline-operator
    app.kubernetes.io/name: streamline
  managedFields: [{"manager":"kingpost","operation":"Apply","apiVersion":"v1","time":"2026-12-31T06:54:14Z","fieldsType":"FieldsV1","fieldsV1":{"f:data":{"f:acls.json":{},"f:policy.json":{},"f:users.json":{}},"f:metadata":{"f:annotations":{"f:kingpost.io/owner":{},"f:kingpost.io/render":{}},"f:labels":{"f:app.kubernetes.io/component":{},"f:app.kubernetes.io/instance":{},"f:app.kubernetes.io/managed-by":{},"f:app.kubernetes.io/name":{}},"f:ownerReferences":{"k:{\"uid\":\"5761b4da-9ee1-44bc-b5bc-3092d33c7dc7\"}":{}}}}}]
  name: orders-config-1a6de664d64b1616
  namespace: shop
  ownerReferences:
  - apiVersion: streaming.streamlinelabs.dev/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: StreamlineCluster
    name: orders
    uid: 5761b4da-9ee1-44bc-b5bc-3092d33c7dc7
  uid: 2ebcad66-bef6-4a4e-9df7-1cb74a748ce6
type: Opaque
---
apiVersion: v1
data:
  policy.json: eyJwb3J0Ijo5MDkyLCJhdXRvQ3JlYXRlVG9waWNzIjp0cnVlfQ==
kind: Secret
metadata:
  annotations:
    kingpost.io/owner: StreamlineCluster/shop/plain
    kingpost.io/render: 1e575129e121c4b7
  labels:
    app.kubernetes.io/component: broker
    app.kubernetes.io/instance: plain
    app.kubernetes.io/managed-by: streamline-operator
    app.kubernetes.io/name: streamline
  managedFields: [{"manager":"kingpost","operation":"Apply","apiVersion":"v1","time":"2026-12-31T06:54:15Z","fieldsType":"FieldsV1","fieldsV1":{"f:data":{"f:policy.json":{}},"f:metadata":{"f:annotations":{"f:kingpost.io/owner":{},"f:kingpost.io/render":{}},"f:labels":{"f:app.kubernetes.io/component":{},"f:app.kubernetes.io/instance":{},"f:app.kubernetes.io/managed-by":{},"f:app.kubernetes.io/name":{}},"f:ownerReferences":{"k:{\"uid\":\"7f55ff77-7af1-4390-8774-9d97be341fb6\"}":{}}}}}]
  name: plain-config-0018760176f5dbd7
  namespace: shop
  ownerReferences:
  - apiVersion: streaming.streamlinelabs.dev/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: StreamlineCluster
    name: plain
    uid: 7f55ff77-7af1-4390-8774-9d97be341fb6
  uid: 05dc03dc-f604-40ab-b5e1-25adbe5f380b
type: Opaque
---
apiVersion: v1
automountServiceAccountToken: false
kind: ServiceAccount
metadata:
  annotations:
    kingpost.io/owner: SemanticRouter/shop/chat
    kingpost.io/render: a40c2e7368d34fc3
  labels:
    app.kubernetes.io/component: router
    app.kubernetes.io/instance: chat
    app.kubernetes.io/managed-by: kingpost
    app.kubernetes.io/name: semantic-router
  managedFields: [{"manager":"kingpost","operation":"Apply","apiVersion":"v1","time":"2026-12-31T06:54:27Z","fieldsType":"FieldsV1","fieldsV1":{"f:automountServiceAccountToken":{},"f:metadata":{"f:annotations":{"f:kingpost.io/owner":{},"f:kingpost.io/render":{}},"f:labels":{"f:app.kubernetes.io/component":{},"f:app.kubernetes.io/instance":{},"f:app.kubernetes.io/managed-by":{},"f:app.kubernetes.io/name":{}},"f:ownerReferences":{"k:{\"uid\":\"9bb66895-9e6d-4642-85bb-bbb3cd8c0367\"}":{}}}}}]
  name: chat
  namespace: shop
  ownerReferences:
  - apiVersion: vllm.ai/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: SemanticRouter
    name: chat
    uid: 9bb66895-9e6d-4642-85bb-bbb3cd8c0367
  uid: 813fefb7-8ef0-4d64-851f-ca04f04981f1
---
apiVersion: v1
kind: Service
metadata:
  annotations:
    kingpost.io/owner: SemanticRouter/shop/chat
    kingpost.io/render: 59847c867cb076ec
  labels:
    app.kubernetes.io/component: router
    app.kubernetes.io/instance: chat
    app.kubernetes.io/managed-by: kingpost
    app.kubernetes.io/name: semantic-router
  managedFields: [{"manager":"kingpost","operation":"Apply","apiVersion":"v1","time":"2026-12-31T06:54:27Z","fieldsType":"FieldsV1","fieldsV1":{"f:metadata":{"f:annotations":{"f:kingpost.io/owner":{},"f:kingpost.io/render":{}},"f:labels":{"f:app.kubernetes.io/component":{},"f:app.kubernetes.io/instance":{},"f:app.kubernetes.io/managed-by":{},"f:app.kubernetes.io/name":{}},"f:ownerReferences":{"k:{\"uid\":\"9bb66895-9e6d-4642-85bb-bbb3cd8c0367\"}":{}}},"f:spec":{"f:ports":{"k:{\"port\":50051,\"protocol\":\"TCP\"}":{".":{},"f:name":{},"f:port":{},"f:protocol":{},"f:targetPort":{}},"k:{\"port\":8801,\"protocol\":\"TCP\"}":{".":{},"f:appProtocol":{},"f:name":{},"f:port":{},"f:protocol":{},"f:targetPort":{}},"k:{\"port\":9190,\"protocol\":\"TCP\"}":{".":{},"f:name":{},"f:port":{},"f:protocol":{},"f:targetPort":{}},"k:{\"port\":9191,\"protocol\":\"TCP\"}":{".":{},"f:name":{},"f:port":{},"f:protocol":{},"f:targetPort":{}}},"f:selector":{},"f:type":{}}}}]
  name: chat
  namespace: shop
  ownerReferences:
  - apiVersion: vllm.ai/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: SemanticRouter
    name: chat
    uid: 9bb66895-9e6d-4642-85bb-bbb3cd8c0367
  uid: 8f8c91fa-5b33-4636-b45b-ba18b6358ec9
spec:
  internalTrafficPolicy: Cluster
  ipFamilies:
  - IPv4
  ipFamilyPolicy: SingleStack
  ports:
  - appProtocol: http
    name: envoy-http
    port: 8801
    protocol: TCP
    targetPort: envoy-http
  - name: grpc
    port: 50051
    protocol: TCP
    targetPort: grpc
  - name: metrics
    port: 9190
    protocol: TCP
    targetPort: metrics
  - name: envoy-metrics
    port: 9191
    protocol: TCP
    targetPort: envoy-metrics
  selector:
    app.kubernetes.io/component: router
    app.kubernetes.io/instance: chat
    app.kubernetes.io/name: semantic-router
  sessionAffinity: None
  type: ClusterIP
---
apiVersion: v1
kind: Service
metadata:
  annotations:
    kingpost.io/owner: StreamlineCluster/shop/orders
    kingpost.io/render: f05d889cf8f7a367
  labels:
    app.kubernetes.io/component: broker
    app.kubernetes.io/instance: orders
    app.kubernetes.io/managed-by: streamline-operator
    app.kubernetes.io/name: streamline
  managedFields: [{"manager":"kingpost","operation":"Apply","apiVersion":"v1","time":"2026-12-31T06:54:14Z","fieldsType":"FieldsV1","fieldsV1":{"f:metadata":{"f:annotations":{"f:kingpost.io/owner":{},"f:kingpost.io/render":{}},"f:labels":{"f:app.kubernetes.io/component":{},"f:app.kubernetes.io/instance":{},"f:app.kubernetes.io/managed-by":{},"f:app.kubernetes.io/name":{}},"f:ownerReferences":{"k:{\"uid\":\"5761b4da-9ee1-44bc-b5bc-3092d33c7dc7\"}":{}}},"f:spec":{"f:ports":{"k:{\"port\":9092,\"protocol\":\"TCP\"}":{".":{},"f:name":{},"f:port":{},"f:protocol":{},"f:targetPort":{}}},"f:selector":{}}}}]
  name: orders
  namespace: shop
  ownerReferences:
  - apiVersion: streaming.streamlinelabs.dev/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: StreamlineCluster
    name: orders
    uid: 5761b4da-9ee1-44bc-b5bc-3092d33c7dc7
  uid: cdbc570f-d3ad-4b58-8d3c-a1fb23b35f74
spec:
  internalTrafficPolicy: Cluster
  ipFamilies:
  - IPv4
  ipFamilyPolicy: SingleStack
  ports:
  - name: kafka
    port: 9092
    protocol: TCP
    targetPort: kafka
  selector:
    app.kubernetes.io/component: broker
    app.kubernetes.io/instance: orders
    app.kubernetes.io/name: streamline
  sessionAffinity: None
  type: ClusterIP
---
apiVersion: v1
kind: Service
metadata:
  annotations:
    kingpost.io/owner: StreamlineCluster/shop/orders
    kingpost.io/render: 2c82788ca856038f
  labels:
    app.kubernetes.io/component: broker
    app.kubernetes.io/instance: orders
    app.kubernetes.io/managed-by: streamline-operator
    app.kubernetes.io/name: streamline
  managedFields: [{"manager":"kingpost","operation":"Apply","apiVersion":"v1","time":"2026-12-31T06:54:14Z","fieldsType":"FieldsV1","fieldsV1":{"f:metadata":{"f:annotations":{"f:kingpost.io/owner":{},"f:kingpost.io/render":{}},"f:labels":{"f:app.kubernetes.io/component":{},"f:app.kubernetes.io/instance":{},"f:app.kubernetes.io/managed-by":{},"f:app.kubernetes.io/name":{}},"f:ownerReferences":{"k:{\"uid\":\"5761b4da-9ee1-44bc-b5bc-3092d33c7dc7\"}":{}}},"f:spec":{"f:clusterIP":{},"f:ports":{"k:{\"port\":9092,\"protocol\":\"TCP\"}":{".":{},"f:name":{},"f:port":{},"f:protocol":{},"f:targetPort":{}},"k:{\"port\":9404,\"protocol\":\"TCP\"}":{".":{},"f:name":{},"f:port":{},"f:protocol":{},"f:targetPort":{}}},"f:publishNotReadyAddresses":{},"f:selector":{}}}}]
  name: orders-headless
  namespace: shop
  ownerReferences:
  - apiVersion: streaming.streamlinelabs.dev/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: StreamlineCluster
    name: orders
    uid: 5761b4da-9ee1-44bc-b5bc-3092d33c7dc7
  uid: e18f9b32-0f95-43d8-aa08-3e80436e22ee
spec:
  clusterIP: None
  clusterIPs:
  - None
  internalTrafficPolicy: Cluster
  ipFamilies:
  - IPv4
  ipFamilyPolicy: SingleStack
  ports:
  - name: kafka
    port: 9092
    protocol: TCP
    targetPort: kafka
  - name: metrics
    port: 9404
    protocol: TCP
    targetPort: metrics
  publishNotReadyAddresses: true
  selector:
    app.kubernetes.io/component: broker
    app.kubernetes.io/instance: orders
    app.kubernetes.io/name: streamline
  sessionAffinity: None
  type: ClusterIP
---
apiVersion: v1
kind: Service
metadata:
  annotations:
    kingpost.io/owner: StreamlineCluster/shop/plain
    kingpost.io/render: 7784bd203875a006
  labels:
    app.kubernetes.io/component: broker
    app.kubernetes.io/instance: plain
    app.kubernetes.io/managed-by: streamline-operator
    app.kubernetes.io/name: streamline
  managedFields: [{"manager":"kingpost","operation":"Apply","apiVersion":"v1","time":"2026-12-31T06:54:15Z","fieldsType":"FieldsV1","fieldsV1":{"f:metadata":{"f:annotations":{"f:kingpost.io/owner":{},"f:kingpost.io/render":{}},"f:labels":{"f:app.kubernetes.io/component":{},"f:app.kubernetes.io/instance":{},"f:app.kubernetes.io/managed-by":{},"f:app.kubernetes.io/name":{}},"f:ownerReferences":{"k:{\"uid\":\"7f55ff77-7af1-4390-8774-9d97be341fb6\"}":{}}},"f:spec":{"f:ports":{"k:{\"port\":9092,\"protocol\":\"TCP\"}":{".":{},"f:name":{},"f:port":{},"f:protocol":{},"f:targetPort":{}}},"f:selector":{}}}}]
  name: plain
  namespace: shop
  ownerReferences:
  - apiVersion: streaming.streamlinelabs.dev/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: StreamlineCluster
    name: plain
    uid: 7f55ff77-7af1-4390-8774-9d97be341fb6
  uid: dc5a54e2-514e-4ead-9746-80801ad730cf
spec:
  internalTrafficPolicy: Cluster
  ipFamilies:
  - IPv4
  ipFamilyPolicy: SingleStack
  ports:
  - name: kafka
    port: 9092
    protocol: TCP
    targetPort: kafka
  selector:
    app.kubernetes.io/component: broker
    app.kubernetes.io/instance: plain
    app.kubernetes.io/name: streamline
  sessionAffinity: None
  type: ClusterIP
---
apiVersion: v1
kind: Service
metadata:
  annotations:
    kingpost.io/owner: StreamlineCluster/shop/plain
    kingpost.io/render: e929153a1779b329
  labels:
    app.kubernetes.io/component: broker
    app.kubernetes.io/instance: plain
    app.kubernetes.io/managed-by: streamline-operator
    app.kubernetes.io/name: streamline
  managedFields: [{"manager":"kingpost","operation":"Apply","apiVersion":"v1","time":"2026-12-31T06:54:15Z","fieldsType":"FieldsV1","fieldsV1":{"f:metadata":{"f:annotations":{"f:kingpost.io/owner":{},"f:kingpost.io/render":{}},"f:labels":{"f:app.kubernetes.io/component":{},"f:app.kubernetes.io/instance":{},"f:app.kubernetes.io/managed-by":{},"f:app.kubernetes.io/name":{}},"f:ownerReferences":{"k:{\"uid\":\"7f55ff77-7af1-4390-8774-9d97be341fb6\"}":{}}},"f:spec":{"f:clusterIP":{},"f:ports":{"k:{\"port\":9092,\"protocol\":\"TCP\"}":{".":{},"f:name":{},"f:port":{},"f:protocol":{},"f:targetPort":{}},"k:{\"port\":9404,\"protocol\":\"TCP\"}":{".":{},"f:name":{},"f:port":{},"f:protocol":{},"f:targetPort":{}}},"f:publishNotReadyAddresses":{},"f:selector":{}}}}]
  name: plain-headless
  namespace: shop
  ownerReferences:
  - apiVersion: streaming.streamlinelabs.dev/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: StreamlineCluster
    name: plain
    uid: 7f55ff77-7af1-4390-8774-9d97be341fb6
  uid: a8e09689-dd35-4b37-a977-60e87ab97e3b
spec:
  clusterIP: None
  clusterIPs:
  - None
  internalTrafficPolicy: Cluster
  ipFamilies:
  - IPv4
  ipFamilyPolicy: SingleStack
  ports:
  - name: kafka
    port: 9092
    protocol: TCP
    targetPort: kafka
  - name: metrics
    port: 9404
    protocol: TCP
    targetPort: metrics
  publishNotReadyAddresses: true
  selector:
    app.kubernetes.io/component: broker
    app.kubernetes.io/instance: plain
    app.kubernetes.io/name: streamline
  sessionAffinity: None
  type: ClusterIP
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  annotations:
    kingpost.io/owner: StreamlineCluster/shop/orders
    kingpost.io/render: 8d8d8922d3184f4f
  labels:
    app.kubernetes.io/component: broker
    app.kubernetes.io/instance: orders
    app.kubernetes.io/managed-by: streamline-operator
    app.kubernetes.io/name: streamline
  managedFields: [{"manager":"kingpost","operation":"Apply","apiVersion":"apps/v1","time":"2026-12-31T06:54:14Z","fieldsType":"FieldsV1","fieldsV1":{"f:metadata":{"f:annotations":{"f:kingpost.io/owner":{},"f:kingpost.io/render":{}},"f:labels":{"f:app.kubernetes.io/component":{},"f:app.kubernetes.io/instance":{},"f:app.kubernetes.io/managed-by":{},"f:app.kubernetes.io/name":{}},"f:ownerReferences":{"k:{\"uid\":\"5761b4da-9ee1-44bc-b5bc-3092d33c7dc7\"}":{}}},"f:spec":{"f:podManagementPolicy":{},"f:replicas":{},"f:selector":{},"f:serviceName":{},"f:template":{"f:metadata":{"f:annotations":{"f:kingpost.io/config":{},"f:kingpost.io/owner":{},"f:kingpost.io/template":{},"f:kubectl.kubernetes.io/default-container":{}},"f:labels":{"f:app.kubernetes.io/component":{},"f:app.kubernetes.io/instance":{},"f:app.kubernetes.io/managed-by":{},"f:app.kubernetes.io/name":{}}},"f:spec":{"f:affinity":{"f:podAntiAffinity":{"f:preferredDuringSchedulingIgnoredDuringExecution":{}}},"f:automountServiceAccountToken":{},"f:containers":{"k:{\"name\":\"broker\"}":{".":{},"f:args":{},"f:command":{},"f:env":{"k:{\"name\":\"RUST_LOG\"}":{".":{},"f:name":{},"f:value":{}},"k:{\"name\":\"STREAMLINE_ACL_ALLOW_IF_NO_ACLS\"}":{".":{},"f:name":{},"f:value":{}},"k:{\"name\":\"STREAMLINE_ACL_ENABLED\"}":{".":{},"f:name":{},"f:value":{}},"k:{\"name\":\"STREAMLINE_ACL_FILE\"}":{".":{},"f:name":{},"f:value":{}},"k:{\"name\":\"STREAMLINE_ACL_SUPER_USERS\"}":{".":{},"f:name":{},"f:value":{}},"k:{\"name\":\"STREAMLINE_AUTH_ALLOW_ANONYMOUS\"}":{".":{},"f:name":{},"f:value":{}},"k:{\"name\":\"STREAMLINE_AUTH_ENABLED\"}":{".":{},"f:name":{},"f:value":{}},"k:{\"name\":\"STREAMLINE_AUTH_SASL_MECHANISMS\"}":{".":{},"f:name":{},"f:value":{}},"k:{\"name\":\"STREAMLINE_AUTH_USERS_FILE\"}":{".":{},"f:name":{},"f:value":{}},"k:{\"name\":\"STREAMLINE_AUTO_CREATE_TOPICS\"}":{".":{},"f:name":{},"f:value":{}},"k:{\"name\":\"STREAMLINE_DRAIN_TIMEOUT\"}":{".":{},"f:name":{},"f:value":{}},"k:{\"name\":\"STREAMLINE_WAL_ENABLED\"}":{".":{},"f:name":{},"f:value":{}},"k:{\"name\":\"STREAMLINE_ZEROCOPY_RESPONSE_CACHE\"}":{".":{},"f:name":{},"f:value":{}}},"f:image":{},"f:imagePullPolicy":{},"f:lifecycle":{"f:preStop":{"f:exec":{"f:command":{}}}},"f:livenessProbe":{"f:failureThreshold":{},"f:httpGet":{"f:path":{},"f:port":{}},"f:periodSeconds":{},"f:timeoutSeconds":{}},"f:name":{},"f:resources":{},"f:securityContext":{"f:allowPrivilegeEscalation":{},"f:capabilities":{"f:drop":{}},"f:readOnlyRootFilesystem":{}},"f:startupProbe":{"f:failureThreshold":{},"f:httpGet":{"f:path":{},"f:port":{}},"f:periodSeconds":{},"f:timeoutSeconds":{}},"f:terminationMessagePolicy":{},"f:volumeMounts":{"k:{\"mountPath\":\"/data\"}":{".":{},"f:mountPath":{},"f:name":{}},"k:{\"mountPath\":\"/etc/kingpost/broker\"}":{".":{},"f:mountPath":{},"f:name":{},"f:readOnly":{}},"k:{\"mountPath\":\"/kingpost-tools\"}":{".":{},"f:mountPath":{},"f:name":{},"f:readOnly":{}},"k:{\"mountPath\":\"/tmp\"}":{".":{},"f:mountPath":{},"f:name":{}}}},"k:{\"name\":\"sidecar\"}":{".":{},"f:args":{},"f:image":{},"f:imagePullPolicy":{},"f:name":{},"f:ports":{"k:{\"containerPort\":9092,\"protocol\":\"TCP\"}":{".":{},"f:containerPort":{},"f:name":{},"f:protocol":{}},"k:{\"containerPort\":9404,\"protocol\":\"TCP\"}":{".":{},"f:containerPort":{},"f:name":{},"f:protocol":{}}},"f:readinessProbe":{"f:failureThreshold":{},"f:httpGet":{"f:path":{},"f:port":{}},"f:periodSeconds":{},"f:timeoutSeconds":{}},"f:resources":{"f:requests":{"f:cpu":{},"f:memory":{}}},"f:securityContext":{"f:allowPrivilegeEscalation":{},"f:capabilities":{"f:drop":{}},"f:readOnlyRootFilesystem":{}},"f:terminationMessagePolicy":{},"f:volumeMounts":{"k:{\"mountPath\":\"/etc/kingpost/broker\"}":{".":{},"f:mountPath":{},"f:name":{},"f:readOnly":{}}}}},"f:enableServiceLinks":{},"f:initContainers":{"k:{\"name\":\"tools\"}":{".":{},"f:args":{},"f:image":{},"f:imagePullPolicy":{},"f:name":{},"f:resources":{},"f:securityContext":{"f:allowPrivilegeEscalation":{},"f:capabilities":{"f:drop":{}},"f:readOnlyRootFilesystem":{}},"f:terminationMessagePolicy":{},"f:volumeMounts":{"k:{\"mountPath\":\"/kingpost-tools\"}":{".":{},"f:mountPath":{},"f:name":{}}}}},"f:securityContext":{"f:fsGroup":{},"f:fsGroupChangePolicy":{},"f:runAsGroup":{},"f:runAsNonRoot":{},"f:runAsUser":{},"f:seccompProfile":{"f:type":{}}},"f:terminationGracePeriodSeconds":{},"f:volumes":{"k:{\"name\":\"policy\"}":{".":{},"f:name":{},"f:secret":{"f:items":{},"f:secretName":{}}},"k:{\"name\":\"tmp\"}":{".":{},"f:emptyDir":{},"f:name":{}},"k:{\"name\":\"tools\"}":{".":{},"f:emptyDir":{},"f:name":{}},"k:{\"name\":\"users\"}":{".":{},"f:name":{},"f:secret":{"f:items":{},"f:secretName":{}}}}}},"f:updateStrategy":{"f:type":{}},"f:volumeClaimTemplates":{}}}},{"manager":"kube-controller-manager","operation":"Update","apiVersion":"apps/v1","time":"2026-12-31T06:54:24Z","fieldsType":"FieldsV1","fieldsV1":{"f:status":{"f:availableReplicas":{},"f:collisionCount":{},"f:currentReplicas":{},"f:currentRevision":{},"f:observedGeneration":{},"f:readyReplicas":{},"f:replicas":{},"f:updateRevision":{},"f:updatedReplicas":{}}},"subresource":"status"}]
  name: orders
  namespace: shop
  ownerReferences:
  - apiVersion: streaming.streamlinelabs.dev/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: StreamlineCluster
    name: orders
    uid: 5761b4da-9ee1-44bc-b5bc-3092d33c7dc7
  uid: cd9f3714-036d-4ae4-ac7d-65038b15c6a1
spec:
  persistentVolumeClaimRetentionPolicy:
    whenDeleted: Retain
    whenScaled: Retain
  podManagementPolicy: Parallel
  replicas: 1
  revisionHistoryLimit: 10
  selector:
    matchLabels:
      app.kubernetes.io/component: broker
      app.kubernetes.io/instance: orders
      app.kubernetes.io/name: streamline
  serviceName: orders-headless
  template:
    metadata:
      annotations:
        kingpost.io/config: orders-config-1a6de664d64b1616
        kingpost.io/owner: StreamlineCluster/shop/orders
        kingpost.io/template: f1ea546c1acdf66e
        kubectl.kubernetes.io/default-container: broker
      labels:
        app.kubernetes.io/component: broker
        app.kubernetes.io/instance: orders
        app.kubernetes.io/managed-by: streamline-operator
        app.kubernetes.io/name: streamline
    spec:
      affinity:
        podAntiAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
          - podAffinityTerm:
              labelSelector:
                matchLabels:
                  app.kubernetes.io/component: broker
                  app.kubernetes.io/instance: orders
                  app.kubernetes.io/name: streamline
              topologyKey: kubernetes.io/hostname
            weight: 100
      automountServiceAccountToken: false
      containers:
      - args:
        - --listen-addr=127.0.0.1:19092
        - --http-addr=127.0.0.1:9094
        - --log-level=info
        command:
        - /kingpost-tools/kingpost
        - broker
        - launch
        - /data
        - --
        env:
        - name: RUST_LOG
          value: info
        - name: STREAMLINE_WAL_ENABLED
          value: "false"
        - name: STREAMLINE_ZEROCOPY_RESPONSE_CACHE
          value: "false"
        - name: STREAMLINE_DRAIN_TIMEOUT
          value: "2"
        - name: STREAMLINE_AUTO_CREATE_TOPICS
          value: "false"
        - name: STREAMLINE_AUTH_ENABLED
          value: "true"
        - name: STREAMLINE_AUTH_SASL_MECHANISMS
          value: SCRAM-SHA-256,SCRAM-SHA-512
        - name: STREAMLINE_AUTH_USERS_FILE
          value: /etc/kingpost/broker/users.json
        - name: STREAMLINE_AUTH_ALLOW_ANONYMOUS
          value: "false"
        - name: STREAMLINE_ACL_ENABLED
          value: "true"
        - name: STREAMLINE_ACL_FILE
          value: /etc/kingpost/broker/acls.json
        - name: STREAMLINE_ACL_SUPER_USERS
          value: User:kingpost_admin
        - name: STREAMLINE_ACL_ALLOW_IF_NO_ACLS
          value: "false"
        image: localhost/stand-in:e2e
        imagePullPolicy: IfNotPresent
        lifecycle:
          preStop:
            exec:
              command:
              - /kingpost-tools/kingpost
              - broker
              - stop
        livenessProbe:
          failureThreshold: 18
          httpGet:
            path: /readyz
            port: 9404
            scheme: HTTP
          periodSeconds: 10
          successThreshold: 1
          timeoutSeconds: 5
        name: broker
        resources: {}
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
          readOnlyRootFilesystem: true
        startupProbe:
          failureThreshold: 900
          httpGet:
            path: /readyz
            port: 9404
            scheme: HTTP
          periodSeconds: 2
          successThreshold: 1
          timeoutSeconds: 5
        terminationMessagePath: /dev/termination-log
        terminationMessagePolicy: FallbackToLogsOnError
        volumeMounts:
        - mountPath: /data
          name: data
        - mountPath: /kingpost-tools
          name: tools
          readOnly: true
        - mountPath: /etc/kingpost/broker
          name: users
          readOnly: true
        - mountPath: /tmp
          name: tmp
      - args:
        - broker
        - sidecar
        - --policy=/etc/kingpost/broker/policy.json
        - --host=orders.shop.svc
        - --broker=127.0.0.1:19092
        - --listen=:9092
        - --status=:9404
        - --metrics=true
        image: localhost/kingpost:0.1.0
        imagePullPolicy: IfNotPresent
        name: sidecar
        ports:
        - containerPort: 9092
          name: kafka
          protocol: TCP
        - containerPort: 9404
          name: metrics
          protocol: TCP
        readinessProbe:
          failureThreshold: 5
          httpGet:
            path: /readyz
            port: 9404
            scheme: HTTP
          periodSeconds: 3
          successThreshold: 1
          timeoutSeconds: 5
        resources:
          requests:
            cpu: 10m
            memory: 32Mi
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
          readOnlyRootFilesystem: true
        terminationMessagePath: /dev/termination-log
        terminationMessagePolicy: FallbackToLogsOnError
        volumeMounts:
        - mountPath: /etc/kingpost/broker
          name: policy
          readOnly: true
      dnsPolicy: ClusterFirst
      enableServiceLinks: false
      initContainers:
      - args:
        - broker
        - copy
        - /kingpost-tools/kingpost
        image: localhost/kingpost:0.1.0
        imagePullPolicy: IfNotPresent
        name: tools
        resources: {}
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
          readOnlyRootFilesystem: true
        terminationMessagePath: /dev/termination-log
        terminationMessagePolicy: FallbackToLogsOnError
        volumeMounts:
        - mountPath: /kingpost-tools
          name: tools
      restartPolicy: Always
      schedulerName: default-scheduler
      securityContext:
        fsGroup: 1000
        fsGroupChangePolicy: OnRootMismatch
        runAsGroup: 1000
        runAsNonRoot: true
        runAsUser: 1000
        seccompProfile:
          type: RuntimeDefault
      terminationGracePeriodSeconds: 60
      volumes:
      - emptyDir: {}
        name: tools
      - name: policy
        secret:
          defaultMode: 420
          items:
          - key: policy.json
            path: policy.json
          secretName: orders-config-1a6de664d64b1616
      - name: users
        secret:
          defaultMode: 420
          items:
          - key: users.json
            path: users.json
          - key: acls.json
            path: acls.json
          secretName: orders-config-1a6de664d64b1616
      - emptyDir: {}
        name: tmp
  updateStrategy:
    type: RollingUpdate
  volumeClaimTemplates:
  - apiVersion: v1
    kind: PersistentVolumeClaim
    metadata:
      annotations:
        argocd.argoproj.io/compare-options: IgnoreExtraneous
        argocd.argoproj.io/sync-options: Prune=false,Delete=false
        kingpost.io/owner: StreamlineCluster/shop/orders
      labels:
        app.kubernetes.io/managed-by: streamline-operator
      name: data
    spec:
      accessModes:
      - ReadWriteOnce
      resources:
        requests:
          storage: 10Gi
      volumeMode: Filesystem
    status:
      phase: Pending
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  annotations:
    kingpost.io/owner: StreamlineCluster/shop/plain
    kingpost.io/render: 2404272305394dae
  labels:
    app.kubernetes.io/component: broker
    app.kubernetes.io/instance: plain
    app.kubernetes.io/managed-by: streamline-operator
    app.kubernetes.io/name: streamline
  managedFields: [{"manager":"kingpost","operation":"Apply","apiVersion":"apps/v1","time":"2026-12-31T06:54:15Z","fieldsType":"FieldsV1","fieldsV1":{"f:metadata":{"f:annotations":{"f:kingpost.io/owner":{},"f:kingpost.io/render":{}},"f:labels":{"f:app.kubernetes.io/component":{},"f:app.kubernetes.io/instance":{},"f:app.kubernetes.io/managed-by":{},"f:app.kubernetes.io/name":{}},"f:ownerReferences":{"k:{\"uid\":\"7f55ff77-7af1-4390-8774-9d97be341fb6\"}":{}}},"f:spec":{"f:podManagementPolicy":{},"f:replicas":{},"f:selector":{},"f:serviceName":{},"f:template":{"f:metadata":{"f:annotations":{"f:kingpost.io/config":{},"f:kingpost.io/owner":{},"f:kingpost.io/template":{},"f:kubectl.kubernetes.io/default-container":{}},"f:labels":{"f:app.kubernetes.io/component":{},"f:app.kubernetes.io/instance":{},"f:app.kubernetes.io/managed-by":{},"f:app.kubernetes.io/name":{}}},"f:spec":{"f:affinity":{"f:podAntiAffinity":{"f:preferredDuringSchedulingIgnoredDuringExecution":{}}},"f:automountServiceAccountToken":{},"f:containers":{"k:{\"name\":\"broker\"}":{".":{},"f:args":{},"f:command":{},"f:env":{"k:{\"name\":\"RUST_LOG\"}":{".":{},"f:name":{},"f:value":{}},"k:{\"name\":\"STREAMLINE_AUTO_CREATE_TOPICS\"}":{".":{},"f:name":{},"f:value":{}},"k:{\"name\":\"STREAMLINE_DRAIN_TIMEOUT\"}":{".":{},"f:name":{},"f:value":{}},"k:{\"name\":\"STREAMLINE_WAL_ENABLED\"}":{".":{},"f:name":{},"f:value":{}},"k:{\"name\":\"STREAMLINE_ZEROCOPY_RESPONSE_CACHE\"}":{".":{},"f:name":{},"f:value":{}}},"f:image":{},"f:imagePullPolicy":{},"f:lifecycle":{"f:preStop":{"f:exec":{"f:command":{}}}},"f:livenessProbe":{"f:failureThreshold":{},"f:httpGet":{"f:path":{},"f:port":{}},"f:periodSeconds":{},"f:timeoutSeconds":{}},"f:name":{},"f:resources":{},"f:securityContext":{"f:allowPrivilegeEscalation":{},"f:capabilities":{"f:drop":{}},"f:readOnlyRootFilesystem":{}},"f:startupProbe":{"f:failureThreshold":{},"f:httpGet":{"f:path":{},"f:port":{}},"f:periodSeconds":{},"f:timeoutSeconds":{}},"f:terminationMessagePolicy":{},"f:volumeMounts":{"k:{\"mountPath\":\"/data\"}":{".":{},"f:mountPath":{},"f:name":{}},"k:{\"mountPath\":\"/kingpost-tools\"}":{".":{},"f:mountPath":{},"f:name":{},"f:readOnly":{}},"k:{\"mountPath\":\"/tmp\"}":{".":{},"f:mountPath":{},"f:name":{}}}},"k:{\"name\":\"sidecar\"}":{".":{},"f:args":{},"f:image":{},"f:imagePullPolicy":{},"f:name":{},"f:ports":{"k:{\"containerPort\":9092,\"protocol\":\"TCP\"}":{".":{},"f:containerPort":{},"f:name":{},"f:protocol":{}},"k:{\"containerPort\":9404,\"protocol\":\"TCP\"}":{".":{},"f:containerPort":{},"f:name":{},"f:protocol":{}}},"f:readinessProbe":{"f:failureThreshold":{},"f:httpGet":{"f:path":{},"f:port":{}},"f:periodSeconds":{},"f:timeoutSeconds":{}},"f:resources":{"f:requests":{"f:cpu":{},"f:memory":{}}},"f:securityContext":{"f:allowPrivilegeEscalation":{},"f:capabilities":{"f:drop":{}},"f:readOnlyRootFilesystem":{}},"f:terminationMessagePolicy":{},"f:volumeMounts":{"k:{\"mountPath\":\"/etc/kingpost/broker\"}":{".":{},"f:mountPath":{},"f:name":{},"f:readOnly":{}}}}},"f:enableServiceLinks":{},"f:initContainers":{"k:{\"name\":\"tools\"}":{".":{},"f:args":{},"f:image":{},"f:imagePullPolicy":{},"f:name":{},"f:resources":{},"f:securityContext":{"f:allowPrivilegeEscalation":{},"f:capabilities":{"f:drop":{}},"f:readOnlyRootFilesystem":{}},"f:terminationMessagePolicy":{},"f:volumeMounts":{"k:{\"mountPath\":\"/kingpost-tools\"}":{".":{},"f:mountPath":{},"f:name":{}}}}},"f:securityContext":{"f:fsGroup":{},"f:fsGroupChangePolicy":{},"f:runAsGroup":{},"f:runAsNonRoot":{},"f:runAsUser":{},"f:seccompProfile":{"f:type":{}}},"f:terminationGracePeriodSeconds":{},"f:volumes":{"k:{\"name\":\"policy\"}":{".":{},"f:name":{},"f:secret":{"f:items":{},"f:secretName":{}}},"k:{\"name\":\"tmp\"}":{".":{},"f:emptyDir":{},"f:name":{}},"k:{\"name\":\"tools\"}":{".":{},"f:emptyDir":{},"f:name":{}}}}},"f:updateStrategy":{"f:type":{}},"f:volumeClaimTemplates":{}}}},{"manager":"kube-controller-manager","operation":"Update","apiVersion":"apps/v1","time":"2026-12-31T06:54:26Z","fieldsType":"FieldsV1","fieldsV1":{"f:status":{"f:availableReplicas":{},"f:collisionCount":{},"f:currentReplicas":{},"f:currentRevision":{},"f:observedGeneration":{},"f:readyReplicas":{},"f:replicas":{},"f:updateRevision":{},"f:updatedReplicas":{}}},"subresource":"status"}]
  name: plain
  namespace: shop
  ownerReferences:
  - apiVersion: streaming.streamlinelabs.dev/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: StreamlineCluster
    name: plain
    uid: 7f55ff77-7af1-4390-8774-9d97be341fb6
  uid: efe0d7b3-2419-43ed-8c5d-c49a51960ac9
spec:
  persistentVolumeClaimRetentionPolicy:
    whenDeleted: Retain
    whenScaled: Retain
  podManagementPolicy: Parallel
  replicas: 1
  revisionHistoryLimit: 10
  selector:
    matchLabels:
      app.kubernetes.io/component: broker
      app.kubernetes.io/instance: plain
      app.kubernetes.io/name: streamline
  serviceName: plain-headless
  template:
    metadata:
      annotations:
        kingpost.io/config: plain-config-0018760176f5dbd7
        kingpost.io/owner: StreamlineCluster/shop/plain
        kingpost.io/template: 5fff8b363de68e4a
        kubectl.kubernetes.io/default-container: broker
      labels:
        app.kubernetes.io/component: broker
        app.kubernetes.io/instance: plain
        app.kubernetes.io/managed-by: streamline-operator
        app.kubernetes.io/name: streamline
    spec:
      affinity:
        podAntiAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
          - podAffinityTerm:
              labelSelector:
                matchLabels:
                  app.kubernetes.io/component: broker
                  app.kubernetes.io/instance: plain
                  app.kubernetes.io/name: streamline
              topologyKey: kubernetes.io/hostname
            weight: 100
      automountServiceAccountToken: false
      containers:
      - args:
        - --listen-addr=127.0.0.1:19092
        - --http-addr=127.0.0.1:9094
        - --log-level=info
        command:
        - /kingpost-tools/kingpost
        - broker
        - launch
        - /data
        - --
        env:
        - name: RUST_LOG
          value: info
        - name: STREAMLINE_WAL_ENABLED
          value: "false"
        - name: STREAMLINE_ZEROCOPY_RESPONSE_CACHE
          value: "false"
        - name: STREAMLINE_DRAIN_TIMEOUT
          value: "2"
        - name: STREAMLINE_AUTO_CREATE_TOPICS
          value: "true"
        image: ghcr.io/streamlinelabs/streamline:0.2.0
        imagePullPolicy: IfNotPresent
        lifecycle:
          preStop:
            exec:
              command:
              - /kingpost-tools/kingpost
              - broker
              - stop
        livenessProbe:
          failureThreshold: 18
          httpGet:
            path: /readyz
            port: 9404
            scheme: HTTP
          periodSeconds: 10
          successThreshold: 1
          timeoutSeconds: 5
        name: broker
        resources: {}
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
          readOnlyRootFilesystem: true
        startupProbe:
          failureThreshold: 900
          httpGet:
            path: /readyz
            port: 9404
            scheme: HTTP
          periodSeconds: 2
          successThreshold: 1
          timeoutSeconds: 5
        terminationMessagePath: /dev/termination-log
        terminationMessagePolicy: FallbackToLogsOnError
        volumeMounts:
        - mountPath: /data
          name: data
        - mountPath: /kingpost-tools
          name: tools
          readOnly: true
        - mountPath: /tmp
          name: tmp
      - args:
        - broker
        - sidecar
        - --policy=/etc/kingpost/broker/policy.json
        - --host=plain.shop.svc
        - --broker=127.0.0.1:19092
        - --listen=:9092
        - --status=:9404
        - --metrics=true
        image: localhost/kingpost:0.1.0
        imagePullPolicy: IfNotPresent
        name: sidecar
        ports:
        - containerPort: 9092
          name: kafka
          protocol: TCP
        - containerPort: 9404
          name: metrics
          protocol: TCP
        readinessProbe:
          failureThreshold: 5
          httpGet:
            path: /readyz
            port: 9404
            scheme: HTTP
          periodSeconds: 3
          successThreshold: 1
          timeoutSeconds: 5
        resources:
          requests:
            cpu: 10m
            memory: 32Mi
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
          readOnlyRootFilesystem: true
        terminationMessagePath: /dev/termination-log
        terminationMessagePolicy: FallbackToLogsOnError
        volumeMounts:
        - mountPath: /etc/kingpost/broker
          name: policy
          readOnly: true
      dnsPolicy: ClusterFirst
      enableServiceLinks: false
      initContainers:
      - args:
        - broker
        - copy
        - /kingpost-tools/kingpost
        image: localhost/kingpost:0.1.0
        imagePullPolicy: IfNotPresent
        name: tools
        resources: {}
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
          readOnlyRootFilesystem: true
        terminationMessagePath: /dev/termination-log
        terminationMessagePolicy: FallbackToLogsOnError
        volumeMounts:
        - mountPath: /kingpost-tools
          name: tools
      restartPolicy: Always
      schedulerName: default-scheduler
      securityContext:
        fsGroup: 1000
        fsGroupChangePolicy: OnRootMismatch
        runAsGroup: 1000
        runAsNonRoot: true
        runAsUser: 1000
        seccompProfile:
          type: RuntimeDefault
      terminationGracePeriodSeconds: 60
      volumes:
      - emptyDir: {}
        name: tools
      - name: policy
        secret:
          defaultMode: 420
          items:
          - key: policy.json
            path: policy.json
          secretName: plain-config-0018760176f5dbd7
      - emptyDir: {}
        name: tmp
  updateStrategy:
    type: RollingUpdate
  volumeClaimTemplates:
  - apiVersion: v1
    kind: PersistentVolumeClaim
    metadata:
      annotations:
        argocd.argoproj.io/compare-options: IgnoreExtraneous
        argocd.argoproj.io/sync-options: Prune=false,Delete=false
        kingpost.io/owner: StreamlineCluster/shop/plain
      labels:
        app.kubernetes.io/managed-by: streamline-operator
      name: data
    spec:
      accessModes:
      - ReadWriteOnce
      resources:
        requests:
          storage: 10Gi
      volumeMode: Filesystem
    status:
      phase: Pending
