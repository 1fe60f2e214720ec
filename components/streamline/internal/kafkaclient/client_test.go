package kafkaclient

import (
	"context"
	"crypto/tls"
	"fmt"
	"io"
	"net"
	"net/netip"
	"os"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kfake"
	"github.com/twmb/franz-go/pkg/kmsg"

	"kingpost.io/kingpost/components/streamline/internal/access"
	"kingpost.io/kingpost/components/streamline/internal/pki"
	"kingpost.io/kingpost/pkg/kafkawire"
)

// startFake starts a fake cluster, by default with one broker, and returns the endpoint of its first broker.
func startFake(t *testing.T, options ...kfake.Opt) (*kfake.Cluster, Endpoint) {
	fake, err := kfake.NewCluster(append([]kfake.Opt{kfake.NumBrokers(1)}, options...)...)
	require.NoError(t, err)
	t.Cleanup(fake.Close)
	address := netip.MustParseAddrPort(fake.ListenAddrs()[0])
	ip := address.Addr().String()
	return fake, Endpoint{IP: ip, Host: ip, Policy: &access.Policy{Port: int32(address.Port())}}
}

// connect returns a client, and the number of requests that it has counted.
func connect(t *testing.T, endpoint Endpoint) (*Client, *int) {
	requests := new(int)
	client, err := New(endpoint, func() { *requests++ })
	require.NoError(t, err)
	t.Cleanup(client.Close)
	return client, requests
}

func TestEveryRequestGoesToTheOnePodOnce(t *testing.T) {
	fake, endpoint := startFake(t, kfake.NumBrokers(3))
	received := make(chan int32, 10)
	fake.ControlKey(kmsg.DeleteTopics.Int16(), func(request kmsg.Request) (kmsg.Response, error, bool) {
		fake.KeepControl()
		received <- fake.CurrentNode()
		response, _ := request.ResponseKind().(*kmsg.DeleteTopicsResponse)
		response.Topics = []kmsg.DeleteTopicsResponseTopic{{Topic: new("orders"), ErrorCode: kerr.NotController.Code}}
		return response, nil, true
	})
	client, requests := connect(t, endpoint)

	info, err := client.DescribeCluster(t.Context())
	require.NoError(t, err)
	assert.EqualValues(t, 3, info.BrokerCount)
	require.NotZero(t, info.ControllerID, "the test needs another broker as the controller")

	refusals, err := client.DeleteTopics(t.Context(), map[string]bool{"orders": true})
	require.NoError(t, err)
	require.ErrorIs(t, refusals["orders"], kerr.NotController)
	require.Len(t, received, 1, "even a retriable error is not retried")
	assert.Zero(t, <-received, "the request went to the client's own broker")
	assert.Equal(t, 2, *requests)
}

func TestAResponseFromAnotherClusterIsRejected(t *testing.T) {
	_, endpoint := startFake(t)
	endpoint.Host = "events.shop.svc"
	client, _ := connect(t, endpoint)
	_, err := client.DescribeCluster(t.Context())
	assert.EqualError(t, err, "the response came from 127.0.0.1 instead of events.shop.svc")
}

func TestDescribeClusterReadsTheSidecarsReportAndNeedsABroker(t *testing.T) {
	fake, endpoint := startFake(t)
	respondWith := func(brokers ...kmsg.MetadataResponseBroker) {
		fake.ControlKey(kmsg.Metadata.Int16(), func(request kmsg.Request) (kmsg.Response, error, bool) {
			response := &kmsg.MetadataResponse{Version: request.GetVersion(), Brokers: brokers, ControllerID: 7}
			response.UnknownTags.Set(kafkawire.ReportTag, []byte(`{"full":true}`))
			return response, nil, true
		})
	}
	client, _ := connect(t, endpoint)

	respondWith(kmsg.MetadataResponseBroker{Host: "localhost"})
	info, err := client.DescribeCluster(t.Context())
	require.NoError(t, err)
	assert.Equal(t, ClusterInfo{BrokerCount: 1, ControllerID: 7, SidecarReport: `{"full":true}`}, info)

	respondWith()
	_, err = client.DescribeCluster(t.Context())
	assert.EqualError(t, err, "the metadata response lists no brokers")
}

