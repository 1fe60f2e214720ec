package sidecar

import (
	"encoding/json"
	"path"
	"slices"
	"strings"

	"github.com/twmb/franz-go/pkg/kmsg"

	"kingpost.io/kingpost/components/streamline/internal/access"
	"kingpost.io/kingpost/components/streamline/internal/engine/streamline/volume"
	"kingpost.io/kingpost/pkg/kafkawire"
)

// autoCreateFlagVersion is the first version of Metadata with which a client can opt out of creating missing topics.
const autoCreateFlagVersion = 4

// lockTopicsForUse locks topics for a request that creates the topics if they are missing. It reports whether the
// request may create any, in which case the lock is exclusive.
//
// The broker creates a topic by opening its segments, even if it already has them open. That cuts off any entry that is
// being written at the time, so no other request may use the topic meanwhile.
func (c *connection) lockTopicsForUse(names ...string) (unlock func(), mayCreate bool) {
	unlock = c.topicLocks.lockShared(names...)
	if !c.policy.AutoCreateTopics || !slices.ContainsFunc(names, c.isTopicMissing) {
		return unlock, false
	}
	unlock()
	return c.topicLocks.lockExclusive(names...), true
}

func (c *connection) isTopicMissing(name string) bool {
	return !c.disk.Exists(path.Join(volume.TopicsFolder, name, volume.MetadataFile))
}

// metadata enforces the policy on creating topics, and adds the report about the volume if the controller asks for it.
func (c *connection) metadata(request *kmsg.MetadataRequest) (kmsg.Response, error) {
	if !c.policy.AutoCreateTopics {
		// The broker creates a missing topic whenever the request allows it, whatever its own settings and ACLs say.
		request.Version = max(request.Version, autoCreateFlagVersion)
		request.AllowAutoTopicCreation = false
	}
	var names []string
	for _, topic := range request.Topics {
		if topic.Topic != nil {
			names = append(names, *topic.Topic)
		}
	}
	unlock := func() {}
	mayCreate := false
	if request.AllowAutoTopicCreation || request.Version < autoCreateFlagVersion {
		unlock, mayCreate = c.lockTopicsForUse(names...)
	}
	response, err := kafkawire.RoundTrip[*kmsg.MetadataResponse](&c.upstream, request)
	unlock()
	if err != nil {
		return nil, err
	}
	if mayCreate {
		if err := c.disk.syncFolder(volume.TopicsFolder); err != nil {
			return nil, err
		}
	}
	if slices.Equal(names, []string{kafkawire.ReportTopic}) && c.mayReadReport() {
		response.UnknownTags.Set(kafkawire.ReportTag, c.volumeReport())
	}
	return response, nil
}

func (c *connection) mayReadReport() bool {
	return !c.policy.Authentication || c.login.user.Name == access.AdminUser
}

func (c *connection) volumeReport() []byte {
	history, err := c.disk.ReadHistory()
	if err != nil {
		c.log.Error("Cannot read the volume's history", "error", err)
	}
	encoded, _ := json.Marshal(volume.Report{ // This cannot fail, because the history was read from JSON.
		History: history,
		Full:    !c.disk.hasRoom(maxBrokerRequestBytes),
		Failure: c.disk.recentFailure(),
	})
	return encoded
}

func (c *connection) createTopics(body kmsg.Request) (kmsg.Response, error) {
	request, _ := body.(*kmsg.CreateTopicsRequest)
	var names []string
	for i, topic := range request.Topics {
		names = append(names, topic.Topic)
		request.Topics[i].Configs = withoutCompaction(topic.Configs)
	}
	return c.changeTopics(request, names)
}

type topicConfig = kmsg.CreateTopicsRequestTopicConfig

// withoutCompaction postpones the compaction of a compacted topic for ever. See volume.EndlessCompactionLag.
func withoutCompaction(configs []topicConfig) []topicConfig {
	const lagKey = "min.compaction.lag.ms"
	isCompacted := slices.ContainsFunc(configs, func(config topicConfig) bool {
		return config.Name == "cleanup.policy" && config.Value != nil && strings.Contains(*config.Value, "compact")
	})
	if !isCompacted {
		return configs
	}
	configs = slices.DeleteFunc(configs, func(config topicConfig) bool { return config.Name == lagKey })
	return append(configs, topicConfig{Name: lagKey, Value: new(volume.EndlessCompactionLag)})
}

func (c *connection) deleteTopics(body kmsg.Request) (kmsg.Response, error) {
	request, _ := body.(*kmsg.DeleteTopicsRequest)
	names := slices.Clone(request.TopicNames)
	for _, topic := range request.Topics {
		if topic.Topic != nil {
			names = append(names, *topic.Topic)
		}
	}
	return c.changeTopics(request, names)
}

// changeTopics passes on a request that creates or deletes the named topics, and responds when that change is on the
// disk. The broker syncs a topic's own files, but not the folder that lists all topics.
func (c *connection) changeTopics(request kmsg.Request, names []string) (kmsg.Response, error) {
	unlock := c.topicLocks.lockExclusive(names...)
	response, err := kafkawire.RoundTrip[kmsg.Response](&c.upstream, request)
	c.disk.forgetTopics(names)
	unlock()
	if err != nil {
		return nil, err
	}
	if err := c.disk.syncFolder(volume.TopicsFolder); err != nil {
		return nil, err
	}
	return response, nil
}
