package sidecar

import (
	"encoding/binary"
	"hash/crc32"
	"io"
	"time"

	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kmsg"

	"kingpost.io/kingpost/pkg/kafkawire"
)

// The tests' requests are all about this topic.
const topic = "log"

func produceRequest(partition int32, values ...[]byte) *kmsg.ProduceRequest {
	now, count := time.Now().UnixMilli(), int32(len(values))
	batch := kmsg.RecordBatch{
		Magic: 2, PartitionLeaderEpoch: -1, FirstTimestamp: now, MaxTimestamp: now, LastOffsetDelta: count - 1, NumRecords: count,
		ProducerID: -1, ProducerEpoch: -1, FirstSequence: -1,
	}
	for i, value := range values {
		record := (&kmsg.Record{OffsetDelta: int32(i), Value: value}).AppendTo(nil)[1:] // without its length of zero
		batch.Records = append(binary.AppendVarint(batch.Records, int64(len(record))), record...)
	}
	encoded := batch.AppendTo(nil)
	binary.BigEndian.PutUint32(encoded[8:], uint32(len(encoded)-12))
	binary.BigEndian.PutUint32(encoded[crcOffset:], crc32.Checksum(encoded[crcOffset+4:], castagnoli))
	return &kmsg.ProduceRequest{Version: 7, Acks: -1, TimeoutMillis: 1000, Topics: []kmsg.ProduceRequestTopic{{
		Topic: topic, Partitions: []kmsg.ProduceRequestTopicPartition{{Partition: partition, Records: encoded}},
	}}}
}

// produce returns the offset of the first value.
func produce(conn io.ReadWriter, partition int32, values ...[]byte) (int64, error) {
	response, err := kafkawire.RoundTrip[*kmsg.ProduceResponse](conn, produceRequest(partition, values...))
	if err != nil {
		return 0, err
	}
	result := response.Topics[0].Partitions[0]
	return result.BaseOffset, kerr.ErrorForCode(result.ErrorCode)
}

func fetchRequest(partition int32, offset int64) *kmsg.FetchRequest {
	asked := kmsg.NewFetchRequestTopicPartition()
	asked.Partition, asked.FetchOffset, asked.PartitionMaxBytes = partition, offset, 1<<20
	return &kmsg.FetchRequest{Version: 11, ReplicaID: -1, MaxBytes: 1 << 20, Topics: []kmsg.FetchRequestTopic{{
		Topic: topic, Partitions: []kmsg.FetchRequestTopicPartition{asked},
	}}}
}

func commitRequest(group string, offset int64) *kmsg.OffsetCommitRequest {
	return &kmsg.OffsetCommitRequest{Version: 7, Group: group, Generation: -1, Topics: []kmsg.OffsetCommitRequestTopic{{
		Topic: topic, Partitions: []kmsg.OffsetCommitRequestTopicPartition{{Offset: offset, LeaderEpoch: -1}},
	}}}
}

func offsetFetchRequest(group string) *kmsg.OffsetFetchRequest {
	return &kmsg.OffsetFetchRequest{Version: 5, Group: group, Topics: []kmsg.OffsetFetchRequestTopic{{Topic: topic, Partitions: []int32{0}}}}
}

func createRequest(name string, partitions int32, settings map[string]string) *kmsg.CreateTopicsRequest {
	created := kmsg.CreateTopicsRequestTopic{Topic: name, NumPartitions: partitions, ReplicationFactor: 1}
	for key, value := range settings {
		created.Configs = append(created.Configs, kmsg.CreateTopicsRequestTopicConfig{Name: key, Value: &value})
	}
	return &kmsg.CreateTopicsRequest{Version: 4, TimeoutMillis: 1000, Topics: []kmsg.CreateTopicsRequestTopic{created}}
}
