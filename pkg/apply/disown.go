package apply

import (
	"context"
	"fmt"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"kingpost.io/kingpost/apis/common"
)

// Disown removes the owner reference from the object that has the same type and name as like, so that the object is not
// deleted with the owner. It changes nothing else, so it works where Sync cannot, as when the spec is invalid. It does
// nothing while the owner or the object is paused.
func (e *Engine) Disown(ctx context.Context, owner Owner, like client.Object) error {
	live, err := Get(ctx, e, owner, like)
	if live == nil || !metav1.IsControlledBy(live, owner) || common.IsPaused(owner) || common.IsPaused(live) {
		return err
	}
	before, _ := live.DeepCopyObject().(client.Object)
	isOwner := func(r metav1.OwnerReference) bool { return r.UID == owner.GetUID() }
	live.SetOwnerReferences(slices.DeleteFunc(live.GetOwnerReferences(), isOwner))
	patch := client.MergeFromWithOptions(before, client.MergeFromWithOptimisticLock{})
	if err := e.client.Patch(ctx, live, patch, client.FieldOwner(fieldManager)); err != nil {
		return fmt.Errorf("remove the owner reference from %s: %w", live.GetName(), err)
	}
	e.reader.RecordWrite(live)
	return nil
}
