package resources

import (
	corev1 "k8s.io/api/core/v1"

	"kingpost.io/kingpost/pkg/clusterconfig"
)

const (
	// mergedBundle is the file that holds the CA certificates of the router's image, and then those of the Platform.
	mergedBundle = scratchFolder + "/ca-bundle.crt"

	// imageBundles lists where the images of Red Hat, Debian and Alpine keep their CA certificates.
	imageBundles = "/etc/pki/tls/certs/ca-bundle.crt /etc/pki/ca-trust/extracted/pem/tls-ca-bundle.pem " +
		"/etc/ssl/certs/ca-certificates.crt"

	// mergeScript writes mergedBundle from the first of imageBundles that exists, and the Platform's bundle.
	mergeScript = `for own in ` + imageBundles + ` /dev/null; do
  [ -r "$own" ] && break
done
{ cat "$own" && echo && cat ` + clusterconfig.BundleFolder + "/*; } >" + mergedBundle
)

// addCABundle makes the router trust the Platform's CA bundle as well as its image's own CA certificates. Python,
// OpenSSL and Envoy each take a single file in place of their defaults, so an init container merges the two into one
// file. For this, the router's image needs sh and cat.
func (b *builder) addCABundle(pod *corev1.PodSpec) {
	bundle := b.ClusterConfig.MountCABundle(b.objectMeta(b.Name))
	if bundle == nil {
		return
	}
	b.add(bundle.ConfigMap)
	router := &pod.Containers[0]
	pod.Volumes = append(pod.Volumes, bundle.Volume)
	pod.InitContainers = append(pod.InitContainers, corev1.Container{
		Name:            "trust",
		Image:           router.Image,
		ImagePullPolicy: router.ImagePullPolicy,
		Command:         []string{"sh", "-c", mergeScript},
		// A ResourceQuota may require resources. The router's own values add nothing to what the pod reserves.
		Resources:                router.Resources,
		SecurityContext:          router.SecurityContext,
		TerminationMessagePolicy: router.TerminationMessagePolicy,
		VolumeMounts:             []corev1.VolumeMount{bundle.Mount},
	})
	for _, name := range []string{"SSL_CERT_FILE", "REQUESTS_CA_BUNDLE"} {
		router.Env = append(router.Env, corev1.EnvVar{Name: name, Value: mergedBundle})
	}
}
