// Package controller has the controllers of StreamlineCluster, StreamlineTopic and StreamlineUser. They name no engine,
// and reach one only through package engine.
//
// The cluster controller decides what the brokers are given, users included, and publishes that in the clusterRegistry.
// It also starts one worker for each cluster, which makes all changes to that cluster's brokers. The topic and user
// controllers read the registry, submit requests to the worker, and are reconciled again when the results are there.
package controller

import (
	"context"
	"errors"
	"time"

	autoscalingv2 "k8s.io/api/autoscaling/v2"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	policyv1 "k8s.io/api/policy/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/dynamic"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
	"sigs.k8s.io/controller-runtime/pkg/source"

	"kingpost.io/kingpost/apis/common"
	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/engine"
	"kingpost.io/kingpost/components/streamline/internal/names"
	"kingpost.io/kingpost/components/streamline/internal/topics"
	"kingpost.io/kingpost/pkg/apply"
	"kingpost.io/kingpost/pkg/component"
	"kingpost.io/kingpost/pkg/optionalapi"
	"kingpost.io/kingpost/pkg/reconciler"
	"kingpost.io/kingpost/pkg/rollout"
	"kingpost.io/kingpost/pkg/watch"
)

// managedBy is the label value that Streamline's documentation tells users to select on.
const managedBy = "streamline-operator"

const (
	// byCluster indexes topics and users by the namespace and the name of their cluster.
	byCluster = "cluster"
	// byGrantingCluster is byCluster for the topics that have grants.
	byGrantingCluster = "grantingCluster"
	// byTopic indexes topics by topicKey.
	byTopic = "topic"
)

type (
	cluster = streamlinev1.StreamlineCluster
	topic   = streamlinev1.StreamlineTopic
	user    = streamlinev1.StreamlineUser
)

// switchableKinds are the kinds of object that a cluster has only while some feature is on. They are always watched, so
// that an object which a cluster no longer needs is pruned.
var switchableKinds = []schema.GroupVersionKind{
	corev1.SchemeGroupVersion.WithKind("ConfigMap"),
	networkingv1.SchemeGroupVersion.WithKind("NetworkPolicy"),
	optionalapi.ServiceMonitor,
	autoscalingv2.SchemeGroupVersion.WithKind("HorizontalPodAutoscaler"),
	policyv1.SchemeGroupVersion.WithKind("PodDisruptionBudget"),
}

// warningConditions are the conditions that tell of a loss or a risk. Each gets an Event and a metric while it is True.
var warningConditions = []string{
	streamlinev1.ConditionDataLost, streamlinev1.ConditionVolumeReplaced,
	streamlinev1.ConditionAtRisk, streamlinev1.ConditionBrokersShareNode, streamlinev1.ConditionPrefixInUse,
}

// Register adds the controllers to a manager. auditInterval is the time between two readings of a cluster's topics.
func Register(ctx context.Context, mgr manager.Manager, env component.Environment, auditInterval time.Duration) error {
	cache, err := apply.NewCache(ctx, mgr, managedBy, "")
	if err != nil {
		return err
	}
	clusterObjects, clustersErr := apply.NewEngine(mgr, cache, &cluster{}, switchableKinds...)
	userObjects, usersErr := apply.NewEngine(mgr, cache, &user{})
	anyKind, err := dynamic.NewForConfigAndClient(mgr.GetConfig(), mgr.GetHTTPClient())
	if err := errors.Join(clustersErr, usersErr, err, addIndexes(ctx, mgr.GetFieldIndexer())); err != nil {
		return err
	}
	conditionMetrics.readFrom(mgr.GetCache())

	api := engine.API{Client: mgr.GetClient(), Uncached: mgr.GetAPIReader()}
	registry := newClusterRegistry(ctx, api.Client, auditInterval)
	clusters := &clusterController{
		api: api, registry: registry, env: env, objects: clusterObjects, userObjects: userObjects,
		references: watch.NewReferences(ctx, anyKind), turns: rollout.NewTurns(ctx, anyKind, clusterObjects.OwnerKind()),
	}
	topics := &topicController{api: api, registry: registry, events: mgr.GetEventRecorder("kingpost.io/streamlinetopic")}
	users := &userController{
		api: api, registry: registry, objects: userObjects, events: mgr.GetEventRecorder("kingpost.io/streamlineuser"),
	}
	return errors.Join(clusters.register(ctx, mgr), topics.register(ctx, mgr), users.register(ctx, mgr))
}

// isEdited passes a change to a spec or an annotation. A change to a status is no reason to wake another controller.
var isEdited = predicate.Or[client.Object](predicate.GenerationChangedPredicate{},
	predicate.AnnotationChangedPredicate{})

func onChange(mgr manager.Manager, kind client.Object, when predicate.Predicate, wake handler.MapFunc) source.Source {
	return source.Kind(mgr.GetCache(), kind, handler.EnqueueRequestsFromMapFunc(wake), when)
}

