//go:build integration

package limits

import (
	"bytes"
	"context"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http/httptest"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/gomodule/redigo/redis"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	routerv1 "kingpost.io/kingpost/apis/router/v1alpha1"
	"kingpost.io/kingpost/tests/freeport"
	"kingpost.io/kingpost/tests/valkey"
)

// shared is a real server whose script reads the time from the test. Its pods do their background work only when the
// test calls refresh.
type shared struct {
	*valkey.Server
	t     *testing.T
	clock testClock
	pods  []*Limiter
	log   bytes.Buffer
	// timeout is long unless a test needs it to run out, so that a busy machine causes no outage.
	timeout time.Duration
}

func startShared(t *testing.T, args ...string) *shared {
	return &shared{Server: valkey.Start(t, args...), t: t, timeout: 30 * time.Second}
}

func (s *shared) store() Store { return Store{Address: s.Address, Prefix: "shop/router"} }

func (s *shared) pod(spec routerv1.ClientLimits) *Limiter { return s.podWith(s.store(), only(spec)) }

// podWith starts a pod whose own clock is wrong by more than a day.
func (s *shared) podWith(store Store, clients map[string]routerv1.ClientLimits) *Limiter {
	wrongClock := func() time.Time { return s.clock.now().Add(-31 * time.Hour) }
	l := newLimiter(clients, &store, wrongClock, slog.New(slog.NewTextHandler(&s.log, nil)))
	l.store.timeout = s.timeout
	s.t.Cleanup(l.store.close)
	s.pods = append(s.pods, l)
	s.advance(0)
	l.refresh()
	return l
}

func (s *shared) advance(d time.Duration) {
	s.clock.advance(d)
	now := s.clock.now()
	source := strings.Replace(scriptSource, "redis.call('TIME')", fmt.Sprintf("{%d, %d}", now.Unix(), now.Nanosecond()/1000), 1)
	for _, l := range s.pods {
		l.store.script = redis.NewScript(1, source)
	}
}

func (s *shared) do(command string, args ...any) any {
	s.t.Helper()
	conn, err := redis.Dial("tcp", s.Address)
	require.NoError(s.t, err)
	defer discard(conn)
	reply, err := conn.Do(command, args...)
	require.NoError(s.t, err)
	return reply
}

func isUp(t *testing.T, l *Limiter) bool { return scrape(t, l)["limit_store_up"] == 1 }

// calls returns the number of calls that a pod has sent.
func calls(l *Limiter) int64 { return l.store.sequence.Load() }

var roomy = routerv1.ClientLimits{RequestsPerMinute: 1000, RequestsPerDay: 1000, TokensPerMinute: 1000, TokensPerDay: 1000}

// expectStored checks the counts that a new pod finds, for the minute and for the day.
func (s *shared) expectStored(requests, tokens int) {
	s.t.Helper()
	l := s.pod(roomy)
	assert.Equal(s.t, []int{requests, requests, tokens, tokens}, []int{
		used(s.t, l, "requestsPerMinute"), used(s.t, l, "requestsPerDay"), used(s.t, l, "tokensPerMinute"), used(s.t, l, "tokensPerDay"),
	})
}

func TestRulesInTheStore(t *testing.T) {
	testRules(t, func(t *testing.T, spec routerv1.ClientLimits) (*Limiter, func(time.Duration)) {
		s := startShared(t)
		l := s.pod(spec)
		t.Cleanup(func() { assert.True(t, isUp(t, l), s.log.String()) })
		return l, s.advance
	})
}

func TestRulesWithTheStoreDown(t *testing.T) {
	testRules(t, func(t *testing.T, spec routerv1.ClientLimits) (*Limiter, func(time.Duration)) {
		s := startShared(t)
		l := s.pod(spec)
		s.Stop()
		return l, s.advance
	})
}

