package planner

import (
	"cmp"
	"slices"
)

// keepWritable lowers a minimum that is above the number of replicas. Kafka caps it at that number, but counts a
// replica that is still being copied, and so would refuse writes until the move ends.
func (s *ClusterState) keepWritable(w *Actions) {
	for _, m := range w.Moves {
		t := s.Topic(m.Topic)
		if has := t.Partitions[m.Partition].Replicas; len(has) < t.MinInSync && len(without(m.Replicas, has...)) > 0 {
			w.Minimums[t.Name] = min(len(has), cmp.Or(w.Minimums[t.Name], len(has)))
		}
	}
}

// restoreMinimums picks the topics whose minimum was lowered for moves that have ended. A write of a minimum waits
// until every partition has a leader, or Kafka would forget who may lead.
func (s *ClusterState) restoreMinimums(w *Actions) {
	isChanging := func(p Partition) bool { return p.Moves() || p.Unsettled || p.Leader < 0 }
	for _, t := range s.Topics {
		if t.Lowered == nil || slices.ContainsFunc(t.Partitions, isChanging) {
			continue
		}
		if !slices.ContainsFunc(w.Moves, func(m Move) bool { return m.Topic == t.Name }) {
			w.Restore = append(w.Restore, t.Name)
		}
	}
}
