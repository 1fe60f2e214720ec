package clusterconfig

import (
	"crypto/ed25519"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/base64"
	"encoding/pem"
	"math/big"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func certificate(t *testing.T, name string) string {
	key := ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize))
	template := &x509.Certificate{SerialNumber: big.NewInt(1), Subject: pkix.Name{CommonName: name}}
	encoded, err := x509.CreateCertificate(nil, template, template, key.Public(), key)
	require.NoError(t, err)
	return string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: encoded}))
}

func TestCleanBundleKeepsOnlyCertificates(t *testing.T) {
	a, b := certificate(t, "a"), certificate(t, "b")
	for text, want := range map[string]string{
		"": "", "\n\t\n": "", "# Ours\n" + a + "\nsubject=b\n" + b + "the end": a + b,
		strings.ReplaceAll(a+b, "\n", "\r\n"): a + b, "\uFEFF" + a: a, strings.TrimSpace(a) + strings.TrimSpace(b): a + b,
	} {
		got, err := CleanBundle(text)
		require.NoError(t, err, text)
		assert.Equal(t, want, got)
	}
}

func TestCleanBundleNamesTheBadBlock(t *testing.T) {
	a := certificate(t, "a")
	_, headless, _ := strings.Cut(a, "\n")
	for text, want := range map[string]string{
		base64.StdEncoding.EncodeToString([]byte(a)): "not its base64",
		a + a[:100] + "\n" + a:                       "block 2 is cut short",
		a + headless:                                 "block 2 has no -----BEGIN line",
		headless + a:                                 "block 1 has no -----BEGIN line",
		strings.ReplaceAll(a, "\n", " "):             "block 1 is cut short, indented or not valid PEM",
		a + strings.ReplaceAll(a, "CERTIFICATE", "EC PRIVATE KEY"):       `block 2 is of the type "EC PRIVATE KEY"`,
		"-----BEGIN CERTIFICATE-----\nAAAA\n-----END CERTIFICATE-----\n": "block 1: x509",
	} {
		_, err := CleanBundle(text)
		assert.ErrorContains(t, err, want)
	}
}
