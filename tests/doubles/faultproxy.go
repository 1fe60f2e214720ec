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

// fault is what a faultProxy does to some of its clients.
type fault struct {
	// Kind is "reset", "silence" or "errors".
	Kind string
	// Clients are IP addresses.
	Clients []string
	Seed    uint64
}

// faultProxy passes calls on to the pod's own API server, with their caller's token, and injects faults.
type faultProxy struct {
	net.Listener
	server http.Handler

	mu     sync.Mutex
	fault  fault
	random *rand.Rand
	hits   int
	open   map[*proxiedConn]bool
}

// runFaultProxy serves the API on port 6443. A POST to port 8000 replaces the fault, and is answered with the number of
// times that the last fault was injected. A GET there only asks for that number. Of the injected errors, only those on
// writes count, and not those on writes of leases and Events.
func runFaultProxy() error {
	authority, err := os.ReadFile("/var/run/secrets/kubernetes.io/serviceaccount/ca.crt")
	if err != nil {
		return err
	}
	trusted := x509.NewCertPool()
	trusted.AppendCertsFromPEM(authority)
	address := net.JoinHostPort(os.Getenv("KUBERNETES_SERVICE_HOST"), os.Getenv("KUBERNETES_SERVICE_PORT"))
	discard := log.New(io.Discard, "", 0)
	upstream := httputil.NewSingleHostReverseProxy(&url.URL{Scheme: "https", Host: address})
	upstream.Transport = &http.Transport{TLSClientConfig: &tls.Config{RootCAs: trusted}, ForceAttemptHTTP2: true}
	upstream.FlushInterval = -1
	upstream.ErrorLog = discard

	listener, err := net.Listen("tcp", ":6443")
	if err != nil {
		return err
	}
	p := &faultProxy{Listener: listener, server: upstream, open: map[*proxiedConn]bool{}}
	server := &httptest.Server{Listener: p, Config: &http.Server{Handler: p, ErrorLog: discard}, EnableHTTP2: true}
	server.StartTLS()
	return http.ListenAndServe(":8000", http.HandlerFunc(p.control))
}

func (p *faultProxy) control(w http.ResponseWriter, r *http.Request) {
	var next fault
	if err := json.NewDecoder(r.Body).Decode(&next); err != nil && r.Method != http.MethodGet {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	fmt.Fprintln(w, p.hits)
	if r.Method == http.MethodGet {
		return
	}
	p.fault = next
	p.random = rand.New(rand.NewPCG(next.Seed, 0))
	p.hits = 0
	for c := range p.open {
		// The fault "errors" closes connections too, so that watches have to be opened again.
		if next.Kind != "silence" && p.targets(c.RemoteAddr().String()) {
			_ = c.Conn.Close()
		}
	}
}

func (p *faultProxy) targets(address string) bool {
	host, _, _ := net.SplitHostPort(address)
	return slices.Contains(p.fault.Clients, host)
}

// injects reports whether a client is to suffer a kind of fault now. If so, and if counts is set, it
// adds one to hits.
func (p *faultProxy) injects(kind, address string, counts bool) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	injected := p.fault.Kind == kind && p.targets(address) && (kind != "errors" || p.random.IntN(2) == 0)
	if injected && counts {
		p.hits++
	}
	return injected
}

func (p *faultProxy) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	writes := r.Method != http.MethodGet
	routine := strings.Contains(r.URL.Path, "/leases") ||
		strings.HasPrefix(r.URL.Path, "/apis/events.k8s.io/") || strings.HasSuffix(r.URL.Path, "/events")
	if !p.injects("errors", r.RemoteAddr, writes && !routine) {
		p.server.ServeHTTP(w, r)
		return
	}
	p.mu.Lock()
	choice := p.random.IntN(4)
	p.mu.Unlock()
	code, reason := http.StatusInternalServerError, "InternalError"
	switch {
	case choice == 0:
		code, reason = http.StatusTooManyRequests, "TooManyRequests"
	case choice == 1 && writes:
		code, reason = http.StatusConflict, "Conflict"
	case choice == 2 && writes: // The write is stored, and its caller is told otherwise.
		p.server.ServeHTTP(httptest.NewRecorder(), r)
	}
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(code)
	fmt.Fprintf(w, `{"apiVersion": "v1", "kind": "Status", "status": "Failure",
		"code": %d, "reason": %q, "message": "the proxy said %[1]d"}`, code, reason)
}

func (p *faultProxy) Accept() (net.Conn, error) {
	for {
		conn, err := p.Listener.Accept()
		if err != nil {
			return nil, err
		}
		if p.injects("reset", conn.RemoteAddr().String(), true) {
			_ = conn.Close()
			continue
		}
		c := &proxiedConn{Conn: conn, proxy: p}
		p.mu.Lock()
		p.open[c] = true
		p.mu.Unlock()
		return c, nil
	}
}

// proxiedConn holds back its bytes during a silence, and then delivers them late, as TCP does after a partition.
type proxiedConn struct {
	net.Conn
	proxy *faultProxy
}

func (c *proxiedConn) waitOutSilence() {
	for c.proxy.injects("silence", c.RemoteAddr().String(), true) {
		time.Sleep(100 * time.Millisecond)
	}
}

func (c *proxiedConn) Read(data []byte) (int, error) {
	defer c.waitOutSilence()
	return c.Conn.Read(data)
}

func (c *proxiedConn) Write(data []byte) (int, error) {
	c.waitOutSilence()
	return c.Conn.Write(data)
}

func (c *proxiedConn) Close() error {
	c.proxy.mu.Lock()
	delete(c.proxy.open, c)
	c.proxy.mu.Unlock()
	return c.Conn.Close()
}
