//go:build e2e

package e2e

import (
	"fmt"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kmsg"
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	storagev1 "k8s.io/api/storage/v1"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	. "kingpost.io/kingpost/tests/internal/harness"
)

var _ = Describe("Kafka over its life", Label("kafka", "workloads", "long"), Ordered, func() {
	const (
		secured          = smallKafka + `authentication: {enabled: true}, tls: {enabled: true, mtlsEnabled: true}, rackAwareness: {enabled: true}, `
		zone             = "topology.kubernetes.io/zone"
		level42, level43 = int16(29), int16(30)
	)
	var (
		k       kafka
		admin   app
		methods = map[string]string{"a": "scram-sha-256", "b": "scram-sha-512", "c": "plain", "d": "tlsClientAuth"}
	)
	// underTraffic grows the cluster first, so that a spec can be focused.
	underTraffic := func(topic string, change func()) {
		GinkgoHelper()
		k.edit("replicas: 3")
		k.awaitRunning(3)
		k.readyTopic(topic, "partitions: 4, replicationFactor: 3, config: {minInsyncReplicas: 2}")
		traffic := startProducer(admin, map[string]int32{topic: 4})
		change()
		traffic.awaitProgress()
		traffic.expectNoLoss(admin)
	}

	BeforeAll(func() {
		kubectl("label", "nodes", "--all", "--overwrite", zone+"=north")
		DeferCleanup(func() { kubectl("label", "nodes", "--all", zone+"-") })
		k = newKafka("aging")
		k.user("inspector", mayDoAll)
		for name, method := range methods {
			k.user(name, "authentication: {type: "+method+"}, acls: [{resource: Topic, name: log, operations: [Read, Write]}]")
		}
		k.create(secured + `replicas: 1, image: "` + olderKafkaImage + `", metadataVersion: "4.2"`)
		for name := range methods {
			k.as(name)
		}
		k.awaitRunning(1)
		admin = k.as("inspector")
	})
	JustAfterEach(func() { k.explain() })

	It("lets all four kinds of user in over mutual TLS, each within its ACLs", func() {
		k.readyTopic("log", "partitions: 1")
		k.readyTopic("other", "partitions: 1")
		for name, method := range methods {
			user := k.as(name)
			Expect(user.write("log", 0, numbered(0, 1))).To(Succeed(), method)
			Expect(user.read("other", 0, 1)).Error().To(MatchError(kerr.TopicAuthorizationFailed), method)
			Expect(user.with("tls.crt", "").logIn()).NotTo(Succeed(), method)
		}
		Expect(k.as("c").with("password", "wrong").logIn()).To(MatchError(kerr.SaslAuthenticationFailed))
		Expect(k.as("b").with("sasl.mechanism", "").logIn()).NotTo(Succeed())
	})

	It("grows from one broker to three voters in their racks, and replicates the groups' offsets", func() {
		k.readyTopic("tasks", "partitions: 1")
		Expect(admin.write("tasks", 0, numbered(0, 5))).To(Succeed())
		Expect(admin.resume("workers", "tasks", 5)).To(Equal(numbered(0, 5)))
		Expect(admin.partitions("__consumer_offsets")).To(And(HaveLen(3), beReplicated(1)))

		k.edit("replicas: 3")
		k.awaitRunning(3)
		Expect(admin.voters()).To(HaveLen(3))
		Expect(admin.metadata()).To(HaveField("Brokers", And(HaveLen(3), HaveEach(HaveField("Rack", HaveValue(Equal("north")))))))
		Eventually(admin.partitions, rollout, time.Second).WithArguments("__consumer_offsets").Should(beReplicated(3))
		Expect(admin.write("tasks", 0, numbered(5, 8))).To(Succeed())
		Expect(admin.resume("workers", "tasks", 3)).To(Equal(numbered(5, 8)))
	})

	It("names the topics that kept their one replica as it grew, and copies them when asked", func() {
		Eventually(k.live).Should(HaveCondition(streamlinev1.ConditionAtRisk, true, "log, other, tasks"))
		for _, name := range []string{"log", "other", "tasks"} {
			k.topic(name, "partitions: 1, replicationFactor: 3")
			Eventually(admin.partitions, rollout, time.Second).WithArguments(name).Should(beReplicated(3))
		}
		Eventually(k.live, rollout).Should(And(BeReady(), HaveCondition(streamlinev1.ConditionAtRisk, false)))
		Expect(admin.read("tasks", 0, 8)).To(Equal(numbered(0, 8)))
	})

	It("stops a broken image at one broker, rolls the fix through, and raises the metadata version last", func() {
		underTraffic("upgrade", func() {
			restarted := k.restartedSince(k.starts())
			Expect(k.worstOutage(func() {
				k.edit(`image: "localhost/absent:4.3.1"`)
				Eventually(k.live, rollout).Should(beUnready("ImagePullFailed"))
				Consistently(restarted, "15s").Should(HaveLen(1))
				k.edit(`image: "` + kafkaImage + `"`)
				k.awaitRunning(3)
			})).To(HaveLen(1))
			Expect(pods(k.namespace, "instance", k.name)()).To(HaveEach(HaveField("Spec.Containers", HaveEach(HaveField("Image", kafkaImage)))))
			Expect(k.live()).To(HaveField("Status.MetadataVersion", "4.2"))
			Expect(admin.metadataLevel()).To(Equal(level42))

			k.edit("metadataVersion: null")
			Eventually(k.live, rollout).Should(And(BeReady(), HaveField("Status.MetadataVersion", "4.3")))
			Eventually(admin.metadataLevel).Should(Equal(level43))
		})
	})

	It("stops a setting that Kafka refuses at one broker, and quotes the cause", func() {
		underTraffic("typo", func() {
			restarted, env := k.restartedSince(k.starts()), JSON(Fetch(cluster, k.resource()).Spec.Env)
			Expect(k.worstOutage(func() {
				k.edit(`env: [{name: KAFKA_NUM_IO_THREADS, value: many}]`)
				Eventually(k.live, rollout).Should(And(BeStalled("num.io.threads"), HaveCondition("Available", true)))
				k.edit("env: " + env)
				k.awaitRunning(3)
			})).To(HaveLen(1))
			Expect(restarted()).To(HaveLen(1))
		})
	})

	It("renews the certificates that clients and brokers are shown, one broker at a time", func() {
		underTraffic("renewal", func() {
			served, peers := Fetch(cluster, k.resource()).Status.Certificate.SerialNumber, Fetch(cluster, k.secret(k.name+"-admin"))
			k.giveCertificate(time.Hour)
			ending := Fetch(cluster, k.secret("given")).Data
			Expect(k.worstOutage(func() {
				cluster.Edit(peers, "data: "+JSON(map[string][]byte{"tls.crt": ending["tls.crt"], "tls.key": ending["tls.key"]}))
				cluster.Remove(k.secret(k.name + "-broker-tls"))
				Eventually(k.live, 2*rollout).Should(And(BeReady(), HaveField("Status.Certificate", HaveValue(HaveField("SerialNumber", Not(Equal(served)))))))
			})).To(HaveLen(1))
			renewed := Fetch(cluster, peers).Data["tls.crt"]
			Expect(renewed).NotTo(Equal(ending["tls.crt"]))
			policy := Fetch(cluster, k.secret(Fetch(cluster, k.pod(0)).Annotations["kingpost.io/config"])).Data["policy.json"]
			Expect(string(policy)).To(ContainSubstring(`"trusted":` + JSON(renewed)))
		})
	})

	It("takes back the founding broker with an empty disk", func() {
		underTraffic("wipe", func() {
			before, err := admin.voters()
			Expect(err).NotTo(HaveOccurred())
			claim := Fetch(cluster, k.claim(0))
			cluster.Remove(claim)
			cluster.Remove(k.pod(0))
			Eventually(Live(cluster, claim), rollout).Should(Replace(claim))
			Eventually(admin.voters, rollout, time.Second).Should(And(HaveLen(3),
				HaveKeyWithValue(int32(0), Not(Equal(before[0]))), HaveKeyWithValue(int32(1), before[1]), HaveKeyWithValue(int32(2), before[2])))
			Eventually(admin.partitions, rollout, time.Second).WithArguments("wipe").Should(beReplicated(3))
			k.awaitRunning(3)
			Expect(k.live()).To(HaveField("Status.Losses", HaveExactElements(HaveField("Reason", "VolumeReplaced"))))
		})
	})

	// With no metrics API, an autoscaler still enforces its bounds.
	It("follows its autoscaler out and in", func() {
		underTraffic("elastic", func() {
			scaleTo := func(brokers int32) {
				GinkgoHelper()
				k.edit(fmt.Sprintf("autoscaling: {enabled: true, minReplicas: %d, maxReplicas: %[1]d}", brokers))
				Eventually(k.live).Should(HaveField("Spec.Replicas", HaveValue(Equal(brokers))))
				k.awaitRunning(brokers)
			}
			scaleTo(4)
			autoscaler := Fetch(cluster, Named[autoscalingv2.HorizontalPodAutoscaler](k.namespace, k.name))
			Expect(autoscaler.Spec.ScaleTargetRef.Kind).To(Equal("StreamlineCluster"))
			Expect(admin.heldBy(3)).NotTo(BeEmpty())
			scaleTo(3)
			Expect(admin.heldBy(3)).To(BeEmpty())
			k.edit("autoscaling: null")
			Eventually(cluster.Gone(autoscaler)).Should(BeTrue())
		})
	})

	It("grows every broker's claim where the class allows it, with no restart", func() {
		k.edit("replicas: 3")
		k.awaitRunning(3)
		class := Named[storagev1.StorageClass]("", *Fetch(cluster, k.claim(0)).Spec.StorageClassName)
		cluster.Edit(class, "allowVolumeExpansion: true")
		DeferCleanup(cluster.Edit, class, "allowVolumeExpansion: null")
		restarted := k.restartedSince(k.starts())
		k.edit("storage: {size: 25Gi}")
		for broker := range int32(3) {
			Eventually(k.live).Should(beUnready("Resizing"))
			Eventually(func() string { return Fetch(cluster, k.claim(broker)).Spec.Resources.Requests.Storage().String() }).Should(Equal("25Gi"))
			cluster.SetStatus(k.claim(broker), "{capacity: {storage: 25Gi}}") // The cluster has no driver that would.
		}
		k.awaitRunning(3)
		Expect(restarted()).To(BeEmpty())
	})

	It("is deleted, and comes back from its claims", func() {
		k.edit("replicas: 3")
		k.awaitRunning(3)
		topic := k.readyTopic("kept", "partitions: 1, replicationFactor: 3")
		Expect(admin.write("kept", 0, numbered(0, 50))).To(Succeed())
		before, err := admin.metadata()
		Expect(err).NotTo(HaveOccurred())
		image := Fetch(cluster, k.resource()).Spec.Image

		cluster.Remove(k.resource())
		Eventually(pods(k.namespace, "instance", k.name), rollout).Should(BeEmpty())
		Eventually(Live(cluster, topic)).Should(HaveCondition("Ready", false))
		k.create(secured + `image: "` + image + `"`)
		k.awaitRunning(3)
		Eventually(Live(cluster, topic)).Should(BeReady())
		admin = k.as("inspector")
		Expect(admin.metadata()).To(HaveField("ClusterID", Equal(before.ClusterID)))
		Expect(admin.read("kept", 0, 50)).To(Equal(numbered(0, 50)))
	})

	// This spec has to be the last. Once its topic is deleted, Kafka 4.3 fails to register the replica's broker after an
	// unclean stop; see the limits in docs/kafka.md.
	It("gives a lone replica back its lead, after a change of min.insync.replicas has made Kafka forget it", func() {
		k.edit("replicas: 3")
		k.awaitRunning(3)
		topic := k.readyTopic("lone", "partitions: 1, replicationFactor: 1")
		Expect(admin.write("lone", 0, numbered(0, 5))).To(Succeed())
		partitions, err := admin.partitions("lone")
		Expect(err).NotTo(HaveOccurred())
		cluster.Remove(k.pod(partitions[0].Leader))
		Eventually(admin.partitions).WithArguments("lone").Should(HaveEach(HaveField("Leader", int32(-1))))
		Eventually(admin.alter).WithArguments(kmsg.ConfigResourceTypeTopic, "lone", "min.insync.replicas", new("2")).Should(Succeed())
		Eventually(admin.partitions, rollout).WithArguments("lone").Should(beReplicated(1))
		k.awaitRunning(3)
		Expect(admin.read("lone", 0, 5)).To(Equal(numbered(0, 5)))
		Expect(kubectl("logs", "-n", home, "deployment/kingpost-streamline")).To(ContainSubstring("Electing lone replicas"))
		k.removeTopic(topic)
	})
})
