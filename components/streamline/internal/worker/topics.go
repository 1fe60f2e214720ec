package worker

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/twmb/franz-go/pkg/kerr"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/engine/kafka/planner"
	"kingpost.io/kingpost/components/streamline/internal/topics"
)

// Action is what to do with a topic.
type Action int

// The actions.
const (
	Observe Action = iota
	Converge
	Delete
	DeleteIfEmpty
)

// TopicOrder is a resource's wish for its topic.
type TopicOrder struct {
	UID    types.UID
	Action Action
	Want   topics.Want
	// Hold means that the topic is neither to be created nor deleted.
	Hold bool
}

// TopicReport is what was read back after an order had been carried out.
type TopicReport struct {
	// Topic is nil if there is none, or if Unread.
	Topic  *topics.Topic
	Unread bool
	// Refusal is the reason that the broker gave for not acting, or not telling.
	Refusal string
	Brokers int32
	// Waiting says what has yet to happen, if the topic will get further by itself.
	Waiting string
	// Moving means that it waits for its replicas to be copied.
	Moving bool
	// Written is topics.Written for a broker that has no topic IDs. It is nil if that could not be read.
	Written *int64
	// Contents is what DeleteIfEmpty found in a topic that it has left.
	Contents topics.Contents
	// CreatedBare means that Kafka refused a setting, so the topic was created with topics.Want.CreateBare.
	CreatedBare bool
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

// MissingTopics returns those of some topics that the broker was found not to have. They are read at each audit, until
// a later call leaves them out. A topic for which a resource has an order is never among the result.
func (k *Keeper) MissingTopics(names []string) (missing []string) {
	for name, report := range k.topics.watch(names, TopicOrder{Action: Observe}) {
		if report != nil && report.Topic == nil && !report.Unread {
			missing = append(missing, name)
		}
	}
	return missing
}

type topicErrand = errand[TopicOrder, TopicReport]

func (r *round) read(ctx context.Context, batch []*topicErrand) (map[string]TopicReport, error) {
	var names []string
	for _, one := range batch {
		names = append(names, one.name)
	}
	found, refusals, err := r.broker.Read(ctx, names)
	var written map[string]*int64
	if !r.Quirks.Replicated {
		written = r.countWritten(ctx, found)
	}
	reports := map[string]TopicReport{}
	for _, one := range batch {
		report := TopicReport{Topic: found[one.name], Brokers: cmp.Or(r.plan.Brokers, r.greeting.Brokers), Written: written[one.name]}
		if report.Topic != nil { // The rest would be most of the controller's memory.
			report.Topic.Settings = one.order.Want.Shown(report.Topic, r.Quirks)
		}
		if report.Topic != nil && !r.Quirks.Replicated {
			report.Topic.ID = "" // The Streamline broker gives a hash of the name.
		}
		if refusal := refusals[one.name]; refusal != nil {
			if report = (TopicReport{Unread: true, Refusal: refusal.Error()}); r.passes(refusal) {
				report.Waiting = "waiting for the brokers to describe the topic"
			}
		} else if r.Quirks.Replicated {
			r.allowForMoves(one, &report)
		}
		reports[one.name] = report
	}
	return reports, err
}

// passes reports whether a refusal is due to the state of a replicated cluster, and so ends with no change to the order.
// No more replicas are asked for than there are brokers, so too high a factor means that some are down or on their way.
func (r *round) passes(refusal error) bool {
	return r.Quirks.Replicated && (kerr.IsRetriable(refusal) || errors.Is(refusal, kerr.InvalidReplicationFactor))
}

// allowForMoves leaves out the replicas that are still being copied, and says what a topic waits for.
func (r *round) allowForMoves(one *topicErrand, report *TopicReport) {
	want, has := one.order.Want, report.Topic
	if has != nil {
		for i := range has.Partitions {
			p := &has.Partitions[i]
			p.Replicas = slices.DeleteFunc(p.Replicas, func(id int32) bool { return r.isAdding(one.name, *p, id) })
		}
	}
	switch {
	case one.order.Action != Converge || has == nil && one.order.Hold:
	case has == nil:
		if factor := want.Create(report.Brokers, r.Quirks).Factor; int(factor) > len(r.seen.Brokers) {
			report.Waiting = fmt.Sprintf("waiting for the cluster to have %d brokers", factor)
		}
	case want.Shrinks(has):
	case has.IsOffline() && want.Changes(has)[topics.MinInSync] != "":
		report.Waiting = "min.insync.replicas is changed once every partition has a leader"
	case want.Factor != 0 && want.Factor <= report.Brokers && (want.Factor != has.Factor() || r.plan.Resizing[one.name]):
		report.Waiting, report.Moving = fmt.Sprintf("moving replicas until each partition has %d", want.Factor), true
	case want.MinInSync() > has.Factor() && r.isMoving(one.name):
		report.Waiting = "min.insync.replicas is above the number of replicas, and is held at that number while they move"
		report.Moving = true
	}
}

func (r *round) isMoving(topic string) bool {
	t := r.seen.Topic(topic)
	return t != nil && slices.ContainsFunc(t.Partitions, planner.Partition.Moves) || slices.ContainsFunc(r.plan.Moves, func(m planner.Move) bool { return m.Topic == topic })
}

func (r *round) isAdding(topic string, p streamlinev1.PartitionAssignment, broker int32) bool {
	t := r.seen.Topic(topic)
	if t == nil || int(p.Partition) >= len(t.Partitions) || slices.Contains(p.ISR, broker) {
		return false
	}
	surveyed := t.Partitions[p.Partition] // Its move may have started since.
	return slices.Contains(surveyed.Adding, broker) || !slices.Contains(surveyed.Replicas, broker)
}

// tend reads the topics, changes those that differ, and reads those again. No answer to a change is believed.
func (r *round) tend(ctx context.Context, batch []*topicErrand) error {
	before, err := r.read(ctx, batch)
	if err != nil {
		return err
	}
	if slices.ContainsFunc(batch, func(one *topicErrand) bool {
		last, _ := r.topics.last(one)
		return last != nil && last.Waiting != "" && before[one.name].Waiting == ""
	}) {
		r.spread(ctx, r.given.Brokers, pastTopics) // The end of a move is a change too.
	}
	var changed []*topicErrand
	c := changes{round: r}
	for _, one := range batch {
		now := before[one.name]
		last, stands := r.topics.last(one)
		switch {
		case !stands:
		case last != nil && last.futile && reflect.DeepEqual(last.Topic, now.Topic):
			now.futile = true
			r.file(one, now)
		case c.add(one, now):
			changed = append(changed, one)
		default:
			r.file(one, now)
		}
		if c.isFull() {
			if err := c.send(ctx); err != nil {
				return err
			}
		}
	}
	if err := c.send(ctx); err != nil || len(changed) == 0 {
		return err
	}

	r.spread(ctx, r.given.Brokers, pastTopics)
	var after map[string]TopicReport
	err = r.catchUp(ctx, func() (shown bool, err error) {
		after, err = r.read(ctx, changed)
		return !slices.ContainsFunc(changed, func(one *topicErrand) bool {
			if _, spared := c.spared[one.name]; spared {
				return false
			} else if c.bare[one.name] {
				return after[one.name].Topic == nil
			}
			refusal := c.refused[one.name]
			return (refusal == nil || errors.Is(refusal, kerr.TopicAlreadyExists)) && r.differs(one, after[one.name])
		}), err
	})
	if err != nil {
		return err
	}
	for _, one := range changed {
		report := after[one.name]
		report.CreatedBare = c.bare[one.name]
		contents, spared := c.spared[one.name]
		switch refusal, want := c.refused[one.name], one.order.Want; {
		case spared:
			if report.Contents = contents; contents == topics.Unknown {
				report.Waiting = "waiting to learn whether the topic has records"
			}
		case r.Quirks.Replicated && refusal == nil || r.passes(refusal):
			if r.differs(one, report) {
				report.Waiting = "waiting for the brokers to take a change"
				if refusal != nil {
					report.Waiting += " (" + refusal.Error() + ")"
				}
			}
		case refusal != nil:
			report.Refusal = cmp.Or(report.Refusal, refusal.Error())
		case report.Topic != nil && one.order.Action == Converge:
			report.futile = len(want.Changes(report.Topic)) > 0 && want.Partitions <= report.Topic.Count()
		}
		r.file(one, report)
	}
	if len(c.bare) > 0 { // Their settings follow at once.
		r.topics.repeatNamed(func(name string) bool { return c.bare[name] })
	}
	return nil
}

func (r *round) file(one *topicErrand, report TopicReport) {
	if last, _ := r.topics.last(one); last != nil && last.CreatedBare { // The resource may not have seen that report yet.
		report.CreatedBare = true
	}
	if r.topics.file(one, report); report.Waiting != "" {
		r.surveyIn(busySurvey)
	}
}
