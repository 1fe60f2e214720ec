---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.23.0
  name: streamlineclusters.streaming.streamlinelabs.dev
spec:
  group: streaming.streamlinelabs.dev
  names:
    kind: StreamlineCluster
    listKind: StreamlineClusterList
    plural: streamlineclusters
    shortNames:
    - slc
    singular: streamlinecluster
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
      type: string
    name: v1alpha1
    schema:
      openAPIV3Schema:
        description: StreamlineCluster runs a replicated cluster of Apache Kafka brokers,
          or one Streamline broker.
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
            default: {}
            description: StreamlineClusterSpec describes the brokers.
            properties:
              authentication:
                description: Authentication admits only StreamlineUsers, each within
                  its ACLs and quotas.
                properties:
                  enabled:
                    description: Enabled needs Kafka, or a Streamline image that was
                      built with the feature auth. On any other, no client is let
                      in.
                    type: boolean
                type: object
              autoCreateTopics:
                description: |-
                  AutoCreateTopics lets any client create a topic by asking for it: on Streamline whatever its ACLs, and on Kafka if
                  they allow Create. Default: true, unless authentication is enabled.
                type: boolean
              autoscaling:
                description: Autoscaling lets a HorizontalPodAutoscaler set replicas.
                  It needs the engine Kafka.
                properties:
                  enabled:
                    description: Enabled hands spec.replicas to the autoscaler, so
                      leave that out of what you apply.
                    type: boolean
                  maxReplicas:
                    description: MaxReplicas is needed.
                    format: int32
                    type: integer
                  minReplicas:
                    description: MinReplicas is at least 3, which is the default.
                    format: int32
                    type: integer
                  targetCpuUtilization:
                    description: 'TargetCPUUtilization is a percentage of the request.
                      Default: 70.'
                    format: int32
                    type: integer
                  targetMemoryUtilization:
                    description: TargetMemoryUtilization is a percentage of the request.
                      By default, memory is not looked at.
                    format: int32
                    type: integer
                type: object
                x-kubernetes-validations:
                - message: minReplicas has to be at least 3, since the first three
                    brokers are the quorum
                  rule: '!has(self.enabled) || !self.enabled || !has(self.minReplicas)
                    || self.minReplicas >= 3'
                - message: maxReplicas has to be set, from minReplicas to 100
                  rule: '!has(self.enabled) || !self.enabled || has(self.maxReplicas)
                    && self.maxReplicas <= 100 && self.maxReplicas >= (has(self.minReplicas)
                    ? self.minReplicas : 3)'
                - message: a target has to be above zero
                  rule: '!has(self.enabled) || !self.enabled || (!has(self.targetCpuUtilization)
                    || self.targetCpuUtilization > 0) && (!has(self.targetMemoryUtilization)
                    || self.targetMemoryUtilization > 0)'
              engine:
                description: |-
                  Engine is the broker program, Kafka or Streamline, and cannot be changed. By default it is the one that already
                  holds the cluster's records. A new cluster is Kafka, or Streamline if it names an image.
                enum:
                - Streamline
                - Kafka
                type: string
              env:
                description: |-
                  Env is added to the broker's environment. A change to a value that it refers to restarts the broker. For Kafka,
                  a name such as KAFKA_NUM_IO_THREADS gives the setting num.io.threads.
                items:
                  description: EnvVar represents an environment variable present in
                    a Container.
                  properties:
                    name:
                      description: |-
                        Name of the environment variable.
                        May consist of any printable ASCII characters except '='.
                      type: string
                    value:
                      description: |-
                        Variable references $(VAR_NAME) are expanded
                        using the previously defined environment variables in the container and
                        any service environment variables. If a variable cannot be resolved,
                        the reference in the input string will be unchanged. Double $$ are reduced
                        to a single $, which allows for escaping the $(VAR_NAME) syntax: i.e.
                        "$$(VAR_NAME)" will produce the string literal "$(VAR_NAME)".
                        Escaped references will never be expanded, regardless of whether the variable
                        exists or not.
                        Defaults to "".
                      type: string
                    valueFrom:
                      description: Source for the environment variable's value. Cannot
                        be used if value is not empty.
                      properties:
                        configMapKeyRef:
                          description: Selects a key of a ConfigMap.
                          properties:
                            key:
                              description: |-
                                The key to select from the ConfigMap's Data field.
                                Keys in the BinaryData field are not currently propagated to container env vars.
                              type: string
                            name:
                              default: ""
                              description: |-
                                Name of the referent.
                                This field is effectively required, but due to backwards compatibility is
                                allowed to be empty. Instances of this type with an empty value here are
                                almost certainly wrong.
                                More info: https://kubernetes.io/docs/concepts/overview/working-with-objects/names/#names
                              type: string
                            optional:
                              description: Specify whether the ConfigMap or its key
                                must be defined
                              type: boolean
                          required:
                          - key
                          type: object
                          x-kubernetes-map-type: atomic
                        fieldRef:
                          description: |-
                            Selects a field of the pod: supports metadata.name, metadata.namespace, `metadata.labels['<KEY>']`, `metadata.annotations['<KEY>']`,
                            spec.nodeName, spec.serviceAccountName, status.hostIP, status.podIP, status.podIPs.
                          properties:
                            apiVersion:
                              description: Version of the schema the FieldPath is
                                written in terms of, defaults to "v1".
                              type: string
                            fieldPath:
                              description: Path of the field to select in the specified
                                API version.
                              type: string
                          required:
                          - fieldPath
                          type: object
                          x-kubernetes-map-type: atomic
                        fileKeyRef:
                          description: |-
                            FileKeyRef selects a key of the env file.
                            Requires the EnvFiles feature gate to be enabled.
                          properties:
                            key:
                              description: |-
                                The key within the env file. An invalid key will prevent the pod from starting.
                                The keys defined within a source may consist of any printable ASCII characters except '='.
                                During Alpha stage of the EnvFiles feature gate, the key size is limited to 128 characters.
                              type: string
                            optional:
                              default: false
                              description: |-
                                Specify whether the file or its key must be defined. If the file or key
                                does not exist, then the env var is not published.
                                If optional is set to true and the specified key does not exist,
                                the environment variable will not be set in the Pod's containers.

                                If optional is set to false and the specified key does not exist,
                                an error will be returned during Pod creation.
                              type: boolean
                            path:
                              description: |-
                                The path within the volume from which to select the file.
                                Must be relative and may not contain the '..' path or start with '..'.
                              type: string
                            volumeName:
                              description: The name of the volume mount containing
                                the env file.
                              type: string
                          required:
                          - key
                          - path
                          - volumeName
                          type: object
                          x-kubernetes-map-type: atomic
                        resourceFieldRef:
                          description: |-
                            Selects a resource of the container: only resources limits and requests
                            (limits.cpu, limits.memory, limits.ephemeral-storage, requests.cpu, requests.memory and requests.ephemeral-storage) are currently supported.
                          properties:
                            containerName:
                              description: 'Container name: required for volumes,
                                optional for env vars'
                              type: string
                            divisor:
                              anyOf:
                              - type: integer
                              - type: string
                              description: Specifies the output format of the exposed
                                resources, defaults to "1"
                              maxLength: 32
                              pattern: ^[0-9]*\.?[0-9]+([KMGTPE]i|[numkMGTPE]|[eE][-+]?[0-9]{1,2})?$
                              x-kubernetes-int-or-string: true
                            resource:
                              description: 'Required: resource to select'
                              type: string
                          required:
                          - resource
                          type: object
                          x-kubernetes-map-type: atomic
                        secretKeyRef:
                          description: Selects a key of a secret in the pod's namespace
                          properties:
                            key:
                              description: The key of the secret to select from.  Must
                                be a valid secret key.
                              type: string
                            name:
                              default: ""
                              description: |-
                                Name of the referent.
                                This field is effectively required, but due to backwards compatibility is
                                allowed to be empty. Instances of this type with an empty value here are
                                almost certainly wrong.
                                More info: https://kubernetes.io/docs/concepts/overview/working-with-objects/names/#names
                              type: string
                            optional:
                              description: Specify whether the Secret or its key must
                                be defined
                              type: boolean
                          required:
                          - key
                          type: object
                          x-kubernetes-map-type: atomic
                      type: object
                  required:
                  - name
                  type: object
                type: array
                x-kubernetes-list-map-keys:
                - name
                x-kubernetes-list-type: map
              httpPort:
                description: 'HTTPPort is the broker''s HTTP port. It has no authentication,
                  so it is open only inside the pod. Default: 9094.'
                format: int32
                maximum: 65535
                minimum: 1024
                type: integer
              image:
                description: |-
                  Image is the broker's image. Kafka's default is recorded in status and kept for good. Streamline has a default
                  only where the manager has RELATED_IMAGE_STREAMLINE; elsewhere a cluster keeps the image that it last ran.
                type: string
              imagePullPolicy:
                description: 'ImagePullPolicy is for the broker''s image. Default:
                  IfNotPresent.'
                enum:
                - Always
                - IfNotPresent
                - Never
                type: string
              kafkaPort:
                description: 'KafkaPort is the port for clients. Default: 9092.'
                format: int32
                maximum: 65535
                minimum: 1024
                type: integer
              logLevel:
                description: 'LogLevel is the broker''s log level. Default: info.'
                enum:
                - trace
                - debug
                - info
                - warn
                - error
                type: string
              metadataVersion:
                description: |-
                  MetadataVersion holds Kafka's metadata at a version, so that the image of that version can return. By default, it
                  is raised to the image's once every broker runs that. It cannot be lowered.
                enum:
                - "4.2"
                - "4.3"
                type: string
              metricsEnabled:
                description: |-
                  MetricsEnabled serves the sidecar's metrics on port 9404, with a ServiceMonitor. For Kafka, the controller
                  serves the cluster's metrics with its own. Default: true.
                type: boolean
              nodeSelector:
                additionalProperties:
                  type: string
                description: NodeSelector limits the nodes that a broker may run on.
                type: object
              podAntiAffinity:
                description: 'PodAntiAffinity asks the scheduler to keep this cluster''s
                  brokers on different nodes. Default: true.'
                type: boolean
              rackAwareness:
                description: RackAwareness spreads the brokers over zones, and Kafka's
                  replicas too.
                properties:
                  enabled:
                    description: Enabled also keeps a broker off the nodes that lack
                      the label.
                    type: boolean
                  topologyKey:
                    description: 'TopologyKey is the nodes'' label. Default: topology.kubernetes.io/zone.'
                    type: string
                type: object
              raftPort:
                description: RaftPort can only be 9095. Kafka's controllers use it;
                  in a Streamline pod, nothing listens on it.
                format: int32
                type: integer
                x-kubernetes-validations:
                - message: can only be 9095; leave it out
                  rule: self == 9095
              rebalance:
                description: Rebalance says how replicas move between Kafka's brokers.
                properties:
                  bytesPerSecond:
                    description: |-
                      BytesPerSecond limits what each broker sends, and what it receives, for moves. A move never ends if its partitions
                      are written to faster. Default: 52428800, which is 50 MiB.
                    format: int64
                    minimum: 1
                    type: integer
                type: object
              replicas:
                description: |-
                  Replicas is the number of brokers. Default: 3 for Kafka, and 1 for Streamline. The Streamline broker cannot
                  replicate, so a larger number still runs one, and the cluster is Available but not Ready.
                format: int32
                minimum: 1
                type: integer
              replication:
                description: Replication to other clusters cannot be enabled.
                properties:
                  enabled:
                    type: boolean
                type: object
                x-kubernetes-preserve-unknown-fields: true
                x-kubernetes-validations:
                - message: neither engine replicates to another cluster
                  rule: '!has(self.enabled) || !self.enabled'
              resources:
                description: Resources sizes the broker. By default it has no requests
                  and no limits.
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
              serviceAccountName:
                description: ServiceAccountName is the pods' account. Its token is
                  not mounted.
                maxLength: 253
                pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                type: string
              sidecar:
                description: Sidecar is the container in front of the broker, through
                  which clients connect.
                properties:
                  resources:
                    description: Resources sizes it. By default it requests 10m of
                      CPU and 32Mi of memory, and has no limits.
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
              storage:
                description: Storage is each broker's volume. Its claim outlives the
                  StreamlineCluster.
                properties:
                  accessModes:
                    description: AccessModes defaults to ReadWriteOnce.
                    items:
                      enum:
                      - ReadWriteOnce
                      - ReadWriteOncePod
                      - ReadWriteMany
                      type: string
                    type: array
                    x-kubernetes-list-type: set
                  size:
                    description: 'Size can grow, where the storage class allows it.
                      Default: 10Gi, or that of a claim that is already there.'
                    maxLength: 24
                    pattern: ^([1-9][0-9]*(\.[0-9]+)?|0\.[0-9]*[1-9][0-9]*)([KMGTPE]i|[kMGTPE])?$
                    type: string
                  storageClassName:
                    description: StorageClassName defaults to the cluster's default
                      class.
                    maxLength: 253
                    type: string
                type: object
              tls:
                description: TLS configures encryption on the Kafka port.
                properties:
                  caSecretName:
                    description: CASecretName is a Secret whose ca.crt vouches for
                      clients' certificates, beside those that Kingpost issues.
                    maxLength: 253
                    pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                    type: string
                  enabled:
                    description: Enabled makes the port serve TLS, and no plain text.
                    type: boolean
                  insecureSkipVerify:
                    description: InsecureSkipVerify must be false.
                    type: boolean
                    x-kubernetes-validations:
                    - message: 'there is nothing to skip: Kingpost trusts exactly
                        the certificate that it gave the broker'
                      rule: '!self'
                  mtlsEnabled:
                    description: MTLSEnabled refuses a client that shows no certificate.
                    type: boolean
                  secretName:
                    description: |-
                      SecretName is a Secret with tls.crt and tls.key, and optionally ca.crt. By default, Kingpost issues and renews a
                      certificate from the cluster's own authority.
                    maxLength: 253
                    pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                    type: string
                type: object
                x-kubernetes-validations:
                - message: mtlsEnabled needs enabled
                  rule: '!has(self.mtlsEnabled) || !self.mtlsEnabled || has(self.enabled)
                    && self.enabled'
              tolerations:
                description: Tolerations let a broker onto tainted nodes.
                items:
                  description: |-
                    The pod this Toleration is attached to tolerates any taint that matches
                    the triple <key,value,effect> using the matching operator <operator>.
                  properties:
                    effect:
                      description: |-
                        Effect indicates the taint effect to match. Empty means match all taint effects.
                        When specified, allowed values are NoSchedule, PreferNoSchedule and NoExecute.
                      type: string
                    key:
                      description: |-
                        Key is the taint key that the toleration applies to. Empty means match all taint keys.
                        If the key is empty, operator must be Exists; this combination means to match all values and all keys.
                      type: string
                    operator:
                      description: |-
                        Operator represents a key's relationship to the value.
                        Valid operators are Exists, Equal, Lt, and Gt. Defaults to Equal.
                        Exists is equivalent to wildcard for value, so that a pod can
                        tolerate all taints of a particular category.
                        Lt and Gt perform numeric comparisons (requires feature gate TaintTolerationComparisonOperators).
                      type: string
                    tolerationSeconds:
                      description: |-
                        TolerationSeconds represents the period of time the toleration (which must be
                        of effect NoExecute, otherwise this field is ignored) tolerates the taint. By default,
                        it is not set, which means tolerate the taint forever (do not evict). Zero and
                        negative values will be treated as 0 (evict immediately) by the system.
                      format: int64
                      type: integer
                    value:
                      description: |-
                        Value is the taint value the toleration matches to.
                        If the operator is Exists, the value should be empty, otherwise just a regular string.
                      type: string
                  type: object
                type: array
                x-kubernetes-list-type: atomic
              updateStrategy:
                description: UpdateStrategy says when a broker takes a change.
                properties:
                  maxUnavailable:
                    description: MaxUnavailable can only be 1.
                    format: int32
                    type: integer
                    x-kubernetes-validations:
                    - message: brokers restart one at a time
                      rule: self == 1
                  type:
                    description: Type is RollingUpdate, the default, or OnDelete,
                      under which a change waits until the pod is deleted.
                    enum:
                    - RollingUpdate
                    - OnDelete
                    type: string
                type: object
            type: object
            x-kubernetes-validations:
            - message: 'spec.autoscaling needs engine: Kafka; the Streamline broker
                cannot replicate, so there is nothing to scale'
              rule: '!has(self.engine) || self.engine == ''Kafka'' || !has(self.autoscaling)
                || !has(self.autoscaling.enabled) || !self.autoscaling.enabled'
            - message: 'spec.metadataVersion and spec.rebalance need engine: Kafka'
              rule: '!has(self.engine) || self.engine == ''Kafka'' || !has(self.metadataVersion)
                && !has(self.rebalance)'
            - message: spec.httpPort and spec.sidecar are for the engine Streamline;
                Kafka has neither
              rule: '!has(self.engine) || self.engine != ''Kafka'' || !has(self.httpPort)
                && !has(self.sidecar)'
            - message: spec.replicas can be at most 100
              rule: '!has(self.engine) || self.engine != ''Kafka'' || !has(self.replicas)
                || self.replicas <= 100'
          status:
            default:
              observedGeneration: -1
            description: StreamlineClusterStatus is what was observed of the broker
              and its objects.
            properties:
              appliedGeneration:
                description: AppliedGeneration is the last generation of the spec
                  that the pod template was drawn from, or -1 if that is not known.
                format: int64
                type: integer
              bootstrapServers:
                description: BootstrapServers is the address to give a client.
                type: string
              brokerEndpoints:
                description: BrokerEndpoints lists the host and port of each ready
                  broker.
                items:
                  type: string
                type: array
                x-kubernetes-list-type: atomic
              certificate:
                description: Certificate is the one that the broker serves.
                properties:
                  notAfter:
                    description: NotAfter is when it expires.
                    format: date-time
                    type: string
                  serialNumber:
                    description: SerialNumber is in hexadecimal.
                    type: string
                required:
                - notAfter
                - serialNumber
                type: object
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
              defaultImage:
                description: DefaultImage is the one that a Kafka cluster keeps while
                  spec.image is not set.
                type: string
              emptyBrokers:
                description: EmptyBrokers lists the Kafka brokers that were found
                  with an empty volume, and have not yet joined again.
                items:
                  format: int32
                  type: integer
                type: array
                x-kubernetes-list-type: atomic
              engine:
                description: Engine is the broker program that holds the cluster's
                  records.
                type: string
              image:
                description: Image is the broker's image, as chosen for this generation
                  of the spec.
                type: string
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
              keptTopics:
                description: |-
                  KeptTopics lists the topics that still have records although their StreamlineTopic was deleted. A new
                  StreamlineTopic with the topic's name adopts it.
                items:
                  type: string
                type: array
                x-kubernetes-list-type: atomic
              lastProgress:
                description: LastProgress is present while the resource waits. After
                  ten minutes without progress, the resource is Stalled.
                properties:
                  rollout:
                    description: Rollout says how far the resource's pods had come
                      by then, if it has any.
                    type: string
                  time:
                    description: Time is when the wait began, the spec changed or
                      the rollout took a step, whichever came last.
                    format: date-time
                    type: string
                type: object
              leaderId:
                description: LeaderID is the broker that the cluster names as its
                  controller.
                format: int32
                type: integer
              losses:
                description: Losses lists what was lost, oldest first, until a person
                  acknowledges it.
                items:
                  description: Loss is one occasion on which data went missing.
                  properties:
                    id:
                      description: ID is the value for the annotation kingpost.io/acknowledge-loss.
                      type: string
                    message:
                      description: Message says what was lost.
                      type: string
                    reason:
                      description: Reason is VolumeReplaced, RecordsLost, TopicRecreated
                        or OffsetsLost.
                      type: string
                    time:
                      description: Time is when Kingpost noticed the loss.
                      format: date-time
                      type: string
                    topics:
                      description: Topics names the first 200 topics that a cluster's
                        loss touches.
                      items:
                        type: string
                      type: array
                      x-kubernetes-list-type: atomic
                  required:
                  - id
                  - message
                  - reason
                  - time
                  type: object
                type: array
                x-kubernetes-list-type: atomic
              metadataVersion:
                description: MetadataVersion is the one that Kafka has. No older image
                  can run the cluster.
                type: string
              observedGeneration:
                description: ObservedGeneration is the generation that this status
                  describes, or -1 before the first report.
                format: int64
                type: integer
              phase:
                description: Phase is Pending, Running, Scaling, Upgrading, Failed
                  or Terminating.
                type: string
              readyReplicas:
                description: ReadyReplicas is the number of brokers that answer on
                  the Kafka port.
                format: int32
                type: integer
              replicas:
                description: Replicas is the number of broker pods that exist.
                format: int32
                type: integer
              selector:
                description: Selector finds the pods of a Kafka cluster, for an autoscaler.
                type: string
              sidecarImage:
                description: SidecarImage is the sidecar's image in the pod template.
                type: string
              spreadOver:
                description: SpreadOver is the number of Kafka brokers over which
                  the partitions were last spread.
                format: int32
                type: integer
              volume:
                description: Volume is the one on which the Streamline broker last
                  served.
                properties:
                  id:
                    description: ID is the one that Kingpost wrote on the volume.
                      A pod of Kingpost 0.1 writes none.
                    type: string
                  name:
                    description: Name is that of the PersistentVolume.
                    type: string
                  reportedLosses:
                    description: ReportedLosses counts the losses that were found
                      on the volume and have been added to status.losses.
                    format: int32
                    type: integer
                type: object
              voters:
                description: Voters is the number of brokers that Kafka's quorum was
                  last seen to have.
                format: int32
                type: integer
            type: object
        type: object
        x-kubernetes-validations:
        - message: 'metadata.name also names a StatefulSet and its Services: use at
            most 52 lower-case letters, digits and dashes, and start with a letter'
          rule: self.metadata.name.matches('^[a-z]([-a-z0-9]{0,50}[a-z0-9])?$')
        - message: spec.engine cannot be changed, since records do not move between
            engines; create another cluster
          rule: '!has(oldSelf.spec.engine) || (has(self.spec.engine) ? self.spec.engine
            == oldSelf.spec.engine : oldSelf.spec.engine == ''Streamline'') || has(oldSelf.status)
            && has(oldSelf.status.engine) && (!has(self.spec.engine) || self.spec.engine
            == oldSelf.status.engine)'
    served: true
    storage: true
    subresources:
      scale:
        labelSelectorPath: .status.selector
        specReplicasPath: .spec.replicas
        statusReplicasPath: .status.replicas
      status: {}
