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
	"kingpost.io/kingpost/pkg/lookup"
	"kingpost.io/kingpost/pkg/optionalapi"
	"kingpost.io/kingpost/pkg/reconciler"
	"kingpost.io/kingpost/pkg/rollout"
	"kingpost.io/kingpost/pkg/watch"
)

// managedBy is the value of the label app.kubernetes.io/managed-by on a router's objects.
const managedBy = "kingpost"

// switchableKinds are the kinds of object that a router has only while some feature is on.
var switchableKinds = []schema.GroupVersionKind{
	corev1.SchemeGroupVersion.WithKind("Secret"),
	corev1.SchemeGroupVersion.WithKind("ServiceAccount"),
	autoscalingv2.SchemeGroupVersion.WithKind("HorizontalPodAutoscaler"),
	policyv1.SchemeGroupVersion.WithKind("PodDisruptionBudget"),
	networkingv1.SchemeGroupVersion.WithKind("Ingress"),
	networkingv1.SchemeGroupVersion.WithKind("NetworkPolicy"),
	optionalapi.Route,
	optionalapi.HTTPRoute,
	optionalapi.ServiceMonitor,
}

// setup registers the controllers of routers, pools and routes with the manager.
func setup(ctx context.Context, mgr manager.Manager, env component.Environment) error {
	cache, err := apply.NewCache(ctx, mgr, managedBy, "")
	if err != nil {
		return err
	}
	engine, err := apply.NewEngine(mgr, cache, &routerv1.SemanticRouter{}, switchableKinds...)
	if err != nil {
		return err
	}
	dynamicClient, err := dynamic.NewForConfigAndClient(mgr.GetConfig(), mgr.GetHTTPClient())
	if err != nil {
		return err
	}
	c := controller{
		engine:        engine,
		references:    watch.NewReferences(ctx, dynamicClient),
		turns:         rollout.NewTurns(ctx, dynamicClient, engine.OwnerKind()),
		keys:          keyStore{engine: engine, writer: mgr.GetClient(), apiReader: mgr.GetAPIReader()},
		image:         env.Image,
		clusterConfig: env.Config,
		ipv6:          isIPv6(clusterconfig.OwnEnvironment()),
	}
	if err := setupRuleSources(ctx, mgr); err != nil {
		return err
	}
	return reconciler.Loop[*routerv1.SemanticRouter]{
		Name:     "semanticrouter",
		New:      func() *routerv1.SemanticRouter { return &routerv1.SemanticRouter{} },
		Converge: c.reconcile,
		SetPhase: setPhase,
		Warnings: []string{common.ConditionExposed},
		Gone:     c.references.Forget,
	}.Register(ctx, mgr, engine, c.references, c.turns)
}

// isIPv6 reports whether the cluster's primary address family is IPv6, judging by the API server's address.
func isIPv6(env clusterconfig.Environment) bool {
	return strings.Contains(env["KUBERNETES_SERVICE_HOST"], ":")
}

// controller reconciles SemanticRouters.
type controller struct {
	engine *apply.Engine
	// references watches the objects that the specs name. It is nil in a preview.
	references *watch.References
	// turns says when a change of the Platform may restart a router. It is nil in a preview.
	turns *rollout.Turns
	keys  keyStore
	// image is Kingpost's own image.
	image         string
	clusterConfig clusterconfig.Config
	ipv6          bool
	// onApply, if set, is called with each plan that is applied.
	onApply func(resources.Plan)
}

// reconcile syncs a router, and watches every object that the sync looks up.
func (c controller) reconcile(ctx context.Context, r *routerv1.SemanticRouter) (reconciler.Outcome, error) {
	isServed := func(kind schema.GroupVersionKind) (bool, error) { return c.engine.Serves(ctx, r, kind) }
	finder := c.references.Begin(ctx, client.ObjectKeyFromObject(r), isServed)
	defer finder.End()

	outcome, err := c.sync(ctx, r, finder)
	// The sync may stop before it applies the claim. If the spec says to retain the claim, remove its owner reference
	// anyway, or the claim would be deleted with the SemanticRouter.
	if !resources.DeletesClaim(r) {
		err = errors.Join(err, c.engine.Disown(ctx, r, claimKey(r)))
	}
	return outcome, err
}

