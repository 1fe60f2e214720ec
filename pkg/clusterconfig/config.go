// Package clusterconfig adapts pods to the cluster that they run in: to its image mirrors, pull secrets, proxy,
// certificate authorities and monitoring. The manager applies this config to the pods of the components' controllers,
// and passes it on in flags, so that the controllers can apply it to the pods of users' workloads.
package clusterconfig

import (
	"slices"

	corev1 "k8s.io/api/core/v1"

	"kingpost.io/kingpost/apis/common"
	platformv1 "kingpost.io/kingpost/apis/platform/v1alpha1"
	"kingpost.io/kingpost/pkg/netpolicy"
)

// Config holds the cluster-wide settings that concern pods. The zero Config changes nothing in a pod.
type Config struct {
	// Namespace is the namespace that Kingpost runs in.
	Namespace string
	// Domain is the cluster's DNS domain. Empty means cluster.local.
	Domain string
	// Images holds the mirrors and the pull secrets.
	Images platformv1.Images
	// Proxy is the HTTP proxy for connections that leave the cluster.
	Proxy platformv1.Proxy
	// CABundle holds the PEM certificates that pods trust in addition to those in their images.
	CABundle string
	// Monitoring says who may read metrics, and how ServiceMonitors are made.
	Monitoring platformv1.Monitoring
	// ImageOverrides maps the name of a RELATED_IMAGE_ variable to the image that runs in place of the default.
	ImageOverrides map[string]string
}

// ApplyImageSettings makes a pod pull all of its images from the mirrors, and adds the pull secrets.
// Call it after the pod's last container has been added.
func (c Config) ApplyImageSettings(pod *corev1.PodSpec) {
	for _, containers := range [][]corev1.Container{pod.InitContainers, pod.Containers} {
		for i := range containers {
			containers[i].Image = c.Mirrored(containers[i].Image)
		}
	}
	for _, secret := range c.Images.PullSecrets {
		reference := corev1.LocalObjectReference{Name: secret.Name}
		if !slices.Contains(pod.ImagePullSecrets, reference) {
			// Clip makes append copy the list, which may share its memory with a user's spec.
			pod.ImagePullSecrets = append(slices.Clip(pod.ImagePullSecrets), reference)
		}
	}
}

// ImageSettings returns the mirrors and the pull secrets, for a workload's status.
func (c Config) ImageSettings() *common.ImageSettings {
	settings := &common.ImageSettings{Mirrors: map[string]string{}}
	for _, m := range c.Images.Mirrors {
		settings.Mirrors[string(m.Source)] = string(m.Mirror)
	}
	for _, secret := range c.Images.PullSecrets {
		settings.PullSecrets = append(settings.PullSecrets, secret.Name)
	}
	return settings
}

// WithImageSettings returns the config with the mirrors and the pull secrets from a workload's status. It returns the
// config as it is if the status has none.
func (c Config) WithImageSettings(settings *common.ImageSettings) Config {
	if settings == nil {
		return c
	}
	c.Images = platformv1.Images{}
	for source, mirror := range settings.Mirrors { // The order of the mirrors has no effect.
		c.Images.Mirrors = append(c.Images.Mirrors,
			platformv1.Mirror{Source: platformv1.ImagePrefix(source), Mirror: platformv1.ImagePrefix(mirror)})
	}
	for _, name := range settings.PullSecrets {
		c.Images.PullSecrets = append(c.Images.PullSecrets, platformv1.PullSecret{Name: name})
	}
	return c
}

// AssumedFor returns the config with what a workload's status shows of the Platform's settings: its mirrors and pull
// secrets, and whether it gets a ServiceMonitor.
func (c Config) AssumedFor(settings *common.ImageSettings, inventory []common.InventoryEntry) Config {
	if !slices.ContainsFunc(inventory, func(entry common.InventoryEntry) bool { return entry.Kind == "ServiceMonitor" }) {
		c.Monitoring.ManagementState = platformv1.Removed
	}
	return c.WithImageSettings(settings)
}

// Scrapers returns the peers that may read the metrics of a user's workload. They include its own namespace.
func (c Config) Scrapers() netpolicy.Peers {
	return slices.Concat(netpolicy.OwnNamespace(), netpolicy.Scrapers(c.Monitoring.From, c.Namespace))
}
