package sidecar

import (
	"cmp"
	"slices"
	"time"

	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kmsg"

	"kingpost.io/kingpost/internal/kafkawire"
)

const (
	// The broker reads a partition's limit as one batch for each KiB, whatever the batches' size.
	bytesPerBatch = 1024
	// One of the two may be the empty entry that package launch adds.
	fewestBatches, firstBatches, mostBatches = 2, 8, 64
	// aimedAnswer is the size towards which the number of batches is steered.
	aimedAnswer = 4 << 20

	longestWait = 30 * time.Second
	pollSpacing = 5 * time.Millisecond
)

// fetch waits for records as the client asks. The broker answers at once, and a consumer would spin.
func (c *session) fetch(body kmsg.Request) (kmsg.Response, error) {
	request, _ := body.(*kmsg.FetchRequest)
	deadline := time.Now().Add(min(time.Duration(request.MaxWaitMillis)*time.Millisecond, longestWait))
	request.MaxWaitMillis = 0
	for _, topic := range request.Topics {
		for i, p := range topic.Partitions {
			topic.Partitions[i].PartitionMaxBytes = bytesPerBatch * max(fewestBatches, min(c.batches, p.PartitionMaxBytes/bytesPerBatch))
		}
	}
	for {
		asked, written := time.Now(), c.written.next()
		answer, err := kafkawire.Ask[*kmsg.FetchResponse](&c.upstream, request)
		if err != nil {
			return nil, err
		}
		news, err := c.complete(request, answer)
		if err != nil {
			return nil, err
		} else if news || request.MinBytes <= 0 || !asked.Before(deadline) || c.ctx.Err() != nil {
			return answer, nil
		}
		c.sleep(time.Until(deadline), written)
		c.sleep(pollSpacing-time.Since(asked), nil)
	}
}

// complete makes an answer what Kafka's would be, and reports whether it has any record or error.
func (c *session) complete(request *kmsg.FetchRequest, answer *kmsg.FetchResponse) (news bool, err error) {
	if len(answer.Topics) != len(request.Topics) {
		refuse(request, answer)
		return true, nil
	}
	size := 0
	for i, topic := range request.Topics {
		for j := range min(len(topic.Partitions), len(answer.Topics[i].Partitions)) {
			asked, p := topic.Partitions[j], &answer.Topics[i].Partitions[j]
			switch first, found := kafkawire.FirstBatch(p.RecordBatches); {
			case p.ErrorCode != 0:
			case asked.FetchOffset > p.HighWatermark && !found:
				p.ErrorCode = kerr.OffsetOutOfRange.Code
			case found && first.Base > asked.FetchOffset || !found && asked.FetchOffset < p.LastStableOffset:
				around, err := c.batchAround(*request, topic.Topic, asked, p.LogStartOffset)
				if err != nil {
					return false, err
				}
				p.RecordBatches = slices.Concat(around, p.RecordBatches)
			}
			if p.RecordBatches == nil || size > 2*aimedAnswer {
				p.RecordBatches = []byte{} // librdkafka takes null for a broken answer.
			}
			size += len(p.RecordBatches)
			news = news || p.ErrorCode != 0
		}
	}
	if size > aimedAnswer {
		c.batches = max(c.batches/2, fewestBatches)
	} else if size > 0 && size < aimedAnswer/4 {
		c.batches = min(c.batches*2, mostBatches)
	}
	return news || size > 0, nil
}

// refuse moves the broker's one error to the partitions, where a client looks for it.
func refuse(request *kmsg.FetchRequest, answer *kmsg.FetchResponse) {
	code := cmp.Or(answer.ErrorCode, kerr.TopicAuthorizationFailed.Code) // Old versions have no place for the code.
	answer.ErrorCode, answer.Topics = 0, nil
	for _, topic := range request.Topics {
		result := kmsg.FetchResponseTopic{Topic: topic.Topic}
		for _, asked := range topic.Partitions {
			p := kmsg.NewFetchResponseTopicPartition()
			p.Partition, p.ErrorCode, p.HighWatermark, p.RecordBatches = asked.Partition, code, -1, []byte{}
			result.Partitions = append(result.Partitions, p)
		}
		answer.Topics = append(answer.Topics, result)
	}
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
