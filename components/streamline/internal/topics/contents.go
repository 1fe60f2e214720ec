package topics

import (
	"math/bits"
	"slices"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
)

// Offsets has one offset for each partition of a topic that a broker answered for.
type Offsets map[int32]int64

// Logs has one broker's offsets of a topic. A broker gives an end for each of its replicas, and a start only for the
// partitions that it leads.
type Logs struct{ Starts, Ends Offsets }

// Contents says whether a topic has records.
type Contents int

const (
	// Unknown means that too few replicas have answered to tell.
	Unknown Contents = iota
	// Empty means that no partition has a record.
	Empty
	// HasRecords means that some replica has a record.
	HasRecords
)

// Contents reads the brokers' offsets. A partition is empty only if its leader says so, and a second replica in sync
// agrees, if the partition has several. A leader that has lost its disk would look empty too.
func (t *Topic) Contents(brokers []Logs) Contents {
	contents := Empty
	for _, p := range t.Partitions {
		leader := slices.IndexFunc(brokers, func(b Logs) bool {
			_, hasStart := b.Starts[p.Partition]
			_, hasEnd := b.Ends[p.Partition]
			return hasStart && hasEnd
		})
		if leader < 0 {
			contents = Unknown
			continue
		}
		answers := 0
		for _, b := range brokers {
			if end, answered := b.Ends[p.Partition]; end > brokers[leader].Starts[p.Partition] {
				return HasRecords
			} else if answered {
				answers++
			}
		}
		if min(answers, len(p.ISR)) < min(2, len(p.Replicas)) {
			contents = Unknown
		}
	}
	return contents
}

// Written returns how many records a topic has ever taken, or nil if a partition's end is not known. It rounds down to
// a power of two, so that a busy topic seldom costs a write of its status.
func (t *Topic) Written(ends Offsets) *int64 {
	var sum int64
	for _, p := range t.Partitions {
		end, known := ends[p.Partition]
		if !known {
			return nil
		}
		sum += end
	}
	if sum > 0 {
		sum = 1 << (bits.Len64(uint64(sum)) - 1)
	}
	return &sum
}

// SignOfLoss says how a topic shows that it is not the one that a status describes, or returns "". has is nil if the
// broker has no such topic, and written is the result of Written, if any.
func SignOfLoss(s *streamlinev1.StreamlineTopicStatus, has *Topic, written *int64) string {
	switch {
	case has == nil:
		if s.TopicName != "" || s.TopicID != "" || s.RecordsWritten > 0 {
			return "the broker no longer had it"
		}
	case has.ID != "" && s.TopicID != "":
		if has.ID != s.TopicID {
			return "its ID changed from " + s.TopicID + " to " + has.ID
		}
	case has.Count() < s.Partitions:
		return "it came back with fewer partitions"
	case written != nil && *written < s.RecordsWritten:
		return "its offsets went back"
	}
	return ""
}
