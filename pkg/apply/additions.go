package apply

import (
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/structured-merge-diff/v6/fieldpath"
)

// An apply removes only the fields that we applied before. This file has two ways to remove the fields that others
// added. tryRepairPatch takes one write, and does not always work. takeOverFields always works, and needs an apply
// after it.

// tryRepairPatch restores the render and deletes the additions in one patch. It returns the object's fields afterwards,
// and whether the repair is complete. A patch cannot remove everything, such as a key that was added to a selector. If
// the server refuses the patch, f is returned unchanged.
func (e *Engine) tryRepairPatch(ctx context.Context, f *fieldOwners) (after *fieldOwners, repaired bool, err error) {
	patchType := types.MergePatchType
	if e.client.Scheme().Recognizes(f.target.ref.kind) {
		patchType = types.StrategicMergePatchType
	}
	patch, err := f.repairPatch(patchType)
	if err != nil {
		return nil, false, err
	}
	reply, err := e.patch(ctx, f.target, patchType, patch)
	if err != nil && isRefusal(err) {
		return f, false, nil
	}
	if err != nil {
		return nil, false, err
	}
	after, err = e.readReply(f.target, reply)
	if err != nil {
		return nil, false, err
	}
	return after, !after.hasForeignContent(), nil
}

func (f *fieldOwners) repairPatch(patchType types.PatchType) (map[string]any, error) {
	patch, err := f.objectToWrite()
	if err != nil {
		return nil, err
	}
	patch.SetResourceVersion(f.live.GetResourceVersion())
	for _, path := range pathsIn(f.additions()) {
		addDeletion(patch.Object, path, patchType == types.StrategicMergePatchType)
	}
	return patch.Object, nil
}

// addDeletion makes a patch delete the field at path. Only a strategic merge patch merges lists. A plain merge patch
// replaces a list as a whole, so it needs no deletion inside a list.
func addDeletion(patch map[string]any, path fieldpath.Path, strategic bool) {
	if path[0].FieldName == nil || patch["$patch"] != nil {
		return // This is not a named field, or the patch already deletes the whole list item.
	}
	name, rest := *path[0].FieldName, path[1:]
	if len(rest) == 0 {
		patch[name] = nil
		return
	}
	child, inPatch := patch[name]
	if object, ok := child.(map[string]any); ok {
		addDeletion(object, rest, strategic)
		return
	}
	alreadyDeleted := inPatch && child == nil
	switch {
	case strategic && rest[0].Key != nil && !alreadyDeleted:
		list, _ := child.([]any)
		patch[name] = addListDeletion(list, rest)
	case !inPatch:
		patch[name] = nil
	}
}

// addListDeletion is addDeletion for a list in a strategic merge patch. The first step of path selects an item by key.
func addListDeletion(list []any, path fieldpath.Path) []any {
	if i := indexOfItem(list, path[0]); i >= 0 {
		if item, ok := list[i].(map[string]any); ok && len(path) > 1 {
			addDeletion(item, path[1:], true)
		}
		return list
	}
	deletion := map[string]any{"$patch": "delete"}
	for _, key := range *path[0].Key {
		deletion[key.Name] = key.Value.Unstructured()
	}
	return append(list, deletion)
}

// takeOverFields moves the added fields, and the fields that a repair patch wrote, into our Apply entry. The next apply
// then sees them as fields that we dropped, and removes them.
func (e *Engine) takeOverFields(ctx context.Context, f *fieldOwners, added *fieldpath.Set) (*fieldOwners, error) {
	entries, err := f.entriesAfterTakeover(added)
	if err != nil {
		return nil, err
	}
	var patch struct {
		Metadata metav1.ObjectMeta `json:"metadata"`
	}
	patch.Metadata.ResourceVersion = f.live.GetResourceVersion()
	patch.Metadata.ManagedFields = entries
	reply, err := e.patch(ctx, f.target, types.MergePatchType, patch)
	if err != nil {
		return nil, err
	}
	return e.readReply(f.target, reply)
}

// entriesAfterTakeover returns managedFields in which one Apply entry of ours has all of our fields and the added ones.
func (f *fieldOwners) entriesAfterTakeover(added *fieldpath.Set) ([]metav1.ManagedFieldsEntry, error) {
	entries := []managerEntry{{
		ManagedFieldsEntry: metav1.ManagedFieldsEntry{
			Manager:    fieldManager,
			Operation:  metav1.ManagedFieldsOperationApply,
			APIVersion: f.target.desired.GetAPIVersion(),
			Time:       f.appliedAt,
			FieldsType: "FieldsV1",
		},
		fields: f.ours.Union(added),
	}}
	for _, other := range f.others {
		other.fields = other.fields.Difference(added)
		if !other.fields.Empty() {
			entries = append(entries, other)
		}
	}

	var encoded []metav1.ManagedFieldsEntry
	for _, entry := range entries {
		fields, err := entry.fields.ToJSON()
		if err != nil {
			return nil, err
		}
		entry.FieldsV1 = metav1.NewFieldsV1(string(fields))
		encoded = append(encoded, entry.ManagedFieldsEntry)
	}
	return encoded, nil
}
