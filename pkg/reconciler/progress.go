package reconciler

import (
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"kingpost.io/kingpost/apis/common"
	"kingpost.io/kingpost/pkg/conditions"
)

// ProgressDeadline is how long a resource may be Reconciling without progress before it becomes Stalled. By default,
// Argo CD and Flux wait for a Reconciling resource, and meanwhile do not apply the commit that would fix it.
const ProgressDeadline = 10 * time.Minute

const overdueSuffix = "; there has been no progress for ten minutes"

// untimedReasons lists the waits that have no deadline. A person asked for them, or they take as long as there is data
// to copy.
var untimedReasons = []string{
	common.ReasonPaused,
	common.ReasonDraining,
	common.ReasonSpreading,
	common.ReasonMovingReplicas,
	common.ReasonDownloadingModels,
	common.ReasonBackendStarting,
	common.ReasonResizing,
	common.ReasonClaimGrowing,
}

func hasDeadline(obj Object, state conditions.State) bool {
	return state.Level == conditions.LevelReconciling &&
		!slices.Contains(untimedReasons, state.Reason) &&
		!common.IsPaused(obj)
}

// LastProgress returns when obj last came closer to Ready, for the Outcome of a resource that waits for obj. It returns
// the current time if obj has no deadline or has not reported on its spec yet. It returns zero if obj is stalled for a
// cause other than its deadline.
func LastProgress(obj Object) time.Time {
	status := obj.CommonStatus()
	state := conditions.Read(status, obj.GetGeneration())
	switch {
	case status.ObservedGeneration != obj.GetGeneration() || common.IsPaused(obj):
		return time.Now()
	case state.IsReady():
		return meta.FindStatusCondition(status.Conditions, common.ConditionReady).LastTransitionTime.Time
	case !state.IsStalled() && !hasDeadline(obj, state):
		return time.Now()
	}
	return status.LastProgress.Time.Time
}

// applyDeadline maintains status.lastProgress. It stalls an outcome that is past the deadline, and otherwise asks for a
// pass at the deadline. before is the status that the pass began with.
func applyDeadline(obj Object, before *common.Status, outcome Outcome, now time.Time) Outcome {
	status := obj.CommonStatus()
	if outcome.Undecided {
		status.LastProgress = before.LastProgress
		return outcome
	}
	if !hasDeadline(obj, outcome.State) {
		status.LastProgress = common.Progress{}
		return outcome
	}

	waitBegins := status.LastProgress.Time.IsZero()
	rolloutAdvanced := status.LastProgress.Rollout != before.LastProgress.Rollout
	specChanged := before.ObservedGeneration != obj.GetGeneration()
	if waitBegins || rolloutAdvanced || specChanged {
		status.LastProgress.Time = metav1.NewTime(now).Rfc3339Copy()
	}

	sinceProgress := min(now.Sub(status.LastProgress.Time.Time), now.Sub(outcome.LastProgress))
	if remaining := ProgressDeadline - sinceProgress; remaining > 0 {
		if outcome.RetryAfter == 0 || remaining < outcome.RetryAfter {
			outcome.RetryAfter = remaining
		}
		return outcome
	}
	outcome.State.Level = conditions.LevelStalled
	outcome.State.Message += overdueSuffix
	setNotProgressing(status, before, now)
	return outcome
}

// setNotProgressing sets the condition Progressing to False, if the resource has that condition.
func setNotProgressing(status, before *common.Status, now time.Time) {
	progressing := meta.FindStatusCondition(status.Conditions, common.ConditionProgressing)
	if progressing == nil {
		return
	}
	progressing.Status = metav1.ConditionFalse
	progressing.LastTransitionTime = metav1.NewTime(now)
	// Converge sets the condition to True in every pass. Keeping the stored time avoids a status write in every pass.
	stored := meta.FindStatusCondition(before.Conditions, common.ConditionProgressing)
	if stored != nil && stored.Status == metav1.ConditionFalse {
		progressing.LastTransitionTime = stored.LastTransitionTime
	}
}
