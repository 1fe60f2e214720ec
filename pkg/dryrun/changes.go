package dryrun

import (
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// Change is the combined effect of all writes to one object.
type Change struct {
	Ref
	// Before is nil for a new object, and After is nil for a deleted object. The two may be equal.
	Before, After *unstructured.Unstructured
	// Replaced is true if the object would be deleted and then created again.
	Replaced bool
}

// Changes returns a Change for every object that was written, in the order of the first write to each.
func (c *Cluster) Changes() []Change {
	var changes []Change
	for _, ref := range c.order {
		planned := c.planned[ref]
		if planned.before == nil && planned.after == nil {
			continue
		}
		changes = append(changes, Change{
			Ref:      ref,
			Before:   planned.before,
			After:    planned.after,
			Replaced: planned.replaced && planned.after != nil,
		})
	}
	return changes
}

// Deleted returns the resources of a kind that the preview has deleted, as they are stored in the cluster.
func Deleted[T any](c *Cluster, kind schema.GroupVersionKind) ([]*T, error) {
	var deleted []*T
	for _, change := range c.Changes() {
		if change.GroupKind != kind.GroupKind() || change.After != nil {
			continue
		}
		resource := new(T)
		deleted = append(deleted, resource)
		if err := runtime.DefaultUnstructuredConverter.FromUnstructured(change.Before.Object, resource); err != nil {
			return deleted, err
		}
	}
	return deleted, nil
}
