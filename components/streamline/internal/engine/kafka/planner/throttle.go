package planner

import (
	"fmt"
	"slices"
)

// ThrottledReplicas lists the replicas of one topic that take part in moves, each as "partition:broker".
type ThrottledReplicas struct {
	// Leaders lists the existing replicas, any of which may send records.
	Leaders []string
	// Followers lists the new replicas, which receive records.
	Followers []string
}

// planThrottles throttles the topics in actions.Moves, and unthrottles the topics whose moves have ended. It leaves a
// topic alone if somebody else has throttled it.
func (s *ClusterState) planThrottles(actions *Actions) {
	newReplicas := map[string]map[int][]int32{} // by topic and partition
	for _, move := range actions.Moves {
		if newReplicas[move.Topic] == nil {
			newReplicas[move.Topic] = map[int][]int32{}
		}
		newReplicas[move.Topic][int(move.Partition)] = move.Replicas
	}
	actions.Throttles = map[string]ThrottledReplicas{}
	for _, topic := range s.Topics {
		throttled := replicasToThrottle(topic, newReplicas[topic.Name])
		copiesRecords := len(throttled.Followers) > 0
		hasNewMoves := newReplicas[topic.Name] != nil
		// The list of throttled replicas also stores the min.insync.replicas to restore, so it has to stay until then.
		canUnthrottle := !copiesRecords && topic.MinInSyncToRestore == nil
		switch {
		case topic.ThrottleOwner == ThrottledByKingpost && canUnthrottle:
			actions.Unthrottle = append(actions.Unthrottle, topic.Name)
		case topic.ThrottleOwner != ThrottledByOthers && copiesRecords && hasNewMoves:
			actions.Throttles[topic.Name] = throttled
			actions.NeedsThrottleRate = true
		case topic.ThrottleOwner == ThrottledByKingpost:
			actions.NeedsThrottleRate = true
		}
	}
}

// replicasToThrottle covers both the moves in progress and the moves about to start. newReplicas holds the targets of
// the latter, by partition.
func replicasToThrottle(topic Topic, newReplicas map[int][]int32) ThrottledReplicas {
	var throttled ThrottledReplicas
	for number, p := range topic.Partitions {
		receivers := slices.Concat(p.Adding, without(newReplicas[number], p.Replicas...))
		if len(receivers) == 0 {
			continue
		}
		for _, id := range without(p.Replicas, receivers...) {
			throttled.Leaders = append(throttled.Leaders, fmt.Sprintf("%d:%d", number, id))
		}
		for _, id := range receivers {
			throttled.Followers = append(throttled.Followers, fmt.Sprintf("%d:%d", number, id))
		}
	}
	return throttled
}
