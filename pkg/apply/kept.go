package apply

import (
	"context"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"kingpost.io/kingpost/apis/common"
	"kingpost.io/kingpost/pkg/conditions"
)

// Keep marks an object that has to outlive its render and its owner. Sync gives it no owner reference, and neither
// prunes nor replaces it.
func Keep(obj metav1.Object) {
	obj.SetAnnotations(withEntry(obj.GetAnnotations(), common.KeepAnnotation, "true"))
}

// isKept is false for an object of a namespaced owner, where a tenant could set the annotation.
func isKept(owner Owner, obj metav1.Object) bool {
	return owner.GetNamespace() == "" && obj.GetAnnotations()[common.KeepAnnotation] == "true"
}

// CreateUnowned creates an object that several owners need, such as a namespace. The object gets the managed-by label
// and no owner, and one that exists is left as it is. The state is ready only if this call has created the object.
func (e *Engine) CreateUnowned(ctx context.Context, obj *unstructured.Unstructured) conditions.State {
	obj.SetLabels(withEntry(obj.GetLabels(), common.ManagedByLabel, e.managedBy))
	obj.SetResourceVersion(createOnlyVersion)
	err := e.client.Apply(ctx, client.ApplyConfigurationFromUnstructured(obj), client.FieldOwner(fieldManager))
	switch {
	case apierrors.IsConflict(err):
		return conditions.Reconciling(common.ReasonApplying, "has just been created")
	case err != nil:
		return stateForError(err)
	}
	return conditions.State{}
}
