package v1alpha1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"kingpost.io/kingpost/apis/common"
)

// Name is the only name that the Platform and its internal resources may have.
const Name = "default"

// ConditionPrometheusShutOut is True while spec.monitoring.from does not admit a Prometheus that the cluster has. It
// does not hold Ready back, and is absent while the manager sees no Prometheus.
const ConditionPrometheusShutOut = "PrometheusShutOut"

// Platform installs, upgrades and repairs Kingpost's components.
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:resource:scope=Cluster
// +kubebuilder:validation:XValidation:rule="self.metadata.name == 'default'",message="metadata.name must be 'default': a cluster has one Platform"
// +kubebuilder:printcolumn:name="Phase",type=string,JSONPath=`.status.phase`
// +kubebuilder:printcolumn:name="Ready",type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].status`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
// +kubebuilder:printcolumn:name="Message",type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].message`
type Platform struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// +optional
	Spec PlatformSpec `json:"spec,omitzero"`

	// +kubebuilder:default={"observedGeneration":-1}
	// +optional
	Status PlatformStatus `json:"status,omitzero"`
}

// PlatformSpec says which components run, and how.
type PlatformSpec struct {
	// Scheduling places the components' controllers, but not users' workloads.
	// +optional
	Scheduling Scheduling `json:"scheduling,omitzero"`

	SharedSettings `json:",inline"`

	// Components holds one block for each component. A component that is left out is Removed.
	// +optional
	Components Components `json:"components,omitzero"`
}

// PlatformStatus sums up the components.
type PlatformStatus struct {
	common.Status `json:",inline"`

	// ObservedImage is the image that the manager was installing when it wrote this status. An upgrade changes no
	// generation, so this tells whether the status is of the new release.
	// +optional
	ObservedImage string `json:"observedImage,omitempty"`

	// ClusterDomain is the cluster's DNS domain, as the manager's pod finds it.
	// +optional
	ClusterDomain string `json:"clusterDomain,omitempty"`

	// Phase is Installing, Ready, Updating, Failed or Terminating.
	// +optional
	Phase Phase `json:"phase,omitempty"`

	// Components holds what each component last reported.
	// +optional
	Components ComponentSummaries `json:"components,omitzero"`
}

// Phase is a status in one word.
type Phase string

// The phases of the Platform and its components.
const (
	PhaseInstalling  Phase = "Installing"
	PhaseReady       Phase = "Ready"
	PhaseUpdating    Phase = "Updating"
	PhaseFailed      Phase = "Failed"
	PhaseTerminating Phase = "Terminating"
	// PhaseRemoved appears only in a ComponentSummary.
	PhaseRemoved Phase = "Removed"
)

// ComponentSummaries has named fields, not a map, because the OpenShift console draws only paths that the schema names.
type ComponentSummaries struct {
	// +optional
	Router ComponentSummary `json:"router,omitzero"`
	// +optional
	TraefikOfficer ComponentSummary `json:"traefikOfficer,omitzero"`
	// +optional
	Streamline ComponentSummary `json:"streamline,omitzero"`
}

// ComponentSummary is one component's status as the Platform shows it.
type ComponentSummary struct {
	// Phase is Installing, Ready, Updating, Failed, Terminating or Removed.
	// +optional
	Phase Phase `json:"phase,omitempty"`

	// Message gives the root cause when the component is not ready.
	// +optional
	Message string `json:"message,omitempty"`

	// LeftRunning counts the users' resources of a Removed component, which nothing manages now.
	// +optional
	LeftRunning int32 `json:"leftRunning,omitempty"`

	Installation `json:",inline"`
}

// Installation says what runs, and where.
type Installation struct {
	// Version is the last Kingpost release that rolled out completely.
	// +optional
	Version string `json:"version,omitempty"`

	// Namespace holds the component's controller.
	// +optional
	Namespace string `json:"namespace,omitempty"`

	// Services names the component's Services in that namespace.
	// +listType=atomic
	// +optional
	Services []string `json:"services,omitempty"`

	// Routes lists the URLs at which the component answers.
	// +listType=atomic
	// +optional
	Routes []string `json:"routes,omitempty"`
}

// PlatformList is a list of Platforms.
// +kubebuilder:object:root=true
type PlatformList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []Platform `json:"items"`
}

// CommonStatus returns the part of the status that all kinds share.
func (p *Platform) CommonStatus() *common.Status { return &p.Status.Status }
