package router

import (
	"context"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
	"sigs.k8s.io/controller-runtime/pkg/source"

	"kingpost.io/kingpost/apis/common"
	routerv1 "kingpost.io/kingpost/apis/router/v1alpha1"
	"kingpost.io/kingpost/components/router/internal/routerconfig"
	"kingpost.io/kingpost/pkg/conditions"
	"kingpost.io/kingpost/pkg/reconciler"
)

// The controllers of pools and routes only report. The router's controller does the work, and says in each router's
// status.ruleSources how far it has come.

// ruleSourceIndex finds the cached routers that name a pool or a route.
const ruleSourceIndex = "ruleSource"

func indexValue(s routerv1.RuleSource) string { return s.Kind + "/" + s.Name }

// setupRuleSources registers the controllers of IntelligentPools and IntelligentRoutes with the manager.
func setupRuleSources(ctx context.Context, mgr manager.Manager) error {
	err := mgr.GetFieldIndexer().IndexField(ctx, &routerv1.SemanticRouter{}, ruleSourceIndex, indexValues)
	if err != nil {
		return err
	}
	err = registerSourceLoop(ctx, mgr, routerv1.KindIntelligentPool, describePool,
		func() *routerv1.IntelligentPool { return &routerv1.IntelligentPool{} })
	if err != nil {
		return err
	}
	return registerSourceLoop(ctx, mgr, routerv1.KindIntelligentRoute, describeRoute,
		func() *routerv1.IntelligentRoute { return &routerv1.IntelligentRoute{} })
}

func indexValues(obj client.Object) []string {
	var values []string
	if r, isRouter := obj.(*routerv1.SemanticRouter); isRouter && r.DeletionTimestamp == nil {
		for _, s := range r.Spec.RuleSources() {
			values = append(values, indexValue(s))
		}
	}
	return values
}

// registerSourceLoop registers the controller of one kind. describe fills in the kind's own status fields, and returns
// the error that the resource has in any router.
func registerSourceLoop[T reconciler.Object](
	ctx context.Context, mgr manager.Manager, kind string, describe func(T) error, newObject func() T,
) error {
	converge := func(ctx context.Context, obj T) (reconciler.Outcome, error) {
		name := routerv1.RuleSource{Kind: kind, Name: obj.GetName()}
		var routers routerv1.SemanticRouterList
		err := mgr.GetCache().List(ctx, &routers, client.InNamespace(obj.GetNamespace()),
			client.MatchingFields{ruleSourceIndex: indexValue(name)}, client.UnsafeDisableDeepCopy)
		if err != nil {
			return reconciler.Outcome{}, err
		}
		return reportSource(obj, name, describe(obj), routers.Items), nil
	}
	namedBy := func(_ context.Context, r *routerv1.SemanticRouter) []reconcile.Request {
		var requests []reconcile.Request
		for _, s := range r.Spec.RuleSources() {
			if s.Kind == kind {
				key := client.ObjectKey{Namespace: r.Namespace, Name: s.Name}
				requests = append(requests, reconcile.Request{NamespacedName: key})
			}
		}
		return requests
	}
	routers := source.Kind(mgr.GetCache(), &routerv1.SemanticRouter{}, handler.TypedEnqueueRequestsFromMapFunc(namedBy))
	return reconciler.Loop[T]{
		Name:     strings.ToLower(kind),
		New:      newObject,
		Converge: converge,
		SetPhase: func(T, conditions.State) {}, // These kinds have no phase.
	}.Register(ctx, mgr, routers)
}

func describePool(pool *routerv1.IntelligentPool) error {
	pool.Status.ModelCount = int32(len(pool.Spec.Models))
	return routerconfig.CheckPool(pool)
}

func describeRoute(route *routerv1.IntelligentRoute) error {
	signals := route.Spec.Signals
	route.Status.Statistics = &routerv1.RouteStatistics{
		Decisions:  int32(len(route.Spec.Decisions)),
		Keywords:   int32(len(signals.Keywords)),
		Embeddings: int32(len(signals.Embeddings)),
		Domains:    int32(len(signals.Domains)),
	}
	return routerconfig.CheckRoute(route)
}

