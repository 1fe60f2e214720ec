package v1alpha1

import (
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
)

// Service publishes the pods' ports.
// +kubebuilder:validation:XValidation:rule="[[has(self.http) && has(self.http.port) ? self.http.port : 8801, has(self.grpc) && has(self.grpc.port) ? self.grpc.port : 50051, has(self.metrics) && has(self.metrics.port) ? self.metrics.port : 9190, has(self.api) && has(self.api.port) ? self.api.port : (has(self.api) ? 8080 : 0), 8443, 9191]].all(ports, ports.all(p, ports.exists_one(q, q == p)))",message="each port must differ from the others, and from 8443 and 9191"
// +kubebuilder:validation:XValidation:rule="[[has(self.http) && has(self.http.targetPort) ? self.http.targetPort : 8801, has(self.grpc) && has(self.grpc.targetPort) ? self.grpc.targetPort : 50051, has(self.metrics) && has(self.metrics.targetPort) ? self.metrics.targetPort : 9190, has(self.api) && has(self.api.targetPort) ? self.api.targetPort : (has(self.api) ? 8080 : 0), 8443, 8899, 9191, 19000]].all(ports, ports.all(p, ports.exists_one(q, q == p)))",message="each targetPort must differ from the others, and from 8443, 8899, 9191 and 19000, which Envoy uses"
type Service struct {
	// Type defaults to ClusterIP. Any other type puts all of the ports outside the cluster.
	// +kubebuilder:validation:Enum=ClusterIP;NodePort;LoadBalancer
	// +optional
	Type corev1.ServiceType `json:"type,omitempty"`

	// HTTP takes prompts. Default: 8801.
	// +optional
	HTTP Port `json:"http,omitzero"`

	// GRPC is the router's own port, for another Envoy to call as an external processor. Default: 50051.
	// +optional
	GRPC Port `json:"grpc,omitzero"`

	// API is the router's management and classification API, which has no authentication. It is switched off unless this
	// block is given. Default: 8080.
	// +optional
	API *Port `json:"api,omitempty"`

	// Metrics serves the router's metrics. Default: 9190.
	// +optional
	Metrics MetricsPort `json:"metrics,omitzero"`
}

// Port is one port of the Service.
type Port struct {
	// Port is the number on the Service.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=65535
	// +optional
	Port int32 `json:"port,omitempty"`

	// TargetPort is the number on which the pods listen.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=65535
	// +optional
	TargetPort int32 `json:"targetPort,omitempty"`

	// Protocol can only be TCP.
	// +kubebuilder:validation:Enum=TCP
	// +optional
	Protocol corev1.Protocol `json:"protocol,omitempty"`
}

// MetricsPort is a Port that can be switched off.
type MetricsPort struct {
	Port `json:",inline"`

	// Enabled defaults to true. It also decides on Envoy's metrics and on the ServiceMonitor.
	// +optional
	Enabled *bool `json:"enabled,omitempty"`
}

// NetworkPolicy closes every port of the pods that the Service does not publish.
// +kubebuilder:validation:XValidation:rule="!has(self.enabled) || self.enabled || !has(self.from)",message="from has no effect while enabled is false"
type NetworkPolicy struct {
	// Enabled defaults to true.
	// +optional
	Enabled *bool `json:"enabled,omitempty"`

	// From lists who may reach the ports other than the metrics. By default that is the router's own namespace, and anyone
	// for a port that an Ingress, a Route, a gateway or the Service's type exposes. That never opens the gRPC port.
	// +kubebuilder:validation:MinItems=1
	// +listType=atomic
	// +optional
	From []networkingv1.NetworkPolicyPeer `json:"from,omitempty"`
}

// Ingress publishes the router through an Ingress controller.
// +kubebuilder:validation:XValidation:rule="!has(self.enabled) || !self.enabled || has(self.hosts) && size(self.hosts) > 0",message="hosts must list a host while enabled is true"
type Ingress struct {
	// Enabled defaults to false.
	// +optional
	Enabled bool `json:"enabled,omitempty"`

	// ClassName defaults to the cluster's default class.
	// +optional
	ClassName string `json:"className,omitempty"`

	// Annotations go on the Ingress.
	// +optional
	Annotations map[string]string `json:"annotations,omitempty"`

	// Hosts are the Ingress's rules.
	// +listType=atomic
	// +optional
	Hosts []IngressHost `json:"hosts,omitempty"`

	// TLS lists the Ingress's certificates.
	// +listType=atomic
	// +optional
	TLS []IngressTLS `json:"tls,omitempty"`
}

