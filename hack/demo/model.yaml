# A stand-in for a model server. It speaks OpenAI's API, and answers with its own name.
apiVersion: v1
kind: Namespace
metadata: {name: models}
---
apiVersion: v1
kind: Pod
metadata: {name: general, namespace: models, labels: {app: general}}
spec:
  terminationGracePeriodSeconds: 1
  securityContext: {runAsNonRoot: true, runAsUser: 1000}
  containers:
    - name: server
      image: localhost/doubles:demo
      command: [/doubles, backend, general]
      readinessProbe: {tcpSocket: {port: 8000}, periodSeconds: 1}
---
apiVersion: v1
kind: Service
metadata: {name: general, namespace: models}
spec:
  selector: {app: general}
  ports: [{name: http, port: 8000}]
