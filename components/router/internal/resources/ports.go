package resources

import (
	"cmp"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	routerv1 "kingpost.io/kingpost/apis/router/v1alpha1"
	"kingpost.io/kingpost/components/router/internal/envoyconfig"
	"kingpost.io/kingpost/components/router/internal/processorconfig"
)

// port is one port of the pod, and the port of the Service that leads to it.
type port struct {
	name string
	// number is the port on the Service.
	number int32
	// target is the port on which the pod listens.
	target int32
}

// ports holds the pod's ports. A port that is nil is closed.
type ports struct {
	// http and https are the ports on which the processor takes requests. Users' monitors and policies know them by
	// names that start with "envoy".
	http, https *port
	// status serves Envoy's /ready and /metrics, and usage serves those of the processor.
	status, usage *port
	// grpc, api and metrics are the router's own ports.
	grpc, api, metrics *port
}

func portsOf(spec routerv1.SemanticRouterSpec) ports {
	p := ports{
		http:   newPort("envoy-http", spec.Service.HTTP, 8801),
		status: newPort("envoy-metrics", routerv1.Port{}, envoyconfig.StatusPort),
		grpc:   newPort("grpc", spec.Service.GRPC, 50051),
	}
	if route := spec.OpenShift.Routes; route.Enabled && tlsTermination(route) != "edge" {
		p.https = newPort("envoy-https", routerv1.Port{}, processorconfig.TLSPort)
	}
	if spec.Service.API != nil {
		p.api = newPort("api", *spec.Service.API, 8080)
	}
	if ptr.Deref(spec.Service.Metrics.Enabled, true) {
		p.metrics = newPort("metrics", spec.Service.Metrics.Port, 9190)
	}
	// A spec may give another port the processor's usual number, so the processor takes the first that is free.
	others := openPorts(p.http, p.grpc, p.api, p.metrics)
	number := int32(processorconfig.StatusPort)
	for slices.ContainsFunc(others, func(other port) bool { return other.number == number || other.target == number }) {
		number++
	}
	p.usage = newPort("usage-metrics", routerv1.Port{}, number)
	return p
}

func newPort(name string, spec routerv1.Port, defaultNumber int32) *port {
	return &port{name: name, number: cmp.Or(spec.Port, defaultNumber), target: cmp.Or(spec.TargetPort, defaultNumber)}
}

// published returns all ports of the Service.
func (p ports) published() []port { return append(p.forClients(), p.forPrometheus()...) }

func (p ports) forClients() []port { return openPorts(p.http, p.https, p.grpc, p.api) }

func (p ports) forPrometheus() []port {
	if p.metrics == nil {
		return nil
	}
	return openPorts(p.metrics, p.status, p.usage)
}

// forRoute returns the port that an OpenShift Route leads to.
func (p ports) forRoute() port { return *cmp.Or(p.https, p.http) }

// openPorts returns the ports that are not nil.
func openPorts(all ...*port) []port {
	var open []port
	for _, p := range all {
		if p != nil {
			open = append(open, *p)
		}
	}
	return open
}

// containerPorts returns the ports that are not nil, as a container lists them.
func containerPorts(all ...*port) []corev1.ContainerPort {
	var out []corev1.ContainerPort
	for _, p := range openPorts(all...) {
		out = append(out, corev1.ContainerPort{Name: p.name, ContainerPort: p.target, Protocol: corev1.ProtocolTCP})
	}
	return out
}
