//go:build integration

package integration

import (
	"context"
	"fmt"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"gomodules.xyz/jsonpatch/v2"
	appsv1 "k8s.io/api/apps/v1"
	autoscalingv1 "k8s.io/api/autoscaling/v1"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	routerv1 "kingpost.io/kingpost/apis/router/v1alpha1"
	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/pkg/optionalapi"
	. "kingpost.io/kingpost/tests/internal/harness"
)

// newRouter applies a router, with more of its metadata and with a spec.
func newRouter(namespace, name, metadata, spec string) *routerv1.SemanticRouter {
	GinkgoHelper()
	cluster.MustApply(namespace, fmt.Sprintf(`{apiVersion: vllm.ai/v1alpha1, kind: SemanticRouter, metadata: {name: %s, %s}, spec: {%s}}`,
		name, metadata, spec))
	return Named[routerv1.SemanticRouter](namespace, name)
}

// settleRouter plays the Deployment controller until a router is Ready and Kingpost is at rest.
func settleRouter(router *routerv1.SemanticRouter) {
	GinkgoHelper()
	Eventually(func() (client.Object, error) {
		plane.RollOut(Named[appsv1.Deployment](router.Namespace, router.Name))
		return Live(cluster, router)()
	}).Should(BeReady())
	cluster.AwaitQuiet(300 * time.Millisecond)
}

var _ = Describe("Another controller", func() {
	var (
		namespace  string
		deployment *appsv1.Deployment
		service    *corev1.Service
	)
	// repairs are the writes to a router's objects. Its own status may follow what others do.
	repairs := func() func() []string {
		return cluster.RequestsFromNow("router", Writes, ` (deployments|services|routes|poddisruptionbudgets)/`)
	}
	BeforeEach(func() {
		namespace = cluster.NewNamespace()
		deployment, service = Named[appsv1.Deployment](namespace, "chat"), Named[corev1.Service](namespace, "chat")
	})

	It("keeps its address, certificate, variable and number of pods, with no write and through an edit", func() {
		cluster.Define(optionalapi.Route)
		router := newRouter(namespace, "chat", "", `service: {type: LoadBalancer}, openshift: {routes: {enabled: true, hostname: chat.example.test}}`)
		route := Fetch(cluster, Untyped(optionalapi.Route, namespace, "chat"))
		settleRouter(router)
		written := repairs()

		autoscaler := Objects(`{apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: {name: theirs, namespace: ` + namespace + `},
			spec: {maxReplicas: 9, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: chat}}}`)[0]
		Expect(cluster.Create(ctx, autoscaler)).To(Succeed())
		Eventually(Live(cluster, router)).Should(HaveCondition("Autoscaling", false, "theirs takes the place of spec.replicas"))
		scale := &autoscalingv1.Scale{Spec: autoscalingv1.ScaleSpec{Replicas: 4}}
		Expect(cluster.SubResource("scale").Update(ctx, deployment, client.WithSubResourceBody(scale), client.FieldOwner("hpa"))).To(Succeed())
		cluster.Edit(service, `spec: {loadBalancerIP: 192.0.2.10}`)
		cluster.Edit(route, `spec: {tls: {certificate: CERT, key: KEY}}`)
		cluster.Edit(deployment, `spec: {template: {spec: {containers: [{name: envoy, env: [{name: STAKATER_TOKEN_SECRET, value: abc}]}]}}}`)
		settleRouter(router)
		Expect(written()).To(BeEmpty())

		expectKept := func() {
			GinkgoHelper()
			settleRouter(router)
			Expect(Fetch(cluster, service).Spec.LoadBalancerIP).To(Equal("192.0.2.10"))
			Expect(JSON(Fetch(cluster, route).Object["spec"])).To(ContainSubstring(`"key":"KEY"`))
			Expect(JSON(Fetch(cluster, deployment).Spec)).To(And(ContainSubstring(`"replicas":4`), ContainSubstring("STAKATER"), Not(ContainSubstring("OTHER"))))
		}
		cluster.Edit(router, `spec: {replicas: 2, service: {http: {port: 80}}, envoy: {timeoutSeconds: 30}}`)
		expectKept()
		By("undoing any other addition")
		cluster.Edit(deployment, `spec: {template: {spec: {containers: [{name: envoy, env: [{name: OTHER, value: abc}]}]}}}`)
		Eventually(func() string { return JSON(Fetch(cluster, deployment).Spec) }).ShouldNot(ContainSubstring("OTHER"))
		expectKept()

		cluster.Remove(autoscaler)
		Eventually(Live(cluster, deployment)).Should(HaveField("Spec.Replicas", HaveValue(BeEquivalentTo(2))))
	})

	It("keeps the fields that the resource's annotation names, until that is removed", func() {
		router := newRouter(namespace, "chat", `annotations: {kingpost.io/ignore-fields: "Service:/spec/sessionAffinity*,
			Deployment:/spec/template/spec/containers/0/resources, Deployment:/spec/template/spec/containers/envoy/image,
			Deployment:/spec/template/spec/containers/router/env,
			Deployment:/spec/template/spec/tolerations/0"}`, "")
		settleRouter(router)
		written := repairs()
		cluster.Edit(service, `spec: {sessionAffinity: ClientIP}`)
		cluster.Edit(deployment, `spec: {template: {spec: {tolerations: [{key: theirs, operator: Exists}],
			containers: [{name: router, env: [{name: A, value: theirs}], resources: {limits: {memory: 9Gi}}}, {name: envoy, image: theirs}]}}}`)
		settleRouter(router)
		Expect(written()).To(BeEmpty())

		cluster.Edit(router, `spec: {image: {tag: next}, env: [{name: A, value: ours}]}`)
		settleRouter(router)
		pod := func() string { return JSON(Fetch(cluster, deployment).Spec.Template.Spec) }
		Expect(pod()).To(And(ContainSubstring(":next"), ContainSubstring("9Gi"), ContainSubstring(`"image":"theirs"`), ContainSubstring(`"key":"theirs"`),
			ContainSubstring(`"value":"theirs"`)))

		cluster.Edit(router, `metadata: {annotations: {kingpost.io/ignore-fields: "Servise:/spec"}}`)
		Eventually(Live(cluster, router)).Should(BeStalled("kingpost.io/ignore-fields", `"Servise:/spec": the kind is not one of`))
		Expect(pod()).To(ContainSubstring("9Gi"))

		cluster.Edit(router, `metadata: {annotations: null}`)
		Eventually(pod).ShouldNot(Or(ContainSubstring("9Gi"), ContainSubstring("theirs")))
		Eventually(Live(cluster, service)).Should(HaveField("Spec.SessionAffinity", corev1.ServiceAffinityNone))
	})

	It("does not make a new LimitRange restart a broker, by a variable that it has set", func() {
		cluster.MustApply(namespace, oneBroker)
		set, resource := Named[appsv1.StatefulSet](namespace, "orders"), Named[streamlinev1.StreamlineCluster](namespace, "orders")
		Eventually(Live(cluster, resource)).Should(HaveCondition("RestartPending", false))
		cluster.Edit(set, `spec: {template: {spec: {containers: [{name: broker, env: [{name: STAKATER_A_SECRET, value: abc}]}]}}}`)
		cluster.SetStatus(set, `{replicas: 1}`)
		cluster.AwaitQuiet(300 * time.Millisecond)
		before := Fetch(cluster, set).Spec.Template
		cluster.MustApply(namespace, `{apiVersion: v1, kind: LimitRange, metadata: {name: house}, spec: {limits: [{type: Container, default: {memory: 64Mi}}]}}`)
		Eventually(Live(cluster, resource)).Should(HaveCondition("RestartPending", true))
		Expect(Fetch(cluster, set).Spec.Template).To(BeComparableTo(before))

		By("losing the pod, whose successor the LimitRange would refuse")
		cluster.SetStatus(set, `{replicas: 0}`)
		Eventually(Live(cluster, resource)).Should(HaveCondition("RestartPending", false))
	})

	It("cannot make Kingpost replace a Service, by a webhook that comes later", func() {
		router := newRouter(namespace, "chat", "", `service: {type: LoadBalancer}`)
		settleRouter(router)
		before := Fetch(cluster, service)
		remove := cluster.Admit("Mutating", namespace, "services", func(context.Context, admission.Request) admission.Response {
			return admission.Patched("", jsonpatch.NewOperation("add", "/spec/loadBalancerClass", "example.test/nlb"))
		})
		Eventually(func() error { return cluster.Update(ctx, Fetch(cluster, service), client.DryRunAll) }).ShouldNot(Succeed())
		cluster.Edit(router, `spec: {service: {http: {port: 80}}}`)
		Eventually(Live(cluster, router)).Should(BeStalled("Service chat", "loadBalancerClass", "it is not replaced"))
		cluster.AwaitQuiet(300 * time.Millisecond)
		Consistently(repairs()).Should(BeEmpty())
		Expect(Fetch(cluster, service)).NotTo(Replace(before))
		remove()
	})
})

