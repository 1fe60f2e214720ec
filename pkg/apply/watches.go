package apply

import (
	"context"
	"slices"
	"sync"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/util/workqueue"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
	"sigs.k8s.io/controller-runtime/pkg/source"
)

// watches wakes an owner when one of its objects changes. The kinds follow from what is rendered, so there is no
// list of them to keep.
type watches struct {
	cache     *Cache
	ownerKind string

	mu      sync.Mutex
	queue   workqueue.TypedRateLimitingInterface[reconcile.Request]
	watched []schema.GroupVersionKind
}

func (w *watches) start(queue workqueue.TypedRateLimitingInterface[reconcile.Request]) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.queue = queue
}

func (w *watches) kinds() []schema.GroupVersionKind {
	w.mu.Lock()
	defer w.mu.Unlock()
	return slices.Clone(w.watched)
}

func (w *watches) ensure(ctx context.Context, kind schema.GroupVersionKind) error {
	w.mu.Lock()
	defer w.mu.Unlock()
	if slices.Contains(w.watched, kind) {
		return nil
	}
	informer, err := w.cache.informer(ctx, kind)
	if err != nil {
		return err
	}
	events := source.Informer{Informer: informer, Handler: handler.EnqueueRequestsFromMapFunc(w.ownerOf)}
	// The watch outlives the pass that starts it, and ends with the cache.
	if err := events.Start(context.WithoutCancel(ctx), w.queue); err != nil {
		return err
	}
	w.watched = append(w.watched, kind)
	return nil
}

func (w *watches) ownerOf(_ context.Context, obj client.Object) []reconcile.Request {
	if name, ok := markedOwner(obj, w.ownerKind); ok {
		return []reconcile.Request{{NamespacedName: name}}
	}
	return nil
}
