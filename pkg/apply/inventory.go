package apply

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"kingpost.io/kingpost/apis/common"
	"kingpost.io/kingpost/pkg/conditions"
)

func refOf(entry common.InventoryEntry) ref {
	return ref{schema.FromAPIVersionAndKind(entry.APIVersion, entry.Kind), client.ObjectKey{Namespace: entry.Namespace, Name: entry.Name}}
}

func entryFor(owner Owner, r ref) *common.InventoryEntry {
	inventory := *owner.Inventory()
	for i := range inventory {
		if refOf(inventory[i]).is(r) {
			return &inventory[i]
		}
	}
	return nil
}

// declare stores new names before their objects are created, so that a crash cannot leave one behind unrecorded.
func (e *Engine) declare(ctx context.Context, owner Owner, targets []target) error {
	inventory := owner.Inventory()
	known := len(*inventory)
	for _, t := range targets {
		if entry := entryFor(owner, t.ref); entry != nil {
			entry.APIVersion = t.want.GetAPIVersion()
			continue
		}
		*inventory = append(*inventory, common.InventoryEntry{
			APIVersion: t.want.GetAPIVersion(), Kind: t.ref.kind.Kind, Namespace: t.ref.name.Namespace, Name: t.ref.name.Name,
		})
	}
	if len(*inventory) == known {
		return nil
	}
	if err := e.client.Status().Update(ctx, owner); err != nil {
		return fmt.Errorf("store the inventory: %w", err)
	}
	return nil
}

// prune deletes what the owner has and no longer renders.
func (e *Engine) prune(ctx context.Context, owner Owner, targets []target, result *Result) error {
	candidates, err := e.belongings(ctx, owner, targets)
	if err != nil {
		return err
	}
	rolledOut := result.State.IsReady()
	var errs []error
	for _, r := range candidates {
		rendered := slices.ContainsFunc(targets, func(t target) bool { return t.ref.is(r) })
		// Until the rollout ends, an old pod may restart and need its old configuration, account or rights.
		if rendered || !rolledOut && slices.Contains([]string{"ConfigMap", "Secret", "ServiceAccount", "RoleBinding"}, r.kind.Kind) {
			continue
		}
		errs = append(errs, e.pruneOne(ctx, owner, r, len(targets) == 0, result))
	}
	return errors.Join(errs...)
}

// pruneOne deletes an object and its entry in the inventory. A pause holds that back, unless all objects are to go.
func (e *Engine) pruneOne(ctx context.Context, owner Owner, r ref, removal bool, result *Result) error {
	// The admin of any namespace could have made an unrecorded binding, so it has no say in the verdict.
	doubtful := isBinding(r.kind) && entryFor(owner, r) == nil
	live, err := e.prunable(ctx, owner, r)
	if live != nil && common.IsPaused(live) && !removal {
		if !doubtful {
			result.add(r, outcome{live: live, state: conditions.HeldByPause()})
		}
		return nil
	}
	if live != nil {
		err = e.delete(ctx, live)
	}
	if err != nil && doubtful && isRefusal(err) {
		return nil
	}
	if err != nil {
		result.add(r, outcome{state: e.failures.explain(r, "", err)})
		return fmt.Errorf("prune %s: %w", r, err)
	}
	if live != nil {
		log.FromContext(ctx).Info("Pruned", "object", r.String())
		result.Prunes++
	}
	*owner.Inventory() = slices.DeleteFunc(*owner.Inventory(), func(entry common.InventoryEntry) bool { return refOf(entry).is(r) })
	return nil
}

// belongings returns the inventory, last first, and then whatever else in the cache we applied for this owner.
// A restore from backup keeps the objects and loses the inventory.
func (e *Engine) belongings(ctx context.Context, owner Owner, targets []target) ([]ref, error) {
	var refs []ref
	for _, entry := range slices.Backward(*owner.Inventory()) {
		refs = append(refs, refOf(entry))
	}
	kinds := slices.Clone(e.swept)
	for _, t := range targets {
		if !slices.Contains(kinds, t.ref.kind) {
			kinds = append(kinds, t.ref.kind)
		}
	}
	for _, kind := range kinds {
		list := blankList(kind)
		served, err := e.sight.serves(ctx, owner, kind)
		if served {
			err = e.list(ctx, owner, kind, list)
		}
		if err != nil && !isVanishing(ref{kind: kind}, err) {
			return nil, err
		}
		items, err := meta.ExtractList(list)
		if err != nil {
			return nil, err
		}
		for _, item := range items {
			if obj, ok := item.(client.Object); ok && WasApplied(obj) {
				if r := (ref{kind, client.ObjectKeyFromObject(obj)}); entryFor(owner, r) == nil {
					refs = append(refs, r)
				}
			}
		}
	}
	return refs, nil
}

// prunable returns the object behind r, or nil if there is nothing for the owner to delete.
func (e *Engine) prunable(ctx context.Context, owner Owner, r ref) (client.Object, error) {
	if served, err := e.sight.serves(ctx, owner, r.kind); !served || r.isKept() || !r.isInReachOf(owner) {
		return nil, err
	}
	// From the server: the cache lacks an object that lost its label, and still shows one that an earlier pass deleted.
	live, err := e.readUncached(ctx, r)
	if meta.IsNoMatchError(err) {
		return nil, nil // Its kind has gone, and taken it along.
	} else if live == nil || !e.owns(owner, r, live) || live.GetDeletionTimestamp() != nil {
		return nil, err
	}
	return live, nil
}

func (e *Engine) delete(ctx context.Context, live client.Object) error {
	uid := live.GetUID()
	return client.IgnoreNotFound(e.client.Delete(ctx, live, client.Preconditions{UID: &uid}, client.PropagationPolicy(metav1.DeletePropagationBackground)))
}
