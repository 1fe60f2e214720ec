package planner

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// MaxVoters is the size of a full quorum of brokers. Kafka cannot forget a controller, so that quorum never grows
// beyond this size and never shrinks.
const MaxVoters = 3

// DefaultReplicas is the default number of brokers, and the default replication factor where there are that many.
const DefaultReplicas = 3

// noBroker stands for "none" where a broker's ID is expected.
const noBroker int32 = -1

// ClusterState is what a Kafka cluster reported about itself at one time.
type ClusterState struct {
	ClusterID string
	// Brokers holds the registered brokers by ID. A broker's ID is its pod's ordinal.
	Brokers map[int32]Broker
	// QuorumLeader is the ID of the voter that leads the quorum.
	QuorumLeader int32
	// Voters has an entry for each member of the quorum, which is true if that member is caught up with the leader.
	Voters map[int32]bool
	// MetadataVersion is the version that the cluster's metadata has now.
	MetadataVersion MetadataVersion
	// MaxMetadataVersion is the highest version that the responding broker supports.
	MaxMetadataVersion MetadataVersion
	// MinInSync is the cluster's default min.insync.replicas.
	MinInSync int
	// Topics is sorted by name.
	Topics []Topic
}

// Broker is a broker that is registered with the cluster.
type Broker struct {
	Rack string
	// Fenced means that the broker is down, or has not finished starting.
	Fenced bool
}

// ThrottleOwner says who has throttled the replication of a topic.
type ThrottleOwner int

// A topic has two lists of throttled replicas. If their owners differ, the greater of these values counts.
const (
	// NotThrottled means that the topic has no throttled replicas.
	NotThrottled ThrottleOwner = iota
	// ThrottledByKingpost means that Kingpost set the throttle, and removes it when the topic's moves end.
	ThrottledByKingpost
	// ThrottledByOthers means that a person or another tool set the throttle, so Kingpost leaves it alone.
	ThrottledByOthers
)

// Topic is the state of one topic.
type Topic struct {
	Name string
	// Internal marks Kafka's own topics, such as __consumer_offsets.
	Internal bool
	// MinInSync is the min.insync.replicas in effect.
	MinInSync int
	// OwnMinInSync is the topic's own min.insync.replicas, or zero if the topic uses the cluster's default.
	OwnMinInSync int
	// MinInSyncToRestore is the OwnMinInSync from before Kingpost lowered it for a move, or nil if it was not lowered.
	MinInSyncToRestore *int
	// ThrottleOwner says who has throttled the topic's replication.
	ThrottleOwner ThrottleOwner
	// ThrottlesAllLeaders means that the list of throttled leaders is "*". Kafka accepts no other entry beside it.
	ThrottlesAllLeaders bool
	// UncleanElection is the topic's unclean.leader.election.enable.
	UncleanElection bool
	// Partitions is indexed by partition number.
	Partitions []Partition
}

// Partition is the state of one partition.
type Partition struct {
	// Leader is negative while the partition has no leader.
	Leader int32
	// Replicas lists the brokers that hold the partition. During a move, it has both the old and the new brokers.
	Replicas []int32
	// ISR lists the replicas that are in sync.
	ISR []int32
	// Adding and Removing list the replicas that the current move adds and removes.
	Adding, Removing []int32
	// Unsettled means that the replicas have just changed, so Kafka's responses about them may disagree.
	Unsettled bool
}

// IsMoving reports whether a reassignment of the partition is in progress.
func (p Partition) IsMoving() bool { return len(p.Adding)+len(p.Removing) > 0 }

func (p Partition) isOffline() bool { return p.Leader < 0 }

// replicationFactor does not count the replicas that a move is still adding.
func (p Partition) replicationFactor() int { return len(p.Replicas) - len(p.Adding) }

// partitionName names a partition as Kafka's tools do, such as orders-3.
func partitionName(topic Topic, number int) string { return fmt.Sprintf("%s-%d", topic.Name, number) }

// filter returns a new slice with the items for which keep is true.
func filter[T any](items []T, keep func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !keep(item) })
}

// without returns a new slice with the brokers that are not excluded.
func without(brokers []int32, excluded ...int32) []int32 {
	return filter(brokers, func(id int32) bool { return !slices.Contains(excluded, id) })
}

// Topic returns the topic with the given name, or nil.
func (s *ClusterState) Topic(name string) *Topic {
	i, found := slices.BinarySearchFunc(s.Topics, name, func(topic Topic, name string) int {
		return strings.Compare(topic.Name, name)
	})
	if !found {
		return nil
	}
	return &s.Topics[i]
}

