package officer

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"kingpost.io/kingpost/apis/common"
	officerv1 "kingpost.io/kingpost/apis/officer/v1alpha1"
	"kingpost.io/kingpost/components/officer/internal/printable"
	"kingpost.io/kingpost/pkg/conditions"
	"kingpost.io/kingpost/pkg/reconciler"
)

const (
	conditionTargetExists = "TargetExists"
	conditionConfig       = "ConfigGenerated"
	conditionReadingLogs  = "ReadingLogs"
	conditionUnique       = "RouterNamesUnique"
	reasonDisabled        = "Disabled"
	reasonNotFound        = "NotFound"
)

type controller struct {
	targets *targets
	routes  *routes
	logs    *logs
}

// run reads the logs once it knows whom their lines belong to, and follows the routing kinds.
func (c *controller) run(ctx context.Context) error {
	var reading sync.WaitGroup
	defer reading.Wait()
	start := sync.OnceFunc(func() { reading.Go(func() { c.logs.run(ctx) }) })
	for {
		var retry <-chan time.Time
		unlisted, err := c.routes.refresh(ctx), c.targets.load(ctx)
		if err == nil { // One kind's failure is no reason to miss the requests of the others.
			start()
		}
		if err = errors.Join(append(slices.Collect(maps.Values(unlisted)), err)...); err != nil && ctx.Err() == nil {
			log.FromContext(ctx).Error(err, "Cannot read the routing objects")
			retry = time.After(5 * time.Second)
		}
		select {
		case <-ctx.Done():
			return nil
		case <-retry:
		case <-c.routes.stale:
		}
	}
}

func (c *controller) converge(ctx context.Context, u *officerv1.UrlPerformance) (reconciler.Outcome, error) {
	unlisted := c.routes.refresh(ctx)
	if err := c.targets.load(ctx); err != nil {
		return reconciler.Outcome{}, err
	}
	own, holder := c.targets.set(u)
	u.Status.AppliedSpec = own.applied.DeepCopy()
	if kind := own.target.Kind; unlisted[kind] != nil && !c.targets.meter.Status(own.target).Exists {
		// The API server's answer may name any namespace's object.
		log.FromContext(ctx).Error(unlisted[kind], "Cannot read the routing objects")
		return reconciler.Outcome{}, fmt.Errorf("cannot list every %s; the officer's log has the cause", kind)
	}
	if last := meta.FindStatusCondition(u.Status.Conditions, conditionReadingLogs); last != nil {
		c.logs.settle(ctx, last.Message)
	}
	state, held := c.report(u, own, holder), ""
	if common.IsPaused(u) {
		if held = "status.appliedSpec stays in effect"; !equality.Semantic.DeepEqual(own.applied, &u.Spec) {
			state = conditions.HeldByPause()
		}
	}
	conditions.SetPaused(&u.Status.Status, u.Generation, held)
	return reconciler.Outcome{State: state}, nil
}

// flag sets a condition, or removes it for a State with nothing to say.
func flag(u *officerv1.UrlPerformance, name string, state conditions.State) conditions.State {
	if state == (conditions.State{}) {
		meta.RemoveStatusCondition(&u.Status.Conditions, name)
	} else {
		conditions.Flag(&u.Status.Status, u.Generation, name, state.IsReady(), state)
	}
	return state
}

// report fills in the status, and returns the verdict.
func (c *controller) report(u *officerv1.UrlPerformance, own, holder *claim) conditions.State {
	seen, target := c.targets.meter.Status(own.target), own.targetName()
	measuring := holder != nil && holder.name == own.name
	var exists, unique conditions.State // Of a target that is not allowed, not even its existence is this namespace's to know.
	if own.allowed {
		exists = c.existence(own, target, seen.Exists)
	}
	if u.Status.MonitoredPaths = 0; measuring {
		u.Status.MonitoredPaths, unique = int32(seen.Paths), uniqueness(seen.Clash)
	}
	flag(u, conditionTargetExists, exists)
	flag(u, conditionUnique, unique)
	rules, logs := flag(u, conditionConfig, validity(own)), flag(u, conditionReadingLogs, reading(c.logs.problems()))

	switch {
	case !rules.IsReady():
		return rules
	case !ptr.Deref(u.Spec.Enabled, true):
		return conditions.Ready(reasonDisabled, "switched off by spec.enabled")
	case !own.allowed:
		return crossing(u)
	case !seen.Exists:
		return exists
	case holder != nil && !measuring:
		return conflict(own, holder)
	case !logs.IsReady(): // The sources are the admin's, and nothing about this resource needs to change.
		return conditions.Ready(common.ReasonReady, "set to measure %s, but %s", target, logs.Message)
	case !unique.IsReady():
		return conditions.Ready(common.ReasonReady, "measuring %s, but %s", target, unique.Message)
	}
	return conditions.Ready(common.ReasonReady, "measuring %s", target)
}

func (c *controller) existence(own *claim, target string, exists bool) conditions.State {
	switch {
	case exists:
		return conditions.Ready(officerv1.ReasonFound, "%s exists", target)
	case !c.routes.serves(own.target.Kind):
		return conditions.Reconciling(reasonNotFound, "spec.targetRef.kind: the cluster does not serve the kind %s", own.target.Kind)
	}
	return conditions.Reconciling(reasonNotFound, "spec.targetRef.name: %s does not exist", target)
}

func conflict(own, holder *claim) conditions.State {
	older := "the older UrlPerformance " + holder.name.Name
	if holder.name.Namespace != own.name.Namespace {
		older = "an older UrlPerformance in another namespace"
	}
	return conditions.Stalled(officerv1.ReasonConflict, "%s is already measured by %s", own.targetName(), older)
}

func crossing(u *officerv1.UrlPerformance) conditions.State {
	return conditions.Stalled(officerv1.ReasonCrossNamespace, "spec.targetRef.namespace: the Platform's traefikOfficer.crossNamespaceFrom does not list %s", u.Namespace)
}

func validity(own *claim) conditions.State {
	if own.invalid == nil {
		return conditions.Ready(officerv1.ReasonGenerated, "the rules are valid")
	}
	cause := printable.Text(own.invalid.Error())
	if own.enabled {
		cause += "; the last good spec, in status.appliedSpec, stays in effect"
	}
	return conditions.Stalled(officerv1.ReasonInvalidRegex, "%s", cause)
}

func uniqueness(clash string) conditions.State {
	if clash != "" {
		return conditions.Reconciling(officerv1.ReasonAmbiguous, "%s", clash)
	}
	return conditions.Ready(officerv1.ReasonUnique, "no other object is known to share a router name with the target")
}

func reading(problems []string) conditions.State {
	if len(problems) > 0 {
		return conditions.Reconciling(officerv1.ReasonNotReading, "%s", strings.Join(problems, "; "))
	}
	return conditions.Ready(officerv1.ReasonReading, "the log of every source is being read")
}

func setPhase(u *officerv1.UrlPerformance, state conditions.State) {
	switch {
	case state.Reason == reasonDisabled:
		u.Status.Phase = officerv1.PhaseDisabled
	case state.IsReady():
		u.Status.Phase = officerv1.PhaseActive
	case state.IsStalled() || state.Reason == reasonNotFound:
		u.Status.Phase = officerv1.PhaseError
	default:
		u.Status.Phase = officerv1.PhasePending
	}
}
