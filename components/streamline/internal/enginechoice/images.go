package enginechoice

import (
	"cmp"
	"path"
	"strings"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/engine"
	"kingpost.io/kingpost/components/streamline/internal/engine/kafka"
	"kingpost.io/kingpost/components/streamline/internal/engine/streamline"
	"kingpost.io/kingpost/components/streamline/internal/resources"
	"kingpost.io/kingpost/pkg/clusterconfig"
	"kingpost.io/kingpost/pkg/conditions"
)

// checkImage refuses a new spec.image that is named like the other engine's images, unless the spec names its engine.
func checkImage(c *engine.Cluster, config clusterconfig.Config) conditions.State {
	image := c.Spec.Image
	if c.Spec.Engine != "" || image == c.Status.Image {
		return conditions.State{}
	}
	looksLikeStreamline := strings.Contains(baseName(image), "streamline")
	looksLikeKafka := strings.Contains(baseName(image), "kafka") && !looksLikeStreamline ||
		image == config.ImageFor(kafka.Image)
	switch {
	case isKafka(c) && looksLikeStreamline:
		return conditions.Stalled(streamlinev1.ReasonEngineMismatch,
			"spec.image: %s looks like Streamline's, but the cluster's records are of the engine Kafka; "+
				"name a Kafka image, or set spec.engine to Kafka if this is one", image)
	case !isKafka(c) && looksLikeKafka && c.Status.Engine != "":
		return conditions.Stalled(streamlinev1.ReasonEngineMismatch,
			"spec.image: %s looks like Kafka's, but the cluster's records are of the engine Streamline; "+
				"name a Streamline image, or set spec.engine to Streamline if this is one", image)
	case !isKafka(c) && looksLikeKafka:
		return conditions.Stalled(streamlinev1.ReasonEngineNotSet,
			"spec.image: %s looks like Kafka's, but an image with no engine means Streamline; "+
				"set spec.engine to Kafka, or to Streamline if this is a Streamline image", image)
	}
	return conditions.State{}
}

// baseName returns an image's name without its registry, path, tag and digest.
func baseName(image string) string {
	name, _, _ := strings.Cut(image, "@")
	name, _, _ = strings.Cut(path.Base(name), ":")
	return name
}

func chooseImage(c *engine.Cluster, in Inputs) (Choice, conditions.State) {
	choice := choiceIn(c.Status)
	if isKafka(c) {
		// Kafka keeps its first default image for good: an autoscaler edits the spec, and an upgrade cannot be undone.
		if c.Spec.Image == "" {
			choice.DefaultImage = cmp.Or(choice.DefaultImage, in.Config.ImageFor(kafka.Image))
		}
		choice.Engine, choice.Image = streamlinev1.EngineKafka, cmp.Or(c.Spec.Image, choice.DefaultImage)
		return choice, conditions.State{}
	}
	image := streamlineImage(c, in)
	if image == "" {
		return choice, conditions.Stalled(streamlinev1.ReasonNoImage,
			"spec.image: the engine Streamline has no default image; build one from github.com/streamlinelabs/streamline, "+
				"and name it in spec.image or in the manager's RELATED_IMAGE_STREAMLINE")
	}
	choice.Engine, choice.Image = nameOf(c), image
	return choice, conditions.State{}
}

// streamlineImage keeps the recorded image until the spec changes. It keeps it after that too if there is no default.
func streamlineImage(c *engine.Cluster, in Inputs) string {
	recorded, byDefault := c.Status.Image, in.Config.ImageFor(streamline.Image)
	switch {
	case c.Spec.Image != "":
		return c.Spec.Image
	case recorded != "" && c.Status.ObservedGeneration > 0 && c.Status.ObservedGeneration != c.Generation:
		return cmp.Or(byDefault, recorded)
	case recorded != "":
		return recorded
	}
	if claim := in.Claims.Of(0); claim != nil {
		recorded = claim.Annotations[streamlinev1.DefaultImageAnnotation]
	}
	if in.StatefulSet != nil {
		recorded = cmp.Or(recorded, resources.ImageOf(&in.StatefulSet.Spec.Template, resources.BrokerContainer))
	}
	return cmp.Or(recorded, byDefault)
}

// RecallImage returns the choice in a cluster's status, with the default image that a Kafka cluster's claims record.
// The claims outlive the status, which a restore from backup loses.
func RecallImage(c *engine.Cluster, claims resources.Claims) Choice {
	choice := choiceIn(c.Status)
	if !isKafka(c) {
		return choice
	}
	for broker := range int32(ClaimsToRead) {
		if claim := claims.Of(broker); claim != nil {
			choice.DefaultImage = cmp.Or(claim.Annotations[streamlinev1.DefaultImageAnnotation], choice.DefaultImage)
		}
	}
	choice.Image = cmp.Or(c.Spec.Image, choice.DefaultImage)
	return choice
}
