package processor

import (
	"cmp"
	"log/slog"
	"net/http"
	"strconv"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
)

// What the cache has done for a request.
const (
	cacheHit = "hit"
	// cacheMiss means that the backend's answer was stored.
	cacheMiss     = "miss"
	cacheUncached = "uncached"
)

type metrics struct {
	requests, tokens, estimated, fallbacks, cache *prometheus.CounterVec
	duration, firstEvent                          *prometheus.HistogramVec
	open                                          prometheus.Gauge
}

func newMetrics(registry prometheus.Registerer) *metrics {
	const prefix = "kingpost_router_"
	factory := promauto.With(registry)
	counter := func(name, help string, labels ...string) *prometheus.CounterVec {
		return factory.NewCounterVec(prometheus.CounterOpts{Name: prefix + name, Help: help}, labels)
	}
	histogram := func(name, help string) *prometheus.HistogramVec {
		buckets := []float64{0.01, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60, 120, 300, 600}
		options := prometheus.HistogramOpts{Name: prefix + name, Help: help, Buckets: buckets}
		return factory.NewHistogramVec(options, []string{"model"})
	}
	return &metrics{
		requests: counter("requests_total", "Requests, by client, by the model that answered and by HTTP status.",
			"client", "model", "code"),
		tokens: counter("tokens_total", "Input and output tokens, by client and by the model that answered.",
			"client", "model", "type"),
		estimated: counter("estimated_requests_total", "Requests whose tokens the backend did not report.",
			"client", "model"),
		fallbacks:  counter("fallbacks_total", "Requests that a fallback answered.", "from", "to"),
		cache:      counter("cache_requests_total", "Answered chats, by what the cache did for them.", "result"),
		duration:   histogram("request_duration_seconds", "Time from a request to the end of its successful answer."),
		firstEvent: histogram("first_event_seconds", "Time from a request to the start of its stream."),
		open:       factory.NewGauge(prometheus.GaugeOpts{Name: prefix + "open_requests", Help: "Requests that are open."}),
	}
}

// maxInitialSeries bounds the pairs of a client and a model whose counters exist from the start.
const maxInitialSeries = 2000

// startAtZero creates the counters of tokens before they are used. Prometheus takes a new series's first value for its
// starting point, so increase() would miss what each new pod counts before its first scrape.
func (p *processor) startAtZero() {
	callers := []caller{{}}
	if len(p.config.Clients) > 0 {
		callers = nil
	}
	for _, c := range p.config.Clients {
		callers = append(callers, caller{client: &client{name: c.Name, models: c.Models}})
	}
	if len(callers)*len(p.models) > maxInitialSeries {
		return
	}
	for _, c := range callers {
		for _, model := range p.models {
			if c.mayUse(model) {
				p.metrics.requests.WithLabelValues(c.name(), model.Name, "200")
				p.metrics.tokens.WithLabelValues(c.name(), model.Name, "input")
				p.metrics.tokens.WithLabelValues(c.name(), model.Name, "output")
			}
		}
	}
}

// record counts a finished call, and writes its line in the log. The line holds nothing from the body or the headers,
// apart from the request's ID.
func (c *call) record() {
	o, client, took := c.outcome, c.caller.name(), time.Since(c.start)
	status := cmp.Or(c.writer.status, http.StatusInternalServerError)
	if o.usage.Total() > 0 {
		c.metrics.tokens.WithLabelValues(client, o.model, "input").Add(float64(o.usage.Input))
		c.metrics.tokens.WithLabelValues(client, o.model, "output").Add(float64(o.usage.Output))
	}
	if o.usage.Estimated {
		c.metrics.estimated.WithLabelValues(client, o.model).Inc()
	}
	if !c.isFromRouter {
		c.metrics.requests.WithLabelValues(client, o.model, strconv.Itoa(status)).Inc()
	}
	if status == http.StatusOK && o.model != "" && o.cause == "" && !c.isFromRouter {
		c.metrics.duration.WithLabelValues(o.model).Observe(took.Seconds())
		if c.cache != nil && c.api.isChat() {
			c.metrics.cache.WithLabelValues(cmp.Or(o.cache, cacheUncached)).Inc()
		}
	}

	path := ""
	if c.api != apiUnknown {
		path = "/v1" + string(c.api)
	}
	c.log.LogAttrs(c.request.Context(), slog.LevelInfo, "request",
		slog.String("id", c.requestID),
		slog.String("client", client),
		slog.String("path", path),
		slog.String("model", o.model),
		slog.String("backend", o.endpoint),
		slog.Int("status", status),
		slog.String("cause", o.cause),
		slog.String("cache", o.cache),
		slog.Int64("inputTokens", o.usage.Input),
		slog.Int64("outputTokens", o.usage.Output),
		slog.Int64("milliseconds", took.Milliseconds()))
}
