package controller

import (
	"context"

	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/util/workqueue"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"kingpost.io/kingpost/apis/common"
)

// clusterEvents wakes a cluster's topics when its size, its pause or its losses change. It also keeps everReady.
func (r *topicController) clusterEvents() handler.TypedEventHandler[*cluster, reconcile.Request] {
	type queue = workqueue.TypedRateLimitingInterface[reconcile.Request]
	return handler.TypedFuncs[*cluster, reconcile.Request]{
		CreateFunc: func(_ context.Context, e event.TypedCreateEvent[*cluster], _ queue) {
			r.noteReadyBrokers(e.Object)
		},
		DeleteFunc: func(_ context.Context, e event.TypedDeleteEvent[*cluster], _ queue) {
			r.everReady.delete(e.Object.UID)
		},
		UpdateFunc: func(ctx context.Context, e event.TypedUpdateEvent[*cluster], _ queue) {
			r.noteReadyBrokers(e.ObjectNew)
			if mattersToTopics(e.ObjectOld, e.ObjectNew) {
				r.registry.enqueueTopicsOf(ctx, e.ObjectNew, metav1.NamespaceAll)
			}
		},
	}
}

func mattersToTopics(old, c *cluster) bool {
	return old.Generation != c.Generation || old.Status.ReadyReplicas != c.Status.ReadyReplicas ||
		common.IsPaused(old) != common.IsPaused(c) || !equality.Semantic.DeepEqual(old.Status.Losses, c.Status.Losses)
}

func (r *topicController) noteReadyBrokers(c *cluster) {
	if c.Status.ReadyReplicas == c.Status.Replicas { // A smaller count does not say which brokers are ready.
		r.everReady.set(c.UID, max(r.everReady.get(c.UID), c.Status.ReadyReplicas))
	}
}