// validityState is stalled if there is an error, and zero if there is none.
func validityState(specErr error) conditions.State {
	if specErr != nil {
		return conditions.Stalled(common.ReasonInvalidSpec, "%v", specErr)
	}
	return conditions.State{}
}

// reportSource sets the condition SettingsInEffect of a pool or a route, and returns its outcome. routers are those
// that name it, and are not changed.
func reportSource(
	obj reconciler.Object, name routerv1.RuleSource, specErr error, routers []routerv1.SemanticRouter,
) reconciler.Outcome {
	slices.SortFunc(routers, func(a, b routerv1.SemanticRouter) int { return strings.Compare(a.Name, b.Name) })
	outcome := reconciler.Outcome{State: validityState(specErr)}
	var serving, idle []string
	isApplied := false
	for i := range routers {
		r := &routers[i]
		status := statusIn(r, name, obj)
		state := stateIn(r, status, obj.GetGeneration())
		outcome.State = outcome.State.Worst(state)
		if state.IsReady() {
			serving = append(serving, state.Message)
		} else {
			outcome.LastProgress = later(outcome.LastProgress, reconciler.LastProgress(r))
		}
		if status.AppliedGeneration == obj.GetGeneration() {
			isApplied = true
			if status.IdleSettings != "" {
				idle = append(idle, "in SemanticRouter "+r.Name+": "+status.IdleSettings)
			}
		}
	}

	if isApplied {
		settings := settingsState(idle)
		conditions.SetBool(
			obj.CommonStatus(), obj.GetGeneration(), routerv1.ConditionSettingsInEffect, settings.IsReady(), settings)
	} else {
		meta.RemoveStatusCondition(&obj.CommonStatus().Conditions, routerv1.ConditionSettingsInEffect)
	}
	if outcome.State.IsReady() {
		outcome.State = readySourceState(serving, idle)
	}
	return outcome
}

func later(a, b time.Time) time.Time {
	if b.After(a) {
		return b
	}
	return a
}

// readySourceState returns the state of a valid pool or route that waits for no router.
func readySourceState(serving, idle []string) conditions.State {
	if len(serving) == 0 {
		return conditions.Ready(routerv1.ReasonUnused, "no SemanticRouter names it")
	}
	state := conditions.Ready(common.ReasonRolledOut, "%s", conditions.JoinItems(serving))
	if len(idle) > 0 {
		state.Message += "; some settings do nothing, see the condition " + routerv1.ConditionSettingsInEffect
	}
	return state
}

// stateIn returns the state of one generation of a pool or a route in one router.
func stateIn(r *routerv1.SemanticRouter, status routerv1.RuleSourceStatus, generation int64) conditions.State {
	router := "SemanticRouter " + r.Name
	routerState := conditions.Read(r.CommonStatus(), r.Generation)
	isObserved := status.ObservedGeneration == generation
	switch {
	case isObserved && status.Problem != "":
		return conditions.Stalled(common.ReasonInvalidSpec, "%s refuses it: %s", router, status.Problem)
	case status.ServingGeneration == generation && r.Status.Replicas == 0:
		return conditions.Ready(common.ReasonRolledOut, "%s has this generation, but no pod", router)
	case status.ServingGeneration == generation:
		return conditions.Ready(common.ReasonRolledOut, "%s serves this generation", router)
	case !isObserved:
		return conditions.Reconciling(common.ReasonNotObserved, "%s has not read this generation yet", router)
	case common.IsPaused(r):
		return conditions.Reconciling(common.ReasonPaused, "%s is paused, and does not serve this generation", router)
	case routerState.IsStalled():
		return conditions.Stalled(routerv1.ReasonRouterStalled,
			"%s has not rolled out this generation, and is stalled: %s", router, routerState.Message)
	}
	return conditions.Reconciling(common.ReasonRollingOut,
		"%s has not rolled out this generation yet: %s", router, routerState.Message)
}
