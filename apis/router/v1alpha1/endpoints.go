package v1alpha1

// Endpoint is one server of one model. Several may serve the same model.
type Endpoint struct {
	// Name identifies it in status.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=253
	Name string `json:"name"`

	// Model is the name under which it serves the model.
	Model ModelName `json:"model"`

	// Backend says where it is.
	Backend Backend `json:"backend"`

	// Weight is its share of the model's requests. Default: 1.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=1000000
	// +optional
	Weight *int32 `json:"weight,omitempty"`

	// ReasoningFamily says how reasoning is switched on: qwen3, deepseek, gpt, gpt-oss or a key of
	// config.reasoning_families.
	// +kubebuilder:validation:MaxLength=253
	// +optional
	ReasoningFamily string `json:"reasoningFamily,omitempty"`

	// LoRAs are the adapters that it serves.
	// +kubebuilder:validation:MaxItems=50
	// +listType=map
	// +listMapKey=name
	// +optional
	LoRAs []LoRA `json:"loras,omitempty"`
}

// LoRA is an adapter of a model.
type LoRA struct {
	// Name is the name under which it is served.
	Name ModelName `json:"name"`

	// Description goes on the model's card.
	// +kubebuilder:validation:MaxLength=500
	// +optional
	Description string `json:"description,omitempty"`
}

// Backend finds a server that speaks the OpenAI API.
// +kubebuilder:validation:XValidation:rule="has(self.service) == (self.type == 'service')",message="service is needed with the type service, and with no other"
// +kubebuilder:validation:XValidation:rule="has(self.inferenceServiceName) == (self.type == 'kserve')",message="inferenceServiceName is needed with the type kserve, and with no other"
// +kubebuilder:validation:XValidation:rule="has(self.discoveryLabels) == (self.type == 'llamastack')",message="discoveryLabels is needed with the type llamastack, and with no other"
type Backend struct {
	// Type says which of the next three fields is given.
	// +kubebuilder:validation:Enum=service;kserve;llamastack
	Type string `json:"type"`

	// Service is a Service in any namespace.
	// +optional
	Service *ServiceBackend `json:"service,omitempty"`

	// InferenceServiceName names a KServe InferenceService in this namespace. Its status gives the address.
	// +optional
	InferenceServiceName ObjectName `json:"inferenceServiceName,omitempty"`

	// DiscoveryLabels select Services in this namespace. The first by name is taken, with its first port.
	// +kubebuilder:validation:MinProperties=1
	// +optional
	DiscoveryLabels map[string]string `json:"discoveryLabels,omitempty"`

	// TLS is used when this block is given, or when the port's name or appProtocol, or KServe's address, says https.
	// +optional
	TLS *BackendTLS `json:"tls,omitempty"`
}

// ServiceBackend is a port of a Service.
type ServiceBackend struct {
	// Name is the Service's name.
	Name Label `json:"name"`

	// Namespace defaults to the router's.
	// +optional
	Namespace Label `json:"namespace,omitempty"`

	// Port is the port's number on the Service.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=65535
	Port int32 `json:"port"`
}

// BackendTLS is the TLS from Envoy to a backend.
// +kubebuilder:validation:XValidation:rule="!has(self.enabled) || self.enabled || !(has(self.serverName) || has(self.caSecretRef) || has(self.insecureSkipVerify))",message="the other fields have no effect while enabled is false"
// +kubebuilder:validation:XValidation:rule="!has(self.insecureSkipVerify) || !self.insecureSkipVerify || !has(self.caSecretRef)",message="caSecretRef has no effect while insecureSkipVerify is true"
type BackendTLS struct {
	// Enabled defaults to true.
	// +optional
	Enabled *bool `json:"enabled,omitempty"`

	// ServerName is the name that the certificate must have. Default: the backend's host, such as vllm.models.svc.
	// +optional
	ServerName ObjectName `json:"serverName,omitempty"`

	// CASecretRef holds the only authorities to trust, as PEM. Default: Envoy's own, or for a Service on OpenShift the
	// service authority, and the Platform's trustedCABundle.
	// +optional
	CASecretRef *SecretKey `json:"caSecretRef,omitempty"`

	// InsecureSkipVerify accepts any certificate.
	// +optional
	InsecureSkipVerify bool `json:"insecureSkipVerify,omitempty"`
}

// EndpointStatus is what was observed of one of spec.vllmEndpoints.
type EndpointStatus struct {
	// Name is the endpoint's name.
	Name string `json:"name"`

	// Source is what was looked for.
	Source string `json:"source"`

	// URL is where it was last found. It is kept while the source is missing, so that the pods need not restart.
	// +optional
	URL string `json:"url,omitempty"`

	// Problem says why it cannot take a prompt.
	// +optional
	Problem string `json:"problem,omitempty"`
}
