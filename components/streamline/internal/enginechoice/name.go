// Package enginechoice is the one place that chooses a cluster's engine. Outside apis/ and the engines' own folders,
// the linter lets no other package name an engine or import one.
package enginechoice

import (
	"cmp"

	"github.com/spf13/cobra"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/engine"
	"kingpost.io/kingpost/components/streamline/internal/engine/kafka"
	"kingpost.io/kingpost/components/streamline/internal/engine/streamline"
	"kingpost.io/kingpost/pkg/clusterconfig"
)

// For returns a cluster's engine.
func For(c *engine.Cluster) engine.Engine {
	if isKafka(c) {
		return kafka.Engine{}
	}
	return streamline.Engine{}
}

// Images returns every engine's default image.
func Images() []clusterconfig.Image { return []clusterconfig.Image{streamline.Image, kafka.Image} }

// Commands returns the subcommands of kingpost that the engines run in their pods.
func Commands() []*cobra.Command { return []*cobra.Command{streamline.Command()} }

func isKafka(c *engine.Cluster) bool { return nameOf(c) == streamlinev1.EngineKafka }

// nameOf returns the engine in a cluster's status, or else the engine that its spec leads to.
func nameOf(c *engine.Cluster) string {
	if name := cmp.Or(recordedName(c), c.Spec.Engine); name != "" {
		return name
	}
	if c.Spec.Image != "" {
		return streamlinev1.EngineStreamline
	}
	return streamlinev1.EngineKafka
}

// recordedName returns the engine that a cluster's status tells of, or "". Release 0.1 recorded only the images.
func recordedName(c *engine.Cluster) string {
	switch {
	case c.Status.Engine != "":
		return c.Status.Engine
	case c.Status.SidecarImage != "":
		return streamlinev1.EngineStreamline
	case c.Status.Image != "":
		return cmp.Or(c.Spec.Engine, streamlinev1.EngineStreamline)
	}
	return ""
}

// IsFromFirstRelease reports whether a cluster's status was written by release 0.1, which recorded no engine.
func IsFromFirstRelease(c *engine.Cluster) bool {
	return c.Status.Engine == "" && recordedName(c) != ""
}

// ForTenants is the value of spec.engine for a cluster that teams share. Only this engine keeps tenants apart.
const ForTenants = streamlinev1.EngineKafka
