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

// These are the names of the broker's own files and folders.
const (
	// TopicsFolder has a folder for each topic, which holds a MetadataFile and a folder for each partition.
	TopicsFolder = "topics"
	// GroupsFolder has a folder for each consumer group, which holds a MetadataFile and an OffsetsFile.
	GroupsFolder = "consumer_offsets"

	MetadataFile    = "metadata.json"
	OffsetsFile     = "offsets.json"
	PartitionPrefix = "partition-"
	SegmentSuffix   = ".segment"
)

// Kingpost adds these to the volume. The broker ignores both.
const (
	// KingpostFolder holds the launcher and the HistoryFile.
	KingpostFolder = ".kingpost"
	// OffsetsCopyFile is a backup beside a group's OffsetsFile. The broker empties the OffsetsFile each time that it
	// rewrites the file, so a crash at that moment would lose the group's offsets.
	OffsetsCopyFile = "offsets.synced.json"
)

// EndlessCompactionLag is the min.compaction.lag.ms that keeps the broker from ever compacting a topic. The broker's
// compaction cannot see keys. It also deletes the file that it has just written, and so every record outside the last
// segment.
const EndlessCompactionLag = "9223372036854775807"

// Volume is the broker's data folder. No path or symbolic link can lead out of the folder. That matters because the
// broker can create links there, and the sidecar can read secrets that the broker must not get.
type Volume struct {
	*os.Root
	// SyncFile flushes an open file or folder to the disk. The sidecar and tests replace it to watch the syncs.
	SyncFile func(*os.File) error
}

// Open opens the volume that is mounted at a folder.
func Open(folder string) (*Volume, error) {
	root, err := os.OpenRoot(folder)
	if err != nil {
		return nil, err
	}
	return &Volume{Root: root, SyncFile: (*os.File).Sync}, nil
}

// PartitionFolder returns the folder that holds a partition's segments.
func PartitionFolder(topic string, partition int32) string {
	return path.Join(TopicsFolder, topic, PartitionPrefix+strconv.Itoa(int(partition)))
}

// Exists reports whether a file or folder exists.
func (v *Volume) Exists(name string) bool {
	_, err := v.Stat(name)
	return err == nil
}

// Segments returns the paths of a partition's segments, oldest first.
func (v *Volume) Segments(partitionFolder string) (segments []string, err error) {
	err = v.withFile(partitionFolder, func(folder *os.File) error {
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

// Sync flushes a file to the disk. For a folder, it flushes the list of names in the folder.
func (v *Volume) Sync(name string) error { return v.withFile(name, v.SyncFile) }

// SyncAll flushes the whole file system to the disk, including the writes of any other pods that share it.
func (v *Volume) SyncAll() error { return v.withFile(".", syncFileSystem) }

// FreeBytes returns the number of bytes that can still be written.
func (v *Volume) FreeBytes() (int64, error) { return freeBytes(v.Name()) }

func (v *Volume) withFile(name string, use func(*os.File) error) error {
	file, err := v.Open(name)
	if err != nil {
		return err
	}
	return errors.Join(use(file), file.Close())
}

// Replace writes a file atomically: after a power cut, the file has either its old content or its new content.
func (v *Volume) Replace(name string, content []byte) error {
	return v.ReplaceFrom(name, bytes.NewReader(content), 0o664)
}

// ReplaceFrom is like Replace, but streams the content from a reader.
func (v *Volume) ReplaceFrom(name string, content io.Reader, mode os.FileMode) error {
	temporary := name + ".tmp"
	file, err := v.OpenFile(temporary, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, mode)
	if err != nil {
		return err
	}
	_, err = io.Copy(file, content)
	if err == nil {
		err = v.SyncFile(file)
	}
	if err := errors.Join(err, file.Close()); err != nil {
		return errors.Join(err, v.Remove(temporary))
	}
	if err := v.Rename(temporary, name); err != nil {
		return err
	}
	return v.Sync(path.Dir(name))
}
