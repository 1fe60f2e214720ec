//go:build e2e

package e2e

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kmsg"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	. "kingpost.io/kingpost/tests/internal/harness"
)

// These specs take one cluster from no TLS and no logins to both, in the steps of docs/kafka-listeners.md.
var _ = Describe("Kafka's listeners", Label("zones", "teams", "long", "listeners"), Ordered, func() {
	const (
		mayUseOrders = `acls: [{resource: Topic, name: orders, operations: [All]}, {resource: Group, name: "*", operations: [All]}]`
		partitions   = 4
		nodes        = `{name: nodes, type: NodePort, host: nodes.example.com, port: 30010}`
		balanced     = `{name: balanced, type: LoadBalancer, host: "b-{broker}.balanced.example.com", sourceRanges: [10.0.0.0/8]}`
		certificates = `{name: by-certificate, type: Internal, authentication: Certificate}`
	)
	var (
		k                kafka
		gateway, routed  string
		outsideListeners = []string{"nodes", "balanced", "outside"}
	)
	awaitListeners := func(brokers int32) {
		GinkgoHelper()
		k.awaitRunning(brokers)
		Eventually(k.live, 30*time.Second).Should(HaveCondition(streamlinev1.ConditionListenersReady, true))
	}
	connection := func(user string) app { return Fetch(cluster, k.secret(user+"-connection")).Data }
	// whileWriting expects that a change fails no write and loses no record, through each of some of app's listeners.
	whileWriting := func(listeners []string, change func()) {
		GinkgoHelper()
		producers := map[string]*producer{}
		for _, name := range listeners {
			producers[name] = startProducer(connection("app").via(name), map[string]int32{"orders": partitions})
		}
		change()
		for name, traffic := range producers {
			By("reading back what was written through " + name)
			traffic.awaitProgress()
			Expect(traffic.failed()).To(BeZero())
			Expect(traffic.pauses(clientTimeout)).To(BeEmpty())
			traffic.expectNoLoss(connection("app").via(name))
		}
	}

	BeforeAll(func() {
		k = newKafka("events")
		k.create(smallKafka + `replicas: 3`)
		k.topic("orders", fmt.Sprint("partitions: ", partitions))
		k.topic("private", "partitions: 1")
		k.user("app", mayUseOrders)
		k.user("plain", `authentication: {type: plain}, `+mayUseOrders)
		k.user("machine", `authentication: {type: tlsClientAuth}, `+mayUseOrders)
		gateway = startGateway()
		routed = `{name: outside, type: TLSRoute, host: "{broker}.kafka.example.com", port: 443, gateway: {name: edge, namespace: ` + gateway + `}}`
		startOutsideMachine(k)
		k.awaitRunning(3)
		k.readyTopic("private", "partitions: 1")
	})
	JustAfterEach(func() {
		if k.explain(); CurrentSpecReport().Failed() && gateway != "" {
			GinkgoWriter.Println(kubectl("get", "streamlinecluster", "-n", k.namespace, k.name, "-o", "jsonpath={.status.listeners}"))
			GinkgoWriter.Println(kubectl("logs", "-n", gateway, "deployment/traefik", "--tail=20"))
		}
	})

	It("adds listeners with logins to an open cluster, and fails no write", func() {
		Eventually(Live(cluster, k.user("app", mayUseOrders))).Should(HaveCondition("Available", true))
		before := connection("app")
		traffic := startProducer(k.anonymous(), map[string]int32{"orders": partitions})
		k.edit(`listeners: [` + nodes + `, ` + routed + `]`)
		awaitListeners(3)
		traffic.awaitProgress()
		Expect(traffic.failed()).To(BeZero())
		Expect(traffic.pauses(clientTimeout)).To(BeEmpty())

		files := k.as("app")
		for key, value := range before {
			Expect(files).To(HaveKeyWithValue(key, value))
		}
		Expect(files).NotTo(HaveKey("password"))
		traffic.expectNoLoss(files.via("outside"))
	})

	It("enforces logins and ACLs on them, while the main listener stays open to its own namespace", func() {
		for _, name := range []string{"nodes", "outside"} {
			client := connection("app").via(name)
			Expect(client.write("private", 0, numbered(0, 1))).To(MatchError(kerr.TopicAuthorizationFailed))
			Expect(client.with("password", "wrong").logIn()).To(MatchError(kerr.SaslAuthenticationFailed))
			Expect(k.as("plain").via(name).write("orders", 0, numbered(0, 1))).To(Succeed())
		}
		Expect(connection("app").via("nodes").with("bootstrap.servers", "nodes.example.com:30011").logIn()).To(Succeed())
		Expect(k.anonymous().write("private", 0, numbered(0, 1))).To(Succeed())
		Expect(k.live()).To(HaveCondition("Exposed", false,
			"port 9092 (kafka) can be reached with no login from this namespace", "(outside) can be reached with a login from anywhere"))
		_, err := outside.dial(ctx, Fetch(cluster, k.pod(0)).Status.PodIP+":9092")
		Expect(err).To(HaveOccurred(), "the client is not outside")
	})

	It("keeps a user Ready, and its Secret as it is, until every broker has a further listener", func() {
		user, before, starts := Named[streamlinev1.StreamlineUser](k.namespace, "app"), connection("app"), k.starts()
		_, readySince := readiness(Fetch(cluster, user))
		whileWriting([]string{"nodes", "outside"}, func() {
			k.edit(`listeners: [` + certificates + `, ` + routed + `, ` + balanced + `, ` + nodes + `]`)
			Eventually(func() bool { return maps.EqualFunc(connection("app"), before, slices.Equal) }, rollout).Should(BeFalse())
			Expect(k.restartedSince(starts)()).To(HaveLen(3))
			awaitListeners(3)
		})
		_, since := readiness(Fetch(cluster, user))
		Expect(since).To(Equal(readySince))

		machine := k.as("machine").via("by-certificate")
		Expect(machine.write("orders", 0, numbered(0, 1))).To(Succeed())
		Expect(machine.write("private", 0, numbered(0, 1))).To(MatchError(kerr.TopicAuthorizationFailed))
		Expect(connection("app")).NotTo(HaveKey("by-certificate.bootstrap.servers"))
		kcat := startKcat(k.namespace, "machine")
		Expect(kcat("from kcat\n", "-F /etc/kafka/by-certificate.librdkafka.conf -P -t orders -p 1")).To(BeEmpty())
		Expect(kcat("", "-F /etc/kafka/by-certificate.librdkafka.conf -C -q -e -t orders -p 1 -o -1")).To(Equal("from kcat\n"))
	})

	It("serves clients outside through 3, 4 and 3 brokers, and restarts none", func() {
		starts := k.starts()
		objects := func() []string {
			return strings.Fields(kubectl("get", "services,tlsroutes", "-n", k.namespace, "-l", "app.kubernetes.io/component=listener", "-o", "name"))
		}
		before := objects()
		whileWriting(outsideListeners, func() {
			k.edit(`replicas: 4`)
			awaitListeners(4)
			Expect(objects()).To(HaveLen(len(before) + 4))
			for _, name := range outsideListeners {
				client := connection("app").via(name)
				Eventually(client.partitions, 90*time.Second, time.Second).WithArguments("orders").Should(ContainElement(HaveField("Leader", int32(3))))
				for partition := range int32(partitions) {
					Expect(client.write("orders", partition, numbered(0, 1))).To(Succeed())
					Expect(client.read("orders", partition, 1)).NotTo(BeEmpty())
				}
				Expect(client.resume(name, "orders", 1)).NotTo(BeEmpty())
			}
			Expect(connection("app").via("nodes").metadata()).To(HaveField("Brokers", ContainElement(
				kmsg.MetadataResponseBroker{NodeID: 3, Host: "nodes.example.com", Port: 30014})))
			k.edit(`replicas: 3`)
			awaitListeners(3)
			Eventually(objects).Should(Equal(before))
		})
		Expect(k.restartedSince(starts)()).To(BeEmpty())
	})

	It("cuts off no client of theirs when the main listener gets logins and another listener goes", func() {
		whileWriting([]string{"balanced", "outside"}, func() {
			k.edit(`tls: {enabled: true}, authentication: {enabled: true}, listeners: [` + routed + `, ` + balanced + `]`)
			awaitListeners(3)
		})
		Eventually(connection).WithArguments("app").Should(And(HaveKey("password"), Not(HaveKey("nodes.password"))))
		Expect(k.as("app").write("orders", 0, numbered(0, 1))).To(Succeed())
		Expect(kubectl("get", "services", "-n", k.namespace)).NotTo(ContainSubstring("NodePort"))
	})
})
