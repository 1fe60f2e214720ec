// Package backends finds the model servers that a SemanticRouter names.
package backends

import (
	"cmp"
	"fmt"
	"net/url"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/utils/ptr"

	routerv1 "kingpost.io/kingpost/apis/router/v1alpha1"
	"kingpost.io/kingpost/pkg/lookup"
)

// Backend is what is known about the model server behind one entry of spec.vllmEndpoints.
type Backend struct {
	routerv1.EndpointStatus
	// Field is the path of the endpoint's backend in the spec, for messages.
	Field string
	// Address has a scheme, a host, a port and any path prefix other than the default. It is nil if the backend has
	// never been found and the spec alone does not give its address.
	Address *url.URL
	// External means that the server is outside the cluster, where Kingpost cannot see whether it is ready.
	External bool
	// Missing means that no address was found for the backend this time. Problem then says why.
	Missing bool
	// Starting means that the backend is missing because its InferenceService is still loading its model.
	Starting bool
}

// searchResult is the result of looking for a backend in the cluster. It has an address, a problem or both.
type searchResult struct {
	address  *url.URL
	problem  string
	starting bool
}

func notFound(format string, args ...any) searchResult {
	return searchResult{problem: fmt.Sprintf(format, args...)}
}

// Resolve returns a Backend for each entry of spec.vllmEndpoints, in order. A backend that has disappeared keeps the
// address that r.Status records, so that the router's pods do not restart.
func Resolve(r *routerv1.SemanticRouter, finder lookup.Finder) ([]Backend, error) {
	var all []Backend
	for i, endpoint := range r.Spec.VLLMEndpoints {
		backend, err := resolveEndpoint(r, finder, endpoint, fmt.Sprintf("spec.vllmEndpoints[%d].backend", i))
		if err != nil {
			return nil, err
		}
		all = append(all, backend)
	}
	return all, nil
}

func resolveEndpoint(
	r *routerv1.SemanticRouter, finder lookup.Finder, endpoint routerv1.Endpoint, field string,
) (Backend, error) {
	var (
		source    string
		found     searchResult
		predicted *url.URL // The address that the backend will probably have once it exists.
	)
	switch spec := endpoint.Backend; {
	case spec.Type == "service" && spec.Service != nil:
		namespace := cmp.Or(string(spec.Service.Namespace), r.Namespace)
		name := string(spec.Service.Name)
		source = fmt.Sprintf("port %d of Service %s/%s", spec.Service.Port, namespace, name)
		predicted = newAddress("http", serviceHost(namespace, name), spec.Service.Port)
		found = findServiceByName(finder, namespace, name, spec.Service.Port)
	case spec.Type == "external":
		address, err := externalAddress(spec)
		if err != nil {
			return Backend{}, fmt.Errorf("%s.%w", field, err)
		}
		status := routerv1.EndpointStatus{Name: endpoint.Name, Source: "an external server", URL: address.String()}
		return Backend{EndpointStatus: status, Field: field, Address: address, External: true}, nil
	case spec.Type == "kserve":
		source = "InferenceService " + string(spec.InferenceServiceName)
		found = findInferenceService(finder, r.Namespace, string(spec.InferenceServiceName))
	default:
		selector, err := labels.ValidatedSelectorFromSet(spec.DiscoveryLabels)
		if err != nil || selector.Empty() {
			return Backend{}, fmt.Errorf("%s.discoveryLabels: %q are not valid labels",
				field, labels.Set(spec.DiscoveryLabels))
		}
		source = "a Service with the labels " + selector.String()
		found = findServiceByLabels(finder, r.Namespace, selector)
	}

	known := cmp.Or(found.address, lastAddress(r, endpoint.Name, source))
	backend := Backend{
		EndpointStatus: routerv1.EndpointStatus{Name: endpoint.Name, Source: source, Problem: found.problem},
		Field:          field,
		Address:        cmp.Or(known, predicted),
		Missing:        found.address == nil,
		Starting:       found.starting,
	}
	if backend.Address != nil {
		applySpec(backend.Address, endpoint.Backend)
	}
	if known != nil { // Status never shows a predicted address.
		backend.URL = backend.Address.String()
	}
	return backend, nil
}

// applySpec puts what the spec says of TLS and of the path in place of what was detected.
func applySpec(address *url.URL, spec routerv1.Backend) {
	if spec.TLS != nil {
		address.Scheme = schemeFor(ptr.Deref(spec.TLS.Enabled, true))
	}
	if spec.PathPrefix != "" {
		setPathPrefix(address, spec.PathPrefix)
	}
}

// lastAddress returns the address that r.Status records for an endpoint with this name and source, or nil.
func lastAddress(r *routerv1.SemanticRouter, name, source string) *url.URL {
	for _, last := range r.Status.Endpoints {
		if address := parseAddress(last.URL); address != nil && last.Name == name && last.Source == source {
			recorded, _ := url.Parse(last.URL) // parseAddress has parsed it.
			address.Path = recorded.Path
			return address
		}
	}
	return nil
}
