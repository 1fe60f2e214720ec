//go:build integration

package streamline

import (
	"fmt"
	"syscall"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/twmb/franz-go/pkg/kmsg"
	corev1 "k8s.io/api/core/v1"
	eventsv1 "k8s.io/api/events/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	. "kingpost.io/kingpost/tests/internal/harness"
)

func createByHand(b *broker, name string, partitions int32) {
	GinkgoHelper()
	Expect(b.anonymous().ask(&kmsg.CreateTopicsRequest{TimeoutMillis: 5000, Topics: []kmsg.CreateTopicsRequestTopic{{
		Topic: name, NumPartitions: partitions, ReplicationFactor: 1, Configs: []kmsg.CreateTopicsRequestTopicConfig{{Name: "retention.ms", Value: new("-1")}},
	}}})).NotTo(BeNil())
	Expect(b.anonymous().partitions()).To(HaveKey(name))
}

func deleteByHand(b *broker, name string) {
	GinkgoHelper()
	Expect(b.anonymous().ask(&kmsg.DeleteTopicsRequest{TopicNames: []string{name}, Topics: []kmsg.DeleteTopicsRequestTopic{{Topic: &name}}})).NotTo(BeNil())
}

// warningsAbout returns the reasons of the Warning Events about an object.
func warningsAbout(obj client.Object) (reasons []string, err error) {
	var list eventsv1.EventList
	err = cluster.List(ctx, &list, client.InNamespace(namespace))
	for _, event := range list.Items {
		if event.Type == corev1.EventTypeWarning && event.Regarding.Name == obj.GetName() {
			reasons = append(reasons, event.Reason)
		}
	}
	return reasons, err
}

// acknowledgeLoss expects a topic to have exactly one.
func acknowledgeLoss(topic *streamlinev1.StreamlineTopic) {
	GinkgoHelper()
	losses := Fetch(cluster, topic).Status.Losses
	Expect(losses).To(ConsistOf(HaveField("Reason", "TopicRecreated")))
	cluster.Edit(topic, `metadata: {annotations: {kingpost.io/acknowledge-loss: "`+losses[0].ID+`"}}`)
	Eventually(Live(cluster, topic)).Should(And(BeReady(), HaveField("Status.Losses", BeEmpty()), Not(HaveCondition("DataLost", true))))
}

func removeAll(topics ...*streamlinev1.StreamlineTopic) {
	GinkgoHelper()
	for _, topic := range topics {
		cluster.Remove(topic)
	}
	for _, topic := range topics {
		Eventually(cluster.Gone(topic)).Should(BeTrue())
	}
}

