package component

import (
	"context"

	"k8s.io/apimachinery/pkg/api/meta"
	"sigs.k8s.io/controller-runtime/pkg/client"

	platformv1 "kingpost.io/kingpost/apis/platform/v1alpha1"
	"kingpost.io/kingpost/pkg/apply"
	"kingpost.io/kingpost/pkg/clusterconfig"
	"kingpost.io/kingpost/pkg/component"
	"kingpost.io/kingpost/pkg/conditions"
	"kingpost.io/kingpost/pkg/dryrun"
	"kingpost.io/kingpost/pkg/lookup"
)

// Preview reconciles a component in a dry-run cluster, as the manager would. It does nothing for a component that has
// no internal resource.
func Preview(
	ctx context.Context, cluster *dryrun.Cluster, manager dryrun.Process, release Release, c component.Component,
) error {
	internal := c.New()
	err := cluster.Get(ctx, client.ObjectKey{Name: platformv1.Name}, internal)
	if meta.IsNoMatchError(err) {
		return nil
	}
	if err != nil || internal.GetDeletionTimestamp() != nil {
		return client.IgnoreNotFound(err)
	}

	engine, err := apply.NewUncachedEngine(cluster, managedBy, release.Namespace, internal, PrunableKinds()...)
	if err != nil {
		return err
	}
	release.Tracing = clusterconfig.ManagerTracing{Env: manager.Env, Container: manager.Container}
	i := newInstaller(c, cluster, engine, release, manager.Config)
	i.isPreview = true
	i.beginLookups = func(ctx context.Context, _ servesKind) (lookup.FallibleFinder, func()) {
		return cluster.Finder(ctx), func() {}
	}
	wasAskedFor := internal.ComponentStatus().Shared != nil && !internal.ComponentStatus().Shared.LeftRunning
	if err := dryrun.Converge(ctx, cluster, internal, i.converge); err != nil {
		return err
	}
	isRemoved := internal.Settings().ManagementState == platformv1.Removed
	if shared := internal.ComponentStatus().Shared; wasAskedFor && shared != nil && c.Shared.HasData &&
		(shared.LeftRunning || isRemoved) {
		cluster.AddFinding(internal,
			conditions.Ready(platformv1.ReasonLeftRunning, "%s stays, and keeps running with its data", shared.Describe()))
	}
	if isRemoved {
		// The Platform's controller deletes the internal resource once the component's objects are pruned.
		return cluster.Delete(ctx, internal)
	}
	return nil
}
