package planner

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// withControllers is a healthy cluster whose first controller leads, and its pods, of which each needs a restart.
func withControllers(nodes Nodes, topics ...Topic) ([]Pod, *ClusterState) {
	s := healthy(nodes.Brokers, topics...)
	s.Voters, s.QuorumLeader = map[int32]bool{}, ControllerID(0)
	var pods []Pod
	for ordinal := range nodes.Controllers {
		s.Voters[ControllerID(ordinal)] = true
		pods = append(pods, Pod{ID: ControllerID(ordinal), Name: fmt.Sprint("c-", ordinal), NeedsRestart: true})
	}
	return append(pods, outdatedPods(nodes.Brokers)...), s
}

func TestARollEndsWithTheLeader(t *testing.T) {
	nodes := Nodes{Brokers: 2, Controllers: 3}
	pods, cluster := withControllers(nodes)
	var order []string
	for next, _ := NextRestart(pods, nodes, cluster); next != nil; next, _ = NextRestart(pods, nodes, cluster) {
		order = append(order, next.Name)
		pods[slices.Index(pods, *next)].NeedsRestart = false
	}
	assert.Equal(t, []string{"c-1", "c-2", "k-0", "k-1", "c-0"}, order)
}

func TestRestartOrderWithControllers(t *testing.T) {
	const lastController, firstBroker = 2, 3
	for name, c := range map[string]struct {
		change          func([]Pod, *ClusterState)
		next, mentioned string
	}{
		"a follower goes first":  {func([]Pod, *ClusterState) {}, "c-1", "controllers and brokers restart one at a time to take a change; 6 of 6"},
		"not beside a broker":    {func(p []Pod, _ *ClusterState) { p[firstBroker].State = PodTerminating }, "", "k-0 to stop"},
		"a lagging one is spare": {func(_ []Pod, s *ClusterState) { s.Voters[ControllerID(2)] = false }, "c-2", ""},
		"an open port is not enough": {func(p []Pod, s *ClusterState) {
			p[lastController].NeedsRestart, s.Voters[ControllerID(2)] = false, false
		}, "", "waiting for c-2 to catch up with the quorum"},
		"a broken change stops": {func(p []Pod, _ *ClusterState) {
			p[lastController].NeedsRestart, p[lastController].State = false, PodBroken
		}, "", "waiting for c-2 to be ready"},
		"its fix goes to the broken pod": {func(p []Pod, s *ClusterState) {
			p[lastController].State, s.Voters[ControllerID(2)] = PodBroken, false
		}, "c-2", ""},
		"its fix goes to one that cannot join": {func(_ []Pod, s *ClusterState) { delete(s.Voters, ControllerID(2)) }, "c-2", ""},
		"an incomplete quorum spares nobody else": {func(p []Pod, s *ClusterState) {
			p[lastController].NeedsRestart = false
			delete(s.Voters, ControllerID(2))
		}, "", "c-2"},
	} {
		nodes := Nodes{Brokers: 3, Controllers: 3}
		pods, cluster := withControllers(nodes)
		c.change(pods, cluster)
		next, state := NextRestart(pods, nodes, cluster)
		if next == nil {
			next = &Pod{}
		}
		assert.Equal(t, c.next, next.Name, name)
		assert.Contains(t, state.Message, c.mentioned, name)
	}
}

func TestNoRestartCostsTheControllersTheirMajority(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	var restarts, waits int
	for range 2000 {
		nodes := Nodes{Brokers: 1 + random.Int32N(4), Controllers: 3 + 2*random.Int32N(2)}
		pods, cluster := withControllers(nodes)
		for i := range pods {
			pods[i].NeedsRestart = random.IntN(4) > 0
			if id := pods[i].ID; IsController(id) && id != cluster.QuorumLeader {
				cluster.Voters[id] = random.IntN(4) > 0
			}
		}
		next, _ := NextRestart(pods, nodes, cluster)
		if next == nil {
			waits++
			continue
		}
		restarts++
		left := 0
		for id, caughtUp := range cluster.Voters {
			if caughtUp && id != next.ID {
				left++
			}
		}
		require.Greater(t, 2*left, int(nodes.Controllers))
	}
	assert.Greater(t, min(restarts, waits), 50, "both outcomes have to be tried")
}

func TestABrokerMayBeEvictedBesideAControllerThatIsDown(t *testing.T) {
	nodes := Nodes{Brokers: 3, Controllers: 3}
	pods, cluster := withControllers(nodes)
	controllers, brokers := pods[:3], pods[3:]
	assert.True(t, CheckControllerEviction(controllers, 3, cluster).IsReady())
	assert.False(t, CheckControllerEviction(controllers, 3, nil).IsReady())
	assert.False(t, CheckControllerEviction(controllers[1:], 3, cluster).IsReady())

	cluster.Voters[ControllerID(1)] = false
	assert.Contains(t, CheckControllerEviction(controllers, 3, cluster).Message, "until c-1 has caught up")
	assert.True(t, CheckEviction(brokers, nodes, cluster).IsReady())
}

func TestRisksWithControllers(t *testing.T) {
	_, cluster := withControllers(Nodes{Brokers: 1, Controllers: 3}, Topic{Name: "a", MinInSync: 1, Partitions: []Partition{inSync(0)}})
	assert.Equal(t, "NoSpareReplica", cluster.CheckRisks().Reason, "a lone broker is no small quorum")

	_, cluster = withControllers(Nodes{Brokers: 3, Controllers: 5})
	cluster.Voters[ControllerID(1)] = false
	assert.True(t, cluster.CheckRisks().IsReady(), "four of five can spare another")
	cluster.Voters[ControllerID(2)] = false
	assert.Equal(t, "NoSpareVoter", cluster.CheckRisks().Reason)
}

func TestBrokersBesideControllersScaleInBelowThree(t *testing.T) {
	_, cluster := withControllers(Nodes{Brokers: 3, Controllers: 3}, Topic{Name: "a", Partitions: []Partition{inSync(2)}})
	in := SizeInput{
		SpecReplicas: 1, CurrentPods: 3, VoterClaims: 3, KnownVoters: 3, RunningBrokers: 3,
		Bootstrapped: true, HasControllers: true, State: cluster, StateIsFresh: true,
	}
	assert.Equal(t, Size{Target: 1, Pods: 3}, in.Size())
	cluster.Topics[0].Partitions[0] = inSync(0)
	assert.Equal(t, Size{Target: 1, Pods: 1}, in.Size(), "and the last broker may found no quorum")
}
