// Package podlogs follows the logs of the pods that a set of sources select, through the API server.
package podlogs

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/watch"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	toolscache "k8s.io/client-go/tools/cache"
	"k8s.io/utils/lru"

	"kingpost.io/kingpost/components/officer/internal/lines"
)

// Source selects pods, and one container in each.
type Source struct {
	Name, Namespace, Selector string
	// Container may be empty: Traefik's chart names the container after the release, so it is then looked for.
	Container string
}

// Reader reads each line that the pods write from the moment it runs, once.
type Reader struct {
	pods        corev1client.PodsGetter
	sources     []Source
	open        lines.Opener
	quietSpell  time.Duration
	changed     func()
	awaitAccess func(ctx context.Context, namespace string)
	running     sync.WaitGroup

	mu      sync.Mutex
	since   time.Time
	streams map[streamID]*stream
	// selected holds each source's streams. Sources that overlap share one, so that no line is counted twice.
	selected map[string]map[types.UID]*stream
	refused  map[string]string
	// parked has the cursors of the streams that ended last. A pod returns when its node or its labels do.
	parked *lru.Cache
}

const maxParked = 1024

type streamID struct {
	pod       types.UID
	container string
}

// NewReader returns a Reader that calls changed whenever Problem may have a new answer. When it is refused a
// namespace's pods, it asks again only after awaitAccess has returned.
func NewReader(pods corev1client.PodsGetter, sources []Source, open lines.Opener, changed func(), awaitAccess func(context.Context, string)) *Reader {
	r := &Reader{
		pods: pods, sources: sources, open: open, quietSpell: time.Minute, changed: changed, awaitAccess: awaitAccess,
		streams: map[streamID]*stream{}, selected: map[string]map[types.UID]*stream{}, refused: map[string]string{},
		parked: lru.New(maxParked),
	}
	for _, s := range sources {
		r.selected[s.Name], r.refused[s.Name] = map[types.UID]*stream{}, "looking for its pods"
	}
	return r
}

// Run reads until ctx ends.
func (r *Reader) Run(ctx context.Context) {
	// Counters start from zero with the process, so history is not replayed. A pod that is found late is read from
	// this moment all the same.
	r.update(func() { r.since = time.Now() })
	for _, s := range r.sources {
		r.running.Go(func() { r.watch(ctx, s) })
	}
	r.running.Wait()
}

// Problem says why some source's log is not being read, or returns "".
func (r *Reader) Problem() string {
	r.mu.Lock()
	defer r.mu.Unlock()
	var problems []string
	for _, s := range r.sources {
		failure, connecting := "", "connecting to its pods"
		for _, stream := range r.selected[s.Name] {
			if failure = max(failure, stream.problem); stream.connected { // The greatest does not depend on the map's order.
				connecting = ""
			}
		}
		if len(r.selected[s.Name]) == 0 {
			failure = fmt.Sprintf("no running pod in namespace %s matches %s", s.Namespace, s.Selector)
		}
		if cause := cmp.Or(r.refused[s.Name], failure, connecting); cause != "" {
			problems = append(problems, fmt.Sprintf("source %s: %s", s.Name, cause))
		}
	}
	return strings.Join(problems, "; ")
}

func (r *Reader) update(change func()) {
	before := r.Problem()
	r.mu.Lock()
	change()
	r.mu.Unlock()
	if r.Problem() != before {
		r.changed()
	}
}

// insist repeats a request for as long as it is forbidden. The right to read comes and goes with the namespace, and an
// informer would keep asking meanwhile, be up to a minute late, and not say why it waits.
func (r *Reader) insist(ctx context.Context, s Source, request func() error) error {
	for pause := (backoff{}); ; {
		err := request()
		if !apierrors.IsForbidden(err) {
			if err == nil {
				r.update(func() { delete(r.refused, s.Name) })
			}
			return err
		}
		r.update(func() {
			r.refused[s.Name] = fmt.Sprintf("namespace %s does not exist, or the officer may not list its pods", s.Namespace)
		})
		if r.awaitAccess(ctx, s.Namespace); !pause.wait(ctx) {
			return err
		}
	}
}

