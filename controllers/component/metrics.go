package component

import (
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"sigs.k8s.io/controller-runtime/pkg/metrics"

	"kingpost.io/kingpost/pkg/apply"
)

var (
	readyGauge = promauto.With(metrics.Registry).NewGaugeVec(prometheus.GaugeOpts{
		Name: "kingpost_component_ready",
		Help: "1 if the component is Ready, else 0. A Removed component has no series.",
	}, []string{"component"})

	rendersTotal = newCounter("kingpost_component_renders_total", "Builds of the component's manifests.")
	appliesTotal = newCounter("kingpost_component_applies_total", "Objects created or changed.")
	repairsTotal = newCounter("kingpost_component_repairs_total", "Those of the applies that undid an edit or a deletion.")
	prunesTotal  = newCounter("kingpost_component_prunes_total", "Objects deleted because they are no longer rendered.")
)

func newCounter(name, help string) *prometheus.CounterVec {
	options := prometheus.CounterOpts{Name: name, Help: help}
	return promauto.With(metrics.Registry).NewCounterVec(options, []string{"component"})
}

// componentMetrics updates the series of one component.
type componentMetrics struct {
	component string
}

// initCounters exports each counter at zero, so that Prometheus sees its first increase.
func (m componentMetrics) initCounters() {
	for _, counter := range []*prometheus.CounterVec{rendersTotal, appliesTotal, repairsTotal, prunesTotal} {
		counter.WithLabelValues(m.component).Add(0)
	}
}

func (m componentMetrics) countRender() { rendersTotal.WithLabelValues(m.component).Inc() }

func (m componentMetrics) countWrites(result apply.Result) {
	appliesTotal.WithLabelValues(m.component).Add(float64(result.Applies))
	repairsTotal.WithLabelValues(m.component).Add(float64(result.Repairs))
	prunesTotal.WithLabelValues(m.component).Add(float64(result.Prunes))
}

func (m componentMetrics) setReady(ready bool) {
	value := 0.0
	if ready {
		value = 1
	}
	readyGauge.WithLabelValues(m.component).Set(value)
}

func (m componentMetrics) deleteReady() { readyGauge.DeleteLabelValues(m.component) }
