package officer

import (
	_ "embed"
	"fmt"
	"slices"
	"strings"

	"kingpost.io/kingpost/pkg/monitor"
)

//go:embed dashboard.json
var dashboard string

// These are pieces of the alerts' expressions and summaries.
const (
	// namespaceLabels has two, because OpenShift's monitoring always renames ours to exported_namespace.
	namespaceLabels = "namespace, exported_namespace"
	targetLabels    = namespaceLabels + ", ingress, target_kind"
	objectiveLabels = targetLabels + ", objective"
	targetInText    = "{{ $labels.target_kind }} {{ or $labels.exported_namespace $labels.namespace }}/" +
		"{{ $labels.ingress }}"
	objectiveInText = "The objective {{ $labels.objective }} of " + targetInText
	requestRate     = "sum by (" + targetLabels + ") (rate(traefik_officer_requests_total[5m]))"
	// whenBusy keeps an alert quiet for a target with so few requests that a percentage says little.
	whenBusy = " and " + requestRate + " > 0.1"
)

var alerts = []monitor.Rule{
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
		"Lines of the source {{ $labels.source }} were lost, so the counts are too low.",
		// The series of a new leader starts at what the hand-over has lost, which is no increase.
		"sum by (source) ((traefik_officer_log_lines_lost_total unless traefik_officer_log_lines_lost_total offset 15m) "+
			"or increase(traefik_officer_log_lines_lost_total[15m])) > 100"),
	warning("TraefikOfficerBatchesRefused", "15m",
		"Batches of pushed lines keep being refused as {{ $labels.reason }}.",
		"sum by (source, reason) (rate(traefik_officer_log_batches_refused_total[5m])) > 0"),
	// The factors use up 2%, 5% and 10% of a budget for 30 days within the long windows.
	withSeverity("critical", warning("TraefikOfficerObjectiveFastBurn", "2m",
		objectiveInText+" is using up a month's error budget within five days.",
		burns(14.4, "1h", "5m")+" or "+burns(6, "6h", "30m"))),
	warning("TraefikOfficerObjectiveSlowBurn", "15m",
		objectiveInText+" has been missed over the last three days.",
		burns(1, "3d", "6h")),
}

// minBadRequests keeps a request or two from firing the alert of an objective with little traffic.
const minBadRequests = 5

// burns returns an expression for the objectives whose share of bad requests is more than factor times what their
// target allows, in both windows. The short window ends the alert soon after the cause has ended.
func burns(factor float64, long, short string) string {
	allowed := fmt.Sprintf("%v * (1 - max by (%s) (traefik_officer_objective_target_ratio))", factor, objectiveLabels)
	exceeds := func(window string) string {
		return fmt.Sprintf("%s / %s > %s", badRequests(window), objectiveIncrease("requests", window), allowed)
	}
	return fmt.Sprintf("(%s and %s and %s >= %d)", exceeds(long), exceeds(short), badRequests(long), minBadRequests)
}

func badRequests(window string) string {
	return "(" + objectiveIncrease("requests", window) + " - " + objectiveIncrease("good_requests", window) + ")"
}

func objectiveIncrease(counter, window string) string {
	return fmt.Sprintf("sum by (%s) (increase(traefik_officer_objective_%s_total[%s]))", objectiveLabels, counter, window)
}

// recordings sum the rates over the targets of each namespace, and over all namespaces.
var recordings = slices.Concat(
	sums("requests", "traefik_officer_requests_total"),
	sums("server_errors", `traefik_officer_requests_total{response_code=~"5.."}`),
	sums("objective_requests", "traefik_officer_objective_requests_total"),
	sums("objective_good_requests", "traefik_officer_objective_good_requests_total"),
	sums("request_duration_seconds_bucket",
		`traefik_officer_request_duration_seconds_bucket{response_code!~"0|101"}`, "le"),
)

// sums returns the two recording rules for the rate of some series. Both keep the given labels.
func sums(name, series string, kept ...string) []monitor.Rule {
	name = ":traefik_officer_" + name + ":rate5m"
	byNamespace := strings.Join(append([]string{namespaceLabels}, kept...), ", ")
	return []monitor.Rule{
		{Record: "namespace" + name, Expr: fmt.Sprintf("sum by (%s) (rate(%s[5m]))", byNamespace, series)},
		{Record: "cluster" + name, Expr: fmt.Sprintf("sum by (%s) (namespace%s)", strings.Join(kept, ", "), name)},
	}
}

func withSeverity(severity string, alert monitor.Rule) monitor.Rule {
	alert.Labels["severity"] = severity
	return alert
}

// warning returns an alert of that severity, which fires once expr has held for the duration.
func warning(name, duration, summary, expr string) monitor.Rule {
	return monitor.Rule{
		Alert:       name,
		Expr:        expr,
		For:         duration,
		Labels:      map[string]string{"severity": "warning"},
		Annotations: map[string]string{"summary": summary},
	}
}
