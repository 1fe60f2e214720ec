//go:build integration

package streamline

import (
	"syscall"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	. "kingpost.io/kingpost/tests/internal/harness"
)

func claim() *corev1.PersistentVolumeClaim {
	return Named[corev1.PersistentVolumeClaim](namespace, "data-orders-0")
}

func claimSize() string { return Fetch(cluster, claim()).Spec.Resources.Requests.Storage().String() }

var _ = Describe("A StreamlineCluster", func() {
	It("yields its objects, goes through its phases, and reports what the broker says", func() {
		b := newBroker("orders", defaultBuild, "")
		b.SetDown(true)
		Eventually(b.Live).Should(And(HaveCondition("Ready", false, "StatefulSet orders"), BeInPhase("Pending"), HaveField("Status.BrokerEndpoints", BeEmpty())))
		Expect(Fetch(cluster, Named[corev1.Service](namespace, "orders-headless")).Spec.ClusterIP).To(Equal("None"))
		Expect(Fetch(cluster, Named[corev1.Service](namespace, "orders")).Labels).To(HaveKeyWithValue("app.kubernetes.io/managed-by", "streamline-operator"))
		Expect(JSON(Fetch(cluster, Named[networkingv1.NetworkPolicy](namespace, "orders")).Spec)).To(And(ContainSubstring(`"port":9404`), Not(ContainSubstring(`"port":9094`))))

		b.SetDown(false)
		Eventually(b.Live).Should(And(BeReady(), BeInPhase("Running"), HaveCondition("Degraded", false), HaveField("Status", And(
			HaveField("ReadyReplicas", int32(1)), HaveField("LeaderID", Not(BeNil())), HaveField("BootstrapServers", HavePrefix("orders."+namespace+".svc:")),
			HaveField("BrokerEndpoints", ConsistOf(HavePrefix("orders-0.orders-headless."+namespace+".svc:")))))))
		b.With(func() { // The node stands still.
			cluster.Edit(b.resource, `spec: {logLevel: error}`)
			Eventually(b.Live).Should(And(HaveCondition("Progressing", true), BeInPhase("Upgrading")))
		})
		Eventually(b.Live).Should(And(BeReady(), BeInPhase("Running")))

		cluster.Edit(b.resource, `spec: {replicas: 3}`)
		Eventually(b.Live).Should(And(BeStalled("spec.replicas is 3", "engine: Kafka"), HaveCondition("Available", true), HaveCondition("Degraded", true), BeInPhase("Running")))
		Expect(Fetch(cluster, b.Set).Spec.Replicas).To(HaveValue(BeEquivalentTo(1)))
		Expect(b.Starts()).To(Equal(2))
	})

	DescribeTable("that is given more storage and a new log level", func(class, expands, size string, outcome OmegaMatcher) {
		cluster.MustApply("", `{apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: `+class+`}, provisioner: example.test/none, allowVolumeExpansion: `+expands+`}`)
		b := readyBroker(defaultBuild, "storage: {size: 10Gi, storageClassName: "+class+"}")
		original := Fetch(cluster, claim())
		cluster.SetStatus(claim(), `{phase: Bound, capacity: {storage: 10Gi}}`)
		cluster.Edit(b.resource, `spec: {storage: {size: 25Gi}, logLevel: error}`)
		Eventually(b.Starts).Should(Equal(2))
		Eventually(b.Live).Should(And(outcome, HaveCondition("Available", true)))
		Expect(claimSize()).To(Equal(size))
		cluster.SetStatus(claim(), `{capacity: {storage: `+size+`}}`)

		cluster.Edit(b.resource, `spec: {storage: {size: 5Gi, storageClassName: other}}`)
		Eventually(b.Live).Should(BeStalled("spec.storage.size is 5Gi", "cannot shrink", `storageClassName is "other"`))
		cluster.Edit(b.resource, `spec: {storage: null}`)
		Eventually(b.Live).Should(BeReady())
		Expect(Fetch(cluster, claim())).To(And(Not(Replace(original)), HaveField("OwnerReferences", BeEmpty())))
		Expect(claimSize()).To(Equal(size))
		Expect(b.Starts()).To(Equal(2))
	},
		Entry("grows its claim", "elastic", "true", "25Gi", HaveCondition("Reconciling", true, "growing to 25Gi")),
		Entry("or says why not", "rigid", "false", "10Gi", BeStalled(`"rigid" does not have allowVolumeExpansion`)),
	)

	It("does not mount another's claim until it is handed over", func() {
		cluster.MustApply(namespace, `{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data-orders-0},
			spec: {accessModes: [ReadWriteOncePod], storageClassName: theirs, resources: {requests: {storage: 30Gi}}}}`)
		b := newBroker("orders", defaultBuild, "")
		Eventually(b.Live).Should(BeStalled("PersistentVolumeClaim data-orders-0", "kingpost.io/adopt=true"))
		Expect(cluster.Gone(b.Set)()).To(BeTrue())
		cluster.Edit(claim(), `metadata: {annotations: {kingpost.io/adopt: "true"}}`)
		Eventually(b.Live).Should(BeReady())
		Expect(claimSize()).To(Equal("30Gi"))
	})

	It("restarts for a value that its environment refers to, and for nothing that is wrong", func() {
		putSecret("tuning", map[string]string{"level": "1"})
		b := readyBroker(defaultBuild, "env: [{name: LEVEL, valueFrom: {secretKeyRef: {name: tuning, key: level}}}]")
		putSecret("tuning", map[string]string{"level": "2"})
		Eventually(b.Starts).Should(Equal(2))
		cluster.Remove(secret("tuning"))
		Eventually(b.Live).Should(And(BeStalled("spec.env[0].valueFrom.secretKeyRef: there is no Secret tuning"), HaveCondition("Available", true)))
		cluster.Edit(b.resource, `spec: {env: [{name: STREAMLINE_LISTEN_ADDR, value: "0.0.0.0:1"}]}`)
		Eventually(b.Live).Should(BeStalled("spec.env[0]: STREAMLINE_LISTEN_ADDR"))
		cluster.Edit(b.resource, `spec: {authentication: {enabled: true}}`)
		Eventually(b.Live).Should(BeStalled("spec.env[0]", "lets in clients that the spec would refuse"))
		b.readyTopic("meanwhile", "")
		Expect(b.Starts()).To(Equal(2))
	})

	It("waits with a change until its pod is deleted, if told to", func() {
		b := readyBroker(authBuild, authenticated+"updateStrategy: {type: OnDelete}")
		user := b.user("app", "")
		Eventually(b.Live).Should(And(BeStalled("until the pod orders-0 is deleted"), HaveCondition("Available", true)))
		Eventually(Live(cluster, user)).Should(BeStalled("until the pod orders-0 is deleted"))
		b.readyTopic("meanwhile", "")
		b.Restart(syscall.SIGINT)
		awaitReady(user)
		Eventually(b.Live).Should(BeReady())
		configs := func() (names []string) {
			var all corev1.SecretList
			Expect(cluster.List(ctx, &all, client.InNamespace(namespace), client.MatchingLabels{"app.kubernetes.io/component": "broker"})).To(Succeed())
			for _, s := range all.Items {
				names = append(names, s.Name)
			}
			return names
		}
		Eventually(configs).Should(HaveLen(1), "the old pod's is pruned")
	})
})
