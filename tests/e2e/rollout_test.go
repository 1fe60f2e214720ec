//go:build e2e

package e2e

import (
	"fmt"
	"slices"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	appsv1 "k8s.io/api/apps/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	. "kingpost.io/kingpost/tests/internal/harness"
)

var _ = Describe("A mirror with a typo", Label("rollout", "long"), func() {
	setImages := func(images string) { cluster.Edit(Platform(), `spec: {images: `+images+`}`) }
	haveNoRollout := And(HaveField("Status.Rollout", BeNil()), HaveField("Status.Resources.Failing", BeZero()))
	BeforeEach(func() { DeferCleanup(resetPlatform) })

	It("touches at most three of twenty routers, stops none from serving, and its revert heals them all", func() {
		const count = 20
		namespace := cluster.NewNamespace()
		DeferCleanup(discard, namespace)
		runPod(namespace, "client", doubles, `command: [sleep, "3600"]`, "")
		runPod(namespace, "general", doubles, `command: [/doubles, backend, general]`, "")
		cluster.MustApply(namespace, `{apiVersion: v1, kind: Service, metadata: {name: general}, spec: {selector: {app: general}, ports: [{port: 8000}]}}`)
		for i := range count {
			cluster.MustApply(namespace, fmt.Sprintf(`{apiVersion: vllm.ai/v1alpha1, kind: SemanticRouter, metadata: {name: r%d}, spec: {
				vllmEndpoints: [{name: general, model: general, backend: {type: service, service: {name: general, port: 8000}}}],
				resources: {requests: {cpu: 1m}}, processor: {resources: {requests: {cpu: 1m}}}, %s}}`, i, onDoubles))
		}
		awaitRouters := func() {
			kubectl("-n", namespace, "wait", "semanticrouters", "--all", "--for=condition=Ready", "--timeout=8m")
		}
		awaitRouters()
		for i := range count {
			awaitRoute(namespace, fmt.Sprintf("r%d:8801", i))
		}
		// expectAllToAnswer sends each router one prompt, which is not retried.
		expectAllToAnswer := func() {
			GinkgoHelper()
			script := fmt.Sprintf("for i in $(seq 0 %d); do /doubles ask http://r$i:8801 hello; done", count-1)
			answers := kubectl("-n", namespace, "exec", "client", "--", "sh", "-c", script)
			Expect(strings.Count(answers, `"Backend":"general"`)).To(Equal(count), answers)
		}
		servingUntil := func(matcher OmegaMatcher) {
			GinkgoHelper()
			Eventually(func() (client.Object, error) {
				expectAllToAnswer()
				return Live(cluster, Platform())()
			}, 5*time.Minute, time.Second).Should(matcher)
		}
		touched := func() int {
			var list appsv1.DeploymentList
			Expect(cluster.List(ctx, &list, client.InNamespace(namespace))).To(Succeed())
			return len(slices.DeleteFunc(list.Items, func(d appsv1.Deployment) bool {
				return d.Annotations["deployment.kubernetes.io/revision"] == "1"
			}))
		}
		runningPods := func() string {
			return kubectl("-n", namespace, "get", "pods", "--field-selector=status.phase=Running", "-o", "name")
		}
		before := runningPods()

		setImages(`{mirrors: [{source: localhost/doubles, mirror: localhost/dubbles}]}`)
		servingUntil(And(HaveCondition("RolloutStopped", true, "localhost/dubbles"), HaveCondition("RollingOut", true, ", 0 restarting")))
		Consistently(touched, "10s").Should(BeNumerically("<=", 3))
		failed := touched()
		AddReportEntry("routers touched", failed)
		Expect(Fetch(cluster, Platform()).Status.Rollout).To(And(HaveField("Failed", int32(failed)), HaveField("Waiting", int32(count-failed))))
		expectAllToAnswer()

		setImages("null")
		servingUntil(haveNoRollout)
		awaitRouters()
		Expect(touched()).To(Equal(failed))
		Eventually(runningPods).Should(Equal(before), "no pod that served was replaced")
	})

	It("stops at one broker of one Kafka cluster, and a good change then restarts the clusters in turn", func() {
		first, second := newKafka("a"), newKafka("b")
		first.create(smallKafka)
		second.create(smallKafka + "replicas: 1")
		first.awaitRunning(3)
		second.awaitRunning(1)
		first.readyTopic("orders", "partitions: 1")
		Expect(first.anonymous().write("orders", 0, numbered(0, 10))).To(Succeed())
		firstStarts, secondStarts := first.starts(), second.starts()

		setImages(`{mirrors: [{source: docker.io/apache, mirror: localhost/apachee}]}`)
		Eventually(Live(cluster, Platform()), rollout).Should(And(BeReady(),
			HaveCondition("RolloutStopped", true, "StreamlineCluster "+first.namespace+"/a", "localhost/apachee")))
		Consistently(second.restartedSince(secondStarts), "15s").Should(BeEmpty(), "a lone broker would stop serving")
		Expect(first.restartedSince(firstStarts)()).To(HaveLen(1))
		Expect(first.anonymous().write("orders", 0, numbered(10, 20))).To(Succeed())

		setImages(`{mirrors: [{source: docker.io/apache, mirror: localhost}]}`)
		Eventually(second.restartedSince(secondStarts), rollout).Should(HaveLen(1))
		Expect(first.restartedSince(firstStarts)()).To(HaveLen(3))
		Eventually(Live(cluster, Platform()), rollout).Should(haveNoRollout)
		Expect(first.anonymous().read("orders", 0, 20)).To(Equal(numbered(0, 20)))
	})
})
