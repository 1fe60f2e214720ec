package meter

import (
	"cmp"
	"slices"
	"strings"

	"kingpost.io/kingpost/components/officer/internal/latency"
)

// A score orders the paths of one ranking. A path that scores 0 is not in the ranking.
type score func(*tally) float64

// scores has the score of each ranking.
var scores = [...]score{slowness, failures, traffic}

// slowness scores a path by its mean duration without its longest request, so that no single request can raise it. A
// path with only one timed request scores below 1, and so ranks after all others.
func slowness(t *tally) float64 {
	switch t.timed {
	case 0:
		return 0
	case 1:
		return (t.nanoseconds + 1) / (1 << 64)
	}
	return 1 + max(0, t.nanoseconds-float64(t.longest))/float64(t.timed-1)
}

// failures scores a path by its number of 4xx and 5xx responses. Among equals, the busier path wins.
func failures(t *tally) float64 {
	if t.errors() == 0 {
		return 0
	}
	return float64(t.errors()) + 1 - 1/float64(t.requests)
}

func traffic(t *tally) float64 { return float64(t.requests) }

// pathWindow is a path together with the sum of its requests in the window.
type pathWindow struct {
	*path
	tally
}

func (t *target) pathWindows(now int64) []pathWindow {
	all := make([]pathWindow, 0, len(t.paths))
	for _, p := range t.paths {
		all = append(all, pathWindow{path: p, tally: p.sumWindow(now)})
	}
	return all
}

// topPaths returns the n paths with the highest scores above zero, highest first. It avoids sorting all paths: most
// come after the nth best so far, and are skipped after one comparison.
func topPaths(all []pathWindow, n int, scoreOf score) []*pathWindow {
	if n == 0 {
		return nil
	}
	type scored struct {
		*pathWindow
		score float64
	}
	order := func(a, b scored) int {
		if a.score != b.score {
			return cmp.Compare(b.score, a.score)
		}
		return strings.Compare(a.label, b.label)
	}
	kept := make([]scored, 0, min(len(all), 2*n+1))
	var last scored
	for i := range all {
		next := scored{pathWindow: &all[i], score: scoreOf(&all[i].tally)}
		if next.score <= 0 || last.score > 0 && order(next, last) > 0 {
			continue
		}
		if kept = append(kept, next); len(kept) > 2*n {
			slices.SortFunc(kept, order)
			kept = kept[:n]
			last = kept[n-1]
		}
	}
	slices.SortFunc(kept, order)
	top := make([]*pathWindow, min(n, len(kept)))
	for i := range top {
		top[i] = kept[i].pathWindow
	}
	return top
}

// inAnyRanking returns the paths that are among the first n of any ranking.
func inAnyRanking(all []pathWindow, n int) map[*path]bool {
	found := map[*path]bool{}
	for _, scoreOf := range scores {
		for _, w := range topPaths(all, n, scoreOf) {
			found[w.path] = true
		}
	}
	return found
}

// rank chooses the paths that have series, from the window that ends with the slot now.
func (t *target) rank(now int64) {
	t.ranked = nil
	t.dirty = false
	for p := range inAnyRanking(t.pathWindows(now), t.top) {
		p.shownUntil = now + windowSlots
		if p.latencies == nil {
			p.latencies = &latency.Histogram{}
		}
		t.ranked = append(t.ranked, p)
	}
}
