package sidecar

import (
	"encoding/binary"
	"hash/crc32"
	"math"

	"github.com/twmb/franz-go/pkg/kmsg"
)

// The places of two fields in a record batch. The CRC covers all that follows it.
const crcAt, producerIDAt = 17, 43

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

// separateEpoch gives the batch of a producer that has raised its epoch another producer ID. A producer does that by
// itself after a timeout, and numbers its batches from zero again. The broker looks for duplicates before it looks at
// the epoch, so it would acknowledge such a batch and drop it. IDs are random, so the new one is nobody else's.
func separateEpoch(records []byte) {
	const transactional = 1 << 4
	var batch kmsg.RecordBatch
	if batch.ReadFrom(records) != nil || batch.Magic != 2 || batch.ProducerID < 0 || batch.ProducerEpoch <= 0 || batch.Attributes&transactional != 0 {
		return
	}
	if covered := records[crcAt+4:]; crc32.Checksum(covered, castagnoli) == uint32(batch.CRC) { // A damaged batch must stay so.
		binary.BigEndian.PutUint64(records[producerIDAt:], uint64(batch.ProducerID+int64(batch.ProducerEpoch))&math.MaxInt64)
		binary.BigEndian.PutUint32(records[crcAt:], crc32.Checksum(covered, castagnoli))
	}
}
