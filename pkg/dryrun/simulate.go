package dryrun

import (
	jsonpatch "github.com/evanphx/json-patch/v5"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured/unstructuredscheme"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/managedfields"
	"k8s.io/apimachinery/pkg/util/strategicpatch"
	"k8s.io/apimachinery/pkg/util/uuid"
	"k8s.io/client-go/applyconfigurations"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"
)

// simulateMetadata sets the metadata that the API server would set on a write. old is nil for a new object.
func simulateMetadata(obj, old object) {
	if old == nil {
		obj.SetUID(uuid.NewUUID())
		obj.SetCreationTimestamp(metav1.Now())
		obj.SetResourceVersion("")
		obj.SetGeneration(1)
		return
	}
	obj.SetUID(old.GetUID())
	obj.SetCreationTimestamp(old.GetCreationTimestamp())
	generation := old.GetGeneration()
	if !sameSpec(obj, old) {
		generation++
	}
	obj.SetGeneration(generation)
}

// simulateStatus sets the status that Kubernetes' controllers would reach after a write: a new CRD is established, and
// a changed workload has rolled out. old is nil for a new object.
func simulateStatus(obj, old object) {
	switch kind := obj.GetKind(); {
	case old != nil && sameSpec(obj, old):
		delete(obj.Object, "status")
		if status := old.Object["status"]; status != nil {
			obj.Object["status"] = status
		}
	case kind == crdKind && old == nil:
		established := map[string]any{"type": "Established", "status": "True"}
		obj.Object["status"] = map[string]any{"conditions": []any{established}}
	case kind == "Deployment" || kind == "StatefulSet":
		replicas, found, _ := unstructured.NestedInt64(obj.Object, "spec", "replicas")
		if !found {
			replicas = 1
		}
		obj.Object["status"] = map[string]any{
			"observedGeneration": obj.GetGeneration(),
			"replicas":           replicas,
			"updatedReplicas":    replicas,
			"readyReplicas":      replicas,
			"availableReplicas":  replicas,
		}
	}
}

// simulateApply returns the result of a server-side apply of want to live, and makes no request. It is for an object
// that differs from the stored one, which a dry run would start from.
func simulateApply(live, want object, manager string) (object, error) {
	kind := want.GroupVersionKind()
	typeConverter := managedfields.NewDeducedTypeConverter()
	if clientgoscheme.Scheme.Recognizes(kind) {
		typeConverter = applyconfigurations.NewTypeConverter(clientgoscheme.Scheme)
	}
	fieldManager, err := managedfields.NewDefaultCRDFieldManager(
		typeConverter, identityConverter{},
		unstructuredscheme.NewUnstructuredDefaulter(), unstructuredscheme.NewUnstructuredCreator(),
		kind, kind.GroupVersion(), "", nil,
	)
	if err != nil {
		return nil, err
	}
	merged, err := fieldManager.Apply(live.DeepCopy(), want, manager, true)
	if err != nil {
		return nil, apierrors.NewBadRequest(err.Error())
	}
	// The trip through JSON gives the values the Go types that they have in a reply of the API server.
	text, err := runtime.Encode(unstructured.UnstructuredJSONScheme, merged)
	if err != nil {
		return nil, err
	}
	result := &unstructured.Unstructured{}
	return result, result.UnmarshalJSON(text)
}

// identityConverter treats all versions of a kind as the same.
type identityConverter struct{ runtime.ObjectConvertor }

func (identityConverter) ConvertToVersion(in runtime.Object, _ runtime.GroupVersioner) (runtime.Object, error) {
	return in, nil
}

// simulatePatch returns the JSON of live after a JSON merge patch or a strategic merge patch, and makes no request.
func (c *Cluster) simulatePatch(
	live object, kind schema.GroupVersionKind, patchType types.PatchType, patch []byte,
) ([]byte, error) {
	text, err := live.MarshalJSON()
	if err != nil {
		return nil, err
	}
	if patchType == types.MergePatchType {
		return jsonpatch.MergePatch(text, patch)
	}
	typed, err := c.Scheme().New(kind)
	if err != nil {
		return nil, err
	}
	return strategicpatch.StrategicMergePatch(text, patch, typed)
}
