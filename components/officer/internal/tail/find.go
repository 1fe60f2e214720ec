package tail

import (
	"errors"
	"hash/crc32"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"kingpost.io/kingpost/components/officer/internal/resume"
)

// foundFiles are the files in which a Follower starts, oldest first.
type foundFiles struct {
	files []*file
	// gap means that a file with unread lines is gone. doubt means that a rotation can have lost lines.
	gap, doubt bool
}

// neighbour is a regular file in the folder of the log.
type neighbour struct {
	path string
	fs.FileInfo
}

// rotatedSuffix matches what logrotate adds to the name of a file that it has not compressed: a number or a date.
var rotatedSuffix = regexp.MustCompile(`^[-._][-._\d]+$`)

// findAgain opens the files that a predecessor was reading, each at its position, whatever their names are now. It adds
// the files that have been rotated away since then.
func findAgain(path string, position resume.Position) (found foundFiles, err error) {
	neighbours, err := listNeighbours(path)
	if err != nil {
		return found, err
	}
	var newest *file
	for i, p := range position.Files {
		if newest = findFile(neighbours, p); newest != nil && !isOpen(found.files, newest.info) {
			found.files = append(found.files, newest)
		}
		// An earlier file is kept open for a while after its last line, so only the last one is sure to be missed.
		found.gap = newest == nil && i == len(position.Files)-1 && p.Offset > 0
		found.doubt = found.doubt || newest == nil || newest.Name() != path || p.Offset == 0
	}
	if newest == nil {
		found.addRotated(path, neighbours, position.Time)
	} else if newest.Name() != path {
		found.addRotated(path, neighbours, newest.info.ModTime())
	}
	return found, nil
}

// addRotated opens the rotated files that were written after a time, from their start.
func (f *foundFiles) addRotated(path string, neighbours []neighbour, after time.Time) {
	for _, n := range neighbours {
		suffix, ok := strings.CutPrefix(n.path, path)
		if !ok || !rotatedSuffix.MatchString(suffix) || !n.ModTime().After(after) || isOpen(f.files, n.FileInfo) {
			continue
		}
		if rotated, err := openFile(n.path); err == nil { // If it cannot be read, its lines count as lost.
			f.files = append(f.files, rotated)
		}
	}
}

// listNeighbours lists the regular files in the folder of path, the one that was written longest ago first.
func listNeighbours(path string) (neighbours []neighbour, _ error) {
	folder := filepath.Dir(path)
	paths := []string{path}
	entries, err := os.ReadDir(folder)
	if err != nil && !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, fs.ErrPermission) {
		return nil, err
	}
	for _, entry := range entries {
		if entry.Name() != filepath.Base(path) {
			paths = append(paths, filepath.Join(folder, entry.Name()))
		}
	}
	for _, p := range paths {
		info, err := os.Stat(p)
		if err == nil && info.Mode().IsRegular() {
			neighbours = append(neighbours, neighbour{path: p, FileInfo: info})
		} else if err != nil && p == path && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
	}
	slices.SortStableFunc(neighbours, func(a, b neighbour) int { return a.ModTime().Compare(b.ModTime()) })
	return neighbours, nil
}

// findFile opens the file that a position is in, or returns nil. That is the file with the same inode, unless it was
// truncated. Otherwise it is a copy, which has the same bytes before the position.
func findFile(neighbours []neighbour, p resume.FilePosition) *file {
	for _, sameInode := range []bool{true, false} {
		for _, n := range slices.Backward(neighbours) {
			if (inodeOf(n.FileInfo) == p.Inode) != sameInode || n.Size() < p.Offset || p.Offset == 0 && !sameInode {
				continue
			}
			if opened := openAt(n.path, p); opened != nil {
				return opened
			}
		}
	}
	return nil
}

// openAt opens a file at the start of the position's line, if the file has the right bytes before the position.
func openAt(path string, p resume.FilePosition) *file {
	opened, err := openFile(path)
	if err != nil {
		return nil
	}
	before, err := opened.bytesBefore(p.Offset)
	if err != nil || crc32.ChecksumIEEE(before) != p.Checksum || opened.moveTo(p.Offset-p.Unfinished) != nil {
		_ = opened.Close() // It was only read.
		return nil
	}
	return opened
}
