package enginechoice

import (
	"cmp"

	appsv1 "k8s.io/api/apps/v1"

	"kingpost.io/kingpost/apis/common"
	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/engine"
	"kingpost.io/kingpost/components/streamline/internal/engine/kafka"
	"kingpost.io/kingpost/components/streamline/internal/engine/kafka/planner"
	"kingpost.io/kingpost/components/streamline/internal/resources"
	"kingpost.io/kingpost/pkg/clusterconfig"
	"kingpost.io/kingpost/pkg/conditions"
)

// ClaimsToRead is the number of brokers whose claims can tell the engine.
const ClaimsToRead = planner.MaxVoters

// Inputs are what the choice depends on, beside the cluster.
type Inputs struct {
	Config clusterconfig.Config
	// StatefulSet and the first ClaimsToRead of Claims.Owned are needed only until the engine IsFixed.
	StatefulSet *appsv1.StatefulSet
	Claims      resources.Claims
}

// Choice is a cluster's engine and images, as the status fields of the same names hold them.
type Choice struct {
	Engine, Image, DefaultImage, SidecarImage string
}

func choiceIn(s streamlinev1.StreamlineClusterStatus) Choice {
	return Choice{Engine: s.Engine, Image: s.Image, DefaultImage: s.DefaultImage, SidecarImage: s.SidecarImage}
}

// RecordIn writes the choice in a cluster's status.
func (c Choice) RecordIn(s *streamlinev1.StreamlineClusterStatus) {
	s.Engine, s.Image, s.DefaultImage, s.SidecarImage = c.Engine, c.Image, c.DefaultImage, c.SidecarImage
}

// IsFixed reports whether a cluster has begun to use the engine in its status. Until then, the choice follows the spec
// and the claims.
func IsFixed(c *engine.Cluster) bool { return c.Status.Engine != "" && c.Status.Image != "" }

// Choose returns a cluster's engine and images. Unless the refusal is ready, no object of the cluster may be changed.
func Choose(cluster *engine.Cluster, in Inputs) (choice Choice, refusal conditions.State) {
	c := new(*cluster) // The steps work on the status of this shallow copy.
	holder := "the cluster"
	if !IsFixed(c) {
		var stored Choice
		stored, holder = storedChoice(c, in)
		stored.RecordIn(&c.Status)
	}
	if refusal := check(c, in, holder); !refusal.IsReady() {
		return choiceIn(c.Status), refusal
	}
	return chooseImage(c, in)
}

// storedChoice returns the engine that already holds a cluster's records, if any does, and the object that tells so.
func storedChoice(c *engine.Cluster, in Inputs) (choice Choice, holder string) {
	choice = choiceIn(c.Status)
	choice.Engine = ""
	if c.Status.Image != "" { // Then the status names no engine, or the engine would be fixed.
		choice.Engine = recordedName(c)
	}
	found, holder := engineOfObjects(in)
	if found != "" && found != choice.Engine {
		return Choice{Engine: found}, holder
	}
	return choice, holder
}

// engineOfObjects returns the engine that a cluster's StatefulSet or claims are for, or "".
func engineOfObjects(in Inputs) (name, holder string) {
	if set := in.StatefulSet; set != nil && len(set.Spec.VolumeClaimTemplates) > 0 {
		annotated := set.Spec.VolumeClaimTemplates[0].Annotations[streamlinev1.EngineAnnotation]
		return cmp.Or(annotated, streamlinev1.EngineStreamline), "the cluster"
	}
	for broker := range int32(ClaimsToRead) {
		if claim := in.Claims.Of(broker); claim != nil && engine.OfClaim(claim) != "" {
			return engine.OfClaim(claim), "the claim " + claim.Name
		}
	}
	return "", "the cluster"
}

// check is ready if a cluster's spec and claims suit its engine.
func check(c *engine.Cluster, in Inputs, holder string) conditions.State {
	if c.Spec.Engine != "" && c.Status.Engine != "" && c.Spec.Engine != c.Status.Engine {
		return conditions.Stalled(streamlinev1.ReasonEngineMismatch,
			"spec.engine is %s, but %s has the records of the engine %s; set spec.engine to %[3]s, "+
				"or for %[1]s use another name, or delete the cluster and its claims", c.Spec.Engine, holder, c.Status.Engine)
	}
	if !IsFixed(c) {
		if state := checkClaims(c, in.Claims); !state.IsReady() {
			return state
		}
	}
	if err := checkFields(c); err != nil {
		return conditions.Stalled(common.ReasonInvalidSpec, "%v", err)
	}
	return checkImage(c, in.Config)
}

func checkClaims(c *engine.Cluster, claims resources.Claims) conditions.State {
	for broker := range int32(ClaimsToRead) {
		claim := claims.Of(broker)
		if claim == nil {
			continue
		}
		if err := kafka.CheckClaimOwner(c, claim); err != nil && isKafka(c) {
			return conditions.Stalled(streamlinev1.ReasonClaimOfOtherCluster, "%v", err)
		}
		if c.Status.Engine == "" && c.Spec.Engine == "" && c.Spec.Image == "" {
			return conditions.Stalled(streamlinev1.ReasonEngineNotSet,
				"the claim %s exists, and does not say which engine wrote it; set spec.engine "+
					"and annotate the claim with kingpost.io/adopt=true, or give the cluster another name", claim.Name)
		}
	}
	return conditions.State{}
}
