package kafka

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/engine"
	"kingpost.io/kingpost/components/streamline/internal/engine/kafka/planner"
	"kingpost.io/kingpost/pkg/conditions"
)

// bootstrapped returns the plan for a bootstrapped cluster. Its brokers have exited with the given messages, or run where a
// message is empty.
func bootstrapped(exitMessages ...string) *plan {
	size := int32(len(exitMessages))
	c := &engine.Cluster{ObjectMeta: metav1.ObjectMeta{Name: "events"}}
	c.Status.Voters, c.Status.MetadataVersion = size, "4.3"
	o := engine.Observed{Cluster: c, StatefulSet: &appsv1.StatefulSet{Spec: appsv1.StatefulSetSpec{Replicas: &size}}, Now: time.Now()}
	for id, message := range exitMessages {
		status := corev1.ContainerStatus{Name: "broker", State: corev1.ContainerState{Running: &corev1.ContainerStateRunning{}}}
		if message != "" {
			status.State = corev1.ContainerState{Terminated: &corev1.ContainerStateTerminated{ExitCode: 1, Message: message}}
		}
		pod := &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Name: fmt.Sprint("events-", id)}}
		pod.Status.ContainerStatuses = []corev1.ContainerStatus{status}
		o.Pods = append(o.Pods, engine.Pod{Pod: pod, ID: int32(id)})
	}
	return &plan{observed: observed{Observed: o}, size: planner.Size{Pods: size, MayBootstrap: size == 1}}
}

// step plays the part of one reconcile that is about empty volumes, and returns the elections for the worker.
func (p *plan) step() []planner.Recovery {
	p.admission = decideAdmission(p.observed, p.size, p.clusterID)
	next := p.nextRejoinStep(p.observed)
	next.recordIn(p.observed)
	return next.recoveries
}

func (p *plan) status() *streamlinev1.StreamlineClusterStatus { return &p.observed.Cluster.Status }
func (p *plan) rejoining() conditions.State                   { return rejoinState(p.observed, p.admission.rejoin) }

// hasRegistered gives the plan a snapshot that is not of the present pods.
func (p *plan) hasRegistered(brokers map[int32]planner.Broker) {
	p.observed.snapshot = &snapshot{ClusterState: &planner.ClusterState{Brokers: brokers}}
}

// hasOffline gives the plan a current snapshot in which broker 0 is down, and a topic has no leader.
func (p *plan) hasOffline(topic string, replicas ...int32) {
	p.hasRegistered(map[int32]planner.Broker{0: {Fenced: true}, 1: {}, 2: {}})
	p.observed.current = p.observed.snapshot.ClusterState
	p.observed.current.Topics = []planner.Topic{{Name: topic, Partitions: []planner.Partition{{Leader: -1, Replicas: replicas}}}}
}

// emptySince01 is what the start script of 0.1 says. Its pods run on after an upgrade.
const emptySince01 = "this disk is empty, and the ID of the cluster to join is not known; a new cluster can be handed only its first claim"

func TestALossIsOnRecordBeforeAnElectionAndTheEmptyBrokerJoinsLast(t *testing.T) {
	p := bootstrapped(emptySince01, "", "")
	p.step()
	require.Equal(t, []int32{0}, p.status().EmptyBrokers)
	p.step()
	assert.Empty(t, p.admission.mayJoin)
	assert.Contains(t, p.rejoining().Message, "events-0 has an empty volume")

	p.hasOffline("pair", 0, 1)
	assert.Empty(t, p.step())
	require.Len(t, p.status().Losses, 2)
	assert.Equal(t, []string{"pair"}, p.status().Losses[1].Topics)

	assert.Len(t, p.step(), 1)
	assert.Empty(t, p.admission.mayJoin)

	empty := p.observed.Pods[0]
	p.observed.Pods[0] = bootstrapped("killed").observed.Pods[0]
	assert.Empty(t, p.step(), "it may have joined, and have records again")

	p.observed.Pods[0], p.observed.current.Topics[0].Partitions[0].Leader = empty, 1
	p.step()
	assert.Equal(t, []int32{0}, p.admission.mayJoin)
	assert.Len(t, p.status().Losses, 2, "each loss is recorded once")
}

func TestANewBrokerJoinsAtOnceAndIsNoLoss(t *testing.T) {
	p := bootstrapped("", emptySince01, "")
	p.hasRegistered(map[int32]planner.Broker{0: {}})
	p.step()
	assert.Equal(t, []int32{1, 2}, p.admission.mayJoin)
	assert.Empty(t, p.status().Losses)
}

func TestALoneBrokerBootstrapsAgainOnlyOnceItsLossIsOnRecord(t *testing.T) {
	p := bootstrapped(emptySince01)
	p.step()
	assert.False(t, p.admission.mayBootstrap)
	require.Len(t, p.status().Losses, 2)
	assert.Contains(t, p.status().Losses[1].Message, "every topic")
	p.step()
	assert.True(t, p.admission.mayBootstrap)
}

func TestALostMajorityStalls(t *testing.T) {
	p := bootstrapped(emptySince01, emptySince01, "")
	p.step()
	assert.True(t, p.rejoining().IsStalled())
	assert.Contains(t, p.rejoining().Message, "2 of the quorum's 3 brokers have empty volumes")
}

func TestARestoredResourceTakesNoNewBrokerForALostOne(t *testing.T) {
	p := bootstrapped("", emptySince01, emptySince01)
	p.status().Voters, p.status().MetadataVersion, p.clusterID = 0, "", "from-the-claim"
	p.step()
	assert.Empty(t, p.status().Losses)
	assert.True(t, p.rejoining().IsReady())
}

func TestAVolumeThatIsPutBackHasLostNothing(t *testing.T) {
	p := bootstrapped(emptySince01, "", "")
	p.step()
	p.observed.Pods[0] = bootstrapped("").observed.Pods[0]
	p.hasOffline("single", 0)
	p.step()
	assert.Len(t, p.status().Losses, 1, "only the replaced volume is on record")
	assert.Empty(t, p.admission.mayJoin, "should it be empty after all, its loss has yet to be recorded")
}

func TestAListedLossIsNotRecordedAgainWhileTheBrokerWaits(t *testing.T) {
	p := bootstrapped(emptySince01, "", "")
	p.step()
	p.hasOffline("single", 0)
	for range 3 {
		p.step()
		assert.Len(t, p.status().Losses, 2)
		assert.Equal(t, streamlinev1.ReasonEmptyVolume, p.rejoining().Reason)
	}
}

func TestBesideOldPodsANewBrokerIsAdmittedOnlyWhileItWaitsForThat(t *testing.T) {
	p := bootstrapped("", "", "", emptySince01)
	p.size.Pods = 5
	p.hasRegistered(map[int32]planner.Broker{0: {}, 1: {}, 2: {}})
	conditions.SetBool(&p.status().Status, 0, streamlinev1.ConditionRestartPending, true, conditions.State{})
	p.step()
	assert.Equal(t, []int32{3}, p.admission.mayJoin)
}
