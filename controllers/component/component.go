// Package component is the one loop that installs a component: render, apply, prune, observe. It is started once for
// each component, and knows the component only through its descriptor.
package component

import (
	"context"
	"errors"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	policyv1 "k8s.io/api/policy/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
	"sigs.k8s.io/controller-runtime/pkg/source"

	platformv1 "kingpost.io/kingpost/apis/platform/v1alpha1"
	"kingpost.io/kingpost/pkg/apply"
	"kingpost.io/kingpost/pkg/clusterconfig"
	"kingpost.io/kingpost/pkg/component"
	"kingpost.io/kingpost/pkg/conditions"
	"kingpost.io/kingpost/pkg/optionalapi"
	"kingpost.io/kingpost/pkg/reconciler"
)

const managedBy = "kingpost"

// Release is what the manager installs, and where.
type Release struct {
	Namespace string
	Image     string
	Version   string
}

// Kinds returns the kinds of the objects that go when a component is removed. A kind that a release no longer renders
// stays here, and in the manager's role, so that an upgrade can prune it.
func Kinds() []schema.GroupVersionKind {
	return []schema.GroupVersionKind{
		appsv1.SchemeGroupVersion.WithKind("Deployment"),
		corev1.SchemeGroupVersion.WithKind("Service"),
		corev1.SchemeGroupVersion.WithKind("ConfigMap"),
		networkingv1.SchemeGroupVersion.WithKind("NetworkPolicy"),
		policyv1.SchemeGroupVersion.WithKind("PodDisruptionBudget"),
		rbacv1.SchemeGroupVersion.WithKind("RoleBinding"),
		optionalapi.ServiceMonitor, optionalapi.PrometheusRule,
	}
}

// Register adds one loop for each component to mgr. The loops share a cache and nothing else.
func Register(ctx context.Context, mgr manager.Manager, release Release, components []component.Component) error {
	cache, err := apply.NewCache(ctx, mgr, managedBy, release.Namespace)
	if err != nil {
		return err
	}
	for _, c := range components {
		engine, err := apply.NewEngine(mgr, cache, c.New(), Kinds()...)
		if err != nil {
			return err
		}
		sources := []source.Source{engine}
		for _, kind := range c.Reads {
			sources = append(sources, source.Kind(mgr.GetCache(), kind, handler.EnqueueRequestsFromMapFunc(singleton)))
		}
		i := newInstaller(c, mgr.GetCache(), engine, release, clusterconfig.OwnSite())
		i.meter.count(apply.Result{}, false)
		l := reconciler.Loop[component.Resource]{Name: c.Name, New: c.New, Converge: i.converge, SetPhase: i.setPhase, Gone: func(client.ObjectKey) { i.meter.forget() }}
		if err := errors.Join(l.Register(ctx, mgr, sources...), registerExecutor(ctx, mgr, c, release.Namespace)); err != nil {
			return err
		}
	}
	return nil
}

func singleton(context.Context, client.Object) []reconcile.Request {
	return []reconcile.Request{{NamespacedName: client.ObjectKey{Name: platformv1.Name}}}
}

type installer struct {
	component component.Component
	cluster   client.Reader
	engine    *apply.Engine
	meter     meter
	renderer  renderer
}

func newInstaller(c component.Component, cluster client.Reader, engine *apply.Engine, release Release, managers clusterconfig.Config) *installer {
	return &installer{component: c, cluster: cluster, engine: engine, meter: meter(c.Name), renderer: renderer{component: c, release: release, managers: managers}}
}

func (i *installer) converge(ctx context.Context, r component.Resource) (reconciler.Outcome, error) {
	// Acting on a hand edit that is about to be reverted would restart the controller twice, for nothing.
	if edited, err := component.Edited(r); err != nil || edited {
		return reconciler.Outcome{State: conditions.Reconciling(platformv1.ReasonEdited, "was edited by hand; waiting for the Platform to revert that")}, err
	}
	switch r.Settings().ManagementState {
	case platformv1.Removed:
		return i.remove(ctx, r)
	case platformv1.Unmanaged:
		return i.observe(ctx, r)
	}
	return i.install(ctx, r)
}

func (i *installer) install(ctx context.Context, r component.Resource) (reconciler.Outcome, error) {
	extension, err := i.extend(ctx, r)
	if err != nil || !extension.Refusal.IsReady() {
		return reconciler.Outcome{State: extension.Refusal}, err
	}
	rendered, fresh := i.renderer.render(inputs{*r.Settings(), *r.Shared(), extension.Args, extension.Volumes, extension.Mounts})
	if !rendered.refusal.IsReady() {
		i.meter.count(apply.Result{}, fresh)
		return reconciler.Outcome{State: rendered.refusal}, nil
	}
	result, err := i.engine.Sync(ctx, r, arrange(r, rendered.objects, extension.Objects))
	i.meter.count(result, fresh)
	if wait := establishing(r, result); err == nil && wait > 0 {
		return reconciler.Outcome{Undecided: true, RetryAfter: wait}, nil
	}
	if err == nil {
		if monitoring := r.Shared().Monitoring.ManagementState; monitoring == "" || monitoring == platformv1.Managed {
			extension.Notes = append(extension.Notes, monitored(result))
		}
		report(r, result, extension.Notes)
	}
	state := verdict(result)
	if patches := rendered.patchedBy[result.Culprit]; len(patches) > 0 {
		state = state.In("with " + strings.Join(patches, " and "))
	}
	return reconciler.Outcome{State: state, RetryAfter: result.RetryAfter}, err
}

// observe looks only at what every install has: whatever the settings would add now may never have been installed.
func (i *installer) observe(ctx context.Context, r component.Resource) (reconciler.Outcome, error) {
	rendered, fresh := i.renderer.render(inputs{})
	i.meter.count(apply.Result{}, fresh)
	if !rendered.refusal.IsReady() {
		return reconciler.Outcome{State: rendered.refusal}, nil
	}
	result, err := i.engine.Observe(ctx, r, essentials(rendered.objects, *r.Inventory()))
	if err == nil {
		report(r, result, nil)
	}
	return reconciler.Outcome{State: verdict(result).In("Unmanaged")}, err
}

// remove renders nothing, so that no setting can block it.
func (i *installer) remove(ctx context.Context, r component.Resource) (reconciler.Outcome, error) {
	result, err := i.engine.Sync(ctx, r, nil)
	i.meter.count(result, false)
	return reconciler.Outcome{State: conditions.Ready(platformv1.ReasonRemoved, "its controller is removed").Or(result.State)}, err
}

func (i *installer) extend(ctx context.Context, r component.Resource) (component.Extension, error) {
	if i.component.Extend == nil {
		return component.Extension{}, nil
	}
	return i.component.Extend(ctx, i.cluster, r, i.renderer.release.Namespace)
}
