package workload

import (
	"cmp"
	"encoding/json"
	"fmt"
	"reflect"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

const (
	// mostVariables bounds spec.env, each of which may cost a watch.
	mostVariables = 256
	// largestValues is twice the environment that Linux allows, since ReferredEnv writes a Secret's values in hex.
	largestValues = 4 << 20
	// largestObject leaves room for Kubernetes' own record of an object's fields, within what the API server stores.
	largestObject = 512 << 10
)

// CheckFiles refuses files that a ConfigMap or a Secret cannot hold.
func CheckFiles[Content string | []byte](files map[string]Content) error {
	size := 0
	for _, content := range files {
		size += len(content)
	}
	return checkSize(size, corev1.MaxSecretSize)
}

// CheckObjects refuses an object, other than one with files, that is too large to store and to keep in a cache.
func CheckObjects[T metav1.Object](objects []T) error {
	for _, obj := range objects {
		switch any(obj).(type) {
		case *corev1.ConfigMap, *corev1.Secret:
			continue
		}
		encoded, err := json.Marshal(obj)
		if err = cmp.Or(err, checkSize(len(encoded), largestObject)); err != nil {
			return fmt.Errorf("spec: the %s %s %w", reflect.TypeOf(obj).Elem().Name(), obj.GetName(), err)
		}
	}
	return nil
}

func checkSize(size, limit int) error {
	if size > limit {
		return fmt.Errorf("would take %d KiB, and the limit is %d KiB", size>>10+1, limit>>10)
	}
	return nil
}
