package component

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"kingpost.io/kingpost/pkg/digest"
)

// sealAnnotation holds a hash of the spec that the Platform wrote. It guards against mistakes, not against intent.
const sealAnnotation = "kingpost.io/spec"

// Seal marks r's present spec as the Platform's.
func Seal(r Resource) error {
	hash, err := specHash(r)
	metav1.SetMetaDataAnnotation(r.Metadata(), sealAnnotation, hash)
	return err
}

// Edited reports whether r's spec has changed since it was sealed.
func Edited(r Resource) (bool, error) {
	hash, err := specHash(r)
	sealed, ok := r.GetAnnotations()[sealAnnotation]
	return ok && sealed != hash, err
}

func specHash(r Resource) (string, error) {
	content, err := runtime.DefaultUnstructuredConverter.ToUnstructured(r)
	if err != nil {
		return "", err
	}
	return digest.Of(withoutEmpty(content["spec"]), 8)
}

// withoutEmpty drops empty objects and lists, which need not survive being stored and read back.
func withoutEmpty(value any) any {
	switch value := value.(type) {
	case map[string]any:
		for key, child := range value {
			if value[key] = withoutEmpty(child); value[key] == nil {
				delete(value, key)
			}
		}
		if len(value) == 0 {
			return nil
		}
	case []any:
		for i, item := range value {
			value[i] = withoutEmpty(item)
		}
		if len(value) == 0 {
			return nil
		}
	}
	return value
}
