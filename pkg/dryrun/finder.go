package dryrun

import (
	"context"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"kingpost.io/kingpost/pkg/lookup"
)

// Finder looks up the objects that a spec refers to. It takes the place of a controller's watches on those objects.
type Finder struct {
	*Cluster
	ctx context.Context
}

// Finder returns a Finder that works until ctx ends.
func (c *Cluster) Finder(ctx context.Context) Finder { return Finder{Cluster: c, ctx: ctx} }

// Find implements lookup.Finder. Err returns its failures.
func (f Finder) Find(q lookup.Query) []*unstructured.Unstructured {
	var found []object
	if q.Name != "" {
		found = f.findByName(q)
	} else if selector, err := labels.Parse(q.Labels); err == nil {
		found, _ = f.matching(f.ctx, q.Kind, q.Namespace, selector)
	}
	for i, obj := range found {
		found[i] = obj.DeepCopy()
		found[i].SetManagedFields(nil)
	}
	return found
}

func (f Finder) findByName(q lookup.Query) []object {
	name := client.ObjectKey{Namespace: q.Namespace, Name: q.Name}
	if obj, _ := f.Lookup(f.ctx, q.Kind, name); obj != nil {
		return []object{obj}
	}
	if f.IsHidden(q.Kind.GroupKind(), q.Namespace) {
		if standIn := standInFor(q); standIn != nil {
			return []object{standIn}
		}
		f.hiddenLookups++
	}
	f.notFound = append(f.notFound, Ref{GroupKind: q.Kind.GroupKind(), ObjectKey: name})
	return nil
}

// NotFound returns the objects that a Finder was asked for by name and did not find, less those that the preview has
// created since. An object may be listed more than once.
func (c *Cluster) NotFound() []Ref {
	var refs []Ref
	for _, ref := range c.notFound {
		if planned := c.planned[ref]; planned == nil || planned.after == nil {
			refs = append(refs, ref)
		}
	}
	return refs
}
