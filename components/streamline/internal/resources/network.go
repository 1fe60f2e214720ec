package resources

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	"k8s.io/utils/ptr"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/names"
	"kingpost.io/kingpost/pkg/netpolicy"
	"kingpost.io/kingpost/pkg/workload"
)

// ExtraPorts are the ports that an engine has beside those for clients.
type ExtraPorts struct {
	// Published go in the headless Service.
	Published []corev1.ServicePort
	// Reported go in the NetworkPolicy and in Result.Ports.
	Reported netpolicy.Ports
	// PeerRules go only in the NetworkPolicy.
	PeerRules []networkingv1.NetworkPolicyIngressRule
}

// ClientPorts returns a broker's ports for clients. The main port comes first.
func (in Inputs) ClientPorts() []corev1.ContainerPort {
	ports := []corev1.ContainerPort{TCPPort("kafka", names.Port(in.Cluster))}
	if in.Policy.CertificatePort != 0 {
		ports = append(ports, TCPPort("certificate", in.Policy.CertificatePort))
	}
	return ports
}

// TCPPort returns a container's port.
func TCPPort(name string, number int32) corev1.ContainerPort {
	return corev1.ContainerPort{Name: name, ContainerPort: number, Protocol: corev1.ProtocolTCP}
}

// AddNetwork adds the Services and the NetworkPolicy. It has to be the first step: a SemanticRouter also starts with
// the Service of its name, so whichever of two resources with one name gets that Service gets the other objects too.
func (b *Builder) AddNetwork(extra ExtraPorts) error {
	c, forClients := b.Cluster, b.ClientPorts()
	extra = b.withListeners(extra)
	b.Add(&corev1.Service{
		ObjectMeta: b.Metadata(c.Name),
		Spec:       corev1.ServiceSpec{Selector: names.Selector(c), Ports: workload.ServicePorts(forClients...)},
	})

	needsLogin := b.Policy.RequiresCredentials() && !b.HasOpenBroker
	for _, port := range forClients {
		b.result.Ports = append(b.result.Ports, netpolicy.Port{
			Name: port.Name, Number: port.ContainerPort, From: clientPeers(c, needsLogin), RequiresLogin: needsLogin,
		})
	}
	b.result.Ports = append(b.result.Ports, extra.Reported...)
	if HasNetworkPolicy(c) {
		rules := slices.Concat(extra.PeerRules, b.result.Ports.Rules(netpolicy.Controllers(b.Config.Namespace)))
		b.Add(netpolicy.Policy(b.Metadata(c.Name), names.Selector(c), rules...))
	}

	b.Add(&corev1.Service{ObjectMeta: b.Metadata(names.Headless(c)), Spec: corev1.ServiceSpec{
		ClusterIP:                corev1.ClusterIPNone,
		PublishNotReadyAddresses: true,
		Selector:                 names.Selector(c),
		Ports:                    append(workload.ServicePorts(forClients...), extra.Published...),
	}})
	return netpolicy.Check("spec.networkPolicy.from", c.Spec.NetworkPolicy.From)
}

// HasNetworkPolicy reports whether a cluster asks for a NetworkPolicy.
func HasNetworkPolicy(c *streamlinev1.StreamlineCluster) bool {
	return ptr.Deref(c.Spec.NetworkPolicy.Enabled, true)
}

// clientPeers returns who may reach the ports for clients. An empty list lets everybody in.
func clientPeers(c *streamlinev1.StreamlineCluster, needsLogin bool) netpolicy.Peers {
	if from := c.Spec.NetworkPolicy.From; len(from) > 0 || needsLogin {
		return from
	}
	return netpolicy.OwnNamespace()
}
