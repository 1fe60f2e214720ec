# For "promtool test rules". Each alert has series that must raise it, beside others that must not.
rule_files: [rules.yaml]
tests:
  - interval: 1m
    input_series:
      - {series: 'traefik_officer_requests_total{namespace="shop", ingress="failing", target_kind="Ingress", response_code="200"}', values: 0+90x30}
      - {series: 'traefik_officer_requests_total{namespace="shop", ingress="failing", target_kind="Ingress", response_code="503"}', values: 0+10x30}
      - {series: 'traefik_officer_requests_total{namespace="shop", ingress="scanned", target_kind="Ingress", response_code="404"}', values: 0+100x30}
      - {series: 'traefik_officer_requests_total{namespace="shop", ingress="scanned", target_kind="Ingress", response_code="500"}', values: 0+1x30}
      - {series: 'traefik_officer_requests_total{namespace="shop", ingress="quiet", target_kind="Ingress", response_code="500"}', values: 0+1x30}
      - {series: 'traefik_officer_requests_total{namespace="kingpost-system", exported_namespace="blog", ingress="slow", target_kind="HTTPRoute", response_code="200"}', values: 0+100x30}
      - {series: 'traefik_officer_request_duration_seconds_bucket{namespace="kingpost-system", exported_namespace="blog", ingress="slow", target_kind="HTTPRoute", response_code="200", le="2.5"}', values: 0+90x30}
      - {series: 'traefik_officer_request_duration_seconds_bucket{namespace="kingpost-system", exported_namespace="blog", ingress="slow", target_kind="HTTPRoute", response_code="200", le="5"}', values: 0+100x30}
      - {series: 'traefik_officer_request_duration_seconds_bucket{namespace="kingpost-system", exported_namespace="blog", ingress="slow", target_kind="HTTPRoute", response_code="200", le="+Inf"}', values: 0+100x30}
      - {series: 'traefik_officer_request_duration_seconds_bucket{namespace="shop", ingress="scanned", target_kind="Ingress", response_code="0", le="5"}', values: 0+0x30}
      - {series: 'traefik_officer_request_duration_seconds_bucket{namespace="shop", ingress="scanned", target_kind="Ingress", response_code="0", le="+Inf"}', values: 0+100x30}
      - {series: 'traefik_officer_log_lines_total{source="edge", outcome="counted"}', values: 0+90x30}
      - {series: 'traefik_officer_log_lines_total{source="edge", outcome="incomplete"}', values: 0+10x30}
      - {series: 'traefik_officer_log_lines_total{source="inner", outcome="unmeasured"}', values: 0+100x30}
      - {series: 'traefik_officer_log_lines_total{source="inner", outcome="malformed"}', values: 0+1x30}
      - {series: 'traefik_officer_log_lines_lost_total{source="edge"}', values: 0+0x19 5000+0x10}
      - {series: 'traefik_officer_log_lines_lost_total{source="inner"}', values: 0+0x19 2+0x10}
      - {series: 'traefik_officer_log_lines_lost_total{source="long-ago"}', values: 5000+0x30}
      - {series: 'traefik_officer_log_lines_lost_total{source="pushed", instance="new-leader"}', values: _x19 5000+0x10}
      - {series: 'traefik_officer_log_batches_refused_total{reason="unauthorized"}', values: 0+60x30}
      - {series: 'traefik_officer_log_batches_refused_total{source="edge", reason="too_large"}', values: 0+0x19 1+0x10}
    promql_expr_test:
      - expr: round(60 * namespace:traefik_officer_requests:rate5m)
        eval_time: 25m
        exp_samples:
          - {labels: '{namespace="shop"}', value: 202}
          - {labels: '{namespace="kingpost-system", exported_namespace="blog"}', value: 100}
      - {expr: round(60 * cluster:traefik_officer_requests:rate5m), eval_time: 25m, exp_samples: [{labels: '{}', value: 302}]}
      - {expr: round(60 * cluster:traefik_officer_server_errors:rate5m), eval_time: 25m, exp_samples: [{labels: '{}', value: 12}]}
      - expr: 'round(histogram_quantile(0.95, cluster:traefik_officer_request_duration_seconds_bucket:rate5m), 0.25)'
        eval_time: 25m
        exp_samples: [{labels: '{}', value: 3.75}]
    alert_rule_test:
      - eval_time: 25m
        alertname: TraefikOfficerBatchesRefused
        exp_alerts:
          - exp_labels: {severity: warning, reason: unauthorized}
            exp_annotations: {summary: Batches of pushed lines keep being refused as unauthorized.}
      - {eval_time: 5m, alertname: TraefikOfficerServerErrors}
      - eval_time: 25m
        alertname: TraefikOfficerServerErrors
        exp_alerts:
          - exp_labels: {severity: warning, namespace: shop, ingress: failing, target_kind: Ingress}
            exp_annotations: {summary: More than 5% of the requests for Ingress shop/failing fail with a 5xx.}
      - eval_time: 25m
        alertname: TraefikOfficerSlowRequests
        exp_alerts:
          - exp_labels: {severity: warning, namespace: kingpost-system, exported_namespace: blog, ingress: slow, target_kind: HTTPRoute}
            exp_annotations: {summary: More than 5% of the requests for HTTPRoute blog/slow take over 2.5 seconds.}
      - eval_time: 25m
        alertname: TraefikOfficerUnusableLines
        exp_alerts:
          - exp_labels: {severity: warning, source: edge}
            exp_annotations: {summary: "More than 5% of the lines of the source edge are broken, incomplete or ambiguous."}
      - eval_time: 25m
        alertname: TraefikOfficerLinesLost
        exp_alerts:
          - exp_labels: {severity: warning, source: edge}
            exp_annotations: {summary: "Lines of the source edge were lost, so the counts are too low."}
          - exp_labels: {severity: warning, source: pushed}
            exp_annotations: {summary: "Lines of the source pushed were lost, so the counts are too low."}
  # Each objective allows 1% of bad requests.
  - interval: 1m
    input_series:
      - {series: 'traefik_officer_objective_requests_total{namespace="shop", ingress="web", target_kind="Ingress", objective="broken"}', values: 0+100x60}
      - {series: 'traefik_officer_objective_good_requests_total{namespace="shop", ingress="web", target_kind="Ingress", objective="broken"}', values: 0+80x60}
      - {series: 'traefik_officer_objective_target_ratio{namespace="shop", ingress="web", target_kind="Ingress", objective="broken"}', values: 0.99+0x60}
      - {series: 'traefik_officer_objective_requests_total{namespace="shop", ingress="web", target_kind="Ingress", objective="leaking"}', values: 0+100x60}
      - {series: 'traefik_officer_objective_good_requests_total{namespace="shop", ingress="web", target_kind="Ingress", objective="leaking"}', values: 0+98x60}
      - {series: 'traefik_officer_objective_target_ratio{namespace="shop", ingress="web", target_kind="Ingress", objective="leaking"}', values: 0.99+0x60}
      - {series: 'traefik_officer_objective_requests_total{namespace="shop", ingress="web", target_kind="Ingress", objective="met"}', values: 0+1000x60}
      - {series: 'traefik_officer_objective_good_requests_total{namespace="shop", ingress="web", target_kind="Ingress", objective="met"}', values: 0+995x60}
      - {series: 'traefik_officer_objective_target_ratio{namespace="shop", ingress="web", target_kind="Ingress", objective="met"}', values: 0.99+0x60}
      - {series: 'traefik_officer_objective_requests_total{namespace="shop", ingress="web", target_kind="Ingress", objective="recovered"}', values: 0+100x60}
      - {series: 'traefik_officer_objective_good_requests_total{namespace="shop", ingress="web", target_kind="Ingress", objective="recovered"}', values: 0+0x10 100+100x49}
      - {series: 'traefik_officer_objective_target_ratio{namespace="shop", ingress="web", target_kind="Ingress", objective="recovered"}', values: 0.99+0x60}
      - {series: 'traefik_officer_objective_requests_total{namespace="shop", ingress="web", target_kind="Ingress", objective="unlucky"}', values: 0+0x49 2+0x10}
      - {series: 'traefik_officer_objective_good_requests_total{namespace="shop", ingress="web", target_kind="Ingress", objective="unlucky"}', values: 0+0x60}
      - {series: 'traefik_officer_objective_target_ratio{namespace="shop", ingress="web", target_kind="Ingress", objective="unlucky"}', values: 0.99+0x60}
    promql_expr_test:
      - expr: round(60 * (cluster:traefik_officer_objective_requests:rate5m - cluster:traefik_officer_objective_good_requests:rate5m))
        eval_time: 45m
        exp_samples: [{labels: '{}', value: 27}]
    alert_rule_test:
      - eval_time: 55m
        alertname: TraefikOfficerObjectiveFastBurn
        exp_alerts:
          - exp_labels: {severity: critical, namespace: shop, ingress: web, target_kind: Ingress, objective: broken}
            exp_annotations: {summary: "The objective broken of Ingress shop/web is using up a month's error budget within five days."}
      - eval_time: 55m
        alertname: TraefikOfficerObjectiveSlowBurn
        exp_alerts:
          - exp_labels: {severity: warning, namespace: shop, ingress: web, target_kind: Ingress, objective: broken}
            exp_annotations: {summary: "The objective broken of Ingress shop/web has been missed over the last three days."}
          - exp_labels: {severity: warning, namespace: shop, ingress: web, target_kind: Ingress, objective: leaking}
            exp_annotations: {summary: "The objective leaking of Ingress shop/web has been missed over the last three days."}
          - exp_labels: {severity: warning, namespace: shop, ingress: web, target_kind: Ingress, objective: recovered}
            exp_annotations: {summary: "The objective recovered of Ingress shop/web has been missed over the last three days."}
