//go:build e2e

package e2e

import (
	"fmt"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kmsg"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	. "kingpost.io/kingpost/tests/internal/harness"
)

// smallControllers is a field of a StreamlineCluster.
const smallControllers = `controllers: {replicas: 3, storage: {size: 5Gi}, resources: {requests: {cpu: 50m, memory: 256Mi}, limits: {memory: 512Mi}}}`

// remove deletes a cluster, and ends its brokers, which would spend their grace period waiting for the controllers.
func (k kafka) remove() {
	GinkgoHelper()
	Expect(client.IgnoreNotFound(cluster.Delete(ctx, k.resource()))).To(Succeed())
	Eventually(func() ([]corev1.Pod, error) {
		left, err := pods(k.namespace, "instance", k.name)()
		for _, pod := range left {
			if pod.DeletionTimestamp != nil { // The command dies with the container.
				_ = kubectlCommand("exec", "-n", k.namespace, pod.Name, "--", "sh", "-c", "kill -SEGV 1").Run()
			}
		}
		return left, err
	}, rollout, 3*time.Second).Should(BeEmpty())
}

// These specs share a cluster of three controllers and three brokers, and one producer that writes through all of them.
var _ = Describe("Kafka with dedicated controllers", Label("zones", "teams", "long", "quorum"), Ordered, func() {
	const firstID = streamlinev1.FirstControllerID
	var (
		z           zoned
		controllers zoned
		app         app
		traffic     *producer
	)
	// await gives up as soon as the cluster needs a person.
	await := func(what OmegaMatcher) {
		GinkgoHelper()
		Eventually(func() (*streamlinev1.StreamlineCluster, error) {
			c, err := z.live()
			if isStalled, _ := BeStalled().Match(c); err == nil && isStalled {
				return c, StopTrying(fmt.Sprint("the cluster is stalled: ", c.Status.Conditions))
			}
			return c, err
		}, rollout, time.Second).Should(what)
	}
	awaitWhole := func() {
		GinkgoHelper()
		await(And(BeReady(), HaveField("Status.ReadyReplicas", int32(3)), HaveField("Status.Voters", int32(3)),
			HaveCondition(streamlinev1.ConditionAtRisk, false), HaveCondition(streamlinev1.ConditionDrainBlocked, false)))
	}
	leader := func() int32 {
		GinkgoHelper()
		quorum, err := app.quorum()
		Expect(err).NotTo(HaveOccurred())
		return quorum.LeaderID
	}

	BeforeAll(func() {
		z = zoned{kafka: newKafka("events")}
		controllers = zoned{kafka: kafka{z.namespace, "events-controller"}}
		z.create(smallKafka + `image: "` + olderKafkaImage + `", ` + smallControllers)
		awaitWhole()
		z.readyTopic("plain", "")
		app = z.anonymous()
		traffic = startProducer(app, map[string]int32{"plain": 3})
	})
	JustAfterEach(func() { z.explain() })
	AfterAll(func() { z.remove() })

	It("has a quorum of three controllers on three nodes, which clients do not see", func() {
		Expect(app.voters()).To(And(HaveLen(3), HaveKey(int32(firstID)), HaveKey(int32(firstID+1)), HaveKey(int32(firstID+2))))
		Expect(app.metadata()).To(HaveField("Brokers", HaveLen(3)))
		Expect(app.partitions("plain")).To(beReplicated(3))
		Eventually(z.live).Should(And(HaveField("Status.LeaderID", HaveValue(Equal(leader()))), HaveField("Status.Replicas", int32(3)),
			HaveField("Status.MetadataVersion", "4.2"), HaveField("Status.Losses", BeEmpty()),
			Not(HaveCondition(streamlinev1.ConditionBrokersShareNode, true))))
		Expect(Fetch(cluster, controllers.claim(2)).Spec.Resources.Requests.Storage().String()).To(Equal("5Gi"))

		By("committing a group's offsets, whose topic the controllers create for a client with no login")
		Eventually(app.resume).WithArguments("readers", "plain", 1).ShouldNot(BeEmpty())
	})

	It("stops a broken image at one controller, and upgrades with the metadata version last", func() {
		restarted := z.restartedSince(z.starts())
		z.edit(`image: "localhost/absent:4.3.1"`)
		Eventually(z.live).Should(And(beUnready("ImagePullFailed", controllers.name), HaveCondition("Available", true)))
		Consistently(restarted, "5s").Should(ConsistOf(HavePrefix(controllers.name)))

		Expect(z.worstOutage(func() {
			z.edit(`image: "` + kafkaImage + `"`)
			Eventually(z.live).Should(beUnready("Upgrading"))
			await(HaveField("Status.MetadataVersion", "4.3"))
			Expect(pods(z.namespace, "instance", z.name)()).To(And(HaveLen(6), HaveEach(HaveField("Spec.Containers", HaveEach(HaveField("Image", kafkaImage))))))
			awaitWhole()
		})).To(HaveLen(1))
		Expect(app.metadataLevel()).To(BeEquivalentTo(30))
		Expect(traffic.failed()).To(BeZero())
	})

	It("rolls one pod at a time for a setting, with the quorum's leader last", func() {
		last := controllers.pod(leader() - firstID)
		restarted := z.restartedSince(z.starts())
		Expect(z.worstOutage(func() {
			z.edit(`podAnnotations: {example.test/change: "1"}`)
			Eventually(restarted, rollout, time.Second).Should(HaveLen(6))
			awaitWhole()
		})).To(HaveLen(1))
		Expect(traffic.failed()).To(BeZero())
		all, err := pods(z.namespace, "instance", z.name)()
		Expect(err).NotTo(HaveOccurred())
		Expect(all).To(HaveEach(HaveField("CreationTimestamp.Time", BeTemporally("<=", Fetch(cluster, last).CreationTimestamp.Time))))
	})

	It("outlasts the death of the node that has the quorum's leader", func() {
		was := leader()
		node := Fetch(cluster, controllers.pod(was-firstID)).Spec.NodeName
		DeferCleanup(setPower, "start", node)
		setPower("stop", node)
		traffic.awaitProgress()
		Eventually(z.live, rollout, time.Second).Should(And(HaveCondition("Ready", false, node), HaveCondition("Available", true),
			HaveField("Status.LeaderID", HaveValue(Not(Equal(was)))), HaveCondition(streamlinev1.ConditionAtRisk, true, "voter"),
			HaveCondition(streamlinev1.ConditionDrainBlocked, true)))
		traffic.awaitProgress()

		setPower("start", node)
		Eventually(z.live, rollout, time.Second).Should(BeReady())
		awaitWhole()
		Expect(z.live()).To(HaveField("Status.Losses", BeEmpty()))
	})

	It("takes back the controller that founded the quorum with an empty disk, and says so", func() {
		before, err := app.voters()
		Expect(err).NotTo(HaveOccurred())
		controllers.replaceDisk(0)
		Eventually(z.live, rollout).Should(HaveCondition(streamlinev1.ConditionVolumeReplaced, true, controllers.claim(0).Name))
		Eventually(app.voters, rollout, time.Second).Should(And(HaveLen(3), HaveKeyWithValue(int32(firstID), Not(Equal(before[firstID]))),
			HaveKeyWithValue(int32(firstID+1), before[firstID+1]), HaveKeyWithValue(int32(firstID+2), before[firstID+2])))
		awaitWhole()
		Eventually(z.live).Should(HaveField("Status.EmptyControllers", BeEmpty()))
		Expect(z.acknowledgeLosses()).To(HaveExactElements(HaveField("Reason", "VolumeReplaced")))
	})

	It("has lost no acknowledged record", func() {
		traffic.awaitProgress()
		traffic.expectNoLoss(app)
		for _, p := range traffic.pauses(2 * time.Second) {
			AddReportEntry("pause", fmt.Sprint("partition ", p.lane.partition, ": ", p.length.Round(time.Second)))
		}
		Expect(traffic.pauses(clientTimeout)).To(BeEmpty())
	})
})

