{{- /* Generated from config/ by "make manifests". Do not edit. */}}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.23.0
    helm.sh/resource-policy: keep
  labels:
    app.kubernetes.io/part-of: kingpost
  name: platforms.platform.kingpost.io
spec:
  group: platform.kingpost.io
  names:
    kind: Platform
    listKind: PlatformList
    plural: platforms
    singular: platform
  scope: Cluster
  versions:
  - additionalPrinterColumns:
    - jsonPath: .status.phase
      name: Phase
      type: string
    - jsonPath: .status.conditions[?(@.type=="Ready")].status
      name: Ready
      type: string
    - description: Users' resources that are Stalled
      jsonPath: .status.resources.failing
      name: Failing
      type: integer
    - description: Users' resources that could lose data, or are open to all
      jsonPath: .status.resources.atRisk
      name: At Risk
      type: integer
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    - jsonPath: .status.conditions[?(@.type=="Ready")].message
      name: Message
      type: string
    - jsonPath: .status.components.streamline.shared.address
      name: Kafka
      priority: 1
      type: string
    - jsonPath: .status.components.router.shared.address
      name: Models
      priority: 1
      type: string
    - jsonPath: .status.components.traefikOfficer.shared.address
      name: Metrics
      priority: 1
      type: string
    name: v1alpha1
    schema:
      openAPIV3Schema:
        description: Platform installs, upgrades and repairs Kingpost's components.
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
            description: Spec says which components run, and how.
            properties:
              components:
                description: Components holds the settings of each component. A component
                  that is left out is Removed.
                properties:
                  router:
                    description: Router runs the vLLM Semantic Router operator, which
                      serves SemanticRouter resources.
                    properties:
                      logLevel:
                        description: 'LogLevel is the controller''s log level. Default:
                          info.'
                        enum:
                        - debug
                        - info
                        - warn
                        - error
                        type: string
                      managementState:
                        description: |-
                          ManagementState says what Kingpost does with the component. Managed installs it and undoes changes to it.
                          Unmanaged leaves it as it is, and only reports its health. Removed deletes its controller, and keeps its CRDs,
                          users' resources and their workloads.
                        enum:
                        - Managed
                        - Unmanaged
                        - Removed
                        type: string
                      patches:
                        description: |-
                          Patches are kustomize patches on the component's objects, applied in order and after all other settings. Those
                          objects may change in any release, so check the patches before an upgrade.
                        items:
                          description: Patch is one entry of a kustomization's patches.
                          properties:
                            patch:
                              description: Patch is a strategic merge patch or a JSON
                                patch, as YAML or JSON.
                              maxLength: 32768
                              minLength: 1
                              type: string
                            target:
                              description: Target selects the objects to patch. A
                                strategic merge patch that names its object needs
                                no target.
                              properties:
                                annotationSelector:
                                  description: AnnotationSelector selects objects
                                    by their annotations, in the same syntax as labelSelector.
                                  type: string
                                group:
                                  description: Group is a regular expression for an
                                    object's API group.
                                  type: string
                                kind:
                                  description: Kind is a regular expression for an
                                    object's kind.
                                  type: string
                                labelSelector:
                                  description: LabelSelector selects objects by their
                                    labels, in the syntax of kubectl's --selector.
                                  type: string
                                name:
                                  description: Name is a regular expression for an
                                    object's name.
                                  type: string
                                namespace:
                                  description: Namespace is a regular expression for
                                    an object's namespace.
                                  type: string
                                version:
                                  description: Version is a regular expression for
                                    an object's API version, without the group.
                                  type: string
                              type: object
                          required:
                          - patch
                          type: object
                        maxItems: 32
                        type: array
                        x-kubernetes-list-type: atomic
                      replicas:
                        description: 'Replicas is the number of controller pods. One
                          pod is the leader, and the others stand by. Default: 1.'
                        format: int32
                        minimum: 0
                        type: integer
                      resources:
                        description: Resources sets the requests and limits of the
                          controller's container. Setting any value replaces all defaults.
                        properties:
                          limits:
                            additionalProperties:
                              anyOf:
                              - type: integer
                              - type: string
                              maxLength: 32
                              pattern: ^[0-9]*\.?[0-9]+([KMGTPE]i|[numkMGTPE]|[eE][-+]?[0-9]{1,2})?$
                              x-kubernetes-int-or-string: true
                            description: Limits is the most CPU, memory and other
                              resources that the container may use.
                            type: object
                          requests:
                            additionalProperties:
                              anyOf:
                              - type: integer
                              - type: string
                              maxLength: 32
                              pattern: ^[0-9]*\.?[0-9]+([KMGTPE]i|[numkMGTPE]|[eE][-+]?[0-9]{1,2})?$
                              x-kubernetes-int-or-string: true
                            description: Requests is the CPU, memory and other resources
                              that the scheduler reserves for the container.
                            type: object
                        type: object
                      scheduling:
                        description: |-
                          Scheduling says on which nodes this component's controller runs. Each field that is set replaces the same field
                          of the Platform's spec.scheduling.
                        properties:
                          nodeSelector:
                            additionalProperties:
                              type: string
                            description: NodeSelector lists the labels that a node
                              must have to run the controller's pods.
                            type: object
                          priorityClassName:
                            description: PriorityClassName names the PriorityClass
                              of the controller's pods.
                            maxLength: 253
                            type: string
                          tolerations:
                            description: Tolerations lists the node taints that the
                              controller's pods tolerate.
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
                      sharedRouter:
                        description: |-
                          SharedRouter runs one address for models, which every namespace can call with a client's key. Taking the block out
                          leaves the router running with its keys.
                        properties:
                          clients:
                            description: |-
                              Clients lists who may send requests, each with a key and limits. There is always a client admin with a generated
                              key; list that name to give it limits or a key of your own.
                            items:
                              description: Client is a team or an application that
                                may send requests, with its key and its limits.
                              properties:
                                keySecretRef:
                                  description: |-
                                    KeySecretRef names the Secret's entry that holds the client's key. If the Secret also has an entry of that name
                                    followed by ".secondary", both keys are accepted, which lets a key be rotated with no failed request. Default:
                                    Kingpost generates a key, into the entry "key" of the Secret <router>-client-<name>.
                                  properties:
                                    key:
                                      description: Key is the key of the value in
                                        the Secret.
                                      maxLength: 253
                                      minLength: 1
                                      type: string
                                    name:
                                      description: Name is the Secret's name.
                                      maxLength: 253
                                      pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                                      type: string
                                  required:
                                  - key
                                  - name
                                  type: object
                                limits:
                                  description: 'Limits bounds the client''s requests
                                    and tokens. Default: no limit.'
                                  properties:
                                    requestsPerDay:
                                      description: RequestsPerDay is the largest number
                                        of requests in a day.
                                      format: int64
                                      maximum: 1000000000000
                                      minimum: 1
                                      type: integer
                                    requestsPerMinute:
                                      description: RequestsPerMinute is the largest
                                        number of requests in a minute.
                                      format: int64
                                      maximum: 1000000000000
                                      minimum: 1
                                      type: integer
                                    tokensPerDay:
                                      description: TokensPerDay is the number of input
                                        and output tokens in a day, after which requests
                                        are refused.
                                      format: int64
                                      maximum: 1000000000000
                                      minimum: 1
                                      type: integer
                                    tokensPerMinute:
                                      description: TokensPerMinute is the number of
                                        input and output tokens in a minute, after
                                        which requests are refused.
                                      format: int64
                                      maximum: 1000000000000
                                      minimum: 1
                                      type: integer
                                  type: object
                                models:
                                  description: |-
                                    Models lists the models and adapters that may answer the client. It binds the model "auto" and the fallbacks too.
                                    A model's name includes its adapters. Default: all models.
                                  items:
                                    description: ModelName is the name of a model
                                      or an adapter. It is sent in an HTTP header,
                                      so it must be printable ASCII.
                                    maxLength: 253
                                    pattern: ^[!-~]([ -~]*[!-~])?$
                                    type: string
                                  maxItems: 128
                                  minItems: 1
                                  type: array
                                  x-kubernetes-list-type: set
                                name:
                                  description: Name identifies the client in metrics,
                                    in logs and in the counts of its limits.
                                  maxLength: 63
                                  pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                                  type: string
                              required:
                              - name
                              type: object
                            maxItems: 255
                            type: array
                            x-kubernetes-list-map-keys:
                            - name
                            x-kubernetes-list-type: map
                          models:
                            description: Models lists the models that clients can
                              ask for.
                            items:
                              description: SharedModel is one model of the shared
                                router.
                              properties:
                                apiKeySecretRef:
                                  description: APIKeySecretRef names the entry of
                                    a Secret, in the router's namespace, that holds
                                    the server's API key.
                                  properties:
                                    key:
                                      description: Key is the key of the value in
                                        the Secret.
                                      maxLength: 253
                                      minLength: 1
                                      type: string
                                    name:
                                      description: Name is the Secret's name.
                                      maxLength: 253
                                      pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                                      type: string
                                  required:
                                  - key
                                  - name
                                  type: object
                                name:
                                  description: Name is the name by which clients ask
                                    for the model.
                                  maxLength: 253
                                  pattern: ^[!-~]([ -~]*[!-~])?$
                                  type: string
                                providerModel:
                                  description: 'ProviderModel is the name under which
                                    the server serves the model. Default: the same
                                    as name.'
                                  maxLength: 253
                                  pattern: ^[!-~]([ -~]*[!-~])?$
                                  type: string
                                url:
                                  description: |-
                                    URL is the base URL of the model's server, as an OpenAI client would be given it, such as
                                    http://general.models.svc:8000/v1.
                                  maxLength: 2048
                                  minLength: 1
                                  type: string
                              required:
                              - name
                              - url
                              type: object
                            maxItems: 128
                            type: array
                            x-kubernetes-list-map-keys:
                            - name
                            x-kubernetes-list-type: map
                          namespace:
                            description: |-
                              Namespace is the namespace of the router. It has to exist, and cannot be Kingpost's own. Default:
                              kingpost-services, which Kingpost creates.
                            maxLength: 63
                            pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                            type: string
                          routeRefs:
                            description: RouteRefs names IntelligentRoutes in the
                              router's namespace, whose decisions choose a model for
                              each prompt.
                            items:
                              description: ObjectName is the name of a Kubernetes
                                object.
                              maxLength: 253
                              pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                              type: string
                            maxItems: 64
                            type: array
                            x-kubernetes-list-type: set
                        type: object
                    required:
                    - managementState
                    type: object
                  streamline:
                    description: Streamline runs the Streamline operator, which serves
                      StreamlineCluster resources.
                    properties:
                      logLevel:
                        description: 'LogLevel is the controller''s log level. Default:
                          info.'
                        enum:
                        - debug
                        - info
                        - warn
                        - error
                        type: string
                      managementState:
                        description: |-
                          ManagementState says what Kingpost does with the component. Managed installs it and undoes changes to it.
                          Unmanaged leaves it as it is, and only reports its health. Removed deletes its controller, and keeps its CRDs,
                          users' resources and their workloads.
                        enum:
                        - Managed
                        - Unmanaged
                        - Removed
                        type: string
                      patches:
                        description: |-
                          Patches are kustomize patches on the component's objects, applied in order and after all other settings. Those
                          objects may change in any release, so check the patches before an upgrade.
                        items:
                          description: Patch is one entry of a kustomization's patches.
                          properties:
                            patch:
                              description: Patch is a strategic merge patch or a JSON
                                patch, as YAML or JSON.
                              maxLength: 32768
                              minLength: 1
                              type: string
                            target:
                              description: Target selects the objects to patch. A
                                strategic merge patch that names its object needs
                                no target.
                              properties:
                                annotationSelector:
                                  description: AnnotationSelector selects objects
                                    by their annotations, in the same syntax as labelSelector.
                                  type: string
                                group:
                                  description: Group is a regular expression for an
                                    object's API group.
                                  type: string
                                kind:
                                  description: Kind is a regular expression for an
                                    object's kind.
                                  type: string
                                labelSelector:
                                  description: LabelSelector selects objects by their
                                    labels, in the syntax of kubectl's --selector.
                                  type: string
                                name:
                                  description: Name is a regular expression for an
                                    object's name.
                                  type: string
                                namespace:
                                  description: Namespace is a regular expression for
                                    an object's namespace.
                                  type: string
                                version:
                                  description: Version is a regular expression for
                                    an object's API version, without the group.
                                  type: string
                              type: object
                          required:
                          - patch
                          type: object
                        maxItems: 32
                        type: array
                        x-kubernetes-list-type: atomic
                      replicas:
                        description: 'Replicas is the number of controller pods. One
                          pod is the leader, and the others stand by. Default: 1.'
                        format: int32
                        minimum: 0
                        type: integer
                      resources:
                        description: Resources sets the requests and limits of the
                          controller's container. Setting any value replaces all defaults.
                        properties:
                          limits:
                            additionalProperties:
                              anyOf:
                              - type: integer
                              - type: string
                              maxLength: 32
                              pattern: ^[0-9]*\.?[0-9]+([KMGTPE]i|[numkMGTPE]|[eE][-+]?[0-9]{1,2})?$
                              x-kubernetes-int-or-string: true
                            description: Limits is the most CPU, memory and other
                              resources that the container may use.
                            type: object
                          requests:
                            additionalProperties:
                              anyOf:
                              - type: integer
                              - type: string
                              maxLength: 32
                              pattern: ^[0-9]*\.?[0-9]+([KMGTPE]i|[numkMGTPE]|[eE][-+]?[0-9]{1,2})?$
                              x-kubernetes-int-or-string: true
                            description: Requests is the CPU, memory and other resources
                              that the scheduler reserves for the container.
                            type: object
                        type: object
                      scheduling:
                        description: |-
                          Scheduling says on which nodes this component's controller runs. Each field that is set replaces the same field
                          of the Platform's spec.scheduling.
                        properties:
                          nodeSelector:
                            additionalProperties:
                              type: string
                            description: NodeSelector lists the labels that a node
                              must have to run the controller's pods.
                            type: object
                          priorityClassName:
                            description: PriorityClassName names the PriorityClass
                              of the controller's pods.
                            maxLength: 253
                            type: string
                          tolerations:
                            description: Tolerations lists the node taints that the
                              controller's pods tolerate.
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
                      sharedCluster:
                        description: |-
                          SharedCluster runs one Kafka cluster for all teams, with TLS and logins. Taking the block out leaves the cluster
                          running with its data.
                        properties:
                          namespace:
                            description: |-
                              Namespace is the namespace of the cluster. It has to exist, and cannot be Kingpost's own. Default:
                              kingpost-services, which Kingpost creates.
                            maxLength: 63
                            pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                            type: string
                          replicas:
                            description: 'Replicas is the number of brokers. Default:
                              3.'
                            format: int32
                            maximum: 100
                            minimum: 1
                            type: integer
                          resources:
                            description: 'Resources sets the CPU and memory of each
                              broker. Default: requests of 250m of CPU and 1Gi of
                              memory.'
                            properties:
                              limits:
                                additionalProperties:
                                  anyOf:
                                  - type: integer
                                  - type: string
                                  maxLength: 32
                                  pattern: ^[0-9]*\.?[0-9]+([KMGTPE]i|[numkMGTPE]|[eE][-+]?[0-9]{1,2})?$
                                  x-kubernetes-int-or-string: true
                                description: Limits is the most CPU, memory and other
                                  resources that the container may use.
                                type: object
                              requests:
                                additionalProperties:
                                  anyOf:
                                  - type: integer
                                  - type: string
                                  maxLength: 32
                                  pattern: ^[0-9]*\.?[0-9]+([KMGTPE]i|[numkMGTPE]|[eE][-+]?[0-9]{1,2})?$
                                  x-kubernetes-int-or-string: true
                                description: Requests is the CPU, memory and other
                                  resources that the scheduler reserves for the container.
                                type: object
                            type: object
                          storage:
                            description: Storage configures each broker's volume.
                            properties:
                              size:
                                description: |-
                                  Size is the size of each volume. It can grow if the storage class allows that, and cannot shrink. Default: 10Gi,
                                  or the size that the volumes already have.
                                maxLength: 24
                                pattern: ^([1-9][0-9]*(\.[0-9]+)?|0\.[0-9]*[1-9][0-9]*)([KMGTPE]i|[kMGTPE])?$
                                type: string
                              storageClassName:
                                description: 'StorageClassName names the volumes''
                                  StorageClass, and cannot be changed. Default: the
                                  cluster''s default class.'
                                maxLength: 253
                                type: string
                            type: object
                          tenantSelector:
                            description: |-
                              TenantSelector selects, by their labels, the namespaces that may have topics and users on the cluster. The empty
                              selector {} matches every namespace.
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
                        required:
                        - tenantSelector
                        type: object
                    required:
                    - managementState
                    type: object
                  traefikOfficer:
                    description: TraefikOfficer turns Traefik's access log into Prometheus
                      metrics, for the targets of UrlPerformance resources.
                    properties:
                      crossNamespaceFrom:
                        description: CrossNamespaceFrom lists the namespaces whose
                          UrlPerformances may have a target in any other namespace.
                        items:
                          maxLength: 63
                          pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                          type: string
                        type: array
                        x-kubernetes-list-type: set
                      logLevel:
                        description: 'LogLevel is the controller''s log level. Default:
                          info.'
                        enum:
                        - debug
                        - info
                        - warn
                        - error
                        type: string
                      managementState:
                        description: |-
                          ManagementState says what Kingpost does with the component. Managed installs it and undoes changes to it.
                          Unmanaged leaves it as it is, and only reports its health. Removed deletes its controller, and keeps its CRDs,
                          users' resources and their workloads.
                        enum:
                        - Managed
                        - Unmanaged
                        - Removed
                        type: string
                      measure:
                        description: |-
                          Measure gives metrics to every route in some namespaces, with the default rules. A UrlPerformance that names or
                          selects a route takes that route over.
                        properties:
                          namespaceSelector:
                            description: |-
                              NamespaceSelector selects, by their labels, the namespaces whose routes are measured. The empty selector {}
                              matches every namespace.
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
                        required:
                        - namespaceSelector
                        type: object
                      patches:
                        description: |-
                          Patches are kustomize patches on the component's objects, applied in order and after all other settings. Those
                          objects may change in any release, so check the patches before an upgrade.
                        items:
                          description: Patch is one entry of a kustomization's patches.
                          properties:
                            patch:
                              description: Patch is a strategic merge patch or a JSON
                                patch, as YAML or JSON.
                              maxLength: 32768
                              minLength: 1
                              type: string
                            target:
                              description: Target selects the objects to patch. A
                                strategic merge patch that names its object needs
                                no target.
                              properties:
                                annotationSelector:
                                  description: AnnotationSelector selects objects
                                    by their annotations, in the same syntax as labelSelector.
                                  type: string
                                group:
                                  description: Group is a regular expression for an
                                    object's API group.
                                  type: string
                                kind:
                                  description: Kind is a regular expression for an
                                    object's kind.
                                  type: string
                                labelSelector:
                                  description: LabelSelector selects objects by their
                                    labels, in the syntax of kubectl's --selector.
                                  type: string
                                name:
                                  description: Name is a regular expression for an
                                    object's name.
                                  type: string
                                namespace:
                                  description: Namespace is a regular expression for
                                    an object's namespace.
                                  type: string
                                version:
                                  description: Version is a regular expression for
                                    an object's API version, without the group.
                                  type: string
                              type: object
                          required:
                          - patch
                          type: object
                        maxItems: 32
                        type: array
                        x-kubernetes-list-type: atomic
                      replicas:
                        description: 'Replicas is the number of controller pods. One
                          pod is the leader, and the others stand by. Default: 1.'
                        format: int32
                        minimum: 0
                        type: integer
                      resources:
                        description: Resources sets the requests and limits of the
                          controller's container. Setting any value replaces all defaults.
                        properties:
                          limits:
                            additionalProperties:
                              anyOf:
                              - type: integer
                              - type: string
                              maxLength: 32
                              pattern: ^[0-9]*\.?[0-9]+([KMGTPE]i|[numkMGTPE]|[eE][-+]?[0-9]{1,2})?$
                              x-kubernetes-int-or-string: true
                            description: Limits is the most CPU, memory and other
                              resources that the container may use.
                            type: object
                          requests:
                            additionalProperties:
                              anyOf:
                              - type: integer
                              - type: string
                              maxLength: 32
                              pattern: ^[0-9]*\.?[0-9]+([KMGTPE]i|[numkMGTPE]|[eE][-+]?[0-9]{1,2})?$
                              x-kubernetes-int-or-string: true
                            description: Requests is the CPU, memory and other resources
                              that the scheduler reserves for the container.
                            type: object
                        type: object
                      scheduling:
                        description: |-
                          Scheduling says on which nodes this component's controller runs. Each field that is set replaces the same field
                          of the Platform's spec.scheduling.
                        properties:
                          nodeSelector:
                            additionalProperties:
                              type: string
                            description: NodeSelector lists the labels that a node
                              must have to run the controller's pods.
                            type: object
                          priorityClassName:
                            description: PriorityClassName names the PriorityClass
                              of the controller's pods.
                            maxLength: 253
                            type: string
                          tolerations:
                            description: Tolerations lists the node taints that the
                              controller's pods tolerate.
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
                      sources:
                        description: 'Sources says where Traefik''s access logs are.
                          Default: Traefik''s pods in the namespace traefik.'
                        items:
                          description: LogSource is one place that access logs come
                            from. It has one of pods, file and otlp.
                          properties:
                            file:
                              description: File follows an access log file on a volume.
                                It puts no load on the API server, so it suits heavy
                                traffic.
                              properties:
                                claimName:
                                  description: ClaimName names a PersistentVolumeClaim
                                    in Kingpost's namespace. Traefik Officer mounts
                                    it read-only.
                                  maxLength: 253
                                  pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                                  type: string
                                path:
                                  description: Path is the path of the log file, relative
                                    to the root of the volume.
                                  maxLength: 1024
                                  minLength: 1
                                  type: string
                              required:
                              - claimName
                              - path
                              type: object
                            name:
                              description: Name identifies the source in status messages
                                and metrics.
                              maxLength: 63
                              pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                              type: string
                            otlp:
                              description: |-
                                OTLP receives the access log from Traefik itself, over TLS and with a token. It needs neither the API server nor
                                a shared volume, but a line that was not received cannot be read again.
                              properties:
                                namespace:
                                  description: |-
                                    Namespace is the namespace of Traefik's pods. Traefik Officer writes the Secret kingpost-otlp there, with the
                                    source's token and the certificate to trust. Default: traefik.
                                  maxLength: 63
                                  pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                                  type: string
                                selector:
                                  description: |-
                                    Selector selects Traefik's pods by their labels, in the syntax of kubectl's --selector. A NetworkPolicy lets only
                                    those pods connect. Default: app.kubernetes.io/name=traefik.
                                  maxLength: 1024
                                  type: string
                              type: object
                            pods:
                              description: Pods reads the access log from the container
                                logs of Traefik's running pods.
                              properties:
                                container:
                                  description: |-
                                    Container names Traefik's container. Default: the first container whose name contains "traefik", or else the
                                    pod's first container.
                                  maxLength: 63
                                  pattern: ^([a-z0-9]([-a-z0-9]*[a-z0-9])?)?$
                                  type: string
                                namespace:
                                  description: Namespace is the namespace of Traefik's
                                    pods. Traefik Officer gets permission to read
                                    every pod's log there.
                                  maxLength: 63
                                  pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                                  type: string
                                selector:
                                  description: |-
                                    Selector selects Traefik's pods by their labels, in the syntax of kubectl's --selector.
                                    Default: app.kubernetes.io/name=traefik.
                                  maxLength: 1024
                                  type: string
                              required:
                              - namespace
                              type: object
                          required:
                          - name
                          type: object
                          x-kubernetes-validations:
                          - message: give one of pods, file and otlp
                            rule: '(has(self.pods) ? 1 : 0) + (has(self.file) ? 1
                              : 0) + (has(self.otlp) ? 1 : 0) == 1'
                        maxItems: 32
                        type: array
                        x-kubernetes-list-map-keys:
                        - name
                        x-kubernetes-list-type: map
                      window:
                        description: |-
                          Window is the period that the ranking of paths, the averages, the maxima and the error rates cover, such as 90s
                          or 1h. Default: 5m.
                        maxLength: 16
                        pattern: ^([1-9][0-9]{0,3}h([0-9]{1,2}m)?([0-9]{1,2}s)?|[1-9][0-9]{0,4}m([0-9]{1,2}s)?|[1-9][0-9]{0,5}s)$
                        type: string
                    required:
                    - managementState
                    type: object
                type: object
              images:
                description: Images says where images are pulled from, for the controllers
                  and for users' workloads.
                properties:
                  mirrors:
                    description: |-
                      Mirrors rewrite the names of images. If several sources match an image, the longest source is used. The image's
                      tag and digest are kept.
                    items:
                      description: Mirror says that the images whose names start with
                        one prefix are pulled from another prefix.
                      properties:
                        mirror:
                          description: Mirror is the registry, or the path in a registry,
                            that replaces the source in an image's name.
                          maxLength: 200
                          pattern: ^(localhost(:[0-9]+)?|[a-z0-9-]+(\.[a-z0-9-]+)+(:[0-9]+)?|[a-z0-9-]+:[0-9]+)(/[a-z0-9]+([._-]+[a-z0-9]+)*)*$
                          type: string
                        source:
                          description: 'Source is the prefix to replace: a registry,
                            or a path in a registry, such as ghcr.io or docker.io/library.'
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
                    description: |-
                      PullSecrets are added to the imagePullSecrets of every pod that Kingpost creates. The manager's own pod gets
                      its pull secrets from the install. Each namespace needs its own Secrets with these names, because Kingpost never
                      copies a Secret.
                    items:
                      description: PullSecret names a Secret with a registry's credentials.
                      properties:
                        name:
                          description: Name is the name of the Secret, in the namespace
                            of each pod.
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
              monitoring:
                description: Monitoring says who may read the metrics, and controls
                  the objects for the Prometheus operator.
                properties:
                  from:
                    description: |-
                      From lists the peers that may reach the metrics ports, as in a NetworkPolicy. It applies whatever the
                      managementState is. The metrics ports of routers and brokers also admit their own namespace.
                      Default: Kingpost's namespace, the namespaces monitoring, openshift-monitoring and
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
                    description: Labels are added to the ServiceMonitors, PrometheusRules
                      and dashboards, so that a Prometheus can select them.
                    type: object
                  managementState:
                    description: |-
                      ManagementState says what Kingpost does with the ServiceMonitors, PrometheusRules and dashboards. Managed creates
                      them, Unmanaged leaves them as they are, and Removed deletes them. Default: Managed.
                    enum:
                    - Managed
                    - Unmanaged
                    - Removed
                    type: string
                  tracing:
                    description: |-
                      Tracing says where the manager and the components' controllers send their OpenTelemetry spans. It applies whatever
                      the managementState is, and does not apply to users' workloads.
                    properties:
                      endpoint:
                        description: |-
                          Endpoint is the URL of an OTLP receiver, such as http://collector.monitoring.svc:4318. Port 4317 means gRPC, and
                          any other port means HTTP, unless the manager's OTEL_EXPORTER_OTLP_PROTOCOL says otherwise.
                          Default: the endpoint in the manager's OTEL_ variables. With none there either, tracing is off.
                        maxLength: 2048
                        type: string
                        x-kubernetes-validations:
                        - message: must be an http or https URL with no password or
                            query, such as http://collector.monitoring.svc:4318
                          rule: size(self) == 0 || self.matches('^https?://[^@?# ]+$')
                    type: object
                type: object
              proxy:
                description: |-
                  Proxy sets the HTTP proxy of the controllers, and of every pod that connects to hosts outside the cluster.
                  Default: the proxy in the manager's own environment variables.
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
                    description: |-
                      NoProxy is a comma-separated list of the hosts, domains and address ranges that are reached without the proxy.
                      The loopback address, the cluster's Services and the API server are always added.
                    maxLength: 16384
                    type: string
                  shareCredentials:
                    description: |-
                      ShareCredentials copies the user name and password in the proxy's URLs to a Secret in tenants' namespaces, for the
                      pods that download models or call external backends. Anyone with the edit role in such a namespace can then read
                      the password.
                      Default: false, and those pods get the URLs without the user name and password.
                    type: boolean
                type: object
              rollout:
                description: Rollout says how a change of these settings, or an upgrade,
                  reaches users' workloads.
                properties:
                  maxConcurrent:
                    description: |-
                      MaxConcurrent is the number of routers and broker clusters that restart at a time. No further workload restarts
                      while one of them has failed. A workload's own edits never wait for a turn. Default: 3.
                    format: int32
                    maximum: 1000
                    minimum: 1
                    type: integer
                type: object
              scheduling:
                description: Scheduling says on which nodes the components' controllers
                  run. It does not apply to users' workloads.
                properties:
                  nodeSelector:
                    additionalProperties:
                      type: string
                    description: NodeSelector lists the labels that a node must have
                      to run the controller's pods.
                    type: object
                  priorityClassName:
                    description: PriorityClassName names the PriorityClass of the
                      controller's pods.
                    maxLength: 253
                    type: string
                  tolerations:
                    description: Tolerations lists the node taints that the controller's
                      pods tolerate.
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
                description: |-
                  TrustedCABundle holds CA certificates in PEM format. The controllers, and every pod that connects to hosts outside
                  the cluster, trust them in addition to the certificates in their images.
                maxLength: 524288
                type: string
            type: object
          status:
            default:
              observedGeneration: -1
            description: Status sums up the status of the components.
            properties:
              clusterDomain:
                description: ClusterDomain is the cluster's DNS domain, as the manager
                  detects it in its own pod.
                type: string
              components:
                description: Components holds the status that each component last
                  reported.
                properties:
                  router:
                    description: Router is the status of the router component.
                    properties:
                      leftRunning:
                        description: LeftRunning is the number of users' resources
                          that a Removed component has left behind. No controller
                          manages them.
                        format: int32
                        type: integer
                      message:
                        description: Message gives the root cause when the component
                          is not ready.
                        type: string
                      namespace:
                        description: Namespace is the namespace in which the component's
                          controller runs.
                        type: string
                      phase:
                        description: 'Phase is the component''s status in one word:
                          Installing, Ready, Updating, Failed, Terminating or Removed.'
                        type: string
                      routes:
                        description: Routes lists the in-cluster URLs of those Services'
                          HTTP ports.
                        items:
                          type: string
                        type: array
                        x-kubernetes-list-type: atomic
                      services:
                        description: Services names the component's Services in that
                          namespace.
                        items:
                          type: string
                        type: array
                        x-kubernetes-list-type: atomic
                      shared:
                        description: Shared says where the component's shared service
                          is. It is present once that service's resource exists.
                        properties:
                          address:
                            description: |-
                              Address is where clients connect from inside the cluster: Kafka's bootstrap servers, the base URL for OpenAI
                              clients, or the URL of the metrics.
                            type: string
                          keySecret:
                            description: KeySecret names the Secret, in the same namespace,
                              with the key of the shared router's client admin.
                            type: string
                          kind:
                            description: Kind is the kind of the service's resource.
                            type: string
                          leftRunning:
                            description: LeftRunning is true if the Platform no longer
                              asks for the service. The resource then stays as it
                              is.
                            type: boolean
                          name:
                            description: Name is the name of that resource.
                            type: string
                          namespace:
                            description: Namespace is the namespace of that resource.
                            type: string
                        required:
                        - kind
                        - name
                        - namespace
                        type: object
                      version:
                        description: Version is the last Kingpost release that rolled
                          out completely.
                        type: string
                    type: object
                  streamline:
                    description: Streamline is the status of the Streamline component.
                    properties:
                      leftRunning:
                        description: LeftRunning is the number of users' resources
                          that a Removed component has left behind. No controller
                          manages them.
                        format: int32
                        type: integer
                      message:
                        description: Message gives the root cause when the component
                          is not ready.
                        type: string
                      namespace:
                        description: Namespace is the namespace in which the component's
                          controller runs.
                        type: string
                      phase:
                        description: 'Phase is the component''s status in one word:
                          Installing, Ready, Updating, Failed, Terminating or Removed.'
                        type: string
                      routes:
                        description: Routes lists the in-cluster URLs of those Services'
                          HTTP ports.
                        items:
                          type: string
                        type: array
                        x-kubernetes-list-type: atomic
                      services:
                        description: Services names the component's Services in that
                          namespace.
                        items:
                          type: string
                        type: array
                        x-kubernetes-list-type: atomic
                      shared:
                        description: Shared says where the component's shared service
                          is. It is present once that service's resource exists.
                        properties:
                          address:
                            description: |-
                              Address is where clients connect from inside the cluster: Kafka's bootstrap servers, the base URL for OpenAI
                              clients, or the URL of the metrics.
                            type: string
                          keySecret:
                            description: KeySecret names the Secret, in the same namespace,
                              with the key of the shared router's client admin.
                            type: string
                          kind:
                            description: Kind is the kind of the service's resource.
                            type: string
                          leftRunning:
                            description: LeftRunning is true if the Platform no longer
                              asks for the service. The resource then stays as it
                              is.
                            type: boolean
                          name:
                            description: Name is the name of that resource.
                            type: string
                          namespace:
                            description: Namespace is the namespace of that resource.
                            type: string
                        required:
                        - kind
                        - name
                        - namespace
                        type: object
                      version:
                        description: Version is the last Kingpost release that rolled
                          out completely.
                        type: string
                    type: object
                  traefikOfficer:
                    description: TraefikOfficer is the status of the Traefik Officer
                      component.
                    properties:
                      leftRunning:
                        description: LeftRunning is the number of users' resources
                          that a Removed component has left behind. No controller
                          manages them.
                        format: int32
                        type: integer
                      message:
                        description: Message gives the root cause when the component
                          is not ready.
                        type: string
                      namespace:
                        description: Namespace is the namespace in which the component's
                          controller runs.
                        type: string
                      phase:
                        description: 'Phase is the component''s status in one word:
                          Installing, Ready, Updating, Failed, Terminating or Removed.'
                        type: string
                      routes:
                        description: Routes lists the in-cluster URLs of those Services'
                          HTTP ports.
                        items:
                          type: string
                        type: array
                        x-kubernetes-list-type: atomic
                      services:
                        description: Services names the component's Services in that
                          namespace.
                        items:
                          type: string
                        type: array
                        x-kubernetes-list-type: atomic
                      shared:
                        description: Shared says where the component's shared service
                          is. It is present once that service's resource exists.
                        properties:
                          address:
                            description: |-
                              Address is where clients connect from inside the cluster: Kafka's bootstrap servers, the base URL for OpenAI
                              clients, or the URL of the metrics.
                            type: string
                          keySecret:
                            description: KeySecret names the Secret, in the same namespace,
                              with the key of the shared router's client admin.
                            type: string
                          kind:
                            description: Kind is the kind of the service's resource.
                            type: string
                          leftRunning:
                            description: LeftRunning is true if the Platform no longer
                              asks for the service. The resource then stays as it
                              is.
                            type: boolean
                          name:
                            description: Name is the name of that resource.
                            type: string
                          namespace:
                            description: Namespace is the namespace of that resource.
                            type: string
                        required:
                        - kind
                        - name
                        - namespace
                        type: object
                      version:
                        description: Version is the last Kingpost release that rolled
                          out completely.
                        type: string
                    type: object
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
              lastProgress:
                description: |-
                  LastProgress records the last progress toward Ready, and is present only while the resource waits. After ten
                  minutes without progress, the resource becomes Stalled.
                properties:
                  rollout:
                    description: |-
                      Rollout counts the pods that were updated, scheduled and ready at that time. It is empty for a resource that has
                      no pods.
                    type: string
                  time:
                    description: Time is when the wait began, the spec changed or
                      the rollout took a step, whichever came last.
                    format: date-time
                    type: string
                type: object
              observedGeneration:
                description: ObservedGeneration is the metadata.generation that this
                  status describes, or -1 before the first report.
                format: int64
                type: integer
              observedImage:
                description: |-
                  ObservedImage is the image that the manager was installing when it wrote this status. An upgrade does not
                  change the generation, so this field tells whether the status comes from the new release.
                type: string
              phase:
                description: 'Phase is the Platform''s status in one word: Installing,
                  Ready, Updating, Failed or Terminating.'
                type: string
              resources:
                description: Resources counts the users' resources that need attention.
                  It is absent while they cannot be counted.
                properties:
                  atRisk:
                    description: |-
                      AtRisk is the number of resources that could lose data with one broker or one node, or that every namespace can
                      reach with no login.
                    format: int32
                    type: integer
                  failing:
                    description: Failing is the number of resources that are Stalled.
                    format: int32
                    type: integer
                required:
                - atRisk
                - failing
                type: object
              rollout:
                description: Rollout is the progress of a change that restarts users'
                  workloads. It is absent while there is no such change.
                properties:
                  failed:
                    description: Failed is the number of workloads that have stalled
                      in their turn.
                    format: int32
                    type: integer
                  restarting:
                    description: Restarting is the number of workloads that have a
                      turn, and have not failed.
                    format: int32
                    type: integer
                  turns:
                    description: Turns lists the workloads that may restart now, each
                      as Kind/namespace/name. The components' controllers read it.
                    items:
                      type: string
                    type: array
                    x-kubernetes-list-type: atomic
                  waiting:
                    description: Waiting is the number of workloads that keep their
                      pods until it is their turn.
                    format: int32
                    type: integer
                required:
                - failed
                - restarting
                - waiting
                type: object
            type: object
        type: object
        x-kubernetes-validations:
        - message: 'metadata.name must be ''default'': a cluster has one Platform'
          rule: self.metadata.name == 'default'
    served: true
    storage: true
    subresources:
      status: {}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.23.0
    helm.sh/resource-policy: keep
  labels:
    app.kubernetes.io/part-of: kingpost
  name: routers.components.kingpost.io
