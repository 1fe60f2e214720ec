package meter

import (
	"maps"
	"slices"

	"kingpost.io/kingpost/components/officer/internal/attribution"
)

// Summary is the counts for a person, or as JSON for a program.
type Summary struct {
	// Lines counts them by their outcome.
	Lines map[string]uint64 `json:"lines"`
	// ForgottenPaths, unless 0, means that a rare path's figures may lack its earlier requests.
	ForgottenPaths uint64          `json:"forgottenPaths"`
	Targets        []TargetSummary `json:"targets"`
}

// TargetSummary is the counts for one object.
type TargetSummary struct {
	Kind      string         `json:"kind"`
	Namespace string         `json:"namespace"`
	Name      string         `json:"name"`
	Requests  uint64         `json:"requests"`
	ByStatus  map[int]uint64 `json:"byStatus"`
	Slowest   []PathSummary  `json:"slowest"`
	Failing   []PathSummary  `json:"mostFailing"`
}

// PathSummary is the counts for one path, within the window.
type PathSummary struct {
	Path         string  `json:"path"`
	Requests     uint64  `json:"requests"`
	ClientErrors uint64  `json:"clientErrors"`
	ServerErrors uint64  `json:"serverErrors"`
	MeanSeconds  float64 `json:"meanSeconds"`
	MaxSeconds   float64 `json:"maxSeconds"`
}

// Summary returns the counts so far.
func (m *Meter) Summary() Summary {
	out := Summary{Lines: map[string]uint64{}, Targets: []TargetSummary{}}
	for outcome, count := range m.Lines("").Of {
		out.Lines[Outcome(outcome).String()] = count
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	out.ForgottenPaths = m.budget.forgotten
	for _, ref := range slices.SortedFunc(maps.Keys(m.targets), attribution.Ref.Compare) {
		t := m.targets[ref]
		all := t.standings(m.slot)
		s := TargetSummary{ref.Kind, ref.Namespace, ref.Name, 0, map[int]uint64{}, summarise(best(all, t.top, slowness)), summarise(best(all, t.top, failures))}
		for i, k := range t.totals.kinds {
			count := t.totals.histograms[i].count()
			s.Requests += count
			s.ByStatus[k.status()] += count
		}
		out.Targets = append(out.Targets, s)
	}
	return out
}

func summarise(list []standing) []PathSummary {
	out := make([]PathSummary, len(list))
	for i, s := range list {
		out[i] = PathSummary{s.label, s.requests, s.clientErrors, s.serverErrors, s.mean(), s.longest.Seconds()}
	}
	return out
}

// Lines is what became of a source's lines.
type Lines struct {
	// Of counts them by their Outcome.
	Of [outcomes]uint64
	// Lacks is a field that one lacked, or "".
	Lacks string
}

// Requests counts those that had all that is needed.
func (l Lines) Requests() uint64 {
	return l.Of[Counted] + l.Of[Ignored] + l.Of[Unmeasured] + l.Of[Unattributed] + l.Of[Ambiguous]
}

// Lines returns the account of one source, or with "" of all.
func (m *Meter) Lines(source string) (sum Lines) {
	m.mu.Lock()
	defer m.mu.Unlock()
	for name, s := range m.sources {
		if source == "" || source == name {
			sum.Lacks = max(sum.Lacks, s.lastLack)
			for outcome, count := range s.lines {
				sum.Of[outcome] += count
			}
		}
	}
	return sum
}
