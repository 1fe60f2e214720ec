# For "promtool test rules", on one rule for each query of the dashboard, which fires if the query finds no number.
rule_files: [rules.yaml]
tests:
  - name: a router that uses every feature
    interval: 1m
    input_series:
      - {series: 'kingpost_router_requests_total{namespace="shop", service="chat", pod="a", client="search", model="small", code="200"}', values: 0+10x5}
      - {series: 'kingpost_router_requests_total{namespace="shop", service="chat", pod="a", client="search", model="small", code="502"}', values: 0+10x5}
      - {series: 'kingpost_router_tokens_total{namespace="shop", service="chat", pod="a", client="search", model="small", type="input"}', values: 0+10x5}
      - {series: 'kingpost_router_estimated_requests_total{namespace="shop", service="chat", pod="a", client="search", model="small"}', values: 0+10x5}
      - {series: 'kingpost_router_request_duration_seconds_bucket{namespace="shop", service="chat", pod="a", model="small", le="1"}', values: 0+10x5}
      - {series: 'kingpost_router_request_duration_seconds_bucket{namespace="shop", service="chat", pod="a", model="small", le="+Inf"}', values: 0+10x5}
      - {series: 'kingpost_router_first_event_seconds_bucket{namespace="shop", service="chat", pod="a", model="small", le="1"}', values: 0+10x5}
      - {series: 'kingpost_router_first_event_seconds_bucket{namespace="shop", service="chat", pod="a", model="small", le="+Inf"}', values: 0+10x5}
      - {series: 'kingpost_router_backend_attempts_total{namespace="shop", service="chat", pod="a", endpoint="metrics", backend="local", result="answered"}', values: 0+10x5}
      - {series: 'kingpost_router_backend_attempts_total{namespace="shop", service="chat", pod="a", endpoint="metrics", backend="local", result="failed"}', values: 0+10x5}
      - {series: 'kingpost_router_fallbacks_total{namespace="shop", service="chat", pod="a", from="small", to="large"}', values: 0+10x5}
      - {series: 'kingpost_router_cache_requests_total{namespace="shop", service="chat", pod="a", result="hit"}', values: 0+10x5}
      - {series: 'kingpost_router_open_requests{namespace="shop", service="chat", pod="a"}', values: 1x5}
      - {series: 'kingpost_router_limit_store_up{namespace="shop", service="chat", pod="a"}', values: 1x5}
      - {series: 'kingpost_router_client_limit{namespace="shop", service="chat", pod="a", client="search", limit="tokensPerDay"}', values: 100x5}
      - {series: 'kingpost_router_client_limit_used{namespace="shop", service="chat", pod="a", client="search", limit="tokensPerDay"}', values: 0+10x5}
      - {series: 'kingpost_router_limited_requests_total{namespace="shop", service="chat", pod="a", client="search", limit="tokensPerDay"}', values: 0+10x5}
    alert_rule_test:
      - eval_time: 5m
        alertname: Empty
        exp_alerts:
          - exp_labels: {query: no_such_series}