// sync brings a router's objects in line with its spec, and fills in r.Status.
func (c controller) sync(
	ctx context.Context, r *routerv1.SemanticRouter, finder lookup.FallibleFinder,
) (reconciler.Outcome, error) {
	// Observe what exists.
	finder = lookup.Limited(finder)
	inputs, readErr := c.readInputs(ctx, r, finder)
	pods, podsErr := c.readPods(ctx, r, inputs.Deployment)
	inputs.HasKeylessPods = resources.HasKeylessPods(pods)

	// Decide what should exist. Build looks up further objects, so the finder's error is known only afterwards.
	plan, specErr := resources.Build(r, inputs)
	if err := errors.Join(readErr, podsErr, finder.Err()); err != nil {
		return reconciler.Outcome{}, err
	}
	r.Status.Models = servedModels(pods)
	if specErr != nil {
		// Apply nothing, so that the pods of the last valid spec keep serving.
		reportRefusedSources(r, inputs, specErr)
		rollout.Leave(r)
		return reconciler.Outcome{State: reportInvalidSpec(r, plan, inputs.Deployment, specErr)}, nil
	}

	// Act. Keys are generated only for a valid spec, and the pods' file has to be built anew with them.
	hasNewKeys, err := c.keys.complete(ctx, r, inputs.GeneratedKeys)
	if hasNewKeys {
		plan, err = resources.Build(r, inputs)
	}
	if err != nil {
		return reconciler.Outcome{}, err
	}
	turn, err := c.decideTurn(ctx, r, inputs, plan)
	if err != nil {
		return reconciler.Outcome{}, err
	}
	plan = turn.plan
	applied, applyErr := c.engine.Sync(ctx, r, turn.objects(), ignoredFields(plan)...)
	if c.onApply != nil {
		c.onApply(plan)
	}

	// Report, unless an error left nothing reliable to report.
	c.reportTurn(r, turn, applied)
	reportAppliedSources(r, inputs.Sources, plan, applied)
	observed := observe(r, finder, applied)
	observed.pods = pods
	err = errors.Join(applyErr, finder.Err())
	if finder.Err() != nil || applyErr != nil && applied.State.IsReady() {
		return reconciler.Outcome{}, err
	}
	retryAfter := reconciler.Soonest(applied.RetryAfter, turn.step.RetryAfter)
	return reconciler.Outcome{State: report(r, plan, applied, observed), RetryAfter: retryAfter}, err
}

// readInputs gathers what resources.Build needs beside the SemanticRouter.
func (c controller) readInputs(
	ctx context.Context, r *routerv1.SemanticRouter, finder lookup.Finder,
) (resources.Inputs, error) {
	deployment, deploymentErr := apply.Get(ctx, c.engine, r, deploymentKey(r))
	claim, claimErr := apply.Get(ctx, c.engine, r, claimKey(r))
	return resources.Inputs{
		KingpostImage: c.image,
		GeneratedKeys: c.keys.find(r, finder),
		ClusterConfig: c.clusterConfig,
		IPv6:          c.ipv6,
		Finder:        finder,
		Sources:       resources.FindSources(r, finder),
		Deployment:    deployment,
		Claim:         claim,
	}, errors.Join(deploymentErr, claimErr)
}

// ignoredFields returns the fields of the plan's objects that others set.
func ignoredFields(plan resources.Plan) []apply.IgnoredField {
	var ignored []apply.IgnoredField
	if plan.Scale.ExternalAutoscaler != nil {
		ignored = append(ignored, apply.IgnoredField{Kind: "Deployment", Pointer: "/spec/replicas"})
	}
	for _, name := range plan.KeySecrets {
		ignored = append(ignored, apply.IgnoredField{Kind: "Secret", Name: name, Pointer: "/data"})
	}
	return ignored
}

// deploymentKey returns an empty Deployment with the namespace and name of the router's Deployment.
func deploymentKey(r *routerv1.SemanticRouter) *appsv1.Deployment {
	return &appsv1.Deployment{ObjectMeta: metav1.ObjectMeta{Namespace: r.Namespace, Name: r.Name}}
}

// claimKey returns an empty claim with the namespace and name of the router's claim for models.
func claimKey(r *routerv1.SemanticRouter) *corev1.PersistentVolumeClaim {
	return &corev1.PersistentVolumeClaim{
		ObjectMeta: metav1.ObjectMeta{Namespace: r.Namespace, Name: resources.ClaimName(r)},
	}
}
