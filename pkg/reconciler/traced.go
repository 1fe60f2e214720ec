package reconciler

import (
	"context"

	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"kingpost.io/kingpost/pkg/tracing"
)

// Traced gives each pass of a controller that is not a Loop the span "VERB KIND".
func Traced(verb, kind string, r reconcile.Reconciler) reconcile.Reconciler {
	return reconcile.Func(func(ctx context.Context, req reconcile.Request) (reconcile.Result, error) {
		ctx, span := tracing.Start(ctx, verb, tracing.Subject{Kind: kind, Namespace: req.Namespace, Name: req.Name})
		result, err := r.Reconcile(ctx, req)
		span.End(err)
		return result, err
	})
}
