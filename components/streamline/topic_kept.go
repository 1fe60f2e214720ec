package streamline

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
	"kingpost.io/kingpost/components/streamline/internal/topics"
)

const (
	reasonTopicKept = "TopicKept"
	// mostKeptTopics bounds the size of a cluster's status. A further topic is kept all the same, and gets its Event.
	mostKeptTopics = 2000
	// keptTopicsPoll is the time between two looks at a cluster's kept topics. A look costs no request.
	keptTopicsPoll = time.Second
)

// listAsKept adds a topic to its cluster's status.keptTopics, and says why in an Event on both resources. It comes
// before the finalizer is released, so that a crash leaves no topic unlisted.
func (l *topicLoop) listAsKept(ctx context.Context, t *topic, cached *cluster, why string) error {
	c, name := &cluster{}, topics.NameOf(t)
	// The cache would be behind when many resources are deleted at once.
	err := l.server.Get(ctx, client.ObjectKeyFromObject(cached), c)
	if kept := c.Status.KeptTopics; err == nil && !slices.Contains(kept, name) && len(kept) < mostKeptTopics {
		c.Status.KeptTopics = slices.Sorted(slices.Values(append(kept, name)))
		err = l.client.Status().Update(ctx, c)
	}
	if client.IgnoreNotFound(err) != nil {
		return fmt.Errorf("list the topic as kept on the cluster %s: %w", cached.Name, err)
	}
	for _, pair := range [][2]client.Object{{t, cached}, {cached, t}} {
		l.events.Eventf(pair[0], pair[1], corev1.EventTypeWarning, reasonTopicKept, "Keep", "the topic %s is kept on the cluster %s, since %s; "+
			"a new StreamlineTopic adopts it, and one with spec.deletionPolicy: Delete deletes it when it goes", name, cached.Name, why)
	}
	return nil
}

// keptTopicsLoop takes a topic off its cluster's status.keptTopics once it has been adopted or deleted.
type keptTopicsLoop struct{ *board }

func (l keptTopicsLoop) Reconcile(ctx context.Context, req reconcile.Request) (reconcile.Result, error) {
	p, err := l.parentOf(ctx, req.Namespace, streamlinev1.Name(req.Name))
	if err != nil || p.cluster == nil {
		return reconcile.Result{}, err
	}
	var missing, kept []string
	if p.keeper != nil {
		missing = p.keeper.MissingTopics(p.cluster.Status.KeptTopics)
	}
	if len(p.cluster.Status.KeptTopics) == 0 {
		return reconcile.Result{}, nil
	}
	for _, name := range p.cluster.Status.KeptTopics {
		resources, err := resourcesOf(ctx, l.client, req.Namespace, topicKeyOf(req.Name, name))
		if err != nil {
			return reconcile.Result{}, err
		}
		adopted := slices.ContainsFunc(resources, func(t *topic) bool { return t.DeletionTimestamp == nil && t.Status.TopicName != "" })
		if !adopted && !slices.Contains(missing, name) {
			kept = append(kept, name)
		}
	}
	if len(kept) < len(p.cluster.Status.KeptTopics) {
		c := p.cluster.DeepCopy()
		c.Status.KeptTopics = kept
		if err := l.client.Status().Update(ctx, c); client.IgnoreNotFound(err) != nil && !apierrors.IsConflict(err) {
			return reconcile.Result{}, err
		}
	}
	return reconcile.Result{RequeueAfter: keptTopicsPoll}, nil
}
