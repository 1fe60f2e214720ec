package integration

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	routerv1 "kingpost.io/kingpost/apis/router/v1alpha1"
	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	. "kingpost.io/kingpost/tests/internal/harness"
)

var _ = Describe("A StreamlineCluster", func() {
	var (
		namespace string
		orders    *streamlinev1.StreamlineCluster
	)
	rolledOut := func() (*streamlinev1.StreamlineCluster, error) {
		if set, err := Live(cluster, Named[appsv1.StatefulSet](namespace, "orders"))(); err == nil {
			set.Status = appsv1.StatefulSetStatus{ObservedGeneration: set.Generation, Replicas: 1, UpdatedReplicas: 1, ReadyReplicas: 1}
			_ = cluster.Status().Update(ctx, set) // The poll tries again after a conflict.
		}
		return Live(cluster, orders)()
	}
	BeforeEach(func() {
		namespace = cluster.NewNamespace()
		orders = Named[streamlinev1.StreamlineCluster](namespace, "orders")
		cluster.MustApply(namespace, File("config/samples/streamlinecluster.yaml"))
	})

	It("yields its StatefulSet and Services, and goes through its phases", func() {
		Eventually(Live(cluster, orders)).Should(And(HaveCondition("Ready", false, "StatefulSet orders"), BeInPhase("Pending"), HaveField("Status.BrokerEndpoints", BeEmpty())))
		Expect(Fetch(cluster, Named[corev1.Service](namespace, "orders-headless")).Spec.ClusterIP).To(Equal("None"))
		Expect(Fetch(cluster, Named[corev1.Service](namespace, "orders")).Labels).To(HaveKeyWithValue("app.kubernetes.io/managed-by", "streamline-operator"))

		Eventually(rolledOut).Should(And(BeReady(), BeInPhase("Running"), HaveCondition("Degraded", false),
			HaveField("Status.BrokerEndpoints", ConsistOf("orders-0.orders-headless."+namespace+".svc:9092"))))
		cluster.Edit(orders, `spec: {logLevel: debug}`)
		Eventually(Live(cluster, orders)).Should(And(HaveCondition("Progressing", true), BeInPhase("Upgrading")))
		Eventually(rolledOut).Should(BeReady())
	})

	It("runs one broker when asked for three, and says so", func() {
		cluster.Edit(orders, `spec: {replicas: 3}`)
		Eventually(rolledOut).Should(And(BeStalled("spec.replicas is 3", "cannot replicate"), HaveCondition("Available", true), HaveCondition("Degraded", true), BeInPhase("Running")))
		Expect(Fetch(cluster, Named[appsv1.StatefulSet](namespace, "orders")).Spec.Replicas).To(HaveValue(BeEquivalentTo(1)))
	})

	It("refuses a change of storage, which its StatefulSet could not take", func() {
		for _, storage := range []string{"storage: {size: 50Gi, storageClassName: standard}", ""} {
			Expect(cluster.TryApply(namespace, `{apiVersion: streaming.streamlinelabs.dev/v1alpha1, kind: StreamlineCluster, metadata: {name: orders}, spec: {`+storage+`}}`)).
				To(MatchError(ContainSubstring("storage cannot be changed")))
		}
	})

	It("does not mount another's claim until it is handed over", func() {
		cluster.MustApply(namespace, `{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data-second-0},
			spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 10Gi}}}}`)
		cluster.MustApply(namespace, `{apiVersion: streaming.streamlinelabs.dev/v1alpha1, kind: StreamlineCluster, metadata: {name: second}}`)
		Eventually(Live(cluster, Named[streamlinev1.StreamlineCluster](namespace, "second"))).Should(BeStalled("PersistentVolumeClaim data-second-0", "kingpost.io/adopt=true"))
		set := Named[appsv1.StatefulSet](namespace, "second")
		Expect(cluster.Gone(set)()).To(BeTrue())
		cluster.Edit(Named[corev1.PersistentVolumeClaim](namespace, "data-second-0"), `metadata: {annotations: {kingpost.io/adopt: "true"}}`)
		Fetch(cluster, set)
	})

	It("keeps its Service from a SemanticRouter of the same name", func() {
		Eventually(rolledOut).Should(BeReady())
		cluster.MustApply(namespace, `{apiVersion: vllm.ai/v1alpha1, kind: SemanticRouter, metadata: {name: orders}}`)
		Eventually(Live(cluster, Named[routerv1.SemanticRouter](namespace, "orders"))).
			Should(BeStalled("Service orders: already belongs to StreamlineCluster " + namespace + "/orders"))
	})
})
