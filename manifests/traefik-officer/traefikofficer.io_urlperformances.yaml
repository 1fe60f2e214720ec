---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.23.0
  name: urlperformances.traefikofficer.io
spec:
  group: traefikofficer.io
  names:
    kind: UrlPerformance
    listKind: UrlPerformanceList
    plural: urlperformances
    shortNames:
    - urlperf
    singular: urlperformance
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .spec.targetRef.kind
      name: Target Kind
      type: string
    - jsonPath: .spec.targetRef.name
      name: Target Name
      type: string
    - jsonPath: .spec.targetRef.namespace
      name: Namespace
      type: string
    - jsonPath: .spec.enabled
      name: Enabled
      type: boolean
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
        description: UrlPerformance asks for metrics on the requests that Traefik
          serves for one Ingress, IngressRoute or HTTPRoute.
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
            description: UrlPerformanceSpec says what to measure.
            properties:
              collectNTop:
                description: 'CollectNTop is how many paths have series of their own,
                  the slowest on average first. Default: 20.'
                format: int32
                maximum: 1000
                minimum: 1
                type: integer
              enabled:
                default: true
                description: Enabled switches measuring on and off.
                type: boolean
              ignoredPathsRegex:
                description: IgnoredPathsRegex drops the requests whose path, with
                  its query, matches any of these. They reach no metric.
                items:
                  description: Regex is a regular expression in Go's syntax. It is
                    case-sensitive, and matches anywhere unless it is anchored.
                  maxLength: 1024
                  minLength: 1
                  type: string
                  x-kubernetes-validations:
                  - message: must be a regular expression
                    rule: size(string('/'.matches(self))) > 0
                maxItems: 100
                type: array
                x-kubernetes-list-type: atomic
              mergePathsWithExtensions:
                description: |-
                  MergePathsWithExtensions lists plain prefixes. In a path that starts with one, each segment of digits becomes
                  {id}, and the query goes. A prefix has up to 1024 characters.
                items:
                  type: string
                maxItems: 100
                type: array
                x-kubernetes-list-type: atomic
              targetRef:
                description: TargetRef is the object whose traffic is measured.
                properties:
                  kind:
                    default: Ingress
                    description: Kind is the target's kind.
                    enum:
                    - Ingress
                    - IngressRoute
                    - HTTPRoute
                    type: string
                  name:
                    description: Name is the target's name.
                    maxLength: 253
                    minLength: 1
                    type: string
                  namespace:
                    description: |-
                      Namespace defaults to this resource's own. Any other needs the Platform's traefikOfficer.crossNamespaceFrom to
                      list this resource's.
                    maxLength: 63
                    type: string
                required:
                - name
                type: object
              urlPatterns:
                description: |-
                  URLPatterns rewrite what is left. The first that matches applies. If none does, numbers are folded. Either way,
                  UUIDs, tokens, addresses and the query are.
                items:
                  description: URLPattern is a rewrite.
                  properties:
                    pattern:
                      description: Pattern is what to replace. Text outside its matches
                        stays, apart from credentials, addresses and the query.
                      maxLength: 1024
                      minLength: 1
                      type: string
                      x-kubernetes-validations:
                      - message: must be a regular expression
                        rule: size(string('/'.matches(self))) > 0
                    replacement:
                      description: Replacement may hold $1, ${name} and $$.
                      maxLength: 256
                      type: string
                  required:
                  - pattern
                  - replacement
                  type: object
                maxItems: 100
                type: array
                x-kubernetes-list-type: atomic
              whitelistPathsRegex:
                description: WhitelistPathsRegex, unless empty, drops the requests
                  that match none of these.
                items:
                  description: Regex is a regular expression in Go's syntax. It is
                    case-sensitive, and matches anywhere unless it is anchored.
                  maxLength: 1024
                  minLength: 1
                  type: string
                  x-kubernetes-validations:
                  - message: must be a regular expression
                    rule: size(string('/'.matches(self))) > 0
                maxItems: 100
                type: array
                x-kubernetes-list-type: atomic
            required:
            - targetRef
            type: object
          status:
            default:
              observedGeneration: -1
              phase: Pending
            description: UrlPerformanceStatus says whether the target is being measured.
            properties:
              appliedSpec:
                description: AppliedSpec is the spec in effect. It differs from the
                  spec only while that is invalid, or the resource is paused.
                type: object
                x-kubernetes-preserve-unknown-fields: true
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
              monitoredPaths:
                description: MonitoredPaths is how many paths have series. To spare
                  writes, it follows them only once in a window.
                format: int32
                type: integer
              observedGeneration:
                description: ObservedGeneration is the generation that this status
                  describes, or -1 before the first report.
                format: int64
                type: integer
              phase:
                description: Phase is Pending, Active, Error or Disabled.
                type: string
            type: object
        required:
        - spec
        type: object
    served: true
    storage: true
    subresources:
      status: {}
