package streamline

import (
	"context"
	"reflect"
	"slices"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/access"
	"kingpost.io/kingpost/components/streamline/internal/credentials"
	"kingpost.io/kingpost/components/streamline/internal/engine"
	"kingpost.io/kingpost/components/streamline/internal/worker"
	"kingpost.io/kingpost/pkg/conditions"
	"kingpost.io/kingpost/pkg/reconciler"
)

// board is where the cluster loop tells the other two what it has found.
type board struct {
	life   context.Context
	client client.Client
	audit  time.Duration

	clusters, topics, users reconciler.Trigger

	mu    sync.Mutex
	posts map[client.ObjectKey]*post
}

// post is a cluster's place on the board.
type post struct {
	uid    types.UID
	engine string
	keeper *worker.Keeper
	close  func()
	// view is nil until the cluster loop has had a verdict. It is replaced, never changed.
	view *view
	// memory is the cluster loop's own.
	memory memory
}

// view is a cluster as its topics and users see it.
type view struct {
	// available is ready if the broker can be used, and writable unless it refuses the records of every topic.
	available, writable conditions.State
	// wanted is the policy for the present users, and applied that of the StatefulSet.
	wanted, applied *access.Policy
	// running has that of each pod, or nil where it is not known.
	running []*access.Policy
	users   map[string]credentials.Standing
	// held, unless it is ready, says what keeps a new policy from the broker.
	held conditions.State
}

// authenticates reports whether any broker asks for a login, or is about to.
func (v *view) authenticates() bool {
	return slices.ContainsFunc(slices.Concat(v.running, []*access.Policy{v.wanted}), func(p *access.Policy) bool { return p != nil && p.Authentication })
}

// open returns a cluster's post, with a new keeper if the cluster is new or has been given another engine.
func (b *board) open(c *cluster) *post {
	key := client.ObjectKeyFromObject(c)
	b.mu.Lock()
	defer b.mu.Unlock()
	if p := b.posts[key]; p != nil && p.uid == c.UID && p.engine == engine.NameOf(c) {
		return p
	} else if p != nil {
		p.close()
	}
	life, cancel := context.WithCancel(log.IntoContext(b.life, log.Log.WithValues("cluster", key)))
	asked := func() {}
	if engine.IsKafka(c) {
		asked = kafkaRequests.With(seriesOf(key)).Inc
	}
	b.posts[key] = &post{uid: c.UID, engine: engine.NameOf(c), close: cancel, keeper: worker.New(life, worker.Settings{
		Quirks: engine.Of(c).Quirks(), Audit: b.audit, Asked: asked,
		RingCluster: func() { b.clusters.Enqueue(key) }, RingTopic: b.topics.Enqueue, RingUser: b.users.Enqueue,
	})}
	return b.posts[key]
}

func (b *board) remove(key client.ObjectKey) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if p := b.posts[key]; p != nil {
		p.close()
		delete(b.posts, key)
	}
}

// publish wakes those to whom a view is news.
func (b *board) publish(ctx context.Context, c *cluster, p *post, v view) {
	b.mu.Lock()
	old := p.view
	p.view = &v
	b.mu.Unlock()
	if old == nil || old.available != v.available || old.writable != v.writable {
		b.ring(ctx, c, &streamlinev1.StreamlineTopicList{}, &b.topics)
	}
	if !reflect.DeepEqual(old, &v) {
		b.ring(ctx, c, &streamlinev1.StreamlineUserList{}, &b.users)
	}
}

func (b *board) ring(ctx context.Context, c client.Object, list client.ObjectList, bell *reconciler.Trigger) {
	err := b.client.List(ctx, list, client.InNamespace(c.GetNamespace()), client.MatchingFields{byCluster: c.GetName()}, client.UnsafeDisableDeepCopy)
	if err == nil {
		err = meta.EachListItem(list, func(item runtime.Object) error {
			obj, _ := item.(client.Object)
			bell.Enqueue(client.ObjectKeyFromObject(obj))
			return nil
		})
	}
	if err != nil && ctx.Err() == nil {
		log.FromContext(ctx).Error(err, "Cannot wake a cluster's topics or users")
	}
}

// ringDependants is for a cluster that comes or goes. It has no request for the loop that it is given to.
func (b *board) ringDependants(ctx context.Context, c client.Object) []reconcile.Request {
	b.ring(ctx, c, &streamlinev1.StreamlineTopicList{}, &b.topics)
	b.ring(ctx, c, &streamlinev1.StreamlineUserList{}, &b.users)
	return nil
}

// parent is the cluster of a topic or a user.
type parent struct {
	// cluster is nil if it does not exist, or is being deleted.
	cluster *cluster
	// view is nil until there is one. Then comes another pass.
	*view
	keeper *worker.Keeper
}

func (b *board) parentOf(ctx context.Context, namespace string, ref streamlinev1.Name) (parent, error) {
	key, c := client.ObjectKey{Namespace: namespace, Name: string(ref)}, &cluster{}
	if err := b.client.Get(ctx, key, c, client.UnsafeDisableDeepCopy); err != nil || c.DeletionTimestamp != nil {
		return parent{view: &view{available: conditions.Reconciling(streamlinev1.ReasonClusterNotFound, "spec.clusterRef: there is no StreamlineCluster %s", ref)}}, client.IgnoreNotFound(err)
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	if p := b.posts[key]; p != nil && p.uid == c.UID {
		c.Status.Engine = p.engine // The cache may not have it yet. c is a shallow copy.
		return parent{c, p.view, p.keeper}, nil
	}
	return parent{cluster: c}, nil
}

// undecided is the outcome of a pass that waits for the board, a keeper or its own write, each of which brings another.
var undecided = reconciler.Outcome{Undecided: true}

// summarise fills in what topics and users have in common. updating means that an earlier spec is in force.
func summarise(s *streamlinev1.Summary, obj client.Object, state conditions.State, updating bool) {
	*s = streamlinev1.Summary{Ready: state.IsReady(), Phase: streamlinev1.PhasePending}
	switch {
	case obj.GetDeletionTimestamp() != nil:
		s.Phase = streamlinev1.PhaseTerminating
	case state.IsReady():
		s.Phase = streamlinev1.PhaseReady
	case state.IsStalled():
		s.Phase, s.ErrorMessage = streamlinev1.PhaseFailed, state.Message
	case updating:
		s.Phase = streamlinev1.PhaseUpdating
	}
}
