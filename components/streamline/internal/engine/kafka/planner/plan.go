package planner

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"kingpost.io/kingpost/apis/common"
	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/pkg/conditions"
)

// maxConcurrentMoves limits the disk space and the connections that moves use at any one time.
const maxConcurrentMoves = 50

// Goal is the state that a cluster should reach.
type Goal struct {
	// Brokers is the number of brokers to keep.
	Brokers int32
	// Pods is the number of pods that may still be running.
	Pods int32
	// Spread asks for the replicas to be spread evenly over the brokers.
	Spread bool
	// BytesPerSecond limits each broker's traffic for moves.
	BytesPerSecond int64
	// MinInSync is the cluster's default min.insync.replicas.
	MinInSync int
	// RolledOut means that every broker runs the current spec. The metadata version is upgraded only then.
	RolledOut bool
	// MetadataVersion is the version to upgrade to. Zero means the highest version that the brokers support.
	MetadataVersion MetadataVersion
}

// Move reassigns a partition to other brokers. A Move with no replicas cancels the reassignment in progress.
type Move struct {
	Topic     string
	Partition int32
	Replicas  []int32
}

// Actions holds the changes to request from a cluster now, and the cluster's progress toward its goal.
type Actions struct {
	// Moves lists the reassignments to start or to cancel.
	Moves []Move
	// Throttles holds, by topic, the replicas to throttle before the moves start.
	Throttles map[string]ThrottledReplicas
	// Unthrottle lists the topics whose moves have ended.
	Unthrottle []string
	// NeedsThrottleRate means that moves throttled by Kingpost are running or about to start.
	NeedsThrottleRate bool
	// Elect holds, by topic, the offline partitions whose only replica should become their leader.
	Elect map[string][]int32
	// Unregister lists the brokers that are gone for good.
	Unregister []int32
	// DefaultMinInSync is a new default min.insync.replicas for the cluster, or zero for no change.
	DefaultMinInSync int
	// LowerMinInSync holds, by topic, a lower min.insync.replicas to set before the moves start.
	LowerMinInSync map[string]int
	// RaiseMinInSync holds a higher min.insync.replicas for some of Kafka's internal topics.
	RaiseMinInSync map[string]int
	// RestoreMinInSync lists the topics that get back the min.insync.replicas from before their moves.
	RestoreMinInSync []string
	// MetadataVersion is the version to upgrade the metadata to, or zero for no change.
	MetadataVersion MetadataVersion

	// Brokers is the number of brokers that the cluster keeps. It differs from the goal if a scale-in is refused.
	Brokers int32
	// ChangingFactor holds the topics that do not have their requested replication factor yet.
	ChangingFactor map[string]bool
	// IsSpread means that the goal asked for an even spread, and that the replicas are now spread evenly.
	IsSpread bool
	// HasMoreWork means that the next plan is likely to have actions too, so the state should be read again soon.
	HasMoreWork bool
	// State is ready if the goal has been reached.
	State conditions.State
}

// Plan returns the next actions toward a goal. factors holds the requested replication factor of each topic that has
// such a request.
func (s *ClusterState) Plan(goal Goal, factors map[string]int32) Actions {
	actions := Actions{Brokers: goal.Brokers, RaiseMinInSync: map[string]int{}}
	actions.State = s.checkTopicsFit(goal.Brokers, factors)
	if !actions.State.IsReady() {
		actions.Brokers = s.PodsForReplicas()
	}
	placement := s.placeReplicas(actions.Brokers, factors, goal.Spread)
	downBroker := s.firstDownBroker(actions.Brokers)
	allUp := downBroker == noBroker

	actions.ChangingFactor = placement.changingFactor
	actions.Moves = placement.cancellations
	if allUp {
		actions.Moves = append(actions.Moves, placement.movesToStart()...)
	}
	s.planThrottles(&actions)
	actions.LowerMinInSync = s.minInSyncToLower(actions.Moves)
	actions.RestoreMinInSync = s.minInSyncToRestore(actions.Moves)
	actions.Elect = s.offlineLoneReplicas()
	actions.Unregister = s.brokersToUnregister(actions.Brokers, goal.Pods)
	actions.IsSpread = goal.Spread && placement.isSettled() && allUp

	if actions.State.IsReady() {
		actions.State = s.describeMoves(goal, placement, downBroker)
	}
	if placement.isSettled() && allUp {
		s.raiseMinInSync(&actions, goal)
		s.upgradeMetadataVersion(&actions, goal)
	}
	isRemovingBrokers := s.hasBrokersBeyond(actions.Brokers) && !actions.State.IsStalled()
	actions.HasMoreWork = !placement.isSettled() || isRemovingBrokers || actions.needsFollowUp()
	return actions
}

// needsFollowUp reports whether there is an action, other than a move, that may allow further actions once it is done.
func (a *Actions) needsFollowUp() bool {
	return len(a.Unthrottle) > 0 || len(a.RestoreMinInSync) > 0 || len(a.Elect) > 0 ||
		a.MetadataVersion != 0 || a.DefaultMinInSync != 0
}

