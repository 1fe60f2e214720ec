package admin

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kmsg"
	"k8s.io/utils/ptr"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/topics"
)

// brokerPatience is how long the broker may take over a change, in milliseconds.
const brokerPatience = 20_000

var errNoEntry = errors.New("the broker's answer leaves it out")

// Refusals holds, for each topic of a request, why the broker did not act on it. It is nil where it claims to have.
type Refusals map[string]error

// expect is for an answer that has to mention each name: the Streamline broker refuses by saying nothing.
func expect(names ...string) Refusals {
	r := Refusals{}
	for _, name := range names {
		r[name] = errNoEntry
	}
	return r
}

func (r Refusals) note(name string, code int16, message *string) {
	if r[name] = kerr.ErrorForCode(code); r[name] != nil && ptr.Deref(message, "") != "" {
		r[name] = fmt.Errorf("%s: %.300s", kerr.TypedErrorForCode(code).Message, *message)
	}
}

// Read returns those of the topics that exist, in two requests.
func (c *Client) Read(ctx context.Context, names []string) (map[string]*topics.Topic, Refusals, error) {
	found, refusals := map[string]*topics.Topic{}, expect(names...)
	layouts, settings := &kmsg.MetadataRequest{}, &kmsg.DescribeConfigsRequest{}
	for _, name := range names {
		layouts.Topics = append(layouts.Topics, kmsg.MetadataRequestTopic{Topic: &name})
	}
	answer, err := c.metadata(ctx, layouts)
	if err != nil {
		return nil, nil, err
	}
	for _, t := range answer.Topics {
		name := ptr.Deref(t.Topic, "")
		switch t.ErrorCode {
		case kerr.UnknownTopicOrPartition.Code:
			refusals[name] = nil
		case 0: // Its settings are still to come.
			found[name] = layoutOf(t)
			settings.Resources = append(settings.Resources, kmsg.DescribeConfigsRequestResource{ResourceType: kmsg.ConfigResourceTypeTopic, ResourceName: name})
		default:
			refusals.note(name, t.ErrorCode, nil)
		}
	}
	if len(found) == 0 {
		return found, refusals, nil
	}
	described, err := ask[*kmsg.DescribeConfigsResponse](ctx, c, settings)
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

func layoutOf(t kmsg.MetadataResponseTopic) *topics.Topic {
	topic := &topics.Topic{Settings: map[string]string{}}
	for _, p := range t.Partitions {
		topic.Partitions = append(topic.Partitions, streamlinev1.PartitionAssignment{Partition: p.Partition, Leader: p.Leader, Replicas: p.Replicas, ISR: p.ISR})
	}
	slices.SortFunc(topic.Partitions, func(a, b streamlinev1.PartitionAssignment) int { return cmp.Compare(a.Partition, b.Partition) })
	return topic
}

// Create asks for a new topic.
func (c *Client) Create(ctx context.Context, name string, how topics.Creation) (Refusals, error) {
	topic := kmsg.CreateTopicsRequestTopic{Topic: name, NumPartitions: how.Partitions, ReplicationFactor: int16(how.Factor)}
	for key, value := range how.Settings {
		topic.Configs = append(topic.Configs, kmsg.CreateTopicsRequestTopicConfig{Name: key, Value: &value})
	}
	answer, err := ask[*kmsg.CreateTopicsResponse](ctx, c, &kmsg.CreateTopicsRequest{Topics: []kmsg.CreateTopicsRequestTopic{topic}, TimeoutMillis: brokerPatience})
	if err != nil {
		return nil, err
	}
	refusals := expect(name)
	for _, t := range answer.Topics {
		refusals.note(t.Topic, t.ErrorCode, t.ErrorMessage)
	}
	return refusals, nil
}

// Grow asks for a topic to have more partitions.
func (c *Client) Grow(ctx context.Context, name string, count int32) (Refusals, error) {
	answer, err := ask[*kmsg.CreatePartitionsResponse](ctx, c, &kmsg.CreatePartitionsRequest{
		Topics: []kmsg.CreatePartitionsRequestTopic{{Topic: name, Count: count}}, TimeoutMillis: brokerPatience,
	})
	if err != nil {
		return nil, err
	}
	refusals := expect(name)
	for _, t := range answer.Topics {
		refusals.note(t.Topic, t.ErrorCode, t.ErrorMessage)
	}
	return refusals, nil
}

// Configure asks for some of a topic's settings to change.
func (c *Client) Configure(ctx context.Context, name string, settings map[string]string) (Refusals, error) {
	topic := kmsg.IncrementalAlterConfigsRequestResource{ResourceType: kmsg.ConfigResourceTypeTopic, ResourceName: name}
	for key, value := range settings {
		topic.Configs = append(topic.Configs, kmsg.IncrementalAlterConfigsRequestResourceConfig{Name: key, Op: kmsg.IncrementalAlterConfigOpSet, Value: &value})
	}
	answer, err := ask[*kmsg.IncrementalAlterConfigsResponse](ctx, c, &kmsg.IncrementalAlterConfigsRequest{Resources: []kmsg.IncrementalAlterConfigsRequestResource{topic}})
	if err != nil {
		return nil, err
	}
	refusals := expect(name)
	for _, t := range answer.Resources {
		refusals.note(t.ResourceName, t.ErrorCode, t.ErrorMessage)
	}
	return refusals, nil
}

// Delete asks for a topic and its records to go.
func (c *Client) Delete(ctx context.Context, name string) (Refusals, error) {
	answer, err := ask[*kmsg.DeleteTopicsResponse](ctx, c, &kmsg.DeleteTopicsRequest{
		TopicNames: []string{name}, Topics: []kmsg.DeleteTopicsRequestTopic{{Topic: &name}}, TimeoutMillis: brokerPatience,
	})
	if err != nil {
		return nil, err
	}
	refusals := expect(name)
	for _, t := range answer.Topics {
		refusals.note(ptr.Deref(t.Topic, ""), t.ErrorCode, t.ErrorMessage)
	}
	return refusals, nil
}
