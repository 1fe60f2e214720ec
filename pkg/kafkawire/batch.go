package kafkawire

import "github.com/twmb/franz-go/pkg/kmsg"

// Batch is one record batch.
type Batch struct {
	// Base and Last are the offsets of the batch's first and last records.
	Base, Last int64
	// Bytes is the whole encoded batch.
	Bytes []byte
}

// FirstBatch returns the batch at the start of a partition's records. It returns false unless the records start with a
// complete batch.
func FirstBatch(records []byte) (Batch, bool) {
	const (
		// prefixSize covers the first offset and the length, which the batch's length does not count.
		prefixSize = 8 + 4
		// currentMagic is the version of the batch format.
		currentMagic = 2
	)
	var batch kmsg.RecordBatch
	if batch.ReadFrom(records) != nil || batch.Magic != currentMagic {
		return Batch{}, false
	}
	size := prefixSize + int(batch.Length)
	if batch.Length < 0 || size > len(records) {
		return Batch{}, false
	}
	return Batch{
		Base:  batch.FirstOffset,
		Last:  batch.FirstOffset + int64(batch.LastOffsetDelta),
		Bytes: records[:size],
	}, true
}
