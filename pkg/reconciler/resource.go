package reconciler

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"

	"kingpost.io/kingpost/apis/common"
)

// Resource is the part that all of Kingpost's kinds share, for code that knows no component.
type Resource struct {
	metav1.PartialObjectMetadata
	Status common.Status
}

// CommonStatus implements Object.
func (r *Resource) CommonStatus() *common.Status { return &r.Status }

// ReadResource returns the identity, the annotations and the common status of a resource of any of Kingpost's kinds.
func ReadResource(obj *unstructured.Unstructured) *Resource {
	r := &Resource{}
	r.Kind = obj.GetKind()
	r.ObjectMeta = metav1.ObjectMeta{
		Namespace: obj.GetNamespace(), Name: obj.GetName(), Generation: obj.GetGeneration(),
		Annotations: obj.GetAnnotations(),
	}
	if status, ok := obj.Object["status"].(map[string]any); ok {
		// The CRD's schema has checked the types.
		_ = runtime.DefaultUnstructuredConverter.FromUnstructured(status, &r.Status)
	}
	return r
}
