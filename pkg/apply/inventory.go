package apply

import (
	"context"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"kingpost.io/kingpost/apis/common"
)

func refOf(entry common.InventoryEntry) objectRef {
	return objectRef{
		kind: schema.FromAPIVersionAndKind(entry.APIVersion, entry.Kind),
		name: client.ObjectKey{Namespace: entry.Namespace, Name: entry.Name},
	}
}

// inventoryEntry returns a pointer into the owner's inventory, or nil if the object is not listed.
func inventoryEntry(owner Owner, ref objectRef) *common.InventoryEntry {
	inventory := *owner.Inventory()
	for i := range inventory {
		if refOf(inventory[i]).sameObject(ref) {
			return &inventory[i]
		}
	}
	return nil
}

// addToInventory stores new names before their objects are created, so that a crash leaves no object unrecorded.
func (e *Engine) addToInventory(ctx context.Context, owner Owner, targets []target) error {
	inventory := owner.Inventory()
	sizeBefore := len(*inventory)
	for _, t := range targets {
		if entry := inventoryEntry(owner, t.ref); entry != nil {
			entry.APIVersion = t.desired.GetAPIVersion()
			continue
		}
		*inventory = append(*inventory, common.InventoryEntry{
			APIVersion: t.desired.GetAPIVersion(),
			Kind:       t.ref.kind.Kind,
			Namespace:  t.ref.name.Namespace,
			Name:       t.ref.name.Name,
		})
	}
	if len(*inventory) == sizeBefore {
		return nil
	}
	if err := e.client.Status().Update(ctx, owner); err != nil {
		return fmt.Errorf("store the inventory: %w", err)
	}
	return nil
}

func removeFromInventory(owner Owner, ref objectRef) {
	inventory := owner.Inventory()
	*inventory = slices.DeleteFunc(*inventory, func(entry common.InventoryEntry) bool {
		return refOf(entry).sameObject(ref)
	})
}
