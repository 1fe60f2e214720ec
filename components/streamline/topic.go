package streamline

import (
	"context"
	"slices"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/tools/events"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"kingpost.io/kingpost/apis/common"
	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/topics"
	"kingpost.io/kingpost/components/streamline/internal/worker"
	"kingpost.io/kingpost/pkg/conditions"
	"kingpost.io/kingpost/pkg/finalizer"
	"kingpost.io/kingpost/pkg/reconciler"
)

const (
	// synced is True if the topic was as specified when it was last read.
	synced          = "Synced"
	shownPartitions = 100
)

type topicLoop struct {
	*board
	server client.Reader
	events events.EventRecorder
	// held has an entry for each resource that has left an order, and deletions for each whose deletion has had to wait.
	held      byResource[hold]
	deletions byResource[deletion]
	joins     joins
}

// byResource is a map that a loop's workers share. Only the pass in a resource's namespace touches its entry.
type byResource[V any] struct{ entries sync.Map }

// get returns the zero value if there is no entry.
func (m *byResource[V]) get(key client.ObjectKey) V {
	stored, _ := m.entries.Load(key)
	value, _ := stored.(V)
	return value
}

func (m *byResource[V]) set(key client.ObjectKey, value V) { m.entries.Store(key, value) }
func (m *byResource[V]) delete(key client.ObjectKey)       { m.entries.Delete(key) }

type hold struct {
	uid    types.UID
	keeper *worker.Keeper
	name   string
}

func (l *topicLoop) order(t *topic, k *worker.Keeper, order worker.TopicOrder) *worker.TopicReport {
	key, h := client.ObjectKeyFromObject(t), hold{t.UID, k, topics.NameOf(t)}
	if l.held.get(key) != h {
		l.letGo(key)
		l.held.set(key, h)
	}
	order.UID = t.UID
	return k.Topic(h.name, key, order)
}

func (l *topicLoop) letGo(key client.ObjectKey) {
	if h := l.held.get(key); h.keeper != nil {
		h.keeper.WithdrawTopic(h.name, key)
		l.held.delete(key)
	}
}

func (l *topicLoop) gone(key client.ObjectKey) {
	l.letGo(key)
	l.deletions.delete(key)
}

func (l *topicLoop) converge(ctx context.Context, t *topic) (reconciler.Outcome, error) {
	if mayDelete := topics.MayDelete(t); finalizer.Holds(t) != mayDelete {
		return undecided, finalizer.Set(ctx, l.client, t, mayDelete)
	}
	p, err := l.parentOf(ctx, t.Namespace, t.Spec.ClusterRef)
	if err != nil {
		return reconciler.Outcome{}, err
	}
	owner, err := l.owner(ctx, t)
	if err != nil {
		return reconciler.Outcome{}, err
	}
	outcome := l.tend(t, owner, p)
	if !outcome.Undecided {
		outcome.State = outcome.State.Or(reportLosses(t, p.cluster))
	}
	return outcome, nil
}

// topicPass is what a verdict on a topic depends on, beside the keeper's report.
type topicPass struct {
	*topic
	want   topics.Want
	quirks topics.Quirks
	// mistake is the spec's, and pause that of the resource or its cluster. Unless both are ready, nothing is changed.
	mistake, pause conditions.State
	// joining, unless it is ready, says why a missing topic is not created yet.
	joining conditions.State
	// writable is the view's.
	writable conditions.State
}

// tend leaves the order for a topic, and judges the report on it.
func (l *topicLoop) tend(t, owner *topic, p parent) reconciler.Outcome {
	s := &t.Status
	want, mistake := topics.WantOf(t.Spec)
	switch {
	case owner != t:
		l.letGo(client.ObjectKeyFromObject(t))
		forgetTopic(s)
		return reconciler.Outcome{State: unseen(t, rivalled(t, owner))}
	case p.view == nil:
		return undecided
	case !p.available.IsReady():
		l.letGo(client.ObjectKeyFromObject(t))
		conditions.Flag(&s.Status, t.Generation, available, false, p.available)
		if meta.IsStatusConditionFalse(s.Conditions, streamlinev1.ConditionAtRisk) {
			meta.RemoveStatusCondition(&s.Conditions, streamlinev1.ConditionAtRisk)
		}
		return reconciler.Outcome{State: invalid(mistake).Or(p.available)} // The rest is as it was last read.
	}

	pass := topicPass{
		topic: t, want: want, quirks: p.keeper.Quirks, mistake: invalid(mistake), joining: l.joins.await(p, time.Now()), writable: p.writable,
	}
	var paused string
	if common.IsPaused(t) {
		pass.pause, paused = conditions.HeldByPause(), "nothing is changed"
	} else if common.IsPaused(p.cluster) {
		pass.pause, paused = clusterPause(p.cluster), "it is on the cluster "+p.cluster.Name+", and nothing is changed"
	}
	order := worker.TopicOrder{Action: worker.Observe, Want: want}
	if mistake == nil && paused == "" {
		order.Action, order.Want.PendingDefaults = worker.Converge, want.Pending(s, false)
		// A topic with no ID is created again only once its loss is in status, or a crash between the two could hide it.
		order.Hold = !pass.joining.IsReady() || s.TopicID == "" && topics.SignOfLoss(s, nil, nil) != ""
	}
	report := l.order(t, p.keeper, order)
	if report == nil {
		return undecided
	}
	if mistake == nil {
		s.PendingDefaults = want.Pending(s, false) // The report may already show the new number of replicas.
	}
	conditions.SetPaused(&s.Status, t.Generation, paused)
	outcome := reconciler.Outcome{State: pass.judge(report)}
	if report.Topic == nil && !pass.joining.IsReady() {
		outcome.RetryAfter = joinPoll
	}
	return outcome
}

