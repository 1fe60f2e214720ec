package sidecar

import (
	"cmp"
	"slices"
	"time"

	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kmsg"

	"kingpost.io/kingpost/components/streamline/internal/engine/streamline/volume"
	"kingpost.io/kingpost/pkg/kafkawire"
)

// The broker does not limit a Fetch response by its size, only by its number of record batches. So the sidecar splits a
// request into parts, and adjusts the number of batches that it asks for until the responses have a sensible size.
const (
	// bytesPerBatch is how the broker reads a partition's byte limit: as one batch for each KiB, whatever their size.
	bytesPerBatch = 1024

	// minBatches is two because one of the batches may be the empty entry that the launcher appends.
	minBatches     = 2
	initialBatches = 8
	maxBatches     = 64

	// The broker ignores the byte limit of a whole request, so these two constants limit what one part can return.
	maxPartitionsPerPart = 24
	maxBatchesPerPart    = 64

	// targetResponseBytes is the response size that the number of batches is adjusted toward.
	targetResponseBytes = 4 << 20
)

const (
	maxFetchWait    = 30 * time.Second
	minPollInterval = 5 * time.Millisecond
)

type (
	requestedPartition = kmsg.FetchRequestTopicPartition
	fetchedPartition   = kmsg.FetchResponseTopicPartition
)

// fetch waits for records for as long as the client asks. The broker responds at once even if it has no records, so a
// consumer would otherwise poll it without pause.
func (c *connection) fetch(body kmsg.Request) (kmsg.Response, error) {
	request, _ := body.(*kmsg.FetchRequest)
	deadline := time.Now().Add(min(time.Duration(request.MaxWaitMillis)*time.Millisecond, maxFetchWait))
	request.MaxWaitMillis = 0
	request.SessionID, request.SessionEpoch = 0, -1 // These values ask for no fetch session.
	for {
		polledAt := time.Now()
		nextWrite := c.recordsWritten.next()
		response, hasData, err := c.fetchInParts(request)
		if err != nil {
			return nil, err
		}
		if hasData || request.MinBytes <= 0 || !polledAt.Before(deadline) || c.ctx.Err() != nil {
			return c.afterSync(response, partitionsWithRecords(response))
		}
		c.sleep(time.Until(deadline), nextWrite)
		c.sleep(minPollInterval-time.Since(polledAt), nil)
	}
}

// afterSync returns the response once the partitions in the folders are on the disk.
//
// Reads wait for that as well as writes, because a consumer must not get past a record that a power cut can take back.
// Another record would then get the same offset, and the consumer would skip that record.
func (c *connection) afterSync(response kmsg.Response, folders []string) (kmsg.Response, error) {
	if err := c.disk.syncPartitions(folders); err != nil {
		return nil, err
	}
	return response, nil
}

func partitionsWithRecords(response *kmsg.FetchResponse) (folders []string) {
	for _, topic := range response.Topics {
		for _, p := range topic.Partitions {
			if len(p.RecordBatches) > 0 {
				folders = append(folders, volume.PartitionFolder(topic.Topic, p.Partition))
			}
		}
	}
	return folders
}

// listOffsets tells a client of an offset only when the records before that offset are on the disk.
func (c *connection) listOffsets(request kmsg.Request) (kmsg.Response, error) {
	response, err := kafkawire.RoundTrip[*kmsg.ListOffsetsResponse](&c.upstream, request)
	if err != nil {
		return nil, err
	}
	var folders []string
	for _, topic := range response.Topics {
		for _, p := range topic.Partitions {
			if p.ErrorCode == 0 && p.Offset != 0 {
				folders = append(folders, volume.PartitionFolder(topic.Topic, p.Partition))
			}
		}
	}
	return c.afterSync(response, folders)
}

// fetchTotals sums up the partitions that one response has so far.
type fetchTotals struct {
	bytes    int
	hasError bool
}

// fetchInParts polls the broker once for each requested partition, and reports whether the response has any record or
// error. Each part names only one topic, because the broker refuses a whole request if one of its topics is denied.
func (c *connection) fetchInParts(request *kmsg.FetchRequest) (*kmsg.FetchResponse, bool, error) {
	response := &kmsg.FetchResponse{}
	var totals fetchTotals
	for _, topic := range request.Topics {
		partitions, err := c.fetchTopic(request, topic, &totals)
		if err != nil {
			return nil, false, err
		}
		response.Topics = append(response.Topics, kmsg.FetchResponseTopic{Topic: topic.Topic, Partitions: partitions})
	}
	switch {
	case totals.bytes > targetResponseBytes:
		c.batchesPerPartition = max(c.batchesPerPartition/2, minBatches)
	case totals.bytes > 0 && totals.bytes < targetResponseBytes/4:
		c.batchesPerPartition = min(c.batchesPerPartition*2, maxBatches)
	}
	return response, totals.hasError || totals.bytes > 0, nil
}

