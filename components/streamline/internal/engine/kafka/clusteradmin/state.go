package clusteradmin

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kmsg"
	"k8s.io/utils/ptr"

	"kingpost.io/kingpost/components/streamline/internal/engine/kafka/planner"
	"kingpost.io/kingpost/components/streamline/internal/kafkaclient"
	"kingpost.io/kingpost/components/streamline/internal/topics"
)

const (
	metadataVersion = "metadata.version"
	uncleanElection = "unclean.leader.election.enable"
	// voterLag is Kafka's default for the time after which a voter counts as lost, in milliseconds.
	voterLag = 2000
)

// ReadState asks a Kafka cluster about itself, in six requests whatever its size.
func (c *Client) ReadState(ctx context.Context) (*planner.ClusterState, error) {
	s := &planner.ClusterState{Brokers: map[int32]planner.Broker{}, Voters: map[int32]bool{}}
	for _, step := range []func(context.Context, *planner.ClusterState) error{c.surveyBrokers, c.surveyQuorum, c.surveyLevel, c.surveyTopics, c.surveySettings} {
		if err := step(ctx, s); err != nil {
			return nil, err
		}
	}
	return s, nil
}

// Poll asks only for the voters, and for each partition's leader and replicas, in two requests.
func (c *Client) Poll(ctx context.Context) (*planner.ClusterState, error) {
	ctx, cancel := context.WithTimeout(ctx, 2*quickTimeout)
	defer cancel()
	s := &planner.ClusterState{Voters: map[int32]bool{}}
	if err := c.surveyQuorum(ctx, s); err != nil {
		return nil, err
	}
	return s, c.surveyPartitions(ctx, s)
}

func (c *Client) surveyBrokers(ctx context.Context, s *planner.ClusterState) error {
	request := kmsg.NewPtrDescribeClusterRequest()
	request.IncludeFencedBrokers = true
	answer, err := kafkaclient.Send[*kmsg.DescribeClusterResponse](ctx, c.Client, request)
	if err != nil {
		return err
	}
	s.ClusterID = answer.ClusterID
	for _, b := range answer.Brokers {
		s.Brokers[b.NodeID] = planner.Broker{Rack: ptr.Deref(b.Rack, ""), Fenced: b.IsFenced}
	}
	return kafkaclient.RefusalOf(answer.ErrorCode, answer.ErrorMessage)
}

func (c *Client) quorum(ctx context.Context) (kmsg.DescribeQuorumResponseTopicPartition, error) {
	ctx, cancel := context.WithTimeout(ctx, 2*quickTimeout) // With no leader, the broker would wait for one.
	defer cancel()
	answer, err := kafkaclient.Send[*kmsg.DescribeQuorumResponse](ctx, c.Client, &kmsg.DescribeQuorumRequest{
		Topics: []kmsg.DescribeQuorumRequestTopic{{Topic: "__cluster_metadata", Partitions: []kmsg.DescribeQuorumRequestTopicPartition{{}}}},
	})
	if err != nil || answer.ErrorCode != 0 || len(answer.Topics) != 1 || len(answer.Topics[0].Partitions) != 1 || answer.Topics[0].Partitions[0].ErrorCode != 0 {
		return kmsg.DescribeQuorumResponseTopicPartition{}, errors.New("the quorum has no leader that answers")
	}
	return answer.Topics[0].Partitions[0], nil
}

// Committed returns the offset of the last record in the metadata log that the quorum has agreed on.
func (c *Client) Committed(ctx context.Context) (int64, error) {
	quorum, err := c.quorum(ctx)
	return quorum.HighWatermark - 1, err
}

func (c *Client) surveyQuorum(ctx context.Context, s *planner.ClusterState) error {
	quorum, err := c.quorum(ctx)
	if err != nil {
		return err
	}
	var now int64
	for _, voter := range quorum.CurrentVoters {
		now = max(now, voter.LastCaughtUpTimestamp)
	}
	for _, voter := range quorum.CurrentVoters {
		s.Voters[voter.ReplicaID] = voter.ReplicaID == quorum.LeaderID || voter.LastCaughtUpTimestamp > max(now-voterLag, 0)
	}
	s.Leader = quorum.LeaderID
	return nil
}

func (c *Client) versions(ctx context.Context) (*kmsg.ApiVersionsResponse, error) {
	request := kmsg.NewPtrApiVersionsRequest()
	request.ClientSoftwareName, request.ClientSoftwareVersion = "kingpost", "1"
	answer, err := kafkaclient.Send[*kmsg.ApiVersionsResponse](ctx, c.Client, request)
	if err != nil {
		return nil, err
	}
	return answer, kerr.ErrorForCode(answer.ErrorCode)
}

// Loaded returns the offset of the last metadata record that this broker has read. Kafka gives it as its features' epoch.
func (c *Client) Loaded(ctx context.Context) (int64, error) {
	answer, err := c.versions(ctx)
	if err != nil {
		return 0, err
	}
	return answer.FinalizedFeaturesEpoch, nil
}

