package usage

import (
	"strings"
	"time"

	"kingpost.io/kingpost/components/streamline/internal/pki"
)

// Certificate identifies a series on the end of a certificate. Role says what the certificate is for, and Name tells
// several of one role apart.
type Certificate struct{ Role, Name string }

// CertificateEnds has the time at which each of a cluster's certificates expires.
type CertificateEnds map[Certificate]time.Time

// AddChain records a certificate with its intermediates, as PEM. Of all that one series is given, the first to expire
// counts.
func (e CertificateEnds) AddChain(role, name string, chain []byte) {
	for _, certificate := range pki.ParseCertificates(chain) {
		e.add(Certificate{Role: role, Name: name}, certificate.NotAfter)
	}
}

// AddAuthorities records each authority in a bundle under its common name. A bundle may hold an authority beside its
// renewal, and then the renewal counts.
func (e CertificateEnds) AddAuthorities(role string, bundle []byte) {
	newest := map[string]time.Time{}
	for _, certificate := range pki.ParseCertificates(bundle) {
		name := strings.ToValidUTF8(certificate.Subject.CommonName, "\uFFFD")
		if certificate.NotAfter.After(newest[name]) {
			newest[name] = certificate.NotAfter
		}
	}
	for name, end := range newest {
		e.add(Certificate{Role: role, Name: name}, end)
	}
}

func (e CertificateEnds) add(key Certificate, end time.Time) {
	if known, isKnown := e[key]; !isKnown || end.Before(known) {
		e[key] = end
	}
}

func (e CertificateEnds) samples() (all []sample) {
	for key, end := range e {
		all = append(all, sample{value: float64(end.Unix()), labels: []string{key.Role, key.Name}})
	}
	return all
}
