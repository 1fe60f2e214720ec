package officer

import (
	"context"
	"fmt"
	"sync"

	networkingv1 "k8s.io/api/networking/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/dynamic"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"kingpost.io/kingpost/components/officer/internal/attribution"
	"kingpost.io/kingpost/components/officer/internal/meter"
	"kingpost.io/kingpost/pkg/optionalapi"
	"kingpost.io/kingpost/pkg/watch"
)

// routingKinds has the two groups of IngressRoute in the order in which they win, where both have a name.
var routingKinds = []schema.GroupVersionKind{networkingv1.SchemeGroupVersion.WithKind("Ingress"), optionalapi.IngressRoute, optionalapi.OldIngressRoute, optionalapi.HTTPRoute}

// routes tells the meter of every routing object in the cluster, as they and their kinds come and go.
type routes struct {
	life    context.Context
	client  dynamic.Interface
	meter   *meter.Meter
	tracker *optionalapi.Tracker
	// stale has a value when a kind may have come or gone.
	stale chan struct{}

	refreshing sync.Mutex
	mu         sync.Mutex
	watches    map[schema.GroupVersionKind]*routeWatch
}

type routeWatch struct {
	source   types.UID
	list     *watch.List[*attribution.Object]
	observed bool
	objects  map[attribution.Ref]*attribution.Object
}

func newRoutes(life context.Context, client dynamic.Interface, m *meter.Meter, kindsChanged func()) *routes {
	r := &routes{life: life, client: client, meter: m, stale: make(chan struct{}, 1), watches: map[schema.GroupVersionKind]*routeWatch{}}
	r.tracker = optionalapi.NewTracker(life, client, func(schema.GroupVersionKind) {
		select {
		case r.stale <- struct{}{}:
		default:
		}
		kindsChanged()
	})
	return r
}

// refresh returns once the meter knows the objects of every kind that the cluster serves, but for the kinds that it has
// an error for. It makes no request unless the served kinds have changed.
func (r *routes) refresh(ctx context.Context) map[string]error {
	r.refreshing.Lock()
	defer r.refreshing.Unlock()
	failed := map[string]error{}
	for _, kind := range routingKinds {
		if err := r.observe(ctx, kind); err != nil {
			failed[kind.Kind] = fmt.Errorf("list every %s: %w", kind.Kind, err)
		}
	}
	return failed
}

func (r *routes) observe(ctx context.Context, kind schema.GroupVersionKind) (err error) {
	source := types.UID("built in")
	if optionalapi.IsOptional(kind) {
		if source, err = r.tracker.Source(ctx, kind); err != nil {
			return err
		}
	}
	if w := r.watch(kind, source); w != nil && !w.observed {
		err = w.list.Observe(ctx, func(o *attribution.Object, exists bool) { r.seen(w, o, exists) })
		w.observed = err == nil
	}
	return err
}

// watch returns the watch on a kind, or nil if nothing serves it.
func (r *routes) watch(kind schema.GroupVersionKind, source types.UID) *routeWatch {
	r.mu.Lock()
	defer r.mu.Unlock()
	if old := r.watches[kind]; old != nil && old.source != source {
		old.list.Stop()
		delete(r.watches, kind)
		for ref := range old.objects {
			r.publish(ref)
		}
	}
	if r.watches[kind] == nil && source != "" {
		list := watch.Start(r.life, r.client.Resource(optionalapi.Resource(kind)), watch.Selector{}, r.describe, func() {})
		r.watches[kind] = &routeWatch{source: source, list: list, objects: map[attribution.Ref]*attribution.Object{}}
	}
	return r.watches[kind]
}

func (r *routes) describe(obj *unstructured.Unstructured) *attribution.Object {
	o, err := attribution.Describe(obj)
	if err != nil {
		log.FromContext(r.life).Error(err, "Cannot compute an object's router names")
	}
	return o
}

func (r *routes) seen(w *routeWatch, o *attribution.Object, exists bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if w.objects[o.Ref] = o; !exists {
		delete(w.objects, o.Ref)
	}
	r.publish(o.Ref)
}

func (r *routes) publish(ref attribution.Ref) {
	var found *attribution.Object
	for _, kind := range routingKinds {
		if w := r.watches[kind]; w != nil && found == nil {
			found = w.objects[ref]
		}
	}
	r.meter.SetObject(ref, found)
}

// serves reports whether the cluster had a kind of this name at the last refresh.
func (r *routes) serves(name string) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	for kind := range r.watches {
		if kind.Kind == name {
			return true
		}
	}
	return false
}
