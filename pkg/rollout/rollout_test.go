package rollout

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"kingpost.io/kingpost/apis/common"
	platformv1 "kingpost.io/kingpost/apis/platform/v1alpha1"
	"kingpost.io/kingpost/pkg/conditions"
	"kingpost.io/kingpost/pkg/reconciler"
)

// workload plays a resource with its controller and its pods.
type workload struct {
	reconciler.Resource
	// template is the settings that the pod template has, and pods those that the ready pods have.
	template, pods string
	stalled        bool
	// scaling means that a pod is not ready for a moment. lacksBackend stalls the resource, and not its pods.
	scaling, lacksBackend, edited bool
}

// reconcile makes one pass with the Platform's settings. A pass that crashes does not store its status.
func (w *workload) reconcile(settings string, turns []string, crashes bool) {
	deployment := &appsv1.Deployment{}
	deployment.Status = appsv1.DeploymentStatus{Replicas: 1, UpdatedReplicas: 1, AvailableReplicas: 1}
	if w.pods != w.template || w.scaling {
		deployment.Status.Replicas = 2
	}
	change := Change{Workloads: []client.Object{deployment}, Restarts: settings != w.template, IsEdited: w.edited}
	step := decide(w, change, func() bool { return slices.Contains(turns, w.Name) })
	if !step.Waits() && w.template != settings {
		w.template, w.stalled = settings, false
	}
	if crashes {
		return
	}
	state := conditions.Ready("Running", "")
	if w.stalled {
		state = conditions.Stalled("ImagePull", "")
	} else if w.pods != w.template || w.scaling {
		state = conditions.Reconciling("RollingOut", "")
	}
	w.edited = false
	deployment.Status.Replicas = 1
	if !state.IsReady() {
		deployment.Status.Replicas = 2
	}
	step.Report(w, Applied{Workloads: change.Workloads, HasTemplate: w.template == settings, Objects: state})
	if w.lacksBackend {
		state = state.Worst(conditions.Stalled("BackendMissing", ""))
	}
	conditions.Set(&w.Status, w.Generation, state)
}

// fleet plays the workloads, the manager and Kubernetes, each of which takes its next step at a random time.
type fleet struct {
	random        *rand.Rand
	workloads     []*workload
	maxConcurrent int
	disturbs      bool
	status        *platformv1.RolloutStatus
}

func (f *fleet) step(settings string) {
	w := f.workloads[f.random.IntN(len(f.workloads))]
	switch f.random.IntN(4) {
	case 0:
		f.status, _ = Schedule(f.members(), f.status, f.maxConcurrent, time.Now())
	case 1:
		if w.stalled = w.template == "typo"; !w.stalled {
			w.pods = w.template
		}
		w.scaling = f.disturbs && !w.lacksBackend && f.random.IntN(4) == 0
		// A tenant tries to mend a workload that has failed.
		w.edited = w.edited || slices.ContainsFunc(f.members(), func(m Member) bool { return m.ID == w.Name && m.HasFailed() })
	default:
		var turns []string
		if f.status != nil {
			turns = f.status.Turns
		}
		w.reconcile(settings, turns, f.random.IntN(5) == 0)
	}
}

func (f *fleet) members() (members []Member) {
	for _, w := range f.workloads {
		if c := meta.FindStatusCondition(w.Status.Conditions, common.ConditionPlatformRollout); c != nil {
			members = append(members, Member{ID: w.Name, Reason: c.Reason})
		}
	}
	return members
}

func (f *fleet) count(matches func(*workload) bool) (n int) {
	for _, w := range f.workloads {
		if matches(w) {
			n++
		}
	}
	return n
}

