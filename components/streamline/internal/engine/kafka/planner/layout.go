package planner

import (
	"cmp"
	"slices"
)

// layout places replicas on the brokers from 0 up to a number. It prefers, in this order, a rack that the partition
// lacks, a broker with few replicas of the topic, and a broker with few replicas.
type layout struct {
	*ClusterState
	brokers int32
	// load and topicLoad count each broker's replicas, once all moves have ended.
	load, topicLoad map[int32]int

	moves, cancelled []Move
	resizing         map[string]bool
	// These count partitions, but for leaving, which counts the replicas on brokers that are to go.
	moving, unsettled, leaving int
}

func (s *ClusterState) arrange(brokers int32, factors map[string]int32, spread bool) *layout {
	l := &layout{ClusterState: s, brokers: brokers, load: map[int32]int{}, resizing: map[string]bool{}}
	for _, t := range s.Topics {
		tally(l.load, t)
	}
	for _, t := range s.Topics {
		l.topicLoad = map[int32]int{}
		tally(l.topicLoad, t)
		for i, p := range t.Partitions {
			has := len(p.Replicas) - len(p.Adding)
			factor := has
			if asked := factors[t.Name]; asked > 0 && asked <= brokers {
				factor = int(asked)
			} else if t.Internal { // Kafka made it for the brokers that it had then.
				factor = max(has, int(min(brokers, Voters)))
			}
			if has != factor && !p.Unsettled {
				l.resizing[t.Name] = true
			}
			l.place(Move{Topic: t.Name, Partition: int32(i)}, p, factor, spread)
		}
	}
	return l
}

func tally(load map[int32]int, t Topic) {
	for _, p := range t.Partitions {
		for _, id := range without(p.Replicas, p.Removing...) {
			load[id]++
		}
	}
}

func (l *layout) leaves(id int32) bool { return id >= l.brokers }

func (l *layout) place(move Move, p Partition, factor int, spread bool) {
	l.leaving += len(p.Replicas) - len(slices.DeleteFunc(slices.Clone(p.Replicas), l.leaves))
	switch {
	case p.Moves():
		if l.moving++; slices.ContainsFunc(p.Adding, l.leaves) {
			l.cancelled = append(l.cancelled, move)
		}
		return
	case p.Unsettled || p.Leader < 0: // With no leader there is nothing to copy from.
		l.unsettled++
		return
	}
	next := slices.Clone(p.Replicas)
	for len(next) > factor {
		next = without(next, l.count(l.spare(next, p), -1))
	}
	for i, id := range next {
		if l.leaves(id) { // In the same place, so that leadership is shared out too.
			next[i] = l.count(l.best(next, l.count(id, -1)), 1)
		}
	}
	for len(next) < factor {
		next = append(next, l.count(l.best(next, -1), 1))
	}
	if spread && slices.Equal(next, p.Replicas) {
		l.even(next)
	}
	if move.Replicas = next; !slices.Equal(next, p.Replicas) {
		l.moves = append(l.moves, move)
	}
}

func (l *layout) count(id int32, change int) int32 {
	l.load[id] += change
	l.topicLoad[id] += change
	return id
}

// neighbours counts those of some replicas that stay, and share a rack with a broker.
func (l *layout) neighbours(id int32, replicas []int32) (n int) {
	for _, other := range replicas {
		if other != id && !l.leaves(other) && l.Brokers[id].Rack != "" && l.Brokers[other].Rack == l.Brokers[id].Rack {
			n++
		}
	}
	return n
}

// compare puts first the broker that suits some replicas better.
func (l *layout) compare(a, b int32, replicas []int32) int {
	return cmp.Or(l.neighbours(a, replicas)-l.neighbours(b, replicas), l.topicLoad[a]-l.topicLoad[b], l.load[a]-l.load[b], int(a-b))
}

// best returns a broker to join some replicas, in place of one of them or of -1. It is -1 if they are on all.
func (l *layout) best(replicas []int32, instead int32) int32 {
	best, rest := int32(-1), without(replicas, instead)
	for id := range l.brokers {
		if !slices.Contains(replicas, id) && (best < 0 || l.compare(id, best, rest) < 0) {
			best = id
		}
	}
	return best
}

// spare returns the replica that a partition would miss least.
func (l *layout) spare(replicas []int32, p Partition) int32 {
	rank := func(id int32) int {
		return slices.Index([]bool{!l.leaves(id) && slices.Contains(p.ISR, id), !l.leaves(id), true}, true)
	}
	return slices.MaxFunc(replicas, func(a, b int32) int { return cmp.Or(rank(a)-rank(b), l.compare(a, b, replicas)) })
}

// even moves one replica, if that brings the partition onto more racks, or else evens out the topic or the cluster. No
// such step undoes one of a higher kind, so spreading comes to an end.
func (l *layout) even(replicas []int32) {
	for _, from := range slices.SortedFunc(slices.Values(replicas), func(a, b int32) int { return l.compare(b, a, replicas) }) {
		to := l.best(replicas, from)
		if to < 0 {
			return
		}
		rest := without(replicas, from)
		if cmp.Or(l.neighbours(from, rest)-l.neighbours(to, rest), l.topicLoad[from]-l.topicLoad[to]-1, l.load[from]-l.load[to]-1) > 0 {
			replicas[slices.Index(replicas, l.count(from, -1))] = l.count(to, 1)
			return
		}
	}
}
