//go:build integration

package integration

import (
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"

	"kingpost.io/kingpost/components/router"
	"kingpost.io/kingpost/pkg/monitor"
	. "kingpost.io/kingpost/tests/internal/harness"
)

var _ = Describe("The routers' monitoring", func() {
	asRules := func(alerts []monitor.Rule) monitor.PrometheusRuleSpec {
		return monitor.PrometheusRuleSpec{Groups: []monitor.RuleGroup{{Name: "router", Rules: alerts}}}
	}

	It("has alerts that promtool finds to fire when they should, and that the manual lists", func() {
		const tests = "tests/integration/testdata/router-alerts.yaml"
		alerts := router.Component().Rules
		ExpectRulesToPass(asRules(alerts), tests)
		for _, alert := range alerts {
			Expect(File(tests)).To(MatchRegexp(`alertname: %s\s+exp_alerts`, alert.Alert))
			Expect(File("docs/router-monitoring.md")).To(ContainSubstring("| `%s` | %s |", alert.Alert, alert.Labels["severity"]))
		}
	})

	It("has a dashboard whose every query finds a number", func() {
		text := Fetch(cluster, Named[corev1.ConfigMap](Home, "kingpost-router-dashboard")).Data["router.json"]
		queries := DashboardQueries(strings.NewReplacer(
			"$namespace", "shop", "$router", "chat", "$client", ".*", "$__rate_interval", "2m", "$__range", "5m").Replace(text))
		Expect(len(queries)).To(BeNumerically(">", 15))
		var alerts []monitor.Rule
		for _, query := range append(queries, "no_such_series") {
			alerts = append(alerts, monitor.Rule{Alert: "Empty", Expr: "absent((" + query + ") >= 0)", Labels: map[string]string{"query": query}})
		}
		ExpectRulesToPass(asRules(alerts), "tests/integration/testdata/router-dashboard.yaml")
	})
})
