//go:build e2e

package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kgo"
	"github.com/twmb/franz-go/pkg/kmsg"
	corev1 "k8s.io/api/core/v1"

	"kingpost.io/kingpost/apis/common"
	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	. "kingpost.io/kingpost/tests/internal/harness"
)

// Rates for spec.rebalance.bytesPerSecond.
const slowMoves, fastMoves = 64 << 10, 100 << 20

func expectLogLevel(admin app, level string) {
	GinkgoHelper()
	for _, broker := range numbered(0, 3) {
		Expect(admin.settings(kmsg.ConfigResourceTypeBrokerLogger, broker)).To(HaveKeyWithValue("kafka.server.BrokerServer", level))
	}
}

func planFor(manifest string) string {
	GinkgoHelper()
	path := filepath.Join(GinkgoT().TempDir(), "manifest.yaml")
	Expect(os.WriteFile(path, []byte(manifest), 0o600)).To(Succeed())
	output, _ := cluster.Kingpost("plan", "-f", path)
	return output
}

// Brokers are slow to start, so these specs share three. Each but the last leaves them running, and can be focused.
var _ = Describe("Kafka", Label("kafka", "workloads"), Ordered, ContinueOnFailure, func() {
	var (
		k     kafka
		admin app
	)
	BeforeAll(func() {
		k = newKafka("my-cluster")
		// The documented examples, with another engine, image and resources, and with authentication.
		k.create(`engine: Kafka, replicas: 3, image: "` + kafkaImage + `", storage: {size: 10Gi, storageClassName: standard},
			resources: {requests: {cpu: 50m, memory: 512Mi}, limits: {cpu: "2", memory: 1Gi}},
			tls: {enabled: false}, podAntiAffinity: true, authentication: {enabled: true}`)
		k.topic("events", `partitions: 6, replicationFactor: 2, retention: {ms: 604800000, bytes: -1}, compression: lz4, config: {minInsyncReplicas: 2}`)
		k.user("app-producer", `authentication: {type: scram-sha-512, credentials: {secretRef: app-producer-credentials}},
			acls: [{resource: Topic, name: events, patternType: literal, operations: [Write, Describe], effect: allow}], quotas: {producerByteRate: 10485760}`)
		k.user("inspector", mayDoAll)
		k.awaitRunning(3)
		admin = k.as("inspector")
	})
	JustAfterEach(func() { k.explain() })

	Context("with no restart", func() {
		var restarted func() []string
		BeforeEach(func() { restarted = k.restartedSince(k.starts()) })
		AfterEach(func() { Expect(restarted()).To(BeEmpty()) })

		It("runs the documented examples, whose user writes, cannot read, and is throttled", func() {
			Expect(k.live()).To(HaveField("Status", And(HaveField("BrokerEndpoints", HaveLen(3)), HaveField("MetadataVersion", "4.3"),
				HaveField("LeaderID", HaveValue(BeNumerically("~", 1, 1))))))
			Eventually(Live(cluster, Named[streamlinev1.StreamlineTopic](k.namespace, "events"))).Should(BeReady())
			Eventually(admin.partitions).WithArguments("events").Should(And(HaveLen(6), beReplicated(2)))
			Expect(admin.settings(kmsg.ConfigResourceTypeTopic, "events")).To(And(
				HaveKeyWithValue("compression.type", "lz4"), HaveKeyWithValue("min.insync.replicas", "2"), HaveKeyWithValue("retention.ms", "604800000")))

			writer := k.as("app-producer")
			Expect(writer.write("events", 0, numbered(0, 3))).To(Succeed())
			Expect(admin.read("events", 0, 3)).To(Equal(numbered(0, 3)))
			Expect(writer.read("events", 0, 1)).Error().To(MatchError(kerr.TopicAuthorizationFailed))
			Expect(writer.with("password", "wrong").logIn()).To(MatchError(kerr.SaslAuthenticationFailed))

			By("lowering the quota, since only a fast machine could exceed the documented one")
			Expect(admin.quotas("app-producer")).To(Equal(map[string]float64{"producer_byte_rate": 10485760}))
			Expect(writer.throttled("events")).To(BeFalse())
			cluster.Edit(Named[streamlinev1.StreamlineUser](k.namespace, "app-producer"), `spec: {quotas: {producerByteRate: 20000}}`)
			Expect(k.as("app-producer").throttled("events")).To(BeTrue())
			Expect(admin.throttled("events")).To(BeFalse())
		})

		topicSpecs(&k, &admin)

		// Kafka averages over ten seconds, so this takes a machine that can send well over 10 MiB in each.
		It("throttles that user at the documented quota", Label("bench"), func() {
			cluster.Edit(Named[streamlinev1.StreamlineUser](k.namespace, "app-producer"), `spec: {quotas: {producerByteRate: 10485760}}`)
			var hook throttleHook
			writer, sent, start := k.as("app-producer"), 0, time.Now()
			for values := slices.Repeat([]string{string(make([]byte, 64<<10))}, 256); !hook.Load(); sent += 16 {
				Expect(sent).To(BeNumerically("<", 1024))
				Expect(writer.write("events", 1, values, kgo.WithHooks(&hook))).To(Succeed())
			}
			Expect(sent).To(BeNumerically(">=", 96))
			AddReportEntry("quota", fmt.Sprintf("throttled within %d MiB, after %s", sent, time.Since(start).Round(time.Second)))
		})

		It("plans no change for what runs, and a restart of each broker for a new log level", func() {
			running := kubectl("get", "-n", k.namespace, "streamlinecluster", k.name, "-o", "yaml")
			Expect(planFor(running)).To(ContainSubstring("No changes."))
			Expect(planFor(strings.Replace(running, "\nspec:\n", "\nspec:\n  logLevel: debug\n", 1))).To(ContainSubstring("restarts my-cluster-0; my-cluster-1; my-cluster-2"))
		})

		It("hands a topic to a second resource, with its records", func() {
			older := k.readyTopic("ledger-old", "topicName: ledger")
			Expect(admin.write("ledger", 0, numbered(0, 50))).To(Succeed())
			original, err := admin.describe("ledger")
			Expect(err).NotTo(HaveOccurred())
			younger, third := k.topic("ledger-new", "topicName: ledger, deletionPolicy: Delete"), k.topic("ledger-third", "topicName: ledger")
			for _, rival := range []*streamlinev1.StreamlineTopic{younger, third} {
				Eventually(Live(cluster, rival)).Should(beUnready("ResourceConflict", "ledger-old"))
			}
			for _, topic := range []*streamlinev1.StreamlineTopic{third, older} {
				cluster.Remove(topic)
				Eventually(cluster.Gone(topic)).Should(BeTrue())
			}
			Eventually(Live(cluster, younger)).Should(BeReady())
			Expect(admin.describe("ledger")).To(HaveField("TopicID", original.TopicID))
			Expect(admin.read("ledger", 0, 50)).To(Equal(numbered(0, 50)))

			cluster.Remove(younger)
			Eventually(func() error { _, err := admin.describe("ledger"); return err }).Should(MatchError(kerr.UnknownTopicOrPartition))
		})

		It("keeps naming fewer partitions and an unknown setting, until they are taken back", func() {
			clicks, views := k.readyTopic("clicks", "partitions: 8"), k.readyTopic("views", "partitions: 1, retention: {ms: 7000000}")
			Expect(admin.write("views", 0, numbered(0, 5))).To(Succeed())
			cluster.Edit(clicks, `spec: {partitions: 4}`)
			cluster.Edit(views, `spec: {config: {custom: {retention.days: "1"}}}`)
			refusals := map[*streamlinev1.StreamlineTopic]OmegaMatcher{
				clicks: And(BeStalled(), beUnready("NotSupported"), HaveField("Status.Partitions", int32(8))),
				views:  And(BeStalled("retention.days"), HaveField("Status.Config", HaveKeyWithValue("retention.ms", "7000000"))),
			}
			refusedAt := map[*streamlinev1.StreamlineTopic]time.Time{}
			for topic, refusal := range refusals {
				Eventually(Live(cluster, topic)).Should(refusal)
				_, refusedAt[topic] = readiness(Fetch(cluster, topic))
			}

			By("restarting the controller, and making three passes that show in observedGeneration")
			k.restartController()
			for topic, refusal := range refusals {
				for _, policy := range []string{"Delete", "Retain", "Delete"} {
					cluster.Edit(topic, "spec: {deletionPolicy: "+policy+"}")
					Eventually(Live(cluster, topic)).Should(refusal)
				}
				_, since := readiness(Fetch(cluster, topic))
				Expect(since).To(BeTemporally("==", refusedAt[topic]), topic.Name)
			}

			cluster.Edit(clicks, `spec: {partitions: 8}`)
			cluster.Edit(views, `spec: {config: null}`)
			Eventually(Live(cluster, clicks)).Should(BeReady())
			Eventually(Live(cluster, views)).Should(BeReady())
			Expect(admin.read("views", 0, 5)).To(Equal(numbered(0, 5)))
			cluster.Remove(clicks)
			cluster.Remove(views)
		})

		It("changes a topic's replication factor, up and down", func() {
			topic := k.readyTopic("copies", "partitions: 2, replicationFactor: 1, deletionPolicy: Delete")
			Expect(admin.write("copies", 0, numbered(0, 20))).To(Succeed())
			Expect(Fetch(cluster, topic).Status.Config).To(HaveKeyWithValue("min.insync.replicas", "1"))
			for _, factor := range []int{3, 2} {
				cluster.Edit(topic, fmt.Sprintf("spec: {replicationFactor: %d}", factor))
				Eventually(Live(cluster, topic)).Should(And(BeReady(), HaveField("Status.ReplicationFactor", int32(factor))))
				Expect(admin.partitions("copies")).To(beReplicated(factor))
				Expect(Fetch(cluster, topic).Status.Config).To(HaveKeyWithValue("min.insync.replicas", "2"))
			}
			Expect(admin.read("copies", 0, 20)).To(Equal(numbered(0, 20)))
			cluster.Remove(topic)
		})

		It("revokes a dropped grant, and a deleted user's login", func() {
			grant := func(topic string) string { return "{resource: Topic, name: " + topic + ", operations: [Read]}" }
			user := k.user("auditor", "acls: ["+grant("payroll")+", "+grant("expenses")+"]")
			k.user("idle", "")
			auditor := k.as("auditor")
			for _, topic := range []string{"payroll", "expenses"} {
				DeferCleanup(cluster.Remove, k.readyTopic(topic, "partitions: 1, deletionPolicy: Delete"))
				Expect(admin.write(topic, 0, numbered(0, 1))).To(Succeed())
				Expect(auditor.read(topic, 0, 1)).To(HaveLen(1))
			}

			cluster.Set(user, "/spec/acls", "["+grant("expenses")+"]")
			Eventually(Live(cluster, user)).Should(BeReady())
			Expect(auditor.read("payroll", 0, 1)).Error().To(MatchError(kerr.TopicAuthorizationFailed))
			Expect(auditor.read("expenses", 0, 1)).To(HaveLen(1))

			cluster.Remove(user)
			Eventually(cluster.Gone(user)).Should(BeTrue())
			Expect(auditor.logIn()).To(MatchError(kerr.SaslAuthenticationFailed))
			Expect(k.as("idle").read("expenses", 0, 1)).Error().To(MatchError(kerr.TopicAuthorizationFailed))
			Expect(k.anonymous().logIn()).NotTo(Succeed())

			By("giving the name to a new user, which inherits nothing")
			k.user("auditor", "")
			Expect(k.as("auditor").read("expenses", 0, 1)).Error().To(MatchError(kerr.TopicAuthorizationFailed))
		})

		It("leaves alone a Secret that has the name of a user's", func() {
			k.putSecret("shop-credentials", map[string]string{"dsn": "postgres://shop"})
			theirs := Fetch(cluster, k.secret("shop-credentials"))
			shop := k.user("shop", "")
			Eventually(Live(cluster, shop)).Should(BeStalled("shop-credentials"))
			cluster.Remove(shop)
			Eventually(cluster.Gone(shop)).Should(BeTrue())
			Expect(Fetch(cluster, theirs)).To(Equal(theirs))
		})

		It("outlasts the loss of the admin Secret, and then follows a new password", func() {
			k.putSecret("given", map[string]string{"password": "first-password"})
			k.user("rotated", "authentication: {type: scram-sha-512, credentials: {secretRef: given}}")
			old := k.as("rotated")
			Expect(old.logIn()).To(Succeed())

			lost := Fetch(cluster, k.secret(k.name+"-admin"))
			cluster.Remove(lost)
			Eventually(Live(cluster, lost)).Should(Replace(lost))
			k.restartController() // The old one could get by on a connection that it already has.
			k.putSecret("given", map[string]string{"password": "second-password"})
			Eventually(Live(cluster, k.secret("rotated-connection"))).Should(HaveField("Data", HaveKeyWithValue("password", []byte("second-password"))))
			Expect(k.as("rotated").logIn()).To(Succeed())
			Expect(old.logIn()).To(MatchError(kerr.SaslAuthenticationFailed))

			By("making ten more passes")
			k.awaitRunning(3)
			versions := func() string {
				return kubectl("get", "secrets", "-n", k.namespace, lost.Name, "rotated-connection", "inspector-credentials", "-o", "jsonpath={.items[*].metadata.resourceVersion}")
			}
			before := versions()
			for pass := range 10 {
				k.edit(fmt.Sprintf("rebalance: {bytesPerSecond: %d}", fastMoves+pass))
				k.awaitRunning(3)
			}
			Expect(versions()).To(Equal(before))
		})

		It("puts a password into the connection Secret only once Kafka has it", func() {
			give := func(password string) { k.putSecret("patient", map[string]string{"password": password}) }
			connection := Live(cluster, k.secret("patient-connection"))
			havePassword := func(password string) OmegaMatcher {
				return HaveField("Data", HaveKeyWithValue("password", []byte(password)))
			}
			give("password-0")
			user := k.user("patient", "authentication: {type: scram-sha-512, credentials: {secretRef: patient}}")
			old := k.as("patient")

			By("changing it while the cluster is paused")
			pause := func(value string) {
				cluster.Edit(k.resource(), fmt.Sprintf("metadata: {annotations: {%s: %s}}", common.PausedAnnotation, value))
			}
			DeferCleanup(pause, "null")
			pause(`"true"`)
			Eventually(k.live).Should(HaveCondition("Paused", true))
			give("password-1")
			Eventually(Live(cluster, user)).Should(beUnready("Paused"))
			Expect(connection()).To(havePassword("password-0"))
			Expect(old.logIn()).To(Succeed())
			paused := kubectl("get", "-n", k.namespace, "streamlinecluster", k.name, "-o", "yaml")
			Expect(planFor(paused)).To(ContainSubstring("No changes."))
			Expect(planFor(strings.Replace(paused, common.PausedAnnotation+`: "true"`, common.PausedAnnotation+`: "false"`, 1))).To(ContainSubstring("patient-connection"))

			pause("null")
			Eventually(connection).Should(havePassword("password-1"))
			Expect(k.as("patient").logIn()).To(Succeed())
			Expect(old.logIn()).To(MatchError(kerr.SaslAuthenticationFailed))
		})

		It("shows how far a broker has read the metadata log, by which the controller awaits a change", func() {
			quorum, err := admin.quorum()
			Expect(err).NotTo(HaveOccurred())
			Eventually(admin.versions).Should(HaveField("FinalizedFeaturesEpoch", BeNumerically(">=", quorum.HighWatermark)))
		})

		It("refuses to go below the quorum, or to an image that is older than its metadata", func() {
			DeferCleanup(func() {
				k.edit(`replicas: 3, image: "` + kafkaImage + `"`)
				k.awaitRunning(3)
				Expect(restarted()).To(BeEmpty())
			})
			k.edit("replicas: 2")
			Eventually(k.live).Should(And(BeStalled(), beUnready("ScaleInRefused", "quorum")))
			Consistently(restarted, "2s").Should(BeEmpty())
			k.edit(`replicas: 3, image: "` + olderKafkaImage + `"`)
			Eventually(k.live).Should(And(BeStalled(), beUnready("InvalidSpec", "metadata version")))
			Consistently(restarted, "2s").Should(BeEmpty())
		})
	})

	Context("under a producer with acks=all", func() {
		var traffic *producer
		BeforeAll(func() {
			k.readyTopic("orders", "partitions: 1, replicationFactor: 3, config: {minInsyncReplicas: 2}")
			k.readyTopic("payments", "partitions: 4, replicationFactor: 3, config: {minInsyncReplicas: 2}")
			traffic = startProducer(admin, map[string]int32{"orders": 1, "payments": 4})
		})

		It("outlasts a killed broker, waits for its replica before a roll, and rolls although the claims cannot grow", func() {
			k.readyTopic("scratch", "partitions: 1, replicationFactor: 1, config: {minInsyncReplicas: 2}")
			Eventually(k.live).Should(And(BeReady(), HaveCondition("AtRisk", true, "scratch")))
			claims := func() string {
				return kubectl("get", "pvc", "-n", k.namespace, "-o", "jsonpath={range .items[*]}{.metadata.uid} {.metadata.deletionTimestamp} {.spec.resources.requests.storage};{end}")
			}
			originalClaims := claims()
			expectLogLevel(admin, "INFO")

			By("killing a follower of orders, which then cannot catch up")
			orders, err := admin.partitions("orders")
			Expect(err).NotTo(HaveOccurred())
			victim := (orders[0].Leader + 1) % 3
			release := starveFollowers(admin, "orders")
			// The follower is sometimes back in sync in spite of the throttle, and is then killed again.
			Eventually(func(g Gomega) {
				k.crash(victim)
				traffic.awaitProgress()
				Eventually(admin.partitions, rollout, time.Second).WithArguments("payments").Should(beReplicated(3))
				g.Expect(admin.partitions("orders")).To(HaveEach(HaveField("ISR", And(HaveLen(2), Not(ContainElement(victim))))))
			}).Should(Succeed())

			restarted := k.restartedSince(k.starts())
			DeferCleanup(k.edit, "storage: {size: 10Gi}")
			Expect(k.worstOutage(func() {
				k.edit("logLevel: warn")
				Eventually(k.live, rollout).Should(And(beUnready("WaitingForReplicas", "orders-0"), BeInPhase("Upgrading")))
				k.edit("storage: {size: 25Gi}")
				Consistently(restarted, "10s").Should(Or(BeEmpty(), ConsistOf(k.pod(victim).Name)))
				traffic.awaitProgress()

				By("letting it catch up")
				release()
				Eventually(restarted, rollout, time.Second).Should(HaveLen(3))
				Eventually(k.live, rollout).Should(And(beUnready("ClaimDiffers", "allowVolumeExpansion"), BeInPhase("Running"), HaveField("Status.ReadyReplicas", int32(3))))
			})).To(HaveLen(1))
			traffic.awaitProgress()
			expectLogLevel(admin, "WARN")

			By("asking for less storage")
			restarted = k.restartedSince(k.starts())
			k.edit("storage: {size: 5Gi}")
			Eventually(k.live).Should(And(BeStalled(), beUnready("ClaimDiffers", "5Gi", "cannot shrink")))
			k.edit("storage: {size: 10Gi}")
			k.awaitRunning(3)
			Expect(restarted()).To(BeEmpty())
			Expect(claims()).To(Equal(originalClaims))
		})

		It("spreads onto a fourth broker, and drains it through a restart of the controller", func() {
			restarted := k.restartedSince(k.starts())
			k.edit("replicas: 4")
			k.awaitRunning(4)
			traffic.awaitProgress()
			Expect(admin.heldBy(3)).NotTo(BeEmpty())

			// Its minimum is above its one replica, so a plain move would refuse writes until it ended.
			bulk := k.readyTopic("bulk", "partitions: 4, replicationFactor: 1, config: {minInsyncReplicas: 2}")
			held, err := admin.heldBy(3)
			Expect(err).NotTo(HaveOccurred())
			Expect(held).To(HaveKey("bulk"))
			// At the slow rate this takes minutes to move, and the spec does not wait for that.
			heavy, ballast := held["bulk"][0], noise(192)
			Expect(admin.write("bulk", heavy, ballast)).To(Succeed())
			fourth := Fetch(cluster, k.pod(3))

			By("asking for fewer brokers than a topic has replicas")
			wide := k.readyTopic("wide", "partitions: 1, replicationFactor: 4")
			k.edit(fmt.Sprintf("replicas: 3, rebalance: {bytesPerSecond: %d}", slowMoves))
			Eventually(k.live).Should(And(BeStalled(), beUnready("ScaleInRefused", "wide")))
			Expect(admin.partitions("wide")).To(beReplicated(4))

			By("draining slowly")
			cluster.Remove(wide)
			draining := And(beUnready("Draining", "left"), BeInPhase("Scaling"))
			Eventually(k.live).Should(draining)
			Eventually(admin.partitions, rollout, time.Second).WithArguments("bulk").Should(
				ContainElement(And(HaveField("Partition", heavy), HaveField("Replicas", HaveLen(2)))), "its move has begun")
			ballast = append(ballast, "during the move")
			Expect(admin.write("bulk", heavy, ballast[len(ballast)-1:])).To(Succeed())
			k.restartController()
			k.edit(fmt.Sprintf("rebalance: {bytesPerSecond: %d}", slowMoves+1)) // Only the new controller can report on this generation.
			Eventually(k.live).Should(draining)
			traffic.awaitProgress()
			Consistently(admin.heldBy, "5s", "1s").WithArguments(int32(3)).Should(HaveKeyWithValue("bulk", ContainElement(heavy)))
			Expect(Live(cluster, fourth)()).To(And(Not(Replace(fourth)), HaveField("DeletionTimestamp", BeNil())))

			By("draining fast")
			k.edit(fmt.Sprintf("rebalance: {bytesPerSecond: %d}", fastMoves))
			k.awaitRunning(3)
			Eventually(cluster.Gone(fourth)).Should(BeTrue())
			traffic.awaitProgress()
			Expect(admin.heldBy(3)).To(BeEmpty())
			Eventually(admin.settings, rollout, time.Second).WithArguments(kmsg.ConfigResourceTypeTopic, "bulk").Should(And(
				HaveKeyWithValue("leader.replication.throttled.replicas", ""), HaveKeyWithValue("follower.replication.throttled.replicas", "")))
			Eventually(Live(cluster, bulk)).Should(And(BeReady(), HaveField("Status.Config", HaveKeyWithValue("min.insync.replicas", "2"))))
			moved, err := admin.read("bulk", heavy, len(ballast))
			Expect(err).NotTo(HaveOccurred())
			Expect(slices.Equal(moved, ballast)).To(BeTrue(), "the moved partition has other records")
			Expect(restarted()).To(BeEmpty())
		})

		It("has lost no record that it acknowledged", func() { traffic.expectNoLoss(admin) })
	})

	It("holds topics and users while it is only down, and lets them and the namespace go with it", func() {
		topic, user := k.readyTopic("held", "partitions: 1, deletionPolicy: Delete"), k.user("held", "")
		k.as("held")
		quota := Named[corev1.ResourceQuota](k.namespace, "no-pods")
		cluster.MustApply(k.namespace, `{apiVersion: v1, kind: ResourceQuota, metadata: {name: no-pods}, spec: {hard: {pods: "0"}}}`)
		Eventually(Live(cluster, quota)).Should(HaveField("Status.Hard", HaveLen(1)))
		k.stopPods()
		Eventually(pods(k.namespace, "instance", k.name)).Should(BeEmpty())
		Eventually(k.live).Should(HaveCondition("Available", false))

		cluster.Remove(topic)
		cluster.Remove(user)
		waiting := And(BeInPhase("Terminating"), HaveCondition("Ready", false, k.name), HaveField("Finalizers", HaveLen(1)))
		Eventually(Live(cluster, topic)).Should(waiting)
		Eventually(Live(cluster, user)).Should(waiting)

		cluster.Remove(k.resource())
		kubectl("delete", "namespace", k.namespace, "--timeout=2m")
	})
})
