//go:build e2e

package e2e

import (
	"fmt"
	"os"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	coordinationv1 "k8s.io/api/coordination/v1"
	corev1 "k8s.io/api/core/v1"

	componentsv1 "kingpost.io/kingpost/apis/components/v1alpha1"
	. "kingpost.io/kingpost/tests/internal/harness"
)

var _ = Describe("The Platform", func() {
	AfterEach(resetPlatform)

	It("runs three controllers that serve their metrics", func() {
		for name, loop := range map[string]string{"router": "semanticrouter", "traefik-officer": "urlperformance", "streamline": "streamlinecluster"} {
			Eventually(get(home, "kingpost-"+name, "metrics", "/metrics")).Should(ContainSubstring(`controller_runtime_reconcile_total{controller="` + loop + `"`))
		}
		output, err := cluster.Kingpost("status")
		Expect(err).NotTo(HaveOccurred(), output)
		Expect(output).To(MatchRegexp(`Pod kingpost-streamline-\S+ +Ready`))
	})

	It("names a component whose pod cannot start and the cause, while the others take changes", Label("long"), func() {
		cluster.Edit(Platform(), `spec: {components: {router: {resources: {requests: {memory: 900Ti}}}}}`)
		blamed := HaveCondition("Ready", false, "router: Deployment kingpost-router: no node can take its pod", "Insufficient memory")
		othersReady := And(HaveCondition("StreamlineReady", true), HaveCondition("TraefikOfficerReady", true))
		Eventually(Live(cluster, Platform())).Should(And(blamed, othersReady))
		Expect(Fetch(cluster, controller("router")).Status.AvailableReplicas).To(BeEquivalentTo(1), "the old pod keeps working")

		cluster.Edit(Platform(), `spec: {components: {streamline: {logLevel: debug}}}`)
		Eventually(Live(cluster, Platform())).Should(And(blamed, othersReady))
		Eventually(pods(home, "component", "streamline")).Should(ConsistOf(HaveField("Spec.Containers", ConsistOf(HaveField("Args", ContainElement("--log-level=debug"))))))
	})

	It("brings back a deleted controller, and a deleted internal resource", func() {
		deployment := Fetch(cluster, controller("streamline"))
		cluster.Remove(deployment)
		Eventually(Live(cluster, deployment)).Should(Replace(deployment))

		internal := Fetch(cluster, Named[componentsv1.Router]("", "default"))
		running := Fetch(cluster, controller("router"))
		cluster.Edit(Platform(), `spec: {components: {router: {managementState: Unmanaged}}}`)
		Eventually(Live(cluster, Platform())).Should(HaveCondition("RouterReady", true, "Unmanaged"))
		kubectl("delete", "routers.components.kingpost.io", "default", "--cascade=foreground")
		Eventually(Live(cluster, internal)).Should(And(Replace(internal), BeReady()))
		Expect(Fetch(cluster, running).UID).To(Equal(running.UID), "the garbage collector took the controller")
		Eventually(Live(cluster, Named[componentsv1.Streamline]("", "default"))).Should(BeReady())
	})

	It("is not Ready after an upgrade until the controllers run the new image", Label("long"), func() {
		DeferCleanup(func() {
			Expect(cluster.Kingpost("install", "--image", os.Getenv("E2E_IMAGE"))).To(ContainSubstring("The manager is running"))
			expectWaitToMeanRolledOut()
		})
		next := os.Getenv("E2E_NEXT_IMAGE")
		Expect(cluster.Kingpost("install", "--image", next)).To(ContainSubstring("The manager is running"))
		expectWaitToMeanRolledOut()
		for _, name := range Names {
			Expect(Fetch(cluster, controller(name)).Spec.Template.Spec.Containers[0].Image).To(Equal(next))
		}
	})

	It("lets a stand-by take over from a leader that goes", Label("long"), func() {
		cluster.Edit(Platform(), `spec: {components: {router: {replicas: 2}}}`)
		expectWaitToMeanRolledOut()
		lease := Named[coordinationv1.Lease](home, "kingpost-router")
		leader := func() string {
			pod, _, _ := strings.Cut(*Fetch(cluster, lease).Spec.HolderIdentity, "_")
			return pod
		}
		Eventually(pods(home, "component", "router")).Should(HaveLen(2))
		Eventually(leader).ShouldNot(BeEmpty())
		first := leader()
		cluster.Remove(Named[corev1.Pod](home, first))
		Eventually(leader).ShouldNot(BeElementOf(first, ""))
		Eventually(Live(cluster, newRouter(cluster.NewNamespace()))).Should(BeReady())
	})

	It("gives a router the mirror, the proxy and the bundle", func() {
		// Nothing listens on the proxy's port, so the controllers come up only if they reach the API server directly.
		cluster.Edit(Platform(), fmt.Sprintf(`spec: {images: {mirrors: [{source: absent.test/router, mirror: localhost/doubles}]},
			proxy: {httpsProxy: "http://127.0.0.1:1"}, trustedCABundle: %q}`, Certificate("corporate")))
		expectWaitToMeanRolledOut()
		Eventually(pods(home, "managed-by", "kingpost")).Should(HaveLen(3))

		router := newRouter(cluster.NewNamespace())
		cluster.Edit(router, `spec: {image: {repository: absent.test/router}}`)
		Eventually(Live(cluster, router)).Should(BeReady())
		seen := kubectl("-n", router.Namespace, "exec", "deployment/chat", "-c", "router", "--", "sh", "-c", `echo "$https_proxy $NO_PROXY"; cat "$SSL_CERT_FILE"`)
		Expect(seen).To(And(MatchRegexp(`^http://127.0.0.1:1 localhost,.*,10\.96\.0\.1\n`), HaveSuffix(Certificate("corporate"))))
	})
})
