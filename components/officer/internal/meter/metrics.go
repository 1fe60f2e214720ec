package meter

import (
	"bufio"
	"io"
	"maps"
	"slices"
)

// WriteMetrics writes the metrics in Prometheus' text format.
func (m *Meter) WriteMetrics(out io.Writer) error {
	// The line counts are copied first, so that every line that they show as counted is also in its target's series.
	global := m.globalCounts()
	s := m.snapshot()
	p := &page{out: bufio.NewWriterSize(out, 64<<10)}
	global.write(p)
	s.write(p)
	return p.out.Flush()
}

func (s *snapshot) write(p *page) {
	counters := func(all []requestSeries, name, help string) {
		p.family(name, "counter", help)
		for i := range all {
			p.sample("", float64(all[i].count()), all[i].labels[:]...)
		}
	}
	histograms := func(all []requestSeries, name, help string) {
		p.family(name, "histogram", help)
		for i := range all {
			p.histogram(&all[i].histogram, all[i].labels)
		}
	}
	gauges := func(name, help string, value func(tally) float64) {
		p.family(name, "gauge", help)
		for _, w := range s.windows {
			p.sample("", value(w.tally), w.labels)
		}
	}
	counters(s.totals, "requests_total",
		"Requests that Traefik served for a measured target, by the status that the client got.")
	histograms(s.totals, "request_duration_seconds", "How long those requests took.")
	counters(s.paths, "endpoint_requests_total", "Requests for one of a target's slowest paths.")
	histograms(s.paths, "endpoint_request_duration_seconds", "How long the requests for such a path took.")
	gauges("endpoint_avg_latency_seconds", "The mean duration for such a path, within the window.", tally.mean)
	gauges("endpoint_max_latency_seconds", "The longest duration for such a path, within the window.",
		func(t tally) float64 { return t.longest.Seconds() })
	gauges("endpoint_error_rate",
		"The share of such a path's requests with a status of 400 or more, within the window.",
		func(t tally) float64 { return float64(t.errors()) / float64(t.requests) })
	gauges("endpoint_client_error_rate",
		"The share of such a path's requests with a status from 400 to 499, within the window.",
		func(t tally) float64 { return float64(t.clientErrors) / float64(t.requests) })
	gauges("endpoint_server_error_rate",
		"The share of such a path's requests with a status of 500 or more, within the window.",
		func(t tally) float64 { return float64(t.serverErrors) / float64(t.requests) })
}

// globalCounts is a copy of the counts that belong to no target.
type globalCounts struct {
	// sources is keyed by the formatted source label.
	sources                  map[string]sourceStats
	forgotten, overheadLines uint64
	overhead                 float64
}

func (m *Meter) globalCounts() globalCounts {
	m.mu.Lock()
	defer m.mu.Unlock()
	counts := globalCounts{
		sources:       map[string]sourceStats{},
		forgotten:     m.budget.forgotten,
		overheadLines: m.overhead.lines,
		overhead:      m.overhead.sum,
	}
	for name, s := range m.sources {
		counts.sources[label("source", name)] = *s
	}
	return counts
}

func (c globalCounts) write(p *page) {
	sources := slices.Sorted(maps.Keys(c.sources))
	p.family("log_lines_total", "counter", "Log lines read, by what became of them.")
	for _, s := range sources {
		for outcome, count := range c.sources[s].lines {
			p.sample("", float64(count), label("outcome", Outcome(outcome).String()), s)
		}
	}
	p.family("log_gaps_total", "counter", "Times that a log could not be resumed where it was left.")
	for _, s := range sources {
		p.sample("", float64(c.sources[s].gaps), s)
	}
	p.family("log_lines_lost_total", "counter", "Lines lost in those gaps, as estimated from Traefik's RequestCount.")
	for _, s := range sources {
		p.sample("", float64(c.sources[s].lost), s)
	}
	p.family("paths_forgotten_total", "counter",
		"Paths that were dropped to bound memory. One that returns counts from zero.")
	p.sample("", float64(c.forgotten))
	p.family("traefik_overhead", "summary",
		"Milliseconds of those requests that Traefik itself took. Only its JSON format has them.")
	p.sample("_sum", c.overhead)
	p.sample("_count", float64(c.overheadLines))
}
