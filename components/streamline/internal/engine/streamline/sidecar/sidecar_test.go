package sidecar

import (
	"context"
	"io"
	"log/slog"
	"math/rand/v2"
	"net"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kfake"
	"github.com/twmb/franz-go/pkg/kmsg"

	"kingpost.io/kingpost/components/streamline/internal/access"
	"kingpost.io/kingpost/components/streamline/internal/engine/streamline/volume"
	"kingpost.io/kingpost/pkg/kafkawire"
)

func openVolume(t testing.TB, folder string) *volume.Volume {
	data, err := volume.Open(folder)
	require.NoError(t, err)
	t.Cleanup(func() { _ = data.Close() })
	return data
}

func newServer(t testing.TB, policy access.Policy, data *volume.Volume, broker string) *Server {
	server, err := NewServer(&policy, data, broker, "orders.test", slog.New(slog.DiscardHandler))
	require.NoError(t, err)
	return server
}

// listen runs a sidecar until stop is called or the test ends.
func listen(t testing.TB, server *Server) (address string, stop func()) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	ctx, cancel := context.WithCancel(context.Background())
	var running sync.WaitGroup
	running.Go(func() { server.Serve(ctx, listener) })
	stop = func() { cancel(); running.Wait() }
	t.Cleanup(stop)
	return listener.Addr().String(), stop
}

func dial(t testing.TB, address string) *net.TCPConn {
	conn, err := net.Dial("tcp", address)
	require.NoError(t, err)
	require.NoError(t, conn.SetDeadline(time.Now().Add(time.Minute)))
	t.Cleanup(func() { _ = conn.Close() })
	tcp, _ := conn.(*net.TCPConn)
	return tcp
}

// serve starts a sidecar in front of a broker that lets anybody do anything. It returns a function that connects to it.
func serve(t *testing.T, policy access.Policy) func() *net.TCPConn {
	broker, err := kfake.NewCluster(kfake.NumBrokers(1))
	require.NoError(t, err)
	t.Cleanup(broker.Close)
	address, _ := listen(t, newServer(t, policy, openVolume(t, t.TempDir()), broker.ListenAddrs()[0]))
	return func() *net.TCPConn { return dial(t, address) }
}

func TestNothingButVersionsAndLoginsPassesBeforeALogin(t *testing.T) {
	connect := serve(t, access.Policy{Authentication: true})
	for key := range kmsg.Key(kmsg.MaxKey + 1) {
		if request := key.Request(); request != nil && key != kmsg.ApiVersions && key != kmsg.SASLHandshake && key != kmsg.SASLAuthenticate {
			_, err := kafkawire.RoundTripRaw(connect(), kafkawire.EncodeRequest(1, request))
			assert.ErrorIs(t, err, io.EOF, key.Name())
		}
	}
	response, err := kafkawire.RoundTrip[*kmsg.SASLAuthenticateResponse](connect(), &kmsg.SASLAuthenticateRequest{SASLAuthBytes: []byte("n,,n=a,r=b")})
	require.NoError(t, err)
	assert.Equal(t, kerr.SaslAuthenticationFailed.Code, response.ErrorCode)
}

func TestOnlyRequestsThatWorkAreOffered(t *testing.T) {
	conn := serve(t, access.Policy{})()
	response, err := kafkawire.RoundTrip[*kmsg.ApiVersionsResponse](conn, &kmsg.ApiVersionsRequest{})
	require.NoError(t, err)
	highest := map[kmsg.Key]int16{}
	for _, api := range response.ApiKeys {
		highest[kmsg.Key(api.ApiKey)] = api.MaxVersion
	}
	assert.EqualValues(t, 12, highest[kmsg.Fetch])
	assert.NotContains(t, highest, kmsg.CreateACLs)
	assert.NotContains(t, highest, kmsg.DeleteRecords)
	_, err = kafkawire.RoundTrip[kmsg.Response](conn, &kmsg.CreateACLsRequest{})
	assert.ErrorIs(t, err, io.EOF)
}

func TestBrokenRequestsEndOnlyTheirOwnConnection(t *testing.T) {
	connect, random := serve(t, access.Policy{}), rand.New(rand.NewPCG(1, 2))
	for range 300 {
		request := []kmsg.Request{&kmsg.MetadataRequest{}, &kmsg.ProduceRequest{}, &kmsg.FetchRequest{}, &kmsg.DescribeConfigsRequest{}}[random.IntN(4)]
		request.SetVersion(int16(random.IntN(5)))
		message := kafkawire.EncodeRequest(1, request)
		message[len(message)-1-random.IntN(4)] = byte(random.Uint32())
		conn := connect()
		require.NoError(t, kafkawire.Write(conn, message[:random.IntN(len(message)+1)]))
		require.NoError(t, conn.CloseWrite())
		_, err := io.ReadAll(conn)
		require.NoError(t, err)
	}
	response, err := kafkawire.RoundTrip[*kmsg.MetadataResponse](connect(), &kmsg.MetadataRequest{Version: 4})
	require.NoError(t, err)
	assert.Equal(t, "localhost", response.Brokers[0].Host, "as for kubectl port-forward")
}

func TestTheFirstMessageOfALoginNamesOneUserOrNone(t *testing.T) {
	for message, want := range map[string]string{
		"n,,n=app,r=x": "app", "n,a=other,n=app,r=x": "app", "n,,n=app,r=x,n=kingpost_admin": "", "n,,n=a=2Cb,r=x": "", "n,,r=x,n=app": "", "": "",
	} {
		name, _ := parseFirstMessage(access.Scram512, message)
		assert.Equal(t, want, name, message)
	}
	for message, want := range map[string]string{"\x00app\x00pw": "app", "app\x00app\x00pw": "app", "other\x00app\x00pw": "", "\x00app\x00": "", "app": ""} {
		name, _ := parseFirstMessage(access.Plain, message)
		assert.Equal(t, want, name, message)
	}
}

func TestAQuotaHoldsItsRateWhateverTheSizes(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for _, largest := range []int{10, 1000, 100_000} {
		q, start, total := &quota{rate: 1000}, time.Unix(1e9, 0), 0
		now := start
		for range 2000 {
			size := 1 + random.IntN(largest)
			q.spendAt(now, size)
			now, total = now.Add(q.debt(now)), total+size
		}
		assert.InDelta(t, float64(total)/1000-1, now.Sub(start).Seconds(), 0.01, "one second is free")
		q.spendAt(now.Add(time.Hour), 3000)
		assert.Equal(t, 2*time.Second, q.debt(now.Add(time.Hour)), "idling saves up no more than that")
	}
}