var _ = Describe("A StreamlineTopic", func() {
	It("waits for its cluster, is created with the defaults, grows, is repaired and is deleted", func() {
		cluster.MustApply(namespace, manifest("StreamlineTopic", "clicks", "clusterRef: orders"))
		clicks := Named[streamlinev1.StreamlineTopic](namespace, "clicks")
		Eventually(Live(cluster, clicks)).Should(And(HaveCondition("Reconciling", true, "there is no StreamlineCluster orders"), BeInPhase("Pending")))
		b := readyBroker(defaultBuild, "")
		Eventually(Live(cluster, clicks)).Should(And(BeReady(), BeInPhase("Ready"), HaveField("Status", And(
			HaveField("Ready", true), HaveField("Partitions", int32(3)), HaveField("ReplicationFactor", int32(1)),
			HaveField("PartitionAssignments", HaveLen(3)), HaveField("Config", HaveKeyWithValue("retention.ms", "604800000"))))))

		Expect(b.anonymous().write("clicks", numbered(0, 5))).To(Succeed())
		cluster.Edit(clicks, `spec: {partitions: 5}`)
		Eventually(Live(cluster, clicks)).Should(And(BeReady(), HaveField("Status.Partitions", int32(5))))
		Expect(b.anonymous().partitions()).To(HaveKeyWithValue("clicks", 5))
		Expect(b.anonymous().read("clicks", 0, 5)).To(HaveLen(5))

		deleteByHand(b, "clicks")
		Eventually(b.calls).WithArguments("CreateTopics").Should(BeEquivalentTo(2))
		Eventually(b.anonymous().partitions).Should(HaveKeyWithValue("clicks", 5))
		Eventually(Live(cluster, clicks)).Should(And(BeStalled("its earlier records are gone"), HaveCondition("Available", true)))
		Eventually(warningsAbout).WithArguments(clicks).Should(ContainElement("DataLost"))
		acknowledgeLoss(clicks)

		cluster.Remove(clicks)
		Eventually(cluster.Gone(clicks)).Should(BeTrue())
		Consistently(b.anonymous().partitions).ShouldNot(HaveKey("clicks"))
	})

	It("adopts a topic without shortening its retention, and leaves it behind when told to", func() {
		b := readyBroker(defaultBuild, "")
		createByHand(b, "Old_One", 2)
		createByHand(b, "wide", 8)
		adopted := b.readyTopic("old", "topicName: Old_One, deletionPolicy: Retain")
		Expect(Fetch(cluster, adopted)).To(And(HaveField("Finalizers", BeEmpty()),
			HaveField("Status.Partitions", int32(2)), HaveField("Status.Config", HaveKeyWithValue("retention.ms", "-1"))))
		narrow := b.topic("wide", "partitions: 1")
		Eventually(Live(cluster, narrow)).Should(BeStalled("the topic has 8"))
		paused := b.readyTopic("paused", "")
		cluster.Edit(paused, `{metadata: {annotations: {kingpost.io/paused: "true"}}, spec: {partitions: 9}}`)
		Eventually(Live(cluster, paused)).Should(And(HaveCondition("Paused", true), HaveCondition("Ready", false, "annotation"), BeInPhase("Pending")))

		removeAll(adopted, narrow, paused)
		Expect(b.anonymous().partitions()).To(Equal(map[string]int{"Old_One": 2, "wide": 8, "paused": 3}))
	})

	It("leaves a topic with records behind, listed on its cluster until it is adopted or deleted", func() {
		b := readyBroker(defaultBuild, "")
		ledger, junk, erased := b.readyTopic("ledger", ""), b.readyTopic("junk", ""), b.readyTopic("erased", "deletionPolicy: Delete")
		for _, name := range []string{"ledger", "junk", "erased"} {
			Expect(b.anonymous().write(name, numbered(0, 5))).To(Succeed())
		}
		removeAll(ledger, junk, erased, b.readyTopic("empty", ""))
		Expect(b.anonymous().partitions()).To(Equal(map[string]int{"ledger": 3, "junk": 3}))
		Expect(b.Live()).To(HaveField("Status.KeptTopics", Equal([]string{"junk", "ledger"})))
		Eventually(warningsAbout).WithArguments(ledger).Should(ContainElement("TopicKept"))

		plane.Restart("streamline", flags...)
		deleteByHand(b, "junk")
		Eventually(b.Live).Should(HaveField("Status.KeptTopics", Equal([]string{"ledger"})))
		b.readyTopic("heir", "topicName: ledger")
		Eventually(b.Live).Should(And(BeReady(), HaveField("Status.KeptTopics", BeEmpty())))
		Expect(b.anonymous().read("ledger", 0, 5)).To(Equal(numbered(0, 5)))
	})

	It("tells of records that went while the controller was down, and of its cluster's loss", func() {
		b := readyBroker(defaultBuild, "")
		missing, remade, intact := b.readyTopic("missing", ""), b.readyTopic("remade", ""), b.readyTopic("intact", "")
		for _, topic := range []*streamlinev1.StreamlineTopic{remade, intact} {
			Expect(b.anonymous().write(topic.Name, numbered(0, 5))).To(Succeed())
			Eventually(Live(cluster, topic)).Should(HaveField("Status.RecordsWritten", int64(4)))
		}
		plane.Stop("streamline")
		deleteByHand(b, "missing")
		deleteByHand(b, "remade")
		createByHand(b, "remade", 3)
		Expect(b.anonymous().write("remade", numbered(0, 2))).To(Succeed())
		plane.SetStatus(b.resource, `{losses: [{id: first, time: "2026-01-01T00:00:00Z", reason: RecordsLost, message: a disk failed, topics: [intact]}]}`)
		plane.Start("streamline", flags...)
		for _, topic := range []*streamlinev1.StreamlineTopic{missing, remade} {
			Eventually(Live(cluster, topic)).Should(And(HaveCondition("DataLost", true, topic.Name), HaveCondition("Available", true)))
			acknowledgeLoss(topic)
		}

		Eventually(Live(cluster, intact)).Should(And(BeStalled(), HaveField("Status.Losses", BeEmpty()),
			HaveCondition("DataLost", true, "a disk failed", "StreamlineCluster orders with kingpost.io/acknowledge-loss=first")))
		cluster.Edit(b.resource, `metadata: {annotations: {kingpost.io/acknowledge-loss: first}}`)
		Eventually(Live(cluster, intact)).Should(And(BeReady(), Not(HaveCondition("DataLost", true))))
	})

	It("is neither created, changed nor deleted while its cluster is paused", func() {
		b := readyBroker(defaultBuild, "")
		grown, erased, empty := b.readyTopic("grown", ""), b.readyTopic("erased", "deletionPolicy: Delete"), b.readyTopic("empty", "")
		cluster.Edit(b.resource, `metadata: {annotations: {kingpost.io/paused: "true"}}`)
		Eventually(Live(cluster, grown)).Should(And(BeReady(), HaveCondition("Paused", true, "the cluster orders")))
		cluster.Edit(grown, `spec: {partitions: 5}`)
		cluster.Remove(erased)
		cluster.Remove(empty)
		late := b.topic("late", "")
		for _, topic := range []*streamlinev1.StreamlineTopic{grown, erased, empty, late} {
			Eventually(Live(cluster, topic)).Should(HaveCondition("Ready", false, "the cluster orders", "kingpost.io/paused"))
		}
		Expect(b.anonymous().partitions()).To(Equal(map[string]int{"grown": 3, "erased": 3, "empty": 3}))

		cluster.Edit(b.resource, `metadata: {annotations: null}`)
		Eventually(b.anonymous().partitions).Should(Equal(map[string]int{"grown": 5, "late": 3}))
	})

	It("hands its topic to a second resource, with the records", func() {
		b := readyBroker(defaultBuild, "")
		older := b.readyTopic("ledger-old", "topicName: ledger")
		Expect(b.anonymous().write("ledger", numbered(0, 50))).To(Succeed())
		third, younger := b.topic("ledger", "partitions: 9"), b.topic("ledger-new", "topicName: ledger")
		for _, rival := range []*streamlinev1.StreamlineTopic{third, younger} {
			Eventually(Live(cluster, rival)).Should(And(BeStalled("StreamlineTopic ledger-old"), BeInPhase("Failed"), HaveField("Status.ErrorMessage", ContainSubstring("ledger-old"))))
		}
		for _, topic := range []*streamlinev1.StreamlineTopic{third, older} {
			cluster.Remove(topic)
			Eventually(cluster.Gone(topic)).Should(BeTrue())
		}
		Eventually(Live(cluster, younger)).Should(And(BeReady(), HaveField("Status.Partitions", int32(3))))
		Expect(b.calls("DeleteTopics")).To(BeZero())
		Expect(b.anonymous().read("ledger", 0, 50)).To(Equal(numbered(0, 50)))
	})

	It("keeps naming a change that the broker cannot make, or only claims to", func() {
		b := readyBroker(defaultBuild, "")
		clicks, views := b.readyTopic("clicks", "partitions: 8"), b.readyTopic("views", "retention: {retentionMs: 1000000}")
		cluster.Edit(clicks, `spec: {partitions: 4}`)
		cluster.Edit(views, `spec: {retention: {retentionMs: 2000000}}`)
		Eventually(Live(cluster, clicks)).Should(And(BeStalled("spec.partitions is 4, but the topic has 8"), HaveField("Status.Partitions", int32(8)), HaveCondition("Available", true)))
		Eventually(Live(cluster, views)).Should(And(BeStalled("spec.retention.ms is 2000000, but the broker keeps 1000000"),
			HaveField("Status.Config", HaveKeyWithValue("retention.ms", "1000000")), HaveCondition("Synced", false)))

		writes := cluster.RequestsFromNow("streamline", Writes, "streamline(topic|cluster)s")
		b.awaitAudits(3)
		Expect(b.calls("IncrementalAlterConfigs")).To(BeEquivalentTo(1))
		plane.Restart("streamline", flags...)
		b.awaitAudits(3)
		Expect(writes()).To(BeEmpty())
		Expect(b.calls("DeleteTopics")).To(BeZero())

		cluster.Edit(clicks, `spec: {partitions: 8}`)
		cluster.Edit(views, `spec: {retention: {retentionMs: 1000000}}`)
		Eventually(Live(cluster, clicks)).Should(BeReady())
		Eventually(Live(cluster, views)).Should(BeReady())
	})

	It("is created as far as the broker can, and names the rest", func() {
		b := newBroker("orders", defaultBuild, "replicas: 3")
		events := b.topic("events", "partitions: 6, replicationFactor: 2, retention: {ms: 604800000, bytes: -1}, compression: lz4, config: {minInsyncReplicas: 2, flushMs: 5}")
		Eventually(Live(cluster, events)).Should(And(HaveCondition("Available", true), HaveField("Status.ReplicationFactor", int32(1)), BeStalled(
			"spec.replicationFactor is 2", "spec.compression is lz4", "spec.config.minInsyncReplicas is 2", "has no setting flush.ms")))
		Expect(b.anonymous().partitions()).To(HaveKeyWithValue("events", 6))

		twice := b.topic("twice", `retention: {ms: 5}, config: {custom: {retention.ms: "6"}}`)
		Eventually(Live(cluster, twice)).Should(BeStalled("spec.config.custom[retention.ms] and spec.retention.ms"))
		Expect(b.anonymous().partitions()).NotTo(HaveKey("twice"))
	})

	It("is configured, and repaired, on a broker that takes changes", func() {
		b := readyBroker(honest, "")
		clicks := b.readyTopic("clicks", "compression: lz4")
		cluster.Edit(clicks, `spec: {retention: {ms: 7000000}}`)
		Eventually(Live(cluster, clicks)).Should(And(BeReady(), HaveField("Status.Config", And(HaveKeyWithValue("retention.ms", "7000000"), HaveKeyWithValue("compression.type", "lz4")))))
		Expect(b.anonymous().ask(&kmsg.IncrementalAlterConfigsRequest{Resources: []kmsg.IncrementalAlterConfigsRequestResource{{
			ResourceType: kmsg.ConfigResourceTypeTopic, ResourceName: "clicks", Configs: []kmsg.IncrementalAlterConfigsRequestResourceConfig{{Name: "retention.ms", Value: new("1")}},
		}}})).NotTo(BeNil())
		Eventually(b.calls).WithArguments("IncrementalAlterConfigs").Should(BeEquivalentTo(3))
		b.awaitAudits(2)
		Expect(Fetch(cluster, clicks)).To(And(BeReady(), HaveField("Status.Config", HaveKeyWithValue("retention.ms", "7000000"))))
	})

	It("shares each audit with the cluster's other topics, at no cost to the API server", func() {
		b := readyBroker(defaultBuild, "")
		var all []*streamlinev1.StreamlineTopic
		for i := range 40 {
			all = append(all, b.topic(fmt.Sprint("t", i), "partitions: 1"))
		}
		for _, topic := range all {
			Eventually(Live(cluster, topic)).Should(BeReady())
		}
		cluster.AwaitQuiet(clientTimeout / 40)
		requests, before, reads := cluster.RequestsFromNow("streamline"), b.metric("received_bytes_total"), b.calls("DescribeConfigs")
		b.awaitAudits(5)
		perRead := (b.metric("received_bytes_total") - before) / (b.calls("DescribeConfigs") - reads)
		Expect(perRead).To(BeNumerically(">", 40*15), "each request names all topics")
		Expect(requests()).To(BeEmpty())
	})

	It("is not held up by another cluster that does not answer, whose own topics wait and say why", func() {
		frozen, healthy := newBroker("frozen", defaultBuild, ""), readyBroker(defaultBuild, "")
		kept := frozen.readyTopic("kept", "")
		frozen.Signal(syscall.SIGSTOP)
		var waiting []*streamlinev1.StreamlineTopic
		for i := range 5 {
			waiting = append(waiting, frozen.topic(fmt.Sprint("waiting", i), ""))
		}
		healthy.readyTopic("prompt", "")
		Expect(frozen.Live()).To(BeReady(), "no request to it has had the time to fail")

		Eventually(frozen.Live).Should(And(HaveCondition("Available", false, "cannot connect to broker"), HaveField("Status.ReadyReplicas", BeZero())))
		cluster.Remove(kept)
		Eventually(Live(cluster, kept)).Should(And(HaveCondition("Ready", false, "cannot be deleted while the cluster frozen", "Retain"), BeInPhase("Terminating")))
		frozen.Signal(syscall.SIGCONT)
		Eventually(cluster.Gone(kept)).Should(BeTrue())
		for _, topic := range waiting {
			Eventually(Live(cluster, topic)).Should(BeReady())
		}
		Expect(frozen.anonymous().partitions()).NotTo(HaveKey("kept"))
	})
})
