package keeper

import (
	"cmp"
	"context"

	"sigs.k8s.io/controller-runtime/pkg/log"

	"kingpost.io/kingpost/components/streamline/internal/admin"
	"kingpost.io/kingpost/components/streamline/internal/topics"
)

// mostRecords keeps a request to half of what Kafka's controller writes in one go.
const mostRecords = 5000

// changes collects what the broker is to be asked about topics.
type changes struct {
	*round
	created    map[string]topics.Creation
	grown      map[string]int32
	configured map[string]map[string]string
	deleted    map[string]bool
	// records is about how many Kafka would write for them.
	records int
	// refused has the first refusal for each topic, of all that have been sent.
	refused map[string]error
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
		if now.Topic != nil {
			put(&c.deleted, one.name, true)
			c.records++
		}
	case now.Topic == nil:
		if now.Waiting == "" {
			how := want.Create(now.Brokers, c.Quirks)
			put(&c.created, one.name, how)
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
		case now.Waiting == "" && !now.Topic.IsOffline() && c.seen.MinInSync > 1 && want.HasOutgrown(now.Topic):
			put(&settings, topics.MinInSync, topics.Unset)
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
	for _, kind := range []struct {
		what string
		ask  func() (admin.Refusals, error)
	}{
		{"Deleting a topic", func() (admin.Refusals, error) { return c.broker.Delete(ctx, c.deleted) }},
		{"Creating a topic", func() (admin.Refusals, error) { return c.broker.Create(ctx, c.created) }},
		{"Growing a topic", func() (admin.Refusals, error) { return c.broker.Grow(ctx, c.grown) }},
		{"Configuring a topic", func() (admin.Refusals, error) { return c.broker.Configure(ctx, c.configured) }},
	} {
		refusals, err := kind.ask()
		if err != nil {
			return err
		}
		for name, refusal := range refusals {
			logger.Info(kind.what, "topic", name, "refusal", refusal)
			c.refused[name] = cmp.Or(c.refused[name], refusal)
		}
	}
	*c = changes{round: c.round, refused: c.refused}
	return nil
}
