package sidecar

import (
	"math/rand/v2"

	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kmsg"

	"kingpost.io/kingpost/internal/kafkawire"
)

// partOverhead is more than any request needs around one partition's records: two names, a header and some numbers.
const partOverhead = 1024

// produce passes a request on in parts that the broker takes: each of one topic, since it refuses all if one is denied.
func (c *session) produce(body kmsg.Request) (kmsg.Response, error) {
	request, _ := body.(*kmsg.ProduceRequest)
	answer := &kmsg.ProduceResponse{}
	defer c.written.send()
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
			if err != nil {
				return nil, err
			}
			result.Partitions = append(result.Partitions, partitions...)
		}
		answer.Topics = append(answer.Topics, result)
	}
	if request.Acks == 0 { // The broker answers even so, which would confuse a client.
		return nil, nil
	}
	return answer, nil
}

func (c *session) producePart(part kmsg.ProduceRequest, topic kmsg.ProduceRequestTopic) (results []kmsg.ProduceResponseTopicPartition, err error) {
	if part.Topics = []kmsg.ProduceRequestTopic{topic}; part.Acks == 0 {
		part.Acks = 1
	}
	failure := kerr.MessageTooLarge
	if message := kafkawire.Encode(0, &part); len(message) <= brokerLimit {
		if message, err = kafkawire.Exchange(&c.upstream, message); err != nil {
			return nil, err
		}
		response, err := kafkawire.DecodeAnswer(&part, message)
		if err != nil {
			return nil, err
		} else if answer, _ := response.(*kmsg.ProduceResponse); len(answer.Topics) > 0 {
			return answer.Topics[0].Partitions, nil
		}
		// The broker refuses with an empty answer, at which a client would wait for ever.
		if failure = kerr.UnknownServerError; c.policy.Authentication {
			failure = kerr.TopicAuthorizationFailed
		}
	}
	for _, partition := range topic.Partitions {
		result := kmsg.NewProduceResponseTopicPartition()
		result.Partition, result.ErrorCode, result.BaseOffset = partition.Partition, failure.Code, -1
		results = append(results, result)
	}
	return results, nil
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
