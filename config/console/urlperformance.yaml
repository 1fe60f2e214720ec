apiVersion: console.openshift.io/v1
kind: ConsoleYAMLSample
metadata:
  name: kingpost-urlperformance
spec:
  targetResource: {apiVersion: traefikofficer.io/v1alpha1, kind: UrlPerformance}
  title: Measure an Ingress against an objective
  description: >-
    Measures the Ingress storefront in this project, leaves out static files, and sets a latency objective for one
    path.
  yaml: |
    apiVersion: traefikofficer.io/v1alpha1
    kind: UrlPerformance
    metadata:
      name: storefront
      namespace: default
    spec:
      targetRef:
        kind: Ingress
        name: storefront
      ignoredPathsRegex: ['\.(css|js|png)(\?|$)']
      objectives:
        - {name: catalog, pathRegex: ^/catalog, latency: 300ms, target: "99.5"}
