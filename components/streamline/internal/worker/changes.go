package worker

import (
	"cmp"
	"context"
	"errors"
	"maps"

	"github.com/twmb/franz-go/pkg/kerr"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"kingpost.io/kingpost/components/streamline/internal/kafkaclient"
	"kingpost.io/kingpost/components/streamline/internal/topics"
)

// mostRecords keeps a request to half of what Kafka's controller writes in one go.
const mostRecords = 5000

// changes collects what the broker is to be asked about topics.
type changes struct {
	*round
	unsent
	// refused has the first refusal for each topic, of all that have been sent.
	refused map[string]error
	// spared has the contents of each topic that was to be deleted if empty, and was not.
	spared map[string]topics.Contents
	// bare has the topics that were created without their settings, since Kafka refused one of those.
	bare map[string]bool
}

// unsent is the part of the changes that the broker has not been asked for yet.
type unsent struct {
	// created has the new topics, and fallbacks what to ask for if Kafka refuses one of their settings.
	created, fallbacks map[string]topics.Creation
	grown              map[string]int32
	configured         map[string]map[string]string
	deleted            map[string]bool
	// deletedIfEmpty has the layout of each such topic, and held those among them that are only to be looked into.
	deletedIfEmpty map[string]*topics.Topic
	held           map[string]bool
	// records is about how many Kafka would write for them.
	records int
}

func put[T any](all *map[string]T, name string, value T) {
	if *all == nil {
		*all = map[string]T{}
	}
	(*all)[name] = value
}

// add notes whatever an order still needs, and reports whether that is anything.
func (c *changes) add(one *topicErrand, now TopicReport) bool {
	want, before := one.order.Want, c.records
	switch {
	case now.Unread || one.order.Action == Observe:
	case one.order.Action == Delete:
		if now.Topic != nil && !one.order.Hold {
			put(&c.deleted, one.name, true)
			c.records++
		}
	case one.order.Action == DeleteIfEmpty:
		if now.Topic != nil {
			put(&c.deletedIfEmpty, one.name, now.Topic)
			put(&c.held, one.name, one.order.Hold)
			c.records++
		}
	case now.Topic == nil:
		if now.Waiting == "" && !one.order.Hold {
			how := want.Create(now.Brokers, c.Quirks)
			put(&c.created, one.name, how)
			if len(want.Settings) > 0 {
				put(&c.fallbacks, one.name, want.CreateBare(now.Brokers, c.Quirks))
			}
			c.records += int(how.Partitions) + len(how.Settings)
		}
	case !want.Shrinks(now.Topic):
		if want.Partitions > now.Topic.Count() {
			put(&c.grown, one.name, want.Partitions)
			c.records += int(want.Partitions - now.Topic.Count())
		}
		settings := want.Changes(now.Topic)
		switch {
		case !c.Quirks.Replicated:
		case now.Waiting != "" && (want.MinInSync() > now.Topic.Factor() || now.Topic.IsOffline()):
			// Kafka would count replicas that are still being copied, and refuse writes; or forget who may lead.
			delete(settings, topics.MinInSync)
		case now.Waiting == "" && !now.Topic.IsOffline():
			for key, value := range want.DueDefaults(now.Topic, c.seen.MinInSync) {
				put(&settings, key, value)
			}
		}
		if len(settings) > 0 {
			put(&c.configured, one.name, settings)
			c.records += len(settings)
		}
	}
	return c.records > before
}

// differs reports whether an order still needs a change.
func (r *round) differs(one *topicErrand, now TopicReport) bool {
	return (&changes{round: r}).add(one, now)
}

// isFull is true at once for the Streamline broker, which is given one topic at a time.
func (c *changes) isFull() bool { return !c.Quirks.Replicated || c.records >= mostRecords }

func (c *changes) send(ctx context.Context) error {
	logger := log.FromContext(ctx)
	// This comes right before the deletion, which leaves a producer the least time to come between the two.
	for name, contents := range c.contentsOf(ctx, c.deletedIfEmpty) {
		if contents == topics.Empty && !c.held[name] {
			put(&c.deleted, name, true)
		} else {
			put(&c.spared, name, contents)
		}
	}
	for _, kind := range []struct {
		what string
		ask  func() (kafkaclient.Refusals, error)
	}{
		{"Deleting a topic", func() (kafkaclient.Refusals, error) { return c.broker.Delete(ctx, c.deleted) }},
		{"Creating a topic", func() (kafkaclient.Refusals, error) { return c.create(ctx) }},
		{"Growing a topic", func() (kafkaclient.Refusals, error) { return c.broker.Grow(ctx, c.grown) }},
		{"Configuring a topic", func() (kafkaclient.Refusals, error) { return c.configure(ctx) }},
	} {
		refusals, err := kind.ask()
		if err != nil {
			return err
		}
		for name, refusal := range refusals {
			logger.Info(kind.what, "topic", name, "refusal", refusal)
			put(&c.refused, name, cmp.Or(c.refused[name], refusal))
		}
	}
	c.unsent = unsent{}
	return nil
}

// refusesSetting reports whether Kafka has turned down all of a topic's settings for the sake of one.
func (c *changes) refusesSetting(refusal error) bool {
	return c.Quirks.Replicated && errors.Is(refusal, kerr.InvalidConfig)
}

// create asks for the new topics, and again without the settings for each one of which Kafka refuses a setting.
func (c *changes) create(ctx context.Context) (kafkaclient.Refusals, error) {
	refusals, err := c.broker.Create(ctx, c.created)
	if err != nil {
		return nil, err
	}
	maps.DeleteFunc(c.fallbacks, func(name string, _ topics.Creation) bool { return !c.refusesSetting(refusals[name]) })
	again, err := c.broker.Create(ctx, c.fallbacks)
	for name, refusal := range again {
		if refusals[name] = refusal; refusal == nil {
			put(&c.bare, name, true)
		}
	}
	return refusals, err
}

// configure asks for the new settings, and again part by part for each topic of which Kafka refuses a setting.
func (c *changes) configure(ctx context.Context) (kafkaclient.Refusals, error) {
	refusals, err := c.broker.Configure(ctx, c.configured)
	if err != nil {
		return nil, err
	}
	var requests []map[string]map[string]string
	for name, settings := range c.configured {
		if !c.refusesSetting(refusals[name]) {
			continue
		}
		if parts := topics.Separate(settings); len(parts) > 1 {
			refusals[name] = nil
			for i, part := range parts {
				if i == len(requests) {
					requests = append(requests, nil)
				}
				put(&requests[i], name, part)
			}
		}
	}
	for _, request := range requests {
		again, err := c.broker.Configure(ctx, request)
		if err != nil {
			return nil, err
		}
		for name, refusal := range again {
			refusals[name] = cmp.Or(refusals[name], refusal)
		}
	}
	return refusals, nil
}
