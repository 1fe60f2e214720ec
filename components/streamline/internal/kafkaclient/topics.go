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

// ReadTopics returns the partitions and settings of the named topics, in at most two requests. A topic that does not
// exist is absent from the result, and has a nil entry in the Refusals.
func (c *Client) ReadTopics(ctx context.Context, names []string) (map[string]*topics.Topic, Refusals, error) {
	metadataRequest := &kmsg.MetadataRequest{}
	for _, name := range names {
		metadataRequest.Topics = append(metadataRequest.Topics, kmsg.MetadataRequestTopic{Topic: &name})
	}
	metadata, err := c.Metadata(ctx, metadataRequest)
	if err != nil {
		return nil, nil, err
	}

	found := map[string]*topics.Topic{}
	refusals := newRefusals(names)
	configsRequest := &kmsg.DescribeConfigsRequest{}
	for _, topic := range metadata.Topics {
		name := ptr.Deref(topic.Topic, "")
		switch topic.ErrorCode {
		case kerr.UnknownTopicOrPartition.Code:
			refusals[name] = nil
		case 0: // The topic counts as refused until its settings have arrived too.
			found[name] = TopicFromMetadata(topic)
			found[name].ID = formatTopicID(topic.TopicID)
			configsRequest.Resources = append(configsRequest.Resources,
				kmsg.DescribeConfigsRequestResource{ResourceType: kmsg.ConfigResourceTypeTopic, ResourceName: name})
		default:
			refusals.record(name, topic.ErrorCode, nil)
		}
	}
	if len(found) == 0 {
		return found, refusals, nil
	}

	configs, err := Send[*kmsg.DescribeConfigsResponse](ctx, c, configsRequest)
	if err != nil {
		return nil, nil, err
	}
	for _, resource := range configs.Resources {
		topic := found[resource.ResourceName]
		if topic == nil {
			continue
		}
		refusals.record(resource.ResourceName, resource.ErrorCode, resource.ErrorMessage)
		for _, setting := range resource.Configs {
			topic.Settings[setting.Name] = ptr.Deref(setting.Value, "")
		}
	}
	return found, refusals, nil
}

// CountPartitions returns the number of partitions of every topic, by name.
func (c *Client) CountPartitions(ctx context.Context) (map[string]int32, error) {
	metadata, err := c.Metadata(ctx, &kmsg.MetadataRequest{})
	if err != nil {
		return nil, err
	}
	counts := map[string]int32{}
	for _, topic := range metadata.Topics {
		counts[ptr.Deref(topic.Topic, "")] = int32(len(topic.Partitions))
	}
	return counts, nil
}

// formatTopicID writes an ID as Kafka's tools do. It returns "" for the zero ID of a broker that has no topic IDs.
func formatTopicID(id [16]byte) string {
	if id == [16]byte{} {
		return ""
	}
	return base64.RawURLEncoding.EncodeToString(id[:])
}

// TopicFromMetadata returns a topic with its partitions, sorted by number, and no settings.
func TopicFromMetadata(metadata kmsg.MetadataResponseTopic) *topics.Topic {
	topic := &topics.Topic{Settings: map[string]string{}}
	for _, p := range metadata.Partitions {
		topic.Partitions = append(topic.Partitions, streamlinev1.PartitionAssignment{
			Partition: p.Partition,
			Leader:    p.Leader,
			Replicas:  p.Replicas,
			ISR:       slices.Sorted(slices.Values(p.ISR)),
		})
	}
	slices.SortFunc(topic.Partitions, func(a, b streamlinev1.PartitionAssignment) int {
		return cmp.Compare(a.Partition, b.Partition)
	})
	return topic
}

// sendChange sends a request that changes the resources named in changes, unless there are none. readResults copies the
// result for each resource from the response into the Refusals.
func sendChange[R kmsg.Response, T any](
	ctx context.Context, c *Client, changes map[string]T, request kmsg.Request, readResults func(R, Refusals),
) (Refusals, error) {
	if len(changes) == 0 {
		return nil, nil
	}
	response, err := Send[R](ctx, c, request)
	if err != nil {
		return nil, err
	}
	refusals := newRefusals(slices.Collect(maps.Keys(changes)))
	readResults(response, refusals)
	return refusals, nil
}

