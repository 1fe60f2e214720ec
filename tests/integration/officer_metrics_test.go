//go:build integration

package integration

import (
	"fmt"
	"io"
	"maps"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	coordinationv1 "k8s.io/api/coordination/v1"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	officerv1 "kingpost.io/kingpost/apis/officer/v1alpha1"
	"kingpost.io/kingpost/pkg/optionalapi"
	. "kingpost.io/kingpost/tests/internal/harness"
)

func pageAt(address string) func() (string, error) {
	return func() (string, error) {
		response, err := http.Get("http://" + address + "/metrics")
		if err != nil {
			return "", err
		}
		defer response.Body.Close() //nolint:errcheck // It was only read.
		page, err := io.ReadAll(response.Body)
		return string(page), err
	}
}

// webIngress has the router NAMESPACE-web@kubernetes.
const webIngress = `{apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {name: web}, spec: {rules: [{http: {paths: [{path: /, pathType: Prefix, backend: {service: {name: s, port: {number: 80}}}}]}}]}}`

func requestLine(router, path string) string {
	return fmt.Sprintf(`{"RouterName":%q,"RequestMethod":"GET","RequestPath":%q,"DownstreamStatus":200,"Duration":1000}`, router, path)
}

// startStandBy runs a second officer, with the officer's account, until the spec ends.
func startStandBy(flags ...string) (stop func()) {
	standBy := Run(plane.Command(append([]string{"controller", "traefik-officer", "--namespace", Home, "--leader-elect",
		"--kubeconfig", plane.WriteKubeconfig("stand-by", plane.Account("traefik-officer")), "--metrics-bind-address=0", "--health-probe-bind-address=0"}, flags...)...))
	stop = func() { standBy.Terminate().Wait("20s") }
	DeferCleanup(stop)
	return stop
}

