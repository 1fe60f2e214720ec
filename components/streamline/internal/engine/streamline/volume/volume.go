// Package volume reads and writes the Streamline broker's data volume, for the launcher and the sidecar.
package volume

import (
	"bytes"
	"errors"
	"io"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"
)

// The broker's own layout.
const (
	// TopicsFolder has a folder for each topic, with its MetadataFile and a folder for each partition.
	TopicsFolder = "topics"
	// GroupsFolder has a folder for each consumer group, with its MetadataFile and its OffsetsFile.
	GroupsFolder = "consumer_offsets"

	MetadataFile    = "metadata.json"
	OffsetsFile     = "offsets.json"
	PartitionPrefix = "partition-"
	SegmentSuffix   = ".segment"
)

// What Kingpost adds. The broker ignores both.
const (
	// OwnFolder holds the launcher and the History.
	OwnFolder = ".kingpost"
	// OffsetsCopy lies beside a group's OffsetsFile, which the broker empties each time that it rewrites it.
	OffsetsCopy = "offsets.synced.json"
)

// Volume is the data folder. No name or link leads out of it, since the broker can write there and the sidecar has
// secrets.
type Volume struct {
	*os.Root
	// SyncFile puts an open file or folder on the disk.
	SyncFile func(*os.File) error
}

// Open returns the volume at a folder.
func Open(folder string) (*Volume, error) {
	root, err := os.OpenRoot(folder)
	if err != nil {
		return nil, err
	}
	return &Volume{Root: root, SyncFile: (*os.File).Sync}, nil
}

// PartitionFolder returns the folder of a partition's segments.
func PartitionFolder(topic string, partition int32) string {
	return path.Join(TopicsFolder, topic, PartitionPrefix+strconv.Itoa(int(partition)))
}

// Has reports whether a file or folder exists.
func (v *Volume) Has(name string) bool {
	_, err := v.Stat(name)
	return err == nil
}

// Segments returns the paths of a partition's segments, oldest first.
func (v *Volume) Segments(partitionFolder string) (segments []string, err error) {
	err = v.with(partitionFolder, func(folder *os.File) error {
		names, err := folder.Readdirnames(0)
		for _, name := range names {
			if strings.HasSuffix(name, SegmentSuffix) {
				segments = append(segments, path.Join(partitionFolder, name))
			}
		}
		return err
	})
	slices.Sort(segments)
	return segments, err
}

// Sync puts a file, or the list of names in a folder, on the disk.
func (v *Volume) Sync(name string) error { return v.with(name, v.SyncFile) }

// SyncAll puts the whole file system on the disk. That includes what others wrote, if they share it.
func (v *Volume) SyncAll() error { return v.with(".", syncFileSystem) }

// Free returns the number of bytes that can still be written.
func (v *Volume) Free() (int64, error) { return freeBytes(v.Name()) }

func (v *Volume) with(name string, use func(*os.File) error) error {
	file, err := v.Open(name)
	if err != nil {
		return err
	}
	return errors.Join(use(file), file.Close())
}

// Replace writes a file, so that a power cut leaves either its old content or its new content.
func (v *Volume) Replace(name string, content []byte) error {
	return v.ReplaceFrom(name, bytes.NewReader(content), 0o664)
}

// ReplaceFrom is Replace for content that is read as it is written.
func (v *Volume) ReplaceFrom(name string, content io.Reader, mode os.FileMode) error {
	temporary := name + ".tmp"
	file, err := v.OpenFile(temporary, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, mode)
	if err != nil {
		return err
	}
	if _, err = io.Copy(file, content); err == nil {
		err = v.SyncFile(file)
	}
	if err = errors.Join(err, file.Close()); err != nil {
		return errors.Join(err, v.Remove(temporary))
	}
	if err := v.Rename(temporary, name); err != nil {
		return err
	}
	return v.Sync(path.Dir(name))
}
