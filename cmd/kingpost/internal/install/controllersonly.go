package install

import (
	"context"
	"fmt"

	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"kingpost.io/kingpost/apis/common"
	platformv1 "kingpost.io/kingpost/apis/platform/v1alpha1"
	"kingpost.io/kingpost/pkg/component"
	"kingpost.io/kingpost/pkg/conditions"
)

// RemoveControllers removes the controllers of a manager that another tool has removed. The Platform stays, since it
// belongs to the admin or to another Helm release, and the next manager carries on from it. The chart's uninstall hook
// runs this, so that hook's roles have to allow every request that it makes.
func (m Manifests) RemoveControllers(ctx context.Context, how Removal) (deleted int, err error) {
	if err := m.checkManagerIsGone(ctx, how.Client, how.Components); err != nil {
		return 0, err
	}
	r := how.newRemover()
	if err := r.removeControllers(ctx, m.namespace, how.Components); err != nil {
		return r.deleted, err
	}
	if err := markPlatformUninstalled(ctx, r.client); err != nil {
		return r.deleted, fmt.Errorf("update the Platform's status: %w", err)
	}
	const kept = "the CRDs and users' resources, workloads and volumes."
	r.say("No controller is left in namespace %s. The Platform stays, and so do "+kept,
		"Nothing has been removed from namespace %s. The Platform would stay, marked Stalled, and so would "+kept,
		m.namespace)
	return r.deleted, nil
}

// checkManagerIsGone fails if the manager still runs, or if the controllers are in another namespace.
func (m Manifests) checkManagerIsGone(ctx context.Context, c client.Client, components []component.Component) error {
	namespace, err := reportedNamespace(ctx, c, components)
	if err != nil {
		return err
	}
	if err := m.checkNamespace(namespace); err != nil {
		return err
	}
	manager, err := readManager(ctx, c, m.namespace)
	if manager.Name != "" && manager.DeletionTimestamp == nil {
		return fmt.Errorf("--controllers-only: the manager in namespace %s would recreate the controllers; "+
			"remove it first, or delete the Platform", m.namespace)
	}
	return err
}

// markPlatformUninstalled sets the Platform to Stalled. With no manager, its status would say Ready for ever.
func markPlatformUninstalled(ctx context.Context, c client.Client) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		platform, err := readPlatform(ctx, c)
		if err != nil || platform.Name == "" {
			return err
		}
		platform.Status = platformv1.PlatformStatus{Phase: platformv1.PhaseFailed}
		state := conditions.Stalled(common.ReasonUninstalled,
			"the manager and the controllers are uninstalled; install the manager again, or delete the Platform")
		conditions.Set(platform.CommonStatus(), platform.Generation, state)
		return client.IgnoreNotFound(c.Status().Update(ctx, platform))
	})
}
