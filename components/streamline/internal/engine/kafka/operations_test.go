package kafka

import (
	"context"
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client/fake"

	"kingpost.io/kingpost/apis/common"
	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/access"
	"kingpost.io/kingpost/components/streamline/internal/engine"
	"kingpost.io/kingpost/components/streamline/internal/engine/kafka/planner"
	"kingpost.io/kingpost/components/streamline/internal/resources"
	"kingpost.io/kingpost/components/streamline/internal/worker"
	"kingpost.io/kingpost/pkg/conditions"
	"kingpost.io/kingpost/pkg/lookup/lookuptest"
)

// withNewTemplate returns three healthy brokers whose StatefulSet has a new template, and a snapshot just taken of them.
func withNewTemplate() (engine.Applied, *snapshot) {
	o := bootstrapped("", "", "").observed.Observed
	o.Claims = resources.Claims{Cluster: o.Cluster, Finder: lookuptest.Objects{}}
	o.StatefulSet.Status.UpdateRevision = "new"
	for i := range o.Pods {
		pod := &o.Pods[i]
		pod.Policy, pod.Labels = &access.Policy{}, map[string]string{appsv1.StatefulSetRevisionLabel: "old"}
		pod.Status.Phase, pod.Status.PodIP = corev1.PodRunning, fmt.Sprint("10.0.0.", i)
		pod.Status.Conditions = []corev1.PodCondition{{Type: corev1.PodReady, Status: corev1.ConditionTrue}}
		pod.Status.ContainerStatuses[0].Ready = true
	}
	all := []int32{0, 1, 2}
	return engine.Applied{Observed: o}, &snapshot{
		brokerSetID: worker.BrokerSetID(o.ReadyBrokers(nil)), takenAt: o.Now,
		ClusterState: &planner.ClusterState{
			ClusterID: "id", MinInSync: 2,
			Brokers: map[int32]planner.Broker{0: {}, 1: {}, 2: {}}, Voters: map[int32]bool{0: true, 1: true, 2: true},
			Topics: []planner.Topic{{Name: "orders", MinInSync: 2, Partitions: []planner.Partition{{Replicas: all, ISR: all}}}},
		},
	}
}

func TestWhenABrokerMayRestart(t *testing.T) {
	paused := map[string]string{common.PausedAnnotation: "true"}
	for name, c := range map[string]struct {
		edit     func(*engine.Applied, *snapshot)
		restarts bool
	}{
		"all is in sync":         {func(*engine.Applied, *snapshot) {}, true},
		"no change":              {func(a *engine.Applied, _ *snapshot) { a.StatefulSet.Status.UpdateRevision = "old" }, false},
		"an old snapshot":        {func(_ *engine.Applied, s *snapshot) { s.takenAt = s.takenAt.Add(-maxSnapshotAge) }, false},
		"a broker has restarted": {func(a *engine.Applied, _ *snapshot) { a.Pods[1].Status.ContainerStatuses[0].RestartCount++ }, false},
		"a paused cluster":       {func(a *engine.Applied, _ *snapshot) { a.Cluster.Annotations = paused }, false},
		"a paused StatefulSet":   {func(a *engine.Applied, _ *snapshot) { a.StatefulSet.Annotations = paused }, false},
		"a mistake in the spec":  {func(a *engine.Applied, _ *snapshot) { a.Validity = conditions.Stalled("InvalidSpec", "a field") }, false},
		"OnDelete":               {func(a *engine.Applied, _ *snapshot) { a.Cluster.Spec.UpdateStrategy.Type = "OnDelete" }, false},
		"every replica is needed": {func(_ *engine.Applied, s *snapshot) {
			s.Topics[0].Partitions = []planner.Partition{{Replicas: []int32{0, 1, 2}, ISR: []int32{0, 1}}, {Leader: 1, Replicas: []int32{0, 1, 2}, ISR: []int32{1, 2}}}
		}, false},
	} {
		applied, last := withNewTemplate()
		c.edit(&applied, last)
		o := observe(applied.Observed, last)
		ops := newPlan(o).decideOperations(o, applied)
		assert.Equal(t, c.restarts, ops.restart != nil, name)
	}
}

func TestReplicasMoveToANewBrokerOnlyOnceClientsCanReachIt(t *testing.T) {
	applied, last := withNewTemplate()
	applied.Cluster.Status.SpreadOver, applied.Listeners = 2, conditions.Stalled("Refused", "the node port is taken")
	o := observe(applied.Observed, last)
	ops := newPlan(o).decideOperations(o, applied)
	assert.False(t, ops.goal.cluster.Spread)
	assert.EqualValues(t, 2, ops.spreadOver)
	assert.Contains(t, ops.actions.State.Message, "the node port is taken")

	applied.Listeners = conditions.State{}
	assert.True(t, newPlan(o).decideOperations(o, applied).goal.cluster.Spread)
}

