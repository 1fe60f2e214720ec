// Package sidecar is a proxy between Kafka clients and the Streamline broker. It terminates TLS, advertises an address
// that clients can reach, enforces quotas, and syncs the broker's files before it acknowledges a write. It also works
// around the places where the broker differs from what a Kafka client expects.
//
// To follow a request, start at connection.respond.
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

// Server serves the clients of one broker.
type Server struct {
	policy        *access.Policy
	brokerAddress string
	// advertisedHost is the name under which clients reach the sidecar.
	advertisedHost string
	log            *slog.Logger
	metrics        metrics
	probe          probe

	// tls is nil if the listener uses plain text.
	tls       *tls.Config
	clientCAs *x509.CertPool
	// users holds the policy's accounts by name.
	users map[string]*user
	// usersByPin finds a user by the key of the certificate that Kingpost issued to that user.
	usersByPin map[string]*user

	disk *disk
	// recordsWritten wakes the consumers that are waiting for records.
	recordsWritten broadcast
	// topicLocks and groupLocks keep apart the requests that would damage each other's files in the broker.
	topicLocks, groupLocks nameLocks
}

// user is an account with its quotas, which all the user's connections share.
type user struct {
	*access.Account
	produce, consume, requests, connections quota
}

func newUser(account *access.Account) *user {
	return &user{
		Account:     account,
		produce:     quota{rate: account.Quotas.Produce},
		consume:     quota{rate: account.Quotas.Consume},
		requests:    quota{rate: account.Quotas.Requests},
		connections: quota{rate: account.Quotas.Connections},
	}
}

// NewServer returns a Server for the broker that listens on brokerAddress and stores its files in data. Clients reach
// the Server under the name advertisedHost.
func NewServer(
	policy *access.Policy, data *volume.Volume, brokerAddress, advertisedHost string, log *slog.Logger,
) (*Server, error) {
	s := &Server{
		policy:         policy,
		brokerAddress:  brokerAddress,
		advertisedHost: advertisedHost,
		log:            log,
		metrics:        newMetrics(),
		users:          map[string]*user{},
		usersByPin:     map[string]*user{},
	}
	s.disk = newDisk(data, s.metrics, log)
	for i := range policy.Accounts {
		u := newUser(&policy.Accounts[i])
		s.users[u.Name] = u
		if u.Pin != "" {
			s.usersByPin[u.Pin] = u
		}
	}
	if policy.TLS != nil {
		if err := s.configureTLS(); err != nil {
			return nil, err
		}
	}
	return s, nil
}

func (s *Server) configureTLS() error {
	certificate, err := s.policy.TLS.Server.Load()
	if err != nil {
		return err
	}
	s.metrics.certificateExpiry.WithLabelValues().Set(float64(certificate.Leaf.NotAfter.Unix()))
	s.clientCAs = pki.CertPool(s.policy.TLS.ClientAuthorities)
	s.tls = &tls.Config{
		Certificates: []tls.Certificate{certificate},
		MinVersion:   tls.VersionTLS12,
		VerifyConnection: func(state tls.ConnectionState) error {
			_, err := s.identifyByCertificate(state)
			return err
		},
	}
	if s.policy.TLS.Mutual {
		s.tls.ClientAuth = tls.RequireAnyClientCert
	} else if s.policy.Authentication {
		s.tls.ClientAuth = tls.RequestClientCert
	}
	return nil
}

// identifyByCertificate returns an error if the client presented a certificate that is not trusted. Otherwise it
// returns the user that the certificate logs in, or nil if there is no certificate or no such user.
func (s *Server) identifyByCertificate(state tls.ConnectionState) (*user, error) {
	if len(state.PeerCertificates) == 0 {
		return nil, nil
	}
	leaf := state.PeerCertificates[0]

	// A certificate that Kingpost issued is recognized by its key.
	if u, isPinned := s.usersByPin[pki.Pin(leaf)]; isPinned {
		if err := pki.CheckValidity(leaf, time.Now()); err != nil || u.Method != access.Certificate {
			return nil, err
		}
		return u, nil
	}

	// Any other certificate must come from a trusted CA. It cannot log in a user whose key is pinned.
	var chain [][]byte
	for _, certificate := range state.PeerCertificates {
		chain = append(chain, certificate.Raw)
	}
	if err := pki.Verify(chain, s.clientCAs, x509.ExtKeyUsageClientAuth, time.Now()); err != nil {
		return nil, err
	}
	u := s.users[leaf.Subject.CommonName]
	if u == nil || u.Method != access.Certificate || u.Pin != "" {
		return nil, nil
	}
	return u, nil
}

// Serve accepts clients until ctx ends, and returns when all their connections have closed.
func (s *Server) Serve(ctx context.Context, listener net.Listener) {
	defer s.probe.close()
	var connections sync.WaitGroup
	defer connections.Wait()
	context.AfterFunc(ctx, func() { _ = listener.Close() })
	for {
		client, err := listener.Accept()
		if errors.Is(err, net.ErrClosed) {
			return
		}
		if err != nil {
			s.log.Error("Cannot accept a client", "error", err)
			time.Sleep(time.Second)
			continue
		}
		connections.Go(func() {
			s.metrics.connections.Inc()
			defer s.metrics.connections.Dec()
			err := s.serveClient(ctx, client)
			clientLeft := errors.Is(err, io.EOF) || errors.Is(err, syscall.ECONNRESET)
			if err != nil && !clientLeft && ctx.Err() == nil {
				s.log.Info("Closed a connection", "client", client.RemoteAddr().String(), "cause", err)
			}
		})
	}
}
