package officer

import (
	"errors"
	"fmt"
	"strings"

	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/utils/ptr"

	"kingpost.io/kingpost/apis/common"
	officerv1 "kingpost.io/kingpost/apis/officer/v1alpha1"
	"kingpost.io/kingpost/components/officer/internal/attribution"
	"kingpost.io/kingpost/components/officer/internal/meter"
	"kingpost.io/kingpost/components/officer/internal/paths"
	"kingpost.io/kingpost/components/officer/internal/selection"
	"kingpost.io/kingpost/pkg/conditions"
	"kingpost.io/kingpost/pkg/printable"
)

// observation holds everything that the status of one UrlPerformance is computed from.
type observation struct {
	// own is the measurement that the UrlPerformance asks for.
	own *selection.Measurement
	coverage
	// kindServed says whether the cluster serves the kind of the named target.
	kindServed  bool
	logProblems []string

	// These fields sum up the meter's status of the measured targets.
	paths        int
	rulesTooSlow bool
	ambiguity    string
}

// add adds the status of a measured target. Of several ambiguous targets, the first one is named.
func (o *observation) add(target attribution.Ref, s meter.Status) {
	o.paths += s.Paths
	o.rulesTooSlow = o.rulesTooSlow || s.RulesTooSlow
	if o.ambiguity != "" || s.Ambiguity == "" {
		return
	}
	o.ambiguity = s.Ambiguity
	if o.own.Selector != nil {
		o.ambiguity = "for " + nameOf(target, o.own) + ", " + s.Ambiguity
	}
}

// nameOf names a target in messages. It leaves out the namespace if that is the resource's own.
func nameOf(target attribution.Ref, m *selection.Measurement) string {
	if target.Namespace != m.Resource.Namespace {
		return printable.Text(target.String())
	}
	return printable.Text(target.Kind + " " + target.Name)
}

// subject says what the UrlPerformance measures.
func (o observation) subject() string {
	if o.own.Selector == nil {
		return nameOf(o.own.Target, o.own)
	}
	subject := countRoutes(len(o.measured))
	if left := o.existing - len(o.measured); left > 0 {
		subject += fmt.Sprintf(", and leaving %d to other UrlPerformances", left)
	}
	return subject
}

func countRoutes(n int) string {
	if n == 1 {
		return "1 route"
	}
	return fmt.Sprint(n, " routes")
}

