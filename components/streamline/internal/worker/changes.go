package worker

import (
	"cmp"
	"context"
	"maps"

	"sigs.k8s.io/controller-runtime/pkg/log"

	"kingpost.io/kingpost/components/streamline/internal/kafkaclient"
	"kingpost.io/kingpost/components/streamline/internal/topics"
)

// changes collects changes to topics, sends them in batches, and keeps the broker's answers. Each map is by topic name.
type changes struct {
	topicSync
	unsent
	// refused has the first refusal of each topic.
	refused map[string]error
	// kept has the contents of each topic that was to be deleted if empty, and was not deleted.
	kept map[string]topics.Contents
	// createdBare has the topics that were created without their settings, since the broker refused one of those.
	createdBare map[string]bool
	hasDeleted  bool
}

// unsent is the next batch.
type unsent struct {
	// toCreate has the new topics, and fallbacks what to create if the broker refuses one of their settings.
	toCreate, fallbacks map[string]topics.Creation
	toGrow              map[string]int32
	toConfigure         map[string]map[string]string
	toDelete            map[string]bool
	// toDeleteIfEmpty has the partitions of each such topic. Of a topic in onHold, only the contents are read.
	toDeleteIfEmpty map[string]*topics.Topic
	onHold          map[string]bool
	// metadataRecords is about how many metadata records the broker would write for the batch.
	metadataRecords int
}

// add puts in the batch whatever a task still needs, and reports whether that is anything.
func (c *changes) add(task *TopicTask, current TopicResult) bool {
	request, before := task.Request, c.metadataRecords
	switch {
	case current.Unread || request.Action == Observe:
	case request.Action == Delete:
		if current.Topic != nil && !request.Hold {
			put(&c.toDelete, task.Name, true)
			c.metadataRecords++
		}
	case request.Action == DeleteIfEmpty:
		if current.Topic != nil {
			put(&c.toDeleteIfEmpty, task.Name, current.Topic)
			put(&c.onHold, task.Name, request.Hold)
			c.metadataRecords++
		}
	case current.Topic == nil:
		if current.Waiting == "" && !request.Hold {
			c.addCreation(task.Name, request.Want, current.Brokers)
		}
	case !request.Want.Shrinks(current.Topic):
		c.addUpdate(task.Name, request.Want, current)
	}
	return c.metadataRecords > before
}

func (c *changes) addCreation(name string, want topics.Want, brokers int32) {
	creation := want.Create(brokers, c.driver.Quirks())
	put(&c.toCreate, name, creation)
	if len(want.Settings) > 0 {
		put(&c.fallbacks, name, want.CreateBare(brokers, c.driver.Quirks()))
	}
	c.metadataRecords += int(creation.Partitions) + len(creation.Settings)
}

func (c *changes) addUpdate(name string, want topics.Want, current TopicResult) {
	if added := want.Partitions - current.Topic.Count(); added > 0 {
		put(&c.toGrow, name, want.Partitions)
		c.metadataRecords += int(added)
	}
	if settings := c.driver.SettingsToChange(want, current); len(settings) > 0 {
		put(&c.toConfigure, name, settings)
		c.metadataRecords += len(settings)
	}
}

// send sends the batch, and starts a new one.
func (c *changes) send(ctx context.Context) error {
	// The check comes right before the deletion, which leaves a producer the least time to write between the two.
	for name, contents := range c.readContents(ctx, c.toDeleteIfEmpty) {
		if contents == topics.Empty && !c.onHold[name] {
			put(&c.toDelete, name, true)
		} else {
			put(&c.kept, name, contents)
		}
	}
	for _, request := range []struct {
		logMessage string
		send       func() (kafkaclient.Refusals, error)
	}{
		{"Deleting a topic", func() (kafkaclient.Refusals, error) { return c.Client.DeleteTopics(ctx, c.toDelete) }},
		{"Creating a topic", func() (kafkaclient.Refusals, error) { return c.create(ctx) }},
		{"Growing a topic", func() (kafkaclient.Refusals, error) { return c.Client.CreatePartitions(ctx, c.toGrow) }},
		{"Configuring a topic", func() (kafkaclient.Refusals, error) { return c.configure(ctx) }},
	} {
		refusals, err := request.send()
		if err != nil {
			return err
		}
		for name, refusal := range refusals {
			log.FromContext(ctx).Info(request.logMessage, "topic", name, "refusal", refusal)
			put(&c.refused, name, cmp.Or(c.refused[name], refusal))
		}
	}
	c.hasDeleted = c.hasDeleted || len(c.toDelete) > 0
	c.unsent = unsent{}
	return nil
}

// create creates the new topics. A topic of which the broker refuses a setting is created without its settings.
func (c *changes) create(ctx context.Context) (kafkaclient.Refusals, error) {
	refusals, err := c.Client.CreateTopics(ctx, c.toCreate)
	if err != nil {
		return nil, err
	}
	maps.DeleteFunc(c.fallbacks, func(name string, _ topics.Creation) bool {
		return !c.driver.RefusesOneSetting(refusals[name])
	})
	secondRefusals, err := c.Client.CreateTopics(ctx, c.fallbacks)
	for name, refusal := range secondRefusals {
		refusals[name] = refusal
		if refusal == nil {
			put(&c.createdBare, name, true)
		}
	}
	return refusals, err
}

// configure sends the new settings. For a topic of which the broker refuses a setting, it sends them again in parts.
func (c *changes) configure(ctx context.Context) (kafkaclient.Refusals, error) {
	refusals, err := c.Client.AlterTopicConfigs(ctx, c.toConfigure)
	if err != nil {
		return nil, err
	}
	var requests []map[string]map[string]string
	for name, settings := range c.toConfigure {
		if !c.driver.RefusesOneSetting(refusals[name]) {
			continue
		}
		parts := topics.Separate(settings)
		if len(parts) < 2 {
			continue
		}
		refusals[name] = nil
		for i, part := range parts {
			if i == len(requests) {
				requests = append(requests, nil)
			}
			put(&requests[i], name, part)
		}
	}
	for _, request := range requests {
		partRefusals, err := c.Client.AlterTopicConfigs(ctx, request)
		if err != nil {
			return nil, err
		}
		for name, refusal := range partRefusals {
			refusals[name] = cmp.Or(refusals[name], refusal)
		}
	}
	return refusals, nil
}
