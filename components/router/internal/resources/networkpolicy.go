package resources

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	routerv1 "kingpost.io/kingpost/apis/router/v1alpha1"
	"kingpost.io/kingpost/pkg/netpolicy"
)

// addNetworkPolicy records who may reach each port, and adds the NetworkPolicy unless the spec switches it off.
func (b *builder) addNetworkPolicy() error {
	allow := func(p port, from netpolicy.Peers) {
		port := netpolicy.Port{Name: p.name, Number: p.target, From: from, RequiresLogin: b.requiresKey(p)}
		b.plan.Ports = append(b.plan.Ports, port)
	}
	for _, p := range b.ports.forClients() {
		if p != *b.ports.grpc || b.opensGRPC() {
			allow(p, b.clientPeers(p))
		}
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

// HasKeylessPods reports whether any of a router's pods may serve a request that has no key.
func HasKeylessPods(pods []corev1.Pod) bool {
	return slices.ContainsFunc(pods, func(pod corev1.Pod) bool {
		hasEnded := pod.Status.Phase == corev1.PodSucceeded || pod.Status.Phase == corev1.PodFailed
		return !hasEnded && pod.Annotations[routerv1.RequiresKeyAnnotation] == ""
	})
}

// requiresKey reports whether a port serves only the clients in spec.clients. A NetworkPolicy applies to the old pods
// too, so that does not hold before the last pod without keys has gone.
func (b *builder) requiresKey(p port) bool {
	return len(b.Spec.Clients) > 0 && !b.HasKeylessPods && slices.Contains(openPorts(b.ports.http, b.ports.https), p)
}

// opensGRPC reports whether other pods may call the router itself. Such a call passes the processor by, so with keys
// or a cache the spec has to ask for the port.
func (b *builder) opensGRPC() bool {
	if len(b.Spec.Clients) == 0 && b.routerConfig.Rules.Cache == nil {
		return true
	}
	isAsked := b.asksForGRPC()
	if isAsked {
		b.noteIdle("spec.service.grpc: a call to this port needs no client's key, and the cache's scope does not " +
			"hold for it; remove the block to close the port")
	}
	return isAsked
}

func (b *builder) asksForGRPC() bool {
	return b.Spec.Service.GRPC != routerv1.Port{} || b.isInIngress(*b.ports.grpc)
}

// clientPeers returns who may reach a port for clients. Nil means anyone.
func (b *builder) clientPeers(p port) netpolicy.Peers {
	if from := b.Spec.NetworkPolicy.From; len(from) > 0 {
		return from
	}
	// The gRPC port trusts headers that the processor would remove, so exposing that port never opens it to everyone.
	if b.requiresKey(p) || p != *b.ports.grpc && b.isExposed(p) {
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
