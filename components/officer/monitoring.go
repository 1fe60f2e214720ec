package officer

import (
	_ "embed"

	"kingpost.io/kingpost/pkg/monitor"
)

//go:embed dashboard.json
var dashboard string

// These are pieces of the alerts' expressions and summaries.
const (
	// targetLabels has both namespace labels, because OpenShift's monitoring always renames ours to exported_namespace.
	targetLabels = "namespace, exported_namespace, ingress, target_kind"
	targetInText = "{{ $labels.target_kind }} {{ or $labels.exported_namespace $labels.namespace }}/" +
		"{{ $labels.ingress }}"
	requestRate = "sum by (" + targetLabels + ") (rate(traefik_officer_requests_total[5m]))"
	// whenBusy keeps an alert quiet for a target with so few requests that a percentage says little.
	whenBusy = " and " + requestRate + " > 0.1"
)

var alerts = []monitor.Alert{
	warning("TraefikOfficerServerErrors", "10m",
		"More than 5% of the requests for "+targetInText+" fail with a 5xx.",
		"sum by ("+targetLabels+`) (rate(traefik_officer_requests_total{response_code=~"5.."}[5m]))`+
			" / "+requestRate+" > 0.05"+whenBusy),
	warning("TraefikOfficerSlowRequests", "15m",
		"More than 5% of the requests for "+targetInText+" take over 2.5 seconds.",
		"histogram_quantile(0.95, sum by (le, "+targetLabels+") "+
			`(rate(traefik_officer_request_duration_seconds_bucket{response_code!~"0|101"}[5m]))) > 2.5`+whenBusy),
	warning("TraefikOfficerUnusableLines", "15m",
		"More than 5% of the lines of the source {{ $labels.source }} are broken, incomplete or ambiguous.",
		"sum by (source) "+
			`(rate(traefik_officer_log_lines_total{outcome=~"malformed|incomplete|too_long|ambiguous"}[5m]))`+
			" / sum by (source) (rate(traefik_officer_log_lines_total[5m])) > 0.05"),
	warning("TraefikOfficerLinesLost", "",
		"Lines of the source {{ $labels.source }} were rotated away before they were read.",
		"sum by (source) (increase(traefik_officer_log_lines_lost_total[15m])) > 100"),
}

// warning returns an alert of that severity, which fires once expr has held for the duration.
func warning(name, duration, summary, expr string) monitor.Alert {
	return monitor.Alert{
		Alert:       name,
		Expr:        expr,
		For:         duration,
		Labels:      map[string]string{"severity": "warning"},
		Annotations: map[string]string{"summary": summary},
	}
}
