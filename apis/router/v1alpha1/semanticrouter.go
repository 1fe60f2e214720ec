package v1alpha1

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"kingpost.io/kingpost/apis/common"
)

// SemanticRouter runs the vLLM Semantic Router, which gives OpenAI clients one address and chooses a model for each
// prompt.
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:subresource:scale:specpath=.spec.replicas,statuspath=.status.replicas,selectorpath=.status.selector
// +kubebuilder:resource:shortName=sr,categories=kingpost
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

	// Spec describes the router's model servers, its routing rules and its pods.
	// +kubebuilder:default={}
	// +optional
	Spec SemanticRouterSpec `json:"spec,omitzero"`

	// Status is what Kingpost last observed of the router.
	// +kubebuilder:default={"observedGeneration":-1}
	// +optional
	Status SemanticRouterStatus `json:"status,omitzero"`
}

// SemanticRouterSpec describes the router's model servers, its routing rules and its pods.
type SemanticRouterSpec struct {
	// VLLMEndpoints lists the model servers that prompts can be sent to. Any server that speaks the OpenAI API will do.
	// +kubebuilder:validation:MaxItems=128
	// +listType=map
	// +listMapKey=name
	// +optional
	VLLMEndpoints []Endpoint `json:"vllmEndpoints,omitempty"`

	// Fallbacks lists the models that answer in place of a model whose endpoints all fail.
	// +kubebuilder:validation:MaxItems=128
	// +listType=map
	// +listMapKey=model
	// +optional
	Fallbacks []Fallback `json:"fallbacks,omitempty"`

	// Clients lists who may send requests. If there is any client, every request needs a client's key.
	// +kubebuilder:validation:MaxItems=256
	// +listType=map
	// +listMapKey=name
	// +optional
	Clients []Client `json:"clients,omitempty"`

	// LimitStore makes all pods share the counts for the clients' limits. Without it, each pod counts by itself, and
	// starts again from zero when it is replaced.
	// +optional
	LimitStore *LimitStore `json:"limitStore,omitempty"`

	// PoolRef names an IntelligentPool in this namespace, which describes the models and names the default one.
	// +optional
	PoolRef ObjectName `json:"poolRef,omitempty"`

	// RouteRefs names IntelligentRoutes in this namespace, whose signals and decisions are added to those in config.
	// +kubebuilder:validation:MaxItems=64
	// +listType=set
	// +optional
	RouteRefs []ObjectName `json:"routeRefs,omitempty"`

	// Config is the router's own configuration, such as its routing rules and its cache. A change to it rolls the pods.
	// +optional
	Config Config `json:"config,omitzero"`

	// ToolsDB lists the tools that the router may add to a request. It takes effect through config.tools.
	// +listType=atomic
	// +optional
	ToolsDB []ToolEntry `json:"toolsDb,omitempty"`

	// Replicas is the number of pods. With autoscaling, it is the number to start from. 0 stops the router, with or
	// without autoscaling.
	// +kubebuilder:validation:Minimum=0
	// +kubebuilder:default=1
	// +optional
	Replicas *int32 `json:"replicas,omitempty"`

	// Autoscaling creates a HorizontalPodAutoscaler, which then sets the number of pods.
	// +optional
	Autoscaling Autoscaling `json:"autoscaling,omitzero"`

	// DisruptionBudget configures the PodDisruptionBudget, which is created if more than one pod may run.
	// +optional
	DisruptionBudget DisruptionBudget `json:"disruptionBudget,omitzero"`

	// Persistence configures the volume that holds the models that the router downloads for itself.
	// +optional
	Persistence Persistence `json:"persistence,omitzero"`

	// Service configures the type and the ports of the router's Service.
	// +optional
	Service Service `json:"service,omitzero"`

	// NetworkPolicy configures the NetworkPolicy that says who may connect to the pods.
	// +optional
	NetworkPolicy NetworkPolicy `json:"networkPolicy,omitzero"`

	// Ingress exposes the router outside the cluster through an Ingress.
	// +optional
	Ingress Ingress `json:"ingress,omitzero"`

	// Gateway exposes the router through an HTTPRoute on an existing Gateway.
	// +optional
	Gateway Gateway `json:"gateway,omitzero"`

	// OpenShift exposes the router through an OpenShift Route.
	// +optional
	OpenShift OpenShift `json:"openshift,omitzero"`

	// Image chooses the router's container image.
	// +optional
	Image Image `json:"image,omitzero"`

	// ImagePullSecrets names Secrets in this namespace that allow pulling the images.
	// +listType=atomic
	// +optional
	ImagePullSecrets []corev1.LocalObjectReference `json:"imagePullSecrets,omitempty"`

	// Resources sets the requests and limits of the router's container, and of the init container that downloads its
	// models. Default: requests of 1 CPU and 3Gi, limits of 2 CPU and 7Gi.
	// +optional
	Resources common.Resources `json:"resources,omitzero"`

	// Processor configures the sidecar that receives requests, checks their keys and limits, and counts their tokens.
	// +optional
	Processor Processor `json:"processor,omitzero"`

	// Envoy configures the Envoy sidecar, which connects to the model servers.
	// +optional
	Envoy Envoy `json:"envoy,omitzero"`

	// Env adds environment variables, such as HF_TOKEN, to the router's container and to the init container that
	// downloads its models.
	// +listType=atomic
	// +optional
	Env []corev1.EnvVar `json:"env,omitempty"`

	// Args are appended to the router's command line. A flag that follows from another field, such as --port, is
	// refused.
	// +listType=atomic
	// +optional
	Args []string `json:"args,omitempty"`

	// StartupProbe configures the probe that waits for the router to load its models.
	// +optional
	StartupProbe Probe `json:"startupProbe,omitzero"`

	// ReadinessProbe configures the probe that decides whether a pod gets prompts.
	// +optional
	ReadinessProbe Probe `json:"readinessProbe,omitzero"`

	// LivenessProbe configures the probe that restarts a router that has stopped listening.
	// +optional
	LivenessProbe Probe `json:"livenessProbe,omitzero"`

	// ServiceAccount configures the ServiceAccount that the pods run as.
	// +optional
	ServiceAccount ServiceAccount `json:"serviceAccount,omitzero"`

	// SecurityContext overrides, field by field, the default security context of the router's container. The defaults
	// meet the Pod Security level "restricted".
	// +optional
	SecurityContext *corev1.SecurityContext `json:"securityContext,omitempty"`

	// PodSecurityContext overrides, field by field, the pod's default security context. By default the pod runs as user
	// and group 1000, except on OpenShift.
	// +optional
	PodSecurityContext *corev1.PodSecurityContext `json:"podSecurityContext,omitempty"`

	// PodLabels are added to the pods, beside the labels by which Kingpost selects the pods.
	// +optional
	PodLabels map[string]string `json:"podLabels,omitempty"`

	// PodAnnotations are added to the pods.
	// +optional
	PodAnnotations map[string]string `json:"podAnnotations,omitempty"`

	// NodeSelector limits the pods to nodes with these labels.
	// +optional
	NodeSelector map[string]string `json:"nodeSelector,omitempty"`

	// Tolerations let the pods run on tainted nodes.
	// +listType=atomic
	// +optional
	Tolerations []corev1.Toleration `json:"tolerations,omitempty"`

	// Affinity sets the pods' scheduling rules for node affinity, pod affinity and pod anti-affinity.
	// +optional
	Affinity *corev1.Affinity `json:"affinity,omitempty"`

	// TopologySpreadConstraints spread the pods over zones or nodes. A constraint with no labelSelector counts this
	// router's pods.
	// +listType=atomic
	// +optional
	TopologySpreadConstraints []corev1.TopologySpreadConstraint `json:"topologySpreadConstraints,omitempty"`

	// PriorityClassName names the pods' PriorityClass.
	// +optional
	PriorityClassName ObjectName `json:"priorityClassName,omitempty"`
}