func (r *Reader) watch(ctx context.Context, s Source) {
	pods := r.pods.Pods(s.Namespace)
	_, informer := toolscache.NewInformerWithOptions(toolscache.InformerOptions{
		ObjectType: &corev1.Pod{},
		ListerWatcher: &toolscache.ListWatch{
			ListWithContextFunc: func(ctx context.Context, options metav1.ListOptions) (list runtime.Object, err error) {
				options.LabelSelector = s.Selector
				err = r.insist(ctx, s, func() (err error) { list, err = pods.List(ctx, options); return err })
				if err != nil {
					r.update(func() { r.refused[s.Name] = err.Error() })
				}
				return list, err
			},
			WatchFuncWithContext: func(ctx context.Context, options metav1.ListOptions) (events watch.Interface, err error) {
				options.LabelSelector = s.Selector
				err = r.insist(ctx, s, func() (err error) { events, err = pods.Watch(ctx, options); return err })
				return events, err
			},
		},
		Handler: toolscache.ResourceEventHandlerFuncs{
			AddFunc: func(obj any) { r.seen(ctx, s, obj) },
			UpdateFunc: func(old, obj any) {
				if asPod(old).UID != asPod(obj).UID {
					r.gone(s, old)
				}
				r.seen(ctx, s, obj)
			},
			DeleteFunc: func(obj any) { r.gone(s, obj) },
		},
	})
	informer.RunWithContext(ctx)
}

func asPod(obj any) *corev1.Pod {
	if last, ok := obj.(toolscache.DeletedFinalStateUnknown); ok {
		obj = last.Obj
	}
	pod, _ := obj.(*corev1.Pod)
	return pod
}

// seen follows a pod from the moment it runs. One that is unready or terminating still serves requests.
func (r *Reader) seen(ctx context.Context, s Source, obj any) {
	pod := asPod(obj)
	if pod.Status.Phase != corev1.PodRunning {
		r.gone(s, pod)
		return
	}
	id := streamID{pod.UID, containerOf(pod, s.Container)}
	r.update(func() {
		if r.streams[id] == nil {
			from := cursor{time: r.since}
			if last, ok := r.parked.Get(id); ok {
				from, _ = last.(cursor)
			}
			next := &stream{
				reader: r, id: id, sink: r.open(s.Name), pod: types.NamespacedName{Namespace: pod.Namespace, Name: pod.Name},
				cursor: from, restarted: restartedSince(pod, id.container, from.time),
			}
			r.streams[id] = next
			r.running.Go(func() { next.follow(ctx) })
		}
		r.selected[s.Name][pod.UID] = r.streams[id]
	})
}

// gone leaves the pod's stream to deliver its last lines and end by itself.
func (r *Reader) gone(s Source, obj any) {
	r.update(func() { delete(r.selected[s.Name], asPod(obj).UID) })
}

// release ends a stream if no source selects it any more, and reports whether it did.
func (r *Reader) release(s *stream) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, streams := range r.selected {
		if streams[s.id.pod] == s {
			return false
		}
	}
	delete(r.streams, s.id)
	r.parked.Add(s.id, s.cursor)
	return true
}

func containerOf(pod *corev1.Pod, asked string) string {
	i := slices.IndexFunc(pod.Spec.Containers, func(c corev1.Container) bool { return strings.Contains(c.Name, "traefik") })
	return cmp.Or(asked, pod.Spec.Containers[max(i, 0)].Name)
}

func restartedSince(pod *corev1.Pod, container string, since time.Time) bool {
	return slices.ContainsFunc(pod.Status.ContainerStatuses, func(c corev1.ContainerStatus) bool {
		last := c.LastTerminationState.Terminated
		return c.Name == container && last != nil && !last.FinishedAt.Time.Before(since.Truncate(time.Second))
	})
}
