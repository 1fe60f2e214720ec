package otlpsecret

import (
	"context"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"maps"
	"net"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/util/cert"
)

const (
	// trustKey holds the certificate that Traefik has to trust.
	trustKey = "ca.crt"
	// certificateLasts is so long because Traefik reads the certificate only when it starts. A renewal would end its
	// pushes until somebody restarts it.
	certificateLasts = 20 * 365 * 24 * time.Hour
)

var errNoCertificate = errors.New("the Secret " + Name + " has no certificate yet")

// data is the content of a Secret.
type data = map[string][]byte

func tokenKey(source string) string { return source + ".token" }

// completed returns the content of the officer's own Secret. It keeps what stored has, and generates what is missing.
func (k *Keeper) completed(stored data) (_ data, err error) {
	certificate, key, trusted := stored[corev1.TLSCertKey], stored[corev1.TLSPrivateKeyKey], stored[trustKey]
	if _, invalid := tls.X509KeyPair(certificate, key); invalid != nil {
		trusted = nil
		certificate, key, err = cert.GenerateSelfSignedCertKeyWithOptions(
			cert.SelfSignedCertKeyOptions{Host: k.options.Host, MaxAge: certificateLasts})
	}
	if len(trusted) == 0 {
		trusted = certificate // It ends with its own authority.
	}
	complete := overlay(stored, data{corev1.TLSCertKey: certificate, corev1.TLSPrivateKeyKey: key, trustKey: trusted})
	for source := range k.options.Sources {
		if len(complete[tokenKey(source)]) == 0 {
			complete[tokenKey(source)] = []byte(rand.Text())
		}
	}
	return complete, err
}

// overlay returns stored with some keys set. No key is removed, because a Traefik whose source is gone may still need
// its token to start.
func overlay(stored, changed data) data {
	content := data{}
	maps.Copy(content, stored)
	maps.Copy(content, changed)
	return content
}

// copyFor returns the content of a namespace's Secret, which gets its sources' part of the officer's own.
func (k *Keeper) copyFor(namespace string, stored, own data) data {
	content := overlay(stored, data{trustKey: own[trustKey]})
	for source, in := range k.options.Sources {
		if in == namespace {
			content[tokenKey(source)] = own[tokenKey(source)]
		}
	}
	return content
}

// credentials are the officer's own Secret, ready for use.
type credentials struct {
	data data
	// certificate is nil if the Secret has no valid one.
	certificate *tls.Certificate
	trusted     *x509.CertPool
}

func parse(obj *unstructured.Unstructured) *credentials {
	var secret corev1.Secret
	_ = runtime.DefaultUnstructuredConverter.FromUnstructured(obj.Object, &secret) // The API server has checked it.
	c := &credentials{data: secret.Data, trusted: x509.NewCertPool()}
	c.trusted.AppendCertsFromPEM(secret.Data[trustKey])
	if pair, err := tls.X509KeyPair(secret.Data[corev1.TLSCertKey], secret.Data[corev1.TLSPrivateKeyKey]); err == nil {
		c.certificate = &pair
	}
	return c
}

// current returns the credentials as they were last seen. They are empty while there is no Secret.
func (k *Keeper) current() *credentials {
	if found, _ := k.own.Items(context.Background()); len(found) > 0 {
		return found[0]
	}
	return &credentials{trusted: x509.NewCertPool()}
}

// Token returns the token of a source, or "" if it has none yet.
func (k *Keeper) Token(source string) string { return string(k.current().data[tokenKey(source)]) }

// ServerConfig returns the TLS settings of the officer's port, which follow the Secret.
func (k *Keeper) ServerConfig() *tls.Config {
	return &tls.Config{GetCertificate: func(*tls.ClientHelloInfo) (*tls.Certificate, error) {
		if certificate := k.current().certificate; certificate != nil {
			return certificate, nil
		}
		return nil, errNoCertificate
	}}
}

// Dial connects to another officer's port, and verifies its certificate.
func (k *Keeper) Dial(ctx context.Context, network, address string) (net.Conn, error) {
	dialer := tls.Dialer{Config: &tls.Config{ServerName: k.options.Host, RootCAs: k.current().trusted}}
	return dialer.DialContext(ctx, network, address)
}
