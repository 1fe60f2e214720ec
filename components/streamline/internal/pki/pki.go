// Package pki issues and renews a cluster's certificates.
package pki

import (
	"bytes"
	"crypto"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/sha256"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/hex"
	"encoding/pem"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"
)

const (
	day = 24 * time.Hour
	// An authority is renewed long before it ends, with the same key, so that a client's old copy of it stays good meanwhile.
	authorityLife, authorityRenewal = 3650 * day, 730 * day
	leafLife, leafRenewal           = 365 * day, 30 * day
	clockSkew                       = time.Hour
)

// Pair is a certificate, with any intermediates, and its private key. Both are PEM.
type Pair struct {
	Certificate []byte `json:"certificate"`
	Key         []byte `json:"key"`
}

// Load fails unless both parts can be read, and belong together.
func (p Pair) Load() (tls.Certificate, error) { return tls.X509KeyPair(p.Certificate, p.Key) }

// Leaf returns the first certificate, or nil.
func (p Pair) Leaf() *x509.Certificate {
	loaded, _ := p.Load()
	return loaded.Leaf
}

// ForJava returns the pair in the only form that Kafka reads: bare certificates, and a key in PKCS #8.
func (p Pair) ForJava() (Pair, error) {
	loaded, err := p.Load()
	if err != nil {
		return Pair{}, errors.New("the certificate and the key do not belong together") // The library's error can quote them.
	}
	if loaded.Leaf.PublicKeyAlgorithm == x509.Ed25519 {
		return Pair{}, errors.New("the key is Ed25519, and Kafka reads only RSA and ECDSA")
	}
	key, err := x509.MarshalPKCS8PrivateKey(loaded.PrivateKey)
	return Pair{Certificates(p.Certificate), pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key})}, err
}

// Pin identifies a certificate's key, and so outlasts a renewal but not a rotation.
func Pin(certificate *x509.Certificate) string {
	sum := sha256.Sum256(certificate.RawSubjectPublicKeyInfo)
	return hex.EncodeToString(sum[:])
}

// Issued is a pair, and the time from which it would be issued anew.
type Issued struct {
	Pair
	Renewal time.Time
}

// Authority returns old while that is a good authority, and otherwise a new one.
func Authority(old Pair, name string, now time.Time) (Issued, error) {
	if leaf := old.Leaf(); leaf != nil && leaf.IsCA {
		if renewal := leaf.NotAfter.Add(-authorityRenewal); now.Before(renewal) {
			return Issued{old, renewal}, nil
		}
	}
	template := &x509.Certificate{
		Subject: pkix.Name{Organization: []string{"Kingpost"}, CommonName: name}, NotAfter: now.Add(authorityLife),
		IsCA: true, MaxPathLenZero: true, KeyUsage: x509.KeyUsageCertSign,
	}
	pair, err := sign(template, old, nil, now)
	return Issued{pair, template.NotAfter.Add(-authorityRenewal)}, err
}

// Issue returns old while that is a good certificate from authority for the name and the hosts, and otherwise a new
// one. With no hosts, it is a client's.
func Issue(authority, old Pair, name string, hosts []string, now time.Time) (Issued, error) {
	signer, err := authority.Load()
	if err != nil {
		return Issued{}, err
	}
	if leaf := old.Leaf(); leaf != nil && leaf.CheckSignatureFrom(signer.Leaf) == nil && leaf.Subject.CommonName == name && slices.EqualFunc(leaf.DNSNames, hosts, sameService) {
		if renewal := leaf.NotAfter.Add(-leafRenewal); now.Before(renewal) {
			return Issued{old, renewal}, nil
		}
	}
	template := &x509.Certificate{
		Subject: pkix.Name{CommonName: name}, DNSNames: hosts, NotAfter: now.Add(leafLife),
		KeyUsage: x509.KeyUsageDigitalSignature, ExtKeyUsage: []x509.ExtKeyUsage{x509.ExtKeyUsageClientAuth},
	}
	if len(hosts) > 0 {
		template.ExtKeyUsage = []x509.ExtKeyUsage{x509.ExtKeyUsageServerAuth}
	}
	pair, err := sign(template, old, &signer, now)
	return Issued{pair, template.NotAfter.Add(-leafRenewal)}, err
}

