package clusteradmin

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kmsg"

	"kingpost.io/kingpost/components/streamline/internal/engine/kafka/planner"
	"kingpost.io/kingpost/components/streamline/internal/kafkaclient"
	"kingpost.io/kingpost/components/streamline/internal/topics"
)

const (
	leaderReplicas, followerReplicas = "leader.replication.throttled.replicas", "follower.replication.throttled.replicas"
	leaderRate, followerRate         = "leader.replication.throttled.rate", "follower.replication.throttled.rate"
	// signature is a replica that no topic has. It marks a list as ours, so that a later controller knows what to clear.
	signature = "999999:999999"
	// loweredPrefix starts another such entry, which ends in the min.insync.replicas that a topic had before a move.
	// Zero stands for the cluster's default.
	loweredPrefix = "999998:"
)

// The methods in this file return a *Refusal if Kafka says no.

func (c *Client) mustConfigure(ctx context.Context, kind kmsg.ConfigResourceType, settings map[string]map[string]string) error {
	refusals, err := c.AlterConfigs(ctx, kind, settings)
	return cmp.Or(err, cmp.Or(slices.Collect(maps.Values(refusals))...))
}

// SetRate limits the bytes that each broker moves in a second. Zero removes the limit.
func (c *Client) SetRate(ctx context.Context, rate int64) error {
	value := topics.Unset
	if rate > 0 {
		value = fmt.Sprint(rate)
	}
	return c.mustConfigure(ctx, kmsg.ConfigResourceTypeBroker, map[string]map[string]string{"": {leaderRate: value, followerRate: value}})
}

// Throttle says which replicas the rate applies to, and lifts it from some topics.
func (c *Client) Throttle(ctx context.Context, s *planner.ClusterState, throttles map[string]planner.Throttle, lifted []string) error {
	settings := map[string]map[string]string{}
	signed := func(replicas []string) string { return strings.Join(replicas, ",") + "," + signature }
	for name, throttle := range throttles {
		settings[name] = map[string]string{leaderReplicas: signed(throttle.Leaders), followerReplicas: signed(throttle.Followers)}
		if lowered := s.Topic(name).Lowered; lowered != nil {
			settings[name][leaderReplicas] += fmt.Sprint(",", loweredPrefix, *lowered)
		}
	}
	for _, name := range lifted {
		settings[name] = map[string]string{leaderReplicas: topics.Unset, followerReplicas: topics.Unset}
	}
	return c.mustConfigure(ctx, kmsg.ConfigResourceTypeTopic, settings)
}

// SetMinInSync sets the cluster's default min.insync.replicas.
func (c *Client) SetMinInSync(ctx context.Context, least int) error {
	return c.mustConfigure(ctx, kmsg.ConfigResourceTypeBroker, map[string]map[string]string{"": {topics.MinInSync: fmt.Sprint(least)}})
}

// SetMinimums sets that of some topics.
func (c *Client) SetMinimums(ctx context.Context, minimums map[string]int) error {
	settings := map[string]map[string]string{}
	for name, least := range minimums {
		settings[name] = map[string]string{topics.MinInSync: fmt.Sprint(least)}
	}
	return c.mustConfigure(ctx, kmsg.ConfigResourceTypeTopic, settings)
}

// LowerMinimums sets that of some topics for the time of a move. The same write notes the old one on the topic, so
// that a later controller can put it back.
func (c *Client) LowerMinimums(ctx context.Context, s *planner.ClusterState, minimums map[string]int) error {
	changes := map[string][]configChange{}
	for name, least := range minimums {
		changes[name] = []configChange{{Name: topics.MinInSync, Op: kmsg.IncrementalAlterConfigOpSet, Value: new(fmt.Sprint(least))}}
		if t := s.Topic(name); t.Lowered == nil && !t.ThrottlesAll {
			note := configChange{Name: leaderReplicas, Op: kmsg.IncrementalAlterConfigOpAppend, Value: new(fmt.Sprint(loweredPrefix, t.OwnMinInSync))}
			changes[name] = append(changes[name], note)
		}
	}
	return c.alterTopics(ctx, changes)
}

// RestoreMinimums undoes LowerMinimums.
func (c *Client) RestoreMinimums(ctx context.Context, s *planner.ClusterState, names []string) error {
	changes := map[string][]configChange{}
	for _, name := range names {
		before := *s.Topic(name).Lowered
		minimum := configChange{Name: topics.MinInSync, Op: kmsg.IncrementalAlterConfigOpDelete}
		if before > 0 {
			minimum.Op, minimum.Value = kmsg.IncrementalAlterConfigOpSet, new(fmt.Sprint(before))
		}
		changes[name] = []configChange{minimum, {Name: leaderReplicas, Op: kmsg.IncrementalAlterConfigOpSubtract, Value: new(fmt.Sprint(loweredPrefix, before))}}
	}
	return c.alterTopics(ctx, changes)
}

