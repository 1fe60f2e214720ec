package meter

import (
	"io"
	"iter"
	"maps"
	"slices"
	"time"

	dto "github.com/prometheus/client_model/go"

	"kingpost.io/kingpost/components/officer/internal/exposition"
	"kingpost.io/kingpost/pkg/printable"
)

const (
	metricPrefix = "traefik_officer_"
	// tenantPrefix starts the names on a tenant's page. One Prometheus may scrape both pages, and a sum over a name
	// must not count a request twice.
	tenantPrefix = metricPrefix + "tenant_"
)

// WriteMetrics writes the metrics in Prometheus' text format.
func (m *Meter) WriteMetrics(out io.Writer) error {
	return exposition.WriteText(out, m.snapshot().families())
}

// page collects the metric families of a snapshot.
type page struct {
	*snapshot
	prefix   string
	families []exposition.Family
}

func (s *snapshot) families() []exposition.Family {
	s.sort()
	p := &page{snapshot: s, prefix: tenantPrefix}
	if !s.isTenants() {
		p.prefix = metricPrefix
		p.addSources()
	}
	p.addRequests()
	p.addWindows()
	p.addObjectives()
	return p.families
}

func (s *snapshot) isTenants() bool { return s.sources == nil }

func (p *page) add(name string, kind dto.MetricType, help string, series iter.Seq[*exposition.Series]) {
	p.families = append(p.families, exposition.Family{Name: p.prefix + name, Help: help, Type: kind, Series: series})
}

// addValues adds a family with one number for each item.
func addValues[T any](
	p *page, name string, kind dto.MetricType, help string, items labelled[T], value func(T) float64,
) {
	p.add(name, kind, help, items.series(func(item T, s *exposition.Series) { s.Value = value(item) }))
}

const (
	counter = dto.MetricType_COUNTER
	gauge   = dto.MetricType_GAUGE
)

func (p *page) addRequests() {
	count := func(h *histogram) float64 { return float64(h.count()) }
	addValues(p, "requests_total", counter,
		"Requests that Traefik served for a measured target, by the status that the client got.", p.targetKinds, count)
	p.addClassic("request_duration_seconds", "How long those requests took.", p.targetKinds)
	p.add("request_latency_seconds", dto.MetricType_HISTOGRAM,
		"How long a target's requests took, as a native histogram.",
		labelled[*targetCopy](p.eachTarget).series(func(t *targetCopy, s *exposition.Series) { s.Native = &t.latencies }))
	addValues(p, "requests_lost_total", counter, "Requests of a target that were lost because its rules are too slow.",
		p.eachTarget, func(t *targetCopy) float64 { return float64(t.lost) })

	addValues(p, "endpoint_requests_total", counter, "Requests for one of a target's ranked paths.", p.pathKinds, count)
	p.addClassic("endpoint_request_duration_seconds", "How long the requests for such a path took.", p.pathKinds)
	p.add("endpoint_latency_seconds", dto.MetricType_HISTOGRAM,
		"How long the requests for such a path took since it was ranked, as a native histogram.",
		labelled[*pathCopy](p.eachPath).series(func(c *pathCopy, s *exposition.Series) { s.Native = &c.latencies }))
}

func (p *page) addClassic(name, help string, histograms labelled[*histogram]) {
	p.add(name, dto.MetricType_HISTOGRAM, help, histograms.series(func(h *histogram, s *exposition.Series) {
		s.Buckets = h.buckets[:]
		s.Count = h.count()
		s.Value = h.nanoseconds / float64(time.Second)
	}))
	family := &p.families[len(p.families)-1]
	for _, bound := range bucketBounds {
		family.Bounds = append(family.Bounds, bound.Seconds())
	}
}

func (p *page) addWindows() {
	add := func(name, help string, value func(tally) float64) {
		addValues(p, name, gauge, help, p.eachPath, func(c *pathCopy) float64 { return value(c.window) })
	}
	add("endpoint_avg_latency_seconds", "The mean duration for such a path, within the window.", tally.mean)
	add("endpoint_max_latency_seconds", "The longest duration for such a path, within the window.",
		func(t tally) float64 { return t.longest.Seconds() })
	add("endpoint_error_rate", "The share of such a path's requests with a status of 400 or more, within the window.",
		func(t tally) float64 { return float64(t.errors()) / float64(t.requests) })
	add("endpoint_client_error_rate",
		"The share of such a path's requests with a status from 400 to 499, within the window.",
		func(t tally) float64 { return float64(t.clientErrors) / float64(t.requests) })
	add("endpoint_server_error_rate",
		"The share of such a path's requests with a status of 500 or more, within the window.",
		func(t tally) float64 { return float64(t.serverErrors) / float64(t.requests) })
}

func (p *page) addObjectives() {
	addValues(p, "objective_requests_total", counter, "Requests that an objective covers.",
		p.eachObjective, func(o objectiveCopy) float64 { return float64(o.requests) })
	addValues(p, "objective_good_requests_total", counter, "Those of the requests that were good.",
		p.eachObjective, func(o objectiveCopy) float64 { return float64(o.good) })
	addValues(p, "objective_target_ratio", gauge, "The share of the requests that should be good.",
		p.eachObjective, func(o objectiveCopy) float64 { return o.Target })
}

func (p *page) addSources() {
	addValues(p, "log_lines_total", counter, "Log lines read, by what became of them.",
		p.eachOutcome, func(lines uint64) float64 { return float64(lines) })
	addValues(p, "log_gaps_total", counter, "Times that a log could not be resumed where it was left.",
		p.eachSource, func(s sourceStats) float64 { return float64(s.gaps) })
	addValues(p, "log_lines_lost_total", counter, "Request lines that Traefik wrote, and that have no outcome.",
		p.eachSource, func(s sourceStats) float64 { return float64(s.lost) })
	addValues(p, "log_batches_refused_total", counter, "Batches of pushed lines that were refused, by the reason.",
		p.eachRefusal, func(batches uint64) float64 { return float64(batches) })
	only := func(s *exposition.Series) iter.Seq[*exposition.Series] { return slices.Values([]*exposition.Series{s}) }
	p.add("paths_forgotten_total", counter, "Paths that were dropped to bound memory. One that returns counts from zero.",
		only(&exposition.Series{Value: float64(p.forgotten)}))
	p.add("traefik_overhead", dto.MetricType_SUMMARY,
		"Milliseconds of those requests that Traefik itself took. Only its JSON format has them.",
		only(&exposition.Series{Value: p.overheadNanoseconds / float64(time.Millisecond), Count: p.overheadLines}))
}

func (p *page) eachSource(yield func([]exposition.Label, sourceStats) bool) {
	for _, name := range slices.Sorted(maps.Keys(p.sources)) {
		if !yield([]exposition.Label{{Name: "source", Value: printable.Text(name)}}, p.sources[name]) {
			return
		}
	}
}

func (p *page) eachOutcome(yield func([]exposition.Label, uint64) bool) {
	for labels, source := range p.eachSource {
		for outcome, lines := range source.lines {
			if !yield([]exposition.Label{{Name: "outcome", Value: Outcome(outcome).String()}, labels[0]}, lines) {
				return
			}
		}
	}
}

func (p *page) eachRefusal(yield func([]exposition.Label, uint64) bool) {
	for _, r := range slices.SortedFunc(maps.Keys(p.refused), Refusal.compare) {
		labels := []exposition.Label{{Name: "reason", Value: r.Reason}, {Name: "source", Value: r.Source}}
		if !yield(labels, p.refused[r]) {
			return
		}
	}
}
