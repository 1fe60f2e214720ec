// Package backends finds the model servers that a SemanticRouter names.
package backends

import (
	"cmp"
	"fmt"
	"net"
	"net/url"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/utils/ptr"

	routerv1 "kingpost.io/kingpost/apis/router/v1alpha1"
	"kingpost.io/kingpost/pkg/lookup"
	"kingpost.io/kingpost/pkg/optionalapi"
)

var (
	serviceKind = corev1.SchemeGroupVersion.WithKind("Service")
	sliceKind   = discoveryv1.SchemeGroupVersion.WithKind("EndpointSlice")
)

// Backend is what is known of one endpoint.
type Backend struct {
	routerv1.EndpointStatus
	// Field is the path of the endpoint's backend in the spec.
	Field string
	// Address has a scheme, a host and a port. It is nil if the backend has never been found, and cannot be foreseen.
	Address *url.URL
	// Missing means that it is not there now, and Starting that this is because its model has yet to load.
	Missing, Starting bool
}

// sighting is the result of a search. It has an address, a problem or both.
type sighting struct {
	address  *url.URL
	problem  string
	starting bool
}

func missing(format string, args ...any) sighting {
	return sighting{problem: fmt.Sprintf(format, args...)}
}

// Resolve returns a Backend for each endpoint, in order. One that has gone keeps the address in r's status, so that
// its going restarts no pod.
func Resolve(r *routerv1.SemanticRouter, f lookup.Finder) ([]Backend, error) {
	var all []Backend
	for i, e := range r.Spec.VLLMEndpoints {
		b := Backend{Field: fmt.Sprintf("spec.vllmEndpoints[%d].backend", i)}
		var seen sighting
		switch asked := e.Backend; {
		case asked.Type == "service" && asked.Service != nil:
			namespace, name := cmp.Or(string(asked.Service.Namespace), r.Namespace), string(asked.Service.Name)
			b.Source = fmt.Sprintf("port %d of Service %s/%s", asked.Service.Port, namespace, name)
			b.Address = address("http", name+"."+namespace+".svc", asked.Service.Port)
			seen = byName(f, namespace, name, asked.Service.Port)
		case asked.Type == "kserve":
			b.Source = "InferenceService " + string(asked.InferenceServiceName)
			seen = byKServe(f, r.Namespace, string(asked.InferenceServiceName))
		default:
			selector, err := labels.ValidatedSelectorFromSet(asked.DiscoveryLabels)
			if err != nil || selector.Empty() {
				return nil, fmt.Errorf("%s.discoveryLabels: %q are not valid labels", b.Field, labels.Set(asked.DiscoveryLabels))
			}
			b.Source = "a Service with the labels " + selector.String()
			seen = byLabels(f, r.Namespace, selector)
		}
		b.Name, b.Problem, b.Missing, b.Starting = e.Name, seen.problem, seen.address == nil, seen.starting
		if b.Address = cmp.Or(seen.address, remembered(r, b), b.Address); b.Address != nil {
			if tls := e.Backend.TLS; tls != nil {
				b.Address.Scheme = scheme(ptr.Deref(tls.Enabled, true))
			}
			if !b.Missing || remembered(r, b) != nil {
				b.URL = b.Address.String()
			}
		}
		all = append(all, b)
	}
	return all, nil
}

func remembered(r *routerv1.SemanticRouter, b Backend) *url.URL {
	for _, last := range r.Status.Endpoints {
		if last.Name == b.Name && last.Source == b.Source {
			return parse(last.URL)
		}
	}
	return nil
}

func scheme(secure bool) string {
	if secure {
		return "https"
	}
	return "http"
}

func address(scheme, host string, port int32) *url.URL {
	return &url.URL{Scheme: scheme, Host: net.JoinHostPort(host, strconv.Itoa(int(port)))}
}

// parse returns nil for anything but an HTTP URL with a plain host.
func parse(text string) *url.URL {
	u, err := url.Parse(text)
	if err != nil {
		return nil
	}
	host := strings.TrimSuffix(u.Hostname(), ".")
	usual := map[string]string{"http": "80", "https": "443"}[u.Scheme]
	port, err := strconv.ParseUint(cmp.Or(u.Port(), usual), 10, 16)
	if usual == "" || err != nil || port == 0 || net.ParseIP(host) == nil && len(validation.IsDNS1123Subdomain(host)) > 0 {
		return nil
	}
	return address(u.Scheme, host, int32(port))
}

