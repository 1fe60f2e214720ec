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

// settings are those of the broker's that kfake knows too, with the broker's defaults. It drops any other.
var settings = map[string]string{
	"retention.ms": "-1", "retention.bytes": "-1", "segment.bytes": "104857600", "cleanup.policy": "delete",
	"min.cleanable.dirty.ratio": "0.5", "delete.retention.ms": "86400000", "min.compaction.lag.ms": "0",
}

func (s *session) answer(request kmsg.Request) (kmsg.Response, error) {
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
	if !s.honest {
		if answer, err := s.pretend(request); answer != nil || err != nil {
			return answer, err
		}
	}
	response, err := kafkawire.RoundTrip[kmsg.Response](s.kafka, request)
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
		for i := range r.Resources {
			r.Resources[i].Configs = slices.DeleteFunc(r.Resources[i].Configs, func(c kmsg.DescribeConfigsResponseResourceConfig) bool {
				return !s.honest && settings[c.Name] == ""
			})
		}
	}
	return response, errors.Join(err, s.files.follow(response))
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

// pretend answers the admin calls that do nothing, and takes from the others what the broker ignores.
func (s *session) pretend(request kmsg.Request) (kmsg.Response, error) {
	switch r := request.(type) {
	case *kmsg.DescribeConfigsRequest:
		if r.Version > 0 {
			return nil, errors.New("it can answer only version 0")
		}
	case *kmsg.IncrementalAlterConfigsRequest:
		answer := &kmsg.IncrementalAlterConfigsResponse{}
		for _, resource := range r.Resources {
			answer.Resources = append(answer.Resources, kmsg.IncrementalAlterConfigsResponseResource{ResourceType: resource.ResourceType, ResourceName: resource.ResourceName})
		}
		return answer, nil
	case *kmsg.CreateTopicsRequest:
		r.ValidateOnly = false
		for i, topic := range r.Topics {
			kept := maps.Clone(settings)
			for _, c := range topic.Configs {
				if kept[c.Name] != "" && c.Value != nil {
					kept[c.Name] = *c.Value
				}
			}
			r.Topics[i].ReplicationFactor, r.Topics[i].Configs = 1, nil
			for name, value := range kept {
				r.Topics[i].Configs = append(r.Topics[i].Configs, kmsg.CreateTopicsRequestTopicConfig{Name: name, Value: &value})
			}
		}
	}
	return nil, nil
}

// fetch answers at once, counts a batch for each KiB of the limit, and skips the batch that the offset is inside.
func (s *session) fetch(request *kmsg.FetchRequest) (kmsg.Response, error) {
	answer := &kmsg.FetchResponse{}
	for _, topic := range request.Topics {
		result := kmsg.FetchResponseTopic{Topic: topic.Topic}
		for _, asked := range topic.Partitions {
			batches := asked.PartitionMaxBytes / 1024
			asked.PartitionMaxBytes = 1 << 26
			one, err := kafkawire.RoundTrip[*kmsg.FetchResponse](s.kafka, &kmsg.FetchRequest{
				Version: request.Version, ReplicaID: -1, MaxBytes: 1 << 26, SessionEpoch: -1, ReplicaState: request.ReplicaState,
				Topics: []kmsg.FetchRequestTopic{{Topic: topic.Topic, Partitions: []kmsg.FetchRequestTopicPartition{asked}}},
			})
			if err != nil {
				return nil, err
			}
			p := one.Topics[0].Partitions[0]
			rest := p.RecordBatches
			p.RecordBatches = nil
			for batch, found := kafkawire.FirstBatch(rest); found && batches > 0; batch, found = kafkawire.FirstBatch(rest) {
				if rest = rest[len(batch.Bytes):]; batch.Base >= asked.FetchOffset {
					p.RecordBatches, batches = append(p.RecordBatches, batch.Bytes...), batches-1
				}
			}
			if p.ErrorCode == kerr.OffsetOutOfRange.Code && asked.FetchOffset > p.HighWatermark {
				p.ErrorCode = 0
			}
			result.Partitions = append(result.Partitions, p)
		}
		answer.Topics = append(answer.Topics, result)
	}
	return answer, nil
}
