//go:build e2e

package e2e

import (
	"sync"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/twmb/franz-go/pkg/kmsg"
	corev1 "k8s.io/api/core/v1"

	. "kingpost.io/kingpost/tests/internal/harness"
)

// abort ends the broker in a pod with no shutdown. A container's first process is deaf to a SIGKILL from inside, and
// deleting the pod would send SIGTERM first. On SIGSEGV the JVM ends at once. The command may die with the container.
func (k kafka) abort(pod *corev1.Pod) []byte {
	output, _ := kubectlCommand("exec", "-n", k.namespace, pod.Name, "-c", "broker", "--", "sh", "-c", "kill -SEGV 1").CombinedOutput()
	return output
}

// crash aborts a broker, and returns once its container serves again.
func (k kafka) crash(broker int32) {
	GinkgoHelper()
	pod := Fetch(cluster, k.pod(broker))
	output := k.abort(pod)
	Eventually(Live(cluster, pod), rollout).Should(HaveField("Status.ContainerStatuses", ContainElement(And(
		HaveField("RestartCount", BeNumerically(">", pod.Status.ContainerStatuses[0].RestartCount)), HaveField("Ready", true)))), "%s", output)
}

// starveFollowers keeps a replica that falls out of sync from catching up, for as long as the topic is written to.
// Kafka throttles only such replicas, but counts the traffic of the others against the same limit.
func starveFollowers(admin app, topic string) (release func()) {
	GinkgoHelper()
	throttle := func(replicas, rate *string) {
		GinkgoHelper()
		Expect(admin.alter(kmsg.ConfigResourceTypeTopic, topic, "leader.replication.throttled.replicas", replicas)).To(Succeed())
		for _, broker := range numbered(0, 3) {
			// A broker may be restarting.
			Eventually(admin.alter, rollout, "1s").WithArguments(kmsg.ConfigResourceTypeBroker, broker, "leader.replication.throttled.rate", rate).Should(Succeed())
		}
	}
	throttle(new("*"), new("1"))
	release = sync.OnceFunc(func() { throttle(nil, nil) })
	DeferCleanup(release)
	return release
}
