package podlogs

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
)

const (
	maxLine = 256 << 10
	// Some kubelets go silent without closing when they rotate a log, so a quiet stream is opened again.
	quietSpell = time.Minute
)

// stream follows one container's log across reconnects.
type stream struct {
	reader  *Reader
	id      streamID
	source  string
	pod     types.NamespacedName
	cursor  cursor
	problem string // guarded by reader.mu
}

func (s *stream) follow(ctx context.Context) {
	for pause := (backoff{}); ; {
		before, began := s.cursor.time, time.Now()
		s.read(ctx)
		if !s.cursor.time.Equal(before) || time.Since(began) >= quietSpell {
			pause = backoff{}
		}
		if !pause.wait(ctx) || s.reader.release(s) {
			return
		}
	}
}

// read takes lines from one connection until it ends.
func (s *stream) read(ctx context.Context) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	quiet := time.AfterFunc(quietSpell, cancel)
	defer quiet.Stop()

	body, err := s.reader.pods.Pods(s.pod.Namespace).GetLogs(s.pod.Name, &corev1.PodLogOptions{
		Container: s.id.container, Follow: true, Timestamps: true, SinceTime: &metav1.Time{Time: s.cursor.time},
	}).Stream(ctx)
	s.reader.update(func() {
		if s.problem = ""; err != nil {
			s.problem = fmt.Sprintf("cannot read the log of pod %s: %v", s.pod.Name, err)
		}
	})
	if err != nil {
		return
	}
	defer body.Close() //nolint:errcheck // It was only read.

	s.cursor.rewind()
	eachLine(body, func(line []byte, whole bool) {
		quiet.Reset(quietSpell)
		stamp, text, _ := bytes.Cut(line, []byte(" "))
		// A line with no time is the kubelet's own complaint, not the container's.
		if at, err := time.Parse(time.RFC3339Nano, string(stamp)); err != nil || !s.cursor.advance(at) {
			return
		}
		if whole {
			s.reader.sink.Line(s.source, text)
		} else {
			s.reader.sink.TooLong(s.source)
		}
	})
}

// eachLine passes on every finished line of r. Of one that is too long it passes only the start. A last line with no
// newline was cut off, and comes again on the next connection.
func eachLine(r io.Reader, take func(line []byte, whole bool)) {
	lines := bufio.NewReaderSize(r, maxLine)
	for {
		line, err := lines.ReadSlice('\n')
		whole := !errors.Is(err, bufio.ErrBufferFull)
		if !whole {
			line = bytes.Clone(line[:len(time.RFC3339Nano)+1])
		}
		for errors.Is(err, bufio.ErrBufferFull) {
			_, err = lines.ReadSlice('\n')
		}
		if err != nil {
			return
		}
		take(line, whole)
	}
}

// cursor is a place in a log: the last line's timestamp, and how many lines in a row carried it. The API resumes only
// from a whole second, so every connection starts with lines that were already read.
type cursor struct {
	time  time.Time
	lines int
	// latest may be after time: standard output and error are stamped apart, and a clock can step back.
	latest time.Time

	catchingUp bool
	repeats    int
}

func (c *cursor) rewind() { c.catchingUp, c.repeats = true, 0 }

// advance reports whether the next line, written at the given time, is new. All lines are once the last one read has
// come by again, or, as that may have rotated away, once one is later than any before.
func (c *cursor) advance(at time.Time) bool {
	if c.catchingUp && (at.Before(c.time) || !at.After(c.latest)) {
		if at.Equal(c.time) {
			c.repeats++
			c.catchingUp = c.repeats < c.lines
		}
		return false
	}
	c.catchingUp = false
	if !at.Equal(c.time) {
		c.time, c.lines = at, 0
	}
	c.lines++
	if at.After(c.latest) {
		c.latest = at
	}
	return true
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
