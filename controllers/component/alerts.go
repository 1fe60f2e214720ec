package component

import (
	"fmt"

	"kingpost.io/kingpost/pkg/monitor"
)

// alertRules returns the alerts that every component has, followed by the component's own. The former read only series
// from Kingpost's namespace, because OpenShift's user-workload monitoring confines a rule to its own namespace.
func alertRules(name string, own []monitor.Rule) monitor.PrometheusRuleSpec {
	const seeStatus = `"kingpost status" gives the cause.`
	controllerJob := controllerName(name)
	managerJob := controllerJob + managerSuffix
	ready := fmt.Sprintf("kingpost_component_ready{component=%q}", name)
	labels := func(severity string) map[string]string {
		return map[string]string{"severity": severity, "component": name}
	}

	alerts := []monitor.Rule{
		{
			Alert:       "KingpostComponentNotReady",
			Expr:        ready + " == 0",
			For:         "15m",
			Labels:      labels("warning"),
			Annotations: alertText("The "+name+" component is not ready.", seeStatus),
		},
		{
			Alert:       "KingpostComponentUnobserved",
			Expr:        "absent(" + ready + ")",
			For:         "15m",
			Labels:      labels("warning"),
			Annotations: alertText("No manager reports on the "+name+" component.", seeStatus),
		},
		{
			// While another controller keeps undoing a repair, repairs slow down to one a minute, which still fires
			// this alert. A person's edits leave the 15-minute range before the 30 minutes are up.
			Alert:  "KingpostObjectContested",
			Expr:   fmt.Sprintf("sum by (namespace) (increase(kingpost_component_repairs_total{component=%q}[15m])) > 2", name),
			For:    "30m",
			Labels: labels("warning"),
			Annotations: alertText("Something keeps changing or deleting an object of the "+name+" component.",
				`The manager's log names the object. If the fight is fast, "kingpost status" names the field and the other party.`),
		},
		{
			Alert:  "KingpostRolloutStopped",
			Expr:   fmt.Sprintf("kingpost_rollout_failed_workloads{component=%q} > 0", name),
			For:    "5m",
			Labels: labels("warning"),
			Annotations: alertText("A workload of the "+name+" component has failed on a change of the Platform.",
				"No other workload gets that change meanwhile. The Platform's condition RolloutStopped gives the cause."),
		},
		{
			Alert:       "KingpostManagerLoopFailing",
			Expr:        reconcileErrorsExpr(managerJob),
			For:         "15m",
			Labels:      labels("warning"),
			Annotations: alertText("The manager's loop {{ $labels.controller }} keeps failing.", seeStatus),
		},
		{
			// The severity is only info, because one refused object of one tenant is enough to fire this alert.
			Alert:  "KingpostResourceFailing",
			Expr:   reconcileErrorsExpr(controllerJob),
			For:    "15m",
			Labels: labels("info"),
			Annotations: alertText("A {{ $labels.controller }} keeps failing to reconcile.",
				"The controller's log names it. Its status gives the cause."),
		},
		{
			Alert: "KingpostLoopStuck",
			Expr: fmt.Sprintf(`max by (namespace, controller) (workqueue_longest_running_processor_seconds{job=~"%s|%s"}) > 300`,
				controllerJob, managerJob),
			For:    "5m",
			Labels: labels("warning"),
			Annotations: alertText("The loop {{ $labels.controller }} has been in one pass for over five minutes.",
				"Its other resources wait. Restart its pod."),
		},
	}
	group := monitor.RuleGroup{Name: controllerName(name), Rules: append(alerts, own...)}
	return monitor.PrometheusRuleSpec{Groups: []monitor.RuleGroup{group}}
}

func alertText(summary, description string) map[string]string {
	return map[string]string{"summary": summary, "description": description}
}

// reconcileErrorsExpr matches the controllers of a job that have failed in the last five minutes. A failed reconcile is
// retried within 30 seconds, so a lasting fault matches without a gap.
func reconcileErrorsExpr(job string) string {
	const expr = "sum by (namespace, controller) (rate(controller_runtime_reconcile_errors_total{job=%q}[5m])) > 0"
	return fmt.Sprintf(expr, job)
}
