package watch

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/util/workqueue"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"kingpost.io/kingpost/pkg/lookup"
)

// References watches the objects that resources refer to, each for as long as one does, and wakes those resources
// when it changes. It is an event source, and must be watched by their controller before use.
type References struct {
	life   context.Context
	client dynamic.Interface
	queue  workqueue.TypedRateLimitingInterface[reconcile.Request]

	mu      sync.Mutex
	watches map[lookup.Query]*reference
	asked   map[types.NamespacedName]sets.Set[lookup.Query]
}

type reference struct {
	list      *List[*unstructured.Unstructured]
	referrers sets.Set[types.NamespacedName]
}

// NewReferences returns References that work until life ends.
func NewReferences(life context.Context, client dynamic.Interface) *References {
	return &References{life: life, client: client, watches: map[lookup.Query]*reference{}, asked: map[types.NamespacedName]sets.Set[lookup.Query]{}}
}

// Start implements source.Source.
func (r *References) Start(_ context.Context, queue workqueue.TypedRateLimitingInterface[reconcile.Request]) error {
	r.queue = queue
	return nil
}

// String names the source in logs.
func (r *References) String() string { return "objects that are referred to" }

// Pass is the Finder for one pass over one resource.
type Pass struct {
	ctx      context.Context
	all      *References
	referrer types.NamespacedName
	serves   func(schema.GroupVersionKind) (bool, error)
	asked    sets.Set[lookup.Query]
	err      error
}

// Begin starts a pass. serves says whether the cluster has a kind; of one that it lacks, nothing is found.
func (r *References) Begin(ctx context.Context, referrer types.NamespacedName, serves func(schema.GroupVersionKind) (bool, error)) *Pass {
	return &Pass{ctx: ctx, all: r, referrer: referrer, serves: serves, asked: sets.New[lookup.Query]()}
}

// Find implements lookup.Finder.
func (p *Pass) Find(q lookup.Query) []*unstructured.Unstructured {
	var found []*unstructured.Unstructured
	served, err := p.serves(q.Kind)
	if served {
		p.asked.Insert(q)
		found, err = p.all.watch(p.referrer, q).Items(p.ctx)
	}
	if err != nil && p.err == nil {
		p.err = fmt.Errorf("look for %s %s%s: %w", q.Kind.Kind, q.Name, q.Labels, err)
	}
	return slices.DeleteFunc(found, func(obj *unstructured.Unstructured) bool { return obj == nil })
}

// Err returns the first failure to answer. Nothing that was found or not found can be trusted after one.
func (p *Pass) Err() error { return p.err }

// End lets go of what the resource referred to before, and did not in this pass.
func (p *Pass) End() { p.all.keep(p.referrer, p.asked) }

// Forget lets go of all that a resource referred to.
func (r *References) Forget(referrer types.NamespacedName) { r.keep(referrer, nil) }

func (r *References) watch(referrer types.NamespacedName, q lookup.Query) *List[*unstructured.Unstructured] {
	r.mu.Lock()
	defer r.mu.Unlock()
	w := r.watches[q]
	if w == nil {
		selector := Selector{Labels: q.Labels}
		if q.Name != "" {
			selector = Named(q.Name)
		}
		resource, _ := meta.UnsafeGuessKindToResource(q.Kind)
		w = &reference{referrers: sets.New[types.NamespacedName]()}
		w.list = Start(r.life, r.client.Resource(resource).Namespace(q.Namespace), selector, trimmedFor(q), func() { r.wake(w) })
		r.watches[q] = w
	}
	w.referrers.Insert(referrer)
	return w.list
}

// trimmedFor returns what to keep of each object, which is nil for one that is too large.
func trimmedFor(q lookup.Query) func(*unstructured.Unstructured) *unstructured.Unstructured {
	return func(obj *unstructured.Unstructured) *unstructured.Unstructured {
		if obj.SetManagedFields(nil); !q.Keeps(obj) {
			return nil
		}
		return obj
	}
}

func (r *References) wake(w *reference) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for name := range w.referrers {
		r.queue.Add(reconcile.Request{NamespacedName: name})
	}
}

func (r *References) keep(referrer types.NamespacedName, asked sets.Set[lookup.Query]) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for q := range r.asked[referrer].Difference(asked) {
		if w := r.watches[q]; w.referrers.Delete(referrer).Len() == 0 {
			w.list.Stop()
			delete(r.watches, q)
		}
	}
	if r.asked[referrer] = asked; len(asked) == 0 {
		delete(r.asked, referrer)
	}
}
