package planner

import (
	"cmp"
	"slices"
)

// placement decides which brokers should hold each partition, and collects the moves that get there.
//
// For a new replica it prefers, in this order: a rack that the partition is not on yet, a broker with few replicas of
// the topic, and a broker with few replicas overall.
type placement struct {
	cluster *ClusterState
	// keptBrokers is the number of brokers that stay. Brokers with this ID or a higher ID are leaving.
	keptBrokers int32
	// load counts each broker's replicas as they will be once all moves have ended. topicLoad does the same for the
	// topic that is being placed.
	load, topicLoad map[int32]int

	// moves lists all moves that have yet to start.
	moves []Move
	// cancellations lists the moves in progress that target a leaving broker.
	cancellations []Move
	// changingFactor holds the topics that do not have their target replication factor yet.
	changingFactor map[string]bool
	// movingPartitions counts the moves in progress.
	movingPartitions int
	// waitingPartitions counts the partitions that cannot be placed now, because they are unsettled or offline.
	waitingPartitions int
	// replicasToDrain counts the replicas on leaving brokers.
	replicasToDrain int
}

// placeReplicas places every partition on the kept brokers. With spread, it also evens out the load.
func (s *ClusterState) placeReplicas(keptBrokers int32, factors map[string]int32, spread bool) *placement {
	pl := &placement{cluster: s, keptBrokers: keptBrokers, load: map[int32]int{}, changingFactor: map[string]bool{}}
	for _, topic := range s.Topics {
		countReplicas(pl.load, topic)
	}
	for _, topic := range s.Topics {
		pl.topicLoad = map[int32]int{}
		countReplicas(pl.topicLoad, topic)
		for number, p := range topic.Partitions {
			factor := pl.targetFactor(topic, p, factors[topic.Name])
			if factor != p.replicationFactor() && !p.Unsettled {
				pl.changingFactor[topic.Name] = true
			}
			pl.placePartition(Move{Topic: topic.Name, Partition: int32(number)}, p, factor, spread)
		}
	}
	return pl
}

// isSettled reports whether every replica is where it should be, and every partition has a leader.
func (pl *placement) isSettled() bool {
	return len(pl.moves) == 0 && pl.movingPartitions == 0 && pl.waitingPartitions == 0
}

// movesToStart returns as many moves as fit beside the moves in progress.
func (pl *placement) movesToStart() []Move {
	room := max(maxConcurrentMoves-pl.movingPartitions, 0)
	return pl.moves[:min(len(pl.moves), room)]
}

// countReplicas adds a topic's replicas to each broker's load, except for the replicas that a move is removing.
func countReplicas(load map[int32]int, topic Topic) {
	for _, p := range topic.Partitions {
		for _, id := range without(p.Replicas, p.Removing...) {
			load[id]++
		}
	}
}

func (pl *placement) addLoad(id int32, replicas int) {
	pl.load[id] += replicas
	pl.topicLoad[id] += replicas
}

func (pl *placement) isLeaving(id int32) bool { return id >= pl.keptBrokers }

// targetFactor returns how many replicas a partition should have. requested is zero if its topic has no request.
func (pl *placement) targetFactor(topic Topic, p Partition, requested int32) int {
	switch {
	case requested > 0 && requested <= pl.keptBrokers:
		return int(requested)
	case topic.Internal: // Kafka created the topic for the brokers that it had at the time, which may have been fewer.
		return max(p.replicationFactor(), int(min(pl.keptBrokers, DefaultReplicas)))
	}
	return p.replicationFactor()
}

// placePartition records the move or the cancellation that a partition needs, if any. move only names the partition.
func (pl *placement) placePartition(move Move, p Partition, factor int, spread bool) {
	pl.replicasToDrain += len(filter(p.Replicas, pl.isLeaving))
	if p.IsMoving() {
		pl.movingPartitions++
		if slices.ContainsFunc(p.Adding, pl.isLeaving) {
			pl.cancellations = append(pl.cancellations, move)
		}
		return
	}
	if p.Unsettled || p.isOffline() { // An offline partition has no leader to copy from.
		pl.waitingPartitions++
		return
	}
	move.Replicas = pl.chooseReplicas(p, factor)
	if spread && slices.Equal(move.Replicas, p.Replicas) {
		pl.spreadOneReplica(move.Replicas)
	}
	if !slices.Equal(move.Replicas, p.Replicas) {
		pl.moves = append(pl.moves, move)
	}
}

