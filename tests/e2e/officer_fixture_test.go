//go:build e2e

package e2e

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os/exec"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/prometheus/common/model"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	officerv1 "kingpost.io/kingpost/apis/officer/v1alpha1"
	"kingpost.io/kingpost/pkg/monitor"
	. "kingpost.io/kingpost/tests/internal/harness"
)

// firstBlock returns the first block of code after a text in a page of the manual.
func firstBlock(language, page, after string) string {
	_, rest, _ := strings.Cut(File("docs/"+page), after)
	_, rest, _ = strings.Cut(rest, "```"+language+"\n")
	block, _, _ := strings.Cut(rest, "```")
	return block
}

// shop is a namespace with a site, a client, and a UrlPerformance for all its routes.
type shop struct{ namespace string }

// newShop gives the site an Ingress for each name, under the path /NAME. The Ingress health is not measured.
func newShop(rules string, ingresses ...string) shop {
	GinkgoHelper()
	s := shop{namespace: cluster.NewNamespace()}
	DeferCleanup(discard, s.namespace)
	runPod(s.namespace, "client", doubles, `command: [/doubles, site]`, "")
	cluster.MustApply(s.namespace, `{apiVersion: v1, kind: Service, metadata: {name: site}, spec: {selector: {app: client}, ports: [{port: 8000}]}}
---
{apiVersion: traefikofficer.io/v1alpha1, kind: UrlPerformance, metadata: {name: health}, spec: {targetRef: {name: health}, enabled: false}}`)
	s.setRules(rules)
	for _, name := range append(ingresses, "health") {
		cluster.MustApply(s.namespace, fmt.Sprintf(`{apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {name: %s}, spec: {rules: [{http: {paths: [
			{path: /%s/%[1]s, pathType: Prefix, backend: {service: {name: site, port: {number: 8000}}}}]}}]}}`, name, s.namespace))
	}
	Eventually(Live(cluster, s.measured())).Should(HaveField("Status.MeasuredTargets", BeEquivalentTo(len(ingresses))))
	kubectl("-n", s.namespace, "wait", "pod/client", "--for=condition=Ready", "--timeout=2m")
	return s
}

func (s shop) measured() *officerv1.UrlPerformance {
	return Named[officerv1.UrlPerformance](s.namespace, "all")
}

func (s shop) setRules(rules string) {
	GinkgoHelper()
	cluster.MustApply(s.namespace, `{apiVersion: traefikofficer.io/v1alpha1, kind: UrlPerformance, metadata: {name: all}, spec: {targetSelector: {}, `+rules+`}}`)
	Eventually(Live(cluster, s.measured())).Should(BeReady())
}

// url returns the address of a path of the shop, at the Traefik in a namespace.
func (s shop) url(traefik, path string) string {
	return fmt.Sprintf("http://traefik.%s/%s/%s", traefik, s.namespace, path)
}

func (s shop) inClient(command ...string) *exec.Cmd {
	return kubectlCommand(append([]string{"-n", s.namespace, "exec", "-i", "client", "--"}, command...)...)
}

// visit waits until the Traefik in a namespace has answered a request that is not measured.
func (s shop) visit(traefik string) {
	GinkgoHelper()
	Eventually(func() error { return s.inClient("timeout", "2", "wget", "-q", "-O-", s.url(traefik, "health")).Run() }).Should(Succeed())
}

// load returns how often each URL was answered, by clients that each ask at most once in every pause while change runs.
func (s shop) load(clients int, pause string, urls []string, change func()) (sent map[string]int) {
	GinkgoHelper()
	whileRunning(s.inClient(append([]string{"/doubles", "load", fmt.Sprint(clients), pause}, urls...)...), &sent, change)
	Expect(sent).NotTo(HaveKey("failed"))
	return sent
}

// counted is the query for the sum of each officer process's last sample. A counter's last sample is its highest.
func (s shop) counted(ingress string) string {
	return fmt.Sprintf(`sum(max_over_time(traefik_officer_requests_total{namespace=%q, ingress=%q}[1h]))`, s.namespace, ingress)
}

func lostBy(source string) string {
	return fmt.Sprintf(`sum(max_over_time(traefik_officer_log_lines_lost_total{source=%q}[1h]))`, source)
}

// runTraefik runs the demo's Traefik in a namespace until the spec ends. edit changes its pod.
func runTraefik(namespace string, edit func(*corev1.PodSpec)) {
	GinkgoHelper()
	manifest := strings.NewReplacer("namespace: traefik", "namespace: "+namespace, "metadata: {name: traefik}", "metadata: {name: "+namespace+"}",
		"kind: ClusterRole, name: traefik", "kind: ClusterRole, name: "+namespace).Replace(File("hack/demo/traefik.yaml"))
	for _, obj := range Objects(manifest) {
		text := JSON(obj)
		if obj.GetKind() == "Deployment" {
			var d appsv1.Deployment
			Expect(yaml.Unmarshal([]byte(text), &d)).To(Succeed())
			pod := &d.Spec.Template.Spec
			pod.TerminationGracePeriodSeconds = new(int64(1))
			edit(pod)
			text = JSON(d)
		}
		if obj.GetKind() != "Namespace" || namespace != home {
			cluster.MustApply("", text)
			DeferCleanup(func() {
				kubectl("delete", obj.GetKind(), obj.GetName(), "-n", namespace, "--ignore-not-found", "--timeout=2m")
			})
		}
	}
}

func asInTheDemo(*corev1.PodSpec) {}

