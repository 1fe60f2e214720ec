package apply

import (
	"context"
	"sync"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/client-go/util/workqueue"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
	"sigs.k8s.io/controller-runtime/pkg/source"

	"kingpost.io/kingpost/pkg/optionalapi"
)

// watches is an objectSource that reads from a Cache. It enqueues an owner when one of the owner's objects changes, and
// when an optional kind is installed or removed. The watch on a kind starts when that kind is first read.
type watches struct {
	cache     *Cache
	ownerKind string
	// queue is nil until the controller calls start.
	queue workqueue.TypedRateLimitingInterface[reconcile.Request]

	mu sync.Mutex
	// watched holds the informers that already send their events to queue.
	watched map[schema.GroupVersionKind]*informer
	// optionalKindUsers holds the owners that have asked whether an optional kind is served.
	optionalKindUsers sets.Set[client.ObjectKey]
}

func newWatches(cache *Cache, ownerKind string) *watches {
	return &watches{
		cache:             cache,
		ownerKind:         ownerKind,
		watched:           map[schema.GroupVersionKind]*informer{},
		optionalKindUsers: sets.New[client.ObjectKey](),
	}
}

func (w *watches) start(_ context.Context, queue workqueue.TypedRateLimitingInterface[reconcile.Request]) error {
	w.queue = queue
	w.cache.addListener(w)
	return nil
}

// serves reports whether the cluster serves a kind, and enqueues owner when the answer may have changed.
func (w *watches) serves(ctx context.Context, owner Owner, kind schema.GroupVersionKind) (bool, error) {
	if optionalapi.IsOptional(kind) {
		w.mu.Lock()
		w.optionalKindUsers.Insert(client.ObjectKeyFromObject(owner))
		w.mu.Unlock()
	}
	return w.cache.serves(ctx, kind)
}

func (w *watches) enqueueOptionalKindUsers() {
	w.mu.Lock()
	defer w.mu.Unlock()
	for name := range w.optionalKindUsers {
		w.queue.Add(reconcile.Request{NamespacedName: name})
	}
	clear(w.optionalKindUsers) // The owners that still exist will ask again.
}

func (w *watches) enqueueOwnerOf(obj client.Object) {
	for _, request := range w.requestsForOwner(context.Background(), obj) {
		w.queue.Add(request)
	}
}

func (w *watches) requestsForOwner(_ context.Context, obj client.Object) []reconcile.Request {
	if kind, name := OwnerOf(obj); kind == w.ownerKind {
		return []reconcile.Request{{NamespacedName: name}}
	}
	return nil
}

func (w *watches) ensureReadable(ctx context.Context, kind schema.GroupVersionKind) error {
	informer, err := w.cache.syncedInformer(ctx, kind)
	if err != nil {
		return err
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.watched[kind] == informer {
		return nil
	}
	events := source.Informer{Informer: informer, Handler: handler.EnqueueRequestsFromMapFunc(w.requestsForOwner)}
	// The watch outlives the pass that starts it, and ends with its informer.
	if err := events.Start(context.WithoutCancel(ctx), w.queue); err != nil {
		return err
	}
	w.watched[kind] = informer
	return nil
}

func (w *watches) list(
	ctx context.Context, _, ownerID string, kind schema.GroupVersionKind, into client.ObjectList,
) error {
	if err := w.ensureReadable(ctx, kind); err != nil {
		return err
	}
	return w.cache.informers.List(ctx, into, client.MatchingFields{ownerIndex: ownerID})
}
