// Package listeners has what follows from a cluster's spec.listeners in Kubernetes: each listener's addresses, its
// Services and routes, and its status. Package credentials adds the certificates, and the engine sets up the brokers.
package listeners

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"maps"
	"net/netip"
	"slices"
	"strings"

	"k8s.io/utils/ptr"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/access"
	"kingpost.io/kingpost/components/streamline/internal/names"
	"kingpost.io/kingpost/pkg/netpolicy"
)

type cluster = streamlinev1.StreamlineCluster

const (
	// bootstrap takes the place of a broker's number in the address and the objects that lead to any broker.
	bootstrap = "bootstrap"

	defaultPort      = 9094
	defaultRoutePort = 443

	// A listener that leaves the cluster has its pod port in this range, which lies below Linux's ephemeral ports.
	firstOutsidePort, outsidePorts = 20000, 10000
)

// Field returns the path of a listener in the spec.
func Field(name string) string { return "spec.listeners[" + name + "]" }

// Resolve returns a listener with its defaults and its addresses. Its TLS, if it has any, has no certificates yet.
func Resolve(c *cluster, spec streamlinev1.Listener) access.Listener {
	l := access.Listener{
		Name: spec.Name, Host: spec.Host, BootstrapHost: fillIn(spec.Host, bootstrap), Port: cmp.Or(spec.Port, defaultPort),
		// The port depends on nothing but the name, so it stays the same whatever becomes of the other listeners.
		PodPort:          firstOutsidePort + int32(crc32.ChecksumIEEE([]byte(spec.Name))%outsidePorts),
		IsOutside:        spec.Type != streamlinev1.ListenerInternal,
		HasPortPerBroker: spec.Type == streamlinev1.ListenerNodePort,
		Authentication:   cmp.Or(spec.Authentication, streamlinev1.AuthenticationPassword),
	}
	if ptr.Deref(spec.TLS, true) {
		l.TLS = &access.TLS{Mutual: c.Spec.TLS.MTLSEnabled}
	}
	if _, isRouted := routeKinds[spec.Type]; isRouted {
		l.Port = cmp.Or(spec.Port, defaultRoutePort)
	}
	if !l.IsOutside {
		l.PodPort = l.Port
		l.Host = c.Name + "-" + streamlinev1.BrokerPlaceholder + "." + names.Domain(c)
		l.BootstrapHost = names.ListenerService(c, spec.Name, bootstrap) + "." + c.Namespace + ".svc"
	}
	return l
}

func fillIn(template, target string) string {
	return strings.ReplaceAll(template, streamlinev1.BrokerPlaceholder, target)
}

// Check returns an error for the first listener with a mistake that the API server cannot see. takenPorts are the
// pod's other ports.
func Check(c *cluster, takenPorts ...int32) error {
	addresses := map[string]string{}
	for _, spec := range c.Spec.Listeners {
		l, field := Resolve(c, spec), Field(spec.Name)
		switch other, isTaken := addresses[l.Bootstrap()]; {
		case slices.Contains(takenPorts, l.PodPort) && l.IsOutside:
			return fmt.Errorf("%s.name: this name gives the listener the pod's port %d, which is already in use; "+
				"choose another name", field, l.PodPort)
		case slices.Contains(takenPorts, l.PodPort):
			return fmt.Errorf("%s.port: the pod already uses %d", field, l.PodPort)
		case isTaken:
			return fmt.Errorf("%s.host: the listener %s already has the address %s", field, other, l.Bootstrap())
		}
		takenPorts, addresses[l.Bootstrap()] = append(takenPorts, l.PodPort), l.Name
		if err := checkObjectFields(field, spec); err != nil {
			return err
		}
	}
	return nil
}

func checkObjectFields(field string, spec streamlinev1.Listener) error {
	for _, key := range slices.Sorted(maps.Keys(spec.Annotations)) {
		if strings.HasPrefix(key, "kingpost.io/") {
			return fmt.Errorf("%s.annotations[%s]: this annotation is Kingpost's to set", field, key)
		}
	}
	for i, cidr := range spec.SourceRanges {
		if _, err := netip.ParsePrefix(cidr); err != nil {
			return fmt.Errorf("%s.sourceRanges[%d]: %q is not a range such as 192.0.2.0/24", field, i, cidr)
		}
	}
	return netpolicy.Check(field+".from", spec.From)
}

// PortName returns the name of a listener's port on the pod. A Service leads only to the pods that have a port of this
// name, so a Service for outside clients never leads to the open port of an older pod that has the same number.
func PortName(l access.Listener) string {
	if l.IsOutside {
		return fmt.Sprint("outside-", l.PodPort)
	}
	return fmt.Sprint("inside-", l.PodPort)
}
