package controller

import (
	"context"

	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/predicate"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/names"
	"kingpost.io/kingpost/pkg/conditions"
	"kingpost.io/kingpost/pkg/reconciler"
)

// undecided is the outcome of a reconcile that waits for the registry, for a worker or for its own write. Each of those
// brings another reconcile.
var undecided = reconciler.Outcome{Undecided: true}

// withClusterProgress counts a cluster's progress as the progress of a topic or a user that waits for that cluster.
// Such a resource then stalls no sooner than its cluster, and stops being Stalled as soon as the cluster is edited.
func withClusterProgress[T reconciler.Object](
	registry *clusterRegistry, refOf func(T) names.Ref, step func(context.Context, T) (reconciler.Outcome, error),
) func(context.Context, T) (reconciler.Outcome, error) {
	return func(ctx context.Context, obj T) (reconciler.Outcome, error) {
		outcome, err := step(ctx, obj)
		if outcome.State.Level != conditions.LevelReconciling {
			return outcome, err
		}
		if p, _ := registry.parentOf(ctx, refOf(obj)); p.cluster != nil {
			outcome.LastProgress = reconciler.LastProgress(p.cluster)
		}
		return outcome, err
	}
}

// mayEndStall passes the changes to a cluster after which its topics and users may no longer be past their deadline.
var mayEndStall = predicate.Funcs{UpdateFunc: func(e event.UpdateEvent) bool {
	isStalled := func(obj client.Object) bool {
		c, _ := obj.(*cluster)
		return conditions.Read(&c.Status.Status, c.Generation).IsStalled()
	}
	return e.ObjectOld.GetGeneration() != e.ObjectNew.GetGeneration() || isStalled(e.ObjectOld) && !isStalled(e.ObjectNew)
}}

// summarize returns the status fields that topics and users share. isUpdating means that an earlier spec is in force.
func summarize(obj client.Object, state conditions.State, isUpdating bool) streamlinev1.Summary {
	summary := streamlinev1.Summary{Ready: state.IsReady(), Phase: streamlinev1.PhasePending}
	switch {
	case obj.GetDeletionTimestamp() != nil:
		summary.Phase = streamlinev1.PhaseTerminating
	case state.IsReady():
		summary.Phase = streamlinev1.PhaseReady
	case state.IsStalled():
		summary.Phase, summary.ErrorMessage = streamlinev1.PhaseFailed, state.Message
	case isUpdating:
		summary.Phase = streamlinev1.PhaseUpdating
	}
	return summary
}
