// Package watch keeps a summary of a few objects up to date. Unlike a manager's cache, it can select by name, holds
// only what its caller keeps of each object, and can be stopped.
package watch

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	metainternalversion "k8s.io/apimachinery/pkg/apis/meta/internalversion"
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

const (
	// syncTimeout is how long after its start a List lets readers wait for the first answer. Later readers get an error
	// at once.
	syncTimeout      = 5 * time.Second
	syncPollInterval = 5 * time.Millisecond
	backoffResetTime = 2 * time.Minute
	pageSize         = 200
)

// retryBackoff has the same values as the back-off of client-go's informers.
var retryBackoff = wait.Backoff{
	Duration: 800 * time.Millisecond,
	Factor:   2,
	Jitter:   1,
	Steps:    10,
	Cap:      30 * time.Second,
}

var errNoAnswer = errors.New("the API server has not answered")

// List holds a summary of each object that a selector matches.
type List[T comparable] struct {
	store     store[T]
	stop      context.CancelFunc
	startedAt time.Time
	lastErr   atomic.Pointer[error]
}

// Selector chooses the objects of a List by label and by field, in the syntax of kubectl.
type Selector struct{ Labels, Fields string }

// Named selects one object. A role that is limited to that name allows the watch.
func Named(name string) Selector { return Selector{Fields: "metadata.name=" + name} }

// NoSummary keeps nothing of an object. It is the summarise function for a List that only counts objects.
func NoSummary(*unstructured.Unstructured) struct{} { return struct{}{} }

// Start watches the selected objects until ctx ends or Stop is called. It calls onChange when a summary is added,
// changed or removed, and reads no further change until onChange returns.
func Start[T comparable](
	ctx context.Context,
	resource dynamic.ResourceInterface,
	selector Selector,
	summarise func(*unstructured.Unstructured) T,
	onChange func(),
) *List[T] {
	l := &List[T]{startedAt: time.Now(), store: store[T]{summarise: summarise}}
	l.store.observe(func(T, bool) { onChange() })
	reflector := toolscache.NewReflectorWithOptions(
		l.listWatch(resource, selector), &unstructured.Unstructured{}, &l.store, toolscache.ReflectorOptions{Name: "follow"})
	ctx, l.stop = context.WithCancel(ctx)
	go l.run(ctx, reflector, selector)
	return l
}

func (l *List[T]) listWatch(resource dynamic.ResourceInterface, selector Selector) *toolscache.ListWatch {
	withSelector := func(options metav1.ListOptions) metav1.ListOptions {
		options.LabelSelector = selector.Labels
		options.FieldSelector = selector.Fields
		return options
	}
	return &toolscache.ListWatch{
		ListWithContextFunc: func(ctx context.Context, options metav1.ListOptions) (runtime.Object, error) {
			if selector == (Selector{}) {
				return l.listInPages(ctx, resource)
			}
			return resource.List(ctx, withSelector(options))
		},
		WatchFuncWithContext: func(ctx context.Context, options metav1.ListOptions) (watch.Interface, error) {
			return resource.Watch(ctx, withSelector(options))
		},
	}
}

// listInPages returns the summaries of all objects of a kind. It is used with an API server that does not stream its
// lists, where the reflector's own list would hold every whole object at once.
func (l *List[T]) listInPages(ctx context.Context, resource dynamic.ResourceInterface) (runtime.Object, error) {
	all := &metainternalversion.List{}
	for options := (metav1.ListOptions{Limit: pageSize}); ; {
		page, err := resource.List(ctx, options)
		if err != nil {
			return nil, err
		}
		for i := range page.Items {
			all.Items = append(all.Items, l.store.itemOf(&page.Items[i]))
		}
		all.ResourceVersion, options.Continue = page.GetResourceVersion(), page.GetContinue()
		if options.Continue == "" {
			return all, nil
		}
	}
}

// run lists and watches until ctx ends. The reflector's own Run would only log an error, and Items needs to return it.
func (l *List[T]) run(ctx context.Context, reflector *toolscache.Reflector, selector Selector) {
	delay := retryBackoff.DelayWithReset(clock.RealClock{}, backoffResetTime)
	// The only possible error is that ctx has ended.
	_ = delay.Until(ctx, true, true, func(ctx context.Context) (bool, error) {
		err := reflector.ListAndWatchWithContext(ctx)
		if err == nil {
			return false, nil
		}
		l.lastErr.Store(&err)
		// After the first list, readers get the last known summaries and no error. So the error has to go to the log.
		if _, synced := l.store.list(); synced && ctx.Err() == nil {
			log.FromContext(ctx).Error(err, "A watch has failed, and is tried again",
				"labels", selector.Labels, "fields", selector.Fields)
		}
		return false, nil
	})
}

// Observe calls onChange for each existing summary before it returns. From then on, it calls onChange for each summary
// that is added, changed or removed.
func (l *List[T]) Observe(ctx context.Context, onChange func(summary T, exists bool)) error {
	if _, err := l.Items(ctx); err != nil {
		return err
	}
	l.store.observe(onChange)
	return nil
}

// Stop ends the watch.
func (l *List[T]) Stop() { l.stop() }

// Items returns the summaries, in no particular order. Just after Start, it waits for the API server's first answer.
func (l *List[T]) Items(ctx context.Context) ([]T, error) {
	for {
		if summaries, synced := l.store.list(); synced {
			return summaries, nil
		}
		if err := l.lastErr.Load(); err != nil {
			return nil, fmt.Errorf("watch: %w", *err)
		}
		if time.Since(l.startedAt) > syncTimeout || ctx.Err() != nil {
			return nil, fmt.Errorf("watch: %w", errNoAnswer)
		}
		time.Sleep(syncPollInterval)
	}
}
