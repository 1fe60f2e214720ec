package streamline

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/manager"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/pkg/apply"
	"kingpost.io/kingpost/pkg/conditions"
	"kingpost.io/kingpost/pkg/loop"
	"kingpost.io/kingpost/pkg/site"
)

// managedBy is the label value that Streamline's documentation tells users to select on.
const managedBy = "streamline-operator"

func setup(ctx context.Context, mgr manager.Manager, s site.Site) error {
	cache, err := apply.NewCache(ctx, mgr, managedBy, "")
	if err != nil {
		return err
	}
	engine, err := apply.NewEngine(mgr, cache, &streamlinev1.StreamlineCluster{})
	if err != nil {
		return err
	}
	return loop.Loop[*streamlinev1.StreamlineCluster]{
		Name:     "streamlinecluster",
		New:      func() *streamlinev1.StreamlineCluster { return &streamlinev1.StreamlineCluster{} },
		Converge: controller{engine, s}.converge,
		SetPhase: setPhase,
	}.Register(ctx, mgr, engine)
}

type controller struct {
	engine *apply.Engine
	site   site.Site
}

func (c controller) converge(ctx context.Context, cluster *streamlinev1.StreamlineCluster) (loop.Outcome, error) {
	image := imageFor(cluster)
	objects, err := objectsFor(cluster, c.site, image)
	if err != nil {
		return loop.Outcome{State: conditions.Stalled("InvalidSpec", "%v", err)}, nil
	}
	claim, err := apply.Get(ctx, c.engine, cluster, &corev1.PersistentVolumeClaim{ObjectMeta: metadata(cluster, claimName(cluster))})
	if err != nil {
		return loop.Outcome{}, err
	}
	seen, err := c.engine.Sync(ctx, cluster, objects)
	cluster.Status.Image = image
	if err != nil && seen.State.IsReady() {
		return loop.Outcome{}, err // Nothing was observed.
	}
	return loop.Outcome{State: report(cluster, seen, claim), RetryAfter: seen.RetryAfter}, err
}
