package sidecar

import (
	"encoding/binary"
	"hash/crc32"
	"math"
	"math/rand/v2"

	"github.com/twmb/franz-go/pkg/kmsg"

	"kingpost.io/kingpost/pkg/kafkawire"
)

// These are byte positions in a record batch. The CRC covers everything that follows it.
const (
	crcOffset        = 17
	producerIDOffset = 43
)

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

// initProducerID gives each idempotent producer a random ID, so that no ID is used twice. The broker counts from 1000
// again at each start. It would then take one producer's records for duplicates of another producer's records, and
// acknowledge them without storing them.
func (c *connection) initProducerID(body kmsg.Request) (kmsg.Response, error) {
	request, _ := body.(*kmsg.InitProducerIDRequest)
	isTransactional := request.TransactionalID != nil
	if !isTransactional { // As in Kafka, a producer that asks again starts afresh.
		request.ProducerID = -1
		request.ProducerEpoch = -1
	}
	response, err := kafkawire.RoundTrip[*kmsg.InitProducerIDResponse](&c.upstream, request)
	if err != nil {
		return nil, err
	}
	if response.ErrorCode == 0 && !isTransactional {
		response.ProducerID = rand.Int64()
	}
	return response, nil
}

// foldEpochIntoProducerID edits a batch in place, so that each epoch of a producer has a producer ID of its own.
//
// After a timeout, a producer raises its epoch by itself and numbers its batches from zero again. The broker checks for
// duplicates before it looks at the epoch, so it would acknowledge such a batch without storing it. Producer IDs are
// random, so the ID plus the epoch belongs to no other producer.
func foldEpochIntoProducerID(records []byte) {
	const transactionalFlag = 1 << 4
	var batch kmsg.RecordBatch
	if batch.ReadFrom(records) != nil || batch.Magic != 2 {
		return
	}
	if batch.ProducerID < 0 || batch.ProducerEpoch <= 0 || batch.Attributes&transactionalFlag != 0 {
		return
	}
	checksummed := records[crcOffset+4:]
	if crc32.Checksum(checksummed, castagnoli) != uint32(batch.CRC) {
		return // A new CRC would make a damaged batch look valid.
	}
	id := uint64(batch.ProducerID+int64(batch.ProducerEpoch)) & math.MaxInt64
	binary.BigEndian.PutUint64(records[producerIDOffset:], id)
	binary.BigEndian.PutUint32(records[crcOffset:], crc32.Checksum(checksummed, castagnoli))
}