// describeMoves returns the progress of a scale-in or a spread. It is ready if neither is in progress.
func (s *ClusterState) describeMoves(goal Goal, placement *placement, downBroker int32) conditions.State {
	var progress conditions.State
	switch {
	case placement.replicasToDrain > 0:
		progress = conditions.Reconciling(streamlinev1.ReasonDraining,
			"moving replicas off the brokers from %d up, at up to %d bytes a second: %d left",
			goal.Brokers, goal.BytesPerSecond, placement.replicasToDrain)
	case s.hasBrokersBeyond(goal.Brokers):
		progress = conditions.Reconciling(streamlinev1.ReasonDraining,
			"the brokers from %d up have no replicas left, and are being removed", goal.Brokers)
	case goal.Spread && (!placement.isSettled() || downBroker != noBroker):
		progress = conditions.Reconciling(streamlinev1.ReasonSpreading,
			"spreading the partitions over %d brokers: %d moves left",
			goal.Brokers, len(placement.moves)+placement.movingPartitions)
	default:
		return conditions.State{}
	}
	if downBroker != noBroker {
		// A move may take any time, but a wait for a broker has a deadline. The reason tells the two apart.
		progress.Reason = streamlinev1.ReasonBrokerDown
		progress.Message += fmt.Sprintf("; no move starts until broker %d is up", downBroker)
	}
	return progress
}

// checkTopicsFit refuses a scale-in to fewer brokers than some topic has replicas. A topic whose requested replication
// factor fits does not count, because it is about to lose its extra replicas.
func (s *ClusterState) checkTopicsFit(brokers int32, factors map[string]int32) conditions.State {
	var tooWide []string
	for _, topic := range s.Topics {
		factor := 0
		for _, p := range topic.Partitions {
			if !p.Unsettled {
				factor = max(factor, len(p.Replicas)-len(p.Removing))
			}
		}
		requested := factors[topic.Name]
		if factor > int(brokers) && (requested == 0 || requested > brokers) {
			tooWide = append(tooWide, fmt.Sprintf("%s has %d", topic.Name, factor))
		}
	}
	if len(tooWide) == 0 {
		return conditions.State{}
	}
	return conditions.Stalled(streamlinev1.ReasonScaleInRefused,
		"spec.replicas is %d, which is below the replication factor of some topics: %s",
		brokers, conditions.JoinItems(tooWide))
}

// firstDownBroker returns the first of the kept brokers that is not up, or noBroker if all are up.
func (s *ClusterState) firstDownBroker(kept int32) int32 {
	for id := range kept {
		if !s.IsUp(id) {
			return id
		}
	}
	return noBroker
}

// hasBrokersBeyond reports whether any broker other than the kept brokers is still registered.
func (s *ClusterState) hasBrokersBeyond(kept int32) bool {
	for id := range s.Brokers {
		if id >= kept {
			return true
		}
	}
	return false
}

// brokersToUnregister returns the removed brokers that have no pod, are fenced and hold no replica. If such a broker
// stayed registered, Kafka would assign new replicas to it.
func (s *ClusterState) brokersToUnregister(kept, pods int32) []int32 {
	var gone []int32
	for _, id := range slices.Sorted(maps.Keys(s.Brokers)) {
		if id >= max(kept, pods) && s.Brokers[id].Fenced && id >= s.PodsForReplicas() {
			gone = append(gone, id)
		}
	}
	return gone
}

// offlineLoneReplicas returns, by topic, the partitions that have no leader although their only replica is up.
//
// That happens because any write of min.insync.replicas makes Kafka forget for good which replicas may lead an offline
// partition. With only one replica, an unclean election cannot lose a record.
func (s *ClusterState) offlineLoneReplicas() map[string][]int32 {
	found := map[string][]int32{}
	for _, topic := range s.Topics {
		for number, p := range topic.Partitions {
			if p.isOffline() && len(p.Replicas) == 1 && s.IsUp(p.Replicas[0]) {
				found[topic.Name] = append(found[topic.Name], int32(number))
			}
		}
	}
	return found
}

// upgradeMetadataVersion plans the upgrade once every broker runs the current spec.
func (s *ClusterState) upgradeMetadataVersion(actions *Actions, goal Goal) {
	wanted := cmp.Or(goal.MetadataVersion, s.MaxMetadataVersion)
	if !goal.RolledOut || wanted <= s.MetadataVersion {
		return
	}
	if wanted > s.MaxMetadataVersion {
		actions.State = actions.State.Worst(conditions.Stalled(common.ReasonInvalidSpec,
			"spec.metadataVersion is %s, but spec.image supports no metadata version after %s",
			wanted, s.MaxMetadataVersion))
		return
	}
	actions.MetadataVersion = wanted
	actions.State = actions.State.Worst(conditions.Reconciling(streamlinev1.ReasonUpgrading,
		"every broker runs the new image, so the metadata version is being raised to %s", wanted))
}
