apiVersion: apps/v1
kind: Deployment
metadata:
  name: kingpost-operator
  labels:
    app.kubernetes.io/name: kingpost
    app.kubernetes.io/component: operator
spec:
  replicas: 1
  strategy:
    type: RollingUpdate
    rollingUpdate: {maxUnavailable: 0, maxSurge: 1}
  selector:
    matchLabels:
      app.kubernetes.io/name: kingpost
      app.kubernetes.io/component: operator
  template:
    metadata:
      labels:
        app.kubernetes.io/name: kingpost
        app.kubernetes.io/component: operator
    spec:
      serviceAccountName: kingpost-operator
      terminationGracePeriodSeconds: 15
      enableServiceLinks: false
      # Kubernetes' default of 300 seconds would leave everything unattended for that long after a node dies.
      tolerations:
        - {key: node.kubernetes.io/not-ready, operator: Exists, effect: NoExecute, tolerationSeconds: 20}
        - {key: node.kubernetes.io/unreachable, operator: Exists, effect: NoExecute, tolerationSeconds: 20}
      securityContext:
        runAsNonRoot: true
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: manager
          # A placeholder, for an overlay's "images:" or "kingpost install" to replace.
          image: kingpost
          imagePullPolicy: IfNotPresent
          args: [operator, --leader-elect]
          env:
            # The image of the component controllers and the brokers' sidecars.
            - {name: RELATED_IMAGE_KINGPOST, value: kingpost}
          ports:
            - {name: metrics, containerPort: 8080, protocol: TCP}
            - {name: health, containerPort: 8081, protocol: TCP}
          livenessProbe:
            httpGet: {path: /healthz, port: health}
            periodSeconds: 20
            timeoutSeconds: 5
          readinessProbe:
            httpGet: {path: /readyz, port: health}
            periodSeconds: 3
            timeoutSeconds: 3
            failureThreshold: 5
          resources:
            requests: {cpu: 20m, memory: 64Mi}
            limits: {memory: 256Mi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          terminationMessagePolicy: FallbackToLogsOnError
