//go:build integration

package integration

import (
	"encoding/json"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	appsv1 "k8s.io/api/apps/v1"
	autoscalingv1 "k8s.io/api/autoscaling/v1"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	routerv1 "kingpost.io/kingpost/apis/router/v1alpha1"
	"kingpost.io/kingpost/pkg/optionalapi"
	. "kingpost.io/kingpost/tests/internal/harness"
)

// chat is a SemanticRouter of that name, in a namespace of its own.
type chat struct {
	*routerv1.SemanticRouter
	deployment *appsv1.Deployment
}

func newChat(spec string) chat {
	GinkgoHelper()
	namespace := cluster.NewNamespace()
	cluster.MustApply(namespace, `{apiVersion: vllm.ai/v1alpha1, kind: SemanticRouter, metadata: {name: chat}, spec: {`+spec+`}}`)
	return chat{Named[routerv1.SemanticRouter](namespace, "chat"), Named[appsv1.Deployment](namespace, "chat")}
}

func (c chat) edit(spec string) {
	GinkgoHelper()
	cluster.Edit(c.SemanticRouter, `spec: {`+spec+`}`)
}

func (c chat) live() (*routerv1.SemanticRouter, error) { return Live(cluster, c.SemanticRouter)() }

func (c chat) rolledOut() (*routerv1.SemanticRouter, error) {
	plane.RollOut(c.deployment)
	return c.live()
}

func (c chat) generation() int64 { return Fetch(cluster, c.deployment).Generation }

func (c chat) object(kind schema.GroupVersionKind) *unstructured.Unstructured {
	return Untyped(kind, c.Namespace, c.Name)
}

func specOf(obj *unstructured.Unstructured) ([]byte, error) { return json.Marshal(obj.Object["spec"]) }

const everyWayIn = `ingress: {enabled: true, hosts: [{host: chat.example.test, paths: [{}]}]}, gateway: {existingRef: {name: edge, namespace: gateways}},
	openshift: {routes: {enabled: true, hostname: chat.apps.test}}`

