package watch

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/util/workqueue"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
	"sigs.k8s.io/controller-runtime/pkg/source"

	"kingpost.io/kingpost/pkg/lookup"
)

// References watches the objects that resources refer to. It watches each object for as long as any resource refers to
// it. Such a resource is called a referrer.
type References struct {
	// Source enqueues the referrers of an object that changes. Their controller must watch the References before it
	// calls any other method.
	source.Source

	// watchCtx outlives the passes that start the watches.
	watchCtx context.Context
	client   dynamic.Interface
	queue    workqueue.TypedRateLimitingInterface[reconcile.Request]

	mu      sync.Mutex
	watches map[lookup.Query]*sharedWatch
	// queries holds what each referrer asked for in its last pass.
	queries map[types.NamespacedName]sets.Set[lookup.Query]
}

// sharedWatch answers one query for all of the referrers that ask it.
type sharedWatch struct {
	list      *List[*unstructured.Unstructured]
	referrers sets.Set[types.NamespacedName]
}

// NewReferences returns References that work until ctx ends.
func NewReferences(ctx context.Context, client dynamic.Interface) *References {
	r := &References{
		watchCtx: ctx,
		client:   client,
		watches:  map[lookup.Query]*sharedWatch{},
		queries:  map[types.NamespacedName]sets.Set[lookup.Query]{},
	}
	r.Source = source.Func(func(_ context.Context, queue workqueue.TypedRateLimitingInterface[reconcile.Request]) error {
		r.queue = queue
		return nil
	})
	return r
}

// Finder is the lookup.Finder for one pass over one referrer.
type Finder struct {
	ctx        context.Context
	references *References
	referrer   types.NamespacedName
	serves     func(schema.GroupVersionKind) (bool, error)
	queries    sets.Set[lookup.Query]
	err        error
}

// Begin returns the Finder for a new pass. serves says whether the cluster serves a kind. A query for a kind that is
// not served finds nothing.
func (r *References) Begin(
	ctx context.Context, referrer types.NamespacedName, serves func(schema.GroupVersionKind) (bool, error),
) *Finder {
	return &Finder{ctx: ctx, references: r, referrer: referrer, serves: serves, queries: sets.New[lookup.Query]()}
}

// Find implements lookup.Finder.
func (f *Finder) Find(q lookup.Query) []*unstructured.Unstructured {
	var found []*unstructured.Unstructured
	served, err := f.serves(q.Kind)
	if served {
		f.queries.Insert(q)
		found, err = f.references.ensureWatch(f.referrer, q).Items(f.ctx)
	}
	if err != nil && f.err == nil {
		f.err = fmt.Errorf("look for %s %s%s: %w", q.Kind.Kind, q.Name, q.Labels, err)
	}
	return slices.DeleteFunc(found, func(obj *unstructured.Unstructured) bool { return obj == nil })
}

// Err returns the first error of Find. After an error, no answer of this Finder can be trusted, not even an empty one.
func (f *Finder) Err() error { return f.err }

// End releases the watches that the referrer used in its previous pass, and not in this one.
func (f *Finder) End() { f.references.setQueries(f.referrer, f.queries) }

// Forget releases all of a referrer's watches.
func (r *References) Forget(referrer types.NamespacedName) { r.setQueries(referrer, nil) }

// ensureWatch adds a referrer to the watch for a query, and starts that watch if need be.
func (r *References) ensureWatch(referrer types.NamespacedName, q lookup.Query) *List[*unstructured.Unstructured] {
	r.mu.Lock()
	defer r.mu.Unlock()
	w := r.watches[q]
	if w == nil {
		selector := Selector{Labels: q.Labels}
		if q.Name != "" {
			selector = Named(q.Name)
		}
		resource := ResourceOf(q.Kind)
		client := r.client.Resource(resource).Namespace(q.Namespace)
		w = &sharedWatch{referrers: sets.New[types.NamespacedName]()}
		w.list = Start(r.watchCtx, client, selector, trimFor(q), func() { r.enqueueReferrers(w) })
		r.watches[q] = w
	}
	w.referrers.Insert(referrer)
	return w.list
}

// trimFor returns a function that drops an object's managedFields, and returns nil if the object is too large for q.
func trimFor(q lookup.Query) func(*unstructured.Unstructured) *unstructured.Unstructured {
	return func(obj *unstructured.Unstructured) *unstructured.Unstructured {
		obj.SetManagedFields(nil)
		if !q.AllowsSizeOf(obj) {
			return nil
		}
		return obj
	}
}

func (r *References) enqueueReferrers(w *sharedWatch) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for name := range w.referrers {
		r.queue.Add(reconcile.Request{NamespacedName: name})
	}
}

// setQueries records what a referrer now asks for, and stops each watch that has lost its last referrer.
func (r *References) setQueries(referrer types.NamespacedName, queries sets.Set[lookup.Query]) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for q := range r.queries[referrer].Difference(queries) {
		w := r.watches[q]
		w.referrers.Delete(referrer)
		if w.referrers.Len() == 0 {
			w.list.Stop()
			delete(r.watches, q)
		}
	}
	if len(queries) == 0 {
		delete(r.queries, referrer)
	} else {
		r.queries[referrer] = queries
	}
}