func (c *Client) surveyLevel(ctx context.Context, s *planner.ClusterState) error {
	answer, err := c.versions(ctx)
	if err != nil {
		return err
	}
	for _, feature := range answer.FinalizedFeatures {
		if feature.Name == metadataVersion {
			s.MetadataVersion = planner.MetadataVersion(feature.MaxVersionLevel)
		}
	}
	for _, feature := range answer.SupportedFeatures {
		if feature.Name == metadataVersion {
			s.Newest = planner.MetadataVersion(feature.MaxVersion)
		}
	}
	return nil
}

func (c *Client) surveyPartitions(ctx context.Context, s *planner.ClusterState) error {
	layouts, err := c.Metadata(ctx, &kmsg.MetadataRequest{})
	if err != nil {
		return err
	}
	for _, t := range layouts.Topics {
		topic := planner.Topic{Name: ptr.Deref(t.Topic, ""), Internal: t.IsInternal}
		for _, p := range kafkaclient.LayoutOf(t).Partitions {
			topic.Partitions = append(topic.Partitions, planner.Partition{Leader: p.Leader, Replicas: p.Replicas, ISR: p.ISR})
		}
		if s.Topics = append(s.Topics, topic); t.ErrorCode != 0 {
			return kerr.ErrorForCode(t.ErrorCode)
		}
	}
	slices.SortFunc(s.Topics, func(a, b planner.Topic) int { return cmp.Compare(a.Name, b.Name) })
	return nil
}

func (c *Client) surveyTopics(ctx context.Context, s *planner.ClusterState) error {
	moves, err := kafkaclient.Send[*kmsg.ListPartitionReassignmentsResponse](ctx, c.Client, &kmsg.ListPartitionReassignmentsRequest{TimeoutMillis: kafkaclient.BrokerTimeoutMillis})
	if err != nil {
		return err
	}
	if err := c.surveyPartitions(ctx, s); err != nil {
		return err
	}
	for _, t := range moves.Topics {
		for _, move := range t.Partitions {
			if topic := s.Topic(t.Topic); topic != nil && int(move.Partition) < len(topic.Partitions) {
				p := &topic.Partitions[move.Partition]
				p.Replicas, p.Adding, p.Removing = move.Replicas, move.AddingReplicas, move.RemovingReplicas
			}
		}
	}
	return kafkaclient.RefusalOf(moves.ErrorCode, moves.ErrorMessage)
}

func (c *Client) surveySettings(ctx context.Context, s *planner.ClusterState) error {
	keys := []string{topics.MinInSync, leaderReplicas, followerReplicas, uncleanElection}
	request := &kmsg.DescribeConfigsRequest{Resources: []kmsg.DescribeConfigsRequestResource{{ResourceType: kmsg.ConfigResourceTypeBroker, ConfigNames: keys[:1]}}}
	for _, t := range s.Topics {
		request.Resources = append(request.Resources, kmsg.DescribeConfigsRequestResource{ResourceType: kmsg.ConfigResourceTypeTopic, ResourceName: t.Name, ConfigNames: keys})
	}
	answer, err := kafkaclient.Send[*kmsg.DescribeConfigsResponse](ctx, c.Client, request)
	if err != nil {
		return err
	}
	for _, resource := range answer.Resources {
		if resource.ErrorCode != 0 && resource.ErrorCode != kerr.UnknownTopicOrPartition.Code {
			return kafkaclient.RefusalOf(resource.ErrorCode, resource.ErrorMessage)
		}
		topic := s.Topic(resource.ResourceName)
		for _, setting := range resource.Configs {
			if topic == nil {
				s.MinInSync, _ = strconv.Atoi(ptr.Deref(setting.Value, ""))
			} else {
				readSetting(topic, setting)
			}
		}
	}
	return nil
}

func readSetting(topic *planner.Topic, setting kmsg.DescribeConfigsResponseResourceConfig) {
	value := ptr.Deref(setting.Value, "")
	switch setting.Name {
	case topics.MinInSync:
		topic.MinInSync, _ = strconv.Atoi(value)
		if setting.Source == kmsg.ConfigSourceDynamicTopicConfig {
			topic.OwnMinInSync = topic.MinInSync
		}
	case uncleanElection:
		topic.UncleanElection = strings.EqualFold(value, "true")
	default:
		topic.ThrottlesAll = topic.ThrottlesAll || setting.Name == leaderReplicas && value == "*"
		readThrottle(topic, strings.Split(value, ","))
	}
}

func readThrottle(topic *planner.Topic, entries []string) {
	throttler := planner.Nobody
	for _, entry := range entries {
		if before, isNote := strings.CutPrefix(entry, loweredPrefix); isNote {
			minimum, _ := strconv.Atoi(before)
			topic.Lowered = &minimum
		} else if entry != "" {
			throttler = planner.Another
		}
	}
	if slices.Contains(entries, signature) {
		throttler = planner.Kingpost
	}
	topic.Throttler = max(topic.Throttler, throttler)
}
