//go:build integration

package streamline

import (
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/twmb/franz-go/pkg/kerr"
	corev1 "k8s.io/api/core/v1"

	. "kingpost.io/kingpost/tests/internal/harness"
)

func (a app) showing(identity map[string]string) app {
	return a.with("tls.crt", identity["tls.crt"]).with("tls.key", identity["tls.key"])
}

var _ = Describe("TLS", func() {
	It("comes from the cluster's own authority, and carries all four kinds of login", func() {
		b := newBroker("orders", authBuild, authenticated+"tls: {enabled: true}")
		b.readyTopic("log", "")
		b.readyTopic("other", "")
		methods := map[string]string{"a": "scram-sha-256", "b": "scram-sha-512", "c": "plain", "d": "tlsClientAuth"}
		for name, method := range methods {
			b.user(name, mayUseLog+"authentication: {type: "+method+"}")
		}
		for name, method := range methods {
			awaitReady(b.user(name, mayUseLog+"authentication: {type: "+method+"}"))
			Expect(b.as(name).write("log", numbered(0, 1))).To(Succeed(), method)
			Expect(b.as(name).write("other", numbered(0, 1))).To(MatchError(kerr.TopicAuthorizationFailed), method)
		}
		Expect(b.as("c").with("password", "wrong").logIn()).To(MatchError(kerr.SaslAuthenticationFailed))
		Expect(b.as("d").showing(certificate("d", time.Hour, nil)).logIn()).NotTo(Succeed())
		Expect(b.as("d").showing(nil).logIn()).NotTo(Succeed())
		Expect(b.as("a").with("ca.crt", "").logIn()).NotTo(Succeed(), "plain text")
		Expect(Fetch(cluster, Named[corev1.ConfigMap](namespace, "orders-ca")).Data).To(HaveKeyWithValue("ca.crt", string(b.as("a").files["ca.crt"])))
	})

	It("that is mutual admits the certificates of users and of a named authority, until they are revoked", func() {
		authority := certificate("corporate", time.Hour, nil)
		putSecret("corporate", map[string]string{"ca.crt": authority["ca.crt"]})
		putSecret("badge", certificate("guest", time.Hour, authority))
		putSecret("forged", certificate("forger", time.Hour, nil))
		b := newBroker("orders", defaultBuild, "tls: {enabled: true, mtlsEnabled: true, caSecretName: corporate}")
		with := func(name string) string {
			return "authentication: {type: tlsClientAuth, credentials: {secretRef: " + name + "}}"
		}
		issued := b.user("issued", "authentication: {type: tlsClientAuth}")
		awaitReady(issued, b.user("guest", with("badge")))
		Eventually(Live(cluster, b.user("forger", with("forged")))).Should(BeStalled("caSecretName does not vouch for the Secret forged"))
		Eventually(Live(cluster, b.user("borrower", with("badge")))).Should(BeStalled(`the common name "guest"`))
		b.readyTopic("log", "")

		app := b.as("issued")
		Expect(app.write("log", numbered(0, 1))).To(Succeed())
		Expect(app.showing(certificate("anyone", time.Hour, authority)).logIn()).To(Succeed())
		for _, identity := range []map[string]string{nil, certificate("anyone", time.Hour, nil), certificate("anyone", -time.Minute, authority)} {
			Expect(app.showing(identity).logIn()).NotTo(Succeed())
		}
		cluster.Remove(issued)
		Eventually(cluster.Gone(issued)).Should(BeTrue())
		Eventually(b.as("guest").logIn).Should(Succeed())
		Expect(app.logIn()).NotTo(Succeed())
	})

	It("that is mutual gives a certificate to a user with a password, and needs both", func() {
		b := newBroker("orders", authBuild, authenticated+"tls: {enabled: true, mtlsEnabled: true}")
		awaitReady(b.user("app", mayUseLog))
		b.readyTopic("log", "")
		Expect(b.as("app").write("log", numbered(0, 1))).To(Succeed())
		Expect(b.as("app").showing(nil).logIn()).NotTo(Succeed())
		Expect(b.as("app").with("sasl.mechanism", "").logIn()).NotTo(Succeed())
	})

	It("follows a given Secret, even once its certificate has expired", func() {
		host := "orders." + namespace + ".svc"
		b := newBroker("orders", defaultBuild, "tls: {enabled: true, secretName: given}")
		Eventually(b.Live).Should(BeStalled("spec.tls.secretName: there is no Secret given"))
		Expect(b.Starts()).To(BeZero())

		old := certificate(host, 4*time.Second, nil)
		putSecret("given", old)
		Eventually(b.Live).Should(And(BeStalled("the certificate expired"), HaveCondition("Available", true), HaveField("Status.Certificate.SerialNumber", serialOf(old))))
		Expect(b.anonymous().with("ca.crt", old["ca.crt"]).logIn()).To(MatchError(ContainSubstring("expired")))

		renewed := certificate(host, time.Hour, nil)
		putSecret("given", renewed)
		Eventually(b.Live).Should(And(BeReady(), HaveField("Status.Certificate.SerialNumber", serialOf(renewed))))
		client := b.anonymous().with("ca.crt", renewed["ca.crt"])
		Expect(client.logIn()).To(Succeed())

		cluster.Edit(secret("given"), `metadata: {labels: {team: blue}}`)
		putSecret("given", map[string]string{"tls.crt": renewed["tls.crt"], "tls.key": old["tls.key"]})
		Eventually(b.Live).Should(And(BeStalled("needs a certificate in tls.crt and its key"), BeInPhase("Running")))
		Consistently(b.Starts).Should(Equal(2))
		Expect(client.logIn()).To(Succeed())

		putSecret("given", certificate("elsewhere.test", time.Hour, nil))
		Eventually(b.Live).Should(BeStalled("is not for " + host))
	})
})
