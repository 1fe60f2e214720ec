package v1alpha1

// Name is the name of an object in the same namespace.
// +kubebuilder:validation:MaxLength=253
// +kubebuilder:validation:Pattern=`^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$`
type Name string

// Port is a TCP port that needs no privilege.
// +kubebuilder:validation:Minimum=1024
// +kubebuilder:validation:Maximum=65535
type Port int32

// Phase is a status in one word.
type Phase string

// The phases. Running, Scaling and Upgrading are a cluster's; Ready and Updating are a topic's or a user's.
const (
	PhasePending     Phase = "Pending"
	PhaseRunning     Phase = "Running"
	PhaseScaling     Phase = "Scaling"
	PhaseUpgrading   Phase = "Upgrading"
	PhaseReady       Phase = "Ready"
	PhaseUpdating    Phase = "Updating"
	PhaseFailed      Phase = "Failed"
	PhaseTerminating Phase = "Terminating"
)

// Summary repeats the Ready condition of a topic or a user.
type Summary struct {
	// Ready is the status of that condition.
	// +optional
	Ready bool `json:"ready"`

	// Phase is Pending, Ready, Updating, Failed or Terminating.
	// +optional
	Phase Phase `json:"phase,omitempty"`

	// ErrorMessage is the cause of the phase Failed.
	// +optional
	ErrorMessage string `json:"errorMessage,omitempty"`
}
