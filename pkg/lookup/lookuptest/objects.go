// Package lookuptest gives tests a lookup.Finder that needs no cluster.
package lookuptest

import (
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"

	"kingpost.io/kingpost/pkg/lookup"
)

// Objects answers queries from a fixed list.
type Objects []*unstructured.Unstructured

// Find implements lookup.Finder.
func (o Objects) Find(q lookup.Query) []*unstructured.Unstructured {
	selector, err := labels.Parse(q.Labels)
	if err != nil {
		return nil
	}
	var found []*unstructured.Unstructured
	for _, obj := range o {
		inScope := obj.GroupVersionKind() == q.Kind && obj.GetNamespace() == q.Namespace
		nameMatches := q.Name == "" || obj.GetName() == q.Name
		if inScope && nameMatches && selector.Matches(labels.Set(obj.GetLabels())) {
			found = append(found, obj)
		}
	}
	return found
}
