// Package linestest has a lines.Sink for tests.
package linestest

import (
	"fmt"
	"strconv"
	"strings"
	"sync"

	"kingpost.io/kingpost/components/officer/internal/lines"
)

// Recorder records what the streams of all sources pass to it. A line that starts with a number is a request with that
// RequestCount.
type Recorder struct {
	sync.Mutex
	// Events has each line, and "(too long)", "(gap)" and "(N lost)" where those were reported.
	Events []string
	// Requests and LostLines are the totals so far.
	Requests, LostLines int
}

// Open is a lines.Opener.
func (r *Recorder) Open(string) lines.Sink { return r }

// Line records a line.
func (r *Recorder) Line(line []byte) lines.Request {
	r.Events = append(r.Events, string(line))
	request := r.Peek(line)
	if request.Found {
		r.Requests++
	}
	return request
}

// Peek reads the number of a line.
func (r *Recorder) Peek(line []byte) lines.Request {
	first, _, _ := strings.Cut(string(line), " ")
	count, err := strconv.ParseInt(first, 10, 64)
	return lines.Request{Found: err == nil, Count: count}
}

// TooLong records a line that is too long.
func (r *Recorder) TooLong() { r.Events = append(r.Events, "(too long)") }

// Gap records a gap.
func (r *Recorder) Gap() { r.Events = append(r.Events, "(gap)") }

// Lost records a loss, unless it is one of no lines.
func (r *Recorder) Lost(lines uint64) {
	r.LostLines += int(lines)
	if lines > 0 {
		r.Events = append(r.Events, fmt.Sprintf("(%d lost)", lines))
	}
}

// Close does nothing.
func (r *Recorder) Close() {}

// Take returns the events since the last call, joined by spaces.
func (r *Recorder) Take() string {
	r.Lock()
	defer r.Unlock()
	defer func() { r.Events = nil }()
	return strings.Join(r.Events, " ")
}
