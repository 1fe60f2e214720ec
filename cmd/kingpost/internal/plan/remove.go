package plan

import (
	"context"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"kingpost.io/kingpost/apis/common"
	"kingpost.io/kingpost/pkg/conditions"
	"kingpost.io/kingpost/pkg/dryrun"
)

// remove deletes an object, and what the garbage collector would then delete of Kingpost's.
func (r *run) remove(ctx context.Context, like object) error {
	live, err := r.Lookup(ctx, like.GroupVersionKind(), client.ObjectKeyFromObject(like))
	if live == nil {
		if meta.IsNoMatchError(err) {
			return nil
		}
		return err
	}
	if err := r.Delete(ctx, live); err != nil {
		return err
	}
	r.gone.Insert(live.GetUID())
	if kind := live.GetKind(); kind == "Namespace" || kind == definitionKind {
		r.Say(live, conditions.Ready("DeletesAll", "deletes every object in it or of its kind, which this plan does not list"))
	}
	for _, entry := range r.dependants(live) {
		child, err := r.Lookup(ctx, schema.FromAPIVersionAndKind(entry.APIVersion, entry.Kind), client.ObjectKey{Namespace: entry.Namespace, Name: entry.Name})
		switch {
		case child == nil:
		case len(child.GetOwnerReferences()) == 0 || slices.ContainsFunc(child.GetOwnerReferences(), func(o metav1.OwnerReference) bool { return !r.gone.Has(o.UID) }):
			r.Say(live, conditions.Ready("Stays", "%s %s stays", entry.Kind, entry.Name))
		default:
			err = r.remove(ctx, child)
		}
		if err != nil && !meta.IsNoMatchError(err) {
			return err
		}
	}
	return nil
}

// dependants returns a Platform's internal resources, or the inventory of any other resource of Kingpost's.
func (r *run) dependants(owner object) (entries []common.InventoryEntry) {
	kind := owner.GroupVersionKind().GroupKind()
	if kind == platformKind.GroupKind() {
		for _, k := range r.release.kinds {
			if isInternal(k.GroupKind()) {
				entries = append(entries, common.InventoryEntry{APIVersion: k.GroupVersion().String(), Kind: k.Kind, Name: owner.GetName()})
			}
		}
		return entries
	}
	var typed struct {
		Status struct {
			Inventory []common.InventoryEntry `json:"inventory"`
		} `json:"status"`
	}
	if r.release.kind(kind) != nil && runtime.DefaultUnstructuredConverter.FromUnstructured(owner.Object, &typed) == nil {
		return typed.Status.Inventory
	}
	return nil
}

// refuse notes that the cluster did not take a write of the user's own.
func refuse(c *dryrun.Cluster, obj object, err error) {
	if meta.IsNoMatchError(err) {
		c.Say(obj, conditions.Stalled("Refused", "the cluster does not serve the kind %s in %s", obj.GetKind(), obj.GetAPIVersion()))
	} else if err != nil {
		message := err.Error()
		if _, cause, ok := strings.Cut(message, "strict decoding error: "); ok { // Before that it quotes the whole object.
			message = cause
		}
		c.Say(obj, conditions.Stalled("Refused", "%s", message))
	}
}