// CreateTopics creates topics, by name.
func (c *Client) CreateTopics(ctx context.Context, creations map[string]topics.Creation) (Refusals, error) {
	request := &kmsg.CreateTopicsRequest{TimeoutMillis: BrokerTimeoutMillis}
	for name, creation := range creations {
		topic := kmsg.CreateTopicsRequestTopic{
			Topic:             name,
			NumPartitions:     creation.Partitions,
			ReplicationFactor: int16(creation.Factor),
		}
		for key, value := range creation.Settings {
			topic.Configs = append(topic.Configs, kmsg.CreateTopicsRequestTopicConfig{Name: key, Value: &value})
		}
		request.Topics = append(request.Topics, topic)
	}
	return sendChange(ctx, c, creations, request, func(response *kmsg.CreateTopicsResponse, refusals Refusals) {
		for _, result := range response.Topics {
			refusals.record(result.Topic, result.ErrorCode, result.ErrorMessage)
		}
	})
}

// CreatePartitions grows each topic to the given total number of partitions.
func (c *Client) CreatePartitions(ctx context.Context, counts map[string]int32) (Refusals, error) {
	request := &kmsg.CreatePartitionsRequest{TimeoutMillis: BrokerTimeoutMillis}
	for name, count := range counts {
		request.Topics = append(request.Topics, kmsg.CreatePartitionsRequestTopic{Topic: name, Count: count})
	}
	return sendChange(ctx, c, counts, request, func(response *kmsg.CreatePartitionsResponse, refusals Refusals) {
		for _, result := range response.Topics {
			refusals.record(result.Topic, result.ErrorCode, result.ErrorMessage)
		}
	})
}

// AlterTopicConfigs is AlterConfigs for topics.
func (c *Client) AlterTopicConfigs(ctx context.Context, settings map[string]map[string]string) (Refusals, error) {
	return c.AlterConfigs(ctx, kmsg.ConfigResourceTypeTopic, settings)
}

// AlterConfigs changes the given settings of each named resource, and leaves its other settings alone. The value
// topics.Unset deletes a setting.
func (c *Client) AlterConfigs(
	ctx context.Context, resourceType kmsg.ConfigResourceType, settings map[string]map[string]string,
) (Refusals, error) {
	request := &kmsg.IncrementalAlterConfigsRequest{}
	for name, values := range settings {
		resource := kmsg.IncrementalAlterConfigsRequestResource{ResourceType: resourceType, ResourceName: name}
		for key, value := range values {
			config := kmsg.IncrementalAlterConfigsRequestResourceConfig{Name: key}
			if value == topics.Unset {
				config.Op = kmsg.IncrementalAlterConfigOpDelete
			} else {
				config.Op = kmsg.IncrementalAlterConfigOpSet
				config.Value = &value
			}
			resource.Configs = append(resource.Configs, config)
		}
		request.Resources = append(request.Resources, resource)
	}
	readResults := func(response *kmsg.IncrementalAlterConfigsResponse, refusals Refusals) {
		for _, result := range response.Resources {
			refusals.record(result.ResourceName, result.ErrorCode, result.ErrorMessage)
		}
	}
	return sendChange(ctx, c, settings, request, readResults)
}

// DeleteTopics deletes topics with all their records.
func (c *Client) DeleteTopics(ctx context.Context, names map[string]bool) (Refusals, error) {
	request := &kmsg.DeleteTopicsRequest{TimeoutMillis: BrokerTimeoutMillis}
	for name := range names {
		// Old versions of the request send TopicNames, and new versions send Topics.
		request.TopicNames = append(request.TopicNames, name)
		request.Topics = append(request.Topics, kmsg.DeleteTopicsRequestTopic{Topic: &name})
	}
	return sendChange(ctx, c, names, request, func(response *kmsg.DeleteTopicsResponse, refusals Refusals) {
		for _, result := range response.Topics {
			refusals.record(ptr.Deref(result.Topic, ""), result.ErrorCode, result.ErrorMessage)
		}
	})
}
