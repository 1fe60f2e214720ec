# For "promtool test rules". Each alert has series that must raise it, beside others that must not.
rule_files: [rules.yaml]
tests:
  - name: one pod cannot use the store, and another router only waits for a restart
    interval: 1m
    input_series:
      - {series: 'kingpost_router_limit_store_up{namespace="shop", service="chat", pod="a"}', values: 1x4 0x9 1x5}
      - {series: 'kingpost_router_limit_store_up{namespace="shop", service="chat", pod="b"}', values: 1x20}
      - {series: 'kingpost_router_limit_store_up{namespace="shop", service="restarted", pod="a"}', values: 1x8 0 0 1x9}
    alert_rule_test:
      - {eval_time: 6m, alertname: SemanticRouterLimitStoreDown}
      - eval_time: 10m
        alertname: SemanticRouterLimitStoreDown
        exp_alerts:
          - exp_labels: {severity: warning, namespace: shop, service: chat}
            exp_annotations:
              summary: SemanticRouter shop/chat cannot use its limit store.
              description: Each pod enforces the limits by itself, so clients can exceed them. The processor's log gives the cause. Check the server, and the address and password in spec.limitStore.
      - {eval_time: 15m, alertname: SemanticRouterLimitStoreDown}
  - name: errors among many refusals, and routers with a low share, a few errors and one bad minute
    interval: 1m
    input_series:
      - {series: 'kingpost_router_requests_total{namespace="shop", service="chat", pod="a", code="200"}', values: 0+90x20}
      - {series: 'kingpost_router_requests_total{namespace="shop", service="chat", pod="a", code="502"}', values: 0+10x20}
      - {series: 'kingpost_router_requests_total{namespace="shop", service="chat", pod="a", code="429"}', values: 0+5000x20}
      - {series: 'kingpost_router_requests_total{namespace="shop", service="low", pod="a", code="200"}', values: 0+96x20}
      - {series: 'kingpost_router_requests_total{namespace="shop", service="low", pod="a", code="503"}', values: 0+4x20}
      - {series: 'kingpost_router_requests_total{namespace="shop", service="low", pod="a", code="499"}', values: 0+50x20}
      - {series: 'kingpost_router_requests_total{namespace="shop", service="idle", pod="a", code="502"}', values: 0+0.25x20}
      - {series: 'kingpost_router_requests_total{namespace="shop", service="burst", pod="a", code="200"}', values: 0+90x20}
      - {series: 'kingpost_router_requests_total{namespace="shop", service="burst", pod="a", code="502"}', values: 0x11 500x8}
    alert_rule_test:
      - {eval_time: 9m, alertname: SemanticRouterServerErrors}
      - eval_time: 15m
        alertname: SemanticRouterServerErrors
        exp_alerts:
          - exp_labels: {severity: critical, namespace: shop, service: chat}
            exp_annotations:
              summary: More than 5% of the requests to SemanticRouter shop/chat fail with a 5xx.
              description: The dashboard shows the models and endpoints that fail. Repair their servers, or add spec.fallbacks.
  - name: endpoints
    interval: 1m
    input_series:
      - {series: 'kingpost_router_backend_attempts_total{namespace="shop", service="chat", pod="a", endpoint="metrics", backend="dead", result="answered"}', values: 0x40}
      - {series: 'kingpost_router_backend_attempts_total{namespace="shop", service="chat", pod="a", endpoint="metrics", backend="dead", result="connection_failed"}', values: 0+1x40}
      - {series: 'kingpost_router_backend_attempts_total{namespace="shop", service="chat", pod="a", endpoint="metrics", backend="dead", result="key_refused"}', values: 0x40}
      - {series: 'kingpost_router_backend_attempts_total{namespace="shop", service="chat", pod="a", endpoint="metrics", backend="crowded", result="answered"}', values: 0+70x40}
      - {series: 'kingpost_router_backend_attempts_total{namespace="shop", service="chat", pod="a", endpoint="metrics", backend="crowded", result="rate_limited"}', values: 0+30x40}
      - {series: 'kingpost_router_backend_attempts_total{namespace="shop", service="chat", pod="a", endpoint="metrics", backend="sound", result="answered"}', values: 0+90x40}
      - {series: 'kingpost_router_backend_attempts_total{namespace="shop", service="chat", pod="a", endpoint="metrics", backend="sound", result="unavailable"}', values: 0+10x40}
      - {series: 'kingpost_router_backend_attempts_total{namespace="shop", service="chat", pod="a", endpoint="metrics", backend="restarted", result="answered"}', values: 0+10x40}
      - {series: 'kingpost_router_backend_attempts_total{namespace="shop", service="chat", pod="a", endpoint="metrics", backend="restarted", result="connection_failed"}', values: 0x11 500x28}
      - {series: 'kingpost_router_backend_attempts_total{namespace="shop", service="chat", pod="a", endpoint="metrics", backend="idle", result="answered"}', values: 0x40}
      - {series: 'kingpost_router_backend_attempts_total{namespace="shop", service="chat", pod="a", endpoint="metrics", backend="idle", result="failed"}', values: 0x40}
      - {series: 'kingpost_router_backend_attempts_total{namespace="shop", service="chat", pod="a", endpoint="metrics", backend="hosted", result="key_refused"}', values: 0x2 1+1x17 18x19}
    alert_rule_test:
      - {eval_time: 14m, alertname: SemanticRouterEndpointFailing}
      - eval_time: 20m
        alertname: SemanticRouterEndpointFailing
        exp_alerts:
          - exp_labels: {severity: warning, namespace: shop, service: chat, backend: dead}
            exp_annotations:
              summary: The endpoint dead of SemanticRouter shop/chat fails more than a quarter of its requests.
              description: Other endpoints or fallbacks may hide this from clients. The dashboard shows how it fails. Repair its server, or raise its quota if it answers 429.
          - exp_labels: {severity: warning, namespace: shop, service: chat, backend: crowded}
            exp_annotations:
              summary: The endpoint crowded of SemanticRouter shop/chat fails more than a quarter of its requests.
              description: Other endpoints or fallbacks may hide this from clients. The dashboard shows how it fails. Repair its server, or raise its quota if it answers 429.
      - {eval_time: 2m, alertname: SemanticRouterBackendKeyRefused}
      - eval_time: 3m
        alertname: SemanticRouterBackendKeyRefused
        exp_alerts:
          - exp_labels: {severity: warning, namespace: shop, service: chat, backend: hosted}
            exp_annotations:
              summary: The endpoint hosted of SemanticRouter shop/chat refuses its key.
              description: Put a key that may use the model in the Secret that the endpoint's backend.apiKeySecretRef names.
      - {eval_time: 35m, alertname: SemanticRouterBackendKeyRefused}
  - name: daily limits, which two pods both report, until midnight
    interval: 1m
    input_series:
      - {series: 'kingpost_router_client_limit{namespace="shop", service="chat", pod="a", client="search", limit="tokensPerDay"}', values: 1000x40}
      - {series: 'kingpost_router_client_limit_used{namespace="shop", service="chat", pod="a", client="search", limit="tokensPerDay"}', values: 800+10x20 0x19}
      - {series: 'kingpost_router_client_limit{namespace="shop", service="chat", pod="b", client="search", limit="tokensPerDay"}', values: 1000x40}
      - {series: 'kingpost_router_client_limit_used{namespace="shop", service="chat", pod="b", client="search", limit="tokensPerDay"}', values: 800+10x20 0x19}
      - {series: 'kingpost_router_client_limit{namespace="shop", service="chat", pod="a", client="ads", limit="requestsPerDay"}', values: 100x40}
      - {series: 'kingpost_router_client_limit_used{namespace="shop", service="chat", pod="a", client="ads", limit="requestsPerDay"}', values: 60x40}
      - {series: 'kingpost_router_client_limit{namespace="shop", service="chat", pod="b", client="ads", limit="requestsPerDay"}', values: 100x40}
      - {series: 'kingpost_router_client_limit_used{namespace="shop", service="chat", pod="b", client="ads", limit="requestsPerDay"}', values: 60x40}
      - {series: 'kingpost_router_client_limit{namespace="shop", service="chat", pod="a", client="ads", limit="requestsPerMinute"}', values: 10x40}
      - {series: 'kingpost_router_client_limit_used{namespace="shop", service="chat", pod="a", client="ads", limit="requestsPerMinute"}', values: 10x40}
    alert_rule_test:
      - {eval_time: 9m, alertname: SemanticRouterDailyLimitNearlySpent}
      - eval_time: 10m
        alertname: SemanticRouterDailyLimitNearlySpent
        exp_alerts:
          - exp_labels: {severity: info, namespace: shop, service: chat, client: search, limit: tokensPerDay}
            exp_annotations:
              summary: The client search of SemanticRouter shop/chat has used at least 90% of its tokensPerDay.
              description: Once the limit is spent, the client gets 429 until midnight in UTC. Tell its owners, or raise the limit in spec.clients.
      - {eval_time: 21m, alertname: SemanticRouterDailyLimitNearlySpent}
  - name: one client is always limited, one for ten minutes and one never
    interval: 1m
    input_series:
      - {series: 'kingpost_router_limited_requests_total{namespace="shop", service="chat", pod="a", client="search", limit="requestsPerMinute"}', values: 0+3x40}
      - {series: 'kingpost_router_limited_requests_total{namespace="shop", service="chat", pod="a", client="batch", limit="requestsPerMinute"}', values: 0x24 0+100x10 1000x4}
      - {series: 'kingpost_router_limited_requests_total{namespace="shop", service="chat", pod="a", client="ads", limit="requestsPerMinute"}', values: 0x40}
    alert_rule_test:
      - {eval_time: 29m, alertname: SemanticRouterClientLimited}
      - eval_time: 35m
        alertname: SemanticRouterClientLimited
        exp_alerts:
          - exp_labels: {severity: info, namespace: shop, service: chat, client: search, limit: requestsPerMinute}
            exp_annotations:
              summary: The client search of SemanticRouter shop/chat has been held back by its requestsPerMinute for half an hour.
              description: Have its owners send less, or raise the limit in spec.clients.
