package kafkaclient

import (
	"bytes"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"time"

	"github.com/twmb/franz-go/pkg/kmsg"
	"github.com/twmb/franz-go/pkg/sasl"
	"github.com/twmb/franz-go/pkg/sasl/plain"
	"github.com/twmb/franz-go/pkg/sasl/scram"

	"kingpost.io/kingpost/components/streamline/internal/access"
	"kingpost.io/kingpost/components/streamline/internal/pki"
	"kingpost.io/kingpost/pkg/kafkawire"
	"kingpost.io/kingpost/pkg/tracing"
)

const (
	dialTimeout  = 5 * time.Second
	loginTimeout = 10 * time.Second
)

// Endpoint says where a broker pod is, and how to connect to it.
type Endpoint struct {
	// IP is the pod's IP address, so connecting needs no DNS.
	IP string
	// Host is the host name that the cluster advertises to its clients.
	Host string
	// Policy is the policy that the pod was started with. It has the ports, the certificates and the admin's login.
	Policy *access.Policy
}

// dialTarget is one listener of a pod, with the credentials to use there.
type dialTarget struct {
	address string
	// serverCertificate is the certificate that the listener presents, or nil if the listener has no TLS.
	serverCertificate *pki.Pair
	login             access.Login
}

func (e Endpoint) address(port int32) string { return net.JoinHostPort(e.IP, fmt.Sprint(port)) }

// clientTarget returns the listener that an application with this login uses.
func (e Endpoint) clientTarget(login access.Login) dialTarget {
	port, encryption := e.Policy.LoginPort(login)
	target := dialTarget{address: e.address(port), login: login}
	if encryption != nil {
		target.serverCertificate = &encryption.Server
	}
	return target
}

// adminTarget returns the listener that the controller uses. On Kafka, that is the listener between the brokers. The
// Streamline broker has only the listener for clients.
func (e Endpoint) adminTarget() dialTarget {
	peers := e.Policy.Peers
	if peers == nil {
		return e.clientTarget(e.Policy.Admin)
	}
	return dialTarget{
		address:           e.address(access.PeerPort),
		serverCertificate: &peers.Identity,
		login:             access.Login{Identity: peers.Identity},
	}
}

func (t dialTarget) dial(ctx context.Context) (net.Conn, error) {
	dialer := &net.Dialer{Timeout: dialTimeout}
	if t.serverCertificate == nil {
		return dialer.DialContext(ctx, "tcp", t.address)
	}
	return (&tls.Dialer{NetDialer: dialer, Config: t.tlsConfig()}).DialContext(ctx, "tcp", t.address)
}

// tlsConfig trusts exactly the certificate that the pod was given, in place of the usual verification. That way an
// expired certificate does not lock the controller out.
func (t dialTarget) tlsConfig() *tls.Config {
	expected := t.serverCertificate.Leaf()
	config := &tls.Config{
		MinVersion:         tls.VersionTLS12,
		InsecureSkipVerify: true,
		VerifyConnection: func(state tls.ConnectionState) error {
			if expected == nil || !bytes.Equal(state.PeerCertificates[0].Raw, expected.Raw) {
				return errors.New("the broker's certificate is not the one that its pod was given")
			}
			return nil
		},
	}
	if identity, err := t.login.Identity.Load(); err == nil {
		config.Certificates = []tls.Certificate{identity}
	}
	return config
}

func saslMechanism(login access.Login) sasl.Mechanism {
	password := string(login.Password)
	switch login.Method {
	case access.Plain:
		return plain.Auth{User: login.Name, Pass: password}.AsMechanism()
	case access.Scram256:
		return scram.Auth{User: login.Name, Pass: password}.AsSha256Mechanism()
	default:
		return scram.Auth{User: login.Name, Pass: password}.AsSha512Mechanism()
	}
}

// TryLogin checks a user's login by connecting as an application would.
func (e Endpoint) TryLogin(ctx context.Context, login access.Login) error {
	ctx, span := tracing.StartBrokerCall(ctx, "login", e.Host, e.IP)
	err := e.logIn(ctx, login)
	span.End(err)
	return stableError(err)
}

func (e Endpoint) logIn(ctx context.Context, login access.Login) error {
	conn, err := e.clientTarget(login).dial(ctx)
	if err != nil {
		return err
	}
	defer conn.Close() //nolint:errcheck // Nothing was stored.
	stopWatchingContext := context.AfterFunc(ctx, func() { _ = conn.Close() })
	defer stopWatchingContext()
	_ = conn.SetDeadline(time.Now().Add(loginTimeout))
	if login.UsesSASL() {
		return kafkawire.Login(ctx, conn, saslMechanism(login))
	}
	// A client learns only at its first request that the server has refused its certificate.
	_, err = kafkawire.RoundTrip[kmsg.Response](conn, brokersOnlyRequest())
	return err
}
