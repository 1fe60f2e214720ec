apiVersion: vllm.ai/v1alpha1
kind: SemanticRouter
metadata: {name: chat}
spec:
  config:
    semantic_cache:
      backend_type: hybrid
      embedding_model: gemma
      milvus:
        connection: {host: store, database: cache, auth: {enabled: true, username: root, password_secret_ref: {name: store, key: password}}}
        collection: {description: Answers}
        search: {consistency_level: Strong}
        performance: {connection_pool: {max_connections: 4, max_idle_connections: 0, acquire_timeout: 5}, batch: {insert_batch_size: 10, timeout: 5}}
        data_management: {ttl: {enabled: true, timestamp_field: at, cleanup_interval: 60}, compaction: {enabled: true, interval: 60}}
        development: {drop_collection_on_startup: false, verbose_errors: true}
---
{apiVersion: v1, kind: Secret, metadata: {name: store, uid: 5ecre7}, data: {password: czNjcjN0OiAjeWVz}}
