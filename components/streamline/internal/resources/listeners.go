package resources

import (
	"slices"

	corev1 "k8s.io/api/core/v1"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/access"
	"kingpost.io/kingpost/components/streamline/internal/listeners"
	"kingpost.io/kingpost/pkg/netpolicy"
	"kingpost.io/kingpost/pkg/workload"
)

// ListenerPorts returns a broker's ports for spec.listeners.
func (in Inputs) ListenerPorts() (ports []corev1.ContainerPort) {
	for _, l := range in.Policy.Listeners {
		ports = append(ports, TCPPort(listeners.PortName(l), l.PodPort))
	}
	return ports
}

// AddListeners adds the Services and routes of spec.listeners, for a number of brokers.
func (b *Builder) AddListeners(brokers int32) (err error) {
	b.result.BrokersWithListeners = brokers
	b.result.ListenerObjects, err = listeners.Objects(b.Cluster, brokers)
	return err
}

// withListeners adds the ports of spec.listeners to an engine's own.
func (b *Builder) withListeners(extra ExtraPorts) ExtraPorts {
	for _, l := range b.Policy.Listeners {
		needsLogin := l.RequiresCredentials() && !b.mayBeOpen(l)
		peers := b.listenerPeers(l.Name, needsLogin)
		if l.RequiresCredentials() && !needsLogin { // The spec's peers are meant for a port that asks for a login.
			peers = netpolicy.OwnNamespace()
		}
		extra.Reported = append(extra.Reported, netpolicy.Port{
			Name: l.Name, Number: l.PodPort, From: peers, RequiresLogin: needsLogin,
		})
		if !l.IsOutside {
			extra.Published = append(extra.Published, workload.ServicePorts(TCPPort(listeners.PortName(l), l.PodPort))...)
		}
	}
	return extra
}

// mayBeOpen reports whether an older pod may have a listener with no login on the port of l.
func (b *Builder) mayBeOpen(l access.Listener) bool {
	return slices.ContainsFunc(b.RunningPolicies, func(running *access.Policy) bool {
		if running == nil {
			return b.HasOpenBroker && !l.IsOutside
		}
		return running.IsOpenOn(l.PodPort)
	})
}

func (b *Builder) listenerPeers(name string, needsLogin bool) netpolicy.Peers {
	all := b.Cluster.Spec.Listeners
	i := slices.IndexFunc(all, func(spec streamlinev1.Listener) bool { return spec.Name == name })
	if i >= 0 && len(all[i].From) > 0 {
		return all[i].From
	}
	return clientPeers(b.Cluster, needsLogin)
}

// trustedAuthorities returns the authorities that verify each listener, under their keys in a connection Secret.
func trustedAuthorities(policy *access.Policy) map[string]string {
	files := map[string]string{}
	add := func(key string, tls *access.TLS) {
		if tls != nil && len(tls.Authorities) > 0 {
			files[key] = string(tls.Authorities)
		}
	}
	add("ca.crt", policy.TLS)
	for _, l := range policy.Listeners {
		add(l.Name+".ca.crt", l.TLS)
	}
	return files
}
