package apply

import (
	"context"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/apimachinery/pkg/watch"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/utils/clock"
	"k8s.io/utils/lru"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"kingpost.io/kingpost/pkg/health"
)

// troubledObjects bounds the memory for warnings, whose objects go without notice.
const troubledObjects = 4096

// warnings keeps the causes that Kubernetes gives only in Events. It streams the Warnings and keeps those about objects
// in the cache; an informer would hold every other workload's too. One that overtakes its object is dropped, which does
// no harm: a cause that lasts is told again.
type warnings struct {
	cache   client.Reader
	changed func(client.Object)
	// start begins the stream, which a process with only healthy workloads does without.
	start func()
	kept  *lru.Cache // subject to health.Warnings, which are never changed once stored
}

// subject has the generation, since a warning about an earlier spec says nothing about this one.
type subject struct {
	uid        types.UID
	generation int64
}

func subjectOf(obj metav1.Object) subject { return subject{obj.GetUID(), obj.GetGeneration()} }

func newWarnings(life context.Context, events corev1client.EventInterface, cache client.Reader, changed func(client.Object)) *warnings {
	w := &warnings{cache: cache, changed: changed, kept: lru.New(troubledObjects)}
	pauses := wait.Backoff{Duration: time.Second, Factor: 2, Steps: 10, Cap: time.Minute}.DelayWithReset(clock.RealClock{}, 5*time.Minute)
	w.start = sync.OnceFunc(func() {
		go func() {
			_ = pauses.Until(life, true, true, func(ctx context.Context) (bool, error) { // It ends only with life.
				w.stream(ctx, events)
				return false, nil
			})
		}()
	})
	return w
}

// stream gives no version to start from, so the server first sends the Events that exist, one at a time.
func (w *warnings) stream(ctx context.Context, events corev1client.EventInterface) {
	stream, err := events.Watch(ctx, metav1.ListOptions{FieldSelector: "type=" + corev1.EventTypeWarning})
	if err != nil {
		log.FromContext(ctx).Error(err, "Cannot watch Events, so status may lack some causes")
		return
	}
	defer stream.Stop()
	for change := range stream.ResultChan() {
		if event, ok := change.Object.(*corev1.Event); ok && change.Type != watch.Deleted {
			w.note(ctx, event)
		}
	}
}

func (w *warnings) note(ctx context.Context, event *corev1.Event) {
	warning, telling := health.WarningIn(event)
	about := event.InvolvedObject
	if !telling || about.Namespace != event.Namespace { // The server lets an Event be about any namespace's object.
		return
	}
	obj := blank(schema.FromAPIVersionAndKind(about.APIVersion, about.Kind))
	if w.cache.Get(ctx, client.ObjectKey{Namespace: about.Namespace, Name: about.Name}, obj) != nil || obj.GetUID() != about.UID {
		return
	}
	w.kept.Add(subjectOf(obj), w.of(obj).With(warning))
	w.changed(obj)
}

func (w *warnings) of(obj metav1.Object) health.Warnings {
	stored, _ := w.kept.Get(subjectOf(obj))
	known, _ := stored.(health.Warnings)
	return known
}

func (w *warnings) forget(obj metav1.Object) { w.kept.Remove(subjectOf(obj)) }
