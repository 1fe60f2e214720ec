package lookup

import (
	"cmp"
	"fmt"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/sets"
)

// mostBytes bounds what a controller holds in memory of the objects that one resource refers to.
const mostBytes = 32 << 20

// ErrTooLarge is the failure of a Finder from Limited.
var ErrTooLarge = fmt.Errorf("the objects that it refers to take more than the limit of %d MiB together", mostBytes>>20)

// Limited returns a Finder for one pass over one resource. It stops asking f once the answers are too large.
func Limited(f Fallible) Fallible { return &limited{Fallible: f, counted: sets.New[Query]()} }

type limited struct {
	Fallible
	counted sets.Set[Query]
	bytes   int
	err     error
}

func (l *limited) Find(q Query) []*unstructured.Unstructured {
	if l.err != nil {
		return nil
	}
	found := l.Fallible.Find(q)
	if l.counted.Has(q) || q.Largest > 0 {
		return found
	}
	l.counted.Insert(q)
	for _, obj := range found {
		l.bytes += sizeOf(obj.Object)
	}
	if l.bytes > mostBytes {
		l.err = fmt.Errorf("%w, with %s %s%s", ErrTooLarge, q.Kind.Kind, q.Name, q.Labels)
	}
	return found
}

func (l *limited) Err() error { return cmp.Or(l.Fallible.Err(), l.err) }

// sizeOf returns about the memory that an unstructured value takes.
func sizeOf(value any) int {
	size := 16
	switch value := value.(type) {
	case string:
		size += len(value)
	case []any:
		for _, item := range value {
			size += sizeOf(item)
		}
	case map[string]any:
		for key, item := range value {
			size += len(key) + sizeOf(item)
		}
	}
	return size
}
