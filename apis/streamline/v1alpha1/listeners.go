package v1alpha1

import networkingv1 "k8s.io/api/networking/v1"

// ListenerType says how clients reach a listener.
// +kubebuilder:validation:Enum=Internal;NodePort;LoadBalancer;Route;TLSRoute
type ListenerType string

const (
	// ListenerInternal is for clients in the Kubernetes cluster.
	ListenerInternal ListenerType = "Internal"
	// ListenerNodePort gives each broker a port on every node.
	ListenerNodePort ListenerType = "NodePort"
	// ListenerLoadBalancer gives each broker a load balancer.
	ListenerLoadBalancer ListenerType = "LoadBalancer"
	// ListenerRoute gives each broker an OpenShift Route.
	ListenerRoute ListenerType = "Route"
	// ListenerTLSRoute gives each broker a TLSRoute on a Gateway.
	ListenerTLSRoute ListenerType = "TLSRoute"
)

// ListenerAuthentication says how the clients of a listener log in.
// +kubebuilder:validation:Enum=Password;Certificate;None
type ListenerAuthentication string

const (
	// AuthenticationPassword takes the users of SCRAM, and with TLS also the users of PLAIN.
	AuthenticationPassword ListenerAuthentication = "Password"
	// AuthenticationCertificate takes the users of tlsClientAuth.
	AuthenticationCertificate ListenerAuthentication = "Certificate"
	// AuthenticationNone lets every client do everything.
	AuthenticationNone ListenerAuthentication = "None"
)

// BrokerPlaceholder stands for a broker's number, or for "bootstrap", in a listener's host and annotations.
const BrokerPlaceholder = "{broker}"

// ConditionListenersReady is True once every broker has each entry of spec.listeners, and all their Services, load
// balancers and routes are in place. It is absent from a cluster with no such entry.
const ConditionListenersReady = "ListenersReady"

// The reasons of the condition ListenersReady, beside ReasonAwaitingRestart and the reasons of a refused object.
const (
	// ReasonListening means that every broker has the listeners, and that their objects are in place.
	ReasonListening = "Listening"
	// ReasonAwaitingAddress means that a Service of the type LoadBalancer has not been given an address yet.
	ReasonAwaitingAddress = "AwaitingAddress"
	// ReasonNotAccepted means that a Route or a TLSRoute has been neither accepted nor refused yet.
	ReasonNotAccepted = "NotAccepted"
	// ReasonRouteRefused means that OpenShift has refused a Route, or that the Gateway has refused a TLSRoute.
	ReasonRouteRefused = "RouteRefused"
)

