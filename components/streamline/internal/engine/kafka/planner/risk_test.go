package planner

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestRiskAndAvailabilityGoByReplicasInSync(t *testing.T) {
	three := func(inSync ...int32) Partition { return Partition{Replicas: []int32{0, 1, 2}, ISR: inSync} }
	for name, c := range map[string]struct {
		topic         Topic
		risk, refusal string
	}{
		"all in sync":     {Topic{MinInSync: 2, Partitions: []Partition{three(0, 1, 2)}}, "Replicated", ""},
		"one lags":        {Topic{MinInSync: 2, Partitions: []Partition{three(0, 1)}}, "ReplicasOutOfSync", ""},
		"two lag":         {Topic{MinInSync: 2, Partitions: []Partition{three(0)}}, "ReplicasOutOfSync", "NotEnoughReplicas"},
		"no leader":       {Topic{MinInSync: 2, Partitions: []Partition{{Leader: -1, Replicas: []int32{0, 1, 2}}}}, "ReplicasOutOfSync", "PartitionsOffline"},
		"0.1's default":   {Topic{MinInSync: 1, Partitions: []Partition{inSync(0, 1)}}, "SingleCopy", ""},
		"a capped min":    {Topic{MinInSync: 2, Partitions: []Partition{inSync(0)}}, "NoSpareReplica", ""},
		"unclean leaders": {Topic{MinInSync: 2, UncleanElection: true, Partitions: []Partition{three(0, 1, 2)}}, "UncleanElection", ""},
	} {
		c.topic.Name = "orders"
		s := healthy(3, c.topic)
		assert.Equal(t, c.risk, s.CheckRisks().Reason, name)
		assert.Equal(t, c.refusal, s.CheckWritable().Reason, name)
		if c.risk != "Replicated" {
			assert.Contains(t, s.CheckRisks().Message, "orders", name)
		}
	}
	s := healthy(3)
	s.Voters[1] = false
	assert.Equal(t, "NoSpareVoter", s.CheckRisks().Reason)
}

func TestADrainWaitsForReplicasAndVoters(t *testing.T) {
	topic := func(minimum int, p Partition) []Topic {
		return []Topic{{Name: "orders", MinInSync: minimum, Partitions: []Partition{p}}}
	}
	for name, c := range map[string]struct {
		change func([]Pod, *ClusterState)
		reason string
	}{
		"all is well": {func(_ []Pod, s *ClusterState) { s.Topics = topic(2, inSync(0, 1, 2)) }, ""},
		"a ready broker lags": {func(_ []Pod, s *ClusterState) {
			s.Topics = topic(2, Partition{Replicas: []int32{0, 1, 2}, ISR: []int32{0, 1}})
		}, "WaitingForReplicas"},
		"a voter lags":                {func(_ []Pod, s *ClusterState) { s.Voters[2] = false }, "WaitingForQuorum"},
		"a topic never has a spare":   {func(_ []Pod, s *ClusterState) { s.Topics = topic(2, inSync(0, 1)) }, ""},
		"a pod is about to come back": {func(p []Pod, _ *ClusterState) { p[1].State = PodStarting }, "BrokerDown"},
		"a pod keeps crashing":        {func(p []Pod, _ *ClusterState) { p[1].State, p[1].ProcessStopped = PodBroken, true }, "BrokerDown"},
	} {
		pods, cluster := outdatedPods(3), healthy(3)
		c.change(pods, cluster)
		assert.Equal(t, c.reason, CheckEviction(pods, Nodes{Brokers: 3}, cluster).Reason, name)
	}
	assert.False(t, CheckEviction(outdatedPods(2), Nodes{Brokers: 3}, healthy(3)).IsReady(), "with a pod missing")
	assert.False(t, CheckEviction(outdatedPods(3), Nodes{Brokers: 3}, nil).IsReady(), "with no state read from these pods")
}

func TestOnlyAPodThatKeepsCrashingOpensTheBudgetForItself(t *testing.T) {
	with := func(down ...Pod) bool { return OnlyOneCrashLoops(append(outdatedPods(3)[len(down):], down...), 3) }
	crashing := Pod{State: PodBroken, ProcessStopped: true}
	assert.True(t, with(crashing))
	assert.False(t, with(crashing, crashing))
	assert.False(t, with(Pod{State: PodBroken}), "it is trying again, and may come back behind the others")
	assert.False(t, with(Pod{State: PodBroken, ProcessStopped: true, Pending: true}), "it waits for its drained node")
}

func TestTopicsThatWouldStopWithTheBrokersOfOneNode(t *testing.T) {
	s := healthy(5)
	s.Topics = []Topic{
		{Name: "crowded", MinInSync: 2, Partitions: []Partition{inSync(0, 3, 1)}},
		{Name: "spread", MinInSync: 2, Partitions: []Partition{inSync(0, 1, 2)}},
		{Name: "single", MinInSync: 1, Partitions: []Partition{inSync(3)}},
	}
	assert.Equal(t, "crowded", s.TopicsUnavailableWithout([]int32{0, 3}))
}

func TestChangedSinceFindsChangedPartitions(t *testing.T) {
	lagging := Partition{Replicas: []int32{0, 1}, ISR: []int32{0}}
	topic := func(name string, p Partition) Topic { return Topic{Name: name, Partitions: []Partition{p}} }
	before := healthy(3, topic("a", inSync(0, 1)), topic("b", inSync(0, 1)), topic("c", inSync(0, 1)))
	after := healthy(3, topic("a", inSync(0, 1)), topic("b", lagging), topic("d", inSync(0, 1)), topic("e", lagging))
	assert.Equal(t, map[string]bool{"b": true, "c": true, "e": true}, after.ChangedSince(before))
}
