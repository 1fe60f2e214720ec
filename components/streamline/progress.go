package streamline

import (
	"context"

	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/predicate"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/pkg/conditions"
	"kingpost.io/kingpost/pkg/reconciler"
)

// withClusterProgress counts a cluster's progress as that of a topic or a user that waits for it. Such a resource then
// stalls no sooner than its cluster, and stops being Stalled as soon as the cluster is edited.
func withClusterProgress[T reconciler.Object](
	clusters client.Reader, step func(context.Context, T) (reconciler.Outcome, error),
) func(context.Context, T) (reconciler.Outcome, error) {
	return func(ctx context.Context, obj T) (reconciler.Outcome, error) {
		outcome, err := step(ctx, obj)
		var name streamlinev1.Name
		switch obj := any(obj).(type) {
		case *topic:
			name = obj.Spec.ClusterRef
		case *user:
			name = obj.Spec.ClusterRef
		}
		key, c := client.ObjectKey{Namespace: obj.GetNamespace(), Name: string(name)}, &cluster{}
		if outcome.State.Level == conditions.LevelReconciling && clusters.Get(ctx, key, c, client.UnsafeDisableDeepCopy) == nil {
			outcome.LastProgress = reconciler.LastProgress(c)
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
