package plan

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/jsonmergepatch"
	"k8s.io/apimachinery/pkg/util/strategicpatch"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"kingpost.io/kingpost/apis/common"
	"kingpost.io/kingpost/pkg/dryrun"
)

// strictFields makes the API server refuse an unknown field, as it does for kubectl.
const strictFields = client.FieldValidation(metav1.FieldValidationStrict)

// applyAsUser writes an object from a file in the same way as the user's tool wrote it before: with a server-side
// apply, with Helm, or with kubectl's client-side apply. The way decides what happens to a field that the file no
// longer has.
func applyAsUser(ctx context.Context, c *dryrun.Cluster, obj object) error {
	live, err := c.Lookup(ctx, obj.GroupVersionKind(), client.ObjectKeyFromObject(obj))
	if err != nil {
		return err
	}
	obj = obj.DeepCopy()
	if live == nil {
		return c.Create(ctx, obj, strictFields)
	}
	keepTrackingMetadata(obj, live)
	var lastApplied map[string]any
	switch tool := mainFieldManager(obj, live); {
	case tool.appliesOnServer() && c.CanDryRun(obj):
		config := client.ApplyConfigurationFromUnstructured(obj)
		return c.Apply(ctx, config, client.FieldOwner(tool.Manager), client.ForceOwnership)
	case tool.appliesOnServer() || strings.HasPrefix(tool.Manager, "helm"):
		// Helm 3 keeps what it last applied in its release, not on the object. The fields that it owns stand in.
		owned, _ := tool.fields.extract(live.Object)
		lastApplied, _ = owned.(map[string]any)
	default:
		// Without this annotation, kubectl removes no field.
		_ = json.Unmarshal([]byte(live.GetAnnotations()[corev1.LastAppliedConfigAnnotation]), &lastApplied)
		// kubectl always sends annotations, so it never removes them as a whole, with those that others have added.
		obj.SetAnnotations(labels.Merge(obj.GetAnnotations(), nil))
	}
	patch, err := clientSideApplyPatch(obj.GroupVersionKind(), lastApplied, obj.Object, live.Object)
	if err != nil {
		return err
	}
	return c.Patch(ctx, obj, patch, strictFields)
}

// trackingPrefixes start the keys of the labels and annotations that Argo CD, Flux and Helm add to what they apply.
var trackingPrefixes = []string{
	"kustomize.toolkit.fluxcd.io/name",
	"helm.toolkit.fluxcd.io/name",
	"meta.helm.sh/",
	"argocd.argoproj.io/tracking-id",
	"argocd.argoproj.io/installation-id",
	"argocd.argoproj.io/instance",
	"app.kubernetes.io/instance",
	common.ManagedByLabel,
}

func isTrackingKey(key string) bool {
	return slices.ContainsFunc(trackingPrefixes, func(prefix string) bool { return strings.HasPrefix(key, prefix) })
}

// keepTrackingMetadata copies the tracking labels and annotations from live to obj. A file lacks them, but the user's
// tool would add them again, so their removal is not part of the plan.
func keepTrackingMetadata(obj, live object) {
	for _, section := range []string{"labels", "annotations"} {
		wanted, _, _ := unstructured.NestedStringMap(obj.Object, "metadata", section)
		current, _, _ := unstructured.NestedStringMap(live.Object, "metadata", section)
		for key, value := range current {
			if _, inFile := wanted[key]; inFile || !isTrackingKey(key) {
				continue
			}
			if wanted == nil {
				wanted = map[string]string{}
			}
			wanted[key] = value
		}
		if wanted != nil {
			// This cannot fail: obj has a name, so its metadata is a map.
			_ = unstructured.SetNestedStringMap(obj.Object, wanted, "metadata", section)
		}
	}
}

// clientSideApplyPatch returns the three-way patch that "kubectl apply" would send. lastApplied may be nil.
func clientSideApplyPatch(
	kind schema.GroupVersionKind, lastApplied, wanted, live map[string]any,
) (client.Patch, error) {
	if lastApplied == nil {
		lastApplied = map[string]any{}
	}
	original, originalErr := json.Marshal(lastApplied)
	modified, modifiedErr := json.Marshal(wanted)
	current, currentErr := json.Marshal(live)
	if err := cmp.Or(originalErr, modifiedErr, currentErr); err != nil {
		return nil, err
	}
	typed, err := clientgoscheme.Scheme.New(kind)
	if err != nil { // Only built-in kinds support a strategic merge patch.
		patch, err := jsonmergepatch.CreateThreeWayJSONMergePatch(original, modified, current)
		return client.RawPatch(types.MergePatchType, patch), err
	}
	patchMeta, err := strategicpatch.NewPatchMetaFromStruct(typed)
	if err != nil {
		return nil, err
	}
	patch, err := strategicpatch.CreateThreeWayMergePatch(original, modified, current, patchMeta, true)
	return client.RawPatch(types.StrategicMergePatchType, patch), err
}
