package warnings

import (
	"bytes"
	"cmp"
	"crypto/x509"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/names"
	"kingpost.io/kingpost/components/streamline/internal/pki"
	"kingpost.io/kingpost/pkg/dryrun"
)

const (
	authoritiesKey = "ca.crt"
	untrusted      = "clients that trust only the present certificate's authority cannot connect"
)

// warnOfCertificates compares the main port's certificate, and the authorities that verify clients on any port.
func (w warner) warnOfCertificates(before, after *cluster, warn dryrun.Warn) {
	from, to := before.Spec.TLS, after.Spec.TLS
	if from.Enabled && to.Enabled && w.losesTrust(after, from.SecretName, to.SecretName) {
		warn(dryrun.CutsClientsOff, "spec.tls: "+untrusted)
	}
	if !to.Enabled && len(after.Spec.Listeners) == 0 {
		return
	}
	old, _ := w.secretData(before, string(from.CASecretName))
	_, next := w.secretData(after, string(to.CASecretName))
	if !keysOf(next[authoritiesKey]).IsSuperset(keysOf(old[authoritiesKey])) {
		warn(dryrun.CutsClientsOff,
			"spec.tls.caSecretName: the certificates from an authority that the Secret %s holds now are refused",
			from.CASecretName)
	}
}

// keysOf identifies the keys of the certificates in PEM text. An authority that is renewed keeps its key.
func keysOf(text []byte) sets.Set[string] {
	keys := sets.New[string]()
	for _, certificate := range pki.ParseCertificates(text) {
		keys.Insert(pki.Pin(certificate))
	}
	return keys
}

// losesTrust reports whether a client that trusts the certificate in one Secret now would refuse what another Secret
// holds after the edits. An empty name stands for a certificate from the cluster's own authority.
func (w warner) losesTrust(c *cluster, from, to streamlinev1.Name) bool {
	old, _ := w.secretData(c, cmp.Or(string(from), names.Authority(c)))
	_, next := w.secretData(c, cmp.Or(string(to), names.Authority(c)))
	if len(old[corev1.TLSCertKey]) == 0 || bytes.Equal(old[corev1.TLSCertKey], next[corev1.TLSCertKey]) {
		return false
	}
	var chain [][]byte
	for _, certificate := range pki.ParseCertificates(next[corev1.TLSCertKey]) {
		chain = append(chain, certificate.Raw)
	}
	trusted := pki.CertPool(slices.Concat(old[authoritiesKey], []byte("\n"), old[corev1.TLSCertKey]))
	return len(chain) == 0 || pki.Verify(chain, trusted, x509.ExtKeyUsageServerAuth, time.Now()) != nil
}
