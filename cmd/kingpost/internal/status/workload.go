package status

import (
	"context"
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/duration"
	"k8s.io/utils/ptr"

	"kingpost.io/kingpost/apis/common"
	"kingpost.io/kingpost/cmd/kingpost/internal/operand"
	"kingpost.io/kingpost/pkg/conditions"
	"kingpost.io/kingpost/pkg/health"
)

const (
	// maxWarnings is how many Warning Events a node has.
	maxWarnings = 3
	claimKind   = "PersistentVolumeClaim"
)

// workloadNode returns a resource's workload with its pods and their claims.
func (n *namespaceReader) workloadNode(ctx context.Context, r operand.Resource, w operand.Workload) Node {
	pods, err := n.Cluster.Pods(ctx, w)
	if err != nil {
		n.cannotSee("pods", err)
	}
	evidence := health.Evidence{Pods: pods, Warnings: n.causes}
	for i := range pods {
		for _, name := range health.ClaimNames(&pods[i]) {
			if claim := n.claims()[name]; claim != nil {
				evidence.Claims = append(evidence.Claims, *claim)
			}
		}
	}
	node := n.objectNode(w.Kind, w, health.Of(w.Object, evidence))
	for i := range pods {
		node.Children = append(node.Children, n.podNode(r, &pods[i], evidence))
	}
	return node
}

// objectNode returns a node that has the object's warnings, unless the object is ready and they are thus outdated.
func (n *namespaceReader) objectNode(kind string, obj metav1.Object, state conditions.State) Node {
	node := newNode(kind, obj.GetNamespace(), obj.GetName(), state)
	if !state.IsReady() {
		node.Warnings = latestWarnings(n.events()[obj.GetUID()])
	}
	return node
}

func (n *namespaceReader) podNode(r operand.Resource, pod *corev1.Pod, evidence health.Evidence) Node {
	state := health.PodWith(pod, evidence)
	if state.IsReady() {
		state.Message += " on the node " + pod.Spec.NodeName
	}
	node := n.objectNode("Pod", pod, state)
	for _, c := range slices.Concat(pod.Status.InitContainerStatuses, pod.Status.ContainerStatuses) {
		if exit := c.LastTerminationState.Terminated; exit != nil {
			node.Notes = append(node.Notes, fmt.Sprintf("%s; its output: %s logs %s -c %s --previous",
				describeRestarts(c, exit), n.Program, r.Argument(), c.Name))
		}
	}
	for _, name := range health.ClaimNames(pod) {
		if claim := n.claims()[name]; claim != nil {
			node.Children = append(node.Children, n.objectNode(claimKind, claim, claimState(claim)))
		} else if n.claims() != nil {
			absent := conditions.Reconciling(common.ReasonMissing, "does not exist")
			node.Children = append(node.Children, newNode(claimKind, pod.Namespace, name, absent))
		}
	}
	return node
}

// describeRestarts says how often a container has restarted. If it is ready again, no other row says why it ended.
func describeRestarts(c corev1.ContainerStatus, exit *corev1.ContainerStateTerminated) string {
	text := fmt.Sprintf("container %s has a restart count of %d", c.Name, c.RestartCount)
	if c.Ready {
		text += fmt.Sprintf("; %s, %s", ago(exit.FinishedAt.Time), health.Exit(c.Name, exit).Message)
	}
	return text
}

func ago(t time.Time) string { return duration.ShortHumanDuration(max(time.Since(t), 0)) + " ago" }

func claimState(claim *corev1.PersistentVolumeClaim) conditions.State {
	class := "no storage class"
	if name := ptr.Deref(claim.Spec.StorageClassName, ""); name != "" {
		class = "the storage class " + name
	}
	switch {
	case claim.DeletionTimestamp != nil:
		return health.Of(claim, health.Evidence{})
	case claim.Status.Phase == corev1.ClaimBound:
		return conditions.State{Message: fmt.Sprintf("bound, with %s of %s", claim.Status.Capacity.Storage(), class)}
	case claim.Status.Phase == corev1.ClaimLost:
		return conditions.Stalled(common.ReasonClaimUnbound, "has lost its volume %s", claim.Spec.VolumeName)
	}
	return conditions.Reconciling(common.ReasonClaimUnbound, "waits for %s of %s",
		claim.Spec.Resources.Requests.Storage(), class)
}

// causes returns what package health can use of the Events about an object.
func (n *namespaceReader) causes(obj metav1.Object) (causes health.Warnings) {
	for _, event := range n.events()[obj.GetUID()] {
		if cause, isUseful := health.WarningFromEvent(&event); isUseful {
			causes = causes.With(cause)
		}
	}
	return causes
}

// latestWarnings returns the newest Events, with one for each object and reason.
func latestWarnings(events []corev1.Event) (warnings []Warning) {
	newestFirst := func(a, b corev1.Event) int { return health.LastSeen(&b).Compare(health.LastSeen(&a)) }
	for _, event := range slices.SortedStableFunc(slices.Values(events), newestFirst) {
		w := Warning{
			Object: event.InvolvedObject.Kind + " " + event.InvolvedObject.Name,
			Reason: event.Reason, Message: event.Message, LastSeen: metav1.NewTime(health.LastSeen(&event)),
		}
		isAlike := func(other Warning) bool { return other.Object == w.Object && other.Reason == w.Reason }
		if len(warnings) < maxWarnings && !slices.ContainsFunc(warnings, isAlike) {
			warnings = append(warnings, w)
		}
	}
	return warnings
}
