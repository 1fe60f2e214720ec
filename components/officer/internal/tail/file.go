package tail

import (
	"bytes"
	"errors"
	"hash/crc32"
	"io"
	"io/fs"
	"os"
	"slices"
	"syscall"

	"kingpost.io/kingpost/components/officer/internal/accesslog"
	"kingpost.io/kingpost/components/officer/internal/lines"
	"kingpost.io/kingpost/components/officer/internal/resume"
)

// checkLength is the number of bytes before an offset by which a file's content is recognised.
const checkLength = 256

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

// openFile opens a regular file at its start. It checks the type first, because opening a pipe would wait for a writer.
func openFile(path string) (*file, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() {
		return nil, &fs.PathError{Op: "follow", Path: path, Err: errors.New("not a regular file")}
	}
	opened, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	if info, err = opened.Stat(); err != nil {
		return nil, errors.Join(err, opened.Close())
	}
	return &file{File: opened, info: info}, nil
}

func isOpen(files []*file, info fs.FileInfo) bool {
	return slices.ContainsFunc(files, func(open *file) bool { return os.SameFile(open.info, info) })
}

func inodeOf(info fs.FileInfo) uint64 {
	if stat, ok := info.Sys().(*syscall.Stat_t); ok {
		return stat.Ino
	}
	return 0
}

func (f *file) position() resume.FilePosition {
	return resume.FilePosition{
		Inode:      inodeOf(f.info),
		Offset:     f.offset,
		Checksum:   crc32.ChecksumIEEE(f.lastBytes),
		Unfinished: f.splitter.Unfinished(),
	}
}

// bytesBefore returns up to checkLength bytes before an offset. It returns fewer if the file ends sooner.
func (f *file) bytesBefore(offset int64) ([]byte, error) {
	return f.readRange(max(0, offset-checkLength), offset)
}

func (f *file) readRange(start, end int64) ([]byte, error) {
	content := make([]byte, end-start)
	n, err := f.ReadAt(content, start)
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return content[:n], err
}

// moveTo makes an offset the place to read from.
func (f *file) moveTo(offset int64) (err error) {
	f.offset = offset
	f.lastBytes, err = f.bytesBefore(offset)
	return err
}

// skipToLastLine moves the offset past the last newline, so that an unfinished last line is still read in full.
func (f *file) skipToLastLine() error {
	start := max(0, f.info.Size()-accesslog.MaxLine)
	end, err := f.readRange(start, f.info.Size())
	if err != nil {
		return err
	}
	return f.moveTo(start + int64(bytes.LastIndexByte(end, '\n')+1))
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
