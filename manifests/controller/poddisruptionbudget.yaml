# Applied only above one replica.
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: kingpost
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app.kubernetes.io/name: kingpost}
