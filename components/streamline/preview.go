package streamline

import (
	"cmp"
	"context"
	"errors"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"kingpost.io/kingpost/apis/common"
	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/access"
	"kingpost.io/kingpost/components/streamline/internal/engine"
	"kingpost.io/kingpost/components/streamline/internal/resources"
	"kingpost.io/kingpost/pkg/apply"
	"kingpost.io/kingpost/pkg/dryrun"
	"kingpost.io/kingpost/pkg/lookup"
	"kingpost.io/kingpost/pkg/reconciler"
)

// previewer runs the three loops' own steps, short of talking to a broker.
type previewer struct {
	world    *dryrun.Cluster
	own      dryrun.Process
	clusters clusterLoop
	topics   *topicLoop
	users    userLoop
	// owners has the resource that decides about each topic, by the namespace and the topicKey.
	owners map[client.ObjectKey]*topic
}

func previewClusters(ctx context.Context, world *dryrun.Cluster, own dryrun.Process) error {
	clusterObjects, clustersErr := apply.NewUncachedEngine(world, managedBy, "", &cluster{}, switchable...)
	userObjects, usersErr := apply.NewUncachedEngine(world, managedBy, "", &user{})
	if err := errors.Join(clustersErr, usersErr, index(ctx, world)); err != nil {
		return err
	}
	b := &board{client: world, posts: map[client.ObjectKey]*post{}}
	o := options{site: own.Config, image: own.Flag("image")}
	v := previewer{
		world, own, clusterLoop{o, b, clusterObjects, userObjects, nil, world},
		&topicLoop{board: b}, userLoop{b, userObjects, world}, map[client.ObjectKey]*topic{},
	}
	for _, step := range []func() error{
		func() error {
			return dryrun.Each(ctx, world, &streamlinev1.StreamlineClusterList{}, func(c *cluster) error { return v.cluster(ctx, c) })
		},
		func() error {
			return dryrun.Each(ctx, world, &streamlinev1.StreamlineUserList{}, func(u *user) error { return dryrun.Converge(ctx, world, u, v.user) })
		},
		func() error {
			return dryrun.Each(ctx, world, &streamlinev1.StreamlineTopicList{}, func(t *topic) error {
				p, err := b.parentOf(ctx, t.Namespace, t.Spec.ClusterRef)
				v.noteTopicUpgrade(t, p.cluster)
				return errors.Join(err, v.topic(ctx, t))
			})
		},
		func() error { return v.finalize(ctx) },
	} {
		if err := step(); err != nil {
			return err
		}
	}
	return nil
}

func (v previewer) cluster(ctx context.Context, c *cluster) error {
	p := &pass{post: &post{}}
	stored := c.DeepCopy()
	err := dryrun.Converge(ctx, v.world, c, func(ctx context.Context, c *cluster) (reconciler.Outcome, error) {
		// A policy that has been waiting since the zero time leaves nothing to gather.
		// The pods' policies carry over, because an earlier pass may have pruned their Secrets from the preview.
		kept := memory{waiting: &access.Policy{}, policies: p.post.memory.policies}
		p = &pass{cluster: c, post: &post{uid: c.UID, memory: kept}}
		p.finder = lookup.Limited(secretsByName{v.world.Finder(ctx)})
		err := v.clusters.chooseEngine(ctx, p)
		if p.post.engine = engine.NameOf(c); err == nil {
			err = v.clusters.look(ctx, p)
		}
		if err == nil {
			err = v.clusters.apply(ctx, p)
		}
		return reconciler.Outcome{State: p.state}, err
	})
	v.world.Report(stored, p.shortfalls...)
	v.world.Report(stored, p.idleSettings())
	v.noteClusterUpgrade(stored, c)
	v.noteClosedPorts(stored, p.drawn.Ports)
	if cmp.Or(p.view.running...) == nil || p.set == nil || c.Spec.UpdateStrategy.Type != appsv1.OnDeleteStatefulSetStrategyType {
		p.view.running = []*access.Policy{p.view.applied}
	}
	p.post.view, v.clusters.posts[client.ObjectKeyFromObject(c)] = &p.view, p.post
	return err
}

// secretsByName keeps a pass from reading the Secrets of all the clusters in its namespace. That list spares a
// controller a watch on each Secret, and a pass asks by name for any that it lacks.
type secretsByName struct{ lookup.Fallible }

func (f secretsByName) Find(q lookup.Query) []*unstructured.Unstructured {
	if q.Kind == secretKind && q.Name == "" {
		return nil
	}
	return f.Fallible.Find(q)
}

func (v previewer) user(ctx context.Context, u *user) (reconciler.Outcome, error) {
	p, err := v.users.parentOf(ctx, u.Namespace, u.Spec.ClusterRef)
	if err != nil || p.cluster == nil {
		return reconciler.Outcome{State: p.available}, err
	}
	s := p.users[u.Name]
	if p.wanted == nil || !s.Fault.IsReady() && !s.HasLogin {
		return reconciler.Outcome{State: s.Fault}, nil
	}
	held, err := v.pauseHoldsLogin(ctx, u, p, s.Login)
	if err != nil {
		return reconciler.Outcome{}, err
	}
	seen, err := v.users.connect(ctx, u, p, s, p.inForce(u) && !held)
	return reconciler.Outcome{State: s.Fault.Or(seen.State).Or(s.Shortfall)}, err
}

// pauseHoldsLogin reports whether a user has a new kind of login or password, which a paused Kafka cluster is not given.
func (v previewer) pauseHoldsLogin(ctx context.Context, u *user, p parent, login access.Login) (bool, error) {
	if !engine.IsKafka(p.cluster) || !common.IsPaused(p.cluster) {
		return false, nil
	}
	wanted, live := resources.Connection(p.cluster, u, p.wanted, login), &corev1.Secret{}
	err := v.world.Get(ctx, client.ObjectKeyFromObject(wanted), live)
	return !access.SameCredentials(wanted.Data, live.Data), client.IgnoreNotFound(err)
}
