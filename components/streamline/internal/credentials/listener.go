package credentials

import (
	"crypto/x509"
	"fmt"
	"slices"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/access"
	"kingpost.io/kingpost/components/streamline/internal/names"
	"kingpost.io/kingpost/components/streamline/internal/pki"
	"kingpost.io/kingpost/pkg/conditions"
)

const (
	authoritiesKey   = "ca.crt"
	certificateField = "spec.tls.secretName"
)

// ListenerNeeds is what an engine needs of the certificates on its port for clients.
type ListenerNeeds struct {
	// PodHosts is the brokers' own host name, or a wildcard for their names, for a certificate that Kingpost issues.
	PodHosts string
	// AdvertisedHosts are the names to which the brokers send clients. A given certificate has to cover each.
	AdvertisedHosts []string
	// TrustsOwnAuthority lets in every client certificate that Kingpost issues, for a broker that cannot be told of
	// single certificates.
	TrustsOwnAuthority bool
	// CheckKey is optional. It returns an error for a given certificate that the broker could not load.
	CheckKey func(pki.Pair) error
	// KeepsGoodCertificate keeps the applied certificate in place of a given one that clients would refuse.
	KeepsGoodCertificate bool
}

// EnsureListener returns a policy that has the cluster's port and certificates, and no users yet. The state says what
// is wrong with the certificates. The policy is nil if that leaves nothing safe to run.
func (p *Provider) EnsureListener(needs ListenerNeeds) (*access.Policy, conditions.State) {
	spec := p.Cluster.Spec
	policy := &access.Policy{
		Port:             names.Port(p.Cluster),
		AutoCreateTopics: access.AutoCreatesTopics(spec),
		Authentication:   spec.Authentication.Enabled,
	}
	if !spec.TLS.Enabled {
		return policy, conditions.State{}
	}
	listener, state, err := p.ensureTLS(needs)
	if err != nil {
		state = StateOf(streamlinev1.ReasonInvalidSecret, err)
		if p.Applied == nil || p.Applied.TLS == nil || p.Applied.TLS.Mutual != spec.TLS.MTLSEnabled {
			return nil, state
		}
		listener = p.Applied.TLS // The old certificates go on serving, so that a user can still be revoked.
	}
	policy.TLS = listener
	return policy, state
}

func (p *Provider) ensureTLS(needs ListenerNeeds) (*access.TLS, conditions.State, error) {
	asked := p.Cluster.Spec.TLS
	authorities, err := p.clientAuthorities(
		needs.TrustsOwnAuthority && (asked.MTLSEnabled || p.Cluster.Spec.Authentication.Enabled))
	if err != nil {
		return nil, conditions.State{}, err
	}
	listener := &access.TLS{Mutual: asked.MTLSEnabled, ClientAuthorities: authorities}
	if asked.SecretName != "" {
		given := givenCertificate{field: certificateField, secret: string(asked.SecretName)}
		if p.Applied != nil {
			given.applied = p.Applied.TLS
		}
		state, err := p.useGivenCertificate(listener, given, needs)
		return listener, state, err
	}
	data, err := p.Secrets.Ensure(p.Cluster, names.BrokerCertificate(p.Cluster), func(old Data) (Data, error) {
		return p.Issue(old, p.Cluster.Name, names.Hosts(p.Cluster, needs.PodHosts, p.Domain))
	})
	if err != nil {
		return nil, conditions.State{}, err
	}
	listener.Server, listener.Authorities = PairIn(data), p.authority.Certificate
	return listener, conditions.State{}, nil
}

// clientAuthorities returns the authorities whose client certificates the brokers accept.
func (p *Provider) clientAuthorities(withOwn bool) (authorities []byte, err error) {
	const field = "spec.tls.caSecretName"
	spec := p.Cluster.Spec
	if name := string(spec.TLS.CASecretName); name != "" {
		data, err := p.readSecret(field, name)
		if err != nil {
			return nil, err
		}
		if authorities = pki.OnlyCertificates(data[authoritiesKey]); len(authorities) == 0 {
			return nil, fmt.Errorf("%s: the Secret %s has no certificate in %s", field, name, authoritiesKey)
		}
	}
	if withOwn {
		own, err := p.ensureAuthority()
		return slices.Concat(authorities, own.Certificate), err
	}
	return authorities, nil
}

// givenCertificate is a Secret with a server's certificate, and the field of the spec that names it.
type givenCertificate struct {
	field, secret string
	// applied is the TLS that the listener has in the live pod template, or nil.
	applied *access.TLS
}

// useGivenCertificate puts the certificate of a Secret in a listener. It does so even if clients will refuse that
// certificate, and then says so in the state.
func (p *Provider) useGivenCertificate(
	listener *access.TLS, given givenCertificate, needs ListenerNeeds,
) (conditions.State, error) {
	pair, data, err := p.readPair(given.field, given.secret)
	if err != nil {
		return conditions.State{}, err
	}
	if needs.CheckKey != nil {
		if err := needs.CheckKey(pair); err != nil {
			return conditions.State{}, fmt.Errorf("%s: Secret %s: %w", given.field, given.secret, err)
		}
	}
	listener.Server, listener.Authorities = pair, pki.OnlyCertificates(data[authoritiesKey])
	leaf := pair.Leaf()
	p.noteChangeAt(leaf.NotBefore)
	p.noteChangeAt(leaf.NotAfter)

	state := p.checkCertificate(leaf, given, needs.AdvertisedHosts)
	if state.IsReady() || !needs.KeepsGoodCertificate || given.applied == nil {
		return state, nil
	}
	if applied := given.applied; p.checkCertificate(applied.Server.Leaf(), given, needs.AdvertisedHosts).IsReady() {
		listener.Server, listener.Authorities = applied.Server, applied.Authorities
		state.Message += "; the brokers keep their present certificate"
		p.noteChangeAt(applied.Server.Leaf().NotAfter)
	}
	return state, nil
}

// checkCertificate is ready if a client that connects to any of the hosts would accept a certificate now.
func (p *Provider) checkCertificate(leaf *x509.Certificate, given givenCertificate, hosts []string) conditions.State {
	if err := pki.CheckValidity(leaf, p.Now); err != nil {
		return conditions.Stalled(streamlinev1.ReasonCertificateOutOfDate,
			"%s: Secret %s: %v", given.field, given.secret, err)
	}
	for _, host := range hosts {
		if leaf.VerifyHostname(host) != nil {
			return conditions.Stalled(streamlinev1.ReasonCertificateForOtherHost,
				"%s: the certificate in the Secret %s is not for %s, to which clients are sent",
				given.field, given.secret, host)
		}
	}
	return conditions.State{}
}