func TestNoOrderOfStepsOrCrashesRestartsMoreThanTheLimit(t *testing.T) {
	for seed := range uint64(40) {
		f := &fleet{random: rand.New(rand.NewPCG(seed, 0)), maxConcurrent: 1 + int(seed%3)}
		for i := range 8 {
			w := &workload{template: "old", pods: "old"}
			w.Name = fmt.Sprint("w", i)
			w.lacksBackend = i%3 == 0
			w.reconcile("old", nil, false)
			meta.FindStatusCondition(w.Status.Conditions, "Stalled").LastTransitionTime = metav1.Unix(1, 0)
			f.workloads = append(f.workloads, w)
		}
		run := func(settings string, steps int) {
			for range steps {
				f.step(settings)
				restarting := f.count(func(w *workload) bool { return w.pods != w.template })
				require.LessOrEqual(t, restarting, f.maxConcurrent, "seed %d, settings %s", seed, settings)
			}
		}
		f.disturbs = true
		run("typo", 600)
		require.Positive(t, f.status.Failed, "seed %d", seed)
		f.disturbs = false
		run("interim", f.random.IntN(100))
		run("good", 2000)
		assert.Equal(t, 8, f.count(func(w *workload) bool { return w.pods == "good" }), "seed %d", seed)
		assert.Nil(t, f.status, "seed %d", seed)
	}
}

func TestAResourceThatWouldNotServeGoesLast(t *testing.T) {
	start := time.Now()
	lone := Member{ID: "a", Reason: common.ReasonWaitingUntilLast, Since: start}
	other := Member{ID: "b", Reason: common.ReasonWaitingForTurn, Since: start}

	status, retryAfter := Schedule([]Member{lone}, nil, 3, start)
	assert.Equal(t, &platformv1.RolloutStatus{Waiting: 1}, status, "the others may not have reported yet")
	assert.Equal(t, interruptionDelay, retryAfter)

	later := start.Add(retryAfter)
	status, _ = Schedule([]Member{lone, other}, status, 3, later)
	assert.Equal(t, &platformv1.RolloutStatus{Waiting: 1, Restarting: 1, Turns: []string{"b"}}, status)

	status, _ = Schedule([]Member{lone}, status, 3, later)
	assert.Equal(t, &platformv1.RolloutStatus{Restarting: 1, Turns: []string{"a"}}, status)
}

func TestOneFailureStopsFurtherTurns(t *testing.T) {
	members := []Member{
		{ID: "a", Reason: common.ReasonRestartFailed},
		{ID: "b", Reason: common.ReasonWaitingForTurn},
	}
	status, _ := Schedule(members, nil, 3, time.Now())
	assert.Equal(t, &platformv1.RolloutStatus{Failed: 1, Waiting: 1, Turns: []string{"a"}}, status)
}

func TestARestartThatPassesItsDeadlineHasFailed(t *testing.T) {
	w := &workload{template: "old", pods: "old"}
	w.Name = "a"
	w.reconcile("new", nil, false)
	w.reconcile("new", []string{"a"}, false)
	conditions.Set(&w.Status, 0, conditions.Stalled("Unschedulable", "no progress for ten minutes"))
	w.reconcile("new", []string{"a"}, false)
	c := meta.FindStatusCondition(w.Status.Conditions, common.ConditionPlatformRollout)
	assert.Equal(t, []string{"RestartFailed", "no progress for ten minutes"}, []string{c.Reason, c.Message})
}

func TestAResourceThatWasStalledBeforeItsTurnHasADeadlineToo(t *testing.T) {
	w := &workload{template: "old", pods: "old", lacksBackend: true}
	w.Name = "a"
	w.reconcile("new", nil, false)
	meta.FindStatusCondition(w.Status.Conditions, "Stalled").LastTransitionTime = metav1.Unix(1, 0)
	turn := func() *metav1.Condition {
		w.reconcile("new", []string{"a"}, false)
		return meta.FindStatusCondition(w.Status.Conditions, common.ConditionPlatformRollout)
	}
	turn()
	require.Equal(t, "Restarting", turn().Reason)
	turn().LastTransitionTime = metav1.NewTime(time.Now().Add(-reconciler.ProgressDeadline))
	assert.Equal(t, "RestartFailed", turn().Reason)
}
