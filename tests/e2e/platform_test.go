//go:build e2e

package e2e

import (
	"os"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	coordinationv1 "k8s.io/api/coordination/v1"
	corev1 "k8s.io/api/core/v1"

	componentsv1 "kingpost.io/kingpost/apis/components/v1alpha1"
	routerv1 "kingpost.io/kingpost/apis/router/v1alpha1"
	. "kingpost.io/kingpost/tests/internal/harness"
)

var _ = Describe("The Platform", func() {
	AfterEach(func() {
		cluster.Edit(platform(), `spec: {components: {router: {managementState: Managed, resources: null, replicas: null}, streamline: {logLevel: null}}}`)
		expectWaitToMeanRolledOut()
	})

	It("runs three controllers that serve their metrics", func() {
		for name, loop := range map[string]string{"router": "semanticrouter", "traefik-officer": "urlperformance", "streamline": "streamlinecluster"} {
			Eventually(get(home, "kingpost-"+name, "metrics", "/metrics")).Should(ContainSubstring(`controller_runtime_reconcile_total{controller="` + loop + `"`))
		}
		output, err := cluster.Kingpost("status")
		Expect(err).NotTo(HaveOccurred(), output)
		Expect(output).To(MatchRegexp(`Pod kingpost-streamline-\S+ +Ready`))
	})

	It("names a component whose pod cannot start and the cause, while the others take changes", func() {
		cluster.Edit(platform(), `spec: {components: {router: {resources: {requests: {memory: 900Ti}}}}}`)
		blamed := HaveCondition("Ready", false, "router: Deployment kingpost-router: no node can take its pod", "Insufficient memory")
		othersReady := And(HaveCondition("StreamlineReady", true), HaveCondition("TraefikOfficerReady", true))
		Eventually(Live(cluster, platform())).Should(And(blamed, othersReady))
		Expect(Fetch(cluster, controller("router")).Status.AvailableReplicas).To(BeEquivalentTo(1), "the old pod keeps working")

		cluster.Edit(platform(), `spec: {components: {streamline: {logLevel: debug}}}`)
		Eventually(Live(cluster, platform())).Should(And(blamed, othersReady))
		Eventually(pods(home, "component", "streamline")).Should(ConsistOf(HaveField("Spec.Containers", ConsistOf(HaveField("Args", ContainElement("--log-level=debug"))))))
	})

	It("brings back a deleted controller, and a deleted internal resource", func() {
		deployment := Fetch(cluster, controller("streamline"))
		cluster.Remove(deployment)
		Eventually(Live(cluster, deployment)).Should(Replace(deployment))

		internal := Fetch(cluster, Named[componentsv1.Router]("", "default"))
		running := Fetch(cluster, controller("router"))
		cluster.Edit(platform(), `spec: {components: {router: {managementState: Unmanaged}}}`)
		Eventually(Live(cluster, platform())).Should(HaveCondition("RouterReady", true, "Unmanaged"))
		kubectl("delete", "routers.components.kingpost.io", "default", "--cascade=foreground")
		Eventually(Live(cluster, internal)).Should(And(Replace(internal), BeReady()))
		Expect(Fetch(cluster, running).UID).To(Equal(running.UID), "the garbage collector took the controller")
		Eventually(Live(cluster, Named[componentsv1.Streamline]("", "default"))).Should(BeReady())
	})

	It("is not Ready after an upgrade until the controllers run the new image", func() {
		DeferCleanup(func() {
			Expect(cluster.Kingpost("install", "--image", os.Getenv("E2E_IMAGE"))).To(ContainSubstring("The manager is running"))
			expectWaitToMeanRolledOut()
		})
		next := os.Getenv("E2E_NEXT_IMAGE")
		Expect(cluster.Kingpost("install", "--image", next)).To(ContainSubstring("The manager is running"))
		expectWaitToMeanRolledOut()
		for _, name := range names {
			Expect(Fetch(cluster, controller(name)).Spec.Template.Spec.Containers[0].Image).To(Equal(next))
		}
	})

	It("lets a stand-by take over from a leader that goes", func() {
		cluster.Edit(platform(), `spec: {components: {router: {replicas: 2}}}`)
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

	It("leaves users' routers running when the component is Removed or the Platform deleted, and resumes with no restart", func() {
		router := newRouter(cluster.NewNamespace())
		Eventually(Live(cluster, router)).Should(BeReady())
		routerPods := pods(router.Namespace, "instance", router.Name)
		before, err := routerPods()
		Expect(err).NotTo(HaveOccurred())

		cluster.Edit(platform(), `spec: {components: {router: {managementState: Removed}}}`)
		Eventually(Live(cluster, platform())).Should(And(BeReady(), HaveField("Status.Components.Router.Phase", BeEquivalentTo("Removed"))))
		Eventually(pods(home, "component", "router")).Should(BeEmpty())

		cluster.Remove(platform())
		Eventually(pods(home, "managed-by", "kingpost")).Should(BeEmpty())
		Expect(get(router.Namespace, router.Name, "grpc", "/config.yaml")()).To(ContainSubstring("version: v0.3"))

		cluster.MustApply("", File("config/samples/platform.yaml"))
		expectWaitToMeanRolledOut()
		cluster.Edit(router, `spec: {replicas: 1}`)
		Eventually(Live(cluster, Named[routerv1.SemanticRouter](router.Namespace, router.Name))).Should(BeReady())
		Expect(routerPods()).To(ConsistOf(HaveField("UID", before[0].UID)))
	})
})
