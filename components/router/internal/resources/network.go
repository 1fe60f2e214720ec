package resources

import (
	"cmp"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/utils/ptr"

	routerv1 "kingpost.io/kingpost/apis/router/v1alpha1"
	"kingpost.io/kingpost/components/router/internal/envoyconfig"
	"kingpost.io/kingpost/pkg/monitor"
	"kingpost.io/kingpost/pkg/netpolicy"
)

type port struct {
	name           string
	number, target int32
}

// ports are the pod's. One that is nil is closed.
type ports struct {
	http, https, grpc, api, metrics, status *port
}

func portsOf(spec routerv1.SemanticRouterSpec) ports {
	open := func(name string, asked routerv1.Port, usual int32) *port {
		return &port{name, cmp.Or(asked.Port, usual), cmp.Or(asked.TargetPort, usual)}
	}
	asked := spec.Service
	p := ports{
		http: open("envoy-http", asked.HTTP, 8801), grpc: open("grpc", asked.GRPC, 50051), status: open("envoy-metrics", routerv1.Port{}, envoyconfig.StatusPort),
	}
	if route := spec.OpenShift.Routes; route.Enabled && termination(route) != "edge" {
		p.https = open("envoy-https", routerv1.Port{}, envoyconfig.TLSPort)
	}
	if asked.API != nil {
		p.api = open("api", *asked.API, 8080)
	}
	if ptr.Deref(asked.Metrics.Enabled, true) {
		p.metrics = open("metrics", asked.Metrics.Port, 9190)
	}
	return p
}

func opened(all ...*port) (open []port) {
	for _, p := range all {
		if p != nil {
			open = append(open, *p)
		}
	}
	return open
}

func (p ports) forClients() []port { return opened(p.http, p.https, p.grpc, p.api) }

func (p ports) forPrometheus() []port {
	if p.metrics == nil {
		return nil
	}
	return opened(p.metrics, p.status)
}

func containerPorts(all ...*port) (out []corev1.ContainerPort) {
	for _, p := range opened(all...) {
		out = append(out, corev1.ContainerPort{Name: p.name, ContainerPort: p.target, Protocol: corev1.ProtocolTCP})
	}
	return out
}

func (d *drawing) service() error {
	service := &corev1.Service{ObjectMeta: d.metadata(d.Name), Spec: corev1.ServiceSpec{
		Type: cmp.Or(d.Spec.Service.Type, corev1.ServiceTypeClusterIP), Selector: Selector(d.SemanticRouter),
	}}
	for _, p := range append(d.ports.forClients(), d.ports.forPrometheus()...) {
		// By name, so that old and new pods both serve while a targetPort changes.
		published := corev1.ServicePort{Name: p.name, Protocol: corev1.ProtocolTCP, Port: p.number, TargetPort: intstr.FromString(p.name)}
		if p == *d.ports.http {
			published.AppProtocol = new("http")
		}
		service.Spec.Ports = append(service.Spec.Ports, published)
	}
	if d.ports.https != nil && d.Spec.OpenShift.Routes.TLS.SecretName == "" {
		service.Annotations = map[string]string{"service.beta.openshift.io/serving-cert-secret-name": d.certificate()}
	}
	d.plan.URL = fmt.Sprintf("http://%s.%s.svc:%d/v1", d.Name, d.Namespace, d.ports.http.number)
	d.add(service)
	return nil
}

// isExposed reports whether the spec leads clients from outside the cluster to a port for clients.
func (d *drawing) isExposed(p port) bool {
	switch {
	case cmp.Or(d.Spec.Service.Type, corev1.ServiceTypeClusterIP) != corev1.ServiceTypeClusterIP:
		return true
	case d.Spec.OpenShift.Routes.Enabled && p == *cmp.Or(d.ports.https, d.ports.http):
		return true
	}
	return d.Spec.Gateway.ExistingRef != nil && p == *d.ports.http || d.isInIngress(p)
}

func (d *drawing) isInIngress(p port) bool {
	return d.Spec.Ingress.Enabled && slices.ContainsFunc(d.Spec.Ingress.Hosts, func(host routerv1.IngressHost) bool {
		return slices.ContainsFunc(host.Paths, func(path routerv1.IngressPath) bool {
			return cmp.Or(path.ServicePort, d.ports.http.number) == p.number
		})
	})
}

// clientsOf returns who may reach a port for clients. The gRPC port takes headers that Envoy would remove, so no
// exposure opens it.
func (d *drawing) clientsOf(p port) netpolicy.Peers {
	switch asked := d.Spec.NetworkPolicy; {
	case len(asked.From) > 0:
		return asked.From
	case p != *d.ports.grpc && d.isExposed(p):
		return nil
	case d.isInIngress(p) && ptr.Deref(asked.Enabled, true):
		d.idle("spec.ingress: the gRPC port admits only this namespace; name the Ingress controller in spec.networkPolicy.from")
	}
	return netpolicy.OwnNamespace()
}

func (d *drawing) networkPolicy() error {
	asked := d.Spec.NetworkPolicy
	for _, p := range d.ports.forClients() {
		d.plan.Ports = append(d.plan.Ports, netpolicy.Port{Name: p.name, Number: p.target, From: d.clientsOf(p)})
	}
	for _, p := range d.ports.forPrometheus() {
		from := d.Site.Scrapers()
		if d.isInIngress(p) && len(asked.From) == 0 {
			from = nil
		} else if d.isInIngress(p) {
			from = append(from, asked.From...)
		}
		d.plan.Ports = append(d.plan.Ports, netpolicy.Port{Name: p.name, Number: p.target, From: from})
	}
	if ptr.Deref(asked.Enabled, true) {
		rules := d.plan.Ports.Rules(netpolicy.Controllers(d.Site.Namespace))
		d.add(netpolicy.Policy(d.metadata(d.Name), Selector(d.SemanticRouter), rules...))
	}
	return netpolicy.Check("spec.networkPolicy.from", asked.From)
}

func (d *drawing) serviceMonitor() error {
	var scraped []string
	for _, p := range d.ports.forPrometheus() {
		scraped = append(scraped, p.name)
	}
	obj, err := monitor.ForOperand(d.Site.Monitoring, d.metadata(d.Name), scraped...)
	if obj != nil {
		d.add(obj)
	}
	return err
}
