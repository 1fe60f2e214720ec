package plan

import (
	"context"
	"encoding/json"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/jsonmergepatch"
	"k8s.io/apimachinery/pkg/util/strategicpatch"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"kingpost.io/kingpost/pkg/apply"
	"kingpost.io/kingpost/pkg/dryrun"
)

// strict has the server refuse an unknown field, as it does for kubectl.
const strict = client.FieldValidation(metav1.FieldValidationStrict)

// submit writes an object from a file in the way in which it was written before. That decides what becomes of a
// field that the file no longer has.
func submit(ctx context.Context, c *dryrun.Cluster, obj object) error {
	live, err := c.Lookup(ctx, obj.GroupVersionKind(), client.ObjectKeyFromObject(obj))
	if err != nil {
		return err
	}
	if obj = obj.DeepCopy(); live == nil {
		return c.Create(ctx, obj, strict)
	}
	keepTracking(obj, live)
	var before map[string]any
	switch by := deployerOf(obj, live); {
	case by.onServer() && c.Judges(obj):
		return c.Apply(ctx, client.ApplyConfigurationFromUnstructured(obj), client.FieldOwner(by.Manager), client.ForceOwnership)
	case by.onServer() || strings.HasPrefix(by.Manager, "helm"): // Helm 3 keeps its record in the release.
		before, _ = by.fields.part(live.Object, new(0)).(map[string]any)
	default:
		_ = json.Unmarshal([]byte(live.GetAnnotations()[corev1.LastAppliedConfigAnnotation]), &before) // With no record, kubectl removes nothing.
	}
	return merge(ctx, c, obj, live, before)
}

// tracking starts the keys that Argo CD, Flux and Helm add to what they apply.
var tracking = []string{
	"kustomize.toolkit.fluxcd.io/name", "helm.toolkit.fluxcd.io/name", "meta.helm.sh/", "argocd.argoproj.io/tracking-id", "argocd.argoproj.io/installation-id",
	"argocd.argoproj.io/instance", "app.kubernetes.io/instance", apply.ManagedByLabel,
}

func keepTracking(obj, live object) {
	for _, section := range []string{"labels", "annotations"} {
		own, _, _ := unstructured.NestedStringMap(obj.Object, "metadata", section)
		has, _, _ := unstructured.NestedStringMap(live.Object, "metadata", section)
		for key, value := range has {
			if _, given := own[key]; !given && slices.ContainsFunc(tracking, func(start string) bool { return strings.HasPrefix(key, start) }) {
				if own == nil {
					own = map[string]string{}
				}
				own[key] = value
			}
		}
		if own != nil {
			_ = unstructured.SetNestedStringMap(obj.Object, own, "metadata", section) // It has a name, so it has metadata.
		}
	}
}

// merge is kubectl's client-side apply.
func merge(ctx context.Context, c *dryrun.Cluster, obj, live object, before map[string]any) error {
	var texts [3][]byte
	for i, content := range []map[string]any{before, obj.Object, live.Object} {
		var err error
		if content == nil {
			texts[i] = []byte("{}")
		} else if texts[i], err = json.Marshal(content); err != nil {
			return err
		}
	}
	typed, err := clientgoscheme.Scheme.New(obj.GroupVersionKind())
	if err != nil { // Only built-in kinds know how to merge their lists.
		patch, err := jsonmergepatch.CreateThreeWayJSONMergePatch(texts[0], texts[1], texts[2])
		if err != nil {
			return err
		}
		return c.Patch(ctx, obj, client.RawPatch(types.MergePatchType, patch), strict)
	}
	lists, err := strategicpatch.NewPatchMetaFromStruct(typed)
	if err != nil {
		return err
	}
	patch, err := strategicpatch.CreateThreeWayMergePatch(texts[0], texts[1], texts[2], lists, true)
	if err != nil {
		return err
	}
	return c.Patch(ctx, obj, client.RawPatch(types.StrategicMergePatchType, patch), strict)
}
