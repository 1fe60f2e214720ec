package v1alpha1

import (
	corev1 "k8s.io/api/core/v1"

	"kingpost.io/kingpost/apis/common"
)

// Image names the router's image.
type Image struct {
	// Repository defaults to ghcr.io/vllm-project/semantic-router/extproc.
	// +kubebuilder:validation:Pattern=`^\S+$`
	// +optional
	Repository string `json:"repository,omitempty"`

	// Tag defaults to v0.3.0. The configuration is written in that release's format whatever the tag.
	// +kubebuilder:validation:Pattern=`^\S+$`
	// +optional
	Tag string `json:"tag,omitempty"`

	// PullPolicy applies to Envoy too. Default: IfNotPresent.
	// +kubebuilder:validation:Enum=Always;IfNotPresent;Never
	// +optional
	PullPolicy corev1.PullPolicy `json:"pullPolicy,omitempty"`

	// ImageRegistry is put in front of the whole name of the router's and Envoy's images.
	// +kubebuilder:validation:Pattern=`^\S*$`
	// +optional
	ImageRegistry string `json:"imageRegistry,omitempty"`
}

// Envoy is the sidecar that takes prompts, asks the router, and passes them to the chosen model.
type Envoy struct {
	// Image defaults to docker.io/envoyproxy/envoy:v1.40.2. It needs bash.
	// +kubebuilder:validation:Pattern=`^\S+$`
	// +optional
	Image string `json:"image,omitempty"`

	// Resources sizes it. Default: requests of 250m and 256Mi, limits of 500m and 512Mi.
	// +optional
	Resources common.Resources `json:"resources,omitzero"`

	// TimeoutSeconds is how long a request may pass without a byte, and how long a stopping pod waits for open requests.
	// Default: 600.
	// +kubebuilder:validation:Minimum=10
	// +kubebuilder:validation:Maximum=86400
	// +optional
	TimeoutSeconds *int32 `json:"timeoutSeconds,omitempty"`

	// TrustIdentityHeaders lets x-authz-* headers through to the router. Set it only where all clients pass a gateway that
	// sets them.
	// +optional
	TrustIdentityHeaders bool `json:"trustIdentityHeaders,omitempty"`
}

// ServiceAccount is the pods' account. It needs no rights, and its token is not mounted.
// +kubebuilder:validation:XValidation:rule="!has(self.create) || self.create || !has(self.annotations)",message="annotations has no effect while create is false"
type ServiceAccount struct {
	// Create defaults to true.
	// +optional
	Create *bool `json:"create,omitempty"`

	// Name defaults to the router's, or to the namespace's default account when create is false.
	// +optional
	Name ObjectName `json:"name,omitempty"`

	// Annotations go on the account.
	// +optional
	Annotations map[string]string `json:"annotations,omitempty"`
}

// Probe times a check that the router's gRPC port is open. The port opens last, once the models are loaded.
type Probe struct {
	// Enabled defaults to true.
	// +optional
	Enabled *bool `json:"enabled,omitempty"`

	// InitialDelaySeconds defaults to 0.
	// +kubebuilder:validation:Minimum=0
	// +kubebuilder:validation:Maximum=86400
	// +optional
	InitialDelaySeconds *int32 `json:"initialDelaySeconds,omitempty"`

	// PeriodSeconds defaults to 2 at startup, 10 for readiness and 30 for liveness.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=86400
	// +optional
	PeriodSeconds *int32 `json:"periodSeconds,omitempty"`

	// TimeoutSeconds defaults to 5.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=86400
	// +optional
	TimeoutSeconds *int32 `json:"timeoutSeconds,omitempty"`

	// FailureThreshold defaults to an hour's worth at startup, 3 for readiness and 5 for liveness.
	// +kubebuilder:validation:Minimum=1
	// +optional
	FailureThreshold *int32 `json:"failureThreshold,omitempty"`
}

