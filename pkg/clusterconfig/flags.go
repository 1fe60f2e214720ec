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
	"k8s.io/apimachinery/pkg/labels"

	platformv1 "kingpost.io/kingpost/apis/platform/v1alpha1"
	"kingpost.io/kingpost/pkg/monitor"
)

const (
	mirrorFlag           = "mirror"
	pullSecretFlag       = "pull-secret"
	bundleFlag           = "trusted-ca-bundle"
	monitoringFlag       = "monitoring"
	monitorLabelFlag     = "monitor-label"
	monitorIntervalFlag  = "monitor-interval"
	metricsFromFlag      = "metrics-from"
	shareCredentialsFlag = "share-proxy-credentials"
	domainFlag           = "cluster-domain"
)

// Args returns the flags that pass the config on to a component's controller. The proxy's URLs and the certificates are
// not in the flags: the controller's pod must also have ProxyEnv, and the CA bundle mounted at BundleFolder.
func (c Config) Args() []string {
	var args []string
	for _, m := range c.Images.Mirrors {
		args = append(args, fmt.Sprintf("--%s=%s=%s", mirrorFlag, m.Source, m.Mirror))
	}
	for _, secret := range c.Images.PullSecrets {
		args = append(args, fmt.Sprintf("--%s=%s", pullSecretFlag, secret.Name))
	}
	if c.CABundle != "" {
		args = append(args, fmt.Sprintf("--%s=%s/%s", bundleFlag, BundleFolder, bundleFile))
	}
	if state := c.Monitoring.ManagementState; state != "" && state != platformv1.Managed {
		args = append(args, fmt.Sprintf("--%s=%s", monitoringFlag, state))
	}
	for _, key := range slices.Sorted(maps.Keys(c.Monitoring.Labels)) {
		args = append(args, fmt.Sprintf("--%s=%s=%s", monitorLabelFlag, key, c.Monitoring.Labels[key]))
	}
	if monitor.Interval(c.Monitoring) != monitor.DefaultInterval {
		args = append(args, fmt.Sprintf("--%s=%s", monitorIntervalFlag, c.Monitoring.Interval))
	}
	if len(c.Monitoring.From) > 0 {
		peers, _ := json.Marshal(c.Monitoring.From) // An API type always encodes.
		args = append(args, fmt.Sprintf("--%s=%s", metricsFromFlag, peers))
	}
	if c.Proxy.ShareCredentials {
		args = append(args, "--"+shareCredentialsFlag)
	}
	if c.ClusterDomain() != defaultDomain {
		args = append(args, fmt.Sprintf("--%s=%s", domainFlag, c.Domain))
	}
	return args
}

// Flags declares the flags that Args writes. After they are parsed, the returned function builds the Config from the
// flags and from this process's environment.
func Flags(flags *pflag.FlagSet) func() (Config, error) {
	read := FlagsForProcess(flags)
	return func() (Config, error) { return read(OwnEnvironment(), os.ReadFile) }
}

// FlagsForProcess is like Flags, but for the command line of another process. The caller gives the returned function
// that process's environment, and a way to read its files.
func FlagsForProcess(flags *pflag.FlagSet) func(Environment, func(path string) ([]byte, error)) (Config, error) {
	v := &flagValues{}
	flags.StringArrayVar(&v.mirrors, mirrorFlag, nil,
		"SOURCE=MIRROR, to pull workloads' images from a mirror; may be repeated")
	flags.StringArrayVar(&v.pullSecrets, pullSecretFlag, nil,
		"name of a pull secret for workloads' pods; may be repeated")
	flags.StringVar(&v.bundlePath, bundleFlag, "",
		"file of PEM certificates that workloads trust when they connect to other hosts")
	flags.StringVar(&v.monitoringState, monitoringFlag, "",
		"Managed (the default), Unmanaged or Removed, for workloads' ServiceMonitors")
	flags.StringArrayVar(&v.monitorLabels, monitorLabelFlag, nil,
		"KEY=VALUE, a label for workloads' ServiceMonitors; may be repeated")
	flags.StringVar(&v.monitorInterval, monitorIntervalFlag, "",
		"time between scrapes of workloads' metrics (default "+monitor.DefaultInterval+")")
	flags.StringVar(&v.metricsFrom, metricsFromFlag, "",
		"JSON list of the NetworkPolicy peers that may read workloads' metrics")
	flags.BoolVar(&v.shareCredentials, shareCredentialsFlag, false,
		"give the proxy's user name and password to the pods that download models")
	flags.StringVar(&v.domain, domainFlag, "",
		"the cluster's DNS domain (default "+defaultDomain+")")
	return v.config
}

// flagValues holds the flags as they were given.
type flagValues struct {
	mirrors          []string
	pullSecrets      []string
	bundlePath       string
	monitoringState  string
	monitorLabels    []string
	monitorInterval  string
	metricsFrom      string
	shareCredentials bool
	domain           string
}

func (v *flagValues) config(env Environment, readFile func(path string) ([]byte, error)) (Config, error) {
	monitoring, err := v.monitoring()
	if err != nil {
		return Config{}, err
	}
	images, err := v.images()
	if err != nil {
		return Config{}, err
	}
	bundle, err := v.bundle(readFile)
	if err != nil {
		return Config{}, fmt.Errorf("--%s: %w", bundleFlag, err)
	}

	config := env.Config()
	config.Monitoring = monitoring
	config.Images = images
	config.CABundle = bundle
	config.Proxy.ShareCredentials = v.shareCredentials
	config.Domain = cmp.Or(v.domain, config.Domain)
	return config, nil
}

func (v *flagValues) monitoring() (platformv1.Monitoring, error) {
	monitoring := platformv1.Monitoring{
		ManagementState: platformv1.ManagementState(v.monitoringState),
		Interval:        v.monitorInterval,
	}
	if v.metricsFrom != "" {
		if err := json.Unmarshal([]byte(v.metricsFrom), &monitoring.From); err != nil {
			return monitoring, fmt.Errorf("--%s: %w", metricsFromFlag, err)
		}
	}
	for _, pair := range v.monitorLabels {
		key, value, _ := strings.Cut(pair, "=")
		monitoring.Labels = labels.Merge(monitoring.Labels, labels.Set{key: value})
	}
	switch monitoring.ManagementState {
	case "", platformv1.Managed, platformv1.Unmanaged, platformv1.Removed:
		return monitoring, nil
	default:
		return monitoring, fmt.Errorf("--%s: %q is not Managed, Unmanaged or Removed", monitoringFlag, v.monitoringState)
	}
}

func (v *flagValues) images() (platformv1.Images, error) {
	var images platformv1.Images
	for _, pair := range v.mirrors {
		source, mirror, _ := strings.Cut(pair, "=")
		if source == "" || mirror == "" {
			return images, fmt.Errorf("--%s: %q is not SOURCE=MIRROR", mirrorFlag, pair)
		}
		images.Mirrors = append(images.Mirrors, platformv1.Mirror{
			Source: platformv1.ImagePrefix(source),
			Mirror: platformv1.ImagePrefix(mirror),
		})
	}
	for _, name := range v.pullSecrets {
		images.PullSecrets = append(images.PullSecrets, platformv1.PullSecret{Name: name})
	}
	return images, nil
}

func (v *flagValues) bundle(readFile func(path string) ([]byte, error)) (string, error) {
	if v.bundlePath == "" {
		return "", nil
	}
	content, err := readFile(v.bundlePath)
	if err != nil {
		return "", err
	}
	return CleanBundle(string(content))
}
