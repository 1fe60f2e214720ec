// Package site fits pods to the cluster that they run in: its image mirrors, pull secrets, proxy and certificate
// authorities. The manager fits the controllers' pods, and hands the settings on for them to fit their operands'.
package site

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/pflag"
	corev1 "k8s.io/api/core/v1"

	platformv1 "kingpost.io/kingpost/apis/platform/v1alpha1"
)

const (
	mirrorFlag     = "mirror"
	pullSecretFlag = "pull-secret"
	bundleFlag     = "trusted-ca-bundle"
)

// Site is the shared settings that concern pods. The zero Site changes nothing.
type Site struct {
	Images platformv1.Images
	Proxy  platformv1.Proxy
	// Bundle holds PEM certificates.
	Bundle string
}

// Pull makes a pod take all its images from the mirrors, with the pull secrets. Call it once the pod has every container.
func (s Site) Pull(pod *corev1.PodSpec) {
	for _, containers := range [][]corev1.Container{pod.InitContainers, pod.Containers} {
		for i := range containers {
			containers[i].Image = s.Mirrored(containers[i].Image)
		}
	}
	for _, secret := range s.Images.PullSecrets {
		if reference := (corev1.LocalObjectReference{Name: secret.Name}); !slices.Contains(pod.ImagePullSecrets, reference) {
			pod.ImagePullSecrets = append(slices.Clip(pod.ImagePullSecrets), reference)
		}
	}
}

// Args returns the flags that hand s to a controller whose pod has ProxyEnv, and the bundle mounted at BundleFolder.
func (s Site) Args() []string {
	var args []string
	for _, m := range s.Images.Mirrors {
		args = append(args, fmt.Sprintf("--%s=%s=%s", mirrorFlag, m.Source, m.Mirror))
	}
	for _, secret := range s.Images.PullSecrets {
		args = append(args, fmt.Sprintf("--%s=%s", pullSecretFlag, secret.Name))
	}
	if s.Bundle != "" {
		args = append(args, fmt.Sprintf("--%s=%s/%s", bundleFlag, BundleFolder, bundleFile))
	}
	return args
}

// Flags declares the flags of Args, and returns what reads them, and the proxy in the environment, once they are parsed.
func Flags(flags *pflag.FlagSet) func() (Site, error) {
	mirrors := flags.StringArray(mirrorFlag, nil, "SOURCE=MIRROR, to pull workloads' images from a mirror; may be repeated")
	secrets := flags.StringArray(pullSecretFlag, nil, "name of a pull secret for workloads' pods; may be repeated")
	bundle := flags.String(bundleFlag, "", "file of PEM certificates for workloads that call out to trust")
	return func() (Site, error) {
		s := Site{Proxy: EnvironmentProxy()}
		for _, pair := range *mirrors {
			source, mirror, _ := strings.Cut(pair, "=")
			if source == "" || mirror == "" {
				return Site{}, fmt.Errorf("--%s: %q is not SOURCE=MIRROR", mirrorFlag, pair)
			}
			s.Images.Mirrors = append(s.Images.Mirrors, platformv1.Mirror{Source: platformv1.ImagePrefix(source), Mirror: platformv1.ImagePrefix(mirror)})
		}
		for _, name := range *secrets {
			s.Images.PullSecrets = append(s.Images.PullSecrets, platformv1.PullSecret{Name: name})
		}
		if *bundle == "" {
			return s, nil
		}
		content, err := os.ReadFile(*bundle)
		if err == nil {
			s.Bundle, err = CleanBundle(string(content))
		}
		if err != nil {
			return Site{}, fmt.Errorf("--%s: %w", bundleFlag, err)
		}
		return s, nil
	}
}
