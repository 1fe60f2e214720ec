package apply

import (
	"context"
	"slices"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"kingpost.io/kingpost/pkg/conditions"
	"kingpost.io/kingpost/pkg/health"
)

// Get returns the owner's object of the same type and name as like, or nil.
func Get[T client.Object](ctx context.Context, e *Engine, owner Owner, like T) (T, error) {
	var live client.Object
	kind, err := e.client.GroupVersionKindFor(like)
	if err == nil {
		live, err = e.ours(ctx, owner, ref{kind, client.ObjectKeyFromObject(like)})
	}
	typed, _ := live.(T)
	return typed, err
}

// Serves reports whether the cluster has a kind, and wakes owner when that may have changed.
func (e *Engine) Serves(ctx context.Context, owner Owner, kind schema.GroupVersionKind) (bool, error) {
	return e.sight.serves(ctx, owner, kind)
}

// read returns the object behind ref, or nil if there is none that carries the cache's label.
func (e *Engine) read(ctx context.Context, ref ref) (client.Object, error) {
	if err := e.sight.ensure(ctx, ref.kind); err != nil {
		return nil, err
	}
	live := blank(ref.kind)
	if err := e.reader.Get(ctx, ref.name, live); err != nil {
		if apierrors.IsNotFound(err) {
			return nil, nil
		}
		return nil, err
	}
	return live, nil
}

// readUncached returns the object behind ref from the server, or nil.
func (e *Engine) readUncached(ctx context.Context, ref ref) (client.Object, error) {
	live := blank(ref.kind)
	if err := e.server.Get(ctx, ref.name, live); err != nil {
		return nil, client.IgnoreNotFound(err)
	}
	return live, nil
}

// ours is read, except that another's object counts as none.
func (e *Engine) ours(ctx context.Context, owner Owner, ref ref) (client.Object, error) {
	live, err := e.read(ctx, ref)
	if live == nil || !e.owns(owner, ref, live) {
		return nil, err
	}
	return live, nil
}

// judge returns the health of a live object. For a workload that is not ready, it looks for the root cause in its
// pods, their claims and the Warnings about them all.
func (e *Engine) judge(ctx context.Context, owner Owner, live client.Object) (conditions.State, error) {
	state := health.Of(live, health.Evidence{})
	w, watching := e.sight.(*watches)
	if !watching || !isWorkload(live) {
		return state, nil
	}
	if state.IsReady() {
		w.cache.warnings.forget(live)
		return state, nil
	}
	var pods corev1.PodList
	var claims corev1.PersistentVolumeClaimList
	if err := e.list(ctx, owner, podKind, &pods); err != nil {
		return state, err
	}
	if slices.ContainsFunc(pods.Items, func(pod corev1.Pod) bool { return slices.ContainsFunc(pod.Spec.Volumes, hasClaim) }) {
		if err := e.list(ctx, owner, claimKind, &claims); err != nil {
			return state, err
		}
	}
	w.cache.warnings.start()
	evidence := health.Evidence{Pods: pods.Items, Claims: claims.Items, Warnings: w.cache.warnings.of, Since: notReadySince(owner)}
	return health.Of(live, evidence), nil
}

func isWorkload(obj client.Object) bool {
	switch obj.(type) {
	case *appsv1.Deployment, *appsv1.StatefulSet:
		return true
	}
	return false
}

// notReadySince returns when the owner stopped being Ready. That is the present if its status has yet to say so.
func notReadySince(owner Owner) time.Time {
	switch ready := meta.FindStatusCondition(owner.CommonStatus().Conditions, conditions.LevelReady.String()); {
	case ready == nil:
		return time.Time{}
	case ready.Status == metav1.ConditionTrue:
		return time.Now()
	default:
		return ready.LastTransitionTime.Time
	}
}

// list fills in the objects of a kind that carry the owner's marker.
func (e *Engine) list(ctx context.Context, owner Owner, kind schema.GroupVersionKind, into client.ObjectList) error {
	return e.sight.list(ctx, owner.GetNamespace(), e.marker(owner), kind, into)
}
