package apply

import (
	"context"
	"slices"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"kingpost.io/kingpost/pkg/optionalapi"
)

// sight is how an engine finds objects: through watches, or at a glance.
type sight interface {
	// serves reports whether the cluster has a kind.
	serves(ctx context.Context, owner Owner, kind schema.GroupVersionKind) (bool, error)
	// ensure makes a kind readable.
	ensure(ctx context.Context, kind schema.GroupVersionKind) error
	// list fills in the objects with an owner's marker. namespace is the owner's.
	list(ctx context.Context, namespace, marker string, kind schema.GroupVersionKind, into client.ObjectList) error
}

// glance asks each time.
type glance struct {
	reader    client.Reader
	managedBy string
	// namespace is that of a Cache, for an owner that has none.
	namespace string
}

// annotationLister is a reader with an index on annotations. From any other, a glance takes every owner's objects to
// find those of one.
type annotationLister interface {
	ListAnnotated(ctx context.Context, into client.ObjectList, key, value string, opts ...client.ListOption) error
}

func (g glance) serves(ctx context.Context, owner Owner, kind schema.GroupVersionKind) (bool, error) {
	if !optionalapi.IsOptional(kind) {
		return true, nil
	}
	err := g.list(ctx, owner.GetNamespace(), "", kind, blankList(kind))
	if meta.IsNoMatchError(err) {
		return false, nil
	}
	return err == nil, err
}

func (glance) ensure(context.Context, schema.GroupVersionKind) error { return nil }

func (g glance) list(ctx context.Context, namespace, marker string, kind schema.GroupVersionKind, into client.ObjectList) error {
	if namespace == "" && !isBinding(kind) {
		namespace = g.namespace
	}
	managed := []client.ListOption{client.InNamespace(namespace), client.MatchingLabels{ManagedByLabel: g.managedBy}}
	if indexed, ok := g.reader.(annotationLister); ok {
		return indexed.ListAnnotated(ctx, into, ownerAnnotation, marker, managed...)
	}
	if err := g.reader.List(ctx, into, managed...); err != nil {
		return err
	}
	items, err := meta.ExtractList(into)
	if err != nil {
		return err
	}
	return meta.SetList(into, slices.DeleteFunc(items, func(item runtime.Object) bool {
		obj, ok := item.(client.Object)
		return !ok || obj.GetAnnotations()[ownerAnnotation] != marker
	}))
}
