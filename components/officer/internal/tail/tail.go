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
	"sync"
	"time"

	"kingpost.io/kingpost/components/officer/internal/resume"
)

const (
	pollInterval = 200 * time.Millisecond
	// lingerPolls is the number of polls without new data after which a rotated file is closed. Traefik keeps writing
	// to a renamed file until it is told to reopen its log, so the count starts only once the new file has data.
	lingerPolls = 50
	// maxPerPoll limits the bytes that one poll reads from a file. Otherwise a file that grows as fast as it is read
	// would hold up the other files, and delay shutdown.
	maxPerPoll = 64 << 20
)

// Source is a log file to follow.
type Source struct {
	Name, Path string
	// FromStart means that the lines that the file already holds are read too, unless a predecessor has left a position.
	FromStart bool
}

// Key returns the key of the source's stream.
func (s Source) Key() string { return "file:" + s.Path }

// Follower passes each line that is added to the file at one path to a stream, exactly once.
type Follower struct {
	source  Source
	ledger  *resume.Ledger
	changed func()
	// stream is nil until the Follower knows where to start.
	stream *resume.Stream
	// files are the open files, oldest first. The last one is at the path now, and the others were rotated away.
	files []*file

	mu      sync.Mutex
	problem string
}

// New returns a Follower, which calls changed whenever the result of Problem changes.
func New(source Source, ledger *resume.Ledger, changed func()) *Follower {
	return &Follower{source: source, ledger: ledger, changed: changed, problem: "opening " + source.Path}
}

// Problem says why the file is not being read, or returns "".
func (f *Follower) Problem() string {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.problem
}

// Run reads until ctx ends.
func (f *Follower) Run(ctx context.Context) {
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
	if f.stream == nil {
		if err := f.start(); err != nil {
			f.setProblem(err)
			return false
		}
	}
	err := f.open()
	for _, open := range f.files {
		before := open.offset
		err = errors.Join(err, f.read(open))
		more = more || open.offset-before >= maxPerPoll
	}
	f.closeRotatedFile()
	f.setProblem(err)
	return more
}

// start opens the stream, at the predecessor's position or else at the end of the file.
func (f *Follower) start() (err error) {
	var found foundFiles
	if inherited, ok := f.ledger.Inherited(f.source.Key()); ok {
		found, err = findAgain(f.source.Path, inherited)
	} else if !f.source.FromStart {
		found.files, err = openAtEnd(f.source.Path)
	}
	if err != nil {
		return err
	}
	f.files = found.files
	f.stream = f.ledger.Open(resume.Start{Key: f.source.Key(), Source: f.source.Name, Position: f.position()})
	f.advance(func(w resume.Writer) {
		if found.gap {
			w.Gap()
		} else if found.doubt {
			w.Doubt()
		}
	})
	return nil
}

// openAtEnd opens a file after its last line. It opens none if there is none, and then all of a later one is new.
func openAtEnd(path string) ([]*file, error) {
	opened, err := openFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	if err := opened.skipToLastLine(); err != nil {
		return nil, errors.Join(err, opened.Close())
	}
	return []*file{opened}, nil
}

// advance calls write, and then moves the stream to the files' positions.
func (f *Follower) advance(write func(resume.Writer)) {
	f.stream.Advance(func(w resume.Writer) resume.Position {
		write(w)
		return f.position()
	})
}

func (f *Follower) position() resume.Position {
	p := resume.Position{Time: time.Now()}
	for _, open := range f.files {
		p.Files = append(p.Files, open.position())
	}
	return p
}

// into returns a callback for a Splitter that passes lines to w. A file has no timestamps, so each is dated now.
func into(w resume.Writer) func(line []byte, whole bool) {
	now := time.Now()
	return func(line []byte, whole bool) { w.Line(line, whole, now) }
}

// read passes a file's new lines to the stream. If the file was truncated, it reports a gap and starts from the top.
func (f *Follower) read(open *file) error {
	open.idlePolls++ // A failed read counts as idle too, because on NFS every read of a deleted file fails.
	seen, err := open.bytesBefore(open.offset)
	if err != nil {
		return err
	}
	if !bytes.Equal(seen, open.lastBytes) {
		open.offset = 0
		open.lastBytes = nil
		open.splitter.Discard()
		f.advance(resume.Writer.Gap) // The lines written between the last poll and the truncation are lost.
	}
	unread := io.NewSectionReader(open.File, open.offset, maxPerPoll)
	return open.splitter.Read(io.TeeReader(unread, (*offsetTracker)(open)), func() {
		f.advance(func(w resume.Writer) { open.splitter.Take(into(w)) })
	})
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
		_ = oldest.Close() // It was only read.
		f.files = f.files[1:]
		f.advance(func(w resume.Writer) { oldest.splitter.Flush(into(w)) })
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
	info, err := os.Stat(f.source.Path)
	switch {
	case errors.Is(err, fs.ErrNotExist) && len(f.files) > 0 && f.files[len(f.files)-1].idlePolls < lingerPolls:
		return nil // The file is probably being rotated.
	case err != nil:
		return err
	case isOpen(f.files, info):
		return nil
	}
	next, err := openFile(f.source.Path)
	if err != nil {
		return err
	}
	f.files = append(f.files, next)
	f.advance(func(resume.Writer) {})
	return nil
}
