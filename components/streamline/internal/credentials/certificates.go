package credentials

import (
	"crypto/x509"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/access"
	"kingpost.io/kingpost/components/streamline/internal/engine"
	"kingpost.io/kingpost/components/streamline/internal/names"
	"kingpost.io/kingpost/components/streamline/internal/pki"
	"kingpost.io/kingpost/pkg/conditions"
)

const authoritiesKey = "ca.crt"

func pairIn(data Data) pki.Pair {
	return pki.Pair{Certificate: data[corev1.TLSCertKey], Key: data[corev1.TLSPrivateKeyKey]}
}

func (r *resolver) store(issued pki.Issued, err error) (Data, error) {
	r.due(issued.Renewal)
	return Data{corev1.TLSCertKey: issued.Certificate, corev1.TLSPrivateKeyKey: issued.Key}, err
}

// ownAuthority is made when it is first needed.
func (r *resolver) ownAuthority() (pki.Pair, error) {
	if r.authority == nil {
		data, err := r.Secrets.Keep(r.Cluster, names.Authority(r.Cluster), func(old Data) (Data, error) {
			return r.store(pki.Authority(pairIn(old), r.Cluster.Name, r.Now))
		})
		if err != nil {
			return pki.Pair{}, err
		}
		r.authority = new(pairIn(data))
	}
	return *r.authority, nil
}

func (r *resolver) issue(old Data, name string, hosts []string) (Data, error) {
	authority, err := r.ownAuthority()
	if err != nil {
		return nil, err
	}
	return r.store(pki.Issue(authority, pairIn(old), name, hosts, r.Now))
}

// referred returns the content of a Secret that a field names.
func (r *resolver) referred(field, name string) (Data, error) {
	secret := r.Secrets.Get(name)
	if secret == nil {
		return nil, fmt.Errorf("%s: there is no Secret %s", field, name)
	}
	return secret.Data, nil
}

// usablePair does not pass on the library's error, which can quote the content.
func usablePair(field, secret string, data Data) (pki.Pair, error) {
	if pairIn(data).Leaf() == nil {
		return pki.Pair{}, fmt.Errorf("%s: the Secret %s needs a certificate in tls.crt and its key in tls.key, both as PEM", field, secret)
	}
	return pairIn(data), nil
}

func (r *resolver) listener() error {
	asked := r.Cluster.Spec.TLS
	if !asked.Enabled {
		return nil
	}
	listener := &access.TLS{Mutual: asked.MTLSEnabled}
	if name := string(asked.CASecretName); name != "" {
		data, err := r.referred("spec.tls.caSecretName", name)
		if err != nil {
			return err
		}
		if listener.ClientAuthorities = pki.Certificates(data[authoritiesKey]); len(listener.ClientAuthorities) == 0 {
			return fmt.Errorf("spec.tls.caSecretName: the Secret %s has no certificate in %s", name, authoritiesKey)
		}
	}
	if engine.IsKafka(r.Cluster) {
		if err := r.trustOwnAuthority(listener); err != nil {
			return err
		}
	}
	r.Policy.TLS = listener
	if asked.SecretName != "" {
		return r.givenCertificate(string(asked.SecretName))
	}
	data, err := r.Secrets.Keep(r.Cluster, names.BrokerCertificate(r.Cluster), func(old Data) (Data, error) {
		return r.issue(old, r.Cluster.Name, names.Hosts(r.Cluster, r.Domain))
	})
	if err == nil {
		listener.Server, listener.Authorities = pairIn(data), r.authority.Certificate
	}
	return err
}

// givenCertificate serves even one that clients will refuse, and says so. Kafka keeps an older one that is still good:
// its brokers do not use the certificate themselves, so nothing would stop the rolling restart.
func (r *resolver) givenCertificate(name string) error {
	const field = "spec.tls.secretName"
	data, err := r.referred(field, name)
	if err != nil {
		return err
	}
	pair, err := usablePair(field, name, data)
	if err != nil {
		return err
	}
	hosts := []string{names.Host(r.Cluster)}
	if engine.IsKafka(r.Cluster) {
		if _, err := pair.ForJava(); err != nil {
			return fmt.Errorf("%s: Secret %s: %w", field, name, err)
		}
		brokers, _ := r.engine.Brokers(r.Cluster.Spec.Replicas)
		for id := range brokers {
			hosts = append(hosts, names.PodHost(r.Cluster, id))
		}
	}
	r.Policy.TLS.Server, r.Policy.TLS.Authorities = pair, pki.Certificates(data[authoritiesKey])
	leaf := pair.Leaf()
	r.due(leaf.NotBefore)
	r.due(leaf.NotAfter)
	fault := func(leaf *x509.Certificate) conditions.State {
		if err := pki.InDate(leaf, r.Now); err != nil {
			return conditions.Stalled(streamlinev1.ReasonCertificateOutOfDate, "%s: Secret %s: %v", field, name, err)
		} else if i := slices.IndexFunc(hosts, func(host string) bool { return leaf.VerifyHostname(host) != nil }); i >= 0 {
			return conditions.Stalled(streamlinev1.ReasonCertificateForOtherHost, "%s: the certificate in the Secret %s is not for %s, to which clients are sent", field, name, hosts[i])
		}
		return conditions.State{}
	}
	state := fault(leaf)
	if state.IsReady() {
		return nil
	}
	if r.State = state; engine.IsKafka(r.Cluster) && r.Applied != nil && r.Applied.TLS != nil && fault(r.Applied.TLS.Server.Leaf()).IsReady() {
		r.Policy.TLS.Server, r.Policy.TLS.Authorities = r.Applied.TLS.Server, r.Applied.TLS.Authorities
		r.State.Message += "; the brokers keep the one that they have"
		r.due(r.Applied.TLS.Server.Leaf().NotAfter)
	}
	return nil
}
