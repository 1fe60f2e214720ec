package v1alpha1

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"kingpost.io/kingpost/apis/common"
)

// SemanticRouter runs the vLLM Semantic Router.
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:subresource:scale:specpath=.spec.replicas,statuspath=.status.replicas,selectorpath=.status.selector
// +kubebuilder:resource:shortName=sr
// +kubebuilder:validation:XValidation:rule="self.metadata.name.matches('^[a-z]([-a-z0-9]{0,61}[a-z0-9])?$')",message="metadata.name also names a Service: use at most 63 lower-case letters, digits and dashes, and start with a letter"
// +kubebuilder:printcolumn:name="Replicas",type=integer,JSONPath=`.status.replicas`
// +kubebuilder:printcolumn:name="Ready",type=integer,JSONPath=`.status.readyReplicas`
// +kubebuilder:printcolumn:name="Phase",type=string,JSONPath=`.status.phase`
// +kubebuilder:printcolumn:name="Backends",type=string,JSONPath=`.status.conditions[?(@.type=="BackendsReady")].reason`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
// +kubebuilder:printcolumn:name="URL",type=string,JSONPath=`.status.url`,priority=1
// +kubebuilder:printcolumn:name="Message",type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].message`,priority=1
type SemanticRouter struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// +kubebuilder:default={}
	// +optional
	Spec SemanticRouterSpec `json:"spec,omitzero"`

	// +kubebuilder:default={"observedGeneration":-1}
	// +optional
	Status SemanticRouterStatus `json:"status,omitzero"`
}