func TestTwoPodsShareALimitAmongManyCallers(t *testing.T) {
	// race sends requests until each caller has found the limit spent.
	race := func(spec routerv1.ClientLimits) (s *shared, requests, tokens int) {
		s = startShared(t)
		pods := []*Limiter{s.pod(spec), s.pod(spec)}
		var admitted, settled atomic.Int64
		var callers sync.WaitGroup
		for i := range int64(64) {
			callers.Go(func() {
				for {
					ticket, refusal := pods[i%2].Admit(t.Context(), team, 50)
					if refusal != nil {
						return
					}
					ticket.Settle(20 + i)
					admitted.Add(1)
					settled.Add(20 + i)
				}
			})
		}
		callers.Wait()
		return s, int(admitted.Load()), int(settled.Load())
	}

	s, requests, tokens := race(routerv1.ClientLimits{RequestsPerMinute: 600, TokensPerDay: 1e9})
	assert.Equal(t, 600, requests)
	s.expectStored(requests, tokens)

	s, requests, tokens = race(routerv1.ClientLimits{TokensPerMinute: 50000})
	assert.InEpsilon(t, 50000, tokens, 0.05)
	s.expectStored(requests, tokens)
}

func TestARequestCostsOneCallForEachStepThatHasALimit(t *testing.T) {
	s := startShared(t)
	for spec, want := range map[routerv1.ClientLimits]int64{{}: 0, {RequestsPerDay: 9}: 1, {TokensPerDay: 9}: 2} {
		l := s.pod(spec)
		before := calls(l)
		admit(t, l, 1).Settle(1)
		assert.Equal(t, want, calls(l)-before, "%+v", spec)
	}
}

func TestReservationsLastAsLongAsTheirPod(t *testing.T) {
	s := startShared(t)
	spec := routerv1.ClientLimits{TokensPerDay: 100}
	streaming, other := s.pod(spec), s.pod(spec)
	admit(t, streaming, 100)
	for range 3 * 60 {
		s.advance(20 * time.Second)
		require.Equal(t, time.Second, refused(t, other).RetryAfter)
		streaming.refresh()
	}
	s.advance(30 * time.Second)
	admit(t, other, 1)

	s.advance(15 * time.Minute)
	other.refresh()
	assert.NotContains(t, fmt.Sprintf("%s", s.do("GET", "kingpost:limits:shop/router:search")), streaming.store.pod)
}

func TestRoutersAndClientsShareNoKeyAndKeysExpire(t *testing.T) {
	s := startShared(t)
	clients := map[string]routerv1.ClientLimits{team: {RequestsPerDay: 1}, "ads": {RequestsPerDay: 1}}
	for _, router := range []string{"shop/a", "shop/b"} {
		l := s.podWith(Store{Address: s.Address, Prefix: router}, clients)
		for client := range clients {
			_, refusal := l.Admit(t.Context(), client, 0)
			assert.Nil(t, refusal)
		}
	}
	keys, err := redis.Strings(s.do("KEYS", "*"), nil)
	require.NoError(t, err)
	require.NotEmpty(t, keys)
	for _, key := range keys {
		assert.InDelta(t, (12*time.Hour + 15*time.Minute).Seconds(), s.do("TTL", key), 60, key)
	}
}

