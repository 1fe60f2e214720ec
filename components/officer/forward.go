package officer

import (
	"context"
	"net"
	"net/http"
	"net/http/httputil"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
)

const (
	// forwardedHeader marks a request that a stand-by has passed on, so that it is never passed on twice.
	forwardedHeader = "Kingpost-Forwarded"
	// leaderWait is how long a request waits for a leader. Traefik and Prometheus give up after ten seconds.
	leaderWait         = 8 * time.Second
	leaderDialTimeout  = 500 * time.Millisecond
	leaderDialInterval = 100 * time.Millisecond
	// idleTimeout ends an unused connection. It is longer than the 90 seconds after which Go's clients do that.
	idleTimeout = 2 * time.Minute
)

type dialFunc func(ctx context.Context, network, address string) (net.Conn, error)

// onLeader returns a handler that has the leader answer. The Service sends a request to any of the officer's pods, so a
// stand-by passes it on. During a change of leader, the request waits for the new one, which may be this process.
func (h *handover) onLeader(handler http.Handler, dial dialFunc, addressIn func(addresses) string) http.Handler {
	proxy := &httputil.ReverseProxy{
		Rewrite: func(r *httputil.ProxyRequest) {
			r.Out.URL.Scheme = "http" // If the port has TLS, dial adds it.
			r.Out.URL.Host = "leader"
			r.Out.Header.Set(forwardedHeader, "true")
		},
		Transport: &http.Transport{
			DialContext: func(ctx context.Context, _, _ string) (net.Conn, error) {
				return dialLeader(ctx, dial, func() string { return addressIn(h.leader()) })
			},
			DisableCompression:    true,
			IdleConnTimeout:       idleTimeout / 2,
			ResponseHeaderTimeout: leaderWait,
		},
		ErrorHandler: func(w http.ResponseWriter, _ *http.Request, _ error) { refuseWithoutLeader(w) },
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch {
		case h.leading.Load():
			handler.ServeHTTP(w, r)
		case r.Header.Get(forwardedHeader) != "":
			refuseWithoutLeader(w)
		default:
			proxy.ServeHTTP(w, r)
		}
	})
}

// dialLeader tries the leader's current address until it connects, or leaderWait has passed.
func dialLeader(ctx context.Context, dial dialFunc, address func() string) (connection net.Conn, _ error) {
	connect := func(ctx context.Context) (bool, error) {
		ctx, cancel := context.WithTimeout(ctx, leaderDialTimeout)
		defer cancel()
		var err error
		connection, err = dial(ctx, "tcp", address()) // An empty address fails at once.
		return err == nil, nil
	}
	if err := wait.PollUntilContextTimeout(ctx, leaderDialInterval, leaderWait, true, connect); err != nil {
		return nil, err
	}
	return connection, nil
}

// refuseWithoutLeader answers with a status after which Traefik sends its batch again.
func refuseWithoutLeader(w http.ResponseWriter) {
	w.Header().Set("Connection", "close")
	http.Error(w, "the officer has no leader at the moment", http.StatusServiceUnavailable)
}
