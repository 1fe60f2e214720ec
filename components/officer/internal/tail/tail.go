// Package tail follows a log file through renames and truncation. It only ever reads.
//
// It polls the file, because change notifications do not work across a network file system.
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
	pollInterval = 200 * time.Millisecond
	// lingerPolls is the number of polls without new data after which a rotated file is closed. Traefik keeps writing
	// to a renamed file until it is told to reopen its log, so the count starts only once the new file has data.
	lingerPolls = 50
	// checkLength is the number of bytes that are read again at each poll to detect truncation.
	checkLength = 256
	// maxPerPoll limits the bytes that one poll reads from a file. Otherwise a file that grows as fast as it is read
	// would hold up the other files, and delay shutdown.
	maxPerPoll = 64 << 20
)

// Follower passes each line that is added to the file at one path to a sink, exactly once.
type Follower struct {
	path    string
	sink    lines.Sink
	changed func()
	// files are the open files, oldest first. The last one is at the path now, and the others were rotated away.
	files []*file
	// fromStart says whether the next file to be opened is read from its start.
	fromStart bool

	mu      sync.Mutex
	problem string
}

// file is an open log file and the position up to which it has been read.
type file struct {
	*os.File
	info   fs.FileInfo
	offset int64
	// lastBytes are the bytes just before offset. If the file has other bytes there, it was truncated, even if it has
	// since grown past offset again.
	lastBytes []byte
	splitter  lines.Splitter
	// idlePolls counts the polls since data was last read.
	idlePolls int
}

// New returns a Follower, which calls changed whenever the result of Problem changes. Unless fromStart is set, the
// lines that the file already holds are skipped.
func New(path string, fromStart bool, sink lines.Sink, changed func()) *Follower {
	return &Follower{path: path, sink: sink, changed: changed, fromStart: fromStart, problem: "opening " + path}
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
			case <-time.After(pollInterval):
			}
		}
	}
	for _, open := range f.files {
		_ = open.Close() // It was only read.
	}
}

// Poll reads the new lines, and reports whether more can be read right away. It must not be called while Run is
// running.
func (f *Follower) Poll() (more bool) {
	err := f.open()
	for _, open := range f.files {
		before := open.offset
		err = errors.Join(err, open.read(f.sink))
		more = more || open.offset-before >= maxPerPoll
	}
	f.closeRotatedFile()
	f.setProblem(err)
	return more
}

// closeRotatedFile closes the oldest file once Traefik has moved on from it and it has been idle for lingerPolls.
func (f *Follower) closeRotatedFile() {
	if len(f.files) < 2 {
		return
	}
	oldest := f.files[0]
	if len(f.files) == 2 && f.files[1].offset == 0 {
		// The new file is still empty, so Traefik may not have reopened its log yet.
		oldest.idlePolls = 0
		return
	}
	if oldest.idlePolls >= lingerPolls {
		oldest.splitter.Flush(lines.Into(f.sink))
		_ = oldest.Close() // It was only read.
		f.files = f.files[1:]
	}
}

func (f *Follower) setProblem(err error) {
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
}

// open opens the file that is at the path now, unless that file is already open.
func (f *Follower) open() error {
	info, err := os.Stat(f.path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		f.fromStart = true // Everything in a file that appears later is new.
		if len(f.files) > 0 && f.files[len(f.files)-1].idlePolls < lingerPolls {
			return nil // The file is probably being rotated.
		}
		return err
	case err != nil:
		return err
	case !info.Mode().IsRegular():
		return &fs.PathError{Op: "follow", Path: f.path, Err: errors.New("not a regular file")}
	case slices.ContainsFunc(f.files, func(open *file) bool { return os.SameFile(open.info, info) }):
		return nil
	}
	opened, err := os.Open(f.path)
	if err != nil {
		return err
	}
	next := &file{File: opened}
	next.info, err = opened.Stat()
	if err == nil && !f.fromStart {
		err = next.skipToLastLine()
	}
	if err != nil {
		return errors.Join(err, next.Close())
	}
	f.files = append(f.files, next)
	f.fromStart = true
	return nil
}

// skipToLastLine moves the offset past the last newline, so that an unfinished last line is still read in full.
func (f *file) skipToLastLine() error {
	end := make([]byte, min(f.info.Size(), accesslog.MaxLine))
	start := f.info.Size() - int64(len(end))
	n, err := f.ReadAt(end, start)
	if err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	end = end[:bytes.LastIndexByte(end[:n], '\n')+1]
	f.offset = start + int64(len(end))
	f.lastBytes = bytes.Clone(end[max(0, len(end)-checkLength):])
	return nil
}

// read passes the file's new lines to the sink. If the file was truncated, it reports a gap and starts from the top.
func (f *file) read(sink lines.Sink) error {
	f.idlePolls++ // A failed read counts as idle too, because on NFS every read of a deleted file fails.
	seen := make([]byte, len(f.lastBytes))
	n, err := f.ReadAt(seen, f.offset-int64(len(seen)))
	if err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	if !bytes.Equal(seen[:n], f.lastBytes) {
		f.offset = 0
		f.lastBytes = nil
		f.splitter.Discard()
		sink.Gap() // The lines written between the last poll and the truncation are lost.
	}
	unread := io.NewSectionReader(f.File, f.offset, maxPerPoll)
	return f.splitter.Read(io.TeeReader(unread, (*offsetTracker)(f)), lines.Into(sink))
}

// offsetTracker is an io.Writer that advances a file's offset and lastBytes over the bytes that were read.
type offsetTracker file

func (p *offsetTracker) Write(read []byte) (int, error) {
	p.lastBytes = append(p.lastBytes, read[max(0, len(read)-checkLength):]...)
	p.lastBytes = p.lastBytes[max(0, len(p.lastBytes)-checkLength):]
	p.offset += int64(len(read))
	p.idlePolls = 0
	return len(read), nil
}