func TestPodsCountAloneThroughAnOutageAndThenCatchUp(t *testing.T) {
	configure := func(name, value string) func(*shared) { return func(s *shared) { s.do("CONFIG", "SET", name, value) } }
	nobody, err := freeport.Address()
	require.NoError(t, err)
	host, port, err := net.SplitHostPort(nobody)
	require.NoError(t, err)
	for name, c := range map[string]struct {
		begin, end func(*shared)
		logged     string
	}{
		"stopped":   {func(s *shared) { s.do("SAVE"); s.Stop() }, (*shared).Restart, "connection refused"},
		"frozen":    {(*shared).Freeze, (*shared).Resume, "timeout"},
		"full":      {configure("maxmemory", "1"), configure("maxmemory", "0"), "OOM"},
		"read-only": {func(s *shared) { s.do("REPLICAOF", host, port) }, func(s *shared) { s.do("REPLICAOF", "NO", "ONE") }, "READONLY"},
		"refusing the password": {
			func(s *shared) { s.do("ACL", "SETUSER", "router", "off"); s.do("CLIENT", "KILL", "USER", "router") },
			func(s *shared) { s.do("ACL", "SETUSER", "router", "on") }, "WRONGPASS",
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := startShared(t, "--user", "router", "on", ">sesame", "~kingpost:limits:*", "+eval", "+evalsha", "+get", "+set", "+time")
			if name == "frozen" {
				s.timeout = callTimeout
			}
			store, clients := s.store(), only(routerv1.ClientLimits{RequestsPerMinute: 10, TokensPerDay: 1000})
			store.Username, store.Password = "router", "sesame"
			busy, idle := s.podWith(store, clients), s.podWith(store, clients)
			for range 3 {
				admit(t, idle, 1).Settle(10)
			}
			open := admit(t, busy, 1)

			c.begin(s)
			admit(t, busy, 1).Settle(10)
			assert.False(t, isUp(t, busy))
			before := calls(busy)
			open.Settle(10)
			for range 5 {
				admit(t, busy, 1).Settle(10)
			}
			assert.Equal(t, "requestsPerMinute", refused(t, busy).Limit)
			assert.Equal(t, before, calls(busy), "requests wait for a store that is down")
			idle.refresh()
			assert.False(t, isUp(t, idle))
			busy.refresh()

			c.end(s)
			busy.refresh()
			idle.refresh()
			assert.True(t, isUp(t, busy) && isUp(t, idle))
			refused(t, idle)
			s.expectStored(10, 100)
			assert.Equal(t, 2, strings.Count(s.log.String(), "store is down"))
			assert.Contains(t, s.log.String(), c.logged)
		})
	}
}

func TestWhatWasCountedInAnOutageKeepsItsTime(t *testing.T) {
	s := startShared(t)
	l := s.pod(roomy)
	s.Stop()
	for _, pause := range []time.Duration{12 * time.Hour, 2 * time.Minute, 30 * time.Second} {
		admit(t, l, 1).Settle(10)
		s.advance(pause)
	}
	s.Restart()
	l.refresh()
	fresh := s.pod(roomy)
	assert.Equal(t, 20, used(t, fresh, "tokensPerDay"))
	assert.Equal(t, 10, used(t, fresh, "tokensPerMinute"))
	s.advance(30 * time.Second)
	assert.Zero(t, used(t, fresh, "tokensPerMinute"))
}

func TestAStoreThatLostItsCountsGetsTheDayBack(t *testing.T) {
	for name, fromSnapshot := range map[string]bool{"empty": false, "from an old snapshot": true} {
		t.Run(name, func(t *testing.T) {
			s := startShared(t)
			gone, first, second := s.pod(roomy), s.pod(roomy), s.pod(roomy)
			admit(t, first, 1).Settle(100)
			if fromSnapshot {
				s.do("SAVE")
			}
			admit(t, gone, 1).Settle(200)
			s.advance(5 * time.Second)
			first.refresh()
			second.refresh()

			s.Restart()
			admit(t, first, 1).Settle(30)
			admit(t, second, 1).Settle(4)
			assert.Equal(t, 334, used(t, s.pod(roomy), "tokensPerDay"))
			assert.NotContains(t, s.log.String(), "store is down")
		})
	}
}

// lossyProxy stands before a server, and breaks a connection in place of passing on an answer.
type lossyProxy struct {
	address string
	// lose is the number of answers that are still to be lost.
	lose atomic.Int64
}

func startLossyProxy(t *testing.T, server string) *lossyProxy {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, listener.Close()) })
	p := &lossyProxy{address: listener.Addr().String()}
	go func() {
		for {
			front, err := listener.Accept()
			if err != nil {
				return
			}
			if back, err := net.Dial("tcp", server); assert.NoError(t, err) {
				go func() { _, _ = io.Copy(back, front); _ = back.Close() }()
				go func() { _, _ = io.Copy(lossyWriter{front, p}, back); _ = front.Close() }()
			}
		}
	}()
	return p
}

type lossyWriter struct {
	to    io.Writer
	proxy *lossyProxy
}

func (w lossyWriter) Write(answer []byte) (int, error) {
	if w.proxy.lose.Add(-1) >= 0 {
		return 0, io.ErrClosedPipe
	}
	return w.to.Write(answer)
}

