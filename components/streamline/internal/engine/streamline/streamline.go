// Package streamline is the engine Streamline: one broker behind Kingpost's sidecar. It cannot replicate, and reads its
// users only when it starts. docs/streamline-reference.md lists what the broker was seen to do.
package streamline

import (
	"fmt"

	"github.com/spf13/cobra"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/access"
	"kingpost.io/kingpost/components/streamline/internal/engine"
	"kingpost.io/kingpost/components/streamline/internal/engine/streamline/launcher"
	"kingpost.io/kingpost/components/streamline/internal/engine/streamline/sidecar"
	"kingpost.io/kingpost/components/streamline/internal/resources"
	"kingpost.io/kingpost/components/streamline/internal/topics"
	"kingpost.io/kingpost/pkg/clusterconfig"
	"kingpost.io/kingpost/pkg/conditions"
)

// Image is the broker's image. It has no default, since the broker's makers publish none.
var Image = clusterconfig.Image{Name: "streamline"}

// Engine implements engine.Engine.
type Engine struct{}

// Brokers always returns one: more pods would be unrelated servers behind one Service.
func (Engine) Brokers(replicas *int32) (int32, conditions.State) {
	if n := ptr.Deref(replicas, 1); n > 1 {
		return 1, conditions.Stalled(streamlinev1.ReasonClusteringUnsupported,
			"spec.replicas is %d, but the Streamline broker cannot replicate, so one runs; "+
				"set it to 1 (more needs a new cluster with engine: Kafka)", n)
	}
	return 1, conditions.State{}
}

// BrokersToObserve implements engine.Engine.
func (Engine) BrokersToObserve(*engine.Cluster, *appsv1.StatefulSet) (count int32, followsClaims bool) {
	return 1, false
}

// Storage implements engine.Engine.
func (Engine) Storage(c *engine.Cluster) resources.Storage {
	defaultImage := c.Status.Image
	if c.Spec.Image != "" {
		defaultImage = c.Status.DefaultImage
	}
	return resources.Storage{
		Annotations: map[string]string{
			streamlinev1.EngineAnnotation:       streamlinev1.EngineStreamline,
			streamlinev1.DefaultImageAnnotation: defaultImage,
		},
		Check: func(claim *corev1.PersistentVolumeClaim) error {
			return engine.CheckClaim(claim, streamlinev1.EngineStreamline)
		},
		ImmutableAdvice: "to start again with no records, delete the claim and the StatefulSet",
		ResizeAdvice:    "if its driver cannot grow a mounted file system, delete the pod",
	}
}

// TopicQuirks implements engine.Engine.
func (Engine) TopicQuirks() topics.Quirks {
	return topics.Quirks{
		Fixed: map[string]string{
			"min.insync.replicas": "1", "compression.type": "producer", "max.message.bytes": "1048576",
		},
		Misread:       []string{"message.timestamp.difference.max.ms"},
		NeverCompacts: true,
	}
}

// ChangesUsersLive implements engine.Engine.
func (Engine) ChangesUsersLive() bool { return false }

// SameForUsers is false for any change to the listener, since that restarts the only broker.
func (Engine) SameForUsers(a, b *access.Policy) bool { return access.SameListener(a, b) }

// RestartNote implements engine.UpgradeNotes.
func (Engine) RestartNote() string {
	return "only then is the volume synced before each answer, which makes records survive a power cut and writes slower"
}

// ClusterNotes implements engine.UpgradeNotes.
func (Engine) ClusterNotes(c *engine.Cluster, config clusterconfig.Config) (notes []string) {
	if c.Spec.Image != "" {
		return nil
	}
	if c.Spec.Engine == "" {
		notes = append(notes, "keeps the engine Streamline, but the same spec with no claim would now give Kafka; "+
			"set spec.engine to Streamline")
	}
	if config.ImageFor(Image) == "" {
		notes = append(notes,
			fmt.Sprintf("keeps the image %s, which is no longer a default; set spec.image to it", c.Status.Image))
	}
	return notes
}

// TopicNotes implements engine.UpgradeNotes.
func (Engine) TopicNotes(*engine.Cluster, *streamlinev1.StreamlineTopic) []string { return nil }

// Command returns "kingpost broker", whose subcommands run in a broker's pod. The pod's image of Kingpost may be older
// than the controller that wrote the pod, so these commands and their flags never change.
func Command() *cobra.Command {
	broker := &cobra.Command{Use: "broker", Short: "Run the parts of a broker's pod", Hidden: true}
	broker.AddCommand(launcher.CopyCommand(), launcher.Command(), launcher.StopCommand(), sidecar.Command())
	return broker
}
