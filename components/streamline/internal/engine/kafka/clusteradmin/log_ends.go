package clusteradmin

import (
	"cmp"
	"context"

	"github.com/twmb/franz-go/pkg/kmsg"

	"kingpost.io/kingpost/components/streamline/internal/engine/kafka/planner"
	"kingpost.io/kingpost/components/streamline/internal/kafkaclient"
)

// The values in a ListOffsets request that have a meaning of their own.
const (
	anyReplica      = -2 // as the sender's ID: a follower answers too
	latestOffset    = -1
	newestTimestamp = -3
	anyEpoch        = -1
)

// TopicPartition names a partition.
type TopicPartition struct {
	Topic     string
	Partition int32
}

// LogEnds returns where this broker's own replicas of some partitions end, whether or not they have a leader.
func (c *Client) LogEnds(ctx context.Context, partitions []TopicPartition) (map[TopicPartition]planner.LogEnd, error) {
	latest, latestErr := c.replicaOffsets(ctx, partitions, latestOffset)
	newest, newestErr := c.replicaOffsets(ctx, partitions, newestTimestamp)
	ends := map[TopicPartition]planner.LogEnd{}
	for _, p := range partitions {
		ends[p] = planner.LogEnd{Epoch: newest[p].LeaderEpoch, Offset: latest[p].Offset}
	}
	return ends, cmp.Or(latestErr, newestErr)
}

func (c *Client) replicaOffsets(ctx context.Context, partitions []TopicPartition, timestamp int64) (map[TopicPartition]kmsg.ListOffsetsResponseTopicPartition, error) {
	request := &kmsg.ListOffsetsRequest{ReplicaID: anyReplica, TimeoutMillis: kafkaclient.BrokerTimeoutMillis}
	for _, p := range partitions {
		request.Topics = append(request.Topics, kmsg.ListOffsetsRequestTopic{Topic: p.Topic, Partitions: []kmsg.ListOffsetsRequestTopicPartition{
			{Partition: p.Partition, CurrentLeaderEpoch: anyEpoch, Timestamp: timestamp},
		}})
	}
	answer, err := kafkaclient.Send[*kmsg.ListOffsetsResponse](ctx, c.Client, request)
	if err != nil {
		return nil, err
	}
	offsets := map[TopicPartition]kmsg.ListOffsetsResponseTopicPartition{}
	for _, t := range answer.Topics {
		for _, p := range t.Partitions {
			offsets[TopicPartition{t.Topic, p.Partition}] = p
			err = cmp.Or(err, kafkaclient.RefusalOf(p.ErrorCode, nil))
		}
	}
	return offsets, err
}
