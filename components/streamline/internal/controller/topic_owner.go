package controller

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

// resourcesOf returns the resources that name the topic of a topicKey.
func resourcesOf(ctx context.Context, cache client.Reader, namespace, key string) ([]*topic, error) {
	var list streamlinev1.StreamlineTopicList
	err := cache.List(ctx, &list,
		client.InNamespace(namespace), client.MatchingFields{byTopic: key}, client.UnsafeDisableDeepCopy)
	return pointers(list.Items), err
}

// resourcesOfSameTopic wakes every resource that names a changed resource's topic, since its owner may have changed.
func (r *topicController) resourcesOfSameTopic(ctx context.Context, obj client.Object) (requests []reconcile.Request) {
	t, _ := obj.(*topic)
	all, err := resourcesOf(ctx, r.api.Client, t.Namespace, topicKey(t))
	if err != nil && ctx.Err() == nil {
		log.FromContext(ctx).Error(err, "Cannot wake the other resources of a topic")
	}
	for _, resource := range all {
		requests = append(requests, reconcile.Request{NamespacedName: client.ObjectKeyFromObject(resource)})
	}
	return requests
}

// ownerOf returns the resource that manages t's topic. That is the pointer t itself if t manages it.
func (r *topicController) ownerOf(ctx context.Context, t *topic) (*topic, error) {
	cached, err := resourcesOf(ctx, r.api.Client, t.Namespace, topicKey(t))
	others := slices.DeleteFunc(cached, func(other *topic) bool { return other.Name == t.Name })
	hasRequest := func(resource *topic) bool {
		return r.submissions.get(client.ObjectKeyFromObject(resource)).uid == resource.UID
	}
	return topics.Owner(append(others, t), hasRequest), err
}

func resourceConflict(t, owner *topic) conditions.State {
	return conditions.Stalled(streamlinev1.ReasonResourceConflict,
		"the older StreamlineTopic %s manages the topic %s", owner.Name, topics.NameOf(t))
}
