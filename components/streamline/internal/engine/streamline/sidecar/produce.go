package sidecar

import (
	"fmt"
	"slices"

	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kmsg"

	"kingpost.io/kingpost/components/streamline/internal/engine/streamline/volume"
	"kingpost.io/kingpost/pkg/kafkawire"
)

const (
	// requestOverheadBytes is more than a request needs around its first partition's records: a header, two names and
	// some numbers.
	requestOverheadBytes = 1024
	// partitionOverheadBytes is more than a request needs around the records of each further partition.
	partitionOverheadBytes = 16
)

type produceResult = kmsg.ProduceResponseTopicPartition

// produce passes a request on in parts that fit the broker's size limit, and responds when the records are on the disk.
// Each part names only one topic, because the broker refuses a whole request if one of its topics is denied.
func (c *connection) produce(body kmsg.Request) (kmsg.Response, error) {
	request, _ := body.(*kmsg.ProduceRequest)
	response := &kmsg.ProduceResponse{}
	for _, topic := range request.Topics {
		topicResult := kmsg.ProduceResponseTopic{Topic: topic.Topic}
		for remaining := topic.Partitions; len(remaining) > 0; {
			count := partitionsThatFit(remaining)
			part := topic
			part.Partitions, remaining = remaining[:count], remaining[count:]
			results, err := c.producePart(*request, part)
			c.recordsWritten.notify() // Consumers wake up now, so that they share the producer's sync.
			if err != nil {
				return nil, err
			}
			topicResult.Partitions = append(topicResult.Partitions, results...)
		}
		response.Topics = append(response.Topics, topicResult)
	}
	if request.Acks == 0 { // The broker responds even to acks=0, but a client would not expect that response.
		return nil, nil
	}
	return c.afterSync(response, acknowledgedPartitions(response))
}

// partitionsThatFit returns how many of the first partitions fit into one request to the broker. It is at least 1.
func partitionsThatFit(partitions []kmsg.ProduceRequestTopicPartition) int {
	size := requestOverheadBytes + len(partitions[0].Records)
	for i := 1; i < len(partitions); i++ {
		size += partitionOverheadBytes + len(partitions[i].Records)
		if size > maxBrokerRequestBytes {
			return i
		}
	}
	return len(partitions)
}

func acknowledgedPartitions(response *kmsg.ProduceResponse) (folders []string) {
	for _, topic := range response.Topics {
		for _, p := range topic.Partitions {
			// A client treats a duplicate as a success, and the first copy may still be waiting for its sync.
			if p.ErrorCode == 0 || p.ErrorCode == kerr.DuplicateSequenceNumber.Code {
				folders = append(folders, volume.PartitionFolder(topic.Topic, p.Partition))
			}
		}
	}
	return folders
}

// producePart sends a copy of the request that holds only the given topic's partitions.
func (c *connection) producePart(request kmsg.ProduceRequest, topic kmsg.ProduceRequestTopic) ([]produceResult, error) {
	request.Topics = []kmsg.ProduceRequestTopic{topic}
	if request.Acks == 0 {
		request.Acks = 1
	}
	var folders []string
	for _, p := range topic.Partitions {
		foldEpochIntoProducerID(p.Records)
		folders = append(folders, volume.PartitionFolder(topic.Topic, p.Partition))
	}
	message := kafkawire.EncodeRequest(0, &request)
	if len(message) > maxBrokerRequestBytes {
		return produceErrors(topic, kerr.MessageTooLarge), nil
	}

	unlock, _ := c.lockTopicsForUse(topic.Topic)
	defer unlock()
	var encodedResponse []byte
	var err error
	sent := c.disk.write(folders, int64(len(message)), func() {
		encodedResponse, err = kafkawire.RoundTripRaw(&c.upstream, message)
	})
	if !sent {
		return produceErrors(topic, kerr.KafkaStorageError), nil
	}
	if err != nil {
		return nil, err
	}
	body, err := kafkawire.DecodeResponse(&request, encodedResponse)
	if err != nil {
		return nil, err
	}

	response, _ := body.(*kmsg.ProduceResponse)
	if len(response.Topics) == 0 { // The broker refuses with an empty response, which makes a client wait for ever.
		if c.policy.Authentication {
			return produceErrors(topic, kerr.TopicAuthorizationFailed), nil
		}
		return produceErrors(topic, kerr.UnknownServerError), nil
	}
	results := response.Topics[0].Partitions
	c.detectFailedAppends(topic, results)
	return results, nil
}

// detectFailedAppends finds the writes that the disk refused, records the failure and corrects their error codes. The
// broker reports such a write as OffsetOutOfRange. But it uses the same code for a partition that does not exist, and
// for a request with no records.
func (c *connection) detectFailedAppends(topic kmsg.ProduceRequestTopic, results []produceResult) {
	for i, result := range results {
		if result.ErrorCode != kerr.OffsetOutOfRange.Code {
			continue
		}
		folder := volume.PartitionFolder(topic.Topic, result.Partition)
		hadNoRecords := slices.ContainsFunc(topic.Partitions, func(p kmsg.ProduceRequestTopicPartition) bool {
			return p.Partition == result.Partition && p.Records == nil
		})
		if !hadNoRecords && c.disk.Exists(folder) {
			_ = c.disk.recordFailure(fmt.Errorf("the broker could not append to %s", folder))
			results[i].ErrorCode = kerr.KafkaStorageError.Code
		}
	}
}

// produceErrors returns the same error for each of the topic's partitions.
func produceErrors(topic kmsg.ProduceRequestTopic, failure *kerr.Error) []produceResult {
	var results []produceResult
	for _, p := range topic.Partitions {
		result := kmsg.NewProduceResponseTopicPartition()
		result.Partition = p.Partition
		result.ErrorCode = failure.Code
		result.BaseOffset = -1
		results = append(results, result)
	}
	return results
}
