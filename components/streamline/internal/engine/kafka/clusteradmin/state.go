package clusteradmin

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kmsg"
	"k8s.io/utils/ptr"

	"kingpost.io/kingpost/components/streamline/internal/engine/kafka/planner"
	"kingpost.io/kingpost/components/streamline/internal/kafkaclient"
)

const (
	metadataVersionFeature = "metadata.version"
	// metadataTopic is the quorum's log. It has one partition.
	metadataTopic = "__cluster_metadata"
	// maxVoterLagMillis is Kafka's default for the time after which a voter counts as lost.
	maxVoterLagMillis = 2000
)

var errNoQuorumLeader = errors.New("the quorum has no leader, or its leader does not respond")

// ReadState reads the whole state of a Kafka cluster. It takes six requests, whatever the cluster's size.
func (c *Client) ReadState(ctx context.Context) (*planner.ClusterState, error) {
	state := &planner.ClusterState{Brokers: map[int32]planner.Broker{}, Voters: map[int32]bool{}}
	steps := []func(context.Context, *planner.ClusterState) error{
		c.readBrokers,
		c.readQuorum,
		c.readMetadataVersion,
		c.readPartitionsAndMoves,
		c.readConfigs,
	}
	for _, step := range steps {
		if err := step(ctx, state); err != nil {
			return nil, err
		}
	}
	return state, nil
}

// ReadQuorumAndPartitions reads only the voters, and each partition's leader and replicas. It takes two requests, so it
// is cheap enough for polling.
func (c *Client) ReadQuorumAndPartitions(ctx context.Context) (*planner.ClusterState, error) {
	ctx, cancel := context.WithTimeout(ctx, quickTimeout)
	defer cancel()
	state := &planner.ClusterState{Voters: map[int32]bool{}}
	if err := c.readQuorum(ctx, state); err != nil {
		return nil, err
	}
	return state, c.readPartitions(ctx, state)
}

// CommittedMetadataOffset returns the offset of the last record in the metadata log that the quorum has agreed on.
func (c *Client) CommittedMetadataOffset(ctx context.Context) (int64, error) {
	quorum, err := c.describeQuorum(ctx)
	return quorum.HighWatermark - 1, err
}

// LoadedMetadataOffset returns the offset of the last record in the metadata log that this broker has applied. Kafka
// reports that offset as the epoch of its finalized features.
func (c *Client) LoadedMetadataOffset(ctx context.Context) (int64, error) {
	response, err := c.apiVersions(ctx)
	if err != nil {
		return 0, err
	}
	return response.FinalizedFeaturesEpoch, nil
}

func (c *Client) readBrokers(ctx context.Context, state *planner.ClusterState) error {
	request := kmsg.NewPtrDescribeClusterRequest()
	request.IncludeFencedBrokers = true
	response, err := kafkaclient.Send[*kmsg.DescribeClusterResponse](ctx, c.Client, request)
	if err != nil {
		return err
	}
	state.ClusterID = response.ClusterID
	for _, broker := range response.Brokers {
		state.Brokers[broker.NodeID] = planner.Broker{Rack: ptr.Deref(broker.Rack, ""), Fenced: broker.IsFenced}
	}
	return kafkaclient.RefusalOf(response.ErrorCode, response.ErrorMessage)
}

type quorumStatus = kmsg.DescribeQuorumResponseTopicPartition

func (c *Client) describeQuorum(ctx context.Context) (quorumStatus, error) {
	ctx, cancel := context.WithTimeout(ctx, quickTimeout) // If the quorum has no leader, the broker waits for one.
	defer cancel()
	response, err := kafkaclient.Send[*kmsg.DescribeQuorumResponse](ctx, c.Client, &kmsg.DescribeQuorumRequest{
		Topics: []kmsg.DescribeQuorumRequestTopic{{
			Topic:      metadataTopic,
			Partitions: []kmsg.DescribeQuorumRequestTopicPartition{{Partition: 0}},
		}},
	})
	if err != nil || response.ErrorCode != 0 || len(response.Topics) != 1 {
		return quorumStatus{}, errNoQuorumLeader
	}
	partitions := response.Topics[0].Partitions
	if len(partitions) != 1 || partitions[0].ErrorCode != 0 {
		return quorumStatus{}, errNoQuorumLeader
	}
	return partitions[0], nil
}

