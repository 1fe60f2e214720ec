package dryrun

import (
	"context"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"kingpost.io/kingpost/apis/common"
	"kingpost.io/kingpost/pkg/conditions"
	"kingpost.io/kingpost/pkg/reconciler"
)

// maxReconciles allows for one reconcile that writes, one that follows the rollout, and one that finds nothing to do.
const maxReconciles = 3

// Converge reconciles a resource until a reconcile writes nothing, and reports the state of the last reconcile.
func Converge[T reconciler.Object](
	ctx context.Context, c *Cluster, resource T, reconcile func(context.Context, T) (reconciler.Outcome, error),
) error {
	stored, _ := resource.DeepCopyObject().(T)
	var state conditions.State
	hiddenBefore := c.hiddenLookups
	for range maxReconciles {
		writesBefore := c.writeCount
		outcome, err := reconcile(ctx, resource)
		if c.err != nil {
			return c.err
		}
		state = outcome.State
		if err != nil && !state.IsStalled() {
			state = conditions.Stalled(common.ReasonFailed, "%v", err)
		}
		if c.writeCount == writesBefore {
			break
		}
	}
	// A resource may only seem to wait for an object that is hidden.
	if state.IsStalled() || c.hiddenLookups == hiddenBefore || state.Reason == conditions.HeldByPause().Reason {
		c.Report(stored, state)
	}
	return nil
}

// Each calls visit for every resource of list's kind in c.Namespaces. It skips resources that are being deleted.
func Each[T client.Object](ctx context.Context, c *Cluster, list client.ObjectList, visit func(T) error) error {
	namespaces := c.Namespaces
	if len(namespaces) == 0 {
		namespaces = []string{metav1.NamespaceAll}
	}
	visitItem := func(item runtime.Object) error {
		if resource, ok := item.(T); ok && resource.GetDeletionTimestamp() == nil {
			return visit(resource)
		}
		return nil
	}
	for _, namespace := range namespaces {
		err := c.List(ctx, list, client.InNamespace(namespace))
		if err == nil {
			err = meta.EachListItem(list, visitItem)
		}
		if err != nil && !meta.IsNoMatchError(err) {
			return err
		}
	}
	return nil
}
