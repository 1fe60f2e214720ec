package sidecar

import (
	"crypto/tls"
	"crypto/x509"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kfake"
	"github.com/twmb/franz-go/pkg/kmsg"
	"github.com/twmb/franz-go/pkg/sasl"
	"github.com/twmb/franz-go/pkg/sasl/plain"
	"github.com/twmb/franz-go/pkg/sasl/scram"

	"kingpost.io/kingpost/components/streamline/internal/access"
	"kingpost.io/kingpost/components/streamline/internal/pki"
	"kingpost.io/kingpost/pkg/kafkawire"
)

func newCA(t *testing.T) pki.Pair {
	ca, err := pki.EnsureCA(pki.Pair{}, "orders", time.Now())
	require.NoError(t, err)
	return ca.Pair
}

func issue(t *testing.T, ca pki.Pair, name string, at time.Time, hosts ...string) pki.Pair {
	issued, err := pki.EnsureCertificate(ca, pki.Pair{}, name, hosts, at)
	require.NoError(t, err)
	return issued.Pair
}

func TestAUserLogsInOnlyWithItsOwnMethodAndPassword(t *testing.T) {
	const scram512 = string(access.Scram512)
	broker, err := kfake.NewCluster(kfake.NumBrokers(1), kfake.EnableSASL(),
		kfake.Superuser(scram512, "scram", "right"), kfake.Superuser(scram512, "plain", "right"))
	require.NoError(t, err)
	t.Cleanup(broker.Close)
	ca := newCA(t)
	address, _ := listen(t, newServer(t, access.Policy{
		Authentication: true,
		TLS:            &access.TLS{Server: issue(t, ca, "orders", time.Now(), "orders.test")},
		Accounts:       []access.Account{{Name: "plain", Method: access.Plain}, {Name: "scram", Method: access.Scram512}},
	}, openVolume(t, t.TempDir()), broker.ListenAddrs()[0]))
	loginAndUse := func(mechanism sasl.Mechanism) error {
		conn := tls.Client(dial(t, address), &tls.Config{RootCAs: pki.CertPool(ca.Certificate), ServerName: "orders.test"})
		if err := kafkawire.Login(t.Context(), conn, mechanism); err != nil {
			return err
		}
		_, err := kafkawire.RoundTrip[kmsg.Response](conn, &kmsg.MetadataRequest{Version: 4})
		require.NoError(t, err)
		return nil
	}

	require.NoError(t, loginAndUse(scram.Auth{User: "scram", Pass: "right"}.AsSha512Mechanism()))
	require.NoError(t, loginAndUse(plain.Auth{User: "plain", Pass: "right"}.AsMechanism()))
	require.Error(t, loginAndUse(scram.Auth{User: "scram", Pass: "wrong"}.AsSha512Mechanism()))
	require.Error(t, loginAndUse(plain.Auth{User: "plain", Pass: "wrong"}.AsMechanism()))
	require.ErrorIs(t, loginAndUse(plain.Auth{User: "scram", Pass: "right"}.AsMechanism()), kerr.SaslAuthenticationFailed)
	require.ErrorIs(t, loginAndUse(scram.Auth{User: "unknown", Pass: "right"}.AsSha512Mechanism()), kerr.SaslAuthenticationFailed)
}

func TestACertificateIdentifiesAUserByItsPinOrByATrustedCA(t *testing.T) {
	now, ownCA, trustedCA := time.Now(), newCA(t), newCA(t)
	pinned, expired := issue(t, ownCA, "pinned", now), issue(t, ownCA, "expired", now.AddDate(-2, 0, 0))
	server := newServer(t, access.Policy{
		TLS: &access.TLS{Server: issue(t, ownCA, "orders", now, "orders.test"), ClientAuthorities: trustedCA.Certificate},
		Accounts: []access.Account{
			{Name: "expired", Method: access.Certificate, Pin: pki.Pin(expired.Leaf())},
			{Name: "external", Method: access.Certificate},
			{Name: "pinned", Method: access.Certificate, Pin: pki.Pin(pinned.Leaf())},
			{Name: "scram", Method: access.Scram512},
		},
	}, openVolume(t, t.TempDir()), "")

	for name, c := range map[string]struct {
		certificate pki.Pair
		user        string
		refused     bool
	}{
		"a pinned key":                   {certificate: pinned, user: "pinned"},
		"a pinned key that has expired":  {certificate: expired, refused: true},
		"a trusted CA":                   {certificate: issue(t, trustedCA, "external", now), user: "external"},
		"another CA":                     {certificate: issue(t, ownCA, "external", now), refused: true},
		"the name of a pinned user":      {certificate: issue(t, trustedCA, "pinned", now)},
		"the name of a user with SCRAM":  {certificate: issue(t, trustedCA, "scram", now)},
		"a name that belongs to no user": {certificate: issue(t, trustedCA, "unknown", now)},
	} {
		u, err := server.identifyByCertificate(tls.ConnectionState{PeerCertificates: []*x509.Certificate{c.certificate.Leaf()}})
		assert.Equal(t, c.refused, err != nil, name)
		assert.Same(t, server.users[c.user], u, name)
	}
}
