apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
# The operator is in wave -1, and the rest shares the last wave. Argo CD applies no new commit while it waits for the
# health of an earlier wave. It does not wait for the last, so a broken resource does not hold up its own correction.
resources:
  - ../../operator
  - ../../platform
  - ../../workloads
