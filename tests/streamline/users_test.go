//go:build integration

package streamline

import (
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kgo"
	corev1 "k8s.io/api/core/v1"
	eventsv1 "k8s.io/api/events/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	. "kingpost.io/kingpost/tests/internal/harness"
)

const (
	authenticated = "authentication: {enabled: true}, "
	mayUseLog     = "acls: [{resource: Topic, name: log, operations: [Read, Write]}], "
)

func awaitReady(users ...*streamlinev1.StreamlineUser) {
	GinkgoHelper()
	for _, u := range users {
		Eventually(Live(cluster, u)).Should(And(BeReady(), BeInPhase("Ready")))
	}
}

var _ = Describe("A StreamlineUser", func() {
	It("does what its ACLs allow, and nobody does more", func() {
		b := readyBroker(authBuild, authenticated)
		b.readyTopic("events", "")
		b.readyTopic("events-secret", "")
		awaitReady(
			b.user("producer", "acls: [{resource: Topic, name: events, operations: [Write]}]"),
			b.user("reader", `authentication: {type: scram-sha256}, authorization: {acls: [
				{resourceType: topic, resourceName: ev, patternType: prefixed, operations: [read]},
				{resourceType: topic, resourceName: events-secret, operations: [all], permission: deny},
				{resourceType: group, resourceName: "a\", b: [\\ é", operations: [read]}, {resourceType: group, resourceName: readers, operations: [read]},
				{resourceType: cluster, operations: [describe-configs]}]}`))
		Expect(b.Starts()).To(Equal(2), "both came with one restart")

		producer, reader := b.as("producer"), b.as("reader")
		Expect(producer.write("events", numbered(0, 3))).To(Succeed())
		member := reader.connect(kgo.ConsumerGroup("readers"), kgo.ConsumeTopics("events"), kgo.Balancers(kgo.RangeBalancer()))
		defer member.Close()
		Expect(poll(member, 0, 3)).To(Equal(numbered(0, 3)))
		Expect(producer.write("events-secret", numbered(0, 1))).To(MatchError(kerr.TopicAuthorizationFailed))
		Expect(producer.read("events", 0, 1)).Error().To(MatchError(kerr.TopicAuthorizationFailed))
		Expect(reader.read("events-secret", 0, 1)).Error().To(MatchError(kerr.TopicAuthorizationFailed))
		Expect(reader.write("events", numbered(0, 1), kgo.DisableIdempotentWrite())).To(MatchError(kerr.TopicAuthorizationFailed))
		for _, intruder := range []app{producer.with("password", "wrong"), producer.with("username", "nobody"), producer.with("sasl.mechanism", "SCRAM-SHA-256")} {
			Expect(intruder.logIn()).To(MatchError(kerr.SaslAuthenticationFailed))
		}
		Expect(producer.with("sasl.mechanism", "PLAIN").logIn()).To(MatchError(kerr.UnsupportedSaslMechanism), "it would cross the network in the clear")
		Expect(b.anonymous().logIn()).NotTo(Succeed())
	})

	It("loses a grant that is dropped, and its login when it is deleted", func() {
		b := newBroker("orders", authBuild, authenticated)
		grant := func(topic string) string { return "{resource: Topic, name: " + topic + ", operations: [Read, Write]}" }
		auditor, idle := b.user("auditor", "acls: ["+grant("payroll")+", "+grant("expenses")+"]"), b.user("idle", "")
		b.readyTopic("payroll", "")
		b.readyTopic("expenses", "")
		awaitReady(auditor, idle)
		app := b.as("auditor")
		Expect(app.write("payroll", numbered(0, 1))).To(Succeed())
		Expect(app.write("expenses", numbered(0, 1))).To(Succeed())

		cluster.Set(auditor, "/spec/acls", "["+grant("expenses")+"]")
		Eventually(Live(cluster, auditor)).Should(And(HaveCondition("Reconciling", true, "waiting for the broker"), BeInPhase("Updating")))
		awaitReady(auditor)
		Expect(app.read("payroll", 0, 1)).Error().To(MatchError(kerr.TopicAuthorizationFailed))
		both := app.connect(kgo.ConsumeTopics("payroll", "expenses"))
		Eventually(func() []*kgo.Record { return both.PollFetches(ctx).Records() }).Should(ConsistOf(HaveField("Topic", "expenses")))
		both.Close()

		cluster.Remove(auditor)
		Eventually(cluster.Gone(auditor)).Should(BeTrue())
		Expect(app.logIn()).NotTo(Succeed())
		Expect(cluster.Gone(secret("auditor-credentials"))()).To(BeTrue())
		Eventually(b.Live).Should(BeReady())
		Expect(app.logIn()).To(MatchError(kerr.SaslAuthenticationFailed))
		Expect(b.as("idle").read("expenses", 0, 1)).Error().To(MatchError(kerr.TopicAuthorizationFailed), "no ACL is left, which opens nothing")
	})

	It("that is wrong says why, touches nobody's Secret and holds up no other", func() {
		putSecret("shop-credentials", map[string]string{"dsn": "postgres://shop"})
		putSecret("binary", map[string]string{"password": "a\x00b"})
		theirs := Fetch(cluster, secret("shop-credentials"))
		b := newBroker("orders", authBuild, authenticated)
		shop := b.user("shop", "")
		for user, words := range map[*streamlinev1.StreamlineUser]string{
			shop: "the Secret shop-credentials exists and is not Kingpost's",
			b.user("lost", "authentication: {type: scram-sha-512, credentials: {secretRef: absent}}"):                                        "secretRef: there is no Secret absent",
			b.user("keyless", "authentication: {type: scram-sha-512, credentials: {secretRef: shop-credentials, key: pw}}"):                  "no password under the key pw",
			b.user("garbled", "authentication: {type: scram-sha-512, credentials: {secretRef: binary}}"):                                     "has to be UTF-8 text",
			b.user("clear", "authentication: {type: plain}"):                                                                                 "plain needs a cluster with spec.tls.enabled",
			b.user("starry", `acls: [{resource: Topic, name: "ev*", operations: [Read]}]`):                                                   "spec.acls[0]: a star",
			b.user("teller", `acls: [{resource: TransactionalId, name: "*", operations: [Write]}]`):                                          "no working transactions",
			b.user("janitor", `acls: [{resource: Cluster, operations: [All]}, {resource: Topic, name: a, operations: [All], effect: deny}]`): "still lets it create or delete",
			b.user("founder", `acls: [{resource: Topic, name: new, operations: [Create]}]`):                                                  `does not enforce: allow create on topic "new"`,
		} {
			Eventually(Live(cluster, user)).Should(And(BeStalled(words), BeInPhase("Failed")))
		}
		awaitReady(b.user("good", ""))
		Eventually(b.Live).Should(BeReady())

		cluster.Remove(shop)
		Eventually(cluster.Gone(shop)).Should(BeTrue())
		Expect(Fetch(cluster, theirs)).To(Equal(theirs))
	})

	It("follows its password, outlasts the loss of the admin's, and shows neither", func() {
		const first, second = `"first": pässword \ #1`, "second-password"
		putSecret("given", map[string]string{"pw": first})
		b := newBroker("orders", authBuild, authenticated)
		referred, generated := b.user("referred", "authentication: {type: scram-sha-512, credentials: {secretRef: given, key: pw}}"), b.user("generated", "")
		topic := b.readyTopic("log", "")
		awaitReady(referred, generated)
		old, oldGenerated, oldAdmin := b.as("referred"), b.as("generated"), Fetch(cluster, secret("orders-admin"))
		Expect(old.files).To(HaveKeyWithValue("password", []byte(first)))
		Expect(oldGenerated.files).To(HaveKeyWithValue("password", HaveLen(32)))

		starts := b.Starts()
		cluster.Remove(oldAdmin)
		Eventually(b.Starts).Should(Equal(starts + 1))
		Eventually(b.Live).Should(BeReady())
		awaitReady(referred, generated)
		Expect(old.logIn()).To(Succeed())
		Expect(old.with("username", "kingpost_admin").with("password", string(oldAdmin.Data["password"])).logIn()).To(MatchError(kerr.SaslAuthenticationFailed))

		putSecret("given", map[string]string{"pw": second})
		cluster.Remove(secret("generated-credentials"))
		Eventually(Live(cluster, referred)).Should(HaveCondition("Ready", false))
		Expect(b.as("referred").logIn()).To(Succeed(), "the connection Secret waits for the broker")
		awaitReady(referred, generated)
		for name, before := range map[string]app{"referred": old, "generated": oldGenerated} {
			Expect(before.logIn()).To(MatchError(kerr.SaslAuthenticationFailed))
			Expect(b.as(name).logIn()).To(Succeed())
		}

		By("resting through further passes and a restart of the controller")
		Eventually(b.Live).Should(BeReady())
		Eventually(Live(cluster, topic)).Should(BeReady())
		cluster.AwaitQuiet(time.Second)
		writes := cluster.RequestsFromNow("streamline", Writes, " (secrets|statefulsets|streamline)")
		for _, value := range numbered(0, 10) {
			cluster.Edit(b.resource, `metadata: {annotations: {poke: "`+value+`"}}`)
		}
		logs := plane.Log("streamline")
		plane.Restart("streamline", flags...)
		b.awaitAudits(3)
		Expect(writes()).To(BeEmpty())
		Expect(b.Starts()).To(Equal(starts + 2))

		public := logs + b.SidecarLog()
		for _, list := range []client.ObjectList{&eventsv1.EventList{}, &corev1.ConfigMapList{}, &corev1.PodList{}, &streamlinev1.StreamlineUserList{}, &streamlinev1.StreamlineClusterList{}} {
			Expect(cluster.List(ctx, list, client.InNamespace(namespace))).To(Succeed())
			public += JSON(list)
		}
		for _, password := range []string{"pässword", second, string(oldGenerated.files["password"]), string(oldAdmin.Data["password"])} {
			Expect(strings.Contains(public, password)).To(BeFalse())
		}
	})

	It("keeps its login while its Secret is missing or it is paused, and can be revoked meanwhile", func() {
		putSecret("given", map[string]string{"password": "given-password"})
		b := newBroker("orders", authBuild, authenticated)
		orphan := b.user("orphan", mayUseLog+"authentication: {type: scram-sha-512, credentials: {secretRef: given}}")
		paused := b.user("paused", mayUseLog)
		b.readyTopic("log", "")
		awaitReady(orphan, paused)
		starts := b.Starts()
		cluster.Remove(secret("given"))
		cluster.Edit(paused, `{metadata: {annotations: {kingpost.io/paused: "true"}}, spec: {acls: null}}`)
		cluster.Edit(orphan, `spec: {acls: null}`)
		Eventually(Live(cluster, orphan)).Should(BeStalled("there is no Secret given"))
		Eventually(Live(cluster, paused)).Should(And(HaveCondition("Paused", true), HaveCondition("Ready", false, "annotation")))
		Eventually(b.Starts).Should(Equal(starts + 1))
		Eventually(b.Live).Should(BeReady())
		Expect(b.as("paused").write("log", numbered(0, 1))).To(Succeed())
		Expect(b.as("orphan").read("log", 0, 1)).Error().To(MatchError(kerr.TopicAuthorizationFailed))
	})

	It("gets its new password to its applications while one of its ACLs is wrong", func() {
		b := newBroker("orders", authBuild, authenticated)
		user := b.user("app", mayUseLog)
		b.readyTopic("log", "")
		awaitReady(user)
		old := b.as("app")
		cluster.Set(user, "/spec/acls/0/name", `"lo*"`)
		putSecret("app-credentials", map[string]string{"password": "chosen"})
		Eventually(Live(cluster, secret("app-connection"))).Should(HaveField("Data", HaveKeyWithValue("password", []byte("chosen"))))
		Eventually(Live(cluster, user)).Should(And(BeStalled("a star"), HaveCondition("Available", true)))
		Expect(b.as("app").write("log", numbered(0, 1))).To(Succeed())
		Expect(old.logIn()).To(MatchError(kerr.SaslAuthenticationFailed))
		cluster.Remove(user)
		Eventually(cluster.Gone(user)).Should(BeTrue())
		Expect(cluster.Gone(secret("app-credentials"))()).To(BeFalse(), "somebody else has written to it")
	})

	It("keeps its password through a restore, and takes it along when it is deleted", func() {
		b := newBroker("orders", authBuild, authenticated)
		user := b.user("app", "")
		awaitReady(user)
		old, backup := b.as("app"), Fetch(cluster, secret("app-credentials"))
		restore := func() {
			restored := secret(backup.Name)
			restored.Labels, restored.Annotations, restored.Data = backup.Labels, backup.Annotations, backup.Data
			Expect(cluster.Create(ctx, restored, client.FieldOwner("restorer"))).To(Succeed())
		}
		plane.Stop("streamline")
		cluster.Edit(user, `metadata: {finalizers: null}`)
		for _, lost := range []client.Object{user, secret(backup.Name), secret("app-connection")} {
			cluster.Remove(lost)
		}
		restore()
		user = b.user("app", "")
		plane.Start("streamline", flags...)
		awaitReady(user)
		Expect(old.logIn()).To(Succeed())

		cluster.Remove(user)
		Eventually(cluster.Gone(user)).Should(BeTrue())
		Expect(cluster.Gone(secret(backup.Name))()).To(BeTrue())

		By("giving the name to a new user, which finds the old Secret restored once more")
		cluster.Remove(secret("app-connection")) // No garbage collector runs here.
		restore()
		awaitReady(b.user("app", ""))
		Expect(b.as("app").logIn()).To(Succeed())
		Expect(old.logIn()).To(MatchError(kerr.SaslAuthenticationFailed))
	})

	It("keeps a password that a person wrote into its Secret, when it is deleted and made again", func() {
		b := newBroker("orders", authBuild, authenticated)
		user := b.user("app", "")
		awaitReady(user)
		cluster.Edit(secret("app-credentials"), `stringData: {password: chosen-by-hand}`)
		chosen := HaveField("Data", HaveKeyWithValue("password", []byte("chosen-by-hand")))
		Eventually(Live(cluster, secret("app-connection"))).Should(chosen)
		cluster.Remove(user)
		Eventually(cluster.Gone(user)).Should(BeTrue())
		cluster.Remove(secret("app-connection")) // No garbage collector runs here.

		awaitReady(b.user("app", ""))
		Expect(Fetch(cluster, secret("app-connection"))).To(chosen)
		Expect(b.as("app").logIn()).To(Succeed())
	})

	It("is not Ready with a password that librdkafka.conf cannot hold, and still lets in the clients that can send it", func() {
		putSecret("given", map[string]string{"password": "word\n"})
		b := newBroker("orders", authBuild, authenticated)
		user := b.user("app", "authentication: {type: scram-sha-512, credentials: {secretRef: given}}")
		Eventually(Live(cluster, user)).Should(And(BeStalled("the Secret given has a line break", "echo -n"), HaveCondition("Available", true)))
		Expect(b.as("app").logIn()).To(Succeed())
		putSecret("given", map[string]string{"password": "word"})
		awaitReady(user)
		Expect(string(b.as("app").files["librdkafka.conf"])).To(ContainSubstring("\nsasl.password=word\n"))
	})

	It("waits for a Secret of the default name that its owner is replacing", func() {
		putSecret("app-credentials", map[string]string{"password": "theirs"})
		b := newBroker("orders", authBuild, authenticated)
		user := b.user("app", "authentication: {type: scram-sha-512, credentials: {secretRef: app-credentials}}")
		awaitReady(user)
		cluster.Remove(secret("app-credentials"))
		Eventually(Live(cluster, user)).Should(BeStalled("there is no Secret app-credentials"))
		Expect(cluster.Gone(secret("app-credentials"))()).To(BeTrue())
	})

	It("is slowed down at its quota", func() {
		b := newBroker("orders", authBuild, authenticated)
		b.readyTopic("log", "")
		awaitReady(b.user("free", mayUseLog), b.user("slow", mayUseLog+"quotas: {producerByteRate: 10000}"))
		batch := []string{strings.Repeat("x", 30000)}
		throttled := func(user string) float64 {
			Expect(b.as(user).write("log", batch)).To(Succeed())
			Expect(b.as(user).write("log", batch)).To(Succeed())
			return b.metric("throttled_seconds_total")
		}
		Expect(throttled("free")).To(BeZero())
		Expect(throttled("slow")).To(BeNumerically(">", 0))
	})

	It("says what a cluster with no authentication leaves unenforced, and restarts nothing", func() {
		b := readyBroker(defaultBuild, "")
		b.readyTopic("log", "")
		user := b.user("app", mayUseLog+"quotas: {producerByteRate: 1}, authentication: {type: scram-sha-512, credentials: {secretRef: app-credentials}}")
		Eventually(Live(cluster, user)).Should(And(BeStalled("spec.authentication.enabled", "spec.authentication; the ACLs; spec.quotas"), HaveField("Status", And(
			HaveField("Username", "app"), HaveField("CredentialsSecret", "app-credentials"), HaveField("ConnectionSecret", "app-connection")))))
		Expect(Fetch(cluster, secret("app-credentials")).Data).To(HaveKey("password"))
		Expect(b.as("app").files).To(HaveKeyWithValue("security.protocol", []byte("PLAINTEXT")))
		Expect(b.as("app").write("log", numbered(0, 1))).To(Succeed())
		Expect(b.Starts()).To(Equal(1))
	})

	It("cannot connect to a build that would not check its login", func() {
		b := newBroker("orders", defaultBuild, authenticated)
		user, topic := b.user("app", mayUseLog), b.topic("log", "")
		Eventually(b.Live).Should(And(BeStalled("built without the feature auth"), HaveCondition("Available", false), BeInPhase("Failed")))
		Eventually(Live(cluster, user)).Should(BeStalled("the cluster orders", "without the feature auth"))
		Eventually(Live(cluster, topic)).Should(BeStalled("without the feature auth"))
		Eventually(b.as("app").logIn).Should(MatchError(kerr.UnsupportedSaslMechanism))
		Expect(b.anonymous().logIn()).NotTo(Succeed())
	})
})