func TestACallWhoseAnswerIsLostCountsOnce(t *testing.T) {
	s := startShared(t)
	proxy := startLossyProxy(t, s.Address)
	l := s.podWith(Store{Address: proxy.address, Prefix: s.store().Prefix}, only(routerv1.ClientLimits{RequestsPerDay: 2, TokensPerDay: 100}))
	for range maxConnections {
		l.refresh()
	}

	proxy.lose.Store(1)
	ticket := admit(t, l, 100)
	proxy.lose.Store(1)
	ticket.Settle(7)
	assert.True(t, isUp(t, l))
	s.expectStored(1, 7)

	proxy.lose.Store(2)
	admit(t, l, 1).Settle(5)
	assert.False(t, isUp(t, l))
	l.refresh()
	s.expectStored(2, 12)
}

func TestACallThatArrivesAfterItsSuccessorChangesNothing(t *testing.T) {
	s := startShared(t)
	l := s.pod(roomy)
	admit(t, l, 1).Settle(7)
	l.store.sequence.Store(0)
	_, err := l.store.call(team, call{Estimates: []int64{1}})
	require.ErrorContains(t, err, "a later call")
	s.expectStored(1, 7)
}

func TestCloseHandsOverWhatIsUnsent(t *testing.T) {
	s := startShared(t)
	l := s.pod(roomy)
	s.Stop()
	admit(t, l, 1).Settle(7)
	s.Restart()
	l.Close()
	l.Close()
	admit(t, l, 1).Settle(100)
	s.expectStored(1, 7)
}

func TestThePasswordIsNotLogged(t *testing.T) {
	s := startShared(t, "--rename-command", "AUTH", "")
	s.podWith(Store{Address: s.Address, Password: "sesame"}, nil)
	assert.Contains(t, s.log.String(), "unknown command")
	assert.NotContains(t, s.log.String(), "sesame")
}

// tlsArguments returns the arguments that make a server take TLS at an address, and the pool that trusts it.
func tlsArguments(t *testing.T, address string) ([]string, *x509.CertPool) {
	source := httptest.NewTLSServer(nil)
	source.Close()
	key, err := x509.MarshalPKCS8PrivateKey(source.TLS.Certificates[0].PrivateKey)
	require.NoError(t, err)
	file := t.TempDir() + "/server.pem"
	require.NoError(t, os.WriteFile(file, append(
		pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: source.Certificate().Raw}),
		pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key})...), 0o600))
	pool := x509.NewCertPool()
	pool.AddCert(source.Certificate())
	_, port, err := net.SplitHostPort(address)
	require.NoError(t, err)
	return []string{"--tls-port", port, "--tls-cert-file", file, "--tls-key-file", file, "--tls-auth-clients", "no"}, pool
}

func TestTLSChecksTheServersCertificate(t *testing.T) {
	address, err := freeport.Address()
	require.NoError(t, err)
	args, pool := tlsArguments(t, address)
	s := startShared(t, append(args, "--requirepass", "sesame")...)

	assert.True(t, isUp(t, s.podWith(Store{Address: address, Password: "sesame", TLS: &tls.Config{RootCAs: pool}}, nil)))
	assert.False(t, isUp(t, s.podWith(Store{Address: address, Password: "sesame", TLS: &tls.Config{RootCAs: x509.NewCertPool()}}, nil)))
	assert.Contains(t, s.log.String(), "unknown authority")
}

// This test alone has the server's own clock and the background work.
func TestAnIdlePodFollowsTheStoreFromItsStart(t *testing.T) {
	t.Parallel()
	server := valkey.Start(t)
	server.Stop()
	store, clients := &Store{Address: server.Address}, only(routerv1.ClientLimits{RequestsPerMinute: 1})
	registry := prometheus.NewRegistry()
	l := New(t.Context(), clients, store, registry, noLog)
	defer l.Close()
	await := func(up float64) {
		require.Eventually(t, func() bool { return gather(t, registry)["limit_store_up"] == up }, 20*time.Second, 20*time.Millisecond)
	}
	admit(t, l, 0)

	server.Restart()
	await(1)
	other := New(t.Context(), clients, store, prometheus.NewRegistry(), noLog)
	defer other.Close()
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	_, refusal := other.Admit(ended, team, 0)
	assert.NotNil(t, refusal)

	server.Stop()
	await(0)
}
