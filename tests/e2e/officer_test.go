//go:build e2e

package e2e

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/prometheus/common/model"

	officerv1 "kingpost.io/kingpost/apis/officer/v1alpha1"
	. "kingpost.io/kingpost/tests/internal/harness"
)

// throughRelay sends all of the officer's calls to the API server through a sidecar that can cut them.
const throughRelay = `{apiVersion: apps/v1, kind: Deployment, metadata: {name: kingpost-traefik-officer}, spec: {template: {spec: {containers: [
  {name: controller, env: [{name: KUBERNETES_SERVICE_HOST, value: 127.0.0.1}, {name: KUBERNETES_SERVICE_PORT, value: '6443'}]},
  {name: relay, image: '` + doubles + `', command: [/doubles, relay, '127.0.0.1:6443', '$(KUBERNETES_SERVICE_HOST):$(KUBERNETES_SERVICE_PORT)'],
   securityContext: {runAsUser: 1000, allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}}]}}}}`

// unavailable is a Service with no pod.
const unavailable = `{apiVersion: v1, kind: Service, metadata: {name: nobody}, spec: {selector: {app: nobody}, ports: [{port: 80}]}}`

var _ = Describe("Traefik Officer", Label("workloads", "officer"), func() {
	measured := Named[officerv1.UrlPerformance]("shop", "storefront")
	metrics := get(home, "kingpost-traefik-officer", "traffic", "/metrics")
	BeforeEach(func() {
		DeferCleanup(resetPlatform)
		cluster.MustApply("", File("hack/demo/shop.yaml"))
		cluster.MustApply("shop", File("config/samples/urlperformance.yaml"))
	})

	It("counts each request once, through two Traefiks, while they are replaced and its streams are cut", func() {
		cluster.MustApply("shop", unavailable)
		kubectl("-n", "shop", "patch", "ingress", "storefront", "--type=json", "-p",
			`[{"op": "add", "path": "/spec/rules/0/http/paths/-", "value": {"path": "/broken", "pathType": "Prefix", "backend": {"service": {"name": "nobody", "port": {"number": 80}}}}}]`)
		setOfficer(fmt.Sprintf(`patches: [{patch: %q}]`, throughRelay))
		Eventually(Live(cluster, measured)).Should(And(BeInPhase("Active"), HaveCondition("ReadingLogs", false, "namespace traefik")))
		query := startPrometheus(metrics)
		namespace := cluster.NewNamespace()
		DeferCleanup(discard, namespace)
		runPod(namespace, "client", doubles, `command: [sleep, "3600"]`, "")

		// A new pod waits for its routes, and an old one for its clients to leave, so that every request is answered.
		traefik := strings.NewReplacer("  selector: {matchLabels", "  replicas: 2\n  selector: {matchLabels",
			"{tcpSocket: {port: 8000}, periodSeconds: 1}", "{httpGet: {port: 8000, path: /health}, periodSeconds: 1}",
			"            - --accesslog=true", "            - --accesslog=true\n            - --providers.kubernetesingress.allowemptyservices=true\n"+
				"            - --entrypoints.web.transport.lifecycle.requestacceptgracetimeout=4s").Replace(File("hack/demo/traefik.yaml"))
		rollOut := func(manifest string) {
			cluster.MustApply("", manifest)
			kubectl("-n", "traefik", "rollout", "status", "deployment/traefik", "--timeout=3m")
		}
		cut := func() {
			kubectl("-n", home, "exec", "deployment/kingpost-traefik-officer", "-c", "relay", "--", "sh", "-c", "kill -USR1 1")
			time.Sleep(700 * time.Millisecond)
		}
		rollOut(traefik)
		kubectl("-n", namespace, "wait", "pod/client", "--for=condition=Ready")
		Eventually(Live(cluster, measured)).Should(HaveCondition("ReadingLogs", true)) // The probes are requests.
		Eventually(Live(cluster, Platform())).Should(HaveCondition("TraefikOfficerSourcesFound", true))
		Eventually(get("traefik", "traefik", "web", "/health")).Should(Equal("ok\n"))
		awaitRoute(namespace, "traefik.traefik:80")

		var sent map[int]int
		whileRunning(kubectlCommand("-n", namespace, "exec", "-i", "client", "--", "/doubles", "browse", "http://traefik.traefik"), &sent, func() {
			for range 3 {
				cut()
			}
			By("replacing the pods, with the other log format")
			cluster.MustApply("", strings.Replace(traefik, "format=json", "format=common", 1))
			for range 5 {
				cut()
			}
			rollOut(strings.Replace(traefik, "format=json", "format=common", 1))
			Eventually(pods("traefik", "name", "traefik")).Should(HaveLen(2))
			cut()
		})
		Expect(sent).To(And(HaveLen(3), HaveKey(200), HaveKey(404), HaveKey(503)))
		Expect(strings.Count(kubectl("-n", home, "logs", "deployment/kingpost-traefik-officer", "-c", "relay"), "cut")).To(BeNumerically(">=", 5))

		counted := func() (map[int]int, error) {
			series, err := query(`sum by (response_code) (traefik_officer_requests_total{namespace="shop", ingress="storefront"})`)
			counts := map[int]int{}
			for _, s := range series {
				code, _ := strconv.Atoi(string(s.Metric["response_code"]))
				counts[code] = int(s.Value)
			}
			return counts, err
		}
		Eventually(counted).Should(Equal(sent))
		Consistently(counted, "3s").Should(Equal(sent))
		Expect(query(`traefik_officer_endpoint_requests_total{request_path="/orders/{id}"}`)).To(ConsistOf(HaveField("Value", model.SampleValue(sent[404]))))
		Expect(query(`changes(traefik_officer_log_gaps_total[10m]) > 0 or traefik_officer_log_lines_total{outcome=~"malformed|incomplete|ambiguous"} > 0`)).To(BeEmpty())
		Expect(query(`sum(resets(traefik_officer_requests_total[10m])) + sum(resets(traefik_officer_endpoint_requests_total[10m])) > 0`)).To(BeEmpty())
		Expect(len(dashboardQueries())).To(BeNumerically(">", 10))
		for _, q := range dashboardQueries() {
			Expect(query(q)).To(ContainElement(HaveField("Value", Satisfy(func(v model.SampleValue) bool { return !math.IsNaN(float64(v)) }))), q)
		}

		cluster.Remove(measured)
		Eventually(metrics).ShouldNot(ContainSubstring("storefront"))
	})

	It("follows a file on a claim, through a rotation", func() {
		cluster.MustApply(home, `{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: logs}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}`)
		runPod(home, "writer", doubles, `command: [sleep, "3600"], volumeMounts: [{name: logs, mountPath: /logs}]`, `volumes: [{name: logs, persistentVolumeClaim: {claimName: logs}}]`)
		DeferCleanup(func() { kubectl("-n", home, "delete", "pod/writer", "pvc/logs", "--wait=false") })
		kubectl("-n", home, "wait", "pod/writer", "--for=condition=Ready", "--timeout=2m") // A local volume takes the fsGroup of its first pod only.
		setOfficer(`sources: [{name: busy, file: {claimName: logs, path: access.log}}]`)
		Eventually(Live(cluster, measured)).Should(HaveCondition("ReadingLogs", false, "source busy", "access.log: no such file"))

		const line = `h - - [02/Mar/2026:10:00:00 +0000] "GET / HTTP/1.1" 418 1 "-" "-" 1 "shop-storefront@kubernetes" "-" 1ms`
		write := func(script string, total int) {
			kubectl("-n", home, "exec", "writer", "--", "sh", "-c", `cd /logs; `+script, line)
			Eventually(metrics).Should(MatchRegexp(`requests_total\{.*"418",target_kind="Ingress"\} %d\n`, total))
		}
		write(`echo "$0" >>access.log`, 1)
		write(`mv access.log access.log.1; echo "$0" >>access.log.1; echo "$0" >>access.log`, 3)
		Eventually(Live(cluster, measured)).Should(HaveCondition("ReadingLogs", true))
	})
})
