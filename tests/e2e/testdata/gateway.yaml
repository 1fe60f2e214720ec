# Traefik as a Gateway that passes TLS on. The test fills in the namespace.
apiVersion: v1
kind: ServiceAccount
metadata: {name: traefik, namespace: NAMESPACE}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: NAMESPACE}
rules:
  - {apiGroups: [""], resources: [configmaps, namespaces, secrets, services], verbs: [get, list, watch]}
  - {apiGroups: [discovery.k8s.io], resources: [endpointslices], verbs: [get, list, watch]}
  - {apiGroups: [gateway.networking.k8s.io], resources: ["*"], verbs: [get, list, watch, update]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: NAMESPACE}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: NAMESPACE}
subjects: [{kind: ServiceAccount, name: traefik, namespace: NAMESPACE}]
---
apiVersion: v1
kind: Service
metadata: {name: traefik, namespace: NAMESPACE}
spec:
  type: LoadBalancer
  selector: {app: gateway}
  ports: [{name: tls, port: 443, targetPort: 8443}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: traefik, namespace: NAMESPACE}
spec:
  selector: {matchLabels: {app: gateway}}
  template:
    metadata: {labels: {app: gateway}}
    spec:
      serviceAccountName: traefik
      terminationGracePeriodSeconds: 1
      securityContext: {runAsNonRoot: true, runAsUser: 65532, seccompProfile: {type: RuntimeDefault}}
      containers:
        - name: traefik
          image: traefik:v3.7.1
          securityContext: {readOnlyRootFilesystem: true, allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}
          args:
            - --global.checknewversion=false
            - --global.sendanonymoususage=false
            - --entrypoints.tls.address=:8443
            - --providers.kubernetesgateway=true
            - --providers.kubernetesgateway.statusaddress.service.name=traefik
            - --providers.kubernetesgateway.statusaddress.service.namespace=NAMESPACE
            - --providers.providersthrottleduration=200ms
---
apiVersion: gateway.networking.k8s.io/v1
kind: GatewayClass
metadata: {name: traefik}
spec: {controllerName: traefik.io/gateway-controller}
---
apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata: {name: edge, namespace: NAMESPACE}
spec:
  gatewayClassName: traefik
  listeners:
    - name: kafka
      protocol: TLS
      port: 8443
      hostname: "*.kafka.example.com"
      tls: {mode: Passthrough}
      allowedRoutes: {namespaces: {from: All}}
