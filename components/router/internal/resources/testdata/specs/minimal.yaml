{apiVersion: vllm.ai/v1alpha1, kind: SemanticRouter, metadata: {name: chat}}
