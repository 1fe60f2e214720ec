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

// turn is what a router applies in this pass, given its place in the rollout of the Platform's settings.
type turn struct {
	step rollout.Step
	// plan has the running pods' mirrors and pull secrets while the router waits.
	plan resources.Plan
	// holdsDeployment means that the plan's Deployment is not applied.
	holdsDeployment bool
}

// decideTurn returns the turn for a router whose plan has the Platform's present settings.
func (c controller) decideTurn(
	ctx context.Context, r *routerv1.SemanticRouter, inputs resources.Inputs, plan resources.Plan,
) (turn, error) {
	live := inputs.Deployment
	if live == nil || c.turns == nil {
		return turn{plan: plan}, nil
	}
	change := rollout.Change{
		Workloads:  []client.Object{live},
		Interrupts: plan.Deployment.Spec.Strategy.Type == appsv1.RecreateDeploymentStrategyType,
		IsEdited:   hasOwnChange(r, plan),
	}
	waiting := turn{plan: plan}
	if !hasPlannedPods(live, plan) && ptr.Deref(live.Spec.Replicas, 1) > 0 {
		var err error
		if waiting, err = c.planWait(ctx, r, inputs, change.IsEdited); err != nil {
			return turn{}, err
		}
		change.Restarts = waiting.holdsDeployment || !hasPlannedPods(waiting.plan.Deployment, plan)
	}
	waiting.step = c.turns.Decide(ctx, r, change)
	if waiting.step.Waits() {
		return waiting, nil
	}
	return turn{step: waiting.step, plan: plan}, nil
}

// planWait returns what a router would apply while it waits. Its own change, or the repair of its Deployment, cannot
// wait. It is applied with the images that run, since a new mirror may be the very one that has failed elsewhere.
func (c controller) planWait(
	ctx context.Context, r *routerv1.SemanticRouter, inputs resources.Inputs, isEdited bool,
) (turn, error) {
	inputs.ClusterConfig = inputs.ClusterConfig.WithImageSettings(r.Status.ImageSettings)
	plan, err := resources.Build(r, inputs)
	if err != nil || isEdited {
		return turn{plan: plan}, err
	}
	drifted, err := c.engine.HasDrifted(ctx, r, plan.Deployment, plan.Objects, ignoredFields(plan)...)
	return turn{plan: plan, holdsDeployment: !drifted}, err
}

// hasOwnChange reports whether the router's spec, or an object that it names, has changed since it was last applied.
func hasOwnChange(r *routerv1.SemanticRouter, plan resources.Plan) bool {
	if r.Status.InputsHash == "" {
		return r.Status.ObservedGeneration != r.Generation
	}
	return r.Status.InputsHash != plan.InputsHash
}

// objects returns the objects for the apply engine.
func (t turn) objects() []client.Object {
	if !t.holdsDeployment {
		return t.plan.Objects
	}
	objects := slices.Clone(t.plan.Objects)
	objects[slices.Index(objects, client.Object(t.plan.Deployment))] = apply.Held(t.plan.Deployment)
	return objects
}

// reportTurn records the router's place in the rollout, and what its pod template was built from.
func (c controller) reportTurn(r *routerv1.SemanticRouter, t turn, applied apply.Result) {
	outcome := rollout.Applied{Objects: applied.State}
	for _, live := range apply.Find[*appsv1.Deployment](applied) {
		outcome.Workloads, outcome.HasTemplate = []client.Object{live}, hasPlannedPods(live, t.plan)
	}
	if outcome.HasTemplate || t.holdsDeployment {
		r.Status.InputsHash = t.plan.InputsHash
	}
	if outcome.HasTemplate && !t.step.Waits() {
		r.Status.ImageSettings = c.clusterConfig.ImageSettings()
	}
	t.step.Report(r, outcome)
}
