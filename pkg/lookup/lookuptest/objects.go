// Package lookuptest gives tests a lookup.Finder that needs no cluster.
package lookuptest

import (
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"

	"kingpost.io/kingpost/pkg/lookup"
)

// Objects answers queries from a fixed list.
type Objects []*unstructured.Unstructured

// Find implements lookup.Finder.
func (o Objects) Find(q lookup.Query) []*unstructured.Unstructured {
	selector, err := labels.Parse(q.Labels)
	return slices.DeleteFunc(slices.Clone(o), func(obj *unstructured.Unstructured) bool {
		return err != nil || obj.GroupVersionKind() != q.Kind || obj.GetNamespace() != q.Namespace ||
			q.Name != "" && obj.GetName() != q.Name || !selector.Matches(labels.Set(obj.GetLabels()))
	})
}
