package streamline

import (
	"context"
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/engine/kafka/planner"
	"kingpost.io/kingpost/components/streamline/internal/worker"
	"kingpost.io/kingpost/pkg/conditions"
)

// kafkaPass is a pass over a founded cluster, whose brokers have ended with the given words, or run if those are empty.
func kafkaPass(lastWords ...string) *pass {
	p := &pass{cluster: &cluster{ObjectMeta: metav1.ObjectMeta{Name: "events"}}, set: &appsv1.StatefulSet{}}
	size := int32(len(lastWords))
	p.set.Spec.Replicas, p.Status.Voters, p.Status.MetadataVersion, p.quorum.Pods = &size, size, "4.3", size
	for id, words := range lastWords {
		status := corev1.ContainerStatus{Name: "broker", State: corev1.ContainerState{Running: &corev1.ContainerStateRunning{}}}
		if words != "" {
			status.State = corev1.ContainerState{Terminated: &corev1.ContainerStateTerminated{ExitCode: 1, Message: words}}
		}
		pod := &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Name: fmt.Sprint("events-", id)}}
		pod.Status.ContainerStatuses = []corev1.ContainerStatus{status}
		p.pods = append(p.pods, brokerPod{Pod: pod, id: int32(id)})
	}
	return p
}

// step plays one pass, and returns the keeper's duty.
func step(t *testing.T, p *pass) (duty worker.Duty) {
	p.quorum.MayJoin, p.quorum.MayFound, p.rejoin = nil, p.quorum.Pods == 1, planner.Rejoin{}
	p.admitEmptyBrokers()
	require.NoError(t, clusterLoop{}.followEmptyBrokers(context.Background(), p, &duty))
	return duty
}

// emptySince01 is what the start script of 0.1 says. Its pods run on after an upgrade.
const emptySince01 = "this disk is empty, and the ID of the cluster to join is not known; a new cluster can be handed only its first claim"

func TestALossIsOnRecordBeforeAnElectionAndTheEmptyBrokerJoinsLast(t *testing.T) {
	p := kafkaPass(emptySince01, "", "")
	step(t, p)
	require.Equal(t, []int32{0}, p.Status.EmptyBrokers)
	step(t, p)
	assert.Empty(t, p.quorum.MayJoin)
	assert.Contains(t, p.rejoining().Message, "events-0 has an empty volume")

	p.current = &planner.ClusterState{
		Brokers: map[int32]planner.Broker{0: {Fenced: true}, 1: {}, 2: {}},
		Topics:  []planner.Topic{{Name: "pair", Partitions: []planner.Partition{{Leader: -1, Replicas: []int32{0, 1}}}}},
	}
	p.sight = &worker.Sight{ClusterState: p.current}
	assert.Empty(t, step(t, p).Recoveries)
	require.Len(t, p.Status.Losses, 2)
	assert.Equal(t, []string{"pair"}, p.Status.Losses[1].Topics)

	assert.Len(t, step(t, p).Recoveries, 1)
	assert.Empty(t, p.quorum.MayJoin)

	empty := p.pods[0]
	p.pods[0] = kafkaPass("killed").pods[0]
	assert.Empty(t, step(t, p).Recoveries, "it may have joined, and have records again")

	p.pods[0], p.current.Topics[0].Partitions[0].Leader = empty, 1
	step(t, p)
	assert.Equal(t, []int32{0}, p.quorum.MayJoin)
	assert.Len(t, p.Status.Losses, 2, "each loss is recorded once")
}

func TestANewBrokerJoinsAtOnceAndIsNoLoss(t *testing.T) {
	p := kafkaPass("", emptySince01, "")
	p.sight = &worker.Sight{ClusterState: &planner.ClusterState{Brokers: map[int32]planner.Broker{0: {}}}}
	step(t, p)
	assert.Equal(t, []int32{1, 2}, p.quorum.MayJoin)
	assert.Empty(t, p.Status.Losses)
}

func TestALoneBrokerFoundsAgainOnlyOnceItsLossIsOnRecord(t *testing.T) {
	p := kafkaPass(emptySince01)
	step(t, p)
	assert.False(t, p.quorum.MayFound)
	require.Len(t, p.Status.Losses, 2)
	assert.Contains(t, p.Status.Losses[1].Message, "every topic")
	step(t, p)
	assert.True(t, p.quorum.MayFound)
}

func TestALostMajorityStalls(t *testing.T) {
	p := kafkaPass(emptySince01, emptySince01, "")
	step(t, p)
	assert.True(t, p.rejoining().IsStalled())
	assert.Contains(t, p.rejoining().Message, "2 of the quorum's 3 brokers have empty volumes")
}

