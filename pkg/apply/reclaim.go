package apply

import (
	"context"
	"encoding/json"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/structured-merge-diff/v6/fieldpath"
)

// An apply removes only what we applied before. There are two ways to remove what others added.

// undo restores the render and strikes out the additions in one patch, so that a repair is one write. It cannot remove
// everything, such as a key added to a selector, so its reply has to be checked.
func (e *Engine) undo(ctx context.Context, f *fields) (*unstructured.Unstructured, error) {
	patch, err := f.want()
	if err != nil {
		return nil, err
	}
	patch.SetResourceVersion(f.live.GetResourceVersion())
	kind := types.MergePatchType
	if e.client.Scheme().Recognizes(f.target.ref.kind) {
		kind = types.StrategicMergePatchType
	}
	for _, path := range pathsIn(f.additions()) {
		strike(patch.Object, path, kind == types.StrategicMergePatchType)
	}
	return e.patch(ctx, f.target, kind, patch.Object)
}

// strike makes a patch delete what is at path. Only a strategic patch merges lists; any other replaces them.
func strike(patch map[string]any, path fieldpath.Path, strategic bool) {
	if path[0].FieldName == nil || patch["$patch"] != nil {
		return
	}
	name, rest := *path[0].FieldName, path[1:]
	child, rendered := patch[name]
	if object, ok := child.(map[string]any); ok && len(rest) > 0 {
		strike(object, rest, strategic)
		return
	}
	if len(rest) == 0 || rest[0].Key == nil || !strategic || rendered && child == nil {
		if !rendered || len(rest) == 0 {
			patch[name] = nil
		}
		return
	}
	list, _ := child.([]any)
	if i := slices.IndexFunc(list, func(item any) bool { return selects(rest[0], item) }); i >= 0 {
		if item, ok := list[i].(map[string]any); ok && len(rest) > 1 {
			strike(item, rest[1:], strategic)
		}
		return
	}
	item := map[string]any{"$patch": "delete"}
	for _, key := range *rest[0].Key {
		item[key.Name] = key.Value.Unstructured()
	}
	patch[name] = append(list, item)
}

// reclaim moves the added fields, and those that undo wrote, into our Apply entry. To the next apply they are then
// fields that we dropped, and it removes them.
func (e *Engine) reclaim(ctx context.Context, f *fields, added *fieldpath.Set) (*fields, error) {
	entries := []managed{{
		metav1.ManagedFieldsEntry{
			Manager: fieldManager, Operation: metav1.ManagedFieldsOperationApply,
			APIVersion: f.target.want.GetAPIVersion(), Time: f.applied, FieldsType: "FieldsV1",
		},
		f.ours.Union(added),
	}}
	for _, other := range f.others {
		if other.set = other.set.Difference(added); !other.set.Empty() {
			entries = append(entries, other)
		}
	}

	var patch struct {
		Metadata metav1.ObjectMeta `json:"metadata"`
	}
	patch.Metadata.ResourceVersion = f.live.GetResourceVersion()
	for _, entry := range entries {
		encoded, err := entry.set.ToJSON()
		if err != nil {
			return nil, err
		}
		entry.FieldsV1 = metav1.NewFieldsV1(string(encoded))
		patch.Metadata.ManagedFields = append(patch.Metadata.ManagedFields, entry.ManagedFieldsEntry)
	}
	reply, err := e.patch(ctx, f.target, types.MergePatchType, patch)
	if err != nil {
		return nil, err
	}
	return e.replied(f.target, reply)
}

func (e *Engine) patch(ctx context.Context, t target, kind types.PatchType, content any) (*unstructured.Unstructured, error) {
	body, err := json.Marshal(content)
	if err != nil {
		return nil, err
	}
	reply := t.want.DeepCopy()
	return reply, e.client.Patch(ctx, reply, client.RawPatch(kind, body), client.FieldOwner(fieldManager))
}
