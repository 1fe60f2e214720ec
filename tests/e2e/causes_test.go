//go:build e2e

package e2e

import (
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"

	routerv1 "kingpost.io/kingpost/apis/router/v1alpha1"
	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	. "kingpost.io/kingpost/tests/internal/harness"
)

var _ = Describe("Status", func() {
	It("gives the root cause of many failures at once, and then stays as it is while Kubernetes keeps trying", func() {
		namespace, limited := cluster.NewNamespace(), cluster.NewNamespace()
		DeferCleanup(func() {
			discard(namespace)
			discard(limited)
			resetPlatform()
		})
		router := func(namespace, name, spec string) func() (*routerv1.SemanticRouter, error) {
			cluster.MustApply(namespace, `{apiVersion: vllm.ai/v1alpha1, kind: SemanticRouter, metadata: {name: `+name+`},
				spec: {`+onDoubles+`, resources: {limits: {cpu: 200m, memory: 48Mi}, requests: {cpu: 10m}}, `+spec+`}}`)
			return Live(cluster, Named[routerv1.SemanticRouter](namespace, name))
		}
		broker := func(namespace, name, spec string) func() (*streamlinev1.StreamlineCluster, error) {
			cluster.MustApply(namespace, `{apiVersion: streaming.streamlinelabs.dev/v1alpha1, kind: StreamlineCluster, metadata: {name: `+name+`}, spec: {`+spec+`}}`)
			return Live(cluster, Named[streamlinev1.StreamlineCluster](namespace, name))
		}
		cluster.MustApply(limited, `{apiVersion: v1, kind: ResourceQuota, metadata: {name: none}, spec: {hard: {pods: 0}}}`)
		Eventually(Live(cluster, Named[corev1.ResourceQuota](limited, "none"))).Should(HaveField("Status.Used", Not(BeEmpty())))

		cluster.Edit(Platform(), `spec: {components: {
			router: {patches: [{target: {kind: Deployment}, patch: "[{op: add, path: /spec/template/spec/hostPID, value: true}]"}]},
			traefikOfficer: {patches: [{target: {kind: Deployment}, patch: "[{op: add, path: /spec/template/spec/containers/0/args/-, value: --misspelt}]"}]},
			streamline: {patches: [{patch: "{apiVersion: apps/v1, kind: Deployment, metadata: {name: kingpost-streamline}, spec: {template: {spec: {
				volumes: [{name: v, secret: {secretName: absent}}], containers: [{name: controller, volumeMounts: [{name: v, mountPath: /v}]}]}}}}"}]}}}`)
		// The old controllers keep working, and report on these.
		greedy := router(namespace, "greedy", `config: {semantic_cache: {max_entries: 666}}`)
		offline := router(namespace, "offline", `config: {semantic_cache: {}}, env: [{name: HF_ENDPOINT, value: "http://127.0.0.1:1"}]`)
		classless := router(namespace, "classless", `persistence: {storageClassName: absent}`)
		overQuota := router(limited, "chat", `replicas: 1`)
		brokerOverQuota := broker(limited, "orders", `image: "localhost/stand-in:e2e"`)
		brokerClassless := broker(namespace, "orders", `image: "localhost/stand-in:e2e", storage: {storageClassName: absent}`)
		unpulled := broker(namespace, "unpulled", `image: "localhost/stand-in:absent"`)

		Eventually(Live(cluster, Platform())).Should(And(
			HaveCondition("RouterReady", false, "Deployment kingpost-router: forbidden: violates PodSecurity", "hostPID"),
			HaveCondition("TraefikOfficerReady", false, "container controller exited with code 1: kingpost: unknown flag: --misspelt"),
			HaveCondition("StreamlineReady", false, `secret "absent" not found`)))
		Eventually(greedy).Should(BeStalled("Deployment greedy: container router was killed for lack of memory"))
		Eventually(classless).Should(BeStalled("claim classless-models is not bound", `"absent" not found`))
		Eventually(offline).Should(BeStalled("container download-models exited with code 1: cannot download models/mmbert-embed-32k-2d-matryoshka: the pod needs a way"))
		Eventually(brokerClassless).Should(BeStalled("claim data-orders-0 is not bound", `"absent" not found`))
		Eventually(overQuota).Should(HaveCondition("Reconciling", true, "Deployment chat: forbidden: exceeded quota: none"))
		Eventually(brokerOverQuota).Should(HaveCondition("Reconciling", true, "StatefulSet orders: forbidden: exceeded quota: none"))
		Eventually(unpulled).Should(BeStalled("cannot pull image localhost/stand-in:absent"))
		Eventually(pods(home, "component", "traefik-officer")).Should(ContainElement(HaveField("Status.ContainerStatuses", ContainElement(HaveField("RestartCount", BeNumerically(">", 1))))))
		Eventually(Live(cluster, Platform())).Should(HaveField("Status.Components.TraefikOfficer.Phase", BeEquivalentTo("Failed")))
		for _, name := range Names {
			Expect(Fetch(cluster, controller(name)).Status.AvailableReplicas).To(BeEquivalentTo(1), name)
		}

		versions := func() string {
			return kubectl("get", "platforms,routers,traefikofficers,streamlines,semanticrouters,streamlineclusters", "-A",
				"-o", `jsonpath={range .items[*]}{.kind} {.metadata.name} {.metadata.resourceVersion} {.status.conditions[0].message}{"\n"}{end}`)
		}
		var settled string
		Eventually(func() (same bool) {
			now := versions()
			same, settled = now == settled, now
			return same
		}).WithPolling(3 * time.Second).Should(BeTrue())
		// Long enough for another crash, pull, mount and refusal.
		Consistently(versions, "45s", "3s").Should(WithTransform(strings.Fields, BeComparableTo(strings.Fields(settled))))
	})
})
