package v1alpha1

import (
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
)

// Service configures the type and the ports of the router's Service.
// +kubebuilder:validation:XValidation:rule="[[has(self.http) && has(self.http.port) ? self.http.port : 8801, has(self.grpc) && has(self.grpc.port) ? self.grpc.port : 50051, has(self.metrics) && has(self.metrics.port) ? self.metrics.port : 9190, has(self.api) && has(self.api.port) ? self.api.port : (has(self.api) ? 8080 : 0), 8443, 9191]].all(ports, ports.all(p, ports.exists_one(q, q == p)))",message="each port must differ from the others, and from 8443 and 9191"
// +kubebuilder:validation:XValidation:rule="[[has(self.http) && has(self.http.targetPort) ? self.http.targetPort : 8801, has(self.grpc) && has(self.grpc.targetPort) ? self.grpc.targetPort : 50051, has(self.metrics) && has(self.metrics.targetPort) ? self.metrics.targetPort : 9190, has(self.api) && has(self.api.targetPort) ? self.api.targetPort : (has(self.api) ? 8080 : 0), 8443, 8899, 9191, 19000]].all(ports, ports.all(p, ports.exists_one(q, q == p)))",message="each targetPort must differ from the others, and from 8443, 8899, 9191 and 19000, which the sidecars use"
type Service struct {
	// Type is the Service's type. NodePort and LoadBalancer expose all of the ports outside the cluster. Default:
	// ClusterIP.
	// +kubebuilder:validation:Enum=ClusterIP;NodePort;LoadBalancer
	// +optional
	Type corev1.ServiceType `json:"type,omitempty"`

	// HTTP is the port on which the router receives prompts. Default: 8801.
	// +optional
	HTTP Port `json:"http,omitzero"`

	// GRPC is the router's own port, which an Envoy of your own can call as an external processor. With clients or a
	// cache, the NetworkPolicy closes the port unless this block sets a number. Default: 50051.
	// +optional
	GRPC Port `json:"grpc,omitzero"`

	// API is the port of the router's management and classification API, which has no authentication. The API is off
	// unless this block is given. Default: 8080.
	// +optional
	API *Port `json:"api,omitempty"`

	// Metrics is the port that serves the router's Prometheus metrics. Default: 9190.
	// +optional
	Metrics MetricsPort `json:"metrics,omitzero"`
}

// Port configures one port of the Service.
type Port struct {
	// Port is the port's number on the Service.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=65535
	// +optional
	Port int32 `json:"port,omitempty"`

	// TargetPort is the number of the port on which the pods listen. It does not follow a change to port.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=65535
	// +optional
	TargetPort int32 `json:"targetPort,omitempty"`

	// Protocol is the port's protocol, which can only be TCP.
	// +kubebuilder:validation:Enum=TCP
	// +optional
	Protocol corev1.Protocol `json:"protocol,omitempty"`
}

// MetricsPort is a Port that can be switched off.
type MetricsPort struct {
	Port `json:",inline"`

	// Enabled switches the metrics of all three containers, and the ServiceMonitor, on or off. Default: true.
	// +optional
	Enabled *bool `json:"enabled,omitempty"`
}

// NetworkPolicy configures the router's NetworkPolicy, which also closes every port of the pods that the Service does
// not publish.
// +kubebuilder:validation:XValidation:rule="!has(self.enabled) || self.enabled || !has(self.from)",message="from has no effect while enabled is false"
type NetworkPolicy struct {
	// Enabled creates the NetworkPolicy. Default: true.
	// +optional
	Enabled *bool `json:"enabled,omitempty"`

	// From lists who may connect to the ports other than those for metrics. If it is unset, the router's own namespace
	// may connect, and anyone may connect to a port that an Ingress, a Route, a Gateway or the Service's type exposes.
	// Exposing the gRPC port does not open that port to other namespaces.
	// +kubebuilder:validation:MinItems=1
	// +listType=atomic
	// +optional
	From []networkingv1.NetworkPolicyPeer `json:"from,omitempty"`
}

// Ingress exposes the router through an Ingress controller.
// +kubebuilder:validation:XValidation:rule="!has(self.enabled) || !self.enabled || has(self.hosts) && size(self.hosts) > 0",message="hosts must list a host while enabled is true"
type Ingress struct {
	// Enabled creates the Ingress. Default: false.
	// +optional
	Enabled bool `json:"enabled,omitempty"`

	// ClassName is the IngressClass of the Ingress. Default: the cluster's default class.
	// +optional
	ClassName string `json:"className,omitempty"`

	// Annotations are added to the Ingress.
	// +optional
	Annotations map[string]string `json:"annotations,omitempty"`

	// Hosts lists the host names and the paths that the Ingress serves.
	// +listType=atomic
	// +optional
	Hosts []IngressHost `json:"hosts,omitempty"`

	// TLS lists the certificates that the Ingress serves.
	// +listType=atomic
	// +optional
	TLS []IngressTLS `json:"tls,omitempty"`
}

