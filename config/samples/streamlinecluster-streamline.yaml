# One Streamline broker. Its makers publish no image, so build one and name it here.
apiVersion: streaming.streamlinelabs.dev/v1alpha1
kind: StreamlineCluster
metadata:
  name: clicks
spec:
  engine: Streamline
  image: registry.example.com/streamline:0.2.0
  storage:
    size: 20Gi
    storageClassName: standard
  resources:
    requests: {cpu: 250m, memory: 512Mi}
    limits: {cpu: "1", memory: 1Gi}
