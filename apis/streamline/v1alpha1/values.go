package v1alpha1

// Name is the name of an object in the same namespace.
// +kubebuilder:validation:MaxLength=253
// +kubebuilder:validation:Pattern=`^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$`
type Name string

// Namespace is the name of a namespace.
// +kubebuilder:validation:MaxLength=63
// +kubebuilder:validation:Pattern=`^[a-z0-9]([-a-z0-9]*[a-z0-9])?$`
type Namespace string

// Port is an unprivileged TCP port, from 1024 to 65535.
// +kubebuilder:validation:Minimum=1024
// +kubebuilder:validation:Maximum=65535
type Port int32

// Phase sums up a resource's status in one word.
type Phase string

// Only a cluster has the phases Running, Scaling and Upgrading. Only a topic or a user has Ready and Updating.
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

// Summary repeats the Ready condition of a topic or a user in simple fields.
type Summary struct {
	// Ready is true while the Ready condition is True.
	// +optional
	Ready bool `json:"ready"`

	// Phase sums up the resource's state: Pending, Ready, Updating, Failed or Terminating.
	// +optional
	Phase Phase `json:"phase,omitempty"`

	// ErrorMessage says what went wrong while the phase is Failed.
	// +optional
	ErrorMessage string `json:"errorMessage,omitempty"`
}
