package analyze

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"kingpost.io/kingpost/components/officer/internal/lines"
	"kingpost.io/kingpost/components/officer/internal/meter"
	"kingpost.io/kingpost/components/officer/internal/printable"
)

// noRequests is the error for a log with no usable line.
type noRequests struct{ name, cause string }

func (e noRequests) Error() string { return e.name + " has no usable line: " + e.cause }

func sourceName(log string) string {
	if log == standardInput {
		return "standard input"
	}
	return printable.Text(log)
}

// dropRepeats leaves out a file that was named before, as happens with two patterns or a link.
func (r *run) dropRepeats() {
	var seen []os.FileInfo
	r.logs = slices.DeleteFunc(r.logs, func(log string) bool {
		info, err := os.Stat(log)
		if err != nil || log == standardInput {
			return false
		}
		if slices.ContainsFunc(seen, func(other os.FileInfo) bool { return os.SameFile(info, other) }) {
			r.warn("%s is given twice, and read once", log)
			return true
		}
		seen = append(seen, info)
		return false
	})
}

// isEncoded reports whether a regular file needs decoded.
func isEncoded(log string) bool {
	if info, err := os.Stat(log); err != nil || log == standardInput || !info.Mode().IsRegular() {
		return false
	}
	file, err := os.Open(log)
	if err != nil {
		return false
	}
	defer file.Close() //nolint:errcheck // It was only read.
	start := make([]byte, 2)
	_, err = io.ReadFull(file, start)
	return err == nil && (isGzip(start) || isUTF16(start))
}

func isGzip(start []byte) bool { return bytes.HasPrefix(start, []byte{0x1f, 0x8b}) }

func isUTF16(start []byte) bool {
	return bytes.HasPrefix(start, []byte{0xff, 0xfe}) || bytes.HasPrefix(start, []byte{0xfe, 0xff})
}

// read counts one log to its end. A read from a pipe cannot be interrupted, so it is left behind if ctx ends.
func (r *run) read(ctx context.Context, m *meter.Meter, log string, bar *progress) error {
	ended := make(chan error, 1)
	go func() { ended <- r.count(m, log, bar) }()
	select {
	case <-ctx.Done():
		return errors.New("interrupted")
	case err := <-ended:
		return err
	}
}

func (r *run) count(m *meter.Meter, log string, bar *progress) error {
	in, name := r.in, sourceName(log)
	if log != standardInput {
		file, err := os.Open(log)
		if err != nil {
			return fmt.Errorf("--log: %w", err)
		}
		defer file.Close() //nolint:errcheck // It was only read.
		in = file
	}
	text, start, err := decoded(io.TeeReader(in, bar))
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	sink := m.Open(name)
	defer sink.Close()
	var split lines.Splitter
	if err := split.Read(text, lines.Into(sink)); err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	split.Flush(lines.Into(sink))

	if counts := m.Lines(name); counts.Requests() == 0 {
		if bytes.Contains(start, []byte("apiVersion:")) || bytes.Contains(start, []byte(`"apiVersion":`)) {
			return fmt.Errorf("%s holds Kubernetes objects, and is no log; give each such file its own -f", name)
		}
		return noRequests{name, likelyCause(counts, start)}
	}
	return nil
}

// decoded undoes gzip, and the UTF-16 that PowerShell redirects to. It also returns the first bytes of the text.
func decoded(in io.Reader) (text io.Reader, start []byte, err error) {
	buffered := bufio.NewReader(in)
	if _, err := buffered.Peek(2); err != nil && !errors.Is(err, io.EOF) {
		return nil, nil, err
	}
	start, _ = buffered.Peek(buffered.Buffered())
	switch {
	case isGzip(start):
		unzipped, err := gzip.NewReader(buffered)
		if err != nil {
			return nil, nil, err
		}
		return decoded(unzipped)
	case isUTF16(start):
		return decoded(transform.NewReader(buffered, unicode.BOMOverride(transform.Nop)))
	}
	return buffered, bytes.Clone(start), nil
}

func likelyCause(counts meter.Lines, start []byte) string {
	first, _, _ := bytes.Cut(bytes.TrimLeft(start, "\ufeff \r\n"), []byte("\n"))
	switch first = bytes.TrimSpace(first); {
	case counts.Lacks != "":
		return "its lines lack " + counts.Lacks + "; see Traefik's accessLog.fields and accessLog.format"
	case counts.Of == [len(counts.Of)]uint64{}:
		return "it is empty"
	case bytes.IndexByte(start, 0) >= 0:
		return "it is binary; of compressed files, only gzip is read"
	case string(first) == "{" || string(first) == "[" || bytes.HasPrefix(first, []byte("[{")):
		return `it is JSON, but not one object to a line; "jq -c" makes it so`
	case counts.Of[meter.TooLong] > 0:
		return "its lines are over 256 KiB long, or do not end in a newline"
	case counts.Of[meter.Malformed] > counts.Of[meter.Other]:
		return "it is in neither Traefik's JSON nor its common format"
	}
	return "it has only messages; Traefik's access log is off unless --accesslog is set"
}

// unmatched is an error if no request was any object's.
func unmatched(counts meter.Lines) error {
	if counts.Of[meter.Unattributed]+counts.Of[meter.Unmeasured]+counts.Of[meter.Ambiguous] < counts.Requests() {
		return nil
	}
	return fmt.Errorf("none of the %d requests is for an object that -f has and measures; are its objects of this cluster, and do they have their namespaces?", counts.Requests())
}
