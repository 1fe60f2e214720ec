# What "make manifests" cannot derive from this component's Go code. hack/configgen/packaging.go explains each key.
summary: Kafka-compatible brokers
description: A Kafka-compatible broker, with its topics and users.
keywords: [kafka, streamline]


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
  # For spec.listeners. A Route's host never changes, so the controller needs no more right to it than the role edit has.
  - apiGroups: [gateway.networking.k8s.io]
    resources: [tlsroutes]
    verbs: [get, list, watch, create, patch, delete]
  - apiGroups: [route.openshift.io]
    resources: [routes]
    verbs: [get, list, watch, create, patch, delete]
  - apiGroups: [route.openshift.io]
    resources: [routes/custom-host]
    verbs: [create]
  # To say where DNS has to point, and to see whether the cluster has those kinds.
  - apiGroups: [gateway.networking.k8s.io]
    resources: [gateways]
    verbs: [list, watch]
  - apiGroups: [apiextensions.k8s.io]
    resources: [customresourcedefinitions]
    resourceNames: [gateways.gateway.networking.k8s.io, routes.route.openshift.io, tlsroutes.gateway.networking.k8s.io]
    verbs: [list, watch]
  - apiGroups: [apiregistration.k8s.io]
    resources: [apiservices]
    resourceNames: [v1.route.openshift.io]
    verbs: [list, watch]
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
  # To learn when it is a resource's turn to restart for a change of the Platform.
  - apiGroups: [platform.kingpost.io]
    resources: [platforms]
    resourceNames: [default]
    verbs: [list, watch]
  - apiGroups: [events.k8s.io]
    resources: [events]
    verbs: [create, patch]

managerRules:
  # For the Platform's block sharedCluster. The manager may never delete that resource.
  - apiGroups: [streaming.streamlinelabs.dev]
    resources: [streamlineclusters]
    resourceNames: [shared-kafka]
    verbs: [get, create, patch]

consoleFields:
  - path: components.streamline.sharedCluster
    displayName: Shared Kafka
    description: One Kafka cluster for all teams, with TLS and logins. Add a rule under Tenant namespaces to get it.
  - path: components.streamline.sharedCluster.tenantSelector
    displayName: Tenant namespaces
    description: >-
      The namespaces that may have topics and users on the cluster, such as those whose label kafka is In the values
      yes. For every namespace, add a rule with the label kubernetes.io/metadata.name and the operator Exists.
  - path: components.streamline.sharedCluster.tenantSelector.matchExpressions
    displayName: Label rules
    description: A namespace has to match all of these rules.
  - path: components.streamline.sharedCluster.tenantSelector.matchExpressions[0].key
    displayName: Label
    description: The name of a namespace's label.
  - path: components.streamline.sharedCluster.tenantSelector.matchExpressions[0].operator
    displayName: Operator
    x-descriptors: [select:In, select:NotIn, select:Exists, select:DoesNotExist]
    description: In and NotIn need values. Exists and DoesNotExist take none.
  - path: components.streamline.sharedCluster.tenantSelector.matchExpressions[0].values
    displayName: Values
    description: The values that the label is compared with.
  - {path: components.streamline.sharedCluster.replicas, displayName: Brokers, x-descriptors: [number]}
  - {path: components.streamline.sharedCluster.storage, displayName: Volumes}
  - {path: components.streamline.sharedCluster.storage.size, displayName: Size of each volume}
  - path: components.streamline.sharedCluster.storage.storageClassName
    displayName: Storage class
    x-descriptors: [io.kubernetes:StorageClass]
  - path: components.streamline.sharedCluster.resources
    displayName: Broker resources
    x-descriptors: [resourceRequirements]
  - path: components.streamline.sharedCluster.namespace
    displayName: Namespace
    x-descriptors: [io.kubernetes:Namespace, advanced]
