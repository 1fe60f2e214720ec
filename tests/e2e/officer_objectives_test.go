//go:build e2e

package e2e

import (
	"encoding/json"
	"fmt"
	"math"
	"net/http"
	"net/http/httptest"
	"os/exec"
	"slices"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/prometheus/common/model"
	corev1 "k8s.io/api/core/v1"

	"kingpost.io/kingpost/components/officer"
	. "kingpost.io/kingpost/tests/internal/harness"
)

// tenantJob applies the manual's objects for a team, and returns the scrape config that the Prometheus operator makes of
// its PodMonitor. This machine cannot reach a Service, so the team's pod makes the requests.
func (s shop) tenantJob() string {
	GinkgoHelper()
	objects := Objects(firstBlock("yaml", "traefik-officer-tenants.md", ""))
	secret := Named[corev1.Secret](s.namespace, objects[1].GetName())
	for _, obj := range objects[:2] {
		cluster.MustApply(s.namespace, JSON(obj))
	}
	Eventually(Live(cluster, secret)).Should(HaveField("Data", HaveKey("token")))
	var monitor struct {
		Spec struct {
			PodMetricsEndpoints []struct{ Relabelings json.RawMessage }
		}
	}
	Expect(json.Unmarshal([]byte(JSON(objects[2])), &monitor)).To(Succeed())
	own := strings.ReplaceAll(string(monitor.Spec.PodMetricsEndpoints[0].Relabelings), "targetLabel", "target_label")

	fromPod := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		wget := s.inClient("wget", "-q", "-O-", "--header", "Authorization: "+r.Header.Get("Authorization"), r.URL.String())
		wget.Stdout = w
		if wget.Run() != nil {
			w.WriteHeader(http.StatusBadGateway)
		}
	}))
	DeferCleanup(fromPod.Close)
	return fmt.Sprintf(`{job_name: tenant, scrape_interval: 3s, proxy_url: %q, authorization: {credentials: %q},
		%s, relabel_configs: [{source_labels: [__meta_kubernetes_namespace], target_label: namespace},
			{source_labels: [__meta_kubernetes_pod_container_name], target_label: container}, {source_labels: [__meta_kubernetes_pod_name], target_label: pod}, %s}`,
		fromPod.URL, Fetch(cluster, secret).Data["token"], discovery(s.namespace, nil), own[1:])
}

// loggedSeconds returns the durations that Traefik has logged for the paths with a prefix, in order.
func loggedSeconds(prefix string) (seconds []float64) {
	GinkgoHelper()
	for line := range strings.Lines(kubectl("-n", "traefik", "logs", "deployment/traefik")) {
		var logged struct {
			RequestPath string
			Duration    time.Duration
		}
		if json.Unmarshal([]byte(line), &logged) == nil && strings.HasPrefix(logged.RequestPath, prefix) {
			seconds = append(seconds, logged.Duration.Seconds())
		}
	}
	slices.Sort(seconds)
	return seconds
}

var _ = It("Traefik Officer holds a path to an objective, and shows a team its own figures", Label("workloads", "officer"), func() {
	runTraefik("traefik", asInTheDemo)
	s := newShop(`collectNTop: 1, objectives: [{name: checkout, pathRegex: /pay, latency: 2s, target: "99.5"}, {name: browsing, pathRegex: /catalog, target: "99.5"}]`, "web")
	runPod(s.namespace, "second", doubles, `command: [sleep, "3600"]`, "")
	rules := slices.Clone(officer.Component().Rules)
	for i := range rules {
		rules[i].For = ""
	}
	query := scrapeOfficerPods("1s", rules, s.tenantJob())
	Eventually(Live(cluster, s.measured())).Should(HaveCondition("ReadingLogs", false, "no request line has come", "access log is off", "only to OTLP"))
	kubectl("-n", "traefik", "rollout", "status", "deployment/traefik", "--timeout=2m")
	s.visit("traefik")
	Eventually(Live(cluster, s.measured())).Should(HaveCondition("ReadingLogs", true))
	Eventually(query.value(`traefik_officer_objective_requests_total{objective="checkout"}`)).Should(BeZero())

	url := func(path string) string { return s.url("traefik", "web/"+path) }
	good, refused, slow, failing, catalog := url("pay"), url("pay?status=402"), url("pay?ms=2100"), url("pay/card?status=503"), url("catalog?ms=MS")
	var paid map[string]int
	browsed := s.load(6, "10ms", []string{catalog}, func() {
		paid = s.load(4, "10ms", []string{good, refused, failing, failing, slow}, func() { time.Sleep(5 * time.Second) })
	})[catalog]
	allPaid := paid[good] + paid[refused] + paid[slow] + paid[failing]
	for series, want := range map[string]int{
		`traefik_officer_objective_requests_total{objective="checkout"}`:                                     allPaid,
		`traefik_officer_objective_good_requests_total{objective="checkout"}`:                                paid[good] + paid[refused],
		`traefik_officer_objective_requests_total{objective="browsing"}`:                                     browsed,
		`traefik_officer_objective_good_requests_total{objective="browsing"}`:                                browsed,
		`sum(traefik_officer_request_duration_seconds_bucket{ingress="web", le="+Inf"})`:                     allPaid + browsed,
		`sum(traefik_officer_tenant_requests_total{namespace="` + s.namespace + `", exported_namespace=""})`: allPaid + browsed,
		`count(up{job="tenant"})`: 1,
	} {
		Eventually(query.value(series)).Should(BeEquivalentTo(want), series)
	}
	Eventually(query).WithArguments(`ALERTS{alertname="TraefikOfficerObjectiveFastBurn", alertstate="firing"}`).
		Should(ConsistOf(HaveField("Metric", HaveKeyWithValue(model.LabelName("objective"), model.LabelValue("checkout")))))
	Expect(query.value(`cluster:traefik_officer_requests:rate5m`)()).To(BeNumerically(">", 0))
	Eventually(query).WithArguments(`traefik_officer_endpoint_requests_total{request_path=~".*/card.*"}`).Should(HaveLen(1), "the failing path is ranked")

	truth := loggedSeconds("/" + s.namespace + "/web/")
	Expect(truth).To(HaveLen(allPaid + browsed))
	for _, share := range []float64{0.5, 0.95, 0.99} {
		want := truth[int(math.Ceil(share*float64(len(truth))))-1]
		got, err := query.value(fmt.Sprintf(`histogram_quantile(%v, traefik_officer_request_latency_seconds{ingress="web"})`, share))()
		Expect(got, err).To(BeNumerically("~", want, want/10))
		AddReportEntry(fmt.Sprint("quantile ", share), fmt.Sprintf("%.4f for %.4f", got, want))
	}

	By("asking with the token that every pod has")
	asAnyPod := `wget -O- --header "Authorization: Bearer $(cat /var/run/secrets/kubernetes.io/serviceaccount/token)" kingpost-traefik-officer.` + home + ":8085/metrics"
	output, err := s.inClient("sh", "-c", asAnyPod).CombinedOutput()
	Expect(err).To(BeAssignableToTypeOf(&exec.ExitError{}))
	Expect(string(output)).To(ContainSubstring("401"))
})
