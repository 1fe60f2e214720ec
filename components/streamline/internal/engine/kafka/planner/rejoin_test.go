package planner

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestAnEmptyBrokerJoinsOnlyOnceOthersLeadItsPartitions(t *testing.T) {
	offline := func(replicas ...int32) Partition { return Partition{Leader: -1, Replicas: replicas} }
	plan := func(p Partition, down ...int32) RejoinPlan {
		s := healthy(4, Topic{Name: "a", Partitions: []Partition{p}})
		for _, id := range append(down, 0) {
			s.Brokers[id] = Broker{Fenced: true}
		}
		return s.PlanRejoin([]int32{0})
	}

	for _, safe := range []Partition{{Leader: 1, Replicas: []int32{0, 1, 2}, ISR: []int32{1}}, offline(1, 2)} {
		assert.Equal(t, RejoinPlan{LostPartitions: map[string][]int32{}}, plan(safe, 2))
	}

	assert.Contains(t, plan(inSync(0, 1, 2)).State.Message, "have taken over these partitions: a-0")
	assert.False(t, plan(inSync(1, 0, 2)).State.IsReady(), "Kafka still takes the empty follower to be in sync")
	assert.Empty(t, plan(inSync(0, 1, 2)).Recoveries, "Kafka elects a replica that is in sync by itself")

	waiting := plan(offline(0, 1, 2), 2)
	assert.Contains(t, waiting.State.Message, "the brokers [2], which are down and may have the only records of these partitions: a-0")
	assert.Empty(t, waiting.Recoveries, "the one that is up may have fewer records")

	electing := plan(offline(0, 1, 2))
	assert.False(t, electing.State.IsReady())
	assert.Equal(t, []Recovery{{"a", 0, []int32{0, 1, 2}, []int32{1, 2}}}, electing.Recoveries)

	assert.Equal(t, RejoinPlan{LostPartitions: map[string][]int32{"a": {0}}}, plan(offline(0)), "a lone replica has nothing to overwrite")
}

func TestTheSurvivorWithTheNewestRecordsIsElected(t *testing.T) {
	r := Recovery{Replicas: []int32{0, 1, 2}, Survivors: []int32{1, 2}}
	assert.Equal(t, []int32{2, 0, 1}, r.ElectionOrder(map[int32]LogEnd{1: {3, 100}, 2: {3, 200}}))
	assert.Equal(t, []int32{1, 0, 2}, r.ElectionOrder(map[int32]LogEnd{1: {4, 100}, 2: {3, 200}}), "a deposed leader's tail was never acknowledged")
	assert.Equal(t, []int32{2, 0, 1}, r.ElectionOrder(map[int32]LogEnd{1: {-1, 0}, 2: {0, 1}}))
}
