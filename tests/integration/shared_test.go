//go:build integration

package integration

import (
	"fmt"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	officerv1 "kingpost.io/kingpost/apis/officer/v1alpha1"
	platformv1 "kingpost.io/kingpost/apis/platform/v1alpha1"
	routerv1 "kingpost.io/kingpost/apis/router/v1alpha1"
	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	. "kingpost.io/kingpost/tests/internal/harness"
)

const (
	services = "kingpost-services"
	oneModel = `{models: [{name: general, url: "http://general.models.svc:8000/v1"}]}`
)

func setBlock(component, block, value string) {
	GinkgoHelper()
	cluster.Edit(Platform(), fmt.Sprintf(`spec: {components: {%s: {%s: %s}}}`, component, block, value))
}

func sharedRouterIn(namespace string) *routerv1.SemanticRouter {
	return Named[routerv1.SemanticRouter](namespace, "shared-router")
}

// withSharedRouter returns a poll of the Platform that first rolls out the controllers and the shared router.
func withSharedRouter(namespace string) func() (*platformv1.Platform, error) {
	return func() (*platformv1.Platform, error) {
		plane.RollOut(Named[appsv1.Deployment](namespace, "shared-router"))
		return rollingOut(Names...)()
	}
}

var _ = Describe("A shared service", func() {
	router := sharedRouterIn(services)
	kafka := Named[streamlinev1.StreamlineCluster](services, "shared-kafka")
	metrics := Named[officerv1.UrlPerformance](Home, "shared-metrics")
	AfterEach(func() {
		settlePlatform()
		// No garbage collector runs here, and the next spec's resources have the same names.
		for _, kind := range []client.Object{
			&routerv1.SemanticRouter{}, &streamlinev1.StreamlineCluster{}, &appsv1.Deployment{}, &appsv1.StatefulSet{},
		} {
			Expect(cluster.DeleteAllOf(ctx, kind, client.InNamespace(services))).To(Succeed())
		}
		Eventually(Live(cluster, Platform())).Should(HaveField("Status.Components", And(
			HaveField("Router.Shared", BeNil()), HaveField("Streamline.Shared", BeNil()))))
	})

	It("is ready with no backend, says where it is, and costs nothing at rest and one write for a repair", func() {
		setBlock("router", "sharedRouter", oneModel)
		Eventually(Live(cluster, Platform())).Should(HaveCondition("Ready", false,
			"router: SemanticRouter kingpost-services/shared-router: Deployment shared-router"))
		Eventually(withSharedRouter(services)).Should(And(BeReady(), HaveCondition("RouterSharedReady", true,
			"http://shared-router.kingpost-services.svc:8801/v1", "Secret shared-router-client-admin")))
		Expect(Fetch(cluster, Platform()).Status.Components.Router.Shared).To(Equal(&platformv1.SharedService{
			Kind: "SemanticRouter", Namespace: services, Name: "shared-router",
			Address: "http://shared-router.kingpost-services.svc:8801/v1", KeySecret: "shared-router-client-admin",
		}))
		Expect(Fetch(cluster, router)).To(And(HaveField("OwnerReferences", BeEmpty()), HaveCondition("Exposed", false, "with a login")))
		Expect(Fetch(cluster, Named[corev1.Secret](services, "shared-router-client-admin")).Data["key"]).NotTo(BeEmpty())

		cluster.AwaitQuiet(1500 * time.Millisecond)
		requests := cluster.RequestsFromNow("")
		cluster.Edit(router, `metadata: {labels: {poke: at-rest}}`)
		Consistently(requests, "2s").Should(BeEmpty())

		for _, edit := range []string{`spec: {clients: null}`, `spec: {podLabels: {added: by-hand}}`} {
			spec := Fetch(cluster, router).Spec
			writes := cluster.RequestsFromNow("operator", Writes, Succeeded, "semanticrouters")
			cluster.Edit(router, edit)
			Eventually(Live(cluster, router)).Should(HaveField("Spec", spec))
			Eventually(withSharedRouter(services)).Should(BeReady())
			Expect(writes()).To(HaveLen(1), edit)
		}
	})

	It("outlives its block and its component, and is the same when they come back", func() {
		setBlock("router", "sharedRouter", oneModel)
		Eventually(withSharedRouter(services)).Should(HaveCondition("RouterSharedReady", true))
		before, pods := Fetch(cluster, router), Fetch(cluster, Named[appsv1.Deployment](services, "shared-router"))
		isLeftRunning := HaveField("Status.Components.Router.Shared.LeftRunning", true)

		setBlock("router", "sharedRouter", "null")
		Eventually(Live(cluster, Platform())).Should(And(BeReady(), isLeftRunning,
			HaveCondition("RouterSharedReady", false, "SemanticRouter kingpost-services/shared-router is left running")))
		setBlock("router", "sharedRouter", oneModel)
		Eventually(Live(cluster, Platform())).Should(And(HaveCondition("RouterSharedReady", true), Not(isLeftRunning)))

		setBlock("router", "managementState", "Removed")
		Eventually(Live(cluster, Platform())).Should(And(isLeftRunning,
			HaveCondition("RouterReady", true, "removed", "SemanticRouter kingpost-services/shared-router with its data")))
		setBlock("router", "managementState", "Managed")
		Eventually(rollingOut(Names...)).Should(And(BeReady(), HaveCondition("RouterSharedReady", true)))

		Expect(Fetch(cluster, router)).To(And(HaveField("UID", before.UID), HaveField("Generation", before.Generation)))
		Expect(Fetch(cluster, pods).ResourceVersion).To(Equal(pods.ResourceVersion))
	})

	It("takes patches, and keeps the admin's client beside those of the block", func() {
		cluster.Edit(Platform(), `spec: {components: {router: {
			sharedRouter: {models: [{name: org/large, providerModel: v2, url: "https://api.example.test/v1"}], clients: [{name: search, limits: {requestsPerMinute: 5}}]},
			patches: [{target: {kind: SemanticRouter, namespace: kingpost-services}, patch: '[{op: add, path: /spec/replicas, value: 2}]'}]}}}`)
		Eventually(withSharedRouter(services)).Should(HaveCondition("RouterSharedReady", true))
		Expect(Fetch(cluster, router).Spec).To(And(HaveField("Replicas", HaveValue(BeEquivalentTo(2))),
			HaveField("Clients", HaveExactElements(HaveField("Limits.RequestsPerMinute", int64(5)), HaveField("Name", BeEquivalentTo("admin")))),
			HaveField("VLLMEndpoints", ConsistOf(HaveField("ProviderModel", BeEquivalentTo("v2"))))))

		By("letting the block go before its patch")
		setBlock("router", "sharedRouter", "null")
		Eventually(Live(cluster, Platform())).Should(And(BeReady(), HaveCondition("RouterSharedReady", false, "left running")))
		setBlock("router", "sharedRouter", oneModel)

		setBlock("router", "patches", `[{patch: "{apiVersion: vllm.ai/v1alpha1, kind: SemanticRouter, metadata: {name: shared-router}, $patch: delete}"}]`)
		Eventually(Live(cluster, Platform())).Should(BeStalled("may not delete SemanticRouter shared-router; take sharedRouter out"))
		setBlock("router", "patches", `[{patch: "{apiVersion: vllm.ai/v1alpha1, kind: SemanticRouter, metadata: {name: shared-router}, spec: {replicas: -1}}"}]`)
		Eventually(Live(cluster, Platform())).Should(BeStalled("router: sharedRouter", "spec.replicas"))
	})

	It("keeps the Platform's deadline away for as long as its pods make progress", func() {
		setBlock("router", "sharedRouter", oneModel)
		Eventually(Live(cluster, Platform())).Should(HaveCondition("Ready", false, "Deployment shared-router"))
		cluster.AwaitQuiet(time.Second)
		longAgo := fmt.Sprintf(`{lastProgress: {time: %q}}`, time.Now().Add(-time.Hour).UTC().Format(time.RFC3339))
		cluster.SetStatus(internalRouter(), longAgo)
		cluster.SetStatus(Platform(), longAgo)
		pods := Fetch(cluster, Named[appsv1.Deployment](services, "shared-router"))
		cluster.SetStatus(pods, fmt.Sprintf(`{observedGeneration: %d, replicas: 1, updatedReplicas: 1}`, pods.Generation))
		Eventually(Live(cluster, internalRouter())).Should(
			HaveField("Status.LastProgress.Time.Time", BeTemporally("~", time.Now(), time.Minute)))
		Eventually(Live(cluster, Platform())).Should(And(HaveCondition("Ready", false, "0 of 1 pods are ready"), HaveCondition("Stalled", false)))
	})

	It("passes up the cause of a mistake in its block", func() {
		setBlock("router", "sharedRouter", `{models: [{name: general, url: "general:8000"}]}`)
		Eventually(Live(cluster, Platform())).Should(BeStalled("router: SemanticRouter kingpost-services/shared-router", "url: must be a URL"))
		setBlock("router", "sharedRouter", `{models: null, routeRefs: [absent]}`)
		Eventually(Live(cluster, Platform())).Should(BeStalled("routeRefs[0]", "absent"))
	})

	It("stalls only its own component while another's resource has its name, and leaves that resource alone", func() {
		namespace := cluster.NewNamespace()
		cluster.MustApply(namespace, `{apiVersion: vllm.ai/v1alpha1, kind: SemanticRouter, metadata: {name: shared-router}, spec: {replicas: 0}}`)
		cluster.Edit(Platform(), `spec: {components: {router: {logLevel: warn, sharedRouter: {namespace: `+namespace+`}}}}`)
		Eventually(rollingOut(Names...)).Should(And(HaveCondition("StreamlineReady", true),
			BeStalled("router: sharedRouter in the namespace "+namespace, "SemanticRouter shared-router: exists and is not Kingpost's")))
		Expect(Fetch(cluster, sharedRouterIn(namespace)).Generation).To(BeEquivalentTo(1))
		Expect(Fetch(cluster, Platform()).Status.Components.Router.Shared).To(BeNil())
		Expect(podSpec("router").Containers[0].Args).To(ContainElement("--log-level=warn"), "the controller is still applied")

		cluster.Edit(sharedRouterIn(namespace), `metadata: {annotations: {kingpost.io/adopt: "true"}}`)
		Eventually(withSharedRouter(namespace)).Should(BeReady())

		By("remembering that namespace while the component is away")
		cluster.Edit(Platform(), `spec: {components: {router: null}}`)
		Eventually(cluster.Gone(internalRouter())).Should(BeTrue())
		cluster.Edit(Platform(), `spec: {components: {router: {managementState: Managed, sharedRouter: {}}}}`)
		Eventually(rollingOut(Names...)).Should(BeStalled("runs in the namespace " + namespace))
		settlePlatform()
		cluster.Remove(sharedRouterIn(namespace))
	})

	It("runs only in a namespace that is safe for it, and does not move", func() {
		setBlock("router", "sharedRouter", `{namespace: `+Home+`}`)
		Eventually(Live(cluster, Platform())).Should(BeStalled("spec.components.router.sharedRouter.namespace: cannot be " + Home))
		setBlock("router", "sharedRouter", `{namespace: mistyped}`)
		Eventually(Live(cluster, Platform())).Should(HaveCondition("Ready", false, "the namespace mistyped does not exist"))
		setBlock("router", "sharedRouter", `{namespace: null}`)
		Eventually(withSharedRouter(services)).Should(BeReady())

		elsewhere := cluster.NewNamespace()
		setBlock("router", "sharedRouter", `{namespace: `+elsewhere+`}`)
		Eventually(Live(cluster, Platform())).Should(BeStalled("runs in the namespace kingpost-services, and its data and keys would not move"))
		Expect(cluster.Gone(sharedRouterIn(elsewhere))()).To(BeTrue())

		By("finding the default namespace made by somebody else")
		namespace := Named[corev1.Namespace]("", services)
		cluster.Edit(namespace, `metadata: {labels: {app.kubernetes.io/managed-by: null}}`)
		DeferCleanup(cluster.Edit, namespace, `metadata: {labels: {app.kubernetes.io/managed-by: kingpost}}`)
		setBlock("router", "sharedRouter", `{namespace: null}`)
		Eventually(Live(cluster, Platform())).Should(BeStalled("the namespace kingpost-services exists, and Kingpost did not create it"))
		setBlock("router", "sharedRouter", `{namespace: kingpost-services}`)
		Eventually(Live(cluster, Platform())).Should(BeReady())
	})

	It("is not mistaken for a tenant's look-alike", func() {
		namespace := cluster.NewNamespace()
		forged := Objects(`{apiVersion: vllm.ai/v1alpha1, kind: SemanticRouter, metadata: {name: shared-router, namespace: ` + namespace + `,
			labels: {app.kubernetes.io/managed-by: kingpost}, annotations: {kingpost.io/owner: Router//default}}, spec: {replicas: 0}}`)[0]
		Expect(cluster.Create(ctx, forged, client.FieldOwner("kingpost"))).To(Succeed())
		setBlock("router", "sharedRouter", oneModel)
		Eventually(withSharedRouter(services)).Should(And(BeReady(), HaveField("Status.Components.Router.Shared.Namespace", services)))
		Expect(Fetch(cluster, sharedRouterIn(namespace)).Generation).To(BeEquivalentTo(1))
	})

	It("is Kafka with TLS and logins, and is not replaced to change its engine", func() {
		setBlock("streamline", "sharedCluster", `{tenantSelector: {}, storage: {size: 5Gi, storageClassName: fast}}`)
		Expect(Fetch(cluster, kafka).Spec).To(And(HaveField("Engine", "Kafka"), HaveField("TLS.Enabled", true),
			HaveField("Authentication.Enabled", true), HaveField("Tenants.NamespaceSelector", metav1.LabelSelector{}),
			HaveField("Storage", streamlinev1.Storage{Size: "5Gi", StorageClassName: new("fast")})))
		Eventually(Live(cluster, Platform())).Should(And(
			HaveCondition("Ready", false, "streamline: StreamlineCluster kingpost-services/shared-kafka"),
			HaveField("Status.Components.Streamline.Shared.Address", "shared-kafka.kingpost-services.svc:9092")))

		uid := Fetch(cluster, kafka).UID
		setBlock("streamline", "patches", `[{target: {kind: StreamlineCluster}, patch: '[{op: replace, path: /spec/engine, value: Streamline}, {op: remove, path: /spec/tenants}]'}]`)
		Eventually(Live(cluster, Platform())).Should(BeStalled("streamline: sharedCluster", "spec.engine cannot be changed"))
		Expect(Fetch(cluster, kafka).UID).To(Equal(uid))
	})

	It("measures the routes of the selected namespaces that no team measures itself, until its block goes", func() {
		chosen, other := cluster.NewNamespace(), cluster.NewNamespace()
		label := func(namespace, value string) {
			cluster.Edit(Named[corev1.Namespace]("", namespace), `metadata: {labels: {measured: `+value+`}}`)
		}
		label(chosen, chosen)
		for _, namespace := range []string{chosen, other} {
			for _, name := range []string{"web", "api"} {
				cluster.MustApply(namespace, `{apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {name: `+name+`},
					spec: {rules: [{host: `+name+`.test, http: {paths: [{path: /, pathType: Prefix, backend: {service: {name: s, port: {number: 80}}}}]}}]}}`)
				DeferCleanup(cluster.Remove, Named[networkingv1.Ingress](namespace, name))
			}
		}
		controller := Fetch(cluster, Controller("traefik-officer"))
		measures := func(routes int) OmegaMatcher { return HaveField("Status.MeasuredTargets", int32(routes)) }

		setBlock("traefikOfficer", "measure", `{namespaceSelector: {matchLabels: {measured: `+chosen+`}}}`)
		Eventually(Live(cluster, metrics)).Should(measures(2))
		Eventually(Live(cluster, Platform())).Should(And(BeReady(), HaveCondition("TraefikOfficerReadingLogs", false, "traefik"),
			HaveCondition("TraefikOfficerSharedReady", true, "http://kingpost-traefik-officer."+Home+".svc:8084/metrics", "2 routes")))
		label(other, chosen)
		Eventually(Live(cluster, metrics)).Should(measures(4))

		cluster.MustApply(other, `{apiVersion: traefikofficer.io/v1alpha1, kind: UrlPerformance, metadata: {name: own}, spec: {targetSelector: {}}}`)
		Eventually(Live(cluster, Named[officerv1.UrlPerformance](other, "own"))).Should(measures(2))
		Eventually(Live(cluster, metrics)).Should(measures(2))
		label(chosen, "null")
		Eventually(Live(cluster, metrics)).Should(And(measures(0), BeReady()))

		By("refusing a team that selects other namespaces")
		cluster.MustApply(other, `{apiVersion: traefikofficer.io/v1alpha1, kind: UrlPerformance, metadata: {name: all}, spec: {targetSelector: {}, namespaceSelector: {}}}`)
		Eventually(Live(cluster, Named[officerv1.UrlPerformance](other, "all"))).Should(And(measures(0), BeStalled("spec.namespaceSelector", "crossNamespaceFrom")))

		setBlock("traefikOfficer", "measure", `{namespaceSelector: {matchExpressions: [{key: a, operator: Is}]}}`)
		Eventually(Live(cluster, Platform())).Should(BeStalled("traefik-officer: UrlPerformance", "spec.namespaceSelector"))
		setBlock("traefikOfficer", "measure", "null")
		Eventually(cluster.Gone(metrics)).Should(BeTrue())
		Eventually(Live(cluster, Platform())).Should(And(BeReady(), HaveField("Status.Components.TraefikOfficer.Shared", BeNil())))
		Expect(Fetch(cluster, controller).Generation).To(Equal(controller.Generation), "the officer never restarted")
	})
})

