package meter

import (
	"maps"
	"slices"
	"strconv"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"kingpost.io/kingpost/components/officer/internal/attribution"
)

func describe(name, help string, labels ...string) *prometheus.Desc {
	return prometheus.NewDesc("traefik_officer_"+name, help, labels, nil)
}

var (
	totalLabels = []string{"namespace", "ingress", "app", "target_kind", "request_method", "response_code"}

	requestsDesc  = describe("requests_total", "Requests that Traefik served for a measured target, by the status that the client got.", totalLabels...)
	durationDesc  = describe("request_duration_seconds", "How long those requests took.", totalLabels...)
	overheadDesc  = describe("traefik_overhead", "Milliseconds of those requests that Traefik itself took. Only its JSON format has them.")
	linesDesc     = describe("log_lines_total", "Log lines read, by what became of them.", "source", "outcome")
	gapsDesc      = describe("log_gaps_total", "Times that a log could not be resumed where it was left.", "source")
	lostDesc      = describe("log_lines_lost_total", "Lines lost in those gaps, as estimated from Traefik's RequestCount.", "source")
	forgottenDesc = describe("paths_forgotten_total", "Unranked paths that were dropped to bound memory. One that returns counts from zero.")

	plainPaths, kindedPaths = describePaths(), describePaths("target_kind")
)

type pathDescs struct{ requests, duration, mean, longest, errors, clientErrors, serverErrors *prometheus.Desc }

func describePaths(extra ...string) *pathDescs {
	gauge := slices.Concat([]string{"namespace", "ingress", "request_path"}, extra)
	counter := slices.Concat(gauge, []string{"request_method", "response_code"})
	return &pathDescs{
		describe("endpoint_requests_total", "Requests for one of a target's slowest paths.", counter...),
		describe("endpoint_request_duration_seconds", "How long the requests for such a path took.", counter...),
		describe("endpoint_avg_latency_seconds", "The mean duration for such a path, within the window.", gauge...),
		describe("endpoint_max_latency_seconds", "The longest duration for such a path, within the window.", gauge...),
		describe("endpoint_error_rate", "The share of such a path's requests with a status of 400 or more, within the window.", gauge...),
		describe("endpoint_client_error_rate", "The share of such a path's requests with a status from 400 to 499, within the window.", gauge...),
		describe("endpoint_server_error_rate", "The share of such a path's requests with a status of 500 or more, within the window.", gauge...),
	}
}

// Describe implements prometheus.Collector. It describes nothing, since a metric's labels are not always the same.
func (*Meter) Describe(chan<- *prometheus.Desc) {}

// Collect implements prometheus.Collector. It holds up the counting for one target at a time.
func (m *Meter) Collect(out chan<- prometheus.Metric) {
	var targets []*target
	send := func(gather func(*metrics)) {
		var batch metrics
		m.mu.Lock()
		gather(&batch)
		m.mu.Unlock()
		for _, metric := range batch {
			out <- metric
		}
	}
	// Targets of two kinds can share a namespace and a name, which is all that a path's series say of theirs.
	namesakes := map[attribution.Ref]int{}
	send(func(batch *metrics) {
		m.collectOwn(batch)
		targets = slices.Collect(maps.Values(m.targets))
	})
	for _, t := range targets {
		namesakes[attribution.Ref{Namespace: t.ref.Namespace, Name: t.ref.Name}]++
	}
	for _, t := range targets {
		kinded := t.ref.Kind != attribution.Ingress && namesakes[attribution.Ref{Namespace: t.ref.Namespace, Name: t.ref.Name}] > 1
		send(func(batch *metrics) { t.collect(batch, m.slot, kinded) })
	}
}

type metrics []prometheus.Metric

// add turns a label that Prometheus refuses into a failed scrape with a message, not a crash.
func (b *metrics) add(desc *prometheus.Desc, metric prometheus.Metric, err error) {
	if err != nil {
		metric = prometheus.NewInvalidMetric(desc, err)
	}
	*b = append(*b, metric)
}

func (b *metrics) value(desc *prometheus.Desc, kind prometheus.ValueType, value float64, labels ...string) {
	metric, err := prometheus.NewConstMetric(desc, kind, value, labels...)
	b.add(desc, metric, err)
}

func (b *metrics) series(counter, durations *prometheus.Desc, s *series, labels ...string) {
	for i, k := range s.kinds {
		h, all := &s.histograms[i], slices.Concat(labels, []string{k.method(), strconv.Itoa(k.status())})
		buckets, below := make(map[float64]uint64, len(bounds)), uint64(0)
		for j, bound := range bounds {
			below += h.buckets[j]
			buckets[bound.Seconds()] = below
		}
		b.value(counter, prometheus.CounterValue, float64(h.count()), all...)
		metric, err := prometheus.NewConstHistogram(durations, h.count(), h.nanoseconds/float64(time.Second), buckets, all...)
		b.add(durations, metric, err)
	}
}

func (m *Meter) collectOwn(b *metrics) {
	for name, s := range m.sources {
		for outcome, count := range s.lines {
			b.value(linesDesc, prometheus.CounterValue, float64(count), name, Outcome(outcome).String())
		}
		b.value(gapsDesc, prometheus.CounterValue, float64(s.gaps), name)
		b.value(lostDesc, prometheus.CounterValue, float64(s.lost), name)
	}
	b.value(forgottenDesc, prometheus.CounterValue, float64(m.budget.forgotten))
	overhead, err := prometheus.NewConstSummary(overheadDesc, m.overhead.lines, m.overhead.sum, nil)
	b.add(overheadDesc, overhead, err)
}

func (t *target) collect(b *metrics, now int64, kinded bool) {
	b.series(requestsDesc, durationDesc, &t.totals, t.ref.Namespace, t.ref.Name, t.app, t.ref.Kind)
	for _, p := range t.ranked {
		descs, labels := plainPaths, []string{t.ref.Namespace, t.ref.Name, p.label}
		if kinded {
			descs, labels = kindedPaths, append(labels, t.ref.Kind)
		}
		b.series(descs.requests, descs.duration, &p.series, labels...)
		sum := p.within(now)
		gauge := func(desc *prometheus.Desc, value float64) { b.value(desc, prometheus.GaugeValue, value, labels...) }
		gauge(descs.mean, sum.mean())
		gauge(descs.longest, sum.longest.Seconds())
		gauge(descs.errors, float64(sum.errors())/float64(sum.requests))
		gauge(descs.clientErrors, float64(sum.clientErrors)/float64(sum.requests))
		gauge(descs.serverErrors, float64(sum.serverErrors)/float64(sum.requests))
	}
}
