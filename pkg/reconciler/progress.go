package reconciler

import (
	"cmp"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"kingpost.io/kingpost/apis/common"
	"kingpost.io/kingpost/pkg/conditions"
)

// A resource that is Reconciling without progress for progressDeadline becomes Stalled. Argo CD and Flux wait for a
// Reconciling resource, and meanwhile do not apply the commit that would mend it.
const (
	progressDeadline = 10 * time.Minute
	overdueNote      = "; there has been no progress for ten minutes"
)

// untimed lists the reasons for a wait that a person asked for, or that takes as long as there is data to copy.
var untimed = []string{
	conditions.Paused, "Draining", "Spreading", "MovingReplicas", "DownloadingModels", "BackendStarting", "Resizing", "ClaimGrowing",
}

func isTimed(obj Object, state conditions.State) bool {
	return state.Level == conditions.LevelReconciling && !slices.Contains(untimed, state.Reason) && !common.IsPaused(obj)
}

// LastProgress returns when obj last came closer to Ready, for the Outcome of a resource that waits for it. That is
// the present if obj has no deadline to meet or has yet to report, and zero if a person has to mend it.
func LastProgress(obj Object) time.Time {
	status := obj.CommonStatus()
	switch state := conditions.Read(status, obj.GetGeneration()); {
	case status.ObservedGeneration != obj.GetGeneration() || common.IsPaused(obj):
		return time.Now()
	case state.IsReady():
		return meta.FindStatusCondition(status.Conditions, conditions.LevelReady.String()).LastTransitionTime.Time
	case !state.IsStalled() && !isTimed(obj, state):
		return time.Now()
	}
	return status.LastProgress.Time.Time
}

// applyDeadline keeps status.lastProgress, and stalls an outcome that is past the deadline, or else asks for a pass at
// that time. last is the status that the pass began with.
func applyDeadline(obj Object, last *common.Status, outcome Outcome, now time.Time) Outcome {
	status := obj.CommonStatus()
	progress := &status.LastProgress
	switch {
	case outcome.Undecided:
		*progress = last.LastProgress
		return outcome
	case !isTimed(obj, outcome.State):
		*progress = common.Progress{}
		return outcome
	case progress.Time.IsZero() || progress.Rollout != last.LastProgress.Rollout || last.ObservedGeneration != obj.GetGeneration():
		progress.Time = metav1.NewTime(now).Rfc3339Copy()
	}
	if left := progressDeadline - min(now.Sub(progress.Time.Time), now.Sub(outcome.LastProgress)); left > 0 {
		outcome.RetryAfter = min(left, cmp.Or(outcome.RetryAfter, left))
		return outcome
	}
	outcome.State.Level, outcome.State.Message = conditions.LevelStalled, outcome.State.Message+overdueNote
	if progressing := meta.FindStatusCondition(status.Conditions, conditions.Progressing); progressing != nil {
		progressing.Status, progressing.LastTransitionTime = metav1.ConditionFalse, metav1.NewTime(now)
		// Converge has just set it to True again, which must not cause a write in every pass.
		was := meta.FindStatusCondition(last.Conditions, conditions.Progressing)
		if was != nil && was.Status == metav1.ConditionFalse {
			progressing.LastTransitionTime = was.LastTransitionTime
		}
	}
	return outcome
}
