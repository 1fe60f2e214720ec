package v1alpha1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"kingpost.io/kingpost/apis/common"
	routerv1 "kingpost.io/kingpost/apis/router/v1alpha1"
)

// Each block in this file asks for a shared service: one ordinary resource of a component, which all teams use.

// The names of the shared services' resources.
const (
	// ServicesNamespace is where the shared cluster and the shared router run, unless their blocks name a namespace.
	ServicesNamespace = "kingpost-services"
	// SharedClusterName is the name of the StreamlineCluster for sharedCluster.
	SharedClusterName = "shared-kafka"
	// SharedRouterName is the name of the SemanticRouter for sharedRouter.
	SharedRouterName = "shared-router"
	// SharedRouterAdmin is the name of the client that the shared router always has.
	SharedRouterAdmin = "admin"
	// SharedMetricsName is the name of the UrlPerformance for measure. That resource is in Kingpost's own namespace.
	SharedMetricsName = "shared-metrics"
)

// StreamlineSettings holds the settings that every component has, and the settings of Streamline alone.
type StreamlineSettings struct {
	ComponentSettings `json:",inline"`

	// SharedCluster runs one Kafka cluster for all teams, with TLS and logins. Taking the block out leaves the cluster
	// running with its data.
	// +optional
	SharedCluster *SharedCluster `json:"sharedCluster,omitempty"`
}

// SharedCluster describes the StreamlineCluster shared-kafka. The component's patches reach its other fields.
type SharedCluster struct {
	// TenantSelector selects, by their labels, the namespaces that may have topics and users on the cluster. The empty
	// selector {} matches every namespace.
	TenantSelector metav1.LabelSelector `json:"tenantSelector"`

	// Namespace is the namespace of the cluster. It has to exist, and cannot be Kingpost's own. Default:
	// kingpost-services, which Kingpost creates.
	// +optional
	Namespace Namespace `json:"namespace,omitempty"`

	// Replicas is the number of brokers. Default: 3.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=100
	// +optional
	Replicas *int32 `json:"replicas,omitempty"`

	// Storage configures each broker's volume.
	// +optional
	Storage SharedStorage `json:"storage,omitzero"`

	// Resources sets the CPU and memory of each broker. Default: requests of 250m of CPU and 1Gi of memory.
	// +optional
	Resources common.Resources `json:"resources,omitzero"`
}

// SharedStorage configures the volume of each broker of the shared cluster.
type SharedStorage struct {
	// Size is the size of each volume. It can grow if the storage class allows that, and cannot shrink. Default: 10Gi,
	// or the size that the volumes already have.
	// +optional
	Size common.Size `json:"size,omitempty"`

	// StorageClassName names the volumes' StorageClass, and cannot be changed. Default: the cluster's default class.
	// +kubebuilder:validation:MaxLength=253
	// +optional
	StorageClassName *string `json:"storageClassName,omitempty"`
}

// RouterSettings holds the settings that every component has, and the settings of the router component alone.
type RouterSettings struct {
	ComponentSettings `json:",inline"`

	// SharedRouter runs one address for models, which every namespace can call with a client's key. Taking the block out
	// leaves the router running with its keys.
	// +optional
	SharedRouter *SharedRouter `json:"sharedRouter,omitempty"`
}

// SharedRouter describes the SemanticRouter shared-router. The component's patches reach its other fields.
type SharedRouter struct {
	// Models lists the models that clients can ask for.
	// +kubebuilder:validation:MaxItems=128
	// +listType=map
	// +listMapKey=name
	// +optional
	Models []SharedModel `json:"models,omitempty"`

	// Clients lists who may send requests, each with a key and limits. There is always a client admin with a generated
	// key; list that name to give it limits or a key of your own.
	// +kubebuilder:validation:MaxItems=255
	// +listType=map
	// +listMapKey=name
	// +optional
	Clients []routerv1.Client `json:"clients,omitempty"`

	// RouteRefs names IntelligentRoutes in the router's namespace, whose decisions choose a model for each prompt.
	// +kubebuilder:validation:MaxItems=64
	// +listType=set
	// +optional
	RouteRefs []routerv1.ObjectName `json:"routeRefs,omitempty"`

	// Namespace is the namespace of the router. It has to exist, and cannot be Kingpost's own. Default:
	// kingpost-services, which Kingpost creates.
	// +optional
	Namespace Namespace `json:"namespace,omitempty"`
}

// SharedModel is one model of the shared router.
type SharedModel struct {
	// Name is the name by which clients ask for the model.
	Name routerv1.ModelName `json:"name"`

	// URL is the base URL of the model's server, as an OpenAI client would be given it, such as
	// http://general.models.svc:8000/v1.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=2048
	URL string `json:"url"`

	// ProviderModel is the name under which the server serves the model. Default: the same as name.
	// +optional
	ProviderModel routerv1.ModelName `json:"providerModel,omitempty"`

	// APIKeySecretRef names the entry of a Secret, in the router's namespace, that holds the server's API key.
	// +optional
	APIKeySecretRef *routerv1.RequiredSecretKey `json:"apiKeySecretRef,omitempty"`
}

// Measure describes the UrlPerformance shared-metrics. The component's patches reach its other fields.
type Measure struct {
	// NamespaceSelector selects, by their labels, the namespaces whose routes are measured. The empty selector {}
	// matches every namespace.
	NamespaceSelector metav1.LabelSelector `json:"namespaceSelector"`
}

// Namespace is the name of a namespace.
// +kubebuilder:validation:MaxLength=63
// +kubebuilder:validation:Pattern=`^[a-z0-9]([-a-z0-9]*[a-z0-9])?$`
type Namespace string

// SharedService says where a component's shared service is, and how clients reach it.
type SharedService struct {
	// Kind is the kind of the service's resource.
	Kind string `json:"kind"`

	// Namespace is the namespace of that resource.
	Namespace string `json:"namespace"`

	// Name is the name of that resource.
	Name string `json:"name"`

	// Address is where clients connect from inside the cluster: Kafka's bootstrap servers, the base URL for OpenAI
	// clients, or the URL of the metrics.
	// +optional
	Address string `json:"address,omitempty"`

	// KeySecret names the Secret, in the same namespace, with the key of the shared router's client admin.
	// +optional
	KeySecret string `json:"keySecret,omitempty"`

	// LeftRunning is true if the Platform no longer asks for the service. The resource then stays as it is.
	// +optional
	LeftRunning bool `json:"leftRunning,omitempty"`
}

// Describe returns the kind and the name of the service's resource, as messages show them.
func (s SharedService) Describe() string { return s.Kind + " " + s.Namespace + "/" + s.Name }
