package kafkaclient

import (
	"cmp"
	"context"
	"encoding/base64"
	"maps"
	"slices"

	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kmsg"
	"k8s.io/utils/ptr"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/topics"
)

// BrokerTimeoutMillis is how long the broker may take over a change, in milliseconds.
const BrokerTimeoutMillis = 20_000

// Read returns those of the topics that exist, in two requests.
func (c *Client) Read(ctx context.Context, names []string) (map[string]*topics.Topic, Refusals, error) {
	found, refusals := map[string]*topics.Topic{}, expect(names...)
	layouts, settings := &kmsg.MetadataRequest{}, &kmsg.DescribeConfigsRequest{}
	for _, name := range names {
		layouts.Topics = append(layouts.Topics, kmsg.MetadataRequestTopic{Topic: &name})
	}
	answer, err := c.Metadata(ctx, layouts)
	if err != nil {
		return nil, nil, err
	}
	for _, t := range answer.Topics {
		name := ptr.Deref(t.Topic, "")
		switch t.ErrorCode {
		case kerr.UnknownTopicOrPartition.Code:
			refusals[name] = nil
		case 0: // Its settings are still to come.
			if found[name] = LayoutOf(t); t.TopicID != [16]byte{} {
				found[name].ID = base64.RawURLEncoding.EncodeToString(t.TopicID[:]) // Kafka's tools write it so.
			}
			settings.Resources = append(settings.Resources, kmsg.DescribeConfigsRequestResource{ResourceType: kmsg.ConfigResourceTypeTopic, ResourceName: name})
		default:
			refusals.note(name, t.ErrorCode, nil)
		}
	}
	if len(found) == 0 {
		return found, refusals, nil
	}
	described, err := Send[*kmsg.DescribeConfigsResponse](ctx, c, settings)
	if err != nil {
		return nil, nil, err
	}
	for _, resource := range described.Resources {
		if topic := found[resource.ResourceName]; topic != nil {
			refusals.note(resource.ResourceName, resource.ErrorCode, resource.ErrorMessage)
			for _, setting := range resource.Configs {
				topic.Settings[setting.Name] = ptr.Deref(setting.Value, "")
			}
		}
	}
	return found, refusals, nil
}

func LayoutOf(t kmsg.MetadataResponseTopic) *topics.Topic {
	topic := &topics.Topic{Settings: map[string]string{}}
	for _, p := range t.Partitions {
		topic.Partitions = append(topic.Partitions, streamlinev1.PartitionAssignment{Partition: p.Partition, Leader: p.Leader, Replicas: p.Replicas, ISR: slices.Sorted(slices.Values(p.ISR))})
	}
	slices.SortFunc(topic.Partitions, func(a, b streamlinev1.PartitionAssignment) int { return cmp.Compare(a.Partition, b.Partition) })
	return topic
}

// Create asks for new topics.
func (c *Client) Create(ctx context.Context, all map[string]topics.Creation) (Refusals, error) {
	request := &kmsg.CreateTopicsRequest{TimeoutMillis: BrokerTimeoutMillis}
	for name, how := range all {
		topic := kmsg.CreateTopicsRequestTopic{Topic: name, NumPartitions: how.Partitions, ReplicationFactor: int16(how.Factor)}
		for key, value := range how.Settings {
			topic.Configs = append(topic.Configs, kmsg.CreateTopicsRequestTopicConfig{Name: key, Value: &value})
		}
		request.Topics = append(request.Topics, topic)
	}
	return change(ctx, c, all, request, func(answer *kmsg.CreateTopicsResponse, refusals Refusals) {
		for _, t := range answer.Topics {
			refusals.note(t.Topic, t.ErrorCode, t.ErrorMessage)
		}
	})
}

// change sends a request about some topics, unless there are none.
func change[R kmsg.Response, T any](ctx context.Context, c *Client, about map[string]T, request kmsg.Request, read func(R, Refusals)) (Refusals, error) {
	if len(about) == 0 {
		return nil, nil
	}
	answer, err := Send[R](ctx, c, request)
	if err != nil {
		return nil, err
	}
	refusals := expect(slices.Collect(maps.Keys(about))...)
	read(answer, refusals)
	return refusals, nil
}

// Grow asks for topics to have more partitions.
func (c *Client) Grow(ctx context.Context, counts map[string]int32) (Refusals, error) {
	request := &kmsg.CreatePartitionsRequest{TimeoutMillis: BrokerTimeoutMillis}
	for name, count := range counts {
		request.Topics = append(request.Topics, kmsg.CreatePartitionsRequestTopic{Topic: name, Count: count})
	}
	return change(ctx, c, counts, request, func(answer *kmsg.CreatePartitionsResponse, refusals Refusals) {
		for _, t := range answer.Topics {
			refusals.note(t.Topic, t.ErrorCode, t.ErrorMessage)
		}
	})
}

// Configure asks for some settings of topics to change.
func (c *Client) Configure(ctx context.Context, settings map[string]map[string]string) (Refusals, error) {
	return c.AlterConfigs(ctx, kmsg.ConfigResourceTypeTopic, settings)
}

func (c *Client) AlterConfigs(ctx context.Context, kind kmsg.ConfigResourceType, settings map[string]map[string]string) (Refusals, error) {
	request := &kmsg.IncrementalAlterConfigsRequest{}
	for name, own := range settings {
		resource := kmsg.IncrementalAlterConfigsRequestResource{ResourceType: kind, ResourceName: name}
		for key, value := range own {
			setting := kmsg.IncrementalAlterConfigsRequestResourceConfig{Name: key, Op: kmsg.IncrementalAlterConfigOpSet, Value: &value}
			if value == topics.Unset {
				setting.Op, setting.Value = kmsg.IncrementalAlterConfigOpDelete, nil
			}
			resource.Configs = append(resource.Configs, setting)
		}
		request.Resources = append(request.Resources, resource)
	}
	return change(ctx, c, settings, request, func(answer *kmsg.IncrementalAlterConfigsResponse, refusals Refusals) {
		for _, t := range answer.Resources {
			refusals.note(t.ResourceName, t.ErrorCode, t.ErrorMessage)
		}
	})
}

// Delete asks for topics and their records to go.
func (c *Client) Delete(ctx context.Context, names map[string]bool) (Refusals, error) {
	request := &kmsg.DeleteTopicsRequest{TimeoutMillis: BrokerTimeoutMillis}
	for name := range names {
		request.TopicNames, request.Topics = append(request.TopicNames, name), append(request.Topics, kmsg.DeleteTopicsRequestTopic{Topic: &name})
	}
	return change(ctx, c, names, request, func(answer *kmsg.DeleteTopicsResponse, refusals Refusals) {
		for _, t := range answer.Topics {
			refusals.note(ptr.Deref(t.Topic, ""), t.ErrorCode, t.ErrorMessage)
		}
	})
}
