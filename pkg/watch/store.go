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

// store keeps the summaries for a reflector, and notifies observers on the reflector's goroutine. A shared informer
// would add its own goroutines and buffers to each watch, and a thousand routers have two thousand watches.
type store[T comparable] struct {
	summarise func(*unstructured.Unstructured) T

	// notifyMu keeps the notifications in order. It is separate from mu so that an observer may read the store.
	notifyMu  sync.Mutex
	observers []func(summary T, exists bool)

	mu sync.Mutex
	// summaries is nil until the first list has come.
	summaries map[types.NamespacedName]T
}

var _ toolscache.TransformingStore = (*store[struct{}])(nil)

// item is a summary with its object's name, which a reflector needs while it receives a streamed list.
type item[T any] struct {
	metav1.PartialObjectMetadata
	summary T
}

func (i *item[T]) key() types.NamespacedName {
	return types.NamespacedName{Namespace: i.Namespace, Name: i.Name}
}

// itemOf summarises a whole object. An object that is already an item is returned as it is.
func (s *store[T]) itemOf(obj any) *item[T] {
	whole, ok := obj.(*unstructured.Unstructured)
	if !ok {
		existing, _ := obj.(*item[T])
		return existing
	}
	summarised := &item[T]{summary: s.summarise(whole)}
	summarised.Namespace = whole.GetNamespace()
	summarised.Name = whole.GetName()
	summarised.ResourceVersion = whole.GetResourceVersion()
	return summarised
}

func (s *store[T]) Transformer() toolscache.TransformFunc {
	return func(obj any) (any, error) { return s.itemOf(obj), nil }
}

func (s *store[T]) Resync() error { return nil }

func (s *store[T]) Add(obj any) error { return s.Update(obj) }

func (s *store[T]) Update(obj any) error {
	current := s.itemOf(obj)
	s.notifyMu.Lock()
	defer s.notifyMu.Unlock()
	s.mu.Lock()
	old, existed := s.summaries[current.key()]
	s.summaries[current.key()] = current.summary
	s.mu.Unlock()
	if !existed || old != current.summary {
		s.notify(current.summary, true)
	}
	return nil
}

func (s *store[T]) Delete(obj any) error {
	key := s.itemOf(obj).key()
	s.notifyMu.Lock()
	defer s.notifyMu.Unlock()
	s.mu.Lock()
	old, existed := s.summaries[key]
	delete(s.summaries, key)
	s.mu.Unlock()
	if existed {
		s.notify(old, false)
	}
	return nil
}

func (s *store[T]) Replace(objects []any, _ string) error {
	current := make(map[types.NamespacedName]T, len(objects))
	for _, obj := range objects {
		listed := s.itemOf(obj)
		current[listed.key()] = listed.summary
	}
	s.notifyMu.Lock()
	defer s.notifyMu.Unlock()
	s.mu.Lock()
	before := s.summaries
	s.summaries = current
	s.mu.Unlock()
	for key, old := range before {
		if _, exists := current[key]; !exists {
			s.notify(old, false)
		}
	}
	for key, summary := range current {
		if old, existed := before[key]; !existed || old != summary {
			s.notify(summary, true)
		}
	}
	return nil
}

func (s *store[T]) notify(summary T, exists bool) {
	for _, observer := range s.observers {
		observer(summary, exists)
	}
}

// observe calls observer for each existing summary, and then for each change.
func (s *store[T]) observe(observer func(summary T, exists bool)) {
	s.notifyMu.Lock()
	defer s.notifyMu.Unlock()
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
