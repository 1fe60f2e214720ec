package planner

import (
	"slices"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/pkg/conditions"
)

// Recovery is an offline partition whose last leader may be a broker that has lost its volume.
type Recovery struct {
	Topic     string
	Partition int32
	// Replicas lists all replicas of the partition.
	Replicas []int32
	// Survivors lists the replicas that still have their volumes. Every survivor is up.
	Survivors []int32
}

// RejoinPlan says what has to happen before the brokers with empty volumes can join the cluster again.
type RejoinPlan struct {
	// Recoveries lists the partitions that must first elect a survivor. Records that no survivor has are lost.
	Recoveries []Recovery
	// LostPartitions holds, by topic, the partitions that had no replica on any other broker.
	LostPartitions map[string][]int32
	// State is ready if the brokers can join now.
	State conditions.State
}

// PlanRejoin keeps brokers with empty volumes out until each of their partitions has a leader that has the records.
//
// If no replica is in sync, Kafka elects the last leader as soon as that broker is back, even with an empty volume. The
// other replicas would then truncate their logs to match it.
func (s *ClusterState) PlanRejoin(emptyBrokers []int32) RejoinPlan {
	plan := RejoinPlan{LostPartitions: map[string][]int32{}}
	var awaitingSurvivor, awaitingLeader []string
	var downSurvivors []int32
	for _, topic := range s.Topics {
		for number, p := range topic.Partitions {
			survivors := without(p.Replicas, emptyBrokers...)
			down := slices.DeleteFunc(slices.Clone(survivors), s.IsUp)
			switch {
			case len(survivors) == len(p.Replicas): // The partition has no replica on an empty broker.
			case len(survivors) == 0:
				plan.LostPartitions[topic.Name] = append(plan.LostPartitions[topic.Name], int32(number))
			case slices.Contains(survivors, p.Leader) && len(without(p.ISR, survivors...)) == 0:
				// A survivor leads, and no empty broker counts as in sync, so the partition is safe.
			case !p.isOffline(): // Kafka has not noticed yet that the empty broker is gone, and could still elect it.
				awaitingLeader = append(awaitingLeader, partitionName(topic, number))
			case len(down) > 0: // A survivor that is down may have more records than the survivors that are up.
				awaitingSurvivor = append(awaitingSurvivor, partitionName(topic, number))
				downSurvivors = append(downSurvivors, down...)
			default:
				awaitingLeader = append(awaitingLeader, partitionName(topic, number))
				plan.Recoveries = append(plan.Recoveries,
					Recovery{Topic: topic.Name, Partition: int32(number), Replicas: p.Replicas, Survivors: survivors})
			}
		}
	}
	switch {
	case len(awaitingSurvivor) > 0:
		slices.Sort(downSurvivors)
		plan.State = conditions.Reconciling(streamlinev1.ReasonEmptyVolume,
			"waiting for the brokers %v, which are down and may have the only records of these partitions: %s. "+
				"If such a broker's volume is lost too, delete its claim and its pod",
			slices.Compact(downSurvivors), conditions.JoinItems(awaitingSurvivor))
	case len(awaitingLeader) > 0:
		plan.State = conditions.Reconciling(streamlinev1.ReasonEmptyVolume,
			"waiting until the other replicas have taken over these partitions: %s", conditions.JoinItems(awaitingLeader))
	}
	return plan
}

// LogEnd says where a replica's log ends.
type LogEnd struct {
	// Epoch is the leader epoch of the replica's newest record.
	Epoch int32
	// Offset is the offset after the replica's last record.
	Offset int64
}

// isAfter prefers the records of a later leader to a longer log, whose tail may never have been acknowledged.
func (e LogEnd) isAfter(other LogEnd) bool {
	if e.Epoch != other.Epoch {
		return e.Epoch > other.Epoch
	}
	return e.Offset > other.Offset
}

// ElectionOrder returns the replicas with the best survivor first, because an unclean election picks the first replica
// that is up. ends holds the end of each survivor's log.
func (r Recovery) ElectionOrder(ends map[int32]LogEnd) []int32 {
	best := r.Survivors[0]
	for _, id := range r.Survivors {
		if ends[id].isAfter(ends[best]) {
			best = id
		}
	}
	return append([]int32{best}, without(r.Replicas, best)...)
}
