//go:build e2e

package e2e

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	. "kingpost.io/kingpost/tests/internal/harness"
)

const (
	// testSized is all that the clusters of these specs set.
	testSized = `resources: {requests: {cpu: 50m, memory: 256Mi}, limits: {memory: 768Mi}}`
	// onControlPlane is fields of a pod, or of a component's scheduling. No drain or fault reaches that node.
	onControlPlane = `nodeSelector: {node-role.kubernetes.io/control-plane: ""}, tolerations: [{key: node-role.kubernetes.io/control-plane}]`
)

// zoned is a Kafka cluster with a broker on each of three nodes, whose volumes hold them there.
type zoned struct {
	kafka
	nodes map[int32]string
}

func newZoned() zoned {
	GinkgoHelper()
	z := zoned{newKafka("events"), map[int32]string{}}
	z.create(testSized)
	z.topic("plain", "")
	z.user("app", "")
	z.awaitRunning(3)
	for broker := range int32(3) {
		z.nodes[broker] = Fetch(cluster, z.pod(broker)).Spec.NodeName
	}
	Expect(z.live()).NotTo(HaveCondition(streamlinev1.ConditionBrokersShareNode, true))
	return z
}

// setPower runs "stop" or "start" on a node.
func setPower(verb, node string) {
	GinkgoHelper()
	output, err := exec.Command("../../hack/cluster", verb, filepath.Dir(cluster.Kubeconfig), node).CombinedOutput()
	Expect(err).NotTo(HaveOccurred(), "%s", output)
}

// stop takes a broker down in good order, and keeps it down until its node is uncordoned.
func (z zoned) stop(broker int32) {
	GinkgoHelper()
	kubectl("cordon", z.nodes[broker])
	pod := Fetch(cluster, z.pod(broker))
	cluster.Remove(pod)
	Eventually(Live(cluster, pod), rollout).Should(Replace(pod))
}

// kill is stop with no time for a clean shutdown.
func (z zoned) kill(broker int32) {
	GinkgoHelper()
	kubectl("cordon", z.nodes[broker])
	pod := Fetch(cluster, z.pod(broker))
	z.abort(pod)
	Expect(cluster.Delete(ctx, pod, client.GracePeriodSeconds(1))).To(Succeed())
	Eventually(Live(cluster, pod), rollout).Should(Replace(pod))
}

// replaceDisk does as the manual says.
func (z zoned) replaceDisk(broker int32) {
	GinkgoHelper()
	claim := Fetch(cluster, z.claim(broker))
	cluster.Remove(claim)
	Expect(cluster.Delete(ctx, z.pod(broker), client.GracePeriodSeconds(1))).To(Succeed())
	Eventually(Live(cluster, claim), rollout).Should(Replace(claim))
}

// blockReplication keeps a broker from fetching records once it has restarted. Its pod still turns ready.
func (z zoned) blockReplication(broker int32) {
	GinkgoHelper()
	cluster.MustApply(z.namespace, fmt.Sprintf(`{apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, metadata: {name: lag}, spec: {
		podSelector: {matchLabels: {statefulset.kubernetes.io/pod-name: %s}}, policyTypes: [Egress],
		egress: [{ports: [{port: 9095}, {port: 53}, {port: 53, protocol: UDP}]}]}}`, z.pod(broker).Name))
}

func (z zoned) allowReplication() {
	GinkgoHelper()
	Expect(client.IgnoreNotFound(cluster.Delete(ctx, Named[networkingv1.NetworkPolicy](z.namespace, "lag")))).To(Succeed())
}

// drain is a plain one. Only kind has DaemonSets.
func drain(node string, timeout time.Duration) (string, error) {
	output, err := kubectlCommand("drain", node, "--ignore-daemonsets", "--timeout="+timeout.String()).CombinedOutput()
	return string(output), err
}

func uncordonAll() {
	GinkgoHelper()
	kubectl("uncordon", "--selector", corev1.LabelTopologyZone)
}

// awaitInSync returns once every replica is in sync, and a drain could start.
func (z zoned) awaitInSync() {
	GinkgoHelper()
	Eventually(z.live, rollout, time.Second).Should(And(HaveField("Status.ReadyReplicas", int32(3)), HaveField("Status.EmptyBrokers", BeEmpty()),
		HaveCondition("Available", true), HaveCondition(streamlinev1.ConditionDrainBlocked, false)))
	Eventually(func(g Gomega) {
		all, err := z.anonymous().metadata()
		g.Expect(err).NotTo(HaveOccurred())
		g.Expect(all.Brokers).To(HaveLen(3))
		for _, topic := range all.Topics {
			g.Expect(topic.Partitions).To(beReplicated(len(topic.Partitions[0].Replicas)), *topic.Topic)
		}
	}, rollout, time.Second).Should(Succeed())
}

// acknowledgeLosses returns those that status told of.
func (z zoned) acknowledgeLosses() []streamlinev1.Loss {
	GinkgoHelper()
	told := Fetch(cluster, z.resource()).Status.Losses
	if len(told) > 0 {
		kubectl("annotate", "-n", z.namespace, "streamlinecluster", z.name, "--overwrite", streamlinev1.AcknowledgeLossAnnotation+"="+told[len(told)-1].ID)
	}
	Eventually(z.live, rollout).Should(And(BeReady(), HaveField("Status.Losses", BeEmpty())))
	return told
}

// warnings returns a poll of the reasons and messages of the namespace's Warning Events.
func (z zoned) warnings() string {
	return kubectl("get", "events", "-n", z.namespace, "--field-selector", "type=Warning", "-o", `jsonpath={range .items[*]}{.reason}: {.message}{"\n"}{end}`)
}

// recreateTopic deletes a topic's resource and makes it again.
func (z zoned) recreateTopic(name, spec string) {
	GinkgoHelper()
	topic := Named[streamlinev1.StreamlineTopic](z.namespace, name)
	cluster.Remove(topic)
	Eventually(cluster.Gone(topic)).Should(BeTrue())
	z.topic(name, spec)
}
