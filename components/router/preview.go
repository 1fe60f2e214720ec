package router

import (
	"context"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	routerv1 "kingpost.io/kingpost/apis/router/v1alpha1"
	"kingpost.io/kingpost/components/router/internal/blueprint"
	"kingpost.io/kingpost/internal/preview"
	"kingpost.io/kingpost/pkg/apply"
	"kingpost.io/kingpost/pkg/conditions"
	"kingpost.io/kingpost/pkg/loop"
)

func previewRouters(ctx context.Context, cluster *preview.Cluster, own preview.Process) error {
	engine, err := apply.NewUncachedEngine(cluster, managedBy, &routerv1.SemanticRouter{}, switchable...)
	if err != nil {
		return err
	}
	c := controller{engine: engine, site: own.Site, ipv6: isIPv6(own.Env)}
	return preview.Each(ctx, cluster, &routerv1.SemanticRouterList{}, func(r *routerv1.SemanticRouter) error {
		pods := func() (*appsv1.Deployment, error) {
			return apply.Get(ctx, engine, r, &appsv1.Deployment{ObjectMeta: metav1.ObjectMeta{Namespace: r.Namespace, Name: r.Name}})
		}
		before, err := pods()
		if err != nil {
			return err
		}
		var last blueprint.Plan
		c.planned = func(plan blueprint.Plan) { last = plan }
		stored := r.DeepCopy()
		err = preview.Converge(ctx, cluster, r, func(ctx context.Context, r *routerv1.SemanticRouter) (loop.Outcome, error) {
			return c.sync(ctx, r, cluster.Finder(ctx))
		})
		for _, idle := range last.Idle {
			cluster.Report(stored, conditions.Reconciling("SettingsIdle", "%s", idle))
		}
		if err != nil || before == nil || own.Replaces == "" {
			return err
		}
		note, asked := last.Ports.UpgradeNote(r, blueprint.Selector(r)), r.Spec.NetworkPolicy
		if note != "" && own.UpgradesFrom("0.1") && asked.From == nil && ptr.Deref(asked.Enabled, true) {
			cluster.Say(r, conditions.Ready("Upgrade", "%s", note))
		}
		after, err := pods()
		if after != nil {
			noteUpgrade(cluster, r, before, after)
		}
		return err
	})
}

// noteUpgrade says how an upgrade changes a router, from its Deployment before and after.
func noteUpgrade(cluster *preview.Cluster, r *routerv1.SemanticRouter, before, after *appsv1.Deployment) {
	if equality.Semantic.DeepEqual(before.Spec.Template, after.Spec.Template) || ptr.Deref(after.Spec.Replicas, 1) == 0 {
		return
	}
	mountsClaim := func(d *appsv1.Deployment) bool {
		return slices.ContainsFunc(d.Spec.Template.Spec.Volumes, func(v corev1.Volume) bool { return v.PersistentVolumeClaim != nil })
	}
	if mountsClaim(before) && !mountsClaim(after) {
		cluster.Say(r, conditions.Ready("Upgrade", "loads no model, so its pods no longer mount a claim; "+
			"the claim %s is kept, and can be deleted", blueprint.ClaimName(r)))
	}
	how := "each new pod is ready before an old one stops"
	if after.Spec.Strategy.Type == appsv1.RecreateDeploymentStrategyType {
		how = "it does not answer until the new pod is ready"
	}
	cluster.Say(r, conditions.Ready("Upgrade", "the upgrade replaces its pods; %s", how))
}
