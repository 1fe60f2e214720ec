// Package consistentread keeps a controller from acting on a cache that has not yet seen the controller's own writes.
package consistentread

import (
	"context"
	"reflect"
	"sync"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/resourceversion"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// Reader reads from a cache, and from the API server only while the cache is behind a write that it was told of.
type Reader struct {
	cache, server client.Reader
	written       sync.Map // key to the resourceVersion of the last write that the cache has not shown yet
}

type key struct {
	goType reflect.Type
	kind   string // tells apart the kinds that share PartialObjectMetadata
	name   client.ObjectKey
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

// Wrote notes the server's reply to a write.
func (r *Reader) Wrote(obj client.Object) {
	r.written.Store(keyOf(obj, client.ObjectKeyFromObject(obj)), obj.GetResourceVersion())
}

// Behind reports whether cached is older than a noted write. If so, the event for that write is still to come.
func (r *Reader) Behind(cached client.Object) bool {
	k := keyOf(cached, client.ObjectKeyFromObject(cached))
	written, _ := r.written.Load(k)
	if version, ok := written.(string); ok {
		if order, err := resourceversion.CompareResourceVersion(cached.GetResourceVersion(), version); err == nil && order < 0 {
			return true
		}
		r.written.Delete(k)
	}
	return false
}

// Get fills the empty object obj, never with a state older than the last noted write.
func (r *Reader) Get(ctx context.Context, name client.ObjectKey, obj client.Object) error {
	k := keyOf(obj, name)
	if _, pending := r.written.Load(k); !pending {
		return r.cache.Get(ctx, name, obj)
	}
	// The cache is tried on a copy, since decoding the server's reply over a stale object would merge the two.
	if cached, ok := obj.DeepCopyObject().(client.Object); ok && r.cache.Get(ctx, name, cached) == nil && !r.Behind(cached) {
		return r.cache.Get(ctx, name, obj)
	}
	err := r.server.Get(ctx, name, obj)
	if err != nil && client.IgnoreNotFound(err) == nil {
		r.written.Delete(k)
	}
	return err
}
