package launcher

import (
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"

	"kingpost.io/kingpost/pkg/kafkawire"
)

// Version 1 of the broker's files, all little-endian. A segment is a header and entries. An entry is a byte for its
// compression, a length, a body and the body's CRC. A body is an entryHead, one Kafka batch and entryTail.
const (
	segmentStart = "STRM\x01\x00\x01\x00"
	headerSize   = 64
	beforeBody   = 1 + 4
	framing      = beforeBody + 4
	headSize     = 5*8 + 1 + 8
	entryTail    = "\x00\x00\x00\x00\x00\x00\x00\x00\x00" // no headers, no CRC of its own

	indexStart   = "SIDX\x01\x00\x00\x00\x00\x10\x00\x00\x00\x00\x00\x00"
	indexSpacing = 64 << 10
)

var (
	little     = binary.LittleEndian
	errUnknown = errors.New("its format is not the one that Kingpost knows")
)

// header comes before its own CRC. The broker fills in the last entry's offset and time only when it seals a segment.
type header struct {
	Start                  [8]byte
	BaseOffset, LastOffset int64
	BaseTime, LastTime     int64
	Entries                uint32
	Compression            uint8
	_                      [15]byte
}

// readHeader returns the zero header for one that is torn.
func readHeader(content []byte) (h header, err error) {
	const sumAt = headerSize - 4
	switch {
	case len(content) < headerSize || bytes.Count(content[:headerSize], []byte{0}) == headerSize:
	case !bytes.HasPrefix(content, []byte(segmentStart)):
		err = errUnknown
	case crc32.ChecksumIEEE(content[:sumAt]) == little.Uint32(content[sumAt:]):
		_, err = binary.Decode(content, little, &h)
	}
	return h, err
}

func (h header) encode() []byte {
	h.Start = [8]byte([]byte(segmentStart))
	encoded, _ := binary.Append(nil, little, h) // Its size is fixed.
	return little.AppendUint32(encoded, crc32.ChecksumIEEE(encoded))
}

type entryHead struct {
	Base, BatchTime int64
	Records         uint64
	Offset, Time    int64
	HasKey          uint8
	Size            uint64
}

type entry struct {
	entryHead
	// bytes are all of it, and end is the offset of its last record.
	bytes []byte
	end   int64
}

// bodyAt returns what would be the body if an entry started at content, or nil if that does not fit.
func bodyAt(content []byte) []byte {
	if len(content) < framing {
		return nil
	}
	size := int64(little.Uint32(content[1:]))
	if size == 0 || framing+size > int64(len(content)) {
		return nil
	}
	return content[beforeBody : beforeBody+size]
}

// hasKnownShape is cheap enough to ask at each byte of a damaged stretch.
func hasKnownShape(content []byte) bool {
	body := bodyAt(content)
	batchSize := len(body) - headSize - len(entryTail)
	return batchSize >= 0 && content[0] == 0 && little.Uint64(body[headSize-8:]) == uint64(batchSize) &&
		bytes.HasSuffix(body, []byte(entryTail))
}

// readEntry returns the entry at the start of content. It has no bytes if none is whole there.
func readEntry(content []byte) (e entry, err error) {
	body := bodyAt(content)
	if body == nil || crc32.ChecksumIEEE(body) != little.Uint32(content[beforeBody+len(body):]) {
		return entry{}, nil
	}
	if _, err := binary.Decode(body, little, &e.entryHead); err != nil || !hasKnownShape(content) || e.Records != 1 || e.HasKey != 0 {
		return entry{}, errUnknown
	}
	e.bytes, e.end = content[:framing+len(body)], e.Offset
	if batch, found := kafkawire.FirstBatch(body[headSize:]); found && batch.Base == e.Offset {
		e.end = batch.Last
	}
	return e, nil
}

// emptyEntry returns one with no batch, which takes up an offset for the broker and is nothing to a consumer.
func emptyEntry(offset, time int64) entry {
	head := entryHead{Base: offset, BatchTime: time, Records: 1, Offset: offset, Time: time}
	body, _ := binary.Append(nil, little, head) // Its size is fixed.
	body = append(body, entryTail...)
	framed := append(little.AppendUint32([]byte{0}, uint32(len(body))), body...)
	return entry{head, little.AppendUint32(framed, crc32.ChecksumIEEE(body)), offset}
}