// writeStatus sets the counts and the conditions that only a UrlPerformance has. It returns the state from which the
// reconciler sets the standard conditions.
func writeStatus(u *officerv1.UrlPerformance, o observation) conditions.State {
	u.Status.MeasuredTargets = int32(len(o.measured))
	u.Status.MonitoredPaths = int32(o.paths)
	setCondition(u, officerv1.ConditionTargetExists, targetState(o))
	setCondition(u, officerv1.ConditionRouterNamesUnique, routerNamesState(o))
	setCondition(u, officerv1.ConditionConfigGenerated, rulesState(o.own))
	setCondition(u, officerv1.ConditionRulesKeepUp, ruleSpeedState(o))
	setCondition(u, officerv1.ConditionReadingLogs, logsState(o.logProblems))

	state := readyState(u, o)
	pauseEffect := ""
	if common.IsPaused(u) {
		pauseEffect = "status.appliedSpec stays in effect"
		if !equality.Semantic.DeepEqual(o.own.AppliedSpec, &u.Spec) {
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
	case o.own.SpecErr != nil:
		return rulesState(o.own)
	case !ptr.Deref(u.Spec.Enabled, true):
		return conditions.Ready(officerv1.ReasonDisabled, "switched off by spec.enabled")
	case !o.own.Allowed:
		return crossNamespaceState(o.own)
	case o.existing == 0 && o.own.Selector != nil:
		// A selector is meant to come before its routes, so it is ready without them.
		return conditions.Ready(common.ReasonReady, "%s", targetState(o).Message)
	case o.existing == 0:
		return targetState(o)
	case o.rival != nil:
		return conflictState(o.own, o.rival)
	}

	// The admin configures the log sources. A problem with them needs no change to this resource, so it stays ready.
	if logs := logsState(o.logProblems); !logs.IsReady() {
		return conditions.Ready(common.ReasonReady, "set to measure %s, but %s", o.subject(), logs.Message)
	}
	for _, state := range []conditions.State{ruleSpeedState(o), routerNamesState(o)} {
		if !state.IsReady() {
			return conditions.Ready(common.ReasonReady, "measuring %s, but %s", o.subject(), state.Message)
		}
	}
	return conditions.Ready(common.ReasonReady, "measuring %s", o.subject())
}

// targetState returns the state of the TargetExists condition.
func targetState(o observation) conditions.State {
	switch {
	case !o.own.Allowed || o.own.Target.Kind == attribution.Router:
		// A namespace that may not refer to the target must not learn whether it exists. Of a Router that is not known.
		return conditions.State{}
	case o.own.Namespaces != nil && o.existing == 0:
		return conditions.Reconciling(officerv1.ReasonNoneSelected, "the selected namespaces have no route to measure yet")
	case o.own.Selector != nil && o.existing == 0:
		return conditions.Reconciling(officerv1.ReasonNoneSelected, "spec.targetSelector matches no route")
	case o.own.Selector != nil:
		return conditions.Ready(officerv1.ReasonFound, "spec.targetSelector matches %s", countRoutes(o.existing))
	case o.existing > 0:
		return conditions.Ready(officerv1.ReasonFound, "%s exists", o.subject())
	case !o.kindServed:
		return conditions.Reconciling(officerv1.ReasonNotFound,
			"spec.targetRef.kind: the cluster does not serve the kind %s", o.own.Target.Kind)
	}
	return conditions.Reconciling(officerv1.ReasonNotFound,
		"spec.targetRef.name: %s does not exist", o.subject())
}

// routerNamesState returns the state of the RouterNamesUnique condition.
func routerNamesState(o observation) conditions.State {
	switch {
	case len(o.measured) == 0:
		return conditions.State{}
	case o.ambiguity != "":
		return conditions.Reconciling(officerv1.ReasonAmbiguous, "%s", o.ambiguity)
	}
	return conditions.Ready(officerv1.ReasonUnique, "no other object is known to share a router name with the target")
}

// rulesState returns the state of the ConfigGenerated condition.
func rulesState(own *selection.Measurement) conditions.State {
	if own.SpecErr == nil {
		return conditions.Ready(officerv1.ReasonGenerated, "the rules are valid")
	}
	message := printable.Text(own.SpecErr.Error())
	if own.IsEnabled() {
		message += "; the last good spec, in status.appliedSpec, stays in effect"
	}
	if _, ok := errors.AsType[paths.RegexError](own.SpecErr); ok {
		return conditions.Stalled(officerv1.ReasonInvalidRegex, "%s", message)
	}
	return conditions.Stalled(officerv1.ReasonInvalidSpec, "%s", message)
}

// ruleSpeedState returns the state of the RulesKeepUp condition.
func ruleSpeedState(o observation) conditions.State {
	switch {
	case len(o.measured) == 0:
		return conditions.State{}
	case o.rulesTooSlow:
		return conditions.Reconciling(officerv1.ReasonRulesTooSlow, "the namespace's regular expressions are too slow "+
			"for its traffic, so some requests were not measured; requests_lost_total counts them")
	}
	return conditions.Ready(officerv1.ReasonKeepingUp, "no request was lost to slow rules within the window")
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
func conflictState(own, active *selection.Measurement) conditions.State {
	older := "the older UrlPerformance " + active.Resource.Name
	if active.Resource.Namespace != own.Resource.Namespace {
		older = "an older UrlPerformance in another namespace"
	}
	return conditions.Stalled(officerv1.ReasonConflict, "%s is already measured by %s", nameOf(own.Target, own), older)
}

// crossNamespaceState says that the UrlPerformance may not refer to a target in another namespace.
func crossNamespaceState(own *selection.Measurement) conditions.State {
	field := "targetRef.namespace"
	switch {
	case own.Namespaces != nil:
		field = "namespaceSelector"
	case own.Target.Kind == attribution.Router:
		field = "targetRef.kind"
	}
	return conditions.Stalled(officerv1.ReasonCrossNamespace,
		"spec.%s: the Platform's traefikOfficer.crossNamespaceFrom does not list %s", field, own.Resource.Namespace)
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