func byName(f lookup.Finder, namespace, name string, number int32) sighting {
	service := lookup.Get[corev1.Service](f, serviceKind, namespace, name)
	if service == nil {
		return missing("Service %s/%s does not exist", namespace, name)
	}
	i := slices.IndexFunc(service.Spec.Ports, func(p corev1.ServicePort) bool { return p.Port == number && p.Protocol != corev1.ProtocolUDP })
	switch {
	case i >= 0:
		return behind(f, service, service.Spec.Ports[i])
	case len(service.Spec.Ports) == 0: // A Service that is only a DNS name need not list any.
		return behind(f, service, corev1.ServicePort{Port: number})
	}
	return missing("Service %s/%s has no port %d", namespace, name, number)
}

func byLabels(f lookup.Finder, namespace string, selector labels.Selector) sighting {
	for _, service := range lookup.List[corev1.Service](f, lookup.Query{Kind: serviceKind, Namespace: namespace, Labels: selector.String()}) {
		if len(service.Spec.Ports) > 0 {
			return behind(f, service, service.Spec.Ports[0])
		}
	}
	return missing("no Service with a port has the labels %s", selector)
}

// behind returns the address of a Service's port. The name ends in .svc, since the cluster's domain may be any.
func behind(f lookup.Finder, service *corev1.Service, port corev1.ServicePort) sighting {
	secure := port.Port == 443 || strings.EqualFold(ptr.Deref(port.AppProtocol, ""), "https") || port.Name == "https" || strings.HasPrefix(port.Name, "https-")
	if service.Spec.Type == corev1.ServiceTypeExternalName {
		return sighting{address: address(scheme(secure), strings.TrimSuffix(service.Spec.ExternalName, "."), port.Port)}
	}
	seen := sighting{problem: fmt.Sprintf("Service %s/%s has no ready pod", service.Namespace, service.Name)}
	number := port.Port
	headless := service.Spec.ClusterIP == corev1.ClusterIPNone // Its name stands for its pods, and nothing maps the port.
	if headless && port.TargetPort.IntVal != 0 {
		number = port.TargetPort.IntVal
	}
	query := lookup.Query{Kind: sliceKind, Namespace: service.Namespace, Labels: discoveryv1.LabelServiceName + "=" + service.Name}
	for _, slice := range lookup.List[discoveryv1.EndpointSlice](f, query) {
		if slices.ContainsFunc(slice.Endpoints, func(e discoveryv1.Endpoint) bool { return ptr.Deref(e.Conditions.Ready, true) }) {
			seen.problem = ""
		}
		for _, p := range slice.Ports {
			if headless && ptr.Deref(p.Name, "") == port.Name {
				number = ptr.Deref(p.Port, number)
			}
		}
	}
	seen.address = address(scheme(secure), service.Name+"."+service.Namespace+".svc", number)
	return seen
}

type inferenceService struct {
	Status struct {
		Address struct {
			URL string `json:"url"`
		} `json:"address"`
		Conditions []struct {
			Type    string `json:"type"`
			Status  string `json:"status"`
			Reason  string `json:"reason"`
			Message string `json:"message"`
		} `json:"conditions"`
	} `json:"status"`
}

func byKServe(f lookup.Finder, namespace, name string) sighting {
	found := lookup.Get[inferenceService](f, optionalapi.InferenceService, namespace, name)
	if found == nil {
		return missing("InferenceService %s does not exist", name)
	}
	seen := sighting{address: parse(found.Status.Address.URL), problem: fmt.Sprintf("InferenceService %s is not ready", name)}
	for _, c := range found.Status.Conditions {
		if cause := cmp.Or(c.Message, c.Reason); c.Type == "Ready" && c.Status == "True" {
			seen.problem = ""
		} else if c.Type == "Ready" && cause != "" {
			seen.problem += ": " + cause
		}
	}
	if seen.address == nil {
		seen.starting = seen.problem != ""
		seen.problem = cmp.Or(seen.problem, fmt.Sprintf("InferenceService %s has no HTTP address in status.address.url", name))
		return seen
	}
	// KServe gives the Service's port even where that Service is headless.
	if label, rest, _ := strings.Cut(seen.address.Hostname(), "."); strings.HasPrefix(rest+".", namespace+".svc.") {
		port, _ := strconv.ParseInt(seen.address.Port(), 10, 32)
		if own := byName(f, namespace, label, int32(port)).address; own != nil {
			seen.address.Host = net.JoinHostPort(seen.address.Hostname(), own.Port())
		}
	}
	return seen
}