// pushing gives Traefik the settings that the manual has for the source edge.
func pushing(pod *corev1.PodSpec) {
	var values struct {
		Env                 []corev1.EnvVar
		AdditionalArguments []string
	}
	Expect(yaml.UnmarshalStrict([]byte(firstBlock("yaml", "traefik-officer-sources.md", "## otlp")), &values)).To(Succeed())
	pod.Containers[0].Env = append([]corev1.EnvVar{{Name: "USER", Value: "traefik"}}, values.Env...)
	pod.Containers[0].Args = append(pod.Containers[0].Args, values.AdditionalArguments...)
}

// writingToClaim has a Traefik in Kingpost's namespace write its log to the claim that newLogClaim makes.
func writingToClaim(pod *corev1.PodSpec) {
	Expect(yaml.UnmarshalStrict([]byte(`{securityContext: {fsGroup: 65532, seccompProfile: {type: RuntimeDefault}},
		volumes: [{name: logs, persistentVolumeClaim: {claimName: access}}]}`), pod)).To(Succeed())
	c := &pod.Containers[0]
	Expect(yaml.UnmarshalStrict([]byte(`{volumeMounts: [{name: logs, mountPath: /logs}],
		securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}}`), c)).To(Succeed())
	c.Args = append(c.Args, "--accesslog.filepath=/logs/access.log")
}

func newLogClaim() {
	GinkgoHelper()
	cluster.MustApply(home, `{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: access}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}`)
	DeferCleanup(func() { kubectl("-n", home, "delete", "pvc/access", "--wait=false") })
}

// setOfficer edits the officer's settings, and waits until only pods that have them are left.
func setOfficer(settings string) {
	GinkgoHelper()
	cluster.Edit(Platform(), `spec: {components: {traefikOfficer: {`+settings+`}}}`)
	awaitOfficer()
}

func awaitOfficer() {
	GinkgoHelper()
	expectWaitToMeanRolledOut()
	Eventually(pods(home, "component", "traefik-officer")).Should(HaveLen(int(*Fetch(cluster, controller("traefik-officer")).Spec.Replicas)))
}

// apiServerProxy returns an address on this machine at which the API server needs no credentials.
func apiServerProxy() string {
	GinkgoHelper()
	upstream, err := url.Parse(cluster.Config.Host)
	Expect(err).NotTo(HaveOccurred())
	proxy := httputil.NewSingleHostReverseProxy(upstream)
	proxy.Transport, err = rest.TransportFor(cluster.Config)
	Expect(err).NotTo(HaveOccurred())
	server := httptest.NewServer(proxy)
	DeferCleanup(server.Close)
	return server.Listener.Addr().String()
}

// discovery returns a Prometheus' settings for discovering some pods, each with the labels that Kubernetes' discovery
// gives it. Debian's Prometheus lacks that discovery.
func discovery(namespace string, selector client.MatchingLabels) string {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		var list corev1.PodList
		if err := cluster.List(ctx, &list, client.InNamespace(namespace), selector); err != nil {
			w.WriteHeader(http.StatusBadGateway)
		}
		var groups []string
		for _, pod := range list.Items {
			if pod.Status.PodIP != "" && pod.DeletionTimestamp == nil {
				groups = append(groups, fmt.Sprintf(`{"targets": [%q], "labels": {"__meta_kubernetes_namespace": %q, "__meta_kubernetes_pod_name": %q, "__meta_kubernetes_pod_container_name": %q}}`,
					pod.Status.PodIP, namespace, pod.Name, pod.Spec.Containers[0].Name))
			}
		}
		w.Header().Set("Content-Type", "application/json")
		fmt.Fprintf(w, "[%s]", strings.Join(groups, ","))
	}))
	DeferCleanup(server.Close)
	return fmt.Sprintf(`http_sd_configs: [{url: %q, refresh_interval: 1s}]`, server.URL)
}

// prometheus queries a running Prometheus.
type prometheus func(query string) (model.Vector, error)

// scrapeOfficerPods runs a Prometheus here that discovers and scrapes each of the officer's pods, as the ServiceMonitor
// has it do. moreJobs are further scrape configs.
func scrapeOfficerPods(interval string, rules []monitor.Rule, moreJobs ...string) prometheus {
	GinkgoHelper()
	job := fmt.Sprintf(`{job_name: officer, honor_labels: true, %s, relabel_configs: [
			{source_labels: [__meta_kubernetes_pod_name], target_label: instance},
			{source_labels: [instance], target_label: __metrics_path__, replacement: "/api/v1/namespaces/%s/pods/$1:8084/proxy/metrics"},
			{target_label: __address__, replacement: %q}]}`,
		discovery(home, client.MatchingLabels{"app.kubernetes.io/component": "traefik-officer"}), home, apiServerProxy())
	config := fmt.Sprintf(`{global: {evaluation_interval: 1s, scrape_interval: %s}, rule_files: [%q], scrape_configs: [%s]}`,
		interval, ruleFile(rules), strings.Join(append(moreJobs, job), ", "))
	return StartPrometheus(strings.ReplaceAll(config, "\t", " "), "--enable-feature=native-histograms")
}

// value returns a poll of a query that has one result.
func (p prometheus) value(query string) func() (float64, error) {
	return func() (float64, error) {
		series, err := p(query)
		if err != nil || len(series) != 1 {
			return 0, fmt.Errorf("%s has %d results: %w", query, len(series), err)
		}
		return float64(series[0].Value), nil
	}
}
