package resources

import (
	corev1 "k8s.io/api/core/v1"

	"kingpost.io/kingpost/pkg/clusterconfig"
)

const (
	// mergedBundle holds the authorities of the router's image, and then those of the Platform.
	mergedBundle = scratchFolder + "/ca-bundle.crt"
	// mergeScript takes the first of the image's own bundles, from where Red Hat's, Debian's and Alpine's images keep them.
	mergeScript = `for own in /etc/pki/tls/certs/ca-bundle.crt /etc/pki/ca-trust/extracted/pem/tls-ca-bundle.pem /etc/ssl/certs/ca-certificates.crt /dev/null; do
  [ -r "$own" ] && break
done
{ cat "$own" && echo && cat ` + clusterconfig.BundleFolder + "/*; } >" + mergedBundle
)

// addTrust makes the router trust the Platform's bundle beside its image's own authorities. Python, OpenSSL and Envoy
// take one file in place of their defaults, so an init container writes that file. The image needs sh and cat.
func (d *drawing) addTrust(pod *corev1.PodSpec) {
	trust := d.Site.Trust(d.metadata(d.Name))
	if trust == nil {
		return
	}
	d.add(trust.ConfigMap)
	router := &pod.Containers[0]
	pod.Volumes = append(pod.Volumes, trust.Volume)
	pod.InitContainers = append(pod.InitContainers, corev1.Container{
		Name: "trust", Image: router.Image, ImagePullPolicy: router.ImagePullPolicy, Command: []string{"sh", "-c", mergeScript},
		// A quota may demand resources, and these add nothing to what the pod reserves.
		Resources: router.Resources, SecurityContext: router.SecurityContext,
		TerminationMessagePolicy: router.TerminationMessagePolicy,
		VolumeMounts:             []corev1.VolumeMount{trust.Mount},
	})
	for _, name := range []string{"SSL_CERT_FILE", "REQUESTS_CA_BUNDLE"} {
		router.Env = append(router.Env, corev1.EnvVar{Name: name, Value: mergedBundle})
	}
}
