package topics

import (
	"slices"
	"strconv"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/pkg/conditions"
)

// The messages here name no partition and no broker, so that they stay the same while brokers restart in turn.

// minInSync returns how many replicas of a partition have to be in sync for a write with acks=all. Kafka never asks for
// more than there are.
func (t *Topic) minInSync(p streamlinev1.PartitionAssignment) int {
	least, _ := strconv.Atoi(t.Settings[MinInSync])
	return min(max(least, 1), len(p.Replicas))
}

func (t *Topic) anyPartition(matches func(streamlinev1.PartitionAssignment) bool) bool {
	return slices.ContainsFunc(t.Partitions, matches)
}

// Availability is ready if every partition can be read, and written with acks=all.
func (t *Topic) Availability() conditions.State {
	const where = "status.partitionAssignments has the leaders and the replicas in sync"
	switch {
	case t.IsOffline():
		return conditions.Reconciling(streamlinev1.ReasonPartitionsOffline,
			"a partition has no leader, so it can be neither read nor written; "+where)
	case t.anyPartition(func(p streamlinev1.PartitionAssignment) bool { return len(p.ISR) < t.minInSync(p) }):
		return conditions.Reconciling(streamlinev1.ReasonNotEnoughReplicas,
			"a partition has fewer replicas in sync than min.insync.replicas, so writes with acks=all are refused; "+where)
	}
	return conditions.Ready(streamlinev1.ReasonExists, "the broker has the topic")
}

// Risk is ready if a topic can lose any one broker, and still have every record and take writes. The lasting
// causes come first.
func (t *Topic) Risk() conditions.State {
	switch factor := t.Factor(); {
	case factor < safeFactor:
		return conditions.Reconciling(streamlinev1.ReasonFewReplicas,
			"the topic has %d replica(s), so the loss of one broker can lose records or stop writes; "+
				"set spec.replicationFactor to %d, on a cluster with at least as many brokers", factor, safeFactor)
	case t.anyPartition(func(p streamlinev1.PartitionAssignment) bool { return t.minInSync(p) == 1 }):
		return conditions.Reconciling(streamlinev1.ReasonMinInSyncIsOne,
			"min.insync.replicas is 1, so an acknowledged record can be on one broker alone; "+
				"set spec.config.minInsyncReplicas to 2")
	case t.anyPartition(func(p streamlinev1.PartitionAssignment) bool { return t.minInSync(p) == len(p.Replicas) }):
		return conditions.Reconciling(streamlinev1.ReasonNoSpareReplica,
			"min.insync.replicas asks for every replica, so the loss of one broker stops writes; "+
				"lower spec.config.minInsyncReplicas, or raise spec.replicationFactor")
	case t.anyPartition(func(p streamlinev1.PartitionAssignment) bool { return len(p.ISR) < len(p.Replicas) }):
		return conditions.Reconciling(streamlinev1.ReasonReplicasOutOfSync,
			"a partition has a replica that is not in sync; status.partitionAssignments lists the replicas that are")
	}
	return conditions.Ready(streamlinev1.ReasonReplicated, "every replica is in sync, and each partition can spare one")
}
