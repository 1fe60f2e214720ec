# What "make manifests" cannot derive from this component's Go code. hack/configgen/packaging.go explains each key.
summary: a cache
description: A ConfigMap that holds one value.
keywords: [cache]

controllerRules:
  - apiGroups: [cache.example.test]
    resources: [shelves]
    verbs: [get, list, watch]
  # To set the finalizer.
  - apiGroups: [cache.example.test]
    resources: [shelves]
    verbs: [patch]
  - apiGroups: [cache.example.test]
    resources: [shelves/status, shelves/finalizers]
    verbs: [update]
  - apiGroups: [""]
    resources: [configmaps]
    verbs: [get, list, watch, create, patch, delete]
  - apiGroups: [events.k8s.io]
    resources: [events]
    verbs: [create, patch]