spec:
  group: components.kingpost.io
  names:
    kind: Router
    listKind: RouterList
    plural: routers
    singular: router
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
        description: |-
          Router is an internal resource: the Platform writes it and reverts any edit. To change it, edit
          spec.components.router in the Platform.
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
              RouterSpec is a copy of the component's block in the Platform, together with the Platform's
              shared settings.
            properties:
              images:
                description: Images says where images are pulled from, for the controllers
                  and for users' workloads.
                properties:
                  mirrors:
                    description: |-
                      Mirrors rewrite the names of images. If several sources match an image, the longest source is used. The image's
                      tag and digest are kept.
                    items:
                      description: Mirror says that the images whose names start with
                        one prefix are pulled from another prefix.
                      properties:
                        mirror:
                          description: Mirror is the registry, or the path in a registry,
                            that replaces the source in an image's name.
                          maxLength: 200
                          pattern: ^(localhost(:[0-9]+)?|[a-z0-9-]+(\.[a-z0-9-]+)+(:[0-9]+)?|[a-z0-9-]+:[0-9]+)(/[a-z0-9]+([._-]+[a-z0-9]+)*)*$
                          type: string
                        source:
                          description: 'Source is the prefix to replace: a registry,
                            or a path in a registry, such as ghcr.io or docker.io/library.'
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
                    description: |-
                      PullSecrets are added to the imagePullSecrets of every pod that Kingpost creates. The manager's own pod gets
                      its pull secrets from the install. Each namespace needs its own Secrets with these names, because Kingpost never
                      copies a Secret.
                    items:
                      description: PullSecret names a Secret with a registry's credentials.
                      properties:
                        name:
                          description: Name is the name of the Secret, in the namespace
                            of each pod.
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
                  ManagementState says what Kingpost does with the component. Managed installs it and undoes changes to it.
                  Unmanaged leaves it as it is, and only reports its health. Removed deletes its controller, and keeps its CRDs,
                  users' resources and their workloads.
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
                      From lists the peers that may reach the metrics ports, as in a NetworkPolicy. It applies whatever the
                      managementState is. The metrics ports of routers and brokers also admit their own namespace.
                      Default: Kingpost's namespace, the namespaces monitoring, openshift-monitoring and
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
                    description: Labels are added to the ServiceMonitors, PrometheusRules
                      and dashboards, so that a Prometheus can select them.
                    type: object
                  managementState:
                    description: |-
                      ManagementState says what Kingpost does with the ServiceMonitors, PrometheusRules and dashboards. Managed creates
                      them, Unmanaged leaves them as they are, and Removed deletes them. Default: Managed.
                    enum:
                    - Managed
                    - Unmanaged
                    - Removed
                    type: string
                  tracing:
                    description: |-
                      Tracing says where the manager and the components' controllers send their OpenTelemetry spans. It applies whatever
                      the managementState is, and does not apply to users' workloads.
                    properties:
                      endpoint:
                        description: |-
                          Endpoint is the URL of an OTLP receiver, such as http://collector.monitoring.svc:4318. Port 4317 means gRPC, and
                          any other port means HTTP, unless the manager's OTEL_EXPORTER_OTLP_PROTOCOL says otherwise.
                          Default: the endpoint in the manager's OTEL_ variables. With none there either, tracing is off.
                        maxLength: 2048
                        type: string
                        x-kubernetes-validations:
                        - message: must be an http or https URL with no password or
                            query, such as http://collector.monitoring.svc:4318
                          rule: size(self) == 0 || self.matches('^https?://[^@?# ]+$')
                    type: object
                type: object
              patches:
                description: |-
                  Patches are kustomize patches on the component's objects, applied in order and after all other settings. Those
                  objects may change in any release, so check the patches before an upgrade.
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
                      description: Target selects the objects to patch. A strategic
                        merge patch that names its object needs no target.
                      properties:
                        annotationSelector:
                          description: AnnotationSelector selects objects by their
                            annotations, in the same syntax as labelSelector.
                          type: string
                        group:
                          description: Group is a regular expression for an object's
                            API group.
                          type: string
                        kind:
                          description: Kind is a regular expression for an object's
                            kind.
                          type: string
                        labelSelector:
                          description: LabelSelector selects objects by their labels,
                            in the syntax of kubectl's --selector.
                          type: string
                        name:
                          description: Name is a regular expression for an object's
                            name.
                          type: string
                        namespace:
                          description: Namespace is a regular expression for an object's
                            namespace.
                          type: string
                        version:
                          description: Version is a regular expression for an object's
                            API version, without the group.
                          type: string
                      type: object
                  required:
                  - patch
                  type: object
                maxItems: 32
                type: array
                x-kubernetes-list-type: atomic
              proxy:
                description: |-
                  Proxy sets the HTTP proxy of the controllers, and of every pod that connects to hosts outside the cluster.
                  Default: the proxy in the manager's own environment variables.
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
                    description: |-
                      NoProxy is a comma-separated list of the hosts, domains and address ranges that are reached without the proxy.
                      The loopback address, the cluster's Services and the API server are always added.
                    maxLength: 16384
                    type: string
                  shareCredentials:
                    description: |-
                      ShareCredentials copies the user name and password in the proxy's URLs to a Secret in tenants' namespaces, for the
                      pods that download models or call external backends. Anyone with the edit role in such a namespace can then read
                      the password.
                      Default: false, and those pods get the URLs without the user name and password.
                    type: boolean
                type: object
              replicas:
                description: 'Replicas is the number of controller pods. One pod is
                  the leader, and the others stand by. Default: 1.'
                format: int32
                minimum: 0
                type: integer
              resources:
                description: Resources sets the requests and limits of the controller's
                  container. Setting any value replaces all defaults.
                properties:
                  limits:
                    additionalProperties:
                      anyOf:
                      - type: integer
                      - type: string
                      maxLength: 32
                      pattern: ^[0-9]*\.?[0-9]+([KMGTPE]i|[numkMGTPE]|[eE][-+]?[0-9]{1,2})?$
                      x-kubernetes-int-or-string: true
                    description: Limits is the most CPU, memory and other resources
                      that the container may use.
                    type: object
                  requests:
                    additionalProperties:
                      anyOf:
                      - type: integer
                      - type: string
                      maxLength: 32
                      pattern: ^[0-9]*\.?[0-9]+([KMGTPE]i|[numkMGTPE]|[eE][-+]?[0-9]{1,2})?$
                      x-kubernetes-int-or-string: true
                    description: Requests is the CPU, memory and other resources that
                      the scheduler reserves for the container.
                    type: object
                type: object
              scheduling:
                description: |-
                  Scheduling says on which nodes this component's controller runs. Each field that is set replaces the same field
                  of the Platform's spec.scheduling.
                properties:
                  nodeSelector:
                    additionalProperties:
                      type: string
                    description: NodeSelector lists the labels that a node must have
                      to run the controller's pods.
                    type: object
                  priorityClassName:
                    description: PriorityClassName names the PriorityClass of the
                      controller's pods.
                    maxLength: 253
                    type: string
                  tolerations:
                    description: Tolerations lists the node taints that the controller's
                      pods tolerate.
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
              sharedRouter:
                description: SharedRouter describes the router that all teams share.
                properties:
                  clients:
                    description: |-
                      Clients lists who may send requests, each with a key and limits. There is always a client admin with a generated
                      key; list that name to give it limits or a key of your own.
                    items:
                      description: Client is a team or an application that may send
                        requests, with its key and its limits.
                      properties:
                        keySecretRef:
                          description: |-
                            KeySecretRef names the Secret's entry that holds the client's key. If the Secret also has an entry of that name
                            followed by ".secondary", both keys are accepted, which lets a key be rotated with no failed request. Default:
                            Kingpost generates a key, into the entry "key" of the Secret <router>-client-<name>.
                          properties:
                            key:
                              description: Key is the key of the value in the Secret.
                              maxLength: 253
                              minLength: 1
                              type: string
                            name:
                              description: Name is the Secret's name.
                              maxLength: 253
                              pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                              type: string
                          required:
                          - key
                          - name
                          type: object
                        limits:
                          description: 'Limits bounds the client''s requests and tokens.
                            Default: no limit.'
                          properties:
                            requestsPerDay:
                              description: RequestsPerDay is the largest number of
                                requests in a day.
                              format: int64
                              maximum: 1000000000000
                              minimum: 1
                              type: integer
                            requestsPerMinute:
                              description: RequestsPerMinute is the largest number
                                of requests in a minute.
                              format: int64
                              maximum: 1000000000000
                              minimum: 1
                              type: integer
                            tokensPerDay:
                              description: TokensPerDay is the number of input and
                                output tokens in a day, after which requests are refused.
                              format: int64
                              maximum: 1000000000000
                              minimum: 1
                              type: integer
                            tokensPerMinute:
                              description: TokensPerMinute is the number of input
                                and output tokens in a minute, after which requests
                                are refused.
                              format: int64
                              maximum: 1000000000000
                              minimum: 1
                              type: integer
                          type: object
                        models:
                          description: |-
                            Models lists the models and adapters that may answer the client. It binds the model "auto" and the fallbacks too.
                            A model's name includes its adapters. Default: all models.
                          items:
                            description: ModelName is the name of a model or an adapter.
                              It is sent in an HTTP header, so it must be printable
                              ASCII.
                            maxLength: 253
                            pattern: ^[!-~]([ -~]*[!-~])?$
                            type: string
                          maxItems: 128
                          minItems: 1
                          type: array
                          x-kubernetes-list-type: set
                        name:
                          description: Name identifies the client in metrics, in logs
                            and in the counts of its limits.
                          maxLength: 63
                          pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                          type: string
                      required:
                      - name
                      type: object
                    maxItems: 255
                    type: array
                    x-kubernetes-list-map-keys:
                    - name
                    x-kubernetes-list-type: map
                  models:
                    description: Models lists the models that clients can ask for.
                    items:
                      description: SharedModel is one model of the shared router.
                      properties:
                        apiKeySecretRef:
                          description: APIKeySecretRef names the entry of a Secret,
                            in the router's namespace, that holds the server's API
                            key.
                          properties:
                            key:
                              description: Key is the key of the value in the Secret.
                              maxLength: 253
                              minLength: 1
                              type: string
                            name:
                              description: Name is the Secret's name.
                              maxLength: 253
                              pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                              type: string
                          required:
                          - key
                          - name
                          type: object
                        name:
                          description: Name is the name by which clients ask for the
                            model.
                          maxLength: 253
                          pattern: ^[!-~]([ -~]*[!-~])?$
                          type: string
                        providerModel:
                          description: 'ProviderModel is the name under which the
                            server serves the model. Default: the same as name.'
                          maxLength: 253
                          pattern: ^[!-~]([ -~]*[!-~])?$
                          type: string
                        url:
                          description: |-
                            URL is the base URL of the model's server, as an OpenAI client would be given it, such as
                            http://general.models.svc:8000/v1.
                          maxLength: 2048
                          minLength: 1
                          type: string
                      required:
                      - name
                      - url
                      type: object
                    maxItems: 128
                    type: array
                    x-kubernetes-list-map-keys:
                    - name
                    x-kubernetes-list-type: map
                  namespace:
                    description: |-
                      Namespace is the namespace of the router. It has to exist, and cannot be Kingpost's own. Default:
                      kingpost-services, which Kingpost creates.
                    maxLength: 63
                    pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                    type: string
                  routeRefs:
                    description: RouteRefs names IntelligentRoutes in the router's
                      namespace, whose decisions choose a model for each prompt.
                    items:
                      description: ObjectName is the name of a Kubernetes object.
                      maxLength: 253
                      pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                      type: string
                    maxItems: 64
                    type: array
                    x-kubernetes-list-type: set
                type: object
              trustedCABundle:
                description: |-
                  TrustedCABundle holds CA certificates in PEM format. The controllers, and every pod that connects to hosts outside
                  the cluster, trust them in addition to the certificates in their images.
                maxLength: 524288
                type: string
            required:
            - managementState
            type: object
          status:
            default:
              observedGeneration: -1
            description: Status is the status of every internal kind, and is all that
              the Platform knows about a component.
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
              controllerGeneration:
                description: |-
                  ControllerGeneration is the generation whose settings every pod of the controller has. It is zero while the
                  controller has not rolled out.
                format: int64
                type: integer
              inventory:
                description: |-
                  Inventory lists the objects that the manager has applied for the component. The manager uses the list to
                  delete objects that the component no longer needs.
                items:
                  description: InventoryEntry records one object that a resource manages.
                  properties:
                    apiVersion:
                      description: APIVersion is the group and version at which the
                        object is applied.
                      type: string
                    digest:
                      description: |-
                        Digest is a hash of the last apply. While the live object still matches it, Kingpost sends no request for the
                        object.
                      type: string
                    kind:
                      description: Kind is the object's kind.
                      type: string
                    name:
                      description: Name is the object's name.
                      type: string
                    namespace:
                      description: Namespace is the object's namespace. It is empty
                        for a cluster-scoped object.
                      type: string
                    uid:
                      description: UID is the object's metadata.uid. It is empty until
                        the object is known to exist.
                      type: string
                  required:
                  - apiVersion
                  - kind
                  - name
                  type: object
                type: array
                x-kubernetes-list-type: atomic
              lastProgress:
                description: |-
                  LastProgress records the last progress toward Ready, and is present only while the resource waits. After ten
                  minutes without progress, the resource becomes Stalled.
                properties:
                  rollout:
                    description: |-
                      Rollout counts the pods that were updated, scheduled and ready at that time. It is empty for a resource that has
                      no pods.
                    type: string
                  time:
                    description: Time is when the wait began, the spec changed or
                      the rollout took a step, whichever came last.
                    format: date-time
                    type: string
                type: object
              namespace:
                description: Namespace is the namespace in which the component's controller
                  runs.
                type: string
              observedGeneration:
                description: ObservedGeneration is the metadata.generation that this
                  status describes, or -1 before the first report.
                format: int64
                type: integer
              observedImage:
                description: ObservedImage is the Kingpost image that the manager
                  was installing when it wrote this status.
                type: string
              phase:
                description: Phase sums up the component's conditions as Installing,
                  Ready, Updating, Failed or Terminating.
                type: string
              routes:
                description: Routes lists the in-cluster URLs of those Services' HTTP
                  ports.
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
              shared:
                description: Shared says where the component's shared service is.
                  It is present once that service's resource exists.
                properties:
                  address:
                    description: |-
                      Address is where clients connect from inside the cluster: Kafka's bootstrap servers, the base URL for OpenAI
                      clients, or the URL of the metrics.
                    type: string
                  keySecret:
                    description: KeySecret names the Secret, in the same namespace,
                      with the key of the shared router's client admin.
                    type: string
                  kind:
                    description: Kind is the kind of the service's resource.
                    type: string
                  leftRunning:
                    description: LeftRunning is true if the Platform no longer asks
                      for the service. The resource then stays as it is.
                    type: boolean
                  name:
                    description: Name is the name of that resource.
                    type: string
                  namespace:
                    description: Namespace is the namespace of that resource.
                    type: string
                required:
                - kind
                - name
                - namespace
                type: object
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
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.23.0
    helm.sh/resource-policy: keep
  labels:
    app.kubernetes.io/part-of: kingpost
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
        description: |-
          Streamline is an internal resource: the Platform writes it and reverts any edit. To change it, edit
          spec.components.streamline in the Platform.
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
              StreamlineSpec is a copy of the component's block in the Platform, together with the Platform's
              shared settings.
            properties:
              images:
                description: Images says where images are pulled from, for the controllers
                  and for users' workloads.
                properties:
                  mirrors:
                    description: |-
                      Mirrors rewrite the names of images. If several sources match an image, the longest source is used. The image's
                      tag and digest are kept.
                    items:
                      description: Mirror says that the images whose names start with
                        one prefix are pulled from another prefix.
                      properties:
                        mirror:
                          description: Mirror is the registry, or the path in a registry,
                            that replaces the source in an image's name.
                          maxLength: 200
                          pattern: ^(localhost(:[0-9]+)?|[a-z0-9-]+(\.[a-z0-9-]+)+(:[0-9]+)?|[a-z0-9-]+:[0-9]+)(/[a-z0-9]+([._-]+[a-z0-9]+)*)*$
                          type: string
                        source:
                          description: 'Source is the prefix to replace: a registry,
                            or a path in a registry, such as ghcr.io or docker.io/library.'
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
                    description: |-
                      PullSecrets are added to the imagePullSecrets of every pod that Kingpost creates. The manager's own pod gets
                      its pull secrets from the install. Each namespace needs its own Secrets with these names, because Kingpost never
                      copies a Secret.
                    items:
                      description: PullSecret names a Secret with a registry's credentials.
                      properties:
                        name:
                          description: Name is the name of the Secret, in the namespace
                            of each pod.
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
                  ManagementState says what Kingpost does with the component. Managed installs it and undoes changes to it.
                  Unmanaged leaves it as it is, and only reports its health. Removed deletes its controller, and keeps its CRDs,
                  users' resources and their workloads.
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
                      From lists the peers that may reach the metrics ports, as in a NetworkPolicy. It applies whatever the
                      managementState is. The metrics ports of routers and brokers also admit their own namespace.
                      Default: Kingpost's namespace, the namespaces monitoring, openshift-monitoring and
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
                    description: Labels are added to the ServiceMonitors, PrometheusRules
                      and dashboards, so that a Prometheus can select them.
                    type: object
                  managementState:
                    description: |-
                      ManagementState says what Kingpost does with the ServiceMonitors, PrometheusRules and dashboards. Managed creates
                      them, Unmanaged leaves them as they are, and Removed deletes them. Default: Managed.
                    enum:
                    - Managed
                    - Unmanaged
                    - Removed
                    type: string
                  tracing:
                    description: |-
                      Tracing says where the manager and the components' controllers send their OpenTelemetry spans. It applies whatever
                      the managementState is, and does not apply to users' workloads.
                    properties:
                      endpoint:
                        description: |-
                          Endpoint is the URL of an OTLP receiver, such as http://collector.monitoring.svc:4318. Port 4317 means gRPC, and
                          any other port means HTTP, unless the manager's OTEL_EXPORTER_OTLP_PROTOCOL says otherwise.
                          Default: the endpoint in the manager's OTEL_ variables. With none there either, tracing is off.
                        maxLength: 2048
                        type: string
                        x-kubernetes-validations:
                        - message: must be an http or https URL with no password or
                            query, such as http://collector.monitoring.svc:4318
                          rule: size(self) == 0 || self.matches('^https?://[^@?# ]+$')
                    type: object
                type: object
              patches:
                description: |-
                  Patches are kustomize patches on the component's objects, applied in order and after all other settings. Those
                  objects may change in any release, so check the patches before an upgrade.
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
                      description: Target selects the objects to patch. A strategic
                        merge patch that names its object needs no target.
                      properties:
                        annotationSelector:
                          description: AnnotationSelector selects objects by their
                            annotations, in the same syntax as labelSelector.
                          type: string
                        group:
                          description: Group is a regular expression for an object's
                            API group.
                          type: string
                        kind:
                          description: Kind is a regular expression for an object's
                            kind.
                          type: string
                        labelSelector:
                          description: LabelSelector selects objects by their labels,
                            in the syntax of kubectl's --selector.
                          type: string
                        name:
                          description: Name is a regular expression for an object's
                            name.
                          type: string
                        namespace:
                          description: Namespace is a regular expression for an object's
                            namespace.
                          type: string
                        version:
                          description: Version is a regular expression for an object's
                            API version, without the group.
                          type: string
                      type: object
                  required:
                  - patch
                  type: object
                maxItems: 32
                type: array
                x-kubernetes-list-type: atomic
              proxy:
                description: |-
                  Proxy sets the HTTP proxy of the controllers, and of every pod that connects to hosts outside the cluster.
                  Default: the proxy in the manager's own environment variables.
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
                    description: |-
                      NoProxy is a comma-separated list of the hosts, domains and address ranges that are reached without the proxy.
                      The loopback address, the cluster's Services and the API server are always added.
                    maxLength: 16384
                    type: string
                  shareCredentials:
                    description: |-
                      ShareCredentials copies the user name and password in the proxy's URLs to a Secret in tenants' namespaces, for the
                      pods that download models or call external backends. Anyone with the edit role in such a namespace can then read
                      the password.
                      Default: false, and those pods get the URLs without the user name and password.
                    type: boolean
                type: object
              replicas:
                description: 'Replicas is the number of controller pods. One pod is
                  the leader, and the others stand by. Default: 1.'
                format: int32
                minimum: 0
                type: integer
              resources:
                description: Resources sets the requests and limits of the controller's
                  container. Setting any value replaces all defaults.
                properties:
                  limits:
                    additionalProperties:
                      anyOf:
                      - type: integer
                      - type: string
                      maxLength: 32
                      pattern: ^[0-9]*\.?[0-9]+([KMGTPE]i|[numkMGTPE]|[eE][-+]?[0-9]{1,2})?$
                      x-kubernetes-int-or-string: true
                    description: Limits is the most CPU, memory and other resources
                      that the container may use.
                    type: object
                  requests:
                    additionalProperties:
                      anyOf:
                      - type: integer
                      - type: string
                      maxLength: 32
                      pattern: ^[0-9]*\.?[0-9]+([KMGTPE]i|[numkMGTPE]|[eE][-+]?[0-9]{1,2})?$
                      x-kubernetes-int-or-string: true
                    description: Requests is the CPU, memory and other resources that
                      the scheduler reserves for the container.
                    type: object
                type: object
              scheduling:
                description: |-
                  Scheduling says on which nodes this component's controller runs. Each field that is set replaces the same field
                  of the Platform's spec.scheduling.
                properties:
                  nodeSelector:
                    additionalProperties:
                      type: string
                    description: NodeSelector lists the labels that a node must have
                      to run the controller's pods.
                    type: object
                  priorityClassName:
                    description: PriorityClassName names the PriorityClass of the
                      controller's pods.
                    maxLength: 253
                    type: string
                  tolerations:
                    description: Tolerations lists the node taints that the controller's
                      pods tolerate.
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
              sharedCluster:
                description: SharedCluster describes the Kafka cluster that all teams
                  share.
                properties:
                  namespace:
                    description: |-
                      Namespace is the namespace of the cluster. It has to exist, and cannot be Kingpost's own. Default:
                      kingpost-services, which Kingpost creates.
                    maxLength: 63
                    pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                    type: string
                  replicas:
                    description: 'Replicas is the number of brokers. Default: 3.'
                    format: int32
                    maximum: 100
                    minimum: 1
                    type: integer
                  resources:
                    description: 'Resources sets the CPU and memory of each broker.
                      Default: requests of 250m of CPU and 1Gi of memory.'
                    properties:
                      limits:
                        additionalProperties:
                          anyOf:
                          - type: integer
                          - type: string
                          maxLength: 32
                          pattern: ^[0-9]*\.?[0-9]+([KMGTPE]i|[numkMGTPE]|[eE][-+]?[0-9]{1,2})?$
                          x-kubernetes-int-or-string: true
                        description: Limits is the most CPU, memory and other resources
                          that the container may use.
                        type: object
                      requests:
                        additionalProperties:
                          anyOf:
                          - type: integer
                          - type: string
                          maxLength: 32
                          pattern: ^[0-9]*\.?[0-9]+([KMGTPE]i|[numkMGTPE]|[eE][-+]?[0-9]{1,2})?$
                          x-kubernetes-int-or-string: true
                        description: Requests is the CPU, memory and other resources
                          that the scheduler reserves for the container.
                        type: object
                    type: object
                  storage:
                    description: Storage configures each broker's volume.
                    properties:
                      size:
                        description: |-
                          Size is the size of each volume. It can grow if the storage class allows that, and cannot shrink. Default: 10Gi,
                          or the size that the volumes already have.
                        maxLength: 24
                        pattern: ^([1-9][0-9]*(\.[0-9]+)?|0\.[0-9]*[1-9][0-9]*)([KMGTPE]i|[kMGTPE])?$
                        type: string
                      storageClassName:
                        description: 'StorageClassName names the volumes'' StorageClass,
                          and cannot be changed. Default: the cluster''s default class.'
                        maxLength: 253
                        type: string
                    type: object
                  tenantSelector:
                    description: |-
                      TenantSelector selects, by their labels, the namespaces that may have topics and users on the cluster. The empty
                      selector {} matches every namespace.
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
                required:
                - tenantSelector
                type: object
              trustedCABundle:
                description: |-
                  TrustedCABundle holds CA certificates in PEM format. The controllers, and every pod that connects to hosts outside
                  the cluster, trust them in addition to the certificates in their images.
                maxLength: 524288
                type: string
            required:
            - managementState
            type: object
          status:
            default:
              observedGeneration: -1
            description: Status is the status of every internal kind, and is all that
              the Platform knows about a component.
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
              controllerGeneration:
                description: |-
                  ControllerGeneration is the generation whose settings every pod of the controller has. It is zero while the
                  controller has not rolled out.
                format: int64
                type: integer
              inventory:
                description: |-
                  Inventory lists the objects that the manager has applied for the component. The manager uses the list to
                  delete objects that the component no longer needs.
                items:
                  description: InventoryEntry records one object that a resource manages.
                  properties:
                    apiVersion:
                      description: APIVersion is the group and version at which the
                        object is applied.
                      type: string
                    digest:
                      description: |-
                        Digest is a hash of the last apply. While the live object still matches it, Kingpost sends no request for the
                        object.
                      type: string
                    kind:
                      description: Kind is the object's kind.
                      type: string
                    name:
                      description: Name is the object's name.
                      type: string
                    namespace:
                      description: Namespace is the object's namespace. It is empty
                        for a cluster-scoped object.
                      type: string
                    uid:
                      description: UID is the object's metadata.uid. It is empty until
                        the object is known to exist.
                      type: string
                  required:
                  - apiVersion
                  - kind
                  - name
                  type: object
                type: array
                x-kubernetes-list-type: atomic
              lastProgress:
                description: |-
                  LastProgress records the last progress toward Ready, and is present only while the resource waits. After ten
                  minutes without progress, the resource becomes Stalled.
                properties:
                  rollout:
                    description: |-
                      Rollout counts the pods that were updated, scheduled and ready at that time. It is empty for a resource that has
                      no pods.
                    type: string
                  time:
                    description: Time is when the wait began, the spec changed or
                      the rollout took a step, whichever came last.
                    format: date-time
                    type: string
                type: object
              namespace:
                description: Namespace is the namespace in which the component's controller
                  runs.
                type: string
              observedGeneration:
                description: ObservedGeneration is the metadata.generation that this
                  status describes, or -1 before the first report.
                format: int64
                type: integer
              observedImage:
                description: ObservedImage is the Kingpost image that the manager
                  was installing when it wrote this status.
                type: string
              phase:
                description: Phase sums up the component's conditions as Installing,
                  Ready, Updating, Failed or Terminating.
                type: string
              routes:
                description: Routes lists the in-cluster URLs of those Services' HTTP
                  ports.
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
              shared:
                description: Shared says where the component's shared service is.
                  It is present once that service's resource exists.
                properties:
                  address:
                    description: |-
                      Address is where clients connect from inside the cluster: Kafka's bootstrap servers, the base URL for OpenAI
                      clients, or the URL of the metrics.
                    type: string
                  keySecret:
                    description: KeySecret names the Secret, in the same namespace,
                      with the key of the shared router's client admin.
                    type: string
                  kind:
                    description: Kind is the kind of the service's resource.
                    type: string
                  leftRunning:
                    description: LeftRunning is true if the Platform no longer asks
                      for the service. The resource then stays as it is.
                    type: boolean
                  name:
                    description: Name is the name of that resource.
                    type: string
                  namespace:
                    description: Namespace is the namespace of that resource.
                    type: string
                required:
                - kind
                - name
                - namespace
                type: object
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
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.23.0
    helm.sh/resource-policy: keep
  labels:
    app.kubernetes.io/part-of: kingpost
  name: traefikofficers.components.kingpost.io
