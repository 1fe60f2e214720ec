package install

import (
	"context"
	"fmt"
	"io"

	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"

	platformv1 "kingpost.io/kingpost/apis/platform/v1alpha1"
	"kingpost.io/kingpost/pkg/component"
	"kingpost.io/kingpost/pkg/conditions"
)

// RemoveControllers clears up after a manager that another tool has removed. The Platform stays, since it is the
// admin's or another release's, and the next manager carries on from it. The chart's hook runs this, so all that it
// asks of the cluster has to be in that hook's roles.
func (m Manifests) RemoveControllers(ctx context.Context, c client.Client, components []component.Component, out io.Writer) error {
	if err := m.refuseRunningManager(ctx, c, components); err != nil {
		return err
	}
	r := &remover{client: c, out: out}
	if err := r.removeControllers(ctx, m.namespace, components); err != nil {
		return err
	}
	if err := withdrawStatus(ctx, c); err != nil {
		return fmt.Errorf("update the Platform's status: %w", err)
	}
	fmt.Fprintf(out, "No controller is left in namespace %s. The Platform stays, and so do the CRDs and users' resources, workloads and volumes.\n", m.namespace)
	return nil
}

func (m Manifests) refuseRunningManager(ctx context.Context, c client.Client, components []component.Component) error {
	namespace, err := reportedNamespace(ctx, c, components)
	if err != nil {
		return err
	}
	if err := m.refuseOtherNamespace(namespace); err != nil {
		return err
	}
	manager, err := managerIn(ctx, c, m.namespace)
	if manager.Name != "" && manager.DeletionTimestamp == nil {
		return fmt.Errorf("--controllers-only: the manager in namespace %s would bring them back; remove it first, or delete the Platform", m.namespace)
	}
	return err
}

// withdrawStatus keeps the Platform from saying Ready for ever.
func withdrawStatus(ctx context.Context, c client.Client) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		p, err := readPlatform(ctx, c)
		if err != nil || p.Name == "" {
			return err
		}
		p.Status = platformv1.PlatformStatus{Phase: platformv1.PhaseFailed}
		conditions.Set(p.CommonStatus(), p.Generation, conditions.Stalled("Uninstalled", "the manager and the controllers are uninstalled; install the manager again, or delete the Platform"))
		return client.IgnoreNotFound(c.Status().Update(ctx, p))
	})
}
