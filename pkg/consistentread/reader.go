// Package consistentread keeps a controller from acting on a cache that has not yet seen the controller's own writes.
package consistentread

import (
	"context"
	"reflect"
	"sync"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/resourceversion"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// Reader reads from a cache, and from the API server only while the cache has not yet seen a recorded write.
type Reader struct {
	cache, server client.Reader
	// pending maps a key to the resourceVersion of the last write that the cache has not shown yet.
	pending sync.Map
}

type key struct {
	goType reflect.Type
	// kind tells apart the kinds that share the Go type PartialObjectMetadata.
	kind string
	name client.ObjectKey
}

func keyOf(obj client.Object, name client.ObjectKey) key {
	k := key{goType: reflect.TypeOf(obj), name: name}
	if partial, ok := obj.(*metav1.PartialObjectMetadata); ok {
		k.kind = partial.GroupVersionKind().String()
	}
	return k
}

// NewReader returns a Reader over a cache and the server behind it.
func NewReader(cache, server client.Reader) *Reader {
	return &Reader{cache: cache, server: server}
}

// RecordWrite records a write. obj is the server's reply to that write.
func (r *Reader) RecordWrite(obj client.Object) {
	r.pending.Store(keyOf(obj, client.ObjectKeyFromObject(obj)), obj.GetResourceVersion())
}

// IsStale reports whether cached is older than a recorded write. If so, the event for that write is still to come.
func (r *Reader) IsStale(cached client.Object) bool {
	k := keyOf(cached, client.ObjectKeyFromObject(cached))
	stored, _ := r.pending.Load(k)
	writtenVersion, isPending := stored.(string)
	if !isPending {
		return false
	}
	order, err := resourceversion.CompareResourceVersion(cached.GetResourceVersion(), writtenVersion)
	if err == nil && order < 0 {
		return true
	}
	r.pending.Delete(k)
	return false
}

// Get fills the empty object obj, never with a state older than the last recorded write.
func (r *Reader) Get(ctx context.Context, name client.ObjectKey, obj client.Object) error {
	k := keyOf(obj, name)
	if _, isPending := r.pending.Load(k); !isPending {
		return r.cache.Get(ctx, name, obj)
	}
	// The cache is tried on a copy, since decoding the server's reply over a stale object would merge the two.
	cached, ok := obj.DeepCopyObject().(client.Object)
	if ok && r.cache.Get(ctx, name, cached) == nil && !r.IsStale(cached) {
		return r.cache.Get(ctx, name, obj)
	}
	err := r.server.Get(ctx, name, obj)
	if apierrors.IsNotFound(err) {
		r.pending.Delete(k)
	}
	return err
}
