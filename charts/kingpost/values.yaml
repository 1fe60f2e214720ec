# The image of the manager, the component controllers and the brokers' sidecars.
image:
  repository: localhost/kingpost
  # Default: the chart's appVersion.
  tag: ""
  # sha256:..., which wins over the tag.
  digest: ""
  # For the manager's pod and the uninstall hook's.
  pullPolicy: IfNotPresent

# For the same two pods, as [{name: SECRET}]. The controllers take theirs from the Platform's spec.images.pullSecrets.
imagePullSecrets: []

# Replacements for the default images of users' workloads. "kingpost images" lists the defaults. The engine
# Streamline has none, so a cluster of it needs an image here or in its spec.
relatedImages:
  router: ""
  envoy: ""
  streamline: ""
  kafka: ""

# One leads and the others stand by. More than one get a disruption budget.
replicas: 1

# debug, info, warn or error.
logLevel: info

resources:
  requests: {cpu: 20m, memory: 64Mi}
  limits: {memory: 256Mi}

# Where the manager runs. The Platform's spec.scheduling places the controllers.
nodeSelector: {}
tolerations: []
affinity: {}
topologySpreadConstraints: []
priorityClassName: ""

podLabels: {}
podAnnotations: {}

# The default for the Platform's spec.proxy. Loopback, Services and the API server are added to noProxy.
proxy:
  httpProxy: ""
  httpsProxy: ""
  noProxy: ""

# Further variables for the manager and the uninstall hook, as a container lists them.
env: []

# Gives the cluster's admin, edit and view roles the five kinds that users write.
userRoles: true
