---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.23.0
  name: streamlineusers.streaming.streamlinelabs.dev
spec:
  group: streaming.streamlinelabs.dev
  names:
    kind: StreamlineUser
    listKind: StreamlineUserList
    plural: streamlineusers
    shortNames:
    - slu
    singular: streamlineuser
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .spec.clusterRef
      name: Cluster
      type: string
    - jsonPath: .spec.authentication.type
      name: Authentication
      type: string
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
        description: StreamlineUser gives an application a login to a StreamlineCluster,
          and a Secret to connect with.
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
            description: StreamlineUserSpec describes a user, whose name is that of
              the resource.
            properties:
              acls:
                description: ACLs say what the user may do. What none allows is denied.
                items:
                  description: ACL allows or denies operations on a resource.
                  properties:
                    effect:
                      description: Effect is allow, which is the default, or deny,
                        which wins.
                      enum:
                      - allow
                      - deny
                      type: string
                    name:
                      description: ResourceName is the name of a topic, a group or
                        a transactional ID, or a star for all. A cluster needs none.
                      maxLength: 255
                      type: string
                    operations:
                      items:
                        description: Operation is what an ACL allows or denies.
                        enum:
                        - Read
                        - Write
                        - Create
                        - Delete
                        - Alter
                        - Describe
                        - DescribeConfigs
                        - AlterConfigs
                        - IdempotentWrite
                        - All
                        - read
                        - write
                        - create
                        - delete
                        - alter
                        - describe
                        - describe-configs
                        - describeConfigs
                        - alter-configs
                        - alterConfigs
                        - idempotent-write
                        - idempotentWrite
                        - all
                        type: string
                      maxItems: 16
                      minItems: 1
                      type: array
                      x-kubernetes-list-type: atomic
                    patternType:
                      description: PatternType says whether an ACL's name is whole,
                        which is the default, or a prefix.
                      enum:
                      - literal
                      - prefixed
                      type: string
                    resource:
                      description: ResourceType is what an ACL is about.
                      enum:
                      - Topic
                      - Group
                      - Cluster
                      - TransactionalId
                      - topic
                      - group
                      - cluster
                      - transactional-id
                      - transactionalId
                      type: string
                  required:
                  - operations
                  - resource
                  type: object
                maxItems: 256
                type: array
                x-kubernetes-list-type: atomic
              authentication:
                description: Authentication says how the user logs in.
                properties:
                  credentials:
                    description: Credentials says where the password or the certificate
                      is.
                    properties:
                      key:
                        description: 'Key is the password''s key in the Secret. Default:
                          password.'
                        maxLength: 253
                        pattern: ^[-_a-zA-Z0-9][-._a-zA-Z0-9]*$
                        type: string
                      secretRef:
                        description: |-
                          SecretRef is a Secret with the password, or with tls.crt and tls.key. The default, <name>-credentials, is
                          generated if it does not exist.
                        maxLength: 253
                        pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                        type: string
                      value:
                        description: Value is refused.
                        type: string
                        x-kubernetes-validations:
                        - message: whoever may read this resource could read the password;
                            put it in a Secret, and name that in secretRef
                          rule: "false"
                    type: object
                  type:
                    description: Type is scram-sha-256, scram-sha-512, plain or tlsClientAuth.
                      The last two need a cluster with TLS.
                    enum:
                    - scram-sha-256
                    - scram-sha-512
                    - plain
                    - tlsClientAuth
                    - scram-sha256
                    - scram-sha512
                    - tls-client-auth
                    type: string
                required:
                - type
                type: object
              authorization:
                description: Authorization is another place for ACLs. Both lists apply.
                properties:
                  acls:
                    items:
                      description: AuthorizationACL is an ACL in another spelling.
                      properties:
                        operations:
                          items:
                            description: Operation is what an ACL allows or denies.
                            enum:
                            - Read
                            - Write
                            - Create
                            - Delete
                            - Alter
                            - Describe
                            - DescribeConfigs
                            - AlterConfigs
                            - IdempotentWrite
                            - All
                            - read
                            - write
                            - create
                            - delete
                            - alter
                            - describe
                            - describe-configs
                            - describeConfigs
                            - alter-configs
                            - alterConfigs
                            - idempotent-write
                            - idempotentWrite
                            - all
                            type: string
                          maxItems: 16
                          minItems: 1
                          type: array
                          x-kubernetes-list-type: atomic
                        patternType:
                          description: PatternType says whether an ACL's name is whole,
                            which is the default, or a prefix.
                          enum:
                          - literal
                          - prefixed
                          type: string
                        permission:
                          description: Effect is allow, which is the default, or deny,
                            which wins.
                          enum:
                          - allow
                          - deny
                          type: string
                        resourceName:
                          description: ResourceName is the name of a topic, a group
                            or a transactional ID, or a star for all. A cluster needs
                            none.
                          maxLength: 255
                          type: string
                        resourceType:
                          description: ResourceType is what an ACL is about.
                          enum:
                          - Topic
                          - Group
                          - Cluster
                          - TransactionalId
                          - topic
                          - group
                          - cluster
                          - transactional-id
                          - transactionalId
                          type: string
                      required:
                      - operations
                      - resourceType
                      type: object
                    maxItems: 256
                    type: array
                    x-kubernetes-list-type: atomic
                  roles:
                    description: Roles must be empty.
                    items:
                      type: string
                    type: array
                    x-kubernetes-list-type: atomic
                    x-kubernetes-validations:
                    - message: the broker has no way to switch roles on; use ACLs
                      rule: size(self) == 0
                  type:
                    description: Type can only be simple.
                    enum:
                    - simple
                    - rbac
                    type: string
                    x-kubernetes-validations:
                    - message: the broker has no way to switch roles on; use ACLs
                      rule: self == 'simple'
                type: object
              clusterRef:
                description: ClusterRef is the StreamlineCluster.
                maxLength: 253
                pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                type: string
                x-kubernetes-validations:
                - message: cannot be changed; create another user for the other cluster
                  rule: self == oldSelf
              quotas:
                description: Quotas slow the user down, over all its connections to
                  a broker.
                properties:
                  connectionRate:
                    description: ConnectionRate limits the user's new connections.
                      Kafka has no such quota.
                    format: int64
                    minimum: 1
                    type: integer
                  consumerByteRate:
                    description: ConsumerByteRate limits the bytes that the user reads.
                    format: int64
                    minimum: 1
                    type: integer
                  producerByteRate:
                    description: ProducerByteRate limits the bytes that the user writes.
                    format: int64
                    minimum: 1
                    type: integer
                  requestRate:
                    description: RequestRate limits the user's requests. Kafka has
                      no such quota.
                    format: int64
                    minimum: 1
                    type: integer
                type: object
            required:
            - authentication
            - clusterRef
            type: object
          status:
            default:
              observedGeneration: -1
            description: StreamlineUserStatus is what was observed of the user.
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
              connectionSecret:
                description: ConnectionSecret is the Secret for an application to
                  mount.
                type: string
              credentialsSecret:
                description: CredentialsSecret is the Secret from which the password
                  or the certificate is read.
                type: string
              credentialsSource:
                description: CredentialsSource is Generated or Referenced. A Secret
                  that was referenced is not generated when it goes missing.
                type: string
              errorMessage:
                description: ErrorMessage is the cause of the phase Failed.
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
              observedGeneration:
                description: ObservedGeneration is the generation that this status
                  describes, or -1 before the first report.
                format: int64
                type: integer
              phase:
                description: Phase is Pending, Ready, Updating, Failed or Terminating.
                type: string
              ready:
                description: Ready is the status of that condition.
                type: boolean
              username:
                description: Username is the name to log in with.
                type: string
            type: object
        required:
        - spec
        type: object
        x-kubernetes-validations:
        - message: 'metadata.name is the user''s name, and has to fit a certificate:
            use at most 64 characters'
          rule: size(self.metadata.name) <= 64
    served: true
    storage: true
    subresources:
      status: {}
