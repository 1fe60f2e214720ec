package admin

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

	"kingpost.io/kingpost/components/streamline/internal/crew"
	"kingpost.io/kingpost/components/streamline/internal/topics"
)

const (
	metadataVersion = "metadata.version"
	uncleanElection = "unclean.leader.election.enable"
	// voterLag is Kafka's default for the time after which a voter counts as lost, in milliseconds.
	voterLag = 2000
)

// Survey asks a Kafka cluster about itself, in six requests whatever its size.
func (c *Client) Survey(ctx context.Context) (*crew.Survey, error) {
	s := &crew.Survey{Brokers: map[int32]crew.Broker{}, Voters: map[int32]bool{}}
	for _, step := range []func(context.Context, *crew.Survey) error{c.surveyBrokers, c.surveyQuorum, c.surveyLevel, c.surveyTopics, c.surveySettings} {
		if err := step(ctx, s); err != nil {
			return nil, err
		}
	}
	return s, nil
}

// Poll asks only for the voters, and for each partition's leader and replicas, in two requests.
func (c *Client) Poll(ctx context.Context) (*crew.Survey, error) {
	ctx, cancel := context.WithTimeout(ctx, 2*dialTimeout)
	defer cancel()
	s := &crew.Survey{Voters: map[int32]bool{}}
	if err := c.surveyQuorum(ctx, s); err != nil {
		return nil, err
	}
	return s, c.surveyPartitions(ctx, s)
}

func (c *Client) surveyBrokers(ctx context.Context, s *crew.Survey) error {
	request := kmsg.NewPtrDescribeClusterRequest()
	request.IncludeFencedBrokers = true
	answer, err := ask[*kmsg.DescribeClusterResponse](ctx, c, request)
	if err != nil {
		return err
	}
	s.ClusterID = answer.ClusterID
	for _, b := range answer.Brokers {
		s.Brokers[b.NodeID] = crew.Broker{Rack: ptr.Deref(b.Rack, ""), Fenced: b.IsFenced}
	}
	return refusal(answer.ErrorCode, answer.ErrorMessage)
}

func (c *Client) quorum(ctx context.Context) (kmsg.DescribeQuorumResponseTopicPartition, error) {
	ctx, cancel := context.WithTimeout(ctx, 2*dialTimeout) // With no leader, the broker would wait for one.
	defer cancel()
	answer, err := ask[*kmsg.DescribeQuorumResponse](ctx, c, &kmsg.DescribeQuorumRequest{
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

func (c *Client) surveyQuorum(ctx context.Context, s *crew.Survey) error {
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
	answer, err := ask[*kmsg.ApiVersionsResponse](ctx, c, request)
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

func (c *Client) surveyLevel(ctx context.Context, s *crew.Survey) error {
	answer, err := c.versions(ctx)
	if err != nil {
		return err
	}
	for _, feature := range answer.FinalizedFeatures {
		if feature.Name == metadataVersion {
			s.Level = crew.Level(feature.MaxVersionLevel)
		}
	}
	for _, feature := range answer.SupportedFeatures {
		if feature.Name == metadataVersion {
			s.Newest = crew.Level(feature.MaxVersion)
		}
	}
	return nil
}

func (c *Client) surveyPartitions(ctx context.Context, s *crew.Survey) error {
	layouts, err := c.metadata(ctx, &kmsg.MetadataRequest{})
	if err != nil {
		return err
	}
	for _, t := range layouts.Topics {
		topic := crew.Topic{Name: ptr.Deref(t.Topic, ""), Internal: t.IsInternal}
		for _, p := range layoutOf(t).Partitions {
			topic.Partitions = append(topic.Partitions, crew.Partition{Leader: p.Leader, Replicas: p.Replicas, ISR: p.ISR})
		}
		if s.Topics = append(s.Topics, topic); t.ErrorCode != 0 {
			return kerr.ErrorForCode(t.ErrorCode)
		}
	}
	slices.SortFunc(s.Topics, func(a, b crew.Topic) int { return cmp.Compare(a.Name, b.Name) })
	return nil
}

func (c *Client) surveyTopics(ctx context.Context, s *crew.Survey) error {
	moves, err := ask[*kmsg.ListPartitionReassignmentsResponse](ctx, c, &kmsg.ListPartitionReassignmentsRequest{TimeoutMillis: brokerPatience})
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
	return refusal(moves.ErrorCode, moves.ErrorMessage)
}

func (c *Client) surveySettings(ctx context.Context, s *crew.Survey) error {
	keys := []string{topics.MinInSync, leaderReplicas, followerReplicas, uncleanElection}
	request := &kmsg.DescribeConfigsRequest{Resources: []kmsg.DescribeConfigsRequestResource{{ResourceType: kmsg.ConfigResourceTypeBroker, ConfigNames: keys[:1]}}}
	for _, t := range s.Topics {
		request.Resources = append(request.Resources, kmsg.DescribeConfigsRequestResource{ResourceType: kmsg.ConfigResourceTypeTopic, ResourceName: t.Name, ConfigNames: keys})
	}
	answer, err := ask[*kmsg.DescribeConfigsResponse](ctx, c, request)
	if err != nil {
		return err
	}
	for _, resource := range answer.Resources {
		if resource.ErrorCode != 0 && resource.ErrorCode != kerr.UnknownTopicOrPartition.Code {
			return refusal(resource.ErrorCode, resource.ErrorMessage)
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

func readSetting(topic *crew.Topic, setting kmsg.DescribeConfigsResponseResourceConfig) {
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

func readThrottle(topic *crew.Topic, entries []string) {
	throttler := crew.Nobody
	for _, entry := range entries {
		if before, isNote := strings.CutPrefix(entry, loweredPrefix); isNote {
			minimum, _ := strconv.Atoi(before)
			topic.Lowered = &minimum
		} else if entry != "" {
			throttler = crew.Another
		}
	}
	if slices.Contains(entries, signature) {
		throttler = crew.Kingpost
	}
	topic.Throttler = max(topic.Throttler, throttler)
}
