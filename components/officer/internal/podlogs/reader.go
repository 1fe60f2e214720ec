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
	"kingpost.io/kingpost/components/officer/internal/resume"
)

// Source selects pods, and one container in each.
type Source struct {
	Name, Namespace, Selector string
	// Container may be empty, and then the first container with "traefik" in its name is read, or else the first
	// container. There is no fixed default, because Traefik's chart names the container after the Helm release.
	Container string
}

// KeyPrefix starts the keys of the streams in the source's namespace.
func (s Source) KeyPrefix() string { return "pods:" + s.Namespace + "/" }

// Reader reads each line that the selected pods write, exactly once. It starts where its predecessor's scraped counts
// ended, or else when Run starts.
type Reader struct {
	pods    corev1client.PodsGetter
	sources []Source
	ledger  *resume.Ledger
	// idleTimeout is how long a connection may stay silent before it is opened again.
	idleTimeout time.Duration
	changed     func()
	awaitAccess func(ctx context.Context, namespace string)
	running     sync.WaitGroup

	mu sync.Mutex
	// since says, by namespace, from when a pod without a cursor is read.
	since   map[string]time.Time
	streams map[streamID]*stream
	// selected holds the streams of each source, by the source's name. Sources that select the same container share its
	// stream, so that no line is counted twice.
	selected map[string]map[types.UID]*stream
	// listProblems says, by the source's name, why the source's pods have not been listed.
	listProblems map[string]string
	// endedCursors has the cursors of the streams that ended most recently. A pod can be selected again when its node
	// recovers or its labels are restored, and its lines must not be counted again.
	endedCursors *lru.Cache
}

const maxEndedCursors = 1024

type streamID struct {
	pod       types.UID
	container string
}

// NewReader returns a Reader, which calls changed when a pod or a connection changes the result of Problem. If the
// Reader is forbidden to list the pods of a namespace, it tries again only after awaitAccess has returned.
func NewReader(
	pods corev1client.PodsGetter, sources []Source, ledger *resume.Ledger,
	changed func(), awaitAccess func(ctx context.Context, namespace string),
) *Reader {
	r := &Reader{
		pods:         pods,
		sources:      sources,
		ledger:       ledger,
		since:        map[string]time.Time{},
		idleTimeout:  time.Minute,
		changed:      changed,
		awaitAccess:  awaitAccess,
		streams:      map[streamID]*stream{},
		selected:     map[string]map[types.UID]*stream{},
		listProblems: map[string]string{},
		endedCursors: lru.New(maxEndedCursors),
	}
	for _, s := range sources {
		r.selected[s.Name] = map[types.UID]*stream{}
		r.listProblems[s.Name] = "looking for its pods"
	}
	return r
}

// Run reads until ctx ends.
func (r *Reader) Run(ctx context.Context) {
	byNamespace := map[string][]Source{}
	for _, s := range r.sources {
		byNamespace[s.Namespace] = append(byNamespace[s.Namespace], s)
	}
	for _, sources := range byNamespace {
		r.running.Go(func() { r.readNamespace(ctx, sources) })
	}
	r.running.Wait()
}

// discoveryTime is how long a pod may have been writing lines before the Reader learns of it.
const discoveryTime = time.Minute

// readNamespace reads the sources of one namespace until ctx ends. It keeps one more position for the namespace itself,
// which is the time from which a successor reads the pods that this Reader has not seen.
func (r *Reader) readNamespace(ctx context.Context, sources []Source) {
	prefix := sources[0].KeyPrefix()
	start, ok := r.ledger.Inherited(prefix)
	if !ok {
		start.Time = time.Now()
	}
	unseenPods := r.ledger.Open(resume.Start{Key: prefix, Position: start})
	r.update(func() { r.since[sources[0].Namespace] = start.Time })

	var listed []toolscache.InformerSynced
	for _, s := range sources {
		informer := r.informer(ctx, s)
		listed = append(listed, informer.HasSynced)
		r.running.Go(func() { informer.RunWithContext(ctx) })
	}
	if !toolscache.WaitForCacheSync(ctx.Done(), listed...) {
		return
	}
	r.ledger.Abandon(r.ledger.InheritedKeys(prefix))
	for sleep(ctx, time.Second) {
		if known := time.Now().Add(-discoveryTime); known.After(start.Time) {
			unseenPods.MoveTo(resume.Position{Time: known})
		}
	}
}

