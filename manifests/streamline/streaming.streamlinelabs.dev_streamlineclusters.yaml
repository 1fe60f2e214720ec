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
        description: StreamlineCluster runs a Streamline broker, which speaks the
          Kafka protocol.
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
            description: StreamlineClusterSpec describes the broker.
            properties:
              image:
                description: Image is the broker's image. The default is recorded
                  in status.image and kept until the spec changes.
                type: string
              imagePullPolicy:
                description: ImagePullPolicy defaults to IfNotPresent.
                enum:
                - Always
                - IfNotPresent
                - Never
                type: string
              logLevel:
                description: 'LogLevel is the broker''s log level. Default: info.'
                enum:
                - trace
                - debug
                - info
                - warn
                - error
                type: string
              podAntiAffinity:
                description: 'PodAntiAffinity asks the scheduler to keep this cluster''s
                  brokers on different nodes. Default: true.'
                type: boolean
              replicas:
                description: |-
                  Replicas is the number of brokers. The Streamline broker cannot replicate, so a larger number than the default
                  of 1 still runs one broker, and the cluster is Available but not Ready.
                format: int32
                minimum: 1
                type: integer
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
              storage:
                description: Storage is the broker's volume. Its claim outlives the
                  StreamlineCluster.
                properties:
                  size:
                    description: Size defaults to 10Gi.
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
                  enabled:
                    description: 'Enabled must be false: the port serves plain text.'
                    type: boolean
                    x-kubernetes-validations:
                    - message: TLS is not supported by this release, and the broker
                        would serve plain text
                      rule: '!self'
                type: object
            type: object
            x-kubernetes-validations:
            - message: storage cannot be changed once the cluster exists
              rule: has(self.storage) == has(oldSelf.storage) && (!has(self.storage)
                || self.storage == oldSelf.storage)
          status:
            default:
              observedGeneration: -1
            description: StreamlineClusterStatus is what was observed of the broker's
              objects.
            properties:
              brokerEndpoints:
                description: BrokerEndpoints lists the host and port of each ready
                  broker.
                items:
                  type: string
                type: array
                x-kubernetes-list-type: atomic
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
              image:
                description: Image is the image chosen for this generation of the
                  spec.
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
              observedGeneration:
                description: ObservedGeneration is the generation that this status
                  describes, or -1 before the first report.
                format: int64
                type: integer
              phase:
                description: Phase is Pending, Running, Upgrading, Failed or Terminating.
                type: string
              readyReplicas:
                description: ReadyReplicas is the number of brokers that listen on
                  the Kafka port.
                format: int32
                type: integer
              replicas:
                description: Replicas is the number of broker pods that exist.
                format: int32
                type: integer
            type: object
        type: object
        x-kubernetes-validations:
        - message: 'metadata.name also names a StatefulSet and its Services: use at
            most 52 lower-case letters, digits and dashes, and start with a letter'
          rule: self.metadata.name.matches('^[a-z]([-a-z0-9]{0,50}[a-z0-9])?$')
    served: true
    storage: true
    subresources:
      status: {}
