// Package lines cuts streams of bytes into lines, and is the contract between sources of lines and their reader.
package lines

import (
	"bytes"
	"errors"
	"io"

	"kingpost.io/kingpost/components/officer/internal/accesslog"
)

// Sink takes the lines of one stream, in order.
type Sink interface {
	// Line must not keep line.
	Line(line []byte)
	TooLong()
	// Gap says that lines may have been lost here.
	Gap()
	Close()
}

// Opener returns the Sink for a new stream of a named source.
type Opener func(source string) Sink

// Splitter holds back a line until it has ended. Its zero value is ready.
type Splitter struct {
	buffer []byte
	// skipping means that the buffer holds only the start of a line that is too long.
	skipping bool
}

const (
	firstBuffer = 64 << 10
	// kept is how much of a line that is too long is passed on. A timestamp fits.
	kept = 64
)

// Read passes on each line that ends before r does, without its newline.
func (s *Splitter) Read(r io.Reader, take func(line []byte, whole bool)) error {
	for {
		held := len(s.buffer)
		if held == cap(s.buffer) {
			s.buffer = append(make([]byte, 0, min(max(firstBuffer, 2*held), accesslog.MaxLine+1)), s.buffer...)
		}
		n, err := r.Read(s.buffer[held:cap(s.buffer)])
		rest := s.buffer[:held+n]
		for from := held; ; from = 0 {
			end := bytes.IndexByte(rest[from:], '\n')
			if end < 0 {
				break
			}
			if end += from; s.skipping {
				take(rest[:kept], false)
			} else {
				take(rest[:end], true)
			}
			rest, s.skipping = rest[end+1:], false
		}
		if s.skipping = s.skipping || len(rest) > accesslog.MaxLine; s.skipping {
			rest = rest[:kept]
		}
		if s.buffer = append(s.buffer[:0], rest...); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
	}
}

// Flush passes on a last line that has no newline.
func (s *Splitter) Flush(take func(line []byte, whole bool)) {
	if len(s.buffer) > 0 {
		take(s.buffer, !s.skipping)
	}
	s.Drop()
}

// Drop forgets such a line.
func (s *Splitter) Drop() { s.buffer, s.skipping = s.buffer[:0], false }

// Into adapts a Sink to a Splitter.
func Into(sink Sink) func(line []byte, whole bool) {
	return func(line []byte, whole bool) {
		if whole {
			sink.Line(line)
		} else {
			sink.TooLong()
		}
	}
}
