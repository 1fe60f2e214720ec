package apply

import (
	"context"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"kingpost.io/kingpost/pkg/conditions"
	"kingpost.io/kingpost/pkg/health"
)

var podKind = corev1.SchemeGroupVersion.WithKind("Pod")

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

// read returns the object behind ref, or nil if there is none that carries the cache's label.
func (e *Engine) read(ctx context.Context, ref ref) (client.Object, error) {
	if err := e.watches.ensure(ctx, ref.kind); err != nil {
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

// ours is read, except that another's object counts as none.
func (e *Engine) ours(ctx context.Context, owner Owner, ref ref) (client.Object, error) {
	live, err := e.read(ctx, ref)
	if live == nil || !e.owns(owner, ref, live) {
		return nil, err
	}
	return live, nil
}

// judge returns the health of a live object, with the root cause from its pods if it has any.
func (e *Engine) judge(ctx context.Context, owner Owner, live client.Object) (conditions.State, error) {
	var pods corev1.PodList
	switch live.(type) {
	case *appsv1.Deployment, *appsv1.StatefulSet:
		if err := e.watches.ensure(ctx, podKind); err != nil {
			return conditions.State{}, err
		}
		if err := e.cache.informers.List(ctx, &pods, client.MatchingFields{ownerIndex: e.marker(owner)}); err != nil {
			return conditions.State{}, err
		}
	}
	return health.Of(live, pods.Items), nil
}
