package workload

import (
	"fmt"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"kingpost.io/kingpost/pkg/lookup"
)

const (
	// maxEnvVars limits spec.env, because each variable may cost a watch.
	maxEnvVars = 256
	// maxEnvBytes is twice the size of the environment that Linux allows, because a Secret's values are counted in hex.
	maxEnvBytes = 4 << 20
)

// ReferencedEnvValues returns the values that spec.env takes from Secrets and ConfigMaps, for the caller to hash.
// A missing value is an error unless it is optional, because no pod could start without it.
func ReferencedEnvValues(finder lookup.Finder, namespace string, env []corev1.EnvVar) ([]string, error) {
	if len(env) > maxEnvVars {
		return nil, fmt.Errorf("spec.env: has %d variables, and the limit is %d", len(env), maxEnvVars)
	}
	var values []string
	size := 0
	for i, variable := range env {
		fromSecret, err := secretValue(finder, namespace, variable)
		if err != nil {
			return nil, fmt.Errorf("spec.env[%d].valueFrom.secretKeyRef: %w", i, err)
		}
		fromConfigMap, err := configMapValue(finder, namespace, variable)
		if err != nil {
			return nil, fmt.Errorf("spec.env[%d].valueFrom.configMapKeyRef: %w", i, err)
		}
		for _, value := range []string{fromSecret, fromConfigMap} {
			if value != "" {
				values = append(values, value)
				size += len(value)
			}
		}
		if size > maxEnvBytes {
			return nil, fmt.Errorf("spec.env[%d].valueFrom: the values up to here are too large for a process's environment", i)
		}
	}
	return values, nil
}

// secretValue returns a variable's name and its value from a Secret, or "" if it gets no value from a Secret. The
// result includes the Secret's UID as a salt, so that a weak password cannot be guessed from the hash.
func secretValue(finder lookup.Finder, namespace string, variable corev1.EnvVar) (string, error) {
	if variable.ValueFrom == nil || variable.ValueFrom.SecretKeyRef == nil {
		return "", nil
	}
	ref := variable.ValueFrom.SecretKeyRef
	secret := lookup.Get[corev1.Secret](finder, corev1.SchemeGroupVersion.WithKind("Secret"), namespace, ref.Name)
	value, found := ptr.Deref(secret, corev1.Secret{}).Data[ref.Key]
	switch {
	case found:
		return fmt.Sprintf("%s %s %x", variable.Name, secret.UID, value), nil
	case ptr.Deref(ref.Optional, false):
		return "", nil
	case secret == nil:
		return "", fmt.Errorf("there is no Secret %s", ref.Name)
	default:
		return "", fmt.Errorf("the Secret %s has no key %s", ref.Name, ref.Key)
	}
}

// configMapValue returns a variable's name and its value from a ConfigMap, or "" if it gets no value from a ConfigMap.
func configMapValue(finder lookup.Finder, namespace string, variable corev1.EnvVar) (string, error) {
	if variable.ValueFrom == nil || variable.ValueFrom.ConfigMapKeyRef == nil {
		return "", nil
	}
	ref := variable.ValueFrom.ConfigMapKeyRef
	configMap := lookup.Get[corev1.ConfigMap](finder, corev1.SchemeGroupVersion.WithKind("ConfigMap"), namespace, ref.Name)
	value, found := ptr.Deref(configMap, corev1.ConfigMap{}).Data[ref.Key]
	switch {
	case found:
		return variable.Name + " " + value, nil
	case ptr.Deref(ref.Optional, false):
		return "", nil
	default:
		return "", fmt.Errorf("there is no ConfigMap %s with the key %s", ref.Name, ref.Key)
	}
}
