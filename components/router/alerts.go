package router

import (
	_ "embed"
	"fmt"

	"kingpost.io/kingpost/pkg/monitor"
)

//go:embed dashboard.json
var dashboard string

// These are pieces of the alerts' texts. A router's Service has the router's name.
const (
	routerInText   = "SemanticRouter {{ $labels.namespace }}/{{ $labels.service }}"
	endpointInText = "The endpoint {{ $labels.backend }} of " + routerInText
	clientInText   = "The client {{ $labels.client }} of " + routerInText
)

var alerts = []monitor.Rule{
	{
		Alert:  "SemanticRouterLimitStoreDown",
		Expr:   "min by (namespace, service) (kingpost_router_limit_store_up) == 0",
		For:    "2m",
		Labels: severity("warning"),
		Annotations: alertText(routerInText+" cannot use its limit store.",
			"Each pod enforces the limits by itself, so clients can exceed them. The processor's log gives the cause. "+
				"Check the server, and the address and password in spec.limitStore."),
	},
	{
		// Answers with a 4xx are left out, so that a flood of refused requests cannot hide the errors.
		Alert:  "SemanticRouterServerErrors",
		Expr:   answers(`code=~"5.."`) + " / " + answers(`code!~"4.."`) + " > 0.05 and " + answers(`code=~"5.."`) + " > 2",
		For:    "10m",
		Labels: severity("critical"),
		Annotations: alertText("More than 5% of the requests to "+routerInText+" fail with a 5xx.",
			"The dashboard shows the models and endpoints that fail. Repair their servers, or add spec.fallbacks."),
	},
	{
		// A refused key has an alert of its own.
		Alert:  "SemanticRouterEndpointFailing",
		Expr:   attempts(`result!~"answered|key_refused"`) + " / " + attempts("") + " > 0.25",
		For:    "15m",
		Labels: severity("warning"),
		Annotations: alertText(endpointInText+" fails more than a quarter of its requests.",
			"Other endpoints or fallbacks may hide this from clients. The dashboard shows how it fails. "+
				"Repair its server, or raise its quota if it answers 429."),
	},
	{
		Alert:  "SemanticRouterBackendKeyRefused",
		Expr:   attempts(`result="key_refused"`) + " > 0",
		Labels: severity("warning"),
		Annotations: alertText(endpointInText+" refuses its key.",
			"Put a key that may use the model in the Secret that the endpoint's backend.apiKeySecretRef names."),
	},
	{
		// With a limit store every pod reports the same count, and without one each pod has a limit of its own.
		Alert: "SemanticRouterDailyLimitNearlySpent",
		Expr: "max by (namespace, service, client, limit) " +
			`(kingpost_router_client_limit_used{limit=~".+PerDay"} / kingpost_router_client_limit) >= 0.9`,
		Labels: severity("info"),
		Annotations: alertText(clientInText+" has used at least 90% of its {{ $labels.limit }}.",
			"Once the limit is spent, the client gets 429 until midnight in UTC. "+
				"Tell its owners, or raise the limit in spec.clients."),
	},
	{
		Alert:  "SemanticRouterClientLimited",
		Expr:   "sum by (namespace, service, client, limit) (increase(kingpost_router_limited_requests_total[5m])) > 0",
		For:    "30m",
		Labels: severity("info"),
		Annotations: alertText(clientInText+" has been held back by its {{ $labels.limit }} for half an hour.",
			"Have its owners send less, or raise the limit in spec.clients."),
	},
}

// answers returns the expression for each router's number of matching answers in five minutes.
func answers(selector string) string {
	return fmt.Sprintf("sum by (namespace, service) (increase(kingpost_router_requests_total{%s}[5m]))", selector)
}

// attempts returns the expression for each endpoint's number of matching attempts in ten minutes.
func attempts(selector string) string {
	return fmt.Sprintf("sum by (namespace, service, backend) (increase(kingpost_router_backend_attempts_total{%s}[10m]))",
		selector)
}

func severity(name string) map[string]string { return map[string]string{"severity": name} }

func alertText(summary, description string) map[string]string {
	return map[string]string{"summary": summary, "description": description}
}
