---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.23.0
  name: streamlinetopics.streaming.streamlinelabs.dev
spec:
  group: streaming.streamlinelabs.dev
  names:
    kind: StreamlineTopic
    listKind: StreamlineTopicList
    plural: streamlinetopics
    shortNames:
    - slt
    singular: streamlinetopic
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .spec.clusterRef
      name: Cluster
      type: string
    - jsonPath: .status.partitions
      name: Partitions
      type: integer
    - jsonPath: .status.replicationFactor
      name: Replication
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
        description: StreamlineTopic creates a topic in a StreamlineCluster, or adopts
          the one that is there.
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
            description: |-
              StreamlineTopicSpec describes a topic. Defaults apply when the topic is created; after that, only what is set is kept
              in force.
            properties:
              clusterRef:
                description: ClusterRef is the StreamlineCluster.
                maxLength: 253
                pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                type: string
                x-kubernetes-validations:
                - message: cannot be changed, since records do not move between clusters
                  rule: self == oldSelf
              compression:
                description: Compression is how the broker stores records. The default,
                  producer, keeps them as they came.
                enum:
                - producer
                - none
                - gzip
                - snappy
                - lz4
                - zstd
                type: string
              config:
                description: Config holds further settings.
                properties:
                  custom:
                    additionalProperties:
                      description: SettingValue is the value of a topic's setting.
                      maxLength: 256
                      type: string
                    description: Custom holds settings by their Kafka names.
                    maxProperties: 64
                    type: object
                  flushIntervalMs:
                    description: FlushIntervalMs is another spelling of flushMs.
                    format: int64
                    minimum: 1
                    type: integer
                  flushMessages:
                    description: FlushMessages is flush.messages.
                    format: int64
                    minimum: 1
                    type: integer
                  flushMs:
                    description: FlushMs is flush.ms.
                    format: int64
                    minimum: 1
                    type: integer
                  indexIntervalBytes:
                    description: IndexIntervalBytes is index.interval.bytes.
                    format: int64
                    minimum: 1
                    type: integer
                  maxMessageBytes:
                    description: MaxMessageBytes is max.message.bytes.
                    format: int64
                    minimum: 1
                    type: integer
                  minInsyncReplicas:
                    description: MinInsyncReplicas is min.insync.replicas.
                    format: int64
                    minimum: 1
                    type: integer
                  segmentBytes:
                    description: SegmentBytes is segment.bytes.
                    format: int64
                    minimum: 1
                    type: integer
                type: object
                x-kubernetes-validations:
                - message: flushMs and flushIntervalMs are one setting, and differ
                  rule: '!has(self.flushMs) || !has(self.flushIntervalMs) || self.flushMs
                    == self.flushIntervalMs'
              deletionPolicy:
                description: |-
                  DeletionPolicy says what becomes of the topic and its records when this resource is deleted: Delete or Retain.
                  By default an empty topic is deleted, and any other is kept and listed in the cluster's status.keptTopics.
                enum:
                - Delete
                - Retain
                type: string
              partitions:
                description: 'Partitions can only grow. Default: 3.'
                format: int32
                maximum: 1000
                minimum: 1
                type: integer
              replicationFactor:
                description: |-
                  ReplicationFactor defaults to 3, or the number of brokers that the cluster is to have if that is less. On Kafka, a
                  change moves replicas, and raising it to 3 removes a min.insync.replicas of 1 that this spec does not name.
                format: int32
                maximum: 32767
                minimum: 1
                type: integer
              retention:
                description: Retention says how long records stay.
                properties:
                  bytes:
                    description: 'Bytes is the size of a partition beyond which records
                      go. Default: -1.'
                    format: int64
                    minimum: -1
                    type: integer
                  cleanupPolicy:
                    description: CleanupPolicy defaults to delete.
                    enum:
                    - delete
                    - compact
                    - delete,compact
                    - compact,delete
                    type: string
                  ms:
                    description: 'Ms is the age at which records go. Default: 604800000,
                      which is 7 days.'
                    format: int64
                    minimum: -1
                    type: integer
                  retentionBytes:
                    description: RetentionBytes is another spelling of bytes.
                    format: int64
                    minimum: -1
                    type: integer
                  retentionMs:
                    description: RetentionMs is another spelling of ms.
                    format: int64
                    minimum: -1
                    type: integer
                type: object
                x-kubernetes-validations:
                - message: ms and retentionMs are one setting, and differ
                  rule: '!has(self.ms) || !has(self.retentionMs) || self.ms == self.retentionMs'
                - message: bytes and retentionBytes are one setting, and differ
                  rule: '!has(self.bytes) || !has(self.retentionBytes) || self.bytes
                    == self.retentionBytes'
              topicName:
                description: 'TopicName is for a name that an object cannot have.
                  Default: metadata.name.'
                maxLength: 249
                pattern: ^[a-zA-Z0-9._-]+$
                type: string
                x-kubernetes-validations:
                - message: may not be . or .., nor the name of one of the broker's
                    own topics
                  rule: self != '.' && self != '..' && !self.matches('^__(consumer[._]offsets|transaction[._]state|share[._]group[._]state|cluster[._]metadata|remote[._]log[._]metadata|kingpost)$')
            required:
            - clusterRef
            type: object
          status:
            default:
              observedGeneration: -1
            description: StreamlineTopicStatus is what the broker last said of the
              topic.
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
              config:
                additionalProperties:
                  type: string
                description: Config holds the broker's values for retention and for
                  each setting in the spec.
                type: object
              errorMessage:
                description: ErrorMessage is the cause of the phase Failed.
                type: string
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
              losses:
                description: |-
                  Losses lists the times at which the topic came back without its records, until the annotation
                  kingpost.io/acknowledge-loss acknowledges them.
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
              observedGeneration:
                description: ObservedGeneration is the generation that this status
                  describes, or -1 before the first report.
                format: int64
                type: integer
              partitionAssignments:
                description: PartitionAssignments shows the first 100 partitions.
                items:
                  description: PartitionAssignment says which brokers hold a partition.
                  properties:
                    isr:
                      description: ISR lists the replicas that are in sync.
                      items:
                        format: int32
                        type: integer
                      type: array
                      x-kubernetes-list-type: atomic
                    leader:
                      format: int32
                      type: integer
                    partition:
                      format: int32
                      type: integer
                    replicas:
                      items:
                        format: int32
                        type: integer
                      type: array
                      x-kubernetes-list-type: atomic
                  required:
                  - leader
                  - partition
                  type: object
                type: array
                x-kubernetes-list-type: atomic
              partitions:
                description: Partitions is the number that the topic has.
                format: int32
                type: integer
              pendingDefaults:
                description: |-
                  PendingDefaults lists the settings that are still to get their default: min.insync.replicas once the topic has
                  been raised to three replicas, and retention.ms once Kafka has taken every setting of a new topic.
                items:
                  type: string
                type: array
                x-kubernetes-list-type: atomic
              phase:
                description: Phase is Pending, Ready, Updating, Failed or Terminating.
                type: string
              ready:
                description: Ready is the status of that condition.
                type: boolean
              recordsWritten:
                description: |-
                  RecordsWritten is how many records the Streamline broker has taken for the topic, rounded down to a power of two.
                  That broker has no topic IDs, so a fall in this number is what shows that records are gone.
                format: int64
                type: integer
              replicationFactor:
                description: ReplicationFactor is the least number of replicas that
                  a partition has.
                format: int32
                type: integer
              topicID:
                description: TopicID is Kafka's ID of the topic. A topic that was
                  deleted and created again has another.
                type: string
              topicName:
                description: TopicName is set once this resource has created or adopted
                  the topic.
                type: string
            type: object
        required:
        - spec
        type: object
        x-kubernetes-validations:
        - message: metadata.name is the topic's name, which has at most 249 characters;
            or set spec.topicName
          rule: has(self.spec.topicName) || size(self.metadata.name) <= 249
        - message: spec.topicName cannot be changed, since a topic cannot be renamed
          rule: '(has(self.spec.topicName) ? self.spec.topicName : self.metadata.name)
            == (has(oldSelf.spec.topicName) ? oldSelf.spec.topicName : self.metadata.name)'
    served: true
    storage: true
    subresources:
      status: {}
