//go:build integration

package integration

import (
	"encoding/json"
	"fmt"
	"math"
	"regexp"
	"runtime"
	"slices"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/prometheus/common/model"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/sets"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"kingpost.io/kingpost/pkg/monitor"
	"kingpost.io/kingpost/pkg/optionalapi"
	. "kingpost.io/kingpost/tests/internal/harness"
)

// monitorSpec returns the spec of one of the manager's monitors.
func monitorSpec[T any](kind schema.GroupVersionKind, name string) (spec T) {
	GinkgoHelper()
	Expect(yaml.UnmarshalStrict([]byte(JSON(Fetch(cluster, Untyped(kind, Home, name)).Object["spec"])), &spec)).To(Succeed())
	return spec
}

// scrapeJob plays the Prometheus operator for a ServiceMonitor's first endpoint. The job is named after the Service,
// unless the monitor relabels it.
func scrapeJob(name string) string {
	GinkgoHelper()
	scrape := monitorSpec[monitor.ServiceMonitorSpec](optionalapi.ServiceMonitor, name)
	var services corev1.ServiceList
	Expect(cluster.List(ctx, &services, client.InNamespace(Home), client.MatchingLabels(scrape.Selector.MatchLabels))).To(Succeed())
	Expect(services.Items).To(HaveLen(1))
	service, endpoint := services.Items[0].Name, scrape.Endpoints[0]
	Expect(endpoint.Port).To(Equal("metrics"))
	steps := func(list []monitor.RelabelConfig) string {
		return strings.NewReplacer(`"sourceLabels"`, `"source_labels"`, `"targetLabel"`, `"target_label"`).Replace(JSON(list))
	}
	return fmt.Sprintf(`{job_name: %s, scrape_interval: 1s, honor_labels: %t, relabel_configs: %s, metric_relabel_configs: %s, `+
		`static_configs: [{targets: [%q], labels: {job: %s, pod: %[6]s, namespace: %s}}]}`,
		name, endpoint.HonorLabels, steps(endpoint.Relabelings), steps(endpoint.MetricRelabelings), plane.MetricsAddress(strings.TrimPrefix(service, "kingpost-")), service, Home)
}

func platformDashboard(name string) string {
	GinkgoHelper()
	return Fetch(cluster, Named[corev1.ConfigMap](Home, "kingpost-"+name+"-dashboard")).Data["kingpost-platform-"+name+".json"]
}

var _ = Describe("The platform's monitoring", func() {
	BeforeEach(func() {
		cluster.Define(optionalapi.ServiceMonitor)
		cluster.Define(optionalapi.PrometheusRule)
	})
	AfterEach(settlePlatform)

	It("has alerts that promtool finds to fire when they should", func() {
		const tests = "tests/integration/testdata/platform-alerts.yaml"
		rules := monitorSpec[monitor.PrometheusRuleSpec](optionalapi.PrometheusRule, "kingpost-router")
		ExpectRulesToPass(rules, tests)
		for _, rule := range rules.Groups[0].Rules {
			Expect(File(tests) + File("tests/integration/testdata/router-alerts.yaml")).To(MatchRegexp(`alertname: %s\s+exp_alerts`, rule.Alert))
		}
	})

	It("finds, through one component's monitors alone, a series for each query of its dashboard and alerts", func() {
		query := StartPrometheus(fmt.Sprintf("scrape_configs: [%s, %s]", scrapeJob("kingpost-streamline"), scrapeJob("kingpost-streamline-manager")))
		values := func(label model.LabelName, q string) (all []string) {
			vector, err := query(q)
			Expect(err).NotTo(HaveOccurred())
			for _, sample := range vector {
				all = append(all, string(sample.Metric[label]))
			}
			return all
		}
		Eventually(query).WithArguments("count_over_time(up[1m]) > 1").Should(HaveLen(2))
		cluster.Edit(Platform(), `spec: {components: {streamline: {replicas: 2}}}`) // Percentiles need a pass between two scrapes.
		Eventually(rollingOut("streamline")).Should(BeReady())

		queries := DashboardQueries(strings.NewReplacer("$component", "streamline", "$__rate_interval", "2m").Replace(platformDashboard("streamline")))
		Expect(len(queries)).To(BeNumerically(">", 10))
		for _, rule := range monitorSpec[monitor.PrometheusRuleSpec](optionalapi.PrometheusRule, "kingpost-streamline").Groups[0].Rules {
			if strings.HasPrefix(rule.Alert, "Kingpost") { // The others have series only in trouble, which tests/streamline causes.
				queries = append(queries, regexp.MustCompile(`\w+\{.*\}`).FindString(rule.Expr))
			}
		}
		const memory = "process_resident_memory_bytes"
		if runtime.GOOS == "darwin" { // Without cgo, Prometheus's library cannot measure a process's memory there.
			queries = slices.DeleteFunc(queries, func(q string) bool { return strings.Contains(q, memory) })
		} else {
			Expect(values("pod", memory)).To(ConsistOf("kingpost-operator", "kingpost-streamline"))
		}
		for _, q := range queries {
			Eventually(query).WithArguments(q).Should(ContainElement(HaveField("Value", Satisfy(func(v model.SampleValue) bool { return !math.IsNaN(float64(v)) }))), q)
		}
		Expect(values("component", "kingpost_component_ready")).To(ConsistOf("streamline"))
		Expect(values("controller", "controller_runtime_reconcile_errors_total")).To(ConsistOf(
			"platform", "streamline", "streamline-finalizers", "streamlinecluster", "streamlinekepttopics", "streamlinetopic", "streamlineuser"))
	})

	It("has a dashboard with each component, no two alike to Grafana, and follows spec.monitoring", func() {
		cluster.Edit(Platform(), `spec: {monitoring: {labels: {team: blue}}}`)
		Eventually(rollingOut(Names...)).Should(BeReady())
		taken := sets.New[string]()
		var holders []*corev1.ConfigMap
		for _, name := range Names {
			Expect(platformDashboard(name)).To(ContainSubstring(`"value": [%q]`, name))
			holder := Fetch(cluster, Named[corev1.ConfigMap](Home, "kingpost-"+name+"-dashboard"))
			Expect(holder.Labels).To(And(HaveKeyWithValue("grafana_dashboard", "1"), HaveKeyWithValue("team", "blue")))
			holders = append(holders, holder)
			for file, text := range holder.Data {
				var dashboard struct{ UID, Title string }
				Expect(json.Unmarshal([]byte(text), &dashboard)).To(Succeed())
				Expect(len(dashboard.UID)).To(BeNumerically("<=", 40))
				Expect(taken.HasAny(file, dashboard.UID, dashboard.Title)).To(BeFalse(), file)
				taken.Insert(file, dashboard.UID, dashboard.Title)
			}
		}
		cluster.Edit(Platform(), `spec: {monitoring: {managementState: Removed}}`)
		Eventually(rollingOut(Names...)).Should(BeReady())
		for _, holder := range holders {
			Expect(cluster.Gone(holder)()).To(BeTrue())
		}
	})
})
