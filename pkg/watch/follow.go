// Package watch keeps a summary of a few objects up to date. Unlike a manager's cache, it can select by name, holds
// only what its caller keeps of each object, and can be stopped.
package watch

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/dynamic"
	toolscache "k8s.io/client-go/tools/cache"
	"k8s.io/utils/clock"
	"sigs.k8s.io/controller-runtime/pkg/log"
)

// patience is how long after its start a List makes a reader wait. Later readers of a List that is refused get the
// error at once.
const patience = 5 * time.Second

// retries are as far apart as an informer's.
var retries = wait.Backoff{Duration: 800 * time.Millisecond, Factor: 2, Jitter: 1, Steps: 10, Cap: 30 * time.Second}

// List is a summary of each object that a selector matches.
type List[T comparable] struct {
	store   store[T]
	stop    context.CancelFunc
	started time.Time
	failure atomic.Pointer[error]
}

// Selector narrows a List, in the syntax of kubectl.
type Selector struct{ Labels, Fields string }

// Named selects one object. A role that is limited to that name allows it.
func Named(name string) Selector { return Selector{Fields: "metadata.name=" + name} }

// Nothing is the summary for a List that only counts.
func Nothing(*unstructured.Unstructured) struct{} { return struct{}{} }

// Start follows the selected objects until ctx ends or Stop is called. It calls changed when a summary comes, goes or
// changes, and reads no further change until that returns.
func Start[T comparable](ctx context.Context, resource dynamic.ResourceInterface, selector Selector, summarise func(*unstructured.Unstructured) T, changed func()) *List[T] {
	selecting := func(options metav1.ListOptions) metav1.ListOptions {
		options.LabelSelector, options.FieldSelector = selector.Labels, selector.Fields
		return options
	}
	l := &List[T]{started: time.Now(), store: store[T]{summarise: summarise}}
	l.store.observe(func(T, bool) { changed() })
	reflector := toolscache.NewReflectorWithOptions(&toolscache.ListWatch{
		ListWithContextFunc: func(ctx context.Context, options metav1.ListOptions) (runtime.Object, error) {
			return resource.List(ctx, selecting(options))
		},
		WatchFuncWithContext: func(ctx context.Context, options metav1.ListOptions) (watch.Interface, error) {
			return resource.Watch(ctx, selecting(options))
		},
	}, &unstructured.Unstructured{}, &l.store, toolscache.ReflectorOptions{Name: "follow"})

	ctx, l.stop = context.WithCancel(ctx)
	go func() {
		// The reflector's own loop would log a failure, and not keep it for a reader. This one ends only with ctx.
		_ = retries.DelayWithReset(clock.RealClock{}, 2*time.Minute).Until(ctx, true, true, func(ctx context.Context) (bool, error) {
			if err := reflector.ListAndWatchWithContext(ctx); err != nil {
				l.failure.Store(&err)
				if _, synced := l.store.list(); synced && ctx.Err() == nil { // Readers now get what was last seen, and no error.
					log.FromContext(ctx).Error(err, "A watch has failed, and is tried again", "labels", selector.Labels, "fields", selector.Fields)
				}
			}
			return false, nil
		})
	}()
	return l
}

// Observe calls changed for each summary that is there, and from then on for each that comes, goes or changes. It
// returns once the first are done.
func (l *List[T]) Observe(ctx context.Context, changed func(summary T, exists bool)) error {
	if _, err := l.Items(ctx); err != nil {
		return err
	}
	l.store.observe(changed)
	return nil
}

// Stop ends the watch.
func (l *List[T]) Stop() { l.stop() }

// Items returns the summaries, in no order.
func (l *List[T]) Items(ctx context.Context) ([]T, error) {
	for {
		if summaries, synced := l.store.list(); synced {
			return summaries, nil
		}
		if failure := l.failure.Load(); failure != nil || time.Since(l.started) > patience || ctx.Err() != nil {
			return nil, fmt.Errorf("watch: %w", *cmp.Or(failure, new(errors.New("the API server has not answered"))))
		}
		time.Sleep(5 * time.Millisecond)
	}
}
