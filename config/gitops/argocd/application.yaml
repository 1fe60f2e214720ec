apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  name: kingpost
  namespace: argocd # openshift-gitops on OpenShift
spec:
  project: default
  source:
    repoURL: https://git.example.com/platform/cluster.git
    targetRevision: main
    path: config/gitops/argocd/app
  destination:
    server: https://kubernetes.default.svc
  syncPolicy:
    automated: {prune: true, selfHeal: true}
    # The first sync succeeds on a retry, once the Platform has brought the CRDs of the workloads.
    retry:
      limit: 10
      backoff: {duration: 10s, factor: 2, maxDuration: 2m}
      refresh: true # Each retry takes the newest commit. Remove this line for an Argo CD older than 3.2.
