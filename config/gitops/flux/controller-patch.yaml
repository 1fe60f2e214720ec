# A JSON patch for the Deployment kustomize-controller of Flux 2.7 or later. With it, a new commit ends the wait for the
# health of the commit before.
- op: add
  path: /spec/template/spec/containers/0/args/-
  value: --feature-gates=CancelHealthCheckOnNewRevision=true