// SemanticRouterSpec describes the router's backends, configuration and pods.
type SemanticRouterSpec struct {
	// VLLMEndpoints are the model servers that prompts go to.
	// +kubebuilder:validation:MaxItems=128
	// +listType=map
	// +listMapKey=name
	// +optional
	VLLMEndpoints []Endpoint `json:"vllmEndpoints,omitempty"`

	// Config is the router's own configuration. A change rolls the pods.
	// +optional
	Config Config `json:"config,omitzero"`

	// ToolsDB lists the tools that config.tools picks from.
	// +listType=atomic
	// +optional
	ToolsDB []ToolEntry `json:"toolsDb,omitempty"`

	// Replicas is the number of pods, or with autoscaling the number to start from. 0 stops the router, with or without
	// autoscaling.
	// +kubebuilder:validation:Minimum=0
	// +kubebuilder:default=1
	// +optional
	Replicas *int32 `json:"replicas,omitempty"`

	// Autoscaling hands the number of pods to a HorizontalPodAutoscaler.
	// +optional
	Autoscaling Autoscaling `json:"autoscaling,omitzero"`

	// DisruptionBudget limits evictions.
	// +optional
	DisruptionBudget DisruptionBudget `json:"disruptionBudget,omitzero"`

	// Persistence is the volume that holds downloaded models.
	// +optional
	Persistence Persistence `json:"persistence,omitzero"`

	// Service publishes the pods inside the cluster.
	// +optional
	Service Service `json:"service,omitzero"`

	// NetworkPolicy says who may reach the pods.
	// +optional
	NetworkPolicy NetworkPolicy `json:"networkPolicy,omitzero"`

	// Ingress publishes the router through an Ingress.
	// +optional
	Ingress Ingress `json:"ingress,omitzero"`

	// Gateway publishes the router through an HTTPRoute.
	// +optional
	Gateway Gateway `json:"gateway,omitzero"`

	// OpenShift publishes the router through a Route.
	// +optional
	OpenShift OpenShift `json:"openshift,omitzero"`

	// Image is the router's image.
	// +optional
	Image Image `json:"image,omitzero"`

	// ImagePullSecrets names Secrets in this namespace that allow pulling the images.
	// +listType=atomic
	// +optional
	ImagePullSecrets []corev1.LocalObjectReference `json:"imagePullSecrets,omitempty"`

	// Resources sizes the router, and the step that downloads its models. Default: requests of 1 CPU and 3Gi, limits of 2
	// CPU and 7Gi.
	// +optional
	Resources common.Resources `json:"resources,omitzero"`

	// Envoy is the sidecar that takes prompts.
	// +optional
	Envoy Envoy `json:"envoy,omitzero"`

	// Env is the router's environment, such as HF_TOKEN.
	// +listType=atomic
	// +optional
	Env []corev1.EnvVar `json:"env,omitempty"`

	// Args are added to the router's command line.
	// +listType=atomic
	// +optional
	Args []string `json:"args,omitempty"`

	// StartupProbe waits for the router to load its models.
	// +optional
	StartupProbe Probe `json:"startupProbe,omitzero"`

	// ReadinessProbe decides whether a pod gets prompts.
	// +optional
	ReadinessProbe Probe `json:"readinessProbe,omitzero"`

	// LivenessProbe restarts a router that has stopped listening.
	// +optional
	LivenessProbe Probe `json:"livenessProbe,omitzero"`

	// ServiceAccount is the pods' account.
	// +optional
	ServiceAccount ServiceAccount `json:"serviceAccount,omitzero"`

	// SecurityContext is laid over the router container's defaults, which pass Pod Security "restricted".
	// +optional
	SecurityContext *corev1.SecurityContext `json:"securityContext,omitempty"`

	// PodSecurityContext is laid over the pod's defaults: user and group 1000, except on OpenShift.
	// +optional
	PodSecurityContext *corev1.PodSecurityContext `json:"podSecurityContext,omitempty"`

	// PodLabels go on the pods, beside those by which Kingpost selects them.
	// +optional
	PodLabels map[string]string `json:"podLabels,omitempty"`

	// PodAnnotations go on the pods.
	// +optional
	PodAnnotations map[string]string `json:"podAnnotations,omitempty"`

	// NodeSelector limits the pods to nodes with these labels.
	// +optional
	NodeSelector map[string]string `json:"nodeSelector,omitempty"`

	// Tolerations let the pods onto tainted nodes.
	// +listType=atomic
	// +optional
	Tolerations []corev1.Toleration `json:"tolerations,omitempty"`

	// Affinity places the pods.
	// +optional
	Affinity *corev1.Affinity `json:"affinity,omitempty"`

	// TopologySpreadConstraints spread the pods. One with no labelSelector counts this resource's pods.
	// +listType=atomic
	// +optional
	TopologySpreadConstraints []corev1.TopologySpreadConstraint `json:"topologySpreadConstraints,omitempty"`

	// PriorityClassName names the pods' PriorityClass.
	// +optional
	PriorityClassName ObjectName `json:"priorityClassName,omitempty"`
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

	// Selector selects the pods, for the scale subresource.
	// +optional
	Selector string `json:"selector,omitempty"`

	// URL is the base URL for OpenAI clients inside the cluster.
	// +optional
	URL string `json:"url,omitempty"`

	// Endpoints has an entry for each of spec.vllmEndpoints.
	// +listType=atomic
	// +optional
	Endpoints []EndpointStatus `json:"vllmEndpoints,omitempty"`

	// GatewayMode is gateway-integration while there is an HTTPRoute, else standalone.
	// +optional
	GatewayMode string `json:"gatewayMode,omitempty"`

	// OpenShiftFeatures is present while a Route is asked for.
	// +optional
	OpenShiftFeatures *OpenShiftFeatures `json:"openshiftFeatures,omitempty"`

	// Inventory lists the objects that this resource manages.
	// +listType=atomic
	// +optional
	Inventory []common.InventoryEntry `json:"inventory,omitempty"`
}

// OpenShiftFeatures is what was observed of the Route.
type OpenShiftFeatures struct {
	// RoutesEnabled means that the Route exists.
	RoutesEnabled bool `json:"routesEnabled"`

	// RouteHostname is its host.
	// +optional
	RouteHostname string `json:"routeHostname,omitempty"`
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
