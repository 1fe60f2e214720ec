package resources

import (
	"cmp"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"kingpost.io/kingpost/apis/common"
	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/engine"
	"kingpost.io/kingpost/components/streamline/internal/engine/kafka/planner"
	"kingpost.io/kingpost/pkg/apply"
	"kingpost.io/kingpost/pkg/conditions"
)

// ReasonNoImage is that of a Streamline cluster for which no image is known.
const ReasonNoImage = "NoImage"

// IsEngineFixed reports whether a cluster has begun to use the engine in its status. Until then, the choice follows
// the spec and the claims.
func IsEngineFixed(c *streamlinev1.StreamlineCluster) bool {
	return c.Status.Engine != "" && c.Status.Image != ""
}

// Choose records a cluster's engine and its broker's image in status. Unless the result is ready, no object may be
// changed. It needs the Site and the Finder, and unless IsEngineFixed, the Set and the first three Claims.
func (s Surroundings) Choose(c *streamlinev1.StreamlineCluster) conditions.State {
	if state := s.chooseEngine(c); !state.IsReady() {
		return state
	}
	if err := engine.CheckFields(c); err != nil {
		return conditions.Stalled(common.ReasonInvalidSpec, "%v", err)
	}
	if c.Spec.Engine == "" && !engine.IsKafka(c) && c.Spec.Image != c.Status.Image && s.isKafkaImage(c.Spec.Image) {
		if c.Status.Engine != "" {
			return conditions.Stalled(streamlinev1.ReasonEngineMismatch, "spec.image: %s looks like Kafka's, but the cluster's records are of the "+
				"engine Streamline; name a Streamline image, or set spec.engine to Streamline if this is one", c.Spec.Image)
		}
		return conditions.Stalled(streamlinev1.ReasonEngineNotSet, "spec.image: %s looks like Kafka's, but an image with no engine means "+
			"Streamline; set spec.engine to Kafka, or to Streamline if this is a Streamline image", c.Spec.Image)
	}
	if c.Spec.Engine == "" && engine.IsKafka(c) && c.Spec.Image != c.Status.Image && engine.LooksLikeStreamline(c.Spec.Image) {
		return conditions.Stalled(streamlinev1.ReasonEngineMismatch, "spec.image: %s looks like Streamline's, but the cluster's records are of the "+
			"engine Kafka; name a Kafka image, or set spec.engine to Kafka if this is one", c.Spec.Image)
	}
	name := engine.NameOf(c)
	if engine.IsKafka(c) {
		c.Status.Engine = name
		chooseKafka(c, s.Site)
		return conditions.State{}
	}
	image := s.streamlineImage(c)
	if image == "" {
		return conditions.Stalled(ReasonNoImage, "%v", engine.ErrNoImage)
	}
	c.Status.Engine, c.Status.Image = name, image
	return conditions.State{}
}

// chooseEngine puts in status the engine that already holds the cluster's records, if one does.
func (s Surroundings) chooseEngine(c *streamlinev1.StreamlineCluster) conditions.State {
	holder := "the cluster"
	if !IsEngineFixed(c) {
		var found string
		if c.Status.Engine = ""; c.Status.Image != "" {
			c.Status.Engine = engine.Recorded(c)
		}
		if found, holder = s.storedEngine(c); found != "" && found != c.Status.Engine {
			c.Status.Engine, c.Status.Image, c.Status.DefaultImage, c.Status.SidecarImage = found, "", "", ""
		}
	}
	if c.Spec.Engine != "" && c.Status.Engine != "" && c.Spec.Engine != c.Status.Engine {
		return conditions.Stalled(streamlinev1.ReasonEngineMismatch, "spec.engine is %s, but %s has the records of the engine %s; set spec.engine to "+
			"%[3]s, or for %[1]s use another name, or delete the cluster and its claims", c.Spec.Engine, holder, c.Status.Engine)
	}
	if IsEngineFixed(c) {
		return conditions.State{}
	}
	for broker := range int32(planner.Voters) {
		claim := s.ClaimOf(c, broker)
		if claim == nil {
			continue
		}
		if err := checkAddress(c, claim); err != nil && engine.IsKafka(c) {
			return conditions.Stalled(streamlinev1.ReasonClaimOfOtherCluster, "%v", err)
		}
		if c.Status.Engine == "" && c.Spec.Engine == "" && c.Spec.Image == "" {
			return conditions.Stalled(streamlinev1.ReasonEngineNotSet, "the claim %s exists, and does not say which engine wrote it; set spec.engine "+
				"and annotate the claim with kingpost.io/adopt=true, or give the cluster another name", claim.Name)
		}
	}
	return conditions.State{}
}

// storedEngine returns the engine that a cluster's objects are for, or "", and what tells so.
func (s Surroundings) storedEngine(c *streamlinev1.StreamlineCluster) (name, holder string) {
	if s.Set != nil && len(s.Set.Spec.VolumeClaimTemplates) > 0 {
		return cmp.Or(s.Set.Spec.VolumeClaimTemplates[0].Annotations[engineAnnotation], streamlinev1.EngineStreamline), "the cluster"
	}
	for broker := range int32(planner.Voters) {
		if claim := s.ClaimOf(c, broker); claim != nil && engineOf(claim) != "" {
			return engineOf(claim), "the claim " + claim.Name
		}
	}
	return "", "the cluster"
}

// engineOf returns the engine that wrote a claim, or "" for one that no cluster has had. Release 0.1 named only Kafka.
func engineOf(claim *corev1.PersistentVolumeClaim) string {
	if kind, _ := apply.MarkedOwner(claim); kind == "StreamlineCluster" {
		return cmp.Or(claim.Annotations[engineAnnotation], streamlinev1.EngineStreamline)
	}
	return claim.Annotations[engineAnnotation]
}

// checkAddress returns an error for a claim that Kafka wrote under another name, or in another namespace.
func checkAddress(c *streamlinev1.StreamlineCluster, claim *corev1.PersistentVolumeClaim) error {
	kind, former := apply.MarkedOwner(claim)
	if kind == "" || engineOf(claim) != streamlinev1.EngineKafka || former == client.ObjectKeyFromObject(c) {
		return nil
	}
	return fmt.Errorf("the claim %s was written by the Kafka cluster %s, and its log holds the addresses of that cluster's voters, "+
		"so no quorum can form under another name or in another namespace; restore it as %[2]s, or delete the claims to start empty",
		claim.Name, former)
}

func (s Surroundings) isKafkaImage(image string) bool {
	return engine.LooksLikeKafka(image) || image == s.Site.Chosen(engine.KafkaImage())
}

// streamlineImage keeps the recorded image until the spec changes, and after that too if the site has no default.
func (s Surroundings) streamlineImage(c *streamlinev1.StreamlineCluster) string {
	recorded, usual := c.Status.Image, s.Site.Chosen(engine.Of(c).DefaultImage())
	switch {
	case c.Spec.Image != "":
		return c.Spec.Image
	case recorded != "" && c.Status.ObservedGeneration > 0 && c.Status.ObservedGeneration != c.Generation:
		return cmp.Or(usual, recorded)
	case recorded != "":
		return recorded
	}
	if claim := s.ClaimOf(c, 0); claim != nil {
		recorded = claim.Annotations[defaultImageAnnotation]
	}
	if s.Set != nil {
		recorded = cmp.Or(recorded, imageOf(&s.Set.Spec.Template, brokerContainer))
	}
	return cmp.Or(recorded, usual)
}