// MarkUnsettled marks the partitions whose replicas have changed since an earlier state.
//
// The list of moves comes from the quorum, but the replicas come from one broker's copy of the metadata, which lags.
// Without the mark, a move that has just ended would look like a partition with one replica too many.
func (s *ClusterState) MarkUnsettled(earlier *ClusterState) {
	for _, topic := range s.Topics {
		earlierTopic := earlier.Topic(topic.Name)
		if earlierTopic == nil {
			continue
		}
		for i := range min(len(earlierTopic.Partitions), len(topic.Partitions)) {
			before, now := earlierTopic.Partitions[i], &topic.Partitions[i]
			now.Unsettled = !now.IsMoving() && (before.IsMoving() || !slices.Equal(before.Replicas, now.Replicas))
		}
	}
}

// ChangedSince returns the topics that are gone since an earlier state, or whose leaders or in-sync replicas have
// changed. A new topic counts only if one of its replicas is out of sync.
func (s *ClusterState) ChangedSince(earlier *ClusterState) map[string]bool {
	same := func(a, b Partition) bool { return a.Leader == b.Leader && slices.Equal(a.ISR, b.ISR) }
	isUnderReplicated := func(p Partition) bool { return len(p.ISR) < len(p.Replicas) }
	changed := map[string]bool{}
	for _, before := range earlier.Topics {
		if now := s.Topic(before.Name); now == nil || !slices.EqualFunc(now.Partitions, before.Partitions, same) {
			changed[before.Name] = true
		}
	}
	for _, topic := range s.Topics {
		if earlier.Topic(topic.Name) == nil && slices.ContainsFunc(topic.Partitions, isUnderReplicated) {
			changed[topic.Name] = true
		}
	}
	return changed
}

// IsRegistered reports whether a broker has ever joined the cluster, and has not been unregistered since.
func (s *ClusterState) IsRegistered(id int32) bool {
	_, registered := s.Brokers[id]
	return registered
}

// IsUp reports whether a broker is registered and not fenced, which means that it serves clients.
func (s *ClusterState) IsUp(id int32) bool {
	broker, registered := s.Brokers[id]
	return registered && !broker.Fenced
}

// countUp returns how many of the brokers are up.
func (s *ClusterState) countUp(brokers []int32) int {
	count := 0
	for _, id := range brokers {
		if s.IsUp(id) {
			count++
		}
	}
	return count
}

// PodsForQuorum returns how many pods the StatefulSet needs to run every voter. It is at most MaxVoters.
func (s *ClusterState) PodsForQuorum() int32 {
	var pods int32
	for id := range s.Voters {
		pods = max(pods, min(id, MaxVoters-1)+1)
	}
	return pods
}

// PodsForReplicas returns how many pods the StatefulSet needs to run every broker that holds a replica. It is at most
// MaxBrokers.
func (s *ClusterState) PodsForReplicas() int32 {
	var pods int32
	for _, topic := range s.Topics {
		for _, p := range topic.Partitions {
			for _, id := range p.Replicas {
				pods = max(pods, min(id, MaxBrokers-1)+1)
			}
		}
	}
	return pods
}

// BrokersInUse returns the sorted IDs of the brokers that are up or that hold a replica.
func (s *ClusterState) BrokersInUse() []int32 {
	used := map[int32]bool{}
	for id := range s.Brokers {
		if s.IsUp(id) {
			used[id] = true
		}
	}
	for _, topic := range s.Topics {
		for _, p := range topic.Partitions {
			for _, id := range p.Replicas {
				used[id] = true
			}
		}
	}
	return slices.Sorted(maps.Keys(used))
}

// PartitionHealth counts a cluster's partitions by their state.
type PartitionHealth struct {
	Total, UnderReplicated, UnderMinInSync, Moving int
	// Offline names the partitions that have no leader.
	Offline []string
}

// PartitionHealth counts the partitions of all topics.
func (s *ClusterState) PartitionHealth() PartitionHealth {
	var health PartitionHealth
	for _, topic := range s.Topics {
		for number, p := range topic.Partitions {
			health.Total++
			if len(p.ISR) < p.replicationFactor() {
				health.UnderReplicated++
			}
			if len(p.ISR) < min(topic.MinInSync, len(p.Replicas)) {
				health.UnderMinInSync++
			}
			if p.IsMoving() {
				health.Moving++
			}
			if p.isOffline() {
				health.Offline = append(health.Offline, partitionName(topic, number))
			}
		}
	}
	return health
}
