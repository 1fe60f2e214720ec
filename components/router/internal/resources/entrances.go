package resources

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	"k8s.io/utils/ptr"

	routerv1 "kingpost.io/kingpost/apis/router/v1alpha1"
)

// Entrance is one way in to a router: a port of its Service, or an address outside the cluster.
type Entrance struct {
	// Field is the part of the spec that asks for it, and Name describes it.
	Field, Name string
	// TakesPrompts means that it leads only to the processor, which checks clients' keys.
	TakesPrompts bool
	// IsUsual means that a router has it unless its spec says otherwise.
	IsUsual bool

	// through identifies what carries the requests. section and host limit the requests, unless they are empty.
	through, section, host string
	// path is the path of the requests, or their prefix if isPrefix is set.
	path     string
	isPrefix bool
}

// Includes reports whether an entrance takes every request that another takes.
func (e Entrance) Includes(other Entrance) bool {
	hasPath := e.path == other.path && !other.isPrefix ||
		e.isPrefix && strings.HasPrefix(other.path+"/", strings.TrimSuffix(e.path, "/")+"/")
	return e.Field == other.Field && e.through == other.through && hasPath &&
		(e.section == "" || e.section == other.section) && includesHost(e.host, other.host)
}

// includesHost reports whether a host name, a wildcard for one label, or "" for any host matches all that another does.
func includesHost(wide, narrow string) bool {
	_, parent, _ := strings.Cut(narrow, ".")
	return wide == "" || wide == narrow || wide == "*."+parent
}

// Entrances returns the ways in that a router's spec gives clients.
func Entrances(r *routerv1.SemanticRouter) []Entrance {
	b := &builder{SemanticRouter: r, ports: portsOf(r.Spec)}
	return slices.Concat(b.serviceEntrances(), b.ingressEntrances(), b.gatewayEntrances(), b.routeEntrances())
}

func (b *builder) serviceEntrances() (all []Entrance) {
	add := func(field string, p *port, takesPrompts, isUsual bool) {
		name := fmt.Sprint("port ", p.number)
		all = append(all, Entrance{Field: field, Name: name, TakesPrompts: takesPrompts, IsUsual: isUsual, through: name})
	}
	add("spec.service.http", b.ports.http, true, true)
	if b.ports.api != nil {
		add("spec.service.api", b.ports.api, false, false)
	}
	cache := cmp.Or(b.Spec.Config.SemanticCache, b.Spec.Config.ResponseCache)
	isGRPCUsual := len(b.Spec.Clients) == 0 && (cache == nil || !ptr.Deref(cache.Enabled, true))
	if isGRPCUsual || b.asksForGRPC() {
		add("spec.service.grpc", b.ports.grpc, false, isGRPCUsual)
	}
	if serviceType := b.serviceType(); serviceType != corev1.ServiceTypeClusterIP {
		exposesGRPC := b.asksForGRPC() && len(b.Spec.NetworkPolicy.From) > 0
		outside := Entrance{
			Field: "spec.service.type", Name: "a Service of the type " + string(serviceType),
			TakesPrompts: b.ports.api == nil && !exposesGRPC,
		}
		if serviceType == corev1.ServiceTypeNodePort { // A load balancer has the node ports too.
			outside.section = "node ports"
		}
		all = append(all, outside)
	}
	return all
}

func (b *builder) ingressEntrances() (all []Entrance) {
	spec := b.Spec.Ingress
	if !spec.Enabled {
		return nil
	}
	for _, rule := range spec.Hosts {
		var scheme, class string
		if hasCertificate(spec, rule.Host) {
			scheme = "https://"
		}
		if spec.ClassName != "" {
			class = " of the class " + spec.ClassName
		}
		for _, path := range rule.Paths {
			var target string
			if number := b.servicePortOf(path); number != b.ports.http.number {
				target = fmt.Sprint(" that leads to port ", number)
			}
			e := Entrance{
				Field: "spec.ingress", TakesPrompts: target == "", through: scheme + class + target, host: string(rule.Host),
				path: cmp.Or(path.Path, "/"), isPrefix: ptr.Deref(path.PathType, "") != networkingv1.PathTypeExact,
			}
			at := "at"
			if !e.isPrefix {
				at = "at exactly"
			}
			e.Name = fmt.Sprintf("an Ingress%s %s %s%s%s%s", class, at, scheme, cmp.Or(e.host, "*"), e.path, target)
			all = append(all, e)
		}
	}
	return all
}

func hasCertificate(ingress routerv1.Ingress, host routerv1.Hostname) bool {
	matches := func(listed routerv1.Hostname) bool { return includesHost(string(listed), string(host)) }
	return slices.ContainsFunc(ingress.TLS, func(tls routerv1.IngressTLS) bool {
		return len(tls.Hosts) == 0 || slices.ContainsFunc(tls.Hosts, matches)
	})
}

func (b *builder) gatewayEntrances() (all []Entrance) {
	ref := b.Spec.Gateway.ExistingRef
	if ref == nil {
		return nil
	}
	gateway := fmt.Sprintf("the Gateway %s/%s", cmp.Or(string(ref.Namespace), b.Namespace), ref.Name)
	anyHost := Entrance{
		Field: "spec.gateway", Name: gateway, TakesPrompts: true, through: gateway, section: string(ref.SectionName),
	}
	if ref.SectionName != "" {
		anyHost.Name = fmt.Sprintf("the listener %s of %s", ref.SectionName, gateway)
	}
	if len(b.Spec.Gateway.Hostnames) == 0 {
		return []Entrance{anyHost}
	}
	for _, host := range b.Spec.Gateway.Hostnames {
		e := anyHost
		e.Name, e.host = anyHost.Name+" at "+string(host), string(host)
		all = append(all, e)
	}
	return all
}

func (b *builder) routeEntrances() (all []Entrance) {
	spec := b.Spec.OpenShift.Routes
	if !spec.Enabled {
		return nil
	}
	name := "a Route at " + cmp.Or(string(spec.Hostname), "a generated host name")
	names := []string{name}
	if spec.TLS.InsecureEdgeTerminationPolicy == "Allow" {
		names = append(names, "plain HTTP on "+name)
	}
	for _, name := range names {
		all = append(all, Entrance{Field: "spec.openshift.routes", Name: name, TakesPrompts: true, through: name})
	}
	return all
}
