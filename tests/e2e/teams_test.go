//go:build e2e

package e2e

import (
	"errors"
	"flag"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kmsg"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	. "kingpost.io/kingpost/tests/internal/harness"
)

var sharedBrokers = flag.Int("brokers", 1, "Kafka brokers in the tests of tenants and backups")

var _ = Describe("A Kafka that teams share", Label("zones", "teams", "tenants"), Ordered, ContinueOnFailure, func() {
	var (
		k             kafka
		shop, billing team
	)
	beUnauthorized := MatchError(ContainSubstring("AUTHORIZATION_FAILED"))
	beRefusedLogin := MatchError(kerr.SaslAuthenticationFailed)
	tenantState := func(t team, state streamlinev1.TenantState) OmegaMatcher {
		return HaveField("Status.Tenants", ContainElement(And(HaveField("Namespace", t.namespace), HaveField("State", state))))
	}

	BeforeAll(func() {
		k = newKafka("events")
		k.create(fmt.Sprint("replicas: ", *sharedBrokers) + `, engine: Kafka, tls: {enabled: true}, authentication: {enabled: true}, ` + testSized + `, env: [
			{name: KAFKA_OFFSETS_TOPIC_NUM_PARTITIONS, value: "1"}, {name: KAFKA_TRANSACTION_STATE_LOG_NUM_PARTITIONS, value: "1"},
			{name: KAFKA_GROUP_INITIAL_REBALANCE_DELAY_MS, value: "0"}], ` + tenantsOf(k, "limits: {topics: 3, partitions: 5, users: 3}"))
		shop, billing = newTeam(k, "shop").admit(), newTeam(k, "billing").admit()
		DeferCleanup(func() { kubectl("delete", "namespace", "--ignore-not-found", shop.namespace, billing.namespace) })
		for _, t := range []team{shop, billing} {
			t.topic("orders", "partitions: 1")
			t.user("app", mayDoAllOwn)
		}
		k.awaitRunning(int32(*sharedBrokers))
	})
	JustAfterEach(func() {
		k.explain()
		if CurrentSpecReport().Failed() {
			GinkgoWriter.Println(kubectl("get", "streamlinetopics,streamlineusers", "-A"))
		}
	})

	It("lets each team use groups and transactions under its prefix, and nothing of the other's", func() {
		for _, t := range []team{shop, billing} {
			Eventually(Live(t.member, t.topic("orders", "partitions: 1"))).Should(And(BeReady(), HaveField("Status.TopicName", t.full("orders"))))
			Eventually(Live(t.member, t.user("app", mayDoAllOwn))).Should(And(BeReady(), HaveField("Status.Username", t.full("app")),
				HaveField("Status.ACLs", ContainElement(`allow write on topic prefix "`+t.full("")+`"`))))
			own := t.as("app")
			Expect(own).To(HaveKeyWithValue("prefix", []byte(t.full(""))))
			Expect(own.writeInTransaction(t.full("writer"), t.full("orders"), false, "aborted")).To(Succeed())
			Expect(own.writeInTransaction(t.full("writer"), t.full("orders"), true, t.namespace)).To(Succeed())
			Expect(own.readCommitted(t.full("readers"), t.full("orders"), 1)).To(Equal([]string{t.namespace}))
		}
		for t, other := range map[team]team{shop: billing, billing: shop} {
			own := t.as("app")
			for attempt, err := range own.tryEverything(other.full("orders"), other.full("readers"), other.full("writer")) {
				Expect(err).To(beUnauthorized, attempt)
			}
			Expect(own.metadata()).To(HaveField("Topics", ConsistOf(HaveField("Topic", HaveValue(Equal(t.full("orders")))))))
			Expect(ask(own, &kmsg.ListGroupsRequest{})).To(HaveField("Groups", ConsistOf(HaveField("Group", t.full("readers")))))
			Expect(own.alter(kmsg.ConfigResourceTypeTopic, t.full("orders"), "retention.ms", new("-1"))).To(beUnauthorized)
		}

		By("connecting from a team's own pod, through the NetworkPolicy")
		kcat := startKcat(shop.namespace, "app")
		Expect(kcat("", "-F /etc/kafka/librdkafka.conf -C -q -e -o beginning -t "+shop.full("orders"))).To(Equal(shop.namespace + "\n"))
	})

	It("shares a topic for as long as its owner grants it, even with a user that is paused", func() {
		user := billing.user("app", fmt.Sprintf(`acls: [%s, {resource: Topic, namespace: %s, name: orders, operations: [All]}]`, allOwn, shop.namespace))
		Eventually(Live(cluster, user)).Should(And(beUnready(streamlinev1.ReasonNotGranted, "spec.acls[3]"), HaveCondition("Available", true)))
		shop.topic("orders", `partitions: 1, grants: [{namespace: `+billing.namespace+`, operations: [Read]}]`)
		Eventually(Live(cluster, user)).Should(BeReady())
		reader := billing.as("app")
		Expect(reader.readCommitted(billing.full("guests"), shop.full("orders"), 1)).To(Equal([]string{shop.namespace}))
		for attempt, err := range reader.tryEverything(shop.full("orders"), shop.full("readers"), shop.full("writer")) {
			if attempt == "read the topic" || attempt == "describe the topic" {
				Expect(err).NotTo(HaveOccurred(), attempt)
			} else {
				Expect(err).To(beUnauthorized, attempt)
			}
		}

		billing.member.Edit(user, `metadata: {annotations: {kingpost.io/paused: "true"}}`)
		Eventually(Live(cluster, user)).Should(HaveCondition("Paused", true))
		shop.topic("orders", "partitions: 1")
		Eventually(func() error { _, err := reader.read(shop.full("orders"), 0, 1); return err }).Should(beUnauthorized)
		Expect(reader.write(billing.full("orders"), 0, []string{"still mine"})).To(Succeed())
		billing.member.Edit(user, `metadata: {annotations: {kingpost.io/paused: null}}`)
		Eventually(Live(cluster, billing.user("app", mayDoAllOwn))).Should(BeReady())
	})

	It("refuses a team's excess with the cause, counts its kept topics, and holds up nobody else", func() {
		Eventually(Live(cluster, billing.topic("wide", "partitions: 5"))).Should(beUnready(streamlinev1.ReasonOverLimit, "5 partitions"))
		Eventually(Live(cluster, billing.topic("wide", "partitions: 2"))).Should(BeReady())
		Eventually(Live(cluster, billing.topic("wide", "partitions: 5"))).Should(And(beUnready(streamlinev1.ReasonOverLimit), HaveField("Status.Partitions", int32(2))))
		kept := billing.topic("kept", "partitions: 1")
		Eventually(Live(cluster, kept)).Should(BeReady())
		Expect(billing.as("app").write(billing.full("kept"), 0, []string{"one"})).To(Succeed())
		billing.member.Remove(kept)
		Eventually(k.live).Should(HaveField("Status.KeptTopics", ConsistOf(billing.full("kept"))))
		fourth := billing.topic("fourth", "partitions: 1")
		Eventually(Live(cluster, fourth)).Should(beUnready(streamlinev1.ReasonOverLimit, "3 topics", "kept"))

		Eventually(Live(cluster, billing.user("root", `acls: [{resource: Cluster, operations: [All]}, {resource: Topic, name: "*", operations: [Create, Read]}]`))).Should(
			And(BeStalled("spec.acls[0]: a tenant gets no ACL on the cluster", "spec.acls[1].operations"), HaveField("Status.ACLs", HaveLen(1))))
		Eventually(Live(cluster, billing.user("plain", "authentication: {type: plain}"))).Should(BeStalled("a tenant cannot use plain"))
		Eventually(Live(cluster, billing.user("fourth", ""))).Should(beUnready(streamlinev1.ReasonOverLimit, "3 users"))
		Eventually(Live(cluster, k.topic(billing.full("cards"), ""))).Should(beUnready(streamlinev1.ReasonPrefixInUse, "could read it"))
		cluster.Remove(Named[streamlinev1.StreamlineTopic](k.namespace, billing.full("cards")))
		Eventually(Live(cluster, shop.topic("returns", "partitions: 4"))).Should(BeReady())
		Expect(k.live()).To(BeReady())

		billing.member.Remove(Named[streamlinev1.StreamlineTopic](billing.namespace, "wide"))
		billing.member.Remove(Named[streamlinev1.StreamlineUser](billing.namespace, "plain"))
		Eventually(Live(cluster, fourth)).Should(BeReady())
		Eventually(Live(cluster, Named[streamlinev1.StreamlineUser](billing.namespace, "fourth"))).Should(BeReady())
	})

	It("tells a namespace that it does not admit the same as a cluster that does not exist", func() {
		stranger := newTeam(k, "stranger")
		DeferCleanup(func() { kubectl("delete", "namespace", stranger.namespace, "--wait=false") })
		absent := stranger
		absent.kafka.name = "absent"
		for _, t := range []team{stranger, absent} {
			said := "spec.clusterRef: there is no StreamlineCluster " + t.kafka.name + " in the namespace " + k.namespace + " that admits this namespace"
			onlySays := HaveField("Status.Conditions", And(Not(BeEmpty()), HaveEach(HaveField("Message", Or(BeEmpty(), Equal(said))))))
			Eventually(Live(cluster, t.topic(t.kafka.name, ""))).Should(onlySays)
			Eventually(Live(cluster, t.user(t.kafka.name, mayDoAllOwn))).Should(And(onlySays, HaveField("Status.Username", "")))
		}
		Expect(kubectl("get", "secrets", "-n", stranger.namespace, "-o", "name")).To(BeEmpty())
		Expect(k.live()).To(HaveField("Status.Tenants", HaveLen(2)))
	})

	It("ends a withdrawn team's logins and keeps its topics, also from a new namespace of that name", func() {
		old := billing.as("app")
		billing.withdraw()
		Eventually(old.logIn).Should(beRefusedLogin)
		Eventually(k.live).Should(tenantState(billing, streamlinev1.TenantWithdrawn))
		Eventually(Live(cluster, billing.topic("orders", "partitions: 1, deletionPolicy: Delete"))).Should(beUnready(streamlinev1.ReasonClusterNotFound))
		billing.member.Remove(Named[streamlinev1.StreamlineTopic](billing.namespace, "orders"))
		Eventually(cluster.Gone(Named[streamlinev1.StreamlineTopic](billing.namespace, "orders"))).Should(BeTrue())
		billing.admit()
		Eventually(old.logIn).Should(Succeed())
		Expect(old.read(billing.full("orders"), 0, 3)).To(ContainElement("still mine"))

		billing.remove()
		billing = newTeam(k, "billing").admit()
		topic, user := billing.topic("orders", "retention: {ms: 1}"), billing.user("app", mayDoAllOwn)
		uid := string(Fetch(cluster, Named[corev1.Namespace]("", billing.namespace)).UID)
		Eventually(Live(cluster, topic)).Should(And(beUnready(streamlinev1.ReasonPrefixInUse, uid), HaveField("Status.TopicName", "")))
		Eventually(Live(cluster, user)).Should(beUnready(streamlinev1.ReasonPrefixInUse))
		Eventually(k.live).Should(And(BeReady(), HaveCondition(streamlinev1.ConditionPrefixInUse, true, uid)))
		Expect(kubectl("get", "secrets", "-n", billing.namespace, "-o", "name")).To(BeEmpty())

		billing.topic("orders", "")
		before := k.starts()
		k.edit(`tenants: {assignments: [{namespace: ` + billing.namespace + `, uid: "` + uid + `"}]}`)
		Expect(billing.as("app").read(billing.full("orders"), 0, 3)).To(ContainElement("still mine"))
		Expect(old.logIn()).To(beRefusedLogin)
		Eventually(k.live).Should(And(BeReady(), tenantState(billing, streamlinev1.TenantAdmitted)))
		Expect(meta.FindStatusCondition(Fetch(cluster, k.resource()).Status.Conditions, streamlinev1.ConditionPrefixInUse)).To(BeNil())
		Expect(k.starts()).To(Equal(before))
	})

	It("rotates a password with no failed login, through restarts of the broker, and revokes one at once", Label("rotation"), func() {
		user := shop.user("rotated", "authentication: {type: scram-sha-512, rotation: {overlap: 75s}}")
		first := shop.as("rotated")
		events := func() string {
			return kubectl("get", "events", "-n", shop.namespace, "-o", `jsonpath={.items[*].reason}`)
		}
		restart := func() {
			pod := Fetch(cluster, k.pod(0))
			cluster.Remove(pod)
			Eventually(Live(cluster, pod), rollout).Should(And(Replace(pod), Satisfy(serving)))
			k.awaitRunning(int32(*sharedBrokers))
		}
		var current atomic.Pointer[app]
		current.Store(&first)
		bystander := shop.as("app")
		stop := keepLoggingIn(func() app { return *current.Load() }, func() app { return bystander })

		shop.member.Edit(user, `metadata: {annotations: {kingpost.io/rotate-password: first}}`)
		Eventually(func() app { return shop.connection("rotated") }).Should(HaveKeyWithValue("sasl.mechanism", []byte("SCRAM-SHA-256")))
		second := shop.connection("rotated")
		Expect(second.logIn()).To(Succeed())
		Expect(second["password"]).NotTo(Equal(first["password"]))
		Eventually(Live(cluster, user)).Should(HaveField("Status.Password.PreviousValidUntil", Not(BeNil())))
		until := Fetch(cluster, user).Status.Password.PreviousValidUntil.Time

		By("keeping the old password through a restart, until shortly before the overlap ends")
		reread := time.AfterFunc(time.Until(until)-5*time.Second, func() { current.Store(&second) })
		defer reread.Stop()
		restart()
		Expect(first.logIn()).To(Succeed())
		Eventually(Live(cluster, user)).Should(And(BeReady(), HaveField("Status.Password.PreviousValidUntil", BeNil())))
		Expect(first.logIn()).To(beRefusedLogin)
		Eventually(events).Should(And(ContainSubstring(streamlinev1.ReasonPasswordRotated), ContainSubstring(streamlinev1.ReasonPasswordEnded)))

		By("restarting again, now that the broker has removed passwords to replay")
		// Among ordinary names, Kafka replays this one first.
		removed := k.user("removed-311", "")
		k.as(removed.Name)
		cluster.Remove(removed)
		Eventually(cluster.Gone(removed)).Should(BeTrue())
		restart()
		Eventually(second.logIn).Should(Succeed())
		worked, refused := stop()
		AddReportEntry("logins", fmt.Sprintf("%d worked, %d were refused", worked, refused))
		Expect(worked).To(BeNumerically(">", 20))
		Expect(refused).To(BeZero())

		shop.member.Edit(user, `metadata: {annotations: {kingpost.io/revoke-password: leaked}}`)
		Eventually(second.logIn).Should(beRefusedLogin)
		Eventually(func() error { return shop.connection("rotated").logIn() }).Should(Succeed())
	})
})

// keepLoggingIn has each client log in again and again. A broker that is down refuses no login, and is not counted.
func keepLoggingIn(clients ...func() app) (stop func() (worked, refused int64)) {
	var worked, refused atomic.Int64
	var isStopped atomic.Bool
	var running sync.WaitGroup
	for _, client := range clients {
		running.Go(func() {
			for ; !isStopped.Load(); time.Sleep(250 * time.Millisecond) {
				// The pod's own name reaches a broker that has opened its port and is not ready yet.
				a := client()
				a = a.with("bootstrap.servers", "events-0.events-headless"+string(a["bootstrap.servers"][len("events"):]))
				switch err := a.logIn(); {
				case err == nil:
					worked.Add(1)
				case errors.Is(err, kerr.SaslAuthenticationFailed):
					refused.Add(1)
				}
			}
		})
	}
	stop = func() (int64, int64) {
		isStopped.Store(true)
		running.Wait()
		return worked.Load(), refused.Load()
	}
	DeferCleanup(func() { stop() })
	return stop
}
