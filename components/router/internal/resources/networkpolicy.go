package resources

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"kingpost.io/kingpost/pkg/netpolicy"
)

// addNetworkPolicy records who may reach each port, and adds the NetworkPolicy unless the spec switches it off.
func (b *builder) addNetworkPolicy() error {
	allow := func(p port, from netpolicy.Peers) {
		b.plan.Ports = append(b.plan.Ports, netpolicy.Port{Name: p.name, Number: p.target, From: from})
	}
	for _, p := range b.ports.forClients() {
		allow(p, b.clientPeers(p))
	}
	for _, p := range b.ports.forPrometheus() {
		allow(p, b.metricsPeers(p))
	}

	spec := b.Spec.NetworkPolicy
	if ptr.Deref(spec.Enabled, true) {
		if len(spec.From) == 0 && b.isInIngress(*b.ports.grpc) {
			b.noteIdle("spec.ingress: the gRPC port admits only this namespace; " +
				"name the Ingress controller in spec.networkPolicy.from")
		}
		rules := b.plan.Ports.Rules(netpolicy.Controllers(b.ClusterConfig.Namespace))
		b.add(netpolicy.Policy(b.objectMeta(b.Name), Selector(b.SemanticRouter), rules...))
	}
	return netpolicy.Check("spec.networkPolicy.from", spec.From)
}

// clientPeers returns who may reach a port for clients. Nil means anyone.
func (b *builder) clientPeers(p port) netpolicy.Peers {
	if from := b.Spec.NetworkPolicy.From; len(from) > 0 {
		return from
	}
	// The gRPC port trusts headers that Envoy would remove, so exposing that port never opens it to everyone.
	if p != *b.ports.grpc && b.isExposed(p) {
		return nil
	}
	return netpolicy.OwnNamespace()
}

// metricsPeers returns who may reach a port for Prometheus. Nil means anyone.
func (b *builder) metricsPeers(p port) netpolicy.Peers {
	from := b.Spec.NetworkPolicy.From
	switch {
	case !b.isInIngress(p):
		return b.ClusterConfig.Scrapers()
	case len(from) == 0:
		return nil
	}
	return append(b.ClusterConfig.Scrapers(), from...)
}

// isExposed reports whether the spec leads clients from outside the cluster to a port.
func (b *builder) isExposed(p port) bool {
	return b.serviceType() != corev1.ServiceTypeClusterIP ||
		b.Spec.OpenShift.Routes.Enabled && p == b.ports.forRoute() ||
		b.Spec.Gateway.ExistingRef != nil && p == *b.ports.http ||
		b.isInIngress(p)
}
