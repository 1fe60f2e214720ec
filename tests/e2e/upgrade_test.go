//go:build e2e

package e2e

import (
	"fmt"
	"os"
	"slices"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	routerv1 "kingpost.io/kingpost/apis/router/v1alpha1"
	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	. "kingpost.io/kingpost/tests/internal/harness"
)

// "make test-upgrade" runs these alone. The suite has then installed release 0.1, and E2E_NEXT_BINARY is this checkout's.
var _ = Describe("An upgrade from release 0.1", Label("real", "upgrade"), Ordered, func() {
	const batch = 100
	var (
		events, orders, plain = kafka{"kafka", "events"}, kafka{"shop", "orders"}, kafka{"shop", "plain"}
		engines               = map[kafka]string{events: "Kafka", orders: "Streamline", plain: "Streamline"}
		topics                = map[string]kafka{"clicks": events, "safe": events, "placed": orders, "visits": plain}
		router                = Named[routerv1.SemanticRouter]("shop", "chat")
		image                 = os.Getenv("E2E_NEXT_IMAGE")

		// apps keep the logins that release 0.1 gave them.
		apps    = map[kafka]app{}
		starts  = map[kafka]map[string]string{}
		written int
	)
	// exchange adds records to each topic, and reads back all that were ever written.
	exchange := func() {
		GinkgoHelper()
		for topic, k := range topics {
			Eventually(apps[k].logIn).Should(Succeed())
			Expect(apps[k].write(topic, 0, numbered(written, written+batch))).To(Succeed(), topic)
			Expect(apps[k].read(topic, 0, written+batch)).To(Equal(numbered(0, written+batch)), topic)
		}
		written += batch
	}
	expectAnAnswer := func() {
		GinkgoHelper()
		Eventually(Live(cluster, router)).Should(And(BeReady(), HaveCondition("BackendsReady", true)))
		Eventually(func() ([]byte, error) {
			return kubectlCommand("-n", "shop", "exec", "client", "--", "/doubles", "ask", "http://chat:8801", "a poem please").Output()
		}).Should(ContainSubstring("general.shop.svc"))
	}
	isServing := func(pod corev1.Pod) bool { return serving(&pod) }
	pending := HaveCondition("RestartPending", true, "kubectl rollout restart")

	JustAfterEach(func() {
		events.explain()
		orders.explain()
	})

	It("starts from records on both engines, and a router that answers", func() {
		for _, name := range []string{"kafka", "shop"} {
			cluster.MustApply("", `{apiVersion: v1, kind: Namespace, metadata: {name: `+name+`}}`)
		}
		events.topic("clicks", "")
		events.topic("safe", "replicationFactor: 3, deletionPolicy: Retain")
		orders.topic("placed", "")
		plain.topic("visits", "")
		events.user("tracker", mayDoAll)
		orders.user("checkout", `acls: [{resource: Topic, name: placed, operations: [Read, Write]}]`)
		events.create(fmt.Sprintf("%s image: %q, authentication: {enabled: true}", smallKafka, kafkaImage))
		orders.create(`image: "localhost/stand-in:e2e", authentication: {enabled: true}`)
		plain.create("")

		runPod("shop", "client", doubles, `command: [sleep, "3600"]`, "")
		runPod("shop", "general", doubles, `command: [/doubles, backend, general], readinessProbe: {tcpSocket: {port: 8000}}`, "")
		cluster.MustApply("shop", `{apiVersion: v1, kind: Service, metadata: {name: general},
			spec: {selector: {app: general}, ports: [{name: http, port: 8000}]}}`)
		cluster.MustApply("shop", `{apiVersion: vllm.ai/v1alpha1, kind: SemanticRouter, metadata: {name: chat},
			spec: {`+onDoubles+`, resources: {requests: {cpu: 10m}},
				vllmEndpoints: [{name: general, model: general, backend: {type: service, service: {name: general, port: 8000}}}]}}`)

		apps[events], apps[orders], apps[plain] = events.as("tracker"), orders.as("checkout"), plain.anonymous()
		for topic, k := range topics {
			Eventually(k.live, rollout).Should(BeReady())
			Eventually(Live(cluster, Named[streamlinev1.StreamlineTopic](k.namespace, topic))).Should(BeReady())
		}
		exchange()
		expectAnAnswer()
		for k := range engines {
			starts[k] = k.starts()
		}
		if name := os.Getenv("RECORD"); name != "" {
			cluster.Record(Root+"/tests/compat/stored/"+name+".yaml", `"make test-upgrade"`, func(obj *unstructured.Unstructured) bool {
				return obj.GetKind() == "Pod" && obj.GetLabels()["app.kubernetes.io/component"] == "broker" ||
					slices.Contains([]string{"Namespace kafka", "Namespace shop", "Service general"}, obj.GetKind()+" "+obj.GetName())
			})
		}
	})

	It("is foretold by plan, for each resource whose behaviour changes", func() {
		cluster.Binary = os.Getenv("E2E_NEXT_BINARY")
		cluster.ExpectNotesOfUpgradeFromFirstRelease(image)
	})

	It("restarts no broker, changes no engine or password, and loses nothing", func() {
		claim := Fetch(cluster, Named[corev1.PersistentVolumeClaim]("shop", "chat-models"))
		output, err := cluster.Kingpost("install", "--image", image)
		Expect(err).NotTo(HaveOccurred(), output)
		Eventually(Live(cluster, Platform())).Should(HaveField("Status.Rollout", And(
			Not(BeNil()), HaveField("Turns", ConsistOf("SemanticRouter/shop/chat")))), "the router waits for a turn, and no cluster asks for one")
		Eventually(Live(cluster, Platform())).Should(And(BeReady(), HaveField("Status.ObservedImage", image), HaveField("Status.Rollout", BeNil())))
		expectWaitToMeanRolledOut()
		for k, engine := range engines {
			Eventually(k.live).Should(And(BeReady(), pending, HaveField("Status.Engine", engine)), k.name)
		}
		events.restartController()
		exchange()
		expectAnAnswer()

		Expect(events.as("tracker")).To(HaveKeyWithValue("password", apps[events]["password"]))
		Expect(orders.as("checkout")).To(HaveKeyWithValue("password", apps[orders]["password"]))
		Eventually(Live(cluster, Named[streamlinev1.StreamlineTopic]("kafka", "clicks"))).Should(And(
			BeReady(), HaveCondition("AtRisk", true), HaveField("Status.ReplicationFactor", BeEquivalentTo(2))))
		Expect(Fetch(cluster, claim)).To(And(Not(Replace(claim)), HaveField("DeletionTimestamp", BeNil())))
		Expect(cluster.PlanNotes(image)).To(BeEmpty(), "the cluster now runs this release")
		for k := range engines {
			Expect(k.starts()).To(Equal(starts[k]), k.name)
		}
	})

	It("takes back a Kafka broker whose disk is replaced while it has the old template", func() {
		claim, template := Fetch(cluster, events.claim(0)), Fetch(cluster, events.pod(0)).Annotations["kingpost.io/template"]
		cluster.Remove(claim)
		cluster.Remove(events.pod(0))
		Eventually(Live(cluster, claim), rollout).Should(Replace(claim))
		Eventually(Live(cluster, events.pod(0)), rollout).Should(Satisfy(serving))
		Eventually(apps[events].partitions, rollout, time.Second).WithArguments("safe").Should(beReplicated(3))
		Eventually(apps[events].partitions, rollout, time.Second).WithArguments("clicks").Should(beReplicated(2))
		events.awaitRunning(3)
		Expect(events.live()).To(pending)
		Expect(Fetch(cluster, events.pod(0)).Annotations).To(HaveKeyWithValue("kingpost.io/template", template))
		Expect(events.restartedSince(starts[events])()).To(ConsistOf("events-0"))
		exchange()
	})

	It("takes the change of pod with a rollout restart, and loses nothing", func() {
		Expect(events.worstOutage(func() {
			for k := range engines {
				kubectl("-n", k.namespace, "rollout", "restart", "statefulset/"+k.name)
			}
			for k := range engines {
				// A lone broker's pod is absent for a moment.
				Eventually(pods(k.namespace, "instance", k.name), rollout, time.Second).Should(And(HaveLen(len(starts[k])),
					HaveEach(And(HaveField("Annotations", HaveKey("kubectl.kubernetes.io/restartedAt")), Satisfy(isServing)))), k.name)
				Eventually(k.live, rollout).Should(And(BeReady(), HaveCondition("RestartPending", false)), k.name)
			}
		})).To(HaveLen(1))
		for k := range engines {
			template := Fetch(cluster, Named[appsv1.StatefulSet](k.namespace, k.name)).Spec.Template
			Expect(pods(k.namespace, "instance", k.name)()).To(HaveEach(HaveField("Annotations",
				HaveKeyWithValue("kingpost.io/template", template.Annotations["kingpost.io/template"]))))
			if engines[k] == "Streamline" {
				Expect(template.Spec.Containers).To(ContainElement(HaveField("Image", image)))
			}
		}
		exchange()
	})
})
