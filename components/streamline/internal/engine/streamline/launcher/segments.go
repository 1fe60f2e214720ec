package launcher

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"

	"kingpost.io/kingpost/components/streamline/internal/engine/streamline/volume"
)

// repairPartition repairs the active segment, which is the segment that the broker will append to. It also repairs each
// older segment that the broker did not finish sealing.
func (r *repairer) repairPartition(topic string, partition int32) error {
	names, err := r.Segments(volume.PartitionFolder(topic, partition))
	if err != nil {
		return err
	}
	foundActive := false
	for i, name := range slices.Backward(names) {
		if foundActive && r.isSealed(name) {
			continue
		}
		isOnlySegment := i == 0 && !foundActive
		kept, err := r.repairOrRemoveSegment(topic, name, isOnlySegment)
		if err != nil {
			return err
		}
		foundActive = foundActive || kept
	}
	return nil
}

// repairOrRemoveSegment reports whether the segment is still there afterwards.
func (r *repairer) repairOrRemoveSegment(topic, name string, isOnlySegment bool) (kept bool, err error) {
	segment, err := r.scanFile(name)
	switch {
	case errors.Is(err, errUnknownFormat):
		r.logf("not repairing %s: %v", name, err)
		return true, nil
	case err != nil:
		return true, err
	case segment.entries == 0 && !isOnlySegment:
		// The broker stopped just as it began this segment. Without it, the broker finds the end of the log in the
		// previous segment.
		return false, errors.Join(r.removeIndex(name), r.Remove(name), r.Sync(path.Dir(name)))
	}
	return true, r.repairSegment(topic, name, segment)
}

// isSealed reports whether a segment's header has its last offset and time. A header with no time does not count,
// because retention would treat that segment as decades old.
func (r *repairer) isSealed(name string) bool {
	file, err := r.Open(name)
	if err != nil {
		return false
	}
	defer file.Close() //nolint:errcheck // The file was only read.

	start, _ := io.ReadAll(io.LimitReader(file, headerSize)) // A header that cannot be read counts as torn.
	header, err := readHeader(start)
	return err == nil && header.LastOffset >= 0 && header.LastTime > 0
}

// scanFile reads and scans a segment. The result is valid until the next call, because it uses the segmentBuffer.
func (r *repairer) scanFile(name string) (scannedSegment, error) {
	file, err := r.Open(name)
	if err != nil {
		return scannedSegment{}, err
	}
	r.segmentBuffer.Reset()
	if info, err := file.Stat(); err == nil {
		r.segmentBuffer.Grow(int(info.Size()) + bytes.MinRead)
	}
	_, err = r.segmentBuffer.ReadFrom(file)
	if err := errors.Join(err, file.Close()); err != nil {
		return scannedSegment{}, err
	}
	segment, err := scanSegment(r.segmentBuffer.Bytes())
	if err != nil {
		return scannedSegment{}, err
	}
	if dropped := r.segmentBuffer.Len() - len(segment.content); dropped > 0 {
		r.logf("dropping %d bytes of %s that belong to no complete entry", dropped, name)
	}
	return segment, nil
}

// repairSegment writes a scanned segment back without changing any record. Besides dropping what is torn, it makes up
// for three faults in the broker's start:
//
//   - The broker takes the first offset of the last batch for the end of the log, so new records would get offsets that
//     are already in use. The repair appends an empty entry at the true end.
//   - The broker forgets the time of the last entry. The repair writes that time into the header.
//   - The broker starts a new index, so the first write would hide all earlier records. The repair writes the index.
func (r *repairer) repairSegment(topic, name string, segment scannedSegment) error {
	keptBytes := len(segment.content)
	segment.markEnd(name)
	var err error
	if segment.damaged {
		err = r.replaceDamagedSegment(topic, name, segment.content)
	} else {
		err = r.rewriteHeaderAndTail(name, segment.content, keptBytes)
	}
	if err != nil || segment.entries == 0 {
		return err
	}
	if index, err := r.ReadFile(indexPath(name)); err == nil && bytes.Equal(index, segment.index) {
		return nil
	}
	return r.Replace(indexPath(name), segment.index)
}

// markEnd makes the segment's last entry and its header show the true end of the log. name is the segment's path.
func (s *scannedSegment) markEnd(name string) {
	header := s.header
	if header == (segmentHeader{}) { // The header is torn, but the file is named after its first offset.
		header.BaseOffset, _ = strconv.ParseInt(strings.TrimSuffix(path.Base(name), volume.SegmentSuffix), 10, 64)
		header.LastOffset = -1
	}
	switch {
	case s.last.lastOffset > s.last.Offset:
		s.add(emptyEntry(s.last.lastOffset, s.last.Time))
	case s.entries == 0 && header.BaseOffset > 0:
		s.add(emptyEntry(header.BaseOffset-1, header.BaseTime))
	}
	if s.entries > 0 {
		header.LastOffset = s.last.Offset
		header.LastTime = s.last.BatchTime
		header.Entries = s.entries
	}
	copy(s.content, header.encode())
}

// replaceDamagedSegment records the loss, and replaces the whole file, because its entries have moved.
func (r *repairer) replaceDamagedSegment(topic, name string, content []byte) error {
	if err := r.recordLoss(volume.DamagedRecords, topic); err != nil {
		return err
	}
	// The old index goes first, because its positions are wrong for the new file.
	if err := errors.Join(r.removeIndex(name), r.Sync(path.Dir(name))); err != nil {
		return err
	}
	return r.Replace(name, content)
}

// rewriteHeaderAndTail makes a segment file equal to content, in place. The two may differ only in the header, and
// after the first keptBytes.
func (r *repairer) rewriteHeaderAndTail(name string, content []byte, keptBytes int) error {
	file, err := r.OpenFile(name, os.O_RDWR, 0)
	if err != nil {
		return err
	}
	err = rewriteTail(file, content[keptBytes:], int64(keptBytes))
	if err == nil {
		err = rewriteHeader(file, content[:headerSize])
	}
	return errors.Join(err, r.SyncFile(file), file.Close())
}

// rewriteTail replaces everything from a position to the end of the file.
func rewriteTail(file *os.File, tail []byte, position int64) error {
	info, err := file.Stat()
	if err != nil {
		return err
	}
	if info.Size() > position {
		if err := file.Truncate(position); err != nil {
			return err
		}
	}
	_, err = file.WriteAt(tail, position)
	return err
}

// rewriteHeader writes the header, unless the file has that header already.
func rewriteHeader(file *os.File, header []byte) error {
	current := make([]byte, headerSize)
	if _, err := file.ReadAt(current, 0); err == nil && bytes.Equal(current, header) {
		return nil
	}
	_, err := file.WriteAt(header, 0)
	return err
}

func indexPath(segment string) string {
	return strings.TrimSuffix(segment, volume.SegmentSuffix) + ".index"
}

func (r *repairer) removeIndex(segment string) error {
	if err := r.Remove(indexPath(segment)); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}
