//go:build integration

package integration

import (
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	componentsv1 "kingpost.io/kingpost/apis/components/v1alpha1"
	platformv1 "kingpost.io/kingpost/apis/platform/v1alpha1"
	routerv1 "kingpost.io/kingpost/apis/router/v1alpha1"
	. "kingpost.io/kingpost/tests/internal/harness"
)

func internalRouter() *componentsv1.Router { return Named[componentsv1.Router]("", "default") }

var _ = Describe("The Platform", func() {
	It("reports where each component runs, with no Traefik in the cluster", func() {
		p := Fetch(cluster, Platform())
		Expect(p).To(And(BeInPhase("Ready"), HaveCondition("RouterReady", true), HaveCondition("StreamlineReady", true), HaveCondition("TraefikOfficerReady", true)))
		Expect(p).To(HaveCondition("TraefikOfficerSourcesFound", false, "namespace traefik does not exist"))
		Expect(p.Status.Components.TraefikOfficer.Installation).To(Equal(platformv1.Installation{
			Version: "0.2.0", Namespace: Home, Services: []string{"kingpost-traefik-officer"},
			Routes: []string{
				"http://kingpost-traefik-officer.platform-home.svc:8080", "http://kingpost-traefik-officer.platform-home.svc:8084",
				"http://kingpost-traefik-officer.platform-home.svc:8085",
			},
		}))
		Expect(p.Finalizers).To(BeEmpty())
	})

	It("is not Ready for a change until every Deployment has rolled it out", func() {
		cluster.Edit(Platform(), `spec: {components: {router: {replicas: 2}, streamline: {logLevel: debug}}}`)
		Eventually(rollingOut("router")).Should(And(HaveCondition("RouterReady", true), HaveCondition("Ready", false, "streamline: Deployment kingpost-streamline"), BeInPhase("Updating")))
		Consistently(rollingOut("router")).ShouldNot(BeReady())
		Eventually(rollingOut("streamline")).Should(BeReady())

		Expect(Fetch(cluster, Controller("router")).Spec.Replicas).To(HaveValue(BeEquivalentTo(2)))
		Expect(Fetch(cluster, Controller("streamline")).Spec.Template.Spec.Containers[0].Args).To(ContainElement("--log-level=debug"))
	})

	It("is never Ready early, however fast its spec changes", func() {
		for _, level := range []string{"debug", "warn", "debug", "warn", "debug", "warn", "debug", "warn"} {
			cluster.Edit(Platform(), `spec: {components: {router: {logLevel: `+level+`}}}`)
			cluster.Edit(Platform(), `spec: {components: {router: {logLevel: error}}}`)
			Eventually(rollingOut("router")).WithPolling(0).Should(BeReady())
			d := Fetch(cluster, Controller("router"))
			Expect(d.Spec.Template.Spec.Containers[0].Args).To(ContainElement("--log-level=error"))
			Expect(d.Status.ObservedGeneration).To(Equal(d.Generation))
		}
	})

	It("names a component that cannot start and the cause, while the others take changes", func() {
		cluster.Edit(Platform(), `spec: {components: {router: {logLevel: warn}}}`)
		Eventually(Live(cluster, Platform())).Should(HaveCondition("RouterReady", false, "Deployment"))
		d := Fetch(cluster, Controller("router"))
		d.Status.ObservedGeneration, d.Status.Replicas = d.Generation, 2
		Expect(cluster.Status().Update(ctx, d)).To(Succeed())
		failToPull(podOf(Home, d.Spec.Template))

		const cause = "router: Deployment kingpost-router: cannot pull image " + Image + ": manifest unknown"
		Eventually(Live(cluster, Platform())).Should(And(BeStalled(cause), BeInPhase("Failed"), HaveCondition("StreamlineReady", true)))
		output, err := cluster.Kingpost("status")
		Expect(err).To(HaveOccurred())
		Expect(output).To(And(ContainSubstring(cause), MatchRegexp(`Pod pod-\w+ +Stalled +cannot pull`)))

		cluster.Edit(Platform(), `spec: {components: {streamline: {resources: {limits: {memory: 300Mi}}}}}`)
		Eventually(rollingOut("streamline")).Should(And(BeStalled(cause), HaveCondition("StreamlineReady", true), HaveCondition("TraefikOfficerReady", true)))
		Expect(Fetch(cluster, Controller("streamline")).Spec.Template.Spec.Containers[0].Resources.Limits.Memory().String()).To(Equal("300Mi"))
	})

	It("stalls only the component whose settings are refused, and keeps what runs", func() {
		before := Fetch(cluster, Controller("router"))
		cluster.Edit(Platform(), `spec: {components: {router: {resources: {requests: {memory: 2Gi}, limits: {memory: 1Gi}}},
			traefikOfficer: {sources: [{name: edge, pods: {namespace: edge, selector: "a b"}}]}}}`)
		Eventually(Live(cluster, Platform())).Should(And(
			BeStalled("router: Deployment kingpost-router", "resources.requests", "traefik-officer: spec.components.traefikOfficer.sources[0].pods.selector"),
			HaveCondition("StreamlineReady", true)))
		Expect(Fetch(cluster, Controller("router")).ResourceVersion).To(Equal(before.ResourceVersion))
	})

	DescribeTable("undoes an outside change to an internal resource",
		func(change string) {
			before := Fetch(cluster, internalRouter())
			deployment := Fetch(cluster, Controller("router"))
			cluster.Edit(internalRouter(), change)
			Eventually(Live(cluster, internalRouter())).Should(And(HaveField("Spec", before.Spec), HaveField("OwnerReferences", before.OwnerReferences)))
			cluster.AwaitQuiet(300 * time.Millisecond)
			Eventually(rollingOut("router")).Should(BeReady())
			Expect(Fetch(cluster, deployment)).To(And(HaveField("UID", deployment.UID), HaveField("Spec", deployment.Spec)), "the edit was acted on")
		},
		Entry("an edit", `spec: {managementState: Removed}`),
		Entry("an addition", `spec: {replicas: 4, resources: {limits: {cpu: 1}}}`),
		Entry("an added shared setting", `spec: {images: {pullSecrets: [{name: mine}]}}`),
		Entry("a lost owner", `metadata: {ownerReferences: null}`),
	)

	It("undoes a rival's changes to an internal resource ever more slowly, and names the rival", func() {
		reverts := cluster.RequestsFromNow("operator", `^update routers/default 200`)
		rival := func() (*platformv1.Platform, error) {
			cluster.Edit(internalRouter(), `spec: {logLevel: debug}`)
			return Live(cluster, Platform())()
		}
		Eventually(rival).Should(HaveCondition("Ready", false, "router: Router default: meddler keeps changing spec.logLevel"))
		for range 200 {
			Expect(rival()).NotTo(BeReady())
		}
		Expect(len(reverts())).To(BeNumerically("<", 15))
		Eventually(Live(cluster, Platform())).Should(BeReady())
		Expect(Fetch(cluster, internalRouter()).Spec.LogLevel).To(BeEmpty())
	})

	It("brings back a deleted internal resource, says where to make changes, and leaves the other components alone", func() {
		before := Fetch(cluster, internalRouter())
		requests := cluster.RequestsFromNow("operator")
		cluster.Remove(before)
		Eventually(Live(cluster, internalRouter())).Should(Replace(before))
		Eventually(Live(cluster, Controller("router"))).Should(HaveField("OwnerReferences", ConsistOf(
			HaveField("UID", Fetch(cluster, internalRouter()).UID), HaveField("Kind", "Platform"))))
		Eventually(eventsAbout(Fetch(cluster, internalRouter()))).Should(ContainElement(And(HaveField("Reason", "Recreated"), HaveField("Note", ContainSubstring("Change Platform default")))))
		Expect(requests()).NotTo(ContainElement(MatchRegexp("streamline|officer")))
	})

	It("takes away a Removed controller, and leaves and counts users' resources", func() {
		namespace := cluster.NewNamespace()
		cluster.MustApply(namespace, File("config/samples/semanticrouter.yaml"))
		crd := Fetch(cluster, Named[apiextensionsv1.CustomResourceDefinition]("", "semanticrouters.vllm.ai"))
		Expect(crd.OwnerReferences).To(BeEmpty())

		cluster.Edit(Platform(), `spec: {components: {router: {managementState: Removed}}}`)
		Eventually(Live(cluster, Platform())).Should(And(BeReady(), HaveCondition("RouterReady", true, "removed; users' resources are left running", "SemanticRouter: ")))
		var routers routerv1.SemanticRouterList
		Expect(cluster.List(ctx, &routers)).To(Succeed())
		left := func(n int) OmegaMatcher {
			return HaveField("Status.Components.Router", And(HaveField("Phase", platformv1.PhaseRemoved), HaveField("LeftRunning", int32(n))))
		}
		Expect(Fetch(cluster, Platform())).To(left(len(routers.Items)))
		cluster.MustApply(namespace, File("config/samples/semanticrouter-autoscaled.yaml"))
		Eventually(Live(cluster, Platform())).Should(left(len(routers.Items) + 1))
		Expect(cluster.Gone(Controller("router"))()).To(BeTrue())
		Expect(cluster.Gone(Named[corev1.Service](Home, "kingpost-router"))()).To(BeTrue())
		Expect(cluster.Gone(internalRouter())()).To(BeTrue())
		Expect(Fetch(cluster, Named[routerv1.SemanticRouter](namespace, "chat")).DeletionTimestamp).To(BeNil())

		settlePlatform()
		Expect(Fetch(cluster, crd)).To(And(HaveField("UID", crd.UID), HaveField("Generation", crd.Generation)))
	})

	It("treats a component that is left out as Removed, and says so when all are", func() {
		cluster.Edit(Platform(), `spec: {components: null}`)
		Eventually(Live(cluster, Platform())).Should(HaveCondition("Ready", true, "every component is Removed"))
		Expect(Fetch(cluster, Platform()).Status.Conditions).NotTo(ContainElement(HaveField("Type", "TraefikOfficerSourcesFound")))
		settlePlatform()
	})

	It("removes a component whose internal resource was deleted while no manager ran", func() {
		plane.Stop("operator")
		cluster.Remove(internalRouter())
		cluster.Edit(Platform(), `spec: {components: {router: null}}`)
		plane.Start("operator")
		Eventually(Live(cluster, Platform())).Should(And(BeReady(), HaveCondition("RouterReady", true, "removed")))
		Expect(cluster.Gone(Controller("router"))()).To(BeTrue())
	})

	It("does not hold an Unmanaged component to settings that it was never given", func() {
		cluster.Edit(Platform(), `spec: {components: {traefikOfficer: {managementState: Unmanaged, sources: [{name: a, pods: {namespace: default}}]}}}`)
		Eventually(Live(cluster, Platform())).Should(And(BeReady(), HaveCondition("TraefikOfficerReady", true, "Unmanaged: its controller is running")))
		cluster.Edit(Controller("traefik-officer"), `spec: {replicas: 0}`)
		Eventually(rollingOut("traefik-officer")).Should(HaveCondition("TraefikOfficerReady", true, "scaled to zero"))
	})

	It("only observes an Unmanaged component", func() {
		cluster.Edit(Platform(), `spec: {components: {router: {managementState: Unmanaged, replicas: 3}}}`)
		Eventually(Live(cluster, Platform())).Should(HaveCondition("RouterReady", true, "Unmanaged"))
		requests := cluster.RequestsFromNow("operator")

		cluster.Edit(Controller("router"), `spec: {replicas: 2}`)
		Eventually(Live(cluster, Platform())).Should(HaveCondition("RouterReady", false, "Unmanaged: Deployment kingpost-router"))
		cluster.Remove(Controller("router"))
		Eventually(Live(cluster, Platform())).Should(BeStalled("Deployment kingpost-router: does not exist"))
		Expect(requests()).To(HaveEach(MatchRegexp(`/status \d+$|^create events|^get (platforms|routers)`)))
	})

	It("lets the officer read logs in a source's namespace once it exists, and only while it is a source", func() {
		cluster.Edit(Platform(), `spec: {components: {traefikOfficer: {sources: [{name: a, pods: {namespace: late}}, {name: b, pods: {namespace: late, container: c}}]}}}`)
		Eventually(rollingOut("traefik-officer")).Should(And(BeReady(), HaveCondition("TraefikOfficerSourcesFound", false, "source a: namespace late")))
		Expect(Fetch(cluster, Controller("traefik-officer")).Spec.Template.Spec.Containers[0].Args).To(ContainElement(ContainSubstring(`"namespace":"late"`)))

		Expect(cluster.Create(ctx, Named[corev1.Namespace]("", "late"))).To(Succeed())
		binding := Fetch(cluster, Named[rbacv1.RoleBinding]("late", "kingpost-log-reader"))
		Expect(binding.Subjects).To(ConsistOf(rbacv1.Subject{Kind: "ServiceAccount", Namespace: Home, Name: "kingpost-traefik-officer"}))
		Eventually(Live(cluster, Platform())).Should(HaveCondition("TraefikOfficerSourcesFound", true))

		By("leaving the old pod its right until the new one runs")
		cluster.Edit(Platform(), `spec: {components: {traefikOfficer: {sources: null}}}`)
		Eventually(Live(cluster, Platform())).Should(HaveCondition("TraefikOfficerReady", false, "Deployment"))
		Expect(cluster.Gone(binding)()).To(BeFalse())
		settlePlatform()
		Expect(cluster.Gone(binding)()).To(BeTrue())
	})
})
