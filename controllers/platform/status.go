package platform

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"kingpost.io/kingpost/apis/common"
	platformv1 "kingpost.io/kingpost/apis/platform/v1alpha1"
	"kingpost.io/kingpost/pkg/component"
	"kingpost.io/kingpost/pkg/conditions"
)

// componentStatus is what the Platform's status will say about one component.
type componentStatus struct {
	name         string
	state        conditions.State
	phase        platformv1.Phase
	installation platformv1.Installation
	// shared is nil unless the component has a shared service.
	shared *platformv1.SharedService
	// extraConditions are the internal resource's conditions other than Ready, Reconciling and Stalled.
	extraConditions []metav1.Condition
	// controllerIsCurrent means that the component's controller has rolled out with the present settings and release.
	controllerIsCurrent bool
	// leftRunning counts the users' resources of a Removed component.
	leftRunning int32
}

// componentStatusOf reads a component's status from its internal resource, which is nil if the component has none.
// image is the image that this release installs.
func componentStatusOf(name string, internal component.Resource, image string) componentStatus {
	if internal == nil {
		removed := conditions.Ready(platformv1.ReasonRemoved, "removed")
		return componentStatus{name: name, state: removed, phase: platformv1.PhaseRemoved}
	}
	reported := internal.ComponentStatus()
	s := componentStatus{
		name:         name,
		state:        conditions.Read(&reported.Status, internal.GetGeneration()),
		installation: reported.Installation,
		shared:       reported.Shared,
	}
	s.controllerIsCurrent = reported.ControllerGeneration == internal.GetGeneration() && reported.ObservedImage == image
	if reported.ObservedImage != image && reported.ObservedImage != "" {
		s.state = conditions.Reconciling(common.ReasonNotObserved, "has not reported on the new release")
	}
	for _, c := range reported.Conditions {
		if !conditions.IsStandard(c.Type) {
			s.extraConditions = append(s.extraConditions, c)
		}
	}
	switch {
	case internal.GetDeletionTimestamp() != nil:
		s.phase = platformv1.PhaseTerminating
		s.state = conditions.Reconciling(common.ReasonTerminating,
			"its internal resource is being deleted, and is held by the finalizers %v", internal.GetFinalizers())
	case s.state.IsStalled():
		s.phase = platformv1.PhaseFailed
	case internal.Settings().ManagementState == platformv1.Removed:
		s.phase = platformv1.PhaseTerminating
		s.state = conditions.Reconciling(common.ReasonTerminating, "being removed")
	case s.state.IsReady():
		s.phase = platformv1.PhaseReady
	case reported.Version == "", reported.Phase == platformv1.PhaseInstalling:
		s.phase = platformv1.PhaseInstalling
	default:
		s.phase = platformv1.PhaseUpdating
	}
	return s
}

// setLeftRunning records how many users' resources of each kind a Removed component has left running, and whether its
// shared service is among them.
func (s *componentStatus) setLeftRunning(operands componentOperands) {
	var perKind []string
	for _, kind := range slices.Sorted(maps.Keys(operands.counts)) {
		s.leftRunning += operands.counts[kind]
		perKind = append(perKind, fmt.Sprintf("%s: %d", kind, operands.counts[kind]))
	}
	if s.leftRunning > 0 {
		s.state.Message += fmt.Sprintf("; users' resources are left running, unmanaged (%s)", strings.Join(perKind, ", "))
	}

	if s.shared == nil {
		return
	}
	s.shared = s.shared.DeepCopy()
	s.shared.LeftRunning = true
	s.state.Message += ", among them " + s.shared.Describe() + " with its data"
}

// setWriteError records that the component's internal resource could not be written. The component is stalled if a
// retry cannot help.
func (s *componentStatus) setWriteError(err error) {
	if apierrors.IsForbidden(err) || apierrors.IsInvalid(err) {
		s.state = conditions.Stalled(platformv1.ReasonNotPassedOn, "%v", err)
		s.phase = platformv1.PhaseFailed
		return
	}
	s.state = conditions.Reconciling(platformv1.ReasonNotPassedOn, "%v", err)
	s.phase = platformv1.PhaseUpdating
}

