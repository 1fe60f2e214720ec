package meter

import (
	"maps"
	"slices"
	"strings"

	"kingpost.io/kingpost/components/officer/internal/attribution"
	"kingpost.io/kingpost/components/officer/internal/latency"
	"kingpost.io/kingpost/components/officer/internal/paths"
)

// snapshot is a copy of the counts at one moment. The metrics page needs a copy because it lists one metric at a time,
// and a counter must still agree with its histogram further down.
type snapshot struct {
	targets []targetCopy
	// sources is nil in the snapshot of one namespace, which has none of the counts that belong to no target.
	sources                  map[string]sourceStats
	refused                  map[Refusal]uint64
	forgotten, overheadLines uint64
	overheadNanoseconds      float64
}

type targetCopy struct {
	ref attribution.Ref
	app string
	seriesCopy
	lost uint64
	// objectives has the counts of each of rules.Objectives.
	objectives []objectiveCounts
	rules      *paths.Rules
	paths      []pathCopy
}

type pathCopy struct {
	label string
	seriesCopy
	window tally
}

type seriesCopy struct {
	histograms []histogram
	latencies  latency.Histogram
}

func (s *series) copyWith(latencies *latency.Histogram) seriesCopy {
	return seriesCopy{histograms: slices.Clone(s.histograms), latencies: latencies.Clone()}
}

// snapshot copies all counts.
func (m *Meter) snapshot() *snapshot {
	m.mu.Lock()
	defer m.mu.Unlock()
	s := &snapshot{
		targets:             m.copyTargets(m.targets),
		sources:             map[string]sourceStats{},
		refused:             maps.Clone(m.refused),
		forgotten:           m.budget.forgotten,
		overheadLines:       m.overhead.lines,
		overheadNanoseconds: m.overhead.nanoseconds,
	}
	for name, source := range m.sources {
		s.sources[name] = *source
	}
	return s
}

// snapshotOf copies the counts of one namespace's targets.
func (m *Meter) snapshotOf(namespace string) *snapshot {
	m.mu.Lock()
	defer m.mu.Unlock()
	if t := m.tenants[namespace]; t != nil {
		return &snapshot{targets: m.copyTargets(t.targets)}
	}
	return &snapshot{}
}

// copyTargets only copies, and leaves the sorting for later, because no line is counted while the caller holds the
// lock.
func (m *Meter) copyTargets(targets map[attribution.Ref]*target) []targetCopy {
	copies := make([]targetCopy, 0, len(targets))
	for _, t := range targets {
		ranked := make([]pathCopy, len(t.ranked))
		for i, p := range t.ranked {
			ranked[i] = pathCopy{label: p.label, seriesCopy: p.copyWith(p.latencies), window: p.sumWindow(m.slot)}
		}
		copies = append(copies, targetCopy{
			ref:        t.ref,
			app:        t.app,
			seriesCopy: t.totals.copyWith(&t.latencies),
			lost:       t.lost,
			objectives: slices.Clone(t.objectives),
			rules:      t.rules,
			paths:      ranked,
		})
	}
	return copies
}

func (s *snapshot) sort() {
	slices.SortFunc(s.targets, func(a, b targetCopy) int { return a.ref.Compare(b.ref) })
	for i := range s.targets {
		slices.SortFunc(s.targets[i].paths, func(a, b pathCopy) int { return strings.Compare(a.label, b.label) })
	}
}

// waiting returns, by source, the number of lines that had arrived but were still waiting for slow rules.
func (s *snapshot) waiting() map[string]uint64 {
	waiting := map[string]uint64{}
	for name, source := range s.sources {
		if source.waiting > 0 {
			waiting[name] = uint64(source.waiting)
		}
	}
	return waiting
}
