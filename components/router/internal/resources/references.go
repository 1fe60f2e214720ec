package resources

import (
	"fmt"

	corev1 "k8s.io/api/core/v1"

	routerv1 "kingpost.io/kingpost/apis/router/v1alpha1"
	"kingpost.io/kingpost/pkg/lookup"
)

// Build looks up each object that the pods refer to, and fails if one is missing. A new pod could not start without
// the object, and a lone old pod might have been stopped by the time that this showed.

// find returns an object of the core API group from the router's namespace, or nil.
func find[T any, Name ~string](b *builder, kind string, name Name) *T {
	return lookup.Get[T](b.Finder, corev1.SchemeGroupVersion.WithKind(kind), b.Namespace, name)
}

// readSecret returns a Secret whose values the pods get, or nil.
func (b *builder) readSecret(name routerv1.ObjectName) *corev1.Secret {
	secret := find[corev1.Secret](b, "Secret", name)
	if secret != nil {
		b.readObjects["Secret/"+secret.Name] = objectVersion{UID: secret.UID, Data: secret.Data}
	}
	return secret
}

// readConfigMap returns a ConfigMap whose values the pods get, or nil.
func (b *builder) readConfigMap(name string) *corev1.ConfigMap {
	configMap := find[corev1.ConfigMap](b, "ConfigMap", name)
	if configMap != nil {
		b.readObjects["ConfigMap/"+name] = objectVersion{UID: configMap.UID, Text: configMap.Data}
	}
	return configMap
}

// secretValue returns a value from a Secret. It also returns the Secret's UID, which can serve as a salt because only
// those who may read the Secret know it.
func (b *builder) secretValue(ref routerv1.SecretKey) (value, uid string, err error) {
	secret := b.readSecret(ref.Name)
	if secret == nil {
		return "", "", fmt.Errorf("there is no Secret %s", ref.Name)
	}
	content, ok := secret.Data[ref.Key]
	if !ok {
		return "", "", fmt.Errorf("the Secret %s has no key %s", ref.Name, ref.Key)
	}
	return string(content), string(secret.UID), nil
}
