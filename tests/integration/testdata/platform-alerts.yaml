# For "promtool test rules", on the router's rules. Each alert has series that must raise it, beside others that must not.
rule_files: [rules.yaml]
tests:
  - name: readiness
    interval: 1m
    input_series:
      - {series: 'kingpost_component_ready{component="router"}', values: 0+0x10 1+0x10 0+0x20}
      - {series: 'kingpost_component_ready{component="streamline"}', values: 0+0x90}
    alert_rule_test:
      - {eval_time: 20m, alertname: KingpostComponentNotReady}
      - eval_time: 40m
        alertname: KingpostComponentNotReady
        exp_alerts:
          - exp_labels: {severity: warning, component: router}
            exp_annotations: {summary: The router component is not ready., description: &status '"kingpost status" gives the cause.'}
      - {eval_time: 55m, alertname: KingpostComponentUnobserved}
      - eval_time: 70m
        alertname: KingpostComponentUnobserved
        exp_alerts:
          - exp_labels: {severity: warning, component: router}
            exp_annotations: {summary: No manager reports on the router component., description: *status}

  - name: a fight at the slowest pace of repair, through a restart of the manager
    interval: 1m
    input_series:
      - {series: 'kingpost_component_repairs_total{namespace="home", component="router"}', values: 0+1x19 0+1x20 20+0x30}
    alert_rule_test:
      - {eval_time: 25m, alertname: KingpostObjectContested}
      - eval_time: 40m
        alertname: KingpostObjectContested
        exp_alerts: &contested
          - exp_labels: {severity: warning, namespace: home, component: router}
            exp_annotations:
              summary: Something keeps changing or deleting an object of the router component.
              description: The manager's log names the object. If the fight is fast, "kingpost status" names the field and the other party.
      - {eval_time: 60m, alertname: KingpostObjectContested}
  - name: a rival that syncs every three minutes
    interval: 3m
    input_series:
      - {series: 'kingpost_component_repairs_total{namespace="home", component="router"}', values: 0+1x20}
    alert_rule_test:
      - {eval_time: 50m, alertname: KingpostObjectContested, exp_alerts: *contested}
  - name: ten minutes of edits by hand, and another component's fight
    interval: 1m
    input_series:
      - {series: 'kingpost_component_repairs_total{namespace="home", component="router"}', values: 0+5x10 50+0x50}
      - {series: 'kingpost_component_repairs_total{namespace="home", component="streamline"}', values: 0+1x60}
    alert_rule_test:
      - {eval_time: 20m, alertname: KingpostObjectContested}
      - {eval_time: 35m, alertname: KingpostObjectContested}

  - name: a rollout that stops, and is corrected
    interval: 1m
    input_series:
      - {series: 'kingpost_rollout_failed_workloads{component="router"}', values: 0 3+0x10 0+0x10}
      - {series: 'kingpost_rollout_failed_workloads{component="streamline"}', values: 1+0x30}
    alert_rule_test:
      - {eval_time: 3m, alertname: KingpostRolloutStopped}
      - eval_time: 8m
        alertname: KingpostRolloutStopped
        exp_alerts:
          - exp_labels: {severity: warning, component: router}
            exp_annotations:
              summary: A workload of the router component has failed on a change of the Platform.
              description: No other workload gets that change meanwhile. The Platform's condition RolloutStopped gives the cause.
      - {eval_time: 15m, alertname: KingpostRolloutStopped}

  - name: errors that last, and errors that pass
    interval: 1m
    input_series:
      - {series: 'controller_runtime_reconcile_errors_total{namespace="home", job="kingpost-router-manager", controller="platform"}', values: 0+2x30}
      - {series: 'controller_runtime_reconcile_errors_total{namespace="home", job="kingpost-router-manager", controller="router"}', values: 0+20x8 160+0x22}
      - {series: 'controller_runtime_reconcile_errors_total{namespace="home", job="kingpost-router", controller="semanticrouter"}', values: 0+2x30}
      - {series: 'controller_runtime_reconcile_errors_total{namespace="home", job="another-operator", controller="router"}', values: 0+2x30}
    alert_rule_test:
      - {eval_time: 10m, alertname: KingpostManagerLoopFailing}
      - {eval_time: 10m, alertname: KingpostResourceFailing}
      - eval_time: 20m
        alertname: KingpostManagerLoopFailing
        exp_alerts:
          - exp_labels: {severity: warning, namespace: home, component: router, controller: platform}
            exp_annotations: {summary: The manager's loop platform keeps failing., description: *status}
      - eval_time: 20m
        alertname: KingpostResourceFailing
        exp_alerts:
          - exp_labels: {severity: info, namespace: home, component: router, controller: semanticrouter}
            exp_annotations: {summary: A semanticrouter keeps failing to reconcile., description: The controller's log names it. Its status gives the cause.}

  - name: a pass that never ends, and passes that run into their time limit
    interval: 1m
    input_series:
      - {series: 'workqueue_longest_running_processor_seconds{namespace="home", job="kingpost-router", controller="semanticrouter"}', values: 0+60x20}
      - {series: 'workqueue_longest_running_processor_seconds{namespace="home", job="kingpost-router-manager", controller="router"}', values: 120+0x20}
    alert_rule_test:
      - {eval_time: 8m, alertname: KingpostLoopStuck}
      - eval_time: 15m
        alertname: KingpostLoopStuck
        exp_alerts:
          - exp_labels: {severity: warning, namespace: home, component: router, controller: semanticrouter}
            exp_annotations: {summary: The loop semanticrouter has been in one pass for over five minutes., description: Its other resources wait. Restart its pod.}
