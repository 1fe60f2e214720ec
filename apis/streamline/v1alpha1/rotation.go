package v1alpha1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// Duration is a length of time in hours, minutes and seconds, such as 90m or 2160h.
// +kubebuilder:validation:MinLength=2
// +kubebuilder:validation:Pattern=`^([0-9]{1,6}h)?([0-9]{1,6}m)?([0-9]{1,6}s)?$`
// +kubebuilder:validation:MaxLength=21
type Duration string

// Rotation replaces a generated password while the old password still works. Kafka stores one password for each SCRAM
// mechanism, so each rotation also switches between SCRAM-SHA-512 and SCRAM-SHA-256. A client therefore has to read
// sasl.mechanism from the connection Secret along with the password.
type Rotation struct {
	// Overlap is how long the old password works after the connection Secret has the new one. It is at least 1m.
	// Default: 1h.
	// +optional
	Overlap Duration `json:"overlap,omitempty"`
	// Every is the time between two rotations. It is at least 1h, and longer than the overlap. By default, the password
	// is rotated only when the annotation kingpost.io/rotate-password gets a new value.
	// +optional
	Every Duration `json:"every,omitempty"`
}

// PasswordStatus describes a generated password that is rotated.
type PasswordStatus struct {
	// Mechanism is the SASL mechanism of the password in the connection Secret.
	Mechanism string `json:"mechanism"`
	// LastRotation is when Kingpost generated that password in place of another.
	// +optional
	LastRotation *metav1.Time `json:"lastRotation,omitempty"`
	// PreviousValidUntil is the end of the overlap. It is set for as long as the brokers accept the previous password.
	// +optional
	PreviousValidUntil *metav1.Time `json:"previousValidUntil,omitempty"`
	// NextRotation is when the schedule replaces the password.
	// +optional
	NextRotation *metav1.Time `json:"nextRotation,omitempty"`
}
