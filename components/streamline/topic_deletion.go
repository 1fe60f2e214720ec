package streamline

import (
	"context"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"kingpost.io/kingpost/apis/common"
	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/topics"
	"kingpost.io/kingpost/components/streamline/internal/worker"
	"kingpost.io/kingpost/pkg/conditions"
	"kingpost.io/kingpost/pkg/finalizer"
	"kingpost.io/kingpost/pkg/reconciler"
)

// emptinessPatience is how long a deleted resource waits to learn whether its topic is empty. Then the topic is kept.
const emptinessPatience = time.Minute

// deletion is that of a resource which has been waiting to learn that since some time.
type deletion struct {
	uid   types.UID
	since time.Time
}

// finalize deletes the topic only if this resource is known to have had it, and no other names it.
func (l *topicLoop) finalize(ctx context.Context, t *topic) (reconciler.Outcome, error) {
	p, err := l.parentOf(ctx, t.Namespace, t.Spec.ClusterRef)
	if err != nil {
		return reconciler.Outcome{}, err
	}
	owner, err := l.owner(ctx, t)
	if err != nil {
		return reconciler.Outcome{}, err
	}
	var whyKept string
	if p.cluster != nil && owner == t && t.Status.TopicName != "" {
		var wait reconciler.Outcome
		if whyKept, wait = l.deleteTopic(t, p, time.Now()); wait != (reconciler.Outcome{}) {
			return wait, nil
		}
	}
	l.letGo(client.ObjectKeyFromObject(t))
	if p.cluster == nil && owner == t && t.Status.TopicName != "" {
		l.events.Eventf(t, nil, corev1.EventTypeWarning, reasonTopicKept, "Keep",
			"the topic %s stays on the claims of the cluster %s, whose resource is gone", t.Status.TopicName, t.Spec.ClusterRef)
	}
	if whyKept != "" {
		if err := l.listAsKept(ctx, t, p.cluster, whyKept); err != nil {
			return reconciler.Outcome{}, err
		}
	}
	return undecided, finalizer.Set(ctx, l.client, t, false)
}

// deleteTopic returns the zero Outcome once the topic is gone, or is to be kept for the reason that it gives.
func (l *topicLoop) deleteTopic(t *topic, p parent, now time.Time) (whyKept string, wait reconciler.Outcome) {
	const remedy = "; to keep it, set spec.deletionPolicy: Retain"
	switch {
	case !topics.MayDelete(t):
		return "spec.deletionPolicy is Retain", wait
	case common.IsPaused(t):
		return "its resource was paused", wait
	case p.view == nil:
		return l.awaitContents(t, undecided, now)
	case !p.available.IsReady():
		l.letGo(client.ObjectKeyFromObject(t))
		return l.awaitContents(t, reconciler.Outcome{State: conditions.Reconciling(p.available.Reason,
			"the topic cannot be deleted while the cluster %s is not available"+remedy, p.cluster.Name)}, now)
	}
	order := worker.TopicOrder{Action: worker.DeleteIfEmpty, Hold: common.IsPaused(p.cluster)}
	if topics.DeletesRecords(t) {
		order.Action = worker.Delete
	}
	switch report := l.order(t, p.keeper, order); {
	case report == nil:
		return "", undecided
	case report.Topic == nil && !report.Unread:
		return "", wait
	case report.Contents == topics.HasRecords:
		return "it has records", wait
	case order.Hold && (order.Action == worker.Delete || report.Contents == topics.Empty):
		wait.State = clusterPause(p.cluster)
		return "", wait
	case report.Waiting != "":
		return l.awaitContents(t, reconciler.Outcome{State: conditions.Reconciling(streamlinev1.ReasonWaiting, "%s", report.Waiting)}, now)
	default:
		return l.awaitContents(t, reconciler.Outcome{State: conditions.Stalled(streamlinev1.ReasonRefused, "the broker still has the topic%s"+remedy, because(report.Refusal))}, now)
	}
}

// awaitContents returns an outcome that waits, unless a topic that is only to go if it is empty has waited long enough.
// The time counts from this controller's first try, so that one that was down at the deletion still makes that try.
func (l *topicLoop) awaitContents(t *topic, wait reconciler.Outcome, now time.Time) (whyKept string, _ reconciler.Outcome) {
	if topics.DeletesRecords(t) {
		return "", wait
	}
	key := client.ObjectKeyFromObject(t)
	if l.deletions.get(key).uid != t.UID {
		l.deletions.set(key, deletion{t.UID, now})
	}
	if wait.RetryAfter = l.deletions.get(key).since.Add(emptinessPatience).Sub(now); wait.RetryAfter > 0 {
		return "", wait
	}
	return "the cluster did not say in time whether it has records", reconciler.Outcome{}
}
