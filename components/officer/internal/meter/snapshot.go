package meter

import (
	"maps"
	"slices"
	"strings"

	"kingpost.io/kingpost/components/officer/internal/attribution"
)

// snapshot is a copy of the counts of all targets, sorted by their labels. The metrics page needs a copy because it
// lists one metric at a time, and a counter must still agree with its histogram further down.
type snapshot struct {
	totals, paths []requestSeries
	windows       []windowSeries
	// kindLabels caches the request_method and response_code labels of each kind.
	kindLabels map[requestKind][2]string
}

// requestSeries holds the requests with one method and status, for a target or for a path.
type requestSeries struct {
	// labels holds the formatted labels in pieces, so that many series can share the same strings.
	labels [5]string
	histogram
}

// windowSeries holds the requests for one path within the window.
type windowSeries struct {
	labels string
	tally
}

// snapshot copies the counts. It takes the lock for one target at a time, so that counting is never blocked for long.
func (m *Meter) snapshot() *snapshot {
	m.mu.Lock()
	targets := slices.Collect(maps.Values(m.targets))
	s := newSnapshot(targets)
	m.mu.Unlock()
	// A path's series identify their target only by namespace and name. If targets of different kinds share both, all
	// but the Ingress also get the target_kind label.
	type namespacedName struct{ namespace, name string }
	sameName := map[namespacedName]int{}
	for _, t := range targets {
		sameName[namespacedName{namespace: t.ref.Namespace, name: t.ref.Name}]++
	}
	for _, t := range targets {
		isNameShared := sameName[namespacedName{namespace: t.ref.Namespace, name: t.ref.Name}] > 1
		m.mu.Lock()
		s.add(t, m.slot, isNameShared && t.ref.Kind != attribution.Ingress)
		m.mu.Unlock()
	}
	byLabels := func(a, b requestSeries) int { return slices.Compare(a.labels[:], b.labels[:]) }
	slices.SortFunc(s.totals, byLabels)
	slices.SortFunc(s.paths, byLabels)
	slices.SortFunc(s.windows, func(a, b windowSeries) int { return strings.Compare(a.labels, b.labels) })
	return s
}

// newSnapshot returns an empty snapshot with room for the targets' series. Growing it step by step would leave
// several times its size as garbage. The caller holds the meter's lock.
func newSnapshot(targets []*target) *snapshot {
	var totals, paths, windows int
	for _, t := range targets {
		totals += len(t.totals.kinds)
		windows += len(t.ranked)
		for _, p := range t.ranked {
			paths += len(p.kinds)
		}
	}
	return &snapshot{
		totals:     make([]requestSeries, 0, totals),
		paths:      make([]requestSeries, 0, paths),
		windows:    make([]windowSeries, 0, windows),
		kindLabels: map[requestKind][2]string{},
	}
}

// add copies the series of one target. The labels of each series are in alphabetical order.
func (s *snapshot) add(t *target, now int64, pathsNeedKind bool) {
	object := label("ingress", t.ref.Name) + "," + label("namespace", t.ref.Namespace)
	app := label("app", t.app)
	targetKind := label("target_kind", t.ref.Kind)
	for i, k := range t.totals.kinds {
		method, code := s.labelsOf(k)
		s.totals = append(s.totals, requestSeries{
			labels:    [...]string{app, object, method, code, targetKind},
			histogram: t.totals.histograms[i],
		})
	}
	if !pathsNeedKind {
		targetKind = ""
	}
	for _, p := range t.ranked {
		path := label("request_path", p.label)
		for i, k := range p.kinds {
			method, code := s.labelsOf(k)
			s.paths = append(s.paths, requestSeries{
				labels:    [...]string{object, method, path, code, targetKind},
				histogram: p.histograms[i],
			})
		}
		s.windows = append(s.windows, windowSeries{
			labels: strings.TrimSuffix(object+","+path+","+targetKind, ","),
			tally:  p.sumWindow(now),
		})
	}
}

func (s *snapshot) labelsOf(k requestKind) (method, code string) {
	pair, ok := s.kindLabels[k]
	if !ok {
		pair = [2]string{label("request_method", k.method()), label("response_code", k.code())}
		s.kindLabels[k] = pair
	}
	return pair[0], pair[1]
}
