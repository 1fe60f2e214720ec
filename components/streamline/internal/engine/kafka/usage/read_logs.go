package usage

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/twmb/franz-go/pkg/kmsg"
	"golang.org/x/sync/errgroup"
	"k8s.io/utils/ptr"

	"kingpost.io/kingpost/components/streamline/internal/kafkaclient"
)

const (
	// The timeouts of a reading's steps add up to less than maxAge.
	metadataTimeout = 5 * time.Second
	metadataTries   = 3
	logsTimeout     = 10 * time.Second

	// Together, these values ask a leader for its high watermark, from which Kafka's own tool computes lag.
	consumerReplicaID = -1
	latestTimestamp   = -1
)

type topicID = [16]byte

// topicLog is what the brokers have said about one topic.
type topicLog struct {
	name       string
	id         topicID
	partitions []kmsg.MetadataResponseTopicPartition
	// ends has the end offset of each partition whose leader has given one.
	ends map[int32]int64
	// bytes is the size of the replicas on the brokers in logs.volumes.
	bytes int64
}

func (t *topicLog) hasAllEnds() bool {
	return len(t.partitions) > 0 && len(t.ends) == len(t.partitions)
}

// volume describes the file system of a broker's logs. The figures are negative if the broker does not know them.
type volume struct {
	pod        string
	size, free int64
}

// logs is what the brokers have said about their topics and volumes.
type logs struct {
	byName map[string]*topicLog
	byID   map[topicID]*topicLog

	// mu guards the fields below, and the topics, while the brokers are read.
	mu sync.Mutex
	// volumes has an entry for each broker that has given the sizes of its replicas.
	volumes map[int32]volume
	// responsive are the brokers that have answered.
	responsive []broker
}

// hasAllBytes reports whether each of a topic's replicas is in its size.
func (l *logs) hasAllBytes(topic *topicLog) bool {
	for _, partition := range topic.partitions {
		for _, replica := range partition.Replicas {
			if _, isKnown := l.volumes[replica]; !isKnown {
				return false
			}
		}
	}
	return len(topic.partitions) > 0
}

// readLogs takes one request, and two more for each broker. The result is nil only if no broker has listed the topics.
func readLogs(ctx context.Context, brokers []broker) (*logs, error) {
	metadata, err := readMetadata(ctx, brokers)
	if err != nil {
		return nil, err
	}
	l := &logs{byName: map[string]*topicLog{}, byID: map[topicID]*topicLog{}, volumes: map[int32]volume{}}
	for _, listed := range metadata.Topics {
		topic := &topicLog{
			name: ptr.Deref(listed.Topic, ""), id: listed.TopicID, partitions: listed.Partitions, ends: map[int32]int64{},
		}
		l.byName[topic.name], l.byID[topic.id] = topic, topic
	}

	ctx, cancel := context.WithTimeout(ctx, logsTimeout)
	defer cancel()
	led := partitionsByLeader(metadata)
	var reading errgroup.Group
	for _, b := range brokers {
		reading.Go(func() error {
			return failureOf(b, cmp.Or(l.readEnds(ctx, b, led[b.id]), l.readSizes(ctx, b)))
		})
	}
	return l, reading.Wait()
}

func failureOf(b broker, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("broker %s: %w", b.pod, err)
}

func readMetadata(ctx context.Context, brokers []broker) (*kmsg.MetadataResponse, error) {
	failure := errors.New("no broker is ready")
	for _, b := range brokers[:min(len(brokers), metadataTries)] {
		limited, cancel := context.WithTimeout(ctx, metadataTimeout)
		metadata, err := b.Metadata(limited, &kmsg.MetadataRequest{})
		cancel()
		if err == nil {
			return metadata, nil
		}
		failure = failureOf(b, err)
	}
	return nil, failure
}

// partitionsByLeader returns, for each broker, the topics of the request for the ends of the logs that it leads.
func partitionsByLeader(metadata *kmsg.MetadataResponse) map[int32][]kmsg.ListOffsetsRequestTopic {
	led := map[int32][]kmsg.ListOffsetsRequestTopic{}
	for _, topic := range metadata.Topics {
		name := ptr.Deref(topic.Topic, "")
		for _, p := range topic.Partitions {
			topics := led[p.Leader]
			if len(topics) == 0 || topics[len(topics)-1].Topic != name {
				topics = append(topics, kmsg.ListOffsetsRequestTopic{Topic: name})
			}
			last := &topics[len(topics)-1]
			last.Partitions = append(last.Partitions, kmsg.ListOffsetsRequestTopicPartition{
				Partition: p.Partition, CurrentLeaderEpoch: p.LeaderEpoch, Timestamp: latestTimestamp,
			})
			led[p.Leader] = topics
		}
	}
	return led
}

func (l *logs) readEnds(ctx context.Context, b broker, led []kmsg.ListOffsetsRequestTopic) error {
	if len(led) == 0 {
		return nil
	}
	response, err := kafkaclient.Send[*kmsg.ListOffsetsResponse](ctx, b.Client, &kmsg.ListOffsetsRequest{
		ReplicaID: consumerReplicaID, Topics: led, TimeoutMillis: kafkaclient.BrokerTimeoutMillis,
	})
	if err != nil {
		return err
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, answered := range response.Topics {
		topic := l.byName[answered.Topic]
		for _, p := range answered.Partitions {
			if topic != nil && p.ErrorCode == 0 && p.Offset >= 0 {
				topic.ends[p.Partition] = p.Offset
			}
		}
	}
	return nil
}

func (l *logs) readSizes(ctx context.Context, b broker) error {
	response, err := kafkaclient.Send[*kmsg.DescribeLogDirsResponse](ctx, b.Client, &kmsg.DescribeLogDirsRequest{})
	if err != nil {
		return err
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.responsive = append(l.responsive, b)
	isOffline := func(folder kmsg.DescribeLogDirsResponseDir) bool { return folder.ErrorCode != 0 }
	if len(response.Dirs) == 0 || slices.ContainsFunc(response.Dirs, isOffline) {
		return errors.New("the broker cannot describe the folder of its logs")
	}
	for _, folder := range response.Dirs { // A broker has one volume, which holds each of its folders.
		l.volumes[b.id] = volume{pod: b.pod, size: folder.TotalBytes, free: folder.UsableBytes}
		for _, stored := range folder.Topics {
			if topic := l.byName[stored.Topic]; topic != nil {
				topic.bytes += sizeOf(stored)
			}
		}
	}
	return nil
}

func sizeOf(topic kmsg.DescribeLogDirsResponseDirTopic) (bytes int64) {
	for _, replica := range topic.Partitions {
		bytes += replica.Size
	}
	return bytes
}