var _ = Describe("A router and a cluster of one name", func() {
	const refusal = "give one of the two resources another name"
	runs := func(namespace, name string) (router, broker bool) {
		return !cluster.Gone(Named[appsv1.Deployment](namespace, name))(), !cluster.Gone(Named[appsv1.StatefulSet](namespace, name))()
	}

	It("have one winner each time that they come together, and the other says why and makes no write", func() {
		var namespaces []string
		for range 10 {
			namespace := cluster.NewNamespace()
			namespaces = append(namespaces, namespace)
			newRouter(namespace, "orders", "", "")
			cluster.MustApply(namespace, oneBroker)
		}
		for _, namespace := range namespaces {
			Eventually(func() bool { router, broker := runs(namespace, "orders"); return router != broker }).Should(BeTrue())
			if router, _ := runs(namespace, "orders"); router {
				Eventually(Live(cluster, Named[streamlinev1.StreamlineCluster](namespace, "orders"))).Should(BeStalled("SemanticRouter", refusal))
			} else {
				Eventually(Live(cluster, Named[routerv1.SemanticRouter](namespace, "orders"))).Should(BeStalled("StreamlineCluster", refusal))
			}
		}
		cluster.AwaitQuiet(time.Second)
		Consistently(cluster.RequestsFromNow("", Writes, ` services/`), "2s").Should(BeEmpty())
	})

	It("stop stalling each other if each has one of the objects", func() {
		namespace := cluster.NewNamespace()
		cluster.MustApply(namespace, `{apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, metadata: {name: orders,
			labels: {app.kubernetes.io/managed-by: streamline-operator}, annotations: {kingpost.io/owner: StreamlineCluster/`+namespace+`/orders}},
			spec: {podSelector: {}}}`)
		router := newRouter(namespace, "orders", "", "")
		Eventually(Live(cluster, router)).Should(BeStalled("NetworkPolicy orders"))
		cluster.MustApply(namespace, oneBroker)
		settleRouter(router)
	})
})
