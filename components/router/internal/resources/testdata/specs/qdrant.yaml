apiVersion: vllm.ai/v1alpha1
kind: SemanticRouter
metadata: {name: chat}
spec:
  config:
    semantic_cache:
      backend_type: qdrant
      qdrant: {host: store, use_tls: true, api_key_secret_ref: {name: store, key: password}}
---
{apiVersion: v1, kind: Secret, metadata: {name: store, uid: 5ecre7}, data: {password: czNjcjN0OiAjeWVz}}