func (c *Client) readQuorum(ctx context.Context, state *planner.ClusterState) error {
	quorum, err := c.describeQuorum(ctx)
	if err != nil {
		return err
	}
	// The timestamps come from the leader's clock, so the newest of them stands in for the current time.
	var now int64
	for _, voter := range quorum.CurrentVoters {
		now = max(now, voter.LastCaughtUpTimestamp)
	}
	cutoff := max(now-maxVoterLagMillis, 0)
	for _, voter := range quorum.CurrentVoters {
		state.Voters[voter.ReplicaID] = voter.ReplicaID == quorum.LeaderID || voter.LastCaughtUpTimestamp > cutoff
	}
	state.QuorumLeader = quorum.LeaderID
	return nil
}

func (c *Client) apiVersions(ctx context.Context) (*kmsg.ApiVersionsResponse, error) {
	request := kmsg.NewPtrApiVersionsRequest()
	request.ClientSoftwareName = "kingpost"
	request.ClientSoftwareVersion = "1"
	response, err := kafkaclient.Send[*kmsg.ApiVersionsResponse](ctx, c.Client, request)
	if err != nil {
		return nil, err
	}
	return response, kerr.ErrorForCode(response.ErrorCode)
}

func (c *Client) readMetadataVersion(ctx context.Context, state *planner.ClusterState) error {
	response, err := c.apiVersions(ctx)
	if err != nil {
		return err
	}
	for _, feature := range response.FinalizedFeatures {
		if feature.Name == metadataVersionFeature {
			state.MetadataVersion = planner.MetadataVersion(feature.MaxVersionLevel)
		}
	}
	for _, feature := range response.SupportedFeatures {
		if feature.Name == metadataVersionFeature {
			state.MaxMetadataVersion = planner.MetadataVersion(feature.MaxVersion)
		}
	}
	return nil
}

func (c *Client) readPartitions(ctx context.Context, state *planner.ClusterState) error {
	allTopics, err := c.Metadata(ctx, &kmsg.MetadataRequest{})
	if err != nil {
		return err
	}
	for _, metadata := range allTopics.Topics {
		topic := planner.Topic{Name: ptr.Deref(metadata.Topic, ""), Internal: metadata.IsInternal}
		for _, p := range kafkaclient.TopicFromMetadata(metadata).Partitions {
			partition := planner.Partition{Leader: p.Leader, Replicas: p.Replicas, ISR: p.ISR}
			topic.Partitions = append(topic.Partitions, partition)
		}
		state.Topics = append(state.Topics, topic)
		if metadata.ErrorCode != 0 {
			return kerr.ErrorForCode(metadata.ErrorCode)
		}
	}
	slices.SortFunc(state.Topics, func(a, b planner.Topic) int { return cmp.Compare(a.Name, b.Name) })
	return nil
}

func (c *Client) readPartitionsAndMoves(ctx context.Context, state *planner.ClusterState) error {
	request := &kmsg.ListPartitionReassignmentsRequest{TimeoutMillis: kafkaclient.BrokerTimeoutMillis}
	moves, err := kafkaclient.Send[*kmsg.ListPartitionReassignmentsResponse](ctx, c.Client, request)
	if err != nil {
		return err
	}
	if err := c.readPartitions(ctx, state); err != nil {
		return err
	}
	for _, moving := range moves.Topics {
		topic := state.Topic(moving.Topic)
		for _, move := range moving.Partitions {
			if topic == nil || int(move.Partition) >= len(topic.Partitions) {
				continue
			}
			p := &topic.Partitions[move.Partition]
			p.Replicas = move.Replicas
			p.Adding = move.AddingReplicas
			p.Removing = move.RemovingReplicas
		}
	}
	return kafkaclient.RefusalOf(moves.ErrorCode, moves.ErrorMessage)
}
