package engine

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"strings"

	"k8s.io/utils/ptr"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/engine/kafka/planner"
)

// NameOf returns the name of a cluster's engine: the one in its status, or else the one that its spec leads to.
func NameOf(c *streamlinev1.StreamlineCluster) string {
	if name := cmp.Or(Recorded(c), c.Spec.Engine); name != "" {
		return name
	} else if c.Spec.Image != "" {
		return streamlinev1.EngineStreamline
	}
	return streamlinev1.EngineKafka
}

// Recorded returns the engine that a cluster's status tells of, or "". Release 0.1 recorded only the images.
func Recorded(c *streamlinev1.StreamlineCluster) string {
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

// CheckFields returns an error that names a field which the cluster's engine cannot use. The API server checks the
// same, but only for a spec that names its engine.
func CheckFields(c *streamlinev1.StreamlineCluster) error {
	spec := c.Spec
	foreign := func(field, needed string) error {
		return fmt.Errorf("spec.%s is for the engine %s, and this cluster's is %s; remove the field, or set spec.engine to %[2]s on a new cluster",
			field, needed, NameOf(c))
	}
	if IsKafka(c) {
		switch {
		case spec.HTTPPort != 0:
			return foreign("httpPort", streamlinev1.EngineStreamline)
		case len(spec.Sidecar.Resources.Requests)+len(spec.Sidecar.Resources.Limits) > 0:
			return foreign("sidecar", streamlinev1.EngineStreamline)
		case ptr.Deref(spec.Replicas, 0) > planner.MaxBrokers:
			return fmt.Errorf("spec.replicas can be at most %d", planner.MaxBrokers)
		}
		return nil
	}
	switch {
	case spec.Autoscaling != nil && spec.Autoscaling.Enabled:
		return foreign("autoscaling", streamlinev1.EngineKafka)
	case spec.MetadataVersion != "":
		return foreign("metadataVersion", streamlinev1.EngineKafka)
	case spec.Rebalance != streamlinev1.Rebalance{}:
		return foreign("rebalance", streamlinev1.EngineKafka)
	}
	return nil
}

// ErrNoImage is the mistake of a Streamline cluster for which no image is known.
var ErrNoImage = errors.New("spec.image: the engine Streamline has no default image; build one from " +
	"github.com/streamlinelabs/streamline, and name it in spec.image or in the manager's RELATED_IMAGE_STREAMLINE")

// LooksLikeKafka reports whether an image is named as Kafka's are, such as apache/kafka or confluentinc/cp-kafka.
func LooksLikeKafka(image string) bool {
	return strings.Contains(baseName(image), "kafka") && !LooksLikeStreamline(image)
}

// LooksLikeStreamline reports whether an image is named after the Streamline broker.
func LooksLikeStreamline(image string) bool { return strings.Contains(baseName(image), "streamline") }

func baseName(image string) string {
	name, _, _ := strings.Cut(image, "@")
	name, _, _ = strings.Cut(path.Base(name), ":")
	return name
}
