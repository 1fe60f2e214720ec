apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
# The operator is in wave -1, and the rest shares the last wave. Argo CD waits for the health of every wave but the
# last, and applies no new commit while it waits. So a broker that cannot start never holds up the commit that mends it.
resources:
  - ../../operator
  - ../../platform
  - ../../workloads
