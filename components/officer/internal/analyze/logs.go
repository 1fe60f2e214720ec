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
	"kingpost.io/kingpost/pkg/printable"
)

// noRequestsError is the error for a log with no usable line.
type noRequestsError struct{ name, cause string }

func (e noRequestsError) Error() string { return e.name + " has no usable line: " + e.cause }

func isNoRequests(err error) bool {
	_, ok := errors.AsType[noRequestsError](err)
	return ok
}

// damageError is the error for a log that could be read only up to some point.
type damageError struct {
	name  string
	lines uint64
	cause error
}

func (e damageError) Error() string {
	cause := e.cause.Error()
	if errors.Is(e.cause, io.ErrUnexpectedEOF) {
		cause = "it is cut off"
	}
	return fmt.Sprintf("%s is damaged, and was read only up to line %d: %s", e.name, e.lines, cause)
}

func isDamage(err error) bool {
	_, ok := errors.AsType[damageError](err)
	return ok
}

// sourceName returns the name of a log in messages and in the source label.
func sourceName(log string) string {
	if log == standardInput {
		return "standard input"
	}
	return printable.Text(log)
}

// dropDuplicateLogs removes each file that is already among the logs. That happens with overlapping globs, or a link.
func (a *analyzer) dropDuplicateLogs() {
	var seen []os.FileInfo
	a.logs = slices.DeleteFunc(a.logs, func(log string) bool {
		info, err := os.Stat(log)
		if err != nil || log == standardInput {
			return false
		}
		if slices.ContainsFunc(seen, func(other os.FileInfo) bool { return os.SameFile(info, other) }) {
			a.warn("%s is given twice, and read once", log)
			return true
		}
		seen = append(seen, info)
		return false
	})
}

// isEncoded reports whether a log is a regular file in gzip or UTF-16.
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

// readLog counts the lines of one log, until the log or ctx ends. A read from a pipe cannot be interrupted, so if ctx
// ends first, the reading goroutine is abandoned.
func (a *analyzer) readLog(ctx context.Context, m *meter.Meter, log string, bar *progressBar) error {
	ended := make(chan error, 1)
	go func() { ended <- a.countLines(m, log, bar) }()
	select {
	case <-ctx.Done():
		return errors.New("interrupted")
	case err := <-ended:
		return err
	}
}

func (a *analyzer) countLines(m *meter.Meter, log string, bar *progressBar) error {
	name := sourceName(log)
	in := a.in
	if log != standardInput {
		file, err := os.Open(log)
		if err != nil {
			return fmt.Errorf("--log: %w", err)
		}
		defer file.Close() //nolint:errcheck // It was only read.
		if info, err := file.Stat(); err == nil && info.IsDir() {
			return fmt.Errorf("--log: %s is a folder; name the files in it", name)
		}
		in = file
	}
	text, start, err := decode(io.TeeReader(in, bar))
	if err != nil {
		return damageError{name: name, cause: err}
	}
	if bytes.Count(start, []byte("\r")) > 1 && !bytes.Contains(start, []byte("\n")) && bytes.IndexByte(start, 0) < 0 {
		return fmt.Errorf(`%s ends its lines with a carriage return alone; "tr '\r' '\n'" converts it`, name)
	}
	sink := m.Open(name)
	defer sink.Close()
	if err := lines.Copy(sink, text); err != nil {
		return damageError{name: name, lines: m.LineCounts(name).Total(), cause: err}
	}

	if counts := m.LineCounts(name); counts.Requests() == 0 {
		if bytes.Contains(start, []byte("apiVersion:")) || bytes.Contains(start, []byte(`"apiVersion":`)) {
			return fmt.Errorf("%s holds Kubernetes objects, not a log; give each such file its own -f", name)
		}
		return noRequestsError{name: name, cause: likelyCause(counts, start)}
	}
	return nil
}

// decode decompresses gzip, and converts the UTF-16 that a redirect in PowerShell writes. It also returns the first
// bytes of the text.
func decode(in io.Reader) (text io.Reader, start []byte, err error) {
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
		return decode(unzipped)
	case isUTF16(start):
		return decode(transform.NewReader(buffered, unicode.BOMOverride(transform.Nop)))
	}
	return buffered, bytes.Clone(start), nil
}

// likelyCause guesses why a log has no usable line, from its line counts and its first bytes.
func likelyCause(counts meter.LineCounts, start []byte) string {
	first, _, _ := bytes.Cut(bytes.TrimLeft(start, "\ufeff \r\n"), []byte("\n"))
	first = bytes.TrimSpace(first)
	switch {
	case counts.MissingField != "":
		return "its lines lack " + counts.MissingField + "; see Traefik's accessLog.fields and accessLog.format"
	case counts.Total() == 0:
		return "it is empty"
	case bytes.IndexByte(start, 0) >= 0:
		return "it is binary; of compressed files, only gzip is read"
	case string(first) == "{" || string(first) == "[" || bytes.HasPrefix(first, []byte("[{")):
		return `it is JSON, but not one object to a line; "jq -c" makes it so`
	case counts.ByOutcome[meter.TooLong] > 0:
		return "its lines are over 256 KiB long, or do not end in a newline"
	case counts.ByOutcome[meter.Malformed] > counts.ByOutcome[meter.Other]:
		return "it is in neither Traefik's JSON nor its common format"
	}
	return "it has only messages; Traefik's access log is off (--accesslog=true turns it on), or goes only to OTLP"
}

// checkAnyRequestMatched returns an error if no request belonged to a measured target.
func checkAnyRequestMatched(counts meter.LineCounts) error {
	if counts.ByOutcome[meter.Counted]+counts.ByOutcome[meter.Ignored] > 0 {
		return nil
	}
	return fmt.Errorf("none of the %d requests is for a target; they matched no router, or -f lacks their objects, "+
		"has them in other namespaces or switches them off; without -f, each router is a target", counts.Requests())
}
