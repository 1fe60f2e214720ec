package router

import (
	"context"

	appsv1 "k8s.io/api/apps/v1"
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	"sigs.k8s.io/controller-runtime/pkg/manager"

	routerv1 "kingpost.io/kingpost/apis/router/v1alpha1"
	"kingpost.io/kingpost/pkg/apply"
	"kingpost.io/kingpost/pkg/conditions"
	"kingpost.io/kingpost/pkg/loop"
	"kingpost.io/kingpost/pkg/site"
)

func setup(ctx context.Context, mgr manager.Manager, s site.Site) error {
	cache, err := apply.NewCache(ctx, mgr, "kingpost", "")
	if err != nil {
		return err
	}
	engine, err := apply.NewEngine(mgr, cache, &routerv1.SemanticRouter{}, autoscalingv2.SchemeGroupVersion.WithKind("HorizontalPodAutoscaler"))
	if err != nil {
		return err
	}
	return loop.Loop[*routerv1.SemanticRouter]{
		Name:     "semanticrouter",
		New:      func() *routerv1.SemanticRouter { return &routerv1.SemanticRouter{} },
		Converge: controller{engine, s}.converge,
		SetPhase: setPhase,
	}.Register(ctx, mgr, engine)
}

type controller struct {
	engine *apply.Engine
	site   site.Site
}

func (c controller) converge(ctx context.Context, r *routerv1.SemanticRouter) (loop.Outcome, error) {
	live, err := apply.Get(ctx, c.engine, r, &appsv1.Deployment{ObjectMeta: metadata(r, r.Name)})
	if err != nil {
		return loop.Outcome{}, err
	}
	objects, err := objectsFor(r, c.site, movingToClaim(r, live))
	if err != nil {
		return loop.Outcome{State: conditions.Stalled("InvalidSpec", "%v", err)}, nil
	}
	seen, err := c.engine.Sync(ctx, r, objects)
	if err != nil && seen.State.IsReady() {
		return loop.Outcome{}, err // Nothing was observed.
	}
	return loop.Outcome{State: report(r, seen), RetryAfter: seen.RetryAfter}, err
}
