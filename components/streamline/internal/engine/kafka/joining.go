package kafka

import (
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/util/sets"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/engine"
	"kingpost.io/kingpost/components/streamline/internal/engine/kafka/planner"
	"kingpost.io/kingpost/pkg/conditions"
)

// joinTimeout is how long new topics wait for a broker that may be down and not on its way, or that will get its share
// of the replicas from a later spread anyway.
const joinTimeout = 2 * time.Minute

// joiningBrokers tells the brokers that are still on their way from the brokers that are merely down. Kafka places a
// new topic on the brokers that are up, and never moves it, so a topic that came early would leave the late brokers
// idle.
type joiningBrokers struct {
	mu sync.Mutex
	// seenInUse has the brokers that some snapshot showed as up or with a replica. lastState is the last such snapshot.
	seenInUse sets.Set[int32]
	lastState *planner.ClusterState
	// awaited is the broker that new topics have been waiting for, from the time since.
	awaited awaitedBroker
	since   time.Time
}

type awaitedBroker struct {
	// id is -1 if no broker is awaited.
	id           int32
	isRegistered bool
}

// await implements engine.Supervisor.AwaitBrokers.
func (j *joiningBrokers) await(
	c *engine.Cluster, state *planner.ClusterState, everReady int32, now time.Time,
) conditions.State {
	j.mu.Lock()
	defer j.mu.Unlock()
	if j.lastState != state {
		j.lastState = state
		j.seenInUse = j.seenInUse.Union(sets.New(state.BrokersInUse()...))
	}
	hasServed := func(id int32) bool { return id < everReady || j.seenInUse.Has(id) }

	// A broker that has never registered comes before one that has registered and is still starting.
	brokers := askedBrokers(c.Spec.Replicas)
	awaited := awaitedBroker{id: -1, isRegistered: true}
	for id := range brokers {
		_, isRegistered := state.Brokers[id]
		if !isRegistered || awaited.isRegistered && !state.IsUp(id) && !hasServed(id) {
			awaited = awaitedBroker{id: id, isRegistered: isRegistered}
		}
	}
	if j.since.IsZero() || awaited != j.awaited {
		j.awaited, j.since = awaited, now
	}
	if awaited.id < 0 {
		return conditions.State{}
	}

	willSpread := c.Status.SpreadOver > 0 && c.Status.SpreadOver < brokers
	if (awaited.isRegistered || hasServed(awaited.id) || willSpread) && now.Sub(j.since) > joinTimeout {
		return conditions.State{}
	}
	return conditions.Reconciling(streamlinev1.ReasonWaiting,
		"waiting for the cluster to have %d brokers, so that the topic uses them all", brokers)
}
