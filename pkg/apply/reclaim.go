package apply

import (
	"context"
	"encoding/json"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/structured-merge-diff/v6/fieldpath"
)

// reclaim moves the added fields into our own entry. To the next apply they are then fields that we dropped, and it
// removes them.
func (e *Engine) reclaim(ctx context.Context, f *fields, added *fieldpath.Set) (client.Object, error) {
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
	body, err := json.Marshal(patch)
	if err != nil {
		return nil, err
	}
	live := blank(f.target.ref.kind)
	live.SetNamespace(f.live.GetNamespace())
	live.SetName(f.live.GetName())
	return live, e.client.Patch(ctx, live, client.RawPatch(types.MergePatchType, body))
}
