package manager

import (
	"context"
	"fmt"

	appsv1 "k8s.io/api/apps/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/manager"

	"kingpost.io/kingpost/cmd/kingpost/internal/cluster"
	"kingpost.io/kingpost/pkg/clusterconfig"
)

// OwnTracing returns the manager's OTEL_ variables. If there are any to pass on, it reads the manager's Deployment
// once, to learn which of them come from a Secret.
func OwnTracing(ctx context.Context, mgr manager.Manager, namespace string) (clusterconfig.ManagerTracing, error) {
	own := clusterconfig.ManagerTracing{Env: clusterconfig.OwnEnvironment()}
	if !own.Env.HasTracingVariables() {
		return own, nil
	}
	var deployment appsv1.Deployment
	err := mgr.GetAPIReader().Get(ctx, client.ObjectKey{Namespace: namespace, Name: cluster.ManagerName}, &deployment)
	if client.IgnoreNotFound(err) != nil {
		return own, fmt.Errorf("read the OTEL_ variables of Deployment %s: %w", cluster.ManagerName, err)
	}
	if containers := deployment.Spec.Template.Spec.Containers; len(containers) > 0 {
		own.Container = containers[0]
	}
	for _, name := range own.WithheldHeaders() {
		mgr.GetLogger().Error(nil, "The components' controllers send spans without these headers; "+
			"set the variable with a secretKeyRef to pass them on", "variable", name)
	}
	return own, nil
}
