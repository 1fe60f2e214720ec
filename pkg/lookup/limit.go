package lookup

import (
	"cmp"
	"fmt"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/sets"
)

// maxTotalBytes limits the memory that a controller spends on the objects that one resource refers to.
const maxTotalBytes = 32 << 20

// ErrTooLarge is the error of a Finder from Limited whose answers have exceeded the limit.
var ErrTooLarge = fmt.Errorf(
	"the objects that the spec refers to take more than the limit of %d MiB together", maxTotalBytes>>20)

// Limited returns a Finder for one pass over one resource. It stops asking f once the answers are too large.
func Limited(f FallibleFinder) FallibleFinder {
	return &limitedFinder{inner: f, counted: sets.New[Query]()}
}

type limitedFinder struct {
	inner FallibleFinder
	// counted holds the queries whose answers are included in bytes.
	counted sets.Set[Query]
	bytes   int
	err     error
}

func (l *limitedFinder) Find(q Query) []*unstructured.Unstructured {
	if l.err != nil {
		return nil
	}
	found := l.inner.Find(q)
	if l.counted.Has(q) || q.MaxObjectBytes > 0 {
		return found
	}
	l.counted.Insert(q)
	for _, obj := range found {
		l.bytes += sizeOf(obj.Object)
	}
	if l.bytes > maxTotalBytes {
		l.err = fmt.Errorf("%w, with %s %s%s", ErrTooLarge, q.Kind.Kind, q.Name, q.Labels)
	}
	return found
}

func (l *limitedFinder) Err() error { return cmp.Or(l.inner.Err(), l.err) }

// sizeOf estimates the bytes of memory that an unstructured value takes.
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
