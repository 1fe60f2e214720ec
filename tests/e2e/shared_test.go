//go:build e2e

package e2e

import (
	"encoding/json"
	"fmt"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"

	platformv1 "kingpost.io/kingpost/apis/platform/v1alpha1"
	routerv1 "kingpost.io/kingpost/apis/router/v1alpha1"
	"kingpost.io/kingpost/tests/doubles/openai"
	. "kingpost.io/kingpost/tests/internal/harness"
)

var _ = Describe("One Platform", Label("shared"), Ordered, func() {
	const services = platformv1.ServicesNamespace
	var (
		manifest string
		shop     team
		site     string
		checkout app
		written  []string
		key      string
	)
	shared := kafka{namespace: services, name: platformv1.SharedClusterName}
	applyPlatform := func() {
		GinkgoHelper()
		cluster.MustApply("", manifest)
		Eventually(Live(cluster, Platform()), rollout).Should(And(BeReady(),
			HaveCondition("StreamlineSharedReady", true), HaveCondition("RouterSharedReady", true), HaveCondition("TraefikOfficerSharedReady", true)))
	}
	inClient := func(command ...string) string {
		GinkgoHelper()
		return kubectl(append([]string{"-n", site, "exec", "client", "--"}, command...)...)
	}
	ask := func(key string) (answer openai.Answer) {
		GinkgoHelper()
		output := inClient("sh", "-c", "echo "+key+" >/dev/shm/key && /doubles ask http://shared-router."+services+".svc:8801 hello")
		Expect(json.Unmarshal([]byte(output), &answer)).To(Succeed())
		return answer
	}
	// expectToServe adds a record, and reads all of them back with the login that the team got first.
	expectToServe := func() {
		GinkgoHelper()
		record := fmt.Sprint("order ", len(written))
		Expect(checkout.write(shop.full("placed"), 0, []string{record})).To(Succeed())
		written = append(written, record)
		Expect(checkout.read(shop.full("placed"), 0, len(written))).To(Equal(written))
		Expect(ask(key)).To(And(HaveField("Status", 200), HaveField("Backend", "general")))
	}
	// work names each object of the shared services by its UID, with how often its containers have restarted.
	work := func() string {
		const identity = `jsonpath={range .items[*]}{.kind} {.metadata.uid} {.metadata.deletionTimestamp} {.status.containerStatuses[*].restartCount}{"\n"}{end}`
		return kubectl("get", "-n", services, "semanticrouters,streamlineclusters,deployments,statefulsets,services,pods,pvc,secrets", "-o", identity)
	}

	BeforeAll(func() {
		site = cluster.NewNamespace()
		// The sample, with small brokers and the router's double.
		manifest = strings.NewReplacer(
			"general.models.svc", "general."+site+".svc",
			"      sharedCluster:", "      patches: [{patch: '"+patchOf("StreamlineCluster", shared.name, smallKafka)+"'}]\n      sharedCluster:",
			"      sharedRouter:", "      patches: [{patch: '"+patchOf("SemanticRouter", platformv1.SharedRouterName, "resources: {requests: {cpu: 10m}}, "+onDoubles)+"'}]\n      sharedRouter:",
		).Replace(File("config/samples/platform-shared.yaml"))
		DeferCleanup(func() {
			cluster.MustApply("", File("config/samples/platform.yaml"))
			resetPlatform()
			discard(site)
			cluster.Remove(Named[routerv1.SemanticRouter](services, platformv1.SharedRouterName))
			shared.discard()
		})
		runTraefik("traefik", asInTheDemo)
	})
	JustAfterEach(func() {
		if CurrentSpecReport().Failed() {
			GinkgoWriter.Println(kubectl("get", "platform", "default", "-o", "jsonpath={.status}"), kubectl("-n", services, "get", "pods"))
		}
	})

	It("goes Ready with no tenant, backend or traffic, and gives the addresses", func() {
		kubectl("delete", "platform", "default", "--cascade=foreground", "--timeout=2m")
		applyPlatform()
		Expect(kubectl("get", "platform", "default", "-o", "wide")).To(And(ContainSubstring("shared-kafka.kingpost-services.svc:9092"),
			ContainSubstring("http://shared-router.kingpost-services.svc:8801/v1"), ContainSubstring(":8084/metrics")))
		Expect(shared.live()).To(HaveField("Status.ReadyReplicas", int32(3)))
	})

	It("gives a labelled namespace its own topic, answers a keyed prompt, and measures an Ingress that nobody named", func() {
		shop = newTeam(shared, "shop")
		kubectl("label", "namespace", shop.namespace, "kafka=yes")
		topic := shop.topic("placed", "partitions: 1")
		shop.user("checkout", mayDoAllOwn)
		Eventually(Live(shop.member, topic)).Should(BeReady())
		checkout = shop.as("checkout")
		Expect(string(checkout["security.protocol"])).To(Equal("SASL_SSL"))

		runPod(site, "client", doubles, `command: [/doubles, site]`, "")
		runPod(site, "general", doubles, `command: [/doubles, backend, general]`, "")
		cluster.MustApply(site, fmt.Sprintf(`{apiVersion: v1, kind: Service, metadata: {name: general}, spec: {selector: {app: general}, ports: [{port: 8000}]}}
---
{apiVersion: v1, kind: Service, metadata: {name: site}, spec: {selector: {app: client}, ports: [{port: 8000}]}}
---
{apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {name: web}, spec: {rules: [{http: {paths: [
	{path: /%s, pathType: Prefix, backend: {service: {name: site, port: {number: 8000}}}}]}}]}}`, site))
		awaitRoute(site, "general:8000")
		awaitRoute(site, "shared-router."+services+":8801")
		keySecret := Fetch(cluster, Platform()).Status.Components.Router.Shared.KeySecret
		key = string(Fetch(cluster, Named[corev1.Secret](services, keySecret)).Data["key"])
		expectToServe()
		Expect(ask("wrong").Status).To(Equal(401))

		Eventually(func() (string, error) {
			_ = kubectlCommand("-n", site, "exec", "client", "--", "timeout", "2", "wget", "-q", "-O-", "http://traefik.traefik/"+site+"/page").Run()
			return get(home, "kingpost-traefik-officer", "8084", "/metrics")()
		}).Should(MatchRegexp(`traefik_officer_requests_total\{[^}]*ingress="web"[^}]*namespace="%s"[^}]*response_code="200"`, site))
		Eventually(Live(cluster, Platform())).Should(HaveCondition("TraefikOfficerReadingLogs", true))
	})

	It("stalls on a block that would shrink or replace the data, and loses nothing", func() {
		before := work()
		for change, cause := range map[string]string{
			`{replicas: 1}`:                       "spec.replicas is 1, but the first 3 brokers are the quorum",
			`{storage: {size: 1Gi}}`:              "cannot shrink",
			`{storage: {storageClassName: slow}}`: `spec.storage.storageClassName is "slow"`,
		} {
			cluster.Edit(Platform(), `spec: {components: {streamline: {sharedCluster: `+change+`}}}`)
			Eventually(Live(cluster, Platform())).Should(And(HaveCondition("RouterReady", true),
				BeStalled("streamline: StreamlineCluster kingpost-services/shared-kafka", cause)))
			expectToServe()
			cluster.Edit(Platform(), `spec: {components: {streamline: {sharedCluster: {replicas: null, storage: null}}}}`)
			applyPlatform()
			Expect(work()).To(Equal(before), change)
		}
	})

	DescribeTable("restarts no workload and loses no record or key, while away and when back, of", func(remove func()) {
		before := work()
		remove()
		expectToServe()
		applyPlatform()
		Eventually(Live(cluster, shop.user("checkout", mayDoAllOwn))).Should(BeReady())
		expectToServe()
		Expect(work()).To(Equal(before))
	},
		Entry("the blocks", func() {
			resetPlatform()
			Expect(Fetch(cluster, Platform())).To(And(
				HaveCondition("StreamlineSharedReady", false, "left running"), HaveCondition("RouterSharedReady", false, "left running")))
		}),
		Entry("the components", func() {
			cluster.Set(Platform(), "/spec/components", `{traefikOfficer: {managementState: Removed}}`)
			Eventually(Live(cluster, Platform())).Should(And(BeReady(), HaveCondition("StreamlineReady", true, "shared-kafka with its data")))
			Eventually(pods(home, "managed-by", "kingpost")).Should(BeEmpty())
		}),
		Entry("the Platform", func() { kubectl("delete", "platform", "default", "--cascade=foreground", "--timeout=2m") }),
	)

	It("lets the team's namespace go", func() { shop.remove() })
})

// patchOf returns a strategic merge patch for one of users' kinds, on one line.
func patchOf(kind, name, spec string) string {
	group := map[string]string{"StreamlineCluster": "streaming.streamlinelabs.dev", "SemanticRouter": "vllm.ai"}[kind]
	return strings.Join(strings.Fields(fmt.Sprintf(`{apiVersion: %s/v1alpha1, kind: %s, metadata: {name: %s}, spec: {%s}}`, group, kind, name, spec)), " ")
}
