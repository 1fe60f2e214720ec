package launcher

import (
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"

	"kingpost.io/kingpost/pkg/kafkawire"
)

// This is version 1 of the broker's file format. All numbers are little-endian.
//
//	segment: a segmentHeader, its CRC, and any number of entries
//	entry:   one byte for the compression, the body's length, the body, and the body's CRC
//	body:    an entryHead, one Kafka record batch, and entryTail
//	index:   indexMagic, and then pairs of an entry's offset and its position in the segment
const (
	segmentMagic = "STRM\x01\x00\x01\x00"
	// headerSize includes the header's CRC.
	headerSize = 64
	crcSize    = 4

	// entryPrefixSize covers the compression and the length.
	entryPrefixSize = 1 + 4
	// entryFramingSize covers everything in an entry except its body.
	entryFramingSize = entryPrefixSize + crcSize
	entryHeadSize    = 5*8 + 1 + 8
	// entryTail says that the body has no record headers and no CRC of its own.
	entryTail = "\x00\x00\x00\x00\x00\x00\x00\x00\x00"

	indexMagic = "SIDX\x01\x00\x00\x00\x00\x10\x00\x00\x00\x00\x00\x00"
	// indexSpacing is the least number of bytes between two entries that the index points to.
	indexSpacing = 64 << 10
)

var (
	littleEndian     = binary.LittleEndian
	errUnknownFormat = errors.New("the file has a format that Kingpost does not know")
)

// segmentHeader is the start of a segment. The broker fills in the last entry's offset and time only when it seals the
// segment, which it does when the segment is full.
type segmentHeader struct {
	Magic                  [8]byte
	BaseOffset, LastOffset int64
	BaseTime, LastTime     int64
	Entries                uint32
	Compression            uint8
	_                      [15]byte
}

// readHeader decodes the header at the start of a segment. It returns the zero header if the header is torn.
func readHeader(content []byte) (segmentHeader, error) {
	const crcOffset = headerSize - crcSize
	if len(content) < headerSize || bytes.Count(content[:headerSize], []byte{0}) == headerSize {
		return segmentHeader{}, nil
	}
	if !bytes.HasPrefix(content, []byte(segmentMagic)) {
		return segmentHeader{}, errUnknownFormat
	}
	if crc32.ChecksumIEEE(content[:crcOffset]) != littleEndian.Uint32(content[crcOffset:]) {
		return segmentHeader{}, nil
	}
	var header segmentHeader
	_, err := binary.Decode(content, littleEndian, &header)
	return header, err
}

func (h segmentHeader) encode() []byte {
	h.Magic = [8]byte([]byte(segmentMagic))
	encoded, _ := binary.Append(nil, littleEndian, h) // This cannot fail for a struct of fixed size.
	return littleEndian.AppendUint32(encoded, crc32.ChecksumIEEE(encoded))
}

// entryHead is the start of an entry's body. The broker stores a whole Kafka batch as one record with no key.
type entryHead struct {
	Base, BatchTime int64
	Records         uint64
	// Offset is the offset of the first record in the Kafka batch.
	Offset, Time int64
	HasKey       uint8
	// Size is the length of the Kafka batch.
	Size uint64
}

type entry struct {
	entryHead
	// bytes is the whole encoded entry.
	bytes []byte
	// lastOffset is the offset of the last record in the Kafka batch.
	lastOffset int64
}

// bodyAt assumes that content starts with an entry, and returns that entry's body. It returns nil if the body would be
// empty, or would not fit into content.
func bodyAt(content []byte) []byte {
	if len(content) < entryFramingSize {
		return nil
	}
	size := int64(littleEndian.Uint32(content[1:]))
	if size == 0 || entryFramingSize+size > int64(len(content)) {
		return nil
	}
	return content[entryPrefixSize : entryPrefixSize+size]
}

// hasKnownShape reports whether content seems to start with an uncompressed entry. It computes no CRC, so it is cheap
// enough to call at each byte of a damaged stretch.
func hasKnownShape(content []byte) bool {
	body := bodyAt(content)
	batchSize := len(body) - entryHeadSize - len(entryTail)
	if batchSize < 0 {
		return false
	}
	isUncompressed := content[0] == 0
	declaredBatchSize := littleEndian.Uint64(body[entryHeadSize-8:])
	return isUncompressed && declaredBatchSize == uint64(batchSize) && bytes.HasSuffix(body, []byte(entryTail))
}

// readEntry decodes the entry at the start of content. It returns the zero entry if no complete entry starts there.
func readEntry(content []byte) (entry, error) {
	body := bodyAt(content)
	if body == nil || crc32.ChecksumIEEE(body) != littleEndian.Uint32(content[entryPrefixSize+len(body):]) {
		return entry{}, nil
	}
	var head entryHead
	_, err := binary.Decode(body, littleEndian, &head)
	if err != nil || !hasKnownShape(content) || head.Records != 1 || head.HasKey != 0 {
		return entry{}, errUnknownFormat
	}
	e := entry{entryHead: head, bytes: content[:entryFramingSize+len(body)], lastOffset: head.Offset}
	if batch, found := kafkawire.FirstBatch(body[entryHeadSize:]); found && batch.Base == head.Offset {
		e.lastOffset = batch.Last
	}
	return e, nil
}

// emptyEntry returns an entry with no Kafka batch. The broker counts its offset as used, and a consumer sees nothing.
func emptyEntry(offset, time int64) entry {
	head := entryHead{Base: offset, BatchTime: time, Records: 1, Offset: offset, Time: time}
	body, _ := binary.Append(nil, littleEndian, head) // This cannot fail for a struct of fixed size.
	body = append(body, entryTail...)

	encoded := []byte{0} // The entry is not compressed.
	encoded = littleEndian.AppendUint32(encoded, uint32(len(body)))
	encoded = append(encoded, body...)
	encoded = littleEndian.AppendUint32(encoded, crc32.ChecksumIEEE(body))
	return entry{entryHead: head, bytes: encoded, lastOffset: offset}
}
