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

// maxWarnedObjects bounds the memory of a warningStore, which is not told when an object is deleted.
const maxWarnedObjects = 4096

// warningStore keeps the causes of failure that Kubernetes gives only in Events. It streams all Warning Events, and
// keeps only the ones about objects in the cache. An informer would hold every other workload's Events too. An Event
// that arrives before its object is dropped. That does no harm, because Kubernetes repeats a cause that lasts.
type warningStore struct {
	cache    client.Reader
	onChange func(client.Object)
	// startOnce begins the stream. A process whose workloads are all healthy never calls it.
	startOnce func()
	// byObject maps a warningKey to health.Warnings, which are never changed once stored.
	byObject *lru.Cache
}

// warningKey includes the generation, since a warning about an earlier spec says nothing about the current one.
type warningKey struct {
	uid        types.UID
	generation int64
}

func warningKeyOf(obj metav1.Object) warningKey {
	return warningKey{uid: obj.GetUID(), generation: obj.GetGeneration()}
}

// newWarningStore returns a store whose stream, once started, runs until ctx ends.
func newWarningStore(
	ctx context.Context, events corev1client.EventInterface, cache client.Reader, onChange func(client.Object),
) *warningStore {
	w := &warningStore{cache: cache, onChange: onChange, byObject: lru.New(maxWarnedObjects)}
	backoff := wait.Backoff{Duration: time.Second, Factor: 2, Steps: 10, Cap: time.Minute}
	delay := backoff.DelayWithReset(clock.RealClock{}, 5*time.Minute)
	keepStreaming := func() {
		// The only possible error is that ctx has ended.
		_ = delay.Until(ctx, true, true, func(ctx context.Context) (bool, error) {
			w.stream(ctx, events)
			return false, nil
		})
	}
	w.startOnce = sync.OnceFunc(func() { go keepStreaming() })
	return w
}

// stream watches Warning Events until the watch ends. It names no resourceVersion, so the server first sends the
// existing Events, one at a time.
func (w *warningStore) stream(ctx context.Context, events corev1client.EventInterface) {
	stream, err := events.Watch(ctx, metav1.ListOptions{FieldSelector: "type=" + corev1.EventTypeWarning})
	if err != nil {
		log.FromContext(ctx).Error(err, "Cannot watch Events, so status may lack some causes")
		return
	}
	defer stream.Stop()
	for change := range stream.ResultChan() {
		if event, ok := change.Object.(*corev1.Event); ok && change.Type != watch.Deleted {
			w.add(ctx, event)
		}
	}
}

func (w *warningStore) add(ctx context.Context, event *corev1.Event) {
	warning, useful := health.WarningFromEvent(event)
	involved := event.InvolvedObject
	// The server lets an Event name an object in any namespace, so the namespaces have to be compared.
	if !useful || involved.Namespace != event.Namespace {
		return
	}
	obj := emptyObject(schema.FromAPIVersionAndKind(involved.APIVersion, involved.Kind))
	err := w.cache.Get(ctx, client.ObjectKey{Namespace: involved.Namespace, Name: involved.Name}, obj)
	if err != nil || obj.GetUID() != involved.UID {
		return
	}
	w.byObject.Add(warningKeyOf(obj), w.get(obj).With(warning))
	w.onChange(obj)
}

func (w *warningStore) get(obj metav1.Object) health.Warnings {
	stored, _ := w.byObject.Get(warningKeyOf(obj))
	warnings, _ := stored.(health.Warnings)
	return warnings
}

func (w *warningStore) forget(obj metav1.Object) { w.byObject.Remove(warningKeyOf(obj)) }