// writeTo writes the component's summary and its conditions to the Platform's status. The type of each condition is
// prefixed with the kind of the internal resource, as in RouterReady. Other conditions with that prefix are removed.
func (s *componentStatus) writeTo(p *platformv1.Platform, kind string, summary *platformv1.ComponentSummary) {
	*summary = platformv1.ComponentSummary{
		Phase:        s.phase,
		Message:      s.state.Message,
		LeftRunning:  s.leftRunning,
		Shared:       s.shared,
		Installation: s.installation,
	}
	status := &p.Status.Status
	conditions.SetBool(status, p.Generation, readyConditionType(kind), s.state.IsReady(), s.state)
	written := []string{readyConditionType(kind)}
	for _, c := range s.extraConditions {
		why := conditions.State{Reason: c.Reason, Message: c.Message}
		conditions.SetBool(status, p.Generation, kind+c.Type, c.Status == metav1.ConditionTrue, why)
		written = append(written, kind+c.Type)
	}
	status.Conditions = slices.DeleteFunc(status.Conditions, func(c metav1.Condition) bool {
		return strings.HasPrefix(c.Type, kind) && !slices.Contains(written, c.Type)
	})
}

func readyConditionType(kind string) string { return kind + "Ready" }

// specWasPassedOn reports whether an earlier reconcile wrote the Platform's current spec to the internal resource of
// the given kind.
func specWasPassedOn(p *platformv1.Platform, kind string) bool {
	ready := meta.FindStatusCondition(p.Status.Conditions, readyConditionType(kind))
	return ready != nil && ready.ObservedGeneration == p.Generation && ready.Reason != platformv1.ReasonNotPassedOn
}

// mayHaveObjects reports whether a component may still have objects in the cluster. Those objects outlive an internal
// resource that is deleted by hand, so pruning them then takes a new internal resource.
func mayHaveObjects(summary *platformv1.ComponentSummary) bool {
	phase := summary.Phase
	return phase != "" && phase != platformv1.PhaseRemoved && phase != platformv1.PhaseTerminating
}

// platformState sums up the components. Its message names every component that is not ready, the stalled ones first,
// and gives each component's own message unchanged.
func platformState(statuses []componentStatus) conditions.State {
	var unready []conditions.State
	var readyNames []string
	for _, s := range statuses {
		switch {
		case !s.state.IsReady():
			unready = append(unready, s.state.About(s.name))
		case s.phase != platformv1.PhaseRemoved:
			readyNames = append(readyNames, s.name)
		}
	}
	switch {
	case len(unready) > 0:
		slices.SortStableFunc(unready, func(a, b conditions.State) int { return cmp.Compare(b.Level, a.Level) })
		worst := unready[0]
		for _, next := range unready[1:] {
			worst.Message += "; " + next.Message
		}
		return worst
	case len(readyNames) == 0:
		return conditions.Ready(platformv1.ReasonAllRemoved,
			"every component is Removed; set spec.components.<name>.managementState to Managed to install one")
	default:
		return conditions.Ready(platformv1.ReasonComponentsReady, "ready: %s", strings.Join(readyNames, ", "))
	}
}

// setPhase records the Platform's phase and the release's image in status.
func (r *platformReconciler) setPhase(p *platformv1.Platform, state conditions.State) {
	p.Status.ObservedImage = r.image
	installing := slices.ContainsFunc(r.components, func(c component.Component) bool {
		return c.Summary(&p.Status.Components).Phase == platformv1.PhaseInstalling
	})
	switch {
	case p.DeletionTimestamp != nil:
		p.Status.Phase = platformv1.PhaseTerminating
	case state.IsReady():
		p.Status.Phase = platformv1.PhaseReady
	case state.IsStalled():
		p.Status.Phase = platformv1.PhaseFailed
	case installing:
		p.Status.Phase = platformv1.PhaseInstalling
	default:
		p.Status.Phase = platformv1.PhaseUpdating
	}
}
