package watch

import (
	"maps"
	"slices"
	"sync"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	toolscache "k8s.io/client-go/tools/cache"
)

// store keeps summaries for a reflector, and tells of changes on the reflector's goroutine. A shared informer would add
// its own goroutines and buffers to each watch, and a thousand routers have two thousand watches.
type store[T comparable] struct {
	summarise func(*unstructured.Unstructured) T

	// telling keeps changes in order for the observers, who may read meanwhile.
	telling   sync.Mutex
	observers []func(summary T, exists bool)

	mu sync.Mutex
	// summaries is nil until the first list has come.
	summaries map[types.NamespacedName]T
}

var _ toolscache.TransformingStore = (*store[struct{}])(nil)

// item has the metadata by which a reflector files it while a list streams in.
type item[T any] struct {
	metav1.PartialObjectMetadata
	summary T
}

func (i *item[T]) key() types.NamespacedName {
	return types.NamespacedName{Namespace: i.Namespace, Name: i.Name}
}

// itemOf takes a whole object, or one that it has already made an item of.
func (s *store[T]) itemOf(obj any) *item[T] {
	kept, _ := obj.(*item[T])
	if whole, ok := obj.(*unstructured.Unstructured); ok {
		kept = &item[T]{summary: s.summarise(whole)}
		kept.Namespace, kept.Name, kept.ResourceVersion = whole.GetNamespace(), whole.GetName(), whole.GetResourceVersion()
	}
	return kept
}

func (s *store[T]) Transformer() toolscache.TransformFunc {
	return func(obj any) (any, error) { return s.itemOf(obj), nil }
}

func (s *store[T]) Resync() error { return nil }

func (s *store[T]) Add(obj any) error { return s.Update(obj) }

func (s *store[T]) Update(obj any) error {
	now := s.itemOf(obj)
	s.telling.Lock()
	defer s.telling.Unlock()
	s.mu.Lock()
	old, existed := s.summaries[now.key()]
	s.summaries[now.key()] = now.summary
	s.mu.Unlock()
	if !existed || old != now.summary {
		s.tell(now.summary, true)
	}
	return nil
}

func (s *store[T]) Delete(obj any) error {
	key := s.itemOf(obj).key()
	s.telling.Lock()
	defer s.telling.Unlock()
	s.mu.Lock()
	old, existed := s.summaries[key]
	delete(s.summaries, key)
	s.mu.Unlock()
	if existed {
		s.tell(old, false)
	}
	return nil
}

func (s *store[T]) Replace(objects []any, _ string) error {
	now := make(map[types.NamespacedName]T, len(objects))
	for _, obj := range objects {
		kept := s.itemOf(obj)
		now[kept.key()] = kept.summary
	}
	s.telling.Lock()
	defer s.telling.Unlock()
	s.mu.Lock()
	before := s.summaries
	s.summaries = now
	s.mu.Unlock()
	for key, old := range before {
		if _, exists := now[key]; !exists {
			s.tell(old, false)
		}
	}
	for key, summary := range now {
		if old, existed := before[key]; !existed || old != summary {
			s.tell(summary, true)
		}
	}
	return nil
}

func (s *store[T]) tell(summary T, exists bool) {
	for _, observer := range s.observers {
		observer(summary, exists)
	}
}

// observe tells observer of what is there, and then of each change.
func (s *store[T]) observe(observer func(summary T, exists bool)) {
	s.telling.Lock()
	defer s.telling.Unlock()
	s.observers = append(s.observers, observer)
	summaries, _ := s.list()
	for _, summary := range summaries {
		observer(summary, true)
	}
}

func (s *store[T]) list() (_ []T, synced bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Collect(maps.Values(s.summaries)), s.summaries != nil
}