var _ = Describe("The officer, on a log file,", func() {
	var (
		namespace string
		flags     []string
		log       *os.File
		metrics   func() (string, error)
		measured  *officerv1.UrlPerformance
	)
	ask := func(spec string) {
		cluster.MustApply(namespace, `{apiVersion: traefikofficer.io/v1alpha1, kind: UrlPerformance, metadata: {name: u}, spec: {`+spec+`}}`)
	}
	write := func(router string, paths ...string) {
		for _, path := range paths {
			fmt.Fprintln(log, requestLine(namespace+"-"+router, path))
		}
	}
	total := func(kind string, count int) OmegaMatcher {
		return MatchRegexp(`\ntraefik_officer_requests_total\{.*target_kind="%s"\} %d\n`, kind, count)
	}
	start := func(more ...string) {
		address := FreeAddress()
		plane.Restart("traefik-officer", append(append(more, flags...), "--traffic-metrics-bind-address", address)...)
		metrics = pageAt(address)
		Eventually(func() (string, error) { write("nobody@file", "/"); return metrics() }).Should(MatchRegexp(`outcome="unattributed",source="file"\} [1-9]`))
	}
	reading := And(BeReady(), HaveCondition("ReadingLogs", true))

	BeforeEach(func() {
		namespace = cluster.NewNamespace()
		measured = Named[officerv1.UrlPerformance](namespace, "u")
		folder := GinkgoT().TempDir()
		var err error
		log, err = os.Create(filepath.Join(folder, "access.log"))
		Expect(err).NotTo(HaveOccurred())
		DeferCleanup(log.Close)
		flags = []string{"--log-folder", filepath.Dir(folder), fmt.Sprintf(`--sources=[{"name": "file", "file": {"claimName": %q, "path": "access.log"}}]`, filepath.Base(folder))}
		DeferCleanup(func() { plane.Restart("traefik-officer") })
	})

	It("takes new rules with no restart, and keeps the last good ones through a restart", func() {
		start()
		cluster.MustApply(namespace, webIngress)
		ask(`targetRef: {name: web}, ignoredPathsRegex: [^/health], urlPatterns: [{pattern: "^/(u)/.*", replacement: "/$1/{name}"}]`)
		Eventually(Live(cluster, measured)).Should(And(reading, HaveCondition("ConfigGenerated", true), HaveCondition("RouterNamesUnique", true)))
		write("web@kubernetes", "/health", "/u/ann", "/cart/1")
		Eventually(metrics).Should(And(total("Ingress", 2), ContainSubstring(`request_path="/u/{name}"`), ContainSubstring(`request_path="/cart/{id}"`)))
		Eventually(Live(cluster, measured)).Should(HaveField("Status.MonitoredPaths", BeNumerically(">", 0)))

		ask(`targetRef: {name: web}, whitelistPathsRegex: [^/health], collectNTop: 1`)
		Eventually(Live(cluster, measured)).Should(reading)
		write("web@kubernetes", "/u/ann", "/health")
		Eventually(metrics).Should(And(total("Ingress", 3), ContainSubstring(`request_path="/health"`), Not(ContainSubstring(`/cart`))))

		ask(`targetRef: {name: web}, urlPatterns: [{pattern: a, replacement: b}, {pattern: (a), replacement: $1x}]`)
		stalled := And(BeInPhase("Error"), BeStalled("spec.urlPatterns[1].replacement", "stays in effect"), HaveCondition("ConfigGenerated", false))
		Eventually(Live(cluster, measured)).Should(stalled)
		start()
		Eventually(func() (string, error) { write("web@kubernetes", "/u/ann"); return metrics() }).Should(MatchRegexp(`outcome="ignored",source="file"\} [1-9]`))
		write("web@kubernetes", "/health")
		Eventually(metrics).Should(total("Ingress", 1), "history is not counted again")
		Expect(Fetch(cluster, measured)).To(stalled)

		for _, end := range []func(){
			func() { ask(`targetRef: {name: web}, enabled: false`) },
			func() { cluster.Remove(measured) },
			func() { cluster.Remove(Named[networkingv1.Ingress](namespace, "web")) },
		} {
			ask(`targetRef: {name: web}`)
			Eventually(Live(cluster, measured)).Should(reading)
			write("web@kubernetes", "/")
			Eventually(metrics).Should(ContainSubstring(namespace))
			end()
			Eventually(metrics).ShouldNot(ContainSubstring(namespace))
		}
	})

	It("shows no credential or address in a label or in status, and refuses rules that are too large", func() {
		start()
		cluster.MustApply(namespace, webIngress)
		ask(`targetRef: {name: web}, urlPatterns: [{pattern: ^/users, replacement: /people}]`)
		Eventually(Live(cluster, measured)).Should(reading)
		write("web@kubernetes", "/invite/Zk3_x9Qw-Lm2VbT7aYc1RdE8", "/users/ann@example.com?pin=hunter2", "/from/192.0.2.7")
		Eventually(metrics).Should(And(ContainSubstring(`"/invite/{token}"`), ContainSubstring(`"/from/{address}"`),
			ContainSubstring(`"/people/{email}?{query_params}"`)))
		Eventually(Live(cluster, measured)).Should(HaveField("Status.MonitoredPaths", BeNumerically(">", 0)))
		secrets := MatchRegexp(`x9Qw|ann@|hunter2|192\.0\.2`)
		Expect(metrics()).NotTo(secrets)
		Expect(fmt.Sprint(Fetch(cluster, measured).Status)).NotTo(secrets)

		ask(`targetRef: {name: web}, ignoredPathsRegex: ["((abcdefghijkl){30}){30}"]`)
		Eventually(Live(cluster, measured)).Should(BeStalled("spec.ignoredPathsRegex[0]", "over 10000 steps"))
	})

	It("measures every route that a selector matches, as routes and labels change", func() {
		start()
		ask(`targetSelector: {matchLabels: {team: shop}}`)
		Eventually(Live(cluster, measured)).Should(And(BeReady(), HaveCondition("TargetExists", false, "matches no route")))
		cluster.MustApply(namespace, webIngress)
		cluster.MustApply(namespace, strings.Replace(webIngress, "name: web", "name: api, labels: {team: shop}", 1))
		Eventually(Live(cluster, measured)).Should(HaveCondition("Ready", true, "measuring 1 route"))
		write("web@kubernetes", "/")
		write("api@kubernetes", "/")
		Eventually(metrics).Should(And(ContainSubstring(`ingress="api"`), Not(ContainSubstring(`ingress="web"`))))

		cluster.Edit(Named[networkingv1.Ingress](namespace, "web"), `metadata: {labels: {team: shop}}`)
		Eventually(Live(cluster, measured)).Should(HaveField("Status.MeasuredTargets", BeEquivalentTo(2)))
		cluster.Edit(Named[networkingv1.Ingress](namespace, "api"), `metadata: {labels: null}`)
		Eventually(metrics).Should(And(ContainSubstring(`ingress="web"`), Not(ContainSubstring(`ingress="api"`))))

		for spec, want := range map[string]string{
			`targetSelector: {}, targetRef: {name: web}`: "give either targetRef or targetSelector",
			`collectNTop: 1`: "give either targetRef or targetSelector",
			`targetSelector: {}, objectives: [{name: a, target: "100"}]`:                "spec.objectives[0].target",
			`targetSelector: {}, objectives: [{name: a, target: "99", latency: "300"}]`: "spec.objectives[0].latency",
			`targetSelector: {}, objectives: [{name: a, target: "99", pathRegex: "("}]`: "spec.objectives[0].pathRegex",
		} {
			Expect(cluster.TryApply(namespace, `{apiVersion: traefikofficer.io/v1alpha1, kind: UrlPerformance, metadata: {name: bad}, spec: {`+spec+`}}`)).
				To(MatchError(ContainSubstring(want)))
		}
	})

	It("keeps its positions on the lease with no write of their own, and resumes where the last scrape ended", func() {
		start()
		cluster.MustApply(namespace, webIngress)
		ask(`targetRef: {name: web}`)
		Eventually(Live(cluster, measured)).Should(reading)
		write("web@kubernetes", "/", "/")
		Eventually(metrics).Should(total("Ingress", 2))
		Eventually(Live(cluster, measured)).Should(HaveField("Status.MonitoredPaths", BeEquivalentTo(1)))

		lease := Named[coordinationv1.Lease](Home, "kingpost-traefik-officer")
		renewals := map[string]string{}
		Consistently(func() int {
			write("web@kubernetes", "/")
			Expect(metrics()).NotTo(BeEmpty())
			stored := Fetch(cluster, lease)
			renewals[stored.ResourceVersion] = stored.Spec.RenewTime.String()
			return len(renewals) - len(slices.Compact(slices.Sorted(maps.Values(renewals))))
		}, "3s", "300ms").Should(BeZero(), "each version of the lease is a renewal")

		write("web@kubernetes", "/last")
		Eventually(metrics).Should(ContainSubstring("/last"))
		write("web@kubernetes", "/", "/", "/")
		start("--window=1m")
		Eventually(metrics).Should(total("Ingress", 3))
	})

	It("measures IngressRoutes, HTTPRoutes and GRPCRoutes, whose kinds may come and go", func() {
		start()
		const hash = "0123456789abcdef0123"
		for gvk, c := range map[schema.GroupVersionKind]struct{ spec, router string }{
			optionalapi.IngressRoute:    {`routes: [{match: x}]`, namespace + "-web-" + hash + "@kubernetescrd"},
			optionalapi.OldIngressRoute: {`routes: [{match: x}]`, namespace + "-web-" + hash + "@kubernetescrd"},
			optionalapi.HTTPRoute:       {`parentRefs: [{name: edge}]`, namespace + "-web-edge-web-0-" + hash + "@kubernetesgateway"},
			optionalapi.GRPCRoute:       {`parentRefs: [{name: edge, namespace: a}]`, "grpcroute-" + namespace + "-web-gw-a-edge-ep-web-0-" + hash + "@kubernetesgateway"},
		} {
			ask(`targetRef: {kind: ` + gvk.Kind + `, name: web}`)
			unserved := And(BeInPhase("Error"), HaveCondition("TargetExists", false, "does not serve the kind "+gvk.Kind))
			Eventually(Live(cluster, measured)).Should(unserved)
			cluster.Define(gvk)
			Eventually(Live(cluster, measured)).Should(HaveCondition("TargetExists", false, gvk.Kind+" web does not exist"))
			cluster.MustApply(namespace, fmt.Sprintf(`{apiVersion: %s, kind: %s, metadata: {name: web}, spec: {%s}}`, gvk.GroupVersion(), gvk.Kind, c.spec))
			Eventually(Live(cluster, measured)).Should(reading)
			fmt.Fprintln(log, requestLine(c.router, "/"))
			Eventually(metrics).Should(total(gvk.Kind, 1))
			cluster.Undefine(gvk)
			Eventually(Live(cluster, measured)).Should(unserved)
		}
	})

	It("goes on with the other kinds while one cannot be listed", func() {
		By("storing an HTTPRoute in a version that only a dead webhook could convert")
		cluster.Define(optionalapi.HTTPRoute)
		crd := Named[apiextensionsv1.CustomResourceDefinition]("", "httproutes."+optionalapi.HTTPRoute.Group)
		cluster.Edit(crd, `spec: {versions: [{name: v1, served: true, storage: false, schema: &any {openAPIV3Schema: {type: object}}}, {name: v0, served: true, storage: true, schema: *any}],
			conversion: {strategy: Webhook, webhook: {conversionReviewVersions: [v1], clientConfig: {url: "https://`+FreeAddress()+`"}}}}`)
		DeferCleanup(func() { cluster.Set(crd, "/spec/conversion", `{strategy: None}`) })
		stored := optionalapi.HTTPRoute
		stored.Version = "v0"
		Eventually(func() error { return cluster.Create(ctx, Untyped(stored, namespace, "web")) }).Should(Succeed())

		start()
		ask(`targetRef: {kind: HTTPRoute, name: web}`)
		Eventually(Live(cluster, measured)).Should(HaveCondition("Ready", false, "list every HTTPRoute"))
		cluster.MustApply(namespace, webIngress)
		ask(`targetRef: {name: web}`)
		Eventually(Live(cluster, measured)).Should(reading)
		write("web@kubernetes", "/")
		Eventually(metrics).Should(total("Ingress", 1))
	})

	It("says when a name is ambiguous or lines lack a field, and counts nothing as a stand-by", func() {
		start("--window=2s")
		standBy := FreeAddress()
		startStandBy(append(flags, "--tenant-metrics-bind-address=0", "--traffic-metrics-bind-address", standBy)...)
		Eventually(pageAt(standBy)).Should(ContainSubstring(`outcome="counted"`))
		cluster.MustApply(namespace, webIngress)
		ask(`targetRef: {name: web}`)
		Eventually(Live(cluster, measured)).Should(reading)

		Eventually(func() (string, error) { write("web@kubernetes", "/gone"); return metrics() }).Should(ContainSubstring("/gone"))
		Eventually(metrics).ShouldNot(ContainSubstring("/gone"), "its window has passed")
		Expect(pageAt(standBy)()).To(ContainSubstring(`outcome="counted",source="file"} 0`))

		rival := Objects(webIngress)[0]
		rival.SetNamespace("test") // With the rest of the other's namespace, its name gives the same router.
		rival.SetName(namespace[len("test-"):] + "-web")
		cluster.MustApply("", `{apiVersion: v1, kind: Namespace, metadata: {name: test}}`)
		Expect(cluster.Create(ctx, rival)).To(Succeed())
		Eventually(Live(cluster, measured)).Should(And(BeReady(),
			HaveCondition("RouterNamesUnique", false, "also fits a route in another namespace")))
		Expect(fmt.Sprint(Fetch(cluster, measured).Status)).NotTo(ContainSubstring(rival.GetName()))
		cluster.Remove(rival)
		Eventually(Live(cluster, measured)).Should(HaveCondition("RouterNamesUnique", true))

		for range 3 {
			fmt.Fprintln(log, `{"RouterName":"r","RequestMethod":"GET","RequestPath":"/","DownstreamStatus":200}`)
		}
		Eventually(Live(cluster, measured)).Should(HaveCondition("ReadingLogs", false, "source file: its lines lack Duration"))
		write("web@kubernetes", "/")
		Eventually(Live(cluster, measured)).Should(reading)
	})
})

