package logs

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// pollInterval is the time between two looks for new pods and restarted containers.
const pollInterval = time.Second

type containerKey struct {
	pod  types.UID
	name string
}

// position is how far one container's log has been printed, over all of the container's runs.
type position struct {
	// isOpen is set while a goroutine reads the log.
	isOpen bool
	// firstRun is the container's run when the command started, or "". The flags limit only that run's log.
	firstRun string
	// last is the time of the last line that was printed.
	last time.Time
	// endedRun is the last run that had ended, and was read to its end.
	endedRun string
}

// ending is what a goroutine reports when its stream has ended.
type ending struct {
	key containerKey
	position
	err error
}

// follower reads many logs at once. Only the goroutine that runs follow uses its positions.
type follower struct {
	session
	positions map[containerKey]position
	endings   chan ending
	streams   sync.WaitGroup
}

// follow prints all logs at once until ctx ends. It opens a log again when its stream ends, as at a restart of the
// container or a lost connection, and goes on after the last line.
func (s session) follow(
	ctx context.Context, pods []corev1.Pod, list func(context.Context) ([]corev1.Pod, error),
) error {
	f := &follower{session: s, positions: map[containerKey]position{}, endings: make(chan ending)}
	defer f.streams.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	if len(pods) == 0 {
		s.printer.note("there is no pod yet")
	}
	for _, c := range s.containersOf(pods) {
		f.positions[containerKey{c.pod.UID, c.Name}] = position{firstRun: c.run()}
	}
	f.open(ctx, pods)

	poll := time.NewTicker(pollInterval)
	defer poll.Stop()
	for {
		select {
		case <-ctx.Done():
			return nil
		case end := <-f.endings:
			if endsSession(end.err) {
				return end.err
			}
			f.positions[end.key] = end.position
		case <-poll.C:
			if pods, err := list(ctx); err == nil {
				f.open(ctx, pods)
			} else if ctx.Err() == nil {
				s.printer.note(fmt.Sprintf("cannot list the pods: %v", err))
			}
		}
	}
}

// open starts to read each log of the pods that is not being read and may have more lines. It forgets all other pods.
func (f *follower) open(ctx context.Context, pods []corev1.Pod) {
	maps.DeleteFunc(f.positions, func(key containerKey, _ position) bool {
		return !slices.ContainsFunc(pods, func(pod corev1.Pod) bool { return pod.UID == key.pod })
	})
	for _, c := range f.containersOf(pods) {
		key := containerKey{c.pod.UID, c.Name}
		p := f.positions[key]
		if p.isOpen || c.State.Running == nil && p.endedRun == c.run() {
			continue
		}
		p.isOpen = true
		f.positions[key] = p
		f.streams.Go(func() {
			select {
			case f.endings <- f.followOne(ctx, key, c, p):
			case <-ctx.Done():
			}
		})
	}
}

// followOne prints a container's log from a position until the stream ends.
func (s session) followOne(ctx context.Context, key containerKey, c container, p position) ending {
	request := s.request(c)
	if c.run() != p.firstRun || !p.last.IsZero() {
		request.TailLines, request.SinceSeconds = nil, nil
	}
	if !p.last.IsZero() {
		request.SinceTime = new(metav1.NewTime(p.last)) // It is rounded down to a second, so some lines come again.
	}
	var err error
	p.last, err = s.copyLog(ctx, c, request, p.last)
	p.isOpen = false
	if c.State.Running == nil && (err == nil || s.isGone(c, err)) {
		p.endedRun = c.run()
	}
	if client.IgnoreNotFound(err) != nil && !endsSession(err) && ctx.Err() == nil {
		s.printer.note(fmt.Sprintf("cannot read the log of %s: %v", c, err))
	}
	return ending{key: key, position: p, err: err}
}
