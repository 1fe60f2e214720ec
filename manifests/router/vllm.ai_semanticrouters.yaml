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
    - jsonPath: .status.conditions[?(@.type=="BackendsReady")].reason
      name: Backends
      type: string
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    - jsonPath: .status.url
      name: URL
      priority: 1
      type: string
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
            default: {}
            description: SemanticRouterSpec describes the router's backends, configuration
              and pods.
            properties:
              affinity:
                description: Affinity places the pods.
                properties:
                  nodeAffinity:
                    description: Describes node affinity scheduling rules for the
                      pod.
                    properties:
                      preferredDuringSchedulingIgnoredDuringExecution:
                        description: |-
                          The scheduler will prefer to schedule pods to nodes that satisfy
                          the affinity expressions specified by this field, but it may choose
                          a node that violates one or more of the expressions. The node that is
                          most preferred is the one with the greatest sum of weights, i.e.
                          for each node that meets all of the scheduling requirements (resource
                          request, requiredDuringScheduling affinity expressions, etc.),
                          compute a sum by iterating through the elements of this field and adding
                          "weight" to the sum if the node matches the corresponding matchExpressions; the
                          node(s) with the highest sum are the most preferred.
                        items:
                          description: |-
                            An empty preferred scheduling term matches all objects with implicit weight 0
                            (i.e. it's a no-op). A null preferred scheduling term matches no objects (i.e. is also a no-op).
                          properties:
                            preference:
                              description: A node selector term, associated with the
                                corresponding weight.
                              properties:
                                matchExpressions:
                                  description: A list of node selector requirements
                                    by node's labels.
                                  items:
                                    description: |-
                                      A node selector requirement is a selector that contains values, a key, and an operator
                                      that relates the key and values.
                                    properties:
                                      key:
                                        description: The label key that the selector
                                          applies to.
                                        type: string
                                      operator:
                                        description: |-
                                          Represents a key's relationship to a set of values.
                                          Valid operators are In, NotIn, Exists, DoesNotExist. Gt, and Lt.
                                        type: string
                                      values:
                                        description: |-
                                          An array of string values. If the operator is In or NotIn,
                                          the values array must be non-empty. If the operator is Exists or DoesNotExist,
                                          the values array must be empty. If the operator is Gt or Lt, the values
                                          array must have a single element, which will be interpreted as an integer.
                                          This array is replaced during a strategic merge patch.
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
                                matchFields:
                                  description: A list of node selector requirements
                                    by node's fields.
                                  items:
                                    description: |-
                                      A node selector requirement is a selector that contains values, a key, and an operator
                                      that relates the key and values.
                                    properties:
                                      key:
                                        description: The label key that the selector
                                          applies to.
                                        type: string
                                      operator:
                                        description: |-
                                          Represents a key's relationship to a set of values.
                                          Valid operators are In, NotIn, Exists, DoesNotExist. Gt, and Lt.
                                        type: string
                                      values:
                                        description: |-
                                          An array of string values. If the operator is In or NotIn,
                                          the values array must be non-empty. If the operator is Exists or DoesNotExist,
                                          the values array must be empty. If the operator is Gt or Lt, the values
                                          array must have a single element, which will be interpreted as an integer.
                                          This array is replaced during a strategic merge patch.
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
                              type: object
                              x-kubernetes-map-type: atomic
                            weight:
                              description: Weight associated with matching the corresponding
                                nodeSelectorTerm, in the range 1-100.
                              format: int32
                              type: integer
                          required:
                          - preference
                          - weight
                          type: object
                        type: array
                        x-kubernetes-list-type: atomic
                      requiredDuringSchedulingIgnoredDuringExecution:
                        description: |-
                          If the affinity requirements specified by this field are not met at
                          scheduling time, the pod will not be scheduled onto the node.
                          If the affinity requirements specified by this field cease to be met
                          at some point during pod execution (e.g. due to an update), the system
                          may or may not try to eventually evict the pod from its node.
                        properties:
                          nodeSelectorTerms:
                            description: Required. A list of node selector terms.
                              The terms are ORed.
                            items:
                              description: |-
                                A null or empty node selector term matches no objects. The requirements of
                                them are ANDed.
                                The TopologySelectorTerm type implements a subset of the NodeSelectorTerm.
                              properties:
                                matchExpressions:
                                  description: A list of node selector requirements
                                    by node's labels.
                                  items:
                                    description: |-
                                      A node selector requirement is a selector that contains values, a key, and an operator
                                      that relates the key and values.
                                    properties:
                                      key:
                                        description: The label key that the selector
                                          applies to.
                                        type: string
                                      operator:
                                        description: |-
                                          Represents a key's relationship to a set of values.
                                          Valid operators are In, NotIn, Exists, DoesNotExist. Gt, and Lt.
                                        type: string
                                      values:
                                        description: |-
                                          An array of string values. If the operator is In or NotIn,
                                          the values array must be non-empty. If the operator is Exists or DoesNotExist,
                                          the values array must be empty. If the operator is Gt or Lt, the values
                                          array must have a single element, which will be interpreted as an integer.
                                          This array is replaced during a strategic merge patch.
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
                                matchFields:
                                  description: A list of node selector requirements
                                    by node's fields.
                                  items:
                                    description: |-
                                      A node selector requirement is a selector that contains values, a key, and an operator
                                      that relates the key and values.
                                    properties:
                                      key:
                                        description: The label key that the selector
                                          applies to.
                                        type: string
                                      operator:
                                        description: |-
                                          Represents a key's relationship to a set of values.
                                          Valid operators are In, NotIn, Exists, DoesNotExist. Gt, and Lt.
                                        type: string
                                      values:
                                        description: |-
                                          An array of string values. If the operator is In or NotIn,
                                          the values array must be non-empty. If the operator is Exists or DoesNotExist,
                                          the values array must be empty. If the operator is Gt or Lt, the values
                                          array must have a single element, which will be interpreted as an integer.
                                          This array is replaced during a strategic merge patch.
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
                              type: object
                              x-kubernetes-map-type: atomic
                            type: array
                            x-kubernetes-list-type: atomic
                        required:
                        - nodeSelectorTerms
                        type: object
                        x-kubernetes-map-type: atomic
                    type: object
                  podAffinity:
                    description: Describes pod affinity scheduling rules (e.g. co-locate
                      this pod in the same node, zone, etc. as some other pod(s)).
                    properties:
                      preferredDuringSchedulingIgnoredDuringExecution:
                        description: |-
                          The scheduler will prefer to schedule pods to nodes that satisfy
                          the affinity expressions specified by this field, but it may choose
                          a node that violates one or more of the expressions. The node that is
                          most preferred is the one with the greatest sum of weights, i.e.
                          for each node that meets all of the scheduling requirements (resource
                          request, requiredDuringScheduling affinity expressions, etc.),
                          compute a sum by iterating through the elements of this field and adding
                          "weight" to the sum if the node has pods which matches the corresponding podAffinityTerm; the
                          node(s) with the highest sum are the most preferred.
                        items:
                          description: The weights of all of the matched WeightedPodAffinityTerm
                            fields are added per-node to find the most preferred node(s)
                          properties:
                            podAffinityTerm:
                              description: Required. A pod affinity term, associated
                                with the corresponding weight.
                              properties:
                                labelSelector:
                                  description: |-
                                    A label query over a set of resources, in this case pods.
                                    If it's null, this PodAffinityTerm matches with no Pods.
                                  properties:
                                    matchExpressions:
                                      description: matchExpressions is a list of label
                                        selector requirements. The requirements are
                                        ANDed.
                                      items:
                                        description: |-
                                          A label selector requirement is a selector that contains values, a key, and an operator that
                                          relates the key and values.
                                        properties:
                                          key:
                                            description: key is the label key that
                                              the selector applies to.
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
                                matchLabelKeys:
                                  description: |-
                                    MatchLabelKeys is a set of pod label keys to select which pods will
                                    be taken into consideration. The keys are used to lookup values from the
                                    incoming pod labels, those key-value labels are merged with `labelSelector` as `key in (value)`
                                    to select the group of existing pods which pods will be taken into consideration
                                    for the incoming pod's pod (anti) affinity. Keys that don't exist in the incoming
                                    pod labels will be ignored. The default value is empty.
                                    The same key is forbidden to exist in both matchLabelKeys and labelSelector.
                                    Also, matchLabelKeys cannot be set when labelSelector isn't set.
                                  items:
                                    type: string
                                  type: array
                                  x-kubernetes-list-type: atomic
                                mismatchLabelKeys:
                                  description: |-
                                    MismatchLabelKeys is a set of pod label keys to select which pods will
                                    be taken into consideration. The keys are used to lookup values from the
                                    incoming pod labels, those key-value labels are merged with `labelSelector` as `key notin (value)`
                                    to select the group of existing pods which pods will be taken into consideration
                                    for the incoming pod's pod (anti) affinity. Keys that don't exist in the incoming
                                    pod labels will be ignored. The default value is empty.
                                    The same key is forbidden to exist in both mismatchLabelKeys and labelSelector.
                                    Also, mismatchLabelKeys cannot be set when labelSelector isn't set.
                                  items:
                                    type: string
                                  type: array
                                  x-kubernetes-list-type: atomic
                                namespaceSelector:
                                  description: |-
                                    A label query over the set of namespaces that the term applies to.
                                    The term is applied to the union of the namespaces selected by this field
                                    and the ones listed in the namespaces field.
                                    null selector and null or empty namespaces list means "this pod's namespace".
                                    An empty selector ({}) matches all namespaces.
                                  properties:
                                    matchExpressions:
                                      description: matchExpressions is a list of label
                                        selector requirements. The requirements are
                                        ANDed.
                                      items:
                                        description: |-
                                          A label selector requirement is a selector that contains values, a key, and an operator that
                                          relates the key and values.
                                        properties:
                                          key:
                                            description: key is the label key that
                                              the selector applies to.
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
                                namespaces:
                                  description: |-
                                    namespaces specifies a static list of namespace names that the term applies to.
                                    The term is applied to the union of the namespaces listed in this field
                                    and the ones selected by namespaceSelector.
                                    null or empty namespaces list and null namespaceSelector means "this pod's namespace".
                                  items:
                                    type: string
                                  type: array
                                  x-kubernetes-list-type: atomic
                                topologyKey:
                                  description: |-
                                    This pod should be co-located (affinity) or not co-located (anti-affinity) with the pods matching
                                    the labelSelector in the specified namespaces, where co-located is defined as running on a node
                                    whose value of the label with key topologyKey matches that of any node on which any of the
                                    selected pods is running.
                                    Empty topologyKey is not allowed.
                                  type: string
                              required:
                              - topologyKey
                              type: object
                            weight:
                              description: |-
                                weight associated with matching the corresponding podAffinityTerm,
                                in the range 1-100.
                              format: int32
                              type: integer
                          required:
                          - podAffinityTerm
                          - weight
                          type: object
                        type: array
                        x-kubernetes-list-type: atomic
                      requiredDuringSchedulingIgnoredDuringExecution:
                        description: |-
                          If the affinity requirements specified by this field are not met at
                          scheduling time, the pod will not be scheduled onto the node.
                          If the affinity requirements specified by this field cease to be met
                          at some point during pod execution (e.g. due to a pod label update), the
                          system may or may not try to eventually evict the pod from its node.
                          When there are multiple elements, the lists of nodes corresponding to each
                          podAffinityTerm are intersected, i.e. all terms must be satisfied.
                        items:
                          description: |-
                            Defines a set of pods (namely those matching the labelSelector
                            relative to the given namespace(s)) that this pod should be
                            co-located (affinity) or not co-located (anti-affinity) with,
                            where co-located is defined as running on a node whose value of
                            the label with key <topologyKey> matches that of any node on which
                            a pod of the set of pods is running
                          properties:
                            labelSelector:
                              description: |-
                                A label query over a set of resources, in this case pods.
                                If it's null, this PodAffinityTerm matches with no Pods.
                              properties:
                                matchExpressions:
                                  description: matchExpressions is a list of label
                                    selector requirements. The requirements are ANDed.
                                  items:
                                    description: |-
                                      A label selector requirement is a selector that contains values, a key, and an operator that
                                      relates the key and values.
                                    properties:
                                      key:
                                        description: key is the label key that the
                                          selector applies to.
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
                            matchLabelKeys:
                              description: |-
                                MatchLabelKeys is a set of pod label keys to select which pods will
                                be taken into consideration. The keys are used to lookup values from the
                                incoming pod labels, those key-value labels are merged with `labelSelector` as `key in (value)`
                                to select the group of existing pods which pods will be taken into consideration
                                for the incoming pod's pod (anti) affinity. Keys that don't exist in the incoming
                                pod labels will be ignored. The default value is empty.
                                The same key is forbidden to exist in both matchLabelKeys and labelSelector.
                                Also, matchLabelKeys cannot be set when labelSelector isn't set.
                              items:
                                type: string
                              type: array
                              x-kubernetes-list-type: atomic
                            mismatchLabelKeys:
                              description: |-
                                MismatchLabelKeys is a set of pod label keys to select which pods will
                                be taken into consideration. The keys are used to lookup values from the
                                incoming pod labels, those key-value labels are merged with `labelSelector` as `key notin (value)`
                                to select the group of existing pods which pods will be taken into consideration
                                for the incoming pod's pod (anti) affinity. Keys that don't exist in the incoming
                                pod labels will be ignored. The default value is empty.
                                The same key is forbidden to exist in both mismatchLabelKeys and labelSelector.
                                Also, mismatchLabelKeys cannot be set when labelSelector isn't set.
                              items:
                                type: string
                              type: array
                              x-kubernetes-list-type: atomic
                            namespaceSelector:
                              description: |-
                                A label query over the set of namespaces that the term applies to.
                                The term is applied to the union of the namespaces selected by this field
                                and the ones listed in the namespaces field.
                                null selector and null or empty namespaces list means "this pod's namespace".
                                An empty selector ({}) matches all namespaces.
                              properties:
                                matchExpressions:
                                  description: matchExpressions is a list of label
                                    selector requirements. The requirements are ANDed.
                                  items:
                                    description: |-
                                      A label selector requirement is a selector that contains values, a key, and an operator that
                                      relates the key and values.
                                    properties:
                                      key:
                                        description: key is the label key that the
                                          selector applies to.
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
                            namespaces:
                              description: |-
                                namespaces specifies a static list of namespace names that the term applies to.
                                The term is applied to the union of the namespaces listed in this field
                                and the ones selected by namespaceSelector.
                                null or empty namespaces list and null namespaceSelector means "this pod's namespace".
                              items:
                                type: string
                              type: array
                              x-kubernetes-list-type: atomic
                            topologyKey:
                              description: |-
                                This pod should be co-located (affinity) or not co-located (anti-affinity) with the pods matching
                                the labelSelector in the specified namespaces, where co-located is defined as running on a node
                                whose value of the label with key topologyKey matches that of any node on which any of the
                                selected pods is running.
                                Empty topologyKey is not allowed.
                              type: string
                          required:
                          - topologyKey
                          type: object
                        type: array
                        x-kubernetes-list-type: atomic
                    type: object
                  podAntiAffinity:
                    description: Describes pod anti-affinity scheduling rules (e.g.
                      avoid putting this pod in the same node, zone, etc. as some
                      other pod(s)).
                    properties:
                      preferredDuringSchedulingIgnoredDuringExecution:
                        description: |-
                          The scheduler will prefer to schedule pods to nodes that satisfy
                          the anti-affinity expressions specified by this field, but it may choose
                          a node that violates one or more of the expressions. The node that is
                          most preferred is the one with the greatest sum of weights, i.e.
                          for each node that meets all of the scheduling requirements (resource
                          request, requiredDuringScheduling anti-affinity expressions, etc.),
                          compute a sum by iterating through the elements of this field and subtracting
                          "weight" from the sum if the node has pods which matches the corresponding podAffinityTerm; the
                          node(s) with the highest sum are the most preferred.
                        items:
                          description: The weights of all of the matched WeightedPodAffinityTerm
                            fields are added per-node to find the most preferred node(s)
                          properties:
                            podAffinityTerm:
                              description: Required. A pod affinity term, associated
                                with the corresponding weight.
                              properties:
                                labelSelector:
                                  description: |-
                                    A label query over a set of resources, in this case pods.
                                    If it's null, this PodAffinityTerm matches with no Pods.
                                  properties:
                                    matchExpressions:
                                      description: matchExpressions is a list of label
                                        selector requirements. The requirements are
                                        ANDed.
                                      items:
                                        description: |-
                                          A label selector requirement is a selector that contains values, a key, and an operator that
                                          relates the key and values.
                                        properties:
                                          key:
                                            description: key is the label key that
                                              the selector applies to.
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
                                matchLabelKeys:
                                  description: |-
                                    MatchLabelKeys is a set of pod label keys to select which pods will
                                    be taken into consideration. The keys are used to lookup values from the
                                    incoming pod labels, those key-value labels are merged with `labelSelector` as `key in (value)`
                                    to select the group of existing pods which pods will be taken into consideration
                                    for the incoming pod's pod (anti) affinity. Keys that don't exist in the incoming
                                    pod labels will be ignored. The default value is empty.
                                    The same key is forbidden to exist in both matchLabelKeys and labelSelector.
                                    Also, matchLabelKeys cannot be set when labelSelector isn't set.
                                  items:
                                    type: string
                                  type: array
                                  x-kubernetes-list-type: atomic
                                mismatchLabelKeys:
                                  description: |-
                                    MismatchLabelKeys is a set of pod label keys to select which pods will
                                    be taken into consideration. The keys are used to lookup values from the
                                    incoming pod labels, those key-value labels are merged with `labelSelector` as `key notin (value)`
                                    to select the group of existing pods which pods will be taken into consideration
                                    for the incoming pod's pod (anti) affinity. Keys that don't exist in the incoming
                                    pod labels will be ignored. The default value is empty.
                                    The same key is forbidden to exist in both mismatchLabelKeys and labelSelector.
                                    Also, mismatchLabelKeys cannot be set when labelSelector isn't set.
                                  items:
                                    type: string
                                  type: array
                                  x-kubernetes-list-type: atomic
                                namespaceSelector:
                                  description: |-
                                    A label query over the set of namespaces that the term applies to.
                                    The term is applied to the union of the namespaces selected by this field
                                    and the ones listed in the namespaces field.
                                    null selector and null or empty namespaces list means "this pod's namespace".
                                    An empty selector ({}) matches all namespaces.
                                  properties:
                                    matchExpressions:
                                      description: matchExpressions is a list of label
                                        selector requirements. The requirements are
                                        ANDed.
                                      items:
                                        description: |-
                                          A label selector requirement is a selector that contains values, a key, and an operator that
                                          relates the key and values.
                                        properties:
                                          key:
                                            description: key is the label key that
                                              the selector applies to.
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
                                namespaces:
                                  description: |-
                                    namespaces specifies a static list of namespace names that the term applies to.
                                    The term is applied to the union of the namespaces listed in this field
                                    and the ones selected by namespaceSelector.
                                    null or empty namespaces list and null namespaceSelector means "this pod's namespace".
                                  items:
                                    type: string
                                  type: array
                                  x-kubernetes-list-type: atomic
                                topologyKey:
                                  description: |-
                                    This pod should be co-located (affinity) or not co-located (anti-affinity) with the pods matching
                                    the labelSelector in the specified namespaces, where co-located is defined as running on a node
                                    whose value of the label with key topologyKey matches that of any node on which any of the
                                    selected pods is running.
                                    Empty topologyKey is not allowed.
                                  type: string
                              required:
                              - topologyKey
                              type: object
                            weight:
                              description: |-
                                weight associated with matching the corresponding podAffinityTerm,
                                in the range 1-100.
                              format: int32
                              type: integer
                          required:
                          - podAffinityTerm
                          - weight
                          type: object
                        type: array
                        x-kubernetes-list-type: atomic
                      requiredDuringSchedulingIgnoredDuringExecution:
                        description: |-
                          If the anti-affinity requirements specified by this field are not met at
                          scheduling time, the pod will not be scheduled onto the node.
                          If the anti-affinity requirements specified by this field cease to be met
                          at some point during pod execution (e.g. due to a pod label update), the
                          system may or may not try to eventually evict the pod from its node.
                          When there are multiple elements, the lists of nodes corresponding to each
                          podAffinityTerm are intersected, i.e. all terms must be satisfied.
                        items:
                          description: |-
                            Defines a set of pods (namely those matching the labelSelector
                            relative to the given namespace(s)) that this pod should be
                            co-located (affinity) or not co-located (anti-affinity) with,
                            where co-located is defined as running on a node whose value of
                            the label with key <topologyKey> matches that of any node on which
                            a pod of the set of pods is running
                          properties:
                            labelSelector:
                              description: |-
                                A label query over a set of resources, in this case pods.
                                If it's null, this PodAffinityTerm matches with no Pods.
                              properties:
                                matchExpressions:
                                  description: matchExpressions is a list of label
                                    selector requirements. The requirements are ANDed.
                                  items:
                                    description: |-
                                      A label selector requirement is a selector that contains values, a key, and an operator that
                                      relates the key and values.
                                    properties:
                                      key:
                                        description: key is the label key that the
                                          selector applies to.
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
                            matchLabelKeys:
                              description: |-
                                MatchLabelKeys is a set of pod label keys to select which pods will
                                be taken into consideration. The keys are used to lookup values from the
                                incoming pod labels, those key-value labels are merged with `labelSelector` as `key in (value)`
                                to select the group of existing pods which pods will be taken into consideration
                                for the incoming pod's pod (anti) affinity. Keys that don't exist in the incoming
                                pod labels will be ignored. The default value is empty.
                                The same key is forbidden to exist in both matchLabelKeys and labelSelector.
                                Also, matchLabelKeys cannot be set when labelSelector isn't set.
                              items:
                                type: string
                              type: array
                              x-kubernetes-list-type: atomic
                            mismatchLabelKeys:
                              description: |-
                                MismatchLabelKeys is a set of pod label keys to select which pods will
                                be taken into consideration. The keys are used to lookup values from the
                                incoming pod labels, those key-value labels are merged with `labelSelector` as `key notin (value)`
                                to select the group of existing pods which pods will be taken into consideration
                                for the incoming pod's pod (anti) affinity. Keys that don't exist in the incoming
                                pod labels will be ignored. The default value is empty.
                                The same key is forbidden to exist in both mismatchLabelKeys and labelSelector.
                                Also, mismatchLabelKeys cannot be set when labelSelector isn't set.
                              items:
                                type: string
                              type: array
                              x-kubernetes-list-type: atomic
                            namespaceSelector:
                              description: |-
                                A label query over the set of namespaces that the term applies to.
                                The term is applied to the union of the namespaces selected by this field
                                and the ones listed in the namespaces field.
                                null selector and null or empty namespaces list means "this pod's namespace".
                                An empty selector ({}) matches all namespaces.
                              properties:
                                matchExpressions:
                                  description: matchExpressions is a list of label
                                    selector requirements. The requirements are ANDed.
                                  items:
                                    description: |-
                                      A label selector requirement is a selector that contains values, a key, and an operator that
                                      relates the key and values.
                                    properties:
                                      key:
                                        description: key is the label key that the
                                          selector applies to.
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
                            namespaces:
                              description: |-
                                namespaces specifies a static list of namespace names that the term applies to.
                                The term is applied to the union of the namespaces listed in this field
                                and the ones selected by namespaceSelector.
                                null or empty namespaces list and null namespaceSelector means "this pod's namespace".
                              items:
                                type: string
                              type: array
                              x-kubernetes-list-type: atomic
                            topologyKey:
                              description: |-
                                This pod should be co-located (affinity) or not co-located (anti-affinity) with the pods matching
                                the labelSelector in the specified namespaces, where co-located is defined as running on a node
                                whose value of the label with key topologyKey matches that of any node on which any of the
                                selected pods is running.
                                Empty topologyKey is not allowed.
                              type: string
                          required:
                          - topologyKey
                          type: object
                        type: array
                        x-kubernetes-list-type: atomic
                    type: object
                type: object
              args:
                description: Args are added to the router's command line.
                items:
                  type: string
                type: array
                x-kubernetes-list-type: atomic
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
                      pod''s CPU requests. Default: 80.'
                    format: int32
                    minimum: 1
                    type: integer
                  targetMemoryUtilizationPercentage:
                    description: TargetMemoryUtilizationPercentage is a share of the
                      pod's memory requests. By default memory is not considered.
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
                  api:
                    description: API tunes classification.
                    properties:
                      batch_classification:
                        description: BatchClassification limits parallel work.
                        properties:
                          concurrency_threshold:
                            description: ConcurrencyThreshold defaults to 5.
                            format: int32
                            minimum: 1
                            type: integer
                          max_batch_size:
                            description: MaxBatchSize is written to the file, but
                              router v0.3.0 does not read it.
                            format: int32
                            minimum: 1
                            type: integer
                          max_concurrency:
                            description: MaxConcurrency defaults to 8.
                            format: int32
                            minimum: 1
                            type: integer
                          metrics:
                            description: Metrics measures the batch API.
                            properties:
                              detailed_goroutine_tracking:
                                description: DetailedGoroutineTracking defaults to
                                  true.
                                type: boolean
                              duration_buckets:
                                description: DurationBuckets are in seconds, in rising
                                  order.
                                items:
                                  description: Number is a number that is not negative,
                                    written as a string, such as "2.5".
                                  maxLength: 24
                                  pattern: ^(0|[1-9][0-9]*)(\.[0-9]+)?$
                                  type: string
                                type: array
                                x-kubernetes-list-type: atomic
                              enabled:
                                description: Enabled defaults to true.
                                type: boolean
                              high_resolution_timing:
                                description: HighResolutionTiming defaults to false.
                                type: boolean
                              sample_rate:
                                description: SampleRate defaults to "1.0".
                                maxLength: 24
                                pattern: ^(0(\.[0-9]+)?|1(\.0+)?)$
                                type: string
                              size_buckets:
                                description: SizeBuckets are in rising order.
                                items:
                                  format: int32
                                  type: integer
                                type: array
                                x-kubernetes-list-type: atomic
                            type: object
                        type: object
                    type: object
                  bert_model:
                    description: BertModel is the older way to name the BERT embedding
                      model. It makes that model the cache's default.
                    properties:
                      model_id:
                        description: ModelID defaults to models/mom-embedding-light.
                        type: string
                      threshold:
                        description: Threshold is another name for embedding_models.embedding_config.min_score_threshold.
                        maxLength: 24
                        pattern: ^(0(\.[0-9]+)?|1(\.0+)?)$
                        type: string
                      use_cpu:
                        description: UseCPU is another name for embedding_models.use_cpu.
                        type: boolean
                    type: object
                  classifier:
                    description: Classifier holds the models behind domain and pii
                      signals.
                    properties:
                      category_model:
                        description: CategoryModel is behind domain signals.
                        properties:
                          category_mapping_path:
                            description: CategoryMappingPath defaults to category_mapping.json
                              in the model's folder.
                            type: string
                          model_id:
                            description: ModelID defaults to the router's own choice.
                            type: string
                          threshold:
                            description: 'Threshold is the least confidence. Default:
                              the router''s own.'
                            maxLength: 24
                            pattern: ^(0(\.[0-9]+)?|1(\.0+)?)$
                            type: string
                          use_cpu:
                            description: UseCPU defaults to true.
                            type: boolean
                          use_mmbert_32k:
                            description: 'UseMmBERT32K says that the model is an mmBERT-32K.
                              Default: whether model_id is unset or has 32k in it.'
                            type: boolean
                          use_modernbert:
                            description: UseModernBERT says that the model is a ModernBERT,
                              and so no mmBERT-32K.
                            type: boolean
                        type: object
                      pii_model:
                        description: PIIModel is behind pii signals.
                        properties:
                          model_id:
                            description: ModelID defaults to the router's own choice.
                            type: string
                          pii_mapping_path:
                            description: PIIMappingPath defaults to pii_type_mapping.json
                              in the model's folder.
                            type: string
                          threshold:
                            description: 'Threshold is the least confidence. Default:
                              the router''s own.'
                            maxLength: 24
                            pattern: ^(0(\.[0-9]+)?|1(\.0+)?)$
                            type: string
                          use_cpu:
                            description: UseCPU defaults to true.
                            type: boolean
                          use_mmbert_32k:
                            description: 'UseMmBERT32K says that the model is an mmBERT-32K.
                              Default: whether model_id is unset or has 32k in it.'
                            type: boolean
                          use_modernbert:
                            description: UseModernBERT says that the model is a ModernBERT,
                              and so no mmBERT-32K.
                            type: boolean
                        type: object
                    type: object
                  complexity_rules:
                    description: ComplexityRules take the place of routing.signals.complexity.
                    items:
                      description: ComplexityRule rates a prompt by its likeness to
                        hard and to easy examples.
                      properties:
                        composer:
                          description: Composer limits the rule to the prompts that
                            match it.
                          properties:
                            conditions:
                              description: Conditions each name a signal.
                              items:
                                description: Condition names a signal.
                                properties:
                                  name:
                                    description: Name is the signal's name. A complexity
                                      rule's is followed by :easy, :medium or :hard.
                                    minLength: 1
                                    type: string
                                  type:
                                    description: Type is the signal's kind.
                                    enum:
                                    - keyword
                                    - embedding
                                    - domain
                                    - fact_check
                                    - user_feedback
                                    - reask
                                    - preference
                                    - language
                                    - context
                                    - structure
                                    - complexity
                                    - modality
                                    - authz
                                    - jailbreak
                                    - pii
                                    - kb
                                    - conversation
                                    - event
                                    - projection
                                    type: string
                                required:
                                - name
                                - type
                                type: object
                              type: array
                              x-kubernetes-list-type: atomic
                            operator:
                              description: Operator combines the conditions. NOT takes
                                exactly one.
                              enum:
                              - AND
                              - OR
                              - NOT
                              type: string
                          required:
                          - operator
                          type: object
                        description:
                          description: Description is for people.
                          type: string
                        easy:
                          description: Easy are prompts that do not.
                          properties:
                            candidates:
                              description: Candidates are their texts.
                              items:
                                type: string
                              minItems: 1
                              type: array
                              x-kubernetes-list-type: atomic
                          required:
                          - candidates
                          type: object
                        hard:
                          description: Hard are prompts that need a strong model.
                          properties:
                            candidates:
                              description: Candidates are their texts.
                              items:
                                type: string
                              minItems: 1
                              type: array
                              x-kubernetes-list-type: atomic
                          required:
                          - candidates
                          type: object
                        name:
                          description: Name is what conditions refer to.
                          minLength: 1
                          type: string
                        threshold:
                          description: Threshold is by how much one likeness must
                            exceed the other.
                          maxLength: 24
                          pattern: ^(0(\.[0-9]+)?|1(\.0+)?)$
                          type: string
                      required:
                      - easy
                      - hard
                      - name
                      type: object
                    type: array
                    x-kubernetes-list-type: atomic
                  decisions:
                    description: Decisions take the place of routing.decisions.
                    items:
                      description: Decision sends the prompts that match its rules
                        to its models.
                      properties:
                        algorithm:
                          description: Algorithm chooses among several candidates.
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                        description:
                          description: Description is for people.
                          type: string
                        modelRefs:
                          description: ModelRefs are the candidates.
                          items:
                            description: ModelRef is a model that a decision may choose.
                            properties:
                              lora_name:
                                description: LoRAName is one of its adapters.
                                maxLength: 253
                                pattern: ^[!-~]([ -~]*[!-~])?$
                                type: string
                              model:
                                description: Model is the model of one of spec.vllmEndpoints.
                                maxLength: 253
                                pattern: ^[!-~]([ -~]*[!-~])?$
                                type: string
                              reasoning_effort:
                                description: ReasoningEffort defaults to default_reasoning_effort.
                                type: string
                              use_reasoning:
                                description: UseReasoning defaults to false.
                                type: boolean
                            required:
                            - model
                            type: object
                          type: array
                          x-kubernetes-list-type: atomic
                        name:
                          description: Name identifies it in headers and metrics.
                          minLength: 1
                          type: string
                        plugins:
                          description: Plugins are the router's own, each a type and
                            a configuration.
                          items:
                            type: object
                            x-kubernetes-preserve-unknown-fields: true
                          type: array
                          x-kubernetes-list-type: atomic
                        preferred_endpoints:
                          description: 'PreferredEndpoints is refused: router v0.3.0
                            chooses a model, never an endpoint. Use the endpoints''
                            weights.'
                          items:
                            type: string
                          type: array
                          x-kubernetes-list-type: atomic
                        priority:
                          description: Priority decides among those that match. The
                            highest wins.
                          format: int32
                          type: integer
                        rules:
                          description: Rules say which prompts match.
                          properties:
                            conditions:
                              description: Conditions each name a signal.
                              items:
                                description: Condition names a signal.
                                properties:
                                  name:
                                    description: Name is the signal's name. A complexity
                                      rule's is followed by :easy, :medium or :hard.
                                    minLength: 1
                                    type: string
                                  type:
                                    description: Type is the signal's kind.
                                    enum:
                                    - keyword
                                    - embedding
                                    - domain
                                    - fact_check
                                    - user_feedback
                                    - reask
                                    - preference
                                    - language
                                    - context
                                    - structure
                                    - complexity
                                    - modality
                                    - authz
                                    - jailbreak
                                    - pii
                                    - kb
                                    - conversation
                                    - event
                                    - projection
                                    type: string
                                required:
                                - name
                                - type
                                type: object
                              type: array
                              x-kubernetes-list-type: atomic
                            operator:
                              description: Operator combines the conditions. NOT takes
                                exactly one.
                              enum:
                              - AND
                              - OR
                              - NOT
                              type: string
                          required:
                          - operator
                          type: object
                      required:
                      - name
                      - rules
                      type: object
                    type: array
                    x-kubernetes-list-type: atomic
                  default_model:
                    description: 'DefaultModel answers when no decision matches. Default:
                      the first model in alphabetical order.'
                    maxLength: 253
                    pattern: ^[!-~]([ -~]*[!-~])?$
                    type: string
                  default_reasoning_effort:
                    description: DefaultReasoningEffort applies where a decision gives
                      none.
                    enum:
                    - low
                    - medium
                    - high
                    type: string
                  embedding_models:
                    description: EmbeddingModels are those that compare texts. Only
                      what is used or named is downloaded.
                    properties:
                      embedding_config:
                        description: EmbeddingConfig applies to signals and tools.
                        properties:
                          enable_soft_matching:
                            description: 'EnableSoftMatching takes the best rule when
                              none passes its own threshold. Default: true.'
                            type: boolean
                          min_score_threshold:
                            description: 'MinScoreThreshold is the least score for
                              that. Default: "0.5".'
                            maxLength: 24
                            pattern: ^(0(\.[0-9]+)?|1(\.0+)?)$
                            type: string
                          model_type:
                            description: ModelType defaults to mmbert.
                            enum:
                            - qwen3
                            - gemma
                            - mmbert
                            type: string
                          preload_embeddings:
                            description: 'PreloadEmbeddings embeds the examples at
                              the start. Default: true.'
                            type: boolean
                          target_dimension:
                            description: TargetDimension defaults to 768.
                            enum:
                            - 64
                            - 128
                            - 256
                            - 512
                            - 768
                            format: int32
                            type: integer
                          target_layer:
                            description: TargetLayer defaults to 22.
                            enum:
                            - 3
                            - 6
                            - 11
                            - 22
                            format: int32
                            type: integer
                        type: object
                      gemma_model_path:
                        description: GemmaModelPath defaults to models/mom-embedding-flash,
                          which needs HF_TOKEN.
                        type: string
                      mmbert_model_path:
                        description: MmBertModelPath defaults to models/mmbert-embed-32k-2d-matryoshka.
                        type: string
                      qwen3_model_path:
                        description: Qwen3ModelPath defaults to models/mom-embedding-pro.
                        type: string
                      use_cpu:
                        description: UseCPU defaults to true.
                        type: boolean
                    type: object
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
                              type:
                                description: Type defaults to otlp.
                                enum:
                                - otlp
                                - stdout
                                type: string
                            type: object
                          provider:
                            description: Provider can only be opentelemetry.
                            enum:
                            - opentelemetry
                            type: string
                          resource:
                            description: Resource labels the traces.
                            properties:
                              deployment_environment:
                                description: DeploymentEnvironment defaults to development.
                                type: string
                              service_name:
                                description: ServiceName defaults to the router's
                                  name.
                                type: string
                              service_version:
                                description: ServiceVersion defaults to v0.3.0.
                                type: string
                            type: object
                          sampling:
                            description: Sampling says which requests are traced.
                            properties:
                              rate:
                                description: 'Rate is the share that probabilistic
                                  sampling traces. Default: "1.0".'
                                maxLength: 24
                                pattern: ^(0(\.[0-9]+)?|1(\.0+)?)$
                                type: string
                              type:
                                description: Type defaults to always_on, or to probabilistic
                                  when a rate is given.
                                enum:
                                - always_on
                                - always_off
                                - probabilistic
                                type: string
                            type: object
                        type: object
                    type: object
                  prompt_guard:
                    description: PromptGuard is the model behind jailbreak signals.
                    properties:
                      enabled:
                        description: Enabled defaults to true.
                        type: boolean
                      jailbreak_mapping_path:
                        description: JailbreakMappingPath defaults to jailbreak_type_mapping.json
                          in the model's folder.
                        type: string
                      model_id:
                        description: ModelID defaults to the router's own choice.
                        type: string
                      threshold:
                        description: 'Threshold is the least confidence. Default:
                          the router''s own.'
                        maxLength: 24
                        pattern: ^(0(\.[0-9]+)?|1(\.0+)?)$
                        type: string
                      use_cpu:
                        description: UseCPU defaults to true.
                        type: boolean
                      use_mmbert_32k:
                        description: 'UseMmBERT32K says that the model is an mmBERT-32K.
                          Default: whether model_id is unset or has 32k in it.'
                        type: boolean
                      use_modernbert:
                        description: UseModernBERT says that the model is a ModernBERT,
                          and so no mmBERT-32K.
                        type: boolean
                    type: object
                  reasoning_families:
                    additionalProperties:
                      description: ReasoningFamily says how to ask a family of models
                        to reason.
                      properties:
                        parameter:
                          description: Parameter is the setting's name.
                          minLength: 1
                          type: string
                        type:
                          description: Type is where the request carries the setting.
                          enum:
                          - chat_template_kwargs
                          - reasoning_effort
                          type: string
                      required:
                      - parameter
                      - type
                      type: object
                    description: ReasoningFamilies add to qwen3, deepseek, gpt and
                      gpt-oss, or redefine them.
                    type: object
                  routing:
                    description: 'Routing is the router''s own routing block: signals,
                      projections, decisions and modelCards.'
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
                  semantic_cache:
                    description: SemanticCache answers a prompt from store when a
                      similar one was seen. It is off unless this block is given.
                    properties:
                      backend_type:
                        description: BackendType defaults to memory, which is each
                          pod's own. Any other needs its block; hybrid needs milvus.
                        enum:
                        - memory
                        - redis
                        - valkey
                        - milvus
                        - qdrant
                        - hybrid
                        type: string
                      embedding_model:
                        description: EmbeddingModel defaults to mmbert, or to bert
                          when bert_model is given.
                        enum:
                        - bert
                        - qwen3
                        - gemma
                        - mmbert
                        type: string
                      enabled:
                        description: Enabled defaults to true.
                        type: boolean
                      eviction_policy:
                        description: 'EvictionPolicy applies to the memory backend.
                          Default: fifo.'
                        enum:
                        - fifo
                        - lru
                        - lfu
                        type: string
                      hnsw:
                        description: 'HNSW is refused: the file of router v0.3.0 has
                          no such setting.'
                        properties:
                          hnsw_ef_construction:
                            description: EfConstruction is refused.
                            format: int32
                            type: integer
                          hnsw_m:
                            description: M is refused.
                            format: int32
                            type: integer
                          max_memory_entries:
                            description: MaxMemoryEntries is refused.
                            format: int32
                            type: integer
                          use_hnsw:
                            description: UseHNSW is refused.
                            type: boolean
                        type: object
                      max_entries:
                        description: 'MaxEntries limits the memory backend. Default:
                          1000.'
                        format: int32
                        minimum: 1
                        type: integer
                      milvus:
                        description: Milvus is a Milvus.
                        properties:
                          collection:
                            description: Collection is where entries are kept.
                            properties:
                              description:
                                description: Description is for people.
                                type: string
                              index:
                                description: Index is the search index.
                                properties:
                                  params:
                                    description: Params tune HNSW.
                                    properties:
                                      M:
                                        description: M defaults to 16.
                                        format: int32
                                        minimum: 2
                                        type: integer
                                      efConstruction:
                                        description: EfConstruction defaults to 64.
                                        format: int32
                                        minimum: 1
                                        type: integer
                                    type: object
                                  type:
                                    description: Type defaults to HNSW.
                                    enum:
                                    - HNSW
                                    - IVF_FLAT
                                    - IVF_SQ8
                                    - IVF_PQ
                                    type: string
                                type: object
                              name:
                                description: Name defaults to semantic_cache.
                                type: string
                              vector_field:
                                description: VectorField is where embeddings are kept.
                                properties:
                                  dimension:
                                    description: Dimension defaults to the embedding
                                      model's.
                                    format: int32
                                    minimum: 1
                                    type: integer
                                  metric_type:
                                    description: MetricType defaults to COSINE, or
                                      to IP in Milvus.
                                    enum:
                                    - COSINE
                                    - IP
                                    - L2
                                    type: string
                                  name:
                                    description: Name defaults to embedding.
                                    type: string
                                type: object
                            type: object
                          connection:
                            description: Connection says where it is.
                            properties:
                              auth:
                                description: Auth is written to the file, but router
                                  v0.3.0 does not read it.
                                properties:
                                  enabled:
                                    description: Enabled defaults to false.
                                    type: boolean
                                  password:
                                    description: Password is the password itself.
                                    type: string
                                  password_secret_ref:
                                    description: PasswordSecretRef wins over password.
                                      A change to it rolls the pods.
                                    properties:
                                      key:
                                        description: Key is the value's key.
                                        maxLength: 253
                                        minLength: 1
                                        type: string
                                      name:
                                        description: Name is the Secret's name.
                                        maxLength: 253
                                        pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                                        type: string
                                      optional:
                                        description: Optional lets the Secret or the
                                          key be missing, as if no value were given.
                                        type: boolean
                                    required:
                                    - key
                                    - name
                                    type: object
                                  username:
                                    description: Username is the account's name.
                                    type: string
                                type: object
                              database:
                                description: Database is written to the file, but
                                  router v0.3.0 does not read it.
                                type: string
                              host:
                                description: Host is its name or address.
                                minLength: 1
                                type: string
                              port:
                                description: Port defaults to 19530.
                                format: int32
                                maximum: 65535
                                minimum: 1
                                type: integer
                              timeout:
                                description: 'Timeout is in seconds. Default: 30.'
                                format: int32
                                minimum: 0
                                type: integer
                              tls:
                                description: TLS is refused unless it is off.
                                properties:
                                  ca_file:
                                    description: CAFile is refused.
                                    type: string
                                  cert_file:
                                    description: CertFile is refused.
                                    type: string
                                  enabled:
                                    description: Enabled is refused when true.
                                    type: boolean
                                  key_file:
                                    description: KeyFile is refused.
                                    type: string
                                type: object
                            required:
                            - host
                            type: object
                          data_management:
                            description: DataManagement is written to the file, but
                              router v0.3.0 does not read it.
                            properties:
                              compaction:
                                description: Compaction reclaims space.
                                properties:
                                  enabled:
                                    description: Enabled defaults to false.
                                    type: boolean
                                  interval:
                                    description: Interval is in seconds.
                                    format: int32
                                    minimum: 0
                                    type: integer
                                type: object
                              ttl:
                                description: TTL removes old entries.
                                properties:
                                  cleanup_interval:
                                    description: CleanupInterval is in seconds.
                                    format: int32
                                    minimum: 0
                                    type: integer
                                  enabled:
                                    description: Enabled defaults to false.
                                    type: boolean
                                  timestamp_field:
                                    description: TimestampField holds an entry's age.
                                    type: string
                                type: object
                            type: object
                          development:
                            description: Development says how the collection is made.
                            properties:
                              auto_create_collection:
                                description: AutoCreateCollection defaults to true.
                                type: boolean
                              drop_collection_on_startup:
                                description: DropCollectionOnStartup defaults to false.
                                type: boolean
                              verbose_errors:
                                description: VerboseErrors is written to the file,
                                  but router v0.3.0 does not read it.
                                type: boolean
                            type: object
                          performance:
                            description: Performance is written to the file, but router
                              v0.3.0 does not read it.
                            properties:
                              batch:
                                description: Batch groups inserts.
                                properties:
                                  insert_batch_size:
                                    description: InsertBatchSize is the most in a
                                      group.
                                    format: int32
                                    minimum: 1
                                    type: integer
                                  timeout:
                                    description: Timeout is in seconds.
                                    format: int32
                                    minimum: 0
                                    type: integer
                                type: object
                              connection_pool:
                                description: ConnectionPool limits connections.
                                properties:
                                  acquire_timeout:
                                    description: AcquireTimeout is in seconds.
                                    format: int32
                                    minimum: 0
                                    type: integer
                                  max_connections:
                                    description: MaxConnections is the most that are
                                      open.
                                    format: int32
                                    minimum: 1
                                    type: integer
                                  max_idle_connections:
                                    description: MaxIdleConnections is the most that
                                      are idle.
                                    format: int32
                                    minimum: 0
                                    type: integer
                                type: object
                            type: object
                          search:
                            description: Search tunes searches.
                            properties:
                              consistency_level:
                                description: ConsistencyLevel is written to the file,
                                  but router v0.3.0 does not read it.
                                enum:
                                - Strong
                                - Session
                                - Bounded
                                - Eventually
                                type: string
                              params:
                                description: Params tune HNSW.
                                properties:
                                  ef:
                                    description: Ef defaults to 64.
                                    format: int32
                                    minimum: 1
                                    type: integer
                                type: object
                              topk:
                                description: TopK defaults to 10.
                                format: int32
                                minimum: 1
                                type: integer
                            type: object
                        required:
                        - connection
                        type: object
                      qdrant:
                        description: Qdrant is a Qdrant.
                        properties:
                          api_key:
                            description: APIKey is the key itself.
                            type: string
                          api_key_secret_ref:
                            description: APIKeySecretRef wins over api_key. A change
                              to it rolls the pods.
                            properties:
                              key:
                                description: Key is the value's key.
                                maxLength: 253
                                minLength: 1
                                type: string
                              name:
                                description: Name is the Secret's name.
                                maxLength: 253
                                pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                                type: string
                              optional:
                                description: Optional lets the Secret or the key be
                                  missing, as if no value were given.
                                type: boolean
                            required:
                            - key
                            - name
                            type: object
                          collection_name:
                            description: CollectionName defaults to semantic_cache.
                            type: string
                          connect_timeout:
                            description: 'ConnectTimeout is in seconds. Default: 10.'
                            format: int32
                            minimum: 0
                            type: integer
                          host:
                            description: Host is its name or address.
                            minLength: 1
                            type: string
                          port:
                            description: 'Port is its gRPC port. Default: 6334.'
                            format: int32
                            maximum: 65535
                            minimum: 1
                            type: integer
                          use_tls:
                            description: UseTLS defaults to false.
                            type: boolean
                        required:
                        - host
                        type: object
                      redis:
                        description: Redis is a Redis with its search module.
                        properties:
                          connection:
                            description: Connection says where it is.
                            properties:
                              database:
                                description: Database defaults to 0.
                                format: int32
                                minimum: 0
                                type: integer
                              host:
                                description: Host is its name or address.
                                minLength: 1
                                type: string
                              password:
                                description: Password is the password itself.
                                type: string
                              password_secret_ref:
                                description: PasswordSecretRef wins over password.
                                  A change to it rolls the pods.
                                properties:
                                  key:
                                    description: Key is the value's key.
                                    maxLength: 253
                                    minLength: 1
                                    type: string
                                  name:
                                    description: Name is the Secret's name.
                                    maxLength: 253
                                    pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                                    type: string
                                  optional:
                                    description: Optional lets the Secret or the key
                                      be missing, as if no value were given.
                                    type: boolean
                                required:
                                - key
                                - name
                                type: object
                              port:
                                description: Port defaults to 6379.
                                format: int32
                                maximum: 65535
                                minimum: 1
                                type: integer
                              timeout:
                                description: 'Timeout is in seconds. Default: 30.'
                                format: int32
                                minimum: 0
                                type: integer
                              tls:
                                description: TLS is refused unless it is off.
                                properties:
                                  ca_file:
                                    description: CAFile is refused.
                                    type: string
                                  cert_file:
                                    description: CertFile is refused.
                                    type: string
                                  enabled:
                                    description: Enabled is refused when true.
                                    type: boolean
                                  key_file:
                                    description: KeyFile is refused.
                                    type: string
                                type: object
                            required:
                            - host
                            type: object
                          development:
                            description: Development says how the index is made.
                            properties:
                              auto_create_index:
                                description: AutoCreateIndex defaults to true.
                                type: boolean
                              drop_index_on_startup:
                                description: DropIndexOnStartup defaults to false.
                                type: boolean
                              verbose_errors:
                                description: VerboseErrors is written to the file,
                                  but router v0.3.0 does not read it.
                                type: boolean
                            type: object
                          index:
                            description: Index is the search index.
                            properties:
                              index_type:
                                description: IndexType defaults to HNSW.
                                enum:
                                - HNSW
                                - FLAT
                                type: string
                              name:
                                description: Name defaults to semantic_cache_idx.
                                type: string
                              params:
                                description: Params tune HNSW.
                                properties:
                                  M:
                                    description: M defaults to 16.
                                    format: int32
                                    minimum: 2
                                    type: integer
                                  efConstruction:
                                    description: EfConstruction defaults to 64.
                                    format: int32
                                    minimum: 1
                                    type: integer
                                type: object
                              prefix:
                                description: 'Prefix starts each key. Default: "doc:".'
                                type: string
                              vector_field:
                                description: VectorField is where embeddings are kept.
                                properties:
                                  dimension:
                                    description: Dimension defaults to the embedding
                                      model's.
                                    format: int32
                                    minimum: 1
                                    type: integer
                                  metric_type:
                                    description: MetricType defaults to COSINE, or
                                      to IP in Milvus.
                                    enum:
                                    - COSINE
                                    - IP
                                    - L2
                                    type: string
                                  name:
                                    description: Name defaults to embedding.
                                    type: string
                                type: object
                            type: object
                          search:
                            description: Search tunes searches.
                            properties:
                              topk:
                                description: TopK defaults to 1.
                                format: int32
                                minimum: 1
                                type: integer
                            type: object
                        required:
                        - connection
                        type: object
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
                      valkey:
                        description: Valkey is a Valkey with its search module.
                        properties:
                          connection:
                            description: Connection says where it is.
                            properties:
                              database:
                                description: Database defaults to 0.
                                format: int32
                                minimum: 0
                                type: integer
                              host:
                                description: Host is its name or address.
                                minLength: 1
                                type: string
                              password:
                                description: Password is the password itself.
                                type: string
                              password_secret_ref:
                                description: PasswordSecretRef wins over password.
                                  A change to it rolls the pods.
                                properties:
                                  key:
                                    description: Key is the value's key.
                                    maxLength: 253
                                    minLength: 1
                                    type: string
                                  name:
                                    description: Name is the Secret's name.
                                    maxLength: 253
                                    pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                                    type: string
                                  optional:
                                    description: Optional lets the Secret or the key
                                      be missing, as if no value were given.
                                    type: boolean
                                required:
                                - key
                                - name
                                type: object
                              port:
                                description: Port defaults to 6379.
                                format: int32
                                maximum: 65535
                                minimum: 1
                                type: integer
                              timeout:
                                description: 'Timeout is in seconds. Default: 30.'
                                format: int32
                                minimum: 0
                                type: integer
                              tls:
                                description: TLS is refused unless it is off.
                                properties:
                                  ca_file:
                                    description: CAFile is refused.
                                    type: string
                                  cert_file:
                                    description: CertFile is refused.
                                    type: string
                                  enabled:
                                    description: Enabled is refused when true.
                                    type: boolean
                                  key_file:
                                    description: KeyFile is refused.
                                    type: string
                                type: object
                            required:
                            - host
                            type: object
                          development:
                            description: Development says how the index is made.
                            properties:
                              auto_create_index:
                                description: AutoCreateIndex defaults to true.
                                type: boolean
                              drop_index_on_startup:
                                description: DropIndexOnStartup defaults to false.
                                type: boolean
                              verbose_errors:
                                description: VerboseErrors is written to the file,
                                  but router v0.3.0 does not read it.
                                type: boolean
                            type: object
                          index:
                            description: Index is the search index.
                            properties:
                              index_type:
                                description: IndexType defaults to HNSW.
                                enum:
                                - HNSW
                                - FLAT
                                type: string
                              name:
                                description: Name defaults to semantic_cache_idx.
                                type: string
                              params:
                                description: Params tune HNSW.
                                properties:
                                  M:
                                    description: M defaults to 16.
                                    format: int32
                                    minimum: 2
                                    type: integer
                                  efConstruction:
                                    description: EfConstruction defaults to 64.
                                    format: int32
                                    minimum: 1
                                    type: integer
                                type: object
                              prefix:
                                description: 'Prefix starts each key. Default: "doc:".'
                                type: string
                              vector_field:
                                description: VectorField is where embeddings are kept.
                                properties:
                                  dimension:
                                    description: Dimension defaults to the embedding
                                      model's.
                                    format: int32
                                    minimum: 1
                                    type: integer
                                  metric_type:
                                    description: MetricType defaults to COSINE, or
                                      to IP in Milvus.
                                    enum:
                                    - COSINE
                                    - IP
                                    - L2
                                    type: string
                                  name:
                                    description: Name defaults to embedding.
                                    type: string
                                type: object
                            type: object
                          search:
                            description: Search tunes searches.
                            properties:
                              topk:
                                description: TopK defaults to 1.
                                format: int32
                                minimum: 1
                                type: integer
                            type: object
                        required:
                        - connection
                        type: object
                    type: object
                  strategy:
                    description: 'Strategy chooses among the decisions that match.
                      Default: priority.'
                    enum:
                    - priority
                    - confidence
                    type: string
                  tools:
                    description: Tools picks tools from spec.toolsDb, for decisions
                      that have the tools plugin. It is off unless this block is given.
                    properties:
                      enabled:
                        description: Enabled defaults to true.
                        type: boolean
                      fallback_to_empty:
                        description: 'FallbackToEmpty sends no tools when none suits.
                          Default: true.'
                        type: boolean
                      similarity_threshold:
                        description: 'SimilarityThreshold is how alike a prompt and
                          a tool''s description must be. Default: "0.2".'
                        maxLength: 24
                        pattern: ^(0(\.[0-9]+)?|1(\.0+)?)$
                        type: string
                      tools_db_path:
                        description: ToolsDBPath is a file in the image to read in
                          place of spec.toolsDb, which is at config/tools_db.json.
                        type: string
                      top_k:
                        description: 'TopK is the most that are picked. Default: 3.'
                        format: int32
                        minimum: 1
                        type: integer
                    type: object
                type: object
              disruptionBudget:
                description: DisruptionBudget limits evictions.
                properties:
                  enabled:
                    description: Enabled defaults to true.
                    type: boolean
                  maxUnavailable:
                    description: MaxUnavailable defaults to 1.
                    format: int32
                    minimum: 0
                    type: integer
                type: object
              env:
                description: Env is the router's environment, such as HF_TOKEN.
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
                x-kubernetes-list-type: atomic
              envoy:
                description: Envoy is the sidecar that takes prompts.
                properties:
                  image:
                    description: Image defaults to docker.io/envoyproxy/envoy:v1.40.2.
                      It needs bash.
                    pattern: ^\S+$
                    type: string
                  resources:
                    description: 'Resources sizes it. Default: requests of 250m and
                      256Mi, limits of 500m and 512Mi.'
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
                  timeoutSeconds:
                    description: |-
                      TimeoutSeconds is how long a request may pass without a byte, and how long a stopping pod waits for open requests.
                      Default: 600.
                    format: int32
                    maximum: 86400
                    minimum: 10
                    type: integer
                  trustIdentityHeaders:
                    description: |-
                      TrustIdentityHeaders lets x-authz-* headers through to the router. Set it only where all clients pass a gateway that
                      sets them.
                    type: boolean
                type: object
              gateway:
                description: Gateway publishes the router through an HTTPRoute.
                properties:
                  existingRef:
                    description: ExistingRef names the Gateway.
                    properties:
                      name:
                        description: Name is the Gateway's name.
                        maxLength: 253
                        pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                        type: string
                      namespace:
                        description: Namespace defaults to the router's.
                        maxLength: 63
                        pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                        type: string
                      sectionName:
                        description: 'SectionName is one of its listeners. Default:
                          all.'
                        maxLength: 253
                        pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                        type: string
                    required:
                    - name
                    type: object
                  hostnames:
                    description: Hostnames default to all of the Gateway's.
                    items:
                      description: Hostname is a DNS name, whose first part may be
                        a star.
                      maxLength: 253
                      pattern: ^(\*\.)?[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                      type: string
                    maxItems: 16
                    type: array
                    x-kubernetes-list-type: atomic
                type: object
                x-kubernetes-validations:
                - message: hostnames needs existingRef
                  rule: has(self.existingRef) || !has(self.hostnames)
              image:
                description: Image is the router's image.
                properties:
                  imageRegistry:
                    description: ImageRegistry is put in front of the whole name of
                      the router's and Envoy's images.
                    pattern: ^\S*$
                    type: string
                  pullPolicy:
                    description: 'PullPolicy applies to Envoy too. Default: IfNotPresent.'
                    enum:
                    - Always
                    - IfNotPresent
                    - Never
                    type: string
                  repository:
                    description: Repository defaults to ghcr.io/vllm-project/semantic-router/extproc.
                    pattern: ^\S+$
                    type: string
                  tag:
                    description: Tag defaults to v0.3.0. The configuration is written
                      in that release's format whatever the tag.
                    pattern: ^\S+$
                    type: string
                type: object
              imagePullSecrets:
                description: ImagePullSecrets names Secrets in this namespace that
                  allow pulling the images.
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
              ingress:
                description: Ingress publishes the router through an Ingress.
                properties:
                  annotations:
                    additionalProperties:
                      type: string
                    description: Annotations go on the Ingress.
                    type: object
                  className:
                    description: ClassName defaults to the cluster's default class.
                    type: string
                  enabled:
                    description: Enabled defaults to false.
                    type: boolean
                  hosts:
                    description: Hosts are the Ingress's rules.
                    items:
                      description: IngressHost is one rule of an Ingress.
                      properties:
                        host:
                          description: Host defaults to any.
                          maxLength: 253
                          pattern: ^(\*\.)?[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                          type: string
                        paths:
                          description: Paths are those that are published.
                          items:
                            description: IngressPath is one path of a rule.
                            properties:
                              path:
                                description: Path defaults to /.
                                pattern: ^/
                                type: string
                              pathType:
                                description: PathType defaults to Prefix.
                                enum:
                                - Prefix
                                - Exact
                                - ImplementationSpecific
                                type: string
                              servicePort:
                                description: 'ServicePort is one of the Service''s
                                  ports. Default: the one that takes prompts.'
                                format: int32
                                maximum: 65535
                                minimum: 1
                                type: integer
                            type: object
                          minItems: 1
                          type: array
                          x-kubernetes-list-type: atomic
                      required:
                      - paths
                      type: object
                    type: array
                    x-kubernetes-list-type: atomic
                  tls:
                    description: TLS lists the Ingress's certificates.
                    items:
                      description: IngressTLS is one certificate of an Ingress.
                      properties:
                        hosts:
                          description: Hosts are those that it is for.
                          items:
                            description: Hostname is a DNS name, whose first part
                              may be a star.
                            maxLength: 253
                            pattern: ^(\*\.)?[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                            type: string
                          type: array
                          x-kubernetes-list-type: atomic
                        secretName:
                          description: SecretName names the Secret that holds it.
                          type: string
                      type: object
                    type: array
                    x-kubernetes-list-type: atomic
                type: object
                x-kubernetes-validations:
                - message: hosts must list a host while enabled is true
                  rule: '!has(self.enabled) || !self.enabled || has(self.hosts) &&
                    size(self.hosts) > 0'
              livenessProbe:
                description: LivenessProbe restarts a router that has stopped listening.
                properties:
                  enabled:
                    description: Enabled defaults to true.
                    type: boolean
                  failureThreshold:
                    description: FailureThreshold defaults to an hour's worth at startup,
                      3 for readiness and 5 for liveness.
                    format: int32
                    minimum: 1
                    type: integer
                  initialDelaySeconds:
                    description: InitialDelaySeconds defaults to 0.
                    format: int32
                    maximum: 86400
                    minimum: 0
                    type: integer
                  periodSeconds:
                    description: PeriodSeconds defaults to 2 at startup, 10 for readiness
                      and 30 for liveness.
                    format: int32
                    maximum: 86400
                    minimum: 1
                    type: integer
                  timeoutSeconds:
                    description: TimeoutSeconds defaults to 5.
                    format: int32
                    maximum: 86400
                    minimum: 1
                    type: integer
                type: object
              networkPolicy:
                description: NetworkPolicy says who may reach the pods.
                properties:
                  enabled:
                    description: Enabled defaults to true.
                    type: boolean
                  from:
                    description: |-
                      From lists who may reach the ports other than the metrics. By default that is the router's own namespace, and anyone
                      for a port that an Ingress, a Route, a gateway or the Service's type exposes. That never opens the gRPC port.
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
                    minItems: 1
                    type: array
                    x-kubernetes-list-type: atomic
                type: object
                x-kubernetes-validations:
                - message: from has no effect while enabled is false
                  rule: '!has(self.enabled) || self.enabled || !has(self.from)'
              nodeSelector:
                additionalProperties:
                  type: string
                description: NodeSelector limits the pods to nodes with these labels.
                type: object
              openshift:
                description: OpenShift publishes the router through a Route.
                properties:
                  routes:
                    description: Routes publishes the router through a Route.
                    properties:
                      enabled:
                        description: Enabled defaults to false.
                        type: boolean
                      hostname:
                        description: Hostname defaults to one that OpenShift makes
                          up.
                        maxLength: 253
                        pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                        type: string
                      tls:
                        description: TLS says where TLS ends.
                        properties:
                          insecureEdgeTerminationPolicy:
                            description: 'InsecureEdgeTerminationPolicy says what
                              becomes of plain HTTP. Default: Redirect.'
                            enum:
                            - Allow
                            - Redirect
                            - None
                            type: string
                          secretName:
                            description: SecretName names the TLS Secret that Envoy
                              serves with passthrough termination.
                            maxLength: 253
                            pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                            type: string
                          termination:
                            description: Termination defaults to edge. With reencrypt,
                              Envoy serves a certificate from OpenShift's service
                              authority.
                            enum:
                            - edge
                            - passthrough
                            - reencrypt
                            type: string
                        type: object
                        x-kubernetes-validations:
                        - message: secretName is needed with passthrough termination,
                            and with no other
                          rule: has(self.secretName) == (has(self.termination) &&
                            self.termination == 'passthrough')
                        - message: passthrough termination cannot allow plain HTTP
                          rule: '!has(self.termination) || self.termination != ''passthrough''
                            || !has(self.insecureEdgeTerminationPolicy) || self.insecureEdgeTerminationPolicy
                            != ''Allow'''
                    type: object
                type: object
              persistence:
                description: Persistence is the volume that holds downloaded models.
                properties:
                  accessMode:
                    description: AccessMode defaults to ReadWriteOnce. An existingClaim
                      must offer it.
                    enum:
                    - ReadWriteOnce
                    - ReadWriteOncePod
                    - ReadWriteMany
                    - ReadOnlyMany
                    type: string
                  annotations:
                    additionalProperties:
                      type: string
                    description: Annotations go on the claims.
                    type: object
                  enabled:
                    description: |-
                      Enabled, when true, gives even a router that loads no model a claim. When false, models go to the node's disk and
                      each new pod downloads them again.
                    type: boolean
                  existingClaim:
                    description: ExistingClaim names a claim to use in place of a
                      new one.
                    maxLength: 253
                    pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                    type: string
                  revision:
                    description: Revision discards all that is on the volume, each
                      time that it is raised.
                    format: int32
                    minimum: 1
                    type: integer
                  size:
                    description: Size defaults to 20Gi, and can grow. An existingClaim
                      must have at least this much.
                    maxLength: 24
                    pattern: ^([1-9][0-9]*(\.[0-9]+)?|0\.[0-9]*[1-9][0-9]*)([KMGTPE]i|[kMGTPE])?$
                    type: string
                  storageClassName:
                    description: StorageClassName defaults to the cluster's default
                      class.
                    maxLength: 253
                    type: string
                  whenDeleted:
                    description: 'WhenDeleted says what becomes of the claim <name>-models
                      when the SemanticRouter is deleted. Default: Retain.'
                    enum:
                    - Retain
                    - Delete
                    type: string
                type: object
                x-kubernetes-validations:
                - message: storageClassName, accessMode, existingClaim and annotations
                    have no effect while enabled is false
                  rule: '!has(self.enabled) || self.enabled || !(has(self.storageClassName)
                    || has(self.accessMode) || has(self.existingClaim) || has(self.annotations))'
                - message: storageClassName, annotations and whenDeleted have no effect
                    on an existingClaim
                  rule: '!has(self.existingClaim) || !(has(self.storageClassName)
                    || has(self.annotations) || has(self.whenDeleted))'
                - message: accessMode ReadOnlyMany needs an existingClaim that holds
                    the models
                  rule: has(self.existingClaim) || !has(self.accessMode) || self.accessMode
                    != 'ReadOnlyMany'
                - message: revision has no effect on a volume that is only read
                  rule: '!has(self.revision) || !has(self.accessMode) || self.accessMode
                    != ''ReadOnlyMany'''
              podAnnotations:
                additionalProperties:
                  type: string
                description: PodAnnotations go on the pods.
                type: object
              podLabels:
                additionalProperties:
                  type: string
                description: PodLabels go on the pods, beside those by which Kingpost
                  selects them.
                type: object
              podSecurityContext:
                description: 'PodSecurityContext is laid over the pod''s defaults:
                  user and group 1000, except on OpenShift.'
                properties:
                  appArmorProfile:
                    description: |-
                      appArmorProfile is the AppArmor options to use by the containers in this pod.
                      Note that this field cannot be set when spec.os.name is windows.
                    properties:
                      localhostProfile:
                        description: |-
                          localhostProfile indicates a profile loaded on the node that should be used.
                          The profile must be preconfigured on the node to work.
                          Must match the loaded name of the profile.
                          Must be set if and only if type is "Localhost".
                        type: string
                      type:
                        description: |-
                          type indicates which kind of AppArmor profile will be applied.
                          Valid options are:
                            Localhost - a profile pre-loaded on the node.
                            RuntimeDefault - the container runtime's default profile.
                            Unconfined - no AppArmor enforcement.
                        type: string
                    required:
                    - type
                    type: object
                  fsGroup:
                    description: |-
                      A special supplemental group that applies to all containers in a pod.
                      Some volume types allow the Kubelet to change the ownership of that volume
                      to be owned by the pod:

                      1. The owning GID will be the FSGroup
                      2. The setgid bit is set (new files created in the volume will be owned by FSGroup)
                      3. The permission bits are OR'd with rw-rw----

                      If unset, the Kubelet will not modify the ownership and permissions of any volume.
                      Note that this field cannot be set when spec.os.name is windows.
                    format: int64
                    type: integer
                  fsGroupChangePolicy:
                    description: |-
                      fsGroupChangePolicy defines behavior of changing ownership and permission of the volume
                      before being exposed inside Pod. This field will only apply to
                      volume types which support fsGroup based ownership(and permissions).
                      It will have no effect on ephemeral volume types such as: secret, configmaps
                      and emptydir.
                      Valid values are "OnRootMismatch" and "Always". If not specified, "Always" is used.
                      Note that this field cannot be set when spec.os.name is windows.
                    type: string
                  runAsGroup:
                    description: |-
                      The GID to run the entrypoint of the container process.
                      Uses runtime default if unset.
                      May also be set in SecurityContext.  If set in both SecurityContext and
                      PodSecurityContext, the value specified in SecurityContext takes precedence
                      for that container.
                      Note that this field cannot be set when spec.os.name is windows.
                    format: int64
                    type: integer
                  runAsNonRoot:
                    description: |-
                      Indicates that the container must run as a non-root user.
                      If true, the Kubelet will validate the image at runtime to ensure that it
                      does not run as UID 0 (root) and fail to start the container if it does.
                      If unset or false, no such validation will be performed.
                      May also be set in SecurityContext.  If set in both SecurityContext and
                      PodSecurityContext, the value specified in SecurityContext takes precedence.
                    type: boolean
                  runAsUser:
                    description: |-
                      The UID to run the entrypoint of the container process.
                      Defaults to user specified in image metadata if unspecified.
                      May also be set in SecurityContext.  If set in both SecurityContext and
                      PodSecurityContext, the value specified in SecurityContext takes precedence
                      for that container.
                      Note that this field cannot be set when spec.os.name is windows.
                    format: int64
                    type: integer
                  seLinuxChangePolicy:
                    description: |-
                      seLinuxChangePolicy defines how the container's SELinux label is applied to all volumes used by the Pod.
                      It has no effect on nodes that do not support SELinux or to volumes does not support SELinux.
                      Valid values are "MountOption" and "Recursive".

                      "Recursive" means relabeling of all files on all Pod volumes by the container runtime.
                      This may be slow for large volumes, but allows mixing privileged and unprivileged Pods sharing the same volume on the same node.

                      "MountOption" mounts all eligible Pod volumes with `-o context` mount option.
                      This requires all Pods that share the same volume to use the same SELinux label.
                      It is not possible to share the same volume among privileged and unprivileged Pods.
                      Eligible volumes are in-tree FibreChannel and iSCSI volumes, and all CSI volumes
                      whose CSI driver announces SELinux support by setting spec.seLinuxMount: true in their
                      CSIDriver instance. Other volumes are always re-labelled recursively.

                      If not specified, "MountOption" is used.

                      This field affects only Pods that have SELinux label set, either in PodSecurityContext or in SecurityContext of all containers.

                      All Pods that use the same volume should use the same seLinuxChangePolicy, otherwise some pods can get stuck in ContainerCreating state.
                      Note that this field cannot be set when spec.os.name is windows.
                    type: string
                  seLinuxOptions:
                    description: |-
                      The SELinux context to be applied to all containers.
                      If unspecified, the container runtime will allocate a random SELinux context for each
                      container.  May also be set in SecurityContext.  If set in
                      both SecurityContext and PodSecurityContext, the value specified in SecurityContext
                      takes precedence for that container.
                      Note that this field cannot be set when spec.os.name is windows.
                    properties:
                      level:
                        description: Level is SELinux level label that applies to
                          the container.
                        type: string
                      role:
                        description: Role is a SELinux role label that applies to
                          the container.
                        type: string
                      type:
                        description: Type is a SELinux type label that applies to
                          the container.
                        type: string
                      user:
                        description: User is a SELinux user label that applies to
                          the container.
                        type: string
                    type: object
                  seccompProfile:
                    description: |-
                      The seccomp options to use by the containers in this pod.
                      Note that this field cannot be set when spec.os.name is windows.
                    properties:
                      localhostProfile:
                        description: |-
                          localhostProfile indicates a profile defined in a file on the node should be used.
                          The profile must be preconfigured on the node to work.
                          Must be a descending path, relative to the kubelet's configured seccomp profile location.
                          Must be set if type is "Localhost". Must NOT be set for any other type.
                        type: string
                      type:
                        description: |-
                          type indicates which kind of seccomp profile will be applied.
                          Valid options are:

                          Localhost - a profile defined in a file on the node should be used.
                          RuntimeDefault - the container runtime default profile should be used.
                          Unconfined - no profile should be applied.
                        type: string
                    required:
                    - type
                    type: object
                  supplementalGroups:
                    description: |-
                      A list of groups applied to the first process run in each container, in
                      addition to the container's primary GID and fsGroup (if specified).  If
                      the SupplementalGroupsPolicy feature is enabled, the
                      supplementalGroupsPolicy field determines whether these are in addition
                      to or instead of any group memberships defined in the container image.
                      If unspecified, no additional groups are added, though group memberships
                      defined in the container image may still be used, depending on the
                      supplementalGroupsPolicy field.
                      Note that this field cannot be set when spec.os.name is windows.
                    items:
                      format: int64
                      type: integer
                    type: array
                    x-kubernetes-list-type: atomic
                  supplementalGroupsPolicy:
                    description: |-
                      Defines how supplemental groups of the first container processes are calculated.
                      Valid values are "Merge" and "Strict". If not specified, "Merge" is used.
                      (Alpha) Using the field requires the SupplementalGroupsPolicy feature gate to be enabled
                      and the container runtime must implement support for this feature.
                      Note that this field cannot be set when spec.os.name is windows.
                    type: string
                  sysctls:
                    description: |-
                      Sysctls hold a list of namespaced sysctls used for the pod. Pods with unsupported
                      sysctls (by the container runtime) might fail to launch.
                      Note that this field cannot be set when spec.os.name is windows.
                    items:
                      description: Sysctl defines a kernel parameter to be set
                      properties:
                        name:
                          description: Name of a property to set
                          type: string
                        value:
                          description: Value of a property to set
                          type: string
                      required:
                      - name
                      - value
                      type: object
                    type: array
                    x-kubernetes-list-type: atomic
                  windowsOptions:
                    description: |-
                      The Windows specific settings applied to all containers.
                      If unspecified, the options within a container's SecurityContext will be used.
                      If set in both SecurityContext and PodSecurityContext, the value specified in SecurityContext takes precedence.
                      Note that this field cannot be set when spec.os.name is linux.
                    properties:
                      gmsaCredentialSpec:
                        description: |-
                          GMSACredentialSpec is where the GMSA admission webhook
                          (https://github.com/kubernetes-sigs/windows-gmsa) inlines the contents of the
                          GMSA credential spec named by the GMSACredentialSpecName field.
                        type: string
                      gmsaCredentialSpecName:
                        description: GMSACredentialSpecName is the name of the GMSA
                          credential spec to use.
                        type: string
                      hostProcess:
                        description: |-
                          HostProcess determines if a container should be run as a 'Host Process' container.
                          All of a Pod's containers must have the same effective HostProcess value
                          (it is not allowed to have a mix of HostProcess containers and non-HostProcess containers).
                          In addition, if HostProcess is true then HostNetwork must also be set to true.
                        type: boolean
                      runAsUserName:
                        description: |-
                          The UserName in Windows to run the entrypoint of the container process.
                          Defaults to the user specified in image metadata if unspecified.
                          May also be set in PodSecurityContext. If set in both SecurityContext and
                          PodSecurityContext, the value specified in SecurityContext takes precedence.
                        type: string
                    type: object
                type: object
              priorityClassName:
                description: PriorityClassName names the pods' PriorityClass.
                maxLength: 253
                pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                type: string
              readinessProbe:
                description: ReadinessProbe decides whether a pod gets prompts.
                properties:
                  enabled:
                    description: Enabled defaults to true.
                    type: boolean
                  failureThreshold:
                    description: FailureThreshold defaults to an hour's worth at startup,
                      3 for readiness and 5 for liveness.
                    format: int32
                    minimum: 1
                    type: integer
                  initialDelaySeconds:
                    description: InitialDelaySeconds defaults to 0.
                    format: int32
                    maximum: 86400
                    minimum: 0
                    type: integer
                  periodSeconds:
                    description: PeriodSeconds defaults to 2 at startup, 10 for readiness
                      and 30 for liveness.
                    format: int32
                    maximum: 86400
                    minimum: 1
                    type: integer
                  timeoutSeconds:
                    description: TimeoutSeconds defaults to 5.
                    format: int32
                    maximum: 86400
                    minimum: 1
                    type: integer
                type: object
              replicas:
                default: 1
                description: |-
                  Replicas is the number of pods, or with autoscaling the number to start from. 0 stops the router, with or without
                  autoscaling.
                format: int32
                minimum: 0
                type: integer
              resources:
                description: |-
                  Resources sizes the router, and the step that downloads its models. Default: requests of 1 CPU and 3Gi, limits of 2
                  CPU and 7Gi.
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
              securityContext:
                description: SecurityContext is laid over the router container's defaults,
                  which pass Pod Security "restricted".
                properties:
                  allowPrivilegeEscalation:
                    description: |-
                      AllowPrivilegeEscalation controls whether a process can gain more
                      privileges than its parent process. This bool directly controls if
                      the no_new_privs flag will be set on the container process.
                      AllowPrivilegeEscalation is true always when the container is:
                      1) run as Privileged
                      2) has CAP_SYS_ADMIN
                      Note that this field cannot be set when spec.os.name is windows.
                    type: boolean
                  appArmorProfile:
                    description: |-
                      appArmorProfile is the AppArmor options to use by this container. If set, this profile
                      overrides the pod's appArmorProfile.
                      Note that this field cannot be set when spec.os.name is windows.
                    properties:
                      localhostProfile:
                        description: |-
                          localhostProfile indicates a profile loaded on the node that should be used.
                          The profile must be preconfigured on the node to work.
                          Must match the loaded name of the profile.
                          Must be set if and only if type is "Localhost".
                        type: string
                      type:
                        description: |-
                          type indicates which kind of AppArmor profile will be applied.
                          Valid options are:
                            Localhost - a profile pre-loaded on the node.
                            RuntimeDefault - the container runtime's default profile.
                            Unconfined - no AppArmor enforcement.
                        type: string
                    required:
                    - type
                    type: object
                  capabilities:
                    description: |-
                      The capabilities to add/drop when running containers.
                      Defaults to the default set of capabilities granted by the container runtime.
                      Note that this field cannot be set when spec.os.name is windows.
                    properties:
                      add:
                        description: Added capabilities
                        items:
                          description: Capability represent POSIX capabilities type
                          type: string
                        type: array
                        x-kubernetes-list-type: atomic
                      drop:
                        description: Removed capabilities
                        items:
                          description: Capability represent POSIX capabilities type
                          type: string
                        type: array
                        x-kubernetes-list-type: atomic
                    type: object
                  privileged:
                    description: |-
                      Run container in privileged mode.
                      Processes in privileged containers are essentially equivalent to root on the host.
                      Defaults to false.
                      Note that this field cannot be set when spec.os.name is windows.
                    type: boolean
                  procMount:
                    description: |-
                      procMount denotes the type of proc mount to use for the containers.
                      The default value is Default which uses the container runtime defaults for
                      readonly paths and masked paths.
                      Note that this field cannot be set when spec.os.name is windows.
                    type: string
                  readOnlyRootFilesystem:
                    description: |-
                      Whether this container has a read-only root filesystem.
                      Default is false.
                      Note that this field cannot be set when spec.os.name is windows.
                    type: boolean
                  runAsGroup:
                    description: |-
                      The GID to run the entrypoint of the container process.
                      Uses runtime default if unset.
                      May also be set in PodSecurityContext.  If set in both SecurityContext and
                      PodSecurityContext, the value specified in SecurityContext takes precedence.
                      Note that this field cannot be set when spec.os.name is windows.
                    format: int64
                    type: integer
                  runAsNonRoot:
                    description: |-
                      Indicates that the container must run as a non-root user.
                      If true, the Kubelet will validate the image at runtime to ensure that it
                      does not run as UID 0 (root) and fail to start the container if it does.
                      If unset or false, no such validation will be performed.
                      May also be set in PodSecurityContext.  If set in both SecurityContext and
                      PodSecurityContext, the value specified in SecurityContext takes precedence.
                    type: boolean
                  runAsUser:
                    description: |-
                      The UID to run the entrypoint of the container process.
                      Defaults to user specified in image metadata if unspecified.
                      May also be set in PodSecurityContext.  If set in both SecurityContext and
                      PodSecurityContext, the value specified in SecurityContext takes precedence.
                      Note that this field cannot be set when spec.os.name is windows.
                    format: int64
                    type: integer
                  seLinuxOptions:
                    description: |-
                      The SELinux context to be applied to the container.
                      If unspecified, the container runtime will allocate a random SELinux context for each
                      container.  May also be set in PodSecurityContext.  If set in both SecurityContext and
                      PodSecurityContext, the value specified in SecurityContext takes precedence.
                      Note that this field cannot be set when spec.os.name is windows.
                    properties:
                      level:
                        description: Level is SELinux level label that applies to
                          the container.
                        type: string
                      role:
                        description: Role is a SELinux role label that applies to
                          the container.
                        type: string
                      type:
                        description: Type is a SELinux type label that applies to
                          the container.
                        type: string
                      user:
                        description: User is a SELinux user label that applies to
                          the container.
                        type: string
                    type: object
                  seccompProfile:
                    description: |-
                      The seccomp options to use by this container. If seccomp options are
                      provided at both the pod & container level, the container options
                      override the pod options.
                      Note that this field cannot be set when spec.os.name is windows.
                    properties:
                      localhostProfile:
                        description: |-
                          localhostProfile indicates a profile defined in a file on the node should be used.
                          The profile must be preconfigured on the node to work.
                          Must be a descending path, relative to the kubelet's configured seccomp profile location.
                          Must be set if type is "Localhost". Must NOT be set for any other type.
                        type: string
                      type:
                        description: |-
                          type indicates which kind of seccomp profile will be applied.
                          Valid options are:

                          Localhost - a profile defined in a file on the node should be used.
                          RuntimeDefault - the container runtime default profile should be used.
                          Unconfined - no profile should be applied.
                        type: string
                    required:
                    - type
                    type: object
                  windowsOptions:
                    description: |-
                      The Windows specific settings applied to all containers.
                      If unspecified, the options from the PodSecurityContext will be used.
                      If set in both SecurityContext and PodSecurityContext, the value specified in SecurityContext takes precedence.
                      Note that this field cannot be set when spec.os.name is linux.
                    properties:
                      gmsaCredentialSpec:
                        description: |-
                          GMSACredentialSpec is where the GMSA admission webhook
                          (https://github.com/kubernetes-sigs/windows-gmsa) inlines the contents of the
                          GMSA credential spec named by the GMSACredentialSpecName field.
                        type: string
                      gmsaCredentialSpecName:
                        description: GMSACredentialSpecName is the name of the GMSA
                          credential spec to use.
                        type: string
                      hostProcess:
                        description: |-
                          HostProcess determines if a container should be run as a 'Host Process' container.
                          All of a Pod's containers must have the same effective HostProcess value
                          (it is not allowed to have a mix of HostProcess containers and non-HostProcess containers).
                          In addition, if HostProcess is true then HostNetwork must also be set to true.
                        type: boolean
                      runAsUserName:
                        description: |-
                          The UserName in Windows to run the entrypoint of the container process.
                          Defaults to the user specified in image metadata if unspecified.
                          May also be set in PodSecurityContext. If set in both SecurityContext and
                          PodSecurityContext, the value specified in SecurityContext takes precedence.
                        type: string
                    type: object
                type: object
              service:
                description: Service publishes the pods inside the cluster.
                properties:
                  api:
                    description: |-
                      API is the router's management and classification API, which has no authentication. It is switched off unless this
                      block is given. Default: 8080.
                    properties:
                      port:
                        description: Port is the number on the Service.
                        format: int32
                        maximum: 65535
                        minimum: 1
                        type: integer
                      protocol:
                        description: Protocol can only be TCP.
                        enum:
                        - TCP
                        type: string
                      targetPort:
                        description: TargetPort is the number on which the pods listen.
                        format: int32
                        maximum: 65535
                        minimum: 1
                        type: integer
                    type: object
                  grpc:
                    description: 'GRPC is the router''s own port, for another Envoy
                      to call as an external processor. Default: 50051.'
                    properties:
                      port:
                        description: Port is the number on the Service.
                        format: int32
                        maximum: 65535
                        minimum: 1
                        type: integer
                      protocol:
                        description: Protocol can only be TCP.
                        enum:
                        - TCP
                        type: string
                      targetPort:
                        description: TargetPort is the number on which the pods listen.
                        format: int32
                        maximum: 65535
                        minimum: 1
                        type: integer
                    type: object
                  http:
                    description: 'HTTP takes prompts. Default: 8801.'
                    properties:
                      port:
                        description: Port is the number on the Service.
                        format: int32
                        maximum: 65535
                        minimum: 1
                        type: integer
                      protocol:
                        description: Protocol can only be TCP.
                        enum:
                        - TCP
                        type: string
                      targetPort:
                        description: TargetPort is the number on which the pods listen.
                        format: int32
                        maximum: 65535
                        minimum: 1
                        type: integer
                    type: object
                  metrics:
                    description: 'Metrics serves the router''s metrics. Default: 9190.'
                    properties:
                      enabled:
                        description: Enabled defaults to true. It also decides on
                          Envoy's metrics and on the ServiceMonitor.
                        type: boolean
                      port:
                        description: Port is the number on the Service.
                        format: int32
                        maximum: 65535
                        minimum: 1
                        type: integer
                      protocol:
                        description: Protocol can only be TCP.
                        enum:
                        - TCP
                        type: string
                      targetPort:
                        description: TargetPort is the number on which the pods listen.
                        format: int32
                        maximum: 65535
                        minimum: 1
                        type: integer
                    type: object
                  type:
                    description: Type defaults to ClusterIP. Any other type puts all
                      of the ports outside the cluster.
                    enum:
                    - ClusterIP
                    - NodePort
                    - LoadBalancer
                    type: string
                type: object
                x-kubernetes-validations:
                - message: each port must differ from the others, and from 8443 and
                    9191
                  rule: '[[has(self.http) && has(self.http.port) ? self.http.port
                    : 8801, has(self.grpc) && has(self.grpc.port) ? self.grpc.port
                    : 50051, has(self.metrics) && has(self.metrics.port) ? self.metrics.port
                    : 9190, has(self.api) && has(self.api.port) ? self.api.port :
                    (has(self.api) ? 8080 : 0), 8443, 9191]].all(ports, ports.all(p,
                    ports.exists_one(q, q == p)))'
                - message: each targetPort must differ from the others, and from 8443,
                    8899, 9191 and 19000, which Envoy uses
                  rule: '[[has(self.http) && has(self.http.targetPort) ? self.http.targetPort
                    : 8801, has(self.grpc) && has(self.grpc.targetPort) ? self.grpc.targetPort
                    : 50051, has(self.metrics) && has(self.metrics.targetPort) ? self.metrics.targetPort
                    : 9190, has(self.api) && has(self.api.targetPort) ? self.api.targetPort
                    : (has(self.api) ? 8080 : 0), 8443, 8899, 9191, 19000]].all(ports,
                    ports.all(p, ports.exists_one(q, q == p)))'
              serviceAccount:
                description: ServiceAccount is the pods' account.
                properties:
                  annotations:
                    additionalProperties:
                      type: string
                    description: Annotations go on the account.
                    type: object
                  create:
                    description: Create defaults to true.
                    type: boolean
                  name:
                    description: Name defaults to the router's, or to the namespace's
                      default account when create is false.
                    maxLength: 253
                    pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                    type: string
                type: object
                x-kubernetes-validations:
                - message: annotations has no effect while create is false
                  rule: '!has(self.create) || self.create || !has(self.annotations)'
              startupProbe:
                description: StartupProbe waits for the router to load its models.
                properties:
                  enabled:
                    description: Enabled defaults to true.
                    type: boolean
                  failureThreshold:
                    description: FailureThreshold defaults to an hour's worth at startup,
                      3 for readiness and 5 for liveness.
                    format: int32
                    minimum: 1
                    type: integer
                  initialDelaySeconds:
                    description: InitialDelaySeconds defaults to 0.
                    format: int32
                    maximum: 86400
                    minimum: 0
                    type: integer
                  periodSeconds:
                    description: PeriodSeconds defaults to 2 at startup, 10 for readiness
                      and 30 for liveness.
                    format: int32
                    maximum: 86400
                    minimum: 1
                    type: integer
                  timeoutSeconds:
                    description: TimeoutSeconds defaults to 5.
                    format: int32
                    maximum: 86400
                    minimum: 1
                    type: integer
                type: object
              tolerations:
                description: Tolerations let the pods onto tainted nodes.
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
              toolsDb:
                description: ToolsDB lists the tools that config.tools picks from.
                items:
                  description: ToolEntry is a tool that the router may add to a request.
                  properties:
                    category:
                      description: Category groups it.
                      type: string
                    description:
                      description: Description is the text that prompts are compared
                        with.
                      type: string
                    tags:
                      description: Tags label it.
                      items:
                        type: string
                      type: array
                      x-kubernetes-list-type: atomic
                    tool:
                      description: Tool is its definition, as the OpenAI API has it.
                      properties:
                        function:
                          description: Function describes the call.
                          properties:
                            description:
                              description: Description tells the model what it does.
                              type: string
                            name:
                              description: Name is its name.
                              minLength: 1
                              type: string
                            parameters:
                              description: Parameters is the JSON schema of its arguments.
                              properties:
                                properties:
                                  description: Properties are the arguments' schemas.
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                required:
                                  description: Required names those that must be given.
                                  items:
                                    type: string
                                  type: array
                                  x-kubernetes-list-type: atomic
                                type:
                                  description: Type is usually object.
                                  type: string
                              type: object
                          required:
                          - name
                          type: object
                        type:
                          description: Type can only be function.
                          enum:
                          - function
                          type: string
                      required:
                      - function
                      type: object
                  required:
                  - tool
                  type: object
                type: array
                x-kubernetes-list-type: atomic
              topologySpreadConstraints:
                description: TopologySpreadConstraints spread the pods. One with no
                  labelSelector counts this resource's pods.
                items:
                  description: TopologySpreadConstraint specifies how to spread matching
                    pods among the given topology.
                  properties:
                    labelSelector:
                      description: |-
                        LabelSelector is used to find matching pods.
                        Pods that match this label selector are counted to determine the number of pods
                        in their corresponding topology domain.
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
                    matchLabelKeys:
                      description: |-
                        MatchLabelKeys is a set of pod label keys to select the pods over which
                        spreading will be calculated. The keys are used to lookup values from the
                        incoming pod labels, those key-value labels are ANDed with labelSelector
                        to select the group of existing pods over which spreading will be calculated
                        for the incoming pod. The same key is forbidden to exist in both MatchLabelKeys and LabelSelector.
                        MatchLabelKeys cannot be set when LabelSelector isn't set.
                        Keys that don't exist in the incoming pod labels will
                        be ignored. A null or empty list means only match against labelSelector.

                        This is a beta field and requires the MatchLabelKeysInPodTopologySpread feature gate to be enabled (enabled by default).
                      items:
                        type: string
                      type: array
                      x-kubernetes-list-type: atomic
                    maxSkew:
                      description: |-
                        MaxSkew describes the degree to which pods may be unevenly distributed.
                        When `whenUnsatisfiable=DoNotSchedule`, it is the maximum permitted difference
                        between the number of matching pods in the target topology and the global minimum.
                        The global minimum is the minimum number of matching pods in an eligible domain
                        or zero if the number of eligible domains is less than MinDomains.
                        For example, in a 3-zone cluster, MaxSkew is set to 1, and pods with the same
                        labelSelector spread as 2/2/1:
                        In this case, the global minimum is 1.
                        | zone1 | zone2 | zone3 |
                        |  P P  |  P P  |   P   |
                        - if MaxSkew is 1, incoming pod can only be scheduled to zone3 to become 2/2/2;
                        scheduling it onto zone1(zone2) would make the ActualSkew(3-1) on zone1(zone2)
                        violate MaxSkew(1).
                        - if MaxSkew is 2, incoming pod can be scheduled onto any zone.
                        When `whenUnsatisfiable=ScheduleAnyway`, it is used to give higher precedence
                        to topologies that satisfy it.
                        It's a required field. Default value is 1 and 0 is not allowed.
                      format: int32
                      type: integer
                    minDomains:
                      description: |-
                        MinDomains indicates a minimum number of eligible domains.
                        When the number of eligible domains with matching topology keys is less than minDomains,
                        Pod Topology Spread treats "global minimum" as 0, and then the calculation of Skew is performed.
                        And when the number of eligible domains with matching topology keys equals or greater than minDomains,
                        this value has no effect on scheduling.
                        As a result, when the number of eligible domains is less than minDomains,
                        scheduler won't schedule more than maxSkew Pods to those domains.
                        If value is nil, the constraint behaves as if MinDomains is equal to 1.
                        Valid values are integers greater than 0.
                        When value is not nil, WhenUnsatisfiable must be DoNotSchedule.

                        For example, in a 3-zone cluster, MaxSkew is set to 2, MinDomains is set to 5 and pods with the same
                        labelSelector spread as 2/2/2:
                        | zone1 | zone2 | zone3 |
                        |  P P  |  P P  |  P P  |
                        The number of domains is less than 5(MinDomains), so "global minimum" is treated as 0.
                        In this situation, new pod with the same labelSelector cannot be scheduled,
                        because computed skew will be 3(3 - 0) if new Pod is scheduled to any of the three zones,
                        it will violate MaxSkew.
                      format: int32
                      type: integer
                    nodeAffinityPolicy:
                      description: |-
                        NodeAffinityPolicy indicates how we will treat Pod's nodeAffinity/nodeSelector
                        when calculating pod topology spread skew. Options are:
                        - Honor: only nodes matching nodeAffinity/nodeSelector are included in the calculations.
                        - Ignore: nodeAffinity/nodeSelector are ignored. All nodes are included in the calculations.

                        If this value is nil, the behavior is equivalent to the Honor policy.
                      type: string
                    nodeTaintsPolicy:
                      description: |-
                        NodeTaintsPolicy indicates how we will treat node taints when calculating
                        pod topology spread skew. Options are:
                        - Honor: nodes without taints, along with tainted nodes for which the incoming pod
                        has a toleration, are included.
                        - Ignore: node taints are ignored. All nodes are included.

                        If this value is nil, the behavior is equivalent to the Ignore policy.
                      type: string
                    topologyKey:
                      description: |-
                        TopologyKey is the key of node labels. Nodes that have a label with this key
                        and identical values are considered to be in the same topology.
                        We consider each <key, value> as a "bucket", and try to put balanced number
                        of pods into each bucket.
                        We define a domain as a particular instance of a topology.
                        Also, we define an eligible domain as a domain whose nodes meet the requirements of
                        nodeAffinityPolicy and nodeTaintsPolicy.
                        e.g. If TopologyKey is "kubernetes.io/hostname", each Node is a domain of that topology.
                        And, if TopologyKey is "topology.kubernetes.io/zone", each zone is a domain of that topology.
                        It's a required field.
                      type: string
                    whenUnsatisfiable:
                      description: |-
                        WhenUnsatisfiable indicates how to deal with a pod if it doesn't satisfy
                        the spread constraint.
                        - DoNotSchedule (default) tells the scheduler not to schedule it.
                        - ScheduleAnyway tells the scheduler to schedule the pod in any location,
                          but giving higher precedence to topologies that would help reduce the
                          skew.
                        A constraint is considered "Unsatisfiable" for an incoming pod
                        if and only if every possible node assignment for that pod would violate
                        "MaxSkew" on some topology.
                        For example, in a 3-zone cluster, MaxSkew is set to 1, and pods with the same
                        labelSelector spread as 3/1/1:
                        | zone1 | zone2 | zone3 |
                        | P P P |   P   |   P   |
                        If WhenUnsatisfiable is set to DoNotSchedule, incoming pod can only be scheduled
                        to zone2(zone3) to become 3/2/1(3/1/2) as ActualSkew(2-1) on zone2(zone3) satisfies
                        MaxSkew(1). In other words, the cluster can still be imbalanced, but scheduler
                        won't make it *more* imbalanced.
                        It's a required field.
                      type: string
                  required:
                  - maxSkew
                  - topologyKey
                  - whenUnsatisfiable
                  type: object
                type: array
                x-kubernetes-list-type: atomic
              vllmEndpoints:
                description: VLLMEndpoints are the model servers that prompts go to.
                items:
                  description: Endpoint is one server of one model. Several may serve
                    the same model.
                  properties:
                    backend:
                      description: Backend says where it is.
                      properties:
                        discoveryLabels:
                          additionalProperties:
                            type: string
                          description: DiscoveryLabels select Services in this namespace.
                            The first by name is taken, with its first port.
                          minProperties: 1
                          type: object
                        inferenceServiceName:
                          description: InferenceServiceName names a KServe InferenceService
                            in this namespace. Its status gives the address.
                          maxLength: 253
                          pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                          type: string
                        service:
                          description: Service is a Service in any namespace.
                          properties:
                            name:
                              description: Name is the Service's name.
                              maxLength: 63
                              pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                              type: string
                            namespace:
                              description: Namespace defaults to the router's.
                              maxLength: 63
                              pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                              type: string
                            port:
                              description: Port is the port's number on the Service.
                              format: int32
                              maximum: 65535
                              minimum: 1
                              type: integer
                          required:
                          - name
                          - port
                          type: object
                        tls:
                          description: TLS is used when this block is given, or when
                            the port's name or appProtocol, or KServe's address, says
                            https.
                          properties:
                            caSecretRef:
                              description: |-
                                CASecretRef holds the only authorities to trust, as PEM. Default: Envoy's own, or for a Service on OpenShift the
                                service authority, and the Platform's trustedCABundle.
                              properties:
                                key:
                                  description: Key is the value's key.
                                  maxLength: 253
                                  minLength: 1
                                  type: string
                                name:
                                  description: Name is the Secret's name.
                                  maxLength: 253
                                  pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                                  type: string
                                optional:
                                  description: Optional lets the Secret or the key
                                    be missing, as if no value were given.
                                  type: boolean
                              required:
                              - key
                              - name
                              type: object
                            enabled:
                              description: Enabled defaults to true.
                              type: boolean
                            insecureSkipVerify:
                              description: InsecureSkipVerify accepts any certificate.
                              type: boolean
                            serverName:
                              description: 'ServerName is the name that the certificate
                                must have. Default: the backend''s host, such as vllm.models.svc.'
                              maxLength: 253
                              pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                              type: string
                          type: object
                          x-kubernetes-validations:
                          - message: the other fields have no effect while enabled
                              is false
                            rule: '!has(self.enabled) || self.enabled || !(has(self.serverName)
                              || has(self.caSecretRef) || has(self.insecureSkipVerify))'
                          - message: caSecretRef has no effect while insecureSkipVerify
                              is true
                            rule: '!has(self.insecureSkipVerify) || !self.insecureSkipVerify
                              || !has(self.caSecretRef)'
                        type:
                          description: Type says which of the next three fields is
                            given.
                          enum:
                          - service
                          - kserve
                          - llamastack
                          type: string
                      required:
                      - type
                      type: object
                      x-kubernetes-validations:
                      - message: service is needed with the type service, and with
                          no other
                        rule: has(self.service) == (self.type == 'service')
                      - message: inferenceServiceName is needed with the type kserve,
                          and with no other
                        rule: has(self.inferenceServiceName) == (self.type == 'kserve')
                      - message: discoveryLabels is needed with the type llamastack,
                          and with no other
                        rule: has(self.discoveryLabels) == (self.type == 'llamastack')
                    loras:
                      description: LoRAs are the adapters that it serves.
                      items:
                        description: LoRA is an adapter of a model.
                        properties:
                          description:
                            description: Description goes on the model's card.
                            maxLength: 500
                            type: string
                          name:
                            description: Name is the name under which it is served.
                            maxLength: 253
                            pattern: ^[!-~]([ -~]*[!-~])?$
                            type: string
                        required:
                        - name
                        type: object
                      maxItems: 50
                      type: array
                      x-kubernetes-list-map-keys:
                      - name
                      x-kubernetes-list-type: map
                    model:
                      description: Model is the name under which it serves the model.
                      maxLength: 253
                      pattern: ^[!-~]([ -~]*[!-~])?$
                      type: string
                    name:
                      description: Name identifies it in status.
                      maxLength: 253
                      minLength: 1
                      type: string
                    reasoningFamily:
                      description: |-
                        ReasoningFamily says how reasoning is switched on: qwen3, deepseek, gpt, gpt-oss or a key of
                        config.reasoning_families.
                      maxLength: 253
                      type: string
                    weight:
                      description: 'Weight is its share of the model''s requests.
                        Default: 1.'
                      format: int32
                      maximum: 1000000
                      minimum: 1
                      type: integer
                  required:
                  - backend
                  - model
                  - name
                  type: object
                maxItems: 128
                type: array
                x-kubernetes-list-map-keys:
                - name
                x-kubernetes-list-type: map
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
              gatewayMode:
                description: GatewayMode is gateway-integration while there is an
                  HTTPRoute, else standalone.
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
              openshiftFeatures:
                description: OpenShiftFeatures is present while a Route is asked for.
                properties:
                  routeHostname:
                    description: RouteHostname is its host.
                    type: string
                  routesEnabled:
                    description: RoutesEnabled means that the Route exists.
                    type: boolean
                required:
                - routesEnabled
                type: object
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
              selector:
                description: Selector selects the pods, for the scale subresource.
                type: string
              url:
                description: URL is the base URL for OpenAI clients inside the cluster.
                type: string
              vllmEndpoints:
                description: Endpoints has an entry for each of spec.vllmEndpoints.
                items:
                  description: EndpointStatus is what was observed of one of spec.vllmEndpoints.
                  properties:
                    name:
                      description: Name is the endpoint's name.
                      type: string
                    problem:
                      description: Problem says why it cannot take a prompt.
                      type: string
                    source:
                      description: Source is what was looked for.
                      type: string
                    url:
                      description: URL is where it was last found. It is kept while
                        the source is missing, so that the pods need not restart.
                      type: string
                  required:
                  - name
                  - source
                  type: object
                type: array
                x-kubernetes-list-type: atomic
            type: object
        type: object
        x-kubernetes-validations:
        - message: 'metadata.name also names a Service: use at most 63 lower-case
            letters, digits and dashes, and start with a letter'
          rule: self.metadata.name.matches('^[a-z]([-a-z0-9]{0,61}[a-z0-9])?$')
    served: true
    storage: true
    subresources:
      scale:
        labelSelectorPath: .status.selector
        specReplicasPath: .spec.replicas
        statusReplicasPath: .status.replicas
      status: {}
