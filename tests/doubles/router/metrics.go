package router

import (
	"net/http"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"
)

// metrics are labelled with whatever name of a model a client sends.
type metrics struct {
	page                           http.Handler
	promptTokens, completionTokens *prometheus.CounterVec
	reasons                        *prometheus.CounterVec
	latency                        *prometheus.HistogramVec
}

func newMetrics() metrics {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector())
	factory := promauto.With(registry)
	counter := func(name string, labels ...string) *prometheus.CounterVec {
		return factory.NewCounterVec(prometheus.CounterOpts{Name: name}, labels)
	}
	latency := prometheus.HistogramOpts{Name: "llm_model_completion_latency_seconds"}
	return metrics{
		page:             promhttp.HandlerFor(registry, promhttp.HandlerOpts{}),
		promptTokens:     counter("llm_model_prompt_tokens_total", "model"),
		completionTokens: counter("llm_model_completion_tokens_total", "model"),
		reasons:          counter("llm_routing_reason_codes_total", "model", "reason_code"),
		latency:          factory.NewHistogramVec(latency, []string{"model"}),
	}
}

func (m metrics) recordAnswer(model string, used usage, started time.Time) {
	m.promptTokens.WithLabelValues(model).Add(float64(used.Prompt))
	m.completionTokens.WithLabelValues(model).Add(float64(used.Completion))
	m.latency.WithLabelValues(model).Observe(time.Since(started).Seconds())
}
