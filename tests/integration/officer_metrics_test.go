//go:build integration

package integration

import (
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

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

var _ = Describe("The officer, on a log file,", func() {
	const web = `{apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {name: web}, spec: {rules: [{http: {paths: [{path: /, pathType: Prefix, backend: {service: {name: s, port: {number: 80}}}}]}}]}}`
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
			fmt.Fprintf(log, `{"RouterName":"%s-%s","RequestMethod":"GET","RequestPath":%q,"DownstreamStatus":200,"Duration":1000}`+"\n", namespace, router, path)
		}
	}
	total := func(kind string, count int) OmegaMatcher {
		return MatchRegexp(`\ntraefik_officer_requests_total\{.*target_kind="%s"\} %d\n`, kind, count)
	}
	start := func(more ...string) {
		address := FreeAddress()
		plane.Restart("traefik-officer", append(append(more, flags...), "--traffic-metrics-bind-address", address)...)
		metrics = pageAt(address)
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
		cluster.MustApply(namespace, web)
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
		cluster.MustApply(namespace, web)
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

	It("measures IngressRoutes and HTTPRoutes, whose kinds may come and go", func() {
		start()
		const hash = "0123456789abcdef0123"
		for kind, c := range map[string]struct{ spec, router string }{
			"traefik.io":                {`routes: [{match: x}]`, "web-" + hash + "@kubernetescrd"},
			"traefik.containo.us":       {`routes: [{match: x}]`, "web-" + hash + "@kubernetescrd"},
			optionalapi.HTTPRoute.Group: {`parentRefs: [{name: edge}]`, "web-edge-web-0-" + hash + "@kubernetesgateway"},
		} {
			gvk := optionalapi.IngressRoute
			if gvk.Group = kind; kind == optionalapi.HTTPRoute.Group {
				gvk = optionalapi.HTTPRoute
			}
			ask(`targetRef: {kind: ` + gvk.Kind + `, name: web}`)
			unserved := And(BeInPhase("Error"), HaveCondition("TargetExists", false, "does not serve the kind "+gvk.Kind))
			Eventually(Live(cluster, measured)).Should(unserved)
			cluster.Define(gvk)
			Eventually(Live(cluster, measured)).Should(HaveCondition("TargetExists", false, gvk.Kind+" web does not exist"))
			cluster.MustApply(namespace, fmt.Sprintf(`{apiVersion: %s, kind: %s, metadata: {name: web}, spec: {%s}}`, gvk.GroupVersion(), gvk.Kind, c.spec))
			Eventually(Live(cluster, measured)).Should(reading)
			write(c.router, "/")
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
		cluster.MustApply(namespace, web)
		ask(`targetRef: {name: web}`)
		Eventually(Live(cluster, measured)).Should(reading)
		write("web@kubernetes", "/")
		Eventually(metrics).Should(total("Ingress", 1))
	})

	It("says when a name is ambiguous or lines lack a field, and counts nothing as a stand-by", func() {
		start("--window=2s")
		standBy := FreeAddress()
		second := Run(plane.Command(append([]string{"controller", "traefik-officer", "--namespace", Home, "--leader-elect", "--metrics-bind-address=0",
			"--health-probe-bind-address=0", "--traffic-metrics-bind-address", standBy}, flags...)...))
		DeferCleanup(func() { second.Kill().Wait("10s") })
		Eventually(pageAt(standBy)).Should(ContainSubstring(`outcome="counted"`))
		cluster.MustApply(namespace, web)
		ask(`targetRef: {name: web}`)
		Eventually(Live(cluster, measured)).Should(reading)

		Eventually(func() (string, error) { write("web@kubernetes", "/gone"); return metrics() }).Should(ContainSubstring("/gone"))
		Eventually(metrics).ShouldNot(ContainSubstring("/gone"), "its window has passed")
		Expect(pageAt(standBy)()).To(ContainSubstring(`outcome="counted",source="file"} 0`))

		rival := Objects(web)[0]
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
