package router

import (
	"context"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	routerv1 "kingpost.io/kingpost/apis/router/v1alpha1"
	"kingpost.io/kingpost/components/router/internal/resources"
	"kingpost.io/kingpost/pkg/apply"
	"kingpost.io/kingpost/pkg/rollout"
)

// decideTurn says whether a router's new pod template has to wait for its turn. live is the Deployment, or nil.
func (c controller) decideTurn(
	ctx context.Context, r *routerv1.SemanticRouter, plan resources.Plan, live *appsv1.Deployment,
) (rollout.Step, error) {
	if live == nil || c.turns == nil {
		return rollout.Step{}, nil
	}
	change := rollout.Change{
		Workloads:  []client.Object{live},
		Interrupts: plan.Deployment.Spec.Strategy.Type == appsv1.RecreateDeploymentStrategyType,
		IsOwn:      hasOwnChange(r, plan),
	}
	if !change.IsOwn && !hasPlannedPods(live, plan) && ptr.Deref(live.Spec.Replicas, 1) > 0 {
		// The repair of the Deployment cannot wait, and it brings the new template.
		drifted, err := c.engine.HasDrifted(ctx, r, plan.Deployment, plan.Objects, ignoredFields(plan)...)
		if err != nil {
			return rollout.Step{}, err
		}
		change.Restarts = !drifted
	}
	return c.turns.Decide(ctx, r, change), nil
}

// hasOwnChange reports whether the router's spec, or an object that it names, has changed since it was last applied.
func hasOwnChange(r *routerv1.SemanticRouter, plan resources.Plan) bool {
	if r.Status.InputsHash == "" {
		return r.Status.ObservedGeneration != r.Generation
	}
	return r.Status.InputsHash != plan.InputsHash
}

// objectsFor returns the plan's objects, with the Deployment held back while the router waits for its turn.
func objectsFor(step rollout.Step, plan resources.Plan) []client.Object {
	if !step.Waits() {
		return plan.Objects
	}
	objects := slices.Clone(plan.Objects)
	objects[slices.Index(objects, client.Object(plan.Deployment))] = apply.Held(plan.Deployment)
	return objects
}

// reportTurn records the router's place in the rollout, and the inputs that its pod template has.
func reportTurn(r *routerv1.SemanticRouter, step rollout.Step, plan resources.Plan, applied apply.Result) {
	live := apply.Find[*appsv1.Deployment](applied)
	hasTemplate := len(live) > 0 && hasPlannedPods(live[0], plan)
	if hasTemplate || step.Waits() {
		r.Status.InputsHash = plan.InputsHash
	}
	step.Report(r, hasTemplate && applied.State.IsReady())
}
