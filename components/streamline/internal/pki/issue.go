package pki

import (
	"crypto"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"errors"
	"slices"
	"strings"
	"time"
)

const (
	day = 24 * time.Hour

	// A CA is renewed long before it expires, and keeps its key. So a client's old copy of the CA certificate goes on
	// working for the rest of its lifetime.
	caLifetime    = 3650 * day
	caRenewBefore = 730 * day

	leafLifetime    = 365 * day
	leafRenewBefore = 30 * day

	// clockSkew backdates a new certificate, so that a machine with a slow clock accepts it.
	clockSkew = time.Hour
)

// Issued is a certificate that Kingpost has issued.
type Issued struct {
	Pair
	// RenewAt is the time from which the certificate is due for renewal.
	RenewAt time.Time
}

// EnsureCA returns the existing CA if that is valid and not due for renewal. Otherwise it issues a CA certificate.
func EnsureCA(existing Pair, name string, now time.Time) (Issued, error) {
	if leaf := existing.Leaf(); leaf != nil && leaf.IsCA {
		if renewAt := leaf.NotAfter.Add(-caRenewBefore); now.Before(renewAt) {
			return Issued{Pair: existing, RenewAt: renewAt}, nil
		}
	}
	template := &x509.Certificate{
		Subject:        pkix.Name{Organization: []string{"Kingpost"}, CommonName: name},
		NotAfter:       now.Add(caLifetime),
		IsCA:           true,
		MaxPathLenZero: true,
		KeyUsage:       x509.KeyUsageCertSign,
	}
	pair, err := sign(template, existing, nil, now)
	return Issued{Pair: pair, RenewAt: template.NotAfter.Add(-caRenewBefore)}, err
}

// EnsureCertificate returns the existing certificate if the CA signed it for this name and these hosts, and if it is
// not due for renewal. Otherwise it issues a certificate: for a server if there are hosts, and for a client if not.
func EnsureCertificate(ca, existing Pair, name string, hosts []string, now time.Time) (Issued, error) {
	signer, err := ca.Load()
	if err != nil {
		return Issued{}, err
	}
	if leaf := existing.Leaf(); leaf != nil && leaf.CheckSignatureFrom(signer.Leaf) == nil {
		hasSameNames := leaf.Subject.CommonName == name && slices.EqualFunc(leaf.DNSNames, hosts, sameService)
		if renewAt := leaf.NotAfter.Add(-leafRenewBefore); hasSameNames && now.Before(renewAt) {
			return Issued{Pair: existing, RenewAt: renewAt}, nil
		}
	}
	usage := x509.ExtKeyUsageClientAuth
	if len(hosts) > 0 {
		usage = x509.ExtKeyUsageServerAuth
	}
	template := &x509.Certificate{
		Subject:     pkix.Name{CommonName: name},
		DNSNames:    hosts,
		NotAfter:    now.Add(leafLifetime),
		KeyUsage:    x509.KeyUsageDigitalSignature,
		ExtKeyUsage: []x509.ExtKeyUsage{usage},
	}
	pair, err := sign(template, existing, &signer, now)
	return Issued{Pair: pair, RenewAt: template.NotAfter.Add(-leafRenewBefore)}, err
}

// sameService compares two host names without the Kubernetes cluster's domain.
//
// A new certificate restarts the brokers. So a certificate with another domain, as after a restore, stays in use until
// its renewal. That works because the host names that the brokers advertise do not include the domain.
func sameService(a, b string) bool {
	first, _, _ := strings.Cut(a, ".svc.")
	second, _, _ := strings.Cut(b, ".svc.")
	return first == second
}

// EnsurePeerCertificate returns a certificate that Kafka's brokers can present both as servers and as clients. It keeps
// the existing certificate if that is for these hosts and not due for renewal. Otherwise it issues one with a new key.
//
// The certificate is self-signed, so no CA can issue another certificate that the brokers would accept in its place.
func EnsurePeerCertificate(existing Pair, name string, hosts []string, now time.Time) (Issued, error) {
	usages := []x509.ExtKeyUsage{x509.ExtKeyUsageServerAuth, x509.ExtKeyUsageClientAuth}
	leaf := existing.Leaf()
	if leaf != nil && slices.Equal(leaf.DNSNames, hosts) && len(leaf.ExtKeyUsage) == len(usages) {
		if renewAt := leaf.NotAfter.Add(-caRenewBefore); now.Before(renewAt) {
			return Issued{Pair: existing, RenewAt: renewAt}, nil
		}
	}
	template := &x509.Certificate{
		Subject:     pkix.Name{CommonName: name},
		DNSNames:    hosts,
		NotAfter:    now.Add(caLifetime),
		KeyUsage:    x509.KeyUsageDigitalSignature,
		ExtKeyUsage: usages,
	}
	pair, err := sign(template, Pair{}, nil, now)
	return Issued{Pair: pair, RenewAt: template.NotAfter.Add(-caRenewBefore)}, err
}

// sign issues a certificate from a template. It reuses the key of the existing pair, if there is one. If signer is nil,
// the certificate is self-signed.
func sign(template *x509.Certificate, existing Pair, signer *tls.Certificate, now time.Time) (Pair, error) {
	key, err := reuseOrGenerateKey(existing)
	if err != nil {
		return Pair{}, err
	}
	if signer == nil {
		signer = &tls.Certificate{Leaf: template, PrivateKey: key}
	}
	template.NotBefore = now.Add(-clockSkew)
	template.BasicConstraintsValid = true
	certificate, signErr := x509.CreateCertificate(rand.Reader, template, signer.Leaf, key.Public(), signer.PrivateKey)
	pkcs8, keyErr := x509.MarshalPKCS8PrivateKey(key)
	return Pair{Certificate: encodeCertificate(certificate), Key: encodeKey(pkcs8)}, errors.Join(signErr, keyErr)
}

func reuseOrGenerateKey(existing Pair) (crypto.Signer, error) {
	loaded, _ := existing.Load()
	if key, ok := loaded.PrivateKey.(crypto.Signer); ok {
		return key, nil
	}
	return ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
}
