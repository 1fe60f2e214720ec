package launch

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"math"
	"os"
	"path/filepath"
	"strings"

	"kingpost.io/kingpost/internal/kafkawire"
)

// Version 1 of the broker's files, all little-endian. A segment is a header and entries. An entry is a byte for its
// compression, a length, a body and the body's CRC. A body is an entryHead, one Kafka batch and entryTail.
const (
	segmentStart = "STRM\x01\x00\x01\x00"
	headerSize   = 64
	framing      = 1 + 4 + 4
	largestEntry = 256 << 20
	entryTail    = "\x00\x00\x00\x00\x00\x00\x00\x00\x00" // no headers, no CRC of its own

	indexStart   = "SIDX\x01\x00\x00\x00\x00\x10\x00\x00\x00\x00\x00\x00"
	indexSpacing = 64 << 10
)

type entryHead struct {
	Base, BatchTime int64
	Records         uint64
	Offset, Time    int64
	HasKey          uint8
	Size            uint64
}

var (
	little     = binary.LittleEndian
	errUnknown = errors.New("its format is not the one that Kingpost knows")
	errDamaged = errors.New("it is damaged before its end")
)

// Mend prepares the last segment of each partition for the broker's start, and reports those that it left alone.
//
// The broker has two faults there. It starts a new index, so the first write hides all earlier records. And it takes
// the first offset of the last batch for the end of the log, so new records get old offsets, and consumers skip them.
// Mend writes the index, and appends an empty entry at the true end. It changes no record.
func Mend(data string) error {
	partitions, err := filepath.Glob(filepath.Join(data, "topics", "*", "partition-*"))
	errs := []error{err}
	for _, partition := range partitions {
		segments, _ := filepath.Glob(filepath.Join(partition, "*.segment")) // in the order of their names
		for _, last := range segments[max(len(segments)-1, 0):] {
			if err := mend(last); err != nil {
				errs = append(errs, fmt.Errorf("%s: %w", last, err))
			}
		}
	}
	return errors.Join(errs...)
}

func mend(path string) (err error) {
	file, err := os.OpenFile(path, os.O_RDWR, 0)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, file.Close()) }()
	s, err := scan(bufio.NewReader(file))
	if err != nil {
		return err
	}
	// A crash spoils only the last entry. Anything after that could still be saved by hand.
	if more, err := hasData(io.NewSectionReader(file, s.spoilt, math.MaxInt64)); more || err != nil {
		return cmp.Or(err, errDamaged)
	}
	if s.end > s.last.Offset {
		// What follows the last whole entry is the remains of a crash, which the broker would cut off too.
		if err := file.Truncate(s.size); err != nil {
			return err
		}
		if _, err := file.WriteAt(emptyEntry(s.end, s.last.Time), s.size); err != nil {
			return err
		}
		if err := file.Sync(); err != nil {
			return err
		}
	}
	// It is written anew at each start, so one that a crash cuts short is never read.
	return os.WriteFile(strings.TrimSuffix(path, ".segment")+".index", s.index, 0o664)
}

type scanned struct {
	// size covers the whole entries, last is the last of them, and end is the offset of its last record.
	size, end int64
	last      entryHead
	// spoilt is where the entry after those would end.
	spoilt int64
	index  []byte
}

// hasData reports whether there is anything but zeros, which a power cut may leave.
func hasData(rest io.Reader) (bool, error) {
	for buffered := bufio.NewReader(rest); ; {
		if b, err := buffered.ReadByte(); b != 0 || err != nil {
			return b != 0, unlessEnd(err)
		}
	}
}

func scan(segment io.Reader) (scanned, error) {
	s := scanned{size: headerSize, index: []byte(indexStart)}
	header := make([]byte, headerSize)
	if _, err := io.ReadFull(segment, header); err != nil || !bytes.HasPrefix(header, []byte(segmentStart)) {
		return s, errUnknown
	}
	for indexed := int64(-indexSpacing); ; {
		body, size, err := readEntry(segment)
		if s.spoilt = s.size + framing + int64(size); body == nil {
			return s, err
		}
		headSize, err := binary.Decode(body, little, &s.last)
		if err != nil || s.last.Records != 1 || s.last.HasKey != 0 || s.last.Size != uint64(len(body)-headSize-len(entryTail)) || !bytes.HasSuffix(body, []byte(entryTail)) {
			return s, errUnknown
		}
		s.end = s.last.Offset
		if batch, found := kafkawire.FirstBatch(body[headSize:]); found && batch.Base == s.last.Offset {
			s.end = batch.Last
		}
		if s.size-indexed >= indexSpacing {
			s.index, indexed = little.AppendUint64(little.AppendUint64(s.index, uint64(s.last.Offset)), uint64(s.size)), s.size
		}
		s.size += framing + int64(len(body))
	}
}

// readEntry returns the next body, or nil where the whole entries end, and the size that it claims, if that could be.
func readEntry(segment io.Reader) (body []byte, size uint32, err error) {
	start := make([]byte, 5)
	_, err = io.ReadFull(segment, start)
	if size = little.Uint32(start[1:]); err != nil || size == 0 || size > largestEntry {
		return nil, 0, unlessEnd(err)
	}
	rest := make([]byte, size+4)
	if _, err := io.ReadFull(segment, rest); err != nil || crc32.ChecksumIEEE(rest[:size]) != little.Uint32(rest[size:]) {
		return nil, size, unlessEnd(err)
	} else if start[0] != 0 {
		return nil, size, errUnknown
	}
	return rest[:size], size, nil
}

func unlessEnd(err error) error {
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return nil
	}
	return err
}

func emptyEntry(offset, time int64) []byte {
	body, _ := binary.Append(nil, little, entryHead{Base: offset, BatchTime: time, Records: 1, Offset: offset, Time: time}) // Its size is fixed.
	body = append(body, entryTail...)
	return little.AppendUint32(append(little.AppendUint32([]byte{0}, uint32(len(body))), body...), crc32.ChecksumIEEE(body))
}
