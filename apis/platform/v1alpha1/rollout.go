package v1alpha1

// DefaultMaxConcurrent is the default of Rollout.MaxConcurrent.
const DefaultMaxConcurrent = 3

// Rollout says how a change of the Platform's settings, or an upgrade of Kingpost, reaches users' workloads.
type Rollout struct {
	// MaxConcurrent is the number of routers and broker clusters that restart at a time. No further workload restarts
	// while one of them has failed. A workload's own edits never wait for a turn. Default: 3.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=1000
	// +optional
	MaxConcurrent int32 `json:"maxConcurrent,omitempty"`
}

// RolloutStatus is the progress of a change that restarts users' workloads.
type RolloutStatus struct {
	// Waiting is the number of workloads that keep their pods until it is their turn.
	Waiting int32 `json:"waiting"`

	// Restarting is the number of workloads that have a turn, and have not failed.
	Restarting int32 `json:"restarting"`

	// Failed is the number of workloads that have stalled in their turn.
	Failed int32 `json:"failed"`

	// Turns lists the workloads that may restart now, each as Kind/namespace/name. The components' controllers read it.
	// +listType=atomic
	// +optional
	Turns []string `json:"turns,omitempty"`
}
