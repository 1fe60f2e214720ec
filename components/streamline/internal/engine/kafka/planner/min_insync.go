package planner

import (
	"cmp"
	"slices"
)

// minInSyncToLower returns a lower min.insync.replicas for each topic that would refuse writes during the moves.
//
// If a partition has fewer replicas than min.insync.replicas, Kafka caps the setting at the number of replicas. But
// that number includes a replica that is still being copied, so the partition would refuse writes until the move ends.
func (s *ClusterState) minInSyncToLower(moves []Move) map[string]int {
	lowered := map[string]int{}
	for _, move := range moves {
		topic := s.Topic(move.Topic)
		current := topic.Partitions[move.Partition].Replicas
		addsReplica := len(without(move.Replicas, current...)) > 0
		if addsReplica && len(current) < topic.MinInSync {
			// The partition with the fewest replicas decides for its topic.
			lowered[topic.Name] = min(len(current), cmp.Or(lowered[topic.Name], len(current)))
		}
	}
	return lowered
}

// minInSyncToRestore returns the topics whose min.insync.replicas was lowered for moves that have now ended.
//
// A topic also waits until all its partitions have a leader. Any write of min.insync.replicas makes Kafka forget which
// replicas may lead an offline partition.
func (s *ClusterState) minInSyncToRestore(moves []Move) []string {
	mustWait := func(p Partition) bool { return p.IsMoving() || p.Unsettled || p.isOffline() }
	var names []string
	for _, topic := range s.Topics {
		if topic.MinInSyncToRestore == nil || slices.ContainsFunc(topic.Partitions, mustWait) {
			continue
		}
		if !slices.ContainsFunc(moves, func(move Move) bool { return move.Topic == topic.Name }) {
			names = append(names, topic.Name)
		}
	}
	return names
}

// raiseMinInSync sets the cluster's default min.insync.replicas, and once that is right, raises the setting of Kafka's
// internal topics. Call it only when no replica is being copied, because a higher value would refuse writes meanwhile.
func (s *ClusterState) raiseMinInSync(actions *Actions, goal Goal) {
	if s.MinInSync != goal.MinInSync {
		actions.DefaultMinInSync = goal.MinInSync
	}
	if actions.DefaultMinInSync != 0 {
		return
	}
	// Internal topics get at most DefaultReplicas replicas, and must be able to spare one.
	wanted := min(goal.MinInSync, DefaultReplicas-1)
	for _, topic := range s.Topics {
		if topic.Internal && topic.MinInSync < wanted && topic.MinInSyncToRestore == nil {
			actions.RaiseMinInSync[topic.Name] = wanted
		}
	}
}