func TestADrainWaitsForAReplicaThatIsBehind(t *testing.T) {
	applied, last := withNewTemplate()
	applied.StatefulSet.Status.UpdateRevision = "old"
	assert.EqualValues(t, 1, newPlan(observe(applied.Observed, last)).eviction.maxUnavailable)
	last.Topics[0].Partitions[0].ISR = []int32{0, 1}
	assert.EqualValues(t, 0, newPlan(observe(applied.Observed, last)).eviction.maxUnavailable)
}

func TestARolloutRestartMakesAPodStale(t *testing.T) {
	o := bootstrapped("").observed
	o.Pods[0].Labels, o.StatefulSet.Status.UpdateRevision = map[string]string{"controller-revision-hash": "events-1"}, "events-1"
	assert.False(t, o.hasOldTemplate(o.Pods[0]))
	o.StatefulSet.Status.UpdateRevision = "events-2"
	assert.True(t, o.hasOldTemplate(o.Pods[0]))
	o.StatefulSet.Generation++
	assert.False(t, o.hasOldTemplate(o.Pods[0]), "that revision may be of an edit that has just been undone")
}

func TestAPodIsRestartedForItsVolumeOnlyAfterTheVolumeHadTimeToGrow(t *testing.T) {
	o := bootstrapped("").observed
	claim := &corev1.PersistentVolumeClaim{}
	claim.Status.Conditions = []corev1.PersistentVolumeClaimCondition{
		{Type: corev1.PersistentVolumeClaimFileSystemResizePending, LastTransitionTime: metav1.NewTime(o.Now.Add(-time.Minute))},
	}
	o.Claims.Owned = map[int32]*corev1.PersistentVolumeClaim{0: claim}
	pods, retryAfter := o.plannerPods()
	assert.False(t, pods[0].NeedsRestart)
	assert.Equal(t, onlineResize-time.Minute, retryAfter)
	o.Now = o.Now.Add(retryAfter)
	pods, _ = o.plannerPods()
	assert.True(t, pods[0].NeedsRestart)
}

func TestNoRiskIsDeniedWhileTheBrokersAreSilent(t *testing.T) {
	p := bootstrapped("killed", "killed", "")
	conditions.SetBool(&p.status().Status, 0, streamlinev1.ConditionAtRisk, false, conditions.State{})
	outcome{plan: *p, observed: p.observed, applied: engine.Applied{Observed: p.observed.Observed}}.Report()
	assert.True(t, meta.IsStatusConditionPresentAndEqual(p.status().Conditions, streamlinev1.ConditionAtRisk, metav1.ConditionUnknown))
}

func TestAnElectionReachesTheWorkerOnlyAfterItsLossIsInTheStatus(t *testing.T) {
	applied, last := withNewTemplate()
	c := applied.Cluster
	applied.StatefulSet.Status.UpdateRevision = "old"
	applied.Pods[0] = bootstrapped(emptySince01).observed.Pods[0]
	last.brokerSetID, last.Brokers[0] = worker.BrokerSetID(applied.ReadyBrokers(nil)), planner.Broker{Fenced: true}
	last.Topics[0].Partitions[0] = planner.Partition{Leader: -1, Replicas: []int32{0, 1}}

	s := &supervisor{}
	s.snapshot.Store(last)
	s.worker = worker.New[goal](t.Context(), worker.Settings{AuditInterval: time.Hour}, worker.Driver{
		NewSession: func(*worker.Connection) worker.Session { return idleSession{} },
	})
	api := engine.API{Uncached: fake.NewClientBuilder().Build()}
	reconcile := func() goal {
		_, err := s.Plan(applied.Observed).Operate(t.Context(), api, applied)
		require.NoError(t, err)
		return s.worker.Desired().Goal
	}
	assert.Empty(t, reconcile().recoveries)
	require.Equal(t, []int32{0}, c.Status.EmptyBrokers)
	assert.Empty(t, reconcile().recoveries)
	require.Len(t, c.Status.Losses, 2)

	elections := reconcile()
	assert.Len(t, elections.recoveries, 1)
	assert.Contains(t, elections.survivors, int32(1))
	assert.Len(t, c.Status.Losses, 2)
}

// idleSession sends nothing over its connection.
type idleSession struct{}

func (idleSession) Audit(context.Context) error                 { return nil }
func (idleSession) Step(context.Context) (time.Duration, error) { return worker.Idle, nil }
