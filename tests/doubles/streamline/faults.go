package main

import (
	"errors"
	"maps"
	"slices"

	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kmsg"

	"kingpost.io/kingpost/pkg/kafkawire"
)

const (
	loopback     = "127.0.0.1"
	loopbackPort = 9092
)

// topicDefaults holds the topic settings that both the broker and kfake know, with the broker's defaults. The double
// drops any other setting.
var topicDefaults = map[string]string{
	"retention.ms": "-1", "retention.bytes": "-1", "segment.bytes": "104857600", "cleanup.policy": "delete",
	"min.cleanable.dirty.ratio": "0.5", "delete.retention.ms": "86400000", "min.compaction.lag.ms": "0",
}

// answer returns the response that the broker would give to a request.
func (s *session) answer(request kmsg.Request) (kmsg.Response, error) {
	if answer := s.authenticate(request); answer != nil {
		return answer, nil
	}
	if answer := s.authorize(request); answer != nil {
		return answer, nil
	}
	switch r := request.(type) {
	case *kmsg.MetadataRequest:
		if len(r.Topics) == 0 {
			r.Topics = nil
		}
	case *kmsg.ProduceRequest:
		if r.Acks == 0 {
			r.Acks = 1
		}
		if answer := s.falseDuplicate(r); answer != nil {
			return answer, nil
		}
	case *kmsg.FetchRequest:
		return s.fetch(r)
	}
	if answer, err := s.files.answer(request); answer != nil || err != nil {
		return answer, err
	}
	if !s.adminCallsWork {
		if answer, err := s.imitateAdminFaults(request); answer != nil || err != nil {
			return answer, err
		}
	}
	response, err := kafkawire.RoundTrip[kmsg.Response](s.kafka, request)
	s.rewrite(response)
	return response, errors.Join(err, s.files.mirrorTopics(response))
}

// rewrite gives a response of kfake's the address, producer IDs and topic settings that the broker would give.
func (s *session) rewrite(response kmsg.Response) {
	switch r := response.(type) {
	case *kmsg.MetadataResponse:
		r.Brokers[0].Host, r.Brokers[0].Port = loopback, loopbackPort
	case *kmsg.DescribeClusterResponse:
		r.Brokers[0].Host, r.Brokers[0].Port = loopback, loopbackPort
	case *kmsg.FindCoordinatorResponse:
		r.Host, r.Port = loopback, loopbackPort
		for i := range r.Coordinators {
			r.Coordinators[i].Host, r.Coordinators[i].Port = loopback, loopbackPort
		}
	case *kmsg.InitProducerIDResponse:
		r.ProducerID = 999 + s.producers.Add(1)
	case *kmsg.DescribeConfigsResponse:
		isDropped := func(c kmsg.DescribeConfigsResponseResourceConfig) bool {
			return !s.adminCallsWork && topicDefaults[c.Name] == ""
		}
		for i := range r.Resources {
			r.Resources[i].Configs = slices.DeleteFunc(r.Resources[i].Configs, isDropped)
		}
	}
}

// falseDuplicate drops the first batch of a producer's new epoch, taking it for the first batch of the old one. The
// broker does that while the old one is among the producer's last five.
func (s *session) falseDuplicate(request *kmsg.ProduceRequest) kmsg.Response {
	if len(request.Topics) != 1 || len(request.Topics[0].Partitions) != 1 {
		return nil
	}
	topic, p := request.Topics[0].Topic, request.Topics[0].Partitions[0]
	var batch kmsg.RecordBatch
	if batch.ReadFrom(p.Records) != nil || batch.ProducerID < 0 || batch.FirstSequence != 0 {
		return nil
	}
	epoch, _ := s.firstEpochs.LoadOrStore([3]any{topic, p.Partition, batch.ProducerID}, batch.ProducerEpoch)
	if epoch == batch.ProducerEpoch {
		return nil
	}
	results := []kmsg.ProduceResponseTopicPartition{{Partition: p.Partition, ErrorCode: kerr.DuplicateSequenceNumber.Code}}
	return &kmsg.ProduceResponse{Topics: []kmsg.ProduceResponseTopic{{Topic: topic, Partitions: results}}}
}

// imitateAdminFaults answers the admin calls that the broker accepts and does not carry out. From other admin calls it
// removes what the broker ignores, and returns nil.
func (s *session) imitateAdminFaults(request kmsg.Request) (kmsg.Response, error) {
	switch r := request.(type) {
	case *kmsg.DescribeConfigsRequest:
		if r.Version > 0 {
			return nil, errors.New("the broker answers only version 0 of DescribeConfigs")
		}
	case *kmsg.IncrementalAlterConfigsRequest:
		answer := &kmsg.IncrementalAlterConfigsResponse{}
		for _, resource := range r.Resources {
			answer.Resources = append(answer.Resources, kmsg.IncrementalAlterConfigsResponseResource{
				ResourceType: resource.ResourceType, ResourceName: resource.ResourceName,
			})
		}
		return answer, nil
	case *kmsg.CreateTopicsRequest:
		r.ValidateOnly = false
		for i, topic := range r.Topics {
			r.Topics[i].ReplicationFactor = 1
			r.Topics[i].Configs = knownSettings(topic.Configs)
		}
	}
	return nil, nil
}

// knownSettings returns each setting of topicDefaults, with the requested value if there is one.
func knownSettings(requested []kmsg.CreateTopicsRequestTopicConfig) (known []kmsg.CreateTopicsRequestTopicConfig) {
	values := maps.Clone(topicDefaults)
	for _, c := range requested {
		if values[c.Name] != "" && c.Value != nil {
			values[c.Name] = *c.Value
		}
	}
	for name, value := range values {
		known = append(known, kmsg.CreateTopicsRequestTopicConfig{Name: name, Value: &value})
	}
	return known
}

// fetch answers at once, counts a batch for each KiB of the limit, and skips the batch that the offset is inside.
func (s *session) fetch(request *kmsg.FetchRequest) (kmsg.Response, error) {
	answer := &kmsg.FetchResponse{}
	for _, topic := range request.Topics {
		result := kmsg.FetchResponseTopic{Topic: topic.Topic}
		for _, asked := range topic.Partitions {
			limit := asked.PartitionMaxBytes / 1024
			asked.PartitionMaxBytes = 1 << 26
			one, err := kafkawire.RoundTrip[*kmsg.FetchResponse](s.kafka, &kmsg.FetchRequest{
				Version: request.Version, ReplicaID: -1, MaxBytes: 1 << 26, SessionEpoch: -1, ReplicaState: request.ReplicaState,
				Topics: []kmsg.FetchRequestTopic{{Topic: topic.Topic, Partitions: []kmsg.FetchRequestTopicPartition{asked}}},
			})
			if err != nil {
				return nil, err
			}
			p := one.Topics[0].Partitions[0]
			p.RecordBatches = batchesFrom(p.RecordBatches, asked.FetchOffset, limit)
			if p.ErrorCode == kerr.OffsetOutOfRange.Code && asked.FetchOffset > p.HighWatermark {
				p.ErrorCode = 0
			}
			result.Partitions = append(result.Partitions, p)
		}
		answer.Topics = append(answer.Topics, result)
	}
	return answer, nil
}

// batchesFrom returns at most limit of the record batches that begin at or after an offset.
func batchesFrom(batches []byte, offset int64, limit int32) (kept []byte) {
	for limit > 0 {
		batch, found := kafkawire.FirstBatch(batches)
		if !found {
			break
		}
		batches = batches[len(batch.Bytes):]
		if batch.Base >= offset {
			kept = append(kept, batch.Bytes...)
			limit--
		}
	}
	return kept
}
