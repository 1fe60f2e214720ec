package component

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"kingpost.io/kingpost/apis/common"
	"kingpost.io/kingpost/pkg/digest"
)

// RecordSpecHash stores the hash of r's spec in an annotation, to mark that spec as the one that the Platform wrote.
// The hash reveals an accidental edit. It is no defence against somebody who also changes the annotation.
func RecordSpecHash(r Resource) error {
	hash, err := specHash(r)
	metav1.SetMetaDataAnnotation(r.Metadata(), common.SpecAnnotation, hash)
	return err
}

// SpecEdited reports whether r's spec has changed since its hash was recorded. It returns false if r has no hash.
func SpecEdited(r Resource) (bool, error) {
	hash, err := specHash(r)
	recorded, ok := r.GetAnnotations()[common.SpecAnnotation]
	return ok && recorded != hash, err
}

func specHash(r Resource) (string, error) {
	content, err := runtime.DefaultUnstructuredConverter.ToUnstructured(r)
	if err != nil {
		return "", err
	}
	return digest.Of(withoutEmpty(content["spec"]), 8)
}

// withoutEmpty drops empty objects and lists, because they may be gone once the resource is stored and read back.
func withoutEmpty(value any) any {
	switch value := value.(type) {
	case map[string]any:
		for key, child := range value {
			value[key] = withoutEmpty(child)
			if value[key] == nil {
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
