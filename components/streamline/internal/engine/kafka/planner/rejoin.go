package planner

import (
	"fmt"
	"slices"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/pkg/conditions"
)

// Recovery is a partition that has no leader, and whose last leader may be a broker that has lost its volume.
type Recovery struct {
	Topic     string
	Partition int32
	// Replicas are all of the partition's, and Survivors those that still have their volumes. Every survivor is up.
	Replicas, Survivors []int32
}

// Rejoin says what has to happen before the brokers with empty volumes can join.
type Rejoin struct {
	// Recoveries have to be led by a survivor first. Records that no survivor has are lost.
	Recoveries []Recovery
	// Destroyed has, by topic, the partitions that had replicas on no other broker.
	Destroyed map[string][]int32
	// State is ready if the brokers can join now.
	State conditions.State
}

// PlanRejoin keeps brokers with empty volumes out until each of their partitions has a leader with its records. If no
// replica is in sync, Kafka elects the last leader as soon as that is back, and the others then truncate their logs.
func (s *ClusterState) PlanRejoin(empty []int32) Rejoin {
	plan := Rejoin{Destroyed: map[string][]int32{}}
	var waiting, leaderless []string
	var down []int32
	for _, t := range s.Topics {
		for i, p := range t.Partitions {
			survivors := without(p.Replicas, empty...)
			absent := slices.DeleteFunc(slices.Clone(survivors), s.IsUp)
			name := fmt.Sprintf("%s-%d", t.Name, i)
			switch {
			case len(survivors) == len(p.Replicas):
			case len(survivors) == 0:
				plan.Destroyed[t.Name] = append(plan.Destroyed[t.Name], int32(i))
			case slices.Contains(survivors, p.Leader) && len(without(p.ISR, survivors...)) == 0:
			case p.Leader >= 0: // Kafka has yet to notice that the broker is gone, and could still elect it.
				leaderless = append(leaderless, name)
			case len(absent) > 0: // One of them may have more records than any that is up.
				waiting, down = append(waiting, name), append(down, absent...)
			default:
				leaderless = append(leaderless, name)
				plan.Recoveries = append(plan.Recoveries, Recovery{t.Name, int32(i), p.Replicas, survivors})
			}
		}
	}
	switch {
	case len(waiting) > 0:
		plan.State = conditions.Reconciling(streamlinev1.ReasonEmptyVolume,
			"it waits for the brokers %v, which are down and may have the only records of these partitions: %s. "+
				"If such a broker's volume is lost too, delete its claim and its pod", slices.Compact(slices.Sorted(slices.Values(down))), conditions.List(waiting))
	case len(leaderless) > 0:
		plan.State = conditions.Reconciling(streamlinev1.ReasonEmptyVolume, "it waits until the other replicas have taken over these partitions: %s", conditions.List(leaderless))
	}
	return plan
}

// LogEnd is where a replica's log ends.
type LogEnd struct {
	// Epoch is that of the leader that wrote its newest record.
	Epoch  int32
	Offset int64
}

// Order returns the replicas with the best survivor first, which is the one that an unclean election picks. A later
// leader's records win over a longer log, whose tail may never have been acknowledged.
func (r Recovery) Order(ends map[int32]LogEnd) []int32 {
	best := r.Survivors[0]
	for _, id := range r.Survivors {
		if end, other := ends[id], ends[best]; end.Epoch > other.Epoch || end.Epoch == other.Epoch && end.Offset > other.Offset {
			best = id
		}
	}
	return append([]int32{best}, without(r.Replicas, best)...)
}
