package credentials

import (
	"fmt"

	corev1 "k8s.io/api/core/v1"

	"kingpost.io/kingpost/components/streamline/internal/names"
	"kingpost.io/kingpost/components/streamline/internal/pki"
)

// PairIn returns the certificate and the key in a Secret's content.
func PairIn(data Data) pki.Pair {
	return pki.Pair{Certificate: data[corev1.TLSCertKey], Key: data[corev1.TLSPrivateKeyKey]}
}

// DataOf turns the results of a call to package pki into a Secret's content, and notes when to renew the certificate.
func (p *Provider) DataOf(issued pki.Issued, err error) (Data, error) {
	p.noteChangeAt(issued.RenewAt)
	return Data{corev1.TLSCertKey: issued.Certificate, corev1.TLSPrivateKeyKey: issued.Key}, err
}

// ensureAuthority returns the cluster's own certificate authority, which is created when it is first needed.
func (p *Provider) ensureAuthority() (pki.Pair, error) {
	if p.authority == nil {
		data, err := p.Secrets.Ensure(p.Cluster, names.Authority(p.Cluster), func(old Data) (Data, error) {
			return p.DataOf(pki.EnsureCA(PairIn(old), p.Cluster.Name, p.Now))
		})
		if err != nil {
			return pki.Pair{}, err
		}
		p.authority = new(PairIn(data))
	}
	return *p.authority, nil
}

// Issue returns a certificate from the cluster's own authority. It keeps the one in old for as long as that is good.
func (p *Provider) Issue(old Data, commonName string, hosts []string) (Data, error) {
	authority, err := p.ensureAuthority()
	if err != nil {
		return nil, err
	}
	return p.DataOf(pki.EnsureCertificate(authority, PairIn(old), commonName, hosts, p.Now))
}

// readSecret returns the content of a Secret that a field of a spec names.
func (p *Provider) readSecret(field, name string) (Data, error) {
	secret := p.Secrets.Get(name)
	if secret == nil {
		return nil, fmt.Errorf("%s: there is no Secret %s", field, name)
	}
	return secret.Data, nil
}

// readPair is readSecret for a certificate and its key.
func (p *Provider) readPair(field, name string) (pki.Pair, Data, error) {
	data, err := p.readSecret(field, name)
	if err != nil {
		return pki.Pair{}, nil, err
	}
	pair, err := validPairIn(data, field, name)
	return pair, data, err
}

// validPairIn is PairIn with a check. It drops the library's error, which can quote the key.
func validPairIn(data Data, field, name string) (pki.Pair, error) {
	if PairIn(data).Leaf() == nil {
		return pki.Pair{}, fmt.Errorf(
			"%s: the Secret %s needs a certificate in tls.crt and its key in tls.key, both as PEM", field, name)
	}
	return PairIn(data), nil
}
