package processor

import (
	"context"
	"crypto/tls"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"strconv"
	"sync/atomic"
	"time"

	"github.com/go-logr/logr"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promhttp"
	"golang.org/x/net/netutil"
	"sigs.k8s.io/controller-runtime/pkg/certwatcher"
	runtimelog "sigs.k8s.io/controller-runtime/pkg/log"

	"kingpost.io/kingpost/components/router/internal/processor/rawsocket"
)

const (
	maxConnections = 16384
	// quietTime is how long a stopping pod must have had no request. Clients take a while to learn that it is going.
	quietTime = 5 * time.Second
)

func loopbackAddress(port int) string { return net.JoinHostPort("127.0.0.1", strconv.Itoa(port)) }

// servers are the processor's ports.
type servers struct {
	options
	log *slog.Logger
	all []*http.Server
	// failed gets the first error of any server.
	failed chan error

	isDraining atomic.Bool
	// open counts the clients' open requests, and lastEnd is when one last ended, in Unix nanoseconds.
	open, lastEnd atomic.Int64
}

// start opens all ports. The status port is the last, so that a ready pod has the others.
func (s *servers) start(ctx context.Context, p *processor, registry *prometheus.Registry) error {
	address := func(port int) string { return net.JoinHostPort(s.address, strconv.Itoa(port)) }
	if err := s.serve(address(s.port), s.tracked(p), nil); err != nil {
		return err
	}
	if s.tlsPort != 0 {
		config, err := s.watchCertificate(ctx)
		if err != nil {
			return fmt.Errorf("--certificate: %w", err)
		}
		if err := s.serve(address(s.tlsPort), s.tracked(p), config); err != nil {
			return err
		}
	}
	if s.callbackPort != 0 {
		if err := s.serve(loopbackAddress(s.callbackPort), http.HandlerFunc(p.serveCallback), nil); err != nil {
			return err
		}
	}

	status := http.NewServeMux()
	status.HandleFunc("GET /ready", func(w http.ResponseWriter, _ *http.Request) {
		if s.isDraining.Load() { // The preStop hooks of the router and of Envoy wait while they read this word.
			http.Error(w, "DRAINING", http.StatusServiceUnavailable)
		}
	})
	if s.metrics {
		status.Handle("GET /metrics", promhttp.HandlerFor(registry, promhttp.HandlerOpts{}))
	}
	return s.serve(address(s.statusPort), status, nil)
}

// watchCertificate returns a TLS configuration that takes up a renewed certificate.
func (s *servers) watchCertificate(ctx context.Context) (*tls.Config, error) {
	runtimelog.SetLogger(logr.FromSlogHandler(s.log.Handler()))
	watcher, err := certwatcher.New(s.certificateFolder+"/tls.crt", s.certificateFolder+"/tls.key")
	if err != nil {
		return nil, err
	}
	go func() { s.fail(watcher.WithWatchInterval(2 * time.Second).Start(ctx)) }()
	return &tls.Config{GetCertificate: watcher.GetCertificate, MinVersion: tls.VersionTLS12}, nil
}

func (s *servers) serve(address string, handler http.Handler, config *tls.Config) error {
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return err
	}
	listener = netutil.LimitListener(rawsocket.Listener(listener), maxConnections)
	if config != nil {
		listener = tls.NewListener(listener, config)
	}
	server := &http.Server{
		Handler:           handler,
		Protocols:         &http.Protocols{},
		ReadHeaderTimeout: 30 * time.Second,
		// A load balancer should be the one to close an idle connection, or a request could cross the closing.
		IdleTimeout:    time.Hour,
		MaxHeaderBytes: 48 << 10,
		ErrorLog:       slog.NewLogLogger(s.log.Handler(), slog.LevelWarn),
	}
	server.Protocols.SetHTTP1(true)
	server.Protocols.SetUnencryptedHTTP2(true)
	s.all = append(s.all, server)
	go func() { s.fail(server.Serve(listener)) }()
	return nil
}

func (s *servers) fail(err error) {
	select {
	case s.failed <- err:
	default:
	}
}

// tracked notes each request for drain. While the pod stops, each answer closes its connection, so that the client's
// next request goes to another pod.
func (s *servers) tracked(handler http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		s.open.Add(1)
		defer func() {
			s.lastEnd.Store(time.Now().UnixNano())
			s.open.Add(-1)
		}()
		if s.isDraining.Load() {
			w.Header().Set("Connection", "close")
		}
		handler.ServeHTTP(w, r)
	})
}

// drain goes on serving until no request has been open for quietTime. The kubelet limits how long that may take.
func (s *servers) drain() {
	s.log.Info("stopping once no request is open")
	s.isDraining.Store(true)
	s.lastEnd.Store(time.Now().UnixNano())
	for s.open.Load() > 0 || time.Since(time.Unix(0, s.lastEnd.Load())) < quietTime {
		time.Sleep(100 * time.Millisecond)
	}
	// A request may come at the last moment, and it needs the ports that were opened after its own.
	for _, server := range s.all {
		_ = server.Shutdown(context.Background()) // The process ends next in any case.
	}
}

func (s *servers) close() {
	for _, server := range s.all {
		_ = server.Close() // The process ends next in any case.
	}
}
