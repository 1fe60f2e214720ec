---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.23.0
  name: streamlines.components.kingpost.io
spec:
  group: components.kingpost.io
  names:
    kind: Streamline
    listKind: StreamlineList
    plural: streamlines
    singular: streamline
  scope: Cluster
  versions:
  - additionalPrinterColumns:
    - jsonPath: .status.phase
      name: Phase
      type: string
    - jsonPath: .status.version
      name: Version
      type: string
    - jsonPath: .status.conditions[?(@.type=="Ready")].message
      name: Message
      type: string
    name: v1alpha1
    schema:
      openAPIV3Schema:
        description: 'Streamline is internal: the Platform writes it and reverts any
          edit. Change spec.components.streamline there.'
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
            description: StreamlineSpec is the component's block in the Platform,
              with the shared settings resolved into it.
            properties:
              images:
                description: Images says where images are pulled from, for the controllers
                  and for users' workloads.
                properties:
                  mirrors:
                    description: Mirrors rewrite images' names. The longest source
                      that fits wins, and tags and digests are kept.
                    items:
                      description: Mirror says that the images below one name are
                        served below another.
                      properties:
                        mirror:
                          description: Mirror takes the place of Source.
                          maxLength: 200
                          pattern: ^(localhost(:[0-9]+)?|[a-z0-9-]+(\.[a-z0-9-]+)+(:[0-9]+)?|[a-z0-9-]+:[0-9]+)(/[a-z0-9]+([._-]+[a-z0-9]+)*)*$
                          type: string
                        source:
                          description: Source is a registry, or a path in one, such
                            as ghcr.io or docker.io/library.
                          maxLength: 200
                          pattern: ^(localhost(:[0-9]+)?|[a-z0-9-]+(\.[a-z0-9-]+)+(:[0-9]+)?|[a-z0-9-]+:[0-9]+)(/[a-z0-9]+([._-]+[a-z0-9]+)*)*$
                          type: string
                      required:
                      - mirror
                      - source
                      type: object
                    maxItems: 64
                    type: array
                    x-kubernetes-list-map-keys:
                    - source
                    x-kubernetes-list-type: map
                  pullSecrets:
                    description: PullSecrets go on every pod. Each namespace needs
                      its own Secret of that name; Kingpost never copies one.
                    items:
                      description: PullSecret names a Secret with a registry's credentials.
                      properties:
                        name:
                          maxLength: 253
                          pattern: ^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$
                          type: string
                      required:
                      - name
                      type: object
                    maxItems: 16
                    type: array
                    x-kubernetes-list-map-keys:
                    - name
                    x-kubernetes-list-type: map
                type: object
              logLevel:
                description: 'LogLevel is the controller''s log level. Default: info.'
                enum:
                - debug
                - info
                - warn
                - error
                type: string
              managementState:
                description: |-
                  ManagementState is Managed (installed and repaired), Unmanaged (left as it is, and only observed) or Removed
                  (the controller goes; its CRDs, users' resources and their workloads stay).
                enum:
                - Managed
                - Unmanaged
                - Removed
                type: string
              monitoring:
                description: Monitoring says who may read the metrics, and controls
                  the objects for the Prometheus operator.
                properties:
                  from:
                    description: |-
                      From lists who may reach the metrics ports, as a NetworkPolicy does, whatever the managementState. A router's and a
                      broker's also admit their own namespace. Default: Kingpost's namespace, monitoring, openshift-monitoring,
                      openshift-user-workload-monitoring, and any namespace with the label metrics=enabled.
                    items:
                      description: |-
                        NetworkPolicyPeer describes a peer to allow traffic to/from. Only certain combinations of
                        fields are allowed
                      properties:
                        ipBlock:
                          description: |-
                            ipBlock defines policy on a particular IPBlock. If this field is set then
                            neither of the other fields can be.
                          properties:
                            cidr:
                              description: |-
                                cidr is a string representing the IPBlock
                                Valid examples are "192.168.1.0/24" or "2001:db8::/64"
                              type: string
                            except:
                              description: |-
                                except is a slice of CIDRs that should not be included within an IPBlock
                                Valid examples are "192.168.1.0/24" or "2001:db8::/64"
                                Except values will be rejected if they are outside the cidr range
                              items:
                                type: string
                              type: array
                              x-kubernetes-list-type: atomic
                          required:
                          - cidr
                          type: object
                        namespaceSelector:
                          description: |-
                            namespaceSelector selects namespaces using cluster-scoped labels. This field follows
                            standard label selector semantics; if present but empty, it selects all namespaces.

                            If podSelector is also set, then the NetworkPolicyPeer as a whole selects
                            the pods matching podSelector in the namespaces selected by namespaceSelector.
                            Otherwise it selects all pods in the namespaces selected by namespaceSelector.
                          properties:
                            matchExpressions:
                              description: matchExpressions is a list of label selector
                                requirements. The requirements are ANDed.
                              items:
                                description: |-
                                  A label selector requirement is a selector that contains values, a key, and an operator that
                                  relates the key and values.
                                properties:
                                  key:
                                    description: key is the label key that the selector
                                      applies to.
                                    type: string
                                  operator:
                                    description: |-
                                      operator represents a key's relationship to a set of values.
                                      Valid operators are In, NotIn, Exists and DoesNotExist.
                                    type: string
                                  values:
                                    description: |-
                                      values is an array of string values. If the operator is In or NotIn,
                                      the values array must be non-empty. If the operator is Exists or DoesNotExist,
                                      the values array must be empty. This array is replaced during a strategic
                                      merge patch.
                                    items:
                                      type: string
                                    type: array
                                    x-kubernetes-list-type: atomic
                                required:
                                - key
                                - operator
                                type: object
                              type: array
                              x-kubernetes-list-type: atomic
                            matchLabels:
                              additionalProperties:
                                type: string
                              description: |-
                                matchLabels is a map of {key,value} pairs. A single {key,value} in the matchLabels
                                map is equivalent to an element of matchExpressions, whose key field is "key", the
                                operator is "In", and the values array contains only "value". The requirements are ANDed.
                              type: object
                          type: object
                          x-kubernetes-map-type: atomic
                        podSelector:
                          description: |-
                            podSelector is a label selector which selects pods. This field follows standard label
                            selector semantics; if present but empty, it selects all pods.

                            If namespaceSelector is also set, then the NetworkPolicyPeer as a whole selects
                            the pods matching podSelector in the Namespaces selected by NamespaceSelector.
                            Otherwise it selects the pods matching podSelector in the policy's own namespace.
                          properties:
                            matchExpressions:
                              description: matchExpressions is a list of label selector
                                requirements. The requirements are ANDed.
                              items:
                                description: |-
                                  A label selector requirement is a selector that contains values, a key, and an operator that
                                  relates the key and values.
                                properties:
                                  key:
                                    description: key is the label key that the selector
                                      applies to.
                                    type: string
                                  operator:
                                    description: |-
                                      operator represents a key's relationship to a set of values.
                                      Valid operators are In, NotIn, Exists and DoesNotExist.
                                    type: string
                                  values:
                                    description: |-
                                      values is an array of string values. If the operator is In or NotIn,
                                      the values array must be non-empty. If the operator is Exists or DoesNotExist,
                                      the values array must be empty. This array is replaced during a strategic
                                      merge patch.
                                    items:
                                      type: string
                                    type: array
                                    x-kubernetes-list-type: atomic
                                required:
                                - key
                                - operator
                                type: object
                              type: array
                              x-kubernetes-list-type: atomic
                            matchLabels:
                              additionalProperties:
                                type: string
                              description: |-
                                matchLabels is a map of {key,value} pairs. A single {key,value} in the matchLabels
                                map is equivalent to an element of matchExpressions, whose key field is "key", the
                                operator is "In", and the values array contains only "value". The requirements are ANDed.
                              type: object
                          type: object
                          x-kubernetes-map-type: atomic
                      type: object
                    maxItems: 64
                    minItems: 1
                    type: array
                    x-kubernetes-list-type: atomic
                  interval:
                    description: 'Interval is the time between scrapes, such as 15s
                      or 1m30s. Default: 30s.'
                    maxLength: 16
                    pattern: ^([1-9][0-9]*h([0-9]+m)?([0-9]+s)?|[1-9][0-9]*m([0-9]+s)?|[1-9][0-9]*s)$
                    type: string
                  labels:
                    additionalProperties:
                      type: string
                    description: Labels go on these objects, for a Prometheus to select
                      them by.
                    type: object
                  managementState:
                    description: ManagementState is Managed (the default), Unmanaged
                      (left as they are) or Removed.
                    enum:
                    - Managed
                    - Unmanaged
                    - Removed
                    type: string
                type: object
              patches:
                description: |-
                  Patches are kustomize patches on the component's objects, applied in order and after all other settings. What
                  they patch may change in any release.
                items:
                  description: Patch is one entry of a kustomization's patches.
                  properties:
                    patch:
                      description: Patch is a strategic merge patch or a JSON patch,
                        as YAML or JSON.
                      maxLength: 32768
                      minLength: 1
                      type: string
                    target:
                      description: Target selects the objects. A strategic merge patch
                        that names its object needs none.
                      properties:
                        annotationSelector:
                          type: string
                        group:
                          type: string
                        kind:
                          type: string
                        labelSelector:
                          type: string
                        name:
                          type: string
                        namespace:
                          type: string
                        version:
                          type: string
                      type: object
                  required:
                  - patch
                  type: object
                maxItems: 32
                type: array
                x-kubernetes-list-type: atomic
              proxy:
                description: 'Proxy reaches the controllers and every pod that calls
                  out. Default: the manager''s own environment.'
                properties:
                  httpProxy:
                    description: HTTPProxy is the proxy's URL for plain HTTP.
                    maxLength: 2048
                    type: string
                  httpsProxy:
                    description: HTTPSProxy is the proxy's URL for HTTPS.
                    maxLength: 2048
                    type: string
                  noProxy:
                    description: NoProxy lists, with commas, what is reached directly.
                      Loopback, Services and the API server are always added.
                    maxLength: 16384
                    type: string
                  shareCredentials:
                    description: |-
                      ShareCredentials lets the user name and password in the URLs reach tenants' namespaces: in a Secret, for the pods
                      that download models. Whoever has edit there can then read them. By default, those pods get the URLs without them.
                    type: boolean
                type: object
              replicas:
                description: 'Replicas is the number of controller pods. One leads
                  and the others stand by. Default: 1.'
                format: int32
                minimum: 0
                type: integer
              resources:
                description: Resources sizes the controller's container.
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
              scheduling:
                description: Scheduling overrides the Platform's, field by field.
                properties:
                  nodeSelector:
                    additionalProperties:
                      type: string
                    description: NodeSelector lists the labels that a node must have.
                    type: object
                  priorityClassName:
                    description: PriorityClassName names a PriorityClass.
                    maxLength: 253
                    type: string
                  tolerations:
                    description: Tolerations lists the taints that a node may have.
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
                type: object
              trustedCABundle:
                description: TrustedCABundle holds PEM certificates that those same
                  pods trust beside their images' own.
                maxLength: 524288
                type: string
            required:
            - managementState
            type: object
          status:
            default:
              observedGeneration: -1
            description: Status is the status of every internal kind, and all that
              the Platform knows of a component.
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
                description: Inventory lists the objects that the component manages.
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
              namespace:
                description: Namespace holds the component's controller.
                type: string
              observedGeneration:
                description: ObservedGeneration is the generation that this status
                  describes, or -1 before the first report.
                format: int64
                type: integer
              observedImage:
                description: ObservedImage is the image that the manager was installing
                  when it wrote this status.
                type: string
              phase:
                description: Phase is Installing, Ready, Updating, Failed or Terminating.
                type: string
              routes:
                description: Routes lists the URLs at which the component answers.
                items:
                  type: string
                type: array
                x-kubernetes-list-type: atomic
              services:
                description: Services names the component's Services in that namespace.
                items:
                  type: string
                type: array
                x-kubernetes-list-type: atomic
              version:
                description: Version is the last Kingpost release that rolled out
                  completely.
                type: string
            type: object
        required:
        - spec
        type: object
        x-kubernetes-validations:
        - message: metadata.name must be 'default'
          rule: self.metadata.name == 'default'
    served: true
    storage: true
    subresources:
      status: {}
