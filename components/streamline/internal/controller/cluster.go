package controller

import (
	"context"
	"errors"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"kingpost.io/kingpost/components/streamline/internal/engine"
	"kingpost.io/kingpost/pkg/apply"
	"kingpost.io/kingpost/pkg/component"
	"kingpost.io/kingpost/pkg/lookup"
	"kingpost.io/kingpost/pkg/netpolicy"
	"kingpost.io/kingpost/pkg/reconciler"
	"kingpost.io/kingpost/pkg/rollout"
	"kingpost.io/kingpost/pkg/watch"
)

type clusterController struct {
	api      engine.API
	registry *clusterRegistry
	env      component.Environment
	// objects applies a cluster's objects. userObjects is needed only to mark the Secrets that are generated for users.
	objects, userObjects *apply.Engine
	// references watches the objects that a spec names. It is nil in a preview.
	references *watch.References
	// turns says when a change of the Platform may restart a cluster. It is nil in a preview.
	turns     *rollout.Turns
	isPreview bool
	// holdsNoTemplate is set only in a preview with assumed settings, whose differences would look like an upgrade.
	holdsNoTemplate bool
}

func (r *clusterController) reconcile(ctx context.Context, c *cluster) (reconciler.Outcome, error) {
	references := r.references.Begin(ctx, client.ObjectKeyFromObject(c), func(kind schema.GroupVersionKind) (bool, error) {
		return r.objects.Serves(ctx, c, kind)
	})
	defer references.End()
	finder := lookup.Limited(references)

	// Observe: the engine, the pods and the claims.
	refusal, err := r.chooseEngine(ctx, c, finder)
	if err != nil {
		return reconciler.Outcome{}, err
	}
	entry := r.registry.ensure(c)
	seen, err := r.observe(ctx, c, finder, entry, refusal)
	if err != nil {
		return reconciler.Outcome{}, err
	}

	// Decide: the number of pods, and whatever else the engine's objects depend on.
	plan := entry.supervisor.Plan(seen.Observed)

	// Act: write the Secrets and the objects, and then let the engine restart a broker and instruct its worker.
	applied, err := r.apply(ctx, seen, plan, entry)
	r.reportTurn(applied)
	reportObjects(applied)
	if err != nil && applied.Objects.IsReady() {
		return reconciler.Outcome{}, err // No object's state explains the error, so the error itself is reported.
	}
	if applied.StatefulSet != nil {
		netpolicy.InitExposed(&c.Status.Status, c.Generation)
	}
	outcome, operateErr := plan.Operate(ctx, r.api, applied.Applied)
	err = errors.Join(err, operateErr)

	// Report: the status, and what the topics and users need to know.
	retryAfter := reconciler.Soonest(applied.retryAfter, outcome.RetryAfter())
	if outcome.IsUndecided() {
		return reconciler.Outcome{Undecided: true, RetryAfter: retryAfter}, err
	}
	state, info := reportCluster(applied, outcome)
	r.registry.publish(ctx, c, entry, info)
	return reconciler.Outcome{State: state, RetryAfter: retryAfter}, err
}

// forget ends the watches and the worker of a cluster that has been deleted.
func (r *clusterController) forget(key client.ObjectKey) {
	r.references.Forget(key)
	r.registry.remove(key)
}
