apiVersion: console.openshift.io/v1
kind: ConsoleYAMLSample
metadata:
  name: kingpost-intelligentroute
spec:
  targetResource: {apiVersion: vllm.ai/v1alpha1, kind: IntelligentRoute}
  title: Send prompts about code to one model
  description: >-
    Applies to each SemanticRouter in this project that lists this route in routeRefs.
  yaml: |
    apiVersion: vllm.ai/v1alpha1
    kind: IntelligentRoute
    metadata:
      name: code
      namespace: default
    spec:
      signals:
        keywords:
          - {name: languages, operator: OR, keywords: [golang, python, c++]}
      decisions:
        - name: programming
          priority: 10
          signals:
            operator: OR
            conditions: [{type: keyword, name: languages}]
          modelRefs: [{model: coder}]