func (r *clusterController) register(ctx context.Context, mgr manager.Manager) error {
	comesOrGoes := predicate.Funcs{UpdateFunc: func(e event.UpdateEvent) bool {
		return e.ObjectNew.GetDeletionTimestamp() != nil || e.ObjectNew.GetUID() != e.ObjectOld.GetUID()
	}}
	clusterOfUser := func(_ context.Context, obj client.Object) []reconcile.Request {
		u, _ := obj.(*user)
		return []reconcile.Request{{NamespacedName: names.RefOfUser(u).Cluster}}
	}
	clusterOfGrants := func(_ context.Context, obj client.Object) []reconcile.Request {
		if t, _ := obj.(*topic); len(t.Spec.Grants) > 0 {
			return []reconcile.Request{{NamespacedName: names.RefOfTopic(t).Cluster}}
		}
		return nil
	}
	wakeTopicsAndUsers := func(ctx context.Context, c client.Object) []reconcile.Request {
		r.registry.enqueueTopicsOf(ctx, c, metav1.NamespaceAll)
		r.registry.enqueueUsersOf(ctx, c, metav1.NamespaceAll)
		return nil
	}
	return reconciler.Loop[*cluster]{
		Name:     "streamlinecluster",
		New:      func() *cluster { return &cluster{} },
		Converge: r.reconcile,
		SetPhase: setClusterPhase,
		Gone:     r.forget,
		Warnings: append([]string{common.ConditionExposed}, warningConditions...),
	}.Register(ctx, mgr, r.objects, r.references, r.turns, &r.registry.clusterTrigger,
		onChange(mgr, &user{}, predicate.Or[client.Object](isEdited, hasNewPassword), clusterOfUser),
		onChange(mgr, &topic{}, isEdited, clusterOfGrants),
		onChange(mgr, &cluster{}, predicate.Or[client.Object](comesOrGoes, mayEndStall), wakeTopicsAndUsers))
}

func (r *topicController) register(ctx context.Context, mgr manager.Manager) error {
	err := reconciler.Loop[*topic]{
		Name:     "streamlinetopic",
		New:      func() *topic { return &topic{} },
		Converge: withClusterProgress(r.registry, names.RefOfTopic, r.reconcile),
		Finalize: withClusterProgress(r.registry, names.RefOfTopic, r.finalize),
		SetPhase: setTopicPhase,
		Gone:     r.forget,
		Warnings: warningConditions,
	}.Register(ctx, mgr, &r.registry.topicTrigger,
		onChange(mgr, &topic{}, isEdited, r.resourcesOfSameTopic),
		source.Kind(mgr.GetCache(), &cluster{}, r.clusterEvents()))
	kept := keptTopicsController{client: r.api.Client, registry: r.registry}
	keptErr := builder.ControllerManagedBy(mgr).Named("streamlinekepttopics").For(&cluster{}).
		WithOptions(reconciler.Options()).Complete(reconciler.Traced("tidy kept topics", "StreamlineCluster", kept))
	return errors.Join(err, keptErr)
}

func (r *userController) register(ctx context.Context, mgr manager.Manager) error {
	return reconciler.Loop[*user]{
		Name:     "streamlineuser",
		New:      func() *user { return &user{} },
		Converge: withClusterProgress(r.registry, names.RefOfUser, r.reconcile),
		Finalize: withClusterProgress(r.registry, names.RefOfUser, r.finalize),
		SetPhase: setUserPhase,
		Gone:     r.registry.withdrawUser,
	}.Register(ctx, mgr, r.objects, &r.registry.userTrigger)
}

func addIndexes(ctx context.Context, indexer client.FieldIndexer) error {
	clusterOfTopic := func(t *topic) string { return names.RefOfTopic(t).Cluster.String() }
	return errors.Join(
		indexBy(ctx, indexer, &user{}, byCluster, func(u *user) string { return names.RefOfUser(u).Cluster.String() }),
		indexBy(ctx, indexer, &topic{}, byCluster, clusterOfTopic),
		indexBy(ctx, indexer, &topic{}, byGrantingCluster, func(t *topic) string {
			if len(t.Spec.Grants) == 0 {
				return ""
			}
			return clusterOfTopic(t)
		}),
		indexBy(ctx, indexer, &topic{}, byTopic, topicKey),
	)
}

// indexBy leaves out the resources whose key is empty.
func indexBy[T client.Object](
	ctx context.Context, indexer client.FieldIndexer, kind T, index string, key func(T) string,
) error {
	return indexer.IndexField(ctx, kind, index, func(obj client.Object) []string {
		typed, _ := obj.(T)
		if value := key(typed); value != "" {
			return []string{value}
		}
		return nil
	})
}

// topicKey identifies the topic that a resource names.
func topicKey(t *topic) string { return topicKeyOf(names.RefOfTopic(t).Cluster, topics.NameOf(t)) }

func topicKeyOf(cluster client.ObjectKey, topic string) string { return cluster.String() + "/" + topic }

func pointers[T any](items []T) (all []*T) {
	for i := range items {
		all = append(all, &items[i])
	}
	return all
}
