package reconciler

import (
	"sync"

	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/client-go/util/workqueue"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

// Workers is the number of passes that a loop makes at once, each in another namespace.
const Workers = 8

// Options returns those of a controller whose workers are shared fairly between namespaces.
func Options() controller.Options {
	return controller.Options{
		MaxConcurrentReconciles: Workers,
		NewQueue:                newFairQueue,
		RateLimiter:             workqueue.NewTypedItemExponentialFailureRateLimiter[reconcile.Request](firstRetry, lastRetry),
		ReconciliationTimeout:   passTimeout,
	}
}

// newFairQueue returns a queue that lets the namespaces take turns, and gives each at most one worker at a time.
func newFairQueue(
	name string, limiter workqueue.TypedRateLimiter[reconcile.Request],
) workqueue.TypedRateLimitingInterface[reconcile.Request] {
	order := &namespaceOrder{waiting: map[string][]reconcile.Request{}, busy: sets.New[string]()}
	plain := workqueue.NewTypedWithConfig(workqueue.TypedQueueConfig[reconcile.Request]{Name: name, Queue: order})
	delaying := workqueue.NewTypedDelayingQueueWithConfig(workqueue.TypedDelayingQueueConfig[reconcile.Request]{
		Name: name, Queue: releasingQueue{plain, order},
	})
	return workqueue.NewTypedRateLimitingQueueWithConfig(limiter, workqueue.TypedRateLimitingQueueConfig[reconcile.Request]{
		DelayingQueue: delaying,
	})
}

// releasingQueue frees a namespace when its pass ends. That wakes no worker: it makes at most one request available,
// and the worker that has just finished asks for the next.
type releasingQueue struct {
	workqueue.TypedInterface[reconcile.Request]
	order *namespaceOrder
}

func (q releasingQueue) Done(request reconcile.Request) {
	q.TypedInterface.Done(request)
	q.order.release(request.Namespace)
}

// namespaceOrder is a work queue's storage. It hides the requests of a namespace that has a pass under way.
type namespaceOrder struct {
	mu      sync.Mutex
	waiting map[string][]reconcile.Request
	busy    sets.Set[string]
	// turns lists the namespaces that have a request waiting and are not busy.
	turns []string
}

func (o *namespaceOrder) Touch(reconcile.Request) {}

func (o *namespaceOrder) Push(request reconcile.Request) {
	o.mu.Lock()
	defer o.mu.Unlock()
	namespace := request.Namespace
	if len(o.waiting[namespace]) == 0 && !o.busy.Has(namespace) {
		o.turns = append(o.turns, namespace)
	}
	o.waiting[namespace] = append(o.waiting[namespace], request)
}

// Len returns the number of requests that could start now.
func (o *namespaceOrder) Len() int {
	o.mu.Lock()
	defer o.mu.Unlock()
	return len(o.turns)
}

func (o *namespaceOrder) Pop() reconcile.Request {
	o.mu.Lock()
	defer o.mu.Unlock()
	namespace := o.turns[0]
	requests := o.waiting[namespace]
	o.turns, o.waiting[namespace] = o.turns[1:], requests[1:]
	if len(requests) == 1 {
		delete(o.waiting, namespace)
	}
	o.busy.Insert(namespace)
	return requests[0]
}

func (o *namespaceOrder) release(namespace string) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.busy.Delete(namespace)
	if len(o.waiting[namespace]) > 0 {
		o.turns = append(o.turns, namespace)
	}
}
