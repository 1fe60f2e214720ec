//go:build e2e

package e2e

import (
	"fmt"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"kingpost.io/kingpost/apis/common"
	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/pkg/conditions"
	. "kingpost.io/kingpost/tests/internal/harness"
)

// victims picks one or more processes, and of those the leaders or all pods. It returns their leases' holders too.
func (s soak) victims(leadersOnly bool) (chosen []corev1.Pod, holders map[string]string) {
	GinkgoHelper()
	holders = map[string]string{}
	var names []string
	for _, i := range s.Perm(len(processes))[:1+s.IntN(len(processes))] {
		replicas := replicasOf(processes[i])
		if leadersOnly {
			replicas = replicas[:1]
		}
		chosen, names, holders[processes[i]] = append(chosen, replicas...), append(names, processes[i]), leaseHolder(processes[i])
	}
	By(fmt.Sprintf("picking %v, leaders only: %t", names, leadersOnly))
	return chosen, holders
}

func awaitNewLeaders(holders map[string]string) {
	GinkgoHelper()
	for process, old := range holders {
		Eventually(leaseHolder).WithArguments(process).ShouldNot(BeElementOf(old, ""), process)
	}
}

func addressesOf(pods []corev1.Pod) (addresses []string) {
	for _, pod := range pods {
		addresses = append(addresses, pod.Status.PodIP)
	}
	return addresses
}

// kill ends processes in the middle of their work, or freezes leaders until others lead, and lets them run again.
func (s soak) kill(work func()) {
	how := s.IntN(3)
	chosen, holders := s.victims(how > 0)
	name := []string{"KILL", "KILL", "STOP"}[how]
	By("sending SIG" + name)
	work()
	time.Sleep(time.Duration(s.IntN(300)) * time.Millisecond)
	for _, pod := range chosen {
		signal(pod, name)
	}
	awaitNewLeaders(holders)
	if name == "STOP" {
		for _, pod := range chosen {
			signal(pod, "CONT")
		}
	}
}

// cutOff keeps leaders from the API server until others lead, or all pods for less than a lease.
func (s soak) cutOff(work func()) {
	long := s.IntN(2) == 0
	chosen, holders := s.victims(long)
	kind := []string{"reset", "silence"}[s.IntN(2)]
	By("cutting by " + kind)
	setFault(proxyFault{Kind: kind, Clients: addressesOf(chosen)})
	work()
	if long {
		awaitNewLeaders(holders)
	} else {
		time.Sleep(5 * time.Second)
	}
	Expect(setFault(proxyFault{})).To(BeNumerically(">", 0))
}

// answerWithErrors fails half of every process's calls. None of that needs a person, so nothing may stall.
func (s soak) answerWithErrors(work func()) {
	var all []corev1.Pod
	for _, process := range processes {
		all = append(all, replicasOf(process)...)
	}
	setFault(proxyFault{Kind: "errors", Clients: addressesOf(all), Seed: s.Uint64()})
	work()
	// Watches may take long to open again, and until then there is nothing to write.
	Eventually(func() int {
		Consistently(func(g Gomega) {
			for _, obj := range s.resources(g) {
				state := conditions.Read(obj.CommonStatus(), obj.GetGeneration())
				g.Expect(state.IsStalled()).To(BeFalse(), "%s: %+v", obj.GetName(), state)
			}
		}, "10s", "500ms").Should(Succeed())
		return faultHits()
	}, rollout).Should(BeNumerically(">=", 5), "writes that were answered with an error")
	By(fmt.Sprintf("%d writes were answered with an error", setFault(proxyFault{})))
}

// holdsUsersWork says whether deleting an object has an effect that the manual lists as lasting.
func holdsUsersWork(entry common.InventoryEntry) bool {
	return entry.Kind == "CustomResourceDefinition" || entry.Kind == "PersistentVolumeClaim" || strings.HasPrefix(entry.Name, keySecretPrefix)
}

// deleteManaged deletes some internal resources and objects in inventories.
func (s soak) deleteManaged(work func()) {
	var managed []client.Object
	for _, obj := range s.resources(Default) {
		if isInternal(obj) {
			managed = append(managed, obj)
		}
		for _, entry := range inventoryOf(obj) {
			if !holdsUsersWork(entry) {
				managed = append(managed, objectOf(entry))
			}
		}
	}
	work()
	// While a controller has no Deployment, deleting a resource leaves its topic.
	for _, obj := range s.left {
		if _, isTopic := obj.(*streamlinev1.StreamlineTopic); isTopic {
			Eventually(cluster.Gone(obj), rollout).Should(BeTrue())
		}
	}
	for _, i := range s.Perm(len(managed))[:8] {
		policy := []metav1.DeletionPropagation{metav1.DeletePropagationBackground, metav1.DeletePropagationOrphan}[s.IntN(2)]
		kind, err := cluster.GroupVersionKindFor(managed[i])
		Expect(err).NotTo(HaveOccurred())
		By(fmt.Sprintf("deleting %s %s: %s", kind.Kind, managed[i].GetName(), policy))
		Expect(client.IgnoreNotFound(cluster.Delete(ctx, managed[i], client.PropagationPolicy(policy)))).To(Succeed())
	}
}

// outsideZones is fields of a pod, which keep it off the nodes that loseZone stops.
const outsideZones = `tolerations: [{key: node-role.kubernetes.io/control-plane}], affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {
	nodeSelectorTerms: [{matchExpressions: [{key: ` + corev1.LabelTopologyZone + `, operator: DoesNotExist}]}]}}}`

// loseZone cuts the power of a zone's node, and boots it again once the other zones have taken writes to every partition.
func (s soak) loseZone(work func()) {
	nodes := strings.Fields(kubectl("get", "nodes", "--selector", corev1.LabelTopologyZone, "-o", "jsonpath={.items[*].metadata.name}"))
	node := nodes[s.IntN(len(nodes))]
	// Kafka is Ready before a broker that has restarted is in sync, and cannot spare another until then.
	Eventually(s.kafka.live, rollout, time.Second).Should(HaveCondition(streamlinev1.ConditionDrainBlocked, false))
	brokerStart := func() string {
		return kubectl("get", "pods", "-n", s.namespace, "--field-selector", "spec.nodeName="+node, "-l", "app.kubernetes.io/instance="+s.kafka.name,
			"-o", "jsonpath={.items[*].status.containerStatuses[*].state.running.startedAt}")
	}
	before := brokerStart()
	Expect(before).NotTo(BeEmpty(), "each zone has a broker")
	By("stopping " + node)
	DeferCleanup(setPower, "start", node)
	setPower("stop", node)
	work()
	s.awaitWrites()
	setPower("start", node)
	// Until the kubelet reports again, the pods that died with it still count as ready.
	Eventually(brokerStart, rollout, time.Second).ShouldNot(Equal(before))
}
