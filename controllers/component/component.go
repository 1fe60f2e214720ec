// Package component is the controller that installs a component: it renders the component's objects, applies them,
// prunes old objects and reports their health. It is started once for each component, and knows the component only
// through its descriptor.
package component

import (
	"context"
	"errors"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	policyv1 "k8s.io/api/policy/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/dynamic"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
	"sigs.k8s.io/controller-runtime/pkg/source"

	platformv1 "kingpost.io/kingpost/apis/platform/v1alpha1"
	"kingpost.io/kingpost/pkg/apply"
	"kingpost.io/kingpost/pkg/clusterconfig"
	"kingpost.io/kingpost/pkg/component"
	"kingpost.io/kingpost/pkg/lookup"
	"kingpost.io/kingpost/pkg/optionalapi"
	"kingpost.io/kingpost/pkg/reconciler"
	"kingpost.io/kingpost/pkg/tracing/exporter"
	"kingpost.io/kingpost/pkg/watch"
)

// managedBy is the value of the label app.kubernetes.io/managed-by on a component's objects.
const managedBy = "kingpost"

// Release says which release of Kingpost the manager installs, and where.
type Release struct {
	// Namespace is where the components' controllers run.
	Namespace string
	// Image is the image of every component's controller.
	Image string
	// Version is recorded on each controller's Deployment, and shown in status once that has rolled out.
	Version string
	// Tracing has the manager's OTEL_ variables, which the controllers get too.
	Tracing clusterconfig.ManagerTracing
}

// PrunableKinds returns the kinds of the objects that are deleted when a component is removed. A kind that a release no
// longer renders must stay in this list, and in the manager's role, so that an upgrade can prune its objects.
func PrunableKinds() []schema.GroupVersionKind {
	return []schema.GroupVersionKind{
		appsv1.SchemeGroupVersion.WithKind("Deployment"),
		corev1.SchemeGroupVersion.WithKind("Service"),
		corev1.SchemeGroupVersion.WithKind("ConfigMap"),
		networkingv1.SchemeGroupVersion.WithKind("NetworkPolicy"),
		policyv1.SchemeGroupVersion.WithKind("PodDisruptionBudget"),
		rbacv1.SchemeGroupVersion.WithKind("RoleBinding"),
		optionalapi.ServiceMonitor,
		optionalapi.PrometheusRule,
	}
}

// Register adds one controller for each component to mgr. The controllers share a cache and nothing else.
func Register(ctx context.Context, mgr manager.Manager, release Release, components []component.Component) error {
	var elsewhere []apply.Elsewhere
	for _, c := range components {
		if c.Shared != nil && c.Shared.HasData {
			elsewhere = append(elsewhere, apply.Elsewhere{Kind: c.Shared.Kind, Name: c.Shared.Name})
		}
	}
	cache, err := apply.NewCache(ctx, mgr, managedBy, release.Namespace, elsewhere...)
	if err != nil {
		return err
	}
	afterPass := newMemoryReleaser()
	for _, c := range components {
		engine, err := apply.NewEngine(mgr, cache, c.New(), PrunableKinds()...)
		if err != nil {
			return err
		}
		installerErr := registerInstaller(ctx, mgr, c, engine, release, afterPass)
		releaserErr := registerFinalizerReleaser(ctx, mgr, c, release.Namespace)
		if err := errors.Join(installerErr, releaserErr); err != nil {
			return err
		}
	}
	return nil
}

func registerInstaller(
	ctx context.Context, mgr manager.Manager, c component.Component, engine *apply.Engine, release Release,
	afterPass func(),
) error {
	dynamicClient, err := dynamic.NewForConfigAndClient(mgr.GetConfig(), mgr.GetHTTPClient())
	if err != nil {
		return err
	}
	references := watch.NewReferences(ctx, dynamicClient)
	sources := []source.Source{engine, references}
	for _, kind := range c.ExtendReads {
		enqueue := handler.EnqueueRequestsFromMapFunc(requestInternalResource)
		sources = append(sources, source.Kind(mgr.GetCache(), kind, enqueue))
	}
	i := newInstaller(c, mgr.GetCache(), engine, release, clusterconfig.Detect())
	i.beginLookups = func(ctx context.Context, serves servesKind) (lookup.FallibleFinder, func()) {
		finder := references.Begin(ctx, client.ObjectKey{Name: platformv1.Name}, serves)
		return finder, finder.End
	}
	i.metrics.initCounters()
	return reconciler.Loop[component.Resource]{
		Name: c.Name,
		New:  c.New,
		// When the manager starts, this loop may run before the Platform's loop does.
		BeforePass: func(internal component.Resource) {
			if internal.Settings().ManagementState != platformv1.Removed { // A Removed component has no shared settings.
				exporter.FollowAtStart(internal.Shared())
			}
		},
		Converge: func(ctx context.Context, internal component.Resource) (reconciler.Outcome, error) {
			defer afterPass()
			return i.converge(ctx, internal)
		},
		SetPhase: i.setPhase,
		Gone: func(key client.ObjectKey) {
			i.metrics.deleteReady()
			references.Forget(key)
		},
	}.Register(ctx, mgr, sources...)
}

// requestInternalResource maps any object to the component's only internal resource.
func requestInternalResource(context.Context, client.Object) []reconcile.Request {
	return []reconcile.Request{{NamespacedName: client.ObjectKey{Name: platformv1.Name}}}
}
