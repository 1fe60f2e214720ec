// Package rollout limits how many of users' workloads restart at a time for a change that is not their own: a change of
// the Platform's settings, or an upgrade of Kingpost.
//
// The components' controllers and the manager talk through status alone:
//  1. A controller finds that such a change would restart a resource's pods. It keeps the running pod template, and
//     sets the condition PlatformRollout on the resource.
//  2. The manager sees that condition, and lists the resource in the Platform's status.rollout.turns (Schedule).
//  3. The controller sees the turn (Turns), applies the change, and removes the condition once the pods are ready.
//  4. The manager gives the turn to another resource.
package rollout

import (
	"cmp"
	"slices"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"kingpost.io/kingpost/apis/common"
	"kingpost.io/kingpost/pkg/conditions"
	"kingpost.io/kingpost/pkg/health"
	"kingpost.io/kingpost/pkg/reconciler"
)

// Change describes what a controller is about to apply for one resource.
type Change struct {
	// Workloads holds the resource's live Deployment or StatefulSets.
	Workloads []client.Object
	// Restarts means that the pods would restart for something other than the resource's own changes.
	Restarts bool
	// Interrupts means that the resource would not serve during that restart.
	Interrupts bool
	// IsEdited means that the pods are to get a change of the resource's own, such as an edit of its spec.
	IsEdited bool
}

// Step is a resource's place in the rollout. The zero Step applies the change, and takes no part in the rollout.
type Step struct {
	// RetryAfter, when set, asks for another pass after this time, because no event would bring one.
	RetryAfter time.Duration

	// reason is that of the condition PlatformRollout, or "" if the resource is not to have the condition.
	reason string
	// cause says why the restart has failed, or why the turns could not be read.
	cause string
}

// Waits reports whether the change has to be kept from the pods.
func (s Step) Waits() bool { return s.reason != "" && !hasBegun(s.reason) }

// hasBegun reports whether a reason of the condition PlatformRollout says that the change was applied.
func hasBegun(reason string) bool {
	return reason == common.ReasonRestarting || reason == common.ReasonRestartFailed
}

// unappliedReasons lists the reasons of a resource that has an object which cannot be applied.
var unappliedReasons = []string{
	common.ReasonNotOurs, common.ReasonRefused, common.ReasonImmutable, common.ReasonContested,
}

// stalledCondition returns the condition Stalled, or nil unless it is True.
func stalledCondition(status *common.Status) *metav1.Condition {
	if !meta.IsStatusConditionTrue(status.Conditions, common.ConditionStalled) {
		return nil
	}
	return meta.FindStatusCondition(status.Conditions, common.ConditionStalled)
}

// decide returns the next Step of a resource, whose status is that of the last pass. It calls hasTurn only for a
// resource that takes part in the rollout.
func decide(resource reconciler.Object, change Change, hasTurn func() bool) Step {
	if common.IsPaused(resource) || slices.ContainsFunc(change.Workloads, isPaused) {
		return Step{}
	}
	status := resource.CommonStatus()
	last := cmp.Or(meta.FindStatusCondition(status.Conditions, common.ConditionPlatformRollout), &metav1.Condition{})
	podsAreReady := !slices.ContainsFunc(change.Workloads, isUnready)
	// A resource that is Stalled for a cause outside its objects, such as a missing backend, is not broken. It still
	// serves, and has as much to lose as any other.
	stalled := stalledCondition(status)
	isBroken := stalled != nil && (!podsAreReady || slices.Contains(unappliedReasons, stalled.Reason)) ||
		last.Reason == "" && slices.ContainsFunc(change.Workloads, hasNoReadyPod)

	switch {
	case hasBegun(last.Reason):
		return continueTurn(last, stalled, change)
	case !change.Restarts && last.Reason != "" && !change.IsEdited && hasTurn():
		// The last pass applied the change, and its status was not stored.
		return Step{reason: common.ReasonRestarting}
	case !change.Restarts, isBroken:
		// The change may be what mends a broken resource, and that resource would hold a turn for good.
		return Step{}
	case !podsAreReady || change.IsEdited:
		return Step{reason: common.ReasonWaitingForPods}
	case last.Reason != common.ReasonWaitingForPods && hasTurn(): // The manager takes the turn of that reason back.
		return Step{reason: common.ReasonRestarting}
	case change.Interrupts:
		return Step{reason: common.ReasonWaitingUntilLast}
	}
	return Step{reason: common.ReasonWaitingForTurn}
}

