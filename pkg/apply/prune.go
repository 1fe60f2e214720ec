package apply

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"kingpost.io/kingpost/apis/common"
	"kingpost.io/kingpost/pkg/conditions"
)

// keptDuringRollout lists the kinds that prune keeps until the rollout ends. Until then, an old pod may restart and
// need its old configuration, account or permissions.
var keptDuringRollout = []string{"ConfigMap", "Secret", "ServiceAccount", "RoleBinding"}

// prune deletes the objects that the owner has and no longer renders.
func (e *Engine) prune(ctx context.Context, owner Owner, targets []target, result *Result) error {
	candidates, err := e.pruneCandidates(ctx, owner, targets)
	if err != nil {
		return err
	}
	rolledOut := result.isRolledOut()
	removingAll := len(targets) == 0
	var errs []error
	for _, ref := range candidates {
		if isRendered(ref, targets) || !rolledOut && slices.Contains(keptDuringRollout, ref.kind.Kind) {
			continue
		}
		errs = append(errs, e.pruneObject(ctx, owner, ref, removingAll, result))
	}
	return errors.Join(errs...)
}

// pruneObject deletes an object and its inventory entry. A paused object is kept, unless evenIfPaused is set.
func (e *Engine) pruneObject(ctx context.Context, owner Owner, ref objectRef, evenIfPaused bool, result *Result) error {
	// The admin of any namespace could have made a RoleBinding that is not in the inventory, so such a binding must not
	// affect the owner's status.
	untrusted := isRoleBinding(ref.kind) && inventoryEntry(owner, ref) == nil
	live, err := e.readPrunable(ctx, owner, ref)
	if live != nil && common.IsPaused(live) && !evenIfPaused {
		if !untrusted {
			result.add(ref, outcome{live: live, state: conditions.HeldByPause()})
		}
		return nil
	}
	if live != nil {
		err = e.delete(ctx, live)
	}
	if err != nil && untrusted && isRefusal(err) {
		return nil
	}
	if err != nil {
		result.add(ref, outcome{state: e.failures.stateFor(ref, "", err)})
		return fmt.Errorf("prune %s: %w", ref, err)
	}
	if live != nil {
		log.FromContext(ctx).Info("Pruned", "object", ref.String())
		result.Prunes++
	}
	removeFromInventory(owner, ref)
	return nil
}

// pruneCandidates returns the inventory in reverse order, and then any other objects that we applied for this owner.
// There are such objects after a restore from backup, which keeps the objects and loses the inventory.
func (e *Engine) pruneCandidates(ctx context.Context, owner Owner, targets []target) ([]objectRef, error) {
	var refs []objectRef
	for _, entry := range slices.Backward(*owner.Inventory()) {
		refs = append(refs, refOf(entry))
	}
	kinds := slices.Clone(e.searchKinds)
	for _, t := range targets {
		if !slices.Contains(kinds, t.ref.kind) && !isKept(owner, t.desired) {
			kinds = append(kinds, t.ref.kind)
		}
	}
	for _, kind := range kinds {
		unlisted, err := e.findUnlisted(ctx, owner, kind)
		if err != nil {
			return nil, err
		}
		refs = append(refs, unlisted...)
	}
	return refs, nil
}

// findUnlisted returns the objects of one kind that we applied for owner and that its inventory lacks.
func (e *Engine) findUnlisted(ctx context.Context, owner Owner, kind schema.GroupVersionKind) ([]objectRef, error) {
	list := emptyList(kind)
	served, err := e.objects.serves(ctx, owner, kind)
	if served {
		err = e.listOwned(ctx, owner, kind, list)
	}
	if err != nil && !isKindUnavailable(objectRef{kind: kind}, err) {
		return nil, err
	}
	items, err := meta.ExtractList(list)
	if err != nil {
		return nil, err
	}
	var refs []objectRef
	for _, item := range items {
		obj, ok := item.(client.Object)
		if !ok || !WasApplied(obj) {
			continue
		}
		ref := objectRef{kind: kind, name: client.ObjectKeyFromObject(obj)}
		if inventoryEntry(owner, ref) == nil {
			refs = append(refs, ref)
		}
	}
	return refs, nil
}

// readPrunable returns the object that ref names, or nil if there is nothing that the owner may delete.
func (e *Engine) readPrunable(ctx context.Context, owner Owner, ref objectRef) (client.Object, error) {
	served, err := e.objects.serves(ctx, owner, ref.kind)
	if !served || ref.holdsUserData() || !ref.isInScopeOf(owner) {
		return nil, err
	}
	// The cache will not do: it lacks an object that lost its label, and may still show one that an earlier pass deleted.
	live, err := e.readUncached(ctx, ref)
	if meta.IsNoMatchError(err) {
		return nil, nil // The kind has been removed, and the object with it.
	}
	if live == nil || !e.owns(owner, ref, live) || live.GetDeletionTimestamp() != nil || isKept(owner, live) {
		return nil, err
	}
	return live, nil
}