// IngressHost is one rule of the Ingress.
type IngressHost struct {
	// Host is the host name that the rule matches. Default: any host.
	// +optional
	Host Hostname `json:"host,omitempty"`

	// Paths lists the URL paths that the rule leads to the router.
	// +kubebuilder:validation:MinItems=1
	// +listType=atomic
	Paths []IngressPath `json:"paths"`
}

// IngressPath is one path in a rule of the Ingress.
type IngressPath struct {
	// Path is the URL path to match. Default: /.
	// +kubebuilder:validation:Pattern=`^/`
	// +optional
	Path string `json:"path,omitempty"`

	// PathType says how the path is matched. Default: Prefix.
	// +kubebuilder:validation:Enum=Prefix;Exact;ImplementationSpecific
	// +optional
	PathType *networkingv1.PathType `json:"pathType,omitempty"`

	// ServicePort is the port of the router's Service that the path leads to. Default: the port that receives prompts.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=65535
	// +optional
	ServicePort int32 `json:"servicePort,omitempty"`
}

// IngressTLS is one certificate of the Ingress.
type IngressTLS struct {
	// SecretName names the TLS Secret that holds the certificate and its key.
	// +optional
	SecretName string `json:"secretName,omitempty"`

	// Hosts lists the host names for which the certificate is served.
	// +listType=atomic
	// +optional
	Hosts []Hostname `json:"hosts,omitempty"`
}

// Gateway attaches the router to a Gateway with an HTTPRoute. The HTTPRoute leads to the port for prompts.
// +kubebuilder:validation:XValidation:rule="has(self.existingRef) || !has(self.hostnames)",message="hostnames needs existingRef"
type Gateway struct {
	// ExistingRef names the Gateway. Setting it creates the HTTPRoute.
	// +optional
	ExistingRef *GatewayReference `json:"existingRef,omitempty"`

	// Hostnames lists the host names that the HTTPRoute matches. Default: all of the Gateway's host names.
	// +kubebuilder:validation:MaxItems=16
	// +listType=atomic
	// +optional
	Hostnames []Hostname `json:"hostnames,omitempty"`
}

// GatewayReference names a Gateway.
type GatewayReference struct {
	// Name is the Gateway's name.
	Name ObjectName `json:"name"`

	// Namespace is the Gateway's namespace. Default: the router's namespace.
	// +optional
	Namespace Label `json:"namespace,omitempty"`

	// SectionName names the listener of the Gateway to attach to. Default: all listeners.
	// +optional
	SectionName ObjectName `json:"sectionName,omitempty"`
}

// OpenShift holds the settings that apply only on OpenShift.
type OpenShift struct {
	// Routes exposes the router through a Route.
	// +optional
	Routes Route `json:"routes,omitzero"`
}

// Route configures the router's OpenShift Route.
type Route struct {
	// Enabled creates the Route. Default: false.
	// +optional
	Enabled bool `json:"enabled,omitempty"`

	// Hostname is the Route's host name. Default: a name that OpenShift generates.
	// +optional
	Hostname ObjectName `json:"hostname,omitempty"`

	// TLS configures how the Route handles TLS.
	// +optional
	TLS RouteTLS `json:"tls,omitzero"`
}

// RouteTLS configures how the Route handles TLS.
// +kubebuilder:validation:XValidation:rule="has(self.secretName) == (has(self.termination) && self.termination == 'passthrough')",message="secretName is needed with passthrough termination, and with no other"
// +kubebuilder:validation:XValidation:rule="!has(self.termination) || self.termination != 'passthrough' || !has(self.insecureEdgeTerminationPolicy) || self.insecureEdgeTerminationPolicy != 'Allow'",message="passthrough termination cannot allow plain HTTP"
type RouteTLS struct {
	// Termination says where TLS ends. With edge, it ends at OpenShift's ingress controller. With reencrypt, that
	// controller connects to the pods over TLS, with a certificate from OpenShift's service CA. With
	// passthrough, TLS ends at the pods, which serve the certificate in secretName. Default: edge.
	// +kubebuilder:validation:Enum=edge;passthrough;reencrypt
	// +optional
	Termination string `json:"termination,omitempty"`

	// InsecureEdgeTerminationPolicy says whether plain HTTP requests are allowed, redirected to HTTPS, or not served.
	// Default: Redirect.
	// +kubebuilder:validation:Enum=Allow;Redirect;None
	// +optional
	InsecureEdgeTerminationPolicy string `json:"insecureEdgeTerminationPolicy,omitempty"`

	// SecretName names the TLS Secret that the pods serve. It is required with passthrough termination, and refused
	// otherwise.
	// +optional
	SecretName ObjectName `json:"secretName,omitempty"`
}
