package cache

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/manager"

	cachev1 "kingpost.io/kingpost/apis/cache/v1alpha1"
	"kingpost.io/kingpost/pkg/apply"
	"kingpost.io/kingpost/pkg/component"
	"kingpost.io/kingpost/pkg/conditions"
	"kingpost.io/kingpost/pkg/finalizer"
	"kingpost.io/kingpost/pkg/reconciler"
)

type controller struct {
	client client.Client
	engine *apply.Engine
}

func setup(ctx context.Context, mgr manager.Manager, _ component.Environment) error {
	objects, err := apply.NewCache(ctx, mgr, "kingpost", "")
	if err != nil {
		return err
	}
	engine, err := apply.NewEngine(mgr, objects, &cachev1.Shelf{})
	if err != nil {
		return err
	}
	c := controller{client: mgr.GetClient(), engine: engine}
	return reconciler.Loop[*cachev1.Shelf]{
		Name:     "shelf",
		New:      func() *cachev1.Shelf { return &cachev1.Shelf{} },
		Converge: c.converge,
		Finalize: c.finalize,
		SetPhase: func(*cachev1.Shelf, conditions.State) {},
	}.Register(ctx, mgr, engine)
}

func (c controller) converge(ctx context.Context, shelf *cachev1.Shelf) (reconciler.Outcome, error) {
	if !finalizer.IsSet(shelf) {
		// This write starts another reconcile, which does the rest.
		return reconciler.Outcome{Undecided: true}, finalizer.Set(ctx, c.client, shelf, true)
	}
	result, err := c.engine.Sync(ctx, shelf, []client.Object{&corev1.ConfigMap{
		ObjectMeta: metav1.ObjectMeta{Namespace: shelf.Namespace, Name: shelf.Name},
		Data:       map[string]string{"value": shelf.Spec.Value},
	}})
	// The engine gives no reason when all is well, and the API server refuses a condition without one.
	state := result.State.Worst(conditions.Ready(cachev1.ReasonStored, "the ConfigMap holds the value"))
	return reconciler.Outcome{State: state, RetryAfter: result.RetryAfter}, err
}

// finalize is where a real component would clean up outside Kubernetes.
func (c controller) finalize(ctx context.Context, shelf *cachev1.Shelf) (reconciler.Outcome, error) {
	return reconciler.Outcome{Undecided: true}, finalizer.Set(ctx, c.client, shelf, false)
}
