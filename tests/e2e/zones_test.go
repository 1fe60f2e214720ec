//go:build e2e

package e2e

import (
	"slices"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/twmb/franz-go/pkg/kmsg"
	corev1 "k8s.io/api/core/v1"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	. "kingpost.io/kingpost/tests/internal/harness"
)

// clientTimeout is how long a client may wait for a write before it counts as failed. The tests' own retries for ever.
const clientTimeout = 30 * time.Second

// These specs share a cluster that has every default. Each leaves it whole, and can be focused.
var _ = Describe("Kafka on three zones", Label("zones"), Ordered, func() {
	var (
		z       zoned
		app     app
		traffic *producer
	)
	BeforeAll(func() {
		z = newZoned()
		app = z.anonymous()
		Eventually(Live(cluster, Named[streamlinev1.StreamlineTopic](z.namespace, "plain"))).Should(BeReady())
	})
	JustAfterEach(func() { z.explain() })
	AfterEach(uncordonAll)

	It("takes records from kcat and gives them back, with nothing but the required fields", func() {
		Expect(z.live()).To(And(HaveField("Status.Engine", "Kafka"), HaveCondition(streamlinev1.ConditionAtRisk, false)))
		Expect(app.partitions("plain")).To(beReplicated(3))
		Expect(app.settings(kmsg.ConfigResourceTypeTopic, "plain")).To(And(
			HaveKeyWithValue("min.insync.replicas", "2"), HaveKeyWithValue("flush.messages", "1")))

		Eventually(Live(cluster, Named[streamlinev1.StreamlineUser](z.namespace, "app"))).Should(HaveCondition("Available", true))
		kcat := startKcat(z.namespace, "app")
		Expect(kcat("one\ntwo\n", "-F /etc/kafka/librdkafka.conf -P -t plain -p 1")).To(BeEmpty())
		Expect(kcat("", "-F /etc/kafka/librdkafka.conf -C -q -e -t plain -p 1 -o beginning")).To(Equal("one\ntwo\n"))
		kubectl("delete", "pod", "-n", z.namespace, "kcat") // A drain would refuse a pod with no controller.
	})

	It("admits only its own namespace, as routers do, and only Prometheus's to the metrics", func() {
		expectOnlyOwnNamespaceGetsIn(z.namespace)
	})

	It("puts back a minimum that it has lowered for a move", func() {
		create := &kmsg.CreateTopicsRequest{TimeoutMillis: 20000, Topics: []kmsg.CreateTopicsRequestTopic{{Topic: "theirs", NumPartitions: 2, ReplicationFactor: 1}}}
		Expect(ask(app, create)).To(HaveField("Topics", HaveEach(HaveField("ErrorCode", BeZero()))))
		topic := z.readyTopic("theirs", "replicationFactor: 2")
		Eventually(app.settings, time.Minute, time.Second).WithArguments(kmsg.ConfigResourceTypeTopic, "theirs").Should(
			And(HaveKeyWithValue("min.insync.replicas", "2"), HaveKeyWithValue("leader.replication.throttled.replicas", "")))
		Expect(kubectl("logs", "-n", home, "deployment/kingpost-streamline")).To(ContainSubstring("Lowering min.insync.replicas"))
		z.removeTopic(topic)
	})

	Context("under a producer with acks=all", func() {
		BeforeEach(func() { traffic = startProducer(app, map[string]int32{"plain": 3}) })
		AfterEach(func() {
			if !CurrentSpecReport().Failed() {
				traffic.awaitProgress()
				traffic.expectNoLoss(app)
			}
		})

		It("keeps a topic's records when its resource is deleted and made again", func() {
			z.recreateTopic("plain", "")
			Eventually(Live(cluster, Named[streamlinev1.StreamlineTopic](z.namespace, "plain"))).Should(BeReady())
			Expect(traffic.failed()).To(BeZero())
		})

		It("loses only what no other replica had, and says so, when a disk is replaced while another broker is down", func() {
			pair := z.readyTopic("pair", "partitions: 1, replicationFactor: 2")
			partitions, err := app.partitions("pair")
			Expect(err).NotTo(HaveOccurred())
			leader, follower := partitions[0].Replicas[0], partitions[0].Replicas[1]
			Expect(app.write("pair", 0, numbered(0, 100))).To(Succeed())

			z.stop(follower)
			Expect(app.write("pair", 0, numbered(100, 200))).To(Succeed())
			traffic.awaitProgress()
			z.replaceDisk(leader)
			Eventually(z.live, rollout).Should(And(beUnready("EmptyVolume", z.pod(leader).Name), HaveCondition("Available", false)))

			uncordonAll()
			z.awaitInSync()
			Expect(app.write("pair", 0, []string{"after"})).To(Succeed())
			Expect(app.read("pair", 0, 101)).To(Equal(append(numbered(0, 100), "after")))
			Eventually(z.live).Should(And(BeStalled("pair-0"), HaveCondition(streamlinev1.ConditionDataLost, true, "pair-0"),
				HaveCondition(streamlinev1.ConditionVolumeReplaced, true, z.claim(leader).Name)))
			Eventually(Live(cluster, pair)).Should(HaveCondition(streamlinev1.ConditionDataLost, true))
			Eventually(z.warnings).Should(And(ContainSubstring("DataLost: "), ContainSubstring("VolumeReplaced: "), ContainSubstring("AtRisk: ")))
			Expect(z.acknowledgeLosses()).To(HaveExactElements(HaveField("Reason", "VolumeReplaced"), HaveField("Topics", ConsistOf("pair"))))
			z.removeTopic(pair)
		})

		// drainWithLag drains a broker's node, brings the broker back with replicas that lag, and tries the next node.
		drainWithLag := func(broker int32) {
			GinkgoHelper()
			next := (broker + 1) % 3
			output, err := drain(z.nodes[broker], rollout)
			Expect(err).NotTo(HaveOccurred(), output)
			traffic.awaitProgress()
			Eventually(z.live).Should(HaveCondition(streamlinev1.ConditionDrainBlocked, true, "while one is down"))
			z.blockReplication(broker)
			DeferCleanup(z.allowReplication)
			uncordonAll()
			Eventually(Live(cluster, z.pod(broker)), rollout).Should(Satisfy(serving))

			restarted := z.restartedSince(z.starts())
			output, err = drain(z.nodes[next], 12*time.Second)
			Expect(err).To(HaveOccurred(), output)
			Expect(output).To(ContainSubstring("disruption budget"))
			Eventually(z.live).Should(And(HaveCondition("Available", true), HaveCondition(streamlinev1.ConditionDrainBlocked, true, "plain-"),
				HaveCondition(streamlinev1.ConditionAtRisk, true, "out of sync", "plain")))
			Expect(restarted()).To(BeEmpty())
			traffic.awaitProgress()
			z.allowReplication()
		}

		It("holds a second drain back while a replica lags, and fails no write", func() {
			drainWithLag(2)
			z.awaitInSync()
			Expect(traffic.failed()).To(BeZero())
			Expect(traffic.pauses(clientTimeout)).To(BeEmpty())
		})

		It("lets each node be drained in turn while a replica lags, and fails no write", Label("long"), func() {
			for broker := range int32(3) {
				drainWithLag(broker) // The next drain is the one that waited.
			}
			z.awaitInSync()
			Expect(traffic.failed()).To(BeZero())
			Expect(traffic.pauses(clientTimeout)).To(BeEmpty())
		})

		It("rolls one broker at a time for kubectl rollout restart", Label("long"), func() {
			restarted := z.restartedSince(z.starts())
			Expect(z.worstOutage(func() {
				kubectl("rollout", "restart", "-n", z.namespace, "statefulset/"+z.name)
				Eventually(restarted, rollout, time.Second).Should(HaveLen(3))
				z.awaitRunning(3)
			})).To(HaveLen(1))
			z.awaitInSync()
			Expect(traffic.failed()).To(BeZero())
		})

		It("rolls one broker at a time for a tenant's kingpost restart, which waits for that", Label("long", "restart"), func() {
			tenant, restarted := cluster.AsUser(z.namespace, "admin"), z.restartedSince(z.starts())
			Expect(z.worstOutage(func() {
				output, err := tenant.Kingpost("restart", z.name)
				GinkgoWriter.Println(output)
				Expect(err).NotTo(HaveOccurred())
				Expect(output).To(And(ContainSubstring("1 of 3 pods are new and ready"), Not(ContainSubstring("cut off"))))
				Expect(restarted()).To(HaveLen(3))
				Expect(z.live()).To(BeReady())
			})).To(HaveLen(1))
			z.awaitInSync()
			Expect(traffic.failed()).To(BeZero())
		})

		It("elects the survivor with the most records when the leader's disk is lost and no replica is in sync", Label("long"), func() {
			partitions, err := app.partitions("plain")
			Expect(err).NotTo(HaveOccurred())
			// An unclean election would take the first survivor, so that is the one to fall behind.
			replicas := partitions[0].Replicas
			leader, behind, complete := replicas[0], replicas[1], replicas[2]
			z.stop(behind)
			traffic.awaitProgress()
			z.blockReplication(behind)
			DeferCleanup(z.allowReplication)
			uncordonAll()
			Eventually(Live(cluster, z.pod(behind)), rollout).Should(Satisfy(serving))
			traffic.awaitProgress()

			By("killing the other follower, which Kafka then does not trust, and replacing the leader's disk")
			z.kill(complete)
			Eventually(z.live, rollout).Should(HaveCondition("Available", false, "plain"))
			z.replaceDisk(leader)
			Eventually(z.live, rollout).Should(beUnready("EmptyVolume"))
			uncordonAll()
			Eventually(z.live, rollout).Should(HaveCondition(streamlinev1.ConditionDataLost, true, "plain-0"))
			z.allowReplication()
			z.awaitInSync()
			z.acknowledgeLosses()
		})

		It("outlasts a node that dies, names it, and moves its controller off it", Label("long"), func() {
			controllers, err := pods(home, "component", "streamline")()
			Expect(err).NotTo(HaveOccurred())
			node := controllers[0].Spec.NodeName
			DeferCleanup(setPower, "start", node)
			setPower("stop", node)
			traffic.awaitProgress()

			Eventually(z.live, rollout, time.Second).Should(And(HaveCondition("Ready", false, node), HaveCondition("Available", true),
				HaveCondition(streamlinev1.ConditionAtRisk, true), HaveCondition(streamlinev1.ConditionDrainBlocked, true)))
			taints := Fetch(cluster, Named[corev1.Node]("", node)).Spec.Taints
			tainted := taints[slices.IndexFunc(taints, func(t corev1.Taint) bool { return t.Effect == corev1.TaintEffectNoExecute })].TimeAdded
			Expect(pods(home, "component", "streamline")()).To(ContainElement(And(HaveField("Spec.NodeName", Not(Equal(node))),
				HaveField("CreationTimestamp.Time", BeTemporally("<=", tainted.Add(time.Minute))))))

			setPower("start", node)
			z.awaitInSync()
			Expect(z.acknowledgeLosses()).To(BeEmpty())
		})
	})

	It("tells of every lost record and of every long refusal of writes, through random faults", Label("long"), func() {
		runFaultSequences(z)
	})

	// This comes last, since the first group adds 50 partitions that each fault above would have to move.
	describeLag(&z.kafka)
})

