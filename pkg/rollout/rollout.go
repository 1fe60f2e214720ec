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
	"slices"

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
	// Restarts means that the pods would restart, although nothing that is the resource's own has changed.
	Restarts bool
	// Interrupts means that the resource would not serve during that restart.
	Interrupts bool
	// IsOwn means that something of the resource's own, other than its spec, has changed.
	IsOwn bool
}

// Step is a resource's place in the rollout. The zero Step applies the change, and takes no part in the rollout.
type Step struct {
	// reason is that of the condition PlatformRollout, or "" if the resource is not to have the condition.
	reason string
	// readErr says why the turns could not be read.
	readErr error
}

// Waits reports whether the running pod template has to be kept.
func (s Step) Waits() bool {
	return s.reason == common.ReasonWaitingForTurn || s.reason == common.ReasonWaitingUntilLast
}

// decide returns the next Step of a resource, whose status is that of the last pass. It calls hasTurn only for a
// resource that takes part in the rollout.
func decide(resource reconciler.Object, change Change, hasTurn func() bool) Step {
	if common.IsPaused(resource) || slices.ContainsFunc(change.Workloads, isPaused) {
		return Step{}
	}
	generation := resource.GetGeneration()
	last := meta.FindStatusCondition(resource.CommonStatus().Conditions, common.ConditionPlatformRollout)
	isUnedited := last != nil && last.ObservedGeneration == generation && !change.IsOwn
	state := conditions.Read(resource.CommonStatus(), generation)
	podsAreReady := !slices.ContainsFunc(change.Workloads, isUnready)

	switch {
	case isUnedited && last.Reason == common.ReasonRestarting:
		// A further change, such as the revert of a bad one, is applied in the same turn.
		return Step{reason: common.ReasonRestarting}
	case !change.Restarts && isUnedited && hasTurn():
		// The last pass applied the change, and its status was not stored.
		return Step{reason: common.ReasonRestarting}
	case !change.Restarts, state.IsStalled(), last == nil && !podsAreReady:
		// The change may be what mends a broken resource, and that resource would hold a turn for good.
		return Step{}
	case !hasTurn():
		return waiting(change)
	case state.IsReady() && podsAreReady:
		return Step{reason: common.ReasonRestarting}
	}
	// The resource has become unready while it waited, so its restart would say nothing about the change.
	return Step{}
}

func waiting(change Change) Step {
	if change.Interrupts {
		return Step{reason: common.ReasonWaitingUntilLast}
	}
	return Step{reason: common.ReasonWaitingForTurn}
}

func isPaused(workload client.Object) bool { return common.IsPaused(workload) }

func isUnready(workload client.Object) bool { return !health.Of(workload, health.Evidence{}).IsReady() }

// Report sets or removes the condition PlatformRollout, after the resource's objects were applied. rolledOut means that
// all pods have the applied template and are ready, which ends a turn.
func (s Step) Report(resource reconciler.Object, rolledOut bool) {
	if s.reason == "" || rolledOut && !s.Waits() {
		Leave(resource)
		return
	}
	conditions.SetBool(resource.CommonStatus(), resource.GetGeneration(), common.ConditionPlatformRollout, true, s.State())
}

// Leave takes a resource out of the rollout, as when its own spec cannot be applied.
func Leave(resource reconciler.Object) {
	meta.RemoveStatusCondition(&resource.CommonStatus().Conditions, common.ConditionPlatformRollout)
}

// State says in words what the resource waits for.
func (s Step) State() conditions.State {
	const cause = "a change of the Platform or an upgrade of Kingpost"
	if !s.Waits() {
		return conditions.Ready(s.reason, "the pods restart for %s", cause)
	}
	state := conditions.Ready(s.reason,
		"%s restarts the pods when it is their turn, or with the next change to them, whichever comes first", cause)
	if s.readErr != nil {
		state.Message += "; cannot read the turns: " + s.readErr.Error()
	}
	return state
}

// ID returns the name of a resource in the Platform's status.rollout.turns.
func ID(kind string, resource metav1.Object) string {
	return kind + "/" + resource.GetNamespace() + "/" + resource.GetName()
}
