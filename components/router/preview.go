package router

import (
	"cmp"
	"context"
	"fmt"

	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"kingpost.io/kingpost/apis/common"
	routerv1 "kingpost.io/kingpost/apis/router/v1alpha1"
	"kingpost.io/kingpost/components/router/internal/resources"
	"kingpost.io/kingpost/components/router/internal/routerconfig"
	"kingpost.io/kingpost/pkg/apply"
	"kingpost.io/kingpost/pkg/conditions"
	"kingpost.io/kingpost/pkg/dryrun"
	"kingpost.io/kingpost/pkg/reconciler"
)

// previewRouters runs the controller on every SemanticRouter of a dry-run cluster, for "kingpost render" and
// "kingpost plan". It reports the broken pools and routes too, even those that no router names.
func previewRouters(ctx context.Context, cluster *dryrun.Cluster, process dryrun.Process) error {
	engine, err := apply.NewUncachedEngine(cluster, managedBy, "", &routerv1.SemanticRouter{}, switchableKinds...)
	if err != nil {
		return err
	}
	if err := previewRuleSources(ctx, cluster); err != nil {
		return err
	}
	c := controller{
		engine:        engine,
		keys:          keyStore{engine: engine, previewKeys: map[client.ObjectKey][]byte{}},
		image:         process.Flag("image"),
		clusterConfig: process.Config,
		ipv6:          isIPv6(process.Env),
	}
	return dryrun.Each(ctx, cluster, &routerv1.SemanticRouterList{}, func(r *routerv1.SemanticRouter) error {
		return c.preview(ctx, cluster, process, r)
	})
}

// previewRuleSources reports the pools and routes that every router would refuse.
func previewRuleSources(ctx context.Context, cluster *dryrun.Cluster) error {
	err := dryrun.Each(ctx, cluster, &routerv1.IntelligentPoolList{}, func(pool *routerv1.IntelligentPool) error {
		cluster.Report(pool, validityState(routerconfig.CheckPool(pool)))
		return nil
	})
	if err != nil {
		return err
	}
	return dryrun.Each(ctx, cluster, &routerv1.IntelligentRouteList{}, func(route *routerv1.IntelligentRoute) error {
		cluster.Report(route, validityState(routerconfig.CheckRoute(route)))
		return nil
	})
}

// preview syncs one router as a dry run. It reports the settings that have no effect, and what an upgrade changes.
func (c controller) preview(
	ctx context.Context, cluster *dryrun.Cluster, process dryrun.Process, r *routerv1.SemanticRouter,
) error {
	before, err := apply.Get(ctx, c.engine, r, deploymentKey(r))
	if err != nil {
		return err
	}

	if process.IsAssumed {
		c.clusterConfig = c.clusterConfig.AssumedFor(r.Status.ImageSettings, r.Status.Inventory)
		c.image = cmp.Or(processorImage(before), c.image)
	}

	var lastPlan resources.Plan
	c.onApply = func(plan resources.Plan) { lastPlan = plan }
	stored := r.DeepCopy()
	sync := func(ctx context.Context, r *routerv1.SemanticRouter) (reconciler.Outcome, error) {
		return c.sync(ctx, r, cluster.Finder(ctx))
	}
	err = dryrun.Converge(ctx, cluster, r, sync)
	for _, setting := range lastPlan.IdleSettings {
		cluster.Report(stored, conditions.Reconciling(common.ReasonSettingsIdle, "%s", setting))
	}
	isUpgrade := before != nil && process.PreviousVersion != ""
	if err != nil || !isUpgrade {
		return err
	}

	policy := r.Spec.NetworkPolicy
	hasDefaultPolicy := policy.From == nil && ptr.Deref(policy.Enabled, true)
	policyNote := lastPlan.Ports.UpgradeNote(r, resources.Selector(r))
	if policyNote != "" && process.UpgradesFrom("0.1") && hasDefaultPolicy {
		cluster.AddFinding(r, conditions.Ready(common.ReasonUpgrade, "%s", policyNote))
	}
	after, err := apply.Get(ctx, c.engine, r, deploymentKey(r))
	if after != nil {
		for _, note := range upgradeNotes(r, before, after) {
			cluster.AddFinding(r, conditions.Ready(common.ReasonUpgrade, "%s", note))
		}
	}
	return err
}

// processorImage returns the image of the processor in a router's Deployment, or "". deployment may be nil.
func processorImage(deployment *appsv1.Deployment) string {
	for _, container := range ptr.Deref(deployment, appsv1.Deployment{}).Spec.Template.Spec.Containers {
		if container.Name == resources.ProcessorContainer {
			return container.Image
		}
	}
	return ""
}

// upgradeNotes describes what an upgrade does to a router's pods, given its Deployment before and after the upgrade.
func upgradeNotes(r *routerv1.SemanticRouter, before, after *appsv1.Deployment) []string {
	samePods := equality.Semantic.DeepEqual(before.Spec.Template, after.Spec.Template)
	if samePods || ptr.Deref(after.Spec.Replicas, 1) == 0 {
		return nil
	}
	var notes []string
	if containers := after.Spec.Template.Spec.Containers; len(containers) > len(before.Spec.Template.Spec.Containers) {
		added := containers[len(containers)-1]
		notes = append(notes, fmt.Sprintf("its pods get the container %s, so its namespace has to be able to pull %s, "+
			"and any quota needs room for that container", added.Name, added.Image))
	}
	if resources.MountsClaim(before) && !resources.MountsClaim(after) {
		notes = append(notes, "loads no model, so its pods no longer mount a claim; "+
			"the claim "+resources.ClaimName(r)+" is kept, and can be deleted")
	}
	if after.Spec.Strategy.Type == appsv1.RecreateDeploymentStrategyType {
		return append(notes, "the upgrade replaces its pods; it does not answer until the new pod is ready")
	}
	if before.Spec.Strategy.Type == appsv1.RecreateDeploymentStrategyType && resources.MountsClaim(after) {
		notes = append(notes, "a new pod now starts beside the old one, on the node that has their claim, "+
			"so that node needs room for both")
	}
	return append(notes, "the upgrade replaces its pods; each new pod is ready before an old one stops")
}
