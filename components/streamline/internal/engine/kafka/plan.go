package kafka

import (
	"cmp"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/engine"
	"kingpost.io/kingpost/components/streamline/internal/engine/kafka/planner"
)

// plan implements engine.Plan. It holds the decisions that the objects depend on, and is never changed.
type plan struct {
	// supervisor is nil in a preview.
	supervisor *supervisor
	observed   observed

	// clusterID is empty until the first broker has made one.
	clusterID string
	// metadataVersion is the version that the cluster has, or zero until that has been seen.
	metadataVersion planner.MetadataVersion
	size            planner.Size
	admission       admission
	eviction        eviction
	// controllers is the zero value without spec.controllers.
	controllers controllersPlan
}

// Preview implements engine.Engine.
func (Engine) Preview(o engine.Observed) engine.Plan {
	return newPlan(observed{Observed: o, isPreview: true})
}

func newPlan(o observed) plan {
	clusterID, votersWithClaims := readVoterClaims(o)
	if o.current != nil {
		clusterID = o.current.ClusterID
	}
	version := planner.ParseMetadataVersion(o.Cluster.Status.MetadataVersion)
	if o.snapshot != nil {
		version = o.snapshot.MetadataVersion
	}
	p, in := plan{observed: o, clusterID: clusterID, metadataVersion: version}, sizeInput(o, clusterID, votersWithClaims)
	if hasControllers(o.Cluster) {
		p.planBesideControllers(in)
	} else {
		p.size = in.Size()
		p.admission = decideAdmission(o, p.size, clusterID)
	}
	p.eviction = decideEviction(o, p.size)
	return p
}

// planBesideControllers decides on the controllers, and on the size and the admission of the brokers beside them.
func (p *plan) planBesideControllers(in planner.SizeInput) {
	p.controllers = planControllers(p.observed, p.clusterID)
	in.HasControllers, in.Bootstrapped = true, p.controllers.stage == answered
	p.size = in.Size()
	switch p.controllers.stage {
	case founding:
		p.size.Pods = 0
	case answered:
		p.clusterID = p.controllers.clusterID
	}
	p.admission.mayJoin = p.admitWithoutSnapshot()
	if len(p.admission.mayJoin) == 0 {
		p.admission = decideAdmission(p.observed, p.size, p.clusterID)
	}
}

// readVoterClaims returns the cluster ID on the voters' claims, and one more than the last voter that has a claim.
func readVoterClaims(o observed) (clusterID string, voters int32) {
	for voter := range int32(planner.MaxVoters) {
		if claim := o.Claims.Of(voter); claim != nil {
			voters = voter + 1
			clusterID = cmp.Or(clusterID, claim.Annotations[streamlinev1.ClusterIDAnnotation])
		}
	}
	return clusterID, voters
}

func sizeInput(o observed, clusterID string, votersWithClaims int32) planner.SizeInput {
	spec := o.Cluster.Spec
	in := planner.SizeInput{
		SpecReplicas: askedBrokers(spec.Replicas), CurrentPods: o.podCount(),
		VoterClaims: votersWithClaims, KnownVoters: o.Cluster.Status.Voters,
		Bootstrapped: clusterID != "", State: o.current, StateIsFresh: o.currentAndFresh != nil,
	}
	if awaitsAutoscaler(spec) {
		in.SpecReplicas = max(in.SpecReplicas, in.CurrentPods, spec.Autoscaling.MinReplicas)
	}
	for _, pod := range o.Pods {
		if pod.BrokerStatus().State.Running != nil {
			in.RunningBrokers = max(in.RunningBrokers, pod.ID+1)
		}
	}
	if o.isPreview { // A preview shows where the steps end.
		in.Bootstrapped, in.State, in.StateIsFresh = true, &planner.ClusterState{}, true
	}
	return in
}

// awaitsAutoscaler reports whether a spec has an autoscaler, and no number of replicas for it to start from yet.
func awaitsAutoscaler(spec streamlinev1.StreamlineClusterSpec) bool {
	return spec.Replicas == nil && spec.Autoscaling != nil && spec.Autoscaling.Enabled
}
