package officer

import (
	"cmp"
	"crypto/tls"
	"errors"
	"fmt"
	stdlog "log"
	"log/slog"
	"net"
	"net/http"
	"os"
	"time"

	"github.com/go-logr/logr"
	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/manager"

	"kingpost.io/kingpost/components/officer/internal/tenantlogin"
)

const (
	// noAddress is the value of a flag that turns its server off.
	noAddress = "0"
	// podAddressVariable has the pod's IP address, at which the stand-bys reach the leader.
	podAddressVariable = "POD_IP"
	// shutdownTimeout limits the wait for running requests. It must leave time to release the lease, which has the
	// final positions, before the kubelet kills the process.
	shutdownTimeout = 5 * time.Second
)

// addServers adds the officer's three ports to the manager. They are open on a stand-by too. The manager closes them
// before it releases the lease, so no scrape can follow the last positions.
func addServers(mgr manager.Manager, o options, l *logs, logins *tenantlogin.Checker) error {
	// The traffic metrics have their own port, apart from the metrics of the process. Their namespace label is the
	// target's namespace, so they have to be scraped with honorLabels.
	_, trafficErr := addServer(mgr, trafficAddressFlag, o.trafficAddress, l.meter.Handler(l.ledger.Checkpoint), nil)

	h := l.handover
	tenants := http.NewServeMux()
	tenants.Handle("GET /metrics", h.onLeader(logins.Handler(l.meter.TenantPages()), (&net.Dialer{}).DialContext,
		func(a addresses) string { return a.Tenants }))
	var tenantsErr, otlpErr error
	h.own.Tenants, tenantsErr = addServer(mgr, tenantAddressFlag, o.tenantAddress, tenants, nil)

	if len(l.sources.pushed) > 0 {
		pushed := http.NewServeMux()
		pushed.Handle("POST /v1/logs", h.onLeader(l.receiver, l.secrets.Dial, func(a addresses) string { return a.OTLP }))
		h.own.OTLP, otlpErr = addServer(mgr, otlpAddressFlag, o.otlpAddress, pushed, l.secrets.ServerConfig())
	}
	return errors.Join(trafficErr, tenantsErr, otlpErr)
}

// addServer listens at the address that a flag has, and returns the address at which other pods reach that port.
// tlsConfig may be nil.
func addServer(mgr manager.Manager, flag, address string, handler http.Handler, tlsConfig *tls.Config) (string, error) {
	if address == noAddress {
		return "", nil
	}
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return "", fmt.Errorf("--%s: %w", flag, err)
	}
	_, port, err := net.SplitHostPort(listener.Addr().String())
	if tlsConfig != nil {
		listener = tls.NewListener(listener, tlsConfig)
	}
	server := &http.Server{
		Handler:           handler,
		ReadHeaderTimeout: 10 * time.Second,
		IdleTimeout:       idleTimeout,
		MaxHeaderBytes:    32 << 10,
		ErrorLog:          serverLog(flag),
	}
	err = errors.Join(err,
		mgr.Add(&manager.Server{Name: flag, Server: server, Listener: listener, ShutdownTimeout: new(shutdownTimeout)}))
	return net.JoinHostPort(cmp.Or(os.Getenv(podAddressVariable), "localhost"), port), err
}

// serverLog sends a server's own messages, such as a failed TLS handshake, to the officer's log.
func serverLog(name string) *stdlog.Logger {
	return slog.NewLogLogger(logr.ToSlogHandler(log.Log.WithName(name)), slog.LevelInfo)
}
