package clusteradmin

import (
	"cmp"
	"context"
	"fmt"
	"maps"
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

// These are the names of Kafka's settings.
const (
	throttledLeadersKey   = "leader.replication.throttled.replicas"
	throttledFollowersKey = "follower.replication.throttled.replicas"
	leaderRateKey         = "leader.replication.throttled.rate"
	followerRateKey       = "follower.replication.throttled.rate"
	uncleanElectionKey    = "unclean.leader.election.enable"
)

// clusterDefault is the name of the broker resource whose settings apply to all brokers.
const clusterDefault = ""

// Kingpost stores two notes among a topic's throttled replicas, so that a later controller can clean up after a move.
// Each note looks like the "partition:broker" of a replica that no topic has.
const (
	// ownThrottleMarker says that Kingpost set the throttle.
	ownThrottleMarker = "999999:999999"
	// restoreNotePrefix is followed by the min.insync.replicas that the topic had before Kingpost lowered it. Zero
	// stands for the cluster's default.
	restoreNotePrefix = "999998:"
)

func restoreNote(minInSync int) string { return restoreNotePrefix + strconv.Itoa(minInSync) }

// SetThrottleRate limits the bytes per second that each broker sends and receives for moves. Zero removes the limit.
func (c *Client) SetThrottleRate(ctx context.Context, bytesPerSecond int64) error {
	value := topics.Unset
	if bytesPerSecond > 0 {
		value = fmt.Sprint(bytesPerSecond)
	}
	return c.setClusterDefaults(ctx, map[string]string{leaderRateKey: value, followerRateKey: value})
}

// SetThrottledReplicas sets the replicas that the throttle rate applies to, by topic. It also removes the throttle from
// the topics in unthrottle.
func (c *Client) SetThrottledReplicas(
	ctx context.Context, state *planner.ClusterState,
	throttles map[string]planner.ThrottledReplicas, unthrottle []string,
) error {
	settings := map[string]map[string]string{}
	for name, replicas := range throttles {
		leaders := strings.Join(replicas.Leaders, ",") + "," + ownThrottleMarker
		followers := strings.Join(replicas.Followers, ",") + "," + ownThrottleMarker
		if toRestore := state.Topic(name).MinInSyncToRestore; toRestore != nil {
			leaders += "," + restoreNote(*toRestore)
		}
		settings[name] = map[string]string{throttledLeadersKey: leaders, throttledFollowersKey: followers}
	}
	for _, name := range unthrottle {
		settings[name] = map[string]string{throttledLeadersKey: topics.Unset, throttledFollowersKey: topics.Unset}
	}
	return c.setConfigs(ctx, kmsg.ConfigResourceTypeTopic, settings)
}

// SetDefaultMinInSync sets the cluster's default min.insync.replicas.
func (c *Client) SetDefaultMinInSync(ctx context.Context, minInSync int) error {
	return c.setClusterDefaults(ctx, map[string]string{topics.MinInSync: strconv.Itoa(minInSync)})
}

// SetTopicMinInSync sets min.insync.replicas, by topic.
func (c *Client) SetTopicMinInSync(ctx context.Context, byTopic map[string]int) error {
	settings := map[string]map[string]string{}
	for name, minInSync := range byTopic {
		settings[name] = map[string]string{topics.MinInSync: strconv.Itoa(minInSync)}
	}
	return c.setConfigs(ctx, kmsg.ConfigResourceTypeTopic, settings)
}

// LowerMinInSync sets min.insync.replicas, by topic, for the duration of a move. The same write stores the old value on
// the topic, so that even a later controller can restore it.
func (c *Client) LowerMinInSync(ctx context.Context, state *planner.ClusterState, byTopic map[string]int) error {
	changes := map[string][]configChange{}
	for name, minInSync := range byTopic {
		changes[name] = []configChange{setMinInSync(minInSync)}
		topic := state.Topic(name)
		if topic.MinInSyncToRestore == nil && !topic.ThrottlesAllLeaders {
			changes[name] = append(changes[name], configChange{
				Name:  throttledLeadersKey,
				Op:    kmsg.IncrementalAlterConfigOpAppend,
				Value: new(restoreNote(topic.OwnMinInSync)),
			})
		}
	}
	return c.alterTopics(ctx, changes)
}

// RestoreMinInSync undoes LowerMinInSync for the named topics.
func (c *Client) RestoreMinInSync(ctx context.Context, state *planner.ClusterState, names []string) error {
	changes := map[string][]configChange{}
	for _, name := range names {
		original := *state.Topic(name).MinInSyncToRestore
		restore := configChange{Name: topics.MinInSync, Op: kmsg.IncrementalAlterConfigOpDelete}
		if original > 0 {
			restore = setMinInSync(original)
		}
		removeNote := configChange{
			Name:  throttledLeadersKey,
			Op:    kmsg.IncrementalAlterConfigOpSubtract,
			Value: new(restoreNote(original)),
		}
		changes[name] = []configChange{restore, removeNote}
	}
	return c.alterTopics(ctx, changes)
}

func (c *Client) setClusterDefaults(ctx context.Context, settings map[string]string) error {
	return c.setConfigs(ctx, kmsg.ConfigResourceTypeBroker, map[string]map[string]string{clusterDefault: settings})
}

// setConfigs is AlterConfigs, except that it fails if Kafka refuses any of the resources.
func (c *Client) setConfigs(
	ctx context.Context, resourceType kmsg.ConfigResourceType, settings map[string]map[string]string,
) error {
	refusals, err := c.AlterConfigs(ctx, resourceType, settings)
	if err != nil {
		return err
	}
	return cmp.Or(slices.Collect(maps.Values(refusals))...)
}

type configChange = kmsg.IncrementalAlterConfigsRequestResourceConfig

func setMinInSync(value int) configChange {
	return configChange{Name: topics.MinInSync, Op: kmsg.IncrementalAlterConfigOpSet, Value: new(strconv.Itoa(value))}
}

// alterTopics sends changes by topic. Unlike setConfigs, it can add an entry to a list and remove an entry from it.
func (c *Client) alterTopics(ctx context.Context, changes map[string][]configChange) error {
	request := &kmsg.IncrementalAlterConfigsRequest{}
	for name, configs := range changes {
		request.Resources = append(request.Resources, kmsg.IncrementalAlterConfigsRequestResource{
			ResourceType: kmsg.ConfigResourceTypeTopic,
			ResourceName: name,
			Configs:      configs,
		})
	}
	response, err := kafkaclient.Send[*kmsg.IncrementalAlterConfigsResponse](ctx, c.Client, request)
	if err != nil {
		return err
	}
	for _, result := range response.Resources {
		err = cmp.Or(err, kafkaclient.RefusalOf(result.ErrorCode, result.ErrorMessage))
	}
	return err
}

// readConfigs fills in the cluster's default min.insync.replicas, and the settings of each topic in the state.
func (c *Client) readConfigs(ctx context.Context, state *planner.ClusterState) error {
	request := &kmsg.DescribeConfigsRequest{Resources: []kmsg.DescribeConfigsRequestResource{{
		ResourceType: kmsg.ConfigResourceTypeBroker,
		ResourceName: clusterDefault,
		ConfigNames:  []string{topics.MinInSync},
	}}}
	topicKeys := []string{topics.MinInSync, throttledLeadersKey, throttledFollowersKey, uncleanElectionKey}
	for _, topic := range state.Topics {
		request.Resources = append(request.Resources, kmsg.DescribeConfigsRequestResource{
			ResourceType: kmsg.ConfigResourceTypeTopic,
			ResourceName: topic.Name,
			ConfigNames:  topicKeys,
		})
	}
	response, err := kafkaclient.Send[*kmsg.DescribeConfigsResponse](ctx, c.Client, request)
	if err != nil {
		return err
	}
	for _, resource := range response.Resources {
		// An unknown topic was deleted after it was listed, which is no reason to fail.
		if resource.ErrorCode != 0 && resource.ErrorCode != kerr.UnknownTopicOrPartition.Code {
			return kafkaclient.RefusalOf(resource.ErrorCode, resource.ErrorMessage)
		}
		topic := state.Topic(resource.ResourceName)
		for _, config := range resource.Configs {
			if topic == nil { // The only resource that is not a topic is the cluster's default.
				state.MinInSync, _ = strconv.Atoi(ptr.Deref(config.Value, ""))
			} else {
				decodeTopicConfig(topic, config)
			}
		}
	}
	return nil
}

func decodeTopicConfig(topic *planner.Topic, config kmsg.DescribeConfigsResponseResourceConfig) {
	value := ptr.Deref(config.Value, "")
	switch config.Name {
	case topics.MinInSync:
		topic.MinInSync, _ = strconv.Atoi(value)
		if config.Source == kmsg.ConfigSourceDynamicTopicConfig {
			topic.OwnMinInSync = topic.MinInSync
		}
	case uncleanElectionKey:
		topic.UncleanElection = strings.EqualFold(value, "true")
	default: // The other two settings are the lists of throttled replicas.
		if config.Name == throttledLeadersKey && value == "*" {
			topic.ThrottlesAllLeaders = true
		}
		decodeThrottledReplicas(topic, strings.Split(value, ","))
	}
}

// decodeThrottledReplicas reads who set one list of throttled replicas, and the note of LowerMinInSync if it is there.
func decodeThrottledReplicas(topic *planner.Topic, entries []string) {
	owner := planner.NotThrottled
	for _, entry := range entries {
		if digits, isNote := strings.CutPrefix(entry, restoreNotePrefix); isNote {
			original, _ := strconv.Atoi(digits)
			topic.MinInSyncToRestore = &original
		} else if entry != "" {
			owner = planner.ThrottledByOthers
		}
	}
	if slices.Contains(entries, ownThrottleMarker) {
		owner = planner.ThrottledByKingpost
	}
	topic.ThrottleOwner = max(topic.ThrottleOwner, owner)
}