spec:
  group: components.kingpost.io
  names:
    kind: TraefikOfficer
    listKind: TraefikOfficerList
    plural: traefikofficers
    singular: traefikofficer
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
        description: |-
          TraefikOfficer is an internal resource: the Platform writes it and reverts any edit. To change it, edit
          spec.components.traefikOfficer in the Platform.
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
              TraefikOfficerSpec is a copy of the component's block in the Platform, together with the Platform's
              shared settings.
            properties:
              crossNamespaceFrom:
                description: CrossNamespaceFrom lists the namespaces whose UrlPerformances
                  may have a target in any other namespace.
                items:
                  maxLength: 63
                  pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                  type: string
                type: array
                x-kubernetes-list-type: set
              images:
                description: Images says where images are pulled from, for the controllers
                  and for users' workloads.
                properties:
                  mirrors:
                    description: |-
                      Mirrors rewrite the names of images. If several sources match an image, the longest source is used. The image's
                      tag and digest are kept.
                    items:
                      description: Mirror says that the images whose names start with
                        one prefix are pulled from another prefix.
                      properties:
                        mirror:
                          description: Mirror is the registry, or the path in a registry,
                            that replaces the source in an image's name.
                          maxLength: 200
                          pattern: ^(localhost(:[0-9]+)?|[a-z0-9-]+(\.[a-z0-9-]+)+(:[0-9]+)?|[a-z0-9-]+:[0-9]+)(/[a-z0-9]+([._-]+[a-z0-9]+)*)*$
                          type: string
                        source:
                          description: 'Source is the prefix to replace: a registry,
                            or a path in a registry, such as ghcr.io or docker.io/library.'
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
                    description: |-
                      PullSecrets are added to the imagePullSecrets of every pod that Kingpost creates. The manager's own pod gets
                      its pull secrets from the install. Each namespace needs its own Secrets with these names, because Kingpost never
                      copies a Secret.
                    items:
                      description: PullSecret names a Secret with a registry's credentials.
                      properties:
                        name:
                          description: Name is the name of the Secret, in the namespace
                            of each pod.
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
                  ManagementState says what Kingpost does with the component. Managed installs it and undoes changes to it.
                  Unmanaged leaves it as it is, and only reports its health. Removed deletes its controller, and keeps its CRDs,
                  users' resources and their workloads.
                enum:
                - Managed
                - Unmanaged
                - Removed
                type: string
              measure:
                description: |-
                  Measure gives metrics to every route in some namespaces, with the default rules. A UrlPerformance that names or
                  selects a route takes that route over.
                properties:
                  namespaceSelector:
                    description: |-
                      NamespaceSelector selects, by their labels, the namespaces whose routes are measured. The empty selector {}
                      matches every namespace.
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
                required:
                - namespaceSelector
                type: object
              monitoring:
                description: Monitoring says who may read the metrics, and controls
                  the objects for the Prometheus operator.
                properties:
                  from:
                    description: |-
                      From lists the peers that may reach the metrics ports, as in a NetworkPolicy. It applies whatever the
                      managementState is. The metrics ports of routers and brokers also admit their own namespace.
                      Default: Kingpost's namespace, the namespaces monitoring, openshift-monitoring and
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
                    description: Labels are added to the ServiceMonitors, PrometheusRules
                      and dashboards, so that a Prometheus can select them.
                    type: object
                  managementState:
                    description: |-
                      ManagementState says what Kingpost does with the ServiceMonitors, PrometheusRules and dashboards. Managed creates
                      them, Unmanaged leaves them as they are, and Removed deletes them. Default: Managed.
                    enum:
                    - Managed
                    - Unmanaged
                    - Removed
                    type: string
                  tracing:
                    description: |-
                      Tracing says where the manager and the components' controllers send their OpenTelemetry spans. It applies whatever
                      the managementState is, and does not apply to users' workloads.
                    properties:
                      endpoint:
                        description: |-
                          Endpoint is the URL of an OTLP receiver, such as http://collector.monitoring.svc:4318. Port 4317 means gRPC, and
                          any other port means HTTP, unless the manager's OTEL_EXPORTER_OTLP_PROTOCOL says otherwise.
                          Default: the endpoint in the manager's OTEL_ variables. With none there either, tracing is off.
                        maxLength: 2048
                        type: string
                        x-kubernetes-validations:
                        - message: must be an http or https URL with no password or
                            query, such as http://collector.monitoring.svc:4318
                          rule: size(self) == 0 || self.matches('^https?://[^@?# ]+$')
                    type: object
                type: object
              patches:
                description: |-
                  Patches are kustomize patches on the component's objects, applied in order and after all other settings. Those
                  objects may change in any release, so check the patches before an upgrade.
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
                      description: Target selects the objects to patch. A strategic
                        merge patch that names its object needs no target.
                      properties:
                        annotationSelector:
                          description: AnnotationSelector selects objects by their
                            annotations, in the same syntax as labelSelector.
                          type: string
                        group:
                          description: Group is a regular expression for an object's
                            API group.
                          type: string
                        kind:
                          description: Kind is a regular expression for an object's
                            kind.
                          type: string
                        labelSelector:
                          description: LabelSelector selects objects by their labels,
                            in the syntax of kubectl's --selector.
                          type: string
                        name:
                          description: Name is a regular expression for an object's
                            name.
                          type: string
                        namespace:
                          description: Namespace is a regular expression for an object's
                            namespace.
                          type: string
                        version:
                          description: Version is a regular expression for an object's
                            API version, without the group.
                          type: string
                      type: object
                  required:
                  - patch
                  type: object
                maxItems: 32
                type: array
                x-kubernetes-list-type: atomic
              proxy:
                description: |-
                  Proxy sets the HTTP proxy of the controllers, and of every pod that connects to hosts outside the cluster.
                  Default: the proxy in the manager's own environment variables.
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
                    description: |-
                      NoProxy is a comma-separated list of the hosts, domains and address ranges that are reached without the proxy.
                      The loopback address, the cluster's Services and the API server are always added.
                    maxLength: 16384
                    type: string
                  shareCredentials:
                    description: |-
                      ShareCredentials copies the user name and password in the proxy's URLs to a Secret in tenants' namespaces, for the
                      pods that download models or call external backends. Anyone with the edit role in such a namespace can then read
                      the password.
                      Default: false, and those pods get the URLs without the user name and password.
                    type: boolean
                type: object
              replicas:
                description: 'Replicas is the number of controller pods. One pod is
                  the leader, and the others stand by. Default: 1.'
                format: int32
                minimum: 0
                type: integer
              resources:
                description: Resources sets the requests and limits of the controller's
                  container. Setting any value replaces all defaults.
                properties:
                  limits:
                    additionalProperties:
                      anyOf:
                      - type: integer
                      - type: string
                      maxLength: 32
                      pattern: ^[0-9]*\.?[0-9]+([KMGTPE]i|[numkMGTPE]|[eE][-+]?[0-9]{1,2})?$
                      x-kubernetes-int-or-string: true
                    description: Limits is the most CPU, memory and other resources
                      that the container may use.
                    type: object
                  requests:
                    additionalProperties:
                      anyOf:
                      - type: integer
                      - type: string
                      maxLength: 32
                      pattern: ^[0-9]*\.?[0-9]+([KMGTPE]i|[numkMGTPE]|[eE][-+]?[0-9]{1,2})?$
                      x-kubernetes-int-or-string: true
                    description: Requests is the CPU, memory and other resources that
                      the scheduler reserves for the container.
                    type: object
                type: object
              scheduling:
                description: |-
                  Scheduling says on which nodes this component's controller runs. Each field that is set replaces the same field
                  of the Platform's spec.scheduling.
                properties:
                  nodeSelector:
                    additionalProperties:
                      type: string
                    description: NodeSelector lists the labels that a node must have
                      to run the controller's pods.
                    type: object
                  priorityClassName:
                    description: PriorityClassName names the PriorityClass of the
                      controller's pods.
                    maxLength: 253
                    type: string
                  tolerations:
                    description: Tolerations lists the node taints that the controller's
                      pods tolerate.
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
              sources:
                description: 'Sources says where Traefik''s access logs are. Default:
                  Traefik''s pods in the namespace traefik.'
                items:
                  description: LogSource is one place that access logs come from.
                    It has one of pods, file and otlp.
                  properties:
                    file:
                      description: File follows an access log file on a volume. It
                        puts no load on the API server, so it suits heavy traffic.
                      properties:
                        claimName:
                          description: ClaimName names a PersistentVolumeClaim in
                            Kingpost's namespace. Traefik Officer mounts it read-only.
                          maxLength: 253
                          pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                          type: string
                        path:
                          description: Path is the path of the log file, relative
                            to the root of the volume.
                          maxLength: 1024
                          minLength: 1
                          type: string
                      required:
                      - claimName
                      - path
                      type: object
                    name:
                      description: Name identifies the source in status messages and
                        metrics.
                      maxLength: 63
                      pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                      type: string
                    otlp:
                      description: |-
                        OTLP receives the access log from Traefik itself, over TLS and with a token. It needs neither the API server nor
                        a shared volume, but a line that was not received cannot be read again.
                      properties:
                        namespace:
                          description: |-
                            Namespace is the namespace of Traefik's pods. Traefik Officer writes the Secret kingpost-otlp there, with the
                            source's token and the certificate to trust. Default: traefik.
                          maxLength: 63
                          pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                          type: string
                        selector:
                          description: |-
                            Selector selects Traefik's pods by their labels, in the syntax of kubectl's --selector. A NetworkPolicy lets only
                            those pods connect. Default: app.kubernetes.io/name=traefik.
                          maxLength: 1024
                          type: string
                      type: object
                    pods:
                      description: Pods reads the access log from the container logs
                        of Traefik's running pods.
                      properties:
                        container:
                          description: |-
                            Container names Traefik's container. Default: the first container whose name contains "traefik", or else the
                            pod's first container.
                          maxLength: 63
                          pattern: ^([a-z0-9]([-a-z0-9]*[a-z0-9])?)?$
                          type: string
                        namespace:
                          description: Namespace is the namespace of Traefik's pods.
                            Traefik Officer gets permission to read every pod's log
                            there.
                          maxLength: 63
                          pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                          type: string
                        selector:
                          description: |-
                            Selector selects Traefik's pods by their labels, in the syntax of kubectl's --selector.
                            Default: app.kubernetes.io/name=traefik.
                          maxLength: 1024
                          type: string
                      required:
                      - namespace
                      type: object
                  required:
                  - name
                  type: object
                  x-kubernetes-validations:
                  - message: give one of pods, file and otlp
                    rule: '(has(self.pods) ? 1 : 0) + (has(self.file) ? 1 : 0) + (has(self.otlp)
                      ? 1 : 0) == 1'
                maxItems: 32
                type: array
                x-kubernetes-list-map-keys:
                - name
                x-kubernetes-list-type: map
              trustedCABundle:
                description: |-
                  TrustedCABundle holds CA certificates in PEM format. The controllers, and every pod that connects to hosts outside
                  the cluster, trust them in addition to the certificates in their images.
                maxLength: 524288
                type: string
              window:
                description: |-
                  Window is the period that the ranking of paths, the averages, the maxima and the error rates cover, such as 90s
                  or 1h. Default: 5m.
                maxLength: 16
                pattern: ^([1-9][0-9]{0,3}h([0-9]{1,2}m)?([0-9]{1,2}s)?|[1-9][0-9]{0,4}m([0-9]{1,2}s)?|[1-9][0-9]{0,5}s)$
                type: string
            required:
            - managementState
            type: object
          status:
            default:
              observedGeneration: -1
            description: Status is the status of every internal kind, and is all that
              the Platform knows about a component.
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
              controllerGeneration:
                description: |-
                  ControllerGeneration is the generation whose settings every pod of the controller has. It is zero while the
                  controller has not rolled out.
                format: int64
                type: integer
              inventory:
                description: |-
                  Inventory lists the objects that the manager has applied for the component. The manager uses the list to
                  delete objects that the component no longer needs.
                items:
                  description: InventoryEntry records one object that a resource manages.
                  properties:
                    apiVersion:
                      description: APIVersion is the group and version at which the
                        object is applied.
                      type: string
                    digest:
                      description: |-
                        Digest is a hash of the last apply. While the live object still matches it, Kingpost sends no request for the
                        object.
                      type: string
                    kind:
                      description: Kind is the object's kind.
                      type: string
                    name:
                      description: Name is the object's name.
                      type: string
                    namespace:
                      description: Namespace is the object's namespace. It is empty
                        for a cluster-scoped object.
                      type: string
                    uid:
                      description: UID is the object's metadata.uid. It is empty until
                        the object is known to exist.
                      type: string
                  required:
                  - apiVersion
                  - kind
                  - name
                  type: object
                type: array
                x-kubernetes-list-type: atomic
              lastProgress:
                description: |-
                  LastProgress records the last progress toward Ready, and is present only while the resource waits. After ten
                  minutes without progress, the resource becomes Stalled.
                properties:
                  rollout:
                    description: |-
                      Rollout counts the pods that were updated, scheduled and ready at that time. It is empty for a resource that has
                      no pods.
                    type: string
                  time:
                    description: Time is when the wait began, the spec changed or
                      the rollout took a step, whichever came last.
                    format: date-time
                    type: string
                type: object
              namespace:
                description: Namespace is the namespace in which the component's controller
                  runs.
                type: string
              observedGeneration:
                description: ObservedGeneration is the metadata.generation that this
                  status describes, or -1 before the first report.
                format: int64
                type: integer
              observedImage:
                description: ObservedImage is the Kingpost image that the manager
                  was installing when it wrote this status.
                type: string
              phase:
                description: Phase sums up the component's conditions as Installing,
                  Ready, Updating, Failed or Terminating.
                type: string
              routes:
                description: Routes lists the in-cluster URLs of those Services' HTTP
                  ports.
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
              shared:
                description: Shared says where the component's shared service is.
                  It is present once that service's resource exists.
                properties:
                  address:
                    description: |-
                      Address is where clients connect from inside the cluster: Kafka's bootstrap servers, the base URL for OpenAI
                      clients, or the URL of the metrics.
                    type: string
                  keySecret:
                    description: KeySecret names the Secret, in the same namespace,
                      with the key of the shared router's client admin.
                    type: string
                  kind:
                    description: Kind is the kind of the service's resource.
                    type: string
                  leftRunning:
                    description: LeftRunning is true if the Platform no longer asks
                      for the service. The resource then stays as it is.
                    type: boolean
                  name:
                    description: Name is the name of that resource.
                    type: string
                  namespace:
                    description: Namespace is the namespace of that resource.
                    type: string
                required:
                - kind
                - name
                - namespace
                type: object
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
