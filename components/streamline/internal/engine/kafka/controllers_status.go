package kafka

import (
	"maps"
	"slices"

	"k8s.io/utils/ptr"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/engine/kafka/planner"
	"kingpost.io/kingpost/components/streamline/internal/names"
	"kingpost.io/kingpost/components/streamline/internal/resources"
	"kingpost.io/kingpost/pkg/conditions"
)

// controllersMembership is ready if the quorum's leader counts each controller as a voter that has caught up.
func controllersMembership(o observed) conditions.State {
	for ordinal := range resources.ControllerCount(o.Cluster) {
		if o.quorum == nil {
			return conditions.Reconciling(streamlinev1.ReasonJoining, "waiting to hear from the quorum")
		}
		if !o.keepsUpWithQuorum(planner.ControllerID(ordinal)) {
			return conditions.Reconciling(streamlinev1.ReasonJoining,
				"waiting for the controller %s to catch up with the quorum", names.Pod(o.Controllers.Claims.Cluster, ordinal))
		}
	}
	return conditions.State{}
}

// seenVoters returns the number of voters in the snapshot, for status.voters.
func (o observed) seenVoters() int32 {
	if hasControllers(o.Cluster) {
		return min(int32(len(o.snapshot.Voters)), resources.ControllerCount(o.Cluster))
	}
	return o.snapshot.PodsForQuorum()
}

// checkControllersApart is ready unless one node has most of the controllers, and the spec asks to keep them apart.
func checkControllersApart(o observed) conditions.State {
	countOn := map[string]int32{}
	for _, pod := range o.Controllers.Pods {
		if pod.Spec.NodeName != "" && ptr.Deref(o.Cluster.Spec.PodAntiAffinity, true) {
			countOn[pod.Spec.NodeName]++
		}
	}
	for _, node := range slices.Sorted(maps.Keys(countOn)) {
		if 2*countOn[node] > resources.ControllerCount(o.Cluster) {
			return conditions.Stalled(streamlinev1.ReasonSharedNode, "the loss of the node %s would take the quorum's "+
				"majority; once there is a node for each controller, move one of those that share it", node)
		}
	}
	return conditions.State{}
}
