package sidecar

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kmsg"

	"kingpost.io/kingpost/components/streamline/internal/engine/streamline/volume"
	"kingpost.io/kingpost/pkg/kafkawire"
)

// partOverhead is more than any request needs around one partition's records: two names, a header and some numbers.
const partOverhead = 1024

// produce passes a request on in parts that the broker takes: each of one topic, since it refuses all if one is denied.
func (c *session) produce(body kmsg.Request) (kmsg.Response, error) {
	request, _ := body.(*kmsg.ProduceRequest)
	answer := &kmsg.ProduceResponse{}
	for _, topic := range request.Topics {
		result := kmsg.ProduceResponseTopic{Topic: topic.Topic}
		for rest := topic.Partitions; len(rest) > 0; {
			count := 1
			for size := partOverhead + len(rest[0].Records); count < len(rest); count++ {
				if size += 16 + len(rest[count].Records); size > brokerLimit {
					break
				}
			}
			topic.Partitions, rest = rest[:count], rest[count:]
			partitions, err := c.producePart(*request, topic)
			if c.written.send(); err != nil { // Consumers then wait for the same sync as the producer.
				return nil, err
			}
			result.Partitions = append(result.Partitions, partitions...)
		}
		answer.Topics = append(answer.Topics, result)
	}
	if request.Acks == 0 { // The broker answers even so, which would confuse a client.
		return nil, nil
	}
	return c.onceSynced(answer, acknowledgedPartitions(answer))
}

func acknowledgedPartitions(answer *kmsg.ProduceResponse) (folders []string) {
	for _, topic := range answer.Topics {
		for _, p := range topic.Partitions {
			// A client takes a duplicate for a success, and the first copy may still be waiting for its sync.
			if p.ErrorCode == 0 || p.ErrorCode == kerr.DuplicateSequenceNumber.Code {
				folders = append(folders, volume.PartitionFolder(topic.Topic, p.Partition))
			}
		}
	}
	return folders
}

func (c *session) producePart(part kmsg.ProduceRequest, topic kmsg.ProduceRequestTopic) ([]kmsg.ProduceResponseTopicPartition, error) {
	if part.Topics = []kmsg.ProduceRequestTopic{topic}; part.Acks == 0 {
		part.Acks = 1
	}
	var folders []string
	for _, p := range topic.Partitions {
		separateEpoch(p.Records)
		folders = append(folders, volume.PartitionFolder(topic.Topic, p.Partition))
	}
	message := kafkawire.Encode(0, &part)
	if len(message) > brokerLimit {
		return refused(topic, kerr.MessageTooLarge), nil
	}
	unlock, _ := c.useTopics(topic.Topic)
	defer unlock()
	var err error
	if !c.disk.write(folders, int64(len(message)), func() { message, err = kafkawire.Exchange(&c.upstream, message) }) {
		return refused(topic, kerr.KafkaStorageError), nil
	} else if err != nil {
		return nil, err
	}
	response, err := kafkawire.DecodeAnswer(&part, message)
	if err != nil {
		return nil, err
	} else if answer, _ := response.(*kmsg.ProduceResponse); len(answer.Topics) > 0 {
		c.noticeFailedAppends(topic, answer.Topics[0].Partitions)
		return answer.Topics[0].Partitions, nil
	}
	// The broker refuses with an empty answer, at which a client would wait for ever.
	if c.policy.Authentication {
		return refused(topic, kerr.TopicAuthorizationFailed), nil
	}
	return refused(topic, kerr.UnknownServerError), nil
}

// noticeFailedAppends finds the writes that the disk refused. The broker gives the same error for those as for a
// partition that does not exist, and for no records at all.
func (c *session) noticeFailedAppends(topic kmsg.ProduceRequestTopic, results []kmsg.ProduceResponseTopicPartition) {
	for i, result := range results {
		if result.ErrorCode != kerr.OffsetOutOfRange.Code {
			continue
		}
		folder := volume.PartitionFolder(topic.Topic, result.Partition)
		empty := slices.ContainsFunc(topic.Partitions, func(p kmsg.ProduceRequestTopicPartition) bool {
			return p.Partition == result.Partition && p.Records == nil
		})
		if !empty && c.disk.Has(folder) {
			_ = c.disk.fail(fmt.Errorf("the broker could not append to %s", folder))
			results[i].ErrorCode = kerr.KafkaStorageError.Code
		}
	}
}

func refused(topic kmsg.ProduceRequestTopic, failure *kerr.Error) (results []kmsg.ProduceResponseTopicPartition) {
	for _, partition := range topic.Partitions {
		result := kmsg.NewProduceResponseTopicPartition()
		result.Partition, result.ErrorCode, result.BaseOffset = partition.Partition, failure.Code, -1
		results = append(results, result)
	}
	return results
}

// identifyProducer gives out IDs that are never used twice. The broker counts from 1000 at each start, and would then
// acknowledge and drop the records of one producer as the duplicates of another's.
func (c *session) identifyProducer(body kmsg.Request) (kmsg.Response, error) {
	request, _ := body.(*kmsg.InitProducerIDRequest)
	if request.TransactionalID == nil {
		request.ProducerID, request.ProducerEpoch = -1, -1 // As in Kafka, one that asks again starts anew.
	}
	answer, err := kafkawire.Ask[*kmsg.InitProducerIDResponse](&c.upstream, request)
	if err != nil {
		return nil, err
	}
	if answer.ErrorCode == 0 && request.TransactionalID == nil {
		answer.ProducerID = rand.Int64()
	}
	return answer, nil
}
