package clusteradmin

import (
	"cmp"
	"context"

	"github.com/twmb/franz-go/pkg/kmsg"

	"kingpost.io/kingpost/components/streamline/internal/engine/kafka/planner"
	"kingpost.io/kingpost/components/streamline/internal/kafkaclient"
)

// These values have a special meaning in a ListOffsets request.
const (
	// debuggingReplicaID, as the sender's ID, makes a follower respond too.
	debuggingReplicaID = -2
	// latestTimestamp asks for the end of the log.
	latestTimestamp = -1
	// maxTimestamp asks for the record with the newest timestamp.
	maxTimestamp = -3
	// anyLeaderEpoch skips the check of the leader's epoch.
	anyLeaderEpoch = -1
)

// TopicPartition names a partition.
type TopicPartition struct {
	Topic     string
	Partition int32
}

type offsetsByPartition map[TopicPartition]kmsg.ListOffsetsResponseTopicPartition

// LogEnds returns where this broker's own replicas of the partitions end, even if the partitions have no leader.
func (c *Client) LogEnds(ctx context.Context, partitions []TopicPartition) (map[TopicPartition]planner.LogEnd, error) {
	logEnds, logEndsErr := c.listOffsets(ctx, partitions, latestTimestamp)
	newestRecords, newestRecordsErr := c.listOffsets(ctx, partitions, maxTimestamp)
	ends := map[TopicPartition]planner.LogEnd{}
	for _, p := range partitions {
		ends[p] = planner.LogEnd{Epoch: newestRecords[p].LeaderEpoch, Offset: logEnds[p].Offset}
	}
	return ends, cmp.Or(logEndsErr, newestRecordsErr)
}

func (c *Client) listOffsets(
	ctx context.Context, partitions []TopicPartition, timestamp int64,
) (offsetsByPartition, error) {
	request := &kmsg.ListOffsetsRequest{ReplicaID: debuggingReplicaID, TimeoutMillis: kafkaclient.BrokerTimeoutMillis}
	for _, p := range partitions {
		request.Topics = append(request.Topics, kmsg.ListOffsetsRequestTopic{
			Topic: p.Topic,
			Partitions: []kmsg.ListOffsetsRequestTopicPartition{
				{Partition: p.Partition, CurrentLeaderEpoch: anyLeaderEpoch, Timestamp: timestamp},
			},
		})
	}
	response, err := kafkaclient.Send[*kmsg.ListOffsetsResponse](ctx, c.Client, request)
	if err != nil {
		return nil, err
	}
	offsets := offsetsByPartition{}
	for _, topic := range response.Topics {
		for _, p := range topic.Partitions {
			offsets[TopicPartition{Topic: topic.Topic, Partition: p.Partition}] = p
			err = cmp.Or(err, kafkaclient.RefusalOf(p.ErrorCode, nil))
		}
	}
	return offsets, err
}
