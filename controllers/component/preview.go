package component

import (
	"context"

	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	"sigs.k8s.io/controller-runtime/pkg/client"

	platformv1 "kingpost.io/kingpost/apis/platform/v1alpha1"
	"kingpost.io/kingpost/pkg/apply"
	"kingpost.io/kingpost/pkg/component"
	"kingpost.io/kingpost/pkg/dryrun"
)

// Preview does in c what a manager's loop would do for a component, if that has an internal resource.
func Preview(ctx context.Context, c *dryrun.Cluster, manager dryrun.Process, release Release, component component.Component) error {
	internal := component.New()
	if err := c.Get(ctx, client.ObjectKey{Name: platformv1.Name}, internal); meta.IsNoMatchError(err) {
		return nil
	} else if err != nil || internal.GetDeletionTimestamp() != nil {
		return client.IgnoreNotFound(err)
	}
	engine, err := apply.NewUncachedEngine(c, managedBy, release.Namespace, internal, Kinds()...)
	if err != nil {
		return err
	}
	i := newInstaller(component, c, engine, release, manager.Config)
	if err := dryrun.Converge(ctx, c, internal, i.converge); err != nil || internal.Settings().ManagementState != platformv1.Removed {
		return err
	}
	return c.Delete(ctx, internal) // The Platform's loop does that next.
}

// VersionOf returns the release that rendered a controller's Deployment.
func VersionOf(d *appsv1.Deployment) string { return d.Annotations[versionAnnotation] }