// Listener is a further way in to a Kafka cluster. Adding or removing a listener restarts the brokers one at a time.
// +kubebuilder:validation:XValidation:rule="self.type == 'Internal' || (!has(self.tls) || self.tls) && (!has(self.authentication) || self.authentication != 'None')",message="a listener that leaves the cluster needs tls, and the authentication Password or Certificate"
// +kubebuilder:validation:XValidation:rule="!has(self.tls) || self.tls || !has(self.secretName) && (!has(self.authentication) || self.authentication != 'Certificate')",message="secretName and the authentication Certificate need tls"
// +kubebuilder:validation:XValidation:rule="has(self.host) == (self.type != 'Internal')",message="host is needed for every type but Internal, whose host names Kubernetes gives"
// +kubebuilder:validation:XValidation:rule="!has(self.host) || self.type == 'NodePort' || self.host.contains('{broker}')",message="host needs {broker} in its first label, as in {broker}.kafka.example.com, since each broker needs an address of its own"
// +kubebuilder:validation:XValidation:rule="self.type != 'NodePort' || has(self.port) && self.port <= 65435",message="the type NodePort needs port, a node port for bootstrap; broker N gets port+1+N"
// +kubebuilder:validation:XValidation:rule="self.type != 'Internal' || !has(self.port) || self.port >= 1024",message="the port of the type Internal has to be at least 1024, since the brokers do not run as root"
// +kubebuilder:validation:XValidation:rule="has(self.gateway) == (self.type == 'TLSRoute')",message="gateway is needed for the type TLSRoute, and has no effect on any other"
// +kubebuilder:validation:XValidation:rule="!has(self.sourceRanges) || self.type == 'LoadBalancer'",message="sourceRanges needs the type LoadBalancer"
// +kubebuilder:validation:XValidation:rule="self.type == oldSelf.type && (has(self.host) ? has(oldSelf.host) && self.host == oldSelf.host : !has(oldSelf.host)) && (has(self.port) ? has(oldSelf.port) && self.port == oldSelf.port : !has(oldSelf.port))",message="type, host and port cannot be changed, since that would cut the clients off; add a listener of another name, move the clients, and then remove this one"
// +kubebuilder:validation:XValidation:rule="(!has(self.tls) || self.tls) == (!has(oldSelf.tls) || oldSelf.tls) && (has(self.authentication) ? self.authentication : 'Password') == (has(oldSelf.authentication) ? oldSelf.authentication : 'Password')",message="tls and authentication cannot be changed, since that would cut the clients off; add a listener of another name, move the clients, and then remove this one"
type Listener struct {
	// Name is a part of the names of the listener's objects, and starts its keys in each connection Secret.
	// +kubebuilder:validation:MaxLength=20
	// +kubebuilder:validation:Pattern=`^[a-z]([-a-z0-9]*[a-z0-9])?$`
	Name string `json:"name"`

	// Type is Internal, NodePort, LoadBalancer, Route or TLSRoute. It cannot be changed.
	Type ListenerType `json:"type"`

	// Host is the DNS name to which clients connect, such as "{broker}.kafka.example.com". In its first label, {broker}
	// stands for a broker's number, or for "bootstrap". The type NodePort needs no {broker}, and Internal takes no host.
	// It cannot be changed.
	// +kubebuilder:validation:MaxLength=252
	// +kubebuilder:validation:XValidation:rule="self.matches('^(([a-z0-9][-a-z0-9]*)?[{]broker[}]([-a-z0-9]*[a-z0-9])?[.])?([a-z0-9]([-a-z0-9]*[a-z0-9])?[.])+[a-z]([-a-z0-9]*[a-z0-9])?$')",message="has to be a DNS name in lower case, and not an IP address; {broker} can be only in the first label, with at least two labels after it"
	// +kubebuilder:validation:XValidation:rule="!self.matches('[^.]{64}') && !(self.contains('{broker}') && self.matches('^[^.]{63}'))",message="a label can have at most 63 characters, with bootstrap in place of {broker}"
	// +optional
	Host string `json:"host,omitempty"`

	// Port is the port to which clients connect. For the type NodePort, it is the node port for bootstrap, and broker N
	// has the node port port+1+N. It cannot be changed. Default: 443 for Route and TLSRoute, and 9094 for Internal and
	// LoadBalancer.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=65535
	// +optional
	Port int32 `json:"port,omitempty"`

	// TLS encrypts the listener, whatever spec.tls.enabled says. Only the type Internal can do without it. It cannot be
	// changed. Default: true.
	// +optional
	TLS *bool `json:"tls,omitempty"`

	// Authentication is Password, Certificate or None, whatever spec.authentication says. Password and Certificate
	// enforce each user's ACLs and quotas. None is only for the type Internal, on a cluster whose main listener has no
	// logins either. It cannot be changed. Default: Password.
	// +optional
	Authentication ListenerAuthentication `json:"authentication,omitempty"`

	// SecretName names a Secret with the listener's certificate: tls.crt, tls.key and optionally ca.crt. By default,
	// Kingpost issues and renews a certificate from the cluster's own certificate authority.
	// +optional
	SecretName Name `json:"secretName,omitempty"`

	// Gateway names the Gateway of the type TLSRoute. That Gateway needs a TLS listener in the mode Passthrough.
	// +optional
	Gateway *ListenerGateway `json:"gateway,omitempty"`

	// Annotations are added to the listener's routes, or to its Services if it has no routes. In a value, {broker} stands
	// for a broker's number, or for "bootstrap".
	// +kubebuilder:validation:MaxProperties=32
	// +optional
	Annotations map[string]string `json:"annotations,omitempty"`

	// SourceRanges lists the address ranges that the load balancers admit, such as 192.0.2.0/24. Default: any address.
	// +kubebuilder:validation:MaxItems=64
	// +kubebuilder:validation:items:MaxLength=43
	// +listType=set
	// +optional
	SourceRanges []string `json:"sourceRanges,omitempty"`

	// From lists the peers that the NetworkPolicy lets reach this listener. Default: spec.networkPolicy.from. With
	// neither, a listener that asks for a login or a certificate admits anyone, and any other admits only the cluster's
	// own namespace.
	// +kubebuilder:validation:MinItems=1
	// +kubebuilder:validation:MaxItems=64
	// +listType=atomic
	// +optional
	From []networkingv1.NetworkPolicyPeer `json:"from,omitempty"`
}

// ListenerGateway names a Gateway of the Gateway API.
type ListenerGateway struct {
	// Name is the Gateway's name.
	Name Name `json:"name"`

	// Namespace is the Gateway's namespace. Default: the cluster's namespace.
	// +optional
	Namespace Namespace `json:"namespace,omitempty"`

	// SectionName names one of the Gateway's listeners. Default: each of them that admits the routes.
	// +optional
	SectionName Name `json:"sectionName,omitempty"`
}

// ListenerStatus describes a listener.
type ListenerStatus struct {
	// Name is the listener's name.
	Name string `json:"name"`

	// Ready is true once every broker has the listener, and its Services, load balancers and routes are in place. Kingpost
	// does not check DNS.
	Ready bool `json:"ready"`

	// Message says why the listener is not ready.
	// +optional
	Message string `json:"message,omitempty"`

	// BootstrapServers is the address for a client's bootstrap.servers setting. It is set once every broker has the
	// listener.
	// +optional
	BootstrapServers string `json:"bootstrapServers,omitempty"`

	// Certificate identifies the TLS certificate that the brokers present on this listener.
	// +optional
	Certificate *Certificate `json:"certificate,omitempty"`

	// DNS lists the records that clients outside the cluster need.
	// +listType=atomic
	// +optional
	DNS []DNSRecord `json:"dns,omitempty"`
}

// DNSRecord says where a host name has to point.
type DNSRecord struct {
	// Host is the host name.
	Host string `json:"host"`

	// Targets lists the addresses of the load balancer, the Gateway or OpenShift's router, once they are known. It stays
	// empty for the type NodePort, whose host can point to any nodes.
	// +listType=atomic
	// +optional
	Targets []string `json:"targets,omitempty"`
}