// continueTurn returns the Step of a resource whose pods are being replaced. A further change, such as the revert of a
// bad one, is applied in the same turn.
func continueTurn(last, stalled *metav1.Condition, change Change) Step {
	switch {
	case last.Reason == common.ReasonRestartFailed:
		// An edit does not end the failure, or each attempt to mend it would pass the bad change on to the next resource.
		return Step{reason: last.Reason, cause: last.Message}
	case change.IsEdited:
		return Step{}
	case stalled == nil:
		return Step{reason: common.ReasonRestarting}
	case !stalled.LastTransitionTime.Before(&last.LastTransitionTime):
		// The resource has stalled during its turn, as it does when the restart passes its deadline.
		return Step{reason: common.ReasonRestartFailed, cause: stalled.Message}
	}
	// A resource that was Stalled before its turn has no deadline of its own.
	if left := time.Until(last.LastTransitionTime.Add(reconciler.ProgressDeadline)); left > 0 {
		return Step{reason: common.ReasonRestarting, RetryAfter: left}
	}
	return Step{reason: common.ReasonRestartFailed, cause: "its pods have not restarted within ten minutes"}
}

func isPaused(workload client.Object) bool { return common.IsPaused(workload) }

func isUnready(workload client.Object) bool { return !health.Of(workload, health.Evidence{}).IsReady() }

func hasNoReadyPod(workload client.Object) bool {
	switch workload := workload.(type) {
	case *appsv1.Deployment:
		return workload.Status.AvailableReplicas == 0
	case *appsv1.StatefulSet:
		return workload.Status.ReadyReplicas == 0
	}
	return false
}

// Applied is what became of a resource's objects.
type Applied struct {
	// Workloads holds the resource's live Deployment or StatefulSets.
	Workloads []client.Object
	// HasTemplate means that they have the pod template that was built.
	HasTemplate bool
	// Objects is the worst state among all the objects.
	Objects conditions.State
}

// Report sets or removes the condition PlatformRollout. A turn ends when the new pods are ready, whatever the state of
// the other objects.
func (s Step) Report(resource reconciler.Object, applied Applied) {
	switch {
	case s.reason == "", hasBegun(s.reason) && applied.HasTemplate && !slices.ContainsFunc(applied.Workloads, isUnready):
		Leave(resource)
		return
	case hasBegun(s.reason) && applied.Objects.IsStalled():
		s = Step{reason: common.ReasonRestartFailed, cause: applied.Objects.Message}
	}
	status := resource.CommonStatus()
	last := meta.FindStatusCondition(status.Conditions, common.ConditionPlatformRollout)
	if last != nil && last.Reason != s.reason {
		Leave(resource) // The condition's time is to say since when it has its reason.
	}
	conditions.SetBool(status, resource.GetGeneration(), common.ConditionPlatformRollout, true, s.state())
}

// Leave takes a resource out of the rollout, as when its own spec cannot be applied.
func Leave(resource reconciler.Object) {
	meta.RemoveStatusCondition(&resource.CommonStatus().Conditions, common.ConditionPlatformRollout)
}

// state returns the reason and the message of the condition PlatformRollout.
func (s Step) state() conditions.State {
	const change = "a change of the Platform or an upgrade of Kingpost"
	switch {
	case s.reason == common.ReasonRestartFailed:
		return conditions.Ready(s.reason, "%s", s.cause)
	case s.reason == common.ReasonRestarting:
		return conditions.Ready(s.reason, "the pods restart for %s", change)
	case s.cause != "":
		return conditions.Ready(s.reason, "%s waits, since the turns to restart cannot be read: %s", change, s.cause)
	}
	return conditions.Ready(s.reason, "%s restarts the pods when it is their turn", change)
}

// ID returns the name of a resource in the Platform's status.rollout.turns.
func ID(kind string, resource metav1.Object) string {
	return kind + "/" + resource.GetNamespace() + "/" + resource.GetName()
}
