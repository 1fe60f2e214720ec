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
	// Asked is the number of brokers that the spec asks for.
	Asked int32
	// Pods is the StatefulSet's number of replicas.
	Pods int32
	// Disks counts up to the last voter that has a PersistentVolumeClaim.
	Disks int32
	// Voters counts up to the last member ever seen in the quorum. It is zero if the quorum was never seen.
	Voters int32
	// Running counts up to the last broker whose process is running.
	Running int32
	// Founded means that the cluster's ID is known, so the first broker has started the quorum.
	Founded bool
	// State is nil unless it was read from the current pods.
	State *ClusterState
	// Recent means that State was read just now.
	Recent bool
}

// Size says how many brokers a cluster should have.
type Size struct {
	// Target is the number of brokers to end up with.
	Target int32
	// Pods is the number of pods to run now.
	Pods int32
	// MayFound lets the first broker start a new quorum on an empty volume. That is only safe for a lone broker:
	// if another voter exists, the cluster would end up with two quorums.
	MayFound bool
	// Refusal says why Target differs from the spec. It is ready if they are the same.
	Refusal conditions.State
}

// Size decides how many pods to run. It never removes a voter, or a broker that may hold a replica. If a removed broker
// turns out to hold replicas, Size brings its pod back.
func (in SizeInput) Size() Size {
	size := Size{Target: in.Asked}
	voters := in.possibleVoters()
	if in.Asked < voters {
		size.Target = max(voters, in.Pods)
		size.Refusal = conditions.Stalled(streamlinev1.ReasonScaleInRefused,
			"spec.replicas is %d, but the first %d brokers are the quorum, which cannot shrink",
			in.Asked, voters)
	}
	size.Pods = size.Target
	if in.State != nil {
		size.Pods = max(size.Pods, in.State.Needed())
	}
	if in.State == nil || !in.Recent { // Only a fresh state proves that a broker is empty.
		size.Pods = max(size.Pods, in.Pods)
	}
	if !in.Founded && voters <= 1 { // A new cluster starts with one broker, which the others then join.
		size.Pods = 1
	}
	size.MayFound = size.Pods == 1
	return size
}

// possibleVoters returns how many brokers may be in the quorum. A broker that is known never to have run is not a
// voter, even if it has a pod or a claim.
func (in SizeInput) possibleVoters() int32 {
	switch {
	case in.Voters == 0:
		return max(in.Disks, min(in.Pods, Voters))
	case in.State == nil: // Any pod may have joined since the quorum was last seen.
		return max(in.Voters, min(in.Pods, Voters))
	}
	return max(in.Voters, in.State.QuorumSize(), min(in.Running, Voters))
}
