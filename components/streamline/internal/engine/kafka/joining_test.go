package kafka

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/engine"
	"kingpost.io/kingpost/components/streamline/internal/engine/kafka/planner"
)

func TestANewTopicWaitsForABrokerThatIsOnItsWayAndNotForOneThatIsDown(t *testing.T) {
	start, up, fenced := time.Unix(1e9, 0), planner.Broker{}, planner.Broker{Fenced: true}
	two := &planner.ClusterState{Brokers: map[int32]planner.Broker{0: up, 1: up}}
	registered := &planner.ClusterState{Brokers: map[int32]planner.Broker{0: up, 1: up, 2: fenced}}
	c := &engine.Cluster{Spec: streamlinev1.StreamlineClusterSpec{Engine: streamlinev1.EngineKafka}}
	c.Status.SpreadOver = 3
	var everReady int32
	waits := func(j *joiningBrokers, state *planner.ClusterState, after time.Duration) bool {
		return !j.await(c, state, everReady, start.Add(after)).IsReady()
	}

	j := &joiningBrokers{}
	assert.True(t, waits(j, two, 0))
	assert.True(t, waits(j, two, time.Hour), "nothing would spread the topic later")
	assert.True(t, waits(j, registered, time.Hour), "Kafka passes over a broker that is still starting")
	assert.False(t, waits(j, registered, 2*time.Hour), "it may have served before this controller started")
	assert.False(t, waits(j, &planner.ClusterState{Brokers: map[int32]planner.Broker{0: up, 1: up, 2: up}}, 2*time.Hour))

	j = &joiningBrokers{}
	gap := &planner.ClusterState{Brokers: map[int32]planner.Broker{0: up, 2: up}}
	assert.True(t, waits(j, gap, 0))
	assert.True(t, waits(j, gap, time.Hour), "the late broker need not be the last")
	assert.True(t, waits(j, &planner.ClusterState{Brokers: map[int32]planner.Broker{0: up, 1: fenced, 2: up}}, time.Hour))

	j, everReady = &joiningBrokers{}, 3
	assert.False(t, waits(j, registered, 0), "it has served")
	used := &planner.ClusterState{Brokers: registered.Brokers, Topics: []planner.Topic{{Partitions: []planner.Partition{{Replicas: []int32{2}}}}}}
	everReady = 0
	assert.False(t, waits(&joiningBrokers{}, used, 0), "it has a replica")
	everReady = 3

	c.Spec.Replicas = new(int32(5))
	assert.True(t, waits(j, registered, 0))
	assert.False(t, waits(j, registered, time.Hour), "a cluster that grows spreads its topics")
}
