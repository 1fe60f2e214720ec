package streamline

import (
	"context"
	"slices"

	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/topics"
	"kingpost.io/kingpost/pkg/conditions"
)

// rivals returns all resources that name the same topic as t, in the same cluster.
func (l *topicLoop) rivals(ctx context.Context, t *topic) ([]*topic, error) {
	return resourcesOf(ctx, l.client, t.Namespace, topicKey(t))
}

// resourcesOf returns the resources of the topic that a topicKey stands for.
func resourcesOf(ctx context.Context, cache client.Reader, namespace, key string) ([]*topic, error) {
	var list streamlinev1.StreamlineTopicList
	err := cache.List(ctx, &list, client.InNamespace(namespace), client.MatchingFields{byTopic: key}, client.UnsafeDisableDeepCopy)
	return pointers(list.Items), err
}

func (l *topicLoop) wakeRivals(ctx context.Context, obj client.Object) (requests []reconcile.Request) {
	t, _ := obj.(*topic)
	rivals, err := l.rivals(ctx, t)
	if err != nil && ctx.Err() == nil {
		log.FromContext(ctx).Error(err, "Cannot wake the other resources of a topic")
	}
	for _, rival := range rivals {
		requests = append(requests, reconcile.Request{NamespacedName: client.ObjectKeyFromObject(rival)})
	}
	return requests
}

// owner returns the resource that decides about t's topic.
func (l *topicLoop) owner(ctx context.Context, t *topic) (*topic, error) {
	rivals, err := l.rivals(ctx, t)
	rivals = append(slices.DeleteFunc(rivals, func(rival *topic) bool { return rival.Name == t.Name }), t)
	return topics.Owner(rivals, func(rival *topic) bool { return l.held.get(client.ObjectKeyFromObject(rival)).uid == rival.UID }), err
}

func rivalled(t, owner *topic) conditions.State {
	return conditions.Stalled(streamlinev1.ReasonResourceConflict, "the older StreamlineTopic %s manages the topic %s", owner.Name, topics.NameOf(t))
}
