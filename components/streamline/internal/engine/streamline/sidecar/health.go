package sidecar

import (
	"errors"
	"net"
	"net/http"
	"sync"
	"time"

	"github.com/prometheus/client_golang/prometheus/promhttp"
	"github.com/twmb/franz-go/pkg/kmsg"

	"kingpost.io/kingpost/pkg/kafkawire"
)

// ReadyPath is the path for the pod's probes. It returns 200 while the broker responds and no write to its volume has
// failed.
const ReadyPath = "/readyz"

const probeTimeout = 4 * time.Second

// probe checks that the broker responds. It keeps its connection open between checks.
type probe struct {
	mu sync.Mutex
	upstream
}

func (p *probe) ping(brokerAddress string) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.address = brokerAddress
	p.timeout = probeTimeout
	_, err := kafkawire.RoundTrip[*kmsg.ApiVersionsResponse](&p.upstream, &kmsg.ApiVersionsRequest{})
	if err != nil {
		p.upstream.close()
	}
	return err
}

func (p *probe) close() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.upstream.close()
}

// StatusHandler serves ReadyPath, and also /metrics if withMetrics is true.
func (s *Server) StatusHandler(withMetrics bool) http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET "+ReadyPath, s.serveReady)
	if withMetrics {
		mux.Handle("GET /metrics", promhttp.HandlerFor(s.metrics.registry, promhttp.HandlerOpts{}))
	}
	return mux
}

func (s *Server) serveReady(w http.ResponseWriter, _ *http.Request) {
	if err := s.probe.ping(s.brokerAddress); err != nil {
		// After a timeout, the broker may only be slow. Any other error means that its process has exited.
		if networkErr, ok := errors.AsType[net.Error](err); !ok || !networkErr.Timeout() {
			s.disk.clearFailure()
		}
		http.Error(w, "the broker does not answer", http.StatusServiceUnavailable)
		return
	}
	if err := s.disk.currentFailure(); err != nil { // The liveness probe then restarts the broker.
		http.Error(w, err.Error(), http.StatusServiceUnavailable)
	}
}
