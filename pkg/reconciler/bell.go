package reconciler

import (
	"context"
	"sync/atomic"

	"k8s.io/client-go/util/workqueue"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

// Trigger is an event source with which other code asks for a pass.
type Trigger struct {
	queue atomic.Pointer[workqueue.TypedRateLimitingInterface[reconcile.Request]]
}

// Start implements source.Source.
func (b *Trigger) Start(_ context.Context, queue workqueue.TypedRateLimitingInterface[reconcile.Request]) error {
	b.queue.Store(&queue)
	return nil
}

// String names the source in logs.
func (b *Trigger) String() string { return "other loops" }

// Enqueue asks for a pass over one resource. A loop that has not started yet will make one over each anyway.
func (b *Trigger) Enqueue(name client.ObjectKey) {
	if queue := b.queue.Load(); queue != nil {
		(*queue).Add(reconcile.Request{NamespacedName: name})
	}
}
