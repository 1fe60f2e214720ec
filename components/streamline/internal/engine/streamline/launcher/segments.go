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

// mendPartition mends the segment that the broker will append to, and each older one that it did not finish sealing.
func (m *mender) mendPartition(topic string, partition int32) error {
	segments, err := m.Segments(volume.PartitionFolder(topic, partition))
	if err != nil {
		return err
	}
	last := true
	for i, name := range slices.Backward(segments) {
		if !last && m.isSealed(name) {
			continue
		}
		s, err := m.scanFile(name)
		switch {
		case errors.Is(err, errUnknown):
			m.say("left as it is: %s: %v", name, err)
			err = nil
		case err != nil:
		case s.entries == 0 && (i > 0 || !last):
			// The broker stopped as it began this segment. It would find the end of the log in the one before.
			if err := errors.Join(m.removeIndex(name), m.Remove(name), m.Sync(path.Dir(name))); err != nil {
				return err
			}
			continue
		default:
			err = m.mendSegment(topic, name, s)
		}
		if last = false; err != nil {
			return err
		}
	}
	return nil
}

// isSealed is false for a header with no time, since retention would take the segment for decades old.
func (m *mender) isSealed(segment string) bool {
	file, err := m.Open(segment)
	if err != nil {
		return false
	}
	defer file.Close()                                       //nolint:errcheck // It was only read.
	start, _ := io.ReadAll(io.LimitReader(file, headerSize)) // What cannot be read counts as torn.
	h, err := readHeader(start)
	return err == nil && h.LastOffset >= 0 && h.LastTime > 0
}

type scanned struct {
	header header
	// whole is a place for the header, and then the whole entries. entries counts them, and last is the last of them.
	whole   []byte
	entries uint32
	last    entry
	index   []byte
	// indexed is the position of the last entry in the index.
	indexed int
	// damaged means that whole entries came after a stretch that was none.
	damaged bool
}

func (m *mender) scanFile(segment string) (scanned, error) {
	file, err := m.Open(segment)
	if err != nil {
		return scanned{}, err
	}
	m.content.Reset()
	if info, err := file.Stat(); err == nil {
		m.content.Grow(int(info.Size()) + bytes.MinRead)
	}
	_, err = m.content.ReadFrom(file)
	if err := errors.Join(err, file.Close()); err != nil {
		return scanned{}, err
	}
	s, err := scan(m.content.Bytes())
	if torn := m.content.Len() - len(s.whole); err == nil && torn > 0 {
		m.say("dropping %d bytes of %s that are no whole entry", torn, segment)
	}
	return s, err
}

// scan moves the whole entries together, within content. A write that failed on a full disk, or a page that did not
// reach the disk, leaves a stretch between them, at which the broker would cut off all the rest.
func scan(content []byte) (s scanned, err error) {
	if s.header, err = readHeader(content); err != nil {
		return s, err
	} else if len(content) < headerSize {
		content = make([]byte, headerSize)
	}
	s.whole, s.index, s.indexed = content[:headerSize], []byte(indexStart), -indexSpacing
	for rest, searching := content[headerSize:], false; len(rest) > 0; {
		var e entry
		if !searching || hasKnownShape(rest) {
			if e, err = readEntry(rest); err != nil && !searching {
				return s, err
			}
		}
		if e.bytes == nil || searching && e.Offset < s.last.end {
			rest, searching = rest[1:], true
			continue
		}
		s.add(e)
		rest, searching, s.damaged = rest[len(e.bytes):], false, s.damaged || searching
	}
	return s, nil
}

func (s *scanned) add(e entry) {
	if at := len(s.whole); at-s.indexed >= indexSpacing {
		s.index, s.indexed = little.AppendUint64(little.AppendUint64(s.index, uint64(e.Offset)), uint64(at)), at
	}
	s.whole, s.entries, s.last = append(s.whole, e.bytes...), s.entries+1, e
}

// mendSegment changes no record. Besides dropping what is torn, it makes up for three faults of the broker's start.
// The broker takes the first offset of the last batch for the end of the log, so new records would get old offsets. It
// starts a new index, so the first write would hide all earlier records. And it forgets the time of the last entry.
func (m *mender) mendSegment(topic, name string, s scanned) error {
	h, kept := s.header, len(s.whole)
	if h == (header{}) {
		h.BaseOffset, _ = strconv.ParseInt(strings.TrimSuffix(path.Base(name), volume.SegmentSuffix), 10, 64)
		h.LastOffset = -1
	}
	if s.last.end > s.last.Offset {
		s.add(emptyEntry(s.last.end, s.last.Time))
	} else if s.entries == 0 && h.BaseOffset > 0 {
		s.add(emptyEntry(h.BaseOffset-1, h.BaseTime))
	}
	if s.entries > 0 {
		h.LastOffset, h.LastTime, h.Entries = s.last.Offset, s.last.BatchTime, s.entries
	}
	copy(s.whole, h.encode())

	if s.damaged {
		if err := m.lose(volume.DamagedRecords, topic); err != nil {
			return err
		}
		// The old index must not outlive the positions that it names.
		if err := errors.Join(m.removeIndex(name), m.Sync(path.Dir(name))); err != nil {
			return err
		} else if err := m.Replace(name, s.whole); err != nil {
			return err
		}
	} else if err := m.rewriteEnds(name, s.whole, kept); err != nil {
		return err
	}
	if index, err := m.ReadFile(indexOf(name)); err == nil && bytes.Equal(index, s.index) || s.entries == 0 {
		return nil
	}
	return m.Replace(indexOf(name), s.index)
}

// rewriteEnds makes a segment equal to whole, from which it differs only in its header and after its first kept bytes.
func (m *mender) rewriteEnds(name string, whole []byte, kept int) error {
	file, err := m.OpenFile(name, os.O_RDWR, 0)
	if err != nil {
		return err
	}
	info, err := file.Stat()
	if err == nil && info.Size() > int64(kept) {
		err = file.Truncate(int64(kept))
	}
	if err == nil {
		_, err = file.WriteAt(whole[kept:], int64(kept))
	}
	if old := make([]byte, headerSize); err == nil {
		if _, readErr := file.ReadAt(old, 0); readErr != nil || !bytes.Equal(old, whole[:headerSize]) {
			_, err = file.WriteAt(whole[:headerSize], 0)
		}
	}
	return errors.Join(err, m.SyncFile(file), file.Close())
}

func indexOf(segment string) string {
	return strings.TrimSuffix(segment, volume.SegmentSuffix) + ".index"
}

func (m *mender) removeIndex(segment string) error {
	if err := m.Remove(indexOf(segment)); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}
