package v1alpha1

// Endpoint is one server of one model. Several endpoints may serve the same model.
type Endpoint struct {
	// Name identifies the endpoint in status.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=253
	Name string `json:"name"`

	// Model is the name by which clients and decisions ask for the model.
	Model ModelName `json:"model"`

	// ProviderModel is the name under which the server serves the model. Default: the same as model.
	// +optional
	ProviderModel ModelName `json:"providerModel,omitempty"`

	// Backend says how to find the server's address.
	Backend Backend `json:"backend"`

	// Weight sets the endpoint's share of the model's requests, relative to the model's other endpoints. Default: 1.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=1000000
	// +optional
	Weight *int32 `json:"weight,omitempty"`

	// ReasoningFamily says how a request switches reasoning on for the model. It is qwen3, deepseek, gpt, gpt-oss or a
	// key of config.reasoning_families. Endpoints of the same model must not name different families.
	// +kubebuilder:validation:MaxLength=253
	// +optional
	ReasoningFamily string `json:"reasoningFamily,omitempty"`

	// LoRAs lists the LoRA adapters that this endpoint serves. A prompt for an adapter goes only to the endpoints that
	// list the adapter.
	// +kubebuilder:validation:MaxItems=50
	// +listType=map
	// +listMapKey=name
	// +optional
	LoRAs []LoRA `json:"loras,omitempty"`
}

// Fallback names the models that answer in place of one model. They are tried after each of that model's endpoints has
// failed to connect or has answered 429, 502 or 503, and never once the client has had a part of an answer.
type Fallback struct {
	// Model is the model or the adapter that fails.
	Model ModelName `json:"model"`

	// To lists the models or adapters to try, in order. Their own fallbacks are not tried.
	// +kubebuilder:validation:MinItems=1
	// +kubebuilder:validation:MaxItems=8
	// +listType=atomic
	To []ModelName `json:"to"`
}

// LoRA is a LoRA adapter of a model.
type LoRA struct {
	// Name is the name under which the server serves the adapter.
	Name ModelName `json:"name"`

	// Description describes the adapter in the router's card for the model.
	// +kubebuilder:validation:MaxLength=500
	// +optional
	Description string `json:"description,omitempty"`
}

// Backend says how to find a model server that speaks the OpenAI API.
// +kubebuilder:validation:XValidation:rule="has(self.service) == (self.type == 'service')",message="service is needed with the type service, and with no other"
// +kubebuilder:validation:XValidation:rule="has(self.inferenceServiceName) == (self.type == 'kserve')",message="inferenceServiceName is needed with the type kserve, and with no other"
// +kubebuilder:validation:XValidation:rule="has(self.discoveryLabels) == (self.type == 'llamastack')",message="discoveryLabels is needed with the type llamastack, and with no other"
// +kubebuilder:validation:XValidation:rule="has(self.url) == (self.type == 'external')",message="url is needed with the type external, and with no other"
// +kubebuilder:validation:XValidation:rule="!has(self.url) || !has(self.pathPrefix)",message="pathPrefix has no effect beside url, which holds the path"
type Backend struct {
	// Type chooses how the server is found: service uses the field service, kserve uses inferenceServiceName,
	// llamastack uses discoveryLabels, and external uses url.
	// +kubebuilder:validation:Enum=service;kserve;llamastack;external
	Type string `json:"type"`

	// URL is the base URL of a server outside the cluster, as an OpenAI client would be given it, such as
	// https://api.example.com/v1. Such a server gets none of a caller's credentials or cookies.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=2048
	// +optional
	URL string `json:"url,omitempty"`

	// PathPrefix is the path under which the server serves the OpenAI API. Default: /v1, or what Kingpost detects for
	// an InferenceService.
	// +kubebuilder:validation:MaxLength=1024
	// +kubebuilder:validation:Pattern=`^/[-A-Za-z0-9._~:@/]*$`
	// +optional
	PathPrefix string `json:"pathPrefix,omitempty"`

	// APIKeySecretRef names the Secret's entry that holds the server's API key. The server gets that key as a bearer
	// token, and none of a caller's own credentials.
	// +optional
	APIKeySecretRef *RequiredSecretKey `json:"apiKeySecretRef,omitempty"`

	// Service names a port of a Service, which may be in any namespace.
	// +optional
	Service *ServiceBackend `json:"service,omitempty"`

	// InferenceServiceName names a KServe InferenceService in this namespace. The address is taken from its status.
	// +optional
	InferenceServiceName ObjectName `json:"inferenceServiceName,omitempty"`

	// DiscoveryLabels select Services in this namespace. Kingpost uses the first port of the first such Service, in
	// alphabetical order.
	// +kubebuilder:validation:MinProperties=1
	// +optional
	DiscoveryLabels map[string]string `json:"discoveryLabels,omitempty"`

	// TLS configures TLS from Envoy to the server. Without this block, TLS is used if the port is 443, or if the port's
	// name, its appProtocol or KServe's address says https.
	// +optional
	TLS *BackendTLS `json:"tls,omitempty"`
}

// ServiceBackend names a port of a Service.
type ServiceBackend struct {
	// Name is the Service's name.
	Name Label `json:"name"`

	// Namespace is the Service's namespace. Default: the router's namespace.
	// +optional
	Namespace Label `json:"namespace,omitempty"`

	// Port is the port's number on the Service.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=65535
	Port int32 `json:"port"`
}

// BackendTLS configures TLS from Envoy to a model server.
// +kubebuilder:validation:XValidation:rule="!has(self.enabled) || self.enabled || !(has(self.serverName) || has(self.caSecretRef) || has(self.insecureSkipVerify))",message="the other fields have no effect while enabled is false"
// +kubebuilder:validation:XValidation:rule="!has(self.insecureSkipVerify) || !self.insecureSkipVerify || !has(self.caSecretRef)",message="caSecretRef has no effect while insecureSkipVerify is true"
type BackendTLS struct {
	// Enabled switches TLS on or off, whatever the server's port or address suggests. Default: true.
	// +optional
	Enabled *bool `json:"enabled,omitempty"`

	// ServerName is the name for which the server's certificate must be valid. Envoy also sends it as the Host header.
	// Default: the backend's host, such as vllm.models.svc.
	// +optional
	ServerName ObjectName `json:"serverName,omitempty"`

	// CASecretRef names a Secret's key that holds CA certificates as PEM. If it is set, no other CA is trusted.
	// Default: the Platform's trustedCABundle, and the CAs of the image or, for a Service on OpenShift, the service CA.
	// +optional
	CASecretRef *SecretKey `json:"caSecretRef,omitempty"`

	// InsecureSkipVerify makes Envoy accept any certificate from the server. Default: false.
	// +optional
	InsecureSkipVerify bool `json:"insecureSkipVerify,omitempty"`
}

// EndpointStatus is what Kingpost last observed of one entry of spec.vllmEndpoints.
type EndpointStatus struct {
	// Name is the endpoint's name.
	Name string `json:"name"`

	// Source describes the Service or the InferenceService that Kingpost looked for, or says that the server is
	// external.
	Source string `json:"source"`

	// URL is the address at which the server was last found. It is kept while the source is missing, so that the pods
	// need not restart.
	// +optional
	URL string `json:"url,omitempty"`

	// Problem says why the server cannot take a prompt. It is empty if the server is ready.
	// +optional
	Problem string `json:"problem,omitempty"`
}
