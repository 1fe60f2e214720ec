// Package planner decides what the brokers of a Kafka cluster do next: which restarts, how many run, and where replicas
// go. It is pure, and keeps no state: each decision follows from a survey, so a new controller carries on from any point.
package planner

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// Voters is the size of a full quorum. Kafka cannot forget a controller, so the quorum never grows past it or shrinks.
const Voters = 3

// ClusterState is what a cluster said of itself.
type ClusterState struct {
	ClusterID string
	// Brokers are those that are registered, by ID, which is the pod's ordinal.
	Brokers map[int32]Broker
	// Leader is the quorum's, and Voters says of each member whether it keeps up with the leader.
	Leader int32
	Voters map[int32]bool
	// MetadataVersion is that of the metadata, and Newest the highest that the broker supports.
	MetadataVersion, Newest MetadataVersion
	// MinInSync is the default for topics.
	MinInSync int
	// Topics are in the order of their names.
	Topics []Topic
}

// Broker is a registered one.
type Broker struct {
	Rack string
	// Fenced means that it is down, or not yet up.
	Fenced bool
}

// Throttler says who has limited the replication of a topic.
type Throttler int

// The throttlers.
const (
	Nobody Throttler = iota
	Kingpost
	Another
)

// Topic is one of a survey.
type Topic struct {
	Name      string
	Internal  bool
	MinInSync int
	// OwnMinInSync is the topic's own setting, or zero if it has the cluster's default.
	OwnMinInSync int
	// Lowered is nil unless the minimum was lowered for a move. Then it is the OwnMinInSync to put back.
	Lowered   *int
	Throttler Throttler
	// ThrottlesAll means that its list of throttled leaders is "*", beside which Kafka takes no other entry.
	ThrottlesAll    bool
	UncleanElection bool
	// Partitions are in the order of their numbers, which have no gaps.
	Partitions []Partition
}

// Partition is one of a topic. While it moves, Replicas has both the old and the new brokers.
type Partition struct {
	Leader                          int32
	Replicas, ISR, Adding, Removing []int32
	// Unsettled means that it has just changed, so the answers that describe it may not agree.
	Unsettled bool
}

// Moves reports whether a reassignment is under way.
func (p Partition) Moves() bool { return len(p.Adding)+len(p.Removing) > 0 }

func without(brokers []int32, others ...int32) []int32 {
	return slices.DeleteFunc(slices.Clone(brokers), func(id int32) bool { return slices.Contains(others, id) })
}

// Topic returns the topic of a name, or nil.
func (s *ClusterState) Topic(name string) *Topic {
	if i, found := slices.BinarySearchFunc(s.Topics, name, func(t Topic, name string) int { return strings.Compare(t.Name, name) }); found {
		return &s.Topics[i]
	}
	return nil
}

// Follow marks what has changed since an earlier survey. Moves come from the quorum and replicas from a broker's copy,
// which lags: a move that has just ended would look like a partition with one replica too many.
func (s *ClusterState) Follow(earlier *ClusterState) {
	for _, t := range s.Topics {
		if old := earlier.Topic(t.Name); old != nil {
			for i, was := range old.Partitions[:min(len(old.Partitions), len(t.Partitions))] {
				p := &t.Partitions[i]
				p.Unsettled = !p.Moves() && (was.Moves() || !slices.Equal(was.Replicas, p.Replicas))
			}
		}
	}
}

// ChangedSince returns the topics that an earlier survey had with other leaders or replicas in sync, or that are gone.
func (s *ClusterState) ChangedSince(earlier *ClusterState) map[string]bool {
	same := func(a, b Partition) bool { return a.Leader == b.Leader && slices.Equal(a.ISR, b.ISR) }
	changed := map[string]bool{}
	for _, was := range earlier.Topics {
		if t := s.Topic(was.Name); t == nil || !slices.EqualFunc(t.Partitions, was.Partitions, same) {
			changed[was.Name] = true
		}
	}
	for _, t := range s.Topics { // A new topic is news only if it is short of a replica.
		if earlier.Topic(t.Name) == nil && slices.ContainsFunc(t.Partitions, func(p Partition) bool { return len(p.ISR) < len(p.Replicas) }) {
			changed[t.Name] = true
		}
	}
	return changed
}

// IsRegistered reports whether a broker has ever joined, and has not been removed since.
func (s *ClusterState) IsRegistered(id int32) bool {
	_, registered := s.Brokers[id]
	return registered
}

// IsUp reports whether a broker serves.
func (s *ClusterState) IsUp(id int32) bool {
	broker, registered := s.Brokers[id]
	return registered && !broker.Fenced
}

// QuorumSize returns how many pods it takes to run every voter.
func (s *ClusterState) QuorumSize() (pods int32) {
	for id := range s.Voters {
		pods = max(pods, min(id, Voters-1)+1)
	}
	return pods
}

// Needed returns how many pods it takes to run every broker that has a replica.
func (s *ClusterState) Needed() (pods int32) {
	for _, t := range s.Topics {
		for _, p := range t.Partitions {
			for _, id := range p.Replicas {
				pods = max(pods, min(id, MaxBrokers-1)+1)
			}
		}
	}
	return pods
}

// InUse returns the brokers that are up, or that have a replica.
func (s *ClusterState) InUse() []int32 {
	used := map[int32]bool{}
	for id := range s.Brokers {
		if s.IsUp(id) {
			used[id] = true
		}
	}
	for _, t := range s.Topics {
		for _, p := range t.Partitions {
			for _, id := range p.Replicas {
				used[id] = true
			}
		}
	}
	return slices.Sorted(maps.Keys(used))
}

// Health counts partitions.
type Health struct {
	All, UnderReplicated, UnderMinInSync, Moving int
	// Offline names those with no leader.
	Offline []string
}

// Health returns the counts.
func (s *ClusterState) Health() (h Health) {
	count := func(n *int, holds bool) {
		if holds {
			*n++
		}
	}
	for _, t := range s.Topics {
		for i, p := range t.Partitions {
			h.All++
			count(&h.UnderReplicated, len(p.ISR) < len(p.Replicas)-len(p.Adding))
			count(&h.UnderMinInSync, len(p.ISR) < min(t.MinInSync, len(p.Replicas)))
			count(&h.Moving, p.Moves())
			if p.Leader < 0 {
				h.Offline = append(h.Offline, fmt.Sprintf("%s-%d", t.Name, i))
			}
		}
	}
	return h
}
