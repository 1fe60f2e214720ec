package planner

import (
	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/pkg/conditions"
)

// MaxBrokers is the schema's limit on spec.replicas. It also caps the numbers that come from a StatefulSet or a broker.
// A tenant can set those to anything, and the controller, which all tenants share, does work for each broker.
const MaxBrokers = 100

// SizeInput holds everything that the number of pods depends on. Pods are numbered from zero, so each count is the
// highest ordinal in question plus one.
type SizeInput struct {
	// SpecReplicas is the number of brokers that the spec asks for.
	SpecReplicas int32
	// CurrentPods is the StatefulSet's number of replicas.
	CurrentPods int32
	// VoterClaims counts up to the last voter that has a PersistentVolumeClaim.
	VoterClaims int32
	// KnownVoters counts up to the last member ever seen in the quorum. It is zero if the quorum was never seen.
	KnownVoters int32
	// RunningBrokers counts up to the last broker whose process is running.
	RunningBrokers int32
	// Bootstrapped means that the cluster's ID is known, so the first broker has started the quorum.
	Bootstrapped bool
	// HasControllers means that the quorum has pods of its own, so that no broker is a voter.
	HasControllers bool
	// State is nil unless it was read from the current pods.
	State *ClusterState
	// StateIsFresh means that State was read just now.
	StateIsFresh bool
}

// Size says how many brokers a cluster should have.
type Size struct {
	// Target is the number of brokers to end up with.
	Target int32
	// Pods is the number of pods to run now.
	Pods int32
	// MayBootstrap lets the first broker start a new quorum on an empty volume. That is only safe for a lone broker:
	// if another voter exists, the cluster would end up with two quorums.
	MayBootstrap bool
	// Refusal says why Target differs from the spec. It is ready if they are the same.
	Refusal conditions.State
}

// Size decides how many pods to run. It never removes a voter, or a broker that may hold a replica. If a removed broker
// turns out to hold replicas, Size brings its pod back.
func (in SizeInput) Size() Size {
	size := Size{Target: in.SpecReplicas}
	voters := in.possibleVoters()
	if in.SpecReplicas < voters {
		size.Target = max(voters, in.CurrentPods)
		size.Refusal = conditions.Stalled(streamlinev1.ReasonScaleInRefused,
			"spec.replicas is %d, but the first %d brokers are the quorum, which cannot shrink",
			in.SpecReplicas, voters)
	}
	size.Pods = size.Target
	if in.State != nil {
		size.Pods = max(size.Pods, in.State.PodsForReplicas())
	}
	if in.State == nil || !in.StateIsFresh { // Only a fresh state proves that a broker is empty.
		size.Pods = max(size.Pods, in.CurrentPods)
	}
	if !in.Bootstrapped && voters <= 1 { // A new cluster starts with one broker, which the others then join.
		size.Pods = 1
	}
	size.MayBootstrap = size.Pods == 1 && !in.HasControllers
	return size
}

// possibleVoters returns how many brokers may be in the quorum. A broker that is known never to have run is not a
// voter, even if it has a pod or a claim.
func (in SizeInput) possibleVoters() int32 {
	switch {
	case in.HasControllers:
		return 0
	case in.KnownVoters == 0:
		return max(in.VoterClaims, min(in.CurrentPods, MaxVoters))
	case in.State == nil: // Any pod may have joined since the quorum was last seen.
		return max(in.KnownVoters, min(in.CurrentPods, MaxVoters))
	}
	return max(in.KnownVoters, in.State.PodsForQuorum(), min(in.RunningBrokers, MaxVoters))
}
