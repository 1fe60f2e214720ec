package planner

import (
	"slices"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/pkg/conditions"
)

// When may a broker restart?
//
// A StatefulSet would replace the next pod as soon as the previous pod is ready. That is too early for Kafka, because
// a ready broker may still be copying the records that it missed. So Kingpost deletes the pods itself, by these rules:
//
//  1. Only one pod stops at a time.
//  2. A broker that is already down goes first. Its restart costs nothing, and the change may be what repairs it.
//  3. A broker that serves clients restarts only when every pod exists and is ready, and only if the cluster can spare
//     it: the quorum must keep its majority, and each partition must keep min.insync.replicas.
//  4. The quorum's leader is tried last, so that a rolling restart usually causes only one election.
//
// Controllers that are no brokers take their turns among the brokers, by the same rules.
//
// NextRestart applies the rules in this order. CheckEviction applies rule 3 to node drains.

// PodState says how a broker's pod is doing.
type PodState int

const (
	// PodReady means that the pod passes its readiness probe.
	PodReady PodState = iota
	// PodStarting means that the pod is not ready yet, and has not failed.
	PodStarting
	// PodFailing means that the pod has failed, but may recover without help.
	PodFailing
	// PodBroken means that the pod has failed, and will not recover without help.
	PodBroken
	// PodTerminating means that the pod is being deleted.
	PodTerminating
)

// Pod is what the planner needs to know about a broker's pod.
type Pod struct {
	// ID is the node's ID. A broker's is its pod's ordinal, and a controller's is given by ControllerID.
	ID    int32
	Name  string
	State PodState
	// NeedsRestart means that the pod has to be replaced to pick up a change.
	NeedsRestart bool
	// ProcessStopped means that the broker's process is not running.
	ProcessStopped bool
	// Pending means that the broker's process has never run in this pod.
	Pending bool
	// OutOfService means that the broker is known to serve nobody, without asking Kafka: either its process is not
	// running, or the whole cluster has been unreachable for a long time.
	OutOfService bool
}

// NextRestart returns the pod to delete now, or nil if no pod may be deleted. It also returns the progress of the
// rolling restart, which is ready if no pod needs a restart.
//
// size is the number of pods that should exist. cluster must be nil unless it was just read from these same pods.
func NextRestart(pods []Pod, size Nodes, cluster *ClusterState) (*Pod, conditions.State) {
	// A pod beyond size is about to be removed, so it is not worth a restart.
	outdated := filter(pods, func(pod Pod) bool { return pod.NeedsRestart && size.has(pod.ID) })
	if len(outdated) == 0 {
		return nil, conditions.State{}
	}
	progress := conditions.Reconciling(streamlinev1.ReasonUpgrading,
		"the %s restart one at a time to take a change; %d of %d still to go", size.name(), len(outdated), size.total())

	// Rule 1: only one pod stops at a time.
	if terminating := filter(pods, isTerminating); len(terminating) > 0 {
		progress.Message += "; waiting for " + terminating[0].Name + " to stop"
		return nil, progress
	}

	// Rule 2: a broker that is already down goes first. But if a pod that has the change has failed, the change itself
	// may be at fault. Then only a pod that would not recover anyway gets the change.
	changeIsSuspect := slices.ContainsFunc(pods, failedAfterChange)
	for _, pod := range outdated {
		if isAlreadyDown(pod, size, cluster) && (!changeIsSuspect || pod.State == PodBroken) {
			return &pod, progress
		}
	}

	// Rule 3: any other broker waits until every pod exists and is ready, and until the cluster can spare it.
	if unready := filter(pods, isUnready); len(unready) > 0 {
		progress.Message += "; waiting for " + unready[0].Name + " to be ready"
		return nil, progress
	}
	if cluster == nil || len(pods) < size.total() {
		return nil, progress
	}
	for _, pod := range outdated {
		// A controller that has not joined costs the quorum nothing, and the change may be what lets it join.
		if _, isVoter := cluster.Voters[pod.ID]; IsController(pod.ID) && !isVoter {
			return &pod, progress
		}
	}
	return nextSpare(outdated, pods, size, cluster, progress)
}