// Problem says why some source's log is not being read, or returns "".
func (r *Reader) Problem() string {
	r.mu.Lock()
	defer r.mu.Unlock()
	var problems []string
	for _, s := range r.sources {
		failure := ""
		connecting := "connecting to its pods"
		silence := lines.NoRequests
		for _, stream := range r.selected[s.Name] {
			// Taking the maximum picks the same message whatever the order of the map.
			failure = max(failure, stream.problem)
			if stream.connected {
				connecting = ""
			}
			if stream.out.HasRequests() {
				silence = ""
			}
		}
		if len(r.selected[s.Name]) == 0 {
			failure = fmt.Sprintf("no running pod in namespace %s matches %s", s.Namespace, s.Selector)
		}
		if cause := cmp.Or(r.listProblems[s.Name], failure, connecting, silence); cause != "" {
			problems = append(problems, fmt.Sprintf("source %s: %s", s.Name, cause))
		}
	}
	return strings.Join(problems, "; ")
}

// update runs change under the lock, and calls r.changed if that changed the result of Problem.
func (r *Reader) update(change func()) {
	before := r.Problem()
	r.mu.Lock()
	change()
	r.mu.Unlock()
	if r.Problem() != before {
		r.changed()
	}
}

// retryWhileForbidden repeats a request for as long as it is forbidden. The right to read is granted and lost together
// with the namespace. An informer's own retries would keep sending requests meanwhile, would notice the grant up to a
// minute late, and would not say why they wait.
func (r *Reader) retryWhileForbidden(ctx context.Context, s Source, request func() error) error {
	backoff := newBackoff()
	for {
		err := request()
		if err == nil {
			r.update(func() { delete(r.listProblems, s.Name) })
			return nil
		}
		if !apierrors.IsForbidden(err) {
			return err
		}
		problem := fmt.Sprintf("namespace %s does not exist, or the officer may not list its pods", s.Namespace)
		r.update(func() { r.listProblems[s.Name] = problem })
		r.awaitAccess(ctx, s.Namespace)
		if !sleep(ctx, backoff.Step()) {
			return err
		}
	}
}

// listWatch lists and watches the pods of a source, and records in listProblems why it cannot.
func (r *Reader) listWatch(s Source) *toolscache.ListWatch {
	pods := r.pods.Pods(s.Namespace)
	return &toolscache.ListWatch{
		ListWithContextFunc: func(ctx context.Context, options metav1.ListOptions) (runtime.Object, error) {
			options.LabelSelector = s.Selector
			var list runtime.Object
			err := r.retryWhileForbidden(ctx, s, func() (err error) {
				list, err = pods.List(ctx, options)
				return err
			})
			if err != nil {
				r.update(func() { r.listProblems[s.Name] = err.Error() })
			}
			return list, err
		},
		WatchFuncWithContext: func(ctx context.Context, options metav1.ListOptions) (watch.Interface, error) {
			options.LabelSelector = s.Selector
			var events watch.Interface
			err := r.retryWhileForbidden(ctx, s, func() (err error) {
				events, err = pods.Watch(ctx, options)
				return err
			})
			return events, err
		},
	}
}

