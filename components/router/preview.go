package router

import (
	"context"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"kingpost.io/kingpost/apis/common"
	routerv1 "kingpost.io/kingpost/apis/router/v1alpha1"
	"kingpost.io/kingpost/components/router/internal/resources"
	"kingpost.io/kingpost/pkg/apply"
	"kingpost.io/kingpost/pkg/conditions"
	"kingpost.io/kingpost/pkg/dryrun"
	"kingpost.io/kingpost/pkg/reconciler"
)

func previewRouters(ctx context.Context, cluster *dryrun.Cluster, own dryrun.Process) error {
	engine, err := apply.NewUncachedEngine(cluster, managedBy, "", &routerv1.SemanticRouter{}, switchable...)
	if err != nil {
		return err
	}
	c := controller{engine: engine, site: own.Config, ipv6: isIPv6(own.Env)}
	return dryrun.Each(ctx, cluster, &routerv1.SemanticRouterList{}, func(r *routerv1.SemanticRouter) error {
		pods := func() (*appsv1.Deployment, error) {
			return apply.Get(ctx, engine, r, &appsv1.Deployment{ObjectMeta: metav1.ObjectMeta{Namespace: r.Namespace, Name: r.Name}})
		}
		before, err := pods()
		if err != nil {
			return err
		}
		var last resources.Plan
		c.planned = func(plan resources.Plan) { last = plan }
		stored := r.DeepCopy()
		err = dryrun.Converge(ctx, cluster, r, func(ctx context.Context, r *routerv1.SemanticRouter) (reconciler.Outcome, error) {
			return c.sync(ctx, r, cluster.Finder(ctx))
		})
		for _, idle := range last.Idle {
			cluster.Report(stored, conditions.Reconciling(common.ReasonSettingsIdle, "%s", idle))
		}
		if err != nil || before == nil || own.Replaces == "" {
			return err
		}
		note, asked := last.Ports.UpgradeNote(r, resources.Selector(r)), r.Spec.NetworkPolicy
		if note != "" && own.UpgradesFrom("0.1") && asked.From == nil && ptr.Deref(asked.Enabled, true) {
			cluster.Say(r, conditions.Ready(common.ReasonUpgrade, "%s", note))
		}
		after, err := pods()
		if after != nil {
			noteUpgrade(cluster, r, before, after)
		}
		return err
	})
}

// noteUpgrade says how an upgrade changes a router, from its Deployment before and after.
func noteUpgrade(cluster *dryrun.Cluster, r *routerv1.SemanticRouter, before, after *appsv1.Deployment) {
	if equality.Semantic.DeepEqual(before.Spec.Template, after.Spec.Template) || ptr.Deref(after.Spec.Replicas, 1) == 0 {
		return
	}
	mountsClaim := func(d *appsv1.Deployment) bool {
		return slices.ContainsFunc(d.Spec.Template.Spec.Volumes, func(v corev1.Volume) bool { return v.PersistentVolumeClaim != nil })
	}
	if mountsClaim(before) && !mountsClaim(after) {
		cluster.Say(r, conditions.Ready(common.ReasonUpgrade, "loads no model, so its pods no longer mount a claim; "+
			"the claim %s is kept, and can be deleted", resources.ClaimName(r)))
	}
	how := "each new pod is ready before an old one stops"
	if after.Spec.Strategy.Type == appsv1.RecreateDeploymentStrategyType {
		how = "it does not answer until the new pod is ready"
	}
	cluster.Say(r, conditions.Ready(common.ReasonUpgrade, "the upgrade replaces its pods; %s", how))
}
