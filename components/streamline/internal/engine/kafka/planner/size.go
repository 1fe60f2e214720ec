package planner

import (
	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/pkg/conditions"
)

// MaxBrokers is the schema's limit on spec.replicas. It also bounds the numbers that a StatefulSet or a broker gives,
// since a tenant can set those to anything, and the controller that all tenants share does work for each broker.
const MaxBrokers = 100

// SizeInput is what the number of pods depends on.
type SizeInput struct {
	// Asked is the spec's number, and Pods the StatefulSet's.
	Asked, Pods int32
	// Disks is one more than the ordinal of the last voter that has a claim.
	Disks int32
	// Voters is one more than the last member that the quorum was ever seen to have, or zero if it has not been seen.
	Voters int32
	// Running is one more than the ordinal of the last broker whose process runs.
	Running int32
	// Founded means that the cluster's ID is known.
	Founded bool
	// State is nil unless it was taken from the present pods, and Recent means that it was taken just now.
	State  *ClusterState
	Recent bool
}

// Size is how many brokers a cluster has.
type Size struct {
	// Target is the number to reach, and Pods the number to run now.
	Target, Pods int32
	// MayFound lets the first broker start a quorum on an empty disk. With another voter about, that would make two.
	MayFound bool
	// Refusal, unless it is ready, says why Target is not what was asked.
	Refusal conditions.State
}

// Size never drops a voter, nor a broker that may have a replica. It brings back one that turns out to have some.
func (c SizeInput) Size() Size {
	s := Size{Target: c.Asked}
	voters := c.voters()
	if c.Asked < voters {
		s.Target = max(voters, c.Pods)
		s.Refusal = conditions.Stalled(streamlinev1.ReasonScaleInRefused, "spec.replicas is %d, but the first %d brokers are the quorum, which cannot shrink", c.Asked, voters)
	}
	s.Pods = s.Target
	if c.State != nil {
		s.Pods = max(s.Pods, c.State.Needed())
	}
	if c.State == nil || !c.Recent {
		s.Pods = max(s.Pods, c.Pods)
	}
	if !c.Founded && voters <= 1 {
		s.Pods = 1
	}
	s.MayFound = s.Pods == 1
	return s
}

// voters returns how many brokers may be in the quorum. One that has a pod or a claim, but has never run, is not.
func (c SizeInput) voters() int32 {
	switch {
	case c.Voters == 0:
		return max(c.Disks, min(c.Pods, Voters))
	case c.State == nil: // Any pod may have joined since the last survey.
		return max(c.Voters, min(c.Pods, Voters))
	}
	return max(c.Voters, c.State.QuorumSize(), min(c.Running, Voters))
}
