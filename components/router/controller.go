package router

import (
	"context"
	"errors"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	policyv1 "k8s.io/api/policy/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/dynamic"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/manager"

	"kingpost.io/kingpost/apis/common"
	routerv1 "kingpost.io/kingpost/apis/router/v1alpha1"
	"kingpost.io/kingpost/components/router/internal/resources"
	"kingpost.io/kingpost/pkg/apply"
	"kingpost.io/kingpost/pkg/clusterconfig"
	"kingpost.io/kingpost/pkg/component"
	"kingpost.io/kingpost/pkg/conditions"
	"kingpost.io/kingpost/pkg/lookup"
	"kingpost.io/kingpost/pkg/optionalapi"
	"kingpost.io/kingpost/pkg/reconciler"
	"kingpost.io/kingpost/pkg/watch"
)

const managedBy = "kingpost"

// switchable are the kinds of which a router may have no object.
var switchable = []schema.GroupVersionKind{
	corev1.SchemeGroupVersion.WithKind("Secret"), corev1.SchemeGroupVersion.WithKind("ServiceAccount"),
	autoscalingv2.SchemeGroupVersion.WithKind("HorizontalPodAutoscaler"), policyv1.SchemeGroupVersion.WithKind("PodDisruptionBudget"),
	networkingv1.SchemeGroupVersion.WithKind("Ingress"), networkingv1.SchemeGroupVersion.WithKind("NetworkPolicy"),
	optionalapi.Route, optionalapi.HTTPRoute, optionalapi.ServiceMonitor,
}

func setup(ctx context.Context, mgr manager.Manager, env component.Environment) error {
	s := env.Config
	cache, err := apply.NewCache(ctx, mgr, managedBy, "")
	if err != nil {
		return err
	}
	engine, err := apply.NewEngine(mgr, cache, &routerv1.SemanticRouter{}, switchable...)
	if err != nil {
		return err
	}
	anyKind, err := dynamic.NewForConfigAndClient(mgr.GetConfig(), mgr.GetHTTPClient())
	if err != nil {
		return err
	}
	c := controller{engine: engine, references: watch.NewReferences(ctx, anyKind), site: s, ipv6: isIPv6(clusterconfig.OwnEnvironment())}
	return reconciler.Loop[*routerv1.SemanticRouter]{
		Name:     "semanticrouter",
		New:      func() *routerv1.SemanticRouter { return &routerv1.SemanticRouter{} },
		Converge: c.converge,
		SetPhase: setPhase,
		Warnings: []string{common.ConditionExposed},
		Gone:     c.references.Forget,
	}.Register(ctx, mgr, engine, c.references)
}

func isIPv6(env clusterconfig.Environment) bool {
	return strings.Contains(env["KUBERNETES_SERVICE_HOST"], ":")
}

type controller struct {
	engine     *apply.Engine
	references *watch.References
	site       clusterconfig.Config
	ipv6       bool
	// planned is optional. It is called with each plan that is applied.
	planned func(resources.Plan)
}

func (c controller) converge(ctx context.Context, r *routerv1.SemanticRouter) (reconciler.Outcome, error) {
	finder := c.references.Begin(ctx, client.ObjectKeyFromObject(r), func(kind schema.GroupVersionKind) (bool, error) { return c.engine.Serves(ctx, r, kind) })
	defer finder.End()
	outcome, err := c.sync(ctx, r, finder)
	// A pass may not get as far as the claim, and must still not leave it to be deleted unasked.
	if !resources.DeletesClaim(r) {
		err = errors.Join(err, c.engine.Disown(ctx, r, claimOf(r)))
	}
	return outcome, err
}

func claimOf(r *routerv1.SemanticRouter) *corev1.PersistentVolumeClaim {
	return &corev1.PersistentVolumeClaim{ObjectMeta: metav1.ObjectMeta{Namespace: r.Namespace, Name: resources.ClaimName(r)}}
}

func (c controller) sync(ctx context.Context, r *routerv1.SemanticRouter, finder lookup.Fallible) (reconciler.Outcome, error) {
	finder = lookup.Limited(finder)
	around := resources.Surroundings{Site: c.site, IPv6: c.ipv6, Finder: finder}
	var deploymentErr, claimErr error
	around.Deployment, deploymentErr = apply.Get(ctx, c.engine, r, &appsv1.Deployment{ObjectMeta: metav1.ObjectMeta{Namespace: r.Namespace, Name: r.Name}})
	around.Claim, claimErr = apply.Get(ctx, c.engine, r, claimOf(r))

	plan, mistake := resources.Draw(r, around)
	if err := errors.Join(deploymentErr, claimErr, finder.Err()); err != nil {
		return reconciler.Outcome{}, err
	}
	if mistake != nil { // Nothing is changed, so the last good pods keep serving.
		state := conditions.Stalled(common.ReasonInvalidSpec, "%v", mistake)
		reportRefusal(r, plan, around.Deployment, state)
		return reconciler.Outcome{State: state}, nil
	}

	var ignored []apply.Field
	if plan.Scale.Foreign != nil {
		ignored = append(ignored, apply.Field{Kind: "Deployment", Pointer: "/spec/replicas"})
	}
	seen, err := c.engine.Sync(ctx, r, plan.Objects, ignored...)
	if c.planned != nil {
		c.planned(plan)
	}
	beyond := observe(r, finder, seen)
	if err = errors.Join(err, finder.Err()); err != nil && (seen.State.IsReady() || finder.Err() != nil) {
		return reconciler.Outcome{}, err // Nothing was observed.
	}
	return reconciler.Outcome{State: report(r, plan, seen, beyond), RetryAfter: seen.RetryAfter}, err
}
