package report

import (
	"archive/tar"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"path"
	"sync"
	"time"
)

// archive is a gzipped tar file, to which several goroutines may add.
type archive struct {
	folder string
	taken  time.Time

	mutex      sync.Mutex
	compressor *gzip.Writer
	files      *tar.Writer
	// uses counts the files of each name. Two names may differ only in a part that is hidden.
	uses map[string]int
}

func newArchive(out io.Writer, folder string, taken time.Time) *archive {
	compressor := gzip.NewWriter(out)
	return &archive{
		folder: folder, taken: taken, compressor: compressor, files: tar.NewWriter(compressor), uses: map[string]int{},
	}
}

// add adds a file that only its owner can read once it is unpacked.
func (a *archive) add(name string, content []byte) error {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	a.uses[name]++
	if uses := a.uses[name]; uses > 1 {
		name = fmt.Sprintf("%s.%d", name, uses)
	}
	header := &tar.Header{Name: path.Join(a.folder, name), Mode: 0o600, Size: int64(len(content)), ModTime: a.taken}
	if err := a.files.WriteHeader(header); err != nil {
		return err
	}
	_, err := a.files.Write(content)
	return err
}

func (a *archive) close() error { return errors.Join(a.files.Close(), a.compressor.Close()) }
