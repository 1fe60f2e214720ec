package apply

import (
	"context"
	"slices"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"kingpost.io/kingpost/apis/common"
	"kingpost.io/kingpost/pkg/optionalapi"
)

// objectSource is how an engine finds objects. It is either watches or uncachedSource.
type objectSource interface {
	// serves reports whether the cluster serves a kind.
	serves(ctx context.Context, owner Owner, kind schema.GroupVersionKind) (bool, error)
	// ensureReadable must be called before an object of a kind is read.
	ensureReadable(ctx context.Context, kind schema.GroupVersionKind) error
	// list fills in the objects whose owner annotation is ownerID. namespace is the owner's namespace.
	list(ctx context.Context, namespace, ownerID string, kind schema.GroupVersionKind, into client.ObjectList) error
}

// uncachedSource is an objectSource that asks its reader each time.
type uncachedSource struct {
	reader    client.Reader
	managedBy string
	// namespace is where to look for the objects of a cluster-scoped owner. It matches the namespace of a Cache.
	namespace string
}

// annotationLister is a reader with an index on annotations. With any other reader, an uncachedSource has to list the
// objects of every owner to find the objects of one.
type annotationLister interface {
	ListAnnotated(ctx context.Context, into client.ObjectList, key, value string, opts ...client.ListOption) error
}

func (s uncachedSource) serves(ctx context.Context, owner Owner, kind schema.GroupVersionKind) (bool, error) {
	if !optionalapi.IsOptional(kind) {
		return true, nil
	}
	err := s.list(ctx, owner.GetNamespace(), "", kind, emptyList(kind))
	if meta.IsNoMatchError(err) {
		return false, nil
	}
	return err == nil, err
}

func (uncachedSource) ensureReadable(context.Context, schema.GroupVersionKind) error { return nil }

func (s uncachedSource) list(
	ctx context.Context, namespace, ownerID string, kind schema.GroupVersionKind, into client.ObjectList,
) error {
	if namespace == "" && !isRoleBinding(kind) {
		namespace = s.namespace
	}
	options := []client.ListOption{
		client.InNamespace(namespace),
		client.MatchingLabels{common.ManagedByLabel: s.managedBy},
	}
	if indexed, ok := s.reader.(annotationLister); ok {
		return indexed.ListAnnotated(ctx, into, common.OwnerAnnotation, ownerID, options...)
	}
	if err := s.reader.List(ctx, into, options...); err != nil {
		return err
	}
	items, err := meta.ExtractList(into)
	if err != nil {
		return err
	}
	return meta.SetList(into, slices.DeleteFunc(items, func(item runtime.Object) bool {
		obj, ok := item.(client.Object)
		return !ok || obj.GetAnnotations()[common.OwnerAnnotation] != ownerID
	}))
}