// sameService compares two hosts without the cluster's domain. A new certificate restarts the brokers, so one with
// another domain, as after a restore, serves until its renewal: the names to which clients are sent have none.
func sameService(a, b string) bool {
	first, _, _ := strings.Cut(a, ".svc.")
	second, _, _ := strings.Cut(b, ".svc.")
	return first == second
}

// Peer returns old while that is a good certificate for a host to show both as a server and as a client, and otherwise
// a new one. It signs itself, so that no authority can make another that passes for it.
func Peer(old Pair, name, host string, now time.Time) (Issued, error) {
	if leaf := old.Leaf(); leaf != nil && slices.Equal(leaf.DNSNames, []string{host}) && len(leaf.ExtKeyUsage) == 2 {
		if renewal := leaf.NotAfter.Add(-authorityRenewal); now.Before(renewal) {
			return Issued{old, renewal}, nil
		}
	}
	template := &x509.Certificate{
		Subject: pkix.Name{CommonName: name}, DNSNames: []string{host}, NotAfter: now.Add(authorityLife),
		KeyUsage: x509.KeyUsageDigitalSignature, ExtKeyUsage: []x509.ExtKeyUsage{x509.ExtKeyUsageServerAuth, x509.ExtKeyUsageClientAuth},
	}
	pair, err := sign(template, Pair{}, nil, now)
	return Issued{pair, template.NotAfter.Add(-authorityRenewal)}, err
}

// sign keeps old's key, if it has one. With no signer, the certificate signs itself.
func sign(template *x509.Certificate, old Pair, signer *tls.Certificate, now time.Time) (Pair, error) {
	loaded, _ := old.Load()
	key, kept := loaded.PrivateKey.(crypto.Signer)
	if !kept {
		var err error
		if key, err = ecdsa.GenerateKey(elliptic.P256(), rand.Reader); err != nil {
			return Pair{}, err
		}
	}
	if signer == nil {
		signer = &tls.Certificate{Leaf: template, PrivateKey: key}
	}
	template.NotBefore, template.BasicConstraintsValid = now.Add(-clockSkew), true
	certificate, signErr := x509.CreateCertificate(rand.Reader, template, signer.Leaf, key.Public(), signer.PrivateKey)
	encodedKey, keyErr := x509.MarshalPKCS8PrivateKey(key)
	return Pair{
		pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certificate}), pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: encodedKey}),
	}, errors.Join(signErr, keyErr)
}

// Certificates returns the certificates in some PEM, without whatever else is there, such as a private key.
func Certificates(text []byte) []byte {
	var kept bytes.Buffer
	for block, rest := pem.Decode(text); block != nil; block, rest = pem.Decode(rest) {
		if _, err := x509.ParseCertificate(block.Bytes); err == nil {
			kept.Write(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: block.Bytes}))
		}
	}
	return kept.Bytes()
}

// Pool returns the authorities in some PEM.
func Pool(authorities []byte) *x509.CertPool {
	pool := x509.NewCertPool()
	pool.AppendCertsFromPEM(authorities)
	return pool
}

// Verify checks that a chain leads to one of the authorities, and may be used as asked.
func Verify(chain [][]byte, authorities *x509.CertPool, usage x509.ExtKeyUsage, now time.Time) error {
	parsed, err := x509.ParseCertificates(slices.Concat(chain...))
	if err != nil {
		return err
	}
	intermediates := x509.NewCertPool()
	for _, certificate := range parsed {
		if err := InDate(certificate, now); err != nil {
			return err
		}
		intermediates.AddCert(certificate)
	}
	_, err = parsed[0].Verify(x509.VerifyOptions{Roots: authorities, Intermediates: intermediates, KeyUsages: []x509.ExtKeyUsage{usage}, CurrentTime: now})
	if invalid, ok := errors.AsType[x509.CertificateInvalidError](err); ok && invalid.Reason == x509.Expired {
		return errors.New("its authority's certificate is out of date") // The library's message has the present time in it.
	}
	return err
}

// InDate checks a certificate's period.
func InDate(certificate *x509.Certificate, now time.Time) error {
	switch {
	case now.After(certificate.NotAfter):
		return fmt.Errorf("the certificate expired on %s", certificate.NotAfter.UTC().Format(time.DateOnly))
	case now.Before(certificate.NotBefore):
		return fmt.Errorf("the certificate is not valid before %s", certificate.NotBefore.UTC().Format(time.DateOnly))
	}
	return nil
}