func TestErrorsHaveNoPortsOrAddresses(t *testing.T) {
	networkError := func(cause error) error {
		return fmt.Errorf("request: %w", &net.OpError{Op: "read", Net: "tcp", Addr: &net.TCPAddr{Port: 40123}, Err: cause})
	}
	for _, c := range []struct {
		err  error
		want string
	}{
		{context.DeadlineExceeded, "no response"},
		{networkError(os.ErrDeadlineExceeded), "no response"},
		{io.EOF, "connection closed"},
		{io.ErrUnexpectedEOF, "connection closed"},
		{networkError(syscall.ECONNRESET), "connection closed"},
		{networkError(syscall.EPIPE), "connection closed"},
		{networkError(os.NewSyscallError("connect", syscall.ECONNREFUSED)), "connect: connection refused"},
		{fmt.Errorf("port 40123: %w", kerr.SaslAuthenticationFailed), kerr.SaslAuthenticationFailed.Error()},
	} {
		require.EqualError(t, stableError(c.err), c.want)
		assert.False(t, IsRefusal(stableError(c.err)))
	}
	assert.NoError(t, stableError(nil))
}

func TestTryLoginChecksThePasswordOfEachMechanism(t *testing.T) {
	for _, method := range []access.Method{access.Plain, access.Scram256, access.Scram512} {
		_, endpoint := startFake(t, kfake.EnableSASL(), kfake.Superuser(string(method), "app", "right"))
		login := access.Login{Name: "app", Method: method, Password: []byte("right")}
		require.NoError(t, endpoint.TryLogin(t.Context(), login), method)
		login.Password = []byte("wrong")
		require.Error(t, endpoint.TryLogin(t.Context(), login), method)
	}
}

func TestOnlyThePodsOwnCertificateIsTrustedEvenIfItHasExpired(t *testing.T) {
	issue := func(at time.Time) pki.Pair {
		issued, err := pki.EnsurePeerCertificate(pki.Pair{}, "events", []string{"events.shop.svc"}, at)
		require.NoError(t, err)
		return issued.Pair
	}
	expired := issue(time.Now().AddDate(-20, 0, 0))
	served, err := expired.Load()
	require.NoError(t, err)
	_, endpoint := startFake(t, kfake.TLS(&tls.Config{Certificates: []tls.Certificate{served}}))

	endpoint.Policy.TLS = &access.TLS{Server: expired}
	require.NoError(t, endpoint.TryLogin(t.Context(), access.Login{}))

	endpoint.Policy.TLS = &access.TLS{Server: issue(time.Now())}
	assert.EqualError(t, endpoint.TryLogin(t.Context(), access.Login{}), "the broker's certificate is not the one that its pod was given")
}

func TestEachLoginUsesItsOwnListener(t *testing.T) {
	peers := &access.Peers{Identity: pki.Pair{Certificate: []byte("peer")}}
	kafka := Endpoint{IP: "2001:db8::1", Policy: &access.Policy{Port: 9092, CertificatePort: 9093, Peers: peers}}
	assert.Equal(t, "[2001:db8::1]:9092", kafka.clientTarget(access.Login{Method: access.Scram512}).address)
	assert.Equal(t, "[2001:db8::1]:9093", kafka.clientTarget(access.Login{Method: access.Certificate}).address)
	assert.Equal(t,
		dialTarget{address: "[2001:db8::1]:19092", serverCertificate: &peers.Identity, login: access.Login{Identity: peers.Identity}},
		kafka.adminTarget())

	admin := access.Login{Name: access.AdminUser, Method: access.Scram512}
	streamline := Endpoint{IP: "192.0.2.1", Policy: &access.Policy{Port: 9092, Admin: admin}}
	assert.Equal(t, dialTarget{address: "192.0.2.1:9092", login: admin}, streamline.adminTarget())
}
