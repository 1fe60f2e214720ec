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

const reasonNotPassedOn = "NotPassedOn"

// standing is how one component stands, as far as its internal resource tells.
type standing struct {
	name         string
	state        conditions.State
	phase        platformv1.Phase
	installation platformv1.Installation
	notes        []metav1.Condition
	// leftRunning counts the users' resources of a removed component, unless uncounted.
	leftRunning int32
	uncounted   bool
}

func standingOf(name string, internal component.Resource, image string) standing {
	if internal == nil {
		return standing{name: name, state: conditions.Ready(platformv1.ReasonRemoved, "removed"), phase: platformv1.PhaseRemoved}
	}
	status := internal.ComponentStatus()
	s := standing{name: name, state: conditions.Read(&status.Status, internal.GetGeneration()), installation: status.Installation}
	if status.ObservedImage != image && status.ObservedImage != "" {
		s.state = conditions.Reconciling(common.ReasonNotObserved, "has not reported on the new release")
	}
	for _, c := range status.Conditions {
		if !conditions.IsStandard(c.Type) {
			s.notes = append(s.notes, c)
		}
	}
	switch {
	case internal.GetDeletionTimestamp() != nil:
		s.phase = platformv1.PhaseTerminating
		s.state = conditions.Reconciling(common.ReasonTerminating, "its internal resource is being deleted, and is held by the finalizers %v", internal.GetFinalizers())
	case s.state.IsStalled():
		s.phase = platformv1.PhaseFailed
	case internal.Settings().ManagementState == platformv1.Removed:
		s.phase, s.state = platformv1.PhaseTerminating, conditions.Reconciling(common.ReasonTerminating, "being removed")
	case s.state.IsReady():
		s.phase = platformv1.PhaseReady
	case status.Version == "":
		s.phase = platformv1.PhaseInstalling
	default:
		s.phase = platformv1.PhaseUpdating
	}
	return s
}

// leaving adds what a removed component has left running, by kind.
func (s standing) leaving(counts map[string]int32, err error) standing {
	var words []string
	for _, kind := range slices.Sorted(maps.Keys(counts)) {
		s.leftRunning += counts[kind]
		words = append(words, fmt.Sprintf("%s: %d", kind, counts[kind]))
	}
	if s.uncounted = err != nil; s.uncounted {
		s.state.Message += fmt.Sprintf("; cannot count what is left running: %v", err)
	} else if s.leftRunning > 0 {
		s.state.Message += fmt.Sprintf("; users' resources are left running, unmanaged (%s)", strings.Join(words, ", "))
	}
	return s
}

// failed is the standing of a component whose internal resource could not be written.
func failed(s standing, err error) standing {
	s.state, s.phase = conditions.Reconciling(reasonNotPassedOn, "%v", err), platformv1.PhaseUpdating
	if apierrors.IsForbidden(err) || apierrors.IsInvalid(err) {
		s.state.Level, s.phase = conditions.LevelStalled, platformv1.PhaseFailed
	}
	return s
}

// passedOn reports whether an earlier pass wrote the Platform's current spec to the internal resource of a kind.
func passedOn(p *platformv1.Platform, kind string) bool {
	c := meta.FindStatusCondition(p.Status.Conditions, kind+"Ready")
	return c != nil && c.ObservedGeneration == p.Generation && c.Reason != reasonNotPassedOn
}

// wasInstalled reports whether a component may have objects. They outlive an internal resource that is deleted by
// hand, so removing them then takes a new one.
func wasInstalled(summary *platformv1.ComponentSummary) bool {
	return summary.Phase != "" && summary.Phase != platformv1.PhaseRemoved && summary.Phase != platformv1.PhaseTerminating
}

// record writes the component's summary, and its conditions under the prefix kind.
func (s standing) record(p *platformv1.Platform, kind string, summary *platformv1.ComponentSummary) {
	*summary = platformv1.ComponentSummary{Phase: s.phase, Message: s.state.Message, LeftRunning: s.leftRunning, Installation: s.installation}
	current := []string{kind + "Ready"}
	conditions.Flag(&p.Status.Status, p.Generation, current[0], s.state.IsReady(), s.state)
	for _, note := range s.notes {
		current = append(current, kind+note.Type)
		conditions.Flag(&p.Status.Status, p.Generation, kind+note.Type, note.Status == metav1.ConditionTrue,
			conditions.State{Reason: note.Reason, Message: note.Message})
	}
	p.Status.Conditions = slices.DeleteFunc(p.Status.Conditions, func(c metav1.Condition) bool {
		return strings.HasPrefix(c.Type, kind) && !slices.Contains(current, c.Type)
	})
}

// sum names every component that holds the platform back, the stalled ones first, each with its own cause unchanged.
func sum(standings []standing) conditions.State {
	var blockers []conditions.State
	var ready []string
	for _, s := range standings {
		switch {
		case !s.state.IsReady():
			blockers = append(blockers, s.state.In(s.name))
		case s.phase != platformv1.PhaseRemoved:
			ready = append(ready, s.name)
		}
	}
	switch {
	case len(blockers) > 0:
		slices.SortStableFunc(blockers, func(a, b conditions.State) int { return cmp.Compare(b.Level, a.Level) })
		worst := blockers[0]
		for _, next := range blockers[1:] {
			worst.Message += "; " + next.Message
		}
		return worst
	case len(ready) == 0:
		return conditions.Ready(platformv1.ReasonAllRemoved, "every component is Removed; set spec.components.<name>.managementState to Managed to install one")
	}
	return conditions.Ready(platformv1.ReasonComponentsReady, "ready: %s", strings.Join(ready, ", "))
}

func (f *fanOut) setPhase(p *platformv1.Platform, state conditions.State) {
	p.Status.ObservedImage = f.image
	installing := slices.ContainsFunc(f.components, func(c component.Component) bool {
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
