package kafkaclient

import (
	"context"

	"github.com/twmb/franz-go/pkg/kmsg"

	"kingpost.io/kingpost/components/streamline/internal/topics"
)

const (
	// In a ListOffsets request, these special timestamps ask for the start and the end of a log.
	earliestTimestamp = -2
	latestTimestamp   = -1

	// Only the leader responds to consumerReplicaID, and it hides the records that too few replicas have so far.
	consumerReplicaID = -1
	// Every replica responds to debuggingReplicaID, with the true end of its log.
	debuggingReplicaID = -2

	// maxPartitionsPerRequest keeps a request below the Streamline broker's size limit.
	maxPartitionsPerRequest = 20_000
)

// StartOffsets returns, by topic, the first offset of each partition that this broker leads.
func (c *Client) StartOffsets(ctx context.Context, byName map[string]*topics.Topic) (map[string]topics.Offsets, error) {
	return c.listOffsets(ctx, offsetRequests(byName, earliestTimestamp, consumerReplicaID))
}

// EndOffsets returns, by topic, the offset after the last record of each replica on this broker.
func (c *Client) EndOffsets(ctx context.Context, byName map[string]*topics.Topic) (map[string]topics.Offsets, error) {
	return c.listOffsets(ctx, offsetRequests(byName, latestTimestamp, debuggingReplicaID))
}

// offsetRequests covers all partitions of the topics. It starts a new request whenever the last request is full.
func offsetRequests(byName map[string]*topics.Topic, timestamp int64, replicaID int32) []*kmsg.ListOffsetsRequest {
	var requests []*kmsg.ListOffsetsRequest
	room := 0
	for name, topic := range byName {
		entry := kmsg.ListOffsetsRequestTopic{Topic: name}
		for _, p := range topic.Partitions {
			entry.Partitions = append(entry.Partitions, kmsg.ListOffsetsRequestTopicPartition{
				Partition:          p.Partition,
				CurrentLeaderEpoch: -1,
				Timestamp:          timestamp,
				MaxNumOffsets:      1,
			})
		}
		if room <= 0 {
			request := &kmsg.ListOffsetsRequest{ReplicaID: replicaID, TimeoutMillis: BrokerTimeoutMillis}
			requests = append(requests, request)
			room = maxPartitionsPerRequest
		}
		last := requests[len(requests)-1]
		last.Topics = append(last.Topics, entry)
		room -= len(entry.Partitions)
	}
	return requests
}

// listOffsets leaves out the partitions for which the broker has no offset.
func (c *Client) listOffsets(
	ctx context.Context, requests []*kmsg.ListOffsetsRequest,
) (map[string]topics.Offsets, error) {
	found := map[string]topics.Offsets{}
	for _, request := range requests {
		response, err := Send[*kmsg.ListOffsetsResponse](ctx, c, request)
		if err != nil {
			return nil, err
		}
		for _, topic := range response.Topics {
			found[topic.Topic] = topics.Offsets{}
			for _, p := range topic.Partitions {
				if p.ErrorCode == 0 && p.Offset >= 0 {
					found[topic.Topic][p.Partition] = p.Offset
				}
			}
		}
	}
	return found, nil
}