var _ = Describe("Two Kafka brokers beside dedicated controllers", Label("zones", "teams", "long", "quorum"), Ordered, func() {
	const (
		secured = smallKafka + `replicas: 2, authentication: {enabled: true}, tls: {enabled: true}, `
		soon    = 2 * time.Minute
	)
	var (
		z, controllers zoned
		admin          app
	)

	BeforeAll(func() {
		z = zoned{kafka: newKafka("pair")}
		controllers = zoned{kafka: kafka{z.namespace, "pair-controller"}}
		z.user("admin", mayDoAll)
		z.user("nobody", "")
		z.create(secured + smallControllers)
		z.awaitRunning(2)
		admin = z.as("admin")
		z.readyTopic("kept", "partitions: 1")
		Expect(admin.write("kept", 0, numbered(0, 50))).To(Succeed())
	})
	JustAfterEach(func() { z.explain() })
	AfterAll(func() { z.remove() })

	It("has the controllers enforce the ACLs on the requests that brokers pass on", func() {
		create := &kmsg.CreateTopicsRequest{TimeoutMillis: 20000, Topics: []kmsg.CreateTopicsRequestTopic{{Topic: "own", NumPartitions: 1, ReplicationFactor: -1}}}
		Expect(ask(z.as("nobody"), create)).To(HaveField("Topics", HaveExactElements(HaveField("ErrorCode", kerr.TopicAuthorizationFailed.Code))))
		Expect(ask(admin, create)).To(HaveField("Topics", HaveExactElements(HaveField("ReplicationFactor", int16(2)))))
	})

	It("stops a setting that Kafka refuses at one controller, and quotes the cause", func() {
		restarted, env := z.restartedSince(z.starts()), JSON(Fetch(cluster, z.resource()).Spec.Env)
		z.edit(`env: [{name: KAFKA_NUM_IO_THREADS, value: many}]`)
		Eventually(z.live, soon).Should(And(BeStalled(controllers.name, "num.io.threads"), HaveCondition("Available", true)))
		z.edit("env: " + env)
		z.awaitRunning(2)
		Expect(restarted()).To(ConsistOf(HavePrefix(controllers.name)))
	})

	It("comes back from its claims, and only with its controllers", func() {
		before, err := admin.metadata()
		Expect(err).NotTo(HaveOccurred())
		z.remove()
		z.create(secured)
		Eventually(z.live).Should(BeStalled("spec.controllers.replicas: 3"))
		Expect(pods(z.namespace, "instance", z.name)()).To(BeEmpty())
		z.remove()

		z.create(secured + smallControllers)
		z.awaitRunning(2)
		Expect(z.live()).To(And(HaveField("Status.Voters", int32(3)), HaveField("Status.Losses", BeEmpty())))
		Expect(admin.metadata()).To(HaveField("ClusterID", Equal(before.ClusterID)))
		Expect(admin.read("kept", 0, 50)).To(Equal(numbered(0, 50)))
	})

	It("serves again after every broker has lost its disk, and says what is gone", func() {
		claims := []*corev1.PersistentVolumeClaim{Fetch(cluster, z.claim(0)), Fetch(cluster, z.claim(1))}
		for _, claim := range claims {
			cluster.Remove(claim)
		}
		kubectl("delete", "pods", "-n", z.namespace, z.pod(0).Name, z.pod(1).Name, "--grace-period=1")
		Eventually(z.live, 3*time.Minute).Should(And(HaveCondition(streamlinev1.ConditionDataLost, true), HaveCondition("Available", true),
			HaveField("Status.ReadyReplicas", int32(2)), HaveField("Status.EmptyBrokers", BeEmpty())))
		Expect(z.acknowledgeLosses()).To(ContainElement(HaveField("Message", HavePrefix("every broker has lost its volume"))))
		Expect(admin.write("kept", 0, []string{"after"})).To(Succeed())
		Expect(admin.read("kept", 0, 1)).To(Equal([]string{"after"}))
	})

	It("takes back a controller with an empty disk", func() {
		controllers.replaceDisk(1)
		Eventually(z.live, soon).Should(And(BeReady(), HaveCondition(streamlinev1.ConditionVolumeReplaced, true, controllers.claim(1).Name),
			HaveField("Status.EmptyControllers", BeEmpty())))
	})

	It("says that the quorum is lost with two of its three disks, and founds no other", func() {
		for ordinal := range int32(2) {
			cluster.Remove(controllers.claim(ordinal))
		}
		kubectl("delete", "pods", "-n", z.namespace, controllers.pod(0).Name, controllers.pod(1).Name, "--grace-period=1")
		lost := And(beUnready("QuorumLost", "2 of the quorum's 3 controllers"), HaveCondition("Available", false))
		Eventually(z.live, soon).Should(lost)
		Consistently(z.live, "15s").Should(lost)
		Expect(Fetch(cluster, controllers.pod(0))).NotTo(Satisfy(serving))
	})
})
