package reconciler

import (
	"context"
	"sync/atomic"
	"time"

	"k8s.io/client-go/util/workqueue"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

// Trigger is an event source through which other code asks a loop for a pass. The zero value is ready to use.
type Trigger struct {
	queue atomic.Pointer[workqueue.TypedRateLimitingInterface[reconcile.Request]]
}

// Start implements source.Source.
func (t *Trigger) Start(_ context.Context, queue workqueue.TypedRateLimitingInterface[reconcile.Request]) error {
	t.queue.Store(&queue)
	return nil
}

// String names the source in logs.
func (t *Trigger) String() string { return "requests from other controllers" }

// Enqueue asks for a pass over one resource. It does nothing before the loop has started, because a loop begins with a
// pass over every resource.
func (t *Trigger) Enqueue(name client.ObjectKey) { t.EnqueueAfter(name, 0) }

// EnqueueAfter is like Enqueue, but the pass comes after a delay. Further requests within the delay share that pass.
func (t *Trigger) EnqueueAfter(name client.ObjectKey, delay time.Duration) {
	if queue := t.queue.Load(); queue != nil {
		(*queue).AddAfter(reconcile.Request{NamespacedName: name}, delay)
	}
}
