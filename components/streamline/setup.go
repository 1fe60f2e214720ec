package streamline

import (
	"context"
	"errors"
	"time"

	"github.com/spf13/pflag"
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	policyv1 "k8s.io/api/policy/v1"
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
	"kingpost.io/kingpost/components/streamline/internal/topics"
	"kingpost.io/kingpost/pkg/apply"
	"kingpost.io/kingpost/pkg/clusterconfig"
	"kingpost.io/kingpost/pkg/component"
	"kingpost.io/kingpost/pkg/optionalapi"
	"kingpost.io/kingpost/pkg/reconciler"
	"kingpost.io/kingpost/pkg/watch"
)

// managedBy is the label value that Streamline's documentation tells users to select on.
const managedBy = "streamline-operator"

// Topics and users are indexed by their cluster's name, and topics also by what topicKey returns.
const byCluster, byTopic = "cluster", "topic"

type (
	cluster = streamlinev1.StreamlineCluster
	topic   = streamlinev1.StreamlineTopic
	user    = streamlinev1.StreamlineUser
)

// switchable are the kinds of which a cluster may have no object.
var switchable = []schema.GroupVersionKind{
	corev1.SchemeGroupVersion.WithKind("ConfigMap"), networkingv1.SchemeGroupVersion.WithKind("NetworkPolicy"), optionalapi.ServiceMonitor,
	autoscalingv2.SchemeGroupVersion.WithKind("HorizontalPodAutoscaler"), policyv1.SchemeGroupVersion.WithKind("PodDisruptionBudget"),
}

// warningConditions are the conditions that tell of a loss or a risk. Each gets an Event and a metric while it is True.
var warningConditions = []string{
	streamlinev1.ConditionDataLost, streamlinev1.ConditionVolumeReplaced, streamlinev1.ConditionAtRisk, streamlinev1.ConditionBrokersShareNode,
}

func topicKey(t *topic) string { return topicKeyOf(string(t.Spec.ClusterRef), topics.NameOf(t)) }

func topicKeyOf(cluster, topic string) string { return cluster + "/" + topic }

type options struct {
	site  clusterconfig.Config
	image string
	audit time.Duration
}

func controllers(flags *pflag.FlagSet) component.Setup {
	var o options
	flags.DurationVar(&o.audit, "audit-interval", 30*time.Second, "the time between two readings of a cluster's topics")
	return func(ctx context.Context, mgr manager.Manager, env component.Environment) error {
		if o.audit <= 0 {
			return errors.New("--audit-interval: must be above zero")
		}
		o.site, o.image = env.Config, env.Image
		return setup(ctx, mgr, o)
	}
}

func setup(ctx context.Context, mgr manager.Manager, o options) error {
	cache, err := apply.NewCache(ctx, mgr, managedBy, "")
	if err != nil {
		return err
	}
	clusterObjects, clustersErr := apply.NewEngine(mgr, cache, &cluster{}, switchable...)
	userObjects, usersErr := apply.NewEngine(mgr, cache, &user{})
	anyKind, err := dynamic.NewForConfigAndClient(mgr.GetConfig(), mgr.GetHTTPClient())
	if err := errors.Join(clustersErr, usersErr, err, index(ctx, mgr.GetFieldIndexer())); err != nil {
		return err
	}
	conditionMetrics.readFrom(mgr.GetCache())
	b := &board{life: ctx, client: mgr.GetClient(), audit: o.audit, posts: map[client.ObjectKey]*post{}}
	clusters := clusterLoop{o, b, clusterObjects, userObjects, watch.NewReferences(ctx, anyKind), mgr.GetAPIReader()}
	topics := &topicLoop{board: b, server: mgr.GetAPIReader(), events: mgr.GetEventRecorder("kingpost.io/streamlinetopic")}
	users := userLoop{b, userObjects, mgr.GetAPIReader()}

	// Status, which these loops write, is no reason to wake another.
	on := func(kind client.Object, wake handler.MapFunc, when predicate.Predicate) source.Source {
		return source.Kind(mgr.GetCache(), kind, handler.EnqueueRequestsFromMapFunc(wake), when)
	}
	edited := predicate.Or[client.Object](predicate.GenerationChangedPredicate{}, predicate.AnnotationChangedPredicate{})
	comesOrGoes := predicate.Funcs{UpdateFunc: func(e event.UpdateEvent) bool {
		return e.ObjectNew.GetDeletionTimestamp() != nil || e.ObjectNew.GetUID() != e.ObjectOld.GetUID()
	}}
	return errors.Join(
		reconciler.Loop[*cluster]{
			Name: "streamlinecluster", New: func() *cluster { return &cluster{} },
			Converge: clusters.converge, SetPhase: setClusterPhase, Gone: clusters.gone,
			Warnings: append([]string{common.ConditionExposed}, warningConditions...),
		}.Register(ctx, mgr, clusterObjects, clusters.references, &b.clusters, on(&user{}, clusterOf, edited),
			on(&cluster{}, b.ringDependants, predicate.Or[client.Object](comesOrGoes, mayEndStall))),
		reconciler.Loop[*topic]{
			Name: "streamlinetopic", New: func() *topic { return &topic{} },
			Converge: withClusterProgress(b.client, topics.converge), Finalize: withClusterProgress(b.client, topics.finalize),
			SetPhase: setTopicPhase, Gone: topics.gone, Warnings: warningConditions,
		}.Register(ctx, mgr, &b.topics, on(&topic{}, topics.wakeRivals, edited), source.Kind(mgr.GetCache(), &cluster{}, topics.followClusters())),
		builder.ControllerManagedBy(mgr).Named("streamlinekepttopics").For(&cluster{}).WithOptions(reconciler.Options()).
			Complete(keptTopicsLoop{b}),
		reconciler.Loop[*user]{
			Name: "streamlineuser", New: func() *user { return &user{} },
			Converge: withClusterProgress(b.client, users.converge), Finalize: withClusterProgress(b.client, users.finalize),
			SetPhase: setUserPhase, Gone: users.gone,
		}.Register(ctx, mgr, userObjects, &b.users),
	)
}

func index(ctx context.Context, indexer client.FieldIndexer) error {
	return errors.Join(
		indexBy(ctx, indexer, &user{}, byCluster, func(u *user) string { return string(u.Spec.ClusterRef) }),
		indexBy(ctx, indexer, &topic{}, byCluster, func(t *topic) string { return string(t.Spec.ClusterRef) }),
		indexBy(ctx, indexer, &topic{}, byTopic, topicKey),
	)
}

func indexBy[T client.Object](ctx context.Context, indexer client.FieldIndexer, kind T, name string, key func(T) string) error {
	return indexer.IndexField(ctx, kind, name, func(obj client.Object) []string {
		typed, _ := obj.(T)
		return []string{key(typed)}
	})
}

func clusterOf(_ context.Context, obj client.Object) []reconcile.Request {
	u, _ := obj.(*user)
	return []reconcile.Request{{NamespacedName: client.ObjectKey{Namespace: u.Namespace, Name: string(u.Spec.ClusterRef)}}}
}
