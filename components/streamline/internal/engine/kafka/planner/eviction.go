package planner

import (
	"slices"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/pkg/conditions"
)

// CheckEviction checks that a node drain may evict a broker. A PodDisruptionBudget cannot say which pod may go, so the
// cluster must be able to spare any one of them. pods are the brokers' pods, and cluster must be nil unless it was read
// from these same pods.
func CheckEviction(pods []Pod, size Nodes, cluster *ClusterState) conditions.State {
	if len(pods) < int(size.Brokers) || slices.ContainsFunc(pods, isUnready) || cluster == nil {
		return conditions.Reconciling(streamlinev1.ReasonBrokerDown,
			"no broker can be evicted while one is down; to move that one, delete its pod")
	}
	for _, pod := range pods {
		if blocker := cluster.checkCanSpare(pod, size); !blocker.IsReady() {
			blocker.Message = "no broker can be evicted: the eviction of " + pod.Name + " " + blocker.Message
			return blocker
		}
	}
	return conditions.State{}
}

// OnlyOneCrashLoops reports whether one broker is waiting between two crashes while all other brokers are ready.
//
// In that case the disruption budget can allow one unavailable pod. The crashing pod uses up that allowance, so no
// healthy broker can be evicted. A budget of zero would also pin the crashing pod to its node, which may be the cause
// of the crashes. A pending pod does not count, because Kubernetes evicts it whatever the budget says.
func OnlyOneCrashLoops(pods []Pod, size int32) bool {
	unready := filter(pods, isUnready)
	if len(pods) < int(size) || len(unready) != 1 {
		return false
	}
	pod := unready[0]
	return pod.State == PodBroken && pod.ProcessStopped && !pod.Pending
}