// IngressHost is one rule of an Ingress.
type IngressHost struct {
	// Host defaults to any.
	// +optional
	Host Hostname `json:"host,omitempty"`

	// Paths are those that are published.
	// +kubebuilder:validation:MinItems=1
	// +listType=atomic
	Paths []IngressPath `json:"paths"`
}

// IngressPath is one path of a rule.
type IngressPath struct {
	// Path defaults to /.
	// +kubebuilder:validation:Pattern=`^/`
	// +optional
	Path string `json:"path,omitempty"`

	// PathType defaults to Prefix.
	// +kubebuilder:validation:Enum=Prefix;Exact;ImplementationSpecific
	// +optional
	PathType *networkingv1.PathType `json:"pathType,omitempty"`

	// ServicePort is one of the Service's ports. Default: the one that takes prompts.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=65535
	// +optional
	ServicePort int32 `json:"servicePort,omitempty"`
}

// IngressTLS is one certificate of an Ingress.
type IngressTLS struct {
	// SecretName names the Secret that holds it.
	// +optional
	SecretName string `json:"secretName,omitempty"`

	// Hosts are those that it is for.
	// +listType=atomic
	// +optional
	Hosts []Hostname `json:"hosts,omitempty"`
}

// Gateway attaches the router to a Gateway with an HTTPRoute. The Envoy sidecar stays.
// +kubebuilder:validation:XValidation:rule="has(self.existingRef) || !has(self.hostnames)",message="hostnames needs existingRef"
type Gateway struct {
	// ExistingRef names the Gateway.
	// +optional
	ExistingRef *GatewayReference `json:"existingRef,omitempty"`

	// Hostnames default to all of the Gateway's.
	// +kubebuilder:validation:MaxItems=16
	// +listType=atomic
	// +optional
	Hostnames []Hostname `json:"hostnames,omitempty"`
}

// GatewayReference names a Gateway.
type GatewayReference struct {
	// Name is the Gateway's name.
	Name ObjectName `json:"name"`

	// Namespace defaults to the router's.
	// +optional
	Namespace Label `json:"namespace,omitempty"`

	// SectionName is one of its listeners. Default: all.
	// +optional
	SectionName ObjectName `json:"sectionName,omitempty"`
}

// OpenShift holds what only OpenShift has.
type OpenShift struct {
	// Routes publishes the router through a Route.
	// +optional
	Routes Route `json:"routes,omitzero"`
}

// Route is an OpenShift Route.
type Route struct {
	// Enabled defaults to false.
	// +optional
	Enabled bool `json:"enabled,omitempty"`

	// Hostname defaults to one that OpenShift makes up.
	// +optional
	Hostname ObjectName `json:"hostname,omitempty"`

	// TLS says where TLS ends.
	// +optional
	TLS RouteTLS `json:"tls,omitzero"`
}

// RouteTLS is the TLS of a Route.
// +kubebuilder:validation:XValidation:rule="has(self.secretName) == (has(self.termination) && self.termination == 'passthrough')",message="secretName is needed with passthrough termination, and with no other"
// +kubebuilder:validation:XValidation:rule="!has(self.termination) || self.termination != 'passthrough' || !has(self.insecureEdgeTerminationPolicy) || self.insecureEdgeTerminationPolicy != 'Allow'",message="passthrough termination cannot allow plain HTTP"
type RouteTLS struct {
	// Termination defaults to edge. With reencrypt, Envoy serves a certificate from OpenShift's service authority.
	// +kubebuilder:validation:Enum=edge;passthrough;reencrypt
	// +optional
	Termination string `json:"termination,omitempty"`

	// InsecureEdgeTerminationPolicy says what becomes of plain HTTP. Default: Redirect.
	// +kubebuilder:validation:Enum=Allow;Redirect;None
	// +optional
	InsecureEdgeTerminationPolicy string `json:"insecureEdgeTerminationPolicy,omitempty"`

	// SecretName names the TLS Secret that Envoy serves with passthrough termination.
	// +optional
	SecretName ObjectName `json:"secretName,omitempty"`
}
