package v1alpha1

import (
	corev1 "k8s.io/api/core/v1"

	"kingpost.io/kingpost/apis/common"
)

// Image chooses the router's container image.
type Image struct {
	// Repository is the repository of the router's image. Default: ghcr.io/vllm-project/semantic-router/extproc.
	// +kubebuilder:validation:Pattern=`^\S+$`
	// +optional
	Repository string `json:"repository,omitempty"`

	// Tag is the tag of the router's image. The configuration is written in the format of router v0.3.0, whatever the
	// tag. Default: v0.3.0.
	// +kubebuilder:validation:Pattern=`^\S+$`
	// +optional
	Tag string `json:"tag,omitempty"`

	// PullPolicy is the pull policy for both the router's and Envoy's image. Default: IfNotPresent.
	// +kubebuilder:validation:Enum=Always;IfNotPresent;Never
	// +optional
	PullPolicy corev1.PullPolicy `json:"pullPolicy,omitempty"`

	// ImageRegistry is put in front of the full names of the router's and Envoy's images, as in
	// <imageRegistry>/docker.io/envoyproxy/envoy. The processor runs the image that Kingpost was installed with.
	// +kubebuilder:validation:Pattern=`^\S*$`
	// +optional
	ImageRegistry string `json:"imageRegistry,omitempty"`
}

// Envoy configures the sidecar that connects to the model servers, and how requests are received.
type Envoy struct {
	// Image is Envoy's container image, which must contain bash. Default: docker.io/envoyproxy/envoy:v1.40.2.
	// +kubebuilder:validation:Pattern=`^\S+$`
	// +optional
	Image string `json:"image,omitempty"`

	// Resources sets the requests and limits of Envoy's container. Default: requests of 250m and 256Mi, limits of 1 CPU
	// and 512Mi.
	// +optional
	Resources common.Resources `json:"resources,omitzero"`

	// TimeoutSeconds is how long a request may stay idle, with no byte sent or received. It is also how long a stopping
	// pod waits for open requests. Default: 600.
	// +kubebuilder:validation:Minimum=10
	// +kubebuilder:validation:Maximum=86400
	// +optional
	TimeoutSeconds *int32 `json:"timeoutSeconds,omitempty"`

	// TrustIdentityHeaders passes clients' x-authz-* headers to the router. Otherwise they are removed. Set it only
	// if all clients come through a gateway that sets those headers. Default: false.
	// +optional
	TrustIdentityHeaders bool `json:"trustIdentityHeaders,omitempty"`
}

// Processor configures the processor sidecar, which runs Kingpost's own image.
type Processor struct {
	// Resources sets the requests and limits of the processor's container. Default: requests of 100m and 64Mi, limits
	// of 1 CPU and 1Gi.
	// +optional
	Resources common.Resources `json:"resources,omitzero"`
}

// ServiceAccount configures the ServiceAccount that the pods run as. The account needs no permissions, and its token is
// not mounted.
// +kubebuilder:validation:XValidation:rule="!has(self.create) || self.create || !has(self.annotations)",message="annotations has no effect while create is false"
type ServiceAccount struct {
	// Create makes Kingpost create the ServiceAccount. If it is false, the account must exist already. Default: true.
	// +optional
	Create *bool `json:"create,omitempty"`

	// Name is the ServiceAccount's name. Default: the router's name, or the namespace's default account if create is
	// false.
	// +optional
	Name ObjectName `json:"name,omitempty"`

	// Annotations are added to the ServiceAccount that Kingpost creates.
	// +optional
	Annotations map[string]string `json:"annotations,omitempty"`
}

