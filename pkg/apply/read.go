package apply

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// Get returns the owner's object that has the same type and name as like, or nil.
func Get[T client.Object](ctx context.Context, e *Engine, owner Owner, like T) (T, error) {
	var none T
	kind, err := e.client.GroupVersionKindFor(like)
	if err != nil {
		return none, err
	}
	live, err := e.readOwned(ctx, owner, objectRef{kind: kind, name: client.ObjectKeyFromObject(like)})
	typed, _ := live.(T)
	return typed, err
}

// Pods returns the pods of the owner's workloads. Of a cached pod's spec, only what trimForCache keeps is set.
func (e *Engine) Pods(ctx context.Context, owner Owner) ([]corev1.Pod, error) {
	var pods corev1.PodList
	err := e.listOwned(ctx, owner, podKind, &pods)
	return pods.Items, err
}

// Serves reports whether the cluster serves a kind, and enqueues owner when the answer may have changed.
func (e *Engine) Serves(ctx context.Context, owner Owner, kind schema.GroupVersionKind) (bool, error) {
	return e.objects.serves(ctx, owner, kind)
}

// read returns an object from the cache. It returns nil if the object does not exist or lacks our managed-by label.
func (e *Engine) read(ctx context.Context, ref objectRef) (client.Object, error) {
	if err := e.objects.ensureReadable(ctx, ref.kind); err != nil {
		return nil, err
	}
	live := emptyObject(ref.kind)
	if err := e.reader.Get(ctx, ref.name, live); err != nil {
		return nil, client.IgnoreNotFound(err)
	}
	return live, nil
}

// readUncached returns an object from the API server, or nil if it does not exist.
func (e *Engine) readUncached(ctx context.Context, ref objectRef) (client.Object, error) {
	live := emptyObject(ref.kind)
	if err := e.apiReader.Get(ctx, ref.name, live); err != nil {
		return nil, client.IgnoreNotFound(err)
	}
	return live, nil
}

// readOwned is like read, and also returns nil if the object does not belong to owner.
func (e *Engine) readOwned(ctx context.Context, owner Owner, ref objectRef) (client.Object, error) {
	live, err := e.read(ctx, ref)
	if live == nil || !e.owns(owner, ref, live) {
		return nil, err
	}
	return live, nil
}

// listOwned fills in the objects of a kind whose owner annotation names owner.
func (e *Engine) listOwned(
	ctx context.Context, owner Owner, kind schema.GroupVersionKind, into client.ObjectList,
) error {
	return e.objects.list(ctx, owner.GetNamespace(), e.ownerID(owner), kind, into)
}
