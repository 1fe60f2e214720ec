package planner

import (
	"fmt"
	"maps"
	"slices"

	"kingpost.io/kingpost/apis/common"
	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/pkg/conditions"
)

// mostMoving bounds the disk space and the connections that moves take at any time.
const mostMoving = 50

// Goal is what a cluster should come to.
type Goal struct {
	// Brokers is the number to keep, and Pods the number that may still run.
	Brokers, Pods int32
	// Spread asks for replicas to be evened out over the brokers.
	Spread bool
	// Rate is the bytes that a broker may move in a second.
	Rate int64
	// MinInSync is the default for topics.
	MinInSync int
	// RolledOut means that every broker runs the present spec. Only then is the metadata raised: to Level, or if that is
	// zero, as far as the brokers can go.
	RolledOut       bool
	MetadataVersion MetadataVersion
}

// Move gives a partition other replicas. With none, it calls off the move that is under way.
type Move struct {
	Topic     string
	Partition int32
	Replicas  []int32
}

// Actions is what to ask of a cluster now.
type Actions struct {
	Moves []Move
	// Throttles are the topics to limit before the moves start, and Unthrottle those whose moves have ended.
	Throttles  map[string]Throttle
	Unthrottle []string
	// Throttled means that some moves of ours run, or are about to, and so need the rate.
	Throttled bool
	// Elect has, by topic, the partitions whose only replica is to be made their leader.
	Elect map[string][]int32
	// Unregister has the brokers that have gone for good.
	Unregister []int32
	// MinInSync, unless it is zero, is a new default, and Minimums has lower ones for some topics, to set before the moves.
	MinInSync int
	Minimums  map[string]int
	// Raised has new minimums for Kafka's own topics, and Restore the topics that get back the one they had before a move.
	Raised  map[string]int
	Restore []string
	// MetadataVersion, unless it is zero, is the one to raise the metadata to.
	MetadataVersion MetadataVersion

	// Brokers is the number that the cluster keeps.
	Brokers int32
	// Resizing has the topics that do not yet have their replication factor.
	Resizing map[string]bool
	// Spread means that the replicas are even, as the goal asked.
	Spread bool
	// Busy means that the next survey is likely to bring more work.
	Busy bool
	// State is ready if the goal has been reached.
	State conditions.State
}

// Throttle lists the replicas that send, and those that receive, as "partition:broker".
type Throttle struct{ Leaders, Followers []string }

// Plan returns the next work toward a goal. factors has the replication factor of each topic that was asked for one.
func (s *ClusterState) Plan(goal Goal, factors map[string]int32) Actions {
	w := Actions{Brokers: goal.Brokers, Minimums: map[string]int{}, Raised: map[string]int{}}
	if w.State = s.tooWide(goal.Brokers, factors); !w.State.IsReady() {
		w.Brokers = s.Needed()
	}
	layout := s.arrange(w.Brokers, factors, goal.Spread)
	w.Resizing = layout.resizing
	down := s.firstDown(w.Brokers)
	if w.Moves = layout.cancelled; down < 0 {
		w.Moves = append(w.Moves, layout.moves[:min(len(layout.moves), max(mostMoving-layout.moving, 0))]...)
	}
	s.throttle(&w)
	s.keepWritable(&w)
	s.restoreMinimums(&w)
	w.Elect = s.forgotten()
	settled := len(layout.moves)+layout.moving+layout.unsettled == 0
	w.Spread = goal.Spread && settled && down < 0

	leaving := s.leave(&w, goal.Pods)
	switch {
	case !w.State.IsReady():
	case layout.leaving > 0:
		w.State = conditions.Reconciling(streamlinev1.ReasonDraining, "moving replicas off the brokers from %d up, at up to %d bytes a second: %d left", w.Brokers, goal.Rate, layout.leaving)
	case leaving:
		w.State = conditions.Reconciling(streamlinev1.ReasonDraining, "the brokers from %d up have no replicas left, and are being removed", w.Brokers)
	case goal.Spread && !w.Spread:
		w.State = conditions.Reconciling(streamlinev1.ReasonSpreading, "spreading the partitions over %d brokers: %d moves left", w.Brokers, len(layout.moves)+layout.moving)
	}
	if down >= 0 && w.State.Level == conditions.LevelReconciling {
		w.State.Reason = streamlinev1.ReasonBrokerDown // Unlike a move, this wait has a deadline.
		w.State.Message += fmt.Sprintf("; no move starts until broker %d is up", down)
	}
	if settled && down < 0 {
		s.finish(&w, goal)
	}
	w.Busy = !settled || leaving && !w.State.IsStalled() || len(w.Unthrottle)+len(w.Restore) > 0 || w.MetadataVersion != 0 || w.MinInSync != 0 || len(w.Elect) > 0
	return w
}

