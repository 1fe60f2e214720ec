// Package lines splits streams of bytes into lines, and defines the interface between the log sources and the meter.
package lines

import (
	"bytes"
	"errors"
	"io"
	"sync"
	"time"

	"kingpost.io/kingpost/components/officer/internal/accesslog"
)

// Sink receives the lines of one stream, in order.
type Sink interface {
	// Locker guards every method but Close. Taking the lock for each line would be a tenth of the work.
	sync.Locker
	// Line receives one line. It must not keep the slice.
	Line(line []byte) Request
	// Peek returns what Line would, without receiving the line.
	Peek(line []byte) Request
	// TooLong reports a line that was skipped because it is longer than accesslog.MaxLine.
	TooLong()
	// Gap reports that lines may have been lost at this point.
	Gap()
	// Lost reports a number of lines that will never arrive.
	Lost(lines uint64)
	// Close reports that the stream has ended.
	Close()
}

// Request is what a Sink has found in a line.
type Request struct {
	// Found is false for a line that is not about a request.
	Found bool
	// Count is Traefik's RequestCount. It is below 1 if the line has none.
	Count    int64
	Duration time.Duration
}

// NoRequests is the problem of a log in which no request has been seen lately.
const NoRequests = "no request line has come in the last hour, or since the officer began to read; " +
	"unless Traefik is idle, its access log is off (--accesslog=true turns it on), " +
	"or goes only to OTLP (accessLog.otlp without dualOutput)"

// Opener returns the Sink for a new stream of a named source.
type Opener func(source string) Sink

// Splitter splits a stream into lines. It buffers an unfinished line between calls. Its zero value is ready to use.
type Splitter struct {
	buffer []byte
	// searched is the number of bytes at the start of the buffer that are known to have no newline.
	searched int
	// skipped is the number of bytes that were dropped from a line that is too long. The buffer holds only its start.
	skipped int64
}

const (
	initialBufferSize = 64 << 10
	// tooLongPrefix is how many bytes of a line that is too long are passed on. It is enough for a timestamp.
	tooLongPrefix = 64
)

// Read reads r to its end, and calls arrived after each piece. That function must call Take. It can hold a lock
// while it does so, because Take never waits for r.
func (s *Splitter) Read(r io.Reader, arrived func()) error {
	for {
		held := len(s.buffer)
		if held == cap(s.buffer) {
			size := min(max(initialBufferSize, 2*held), accesslog.MaxLine+1)
			s.buffer = append(make([]byte, 0, size), s.buffer...)
		}
		n, err := r.Read(s.buffer[held:cap(s.buffer)])
		s.buffer = s.buffer[:held+n]
		if n > 0 {
			arrived()
		}
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
	}
}

// Take calls take for each finished line that has been read, without the newline. For a line that is too long, take
// gets only the start, and whole is false.
func (s *Splitter) Take(take func(line []byte, whole bool)) {
	rest := s.takeLines(s.buffer, s.searched, take)
	if s.skipped > 0 || len(rest) > accesslog.MaxLine {
		s.skipped += int64(len(rest) - tooLongPrefix)
		rest = rest[:tooLongPrefix]
	}
	s.buffer = append(s.buffer[:0], rest...)
	s.searched = len(rest)
}

// Unfinished returns the number of bytes that have been read of the line that has not ended yet.
func (s *Splitter) Unfinished() int64 { return s.skipped + int64(len(s.buffer)) }

// takeLines calls take for each finished line in data, and returns the unfinished rest. The bytes before from are known
// to have no newline.
func (s *Splitter) takeLines(data []byte, from int, take func(line []byte, whole bool)) []byte {
	for {
		i := bytes.IndexByte(data[from:], '\n')
		if i < 0 {
			return data
		}
		end := from + i
		if s.skipped > 0 {
			take(data[:tooLongPrefix], false)
			s.skipped = 0
		} else {
			take(data[:end], true)
		}
		data = data[end+1:]
		from = 0
	}
}

// Flush calls take for the unfinished line, if there is one. It is for a stream that ends without a newline.
func (s *Splitter) Flush(take func(line []byte, whole bool)) {
	if len(s.buffer) > 0 {
		take(s.buffer, s.skipped == 0)
	}
	s.Discard()
}

// Discard forgets the unfinished line.
func (s *Splitter) Discard() {
	s.buffer = s.buffer[:0]
	s.searched = 0
	s.skipped = 0
}

// Copy passes every line of r to a Sink. A last line without a newline is passed on only if r ends without an error.
func Copy(sink Sink, r io.Reader) error {
	var s Splitter
	take := func(line []byte, whole bool) {
		if whole {
			sink.Line(line)
		} else {
			sink.TooLong()
		}
	}
	err := s.Read(r, func() {
		sink.Lock()
		defer sink.Unlock()
		s.Take(take)
	})
	if err == nil {
		sink.Lock()
		defer sink.Unlock()
		s.Flush(take)
	}
	return err
}
