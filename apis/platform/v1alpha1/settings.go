package v1alpha1

import "kingpost.io/kingpost/apis/common"

// ManagementState says what Kingpost does with a component.
// +kubebuilder:validation:Enum=Managed;Unmanaged;Removed
type ManagementState string

// The management states.
const (
	// Managed means that Kingpost creates the objects, and undoes changes to them.
	Managed ManagementState = "Managed"
	// Unmanaged means that Kingpost leaves the objects as they are.
	Unmanaged ManagementState = "Unmanaged"
	// Removed means that Kingpost deletes the objects. A component's CRDs stay.
	Removed ManagementState = "Removed"
)

// ComponentSettings are the settings that every component has. They apply to its controller, not to the workloads
// that the controller runs for users.
type ComponentSettings struct {
	// ManagementState says what Kingpost does with the component. Managed installs it and undoes changes to it.
	// Unmanaged leaves it as it is, and only reports its health. Removed deletes its controller, and keeps its CRDs,
	// users' resources and their workloads.
	ManagementState ManagementState `json:"managementState"`

	// Replicas is the number of controller pods. One pod is the leader, and the others stand by. Default: 1.
	// +kubebuilder:validation:Minimum=0
	// +optional
	Replicas *int32 `json:"replicas,omitempty"`

	// Resources sets the requests and limits of the controller's container. Setting any value replaces all defaults.
	// +optional
	Resources common.Resources `json:"resources,omitzero"`

	// LogLevel is the controller's log level. Default: info.
	// +kubebuilder:validation:Enum=debug;info;warn;error
	// +optional
	LogLevel string `json:"logLevel,omitempty"`

	// Scheduling says on which nodes this component's controller runs. Each field that is set replaces the same field
	// of the Platform's spec.scheduling.
	// +optional
	Scheduling Scheduling `json:"scheduling,omitzero"`

	// Patches are kustomize patches on the component's objects, applied in order and after all other settings. Those
	// objects may change in any release, so check the patches before an upgrade.
	// +listType=atomic
	// +kubebuilder:validation:MaxItems=32
	// +optional
	Patches []Patch `json:"patches,omitempty"`
}

// Patch is one entry of a kustomization's patches.
type Patch struct {
	// Patch is a strategic merge patch or a JSON patch, as YAML or JSON.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=32768
	Patch string `json:"patch"`

	// Target selects the objects to patch. A strategic merge patch that names its object needs no target.
	// +optional
	Target *PatchTarget `json:"target,omitempty"`
}

// PatchTarget selects the objects that match all of the fields that are set.
type PatchTarget struct {
	// Group is a regular expression for an object's API group.
	// +optional
	Group string `json:"group,omitempty"`

	// Version is a regular expression for an object's API version, without the group.
	// +optional
	Version string `json:"version,omitempty"`

	// Kind is a regular expression for an object's kind.
	// +optional
	Kind string `json:"kind,omitempty"`

	// Namespace is a regular expression for an object's namespace.
	// +optional
	Namespace string `json:"namespace,omitempty"`

	// Name is a regular expression for an object's name.
	// +optional
	Name string `json:"name,omitempty"`

	// LabelSelector selects objects by their labels, in the syntax of kubectl's --selector.
	// +optional
	LabelSelector string `json:"labelSelector,omitempty"`

	// AnnotationSelector selects objects by their annotations, in the same syntax as labelSelector.
	// +optional
	AnnotationSelector string `json:"annotationSelector,omitempty"`
}
