package apply

import (
	"context"
	"fmt"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"kingpost.io/kingpost/apis/common"
)

// Disown keeps the owner's object of the same type and name as like from being deleted with the owner. It changes
// nothing else, so it works where Sync cannot, as with a spec that has a mistake. A pause holds it back.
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
	e.reader.Wrote(live)
	return nil
}