func TestAFullDiskIsNamed(t *testing.T) {
	for _, words := range []string{
		"java.lang.InternalError: a fault occurred in an unsafe memory access operation",
		"cannot write to the disk: dd: error writing '/var/lib/kafka/data/tmp/probe': No space left on device",
	} {
		assert.Equal(t, "the disk of the broker events-1 is full; raise spec.storage.size, or make room on the claim data-events-1",
			kafkaPass("", words).fullVolume().Message)
	}
	assert.True(t, kafkaPass("", "Invalid value many for configuration num.io.threads").fullVolume().IsReady())
}

func TestARolloutRestartMakesAPodStale(t *testing.T) {
	p := kafkaPass("")
	p.pods[0].Labels, p.set.Status.UpdateRevision = map[string]string{"controller-revision-hash": "events-1"}, "events-1"
	assert.False(t, p.isStale(p.pods[0]))
	p.set.Status.UpdateRevision = "events-2"
	assert.True(t, p.isStale(p.pods[0]))
	p.set.Generation++
	assert.False(t, p.isStale(p.pods[0]), "that revision may be of an edit that has just been undone")
}

func TestARestoredResourceTakesNoNewBrokerForALostOne(t *testing.T) {
	p := kafkaPass("", emptySince01, emptySince01)
	p.Status.Voters, p.Status.MetadataVersion, p.quorum.ClusterID = 0, "", "from-the-claim"
	step(t, p)
	assert.Empty(t, p.Status.Losses)
	assert.True(t, p.rejoining().IsReady())
}

// withLonePartition gives a pass a survey in which the only replica of the topic single is on broker 0, which is down.
func withLonePartition(p *pass) {
	p.current = &planner.ClusterState{
		Brokers: map[int32]planner.Broker{0: {Fenced: true}, 1: {}, 2: {}},
		Topics:  []planner.Topic{{Name: "single", Partitions: []planner.Partition{{Leader: -1, Replicas: []int32{0}}}}},
	}
	p.sight = &worker.Sight{ClusterState: p.current}
}

func TestAVolumeThatIsPutBackHasLostNothing(t *testing.T) {
	p := kafkaPass(emptySince01, "", "")
	step(t, p)
	p.pods[0] = kafkaPass("").pods[0]
	withLonePartition(p)
	step(t, p)
	assert.Len(t, p.Status.Losses, 1, "only the replaced volume is on record")
	assert.Empty(t, p.quorum.MayJoin, "should it be empty after all, its loss has yet to be recorded")
}

func TestALossThatIsAcknowledgedBeforeTheBrokerJoinsStaysSo(t *testing.T) {
	p := kafkaPass(emptySince01, "", "")
	step(t, p)
	withLonePartition(p)
	step(t, p)
	assert.Contains(t, p.withLosses(p.rejoining()).Message, "events-0 has an empty volume")
	p.Annotations = map[string]string{streamlinev1.AcknowledgeLossAnnotation: p.Status.Losses[1].ID}
	for range 2 {
		assert.True(t, p.withLosses(conditions.State{}).IsReady())
		step(t, p)
	}
	p.Status.EmptyBrokers = nil
	p.withLosses(conditions.State{})
	assert.Empty(t, p.Status.Losses)
}

func TestBesideOldPodsANewBrokerIsAdmittedOnlyWhileItWaitsForThat(t *testing.T) {
	p := kafkaPass("", "", "", emptySince01)
	p.quorum.Pods = 5
	p.sight = &worker.Sight{ClusterState: &planner.ClusterState{Brokers: map[int32]planner.Broker{0: {}, 1: {}, 2: {}}}}
	conditions.Flag(&p.Status.Status, 0, streamlinev1.ConditionRestartPending, true, conditions.State{})
	step(t, p)
	assert.Equal(t, []int32{3}, p.quorum.MayJoin)
}

func TestNoRiskIsDeniedWhileTheBrokersAreSilent(t *testing.T) {
	p := kafkaPass("killed", "killed", "")
	conditions.Flag(&p.Status.Status, 0, streamlinev1.ConditionAtRisk, false, conditions.State{})
	p.describeKafka(nil)
	assert.True(t, meta.IsStatusConditionPresentAndEqual(p.Status.Conditions, streamlinev1.ConditionAtRisk, metav1.ConditionUnknown))
}

func TestAStallOfTheFirstReleaseCountsAsAppliedIfItCameAfterTheStatefulSet(t *testing.T) {
	for message, applied := range map[string]int64{"PodDisruptionBudget events: exists": 4, "StatefulSet events: exists": -1} {
		c := &cluster{}
		c.Status.Image = "kafka"
		conditions.Set(&c.Status.Status, 4, conditions.Stalled("NotOurs", "%s", message))
		c.Status.ObservedGeneration = 4
		completeStatus(c)
		assert.Equal(t, applied, c.Status.AppliedGeneration, message)
	}
}
