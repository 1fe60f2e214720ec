package planner

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// healthy is a cluster whose brokers are all up, with broker 0 as the quorum's leader.
func healthy(brokers int32, topics ...Topic) *ClusterState {
	s := &ClusterState{Brokers: map[int32]Broker{}, Voters: map[int32]bool{}, Topics: topics}
	for id := range brokers {
		if s.Brokers[id] = (Broker{}); id < MaxVoters {
			s.Voters[id] = true
		}
	}
	return s
}

func inSync(replicas ...int32) Partition {
	return Partition{Leader: replicas[0], Replicas: replicas, ISR: slices.Clone(replicas)}
}

func outdatedPods(n int32) (pods []Pod) {
	for id := range n {
		pods = append(pods, Pod{ID: id, Name: fmt.Sprint("k-", id), NeedsRestart: true})
	}
	return pods
}

func TestRestartOrder(t *testing.T) {
	lagging := Topic{Name: "orders", MinInSync: 2, Partitions: []Partition{{Replicas: []int32{0, 1, 2}, ISR: []int32{0, 1}}}}
	for name, c := range map[string]struct {
		change          func([]Pod, *ClusterState)
		next, mentioned string
	}{
		"the leader goes last":             {func(_ []Pod, _ *ClusterState) {}, "k-1", "3 of 3"},
		"the leader goes in the end":       {func(p []Pod, _ *ClusterState) { p[1].NeedsRestart, p[2].NeedsRestart = false, false }, "k-0", "1 of 3"},
		"one at a time":                    {func(p []Pod, _ *ClusterState) { p[1].State = PodTerminating }, "", "waiting for k-1 to stop"},
		"the last one has to be back":      {func(p []Pod, _ *ClusterState) { p[1].NeedsRestart, p[1].State = false, PodStarting }, "", "2 of 3"},
		"a broken change stops":            {func(p []Pod, _ *ClusterState) { p[1].NeedsRestart, p[1].State = false, PodBroken }, "", "2 of 3"},
		"its fix goes to the broken pod":   {func(p []Pod, s *ClusterState) { p[2].State, s.Brokers[2] = PodBroken, Broker{Fenced: true} }, "k-2", "3 of 3"},
		"an unready pod that serves stays": {func(p []Pod, _ *ClusterState) { p[2].State = PodFailing }, "", "3 of 3"},
		"and so does one that still votes": {func(p []Pod, s *ClusterState) {
			p[1].NeedsRestart, p[1].State, s.Voters[1] = false, PodStarting, false
			p[2].State, s.Brokers[2] = PodFailing, Broker{Fenced: true}
		}, "", "waiting for k-1 to be ready"},
		"a lagging replica goes first": {func(_ []Pod, s *ClusterState) { s.Topics = []Topic{lagging} }, "k-2", "3 of 3"},
		"and then holds up the others": {func(p []Pod, s *ClusterState) { s.Topics, p[2].NeedsRestart = []Topic{lagging}, false }, "", "min.insync.replicas: orders-0"},
		"so does a lagging voter":      {func(p []Pod, s *ClusterState) { s.Voters[2], p[2].NeedsRestart = false, false }, "", "lose its majority"},
		"and one that has not joined":  {func(_ []Pod, s *ClusterState) { delete(s.Voters, 2) }, "", "joined the quorum"},
	} {
		pods, cluster := outdatedPods(3), healthy(3)
		c.change(pods, cluster)
		next, state := NextRestart(pods, Nodes{Brokers: 3}, cluster)
		if next == nil {
			next = &Pod{}
		}
		assert.Equal(t, c.next, next.Name, name)
		assert.Contains(t, state.Message, c.mentioned, name)
	}
	pods := outdatedPods(3)
	pods[2].State = PodFailing
	next, _ := NextRestart(pods, Nodes{Brokers: 3}, nil)
	assert.Nil(t, next, "with no cluster state, a broker that runs may serve")
	pods[2].OutOfService = true
	next, _ = NextRestart(pods, Nodes{Brokers: 3}, nil)
	assert.Equal(t, &pods[2], next)
	next, _ = NextRestart(outdatedPods(3)[1:], Nodes{Brokers: 3}, healthy(3))
	assert.Nil(t, next, "with a pod missing")
}

func TestAPartitionThatCanNeverPassWarnsAndDoesNotBlock(t *testing.T) {
	cluster := healthy(3, Topic{Name: "events", MinInSync: 2, Partitions: []Partition{inSync(1, 2), inSync(1)}})
	next, _ := NextRestart(outdatedPods(3), Nodes{Brokers: 3}, cluster)
	assert.Equal(t, "k-1", next.Name)
	assert.Contains(t, cluster.CheckRisks().Message, "events")
	assert.Equal(t, "SmallQuorum", healthy(2).CheckRisks().Reason)
	assert.True(t, healthy(3, Topic{Name: "a", MinInSync: 2, Partitions: []Partition{inSync(0, 1, 2)}}).CheckRisks().IsReady())
}

func TestThreeBrokersWithTwoVotersLackAVoterAndNotABroker(t *testing.T) {
	cluster := healthy(3)
	delete(cluster.Voters, 1)
	assert.Equal(t, "NoSpareVoter", cluster.CheckRisks().Reason)
	assert.NotContains(t, cluster.CheckRisks().Message, "fewer than 3 brokers")
}

func TestNoRestartBreaksMinInSyncOrTheQuorum(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var restarts, waits int
	for range 2000 {
		brokers := 3 + random.Int32N(3)
		cluster := healthy(brokers, randomTopics(random, brokers, 2)...)
		cluster.Voters[1+random.Int32N(2)] = random.IntN(3) > 0
		for _, topic := range cluster.Topics {
			for i := range topic.Partitions {
				if p := &topic.Partitions[i]; random.IntN(4) == 0 {
					p.ISR = p.ISR[:1+random.IntN(len(p.ISR))]
				}
			}
		}
		next, _ := NextRestart(outdatedPods(brokers), Nodes{Brokers: brokers}, cluster)
		if next == nil {
			waits++
			continue
		}
		restarts++
		for id, caughtUp := range cluster.Voters {
			require.True(t, caughtUp || id == next.ID || next.ID >= MaxVoters, "only one voter would be left")
		}
		for _, topic := range cluster.Topics {
			for _, p := range topic.Partitions {
				if slices.Contains(p.ISR, next.ID) && len(p.Replicas) > topic.MinInSync {
					require.Greater(t, len(p.ISR), topic.MinInSync)
				}
			}
		}
	}
	assert.Greater(t, min(restarts, waits), 50, "both outcomes have to be tried")
}
