package controller

import (
	"context"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"kingpost.io/kingpost/apis/common"
	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/names"
	"kingpost.io/kingpost/components/streamline/internal/topics"
	"kingpost.io/kingpost/components/streamline/internal/worker"
	"kingpost.io/kingpost/pkg/conditions"
	"kingpost.io/kingpost/pkg/finalizer"
	"kingpost.io/kingpost/pkg/reconciler"
)

// emptinessTimeout is how long a deleted resource waits to learn whether its topic is empty. Then the topic is kept.
const emptinessTimeout = time.Minute

// deletion says since when a resource has been waiting to learn that.
type deletion struct {
	uid   types.UID
	since time.Time
}

// deletionResult is where the deletion of a topic stands. The zero value means that the topic is gone.
type deletionResult struct {
	// whyKept, if it is set, says why the topic stays.
	whyKept string
	// wait, if it is not nil, is the outcome of a reconcile that has to keep the finalizer.
	wait *reconciler.Outcome
}

// finalize deletes a topic only if this resource is known to have had it, and no other resource names it.
func (r *topicController) finalize(ctx context.Context, t *topic) (reconciler.Outcome, error) {
	p, owner, err := r.observe(ctx, t)
	if err != nil {
		return reconciler.Outcome{}, err
	}
	hasTopic := owner == t && t.Status.TopicName != ""
	if hasTopic && p.cluster == nil && p.clusterInfo == nil { // It is not known yet whether the namespace is admitted.
		return undecided, nil
	}
	var result deletionResult
	if hasTopic && p.cluster != nil {
		if result = r.deleteTopic(t, p, time.Now()); result.wait != nil {
			return *result.wait, nil
		}
	}

	r.withdraw(client.ObjectKeyFromObject(t))
	if hasTopic && p.cluster == nil {
		r.events.Eventf(t, nil, corev1.EventTypeWarning, streamlinev1.ReasonTopicKept, "Keep",
			"the topic %s stays on the claims of the cluster %s, %s", t.Status.TopicName, t.Spec.ClusterRef, whyNoCluster(t))
	}
	if result.whyKept != "" {
		if err := r.listAsKept(ctx, t, p.cluster, result.whyKept); err != nil {
			return reconciler.Outcome{}, err
		}
	}
	return undecided, finalizer.Set(ctx, r.api.Client, t, false)
}

func whyNoCluster(t *topic) string {
	if names.RefOfTopic(t).IsTenant() {
		return "whose resource is gone or does not admit this namespace"
	}
	return "whose resource is gone"
}

func (r *topicController) deleteTopic(t *topic, p parent, now time.Time) deletionResult {
	const remedy = "; to keep it, set spec.deletionPolicy: Retain"
	waitIn := func(state conditions.State) deletionResult {
		return r.awaitContents(t, reconciler.Outcome{State: state}, now)
	}
	switch {
	case !topics.MayDelete(t):
		return deletionResult{whyKept: "spec.deletionPolicy is Retain"}
	case common.IsPaused(t):
		return deletionResult{whyKept: "its resource was paused"}
	case p.clusterInfo == nil:
		return r.awaitContents(t, undecided, now)
	case !p.available.IsReady():
		r.withdraw(client.ObjectKeyFromObject(t))
		return waitIn(conditions.Reconciling(p.available.Reason,
			"the topic cannot be deleted while the cluster %s is not available"+remedy, p.cluster.Name))
	}

	request := worker.TopicRequest{Action: worker.DeleteIfEmpty, Hold: common.IsPaused(p.cluster)}
	if topics.DeletesRecords(t) {
		request.Action = worker.Delete
	}
	switch result := r.submit(t, p.supervisor.Requests(), request); {
	case result == nil:
		return deletionResult{wait: &undecided}
	case result.Topic == nil && !result.Unread:
		return deletionResult{}
	case result.Contents == topics.HasRecords:
		return deletionResult{whyKept: "it has records"}
	case request.Hold && (request.Action == worker.Delete || result.Contents == topics.Empty):
		return deletionResult{wait: &reconciler.Outcome{State: clusterPause(p.cluster)}}
	case result.Waiting != "":
		return waitIn(conditions.Reconciling(streamlinev1.ReasonWaiting, "%s", result.Waiting))
	default:
		return waitIn(conditions.Stalled(streamlinev1.ReasonRefused,
			"the broker still has the topic%s"+remedy, inParentheses(result.Refusal)))
	}
}

// awaitContents waits with an outcome, unless a topic that is to go only if it is empty has waited long enough. The
// time counts from this controller's first try, so a controller that was down at the deletion still makes that try.
func (r *topicController) awaitContents(t *topic, wait reconciler.Outcome, now time.Time) deletionResult {
	if topics.DeletesRecords(t) {
		return deletionResult{wait: &wait}
	}
	key := client.ObjectKeyFromObject(t)
	if r.deletions.get(key).uid != t.UID {
		r.deletions.set(key, deletion{uid: t.UID, since: now})
	}
	wait.RetryAfter = r.deletions.get(key).since.Add(emptinessTimeout).Sub(now)
	if wait.RetryAfter > 0 {
		return deletionResult{wait: &wait}
	}
	return deletionResult{whyKept: "the cluster did not say in time whether it has records"}
}
