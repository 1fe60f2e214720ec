package controller

import (
	"context"
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/names"
	"kingpost.io/kingpost/components/streamline/internal/topics"
)

const (
	// maxKeptTopics bounds the size of a cluster's status. A further topic is kept all the same, and gets its Event.
	maxKeptTopics = 2000
	// keptTopicsPoll is the time between two checks of a cluster's kept topics. A check costs no request.
	keptTopicsPoll = time.Second
)

// listAsKept adds a topic to its cluster's status.keptTopics, and says why in an Event on both resources. It runs
// before the finalizer is released, so that a crash leaves no topic unlisted.
func (r *topicController) listAsKept(ctx context.Context, t *topic, cached *cluster, why string) error {
	c, name := &cluster{}, topics.NameOf(t)
	// The cache would be behind when many resources are deleted at once.
	err := r.api.Uncached.Get(ctx, client.ObjectKeyFromObject(cached), c)
	if kept := c.Status.KeptTopics; err == nil && !slices.Contains(kept, name) && len(kept) < maxKeptTopics {
		c.Status.KeptTopics = slices.Sorted(slices.Values(append(kept, name)))
		err = r.api.Client.Status().Update(ctx, c)
	}
	if client.IgnoreNotFound(err) != nil {
		return fmt.Errorf("list the topic as kept on the cluster %s: %w", cached.Name, err)
	}
	warn := func(regarding, related client.Object) {
		r.events.Eventf(regarding, related, corev1.EventTypeWarning, streamlinev1.ReasonTopicKept, "Keep",
			"the topic %s is kept on the cluster %s, since %s; a new StreamlineTopic adopts it, "+
				"and one with spec.deletionPolicy: Delete deletes it when it goes", name, cached.Name, why)
	}
	warn(t, cached)
	warn(cached, t)
	return nil
}

// keptTopicsController takes a topic off its cluster's status.keptTopics once that topic has been adopted or deleted.
type keptTopicsController struct {
	client   client.Client
	registry *clusterRegistry
}

func (r keptTopicsController) Reconcile(ctx context.Context, req reconcile.Request) (reconcile.Result, error) {
	p, err := r.registry.parentOf(ctx, names.Ref{Namespace: req.Namespace, Cluster: req.NamespacedName})
	if err != nil || p.cluster == nil {
		return reconcile.Result{}, err
	}
	listed := p.cluster.Status.KeptTopics
	var missing, kept []string
	if p.supervisor != nil { // An empty list ends the worker's watch on the topics that were listed before.
		missing = p.supervisor.Requests().MissingTopics(listed)
	}
	if len(listed) == 0 {
		return reconcile.Result{}, nil
	}

	for _, name := range listed {
		resources, err := resourcesOf(ctx, r.client, p, req.NamespacedName, name)
		if err != nil {
			return reconcile.Result{}, err
		}
		hasAdopted := func(t *topic) bool { return t.DeletionTimestamp == nil && t.Status.TopicName != "" }
		if !slices.ContainsFunc(resources, hasAdopted) && !slices.Contains(missing, name) {
			kept = append(kept, name)
		}
	}
	if len(kept) < len(listed) {
		c := p.cluster.DeepCopy()
		c.Status.KeptTopics = kept
		if err := r.client.Status().Update(ctx, c); client.IgnoreNotFound(err) != nil && !apierrors.IsConflict(err) {
			return reconcile.Result{}, err
		}
	}
	return reconcile.Result{RequeueAfter: keptTopicsPoll}, nil
}