// Probe configures a check that the router's gRPC port is open. The router opens that port last, once it has loaded its
// models.
type Probe struct {
	// Enabled switches the probe on or off. Default: true.
	// +optional
	Enabled *bool `json:"enabled,omitempty"`

	// InitialDelaySeconds is how long the kubelet waits after the container starts, before the first check. Default: 0.
	// +kubebuilder:validation:Minimum=0
	// +kubebuilder:validation:Maximum=86400
	// +optional
	InitialDelaySeconds *int32 `json:"initialDelaySeconds,omitempty"`

	// PeriodSeconds is the time between two checks. Default: 2 for startup, 10 for readiness and 30 for liveness.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=86400
	// +optional
	PeriodSeconds *int32 `json:"periodSeconds,omitempty"`

	// TimeoutSeconds is how long one check may take. Default: 5.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=86400
	// +optional
	TimeoutSeconds *int32 `json:"timeoutSeconds,omitempty"`

	// FailureThreshold is how many checks in a row must fail for the probe to fail. Default: as many as fit in an hour
	// for startup, 3 for readiness and 5 for liveness.
	// +kubebuilder:validation:Minimum=1
	// +optional
	FailureThreshold *int32 `json:"failureThreshold,omitempty"`
}

// Persistence configures the volume that holds the models that the router downloads. A router has such a volume only if
// it loads a model, or if a field of this block asks for one. A single pod gets the claim <name>-models, and so do
// several pods that can share that claim. Otherwise each pod gets its own claim, which is deleted with the pod.
// +kubebuilder:validation:XValidation:rule="!has(self.enabled) || self.enabled || !(has(self.storageClassName) || has(self.accessMode) || has(self.existingClaim) || has(self.annotations))",message="storageClassName, accessMode, existingClaim and annotations have no effect while enabled is false"
// +kubebuilder:validation:XValidation:rule="!has(self.existingClaim) || !(has(self.storageClassName) || has(self.annotations) || has(self.whenDeleted))",message="storageClassName, annotations and whenDeleted have no effect on an existingClaim"
// +kubebuilder:validation:XValidation:rule="has(self.existingClaim) || !has(self.accessMode) || self.accessMode != 'ReadOnlyMany'",message="accessMode ReadOnlyMany needs an existingClaim that holds the models"
// +kubebuilder:validation:XValidation:rule="!has(self.revision) || !has(self.accessMode) || self.accessMode != 'ReadOnlyMany'",message="revision has no effect on a volume that is only read"
type Persistence struct {
	// Enabled, if true, gives the router a claim even if it loads no model. If it is false, models are kept on the
	// node's disk, and each new pod downloads them again. If it is unset, the router gets a claim when it needs one.
	// +optional
	Enabled *bool `json:"enabled,omitempty"`

	// StorageClassName is the StorageClass of the claims. An existing claim cannot change its class. Default: the
	// cluster's default class.
	// +kubebuilder:validation:MaxLength=253
	// +optional
	StorageClassName *string `json:"storageClassName,omitempty"`

	// AccessMode is the access mode of the claims. With ReadWriteMany, several pods share one claim. An existingClaim
	// must offer this mode. Default: ReadWriteOnce, or for an existingClaim the best mode that it offers.
	// +kubebuilder:validation:Enum=ReadWriteOnce;ReadWriteOncePod;ReadWriteMany;ReadOnlyMany
	// +optional
	AccessMode corev1.PersistentVolumeAccessMode `json:"accessMode,omitempty"`

	// Size is the size of the volume. Raising it grows the claim. If it is set, an existingClaim must be at least this
	// large. Default: 20Gi.
	// +optional
	Size common.Size `json:"size,omitempty"`

	// ExistingClaim names a PersistentVolumeClaim in this namespace to use, so that Kingpost creates none.
	// +optional
	ExistingClaim ObjectName `json:"existingClaim,omitempty"`

	// Annotations are added to the claims that Kingpost creates.
	// +optional
	Annotations map[string]string `json:"annotations,omitempty"`

	// WhenDeleted says whether the claim <name>-models is retained or deleted when the SemanticRouter is deleted.
	// Default: Retain.
	// +kubebuilder:validation:Enum=Retain;Delete
	// +optional
	WhenDeleted string `json:"whenDeleted,omitempty"`

	// Revision is a counter. Each time that you raise it, every model is downloaded again, beside the copy that the old
	// pods use. A model that is not pinned then gets the newest commit of its main branch.
	// +kubebuilder:validation:Minimum=1
	// +optional
	Revision int32 `json:"revision,omitempty"`

	// Models pins the models that the router runs itself to commits. A new commit is downloaded beside the old one, and
	// the old pods serve until that has succeeded. A model that is not listed has the commit that its main branch had
	// when the volume first got the model.
	// +kubebuilder:validation:MaxItems=32
	// +listType=map
	// +listMapKey=name
	// +optional
	Models []ModelPin `json:"models,omitempty"`
}

