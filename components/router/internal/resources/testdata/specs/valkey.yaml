apiVersion: vllm.ai/v1alpha1
kind: SemanticRouter
metadata: {name: chat}
spec:
  config:
    semantic_cache:
      backend_type: valkey
      valkey:
        connection: {host: store, database: 2, tls: {enabled: false}, password_secret_ref: {name: store, key: password}}
        index: {vector_field: {dimension: 768}}
        development: {drop_index_on_startup: true, verbose_errors: false}
---
{apiVersion: v1, kind: Secret, metadata: {name: store, uid: 5ecre7}, data: {password: czNjcjN0OiAjeWVz}}
