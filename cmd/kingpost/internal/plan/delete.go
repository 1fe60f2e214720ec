package plan

import (
	"context"
	"slices"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"kingpost.io/kingpost/apis/common"
)

// deleteAsCaller deletes an object from the user's files, with its dependents. It uses only obj's kind and name.
func (p *preview) deleteAsCaller(ctx context.Context, obj object) error {
	live, err := p.cluster.Lookup(ctx, obj.GroupVersionKind(), client.ObjectKeyFromObject(obj))
	if live == nil {
		return ignoreNoMatch(err)
	}
	if err := p.cluster.AsCaller(func() error { return p.cluster.Delete(ctx, live) }); err != nil {
		return err
	}
	return p.deleteDependents(ctx, live)
}

// deleteDependents deletes those of Kingpost's objects that the garbage collector would delete after an object.
func (p *preview) deleteDependents(ctx context.Context, live object) error {
	p.deletedUIDs.Insert(live.GetUID())
	if kind := live.GetKind(); kind == "Namespace" || kind == crdKind {
		p.note(live, "also deletes every object in this namespace or of this CRD; the plan does not list those")
	}
	for _, entry := range p.release.dependentsOf(live) {
		kind := schema.FromAPIVersionAndKind(entry.APIVersion, entry.Kind)
		dependent, err := p.cluster.Lookup(ctx, kind, client.ObjectKey{Namespace: entry.Namespace, Name: entry.Name})
		switch {
		case dependent == nil:
		case p.isGarbage(dependent):
			if err = p.cluster.Delete(ctx, dependent); err == nil {
				err = p.deleteDependents(ctx, dependent)
			}
		default:
			p.note(live, "%s %s stays", entry.Kind, entry.Name)
		}
		if ignoreNoMatch(err) != nil {
			return err
		}
	}
	return nil
}

// ignoreNoMatch returns nil if err says that the cluster does not serve a kind.
func ignoreNoMatch(err error) error {
	if meta.IsNoMatchError(err) {
		return nil
	}
	return err
}

// isGarbage reports whether an object has owners and all of them are deleted.
func (p *preview) isGarbage(obj object) bool {
	owners := obj.GetOwnerReferences()
	remains := func(owner metav1.OwnerReference) bool { return !p.deletedUIDs.Has(owner.UID) }
	return len(owners) > 0 && !slices.ContainsFunc(owners, remains)
}

// dependentsOf returns the internal resources for a Platform, and the inventory for any other resource of Kingpost's.
func (r *Release) dependentsOf(owner object) []common.InventoryEntry {
	kind := owner.GroupVersionKind().GroupKind()
	if kind == platformRef.GroupKind {
		return r.internalResources(owner.GetName())
	}
	var resource struct {
		Status struct {
			Inventory []common.InventoryEntry `json:"inventory"`
		} `json:"status"`
	}
	if r.ownKind(kind) == nil || runtime.DefaultUnstructuredConverter.FromUnstructured(owner.Object, &resource) != nil {
		return nil
	}
	return resource.Status.Inventory
}

func (r *Release) internalResources(name string) []common.InventoryEntry {
	var entries []common.InventoryEntry
	for _, kind := range r.kinds {
		if isInternal(kind.GroupKind()) {
			entry := common.InventoryEntry{APIVersion: kind.GroupVersion().String(), Kind: kind.Kind, Name: name}
			entries = append(entries, entry)
		}
	}
	return entries
}