var _ = Describe("A lone Kafka broker on three zones", Label("zones", "long"), Ordered, func() {
	var k kafka
	BeforeAll(func() {
		k = newKafka("lone")
		k.create("replicas: 1, " + testSized)
		k.awaitRunning(1)
	})
	JustAfterEach(func() { k.explain() })
	AfterEach(uncordonAll)

	It("goes back to one broker if the other two have never run", func() {
		restarted := k.restartedSince(k.starts())
		kubectl("cordon", "--selector", corev1.LabelTopologyZone)
		k.edit("replicas: 3")
		Eventually(pods(k.namespace, "instance", k.name)).Should(HaveLen(3))
		k.edit("replicas: 1")
		k.awaitRunning(1)
		Expect(restarted()).To(BeEmpty())
	})

	It("says that all is lost with its disk, and serves again", func() {
		topic := k.readyTopic("plain", "")
		Expect(k.anonymous().write("plain", 0, numbered(0, 5))).To(Succeed())
		zoned{kafka: k}.replaceDisk(0)
		Eventually(k.live, rollout).Should(And(HaveCondition("Available", true), BeStalled("every topic"), HaveField("Status.EmptyBrokers", BeEmpty())))
		Eventually(Live(cluster, topic)).Should(And(HaveCondition("Available", true), HaveCondition(streamlinev1.ConditionDataLost, true)))
		Expect(zoned{kafka: k}.acknowledgeLosses()).To(HaveLen(2))
	})
})
