package sidecar

import (
	"errors"
	"net"
	"net/http"
	"sync"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"
	"github.com/twmb/franz-go/pkg/kmsg"

	"kingpost.io/kingpost/pkg/kafkawire"
)

// ReadyPath answers 200 while the broker answers, and its volume has failed no write.
const ReadyPath = "/readyz"

type metrics struct {
	registry                  *prometheus.Registry
	connections               prometheus.Gauge
	expiry                    *prometheus.GaugeVec
	requests, logins          *prometheus.CounterVec
	received, sent, throttled prometheus.Counter
	syncs, syncing            prometheus.Counter
}

func newMetrics() metrics {
	registry := prometheus.NewRegistry()
	named := promauto.With(prometheus.WrapRegistererWithPrefix("kingpost_broker_", registry))
	return metrics{
		registry:    registry,
		connections: named.NewGauge(prometheus.GaugeOpts{Name: "connections", Help: "Clients' open connections."}),
		expiry:      named.NewGaugeVec(prometheus.GaugeOpts{Name: "certificate_expiry_timestamp_seconds", Help: "When the served certificate expires."}, nil),
		requests:    named.NewCounterVec(prometheus.CounterOpts{Name: "requests_total", Help: "Clients' requests."}, []string{"api"}),
		logins:      named.NewCounterVec(prometheus.CounterOpts{Name: "logins_total", Help: "Logins that were accepted or refused."}, []string{"outcome"}),
		received:    named.NewCounter(prometheus.CounterOpts{Name: "received_bytes_total", Help: "Bytes of clients' requests."}),
		sent:        named.NewCounter(prometheus.CounterOpts{Name: "sent_bytes_total", Help: "Bytes of the answers to them."}),
		throttled:   named.NewCounter(prometheus.CounterOpts{Name: "throttled_seconds_total", Help: "Time for which quotas held requests back."}),
		syncs:       named.NewCounter(prometheus.CounterOpts{Name: "syncs_total", Help: "Syncs of a file or a folder."}),
		syncing:     named.NewCounter(prometheus.CounterOpts{Name: "sync_seconds_total", Help: "Time that those syncs took."}),
	}
}

// probe asks the broker over one connection, which it keeps.
type probe struct {
	mu sync.Mutex
	upstream
}

func (p *probe) ask(broker string) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.address, p.patience = broker, 4*time.Second
	_, err := kafkawire.Ask[*kmsg.ApiVersionsResponse](&p.upstream, &kmsg.ApiVersionsRequest{})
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

// Status serves ReadyPath and, if asked, /metrics.
func (s *Server) Status(withMetrics bool) http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET "+ReadyPath, func(w http.ResponseWriter, _ *http.Request) {
		if err := s.probe.ask(s.broker); err != nil {
			if network, ok := errors.AsType[net.Error](err); !ok || !network.Timeout() {
				s.disk.brokerEnded()
			}
			http.Error(w, "the broker does not answer", http.StatusServiceUnavailable)
		} else if err := s.disk.failed(); err != nil { // The liveness probe then restarts the broker.
			http.Error(w, err.Error(), http.StatusServiceUnavailable)
		}
	})
	if withMetrics {
		mux.Handle("GET /metrics", promhttp.HandlerFor(s.metrics.registry, promhttp.HandlerOpts{}))
	}
	return mux
}