// informer returns an informer that starts and ends the streams of a source's pods.
func (r *Reader) informer(ctx context.Context, s Source) toolscache.Controller {
	_, informer := toolscache.NewInformerWithOptions(toolscache.InformerOptions{
		ObjectType:    &corev1.Pod{},
		ListerWatcher: r.listWatch(s),
		Handler: toolscache.ResourceEventHandlerFuncs{
			AddFunc: func(obj any) { r.podChanged(ctx, s, obj) },
			UpdateFunc: func(old, obj any) {
				if asPod(old).UID != asPod(obj).UID {
					r.podGone(s, old)
				}
				r.podChanged(ctx, s, obj)
			},
			DeleteFunc: func(obj any) { r.podGone(s, obj) },
		},
	})
	return informer
}

func asPod(obj any) *corev1.Pod {
	if last, ok := obj.(toolscache.DeletedFinalStateUnknown); ok {
		obj = last.Obj
	}
	pod, _ := obj.(*corev1.Pod)
	return pod
}

// podChanged starts to follow a pod's log as soon as the pod is running. A pod that is unready or terminating may still
// serve requests. A pod that has stopped is read to its end if the predecessor has left lines in it.
func (r *Reader) podChanged(ctx context.Context, s Source, obj any) {
	pod := asPod(obj)
	id := streamID{pod: pod.UID, container: containerOf(pod, s.Container)}
	key := s.KeyPrefix() + string(id.pod) + "/" + id.container
	inherited, isInherited := r.ledger.Inherited(key)
	isRunning := pod.Status.Phase == corev1.PodRunning
	r.update(func() {
		if r.streams[id] == nil && (isRunning || isInherited) {
			start := resume.Start{Key: key, Source: s.Name, Position: inherited}
			if last, ok := r.endedCursors.Get(id); ok {
				start.Position, _ = last.(resume.Position)
			} else if !isInherited {
				start.Position.Time = r.since[s.Namespace]
				start.FromFirstRequest = pod.CreationTimestamp.After(start.Position.Time)
			}
			r.startStream(ctx, pod, id, start)
		}
		if isRunning {
			r.selected[s.Name][pod.UID] = r.streams[id]
		} else {
			delete(r.selected[s.Name], pod.UID)
		}
	})
}

// startStream starts to read a container's log. The caller holds r.mu.
func (r *Reader) startStream(ctx context.Context, pod *corev1.Pod, id streamID, start resume.Start) {
	next := &stream{
		reader:    r,
		id:        id,
		out:       r.ledger.Open(start),
		pod:       types.NamespacedName{Namespace: pod.Namespace, Name: pod.Name},
		cursor:    cursorAt(start.Position),
		restarted: restartedSince(pod, id.container, start.Position.Time),
	}
	r.streams[id] = next
	r.running.Go(func() { next.follow(ctx) })
}

// podGone removes a pod from a source's selection. The pod's stream delivers its last lines, and then ends by itself.
func (r *Reader) podGone(s Source, obj any) {
	r.update(func() { delete(r.selected[s.Name], asPod(obj).UID) })
}

// releaseIfUnselected ends a stream if no source selects it any more, and reports whether it did.
func (r *Reader) releaseIfUnselected(s *stream) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, streams := range r.selected {
		if streams[s.id.pod] == s {
			return false
		}
	}
	delete(r.streams, s.id)
	r.endedCursors.Add(s.id, s.cursor.position())
	s.out.Close()
	return true
}

// containerOf returns the name of the container to read, as Source.Container describes.
func containerOf(pod *corev1.Pod, configured string) string {
	if configured != "" {
		return configured
	}
	for _, c := range pod.Spec.Containers {
		if strings.Contains(c.Name, "traefik") {
			return c.Name
		}
	}
	return pod.Spec.Containers[0].Name
}

// restartedSince reports whether the previous instance of a container ended at or after the given time.
func restartedSince(pod *corev1.Pod, container string, since time.Time) bool {
	return slices.ContainsFunc(pod.Status.ContainerStatuses, func(c corev1.ContainerStatus) bool {
		last := c.LastTerminationState.Terminated
		return c.Name == container && last != nil && !last.FinishedAt.Time.Before(since.Truncate(time.Second))
	})
}
