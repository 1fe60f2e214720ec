package keeper

import (
	"cmp"
	"context"
	"reflect"

	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"kingpost.io/kingpost/components/streamline/internal/admin"
	"kingpost.io/kingpost/components/streamline/internal/topics"
)

// Action is what to do with a topic.
type Action int

// The actions.
const (
	Observe Action = iota
	Converge
	Delete
)

// TopicOrder is a resource's wish for its topic.
type TopicOrder struct {
	UID    types.UID
	Action Action
	Want   topics.Want
}

// TopicReport is what was read back after an order had been carried out.
type TopicReport struct {
	// Topic is nil if there is none, or if Unread.
	Topic  *topics.Topic
	Unread bool
	// Refusal is the reason that the broker gave for not acting, or not telling.
	Refusal string
	Brokers int32
	// futile means that the broker said yes to a change, and made none. It is not asked again until the topic differs.
	futile bool
}

// Topic returns the report on an order, or nil while that is on its way. The order takes the place of any other for
// the topic, and is carried out again at each audit.
func (k *Keeper) Topic(name string, resource client.ObjectKey, order TopicOrder) *TopicReport {
	return k.topics.ask(name, resource, order)
}

// WithdrawTopic ends a resource's order.
func (k *Keeper) WithdrawTopic(name string, resource client.ObjectKey) {
	k.topics.withdraw(name, resource)
}

type topicErrand = errand[TopicOrder, TopicReport]

func (r *round) read(ctx context.Context, batch []*topicErrand) (map[string]TopicReport, error) {
	var names []string
	for _, one := range batch {
		names = append(names, one.name)
	}
	found, refusals, err := r.broker.Read(ctx, names)
	reports := map[string]TopicReport{}
	for _, name := range names {
		if reports[name] = (TopicReport{Topic: found[name], Brokers: r.greeting.Brokers}); refusals[name] != nil {
			reports[name] = TopicReport{Unread: true, Refusal: refusals[name].Error()}
		}
	}
	return reports, err
}

// tend reads the topics, changes those that differ, and reads those again. No answer to a change is believed.
func (r *round) tend(ctx context.Context, batch []*topicErrand) error {
	before, err := r.read(ctx, batch)
	if err != nil {
		return err
	}
	var changed []*topicErrand
	refused := map[string]error{}
	for _, one := range batch {
		now := before[one.name]
		last, stands := r.topics.last(one)
		if !stands || last != nil && last.futile && reflect.DeepEqual(last.Topic, now.Topic) {
			continue
		}
		refusals, err := r.change(ctx, one, now)
		switch {
		case err != nil:
			return err
		case refusals == nil:
			r.topics.file(one, now)
		default:
			changed, refused[one.name] = append(changed, one), refusals[one.name]
		}
	}
	if len(changed) == 0 {
		return nil
	}
	after, err := r.read(ctx, changed)
	if err != nil {
		return err
	}
	for _, one := range changed {
		report := after[one.name]
		if refusal := refused[one.name]; refusal != nil {
			report.Refusal = cmp.Or(report.Refusal, refusal.Error())
		} else if want := one.order.Want; report.Topic != nil && one.order.Action == Converge {
			report.futile = len(want.Changes(report.Topic)) > 0 && want.Partitions <= report.Topic.Count()
		}
		r.topics.file(one, report)
	}
	return nil
}

// change asks the broker for whatever an order still needs, and returns nil if that is nothing.
func (r *round) change(ctx context.Context, one *topicErrand, now TopicReport) (refusals admin.Refusals, err error) {
	want, logger := one.order.Want, log.FromContext(ctx).WithValues("topic", one.name)
	switch {
	case now.Unread || one.order.Action == Observe:
		return nil, nil
	case one.order.Action == Delete:
		if now.Topic == nil {
			return nil, nil
		}
		logger.Info("Deleting a topic")
		return r.broker.Delete(ctx, one.name)
	case now.Topic == nil:
		logger.Info("Creating a topic")
		return r.broker.Create(ctx, one.name, want.Create(now.Brokers, r.Quirks))
	case want.Shrinks(now.Topic):
		return nil, nil
	}
	if want.Partitions > now.Topic.Count() {
		logger.Info("Growing a topic", "partitions", want.Partitions)
		if refusals, err = r.broker.Grow(ctx, one.name, want.Partitions); err != nil || refusals[one.name] != nil {
			return refusals, err
		}
	}
	if changes := want.Changes(now.Topic); len(changes) > 0 {
		logger.Info("Configuring a topic")
		return r.broker.Configure(ctx, one.name, changes)
	}
	return refusals, nil
}
