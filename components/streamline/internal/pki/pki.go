// Package pki issues, renews and verifies the certificates of a cluster and its users.
package pki

import (
	"bytes"
	"crypto/sha256"
	"crypto/tls"
	"crypto/x509"
	"encoding/hex"
	"encoding/pem"
	"errors"
	"fmt"
	"slices"
	"time"
)

// Pair is a certificate, followed by any intermediate certificates, and its private key. Both fields are PEM.
type Pair struct {
	Certificate []byte `json:"certificate"`
	Key         []byte `json:"key"`
}

// Load parses the pair. It fails unless the certificate and the key are both valid, and belong together.
func (p Pair) Load() (tls.Certificate, error) { return tls.X509KeyPair(p.Certificate, p.Key) }

// Leaf returns the first certificate, or nil if the pair cannot be loaded.
func (p Pair) Leaf() *x509.Certificate {
	loaded, _ := p.Load()
	return loaded.Leaf
}

// ForJava returns the pair in the only form that Kafka reads: nothing but certificates, and a key in PKCS #8.
func (p Pair) ForJava() (Pair, error) {
	loaded, err := p.Load()
	if err != nil { // The library's error could quote the key, so it is not passed on.
		return Pair{}, errors.New("the certificate and the key do not belong together")
	}
	if loaded.Leaf.PublicKeyAlgorithm == x509.Ed25519 {
		return Pair{}, errors.New("the key is Ed25519, and Kafka reads only RSA and ECDSA")
	}
	key, err := x509.MarshalPKCS8PrivateKey(loaded.PrivateKey)
	return Pair{Certificate: OnlyCertificates(p.Certificate), Key: encodeKey(key)}, err
}

func encodeCertificate(der []byte) []byte {
	return pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: der})
}

func encodeKey(pkcs8 []byte) []byte {
	return pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: pkcs8})
}

// Pin returns a hash of a certificate's public key. The pin stays the same when the certificate is renewed, and changes
// when its key is rotated.
func Pin(certificate *x509.Certificate) string {
	sum := sha256.Sum256(certificate.RawSubjectPublicKeyInfo)
	return hex.EncodeToString(sum[:])
}

// OnlyCertificates returns the certificates in PEM text, and drops everything else, such as a private key.
func OnlyCertificates(text []byte) []byte {
	var certificates bytes.Buffer
	for _, certificate := range ParseCertificates(text) {
		certificates.Write(encodeCertificate(certificate.Raw))
	}
	return certificates.Bytes()
}

// ParseCertificates returns the certificates in PEM text, and skips any other block.
func ParseCertificates(text []byte) (certificates []*x509.Certificate) {
	for block, rest := pem.Decode(text); block != nil; block, rest = pem.Decode(rest) {
		if certificate, err := x509.ParseCertificate(block.Bytes); err == nil {
			certificates = append(certificates, certificate)
		}
	}
	return certificates
}

// CertPool returns a pool of the CA certificates in PEM text.
func CertPool(authorities []byte) *x509.CertPool {
	pool := x509.NewCertPool()
	pool.AppendCertsFromPEM(authorities)
	return pool
}

// Verify checks that a chain of DER certificates leads to one of the authorities, and allows the given usage.
func Verify(chain [][]byte, authorities *x509.CertPool, usage x509.ExtKeyUsage, now time.Time) error {
	certificates, err := x509.ParseCertificates(slices.Concat(chain...))
	if err != nil {
		return err
	}
	intermediates := x509.NewCertPool()
	for _, certificate := range certificates {
		if err := CheckValidity(certificate, now); err != nil {
			return err
		}
		intermediates.AddCert(certificate)
	}
	_, err = certificates[0].Verify(x509.VerifyOptions{
		Roots:         authorities,
		Intermediates: intermediates,
		KeyUsages:     []x509.ExtKeyUsage{usage},
		CurrentTime:   now,
	})
	if invalid, ok := errors.AsType[x509.CertificateInvalidError](err); ok && invalid.Reason == x509.Expired {
		// The library's message contains the current time, so it would change the status at every check.
		return errors.New("the certificate of the issuing authority is out of date")
	}
	return err
}

// CheckValidity returns an error if a certificate has expired, or is not valid yet.
func CheckValidity(certificate *x509.Certificate, now time.Time) error {
	switch {
	case now.After(certificate.NotAfter):
		return fmt.Errorf("the certificate expired on %s", certificate.NotAfter.UTC().Format(time.DateOnly))
	case now.Before(certificate.NotBefore):
		return fmt.Errorf("the certificate is not valid before %s", certificate.NotBefore.UTC().Format(time.DateOnly))
	}
	return nil
}
