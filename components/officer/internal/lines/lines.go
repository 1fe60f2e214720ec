// Package lines splits streams of bytes into lines, and defines the interface between the log sources and the meter.
package lines

import (
	"bytes"
	"errors"
	"io"

	"kingpost.io/kingpost/components/officer/internal/accesslog"
)

// Sink receives the lines of one stream, in order.
type Sink interface {
	// Line receives one line. It must not keep the slice.
	Line(line []byte)
	// TooLong reports a line that was skipped because it is longer than accesslog.MaxLine.
	TooLong()
	// Gap reports that lines may have been lost at this point.
	Gap()
	// Close reports that the stream has ended.
	Close()
}

// Opener returns the Sink for a new stream of a named source.
type Opener func(source string) Sink

// Splitter splits a stream into lines. It buffers an unfinished line between calls. Its zero value is ready to use.
type Splitter struct {
	buffer []byte
	// skipping means that the buffer holds only the start of a line that is too long.
	skipping bool
}

const (
	initialBufferSize = 64 << 10
	// tooLongPrefix is how many bytes of a line that is too long are passed on. It is enough for a timestamp.
	tooLongPrefix = 64
)

// Read reads r to its end, and calls take for each finished line, without the newline. For a line that is too long,
// take gets only the start, and whole is false.
func (s *Splitter) Read(r io.Reader, take func(line []byte, whole bool)) error {
	for {
		held := len(s.buffer)
		if held == cap(s.buffer) {
			size := min(max(initialBufferSize, 2*held), accesslog.MaxLine+1)
			s.buffer = append(make([]byte, 0, size), s.buffer...)
		}
		n, err := r.Read(s.buffer[held:cap(s.buffer)])
		rest := s.takeLines(s.buffer[:held+n], held, take)
		if len(rest) > accesslog.MaxLine {
			s.skipping = true
		}
		if s.skipping {
			rest = rest[:tooLongPrefix]
		}
		s.buffer = append(s.buffer[:0], rest...)

		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
	}
}

// takeLines calls take for each finished line in data, and returns the unfinished rest. The bytes before from are known
// to have no newline.
func (s *Splitter) takeLines(data []byte, from int, take func(line []byte, whole bool)) []byte {
	for {
		i := bytes.IndexByte(data[from:], '\n')
		if i < 0 {
			return data
		}
		end := from + i
		if s.skipping {
			take(data[:tooLongPrefix], false)
			s.skipping = false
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
		take(s.buffer, !s.skipping)
	}
	s.Discard()
}

// Discard forgets the unfinished line.
func (s *Splitter) Discard() {
	s.buffer = s.buffer[:0]
	s.skipping = false
}

// Into returns a callback for Splitter.Read that passes the lines to a Sink.
func Into(sink Sink) func(line []byte, whole bool) {
	return func(line []byte, whole bool) {
		if whole {
			sink.Line(line)
		} else {
			sink.TooLong()
		}
	}
}
