package meter

import (
	"maps"
	"slices"

	"kingpost.io/kingpost/components/officer/internal/attribution"
)

// Summary holds the counts that "kingpost analyze" prints as a table or as JSON.
type Summary struct {
	// Lines counts the log lines by their outcome.
	Lines map[string]uint64 `json:"lines"`
	// ForgottenPaths is the number of paths that were dropped to bound memory. Unless it is 0, the figures of a rare
	// path may lack its earlier requests.
	ForgottenPaths uint64          `json:"forgottenPaths"`
	Targets        []TargetSummary `json:"targets"`
}

// TargetSummary holds the counts for one target.
type TargetSummary struct {
	Kind       string             `json:"kind"`
	Namespace  string             `json:"namespace"`
	Name       string             `json:"name"`
	Requests   uint64             `json:"requests"`
	ByStatus   map[int]uint64     `json:"byStatus"`
	Objectives []ObjectiveSummary `json:"objectives,omitempty"`
	Slowest    []PathSummary      `json:"slowest"`
	Failing    []PathSummary      `json:"mostFailing"`
	Busiest    []PathSummary      `json:"busiest"`
}

// Ref returns the target's reference.
func (t TargetSummary) Ref() attribution.Ref {
	return attribution.Ref{Kind: t.Kind, Namespace: t.Namespace, Name: t.Name}
}

// ObjectiveSummary holds the counts for one objective of a target.
type ObjectiveSummary struct {
	Name string `json:"name"`
	// LatencySeconds is 0 if any duration is good.
	LatencySeconds float64 `json:"latencySeconds,omitempty"`
	// Target is the share of the requests that should be good, between 0 and 1.
	Target   float64 `json:"target"`
	Requests uint64  `json:"requests"`
	Good     uint64  `json:"good"`
	// Met is also true if there were no requests.
	Met bool `json:"met"`
}

// PathSummary holds the counts for one path, within the window.
type PathSummary struct {
	Path         string  `json:"path"`
	Requests     uint64  `json:"requests"`
	ClientErrors uint64  `json:"clientErrors"`
	ServerErrors uint64  `json:"serverErrors"`
	MeanSeconds  float64 `json:"meanSeconds"`
	MaxSeconds   float64 `json:"maxSeconds"`
	// Score is the path's score in its ranking, by which the rankings of several targets can be joined.
	Score float64 `json:"-"`
}

// Summary returns the counts so far.
func (m *Meter) Summary() Summary {
	out := Summary{Lines: map[string]uint64{}, Targets: []TargetSummary{}}
	for outcome, count := range m.LineCounts("").ByOutcome {
		out.Lines[Outcome(outcome).String()] = count
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	out.ForgottenPaths = m.budget.forgotten
	for _, ref := range slices.SortedFunc(maps.Keys(m.targets), attribution.Ref.Compare) {
		t := m.targets[ref]
		all := t.pathWindows(m.slot)
		s := TargetSummary{
			Kind:       ref.Kind,
			Namespace:  ref.Namespace,
			Name:       ref.Name,
			ByStatus:   map[int]uint64{},
			Objectives: t.summariseObjectives(),
			Slowest:    summarise(all, t.top, slowness),
			Failing:    summarise(all, t.top, failures),
			Busiest:    summarise(all, t.top, traffic),
		}
		for _, h := range t.totals.histograms {
			s.Requests += h.count()
			s.ByStatus[h.kind.status()] += h.count()
		}
		out.Targets = append(out.Targets, s)
	}
	return out
}

func (t *target) summariseObjectives() (all []ObjectiveSummary) {
	for i, counts := range t.objectives {
		o := &t.rules.Objectives[i]
		all = append(all, ObjectiveSummary{
			Name:           o.Name,
			LatencySeconds: o.Latency.Seconds(),
			Target:         o.Target,
			Requests:       counts.requests,
			Good:           counts.good,
			Met:            counts.requests == 0 || float64(counts.good)/float64(counts.requests) >= o.Target,
		})
	}
	return all
}

// summarise returns one ranking.
func summarise(all []pathWindow, top int, scoreOf score) []PathSummary {
	list := topPaths(all, top, scoreOf)
	out := make([]PathSummary, len(list))
	for i, s := range list {
		out[i] = PathSummary{
			Path:         s.label,
			Requests:     s.requests,
			ClientErrors: s.clientErrors,
			ServerErrors: s.serverErrors,
			MeanSeconds:  s.mean(),
			MaxSeconds:   s.longest.Seconds(),
			Score:        scoreOf(&s.tally),
		}
	}
	return out
}

// LineCounts says what happened to the lines of a source.
type LineCounts struct {
	// ByOutcome counts the lines, indexed by Outcome.
	ByOutcome [outcomeCount]uint64
	// MissingField is a field that an incomplete line lacked, or "".
	MissingField string
}

// Requests returns the number of access log lines that had every needed field.
func (l LineCounts) Requests() uint64 {
	n := l.ByOutcome
	return n[Counted] + n[Ignored] + n[Unmeasured] + n[Unattributed] + n[Ambiguous]
}

// Total returns the number of lines that were not blank.
func (l LineCounts) Total() (total uint64) {
	for _, count := range l.ByOutcome {
		total += count
	}
	return total
}

// LineCounts returns the counts of one source, or of all sources if source is "".
func (m *Meter) LineCounts(source string) (sum LineCounts) {
	m.mu.Lock()
	defer m.mu.Unlock()
	for name, s := range m.sources {
		if source == "" || source == name {
			sum.MissingField = max(sum.MissingField, s.lastMissingField)
			for outcome, count := range s.lines {
				sum.ByOutcome[outcome] += count
			}
		}
	}
	return sum
}
