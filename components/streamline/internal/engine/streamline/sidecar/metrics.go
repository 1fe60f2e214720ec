package sidecar

import (
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
)

type metrics struct {
	registry *prometheus.Registry

	connections prometheus.Gauge
	// certificateExpiry is a vector with no labels, so that it has no series unless the listener has TLS.
	certificateExpiry *prometheus.GaugeVec
	requests          *prometheus.CounterVec
	logins            *prometheus.CounterVec
	receivedBytes     prometheus.Counter
	sentBytes         prometheus.Counter
	throttledSeconds  prometheus.Counter
	syncs             prometheus.Counter
	syncSeconds       prometheus.Counter
}

func newMetrics() metrics {
	registry := prometheus.NewRegistry()
	factory := promauto.With(prometheus.WrapRegistererWithPrefix("kingpost_broker_", registry))
	counter := func(name, help string) prometheus.Counter {
		return factory.NewCounter(prometheus.CounterOpts{Name: name, Help: help})
	}
	counterBy := func(label, name, help string) *prometheus.CounterVec {
		return factory.NewCounterVec(prometheus.CounterOpts{Name: name, Help: help}, []string{label})
	}
	return metrics{
		registry:    registry,
		connections: factory.NewGauge(prometheus.GaugeOpts{Name: "connections", Help: "Clients' open connections."}),
		certificateExpiry: factory.NewGaugeVec(prometheus.GaugeOpts{
			Name: "certificate_expiry_timestamp_seconds",
			Help: "When the served certificate expires.",
		}, nil),
		requests:         counterBy("api", "requests_total", "Clients' requests."),
		logins:           counterBy("outcome", "logins_total", "Logins that were accepted or refused."),
		receivedBytes:    counter("received_bytes_total", "Bytes of clients' requests."),
		sentBytes:        counter("sent_bytes_total", "Bytes of the answers to them."),
		throttledSeconds: counter("throttled_seconds_total", "Time for which quotas held requests back."),
		syncs:            counter("syncs_total", "Syncs of a file or a folder."),
		syncSeconds:      counter("sync_seconds_total", "Time that those syncs took."),
	}
}