// nextSpare is NextRestart for pods that all exist and are ready.
func nextSpare(
	outdated, pods []Pod, size Nodes, cluster *ClusterState, progress conditions.State,
) (*Pod, conditions.State) {
	if pod := cluster.awaitedController(pods); pod != nil {
		progress.Message += "; waiting for " + pod.Name + " to catch up with the quorum"
		return nil, progress
	}
	var firstBlocker conditions.State
	for _, pod := range leaderLast(outdated, cluster.QuorumLeader) { // Rule 4.
		blocker := cluster.checkCanSpare(pod, size)
		if blocker.IsReady() {
			return &pod, progress
		}
		blocker.Message = "the restart of " + pod.Name + " " + blocker.Message
		firstBlocker = firstBlocker.Worst(blocker)
	}
	return nil, firstBlocker
}

func isTerminating(pod Pod) bool { return pod.State == PodTerminating }

func isUnready(pod Pod) bool { return pod.State != PodReady }

func failedAfterChange(pod Pod) bool {
	return !pod.NeedsRestart && (pod.State == PodFailing || pod.State == PodBroken)
}

// isAlreadyDown reports whether the cluster would lose nothing by a restart of the pod. cluster may be nil.
//
// It is not enough that the pod is unready, because its broker may still serve clients. Nor is it enough that Kafka
// has fenced the broker, because a fenced broker may still vote in the quorum.
func isAlreadyDown(pod Pod, size Nodes, cluster *ClusterState) bool {
	switch {
	case pod.State == PodReady:
		return false
	case pod.OutOfService:
		return true
	case cluster == nil || cluster.IsUp(pod.ID):
		return false
	}
	stillVotes := cluster.Voters[pod.ID]
	return !stillVotes || cluster.checkQuorumWithout(pod, size).IsReady()
}

// leaderLast returns the pods in the same order, except that the pod of the quorum's leader comes last.
func leaderLast(pods []Pod, leader int32) []Pod {
	return slices.Concat(
		filter(pods, func(pod Pod) bool { return pod.ID != leader }),
		filter(pods, func(pod Pod) bool { return pod.ID == leader }),
	)
}

// checkCanSpare checks that the cluster keeps working while a pod is down. The message of a failed check starts with
// "waits", and the caller puts the subject in front, such as "the restart of events-1".
func (s *ClusterState) checkCanSpare(pod Pod, size Nodes) conditions.State {
	return s.checkQuorumWithout(pod, size).Worst(s.checkReplicasWithout(pod))
}

// checkQuorumWithout checks that the quorum is complete, and keeps its majority while a pod is down.
func (s *ClusterState) checkQuorumWithout(pod Pod, size Nodes) conditions.State {
	if expected := size.voters(); len(s.Voters) < expected {
		return conditions.Reconciling(streamlinev1.ReasonWaitingForQuorum,
			"waits until %d %s have joined the quorum", expected, size.voterName())
	}
	othersCaughtUp := 0
	for id, caughtUp := range s.Voters {
		if id != pod.ID && caughtUp {
			othersCaughtUp++
		}
	}
	// A quorum of one or two loses its majority with any voter, so it could never restart. Such a quorum only needs all
	// its other voters to be caught up.
	majority := len(s.Voters)/2 + 1
	if othersCaughtUp < min(majority, len(s.Voters)-1) {
		return conditions.Reconciling(streamlinev1.ReasonWaitingForQuorum,
			"waits for a voter to catch up, or the quorum would lose its majority")
	}
	return conditions.State{}
}

// checkReplicasWithout checks that every partition keeps enough in-sync replicas while a pod is down.
func (s *ClusterState) checkReplicasWithout(pod Pod) conditions.State {
	var endangered []string
	for _, topic := range s.Topics {
		for number, p := range topic.Partitions {
			if !slices.Contains(p.ISR, pod.ID) {
				continue // The partition already does without this broker.
			}
			// A partition with no more replicas than min.insync.replicas falls short at every restart, so it would
			// block the restart for ever. Such a partition only needs all its other replicas to be in sync.
			needed := min(max(topic.MinInSync, 1), len(p.Replicas)-1)
			if s.countUp(without(p.ISR, pod.ID)) < needed {
				endangered = append(endangered, partitionName(topic, number))
			}
		}
	}
	if len(endangered) == 0 {
		return conditions.State{}
	}
	return conditions.Reconciling(streamlinev1.ReasonWaitingForReplicas,
		"waits for replicas to catch up, or these partitions would fall below min.insync.replicas: %s",
		conditions.JoinItems(endangered))
}
