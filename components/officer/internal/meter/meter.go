// Package meter turns log lines into Prometheus counters.
package meter

import (
	"cmp"
	"errors"
	"net/http"
	"slices"
	"strconv"
	"sync"

	"github.com/prometheus/client_golang/prometheus"
	networkingv1 "k8s.io/api/networking/v1"
	"k8s.io/apimachinery/pkg/types"

	"kingpost.io/kingpost/components/officer/internal/accesslog"
	"kingpost.io/kingpost/components/officer/internal/attribution"
)

// Clients choose the method, so any but these is counted as OTHER.
var methods = []string{
	http.MethodGet, http.MethodHead, http.MethodPost, http.MethodPut, http.MethodPatch,
	http.MethodDelete, http.MethodConnect, http.MethodOptions, http.MethodTrace,
}

// Meter counts the requests of the Ingresses that are measured. It is safe for concurrent use.
type Meter struct {
	requests *prometheus.CounterVec
	lines    *prometheus.CounterVec

	mu       sync.RWMutex
	index    attribution.Index
	measured map[types.NamespacedName]measurement
}

type measurement struct {
	holder types.UID
	app    string
}

// New returns a Meter whose metrics are in registry.
func New(registry prometheus.Registerer) *Meter {
	m := &Meter{
		requests: prometheus.NewCounterVec(prometheus.CounterOpts{
			Name: "traefik_officer_requests_total",
			Help: "Requests that Traefik served for a measured target, by the status that the client got.",
		}, []string{"namespace", "ingress", "request_method", "response_code", "app", "target_kind"}),
		lines: prometheus.NewCounterVec(prometheus.CounterOpts{
			Name: "traefik_officer_log_lines_total",
			Help: "Log lines read, by what became of them.",
		}, []string{"source", "outcome"}),
		measured: map[types.NamespacedName]measurement{},
	}
	registry.MustRegister(m.requests, m.lines)
	return m
}

// Set records an Ingress, and the resource that asks to measure it, or "" if none does. Counts start from zero for
// each new holder.
func (m *Meter) Set(ingress *networkingv1.Ingress, holder types.UID) {
	target := types.NamespacedName{Namespace: ingress.Namespace, Name: ingress.Name}
	next := measurement{holder, cmp.Or(ingress.Labels["app.kubernetes.io/name"], ingress.Labels["app"], ingress.Name)}
	m.mu.Lock()
	defer m.mu.Unlock()
	m.index.Set(ingress)
	if m.measured[target] != next {
		m.stop(target)
	}
	if holder != "" {
		m.measured[target] = next
	}
}

// Delete forgets an Ingress and drops its series.
func (m *Meter) Delete(target types.NamespacedName) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.index.Delete(target)
	m.stop(target)
}

func (m *Meter) stop(target types.NamespacedName) {
	if _, ok := m.measured[target]; ok {
		delete(m.measured, target)
		m.requests.DeletePartialMatch(prometheus.Labels{"namespace": target.Namespace, "ingress": target.Name})
	}
}

// Line takes one line from a source. Every line is accounted for under exactly one outcome.
func (m *Meter) Line(source string, line []byte) {
	m.lines.WithLabelValues(source, m.count(line)).Inc()
}

// TooLong accounts for a line that a source could not hold.
func (m *Meter) TooLong(source string) {
	m.lines.WithLabelValues(source, "too_long").Inc()
}

func (m *Meter) count(line []byte) (outcome string) {
	entry, err := accesslog.Parse(line)
	if errors.Is(err, accesslog.ErrNotAccess) {
		return "other"
	} else if err != nil {
		return "malformed"
	}
	if !slices.Contains(methods, entry.Method) {
		entry.Method = "OTHER"
	}

	m.mu.RLock()
	defer m.mu.RUnlock()
	target, ok := m.index.Owner(entry)
	if !ok {
		return "unattributed"
	}
	measured, ok := m.measured[target]
	if !ok {
		return "unmeasured"
	}
	m.requests.WithLabelValues(target.Namespace, target.Name, entry.Method, strconv.Itoa(entry.Status), measured.app, "Ingress").Inc()
	return "counted"
}
