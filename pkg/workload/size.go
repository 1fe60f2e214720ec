package workload

import (
	"encoding/json"
	"fmt"
	"reflect"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// maxObjectBytes leaves room for an object's managedFields within the size that the API server can store.
const maxObjectBytes = 512 << 10

// CheckDataSize returns an error if the files together are too large for a ConfigMap or a Secret.
func CheckDataSize[Content string | []byte](files map[string]Content) error {
	size := 0
	for _, content := range files {
		size += len(content)
	}
	return checkSize(size, corev1.MaxSecretSize)
}

// CheckObjectSizes returns an error if an object is too large to store and to keep in a cache. It skips ConfigMaps and
// Secrets, whose data has a limit of its own.
func CheckObjectSizes[T metav1.Object](objects []T) error {
	for _, obj := range objects {
		switch any(obj).(type) {
		case *corev1.ConfigMap, *corev1.Secret:
			continue
		}
		encoded, err := json.Marshal(obj)
		if err == nil {
			err = checkSize(len(encoded), maxObjectBytes)
		}
		if err != nil {
			kind := reflect.TypeOf(obj).Elem().Name()
			return fmt.Errorf("spec: the %s %s %w", kind, obj.GetName(), err)
		}
	}
	return nil
}

func checkSize(size, limit int) error {
	if size > limit {
		// The size is rounded up, so that it never reads as equal to the limit.
		return fmt.Errorf("would take %d KiB, and the limit is %d KiB", size/1024+1, limit/1024)
	}
	return nil
}
