package controller

import (
	"context"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/names"
	"kingpost.io/kingpost/components/streamline/internal/tenancy"
	"kingpost.io/kingpost/components/streamline/internal/topics"
	"kingpost.io/kingpost/pkg/conditions"
)

// resourcesOf returns the resources that name a topic and may manage it. They are in the cluster's own namespace, or in
// that of the admitted tenant whose prefix the topic has.
func resourcesOf(
	ctx context.Context, cache client.Reader, p parent, cluster client.ObjectKey, name string,
) ([]*topic, error) {
	found, err := listByTopic(ctx, cache, cluster.Namespace, topicKeyOf(cluster, name))
	tenant := names.NamespaceOfPrefix(name)
	if err != nil || p.clusterInfo == nil || p.tenants[tenant].State != tenancy.Admitted {
		return found, err
	}
	ofTenant, err := listByTopic(ctx, cache, tenant, topicKeyOf(cluster, name))
	return append(found, ofTenant...), err
}

func listByTopic(ctx context.Context, cache client.Reader, namespace, key string) ([]*topic, error) {
	var list streamlinev1.StreamlineTopicList
	err := cache.List(ctx, &list,
		client.InNamespace(namespace), client.MatchingFields{byTopic: key}, client.UnsafeDisableDeepCopy)
	return pointers(list.Items), err
}

// resourcesOfSameTopic wakes every resource that names a changed resource's topic, since its owner may have changed.
func (r *topicController) resourcesOfSameTopic(ctx context.Context, obj client.Object) (requests []reconcile.Request) {
	t, _ := obj.(*topic)
	all, err := listByTopic(ctx, r.api.Client, metav1.NamespaceAll, topicKey(t))
	if err != nil && ctx.Err() == nil {
		log.FromContext(ctx).Error(err, "Cannot wake the other resources of a topic")
	}
	for _, resource := range all {
		requests = append(requests, reconcile.Request{NamespacedName: client.ObjectKeyFromObject(resource)})
	}
	return requests
}

// otherResourcesOf returns the resources beside t that may manage its topic. An outside namespace sees none.
func otherResourcesOf(ctx context.Context, cache client.Reader, p parent, t *topic) ([]*topic, error) {
	ref := names.RefOfTopic(t)
	if ref.IsTenant() && p.cluster == nil {
		return nil, nil
	}
	all, err := resourcesOf(ctx, cache, p, ref.Cluster, topics.NameOf(t))
	return slices.DeleteFunc(all, func(other *topic) bool { return isSameResource(other, t) }), err
}

func isSameResource(a, b *topic) bool { return a.Namespace == b.Namespace && a.Name == b.Name }

// ownerOf returns the resource that manages t's topic. That is the pointer t itself if t manages it.
func (r *topicController) ownerOf(ctx context.Context, t *topic, p parent) (*topic, error) {
	others, err := otherResourcesOf(ctx, r.api.Client, p, t)
	hasRequest := func(resource *topic) bool {
		return r.submissions.get(client.ObjectKeyFromObject(resource)).uid == resource.UID
	}
	return topics.Owner(append(others, t), hasRequest), err
}

func resourceConflict(t, owner *topic) conditions.State {
	name := owner.Name
	if owner.Namespace != t.Namespace {
		name += " in the namespace " + owner.Namespace
	}
	return conditions.Stalled(streamlinev1.ReasonResourceConflict,
		"the older StreamlineTopic %s manages the topic %s", name, topics.NameOf(t))
}
