package workload

import (
	"fmt"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"kingpost.io/kingpost/pkg/lookup"
)

// AssignsUsers reports whether a namespace has a range of user IDs, as on OpenShift, which admits no other.
func AssignsUsers(f lookup.Finder, name string) bool {
	namespace := lookup.Get[corev1.Namespace](f, corev1.SchemeGroupVersion.WithKind("Namespace"), "", name)
	return namespace != nil && namespace.Annotations["openshift.io/sa.scc.uid-range"] != ""
}

// ReferredEnv returns the values that spec.env takes from Secrets and ConfigMaps, for a hash. A Secret's value comes
// with the Secret's UID, which keeps a weak one from being guessed by the hash. A missing value is an error, since no
// pod could start.
func ReferredEnv(f lookup.Finder, namespace string, env []corev1.EnvVar) (values []string, err error) {
	if len(env) > mostVariables {
		return nil, fmt.Errorf("spec.env: has %d variables, and the limit is %d", len(env), mostVariables)
	}
	size := 0
	for i, v := range env {
		from, known := ptr.Deref(v.ValueFrom, corev1.EnvVarSource{}), len(values)
		if ref := from.SecretKeyRef; ref != nil {
			secret := lookup.Get[corev1.Secret](f, corev1.SchemeGroupVersion.WithKind("Secret"), namespace, ref.Name)
			switch value, found := ptr.Deref(secret, corev1.Secret{}).Data[ref.Key]; {
			case found:
				values = append(values, fmt.Sprintf("%s %s %x", v.Name, secret.UID, value))
			case ptr.Deref(ref.Optional, false):
			case secret == nil:
				return nil, fmt.Errorf("spec.env[%d].valueFrom.secretKeyRef: there is no Secret %s", i, ref.Name)
			default:
				return nil, fmt.Errorf("spec.env[%d].valueFrom.secretKeyRef: the Secret %s has no key %s", i, ref.Name, ref.Key)
			}
		}
		if ref := from.ConfigMapKeyRef; ref != nil {
			configMap := lookup.Get[corev1.ConfigMap](f, corev1.SchemeGroupVersion.WithKind("ConfigMap"), namespace, ref.Name)
			if value, found := ptr.Deref(configMap, corev1.ConfigMap{}).Data[ref.Key]; found {
				values = append(values, v.Name+" "+value)
			} else if !ptr.Deref(ref.Optional, false) {
				return nil, fmt.Errorf("spec.env[%d].valueFrom.configMapKeyRef: there is no ConfigMap %s with the key %s", i, ref.Name, ref.Key)
			}
		}
		for _, value := range values[known:] {
			size += len(value)
		}
		if size > largestValues {
			return nil, fmt.Errorf("spec.env[%d].valueFrom: the values up to here are too large for a process's environment", i)
		}
	}
	return values, nil
}
