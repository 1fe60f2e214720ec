package kafkawire

import "github.com/twmb/franz-go/pkg/kmsg"

// Batch is a record batch, with the offsets of its first and last records.
type Batch struct {
	Base, Last int64
	Bytes      []byte
}

// FirstBatch returns the batch at the start of a partition's records, if they start with a whole one.
func FirstBatch(records []byte) (Batch, bool) {
	const beforeLength, magic = 12, 2
	var batch kmsg.RecordBatch
	if batch.ReadFrom(records) != nil || batch.Magic != magic || batch.Length < 0 || beforeLength+int(batch.Length) > len(records) {
		return Batch{}, false
	}
	return Batch{batch.FirstOffset, batch.FirstOffset + int64(batch.LastOffsetDelta), records[:beforeLength+batch.Length]}, true
}