type configChange = kmsg.IncrementalAlterConfigsRequestResourceConfig

func (c *Client) alterTopics(ctx context.Context, changes map[string][]configChange) error {
	request := &kmsg.IncrementalAlterConfigsRequest{}
	for name, configs := range changes {
		request.Resources = append(request.Resources,
			kmsg.IncrementalAlterConfigsRequestResource{ResourceType: kmsg.ConfigResourceTypeTopic, ResourceName: name, Configs: configs})
	}
	answer, err := kafkaclient.Send[*kmsg.IncrementalAlterConfigsResponse](ctx, c.Client, request)
	if err != nil {
		return err
	}
	for _, resource := range answer.Resources {
		err = cmp.Or(err, kafkaclient.RefusalOf(resource.ErrorCode, resource.ErrorMessage))
	}
	return err
}

// Move starts, or calls off, some reassignments.
func (c *Client) Move(ctx context.Context, moves []planner.Move) error {
	request := kmsg.NewPtrAlterPartitionAssignmentsRequest()
	request.AllowReplicationFactorChange, request.TimeoutMillis = true, kafkaclient.BrokerTimeoutMillis
	for _, m := range moves {
		request.Topics = append(request.Topics, kmsg.AlterPartitionAssignmentsRequestTopic{
			Topic: m.Topic, Partitions: []kmsg.AlterPartitionAssignmentsRequestTopicPartition{{Partition: m.Partition, Replicas: m.Replicas}},
		})
	}
	answer, err := kafkaclient.Send[*kmsg.AlterPartitionAssignmentsResponse](ctx, c.Client, request)
	if err != nil {
		return err
	}
	err = kafkaclient.RefusalOf(answer.ErrorCode, answer.ErrorMessage)
	for _, t := range answer.Topics {
		for _, p := range t.Partitions {
			err = cmp.Or(err, kafkaclient.RefusalOf(p.ErrorCode, p.ErrorMessage))
		}
	}
	return err
}

// Elect gives each of some partitions a leader, whether or not that was in sync.
func (c *Client) Elect(ctx context.Context, partitions map[string][]int32) error {
	const unclean = 1
	request := &kmsg.ElectLeadersRequest{ElectionType: unclean, TimeoutMillis: kafkaclient.BrokerTimeoutMillis}
	for name, numbers := range partitions {
		request.Topics = append(request.Topics, kmsg.ElectLeadersRequestTopic{Topic: name, Partitions: numbers})
	}
	answer, err := kafkaclient.Send[*kmsg.ElectLeadersResponse](ctx, c.Client, request)
	if err != nil {
		return err
	}
	err = kafkaclient.RefusalOf(answer.ErrorCode, nil)
	for _, t := range answer.Topics {
		for _, p := range t.Partitions {
			if p.ErrorCode != kerr.ElectionNotNeeded.Code {
				err = cmp.Or(err, kafkaclient.RefusalOf(p.ErrorCode, p.ErrorMessage))
			}
		}
	}
	return err
}

// Unregister makes the cluster forget a broker. Kafka does not check that it is empty.
func (c *Client) Unregister(ctx context.Context, broker int32) error {
	answer, err := kafkaclient.Send[*kmsg.UnregisterBrokerResponse](ctx, c.Client, &kmsg.UnregisterBrokerRequest{BrokerID: broker})
	if err != nil {
		return err
	}
	return kafkaclient.RefusalOf(answer.ErrorCode, answer.ErrorMessage)
}

// Raise sets the metadata version, for good.
func (c *Client) Raise(ctx context.Context, level planner.MetadataVersion) error {
	const upgrade = 1
	answer, err := kafkaclient.Send[*kmsg.UpdateFeaturesResponse](ctx, c.Client, &kmsg.UpdateFeaturesRequest{
		TimeoutMillis: kafkaclient.BrokerTimeoutMillis, FeatureUpdates: []kmsg.UpdateFeaturesRequestFeatureUpdate{{Feature: metadataVersion, MaxVersionLevel: int16(level), UpgradeType: upgrade}},
	})
	if err != nil {
		return err
	}
	return kafkaclient.RefusalOf(answer.ErrorCode, answer.ErrorMessage)
}
