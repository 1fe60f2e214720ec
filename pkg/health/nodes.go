package health

import (
	"time"

	corev1 "k8s.io/api/core/v1"

	"kingpost.io/kingpost/apis/common"
	"kingpost.io/kingpost/pkg/conditions"
)

// stopMargin is how long after a pod's grace period a working kubelet may take to report that it has stopped.
const stopMargin = time.Minute

// lostNode returns a state that is not ready if a pod's node has failed. It goes by the pod alone, so that no
// controller has to watch nodes.
func lostNode(pod *corev1.Pod) conditions.State {
	if overdue := StopOverdueAt(pod); !overdue.IsZero() && !time.Now().Before(overdue) {
		return conditions.Stalled(common.ReasonNodeLost,
			"the pod %[1]s cannot be replaced, because its node %[2]s has not confirmed that it stopped. "+
				"Bring the node back, or make sure that it is off and then run: "+
				"kubectl taint node %[2]s %[3]s=nodeshutdown:NoExecute",
			pod.Name, pod.Spec.NodeName, corev1.TaintNodeOutOfService)
	}
	// A kubelet changes these two conditions together, and gives a reason. The node controller changes only Ready.
	ready := podCondition(pod, corev1.PodReady)
	containers := podCondition(pod, corev1.ContainersReady)
	if ready.Status == corev1.ConditionFalse && ready.Reason == "" && containers.Status == corev1.ConditionTrue {
		return conditions.Reconciling(common.ReasonNodeLost,
			"the pod %s is on the node %s, which is not ready or does not answer", pod.Name, pod.Spec.NodeName)
	}
	return conditions.State{}
}

// StopOverdueAt returns the time after which a terminating pod's node counts as lost. It is zero for a pod that is not
// waiting for its node, such as a pod that has stopped and is held by a finalizer.
func StopOverdueAt(pod *corev1.Pod) time.Time {
	ended := pod.Status.Phase == corev1.PodSucceeded || pod.Status.Phase == corev1.PodFailed
	// The kubelet confirms a stop by deleting the pod again, with no grace period.
	confirmed := pod.DeletionGracePeriodSeconds != nil && *pod.DeletionGracePeriodSeconds == 0
	if pod.DeletionTimestamp == nil || pod.Spec.NodeName == "" || ended || confirmed {
		return time.Time{}
	}
	return pod.DeletionTimestamp.Add(stopMargin) // The timestamp is the end of the grace period.
}
