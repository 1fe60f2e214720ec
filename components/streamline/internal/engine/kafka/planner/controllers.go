package planner

import (
	"slices"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/pkg/conditions"
)

// Nodes counts the pods that a cluster should have.
type Nodes struct {
	Brokers int32
	// Controllers counts the pods that are only voters. If it is zero, the first brokers are the voters.
	Controllers int32
}

func (n Nodes) total() int { return int(n.Brokers + n.Controllers) }

// has reports whether the node with an ID is one of these.
func (n Nodes) has(id int32) bool { return id < n.Brokers || IsController(id) }

// voters returns the size of the complete quorum.
func (n Nodes) voters() int {
	if n.Controllers > 0 {
		return int(n.Controllers)
	}
	return int(min(n.Brokers, MaxVoters))
}

// name says, for a message, what the nodes are.
func (n Nodes) name() string {
	if n.Controllers > 0 {
		return "controllers and brokers"
	}
	return "brokers"
}

// voterName says, for a message, what the voters are.
func (n Nodes) voterName() string {
	if n.Controllers > 0 {
		return "controllers"
	}
	return "brokers"
}

// ControllerID returns the node ID of the controller whose pod has an ordinal.
func ControllerID(ordinal int32) int32 { return streamlinev1.FirstControllerID + ordinal }

// IsController reports whether a node ID is that of a controller which is no broker.
func IsController(id int32) bool { return id >= streamlinev1.FirstControllerID }

// hasControllers reports whether the quorum has pods of its own.
func (s *ClusterState) hasControllers() bool { return IsController(s.QuorumLeader) }

// awaitedController returns a controller that needs no restart and does not keep up with the quorum, or nil. Its pod
// may well be ready, since a controller opens its port before it has found the quorum. If its last change is what
// keeps it out, no other pod must get that change.
func (s *ClusterState) awaitedController(pods []Pod) *Pod {
	for _, pod := range pods {
		if IsController(pod.ID) && !pod.NeedsRestart && !s.Voters[pod.ID] {
			return &pod
		}
	}
	return nil
}

// CheckControllerEviction checks that a node drain may evict a controller. pods are the controllers' pods, of which
// there should be count. cluster must be nil unless it was read while these same pods ran.
func CheckControllerEviction(pods []Pod, count int32, cluster *ClusterState) conditions.State {
	switch {
	case len(pods) < int(count) || slices.ContainsFunc(pods, isUnready):
		return conditions.Reconciling(streamlinev1.ReasonControllerDown,
			"no controller can be evicted while one is down; to move that one, delete its pod")
	case cluster == nil:
		return conditions.Reconciling(streamlinev1.ReasonControllerDown,
			"no controller can be evicted until a broker says which of them keep up with the quorum")
	}
	for _, pod := range pods {
		if !cluster.Voters[pod.ID] {
			return conditions.Reconciling(streamlinev1.ReasonControllerDown,
				"no controller can be evicted until %s has caught up with the quorum", pod.Name)
		}
	}
	return conditions.State{}
}
