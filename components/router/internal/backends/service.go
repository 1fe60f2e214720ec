package backends

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/utils/ptr"

	"kingpost.io/kingpost/pkg/lookup"
)

var (
	serviceKind       = corev1.SchemeGroupVersion.WithKind("Service")
	endpointSliceKind = discoveryv1.SchemeGroupVersion.WithKind("EndpointSlice")
)

// findServiceByName looks for one port of a Service.
func findServiceByName(finder lookup.Finder, namespace, name string, portNumber int32) searchResult {
	service := lookup.Get[corev1.Service](finder, serviceKind, namespace, name)
	if service == nil {
		return notFound("Service %s/%s does not exist", namespace, name)
	}
	if len(service.Spec.Ports) == 0 { // A Service that is only a DNS name need not list any ports.
		return resolveServicePort(finder, service, corev1.ServicePort{Port: portNumber})
	}
	for _, port := range service.Spec.Ports {
		if port.Port == portNumber && port.Protocol != corev1.ProtocolUDP {
			return resolveServicePort(finder, service, port)
		}
	}
	return notFound("Service %s/%s has no port %d", namespace, name, portNumber)
}

// findServiceByLabels takes the first port of the first Service, by name, that has the labels and any port.
func findServiceByLabels(finder lookup.Finder, namespace string, selector labels.Selector) searchResult {
	query := lookup.Query{Kind: serviceKind, Namespace: namespace, Labels: selector.String()}
	for _, service := range lookup.List[corev1.Service](finder, query) {
		if len(service.Spec.Ports) > 0 {
			return resolveServicePort(finder, service, service.Spec.Ports[0])
		}
	}
	return notFound("no Service with a port has the labels %s", selector)
}

// resolveServicePort returns the address of a Service's port, with a problem if the Service has no ready pod.
func resolveServicePort(finder lookup.Finder, service *corev1.Service, port corev1.ServicePort) searchResult {
	scheme := schemeFor(isHTTPS(port))
	if service.Spec.Type == corev1.ServiceTypeExternalName {
		return searchResult{address: newAddress(scheme, strings.TrimSuffix(service.Spec.ExternalName, "."), port.Port)}
	}
	endpointSlices := lookup.List[discoveryv1.EndpointSlice](finder, lookup.Query{
		Kind:      endpointSliceKind,
		Namespace: service.Namespace,
		Labels:    discoveryv1.LabelServiceName + "=" + service.Name,
	})
	portNumber := port.Port
	// The name of a headless Service resolves to its pods, so nothing maps the Service's port to the pods' port.
	if service.Spec.ClusterIP == corev1.ClusterIPNone {
		portNumber = podPort(port, endpointSlices)
	}
	result := searchResult{address: newAddress(scheme, serviceHost(service.Namespace, service.Name), portNumber)}
	if !slices.ContainsFunc(endpointSlices, hasReadyEndpoint) {
		result.problem = fmt.Sprintf("Service %s/%s has no ready pod", service.Namespace, service.Name)
	}
	return result
}

func isHTTPS(port corev1.ServicePort) bool {
	return port.Port == 443 ||
		strings.EqualFold(ptr.Deref(port.AppProtocol, ""), "https") ||
		port.Name == "https" ||
		strings.HasPrefix(port.Name, "https-")
}

// podPort returns the port on which the pods behind a Service's port listen. Only the EndpointSlices have the number
// of a targetPort that is given by name.
func podPort(port corev1.ServicePort, endpointSlices []*discoveryv1.EndpointSlice) int32 {
	number := cmp.Or(port.TargetPort.IntVal, port.Port)
	for _, slice := range endpointSlices {
		for _, slicePort := range slice.Ports {
			if ptr.Deref(slicePort.Name, "") == port.Name {
				number = ptr.Deref(slicePort.Port, number)
			}
		}
	}
	return number
}

func hasReadyEndpoint(slice *discoveryv1.EndpointSlice) bool {
	return slices.ContainsFunc(slice.Endpoints, func(e discoveryv1.Endpoint) bool {
		return ptr.Deref(e.Conditions.Ready, true)
	})
}
