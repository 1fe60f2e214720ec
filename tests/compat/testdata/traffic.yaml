# Two targets of one name, so that a path's series come both with target_kind and without.
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: web, namespace: shop}
spec: {rules: [{http: {paths: [{path: /}]}}]}
---
apiVersion: traefik.io/v1alpha1
kind: IngressRoute
metadata: {name: web, namespace: shop}
spec: {routes: [{match: "PathPrefix(`/`)"}]}
---
{apiVersion: traefikofficer.io/v1alpha1, kind: UrlPerformance, metadata: {name: all, namespace: shop}, spec: {targetSelector: {}, objectives: [{name: up, target: "99"}]}}
