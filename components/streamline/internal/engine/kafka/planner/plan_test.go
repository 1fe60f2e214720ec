package planner

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
)

func randomTopics(random *rand.Rand, brokers int32, most int) (topics []Topic) {
	for i := range 1 + random.IntN(most) {
		topic, factor := Topic{Name: fmt.Sprintf("t%02d", i), MinInSync: 1 + random.IntN(2)}, 1+random.IntN(3)
		for range 1 + random.IntN(4*most) {
			var replicas []int32
			for _, id := range random.Perm(int(brokers))[:factor] {
				replicas = append(replicas, int32(id))
			}
			topic.Partitions = append(topic.Partitions, inSync(replicas...))
		}
		topics = append(topics, topic)
	}
	return topics
}

// runPlans carries out plans until there is no more work, and returns the number of moves. Like Kafka, it ends each move
// at some later time.
func runPlans(t *testing.T, random *rand.Rand, s *ClusterState, goal Goal, factors map[string]int32) (moves int) {
	ends := map[*Partition][]int32{}
	for range 200 {
		actions := s.Plan(goal, factors)
		if !actions.HasMoreWork {
			require.True(t, actions.State.IsReady(), actions.State.Message)
			return moves
		}
		for name := range actions.Throttles {
			s.Topic(name).ThrottleOwner = ThrottledByKingpost
		}
		for _, name := range actions.Unthrottle {
			s.Topic(name).ThrottleOwner = NotThrottled
		}
		for _, m := range actions.Moves {
			p := &s.Topic(m.Topic).Partitions[m.Partition]
			require.False(t, p.IsMoving())
			require.Len(t, slices.Compact(slices.Sorted(slices.Values(m.Replicas))), len(m.Replicas), "a broker is named twice")
			p.Adding, p.Removing, ends[p] = without(m.Replicas, p.Replicas...), without(p.Replicas, m.Replicas...), m.Replicas
			p.Replicas = slices.Concat(m.Replicas, p.Removing)
			moves++
		}
		require.LessOrEqual(t, len(ends), maxConcurrentMoves)
		for _, topic := range s.Topics {
			for i := range topic.Partitions {
				p := &topic.Partitions[i]
				require.True(t, len(p.Adding) == 0 || actions.NeedsThrottleRate && topic.ThrottleOwner == ThrottledByKingpost, "a copy runs at full speed")
				if p.IsMoving() && random.IntN(2) == 0 {
					*p = inSync(ends[p]...)
					delete(ends, p)
				}
			}
		}
		for _, id := range actions.Unregister {
			require.LessOrEqual(t, s.PodsForReplicas(), id, "a broker with replicas is forgotten")
			delete(s.Brokers, id)
		}
		goal.Pods = SizeInput{SpecReplicas: goal.Brokers, CurrentPods: goal.Pods, Bootstrapped: true, State: s, StateIsFresh: true}.Size().Pods
		for id, broker := range s.Brokers {
			s.Brokers[id] = Broker{broker.Rack, id >= goal.Pods}
		}
	}
	require.Fail(t, "the work does not end")
	return moves
}

func factorsOf(s *ClusterState) (factors []int) {
	for _, topic := range s.Topics {
		for _, p := range topic.Partitions {
			factors = append(factors, len(p.Replicas))
		}
	}
	return factors
}

func TestScalingOutEvensTheLoadAndScalingInEmptiesBrokers(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 100 {
		brokers := 4 + random.Int32N(3)
		s := healthy(brokers, randomTopics(random, 3, 8)...)
		factors := factorsOf(s)

		runPlans(t, random, s, Goal{Brokers: brokers, Pods: brokers, Spread: true}, nil)
		for _, topic := range s.Topics {
			load := map[int32]int{}
			for id := range brokers {
				load[id] = 0
			}
			countReplicas(load, topic)
			counts := slices.Sorted(maps.Values(load))
			require.LessOrEqual(t, counts[len(counts)-1]-counts[0], 1, "%v", load)
		}
		require.Equal(t, factors, factorsOf(s))
		require.Zero(t, runPlans(t, random, s, Goal{Brokers: brokers, Pods: brokers, Spread: true}, nil))

		leaving := 0
		for _, topic := range s.Topics {
			leaving += len(slices.DeleteFunc(slices.Clone(topic.Partitions), func(p Partition) bool { return slices.Max(p.Replicas) < 3 }))
		}
		require.Equal(t, leaving, runPlans(t, random, s, Goal{Brokers: 3, Pods: brokers}, nil), "a drain moves only what it must")
		require.Len(t, s.Brokers, 3)
		require.Equal(t, factors, factorsOf(s))
	}
}

