package streamline

import (
	"context"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/client-go/util/workqueue"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"kingpost.io/kingpost/apis/common"
	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/engine"
	"kingpost.io/kingpost/components/streamline/internal/engine/kafka/planner"
	"kingpost.io/kingpost/pkg/conditions"
)

const (
	// joinPatience is how long new topics wait for a broker that may be down and not on its way, or that a spread will
	// give its share anyway.
	joinPatience = 2 * time.Minute
	// joinPoll is the time between two looks at the brokers that a topic waits for. A look costs no request.
	joinPoll = time.Second
)

// followClusters wakes a cluster's topics when its size, its pause or its losses change.
func (l *topicLoop) followClusters() handler.TypedEventHandler[*cluster, reconcile.Request] {
	type queue = workqueue.TypedRateLimitingInterface[reconcile.Request]
	return handler.TypedFuncs[*cluster, reconcile.Request]{
		CreateFunc: func(_ context.Context, e event.TypedCreateEvent[*cluster], _ queue) { l.joins.note(e.Object) },
		DeleteFunc: func(_ context.Context, e event.TypedDeleteEvent[*cluster], _ queue) { l.joins.forget(e.Object) },
		UpdateFunc: func(ctx context.Context, e event.TypedUpdateEvent[*cluster], _ queue) {
			old, c := e.ObjectOld, e.ObjectNew
			l.joins.note(c)
			if old.Generation != c.Generation || old.Status.ReadyReplicas != c.Status.ReadyReplicas ||
				common.IsPaused(old) != common.IsPaused(c) || !equality.Semantic.DeepEqual(old.Status.Losses, c.Status.Losses) {
				l.ring(ctx, c, &streamlinev1.StreamlineTopicList{}, &l.topics)
			}
		},
	}
}

// joins tells the brokers that are still on their way from those that are merely down. Kafka places a new topic on the
// brokers that are up, and never moves it, so a topic that came early would leave the late brokers idle.
type joins struct {
	mu       sync.Mutex
	clusters map[types.UID]*joinState
}

type joinState struct {
	// served holds the brokers that are known to have served at some time.
	served sets.Set[int32]
	// survey is the last that was looked at, and since is when the wait for the broker awaited began.
	survey     *planner.ClusterState
	awaited    int32
	registered bool
	since      time.Time
}

// of needs the lock.
func (j *joins) of(c *cluster) *joinState {
	if j.clusters == nil {
		j.clusters = map[types.UID]*joinState{}
	}
	if j.clusters[c.UID] == nil {
		j.clusters[c.UID] = &joinState{served: sets.New[int32]()}
	}
	return j.clusters[c.UID]
}

func (j *joins) note(c *cluster) {
	j.mu.Lock()
	defer j.mu.Unlock()
	if c.Status.ReadyReplicas == c.Status.Replicas { // A smaller count does not say which are ready.
		for id := range c.Status.ReadyReplicas {
			j.of(c).served.Insert(id)
		}
	}
}

func (j *joins) forget(c *cluster) {
	j.mu.Lock()
	defer j.mu.Unlock()
	delete(j.clusters, c.UID)
}

// await is ready unless a new topic should wait for one of a cluster's brokers.
func (j *joins) await(p parent, now time.Time) conditions.State {
	if sight := p.keeper.Sight(); sight != nil {
		return j.awaitIn(p.cluster, sight.ClusterState, now)
	}
	return conditions.State{}
}

func (j *joins) awaitIn(c *cluster, survey *planner.ClusterState, now time.Time) conditions.State {
	j.mu.Lock()
	defer j.mu.Unlock()
	known := j.of(c)
	if known.survey != survey {
		known.survey = survey
		known.served.Insert(survey.InUse()...)
	}
	brokers, _ := engine.Of(c).Brokers(c.Spec.Replicas)
	awaited, registered := int32(-1), true
	for id := range brokers {
		_, isRegistered := survey.Brokers[id]
		if !isRegistered || !survey.IsUp(id) && !known.served.Has(id) && registered {
			awaited, registered = id, isRegistered
		}
	}
	if known.since.IsZero() || awaited != known.awaited || registered != known.registered {
		known.awaited, known.registered, known.since = awaited, registered, now
	}
	grows := c.Status.SpreadOver > 0 && c.Status.SpreadOver < brokers
	if awaited < 0 || (registered || grows || known.served.Has(awaited)) && now.Sub(known.since) > joinPatience {
		return conditions.State{}
	}
	return conditions.Reconciling(streamlinev1.ReasonWaiting, "waiting for the cluster to have %d brokers, so that the topic uses them all", brokers)
}
