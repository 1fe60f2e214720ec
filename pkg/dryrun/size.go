package dryrun

import (
	"encoding/json"
	"fmt"
	"maps"

	corev1 "k8s.io/api/core/v1"
	metavalidation "k8s.io/apimachinery/pkg/api/validation"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"
)

// maxStoredSize is the largest write that etcd accepts by default, 1.5 MiB, less 1 KiB for the key and the API server's
// own metadata.
const maxStoredSize = (1536 - 1) * 1024

// CheckSize returns an error if an object is too large for a cluster. A dry run does not reach etcd, so it does not
// check every limit.
func CheckSize(obj *unstructured.Unstructured) error {
	if err := metavalidation.ValidateAnnotationsSize(obj.GetAnnotations()); err != nil {
		return fmt.Errorf("metadata.annotations: %w", err)
	}
	content := withoutManagedFields(obj)
	text, err := json.Marshal(content)
	if err != nil || len(text) <= corev1.MaxSecretSize { // No other encoding of the object is longer than JSON.
		return err
	}
	stored := len(text)
	typed, err := clientgoscheme.Scheme.New(obj.GroupVersionKind())
	if err == nil && runtime.DefaultUnstructuredConverter.FromUnstructured(content, typed) == nil {
		if size := dataSize(typed); size > corev1.MaxSecretSize {
			return fmt.Errorf("data: has %d bytes, and a %s holds at most 1 MiB", size, obj.GetKind())
		}
		if message, ok := typed.(interface{ Size() int }); ok { // A built-in kind is stored as Protocol Buffers.
			stored = message.Size()
		}
	}
	if stored > maxStoredSize {
		return fmt.Errorf("is too large: it takes %d bytes, and the API server stores at most %d (1.5 MiB)",
			stored, maxStoredSize)
	}
	return nil
}

// withoutManagedFields returns a shallow copy of obj's content without managedFields. The API server drops that field
// from an object that would otherwise be too large.
func withoutManagedFields(obj object) map[string]any {
	content := maps.Clone(obj.Object)
	if metadata, ok := content["metadata"].(map[string]any); ok {
		metadata = maps.Clone(metadata)
		delete(metadata, "managedFields")
		content["metadata"] = metadata
	}
	return content
}

// dataSize returns the total size of the values in a ConfigMap or a Secret.
func dataSize(obj runtime.Object) int {
	switch obj := obj.(type) {
	case *corev1.ConfigMap:
		return totalSize(obj.Data) + totalSize(obj.BinaryData)
	case *corev1.Secret:
		return totalSize(obj.Data) + totalSize(obj.StringData)
	}
	return 0
}

func totalSize[V string | []byte](values map[string]V) (size int) {
	for _, value := range values {
		size += len(value)
	}
	return size
}
