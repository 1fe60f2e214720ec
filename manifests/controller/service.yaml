apiVersion: v1
kind: Service
metadata:
  name: kingpost
spec:
  ports:
    - {name: metrics, port: 8080, targetPort: metrics, protocol: TCP, appProtocol: http}