func TestReplicasGoToRacksThatLackOne(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for range 50 {
		s := healthy(6, randomTopics(random, 6, 4)...)
		for id := range s.Brokers {
			s.Brokers[id] = Broker{Rack: fmt.Sprint("rack", id%3)}
		}
		factor := 1 + random.Int32N(3)
		runPlans(t, random, s, Goal{Brokers: 6, Pods: 6, Spread: true}, map[string]int32{"t00": factor})
		for _, topic := range s.Topics {
			for _, p := range topic.Partitions {
				racks := map[int32]bool{}
				for _, id := range p.Replicas {
					racks[id%3] = true
				}
				require.Len(t, racks, len(p.Replicas))
				require.True(t, topic.Name != "t00" || len(p.Replicas) == int(factor))
			}
		}
	}
}

func TestADrainWaitsOrIsRefused(t *testing.T) {
	goal := Goal{Brokers: 3, Pods: 4}
	wide := healthy(4, Topic{Name: "wide", Partitions: []Partition{inSync(0, 1, 2, 3)}})
	actions := wide.Plan(goal, nil)
	assert.Contains(t, actions.State.Message, "wide has 4")
	assert.True(t, actions.State.IsStalled())
	assert.Empty(t, actions.Moves)
	assert.Equal(t, []Move{{"wide", 0, []int32{0, 1, 2}}}, wide.Plan(goal, map[string]int32{"wide": 3}).Moves)

	s := healthy(4, Topic{Name: "a", ThrottleOwner: ThrottledByOthers, Partitions: []Partition{inSync(3, 0)}})
	assert.Len(t, s.Plan(goal, nil).Moves, 1)
	assert.Empty(t, s.Plan(goal, nil).Throttles, "someone else's limit stays")
	s.Brokers[1] = Broker{Fenced: true}
	assert.Empty(t, s.Plan(goal, nil).Moves)
	assert.Contains(t, s.Plan(goal, nil).State.Message, "until broker 1 is up")

	s = healthy(4, Topic{Name: "a", Partitions: []Partition{{Replicas: []int32{3, 0}, ISR: []int32{0}, Adding: []int32{3}, Removing: []int32{0}}}})
	assert.Equal(t, []Move{{Topic: "a"}}, s.Plan(goal, nil).Moves, "a move onto a broker that is leaving is called off")
}

func TestAMoveThatHasJustEndedIsNoExtraReplica(t *testing.T) {
	moving := healthy(4, Topic{Name: "a", Partitions: []Partition{{Replicas: []int32{0, 1, 2, 3}, Adding: []int32{2}, Removing: []int32{3}}}})
	ended := healthy(4, Topic{Name: "a", Partitions: []Partition{inSync(0, 1, 2, 3)}})
	ended.MarkUnsettled(moving)
	actions := ended.Plan(Goal{Brokers: 3, Pods: 4}, nil)
	assert.Equal(t, streamlinev1.ReasonDraining, actions.State.Reason)
	assert.Empty(t, actions.Moves)
}

func TestTheMetadataVersionIsUpgradedLast(t *testing.T) {
	s := healthy(3)
	s.MetadataVersion, s.MaxMetadataVersion = ParseMetadataVersion("4.2"), ParseMetadataVersion("4.3")
	assert.Zero(t, s.Plan(Goal{Brokers: 3}, nil).MetadataVersion)
	assert.Zero(t, s.Plan(Goal{Brokers: 3, RolledOut: true, MetadataVersion: s.MetadataVersion}, nil).MetadataVersion)
	assert.Equal(t, "4.3", s.Plan(Goal{Brokers: 3, RolledOut: true}, nil).MetadataVersion.String())
	assert.Equal(t, MetadataVersion(31), ParseMetadataVersion(MetadataVersion(31).String()))

	for _, c := range [][4]string{
		{"kafka:3.9.1", "", "", "oldest metadata version"},
		{"r.test:5000/kafka:4.2.1@sha256:0", "", "4.3", "cannot read"},
		{"kafka:4.3.1", "4.2", "4.3", "spec.metadataVersion is 4.2"},
		{"kafka:4.2.1", "4.3", "4.2", "only Kafka 4.2"},
	} {
		require.ErrorContains(t, CheckVersions(c[0], c[1], ParseMetadataVersion(c[2])), c[3])
	}
	for _, image := range []string{"kafka:4.3.1", "kafka:4.10.0", "kafka:latest", "kafka@sha256:0"} {
		assert.NoError(t, CheckVersions(image, "", ParseMetadataVersion("4.3")))
	}
}