// Persistence is the volume that holds downloaded models. A router has one if it loads a model, or if a field here asks
// for one. A lone pod gets the claim <name>-models, and so do pods that can share it. Other pods each get a claim that
// goes with the pod.
// +kubebuilder:validation:XValidation:rule="!has(self.enabled) || self.enabled || !(has(self.storageClassName) || has(self.accessMode) || has(self.existingClaim) || has(self.annotations))",message="storageClassName, accessMode, existingClaim and annotations have no effect while enabled is false"
// +kubebuilder:validation:XValidation:rule="!has(self.existingClaim) || !(has(self.storageClassName) || has(self.annotations) || has(self.whenDeleted))",message="storageClassName, annotations and whenDeleted have no effect on an existingClaim"
// +kubebuilder:validation:XValidation:rule="has(self.existingClaim) || !has(self.accessMode) || self.accessMode != 'ReadOnlyMany'",message="accessMode ReadOnlyMany needs an existingClaim that holds the models"
// +kubebuilder:validation:XValidation:rule="!has(self.revision) || !has(self.accessMode) || self.accessMode != 'ReadOnlyMany'",message="revision has no effect on a volume that is only read"
type Persistence struct {
	// Enabled, when true, gives even a router that loads no model a claim. When false, models go to the node's disk and
	// each new pod downloads them again.
	// +optional
	Enabled *bool `json:"enabled,omitempty"`

	// StorageClassName defaults to the cluster's default class.
	// +kubebuilder:validation:MaxLength=253
	// +optional
	StorageClassName *string `json:"storageClassName,omitempty"`

	// AccessMode defaults to ReadWriteOnce. An existingClaim must offer it.
	// +kubebuilder:validation:Enum=ReadWriteOnce;ReadWriteOncePod;ReadWriteMany;ReadOnlyMany
	// +optional
	AccessMode corev1.PersistentVolumeAccessMode `json:"accessMode,omitempty"`

	// Size defaults to 20Gi, and can grow. An existingClaim must have at least this much.
	// +optional
	Size common.Size `json:"size,omitempty"`

	// ExistingClaim names a claim to use in place of a new one.
	// +optional
	ExistingClaim ObjectName `json:"existingClaim,omitempty"`

	// Annotations go on the claims.
	// +optional
	Annotations map[string]string `json:"annotations,omitempty"`

	// WhenDeleted says what becomes of the claim <name>-models when the SemanticRouter is deleted. Default: Retain.
	// +kubebuilder:validation:Enum=Retain;Delete
	// +optional
	WhenDeleted string `json:"whenDeleted,omitempty"`

	// Revision discards all that is on the volume, each time that it is raised.
	// +kubebuilder:validation:Minimum=1
	// +optional
	Revision int32 `json:"revision,omitempty"`
}

// Autoscaling configures the HorizontalPodAutoscaler.
// +kubebuilder:validation:XValidation:rule="!has(self.minReplicas) || !has(self.maxReplicas) || self.minReplicas <= self.maxReplicas",message="minReplicas must not exceed maxReplicas"
type Autoscaling struct {
	// Enabled defaults to false.
	// +optional
	Enabled bool `json:"enabled,omitempty"`

	// MinReplicas defaults to 1.
	// +kubebuilder:validation:Minimum=1
	// +optional
	MinReplicas *int32 `json:"minReplicas,omitempty"`

	// MaxReplicas defaults to 10, or to minReplicas if that is more.
	// +kubebuilder:validation:Minimum=1
	// +optional
	MaxReplicas *int32 `json:"maxReplicas,omitempty"`

	// TargetCPUUtilizationPercentage is a share of the pod's CPU requests. Default: 80.
	// +kubebuilder:validation:Minimum=1
	// +optional
	TargetCPUUtilizationPercentage *int32 `json:"targetCPUUtilizationPercentage,omitempty"`

	// TargetMemoryUtilizationPercentage is a share of the pod's memory requests. By default memory is not considered.
	// +kubebuilder:validation:Minimum=1
	// +optional
	TargetMemoryUtilizationPercentage *int32 `json:"targetMemoryUtilizationPercentage,omitempty"`
}

// DisruptionBudget limits evictions, where more than one pod may run.
type DisruptionBudget struct {
	// Enabled defaults to true.
	// +optional
	Enabled *bool `json:"enabled,omitempty"`

	// MaxUnavailable defaults to 1.
	// +kubebuilder:validation:Minimum=0
	// +optional
	MaxUnavailable *int32 `json:"maxUnavailable,omitempty"`
}
