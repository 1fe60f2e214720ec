package v1alpha1

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"kingpost.io/kingpost/apis/common"
)

// SemanticRouter runs the vLLM Semantic Router.
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:resource:shortName=sr
// +kubebuilder:validation:XValidation:rule="self.metadata.name.matches('^[a-z]([-a-z0-9]{0,61}[a-z0-9])?$')",message="metadata.name also names a Service: use at most 63 lower-case letters, digits and dashes, and start with a letter"
// +kubebuilder:printcolumn:name="Replicas",type=integer,JSONPath=`.status.replicas`
// +kubebuilder:printcolumn:name="Ready",type=integer,JSONPath=`.status.readyReplicas`
// +kubebuilder:printcolumn:name="Phase",type=string,JSONPath=`.status.phase`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
// +kubebuilder:printcolumn:name="Message",type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].message`,priority=1
type SemanticRouter struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// +optional
	Spec SemanticRouterSpec `json:"spec,omitzero"`

	// +kubebuilder:default={"observedGeneration":-1}
	// +optional
	Status SemanticRouterStatus `json:"status,omitzero"`
}

// SemanticRouterSpec describes the router's pods and its configuration.
type SemanticRouterSpec struct {
	// Replicas is the number of pods, or with autoscaling the number to start from. 0 stops the router, with or
	// without autoscaling. Default: 1.
	// +kubebuilder:validation:Minimum=0
	// +optional
	Replicas *int32 `json:"replicas,omitempty"`

	// Image is the router's image.
	// +optional
	Image Image `json:"image,omitzero"`

	// ImagePullSecrets names Secrets in this namespace that allow pulling the image.
	// +listType=atomic
	// +optional
	ImagePullSecrets []corev1.LocalObjectReference `json:"imagePullSecrets,omitempty"`

	// Resources sizes the router. Default: requests of 1 CPU and 3Gi, limits of 2 CPU and 7Gi.
	// +optional
	Resources common.Resources `json:"resources,omitzero"`

	// Persistence is the volume that holds downloaded models.
	// +optional
	Persistence Persistence `json:"persistence,omitzero"`

	// Autoscaling hands the number of pods to a HorizontalPodAutoscaler.
	// +optional
	Autoscaling Autoscaling `json:"autoscaling,omitzero"`

	// Config is the router's own configuration. A change rolls the pods.
	// +optional
	Config Config `json:"config,omitzero"`
}

// Image names the router's image.
type Image struct {
	// Repository defaults to ghcr.io/vllm-project/semantic-router/extproc.
	// +optional
	Repository string `json:"repository,omitempty"`

	// Tag defaults to v0.3.0. The configuration is written in that release's format whatever the tag.
	// +optional
	Tag string `json:"tag,omitempty"`

	// PullPolicy defaults to IfNotPresent.
	// +kubebuilder:validation:Enum=Always;IfNotPresent;Never
	// +optional
	PullPolicy corev1.PullPolicy `json:"pullPolicy,omitempty"`
}

// Persistence is the model volume. A lone pod gets the claim <name>-models, which outlives the SemanticRouter.
// Where several pods may run, each gets a claim of its own that goes with the pod.
// +kubebuilder:validation:XValidation:rule="!has(self.enabled) || self.enabled || !has(self.storageClassName)",message="storageClassName has no effect while enabled is false"
type Persistence struct {
	// Enabled defaults to true. When false, models go to the node's disk and each new pod downloads them again.
	// +optional
	Enabled *bool `json:"enabled,omitempty"`

	// StorageClassName defaults to the cluster's default class.
	// +kubebuilder:validation:MaxLength=253
	// +optional
	StorageClassName *string `json:"storageClassName,omitempty"`

	// Size defaults to 20Gi.
	// +optional
	Size common.Size `json:"size,omitempty"`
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

	// TargetCPUUtilizationPercentage is a share of the CPU request. Default: 80.
	// +kubebuilder:validation:Minimum=1
	// +optional
	TargetCPUUtilizationPercentage *int32 `json:"targetCPUUtilizationPercentage,omitempty"`

	// TargetMemoryUtilizationPercentage is a share of the memory request. By default memory is not considered.
	// +kubebuilder:validation:Minimum=1
	// +optional
	TargetMemoryUtilizationPercentage *int32 `json:"targetMemoryUtilizationPercentage,omitempty"`
}

// Phase is a status in one word.
type Phase string

// The phases of a SemanticRouter.
const (
	PhasePending     Phase = "Pending"
	PhaseProgressing Phase = "Progressing"
	PhaseRunning     Phase = "Running"
)

// SemanticRouterStatus is what was observed of the router's objects.
type SemanticRouterStatus struct {
	common.Status `json:",inline"`

	// Phase is Running when the spec is met, else Progressing when some pod is ready, else Pending.
	// +optional
	Phase Phase `json:"phase,omitempty"`

	// Replicas is the number of pods that exist.
	// +optional
	Replicas int32 `json:"replicas"`

	// ReadyReplicas is the number of pods that accept connections.
	// +optional
	ReadyReplicas int32 `json:"readyReplicas"`

	// Inventory lists the objects that this resource manages.
	// +listType=atomic
	// +optional
	Inventory []common.InventoryEntry `json:"inventory,omitempty"`
}

// SemanticRouterList is a list of SemanticRouters.
// +kubebuilder:object:root=true
type SemanticRouterList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []SemanticRouter `json:"items"`
}

// CommonStatus returns the part of the status that all kinds share.
func (r *SemanticRouter) CommonStatus() *common.Status { return &r.Status.Status }

// Inventory returns the record of managed objects.
func (r *SemanticRouter) Inventory() *[]common.InventoryEntry { return &r.Status.Inventory }
