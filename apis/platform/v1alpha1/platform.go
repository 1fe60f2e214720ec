package v1alpha1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"kingpost.io/kingpost/apis/common"
)

// Name is the only name that the Platform and its internal resources may have.
const Name = "default"

// ConditionPrometheusShutOut is True while the cluster has a Prometheus that spec.monitoring.from does not admit to the
// metrics ports. It does not affect Ready, and is absent while the manager sees no Prometheus.
const ConditionPrometheusShutOut = "PrometheusShutOut"

// ConditionMonitored is a condition of a component, which the Platform shows with a prefix, as in RouterMonitored. It
// is False while the cluster lacks the kind ServiceMonitor or PrometheusRule. It does not affect Ready, and is present
// only while both the component and spec.monitoring are Managed.
const ConditionMonitored = "Monitored"

// ConditionSharedReady is a condition of a component, which the Platform shows with a prefix, as in RouterSharedReady.
// It is True while the component's shared service is ready, and its message has the address or the root cause. It is
// absent for a component that has no such service.
const ConditionSharedReady = "SharedReady"

// These conditions tell of users' resources. None of them affects Ready.
const (
	// ConditionResourcesFailing is True while some of users' resources are Stalled. Its message names the first ones.
	ConditionResourcesFailing = "ResourcesFailing"
	// ConditionResourcesAtRisk is True while some of users' resources could lose data with one broker or one node, or
	// are open to every namespace with no login. Its message names the first ones.
	ConditionResourcesAtRisk = "ResourcesAtRisk"
	// ConditionRollingOut is True while users' workloads restart, or wait to restart, for a change of the Platform's
	// settings or for an upgrade.
	ConditionRollingOut = "RollingOut"
	// ConditionRolloutStopped is present, and True, while a workload that has failed in its turn keeps the others
	// waiting. Its message has the root cause.
	ConditionRolloutStopped = "RolloutStopped"
)

// Platform installs, upgrades and repairs Kingpost's components.
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:resource:scope=Cluster
// +kubebuilder:validation:XValidation:rule="self.metadata.name == 'default'",message="metadata.name must be 'default': a cluster has one Platform"
// +kubebuilder:printcolumn:name="Phase",type=string,JSONPath=`.status.phase`
// +kubebuilder:printcolumn:name="Ready",type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].status`
// +kubebuilder:printcolumn:name="Failing",type=integer,JSONPath=`.status.resources.failing`,description="Users' resources that are Stalled"
// +kubebuilder:printcolumn:name="At Risk",type=integer,JSONPath=`.status.resources.atRisk`,description="Users' resources that could lose data, or are open to all"
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
// +kubebuilder:printcolumn:name="Message",type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].message`
// +kubebuilder:printcolumn:name="Kafka",type=string,JSONPath=`.status.components.streamline.shared.address`,priority=1
// +kubebuilder:printcolumn:name="Models",type=string,JSONPath=`.status.components.router.shared.address`,priority=1
// +kubebuilder:printcolumn:name="Metrics",type=string,JSONPath=`.status.components.traefikOfficer.shared.address`,priority=1
type Platform struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// Spec says which components run, and how.
	// +optional
	Spec PlatformSpec `json:"spec,omitzero"`

	// Status sums up the status of the components.
	// +kubebuilder:default={"observedGeneration":-1}
	// +optional
	Status PlatformStatus `json:"status,omitzero"`
}

// PlatformSpec says which components run, and how.
type PlatformSpec struct {
	// Scheduling says on which nodes the components' controllers run. It does not apply to users' workloads.
	// +optional
	Scheduling Scheduling `json:"scheduling,omitzero"`

	SharedSettings `json:",inline"`

	// Rollout says how a change of these settings, or an upgrade, reaches users' workloads.
	// +optional
	Rollout Rollout `json:"rollout,omitzero"`

	// Components holds the settings of each component. A component that is left out is Removed.
	// +optional
	Components Components `json:"components,omitzero"`
}

// PlatformStatus sums up the status of the components.
type PlatformStatus struct {
	common.Status `json:",inline"`

	// ObservedImage is the image that the manager was installing when it wrote this status. An upgrade does not
	// change the generation, so this field tells whether the status comes from the new release.
	// +optional
	ObservedImage string `json:"observedImage,omitempty"`

	// ClusterDomain is the cluster's DNS domain, as the manager detects it in its own pod.
	// +optional
	ClusterDomain string `json:"clusterDomain,omitempty"`

	// Phase is the Platform's status in one word: Installing, Ready, Updating, Failed or Terminating.
	// +optional
	Phase Phase `json:"phase,omitempty"`

	// Components holds the status that each component last reported.
	// +optional
	Components ComponentSummaries `json:"components,omitzero"`

	// Resources counts the users' resources that need attention. It is absent while they cannot be counted.
	// +optional
	Resources *ResourceCounts `json:"resources,omitempty"`

	// Rollout is the progress of a change that restarts users' workloads. It is absent while there is no such change.
	// +optional
	Rollout *RolloutStatus `json:"rollout,omitempty"`
}

// ResourceCounts counts users' resources, in all namespaces. It leaves out the resources of a Removed component.
type ResourceCounts struct {
	// Failing is the number of resources that are Stalled.
	Failing int32 `json:"failing"`

	// AtRisk is the number of resources that could lose data with one broker or one node, or that every namespace can
	// reach with no login.
	AtRisk int32 `json:"atRisk"`
}

// Phase is a status in one word.
type Phase string

// The phases of the Platform and its components.
const (
	// PhaseInstalling means that a component has not been ready yet.
	PhaseInstalling Phase = "Installing"
	// PhaseReady means that the spec is met.
	PhaseReady Phase = "Ready"
	// PhaseUpdating means that the spec is not met, but may yet be met without help.
	PhaseUpdating Phase = "Updating"
	// PhaseFailed means that the spec cannot be met until a person acts.
	PhaseFailed Phase = "Failed"
	// PhaseTerminating means that the Platform is being deleted, or that the component is being removed.
	PhaseTerminating Phase = "Terminating"
	// PhaseRemoved means that the component is not installed. It appears only in a ComponentSummary.
	PhaseRemoved Phase = "Removed"
)

// ComponentSummary is one component's status as the Platform shows it.
type ComponentSummary struct {
	// Phase is the component's status in one word: Installing, Ready, Updating, Failed, Terminating or Removed.
	// +optional
	Phase Phase `json:"phase,omitempty"`

	// Message gives the root cause when the component is not ready.
	// +optional
	Message string `json:"message,omitempty"`

	// LeftRunning is the number of users' resources that a Removed component has left behind. No controller manages them.
	// +optional
	LeftRunning int32 `json:"leftRunning,omitempty"`

	// Shared says where the component's shared service is. It is present once that service's resource exists.
	// +optional
	Shared *SharedService `json:"shared,omitempty"`

	Installation `json:",inline"`
}

// Installation says which release of a component runs, and where.
type Installation struct {
	// Version is the last Kingpost release that rolled out completely.
	// +optional
	Version string `json:"version,omitempty"`

	// Namespace is the namespace in which the component's controller runs.
	// +optional
	Namespace string `json:"namespace,omitempty"`

	// Services names the component's Services in that namespace.
	// +listType=atomic
	// +optional
	Services []string `json:"services,omitempty"`

	// Routes lists the in-cluster URLs of those Services' HTTP ports.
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
