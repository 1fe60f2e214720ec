// Package component is the one loop that installs a component: render, apply, prune, observe. It is started once for
// each component, and knows the component only through its descriptor.
package component

import (
	"context"

	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
	"sigs.k8s.io/controller-runtime/pkg/source"

	platformv1 "kingpost.io/kingpost/apis/platform/v1alpha1"
	"kingpost.io/kingpost/pkg/apply"
	"kingpost.io/kingpost/pkg/conditions"
	"kingpost.io/kingpost/pkg/descriptor"
	"kingpost.io/kingpost/pkg/loop"
)

// Release is what the manager installs, and where.
type Release struct {
	Namespace string
	Image     string
	Version   string
}

// Register adds one loop for each component to mgr. The loops share a cache and nothing else.
func Register(ctx context.Context, mgr manager.Manager, release Release, components []descriptor.Component) error {
	cache, err := apply.NewCache(mgr, "kingpost", release.Namespace)
	if err != nil {
		return err
	}
	for _, c := range components {
		engine, err := apply.NewEngine(mgr, cache, c.New())
		if err != nil {
			return err
		}
		sources := []source.Source{engine}
		for _, kind := range c.Reads {
			sources = append(sources, source.Kind(mgr.GetCache(), kind, handler.EnqueueRequestsFromMapFunc(singleton)))
		}
		i := &installer{component: c, cluster: mgr.GetCache(), engine: engine, renderer: renderer{component: c, release: release}}
		l := loop.Loop[descriptor.Resource]{Name: c.Name, New: c.New, Converge: i.converge, SetPhase: i.setPhase}
		if err := l.Register(ctx, mgr, sources...); err != nil {
			return err
		}
	}
	return nil
}

func singleton(context.Context, client.Object) []reconcile.Request {
	return []reconcile.Request{{NamespacedName: client.ObjectKey{Name: platformv1.Name}}}
}

type installer struct {
	component descriptor.Component
	cluster   client.Reader
	engine    *apply.Engine
	renderer  renderer
}

func (i *installer) converge(ctx context.Context, r descriptor.Resource) (loop.Outcome, error) {
	// Acting on a hand edit that is about to be reverted would restart the controller twice, for nothing.
	if edited, err := descriptor.Edited(r); err != nil || edited {
		return loop.Outcome{State: conditions.Reconciling("Edited", "was edited by hand; waiting for the Platform to revert that")}, err
	}
	switch r.Settings().ManagementState {
	case platformv1.Removed:
		return i.remove(ctx, r)
	case platformv1.Unmanaged:
		// Only the base: what an extension would add now may never have been installed.
		return i.pass(ctx, r, descriptor.Extension{}, i.engine.Observe)
	}
	extension, err := i.extend(ctx, r)
	if err != nil || !extension.Refusal.IsReady() {
		return loop.Outcome{State: extension.Refusal}, err
	}
	return i.pass(ctx, r, extension, i.engine.Sync)
}

type engineFunc func(context.Context, apply.Owner, []client.Object) (apply.Result, error)

func (i *installer) pass(ctx context.Context, r descriptor.Resource, extension descriptor.Extension, run engineFunc) (loop.Outcome, error) {
	objects, err := i.renderer.render(r, extension)
	if err != nil {
		return loop.Outcome{State: conditions.Stalled("RenderFailed", "%v", err)}, err
	}
	result, err := run(ctx, r, objects)
	if err == nil {
		report(r, result, extension.Notes)
	}
	return loop.Outcome{State: verdict(r.Settings().ManagementState, result), RetryAfter: result.RetryAfter}, err
}

func (i *installer) remove(ctx context.Context, r descriptor.Resource) (loop.Outcome, error) {
	// An inventory can be lost. Observing what would be rendered starts the watches in which prune then finds the objects.
	extension, err := i.extend(ctx, r)
	if err == nil {
		_, err = i.pass(ctx, r, extension, i.engine.Observe)
	}
	if err != nil {
		return loop.Outcome{}, err
	}
	result, err := i.engine.Sync(ctx, r, nil)
	return loop.Outcome{State: conditions.Ready("Removed", "its controller is removed").Or(result.State)}, err
}

func (i *installer) extend(ctx context.Context, r descriptor.Resource) (descriptor.Extension, error) {
	if i.component.Extend == nil {
		return descriptor.Extension{}, nil
	}
	return i.component.Extend(ctx, i.cluster, r, i.renderer.release.Namespace)
}
