// Package finalizer adds and removes Kingpost's only finalizer. It is for resources whose deletion needs cleanup
// outside Kubernetes.
package finalizer

import (
	"context"
	"errors"
	"fmt"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"kingpost.io/kingpost/apis/common"
)

// IsSet reports whether obj has the finalizer.
func IsSet(obj client.Object) bool {
	return controllerutil.ContainsFinalizer(obj, common.CleanupFinalizer)
}

// Set adds or removes the finalizer on the server, and leaves obj as it is. It fails with a conflict if obj is stale.
func Set(ctx context.Context, c client.Client, obj client.Object, present bool) error {
	kind, err := c.GroupVersionKindFor(obj)
	if err != nil || IsSet(obj) == present {
		return err
	}
	before := &metav1.PartialObjectMetadata{ObjectMeta: metav1.ObjectMeta{
		Namespace:       obj.GetNamespace(),
		Name:            obj.GetName(),
		ResourceVersion: obj.GetResourceVersion(),
		Finalizers:      obj.GetFinalizers(),
	}}
	before.SetGroupVersionKind(kind)
	after := before.DeepCopy()
	if present {
		controllerutil.AddFinalizer(after, common.CleanupFinalizer)
	} else {
		controllerutil.RemoveFinalizer(after, common.CleanupFinalizer)
	}
	patch := client.MergeFromWithOptions(before, client.MergeFromWithOptimisticLock{})
	return client.IgnoreNotFound(c.Patch(ctx, after, patch))
}

// RemoveFromAll removes the finalizer from every resource of the kinds, and returns how many had it. A kind that the
// cluster does not serve is skipped.
func RemoveFromAll(
	ctx context.Context, reader client.Reader, c client.Client, kinds []schema.GroupVersionKind,
) (released int, err error) {
	var errs []error
	for _, kind := range kinds {
		var list metav1.PartialObjectMetadataList
		list.SetGroupVersionKind(kind.GroupVersion().WithKind(kind.Kind + "List"))
		if err := reader.List(ctx, &list); err != nil && !meta.IsNoMatchError(err) && !apierrors.IsNotFound(err) {
			errs = append(errs, fmt.Errorf("list every %s: %w", kind.Kind, err))
		}
		for _, obj := range list.Items {
			obj.SetGroupVersionKind(kind)
			if err := Set(ctx, c, &obj, false); err != nil {
				errs = append(errs, fmt.Errorf("release %s %s/%s: %w", kind.Kind, obj.Namespace, obj.Name, err))
			} else if IsSet(&obj) {
				released++
			}
		}
	}
	return released, errors.Join(errs...)
}
