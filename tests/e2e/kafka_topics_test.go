//go:build e2e

package e2e

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kmsg"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	. "kingpost.io/kingpost/tests/internal/harness"
)

// topicSpecs restart no broker. They need a running cluster of three, to which the topic events, with two replicas,
// was applied together with the cluster. Both arguments are filled in before the first spec runs.
func topicSpecs(k *kafka, admin *app) {
	settingsOf := func(topic string) (map[string]string, error) {
		return admin.settings(kmsg.ConfigResourceTypeTopic, topic)
	}
	remove := func(topic *streamlinev1.StreamlineTopic) {
		GinkgoHelper()
		cluster.Remove(topic)
		Eventually(cluster.Gone(topic)).Should(BeTrue())
	}

	It("has put a topic that came with the cluster on every broker", func() {
		Eventually(Live(cluster, Named[streamlinev1.StreamlineTopic](k.namespace, "events"))).Should(
			And(BeReady(), HaveCondition("AtRisk", true, "2 replica(s)")))
		for broker := range int32(3) {
			Expect(admin.heldBy(broker)).To(HaveKeyWithValue("events", HaveLen(4)))
		}
	})

	It("gives a topic three replicas, keeps it while it has records, and deletes it when it is empty or told to", func() {
		topic := k.readyTopic("journal", "")
		Expect(admin.partitions("journal")).To(beReplicated(3))
		Expect(Fetch(cluster, topic)).To(And(HaveCondition("AtRisk", false), HaveField("Status.Config", HaveKeyWithValue("min.insync.replicas", "2"))))
		Expect(admin.write("journal", 2, numbered(0, 5))).To(Succeed())
		remove(topic)
		remove(k.readyTopic("blank", ""))
		Expect(admin.describe("blank")).Error().To(MatchError(kerr.UnknownTopicOrPartition))
		Expect(k.live()).To(HaveField("Status.KeptTopics", And(ContainElement("journal"), Not(ContainElement("blank")))))

		heir := k.readyTopic("journal", "deletionPolicy: Delete")
		Expect(admin.read("journal", 2, 5)).To(Equal(numbered(0, 5)))
		Eventually(k.live).Should(HaveField("Status.KeptTopics", Not(ContainElement("journal"))))
		remove(heir)
		Expect(admin.describe("journal")).Error().To(MatchError(kerr.UnknownTopicOrPartition))
	})

	It("leaves an adopted topic its own minimum of 1, and names the risk", func() {
		Expect(ask(*admin, &kmsg.CreateTopicsRequest{TimeoutMillis: 20_000, Topics: []kmsg.CreateTopicsRequestTopic{{
			Topic: "lax", NumPartitions: 1, ReplicationFactor: 3,
			Configs: []kmsg.CreateTopicsRequestTopicConfig{{Name: "min.insync.replicas", Value: new("1")}},
		}}})).To(HaveField("Topics", ConsistOf(HaveField("ErrorCode", BeZero()))))
		topic := k.readyTopic("lax", "replicationFactor: 3")
		Expect(Fetch(cluster, topic)).To(HaveCondition("AtRisk", true, "min.insync.replicas is 1"))
		Expect(settingsOf("lax")).To(HaveKeyWithValue("min.insync.replicas", "1"))
		remove(topic)
	})

	It("creates a topic with an unknown setting, which deletes no record by default until that is corrected", func() {
		topic := k.topic("misspelt", `partitions: 1, compression: lz4, config: {custom: {retention.days: "90"}}`)
		Eventually(Live(cluster, topic)).Should(And(BeStalled("no setting retention.days"), HaveCondition("Available", true)))
		Expect(settingsOf("misspelt")).To(And(HaveKeyWithValue("compression.type", "lz4"), HaveKeyWithValue("retention.ms", "-1")))
		cluster.Edit(topic, `spec: {config: null}`)
		Eventually(Live(cluster, topic)).Should(And(BeReady(), HaveField("Status.Config", HaveKeyWithValue("retention.ms", "604800000"))))
		remove(topic)
	})

	// These two share the wait for an audit.
	It("tells of a topic that a client deleted, and puts back a password that a client changed", func() {
		topic := k.readyTopic("fragile", "partitions: 1")
		DeferCleanup(cluster.Remove, k.user("victim", ""))
		victim := k.as("victim")
		Expect(ask(*admin, &kmsg.DeleteTopicsRequest{
			TimeoutMillis: 20_000, TopicNames: []string{"fragile"}, Topics: []kmsg.DeleteTopicsRequestTopic{{Topic: new("fragile")}},
		})).To(HaveField("Topics", ConsistOf(HaveField("ErrorCode", BeZero()))))
		Expect(ask(*admin, &kmsg.AlterUserSCRAMCredentialsRequest{Upsertions: []kmsg.AlterUserSCRAMCredentialsRequestUpsertion{
			{Name: "victim", Mechanism: 2, Iterations: 4096, Salt: []byte("another salt"), SaltedPassword: make([]byte, 64)},
		}})).To(HaveField("Results", ConsistOf(HaveField("ErrorCode", BeZero()))))
		Eventually(victim.logIn).Should(MatchError(kerr.SaslAuthenticationFailed))

		Eventually(Live(cluster, topic), rollout).Should(And(BeStalled(), HaveCondition("DataLost", true, "its ID changed")))
		cluster.Edit(topic, `metadata: {annotations: {kingpost.io/acknowledge-loss: "`+Fetch(cluster, topic).Status.Losses[0].ID+`"}}`)
		Eventually(Live(cluster, topic)).Should(BeReady())
		Eventually(victim.logIn, rollout, "1s").Should(Succeed())
		remove(topic)
	})
}
