package dryrun

import "k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

// Change is the combined effect of all writes to one object.
type Change struct {
	Ref
	// Before is nil for a new object, and After is nil for a deleted object. The two may be equal.
	Before, After *unstructured.Unstructured
	// Replaced is true if the object would be deleted and then created again.
	Replaced bool
	// ByCaller is true if the caller has written the object itself, and not only through a controller.
	ByCaller bool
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
			ByCaller: planned.byCaller,
		})
	}
	return changes
}