// chooseReplicas returns the partition's replicas with the fewest changes that reach the replication factor and avoid
// the leaving brokers.
func (pl *placement) chooseReplicas(p Partition, factor int) []int32 {
	replicas := slices.Clone(p.Replicas)
	for len(replicas) > factor {
		dropped := pl.leastUsefulReplica(replicas, p)
		pl.addLoad(dropped, -1)
		replicas = without(replicas, dropped)
	}
	for i, id := range replicas {
		if pl.isLeaving(id) {
			// The first replica is the preferred leader. Keeping the position shares out the leadership too.
			pl.addLoad(id, -1)
			replicas[i] = pl.bestBroker(replicas, id)
			pl.addLoad(replicas[i], 1)
		}
	}
	for len(replicas) < factor {
		added := pl.bestBroker(replicas, noBroker)
		pl.addLoad(added, 1)
		replicas = append(replicas, added)
	}
	return replicas
}

// countInSameRack counts the other replicas that stay and that share a broker's rack.
func (pl *placement) countInSameRack(id int32, replicas []int32) int {
	rack := pl.cluster.Brokers[id].Rack
	if rack == "" {
		return 0
	}
	count := 0
	for _, other := range replicas {
		if other != id && !pl.isLeaving(other) && pl.cluster.Brokers[other].Rack == rack {
			count++
		}
	}
	return count
}

// compareBrokers is negative if a is a better broker than b for a partition with the given replicas.
func (pl *placement) compareBrokers(a, b int32, replicas []int32) int {
	return cmp.Or(
		cmp.Compare(pl.countInSameRack(a, replicas), pl.countInSameRack(b, replicas)),
		cmp.Compare(pl.topicLoad[a], pl.topicLoad[b]),
		cmp.Compare(pl.load[a], pl.load[b]),
		cmp.Compare(a, b),
	)
}

// bestBroker returns the best broker for a new replica, or noBroker if every kept broker has a replica already.
// replaced is the replica that the new replica replaces, or noBroker.
func (pl *placement) bestBroker(replicas []int32, replaced int32) int32 {
	remaining := without(replicas, replaced)
	best := noBroker
	for id := range pl.keptBrokers {
		if !slices.Contains(replicas, id) && (best == noBroker || pl.compareBrokers(id, best, remaining) < 0) {
			best = id
		}
	}
	return best
}

// leastUsefulReplica returns the replica to drop first: a replica on a leaving broker, then a replica that is out of
// sync, and then the replica on the worst broker.
func (pl *placement) leastUsefulReplica(replicas []int32, p Partition) int32 {
	const inSync, outOfSync, leaving = 0, 1, 2
	rank := func(id int32) int {
		switch {
		case pl.isLeaving(id):
			return leaving
		case !slices.Contains(p.ISR, id):
			return outOfSync
		}
		return inSync
	}
	return slices.MaxFunc(replicas, func(a, b int32) int {
		return cmp.Or(cmp.Compare(rank(a), rank(b)), pl.compareBrokers(a, b, replicas))
	})
}

// spreadOneReplica replaces at most one of the replicas, in place, if that improves the spread.
func (pl *placement) spreadOneReplica(replicas []int32) {
	worstFirst := func(a, b int32) int { return pl.compareBrokers(b, a, replicas) }
	for _, from := range slices.SortedFunc(slices.Values(replicas), worstFirst) {
		to := pl.bestBroker(replicas, from)
		if to == noBroker {
			return
		}
		if pl.improvesSpread(from, to, without(replicas, from)) {
			pl.addLoad(from, -1)
			pl.addLoad(to, 1)
			replicas[slices.Index(replicas, from)] = to
			return
		}
	}
}

// improvesSpread reports whether moving a replica puts its partition on more racks, evens out its topic, or evens out
// the cluster. The first of these that changes decides. So no move undoes a more important gain, and spreading ends.
func (pl *placement) improvesSpread(from, to int32, otherReplicas []int32) bool {
	rackGain := pl.countInSameRack(from, otherReplicas) - pl.countInSameRack(to, otherReplicas)
	// If two loads differ by only one, a move would just swap them.
	topicGain := pl.topicLoad[from] - pl.topicLoad[to] - 1
	clusterGain := pl.load[from] - pl.load[to] - 1
	return cmp.Or(rackGain, topicGain, clusterGain) > 0
}
