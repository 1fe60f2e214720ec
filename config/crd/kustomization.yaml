apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - platform.kingpost.io_platforms.yaml
  - components.kingpost.io_routers.yaml
  - components.kingpost.io_streamlines.yaml
  - components.kingpost.io_traefikofficers.yaml
