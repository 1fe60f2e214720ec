package podlogs

import (
	"bytes"
	"context"
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"kingpost.io/kingpost/components/officer/internal/lines"
)

// stream follows one container's log across reconnects and restarts.
type stream struct {
	reader *Reader
	id     streamID
	pod    types.NamespacedName
	sink   lines.Sink
	split  lines.Splitter
	cursor cursor
	// restarted means that the container's last instance may hold lines that were not read.
	restarted bool
	// pastEnd means that the cursor is at the end of all that came before the current log. With gap, some of that is lost.
	pastEnd, gap bool
	failures     int

	// These are guarded by reader.mu.
	connected bool
	problem   string
}

// toleratedFailures, which take three seconds, come with every pod that starts or stops. They are no news.
const toleratedFailures = 4

func (s *stream) follow(ctx context.Context) {
	defer s.sink.Close()
	for pause := (backoff{}); ctx.Err() == nil; {
		before, began := s.cursor.time, time.Now()
		s.read(ctx)
		// A pod that is stopping may be gone in a moment, and its last lines with it.
		if s.restarted || !s.cursor.time.Equal(before) || time.Since(began) >= s.reader.quietSpell {
			pause = backoff{}
		} else if s.reader.release(s) || !pause.wait(ctx) {
			return
		}
	}
}

// read takes lines from one connection to the current log. If that lacks the last line read, it is another
// container's or has been rotated, and read gives up so that the next call can look in the last container's log.
func (s *stream) read(ctx context.Context) {
	if s.restarted {
		s.gap = s.cursor.lines > 0
		// After a rotation there is none, or it is an old one.
		_ = s.connect(ctx, true, func(at time.Time) bool {
			s.gap = s.gap && !at.Equal(s.cursor.time)
			return true
		})
		s.restarted, s.pastEnd = false, true
	}
	err := s.connect(ctx, false, func(at time.Time) bool {
		if s.cursor.skips(at) && !s.pastEnd {
			s.restarted = true
			return false
		}
		return true
	})
	if s.failures++; err == nil {
		s.failures = 0
	} else if s.failures > toleratedFailures && ctx.Err() == nil {
		s.reader.update(func() { s.problem = fmt.Sprintf("cannot read the log of pod %s: %v", s.pod.Name, err) })
	}
}

// connect passes on the new lines of one response, for as long as proceed agrees. It fails only if there is none.
func (s *stream) connect(ctx context.Context, previous bool, proceed func(time.Time) bool) error {
	connection, cancel := context.WithCancel(ctx)
	defer cancel()
	// Some kubelets go silent without closing when they rotate a log, so a quiet stream is opened again.
	quiet := time.AfterFunc(s.reader.quietSpell, cancel)
	defer quiet.Stop()

	s.cursor.rewind()
	body, err := s.reader.pods.Pods(s.pod.Namespace).GetLogs(s.pod.Name, &corev1.PodLogOptions{
		Container: s.id.container, Follow: !previous, Previous: previous, Timestamps: true, SinceTime: &metav1.Time{Time: s.cursor.time},
	}).Stream(connection)
	if err != nil {
		return err
	}
	defer body.Close() //nolint:errcheck // It was only read.
	s.reader.update(func() { s.connected, s.problem = true, "" })

	s.split.Drop() // A line that was cut off comes again.
	stopped, deliver := false, lines.Into(s.sink)
	_ = s.split.Read(body, func(line []byte, whole bool) { // However it ends, the cursor says where.
		quiet.Reset(s.reader.quietSpell)
		stamp, text, _ := bytes.Cut(line, []byte(" "))
		var at time.Time
		if at.UnmarshalText(stamp) != nil { // A line with no time is the kubelet's own complaint, not the container's.
			return
		}
		if stopped = stopped || !proceed(at); stopped {
			cancel()
		} else if s.cursor.advance(at) {
			if s.gap {
				s.sink.Gap()
			}
			s.pastEnd, s.gap = false, false
			deliver(text, whole)
		}
	})
	return nil
}

// backoff waits twice as long each time, from a fifth of a second up to ten seconds.
type backoff struct{ last time.Duration }

// wait reports false if ctx ended first.
func (b *backoff) wait(ctx context.Context) bool {
	b.last = min(max(2*b.last, 200*time.Millisecond), 10*time.Second)
	select {
	case <-ctx.Done():
		return false
	case <-time.After(b.last):
		return true
	}
}
