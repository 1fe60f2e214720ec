//go:build integration

package streamline

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	. "kingpost.io/kingpost/tests/internal/harness"
)

func clusterNamed(name string) *streamlinev1.StreamlineCluster {
	return Named[streamlinev1.StreamlineCluster](namespace, name)
}

var _ = Describe("A cluster's engine", func() {
	apply := func(spec string) error {
		return cluster.TryApply(namespace, manifest("StreamlineCluster", "orders", spec))
	}
	live := func() (*streamlinev1.StreamlineCluster, error) { return Live(cluster, clusterNamed("orders"))() }
	brokerImage := func() string {
		return Fetch(cluster, Named[appsv1.StatefulSet](namespace, "orders")).Spec.Template.Spec.Containers[0].Image
	}
	plantClaim := func(annotations string) {
		cluster.MustApply(namespace, `{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data-orders-0,
			labels: {app.kubernetes.io/managed-by: streamline-operator}, annotations: {`+annotations+`}},
			spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 10Gi}}}}`)
	}

	It("is Kafka by default, and stays that whatever the spec says later", func() {
		Expect(apply("")).To(Succeed())
		Expect(brokerImage()).To(HavePrefix("docker.io/apache/kafka:"))
		Expect(Fetch(cluster, claim()).Annotations).To(HaveKeyWithValue("kingpost.io/engine", "Kafka"))

		Expect(apply("image: example.test/own")).To(Succeed())
		Eventually(brokerImage).Should(Equal("example.test/own"))
		Expect(live()).To(HaveField("Status.Engine", "Kafka"))
		Expect(apply("httpPort: 8080")).To(Succeed())
		Eventually(live).Should(BeStalled("spec.httpPort is for the engine Streamline"))
		Expect(apply("engine: Streamline")).To(Succeed())
		Eventually(live).Should(BeStalled("set spec.engine to Kafka"))
		Expect(apply("engine: Kafka")).To(Succeed())
		Eventually(brokerImage).Should(HavePrefix("docker.io/apache/kafka:"))
		Expect(apply("engine: Streamline")).To(MatchError(ContainSubstring("spec.engine cannot be changed")))
	})

	DescribeTable("stalls with the way out, touches nothing, and goes on once corrected", func(marks, wrong, cause, right, engine string) {
		const secured = authenticated + "tls: {enabled: true}, "
		var planted *corev1.PersistentVolumeClaim
		if marks != "" {
			plantClaim(marks + ", kingpost.io/owner: StreamlineCluster/" + namespace + "/orders")
			planted = Fetch(cluster, claim())
		}
		cluster.MustApply(namespace, manifest("StreamlineUser", "app", "clusterRef: orders, authentication: {type: scram-sha-512}"))
		Expect(apply(secured + wrong)).To(Succeed())
		Eventually(live).Should(And(BeStalled(cause), HaveField("Status.Inventory", BeEmpty())))
		Eventually(Live(cluster, Named[streamlinev1.StreamlineUser](namespace, "app"))).Should(BeStalled(cause))
		for _, list := range []client.ObjectList{&corev1.SecretList{}, &corev1.ServiceList{}, &appsv1.StatefulSetList{}} {
			Expect(cluster.List(ctx, list, client.InNamespace(namespace))).To(Succeed())
			Expect(list).To(HaveField("Items", BeEmpty()))
		}
		if planted != nil {
			Expect(Fetch(cluster, claim()).ResourceVersion).To(Equal(planted.ResourceVersion))
		}

		Expect(apply(secured + right)).To(Succeed())
		Eventually(live).Should(And(HaveCondition("Ready", false, "StatefulSet orders"), HaveField("Status.Engine", engine)))
		Expect(Fetch(cluster, claim()).Annotations).To(HaveKeyWithValue("kingpost.io/engine", engine))
	},
		Entry("a Kafka image with no engine", "", "image: apache/kafka", "set spec.engine to Kafka", "image: apache/kafka, engine: Kafka", "Kafka"),
		Entry("Streamline with no image", "", "engine: Streamline", "RELATED_IMAGE_STREAMLINE", "engine: Streamline, image: own", "Streamline"),
		Entry("Kafka on a claim of 0.1", "a: b", "engine: Kafka", "set spec.engine to Streamline", "engine: Streamline, image: own", "Streamline"),
		Entry("Streamline on Kafka's claim", "kingpost.io/engine: Kafka", "engine: Streamline, image: own", "set spec.engine to Kafka", "engine: Kafka", "Kafka"),
	)

	It("keeps Streamline's image when the spec drops it, and when the status is lost", func() {
		Expect(apply("image: example.test/own")).To(Succeed())
		Expect(brokerImage()).To(Equal("example.test/own"))
		Expect(apply("logLevel: warn")).To(Succeed())
		Eventually(Live(cluster, claim())).Should(HaveField("Annotations", HaveKeyWithValue("kingpost.io/default-image", "example.test/own")))
		cluster.Remove(clusterNamed("orders"))
		cluster.Remove(Named[appsv1.StatefulSet](namespace, "orders"))
		Expect(apply("")).To(Succeed())
		Eventually(live).Should(HaveField("Status", And(HaveField("Engine", "Streamline"), HaveField("Image", "example.test/own"))))
		Expect(brokerImage()).To(Equal("example.test/own"))
	})

	Describe("after a restore into another namespace", func() {
		const restored = `kingpost.io/owner: StreamlineCluster/prod/orders, kingpost.io/adopt: "true"`

		It("adopts Streamline's claim, its authority and its users' passwords", func() {
			old := readyBroker(authBuild, authenticated+"tls: {enabled: true}")
			awaitReady(old.user("app", ""))
			var backup []*corev1.Secret
			for _, name := range []string{"orders-admin", "orders-cluster-ca", "app-credentials", "orders-broker-tls", "app-connection"} {
				backup = append(backup, Fetch(cluster, secret(name)))
			}
			Expect(cluster.Delete(ctx, old.resource)).To(Succeed())

			namespace = cluster.NewNamespace()
			plantClaim(restored)
			for _, saved := range backup {
				copied := secret(saved.Name)
				copied.Labels, copied.Annotations, copied.Data = saved.Labels, saved.Annotations, saved.Data
				copied.Annotations["kingpost.io/adopt"] = "true"
				Expect(cluster.Create(ctx, copied)).To(Succeed())
			}
			b := readyBroker(authBuild, authenticated+"tls: {enabled: true}")
			awaitReady(b.user("app", ""))
			Expect(b.as("app").logIn()).To(Succeed())
			for _, saved := range backup[:3] {
				Expect(Fetch(cluster, secret(saved.Name))).To(And(
					HaveField("Data", saved.Data), HaveField("Annotations", HaveKeyWithValue("kingpost.io/owner", ContainSubstring(namespace)))))
			}
			Expect(Fetch(cluster, claim()).Annotations).To(HaveKeyWithValue("kingpost.io/owner", ContainSubstring(namespace)))
		})

		It("adopts the claim of a cluster that still needs an image", func() {
			plantClaim(restored)
			Expect(apply("")).To(Succeed())
			Eventually(live).Should(BeStalled("spec.image"))
			Expect(Fetch(cluster, claim()).Annotations).To(HaveKeyWithValue("kingpost.io/owner", ContainSubstring(namespace)))
		})

		It("says why Kafka's claims cannot be used", func() {
			plantClaim(restored + ", kingpost.io/engine: Kafka")
			Expect(apply("")).To(Succeed())
			Eventually(live).Should(And(BeStalled("addresses of that cluster's voters", "prod/orders"), HaveField("Status.Inventory", BeEmpty())))
			Expect(cluster.Gone(secret("orders-admin"))()).To(BeTrue())
		})

		It("takes no claim that was not handed over, and none of an owner in its own namespace", func() {
			plantClaim("kingpost.io/owner: StreamlineCluster/prod/orders")
			Expect(apply("image: own")).To(Succeed())
			Eventually(live).Should(BeStalled("was made for StreamlineCluster prod/orders", "kingpost.io/adopt=true"))
			plantClaim(`kingpost.io/adopt: "true", kingpost.io/owner: SemanticRouter/` + namespace + "/chat")
			Eventually(live).Should(BeStalled("already belongs to SemanticRouter"))
		})
	})
})
