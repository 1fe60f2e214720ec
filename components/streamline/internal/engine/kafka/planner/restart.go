package planner

import (
	"fmt"
	"slices"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/pkg/conditions"
)

// Condition is how a pod is doing.
type Condition int

// The conditions.
const (
	Ready Condition = iota
	Starting
	// Faltering has failed, and may yet recover. Broken will not.
	Faltering
	Broken
	Stopping
)

// Pod is a broker's.
type Pod struct {
	ID        int32
	Name      string
	Condition Condition
	// Stale means that it has to be replaced to take a change.
	Stale bool
	// Stopped means that its broker's process does not run, and Pending that it has never run in this pod.
	Stopped, Pending bool
	// Lost means that it is Stopped, or that the whole cluster has long been out of service.
	Lost bool
}

// NextRestart returns the pod to delete now, if any, and the state of the rolling restart, which is ready if there is
// none. size is the number of pods that should exist. survey is nil unless it was just taken from these pods.
func NextRestart(pods []Pod, size int32, survey *ClusterState) (*Pod, conditions.State) {
	stale := slices.DeleteFunc(slices.Clone(pods), func(p Pod) bool { return !p.Stale || p.ID >= size })
	if len(stale) == 0 {
		return nil, conditions.State{}
	}
	rolling := conditions.Reconciling(streamlinev1.ReasonUpgrading, "the brokers restart one at a time to take a change; %d of %d still to go", len(stale), size)
	awaiting := func(p Pod, what string) (*Pod, conditions.State) {
		rolling.Message += "; waiting for " + p.Name + " to " + what
		return nil, rolling
	}
	if i := slices.IndexFunc(pods, func(p Pod) bool { return p.Condition == Stopping }); i >= 0 {
		return awaiting(pods[i], "stop")
	}
	// A broker that is down loses nothing by a restart, and may need the change to come up. But one that may recover by
	// itself is not given a change that has failed on another.
	suspect := slices.ContainsFunc(pods, func(p Pod) bool { return !p.Stale && p.Condition >= Faltering })
	for _, p := range stale {
		if survey.isDown(p, size) && (!suspect || p.Condition == Broken) {
			return &p, rolling
		}
	}
	if i := slices.IndexFunc(pods, func(p Pod) bool { return p.Condition != Ready }); i >= 0 {
		return awaiting(pods[i], "be ready")
	}
	if survey == nil || len(pods) < int(size) {
		return nil, rolling
	}
	if i := slices.IndexFunc(stale, func(p Pod) bool { return p.ID == survey.Leader }); i >= 0 {
		stale = slices.Concat(stale[:i], stale[i+1:], stale[i:i+1]) // Going last, the leader causes only one election.
	}
	var wait conditions.State
	for _, p := range stale {
		obstacle := survey.obstacle(p, size)
		if obstacle.IsReady() {
			return &p, rolling
		}
		obstacle.Message = "the restart of " + p.Name + " " + obstacle.Message
		wait = wait.Or(obstacle)
	}
	return nil, wait
}

// Evictable is ready if a node's drain may take any one of the pods, and otherwise says why it has to wait. survey is
// nil unless it was taken from these pods.
func Evictable(pods []Pod, size int32, survey *ClusterState) conditions.State {
	const blocked = "no broker can be evicted"
	if len(pods) < int(size) || len(unready(pods)) > 0 || survey == nil {
		return conditions.Reconciling(streamlinev1.ReasonBrokerDown, "%s while one is down; to move that one, delete its pod", blocked)
	}
	for _, p := range pods {
		if obstacle := survey.obstacle(p, size); !obstacle.IsReady() {
			obstacle.Message = blocked + ": the eviction of " + p.Name + " " + obstacle.Message
			return obstacle
		}
	}
	return conditions.State{}
}

// OnlyOneCrashes reports whether one broker keeps crashing and is between two tries, while all the others are ready.
// That pod uses up a budget of one. A budget of none would also keep it on its node, which may be what breaks it.
// Kubernetes evicts a pending pod whatever the budget says.
func OnlyOneCrashes(pods []Pod, size int32) bool {
	down := unready(pods)
	return len(pods) >= int(size) && len(down) == 1 && down[0].Condition == Broken && down[0].Stopped && !down[0].Pending
}

func unready(pods []Pod) []Pod {
	return slices.DeleteFunc(slices.Clone(pods), func(p Pod) bool { return p.Condition == Ready })
}

// obstacle is ready if the cluster can do without a pod. Its message lacks the subject.
func (s *ClusterState) obstacle(p Pod, size int32) conditions.State {
	return s.quorumWithout(p, size).Or(s.replicasWithout(p))
}

// isDown takes a nil survey. A pod that is not ready may still serve, and a broker that is fenced may still vote.
func (s *ClusterState) isDown(p Pod, size int32) bool {
	isIdle := s != nil && !s.IsUp(p.ID) && (!s.Voters[p.ID] || s.quorumWithout(p, size).IsReady())
	return p.Condition != Ready && (p.Lost || isIdle)
}

// quorumWithout exempts a quorum of one or two, which has no majority to spare.
func (s *ClusterState) quorumWithout(p Pod, size int32) conditions.State {
	if len(s.Voters) < int(min(size, Voters)) {
		return conditions.Reconciling(streamlinev1.ReasonWaitingForQuorum, "waits until %d brokers have joined the quorum", min(size, Voters))
	}
	others := 0
	for id, keepsUp := range s.Voters {
		if id != p.ID && keepsUp {
			others++
		}
	}
	if others >= min(len(s.Voters)/2+1, len(s.Voters)-1) {
		return conditions.State{}
	}
	return conditions.Reconciling(streamlinev1.ReasonWaitingForQuorum, "waits for a voter to catch up, or the quorum would lose its majority")
}

// replicasWithout asks of a partition that can never keep its minimum only that all its other replicas are in sync.
func (s *ClusterState) replicasWithout(pod Pod) conditions.State {
	var short []string
	for _, t := range s.Topics {
		for i, p := range t.Partitions {
			others := slices.DeleteFunc(without(p.ISR, pod.ID), func(id int32) bool { return !s.IsUp(id) })
			if slices.Contains(p.ISR, pod.ID) && len(others) < min(max(t.MinInSync, 1), len(p.Replicas)-1) {
				short = append(short, fmt.Sprintf("%s-%d", t.Name, i))
			}
		}
	}
	if len(short) == 0 {
		return conditions.State{}
	}
	return conditions.Reconciling(streamlinev1.ReasonWaitingForReplicas,
		"waits for replicas to catch up, or these partitions would fall below min.insync.replicas: %s", conditions.List(short))
}
