---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.23.0
  name: semanticrouters.vllm.ai
spec:
  group: vllm.ai
  names:
    kind: SemanticRouter
    listKind: SemanticRouterList
    plural: semanticrouters
    shortNames:
    - sr
    singular: semanticrouter
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .status.replicas
      name: Replicas
      type: integer
    - jsonPath: .status.readyReplicas
      name: Ready
      type: integer
    - jsonPath: .status.phase
      name: Phase
      type: string
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    - jsonPath: .status.conditions[?(@.type=="Ready")].message
      name: Message
      priority: 1
      type: string
    name: v1alpha1
    schema:
      openAPIV3Schema:
        description: SemanticRouter runs the vLLM Semantic Router.
        properties:
          apiVersion:
            description: |-
              APIVersion defines the versioned schema of this representation of an object.
              Servers should convert recognized schemas to the latest internal value, and
              may reject unrecognized values.
              More info: https://git.k8s.io/community/contributors/devel/sig-architecture/api-conventions.md#resources
            type: string
          kind:
            description: |-
              Kind is a string value representing the REST resource this object represents.
              Servers may infer this from the endpoint the client submits requests to.
              Cannot be updated.
              In CamelCase.
              More info: https://git.k8s.io/community/contributors/devel/sig-architecture/api-conventions.md#types-kinds
            type: string
          metadata:
            type: object
          spec:
            description: SemanticRouterSpec describes the router's pods and its configuration.
            properties:
              autoscaling:
                description: Autoscaling hands the number of pods to a HorizontalPodAutoscaler.
                properties:
                  enabled:
                    description: Enabled defaults to false.
                    type: boolean
                  maxReplicas:
                    description: MaxReplicas defaults to 10, or to minReplicas if
                      that is more.
                    format: int32
                    minimum: 1
                    type: integer
                  minReplicas:
                    description: MinReplicas defaults to 1.
                    format: int32
                    minimum: 1
                    type: integer
                  targetCPUUtilizationPercentage:
                    description: 'TargetCPUUtilizationPercentage is a share of the
                      CPU request. Default: 80.'
                    format: int32
                    minimum: 1
                    type: integer
                  targetMemoryUtilizationPercentage:
                    description: TargetMemoryUtilizationPercentage is a share of the
                      memory request. By default memory is not considered.
                    format: int32
                    minimum: 1
                    type: integer
                type: object
                x-kubernetes-validations:
                - message: minReplicas must not exceed maxReplicas
                  rule: '!has(self.minReplicas) || !has(self.maxReplicas) || self.minReplicas
                    <= self.maxReplicas'
              config:
                description: Config is the router's own configuration. A change rolls
                  the pods.
                properties:
                  observability:
                    description: Observability configures tracing.
                    properties:
                      tracing:
                        description: Tracing sends OpenTelemetry traces.
                        properties:
                          enabled:
                            description: Enabled defaults to false.
                            type: boolean
                          exporter:
                            description: Exporter says where traces go.
                            properties:
                              endpoint:
                                description: 'Endpoint is the collector''s host and
                                  gRPC port. Default: jaeger:4317.'
                                type: string
                              insecure:
                                description: 'Insecure sends traces without TLS. Default:
                                  true.'
                                type: boolean
                            type: object
                        type: object
                    type: object
                  semantic_cache:
                    description: SemanticCache answers a prompt from memory when a
                      similar one was seen. It is off unless this block is given.
                    properties:
                      enabled:
                        description: Enabled defaults to true.
                        type: boolean
                      eviction_policy:
                        description: EvictionPolicy defaults to fifo.
                        enum:
                        - fifo
                        - lru
                        - lfu
                        type: string
                      max_entries:
                        description: MaxEntries defaults to 1000.
                        format: int32
                        minimum: 1
                        type: integer
                      similarity_threshold:
                        description: 'SimilarityThreshold is how alike two prompts
                          must be to share an answer. Default: "0.8".'
                        maxLength: 24
                        pattern: ^(0(\.[0-9]+)?|1(\.0+)?)$
                        type: string
                      ttl_seconds:
                        description: 'TTLSeconds is how long an entry lives. Default:
                          3600.'
                        format: int32
                        minimum: 0
                        type: integer
                    type: object
                type: object
              image:
                description: Image is the router's image.
                properties:
                  pullPolicy:
                    description: PullPolicy defaults to IfNotPresent.
                    enum:
                    - Always
                    - IfNotPresent
                    - Never
                    type: string
                  repository:
                    description: Repository defaults to ghcr.io/vllm-project/semantic-router/extproc.
                    type: string
                  tag:
                    description: Tag defaults to v0.3.0. The configuration is written
                      in that release's format whatever the tag.
                    type: string
                type: object
              imagePullSecrets:
                description: ImagePullSecrets names Secrets in this namespace that
                  allow pulling the image.
                items:
                  description: |-
                    LocalObjectReference contains enough information to let you locate the
                    referenced object inside the same namespace.
                  properties:
                    name:
                      default: ""
                      description: |-
                        Name of the referent.
                        This field is effectively required, but due to backwards compatibility is
                        allowed to be empty. Instances of this type with an empty value here are
                        almost certainly wrong.
                        More info: https://kubernetes.io/docs/concepts/overview/working-with-objects/names/#names
                      type: string
                  type: object
                  x-kubernetes-map-type: atomic
                type: array
                x-kubernetes-list-type: atomic
              persistence:
                description: Persistence is the volume that holds downloaded models.
                properties:
                  enabled:
                    description: Enabled defaults to true. When false, models go to
                      the node's disk and each new pod downloads them again.
                    type: boolean
                  size:
                    description: Size defaults to 20Gi.
                    maxLength: 24
                    pattern: ^([1-9][0-9]*(\.[0-9]+)?|0\.[0-9]*[1-9][0-9]*)([KMGTPE]i|[kMGTPE])?$
                    type: string
                  storageClassName:
                    description: StorageClassName defaults to the cluster's default
                      class.
                    maxLength: 253
                    type: string
                type: object
                x-kubernetes-validations:
                - message: storageClassName has no effect while enabled is false
                  rule: '!has(self.enabled) || self.enabled || !has(self.storageClassName)'
              replicas:
                description: |-
                  Replicas is the number of pods, or with autoscaling the number to start from. 0 stops the router, with or
                  without autoscaling. Default: 1.
                format: int32
                minimum: 0
                type: integer
              resources:
                description: 'Resources sizes the router. Default: requests of 1 CPU
                  and 3Gi, limits of 2 CPU and 7Gi.'
                properties:
                  limits:
                    additionalProperties:
                      anyOf:
                      - type: integer
                      - type: string
                      maxLength: 32
                      pattern: ^[0-9]*\.?[0-9]+([KMGTPE]i|[numkMGTPE]|[eE][-+]?[0-9]{1,2})?$
                      x-kubernetes-int-or-string: true
                    description: Limits is the most that the container may use.
                    type: object
                  requests:
                    additionalProperties:
                      anyOf:
                      - type: integer
                      - type: string
                      maxLength: 32
                      pattern: ^[0-9]*\.?[0-9]+([KMGTPE]i|[numkMGTPE]|[eE][-+]?[0-9]{1,2})?$
                      x-kubernetes-int-or-string: true
                    description: Requests is what the scheduler reserves.
                    type: object
                type: object
            type: object
          status:
            default:
              observedGeneration: -1
            description: SemanticRouterStatus is what was observed of the router's
              objects.
            properties:
              conditions:
                description: Conditions holds Ready, Reconciling and Stalled, of which
                  exactly one is True, and the kind's own conditions.
                items:
                  description: Condition contains details for one aspect of the current
                    state of this API Resource.
                  properties:
                    lastTransitionTime:
                      description: |-
                        lastTransitionTime is the last time the condition transitioned from one status to another.
                        This should be when the underlying condition changed.  If that is not known, then using the time when the API field changed is acceptable.
                      format: date-time
                      type: string
                    message:
                      description: |-
                        message is a human readable message indicating details about the transition.
                        This may be an empty string.
                      maxLength: 32768
                      type: string
                    observedGeneration:
                      description: |-
                        observedGeneration represents the .metadata.generation that the condition was set based upon.
                        For instance, if .metadata.generation is currently 12, but the .status.conditions[x].observedGeneration is 9, the condition is out of date
                        with respect to the current state of the instance.
                      format: int64
                      minimum: 0
                      type: integer
                    reason:
                      description: |-
                        reason contains a programmatic identifier indicating the reason for the condition's last transition.
                        Producers of specific condition types may define expected values and meanings for this field,
                        and whether the values are considered a guaranteed API.
                        The value should be a CamelCase string.
                        This field may not be empty.
                      maxLength: 1024
                      minLength: 1
                      pattern: ^[A-Za-z]([A-Za-z0-9_,:]*[A-Za-z0-9_])?$
                      type: string
                    status:
                      description: status of the condition, one of True, False, Unknown.
                      enum:
                      - "True"
                      - "False"
                      - Unknown
                      type: string
                    type:
                      description: type of condition in CamelCase or in foo.example.com/CamelCase.
                      maxLength: 316
                      pattern: ^([a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*/)?(([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9])$
                      type: string
                  required:
                  - lastTransitionTime
                  - message
                  - reason
                  - status
                  - type
                  type: object
                type: array
                x-kubernetes-list-map-keys:
                - type
                x-kubernetes-list-type: map
              inventory:
                description: Inventory lists the objects that this resource manages.
                items:
                  description: InventoryEntry records one object that a resource manages.
                  properties:
                    apiVersion:
                      type: string
                    digest:
                      description: Digest fingerprints the last apply. While it holds,
                        the object needs no request.
                      type: string
                    kind:
                      type: string
                    name:
                      type: string
                    namespace:
                      type: string
                    uid:
                      description: UID is empty until the object is known to exist.
                      type: string
                  required:
                  - apiVersion
                  - kind
                  - name
                  type: object
                type: array
                x-kubernetes-list-type: atomic
              observedGeneration:
                description: ObservedGeneration is the generation that this status
                  describes, or -1 before the first report.
                format: int64
                type: integer
              phase:
                description: Phase is Running when the spec is met, else Progressing
                  when some pod is ready, else Pending.
                type: string
              readyReplicas:
                description: ReadyReplicas is the number of pods that accept connections.
                format: int32
                type: integer
              replicas:
                description: Replicas is the number of pods that exist.
                format: int32
                type: integer
            type: object
        type: object
        x-kubernetes-validations:
        - message: 'metadata.name also names a Service: use at most 63 lower-case
            letters, digits and dashes, and start with a letter'
          rule: self.metadata.name.matches('^[a-z]([-a-z0-9]{0,61}[a-z0-9])?$')
    served: true
    storage: true
    subresources:
      status: {}
