package meter

import (
	"maps"
	"slices"
	"strings"

	"kingpost.io/kingpost/components/officer/internal/attribution"
)

// snapshot is a copy of the counts of all targets, in the order of their labels. A page lists one metric at a time, and
// yet a counter has to agree with its histogram.
type snapshot struct {
	totals, paths []counts
	windows       []window
	kindLabels    map[kind][2]string
}

// counts are the requests of one method and status, and window is those of one path. Each has its labels as text.
type (
	counts struct {
		// labels are in pieces, which series share.
		labels [5]string
		histogram
	}
	window struct {
		labels string
		tally
	}
)

// snapshot holds up the counting for one target at a time.
func (m *Meter) snapshot() *snapshot {
	m.mu.Lock()
	targets := slices.Collect(maps.Values(m.targets))
	s := newSnapshot(targets)
	m.mu.Unlock()
	// Targets of two kinds can share a namespace and a name, which is all that a path's series say of theirs.
	namesakes := map[attribution.Ref]int{}
	for _, t := range targets {
		namesakes[attribution.Ref{Namespace: t.ref.Namespace, Name: t.ref.Name}]++
	}
	for _, t := range targets {
		kinded := t.ref.Kind != attribution.Ingress && namesakes[attribution.Ref{Namespace: t.ref.Namespace, Name: t.ref.Name}] > 1
		m.mu.Lock()
		s.add(t, m.slot, kinded)
		m.mu.Unlock()
	}
	byLabels := func(a, b counts) int { return slices.Compare(a.labels[:], b.labels[:]) }
	slices.SortFunc(s.totals, byLabels)
	slices.SortFunc(s.paths, byLabels)
	slices.SortFunc(s.windows, func(a, b window) int { return strings.Compare(a.labels, b.labels) })
	return s
}

// newSnapshot returns an empty snapshot with room for the targets' series. Growing it step by step would leave
// several times its size as garbage. The caller holds the meter's lock.
func newSnapshot(targets []*target) *snapshot {
	var totals, paths, windows int
	for _, t := range targets {
		totals, windows = totals+len(t.totals.kinds), windows+len(t.ranked)
		for _, p := range t.ranked {
			paths += len(p.kinds)
		}
	}
	return &snapshot{
		totals: make([]counts, 0, totals), paths: make([]counts, 0, paths), windows: make([]window, 0, windows),
		kindLabels: map[kind][2]string{},
	}
}

// add lists each series' labels in the order of their names.
func (s *snapshot) add(t *target, now int64, kinded bool) {
	where := label("ingress", t.ref.Name) + "," + label("namespace", t.ref.Namespace)
	app, targetKind := label("app", t.app), label("target_kind", t.ref.Kind)
	for i, k := range t.totals.kinds {
		method, code := s.labelsOf(k)
		s.totals = append(s.totals, counts{[...]string{app, where, method, code, targetKind}, t.totals.histograms[i]})
	}
	if !kinded {
		targetKind = ""
	}
	for _, p := range t.ranked {
		path := label("request_path", p.label)
		for i, k := range p.kinds {
			method, code := s.labelsOf(k)
			s.paths = append(s.paths, counts{[...]string{where, method, path, code, targetKind}, p.histograms[i]})
		}
		s.windows = append(s.windows, window{strings.TrimSuffix(where+","+path+","+targetKind, ","), p.within(now)})
	}
}

func (s *snapshot) labelsOf(k kind) (method, code string) {
	pair, ok := s.kindLabels[k]
	if !ok {
		pair = [2]string{label("request_method", k.method()), label("response_code", k.code())}
		s.kindLabels[k] = pair
	}
	return pair[0], pair[1]
}
