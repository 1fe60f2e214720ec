package resources

import (
	"cmp"
	"fmt"
	"slices"

	networkingv1 "k8s.io/api/networking/v1"

	routerv1 "kingpost.io/kingpost/apis/router/v1alpha1"
	"kingpost.io/kingpost/pkg/optionalapi"
)

// All three ways into the cluster lead to Envoy, since the router itself serves no prompts.

func (d *drawing) ingress() error {
	asked := d.Spec.Ingress
	if !asked.Enabled {
		return nil
	}
	ingress := &networkingv1.Ingress{ObjectMeta: d.metadata(d.Name)}
	ingress.Annotations = asked.Annotations
	if asked.ClassName != "" {
		ingress.Spec.IngressClassName = &asked.ClassName
	}
	published := append(d.ports.forClients(), d.ports.forPrometheus()...)
	for i, host := range asked.Hosts {
		rule := networkingv1.IngressRule{Host: string(host.Host)}
		rule.HTTP = &networkingv1.HTTPIngressRuleValue{}
		for j, p := range host.Paths {
			number := cmp.Or(p.ServicePort, d.ports.http.number)
			if !slices.ContainsFunc(published, func(p port) bool { return p.number == number }) {
				return fmt.Errorf("spec.ingress.hosts[%d].paths[%d].servicePort: the Service has no port %d; prompts go to %d", i, j, number, d.ports.http.number)
			}
			rule.HTTP.Paths = append(rule.HTTP.Paths, networkingv1.HTTPIngressPath{
				Path: cmp.Or(p.Path, "/"), PathType: cmp.Or(p.PathType, new(networkingv1.PathTypePrefix)),
				Backend: networkingv1.IngressBackend{Service: &networkingv1.IngressServiceBackend{Name: d.Name, Port: networkingv1.ServiceBackendPort{Number: number}}},
			})
		}
		ingress.Spec.Rules = append(ingress.Spec.Rules, rule)
	}
	for _, tls := range asked.TLS {
		certificate := networkingv1.IngressTLS{SecretName: tls.SecretName}
		for _, host := range tls.Hosts {
			certificate.Hosts = append(certificate.Hosts, string(host))
		}
		ingress.Spec.TLS = append(ingress.Spec.TLS, certificate)
	}
	d.add(ingress)
	return nil
}

// reference names an object from a Route or an HTTPRoute.
type reference struct {
	Kind      string `json:"kind,omitempty"`
	Namespace string `json:"namespace,omitempty"`
	Name      string `json:"name"`
	Section   string `json:"sectionName,omitempty"`
	Port      int32  `json:"port,omitempty"`
}

type routeSpec struct {
	Host string    `json:"host,omitempty"`
	To   reference `json:"to"`
	Port struct {
		Target string `json:"targetPort"`
	} `json:"port"`
	TLS struct {
		Termination string `json:"termination"`
		Insecure    string `json:"insecureEdgeTerminationPolicy"`
	} `json:"tls"`
}

func termination(route routerv1.Route) string { return cmp.Or(route.TLS.Termination, "edge") }

// certificate names the Secret that Envoy serves TLS with.
func (d *drawing) certificate() string {
	return cmp.Or(string(d.Spec.OpenShift.Routes.TLS.SecretName), d.Name+"-serving-cert")
}

func (d *drawing) route() error {
	asked := d.Spec.OpenShift.Routes
	if !asked.Enabled {
		return nil
	}
	if name := asked.TLS.SecretName; name != "" {
		for _, key := range []string{"tls.crt", "tls.key"} {
			if _, _, err := d.secret(routerv1.SecretKey{Name: name, Key: key}); err != nil {
				return fmt.Errorf("spec.openshift.routes.tls.secretName: %w", err)
			}
		}
	}
	spec := routeSpec{Host: string(asked.Hostname), To: reference{Kind: "Service", Name: d.Name}}
	spec.Port.Target = cmp.Or(d.ports.https, d.ports.http).name
	spec.TLS.Termination, spec.TLS.Insecure = termination(asked), cmp.Or(asked.TLS.InsecureEdgeTerminationPolicy, "Redirect")
	metadata := d.metadata(d.Name)
	// OpenShift's own 30 seconds are too few for an answer.
	metadata.Annotations = map[string]string{"haproxy.router.openshift.io/timeout": fmt.Sprintf("%ds", d.timeout())}
	obj, err := optionalapi.Object(optionalapi.Route, metadata, spec)
	d.add(obj)
	return err
}

type httpRouteSpec struct {
	Parents   []reference         `json:"parentRefs"`
	Hostnames []routerv1.Hostname `json:"hostnames,omitempty"`
	Rules     []httpRule          `json:"rules"`
}

type httpRule struct {
	Matches  []httpMatch `json:"matches"`
	Backends []reference `json:"backendRefs"`
	Timeouts struct {
		Request string `json:"request"`
	} `json:"timeouts"`
}

type httpMatch struct {
	Path struct {
		Type  string `json:"type"`
		Value string `json:"value"`
	} `json:"path"`
}

func (d *drawing) httpRoute() error {
	gateway := d.Spec.Gateway.ExistingRef
	if gateway == nil {
		return nil
	}
	rule := httpRule{Matches: make([]httpMatch, 1), Backends: []reference{{Name: d.Name, Port: d.ports.http.number}}}
	rule.Matches[0].Path.Type, rule.Matches[0].Path.Value = "PathPrefix", "/v1"
	rule.Timeouts.Request = "0s" // A gateway's own limit would cut a stream short. Envoy ends one that has gone silent.
	obj, err := optionalapi.Object(optionalapi.HTTPRoute, d.metadata(d.Name), httpRouteSpec{
		Parents:   []reference{{Namespace: string(gateway.Namespace), Name: string(gateway.Name), Section: string(gateway.SectionName)}},
		Hostnames: d.Spec.Gateway.Hostnames, Rules: []httpRule{rule},
	})
	d.add(obj)
	return err
}
