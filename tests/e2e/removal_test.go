//go:build e2e

package e2e

import (
	"fmt"
	"os"
	"slices"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"

	routerv1 "kingpost.io/kingpost/apis/router/v1alpha1"
	. "kingpost.io/kingpost/tests/internal/harness"
)

var _ = Describe("Users' work outlasts", Ordered, func() {
	var namespace string
	var before []string
	// work names each thing of the users' by its UID, with how often its containers have restarted.
	work := func() []string {
		const identity = `jsonpath={range .items[*]}{.kind} {.metadata.uid} {.metadata.deletionTimestamp} {.status.containerStatuses[*].restartCount}{"\n"}{end}`
		return []string{
			kubectl("get", "-n", namespace, "semanticrouters,streamlineclusters,streamlinetopics,streamlineusers,deployments,statefulsets,services,pods,pvc,secrets", "-o", identity),
			kubectl("get", "crd", "-l", "app.kubernetes.io/managed-by=kingpost", "-o", identity),
		}
	}
	controllers := func() (states []string) {
		for _, name := range Names {
			d := Fetch(cluster, controller(name))
			states = append(states, fmt.Sprint(d.UID, " at generation ", d.Generation))
		}
		return states
	}
	controllerPods := pods(home, "managed-by", "kingpost")

	BeforeAll(func() {
		namespace = cluster.NewNamespace()
		router := newRouter(namespace)
		cluster.MustApply(namespace, `{apiVersion: v1, kind: Secret, metadata: {name: theirs}}`)
		newStream(namespace)
		Eventually(Live(cluster, router)).Should(BeReady())
		before = work()
	})
	AfterEach(func() {
		Expect(work()).To(Equal(before))
		cluster.MustApply("", File("config/samples/platform.yaml"))
		resetPlatform()

		By("seeing that management has resumed, and has restarted nothing")
		for _, name := range []string{"chat", "orders"} {
			service := Named[corev1.Service](namespace, name)
			cluster.Edit(service, `spec: {sessionAffinity: ClientIP}`)
			Eventually(Live(cluster, service)).Should(HaveField("Spec.SessionAffinity", corev1.ServiceAffinityNone))
		}
		Expect(work()).To(Equal(before))
	})

	It("Removed, and is counted", func() {
		cluster.Edit(Platform(), `spec: {components: {router: {managementState: Removed}, streamline: null}}`)
		Eventually(Live(cluster, Platform())).Should(And(BeReady(), HaveField("Status.Components.Router.LeftRunning", int32(1)), HaveField("Status.Components.Streamline.LeftRunning", int32(3))))
		Eventually(controllerPods).Should(HaveLen(1))
	})

	It("deleting the Platform in the background, which takes an Unmanaged component too", func() {
		cluster.Edit(Platform(), `spec: {components: {router: {managementState: Unmanaged}}}`)
		Eventually(Live(cluster, Platform())).Should(BeReady())
		kubectl("delete", "platform", "default")
		Eventually(controllerPods).Should(BeEmpty())
		Eventually(kubectl).WithArguments("get", "services,networkpolicies,rolebindings", "-A", "-l", "app.kubernetes.io/managed-by=kingpost,app.kubernetes.io/name=kingpost", "-o", "name").Should(BeEmpty())
	})

	It("deleting it in the foreground, which returns when the controllers have gone", func() {
		kubectl("delete", "platform", "default", "--cascade=foreground", "--timeout=2m")
		Expect(controllerPods()).To(BeEmpty())
	})

	It("an orphaning delete, after which the next Platform takes the controllers over", func() {
		running := controllers()
		kubectl("delete", "platform", "default", "--cascade=orphan", "--timeout=2m")
		Consistently(controllerPods, "3s").Should(And(HaveLen(3), HaveEach(HaveField("DeletionTimestamp", BeNil()))))
		cluster.MustApply("", File("config/samples/platform.yaml"))
		expectWaitToMeanRolledOut()
		Eventually(Live(cluster, controller("router"))).Should(HaveField("OwnerReferences", ContainElement(HaveField("UID", Fetch(cluster, Platform()).UID))))
		Expect(controllers()).To(Equal(running))
	})

	It("an upgrade of Kingpost, and the way back", func() {
		routerPods := pods(namespace, "instance", "chat")
		withoutRouterPod := func(identities []string) []string {
			running, err := routerPods()
			Expect(err).NotTo(HaveOccurred())
			isRouterPod := func(line string) bool { return strings.Contains(line, string(running[0].UID)) }
			return slices.DeleteFunc(strings.Split(strings.Join(identities, "\n"), "\n"), isRouterPod)
		}
		unchanged := withoutRouterPod(before)
		for _, image := range []string{os.Getenv("E2E_NEXT_IMAGE"), os.Getenv("E2E_IMAGE")} {
			Expect(cluster.Kingpost("install", "--image", image)).To(ContainSubstring("The manager is running"))
			expectWaitToMeanRolledOut()
			service := Named[corev1.Service](namespace, "orders")
			cluster.Edit(service, `spec: {sessionAffinity: ClientIP}`)
			Eventually(Live(cluster, service)).Should(HaveField("Spec.SessionAffinity", corev1.ServiceAffinityNone), "the new controller has made a pass")

			By("seeing the router's pod replaced, since its processor runs Kingpost's image, and nothing else")
			Eventually(routerPods).Should(ConsistOf(HaveField("Spec.Containers", ContainElement(HaveField("Image", image)))))
			Eventually(Live(cluster, Named[routerv1.SemanticRouter](namespace, "chat"))).Should(BeReady())
			after := work()
			Expect(withoutRouterPod(after)).To(Equal(unchanged))
			before = after
		}
	})

	It("kingpost uninstall", func() {
		Expect(cluster.Kingpost("uninstall")).To(ContainSubstring("Kingpost is removed"))
		Expect(kubectl("get", "-n", home, "all,networkpolicies,leases,roles,rolebindings", "-o", "name")).To(BeEmpty())
		Expect(kubectl("get", "crd,clusterroles,clusterrolebindings", "-o", "name")).NotTo(ContainSubstring("kingpost"))
		Expect(get(namespace, "orders-headless", "metrics", "/readyz")()).Error().NotTo(HaveOccurred())
		Expect(kubectl("get", "-n", namespace, "streamlinetopics,streamlineusers", "-o", "jsonpath={..finalizers}")).To(BeEmpty())
		Expect(cluster.Kingpost("install", "--image", os.Getenv("E2E_IMAGE"))).To(ContainSubstring("The manager is running"))
	})
})

var _ = It("A namespace with users' resources finishes deleting while their controller is Removed", func() {
	DeferCleanup(resetPlatform)
	namespace := cluster.NewNamespace()
	newStream(namespace)
	cluster.Edit(Platform(), `spec: {components: {streamline: null}}`)
	Eventually(pods(home, "component", "streamline")).Should(BeEmpty())
	kubectl("delete", "namespace", namespace, "--timeout=2m")
	Eventually(Live(cluster, Platform())).Should(And(BeReady(), HaveField("Status.Components.Streamline.LeftRunning", BeZero())))
})
