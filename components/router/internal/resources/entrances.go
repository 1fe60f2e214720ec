package resources

import (
	"cmp"
	"fmt"

	corev1 "k8s.io/api/core/v1"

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
}

// Entrances returns the ways in that a spec gives clients.
func Entrances(spec routerv1.SemanticRouterSpec) []Entrance {
	ports := portsOf(spec)
	all := []Entrance{
		{Field: "spec.service.http", Name: fmt.Sprint("port ", ports.http.number), TakesPrompts: true, IsUsual: true},
	}
	add := func(field string, takesPrompts bool, format string, args ...any) {
		all = append(all, Entrance{Field: field, Name: fmt.Sprintf(format, args...), TakesPrompts: takesPrompts})
	}
	if ports.api != nil {
		add("spec.service.api", false, "port %d", ports.api.number)
	}
	if hasKeys := len(spec.Clients) > 0; !hasKeys || spec.Service.GRPC != (routerv1.Port{}) {
		name := fmt.Sprint("port ", ports.grpc.number)
		all = append(all, Entrance{Field: "spec.service.grpc", Name: name, IsUsual: !hasKeys})
	}
	if serviceType := cmp.Or(spec.Service.Type, corev1.ServiceTypeClusterIP); serviceType != corev1.ServiceTypeClusterIP {
		add("spec.service.type", ports.api == nil, "a Service of the type %s", serviceType)
	}
	if spec.Ingress.Enabled {
		for _, host := range spec.Ingress.Hosts {
			for _, path := range host.Paths {
				add("spec.ingress", cmp.Or(path.ServicePort, ports.http.number) == ports.http.number,
					"an Ingress at %s%s", cmp.Or(host.Host, "*"), cmp.Or(path.Path, "/"))
			}
		}
	}
	if gateway := spec.Gateway.ExistingRef; gateway != nil {
		if len(spec.Gateway.Hostnames) == 0 {
			add("spec.gateway", true, "the Gateway %s", gateway.Name)
		}
		for _, host := range spec.Gateway.Hostnames {
			add("spec.gateway", true, "the Gateway %s at %s", gateway.Name, host)
		}
	}
	if route := spec.OpenShift.Routes; route.Enabled {
		add("spec.openshift.routes", true, "a Route at %s", cmp.Or(route.Hostname, "a generated host name"))
	}
	return all
}
