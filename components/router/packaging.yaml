# What "make manifests" cannot derive from this component's Go code. hack/configgen/packaging.go explains each key.
summary: an LLM router
description: A vLLM Semantic Router with Envoy, which sends each prompt to the right model.
keywords: [llm, vllm, semantic router]

controllerRules:
  - apiGroups: [vllm.ai]
    resources: [semanticrouters, intelligentpools, intelligentroutes]
    verbs: [get, list, watch]
  - apiGroups: [vllm.ai]
    resources: [semanticrouters/status, semanticrouters/finalizers, intelligentpools/status, intelligentroutes/status]
    verbs: [update]
  - apiGroups: [apps]
    resources: [deployments]
    verbs: [get, list, watch, create, patch, delete]
  - apiGroups: [autoscaling]
    resources: [horizontalpodautoscalers]
    verbs: [get, list, watch, create, patch, delete]
  # A router's file goes in a Secret when it holds a password. Users' Secrets are watched one by one, by name.
  - apiGroups: [""]
    resources: [configmaps, secrets, serviceaccounts, services]
    verbs: [get, list, watch, create, patch, delete]
  # The controller never deletes a claim, but changing a claim's owner for persistence.whenDeleted can need delete.
  - apiGroups: [""]
    resources: [persistentvolumeclaims]
    verbs: [get, list, watch, create, patch, delete]
  - apiGroups: [networking.k8s.io]
    resources: [ingresses, networkpolicies]
    verbs: [get, list, watch, create, patch, delete]
  - apiGroups: [policy]
    resources: [poddisruptionbudgets]
    verbs: [get, list, watch, create, patch, delete]
  - apiGroups: [monitoring.coreos.com]
    resources: [servicemonitors]
    verbs: [get, list, watch, create, patch, delete]
  - apiGroups: [gateway.networking.k8s.io]
    resources: [httproutes]
    verbs: [get, list, watch, create, patch, delete]
  - apiGroups: [route.openshift.io]
    resources: [routes]
    verbs: [get, list, watch, create, patch, delete]
  # To give a Route a host name.
  - apiGroups: [route.openshift.io]
    resources: [routes/custom-host]
    verbs: [create, update]
  # To read the objects that a SemanticRouter refers to.
  - apiGroups: [""]
    resources: [limitranges, namespaces]
    verbs: [list, watch]
  - apiGroups: [discovery.k8s.io]
    resources: [endpointslices]
    verbs: [list, watch]
  - apiGroups: [storage.k8s.io]
    resources: [storageclasses]
    verbs: [list, watch]
  - apiGroups: [serving.kserve.io]
    resources: [inferenceservices]
    verbs: [list, watch]
  # To notice when an optional kind is installed or removed.
  - apiGroups: [apiextensions.k8s.io]
    resources: [customresourcedefinitions]
    resourceNames:
      - httproutes.gateway.networking.k8s.io
      - inferenceservices.serving.kserve.io
      - routes.route.openshift.io
      - servicemonitors.monitoring.coreos.com
    verbs: [list, watch]
  - apiGroups: [apiregistration.k8s.io]
    resources: [apiservices]
    resourceNames: [v1.route.openshift.io]
    verbs: [list, watch]
  - apiGroups: [""]
    resources: [pods]
    verbs: [list, watch]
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
  # For the Platform's block sharedRouter. The manager may never delete that resource.
  - apiGroups: [vllm.ai]
    resources: [semanticrouters]
    resourceNames: [shared-router]
    verbs: [get, create, patch]

consoleFields:
  - path: components.router.sharedRouter
    displayName: Shared router
    description: One address for models, which every namespace can call with a key. Add a model to get it.
  - {path: components.router.sharedRouter.models, displayName: Models}
  - {path: "components.router.sharedRouter.models[0].name", displayName: Model name}
  - {path: "components.router.sharedRouter.models[0].url", displayName: Server URL}
  - {path: "components.router.sharedRouter.models[0].providerModel", displayName: Name on the server}
  - {path: "components.router.sharedRouter.models[0].apiKeySecretRef", displayName: API key of the server}
  - {path: "components.router.sharedRouter.models[0].apiKeySecretRef.name", displayName: Secret}
  - {path: "components.router.sharedRouter.models[0].apiKeySecretRef.key", displayName: Entry in the Secret}
  - {path: components.router.sharedRouter.clients, displayName: Clients}
  - {path: "components.router.sharedRouter.clients[0].name", displayName: Client name}
  - {path: "components.router.sharedRouter.clients[0].models", displayName: Allowed models}
  - {path: "components.router.sharedRouter.clients[0].limits", displayName: Limits}
  - {path: "components.router.sharedRouter.clients[0].limits.requestsPerMinute", displayName: Requests per minute}
  - {path: "components.router.sharedRouter.clients[0].limits.requestsPerDay", displayName: Requests per day}
  - {path: "components.router.sharedRouter.clients[0].limits.tokensPerMinute", displayName: Tokens per minute}
  - {path: "components.router.sharedRouter.clients[0].limits.tokensPerDay", displayName: Tokens per day}
  - {path: "components.router.sharedRouter.clients[0].keySecretRef", displayName: Key of your own}
  - {path: "components.router.sharedRouter.clients[0].keySecretRef.name", displayName: Secret}
  - {path: "components.router.sharedRouter.clients[0].keySecretRef.key", displayName: Entry in the Secret}
  - {path: components.router.sharedRouter.routeRefs, displayName: IntelligentRoutes, x-descriptors: [advanced]}
  - path: components.router.sharedRouter.namespace
    displayName: Namespace
    x-descriptors: [io.kubernetes:Namespace, advanced]
