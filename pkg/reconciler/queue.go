package reconciler

import (
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/client-go/util/workqueue"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

// Workers is the number of passes that a loop makes at once, each in a different namespace.
const Workers = 8

const (
	minRetryDelay = 100 * time.Millisecond
	maxRetryDelay = 30 * time.Second
	passTimeout   = 2 * time.Minute
)

// Options returns the options for a controller whose workers are shared fairly between namespaces.
func Options() controller.Options {
	backoff := workqueue.NewTypedItemExponentialFailureRateLimiter[reconcile.Request](minRetryDelay, maxRetryDelay)
	return controller.Options{
		MaxConcurrentReconciles: Workers,
		NewQueue:                newFairQueue,
		RateLimiter:             backoff,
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
		Name:  name,
		Queue: releasingQueue{TypedInterface: plain, order: order},
	})
	config := workqueue.TypedRateLimitingQueueConfig[reconcile.Request]{DelayingQueue: delaying}
	return workqueue.NewTypedRateLimitingQueueWithConfig(limiter, config)
}

// releasingQueue frees a namespace when its pass ends. No idle worker has to be woken for that. At most one
// request becomes available, and the worker that has just finished will ask for it.
type releasingQueue struct {
	workqueue.TypedInterface[reconcile.Request]
	order *namespaceOrder
}

func (q releasingQueue) Done(request reconcile.Request) {
	q.TypedInterface.Done(request)
	q.order.release(request.Namespace)
}

// namespaceOrder implements workqueue.Queue, the storage of a work queue. It hides the requests of a namespace that has
// a pass under way.
type namespaceOrder struct {
	mu      sync.Mutex
	waiting map[string][]reconcile.Request
	// busy holds the namespaces that have a pass under way.
	busy sets.Set[string]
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
	o.turns = o.turns[1:]
	requests := o.waiting[namespace]
	o.waiting[namespace] = requests[1:]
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