// ModelPin pins one of the router's own models to a commit.
type ModelPin struct {
	// Name is the model's repository at Hugging Face, as status.models shows it, such as
	// sentence-transformers/all-MiniLM-L12-v2.
	// +kubebuilder:validation:Pattern=`^[\w.-]+/[\w.-]+$`
	// +kubebuilder:validation:MaxLength=193
	Name string `json:"name"`

	// Revision is the hash of a commit, or at least its first 7 digits. A branch or a tag is not taken, since it can move.
	// +kubebuilder:validation:Pattern=`^[0-9a-f]{7,40}$`
	Revision string `json:"revision"`
}

// ModelStatus is one revision of a model that the router runs itself.
type ModelStatus struct {
	// Name is the model's repository at Hugging Face.
	Name string `json:"name"`

	// Revision is the hash of the commit that the model's files come from. It is unknown if the model's folder does not
	// tell.
	Revision string `json:"revision"`

	// Pods is the number of ready pods that have this revision.
	Pods int32 `json:"pods"`
}

// Autoscaling configures the router's HorizontalPodAutoscaler.
// +kubebuilder:validation:XValidation:rule="!has(self.minReplicas) || !has(self.maxReplicas) || self.minReplicas <= self.maxReplicas",message="minReplicas must not exceed maxReplicas"
type Autoscaling struct {
	// Enabled creates the HorizontalPodAutoscaler. Default: false.
	// +optional
	Enabled bool `json:"enabled,omitempty"`

	// MinReplicas is the smallest number of pods that the autoscaler may choose. Default: 1.
	// +kubebuilder:validation:Minimum=1
	// +optional
	MinReplicas *int32 `json:"minReplicas,omitempty"`

	// MaxReplicas is the largest number of pods that the autoscaler may choose. Default: 10, or minReplicas if that is
	// more.
	// +kubebuilder:validation:Minimum=1
	// +optional
	MaxReplicas *int32 `json:"maxReplicas,omitempty"`

	// TargetCPUUtilizationPercentage is the average CPU use that the autoscaler aims for, in percent of a pod's CPU
	// requests. Default: 80.
	// +kubebuilder:validation:Minimum=1
	// +optional
	TargetCPUUtilizationPercentage *int32 `json:"targetCPUUtilizationPercentage,omitempty"`

	// TargetMemoryUtilizationPercentage is the average memory use that the autoscaler aims for, in percent of a pod's
	// memory requests. If it is unset, the autoscaler ignores memory.
	// +kubebuilder:validation:Minimum=1
	// +optional
	TargetMemoryUtilizationPercentage *int32 `json:"targetMemoryUtilizationPercentage,omitempty"`
}

// DisruptionBudget configures the router's PodDisruptionBudget.
type DisruptionBudget struct {
	// Enabled creates the PodDisruptionBudget, provided that the spec allows more than one pod. Default: true.
	// +optional
	Enabled *bool `json:"enabled,omitempty"`

	// MaxUnavailable is how many pods may be unavailable after an eviction. Default: 1.
	// +kubebuilder:validation:Minimum=0
	// +optional
	MaxUnavailable *int32 `json:"maxUnavailable,omitempty"`
}
