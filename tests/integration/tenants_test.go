//go:build integration

package integration

import (
	"context"
	"fmt"
	"strconv"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	platformv1 "kingpost.io/kingpost/apis/platform/v1alpha1"
	routerv1 "kingpost.io/kingpost/apis/router/v1alpha1"
	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/pkg/optionalapi"
	"kingpost.io/kingpost/pkg/reconciler"
	. "kingpost.io/kingpost/tests/internal/harness"
)

func streaming(kind, name, spec string) string {
	return fmt.Sprintf(`{apiVersion: streaming.streamlinelabs.dev/v1alpha1, kind: %s, metadata: {name: %s}, spec: {%s}}`, kind, name, spec)
}

// A pass that waits for the webhook takes 30 seconds, so this timeout tells whether another tenant had to wait for one.
const lessThanAHungPass = 20 * time.Second

var _ = Describe("A tenant", func() {
	var namespace string
	expectOthersServed := func() {
		GinkgoHelper()
		other := cluster.NewNamespace()
		newRouter(other, "chat", "", "")
		cluster.MustApply(other, oneBroker)
		Eventually(cluster.Gone(Named[appsv1.Deployment](other, "chat")), lessThanAHungPass).Should(BeFalse())
		Eventually(cluster.Gone(Named[appsv1.StatefulSet](other, "orders")), lessThanAHungPass).Should(BeFalse())
	}
	BeforeEach(func() { namespace = cluster.NewNamespace() })

	It("with a hung webhook holds one worker of each loop, and no other tenant waits for it", func() {
		waiting := cluster.Hang(namespace, "services")
		probe := Objects(`{apiVersion: v1, kind: Service, metadata: {name: probe, namespace: ` + namespace + `}, spec: {ports: [{port: 1}]}}`)[0]
		Eventually(func() error {
			brief, cancel := context.WithTimeout(ctx, time.Second)
			defer cancel()
			return cluster.Create(brief, probe.DeepCopy(), client.DryRunAll)
		}).ShouldNot(Succeed())
		Eventually(waiting).Should(BeZero())
		for i := range 2 * reconciler.Workers {
			newRouter(namespace, fmt.Sprint("r", i), "", "")
			cluster.MustApply(namespace, streaming("StreamlineCluster", fmt.Sprint("c", i), "image: example.test/streamline"))
		}
		Eventually(waiting).Should(BeEquivalentTo(2))
		expectOthersServed()
		Expect(waiting()).To(BeNumerically("<=", 2))
	})

	It("is refused past a limit, and stops no controller", func() {
		// The API server stores this much, and a list of it is deeper than Go decodes.
		const depth = 4996
		rules := strings.Repeat(`{"operator":"OR","conditions":[`, depth) + `{"type":"keyword","name":"k"}` + strings.Repeat(`]}`, depth)
		deep := &routerv1.SemanticRouter{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: "deep"}}
		deep.Spec.Config.Routing = &runtime.RawExtension{Raw: []byte(`{"decisions":[{"name":"d","rules":` + rules + `}]}`)}
		Expect(cluster.Create(ctx, deep)).To(Succeed())
		defer cluster.Remove(deep) // The suite could not list it.
		cluster.MustApply(namespace, streaming("StreamlineCluster", "many", "replicas: 2000000000"))
		var env []string
		for i := range 40 {
			name := fmt.Sprint("large-", i)
			large := Named[corev1.ConfigMap](namespace, name)
			large.Data = map[string]string{"small": "a", "large": strings.Repeat("a", 1_000_000)}
			Expect(cluster.Create(ctx, large)).To(Succeed())
			env = append(env, fmt.Sprintf(`{name: V%d, valueFrom: {configMapKeyRef: {name: %s, key: small}}}`, i, name))
		}
		heavy := newRouter(namespace, "heavy", "", "env: ["+strings.Join(env, ",")+"]")

		Eventually(Live(cluster, deep)).Should(BeStalled("spec.config.routing.decisions[0].rules: is nested more than 64 levels"))
		Eventually(Live(cluster, heavy)).Should(BeStalled("more than the limit of 32 MiB", "ConfigMap large-33"))
		Eventually(Live(cluster, Named[streamlinev1.StreamlineCluster](namespace, "many"))).Should(BeStalled("at most 100"))
		plane.Restart("router")
		expectOthersServed()
	})

	It("has a cluster that works beside more of Kingpost's own Secrets than a resource may refer to", func() {
		for i := range 30 {
			left := Named[corev1.Secret](namespace, fmt.Sprint("left-", i))
			left.Labels, left.Data = map[string]string{"app.kubernetes.io/managed-by": "streamline-operator"}, map[string][]byte{"a": make([]byte, 1_000_000)}
			Expect(cluster.Create(ctx, left)).To(Succeed())
		}
		DeferCleanup(cluster.DeleteAllOf, ctx, &corev1.Secret{}, client.InNamespace(namespace))
		cluster.MustApply(namespace, oneBroker)
		Fetch(cluster, Named[appsv1.StatefulSet](namespace, "orders"))
	})

	DescribeTable("whose pod cannot start keeps only the files that a pod uses, and the newest",
		func(refused bool) {
			cluster.MustApply(namespace, oneBroker)
			set, resource := Named[appsv1.StatefulSet](namespace, "orders"), Named[streamlinev1.StreamlineCluster](namespace, "orders")
			configOf := func() string { return Fetch(cluster, set).Spec.Template.Annotations["kingpost.io/config"] }
			first := configOf()
			if refused {
				cluster.Admit("Validating", namespace, "statefulsets", func(context.Context, admission.Request) admission.Response {
					return admission.Denied("frozen")
				})
				Eventually(func() error { return cluster.Update(ctx, Fetch(cluster, set), client.DryRunAll) }).ShouldNot(Succeed())
			} else {
				template := Fetch(cluster, set).Spec.Template
				template.Spec.Volumes = append(template.Spec.Volumes, corev1.Volume{Name: "data"})
				podOf(namespace, template)
			}
			for port := range 6 {
				cluster.Edit(resource, fmt.Sprintf(`spec: {kafkaPort: %d}`, 2000+port))
				Eventually(Live(cluster, resource)).Should(HaveCondition("Ready", false, "StatefulSet"))
			}
			Eventually(func() ([]corev1.Secret, error) {
				var list corev1.SecretList
				err := cluster.List(ctx, &list, client.InNamespace(namespace))
				return list.Items, err
			}).Should(ConsistOf(HaveField("Name", first), HaveField("Data", HaveKeyWithValue("policy.json", ContainSubstring("2005")))))
		},
		Entry("as its pod is pending", false), Entry("as its StatefulSet is refused", true),
	)

	It("is told who may connect, and a port opens only once no broker lets anonymous clients in", func() {
		router := newRouter(namespace, "chat", "", "")
		Eventually(Live(cluster, router)).Should(HaveCondition("Exposed", false,
			"ports 8801 (envoy-http), 50051 (grpc) can be reached with no login from this namespace;", "the namespaces "+Home+", monitoring"))
		cluster.Edit(router, `spec: {service: {type: NodePort}}`)
		Eventually(Live(cluster, router)).Should(HaveCondition("Exposed", true, "port 8801 (envoy-http) can be reached with no login from anywhere"))
		Eventually(eventsAbout(Fetch(cluster, router))).Should(ContainElement(And(HaveField("Reason", "Exposed"), HaveField("Type", "Warning"))))

		cluster.MustApply(namespace, oneBroker)
		resource := Named[streamlinev1.StreamlineCluster](namespace, "orders")
		closed := HaveCondition("Exposed", false, "port 9092 (kafka) can be reached with no login from this namespace")
		Eventually(Live(cluster, resource)).Should(closed)
		template := Fetch(cluster, Named[appsv1.StatefulSet](namespace, "orders")).Spec.Template
		old := &corev1.Pod{ObjectMeta: template.ObjectMeta, Spec: template.Spec}
		old.Namespace, old.Name, old.Spec.Volumes = namespace, "orders-0", append(old.Spec.Volumes, corev1.Volume{Name: "data"})
		Expect(cluster.Create(ctx, old)).To(Succeed())
		Eventually(Live(cluster, resource)).Should(HaveField("Status.Replicas", int32(1)))

		cluster.Edit(resource, `spec: {authentication: {enabled: true}}`)
		Eventually(Live(cluster, resource)).Should(closed)
		By("losing all knowledge of what that broker was given")
		cluster.Remove(Named[corev1.Secret](namespace, old.Annotations["kingpost.io/config"]))
		plane.Restart("streamline")
		Eventually(Live(cluster, resource)).Should(HaveCondition("Available", false, "is missing or was edited"))
		Consistently(Live(cluster, resource)).Should(closed)
		cluster.Remove(old)
		Eventually(Live(cluster, resource)).Should(HaveCondition("Exposed", false, "port 9092 (kafka) can be reached with a login from anywhere"))
	})

	It("has every sample's pods admitted under a LimitRange", func() {
		cluster.MustApply(namespace, `{apiVersion: v1, kind: LimitRange, metadata: {name: house}, spec: {limits: [
			{type: Container, default: {cpu: 200m, memory: 256Mi}, min: {cpu: 50m, memory: 64Mi}, max: {cpu: 2, memory: 8Gi}}]}}`)
		for _, sample := range []string{"semanticrouter", "semanticrouter-autoscaled", "streamlinecluster", "streamlinecluster-streamline"} {
			cluster.MustApply(namespace, File("config/samples/"+sample+".yaml"))
		}
		cluster.MustApply(namespace, streaming("StreamlineCluster", "bare", ""))
		for _, name := range []string{"chat", "chat-autoscaled"} {
			podOf(namespace, Fetch(cluster, Named[appsv1.Deployment](namespace, name)).Spec.Template)
		}
		var last *corev1.Pod
		for _, name := range []string{"orders", "clicks", "bare"} {
			template := Fetch(cluster, Named[appsv1.StatefulSet](namespace, name)).Spec.Template
			template.Spec.Volumes = append(template.Spec.Volumes, corev1.Volume{Name: "data"})
			last = podOf(namespace, template)
		}
		Expect(last.Spec.Containers[0].Resources.Limits.Memory().String()).To(Equal("1Gi"), "Kafka does not start in 256Mi")
	})

	It("may have any topic but the broker's own", func() {
		apply := func(name string) error {
			return cluster.TryApply(namespace, streaming("StreamlineTopic", "t"+strconv.Itoa(len(name)), "clusterRef: orders, topicName: "+name))
		}
		Expect(apply("__debezium-heartbeat.stock")).To(Succeed())
		Expect(apply("__consumer_offsets_copy")).To(Succeed())
		for _, own := range []string{"__consumer_offsets", "__consumer.offsets", "__transaction_state", "__share_group_state", "__cluster_metadata"} {
			Expect(apply(own)).To(MatchError(ContainSubstring("one of the broker's own topics")))
		}
	})
})

