package v1alpha1

// Fraction is a number from 0 to 1, written as a string, such as "0.8".
// +kubebuilder:validation:MaxLength=24
// +kubebuilder:validation:Pattern=`^(0(\.[0-9]+)?|1(\.0+)?)$`
type Fraction string

// Number is a number that is not negative, written as a string, such as "2.5".
// +kubebuilder:validation:MaxLength=24
// +kubebuilder:validation:Pattern=`^(0|[1-9][0-9]*)(\.[0-9]+)?$`
type Number string

// ModelName is the name of a model or an adapter. It is sent in an HTTP header, so it must be printable ASCII.
// +kubebuilder:validation:MaxLength=253
// +kubebuilder:validation:Pattern=`^[!-~]([ -~]*[!-~])?$`
type ModelName string

// ObjectName is the name of a Kubernetes object.
// +kubebuilder:validation:MaxLength=253
// +kubebuilder:validation:Pattern=`^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$`
type ObjectName string

// Label is a DNS label, such as the name of a Service or a namespace.
// +kubebuilder:validation:MaxLength=63
// +kubebuilder:validation:Pattern=`^[a-z0-9]([-a-z0-9]*[a-z0-9])?$`
type Label string

// Hostname is a DNS name, whose first label may be the wildcard "*".
// +kubebuilder:validation:MaxLength=253
// +kubebuilder:validation:Pattern=`^(\*\.)?[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$`
type Hostname string

// SecretKey names one value in a Secret of the router's namespace.
type SecretKey struct {
	// Name is the Secret's name.
	Name ObjectName `json:"name"`

	// Key is the key of the value in the Secret.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=253
	Key string `json:"key"`

	// Optional allows the Secret or the key to be missing. The reference is then ignored. Default: false.
	// +optional
	Optional bool `json:"optional,omitempty"`
}

// RequiredSecretKey names one value in a Secret of the router's namespace, which must exist.
type RequiredSecretKey struct {
	// Name is the Secret's name.
	Name ObjectName `json:"name"`

	// Key is the key of the value in the Secret.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=253
	Key string `json:"key"`
}
