// Package follow keeps a summary of a few objects up to date. Unlike a manager's cache, it can select by name, holds
// only what its caller keeps of each object, and can be stopped.
package follow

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
)

// patience is how long after its start a List makes a reader wait. Later readers of a List that is refused get the
// error at once.
const patience = 5 * time.Second

// List is a summary of each object that a selector matches.
type List[T comparable] struct {
	informer toolscache.SharedIndexInformer
	stop     context.CancelFunc
	started  time.Time
	failure  atomic.Pointer[error]
}

type item[T any] struct {
	metav1.PartialObjectMetadata
	summary T
}

// Selector narrows a List, in the syntax of kubectl.
type Selector struct{ Labels, Fields string }

// Named selects one object. A role that is limited to that name allows it.
func Named(name string) Selector { return Selector{Fields: "metadata.name=" + name} }

// Nothing is the summary for a List that only counts.
func Nothing(*unstructured.Unstructured) struct{} { return struct{}{} }

// Start follows the selected objects until ctx ends or Stop is called. It calls changed when a summary comes, goes or changes.
func Start[T comparable](ctx context.Context, resource dynamic.ResourceInterface, selector Selector, summarise func(*unstructured.Unstructured) T, changed func()) *List[T] {
	selecting := func(options metav1.ListOptions) metav1.ListOptions {
		options.LabelSelector, options.FieldSelector = selector.Labels, selector.Fields
		return options
	}
	l := &List[T]{started: time.Now()}
	l.informer = toolscache.NewSharedIndexInformer(&toolscache.ListWatch{
		ListWithContextFunc: func(ctx context.Context, options metav1.ListOptions) (runtime.Object, error) {
			return resource.List(ctx, selecting(options))
		},
		WatchFuncWithContext: func(ctx context.Context, options metav1.ListOptions) (watch.Interface, error) {
			return resource.Watch(ctx, selecting(options))
		},
	}, &unstructured.Unstructured{}, 0, nil)

	// These three fail only on an informer that has started.
	_ = l.informer.SetTransform(func(obj any) (any, error) {
		whole, ok := obj.(*unstructured.Unstructured)
		if !ok {
			return obj, nil
		}
		kept := &item[T]{summary: summarise(whole)}
		kept.Namespace, kept.Name, kept.ResourceVersion = whole.GetNamespace(), whole.GetName(), whole.GetResourceVersion()
		return kept, nil
	})
	_ = l.informer.SetWatchErrorHandler(func(_ *toolscache.Reflector, err error) { l.failure.Store(&err) })
	_, _ = l.informer.AddEventHandler(toolscache.ResourceEventHandlerFuncs{
		AddFunc:    func(any) { changed() },
		DeleteFunc: func(any) { changed() },
		UpdateFunc: func(old, obj any) {
			if summaryOf[T](old) != summaryOf[T](obj) {
				changed()
			}
		},
	})
	ctx, l.stop = context.WithCancel(ctx)
	go l.informer.RunWithContext(ctx)
	return l
}

func summaryOf[T any](obj any) (summary T) {
	if kept, ok := obj.(*item[T]); ok {
		return kept.summary
	}
	return summary
}

// Observe calls changed for each summary that is there, and from then on for each that comes, goes or changes. It
// returns once the first are done.
func (l *List[T]) Observe(ctx context.Context, changed func(summary T, exists bool)) error {
	if _, err := l.Items(ctx); err != nil {
		return err
	}
	handler, err := l.informer.AddEventHandler(toolscache.ResourceEventHandlerFuncs{
		AddFunc:    func(obj any) { changed(summaryOf[T](obj), true) },
		UpdateFunc: func(_, obj any) { changed(summaryOf[T](obj), true) },
		DeleteFunc: func(obj any) {
			if last, ok := obj.(toolscache.DeletedFinalStateUnknown); ok {
				obj = last.Obj
			}
			changed(summaryOf[T](obj), false)
		},
	})
	if err != nil {
		return err
	}
	return wait.PollUntilContextCancel(ctx, 5*time.Millisecond, true, func(context.Context) (bool, error) { return handler.HasSynced(), nil })
}

// Stop ends the watch.
func (l *List[T]) Stop() { l.stop() }

// Items returns the summaries, in no order.
func (l *List[T]) Items(ctx context.Context) ([]T, error) {
	for !l.informer.HasSynced() {
		if failure := l.failure.Load(); failure != nil || time.Since(l.started) > patience || ctx.Err() != nil {
			return nil, fmt.Errorf("watch: %w", *cmp.Or(failure, new(errors.New("the API server has not answered"))))
		}
		time.Sleep(5 * time.Millisecond)
	}
	var summaries []T
	for _, obj := range l.informer.GetStore().List() {
		summaries = append(summaries, summaryOf[T](obj))
	}
	return summaries, nil
}
