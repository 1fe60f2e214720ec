// Package sidecar stands between clients and the Streamline broker. It ends TLS, gives clients an address that they can
// reach, holds users to their quotas, syncs what the broker acknowledges, and makes the broker behave as a Kafka client
// expects.
package sidecar

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"io"
	"log/slog"
	"net"
	"sync"
	"syscall"
	"time"

	"kingpost.io/kingpost/components/streamline/internal/access"
	"kingpost.io/kingpost/components/streamline/internal/engine/streamline/volume"
	"kingpost.io/kingpost/components/streamline/internal/pki"
)

// drainTime is how long a request that is under way may take once the sidecar has been told to stop.
const drainTime = 3 * time.Second

// Server serves one broker.
type Server struct {
	policy *access.Policy
	// broker is the broker's address, and host the name under which clients reach the sidecar.
	broker, host string
	log          *slog.Logger

	tls         *tls.Config
	authorities *x509.CertPool
	users       map[string]*user
	// pinned maps the keys that Kingpost issued to their users. The admin's maps to nil.
	pinned  map[string]*user
	written signal
	metrics metrics
	probe   probe

	disk *disk
	// topics and groups keep requests apart that the broker would let spoil each other's files.
	topics, groups locks
}

type user struct {
	*access.Account
	produce, consume, requests, connections quota
}

// NewServer returns a Server for the broker at an address, which writes to data, and which clients know by the name host.
func NewServer(policy *access.Policy, data *volume.Volume, broker, host string, log *slog.Logger) (*Server, error) {
	s := &Server{policy: policy, broker: broker, host: host, log: log, users: map[string]*user{}, pinned: map[string]*user{}, metrics: newMetrics()}
	s.disk = newDisk(data, s.metrics, log)
	for i, a := range policy.Accounts {
		u := &user{Account: &policy.Accounts[i]}
		u.produce.rate, u.consume.rate, u.requests.rate, u.connections.rate = a.Quotas.Produce, a.Quotas.Consume, a.Quotas.Requests, a.Quotas.Connections
		if s.users[a.Name] = u; a.Pin != "" {
			s.pinned[a.Pin] = u
		}
	}
	if policy.TLS == nil {
		return s, nil
	}
	certificate, err := policy.TLS.Server.Load()
	if err != nil {
		return nil, err
	}
	s.metrics.expiry.WithLabelValues().Set(float64(certificate.Leaf.NotAfter.Unix()))
	s.authorities = pki.Pool(policy.TLS.ClientAuthorities)
	s.tls = &tls.Config{Certificates: []tls.Certificate{certificate}, MinVersion: tls.VersionTLS12, VerifyConnection: func(state tls.ConnectionState) error {
		_, err := s.identify(state)
		return err
	}}
	if policy.TLS.Mutual {
		s.tls.ClientAuth = tls.RequireAnyClientCert
	} else if policy.Authentication {
		s.tls.ClientAuth = tls.RequestClientCert
	}
	return s, nil
}

// identify refuses a client's certificate that nobody vouches for, and returns the user whom it logs in, if any.
func (s *Server) identify(state tls.ConnectionState) (*user, error) {
	if len(state.PeerCertificates) == 0 {
		return nil, nil
	}
	leaf := state.PeerCertificates[0]
	u, pinned := s.pinned[pki.Pin(leaf)]
	err := pki.InDate(leaf, time.Now())
	if !pinned {
		var chain [][]byte
		for _, certificate := range state.PeerCertificates {
			chain = append(chain, certificate.Raw)
		}
		u, err = s.users[leaf.Subject.CommonName], pki.Verify(chain, s.authorities, x509.ExtKeyUsageClientAuth, time.Now())
	}
	if err != nil || u == nil || u.Method != access.Certificate || !pinned && u.Pin != "" {
		return nil, err
	}
	return u, nil
}

// Serve accepts clients until ctx ends, and returns when they have gone.
func (s *Server) Serve(ctx context.Context, listener net.Listener) {
	defer s.probe.close()
	var sessions sync.WaitGroup
	defer sessions.Wait()
	context.AfterFunc(ctx, func() { _ = listener.Close() })
	for {
		client, err := listener.Accept()
		if errors.Is(err, net.ErrClosed) {
			return
		} else if err != nil {
			s.log.Error("Cannot accept a client", "error", err)
			time.Sleep(time.Second)
			continue
		}
		sessions.Go(func() {
			s.metrics.connections.Inc()
			defer s.metrics.connections.Dec()
			if err := s.serve(ctx, client); err != nil && !errors.Is(err, io.EOF) && !errors.Is(err, syscall.ECONNRESET) && ctx.Err() == nil {
				s.log.Info("Closed a connection", "client", client.RemoteAddr().String(), "cause", err)
			}
		})
	}
}

// signal wakes all who wait for it.
type signal struct {
	mu   sync.Mutex
	wait chan struct{}
}

func (s *signal) next() <-chan struct{} {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.wait == nil {
		s.wait = make(chan struct{})
	}
	return s.wait
}

func (s *signal) send() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.wait != nil {
		close(s.wait)
		s.wait = nil
	}
}
