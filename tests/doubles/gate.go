package main

import (
	"crypto/tls"
	"crypto/x509"
	"encoding/json"
	"fmt"
	"io"
	"log"
	"math/rand/v2"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"slices"
	"strings"
	"sync"
	"time"
)

// fault is what a gate does to some of its clients.
type fault struct {
	// Kind is "reset", "silence" or "errors".
	Kind string
	// Clients are IP addresses.
	Clients []string
	Seed    uint64
}

// gate passes calls on to the pod's own API server, with their caller's token.
type gate struct {
	net.Listener
	server http.Handler

	mu     sync.Mutex
	fault  fault
	random *rand.Rand
	hits   int
	open   map[*gated]bool
}

// runGate serves the API on port 6443. A fault that is posted to port 8000 replaces the last, whose hits are the
// answer. A GET there only asks for those. Of errors, only writes are hits, and not those to leases and Events.
func runGate() error {
	authority, err := os.ReadFile("/var/run/secrets/kubernetes.io/serviceaccount/ca.crt")
	if err != nil {
		return err
	}
	trusted := x509.NewCertPool()
	trusted.AppendCertsFromPEM(authority)
	proxy := httputil.NewSingleHostReverseProxy(&url.URL{Scheme: "https", Host: net.JoinHostPort(os.Getenv("KUBERNETES_SERVICE_HOST"), os.Getenv("KUBERNETES_SERVICE_PORT"))})
	proxy.Transport = &http.Transport{TLSClientConfig: &tls.Config{RootCAs: trusted}, ForceAttemptHTTP2: true}
	proxy.FlushInterval, proxy.ErrorLog = -1, log.New(io.Discard, "", 0)

	g := &gate{server: proxy, open: map[*gated]bool{}}
	if g.Listener, err = net.Listen("tcp", ":6443"); err != nil {
		return err
	}
	(&httptest.Server{Listener: g, Config: &http.Server{Handler: g, ErrorLog: proxy.ErrorLog}, EnableHTTP2: true}).StartTLS()
	return http.ListenAndServe(":8000", http.HandlerFunc(g.control))
}

func (g *gate) control(w http.ResponseWriter, r *http.Request) {
	var next fault
	if err := json.NewDecoder(r.Body).Decode(&next); err != nil && r.Method != http.MethodGet {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	fmt.Fprintln(w, g.hits)
	if r.Method == http.MethodGet {
		return
	}
	g.fault, g.random, g.hits = next, rand.New(rand.NewPCG(next.Seed, 0)), 0
	for c := range g.open {
		// Under errors too, so that watches have to be opened again.
		if next.Kind != "silence" && g.afflicts(c.RemoteAddr().String()) {
			_ = c.Conn.Close()
		}
	}
}

func (g *gate) afflicts(address string) bool {
	host, _, _ := net.SplitHostPort(address)
	return slices.Contains(g.fault.Clients, host)
}

// strikes reports whether a client is to suffer a kind of fault now. That is a hit if it counts.
func (g *gate) strikes(kind, address string, counts bool) bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	struck := g.fault.Kind == kind && g.afflicts(address) && (kind != "errors" || g.random.IntN(2) == 0)
	if struck && counts {
		g.hits++
	}
	return struck
}

func (g *gate) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	writes := r.Method != http.MethodGet
	routine := strings.Contains(r.URL.Path, "/leases") || strings.HasPrefix(r.URL.Path, "/apis/events.k8s.io/") || strings.HasSuffix(r.URL.Path, "/events")
	if !g.strikes("errors", r.RemoteAddr, writes && !routine) {
		g.server.ServeHTTP(w, r)
		return
	}
	g.mu.Lock()
	choice := g.random.IntN(4)
	g.mu.Unlock()
	code, reason := http.StatusInternalServerError, "InternalError"
	switch {
	case choice == 0:
		code, reason = http.StatusTooManyRequests, "TooManyRequests"
	case choice == 1 && writes:
		code, reason = http.StatusConflict, "Conflict"
	case choice == 2 && writes: // The write is stored, and its caller is told otherwise.
		g.server.ServeHTTP(httptest.NewRecorder(), r)
	}
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(code)
	fmt.Fprintf(w, `{"apiVersion": "v1", "kind": "Status", "status": "Failure", "code": %d, "reason": %q, "message": "the gate said %[1]d"}`, code, reason)
}

func (g *gate) Accept() (net.Conn, error) {
	for {
		conn, err := g.Listener.Accept()
		if err != nil {
			return nil, err
		}
		if g.strikes("reset", conn.RemoteAddr().String(), true) {
			_ = conn.Close()
			continue
		}
		c := &gated{conn, g}
		g.mu.Lock()
		g.open[c] = true
		g.mu.Unlock()
		return c, nil
	}
}

// gated holds back its bytes during a silence, and then delivers them late, as TCP does after a partition.
type gated struct {
	net.Conn
	gate *gate
}

func (c *gated) hold() {
	for c.gate.strikes("silence", c.RemoteAddr().String(), true) {
		time.Sleep(100 * time.Millisecond)
	}
}

func (c *gated) Read(p []byte) (int, error) {
	defer c.hold()
	return c.Conn.Read(p)
}

func (c *gated) Write(p []byte) (int, error) {
	c.hold()
	return c.Conn.Write(p)
}

func (c *gated) Close() error {
	c.gate.mu.Lock()
	delete(c.gate.open, c)
	c.gate.mu.Unlock()
	return c.Conn.Close()
}
