# What "make manifests" cannot derive from this component's Go code. hack/configgen/packaging.go explains each key.
summary: Kafka-compatible brokers
description: A Kafka-compatible broker, with its topics and users.
keywords: [kafka, streamline]

dependentKinds: [StreamlineTopic, StreamlineUser]

controllerRules:
  - apiGroups: [streaming.streamlinelabs.dev]
    resources: [streamlineclusters, streamlineusers]
    verbs: [get, list, watch]
  - apiGroups: [streaming.streamlinelabs.dev]
    resources: [streamlinetopics]
    verbs: [list, watch]
  # To set the finalizer.
  - apiGroups: [streaming.streamlinelabs.dev]
    resources: [streamlinetopics, streamlineusers]
    verbs: [patch]
  - apiGroups: [streaming.streamlinelabs.dev]
    resources: [streamlineclusters/status, streamlinetopics/status, streamlineusers/status, streamlineclusters/finalizers, streamlineusers/finalizers]
    verbs: [update]
  # To set spec.replicas once, since an autoscaler cannot read the scale subresource while that field is unset.
  - apiGroups: [streaming.streamlinelabs.dev]
    resources: [streamlineclusters/scale]
    verbs: [patch]
  # Setting an owner reference on an existing object needs delete.
  - apiGroups: [apps]
    resources: [statefulsets]
    verbs: [get, list, watch, create, patch, delete]
  - apiGroups: [""]
    resources: [configmaps, secrets, services]
    verbs: [get, list, watch, create, patch, delete]
  - apiGroups: [autoscaling]
    resources: [horizontalpodautoscalers]
    verbs: [get, list, watch, create, patch, delete]
  - apiGroups: [policy]
    resources: [poddisruptionbudgets]
    verbs: [get, list, watch, create, patch, delete]
  - apiGroups: [networking.k8s.io]
    resources: [networkpolicies]
    verbs: [get, list, watch, create, patch, delete]
  - apiGroups: [monitoring.coreos.com]
    resources: [servicemonitors]
    verbs: [get, list, watch, create, patch, delete]
  # A claim is never deleted.
  - apiGroups: [""]
    resources: [persistentvolumeclaims]
    verbs: [get, list, watch, create, patch]
  # To see whether a claim can grow, and whether the cluster has ServiceMonitors.
  - apiGroups: [storage.k8s.io]
    resources: [storageclasses]
    verbs: [list, watch]
  - apiGroups: [apiextensions.k8s.io]
    resources: [customresourcedefinitions]
    resourceNames: [servicemonitors.monitoring.coreos.com]
    verbs: [list, watch]
  # OpenShift admits only the user IDs that a namespace's annotation gives, and a LimitRange only some sizes.
  - apiGroups: [""]
    resources: [limitranges, namespaces]
    verbs: [list, watch]
  # To restart Kafka's brokers one at a time, and to tell each broker the rack of its node.
  - apiGroups: [""]
    resources: [pods]
    verbs: [list, watch, patch, delete]
  - apiGroups: [""]
    resources: [nodes]
    verbs: [get]
  # Kubernetes reports some causes of a failing pod only in Events.
  - apiGroups: [""]
    resources: [events]
    verbs: [watch]
  - apiGroups: [events.k8s.io]
    resources: [events]
    verbs: [create, patch]
