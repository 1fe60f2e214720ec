//go:build integration

package compat

import (
	"crypto/rand"
	"crypto/sha256"
	"crypto/tls"
	"crypto/x509"
	"encoding/base64"
	"encoding/hex"
	"encoding/pem"
	"slices"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	. "kingpost.io/kingpost/tests/internal/harness"
)

// redateCertificates makes the recorded objects look as if their certificates had just been issued. A controller
// rightly renews an old certificate and restarts the brokers for it, which would hide a restart that the upgrade causes.
// Each certificate keeps its key, serial number, names and lifetime, and is replaced in every Secret that has a copy.
func redateCertificates(recorded []object) {
	GinkgoHelper()
	pairs := keyPairsIn(recorded)
	var replacements []string
	for _, pair := range pairs {
		replacements = append(replacements, inEachEncoding(pair.Leaf.Raw, redated(pair.Leaf, pairs))...)
	}
	replacer := strings.NewReplacer(replacements...)
	var renames []string
	for _, obj := range recorded {
		oldHash := contentHash(obj)
		for key, value := range secretData(obj) {
			encoded := base64.StdEncoding.EncodeToString([]byte(replacer.Replace(string(value))))
			Expect(unstructured.SetNestedField(obj.Object, encoded, "data", key)).To(Succeed())
		}
		// The name of a broker's config Secret ends in a hash of its data. With another, it would count as edited.
		if prefix, isHashed := strings.CutSuffix(obj.GetName(), oldHash); isHashed {
			renames = append(renames, obj.GetName(), prefix+contentHash(obj))
		}
	}
	for _, obj := range recorded {
		Expect(obj.UnmarshalJSON([]byte(strings.NewReplacer(renames...).Replace(JSON(obj))))).To(Succeed())
	}
	for _, pair := range keyPairsIn(recorded) {
		Expect(pair.Leaf.NotBefore).To(BeTemporally("~", time.Now(), 2*time.Hour), "%s", pair.Leaf.Subject)
	}
}

// contentHash hashes a Secret's data as the recorded releases did. It does not call today's code, so that a change to the
// hash there still fails the replay.
func contentHash(secret object) string {
	sum := sha256.Sum256([]byte(JSON(secretData(secret))))
	return hex.EncodeToString(sum[:8])
}

// secretData returns the decoded data of a Secret, and nothing for any other kind.
func secretData(obj object) map[string][]byte {
	GinkgoHelper()
	if obj.GetKind() != "Secret" {
		return nil
	}
	encoded, _, err := unstructured.NestedStringMap(obj.Object, "data")
	Expect(err).NotTo(HaveOccurred())
	data := map[string][]byte{}
	for key, value := range encoded {
		data[key], err = base64.StdEncoding.DecodeString(value)
		Expect(err).NotTo(HaveOccurred())
	}
	return data
}

func keyPairsIn(recorded []object) (pairs []tls.Certificate) {
	GinkgoHelper()
	for _, obj := range recorded {
		if data := secretData(obj); data["tls.crt"] != nil {
			pair, err := tls.X509KeyPair(data["tls.crt"], data["tls.key"])
			Expect(err).NotTo(HaveOccurred(), nameOf(obj))
			pairs = append(pairs, pair)
		}
	}
	return pairs
}

// redated signs a certificate again with the key of its issuer, which has to be among pairs, and returns it as DER.
func redated(old *x509.Certificate, pairs []tls.Certificate) []byte {
	GinkgoHelper()
	issuer := slices.IndexFunc(pairs, func(pair tls.Certificate) bool {
		return pair.Leaf.CheckSignature(old.SignatureAlgorithm, old.RawTBSCertificate, old.Signature) == nil
	})
	Expect(issuer).NotTo(Equal(-1), "the recording lacks the key that signed %s", old.Subject)
	template := *old
	template.NotBefore = time.Now().Add(-time.Hour)
	template.NotAfter = template.NotBefore.Add(old.NotAfter.Sub(old.NotBefore))
	signed, err := x509.CreateCertificate(rand.Reader, &template, pairs[issuer].Leaf, old.PublicKey, pairs[issuer].PrivateKey)
	Expect(err).NotTo(HaveOccurred())
	return signed
}

// inEachEncoding returns the old and the new text of a certificate, in turn, for each way in which a Secret holds one:
// as PEM, as a value in a Java properties file, and as bytes in JSON.
func inEachEncoding(oldDER, newDER []byte) (texts []string) {
	for _, encode := range []func(text []byte) string{
		func(text []byte) string { return string(text) },
		func(text []byte) string { return strings.ReplaceAll(strings.TrimSpace(string(text)), "\n", `\n`) },
		base64.StdEncoding.EncodeToString,
	} {
		for _, der := range [][]byte{oldDER, newDER} {
			texts = append(texts, encode(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: der})))
		}
	}
	return texts
}
