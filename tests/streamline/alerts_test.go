//go:build integration

package streamline

import (
	"fmt"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	eventsv1 "k8s.io/api/events/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"kingpost.io/kingpost/components/streamline"
	"kingpost.io/kingpost/pkg/monitor"
	. "kingpost.io/kingpost/tests/internal/harness"
)

var _ = Describe("A loss or a risk", func() {
	It("has an alert that promtool finds to fire when it should", func() {
		const tests = "tests/streamline/testdata/alerts.yaml"
		alerts := streamline.Component().Rules
		ExpectRulesToPass(monitor.PrometheusRuleSpec{Groups: []monitor.RuleGroup{{Name: "streamline", Rules: alerts}}}, tests)
		for _, alert := range alerts {
			Expect(File(tests)).To(MatchRegexp(`alertname: %s\s+exp_alerts`, alert.Alert))
			Expect(File("docs/kafka.md") + File("docs/kafka-monitoring.md")).To(
				MatchRegexp("(?m)^\\| `%s` .*\\| %s \\|", alert.Alert, alert.Labels["severity"]))
		}
	})

	It("is a condition, a Warning Event and a series, until a person acknowledges it", func() {
		b := readyBroker(defaultBuild, "engine: Streamline")
		series := func(condition, reason string) func() (float64, error) {
			return plane.Metric("streamline", fmt.Sprintf(
				`kingpost_streamline_condition{condition=%q,kind="StreamlineCluster",name="orders",namespace=%q,reason=%q}`, condition, namespace, reason))
		}
		warnings := func() ([]eventsv1.Event, error) {
			var list eventsv1.EventList
			err := cluster.List(ctx, &list, client.InNamespace(namespace), client.MatchingFields{"type": "Warning"})
			return list.Items, err
		}
		Expect(b.Live()).To(HaveCondition("AtRisk", true, "cannot replicate"))
		Eventually(series("AtRisk", "SingleCopy")).Should(BeEquivalentTo(1))

		cluster.SetStatus(b.resource, `{losses: [{id: first, time: "2026-03-04T12:00:00Z", reason: RecordsLost, message: some records are gone}]}`)
		Eventually(b.Live).Should(And(BeStalled("some records are gone", "kingpost.io/acknowledge-loss=first"), HaveCondition("Available", true)))
		Eventually(series("DataLost", "RecordsLost")).Should(BeEquivalentTo(1))
		Eventually(warnings).Should(ContainElements(HaveField("Reason", "AtRisk"), HaveField("Reason", "DataLost")))

		cluster.Edit(b.resource, `metadata: {annotations: {kingpost.io/acknowledge-loss: first}}`)
		Eventually(b.Live).Should(BeReady())
		Eventually(func() error { _, err := series("DataLost", "RecordsLost")(); return err }).Should(MatchError(ContainSubstring("has no series")))
	})
})