var _ = It("The Platform counts users' resources that are failing or at risk, and stays Ready", func() {
	namespace := cluster.NewNamespace()
	counts := func(failing, atRisk int32) OmegaMatcher {
		return HaveField("Status.Resources", &platformv1.ResourceCounts{Failing: failing, AtRisk: atRisk})
	}
	Eventually(Live(cluster, Platform())).Should(And(counts(0, 0), HaveCondition("ResourcesFailing", false)))
	cluster.MustApply(namespace, `{apiVersion: vllm.ai/v1alpha1, kind: SemanticRouter, metadata: {name: broken}, spec: {routeRefs: [absent]}}`)
	cluster.MustApply(namespace, `{apiVersion: vllm.ai/v1alpha1, kind: SemanticRouter, metadata: {name: open}, spec: {networkPolicy: {enabled: false}}}`)
	cluster.MustApply(namespace, `{apiVersion: traefikofficer.io/v1alpha1, kind: UrlPerformance, metadata: {name: far}, spec: {targetRef: {name: a, namespace: b}}}`)
	Eventually(Live(cluster, Platform())).Should(And(BeReady(), counts(2, 1),
		HaveCondition("ResourcesFailing", true, "2 failing", "SemanticRouter "+namespace+"/broken (InvalidSpec)", "UrlPerformance "+namespace+"/far"),
		HaveCondition("ResourcesAtRisk", true, "SemanticRouter "+namespace+"/open (Exposed: ")))

	cluster.Edit(Named[routerv1.SemanticRouter](namespace, "broken"), `spec: {routeRefs: null}`)
	setBlock("traefikOfficer", "managementState", "Removed")
	Eventually(Live(cluster, Platform())).Should(counts(0, 1), "nothing keeps a Removed component's status current")
})
