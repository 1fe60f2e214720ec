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

// useTopics locks topics for a request that creates those that are missing, and reports whether it may create any.
//
// The broker creates a topic by opening its segments, even if it has them open already, and then cuts off an entry
// that is just being written. So nothing else may use a topic meanwhile.
func (c *session) useTopics(names ...string) (unlock func(), creates bool) {
	unlock = c.topics.share(names...)
	missing := func(name string) bool { return !c.disk.Has(path.Join(volume.TopicsFolder, name, volume.MetadataFile)) }
	if !c.policy.AutoCreateTopics || !slices.ContainsFunc(names, missing) {
		return unlock, false
	}
	unlock()
	return c.topics.own(names...), true
}

func (c *session) metadata(request *kmsg.MetadataRequest) (kmsg.Response, error) {
	if !c.policy.AutoCreateTopics {
		// The broker creates what is asked for, whatever its settings and ACLs. Before version 4, asking is implied.
		request.Version, request.AllowAutoTopicCreation = max(request.Version, 4), false
	}
	var names []string
	for _, topic := range request.Topics {
		if topic.Topic != nil {
			names = append(names, *topic.Topic)
		}
	}
	unlock, creates := func() {}, false
	if request.AllowAutoTopicCreation || request.Version < 4 {
		unlock, creates = c.useTopics(names...)
	}
	answer, err := kafkawire.Ask[*kmsg.MetadataResponse](&c.upstream, request)
	if unlock(); err == nil && creates {
		err = c.disk.awaitFolder(volume.TopicsFolder)
	}
	if err != nil {
		return nil, err
	}
	if slices.Equal(names, []string{kafkawire.ReportTopic}) && (!c.policy.Authentication || c.login.user.Name == access.Admin) {
		answer.UnknownTags.Set(kafkawire.ReportTag, c.volumeReport())
	}
	return answer, nil
}

func (c *session) volumeReport() []byte {
	history, err := c.disk.History()
	if err != nil {
		c.log.Error("Cannot read the volume's history", "error", err)
	}
	report := volume.Report{History: history, Full: !c.disk.hasRoom(brokerLimit), Failure: c.disk.recentFailure()}
	encoded, _ := json.Marshal(report) // The history was read from JSON.
	return encoded
}

func (c *session) createTopics(body kmsg.Request) (kmsg.Response, error) {
	request, _ := body.(*kmsg.CreateTopicsRequest)
	var names []string
	for i, topic := range request.Topics {
		names, request.Topics[i].Configs = append(names, topic.Topic), withoutCompaction(topic.Configs)
	}
	return c.changeTopics(request, names)
}

func withoutCompaction(configs []kmsg.CreateTopicsRequestTopicConfig) []kmsg.CreateTopicsRequestTopicConfig {
	type config = kmsg.CreateTopicsRequestTopicConfig
	const lag = "min.compaction.lag.ms"
	if !slices.ContainsFunc(configs, func(c config) bool {
		return c.Name == "cleanup.policy" && c.Value != nil && strings.Contains(*c.Value, "compact")
	}) {
		return configs
	}
	configs = slices.DeleteFunc(configs, func(c config) bool { return c.Name == lag })
	return append(configs, config{Name: lag, Value: new(volume.EndlessLag)})
}

func (c *session) deleteTopics(body kmsg.Request) (kmsg.Response, error) {
	request, _ := body.(*kmsg.DeleteTopicsRequest)
	names := slices.Clone(request.TopicNames)
	for _, topic := range request.Topics {
		if topic.Topic != nil {
			names = append(names, *topic.Topic)
		}
	}
	return c.changeTopics(request, names)
}

// changeTopics passes on a request that creates or deletes some. The broker syncs a topic's files, but not its folder's name.
func (c *session) changeTopics(request kmsg.Request, names []string) (kmsg.Response, error) {
	unlock := c.topics.own(names...)
	answer, err := kafkawire.Ask[kmsg.Response](&c.upstream, request)
	c.disk.forget(names)
	if unlock(); err == nil {
		err = c.disk.awaitFolder(volume.TopicsFolder)
	}
	if err != nil {
		return nil, err
	}
	return answer, nil
}
