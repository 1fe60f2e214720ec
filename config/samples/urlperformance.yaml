apiVersion: traefikofficer.io/v1alpha1
kind: UrlPerformance
metadata:
  name: storefront
spec:
  targetRef:
    kind: Ingress
    name: storefront
  ignoredPathsRegex: ['\.(css|js|png)(\?|$)']
  collectNTop: 10
  objectives:
    - {name: catalog, pathRegex: ^/catalog, latency: 300ms, target: "99.5"}
