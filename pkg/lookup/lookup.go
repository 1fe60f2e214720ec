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
	Kind      schema.GroupVersionKind
	Namespace string
	Name      string
	// Labels is a selector in the syntax of kubectl.
	Labels string
	// MaxObjectBytes, if set, lets a caching Finder leave out the objects that are larger than this. Set it for a
	// query that no spec narrows down, and which may therefore match unrelated objects in a namespace.
	MaxObjectBytes int
}

// SmallObjectBytes is a Query's size limit for kinds whose objects are usually a few kilobytes.
const SmallObjectBytes = 64 << 10

// AllowsSizeOf reports whether an object is within the query's size limit.
func (q Query) AllowsSizeOf(obj *unstructured.Unstructured) bool {
	return q.MaxObjectBytes == 0 || sizeOf(obj.Object) <= q.MaxObjectBytes
}

// Finder answers queries. Find returns no error, so that pure code needs no error handling. A Finder that can fail
// has an Err method. Its creator checks Err afterwards, and on an error discards whatever was built from the answers.
type Finder interface {
	Find(Query) []*unstructured.Unstructured
}

// FallibleFinder is a Finder that can fail.
type FallibleFinder interface {
	Finder
	// Err returns the first error of Find.
	Err() error
}

// List returns the selected objects in the order of their names. An object that cannot be decoded into T is left out,
// so give T only the fields that are read.
func List[T any](f Finder, q Query) []*T {
	byName := func(a, b *unstructured.Unstructured) int { return strings.Compare(a.GetName(), b.GetName()) }
	var list []*T
	for _, obj := range slices.SortedFunc(slices.Values(f.Find(q)), byName) {
		if typed := Decode[T](obj); typed != nil {
			list = append(list, typed)
		}
	}
	return list
}

// Decode returns an object as a T, or nil if it cannot be decoded into T.
func Decode[T any](obj *unstructured.Unstructured) *T {
	typed := new(T)
	if err := runtime.DefaultUnstructuredConverter.FromUnstructured(obj.Object, typed); err != nil {
		return nil
	}
	return typed
}

// Get returns one object, or nil.
func Get[T any, Name ~string](f Finder, kind schema.GroupVersionKind, namespace string, name Name) *T {
	if name == "" || strings.ContainsAny(string(name), `/%,=\`) {
		return nil // No object has such a name, and no watch could select it.
	}
	if list := List[T](f, Query{Kind: kind, Namespace: namespace, Name: string(name)}); len(list) > 0 {
		return list[0]
	}
	return nil
}
