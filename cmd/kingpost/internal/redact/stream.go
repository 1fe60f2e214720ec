package redact

import (
	"bytes"
	"errors"
	"io"
	"strings"
)

const (
	// windowSize is how much of a stream is searched at once.
	windowSize = 512 << 10
	// margin is how much of a window is searched again with its neighbour, so that a credential is found across them.
	margin = maxPEMSize + maxContext
)

// Copy copies a stream of any size with its credentials hidden, in a fixed amount of memory. If the stream fails, Copy
// writes the whole lines that it got and returns the error. It leaves out the last line, which may end in a credential.
func (r *Redactor) Copy(out io.Writer, in io.Reader) error {
	var window bytes.Buffer
	// done is the size of the start of the window that has been dealt with.
	done := 0
	// inCredential is true while the line of a credential that is longer than the margin goes on.
	inCredential := false
	for {
		_, readErr := io.CopyN(&window, in, windowSize)
		text := window.String()
		if inCredential {
			done = indexOfAny(text, done, "\n")
			inCredential = done == len(text)
		}
		end := len(text) - margin
		if errors.Is(readErr, io.EOF) {
			end = len(text)
		} else if readErr != nil {
			end = strings.LastIndexByte(text, '\n') + 1
		}
		if done < end {
			var part string
			part, done = hidePart(text, r.find(text), span{done, end})
			inCredential = done == len(text)
			if _, err := io.WriteString(out, part); err != nil {
				return err
			}
		}
		switch {
		case errors.Is(readErr, io.EOF):
			return nil
		case readErr != nil:
			return readErr
		}
		done -= len(window.Next(max(done-margin, 0)))
	}
}

// hidePart returns a part of a text with the spans hidden. If a span crosses the end of the part, the part ends with
// that span.
func hidePart(text string, spans []span, part span) (hidden string, end int) {
	var inPart []span
	end = part.end
	for _, s := range merged(spans) {
		if s.end > part.start && s.start < part.end {
			inPart = append(inPart, span{max(s.start-part.start, 0), s.end - part.start})
			end = max(end, s.end)
		}
	}
	return hide(text[part.start:end], inPart), end
}
