//go:build e2e

package e2e

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"errors"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "kingpost.io/kingpost/tests/internal/harness"
)

// giveCertificate puts a self-signed one in the Secret given, and returns its serial number and a client that trusts
// only it. The key is not in PKCS#8, the one form that Kafka reads, as cert-manager's is not.
func (k kafka) giveCertificate(life time.Duration) (serial string, trusting app) {
	GinkgoHelper()
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	Expect(err).NotTo(HaveOccurred())
	template := &x509.Certificate{
		Subject: pkix.Name{CommonName: k.name}, DNSNames: []string{k.name + "." + k.namespace + ".svc", "*." + k.name + "-headless." + k.namespace + ".svc"},
		NotBefore: time.Now().Add(-time.Hour), NotAfter: time.Now().Add(life), IsCA: true, BasicConstraintsValid: true,
	}
	signed, signErr := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	encoded, keyErr := x509.MarshalECPrivateKey(key)
	parsed, parseErr := x509.ParseCertificate(signed)
	Expect(errors.Join(signErr, keyErr, parseErr)).To(Succeed())
	certificate := string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: signed}))
	k.putSecret("given", map[string]string{
		"ca.crt": certificate, "tls.crt": certificate, "tls.key": string(pem.EncodeToMemory(&pem.Block{Type: "EC PRIVATE KEY", Bytes: encoded})),
	})
	return parsed.SerialNumber.Text(16), k.anonymous().with("security.protocol", "SSL").with("ca.crt", certificate)
}

var _ = Describe("Kafka with a given certificate", Label("kafka", "workloads"), func() {
	var k kafka
	JustAfterEach(func() { k.explain() })

	It("takes a new one after the old has expired, and restarts for no label and no bad one", func() {
		k = newKafka("secure")
		serial, client := k.giveCertificate(-time.Minute)
		k.create(smallKafka + `replicas: 1, image: "` + kafkaImage + `", tls: {enabled: true, secretName: given}`)
		Eventually(k.live, rollout).Should(And(beUnready("CertificateOutOfDate"),
			HaveField("Status.ReadyReplicas", int32(1)), HaveField("Status.Certificate", HaveValue(HaveField("SerialNumber", serial)))))
		Expect(client.logIn()).To(MatchError(ContainSubstring("expired")))

		serial, client = k.giveCertificate(365 * 24 * time.Hour)
		Eventually(k.live, rollout).Should(And(BeReady(), HaveField("Status.Certificate", HaveValue(HaveField("SerialNumber", serial)))))
		Expect(client.logIn()).To(Succeed())

		restarted := k.restartedSince(k.starts())
		cluster.Edit(k.secret("given"), `metadata: {labels: {team: blue}}`)
		k.readyTopic("log", "partitions: 1")
		Expect(client.write("log", 0, numbered(0, 3))).To(Succeed())
		Expect(k.live()).To(BeReady())
		k.giveCertificate(-time.Minute)
		Eventually(k.live).Should(beUnready("CertificateOutOfDate", "keep their present certificate"))
		Consistently(restarted, "3s").Should(BeEmpty())
		Expect(client.logIn()).To(Succeed())
	})
})
