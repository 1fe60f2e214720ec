// Package lookup lets pure code ask for the objects that a spec refers to, without knowing where they come from.
package lookup

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// Query selects objects of one kind, by Name or else by Labels.
type Query struct {
	Kind            schema.GroupVersionKind
	Namespace, Name string
	// Labels is a selector in the syntax of kubectl.
	Labels string
	// Largest, if set, lets a Finder that keeps its answers leave out the objects that take more bytes. It is for a list
	// that is not chosen by a spec, and so may hold whatever else is in a namespace.
	Largest int
}

// SmallObject is a Query's Largest for kinds whose objects are usually a few kilobytes.
const SmallObject = 64 << 10

// Keeps reports whether an object is small enough for a query.
func (q Query) Keeps(obj *unstructured.Unstructured) bool {
	return q.Largest == 0 || sizeOf(obj.Object) <= q.Largest
}

// Finder answers queries. It returns no errors: one that can fail keeps them for its owner, who then drops whatever
// was made from its answers.
type Finder interface {
	Find(Query) []*unstructured.Unstructured
}

// Fallible is a Finder with its failures.
type Fallible interface {
	Finder
	// Err returns the first failure to answer.
	Err() error
}

// List returns the selected objects in the order of their names. Give T only the fields that are read: an object that
// does not fit it is left out.
func List[T any](f Finder, q Query) []*T {
	var list []*T
	for _, obj := range slices.SortedFunc(slices.Values(f.Find(q)), func(a, b *unstructured.Unstructured) int {
		return strings.Compare(a.GetName(), b.GetName())
	}) {
		if typed := new(T); runtime.DefaultUnstructuredConverter.FromUnstructured(obj.Object, typed) == nil {
			list = append(list, typed)
		}
	}
	return list
}

// Get returns one object, or nil.
func Get[T any, Name ~string](f Finder, kind schema.GroupVersionKind, namespace string, name Name) *T {
	if name == "" || strings.ContainsAny(string(name), `/%,=\`) { // No object has such a name, and no watch could ask for it.
		return nil
	}
	if list := List[T](f, Query{Kind: kind, Namespace: namespace, Name: string(name)}); len(list) > 0 {
		return list[0]
	}
	return nil
}
