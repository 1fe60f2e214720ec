package reconciler

import (
	"context"

	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"kingpost.io/kingpost/pkg/tracing"
)

// endPass ends the span of a Loop's pass. A pass that has lost a race has neither failed nor found a state.
func endPass(span tracing.Pass, outcome Outcome, err error) {
	if lostRace(err) {
		span.End(nil)
		return
	}
	if !outcome.Undecided {
		span.SetState(outcome.State.Level.String(), outcome.State.Reason)
	}
	span.End(err)
}

// Traced gives each pass of a controller that is not a Loop the span "VERB KIND".
func Traced(verb, kind string, r reconcile.Reconciler) reconcile.Reconciler {
	return reconcile.Func(func(ctx context.Context, req reconcile.Request) (reconcile.Result, error) {
		ctx, span := tracing.Start(ctx, verb, tracing.Subject{Kind: kind, Namespace: req.Namespace, Name: req.Name})
		result, err := r.Reconcile(ctx, req)
		span.End(err)
		return result, err
	})
}
