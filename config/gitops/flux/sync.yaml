# Flux tries all of a Kustomization as a dry run before it applies any of it, so each step that brings CRDs is one of
# its own. Apply controller-patch.yaml too, or a commit that cannot become Ready holds up the commit that mends it.
apiVersion: source.toolkit.fluxcd.io/v1
kind: GitRepository
metadata:
  name: kingpost
  namespace: flux-system
spec:
  url: https://git.example.com/platform/cluster.git
  ref: {branch: main}
  interval: 1m
---
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata:
  name: kingpost-operator
  namespace: flux-system
spec:
  sourceRef: {kind: GitRepository, name: kingpost}
  path: ./config/gitops/operator
  prune: true
  wait: true
  timeout: 5m
  interval: 1h
  retryInterval: 1m
---
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata:
  name: kingpost-platform
  namespace: flux-system
spec:
  dependsOn: [{name: kingpost-operator}]
  sourceRef: {kind: GitRepository, name: kingpost}
  path: ./config/gitops/platform
  prune: true
  wait: true
  timeout: 30m
  interval: 1h
  retryInterval: 1m
---
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata:
  name: kingpost-workloads
  namespace: flux-system
spec:
  dependsOn: [{name: kingpost-platform}]
  sourceRef: {kind: GitRepository, name: kingpost}
  path: ./config/gitops/workloads
  prune: true
  wait: true
  timeout: 30m
  interval: 1h
  retryInterval: 1m
