package officer

import (
	"context"

	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/api/meta"

	"kingpost.io/kingpost/apis/common"
	officerv1 "kingpost.io/kingpost/apis/officer/v1alpha1"
	"kingpost.io/kingpost/pkg/conditions"
	"kingpost.io/kingpost/pkg/loop"
)

const (
	conditionTargetExists = "TargetExists"
	conditionReadingLogs  = "ReadingLogs"
	reasonDisabled        = "Disabled"
	reasonNotFound        = "NotFound"
)

type controller struct {
	targets *targets
	// logProblem says why some log is not being read, or "".
	logProblem func() string
}

func (c *controller) converge(ctx context.Context, u *officerv1.UrlPerformance) (loop.Outcome, error) {
	held := ""
	if common.IsPaused(u) {
		held = "status.appliedSpec stays in effect"
	} else {
		u.Status.AppliedSpec = u.Spec.DeepCopy()
	}
	conditions.SetPaused(&u.Status.Status, u.Generation, held)
	outcome, err := c.measure(ctx, u)
	if !equality.Semantic.DeepEqual(u.Status.AppliedSpec, &u.Spec) {
		outcome.State = conditions.HeldByPause()
	}
	return outcome, err
}

func (c *controller) measure(ctx context.Context, u *officerv1.UrlPerformance) (loop.Outcome, error) {
	logs := conditions.Ready("Reading", "the log of every source is being read")
	if problem := c.logProblem(); problem != "" {
		logs = conditions.Reconciling("NotReading", "%s", problem)
	}
	conditions.Flag(&u.Status.Status, u.Generation, conditionReadingLogs, logs.IsReady(), logs)

	target := targetOf(u)
	if target.Namespace != u.Namespace {
		// Not even whether the target exists is this namespace's to know.
		meta.RemoveStatusCondition(&u.Status.Conditions, conditionTargetExists)
		return loop.Outcome{State: conditions.Stalled("CrossNamespace",
			"spec.targetRef.namespace: a target must be in this resource's own namespace, %s", u.Namespace)}, nil
	}
	claims, err := c.targets.sync(ctx, target)
	if err != nil {
		return loop.Outcome{}, err
	}
	exists := conditions.Ready("Found", "Ingress %s exists", target.Name)
	if !claims.exists {
		exists = conditions.Reconciling(reasonNotFound, "spec.targetRef.name: Ingress %s does not exist", target.Name)
	}
	conditions.Flag(&u.Status.Status, u.Generation, conditionTargetExists, claims.exists, exists)
	return loop.Outcome{State: verdict(u, claims, exists, logs)}, nil
}

func verdict(u *officerv1.UrlPerformance, claims claims, exists, logs conditions.State) conditions.State {
	name := targetOf(u).Name
	switch {
	case !isEnabled(u):
		return conditions.Ready(reasonDisabled, "switched off by spec.enabled")
	case !claims.exists:
		return exists
	case claims.holder != nil && claims.holder.UID != u.UID:
		return conditions.Stalled("Conflict", "Ingress %s is already measured by the older UrlPerformance %s", name, claims.holder.Name)
	case !logs.IsReady():
		// The sources are the admin's, and nothing about this resource needs to change.
		return conditions.Ready("Ready", "set to measure Ingress %s, but %s", name, logs.Message)
	}
	return conditions.Ready("Ready", "measuring Ingress %s", name)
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
