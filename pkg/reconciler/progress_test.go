package reconciler

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"kingpost.io/kingpost/apis/common"
	"kingpost.io/kingpost/pkg/conditions"
)

type resource struct {
	metav1.PartialObjectMetadata
	status common.Status
}

func (r *resource) CommonStatus() *common.Status { return &r.status }

// pass does what the loop does with an outcome, some minutes into the test.
func (r *resource) pass(minute int64, rollout string, outcome Outcome) Outcome {
	last := r.status.DeepCopy()
	r.status.LastProgress.Rollout = rollout
	conditions.SetBool(&r.status, r.Generation, common.ConditionProgressing, true, outcome.State)
	outcome = applyDeadline(r, last, outcome, at(minute))
	conditions.Set(&r.status, r.Generation, outcome.State)
	return outcome
}

func at(minute int64) time.Time { return time.Unix(1e9+60*minute, 0) }

var waiting = Outcome{State: conditions.Reconciling("Unschedulable", "no node has room")}

func TestAWaitStallsAfterTenMinutesWithOneRequeue(t *testing.T) {
	r := &resource{}
	assert.Equal(t, 10*time.Minute, r.pass(0, "a", waiting).RetryAfter)
	assert.Equal(t, time.Minute, r.pass(9, "a", Outcome{State: conditions.Reconciling("ClaimUnbound", "in other words")}).RetryAfter)
	want := Outcome{State: conditions.Stalled("Unschedulable", "no node has room; there has been no progress for ten minutes")}
	assert.Equal(t, want, r.pass(10, "a", waiting))

	stalled := r.status.DeepCopy()
	assert.Equal(t, want, r.pass(11, "a", waiting))
	assert.Equal(t, stalled, &r.status, "another pass has nothing to write")
	assert.Equal(t, metav1.ConditionFalse, r.status.Conditions[0].Status, "Progressing")
}

func TestWhatGivesAStalledResourceTenMoreMinutes(t *testing.T) {
	for name, next := range map[string]func(*resource) Outcome{
		"an edit":               func(r *resource) Outcome { r.Generation++; return r.pass(20, "a", waiting) },
		"a step of its rollout": func(r *resource) Outcome { return r.pass(20, "b", waiting) },
		"progress of what it waits for": func(r *resource) Outcome {
			return r.pass(20, "a", Outcome{State: waiting.State, LastProgress: at(20)})
		},
		"having been Ready": func(r *resource) Outcome {
			r.pass(15, "a", Outcome{State: conditions.Ready("Running", "")})
			assert.Zero(t, r.status.LastProgress)
			return r.pass(20, "a", waiting)
		},
		"a long move of replicas": func(r *resource) Outcome {
			moving := Outcome{State: conditions.Reconciling("Draining", "")}
			assert.Equal(t, moving, r.pass(15, "a", moving))
			return r.pass(20, "a", waiting)
		},
		"a pause": func(r *resource) Outcome {
			r.Annotations = map[string]string{common.PausedAnnotation: "true"}
			assert.Equal(t, waiting, r.pass(15, "a", waiting))
			r.Annotations = nil
			return r.pass(20, "a", waiting)
		},
	} {
		r := &resource{}
		r.pass(0, "a", waiting)
		assert.True(t, r.pass(10, "a", waiting).State.IsStalled(), name)
		outcome := next(r)
		assert.Equal(t, waiting.State, outcome.State, name)
		assert.Equal(t, 10*time.Minute, outcome.RetryAfter, name)
	}
}
