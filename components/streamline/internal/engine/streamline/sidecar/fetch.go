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

const (
	// The broker reads a partition's limit as one batch for each KiB, whatever the batches' size.
	bytesPerBatch = 1024
	// One of the two may be the empty entry that package launch adds.
	fewestBatches, firstBatches, mostBatches = 2, 8, 64
	// The broker ignores the limit of a whole request, so these bound what one part of it can bring.
	partPartitions, partBatches = 24, 64
	// aimedAnswer is the size towards which the number of batches is steered.
	aimedAnswer = 4 << 20

	longestWait = 30 * time.Second
	pollSpacing = 5 * time.Millisecond
)

// fetch waits for records as the client asks. The broker answers at once, and a consumer would spin.
func (c *session) fetch(body kmsg.Request) (kmsg.Response, error) {
	request, _ := body.(*kmsg.FetchRequest)
	deadline := time.Now().Add(min(time.Duration(request.MaxWaitMillis)*time.Millisecond, longestWait))
	request.MaxWaitMillis, request.SessionID, request.SessionEpoch = 0, 0, -1
	for {
		asked, written := time.Now(), c.written.next()
		answer, news, err := c.gather(request)
		if err != nil {
			return nil, err
		} else if news || request.MinBytes <= 0 || !asked.Before(deadline) || c.ctx.Err() != nil {
			return c.onceSynced(answer, partitionsWithRecords(answer))
		}
		c.sleep(time.Until(deadline), written)
		c.sleep(pollSpacing-time.Since(asked), nil)
	}
}

// onceSynced holds back an answer that shows some partitions' records or ends. A consumer must not get past a record
// that a power cut can take back: another would get its offset, and the consumer would skip that one.
func (c *session) onceSynced(answer kmsg.Response, folders []string) (kmsg.Response, error) {
	if err := c.disk.awaitPartitions(folders); err != nil {
		return nil, err
	}
	return answer, nil
}

func partitionsWithRecords(answer *kmsg.FetchResponse) (folders []string) {
	for _, topic := range answer.Topics {
		for _, p := range topic.Partitions {
			if len(p.RecordBatches) > 0 {
				folders = append(folders, volume.PartitionFolder(topic.Topic, p.Partition))
			}
		}
	}
	return folders
}

func (c *session) listOffsets(request kmsg.Request) (kmsg.Response, error) {
	answer, err := kafkawire.Ask[*kmsg.ListOffsetsResponse](&c.upstream, request)
	if err != nil {
		return nil, err
	}
	var folders []string
	for _, topic := range answer.Topics {
		for _, p := range topic.Partitions {
			if p.ErrorCode == 0 && p.Offset != 0 {
				folders = append(folders, volume.PartitionFolder(topic.Topic, p.Partition))
			}
		}
	}
	return c.onceSynced(answer, folders)
}

// gather asks in parts, each of one topic, since the broker refuses all if one is denied. It reports whether the answer
// has any record or error. Partitions that do not fit are left empty: clients put them first the next time.
func (c *session) gather(request *kmsg.FetchRequest) (answer *kmsg.FetchResponse, news bool, err error) {
	answer, size := &kmsg.FetchResponse{}, 0
	for _, topic := range request.Topics {
		result := kmsg.FetchResponseTopic{Topic: topic.Topic}
		for part := range slices.Chunk(topic.Partitions, partPartitions) {
			partitions := unread(part, 0)
			if size < aimedAnswer {
				if partitions, err = c.fetchPart(*request, topic.Topic, part); err != nil {
					return nil, false, err
				}
			}
			for _, p := range partitions {
				if p.RecordBatches == nil || size > 2*aimedAnswer {
					p.RecordBatches = []byte{} // librdkafka takes null for a broken answer.
				}
				size, news = size+len(p.RecordBatches), news || p.ErrorCode != 0
				result.Partitions = append(result.Partitions, p)
			}
		}
		answer.Topics = append(answer.Topics, result)
	}
	if size > aimedAnswer {
		c.batches = max(c.batches/2, fewestBatches)
	} else if size > 0 && size < aimedAnswer/4 {
		c.batches = min(c.batches*2, mostBatches)
	}
	return answer, news || size > 0, nil
}

// unread returns partitions that tell nothing but an error, if any.
func unread(part []kmsg.FetchRequestTopicPartition, code int16) (partitions []kmsg.FetchResponseTopicPartition) {
	for _, asked := range part {
		p := kmsg.NewFetchResponseTopicPartition()
		p.Partition, p.ErrorCode, p.HighWatermark = asked.Partition, code, -1
		partitions = append(partitions, p)
	}
	return partitions
}

// fetchPart returns some partitions as Kafka would.
func (c *session) fetchPart(request kmsg.FetchRequest, topic string, part []kmsg.FetchRequestTopicPartition) ([]kmsg.FetchResponseTopicPartition, error) {
	part = slices.Clone(part)
	for i, p := range part {
		part[i].PartitionMaxBytes = bytesPerBatch * max(fewestBatches, min(c.batches, partBatches/int32(len(part)), p.PartitionMaxBytes/bytesPerBatch))
	}
	request.Topics = []kmsg.FetchRequestTopic{{Topic: topic, Partitions: part}}
	answer, err := kafkawire.Ask[*kmsg.FetchResponse](&c.upstream, &request)
	if err != nil {
		return nil, err
	} else if len(answer.Topics) == 0 { // A client looks for the error on each partition. Old versions have no other place for it.
		return unread(part, cmp.Or(answer.ErrorCode, kerr.TopicAuthorizationFailed.Code)), nil
	}
	partitions := answer.Topics[0].Partitions
	for i := range min(len(part), len(partitions)) {
		asked, p := part[i], &partitions[i]
		switch first, found := kafkawire.FirstBatch(p.RecordBatches); {
		case p.ErrorCode != 0:
		case asked.FetchOffset > p.HighWatermark && !found:
			p.ErrorCode = kerr.OffsetOutOfRange.Code
		case found && first.Base > asked.FetchOffset || !found && asked.FetchOffset < p.LastStableOffset:
			around, err := c.batchAround(request, topic, asked, p.LogStartOffset)
			if err != nil {
				return nil, err
			}
			p.RecordBatches = slices.Concat(around, p.RecordBatches)
		}
	}
	return partitions, nil
}

// batchAround searches for the batch that has the asked offset inside it. The broker returns only those that start at
// the offset or later, so a consumer that had stopped within a batch would lose the rest of it.
func (c *session) batchAround(request kmsg.FetchRequest, topic string, asked kmsg.FetchRequestTopicPartition, logStart int64) ([]byte, error) {
	offset := asked.FetchOffset
	for low, high, step := max(logStart, 0), offset, int64(1); low < high; step = min(2*step, offset) {
		asked.FetchOffset, asked.PartitionMaxBytes = max(high-step, low+(high-low)/2), fewestBatches*bytesPerBatch
		request.Topics = []kmsg.FetchRequestTopic{{Topic: topic, Partitions: []kmsg.FetchRequestTopicPartition{asked}}}
		answer, err := kafkawire.Ask[*kmsg.FetchResponse](&c.upstream, &request)
		if err != nil || len(answer.Topics) == 0 || len(answer.Topics[0].Partitions) == 0 {
			return nil, err
		}
		switch batch, found := kafkawire.FirstBatch(answer.Topics[0].Partitions[0].RecordBatches); {
		case !found || batch.Base > offset:
			high = asked.FetchOffset
		case batch.Last < offset:
			low = max(batch.Last, asked.FetchOffset) + 1
		default:
			return batch.Bytes, nil
		}
	}
	return nil, nil
}
