package podlogs

import (
	"bytes"
	"context"
	"fmt"
	"math"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/wait"

	"kingpost.io/kingpost/components/officer/internal/lines"
	"kingpost.io/kingpost/components/officer/internal/resume"
)

// stream follows one container's log across reconnects and restarts.
type stream struct {
	reader   *Reader
	id       streamID
	pod      types.NamespacedName
	out      *resume.Stream
	splitter lines.Splitter
	cursor   cursor
	// restarted means that the log of the container's previous instance may hold unread lines.
	restarted bool
	// previousRead means that everything still available from before the current log has been read.
	previousRead bool
	// gap means that lines were lost before the next new line.
	gap bool
	// failures counts the connections in a row that could not be opened.
	failures int

	// These fields are guarded by reader.mu.
	connected bool
	problem   string
}

// toleratedFailures is the number of failed connections in a row that are not reported. They take three seconds, and
// are normal while a pod starts or stops.
const toleratedFailures = 4

// follow reads the log until ctx ends, or until no source selects the pod and the log has nothing new.
func (s *stream) follow(ctx context.Context) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	s.reader.running.Go(func() { s.examineMissingLines(ctx) })
	backoff := newBackoff()
	for ctx.Err() == nil {
		position := s.cursor.time
		began := time.Now()
		s.read(ctx)
		// After progress, reconnect at once: a pod that is stopping may be gone in a moment, and its last lines with
		// it.
		if s.restarted || !s.cursor.time.Equal(position) || time.Since(began) >= s.reader.idleTimeout {
			backoff = newBackoff()
			continue
		}
		if s.reader.releaseIfUnselected(s) || !sleep(ctx, backoff.Step()) {
			return
		}
	}
}

// read reads lines from one connection to the current log. If that log lacks the last line read, the container has
// restarted or the log was rotated. In that case read stops, so that the next call looks in the previous container's
// log first.
func (s *stream) read(ctx context.Context) {
	if s.restarted {
		s.readPrevious(ctx)
	}
	err := s.connect(ctx, false, func(at time.Time) bool {
		if s.cursor.missedLastLine(at) && !s.previousRead {
			s.restarted = true
			return false
		}
		return true
	})
	if err == nil {
		s.failures = 0
		return
	}
	s.failures++
	if s.failures > toleratedFailures && ctx.Err() == nil {
		s.reader.update(func() { s.problem = fmt.Sprintf("cannot read the log of pod %s: %v", s.pod.Name, err) })
	}
}

// readPrevious reads the rest of the previous container's log. Unless that log has the last line read, there is a gap.
func (s *stream) readPrevious(ctx context.Context) {
	s.gap = s.cursor.lines > 0
	// An error is expected here. After a rotation there is no previous log, or only one from an older restart.
	_ = s.connect(ctx, true, func(at time.Time) bool {
		if at.Equal(s.cursor.time) {
			s.gap = false
		}
		return true
	})
	s.restarted = false
	s.previousRead = true
}

// connect requests the current or the previous log, and passes its new lines to s.out until proceed returns false
// for a line's timestamp. It returns an error only if the log cannot be opened.
func (s *stream) connect(ctx context.Context, previous bool, proceed func(time.Time) bool) error {
	connection, cancel := context.WithCancel(ctx)
	defer cancel()
	// Some kubelets go silent without closing the connection when they rotate a log, so an idle connection is ended.
	idle := time.AfterFunc(s.reader.idleTimeout, cancel)
	defer idle.Stop()

	s.cursor.rewind()
	body, err := s.reader.pods.Pods(s.pod.Namespace).GetLogs(s.pod.Name, &corev1.PodLogOptions{
		Container:  s.id.container,
		Follow:     !previous,
		Previous:   previous,
		Timestamps: true,
		SinceTime:  &metav1.Time{Time: s.cursor.time},
	}).Stream(connection)
	if err != nil {
		return err
	}
	defer body.Close() //nolint:errcheck // It was only read.
	s.reader.update(func() {
		s.connected = true
		s.problem = ""
	})

	s.splitter.Discard() // If the last connection ended in the middle of a line, this one repeats that line.
	stopped := false
	// The error does not matter: however the response ends, the cursor says where to resume.
	_ = s.splitter.Read(body, func() {
		idle.Reset(s.reader.idleTimeout)
		s.out.Advance(func(w resume.Writer) resume.Position {
			s.splitter.Take(func(line []byte, whole bool) {
				stopped = stopped || !s.take(w, line, whole, proceed)
			})
			return s.cursor.position()
		})
		if stopped {
			cancel()
		}
	})
	return nil
}

// take passes a line on if it is new. It returns false if proceed does.
func (s *stream) take(w resume.Writer, line []byte, whole bool, proceed func(time.Time) bool) bool {
	at, text, ok := cutTimestamp(line)
	if !ok {
		return true // A line without a timestamp is an error message from the kubelet, not from the container.
	}
	if !proceed(at) {
		return false
	}
	// If a connection has fallen behind by two rotations, the kubelet sends the current file twice. The time also goes
	// back when the node's clock is set, so the line's number has to tell which it is.
	if !s.cursor.catchingUp && !at.After(s.cursor.latest) && w.HasSeen(text) {
		return true
	}
	if s.cursor.advance(at) {
		if s.gap {
			w.Gap()
		}
		s.previousRead = false
		s.gap = false
		w.Line(text, whole, at)
	}
	return true
}

func cutTimestamp(line []byte) (at time.Time, text []byte, ok bool) {
	stamp, text, _ := bytes.Cut(line, []byte(" "))
	err := at.UnmarshalText(stamp)
	return at, text, err == nil
}

// newBackoff returns waits that double from 200 milliseconds up to 10 seconds.
func newBackoff() wait.Backoff {
	return wait.Backoff{Duration: 200 * time.Millisecond, Factor: 2, Cap: 10 * time.Second, Steps: math.MaxInt}
}

// sleep waits for the duration, and returns false if ctx ended first.
func sleep(ctx context.Context, duration time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(duration):
		return true
	}
}