// Phase sums up a SemanticRouter's status in one word.
type Phase string

// The phases of a SemanticRouter.
const (
	// PhasePending means that the spec is not met, and that no pod is ready.
	PhasePending Phase = "Pending"
	// PhaseProgressing means that the spec is not met, but that some pod is ready.
	PhaseProgressing Phase = "Progressing"
	// PhaseRunning means that the spec is met.
	PhaseRunning Phase = "Running"
)

// SemanticRouterStatus is what Kingpost last observed of the router's objects.
type SemanticRouterStatus struct {
	common.Status `json:",inline"`

	// Phase is Running when the spec is met. Otherwise it is Progressing if some pod is ready, and Pending if no pod
	// is.
	// +optional
	Phase Phase `json:"phase,omitempty"`

	// Replicas is the number of pods that exist.
	// +optional
	Replicas int32 `json:"replicas"`

	// ReadyReplicas is the number of pods that accept connections.
	// +optional
	ReadyReplicas int32 `json:"readyReplicas"`

	// Selector is the label selector of the pods, for the scale subresource.
	// +optional
	Selector string `json:"selector,omitempty"`

	// URL is the base URL for OpenAI clients inside the cluster.
	// +optional
	URL string `json:"url,omitempty"`

	// Endpoints has the address and the state of each entry of spec.vllmEndpoints.
	// +listType=atomic
	// +optional
	Endpoints []EndpointStatus `json:"vllmEndpoints,omitempty"`

	// RuleSources says, for the pool and for each route, which generation the pods have, and why a newer one is refused.
	// +listType=atomic
	// +optional
	RuleSources []RuleSourceStatus `json:"ruleSources,omitempty"`

	// Models lists the embedding models and classifiers that the ready pods have, pinned or not. A model has several
	// entries while the pods have different revisions of it.
	// +listType=atomic
	// +optional
	Models []ModelStatus `json:"models,omitempty"`

	// GatewayMode is gateway-integration while the router has an HTTPRoute, and standalone otherwise.
	// +optional
	GatewayMode string `json:"gatewayMode,omitempty"`

	// OpenShiftFeatures describes the router's Route. It is present while spec.openshift.routes.enabled is true.
	// +optional
	OpenShiftFeatures *OpenShiftFeatures `json:"openshiftFeatures,omitempty"`

	// ImageSettings holds the Platform's mirrors and pull secrets as the pod template has them. They stay in use until it
	// is this resource's turn to restart for new ones.
	// +optional
	ImageSettings *common.ImageSettings `json:"imageSettings,omitempty"`

	// InputsHash is the hash of what the pods get from the spec and from the objects that it names, as last applied. By
	// it, Kingpost tells a change of the router's own from a change of the Platform, which has to wait for its turn.
	// +optional
	InputsHash string `json:"inputsHash,omitempty"`

	// Inventory lists the objects that Kingpost manages for this router.
	// +listType=atomic
	// +optional
	Inventory []common.InventoryEntry `json:"inventory,omitempty"`
}

// OpenShiftFeatures is what Kingpost last observed of the router's Route.
type OpenShiftFeatures struct {
	// RoutesEnabled is true if the Route exists.
	RoutesEnabled bool `json:"routesEnabled"`

	// RouteHostname is the host name of the Route.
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