// fetchTopic fetches the partitions of one topic, and adds them to the totals. Partitions that no longer fit into the
// response stay empty. A client puts such partitions first in its next request.
func (c *connection) fetchTopic(
	request *kmsg.FetchRequest, topic kmsg.FetchRequestTopic, totals *fetchTotals,
) ([]fetchedPartition, error) {
	var all []fetchedPartition
	for part := range slices.Chunk(topic.Partitions, maxPartitionsPerPart) {
		partitions := emptyPartitions(part, 0)
		if totals.bytes < targetResponseBytes {
			var err error
			partitions, err = c.fetchPart(*request, topic.Topic, part)
			if err != nil {
				return nil, err
			}
		}
		for _, p := range partitions {
			if p.RecordBatches == nil || totals.bytes > 2*targetResponseBytes {
				p.RecordBatches = []byte{} // librdkafka treats null as a malformed response.
			}
			totals.bytes += len(p.RecordBatches)
			totals.hasError = totals.hasError || p.ErrorCode != 0
			all = append(all, p)
		}
	}
	return all, nil
}

// emptyPartitions returns a result with no records for each partition. The error code may be zero.
func emptyPartitions(part []requestedPartition, errorCode int16) []fetchedPartition {
	var partitions []fetchedPartition
	for _, requested := range part {
		p := kmsg.NewFetchResponseTopicPartition()
		p.Partition = requested.Partition
		p.ErrorCode = errorCode
		p.HighWatermark = -1
		partitions = append(partitions, p)
	}
	return partitions
}

// fetchPart fetches some partitions of one topic, and corrects the results to what Kafka would return.
func (c *connection) fetchPart(
	request kmsg.FetchRequest, topic string, part []requestedPartition,
) ([]fetchedPartition, error) {
	part = slices.Clone(part)
	for i, p := range part {
		batches := min(c.batchesPerPartition, maxBatchesPerPart/int32(len(part)), p.PartitionMaxBytes/bytesPerBatch)
		part[i].PartitionMaxBytes = max(batches, minBatches) * bytesPerBatch
	}
	request.Topics = []kmsg.FetchRequestTopic{{Topic: topic, Partitions: part}}
	response, err := kafkawire.RoundTrip[*kmsg.FetchResponse](&c.upstream, &request)
	if err != nil {
		return nil, err
	}
	if len(response.Topics) == 0 {
		// A client looks for the error on each partition. Old versions of the response have no other place for it.
		return emptyPartitions(part, cmp.Or(response.ErrorCode, kerr.TopicAuthorizationFailed.Code)), nil
	}
	partitions := response.Topics[0].Partitions
	for i := range min(len(part), len(partitions)) {
		if err := c.correctPartition(request, topic, part[i], &partitions[i]); err != nil {
			return nil, err
		}
	}
	return partitions, nil
}

// correctPartition makes up for two faults of the broker. It reports no error for an offset beyond the end of the log.
// And it returns only the batches that start at the requested offset or later, so a consumer that had stopped in the
// middle of a batch would miss the rest of that batch.
func (c *connection) correctPartition(
	request kmsg.FetchRequest, topic string, requested requestedPartition, p *fetchedPartition,
) error {
	if p.ErrorCode != 0 {
		return nil
	}
	offset := requested.FetchOffset
	first, hasBatch := kafkawire.FirstBatch(p.RecordBatches)
	switch {
	case !hasBatch && offset > p.HighWatermark:
		p.ErrorCode = kerr.OffsetOutOfRange.Code
	case !hasBatch && offset < p.LastStableOffset, hasBatch && first.Base > offset:
		skipped, err := c.findBatchContaining(request, topic, requested, p.LogStartOffset)
		if err != nil {
			return err
		}
		p.RecordBatches = slices.Concat(skipped, p.RecordBatches)
	}
	return nil
}

// findBatchContaining returns the batch that contains the requested offset, or nil if there is none. That batch usually
// starts nearby, so the search goes back in doubling steps, but never further than a binary search would.
func (c *connection) findBatchContaining(
	request kmsg.FetchRequest, topic string, requested requestedPartition, logStart int64,
) ([]byte, error) {
	offset := requested.FetchOffset
	low, high := max(logStart, 0), offset // The batch starts at low or later, and before high.
	for step := int64(1); low < high; step = min(2*step, offset) {
		guess := max(high-step, low+(high-low)/2)
		requested.FetchOffset = guess
		requested.PartitionMaxBytes = minBatches * bytesPerBatch
		request.Topics = []kmsg.FetchRequestTopic{{Topic: topic, Partitions: []requestedPartition{requested}}}
		response, err := kafkawire.RoundTrip[*kmsg.FetchResponse](&c.upstream, &request)
		if err != nil || len(response.Topics) == 0 || len(response.Topics[0].Partitions) == 0 {
			return nil, err
		}
		batch, hasBatch := kafkawire.FirstBatch(response.Topics[0].Partitions[0].RecordBatches)
		switch {
		case !hasBatch || batch.Base > offset:
			high = guess
		case batch.Last < offset:
			low = max(batch.Last, guess) + 1
		default:
			return batch.Bytes, nil
		}
	}
	return nil, nil
}
