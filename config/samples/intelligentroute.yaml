# Sends prompts about code to the model "coder", in each router that lists "code" in routeRefs.
apiVersion: vllm.ai/v1alpha1
kind: IntelligentRoute
metadata:
  name: code
spec:
  signals:
    keywords:
      - {name: languages, operator: OR, keywords: [golang, python, c++]}
  decisions:
    - name: programming
      priority: 10
      signals: {operator: OR, conditions: [{type: keyword, name: languages}]}
      modelRefs: [{model: coder}]