// tooWide refuses to go down to fewer brokers than some topic has replicas, unless that is asked to have fewer.
func (s *ClusterState) tooWide(brokers int32, factors map[string]int32) conditions.State {
	var wide []string
	for _, t := range s.Topics {
		has := 0
		for _, p := range t.Partitions {
			if !p.Unsettled {
				has = max(has, len(p.Replicas)-len(p.Removing))
			}
		}
		if asked := factors[t.Name]; has > int(brokers) && (asked == 0 || asked > brokers) {
			wide = append(wide, fmt.Sprintf("%s has %d", t.Name, has))
		}
	}
	if len(wide) == 0 {
		return conditions.State{}
	}
	return conditions.Stalled(streamlinev1.ReasonScaleInRefused, "spec.replicas is %d, which is below the replication factor of some topics: %s", brokers, conditions.List(wide))
}

// firstDown returns the first of the brokers to keep that does not serve, or -1.
func (s *ClusterState) firstDown(brokers int32) int32 {
	for id := range brokers {
		if !s.IsUp(id) {
			return id
		}
	}
	return -1
}

// leave reports whether any broker is still to go. One that stayed registered would be given new replicas.
func (s *ClusterState) leave(w *Actions, pods int32) (leaving bool) {
	for _, id := range slices.Sorted(maps.Keys(s.Brokers)) {
		leaving = leaving || id >= w.Brokers
		if id >= max(w.Brokers, pods) && s.Brokers[id].Fenced && id >= s.Needed() {
			w.Unregister = append(w.Unregister, id)
		}
	}
	return leaving
}

// throttle leaves a topic alone if someone else has limited it.
func (s *ClusterState) throttle(w *Actions) {
	starting := map[string]map[int][]int32{}
	for _, m := range w.Moves {
		if starting[m.Topic] == nil {
			starting[m.Topic] = map[int][]int32{}
		}
		starting[m.Topic][int(m.Partition)] = m.Replicas
	}
	w.Throttles = map[string]Throttle{}
	for _, t := range s.Topics {
		var limit Throttle
		for i, p := range t.Partitions {
			if adding := slices.Concat(p.Adding, without(starting[t.Name][i], p.Replicas...)); len(adding) > 0 {
				limit.Leaders, limit.Followers = append(limit.Leaders, pairs(i, without(p.Replicas, adding...))...), append(limit.Followers, pairs(i, adding)...)
			}
		}
		switch {
		case t.Throttler == Kingpost && len(limit.Followers) == 0 && t.Lowered == nil: // The list also notes the old minimum.
			w.Unthrottle = append(w.Unthrottle, t.Name)
		case t.Throttler != Another && len(limit.Followers) > 0 && starting[t.Name] != nil:
			w.Throttles[t.Name], w.Throttled = limit, true
		case t.Throttler == Kingpost:
			w.Throttled = true
		}
	}
}

func pairs(partition int, brokers []int32) (all []string) {
	for _, id := range brokers {
		all = append(all, fmt.Sprintf("%d:%d", partition, id))
	}
	return all
}

// forgotten finds lone replicas that are up and do not lead. Any write of a minimum makes Kafka forget who may lead a
// partition that is offline, for good. With one replica, no election can lose a record.
func (s *ClusterState) forgotten() map[string][]int32 {
	found := map[string][]int32{}
	for _, t := range s.Topics {
		for i, p := range t.Partitions {
			if p.Leader < 0 && len(p.Replicas) == 1 && s.IsUp(p.Replicas[0]) {
				found[t.Name] = append(found[t.Name], int32(i))
			}
		}
	}
	return found
}

// finish asks for what has to wait until the replicas are in place and have leaders. A higher minimum would refuse
// writes during a copy.
func (s *ClusterState) finish(w *Actions, goal Goal) {
	if s.MinInSync != goal.MinInSync {
		w.MinInSync = goal.MinInSync
	}
	for _, t := range s.Topics {
		if least := min(goal.MinInSync, Voters-1); t.Internal && t.MinInSync < least && t.Lowered == nil && w.MinInSync == 0 {
			w.Raised[t.Name] = least
		}
	}
	level := goal.MetadataVersion
	if level == 0 {
		level = s.Newest
	}
	switch {
	case !goal.RolledOut || level <= s.MetadataVersion:
	case level > s.Newest:
		w.State = w.State.Or(conditions.Stalled(common.ReasonInvalidSpec, "spec.metadataVersion is %s, but spec.image supports no metadata version after %s", level, s.Newest))
	default:
		w.MetadataVersion, w.State = level, w.State.Or(conditions.Reconciling(streamlinev1.ReasonUpgrading, "every broker runs the new image, so the metadata version is being raised to %s", level))
	}
}
