// Package clusterconfig fits pods to the cluster that they run in: its image mirrors, pull secrets, proxy, certificate authorities
// and monitoring. The manager fits the controllers' pods, and hands the settings on for them to fit their operands'.
package clusterconfig

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/spf13/pflag"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"

	platformv1 "kingpost.io/kingpost/apis/platform/v1alpha1"
	"kingpost.io/kingpost/pkg/monitor"
	"kingpost.io/kingpost/pkg/netpolicy"
)

const (
	mirrorFlag     = "mirror"
	pullSecretFlag = "pull-secret"
	bundleFlag     = "trusted-ca-bundle"
	monitoringFlag = "monitoring"
	labelFlag      = "monitor-label"
	intervalFlag   = "monitor-interval"
	scrapersFlag   = "metrics-from"
	shareFlag      = "share-proxy-credentials"
	domainFlag     = "cluster-domain"
)

// Config is the shared settings that concern pods. The zero Site changes nothing.
type Config struct {
	// Namespace is Kingpost's own.
	Namespace string
	// Domain is the cluster's DNS domain, or empty for the usual one.
	Domain string
	Images platformv1.Images
	Proxy  platformv1.Proxy
	// Bundle holds PEM certificates.
	Bundle     string
	Monitoring platformv1.Monitoring
	// Replacements holds the images to run in place of defaults, by Image.Variable.
	Replacements map[string]string
}

// Pull makes a pod take all its images from the mirrors, with the pull secrets. Call it once the pod has every container.
func (s Config) Pull(pod *corev1.PodSpec) {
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

// Scrapers returns who may read the metrics of a user's workload.
func (s Config) Scrapers() netpolicy.Peers {
	return slices.Concat(netpolicy.OwnNamespace(), netpolicy.Scrapers(s.Monitoring.From, s.Namespace))
}

// Args returns the flags that hand s to a controller whose pod has ProxyEnv, and the bundle mounted at BundleFolder.
func (s Config) Args() []string {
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
	if state := s.Monitoring.ManagementState; state != "" && state != platformv1.Managed {
		args = append(args, fmt.Sprintf("--%s=%s", monitoringFlag, state))
	}
	for _, key := range slices.Sorted(maps.Keys(s.Monitoring.Labels)) {
		args = append(args, fmt.Sprintf("--%s=%s=%s", labelFlag, key, s.Monitoring.Labels[key]))
	}
	if monitor.Interval(s.Monitoring) != monitor.Interval(platformv1.Monitoring{}) {
		args = append(args, fmt.Sprintf("--%s=%s", intervalFlag, s.Monitoring.Interval))
	}
	if len(s.Monitoring.From) > 0 {
		peers, _ := json.Marshal(s.Monitoring.From) // An API type always encodes.
		args = append(args, fmt.Sprintf("--%s=%s", scrapersFlag, peers))
	}
	if s.Proxy.ShareCredentials {
		args = append(args, "--"+shareFlag)
	}
	if s.ClusterDomain() != usualDomain {
		args = append(args, fmt.Sprintf("--%s=%s", domainFlag, s.Domain))
	}
	return args
}

// Flags declares the flags of Args, and returns what reads them, and the environment, once they are parsed.
func Flags(flags *pflag.FlagSet) func() (Config, error) {
	read := FlagsElsewhere(flags)
	return func() (Config, error) { return read(OwnEnvironment(), os.ReadFile) }
}

// FlagsElsewhere is Flags for another process, whose environment and files the caller brings.
func FlagsElsewhere(flags *pflag.FlagSet) func(Environment, func(path string) ([]byte, error)) (Config, error) {
	mirrors := flags.StringArray(mirrorFlag, nil, "SOURCE=MIRROR, to pull workloads' images from a mirror; may be repeated")
	secrets := flags.StringArray(pullSecretFlag, nil, "name of a pull secret for workloads' pods; may be repeated")
	bundle := flags.String(bundleFlag, "", "file of PEM certificates for workloads that call out to trust")
	monitoring := flags.String(monitoringFlag, "", "Managed (the default), Unmanaged or Removed, for workloads' ServiceMonitors")
	monitorLabels := flags.StringArray(labelFlag, nil, "KEY=VALUE, a label for those ServiceMonitors; may be repeated")
	interval := flags.String(intervalFlag, "", "their time between scrapes (default 30s)")
	scrapers := flags.String(scrapersFlag, "", "JSON list of the NetworkPolicy peers that may read workloads' metrics")
	share := flags.Bool(shareFlag, false, "give the proxy's user name and password to the pods that download models")
	domain := flags.String(domainFlag, "", "the cluster's DNS domain (default "+usualDomain+")")
	return func(env Environment, readFile func(string) ([]byte, error)) (Config, error) {
		s := env.Config()
		s.Monitoring = platformv1.Monitoring{ManagementState: platformv1.ManagementState(*monitoring), Interval: *interval}
		s.Proxy.ShareCredentials, s.Domain = *share, cmp.Or(*domain, s.Domain)
		if err := json.Unmarshal([]byte(cmp.Or(*scrapers, "null")), &s.Monitoring.From); err != nil {
			return Config{}, fmt.Errorf("--%s: %w", scrapersFlag, err)
		}
		for _, pair := range *monitorLabels {
			key, value, _ := strings.Cut(pair, "=")
			s.Monitoring.Labels = labels.Merge(s.Monitoring.Labels, labels.Set{key: value})
		}
		if !slices.Contains([]platformv1.ManagementState{"", platformv1.Managed, platformv1.Unmanaged, platformv1.Removed}, s.Monitoring.ManagementState) {
			return Config{}, fmt.Errorf("--%s: %q is not Managed, Unmanaged or Removed", monitoringFlag, *monitoring)
		}
		for _, pair := range *mirrors {
			source, mirror, _ := strings.Cut(pair, "=")
			if source == "" || mirror == "" {
				return Config{}, fmt.Errorf("--%s: %q is not SOURCE=MIRROR", mirrorFlag, pair)
			}
			s.Images.Mirrors = append(s.Images.Mirrors, platformv1.Mirror{Source: platformv1.ImagePrefix(source), Mirror: platformv1.ImagePrefix(mirror)})
		}
		for _, name := range *secrets {
			s.Images.PullSecrets = append(s.Images.PullSecrets, platformv1.PullSecret{Name: name})
		}
		if *bundle == "" {
			return s, nil
		}
		content, err := readFile(*bundle)
		if err == nil {
			s.Bundle, err = CleanBundle(string(content))
		}
		if err != nil {
			return Config{}, fmt.Errorf("--%s: %w", bundleFlag, err)
		}
		return s, nil
	}
}
