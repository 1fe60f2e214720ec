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
	"kingpost.io/kingpost/pkg/reconciler"
)

func setup(ctx context.Context, mgr manager.Manager, _ component.Environment) error {
	objects, err := apply.NewCache(ctx, mgr, "kingpost", "")
	if err != nil {
		return err
	}
	engine, err := apply.NewEngine(mgr, objects, &cachev1.Shelf{})
	if err != nil {
		return err
	}
	return reconciler.Loop[*cachev1.Shelf]{
		Name: "shelf",
		New:  func() *cachev1.Shelf { return &cachev1.Shelf{} },
		Converge: func(ctx context.Context, s *cachev1.Shelf) (reconciler.Outcome, error) {
			seen, err := engine.Sync(ctx, s, []client.Object{&corev1.ConfigMap{
				ObjectMeta: metav1.ObjectMeta{Namespace: s.Namespace, Name: s.Name},
				Data:       map[string]string{"value": s.Spec.Value},
			}})
			return reconciler.Outcome{State: seen.State.Or(conditions.Ready("Stocked", "the value is on the shelf")), RetryAfter: seen.RetryAfter}, err
		},
		SetPhase: func(*cachev1.Shelf, conditions.State) {},
	}.Register(ctx, mgr, engine)
}
