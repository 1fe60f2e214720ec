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

// watches wakes an owner when one of its objects changes, or when an optional kind that it asked about comes or goes.
// A watch starts when its kind is first met.
type watches struct {
	cache     *Cache
	ownerKind string
	queue     workqueue.TypedRateLimitingInterface[reconcile.Request]

	mu         sync.Mutex
	watched    map[schema.GroupVersionKind]*informer
	interested sets.Set[client.ObjectKey]
}

func (w *watches) start(queue workqueue.TypedRateLimitingInterface[reconcile.Request]) {
	w.queue, w.watched, w.interested = queue, map[schema.GroupVersionKind]*informer{}, sets.New[client.ObjectKey]()
	w.cache.listen(w)
}

// serves reports whether the cluster has a kind, and wakes owner when that may have changed.
func (w *watches) serves(ctx context.Context, owner Owner, kind schema.GroupVersionKind) (bool, error) {
	if optionalapi.IsOptional(kind) {
		w.mu.Lock()
		w.interested.Insert(client.ObjectKeyFromObject(owner))
		w.mu.Unlock()
	}
	return w.cache.serves(ctx, kind)
}

func (w *watches) wakeInterested() {
	w.mu.Lock()
	defer w.mu.Unlock()
	for name := range w.interested {
		w.queue.Add(reconcile.Request{NamespacedName: name})
	}
	clear(w.interested) // Those that still exist ask again.
}

func (w *watches) wakeOwnerOf(obj client.Object) {
	for _, request := range w.ownerOf(context.Background(), obj) {
		w.queue.Add(request)
	}
}

func (w *watches) ensure(ctx context.Context, kind schema.GroupVersionKind) error {
	informer, err := w.cache.informer(ctx, kind)
	if err != nil {
		return err
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.watched[kind] == informer {
		return nil
	}
	events := source.Informer{Informer: informer, Handler: handler.EnqueueRequestsFromMapFunc(w.ownerOf)}
	// The watch outlives the pass that starts it, and ends with its informer.
	if err := events.Start(context.WithoutCancel(ctx), w.queue); err != nil {
		return err
	}
	w.watched[kind] = informer
	return nil
}

func (w *watches) ownerOf(_ context.Context, obj client.Object) []reconcile.Request {
	if kind, name := OwnerOf(obj); kind == w.ownerKind {
		return []reconcile.Request{{NamespacedName: name}}
	}
	return nil
}

func (w *watches) list(ctx context.Context, _, marker string, kind schema.GroupVersionKind, into client.ObjectList) error {
	if err := w.ensure(ctx, kind); err != nil {
		return err
	}
	return w.cache.informers.List(ctx, into, client.MatchingFields{ownerIndex: marker})
}
