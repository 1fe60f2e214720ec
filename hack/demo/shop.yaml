# A team's namespace, whose label admits it to the shared Kafka, and a small site behind two Ingresses.
apiVersion: v1
kind: Namespace
metadata: {name: shop, labels: {kafka: "yes"}}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: pages, namespace: shop}
data:
  catalog: "kingposts, queenposts, tie beams\n"
  health: "ok\n"
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: site, namespace: shop}
spec:
  selector: {matchLabels: {app: site}}
  template:
    metadata: {labels: {app: site}}
    spec:
      terminationGracePeriodSeconds: 1
      securityContext: {runAsNonRoot: true, runAsUser: 65532}
      containers:
        - name: httpd
          image: busybox:stable
          command: [httpd, -f, -p, "8080", -h, /pages]
          readinessProbe: {httpGet: {port: 8080, path: /health}, periodSeconds: 1}
          volumeMounts: [{name: pages, mountPath: /pages}]
      volumes: [{name: pages, configMap: {name: pages}}]
---
apiVersion: v1
kind: Service
metadata: {name: site, namespace: shop}
spec:
  selector: {app: site}
  ports: [{name: http, port: 80, targetPort: 8080}]
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: storefront, namespace: shop}
spec:
  rules:
    - http:
        paths:
          - {path: /, pathType: Prefix, backend: {service: {name: site, port: {number: 80}}}}
---
# Created last, so once this one answers, storefront does too, and waiting for that adds nothing to storefront's count.
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: health
  namespace: shop
  # Traefik ranks rules by their length, and these two tie: it would pick one at each start.
  annotations: {traefik.ingress.kubernetes.io/router.priority: "100"}
spec:
  rules:
    - http:
        paths:
          - {path: /health, pathType: Exact, backend: {service: {name: site, port: {number: 80}}}}
