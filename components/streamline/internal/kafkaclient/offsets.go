package kafkaclient

import (
	"context"

	"github.com/twmb/franz-go/pkg/kmsg"

	"kingpost.io/kingpost/components/streamline/internal/topics"
)

const (
	// These stand in for a time in a request for offsets.
	earliest, latest = -2, -1
	// A consumer is answered by the leader alone, and not told of records that too few replicas have so far. Kafka's
	// ID for debugging is answered by every replica, with the true end of its log.
	asConsumer, asDebugger = -1, -2
	// mostPartitions keeps a request below the Streamline broker's limit.
	mostPartitions = 20_000
)

// Starts returns the first offset of each partition that this broker leads, by topic.
func (c *Client) Starts(ctx context.Context, of map[string]*topics.Topic) (map[string]topics.Offsets, error) {
	return c.offsets(ctx, of, earliest, asConsumer)
}

// Ends returns the offset after the last record of each replica that this broker has, by topic.
func (c *Client) Ends(ctx context.Context, of map[string]*topics.Topic) (map[string]topics.Offsets, error) {
	return c.offsets(ctx, of, latest, asDebugger)
}

func (c *Client) offsets(ctx context.Context, of map[string]*topics.Topic, at int64, as int32) (map[string]topics.Offsets, error) {
	var requests []*kmsg.ListOffsetsRequest
	room := 0
	for name, topic := range of {
		asked := kmsg.ListOffsetsRequestTopic{Topic: name}
		for _, p := range topic.Partitions {
			asked.Partitions = append(asked.Partitions,
				kmsg.ListOffsetsRequestTopicPartition{Partition: p.Partition, CurrentLeaderEpoch: -1, Timestamp: at, MaxNumOffsets: 1})
		}
		if room <= 0 {
			requests, room = append(requests, &kmsg.ListOffsetsRequest{ReplicaID: as, TimeoutMillis: BrokerTimeoutMillis}), mostPartitions
		}
		last := requests[len(requests)-1]
		last.Topics, room = append(last.Topics, asked), room-len(asked.Partitions)
	}
	found := map[string]topics.Offsets{}
	for _, request := range requests {
		answer, err := Send[*kmsg.ListOffsetsResponse](ctx, c, request)
		if err != nil {
			return nil, err
		}
		for _, t := range answer.Topics {
			found[t.Topic] = topics.Offsets{}
			for _, p := range t.Partitions {
				if p.ErrorCode == 0 && p.Offset >= 0 {
					found[t.Topic][p.Partition] = p.Offset
				}
			}
		}
	}
	return found, nil
}
