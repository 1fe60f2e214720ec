package officer

import (
	"strings"

	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/utils/ptr"

	"kingpost.io/kingpost/apis/common"
	officerv1 "kingpost.io/kingpost/apis/officer/v1alpha1"
	"kingpost.io/kingpost/components/officer/internal/meter"
	"kingpost.io/kingpost/components/officer/internal/printable"
	"kingpost.io/kingpost/pkg/conditions"
)

// observation holds everything that the status of one UrlPerformance is computed from.
type observation struct {
	// own is the measurement that the UrlPerformance asks for.
	own *measurement
	// active is the measurement that the meter runs for the same target, or nil. It may be another UrlPerformance's.
	active *measurement
	// target is what the meter knows about the target.
	target meter.Status
	// kindServed says whether the cluster serves the target's kind.
	kindServed  bool
	logProblems []string
}

// isMeasuring reports whether the UrlPerformance is the one that measures its target.
func (o observation) isMeasuring() bool {
	return o.active != nil && o.active.resource == o.own.resource
}

// writeStatus sets status.monitoredPaths and the conditions that only a UrlPerformance has. It returns the state from
// which the reconciler sets the standard conditions.
func writeStatus(u *officerv1.UrlPerformance, o observation) conditions.State {
	u.Status.MonitoredPaths = 0
	if o.isMeasuring() {
		u.Status.MonitoredPaths = int32(o.target.Paths)
	}
	setCondition(u, officerv1.ConditionTargetExists, targetState(o))
	setCondition(u, officerv1.ConditionRouterNamesUnique, routerNamesState(o))
	setCondition(u, officerv1.ConditionConfigGenerated, rulesState(o.own))
	setCondition(u, officerv1.ConditionReadingLogs, logsState(o.logProblems))

	state := readyState(u, o)
	pauseEffect := ""
	if common.IsPaused(u) {
		pauseEffect = "status.appliedSpec stays in effect"
		if !equality.Semantic.DeepEqual(o.own.appliedSpec, &u.Spec) {
			state = conditions.HeldByPause()
		}
	}
	conditions.SetPaused(&u.Status.Status, u.Generation, pauseEffect)
	return state
}

// setCondition sets a condition, or removes it if state is the zero State.
func setCondition(u *officerv1.UrlPerformance, conditionType string, state conditions.State) {
	if state == (conditions.State{}) {
		meta.RemoveStatusCondition(&u.Status.Conditions, conditionType)
		return
	}
	conditions.SetBool(&u.Status.Status, u.Generation, conditionType, state.IsReady(), state)
}

// readyState returns the state of the Ready condition, which names the most important problem.
func readyState(u *officerv1.UrlPerformance, o observation) conditions.State {
	switch {
	case o.own.specErr != nil:
		return rulesState(o.own)
	case !ptr.Deref(u.Spec.Enabled, true):
		return conditions.Ready(officerv1.ReasonDisabled, "switched off by spec.enabled")
	case !o.own.allowed:
		return crossNamespaceState(u)
	case !o.target.Exists:
		return targetState(o)
	case o.active != nil && !o.isMeasuring():
		return conflictState(o.own, o.active)
	}

	target := o.own.targetName()
	// The admin configures the log sources. A problem with them needs no change to this resource, so it stays ready.
	if logs := logsState(o.logProblems); !logs.IsReady() {
		return conditions.Ready(common.ReasonReady, "set to measure %s, but %s", target, logs.Message)
	}
	if names := routerNamesState(o); !names.IsReady() {
		return conditions.Ready(common.ReasonReady, "measuring %s, but %s", target, names.Message)
	}
	return conditions.Ready(common.ReasonReady, "measuring %s", target)
}

// targetState returns the state of the TargetExists condition.
func targetState(o observation) conditions.State {
	switch {
	case !o.own.allowed:
		// A namespace that may not refer to the target must not learn whether the target exists.
		return conditions.State{}
	case o.target.Exists:
		return conditions.Ready(officerv1.ReasonFound, "%s exists", o.own.targetName())
	case !o.kindServed:
		return conditions.Reconciling(officerv1.ReasonNotFound,
			"spec.targetRef.kind: the cluster does not serve the kind %s", o.own.target.Kind)
	}
	return conditions.Reconciling(officerv1.ReasonNotFound,
		"spec.targetRef.name: %s does not exist", o.own.targetName())
}

// routerNamesState returns the state of the RouterNamesUnique condition.
func routerNamesState(o observation) conditions.State {
	switch {
	case !o.isMeasuring():
		return conditions.State{}
	case o.target.Ambiguity != "":
		return conditions.Reconciling(officerv1.ReasonAmbiguous, "%s", o.target.Ambiguity)
	}
	return conditions.Ready(officerv1.ReasonUnique, "no other object is known to share a router name with the target")
}

// rulesState returns the state of the ConfigGenerated condition.
func rulesState(own *measurement) conditions.State {
	if own.specErr == nil {
		return conditions.Ready(officerv1.ReasonGenerated, "the rules are valid")
	}
	message := printable.Text(own.specErr.Error())
	if own.enabled {
		message += "; the last good spec, in status.appliedSpec, stays in effect"
	}
	return conditions.Stalled(officerv1.ReasonInvalidRegex, "%s", message)
}

// logsState returns the state of the ReadingLogs condition.
func logsState(problems []string) conditions.State {
	if len(problems) > 0 {
		return conditions.Reconciling(officerv1.ReasonNotReading, "%s", strings.Join(problems, "; "))
	}
	return conditions.Ready(officerv1.ReasonReading, "the log of every source is being read")
}

// conflictState says that an older UrlPerformance measures the target. It names the older one only if both are in the
// same namespace.
func conflictState(own, active *measurement) conditions.State {
	older := "the older UrlPerformance " + active.resource.Name
	if active.resource.Namespace != own.resource.Namespace {
		older = "an older UrlPerformance in another namespace"
	}
	return conditions.Stalled(officerv1.ReasonConflict, "%s is already measured by %s", own.targetName(), older)
}

// crossNamespaceState says that the UrlPerformance may not refer to a target in another namespace.
func crossNamespaceState(u *officerv1.UrlPerformance) conditions.State {
	return conditions.Stalled(officerv1.ReasonCrossNamespace,
		"spec.targetRef.namespace: the Platform's traefikOfficer.crossNamespaceFrom does not list %s", u.Namespace)
}

// setPhase sets status.phase from the state of the Ready condition.
func setPhase(u *officerv1.UrlPerformance, state conditions.State) {
	switch {
	case state.Reason == officerv1.ReasonDisabled:
		u.Status.Phase = officerv1.PhaseDisabled
	case state.IsReady():
		u.Status.Phase = officerv1.PhaseActive
	case state.IsStalled() || state.Reason == officerv1.ReasonNotFound:
		u.Status.Phase = officerv1.PhaseError
	default:
		u.Status.Phase = officerv1.PhasePending
	}
}
