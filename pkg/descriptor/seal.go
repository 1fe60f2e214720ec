package descriptor

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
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
	spec, err := json.Marshal(content["spec"])
	sum := sha256.Sum256(spec)
	return fmt.Sprintf("%x", sum[:8]), err
}