var _ = Describe("The officer's settings in the Platform", func() {
	AfterEach(settlePlatform)

	It("reach its pod, and let the listed namespaces measure others' targets", func() {
		watcher, shop := cluster.NewNamespace(), cluster.NewNamespace()
		cluster.MustApply(shop, `{apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {name: web}, spec: {defaultBackend: {service: {name: s, port: {number: 80}}}}}`)
		for _, namespace := range []string{watcher, Home} {
			cluster.MustApply(namespace, `{apiVersion: traefikofficer.io/v1alpha1, kind: UrlPerformance, metadata: {name: u}, spec: {targetRef: {name: web, namespace: `+shop+`}}}`)
		}
		cluster.Edit(Platform(), `spec: {components: {traefikOfficer: {window: 90s, crossNamespaceFrom: [`+watcher+`, other], sources: [
			{name: a, file: {claimName: logs, path: a.log}}, {name: b, file: {claimName: logs, path: /b/access.log}}]}}}`)
		Eventually(rollingOut(Names...)).Should(BeReady())
		pod := podSpec("traefik-officer")
		Expect(pod.Volumes).To(ConsistOf(HaveField("PersistentVolumeClaim.ClaimName", "logs")))
		Expect(pod.Containers[0]).To(And(HaveField("VolumeMounts", ConsistOf(HaveField("ReadOnly", true))), HaveField("Args", ContainElement("--window=90s"))))

		plane.Restart("traefik-officer", pod.Containers[0].Args[3:]...)
		DeferCleanup(func() { plane.Restart("traefik-officer") })
		Eventually(Live(cluster, Named[officerv1.UrlPerformance](watcher, "u"))).Should(And(BeReady(),
			HaveCondition("ReadingLogs", false, pod.Containers[0].VolumeMounts[0].MountPath+"/b/access.log")))
		Expect(Fetch(cluster, Named[officerv1.UrlPerformance](Home, "u"))).To(And(BeStalled("crossNamespaceFrom does not list "+Home),
			HaveField("Status.Conditions", Not(ContainElement(HaveField("Type", "TargetExists"))))))

		cluster.Edit(Platform(), `spec: {components: {traefikOfficer: {sources: [{name: a, file: {claimName: logs, path: ../token}}]}}}`)
		Eventually(Live(cluster, Platform())).Should(BeStalled("spec.components.traefikOfficer.sources[0].file.path"))
	})

	It("bring a dashboard, and alerts that promtool finds to fire when they should", func() {
		cluster.Define(optionalapi.PrometheusRule)
		ExpectRulesToPass(Fetch(cluster, Untyped(optionalapi.PrometheusRule, Home, "kingpost-traefik-officer")).Object["spec"], "tests/integration/testdata/alerts.yaml")

		dashboard := Fetch(cluster, Named[corev1.ConfigMap](Home, "kingpost-traefik-officer-dashboard"))
		Expect(dashboard.Labels).To(HaveKeyWithValue("grafana_dashboard", "1"))
		cluster.Edit(Platform(), `spec: {monitoring: {managementState: Removed}}`)
		Eventually(rollingOut(Names...)).Should(BeReady())
		Expect(cluster.Gone(dashboard)()).To(BeTrue())
	})
})
