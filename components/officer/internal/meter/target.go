package meter

import (
	"slices"

	"kingpost.io/kingpost/components/officer/internal/attribution"
	"kingpost.io/kingpost/components/officer/internal/latency"
	"kingpost.io/kingpost/components/officer/internal/paths"
)

// target holds the counts of one measured object or Router.
type target struct {
	rules  *paths.Rules
	tenant *tenant
	// paths is keyed by label. It includes the unranked paths, so that a path's counters are complete when it is
	// ranked.
	paths map[string]*path
	// objectives has the counts of each of rules.Objectives.
	objectives []objectiveCounts
	// dirty means that requests were added since the paths were last ranked.
	dirty  bool
	totals series
	// latencies has the timed requests.
	latencies latency.Histogram

	ref attribution.Ref
	app string
	// discovered means that only Options.Discover asked for the target.
	discovered bool
	// top is the number of paths in each ranking.
	top int
	// ranked are the paths that are in any ranking, which have series of their own.
	ranked []*path
	// cells is the share of the memory budget that paths takes.
	cells int
	// lost counts the requests that were lost to slow rules, and lostSlot is the slot of the last one.
	lost     uint64
	lostSlot int64
	report   report
}

// objectiveCounts counts the requests that one objective covers.
type objectiveCounts struct{ requests, good uint64 }

// setRules replaces the rules. An objective keeps its counts for as long as it keeps its name.
func (t *target) setRules(rules *paths.Rules) {
	counts := make([]objectiveCounts, len(rules.Objectives))
	for i, next := range rules.Objectives {
		old := slices.IndexFunc(t.rules.Objectives, func(o paths.Objective) bool { return o.Name == next.Name })
		if old >= 0 {
			counts[i] = t.objectives[old]
		}
	}
	t.rules = rules
	t.objectives = counts
}

// pathOf returns the target's path with the given label, and creates it if it is new.
func (m *Meter) pathOf(t *target, label []byte) *path {
	p := t.paths[string(label)]
	if p == nil {
		p = m.newPath(label)
		t.paths[p.label] = p
		m.addCells(t, pathCells)
	}
	return p
}

// addRequest adds a request to a target, to its path and to its objectives. draft is the last one that labels made.
func (m *Meter) addRequest(t *target, r request, draft paths.Draft, labels *paths.Labeller) {
	if m.budget.used > m.budget.limit {
		m.makeRoom()
	}
	p := t.paths[string(draft.Label)]
	if p == nil {
		p = m.pathOf(t, labels.Finish())
	}
	cells := p.cells()
	bucket := r.bucket()
	p.add(r, bucket, maxPathKinds)
	p.currentSlot(m.slot).add(r)
	t.totals.add(r, bucket, maxTargetKinds)
	status := r.kind.status()
	if paths.IsTimed(status) {
		sample := latency.SampleOf(r.duration)
		t.latencies.Add(sample)
		if p.latencies != nil {
			p.latencies.Add(sample)
		}
	}
	if grown := p.cells() - cells; grown > 0 {
		m.addCells(t, grown)
	}
	t.dirty = true

	for i := range t.objectives {
		if draft.Objectives.Has(i) {
			t.objectives[i].requests++
			if t.rules.Objectives[i].IsGood(status, r.duration) {
				t.objectives[i].good++
			}
		}
	}
	if r.overhead >= 0 {
		m.overhead.lines++
		m.overhead.nanoseconds += float64(r.overhead)
	}
}
