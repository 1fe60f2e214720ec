package v1alpha1

import "kingpost.io/kingpost/apis/common"

// Components holds one block for each component.
type Components struct {
	// Router runs the vLLM Semantic Router operator, which serves SemanticRouter resources.
	// +optional
	Router *ComponentSettings `json:"router,omitempty"`

	// TraefikOfficer turns Traefik's access log into Prometheus metrics, as UrlPerformance resources ask.
	// +optional
	TraefikOfficer *TraefikOfficerSettings `json:"traefikOfficer,omitempty"`

	// Streamline runs the Streamline operator, which serves StreamlineCluster resources.
	// +optional
	Streamline *ComponentSettings `json:"streamline,omitempty"`
}

// ManagementState says what Kingpost does with a component.
// +kubebuilder:validation:Enum=Managed;Unmanaged;Removed
type ManagementState string

// The management states.
const (
	Managed   ManagementState = "Managed"
	Unmanaged ManagementState = "Unmanaged"
	Removed   ManagementState = "Removed"
)

// ComponentSettings are the settings that every component has. They apply to its controller, not to the workloads
// that the controller runs for users.
type ComponentSettings struct {
	// ManagementState is Managed (installed and repaired), Unmanaged (left as it is, and only observed) or Removed
	// (the controller goes; its CRDs, users' resources and their workloads stay).
	ManagementState ManagementState `json:"managementState"`

	// Replicas is the number of controller pods. One leads and the others stand by. Default: 1.
	// +kubebuilder:validation:Minimum=0
	// +optional
	Replicas *int32 `json:"replicas,omitempty"`

	// Resources sizes the controller's container.
	// +optional
	Resources common.Resources `json:"resources,omitzero"`

	// LogLevel is the controller's log level. Default: info.
	// +kubebuilder:validation:Enum=debug;info;warn;error
	// +optional
	LogLevel string `json:"logLevel,omitempty"`

	// Scheduling overrides the Platform's, field by field.
	// +optional
	Scheduling Scheduling `json:"scheduling,omitzero"`

	// Patches are kustomize patches on the component's objects, applied in order and after all other settings. What
	// they patch may change in any release.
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

	// Target selects the objects. A strategic merge patch that names its object needs none.
	// +optional
	Target *PatchTarget `json:"target,omitempty"`
}

// PatchTarget selects the objects that match all of its fields. The first five are regular expressions.
type PatchTarget struct {
	// +optional
	Group string `json:"group,omitempty"`
	// +optional
	Version string `json:"version,omitempty"`
	// +optional
	Kind string `json:"kind,omitempty"`
	// +optional
	Namespace string `json:"namespace,omitempty"`
	// +optional
	Name string `json:"name,omitempty"`
	// +optional
	LabelSelector string `json:"labelSelector,omitempty"`
	// +optional
	AnnotationSelector string `json:"annotationSelector,omitempty"`
}

// TraefikOfficerSettings adds the officer's own to the common settings.
type TraefikOfficerSettings struct {
	ComponentSettings `json:",inline"`

	// Window is the time that the ranking, averages, maxima and error rates cover, such as 90s or 1h. Default: 5m.
	// +kubebuilder:validation:MaxLength=16
	// +kubebuilder:validation:Pattern=`^([1-9][0-9]{0,3}h([0-9]{1,2}m)?([0-9]{1,2}s)?|[1-9][0-9]{0,4}m([0-9]{1,2}s)?|[1-9][0-9]{0,5}s)$`
	// +optional
	Window string `json:"window,omitempty"`

	// CrossNamespaceFrom lists the namespaces whose UrlPerformances may have a target in any other.
	// +kubebuilder:validation:items:MaxLength=63
	// +kubebuilder:validation:items:Pattern=`^[a-z0-9]([-a-z0-9]*[a-z0-9])?$`
	// +listType=set
	// +optional
	CrossNamespaceFrom []string `json:"crossNamespaceFrom,omitempty"`

	// Sources says where Traefik's access logs are. Default: Traefik's pods in the namespace traefik.
	// +listType=map
	// +listMapKey=name
	// +kubebuilder:validation:MaxItems=32
	// +optional
	Sources []LogSource `json:"sources,omitempty"`
}

// LogSource is one place to read access logs from.
// +kubebuilder:validation:XValidation:rule="has(self.pods) != has(self.file)",message="give either pods or file"
type LogSource struct {
	// Name identifies the source in status messages and metrics.
	// +kubebuilder:validation:MaxLength=63
	// +kubebuilder:validation:Pattern=`^[a-z0-9]([-a-z0-9]*[a-z0-9])?$`
	Name string `json:"name"`

	// Pods reads the logs of running pods.
	// +optional
	Pods *PodLogSource `json:"pods,omitempty"`

	// File follows a file on a volume, which spares the API server and suits a busy site.
	// +optional
	File *FileLogSource `json:"file,omitempty"`
}

// FileLogSource is a file that Traefik writes.
type FileLogSource struct {
	// ClaimName names a claim in Kingpost's namespace. The officer mounts it, to read only.
	// +kubebuilder:validation:MaxLength=253
	// +kubebuilder:validation:Pattern=`^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$`
	ClaimName string `json:"claimName"`

	// Path is the file's, from the top of the volume.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=1024
	Path string `json:"path"`
}

// PodLogSource selects Traefik's pods.
type PodLogSource struct {
	// Namespace holds the pods. The officer is given the right to read every pod's log there.
	// +kubebuilder:validation:MaxLength=63
	// +kubebuilder:validation:Pattern=`^[a-z0-9]([-a-z0-9]*[a-z0-9])?$`
	Namespace string `json:"namespace"`

	// Selector is a label selector, as kubectl takes it. Default: app.kubernetes.io/name=traefik.
	// +kubebuilder:validation:MaxLength=1024
	// +optional
	Selector string `json:"selector,omitempty"`

	// Container names Traefik's container. Default: the first whose name holds "traefik", else the pod's first.
	// +kubebuilder:validation:MaxLength=63
	// +kubebuilder:validation:Pattern=`^([a-z0-9]([-a-z0-9]*[a-z0-9])?)?$`
	// +optional
	Container string `json:"container,omitempty"`
}
