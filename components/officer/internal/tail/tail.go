// Package tail follows a log file through renames and truncation. It only ever reads.
//
// It polls, since notifications do not cross a network file system.
package tail

import (
	"bytes"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"slices"
	"sync"
	"time"

	"kingpost.io/kingpost/components/officer/internal/accesslog"
	"kingpost.io/kingpost/components/officer/internal/lines"
)

const (
	pollEvery = 200 * time.Millisecond
	// Traefik writes to a renamed file until it is told to reopen, which shows as lines in the new one. The old one
	// is then read for this many quiet polls more.
	lingerPolls = 50
	markLength  = 256
	// A file that grows as fast as it is read must not keep the others, and the end of ctx, waiting.
	maxPerPoll = 64 << 20
)

// Follower passes on each line that is added to one path, once.
type Follower struct {
	path    string
	sink    lines.Sink
	changed func()
	// files has the one that is at the path last.
	files   []*file
	history bool

	mu      sync.Mutex
	problem string
}

type file struct {
	*os.File
	info   fs.FileInfo
	offset int64
	// mark is the bytes before offset. A file that was truncated, and has grown past offset again, has others there.
	mark  []byte
	split lines.Splitter
	quiet int
}

// New returns a Follower that calls changed when Problem has a new answer. Without history, what the file holds at
// the start is skipped.
func New(path string, history bool, sink lines.Sink, changed func()) *Follower {
	return &Follower{path: path, sink: sink, changed: changed, history: history, problem: "opening " + path}
}

// Problem says why the file is not being read, or returns "".
func (f *Follower) Problem() string {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.problem
}

// Run reads until ctx ends.
func (f *Follower) Run(ctx context.Context) {
	defer f.sink.Close()
	for ctx.Err() == nil {
		if !f.Poll() {
			select {
			case <-ctx.Done():
			case <-time.After(pollEvery):
			}
		}
	}
	for _, open := range f.files {
		_ = open.Close() // It was only read.
	}
}

// Poll reads what is new, and reports whether there is more to read at once. It is not for use during Run.
func (f *Follower) Poll() (more bool) {
	err := f.open()
	for _, open := range f.files {
		before := open.offset
		err = errors.Join(err, open.read(f.sink))
		more = more || open.offset-before >= maxPerPoll
	}
	if last := len(f.files) - 1; last > 0 && (f.files[last].offset > 0 || last > 1) {
		if old := f.files[0]; old.quiet >= lingerPolls {
			old.split.Flush(lines.Into(f.sink))
			_ = old.Close() // It was only read.
			f.files = f.files[1:]
		}
	} else if last > 0 {
		f.files[0].quiet = 0
	}

	problem := ""
	if err != nil {
		problem = err.Error()
	}
	f.mu.Lock()
	changed := problem != f.problem
	f.problem = problem
	f.mu.Unlock()
	if changed {
		f.changed()
	}
	return more
}

// open starts on the file that is at the path now, if that is a new one.
func (f *Follower) open() error {
	info, err := os.Stat(f.path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		f.history = true // All that it will hold is new.
		if len(f.files) > 0 && f.files[len(f.files)-1].quiet < lingerPolls {
			return nil // It is being rotated.
		}
		return err
	case err != nil:
		return err
	case !info.Mode().IsRegular():
		return &fs.PathError{Op: "follow", Path: f.path, Err: errors.New("not a regular file")}
	case slices.ContainsFunc(f.files, func(open *file) bool { return os.SameFile(open.info, info) }):
		return nil
	}
	next := &file{}
	if next.File, err = os.Open(f.path); err != nil {
		return err
	}
	if next.info, err = next.Stat(); err == nil && !f.history {
		err = next.skipToLastLine()
	}
	if err != nil {
		return errors.Join(err, next.Close())
	}
	f.files, f.history = append(f.files, next), true
	return nil
}

// skipToLastLine keeps a line that has yet to end.
func (f *file) skipToLastLine() error {
	end := make([]byte, min(f.info.Size(), accesslog.MaxLine))
	start := f.info.Size() - int64(len(end))
	n, err := f.ReadAt(end, start)
	if err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	end = end[:bytes.LastIndexByte(end[:n], '\n')+1]
	f.offset, f.mark = start+int64(len(end)), bytes.Clone(end[max(0, len(end)-markLength):])
	return nil
}

func (f *file) read(sink lines.Sink) error {
	f.quiet++ // Also if it fails, as a deleted file does for good on NFS.
	seen := make([]byte, len(f.mark))
	n, err := f.ReadAt(seen, f.offset-int64(len(seen)))
	if err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	if !bytes.Equal(seen[:n], f.mark) {
		f.offset, f.mark = 0, nil
		f.split.Drop()
		sink.Gap() // What was written between the last poll and the truncation has gone.
	}
	return f.split.Read(io.TeeReader(io.NewSectionReader(f.File, f.offset, maxPerPoll), (*progress)(f)), lines.Into(sink))
}

// progress moves a file's offset and mark over the bytes that were read.
type progress file

func (p *progress) Write(read []byte) (int, error) {
	p.mark = append(p.mark, read[max(0, len(read)-markLength):]...)
	p.mark = p.mark[max(0, len(p.mark)-markLength):]
	p.offset, p.quiet = p.offset+int64(len(read)), 0
	return len(read), nil
}