var _ = Describe("A SemanticRouter's", func() {
	It("features each have an object, which is repaired, and which goes when the feature is turned off", func() {
		for _, kind := range []schema.GroupVersionKind{optionalapi.Route, optionalapi.HTTPRoute, optionalapi.ServiceMonitor} {
			cluster.Define(kind)
		}
		c := newChat(everyWayIn + `, autoscaling: {enabled: true}, config: {semantic_cache: {backend_type: qdrant, qdrant: {host: h, api_key: k}}}`)
		Eventually(c.rolledOut).Should(And(BeReady(), HaveField("Status.Inventory", HaveLen(13))))
		podOf(c.Namespace, Fetch(cluster, c.deployment).Spec.Template)
		cluster.AwaitQuiet(300 * time.Millisecond)
		Consistently(cluster.RequestsFromNow("router")).Should(BeEmpty())
		before := Fetch(cluster, c.SemanticRouter).Status.Inventory
		expectRepairsOfOneWrite("router", before)

		c.edit(`ingress: {enabled: false}, gateway: null, openshift: {routes: {enabled: false}}, autoscaling: {enabled: false}, config: null,
			service: {metrics: {enabled: false}}, networkPolicy: {enabled: false}, serviceAccount: {create: false}, persistence: {enabled: false}`)
		Eventually(c.rolledOut).Should(And(BeReady(), HaveField("Status.Inventory", HaveLen(5)), HaveField("Status.GatewayMode", "standalone"), HaveField("Status.OpenShiftFeatures", BeNil())))
		for _, entry := range before {
			gone := cluster.Gone(Untyped(schema.FromAPIVersionAndKind(entry.APIVersion, entry.Kind), entry.Namespace, entry.Name))()
			Expect(gone).To(Equal(entry.Kind != "Service" && entry.Kind != "Deployment"), entry.Kind)
		}
	})

	It("routes lead to Envoy, and status has what became of them", func() {
		c := newChat(everyWayIn)
		Eventually(c.rolledOut).Should(And(BeStalled("spec.openshift.routes: the cluster does not serve the kind Route.route.openshift.io"),
			HaveCondition("Available", true), HaveField("Status.OpenShiftFeatures.RoutesEnabled", false), HaveField("Status.GatewayMode", "standalone")))
		cluster.Define(optionalapi.Route)
		Eventually(c.live).Should(And(BeStalled("spec.gateway", "HTTPRoute"), HaveField("Status.OpenShiftFeatures", Equal(&routerv1.OpenShiftFeatures{RoutesEnabled: true, RouteHostname: "chat.apps.test"}))))
		cluster.Define(optionalapi.HTTPRoute)
		Eventually(c.live).Should(And(BeReady(), HaveCondition("RoutesAccepted", false, "nothing has accepted"), HaveField("Status.GatewayMode", "gateway-integration")))

		Expect(Fetch(cluster, c.deployment).Spec.Template.Spec.Containers).To(ContainElement(HaveField("Name", "envoy")))
		Expect(specOf(Fetch(cluster, c.object(optionalapi.Route)))).To(MatchYAML(
			`{host: chat.apps.test, to: {kind: Service, name: chat}, port: {targetPort: envoy-http}, tls: {termination: edge, insecureEdgeTerminationPolicy: Redirect}}`))
		Expect(specOf(Fetch(cluster, c.object(optionalapi.HTTPRoute)))).To(MatchYAML(`{parentRefs: [{name: edge, namespace: gateways}],
  rules: [{matches: [{path: {type: PathPrefix, value: /v1}}], backendRefs: [{name: chat, port: 8801}], timeouts: {request: 0s}}]}`))
		ingress := Named[networkingv1.Ingress](c.Namespace, "chat")
		Expect(Fetch(cluster, ingress).Spec.Rules[0].HTTP.Paths[0].Backend.Service.Port.Number).To(BeEquivalentTo(8801))
		c.edit(`ingress: {annotations: {added: later}}`)
		Eventually(Live(cluster, ingress)).Should(HaveField("Annotations", HaveKeyWithValue("added", "later")))

		cluster.SetStatus(c.object(optionalapi.Route), `ingress: [{host: chat.apps.test, conditions: [{type: Admitted, status: "True"}]}]`)
		cluster.SetStatus(c.object(optionalapi.HTTPRoute), `parents: [{conditions: [{type: Accepted, status: "False", message: the listener allows no such namespace}]}]`)
		Eventually(c.live).Should(BeStalled("spec.gateway: HTTPRoute chat was refused: the listener allows no such namespace"))
		cluster.SetStatus(c.object(optionalapi.HTTPRoute), `parents: [{conditions: [{type: Accepted, status: "True"}]}]`)
		Eventually(c.live).Should(And(BeReady(), HaveCondition("RoutesAccepted", true)))
	})

	It("pods are not taken for OpenShift's because Routes cannot be listed", func() {
		cluster.Define(optionalapi.Route)
		role := Fetch(cluster, Named[rbacv1.ClusterRole]("", "kingpost-router"))
		restore := func() { cluster.Set(role.DeepCopy(), "/rules", JSON(role.Rules)) }
		DeferCleanup(restore)
		var rules []rbacv1.PolicyRule
		for _, rule := range role.Rules {
			if rule.APIGroups[0] != optionalapi.Route.Group {
				rules = append(rules, rule)
			}
		}
		cluster.Set(role.DeepCopy(), "/rules", JSON(rules))
		Eventually(may).WithArguments("router", "list", "routes.route.openshift.io", "", "").Should(BeFalse())
		c := newChat(``)
		Eventually(c.rolledOut).Should(HaveCondition("Ready", false, "Route", "forbidden"))
		Expect(Fetch(cluster, c.deployment).Spec.Template.Spec.SecurityContext.RunAsUser).To(HaveValue(BeEquivalentTo(1000)))
		restore()
		Eventually(c.rolledOut).WithTimeout(90 * time.Second).Should(BeReady())
	})

	It("ServiceMonitor follows the Platform's settings", func() {
		cluster.Define(optionalapi.ServiceMonitor)
		c := newChat(``)
		monitor := Fetch(cluster, c.object(optionalapi.ServiceMonitor))
		DeferCleanup(settlePlatform)
		follow := func(monitoring string) {
			cluster.Edit(Platform(), `spec: {monitoring: `+monitoring+`}`)
			Eventually(rollingOut(Names...)).Should(BeReady())
			restartAsRendered("router")
		}
		follow(`{labels: {release: own}, interval: 1m}`)
		Eventually(Live(cluster, monitor)).Should(WithTransform(specOf, ContainSubstring(`[{"interval":"1m","port":"metrics"},{"interval":"1m","port":"envoy-metrics"},{"interval":"1m","port":"usage-metrics"}]`)))
		Expect(Fetch(cluster, monitor).GetLabels()).To(HaveKeyWithValue("release", "own"))
		follow(`{managementState: Removed, labels: null}`)
		Eventually(cluster.Gone(monitor)).Should(BeTrue())
	})

	It("scale subresource works from an empty spec, and a restart by hand is left alone", func() {
		c := newChat(``)
		Eventually(c.rolledOut).Should(BeReady())
		scale := &autoscalingv1.Scale{}
		Expect(cluster.SubResource("scale").Get(ctx, c.SemanticRouter, scale)).To(Succeed())
		Expect(scale).To(And(HaveField("Spec.Replicas", int32(1)), HaveField("Status.Replicas", int32(1)), HaveField("Status.Selector", ContainSubstring("instance=chat"))))
		scale.Spec.Replicas = 3
		Expect(cluster.SubResource("scale").Update(ctx, c.SemanticRouter, client.WithSubResourceBody(scale))).To(Succeed())
		Eventually(c.rolledOut).Should(And(BeReady(), HaveField("Status.ReadyReplicas", int32(3))))

		requests := cluster.RequestsFromNow("router", `^patch deployments`)
		cluster.Edit(c.deployment.DeepCopy(), `spec: {template: {metadata: {annotations: {kubectl.kubernetes.io/restartedAt: now}}}}`)
		Consistently(requests).Should(BeEmpty())
	})

	It("spec is never written, so a false stays false", func() {
		c := newChat(`config: {semantic_cache: {enabled: false}, prompt_guard: {enabled: false, use_cpu: false}, observability: {tracing: {enabled: true, exporter: {insecure: false}}}}`)
		Eventually(c.rolledOut).Should(And(BeReady(), HaveField("Generation", int64(1)), HaveField("Finalizers", BeEmpty()), HaveCondition("SettingsInEffect", true)))
		Expect(c.files()).To(HaveKeyWithValue("config.yaml", And(
			MatchRegexp(`semantic_cache:\s+enabled: false`), MatchRegexp(`prompt_guard:\s+enabled: false\s+use_cpu: false`), ContainSubstring("insecure: false"))))
		c.edit(`config: {prompt_guard: {enabled: true}}`)
		Eventually(c.rolledOut).Should(And(HaveCondition("Ready", true, "some settings do nothing"), HaveCondition("SettingsInEffect", false, "spec.config.prompt_guard: it guards nothing")))
	})

	DescribeTable("name may be", func(name string) {
		namespace := cluster.NewNamespace()
		cluster.MustApply(namespace, `{apiVersion: v1, kind: ServiceAccount, metadata: {name: default}}`)
		cluster.MustApply(namespace, `{apiVersion: vllm.ai/v1alpha1, kind: SemanticRouter, metadata: {name: "`+name+`"},
			spec: {replicas: 2, ingress: {enabled: true, hosts: [{paths: [{}]}]}, config: {observability: {tracing: {enabled: true}}}}}`)
		c := chat{Named[routerv1.SemanticRouter](namespace, name), Named[appsv1.Deployment](namespace, name)}
		Eventually(c.rolledOut).Should(BeReady())
		podOf(namespace, Fetch(cluster, c.deployment).Spec.Template)
	}, Entry("default", "default"), Entry("a word of YAML's", "null"), Entry("63 characters long", "a23456789-123456789-123456789-123456789-123456789-123456789-123"))

	It("status says that models are downloading, why that failed, and which revisions the ready pod has", func() {
		c := newChat(`config: {semantic_cache: {}}`)
		d := Fetch(cluster, c.deployment)
		d.Status = appsv1.DeploymentStatus{ObservedGeneration: d.Generation, Replicas: 1, UpdatedReplicas: 1}
		Expect(cluster.Status().Update(ctx, d)).To(Succeed())
		c.bind("20Gi")
		pod := podOf(c.Namespace, d.Spec.Template)
		step := func(state corev1.ContainerState) {
			pod.Status.InitContainerStatuses = []corev1.ContainerStatus{{Name: pod.Spec.InitContainers[0].Name, State: state}}
			Expect(cluster.Status().Update(ctx, pod)).To(Succeed())
		}
		step(corev1.ContainerState{Running: &corev1.ContainerStateRunning{}})
		Eventually(c.live).Should(And(HaveCondition("Reconciling", true, "downloading models"), HaveField("Status.Conditions", ContainElement(HaveField("Reason", "DownloadingModels")))))
		step(corev1.ContainerState{Terminated: &corev1.ContainerStateTerminated{Reason: "OOMKilled", ExitCode: 137}})
		Eventually(c.live).Should(HaveCondition("Ready", false, "container download-models was killed for lack of memory"))
		pod.Status.Conditions = []corev1.PodCondition{{Type: corev1.PodReady, Status: corev1.ConditionTrue}}
		step(corev1.ContainerState{Terminated: &corev1.ContainerStateTerminated{Message: "org/model unknown\n"}})
		Eventually(c.live).Should(HaveField("Status.Models", ConsistOf(routerv1.ModelStatus{Name: "org/model", Revision: "unknown", Pods: 1})))
	})
})
