package component

import (
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"sigs.k8s.io/controller-runtime/pkg/metrics"

	"kingpost.io/kingpost/pkg/apply"
)

var (
	ready = promauto.With(metrics.Registry).NewGaugeVec(prometheus.GaugeOpts{
		Name: "kingpost_component_ready", Help: "1 if the component is Ready, else 0. A Removed component has no series.",
	}, []string{"component"})
	renders = counter("renders", "Builds of the component's manifests.")
	applies = counter("applies", "Objects created or changed.")
	repairs = counter("repairs", "Those of the applies that undid an edit or a deletion.")
	prunes  = counter("prunes", "Objects deleted because they are no longer rendered.")
)

func counter(what, help string) *prometheus.CounterVec {
	return promauto.With(metrics.Registry).NewCounterVec(prometheus.CounterOpts{Name: "kingpost_component_" + what + "_total", Help: help}, []string{"component"})
}

// meter keeps the series of the component that it names.
type meter string

func (m meter) count(pass apply.Result, rendered bool) {
	builds := 0
	if rendered {
		builds = 1
	}
	for series, n := range map[*prometheus.CounterVec]int{renders: builds, applies: pass.Applies, repairs: pass.Repairs, prunes: pass.Prunes} {
		series.WithLabelValues(string(m)).Add(float64(n))
	}
}

func (m meter) setReady(isReady bool) {
	value := 0.0
	if isReady {
		value = 1
	}
	ready.WithLabelValues(string(m)).Set(value)
}

func (m meter) forget() { ready.DeleteLabelValues(string(m)) }
