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

// routingKinds are the kinds that can be a target. IngressRoute exists in two API groups. If both groups have an object
// of the same name, the group that is listed first wins.
var routingKinds = []schema.GroupVersionKind{
	networkingv1.SchemeGroupVersion.WithKind("Ingress"),
	optionalapi.IngressRoute,
	optionalapi.OldIngressRoute,
	optionalapi.HTTPRoute,
	optionalapi.GRPCRoute,
}

// builtInProvider stands in for the UID of a CRD, for a kind that is built into Kubernetes.
const builtInProvider types.UID = "built in"

// routes watches every routing object in the cluster and passes it to the meter. It starts and stops the watches as the
// CRDs of the routing kinds are installed and removed.
type routes struct {
	// watchCtx ends all watches.
	watchCtx context.Context
	client   dynamic.Interface
	meter    *meter.Meter
	tracker  *optionalapi.Tracker
	// kindsChanged receives a value when a routing kind may have been installed or removed.
	kindsChanged chan struct{}

	// refreshMu lets only one refresh run at a time.
	refreshMu sync.Mutex
	// mu guards watches and the objects in each watch.
	mu      sync.Mutex
	watches map[schema.GroupVersionKind]*routeWatch
}

// routeWatch is the watch on one routing kind.
type routeWatch struct {
	// provider identifies what serves the kind. It changes when the kind's CRD is deleted and created again.
	provider types.UID
	list     *watch.List[*attribution.Object]
	// synced means that the meter has received the initial list of objects.
	synced  bool
	objects map[attribution.Ref]*attribution.Object
}

func newRoutes(watchCtx context.Context, client dynamic.Interface, m *meter.Meter, onKindsChanged func()) *routes {
	r := &routes{
		watchCtx:     watchCtx,
		client:       client,
		meter:        m,
		kindsChanged: make(chan struct{}, 1),
		watches:      map[schema.GroupVersionKind]*routeWatch{},
	}
	r.tracker = optionalapi.NewTracker(watchCtx, client, func(schema.GroupVersionKind) {
		select {
		case r.kindsChanged <- struct{}{}:
		default:
		}
		onKindsChanged()
	})
	return r
}

// refresh waits until the meter knows the objects of every routing kind that the cluster serves. It returns an error
// for each kind that it could not list, keyed by the kind's name. It makes no request unless the served kinds have
// changed.
func (r *routes) refresh(ctx context.Context) map[string]error {
	r.refreshMu.Lock()
	defer r.refreshMu.Unlock()
	listErrors := map[string]error{}
	for _, kind := range routingKinds {
		if err := r.refreshKind(ctx, kind); err != nil {
			listErrors[kind.Kind] = fmt.Errorf("list every %s: %w", kind.Kind, err)
		}
	}
	return listErrors
}

func (r *routes) refreshKind(ctx context.Context, kind schema.GroupVersionKind) (err error) {
	provider := builtInProvider
	if optionalapi.IsOptional(kind) {
		provider, err = r.tracker.ProviderUID(ctx, kind)
		if err != nil {
			return err
		}
	}
	w := r.ensureWatch(kind, provider)
	if w == nil || w.synced {
		return nil
	}
	err = w.list.Observe(ctx, func(o *attribution.Object, exists bool) { r.objectChanged(w, o, exists) })
	w.synced = err == nil
	return err
}

// ensureWatch returns the watch on a kind, and restarts it if the kind's provider has changed. An empty provider means
// that the cluster does not serve the kind, and then the result is nil.
func (r *routes) ensureWatch(kind schema.GroupVersionKind, provider types.UID) *routeWatch {
	r.mu.Lock()
	defer r.mu.Unlock()
	if old := r.watches[kind]; old != nil && old.provider != provider {
		old.list.Stop()
		delete(r.watches, kind)
		for ref := range old.objects {
			r.updateMeter(ref)
		}
	}
	if r.watches[kind] == nil && provider != "" {
		resource := r.client.Resource(watch.ResourceOf(kind))
		r.watches[kind] = &routeWatch{
			provider: provider,
			list:     watch.Start(r.watchCtx, resource, watch.Selector{}, r.describe, func() {}),
			objects:  map[attribution.Ref]*attribution.Object{},
		}
	}
	return r.watches[kind]
}

// describe reduces a routing object to what the meter needs, so that the watch does not keep the whole object.
func (r *routes) describe(obj *unstructured.Unstructured) *attribution.Object {
	o, err := attribution.Describe(obj)
	if err != nil {
		log.FromContext(r.watchCtx).Error(err, "Cannot compute an object's router names")
	}
	return o
}

func (r *routes) objectChanged(w *routeWatch, o *attribution.Object, exists bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if exists {
		w.objects[o.Ref] = o
	} else {
		delete(w.objects, o.Ref)
	}
	r.updateMeter(o.Ref)
}

// updateMeter gives the meter the object from the first kind that has it, or nil if none has. The caller holds r.mu.
func (r *routes) updateMeter(ref attribution.Ref) {
	var found *attribution.Object
	for _, kind := range routingKinds {
		if w := r.watches[kind]; w != nil && found == nil {
			found = w.objects[ref]
		}
	}
	r.meter.SetObject(ref, found)
}

// isServed reports whether the cluster served a routing kind of this name at the last refresh.
func (r *routes) isServed(name string) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	for kind := range r.watches {
		if kind.Kind == name {
			return true
		}
	}
	return false
}
