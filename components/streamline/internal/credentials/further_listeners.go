package credentials

import (
	"cmp"
	"slices"
	"strings"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/access"
	"kingpost.io/kingpost/components/streamline/internal/listeners"
	"kingpost.io/kingpost/components/streamline/internal/names"
	"kingpost.io/kingpost/pkg/conditions"
)

// EnsureFurtherListeners returns the listeners in spec.listeners with their certificates, sorted by name, and says by
// name what is wrong with a certificate. A listener that lacks a certificate keeps the one that the brokers have. If
// they have none, the listener is left out, so that it holds up no other change.
func (p *Provider) EnsureFurtherListeners(
	brokers int32, needs ListenerNeeds,
) (all []access.Listener, states map[string]conditions.State) {
	states = map[string]conditions.State{}
	for _, spec := range p.Cluster.Spec.Listeners {
		l, isUsable := listeners.Resolve(p.Cluster, spec), true
		if l.TLS != nil {
			needs.AdvertisedHosts = []string{l.BootstrapHost}
			for id := range brokers {
				needs.AdvertisedHosts = append(needs.AdvertisedHosts, l.BrokerHost(id))
			}
			states[l.Name], isUsable = p.addCertificates(l, string(spec.SecretName), needs)
		}
		if isUsable {
			all = append(all, l)
		}
	}
	slices.SortFunc(all, func(a, b access.Listener) int { return cmp.Compare(a.Name, b.Name) })
	return all, states
}

// addCertificates fills in a listener's TLS. secret is the Secret with a given certificate, or "".
func (p *Provider) addCertificates(
	l access.Listener, secret string, needs ListenerNeeds,
) (state conditions.State, isUsable bool) {
	given := givenCertificate{field: listeners.Field(l.Name) + ".secretName", secret: secret}
	if running := p.Applied.Counterpart(l); running != nil {
		given.applied = running.TLS
	}
	applied := cmp.Or(given.applied, &access.TLS{})
	var serverErr, clientsErr error
	if secret == "" {
		serverErr = p.issueFor(l)
	} else {
		state, serverErr = p.useGivenCertificate(l.TLS, given, needs)
	}
	if serverErr != nil {
		l.TLS.Server, l.TLS.Authorities = applied.Server, applied.Authorities
	}

	checksClients := l.TLS.Mutual || l.Takes(access.Certificate)
	if checksClients {
		l.TLS.ClientAuthorities, clientsErr = p.clientAuthorities(true)
	}
	if clientsErr != nil {
		l.TLS.ClientAuthorities = applied.ClientAuthorities
	}
	if err := cmp.Or(serverErr, clientsErr); err != nil {
		state = StateOf(streamlinev1.ReasonInvalidSecret, err)
	}
	return state, len(l.TLS.Server.Key) > 0 && (!checksClients || len(l.TLS.ClientAuthorities) > 0)
}

// issueFor gives a listener a certificate from the cluster's own authority. A wildcard covers the brokers, so that
// scaling needs no new certificate.
func (p *Provider) issueFor(l access.Listener) error {
	hosts := []string{l.BootstrapHost}
	if first, parent, _ := strings.Cut(l.Host, "."); strings.Contains(first, streamlinev1.BrokerPlaceholder) {
		hosts = append(hosts, "*."+parent)
	}
	if !l.IsOutside {
		hosts = append(hosts, l.BootstrapHost+"."+p.Domain)
	}
	data, err := p.Secrets.Ensure(p.Cluster, names.ListenerCertificate(p.Cluster, l.Name), func(old Data) (Data, error) {
		return p.Issue(old, p.Cluster.Name, hosts)
	})
	if err != nil {
		return err
	}
	l.TLS.Server, l.TLS.Authorities = PairIn(data), p.authority.Certificate
	return nil
}