var _ = It("The Platform says when a Prometheus is shut out, and monitoring.from reaches every metrics port", func() {
	const condition = platformv1.ConditionPrometheusShutOut
	theirs, tenant := cluster.NewNamespace(), cluster.NewNamespace()
	cluster.Define(optionalapi.Prometheus)
	prometheus := func(namespace, spec string) {
		Eventually(cluster.TryApply).WithArguments(namespace,
			`{apiVersion: monitoring.coreos.com/v1, kind: Prometheus, metadata: {name: main}, spec: {serviceMonitorSelector: {}, `+spec+`}}`).Should(Succeed())
	}
	prometheus(tenant, "")
	prometheus(theirs, "serviceMonitorNamespaceSelector: {}")
	Eventually(Live(cluster, Platform())).Should(And(BeReady(), HaveCondition(condition, true, theirs+"/main cannot read", "metrics=enabled")))
	Expect(JSON(Fetch(cluster, Platform()).Status)).NotTo(ContainSubstring(tenant), "it scrapes only its own namespace")

	cluster.Edit(Named[corev1.Namespace]("", theirs), `metadata: {labels: {metrics: enabled}}`)
	Eventually(Live(cluster, Platform())).Should(HaveCondition(condition, false, theirs+"/main"))

	cluster.Edit(Platform(), `spec: {monitoring: {from: [{namespaceSelector: {matchLabels: {team: sre}}}]}}`)
	Eventually(rollingOut(Names...)).Should(And(BeReady(), HaveCondition(condition, true, "namespaces with team=sre")))
	for _, name := range Names {
		for _, suffix := range []string{"", "-manager"} {
			policy := Fetch(cluster, Named[networkingv1.NetworkPolicy](Home, "kingpost-"+name+suffix))
			Expect(JSON(policy.Spec.Ingress[0].From)).To(Equal(`[{"namespaceSelector":{"matchLabels":{"team":"sre"}}}]`))
		}
	}
	Expect(podSpec("router").Containers[0].Args).To(ContainElement(HavePrefix("--metrics-from=")))

	cluster.Edit(Platform(), `spec: {monitoring: {from: [{}]}}`)
	Eventually(Live(cluster, Platform())).Should(BeStalled("spec.monitoring.from[0]: give either"))
})