func TestSize(t *testing.T) {
	empty, used := healthy(4), healthy(4, Topic{Partitions: []Partition{inSync(3)}})
	absurd := healthy(3, Topic{Name: "a", Partitions: []Partition{inSync(2_000_000_000)}})
	for name, c := range map[string]struct {
		SizeInput
		pods         int32
		mayBootstrap bool
	}{
		"a new cluster starts with one broker":    {SizeInput{SpecReplicas: 3}, 1, true},
		"the others follow":                       {SizeInput{SpecReplicas: 3, CurrentPods: 1, VoterClaims: 1, Bootstrapped: true}, 3, false},
		"old volumes need no bootstrap":           {SizeInput{SpecReplicas: 3, VoterClaims: 3}, 3, false},
		"the quorum stays":                        {SizeInput{SpecReplicas: 1, CurrentPods: 3, VoterClaims: 3, Bootstrapped: true, State: empty, StateIsFresh: true}, 3, false},
		"an empty broker goes":                    {SizeInput{SpecReplicas: 3, CurrentPods: 4, Bootstrapped: true, State: empty, StateIsFresh: true}, 3, false},
		"but not with an old state":               {SizeInput{SpecReplicas: 3, CurrentPods: 4, Bootstrapped: true, State: empty}, 4, false},
		"nor with no state":                       {SizeInput{SpecReplicas: 3, CurrentPods: 4, Bootstrapped: true}, 4, false},
		"one that turns out to be needed is back": {SizeInput{SpecReplicas: 3, CurrentPods: 3, Bootstrapped: true, State: used}, 4, false},
		"but not one that no spec could ask for":  {SizeInput{SpecReplicas: 3, CurrentPods: 3, Bootstrapped: true, State: absurd}, MaxBrokers, false},
	} {
		size := c.Size()
		assert.Equal(t, c.pods, size.Pods, name)
		assert.Equal(t, c.mayBootstrap, size.MayBootstrap, name)
		assert.Equal(t, c.SpecReplicas == 1, size.Refusal.IsStalled(), name)
	}
}

func TestMinInSyncIsLoweredForACopyAndRaisedAfterIt(t *testing.T) {
	s := healthy(3, Topic{Name: "__offsets", Internal: true, MinInSync: 2, Partitions: []Partition{inSync(0)}})
	s.MinInSync = 3
	goal := Goal{Brokers: 3, Pods: 3, MinInSync: 3}
	assert.Equal(t, map[string]int{"__offsets": 1}, s.Plan(goal, nil).LowerMinInSync)
	s.Topics[0].MinInSync = 1
	assert.Empty(t, s.Plan(goal, nil).LowerMinInSync)
	s.Topics[0].Partitions[0] = inSync(0, 1, 2)
	assert.Equal(t, map[string]int{"__offsets": 2}, s.Plan(goal, nil).RaiseMinInSync)
}

func TestALoweredMinInSyncIsRestoredWhenTheMovesEnd(t *testing.T) {
	moving := Partition{Replicas: []int32{0, 3}, ISR: []int32{3}, Leader: 3, Adding: []int32{0}, Removing: []int32{3}}
	s := healthy(4, Topic{Name: "a", MinInSync: 1, MinInSyncToRestore: new(2), ThrottleOwner: ThrottledByKingpost, Partitions: []Partition{moving}})
	goal := Goal{Brokers: 3, Pods: 4}
	assert.Empty(t, s.Plan(goal, nil).RestoreMinInSync)
	s.Topics[0].Partitions[0] = inSync(0)
	assert.Equal(t, []string{"a"}, s.Plan(goal, nil).RestoreMinInSync)
	assert.Empty(t, s.Plan(goal, nil).Unthrottle, "the throttle holds the note of the old minimum")
	s.Topics[0].MinInSyncToRestore = nil
	assert.Equal(t, []string{"a"}, s.Plan(goal, nil).Unthrottle)
}

func TestOnlyTheQuorumsOwnVotersHaveToStay(t *testing.T) {
	grown := SizeInput{SpecReplicas: 1, CurrentPods: 3, VoterClaims: 3, KnownVoters: 1, RunningBrokers: 1, Bootstrapped: true, State: healthy(1), StateIsFresh: true}
	assert.Equal(t, Size{Target: 1, Pods: 1, MayBootstrap: true}, grown.Size(), "the new pods never ran")
	assert.Equal(t, int32(1), SizeInput{SpecReplicas: 1, CurrentPods: 1, VoterClaims: 3, KnownVoters: 1, Bootstrapped: true}.Size().Pods, "their claims are still there")
	for _, change := range []func(*SizeInput){
		func(c *SizeInput) { c.RunningBrokers = 2 }, func(c *SizeInput) { c.State = healthy(2) }, func(c *SizeInput) { c.State = nil },
	} {
		joining := grown
		change(&joining)
		assert.Equal(t, int32(3), joining.Size().Pods)
		assert.True(t, joining.Size().Refusal.IsStalled())
	}
}

func TestOnlyALoneReplicaIsElectedAndNoMinInSyncIsSetMeanwhile(t *testing.T) {
	offline := func(replicas ...int32) Partition { return Partition{Leader: -1, Replicas: replicas} }
	s := healthy(3, Topic{Name: "a", Partitions: []Partition{inSync(0), offline(0, 1), offline(1), offline(2)}})
	actions := s.Plan(Goal{Brokers: 3, Pods: 3, MinInSync: 2}, nil)
	assert.Equal(t, map[string][]int32{"a": {2, 3}}, actions.Elect)
	assert.Zero(t, actions.DefaultMinInSync)
	s.Brokers[2] = Broker{Fenced: true}
	assert.Equal(t, map[string][]int32{"a": {2}}, s.Plan(Goal{Brokers: 3, Pods: 3}, nil).Elect)
}