func clusterPause(c *cluster) conditions.State {
	return conditions.HeldByPause().In("the cluster " + c.Name)
}

func invalid(mistake error) conditions.State {
	if mistake == nil {
		return conditions.State{}
	}
	return conditions.Stalled(common.ReasonInvalidSpec, "%v", mistake)
}

// unseen clears the status of a resource that has no topic to show.
func unseen(t *topic, why conditions.State) conditions.State {
	s := &t.Status
	s.Partitions, s.ReplicationFactor, s.Config, s.PartitionAssignments = 0, 0, nil, nil
	conditions.Flag(&s.Status, t.Generation, available, false, why)
	conditions.Flag(&s.Status, t.Generation, synced, false, why)
	meta.RemoveStatusCondition(&s.Conditions, streamlinev1.ConditionAtRisk)
	return why
}

// judge fills in the status from what the broker has, never from the spec, and returns the verdict.
func (p topicPass) judge(report *worker.TopicReport) conditions.State {
	s, has := &p.Status, report.Topic
	if report.Unread {
		return unseen(p.topic, conditions.Reconciling(streamlinev1.ReasonUnreadable, "the broker does not describe the topic: %s", report.Refusal))
	}
	lost := noteLoss(p.topic, report, time.Now())
	if has == nil {
		return unseen(p.topic, p.whyMissing(report, lost))
	}

	s.Partitions, s.ReplicationFactor, s.Config = has.Count(), has.Factor(), p.want.Shown(has, p.quirks)
	s.PartitionAssignments = slices.Clone(has.Partitions[:min(len(has.Partitions), shownPartitions)])
	if p.mistake.IsReady() {
		s.PendingDefaults = p.want.Pending(s, report.CreatedBare)
	}
	// A resource that could not adopt the topic does not delete it either.
	if p.mistake.IsReady() && p.pause.IsReady() && !p.want.Shrinks(has) {
		s.TopicName = topics.NameOf(p.topic)
	}
	state := conditions.Ready(streamlinev1.ReasonSynced, "the broker has the topic as specified")
	switch differences := p.want.Differences(has, report.Brokers, p.quirks); {
	case !p.mistake.IsReady():
		state = p.mistake
	case report.Moving:
		state = conditions.Reconciling(streamlinev1.ReasonMovingReplicas, "%s", report.Waiting)
	case report.Waiting != "":
		state = conditions.Reconciling(streamlinev1.ReasonWaiting, "%s", report.Waiting)
	case len(differences) == 0:
	case !p.pause.IsReady():
		state = p.pause
	default:
		state = conditions.Stalled(streamlinev1.ReasonNotSupported, "%s%s", conditions.List(differences), because(report.Refusal))
	}
	usable := has.Availability().Or(p.writable)
	conditions.Flag(&s.Status, p.Generation, available, usable.IsReady(), usable)
	conditions.Flag(&s.Status, p.Generation, synced, state.IsReady(), state)
	if p.quirks.Replicated {
		risk := has.Risk()
		conditions.Flag(&s.Status, p.Generation, streamlinev1.ConditionAtRisk, !risk.IsReady(), risk)
	}
	return state.Or(usable)
}

// whyMissing is the verdict on a topic that the broker does not have. lost means that this pass has found that out.
func (p topicPass) whyMissing(report *worker.TopicReport, lost bool) conditions.State {
	switch {
	case report.Waiting != "":
		return conditions.Reconciling(streamlinev1.ReasonWaiting, "%s", report.Waiting)
	case !p.mistake.IsReady():
		return p.mistake
	case !p.pause.IsReady():
		return p.pause
	case !p.joining.IsReady():
		return p.joining
	case lost:
		return conditions.Reconciling(streamlinev1.ReasonWaiting, "the topic is being created again")
	}
	return conditions.Stalled(streamlinev1.ReasonRefused, "the broker did not create the topic%s", because(report.Refusal))
}

func because(refusal string) string {
	if refusal == "" {
		return ""
	}
	return " (" + refusal + ")"
}

func setTopicPhase(t *topic, state conditions.State) {
	last := meta.FindStatusCondition(t.Status.Conditions, synced)
	summarise(&t.Status.Summary, t, state, t.Status.TopicName != "" && last != nil && last.ObservedGeneration != t.Generation)
}
