package meter

import (
	"cmp"
	"net/http"
	"slices"
	"strings"
	"time"

	"kingpost.io/kingpost/components/officer/internal/attribution"
	"kingpost.io/kingpost/components/officer/internal/paths"
)

// windowSlots is the number of steps in which the window moves.
const windowSlots = 10

// target is the account of one measured object.
type target struct {
	ref    attribution.Ref
	app    string
	rules  *paths.Rules
	top    int
	totals series

	// paths holds the unranked ones too, so that a path's counters are whole when it gains a rank.
	paths  map[string]*path
	cells  int
	ranked []*path
	dirty  bool

	reported   int
	reportedIn int64

	// ambiguous is a logged router name that fits another object too, with its entry point.
	ambiguous      struct{ router, entryPoint string }
	newlyAmbiguous bool
}

type path struct {
	label string
	// slots is a ring, whose latest entry is for the slot last.
	slots []tally
	last  int64
	series
	// shownUntil is the slot before which it is not forgotten, since a scrape may have seen its counters.
	shownUntil int64
}

// tally sums up a path's requests over some time.
type tally struct {
	requests, clientErrors, serverErrors uint64
	// timed leaves out upgraded and aborted connections, whose duration is their lifetime.
	timed       uint64
	nanoseconds float64
	longest     time.Duration
}

func (t *tally) add(r request) {
	status := r.kind.status()
	t.requests++
	if status >= http.StatusInternalServerError {
		t.serverErrors++
	} else if status >= http.StatusBadRequest {
		t.clientErrors++
	}
	if status > http.StatusSwitchingProtocols {
		t.timed++
		t.nanoseconds += float64(r.duration)
		t.longest = max(t.longest, r.duration)
	}
}

func (t tally) errors() uint64 { return t.clientErrors + t.serverErrors }

// mean is in seconds.
func (t tally) mean() float64 { return t.nanoseconds / float64(max(t.timed, 1)) / float64(time.Second) }

// within sums up the window that ends with the slot now.
func (p *path) within(now int64) (sum tally) {
	for slot := max(0, now-int64(len(p.slots))+1); slot <= p.last; slot++ {
		t := &p.slots[slot%int64(len(p.slots))]
		sum = tally{
			sum.requests + t.requests, sum.clientErrors + t.clientErrors, sum.serverErrors + t.serverErrors,
			sum.timed + t.timed, sum.nanoseconds + t.nanoseconds, max(sum.longest, t.longest),
		}
	}
	return sum
}

func (p *path) current(now int64) *tally {
	if len(p.slots) == 1 {
		return &p.slots[0]
	}
	for p.last = max(p.last, now-windowSlots); p.last < now; p.last++ {
		p.slots[(p.last+1)%windowSlots] = tally{}
	}
	return &p.slots[now%windowSlots]
}

// pathOf returns a target's account of a label, which it opens if need be.
func (m *Meter) pathOf(t *target, label []byte) *path {
	p := t.paths[string(label)]
	if p == nil {
		p = m.newPath(label)
		t.paths[p.label], t.cells, m.budget.used = p, t.cells+pathCells, m.budget.used+pathCells
	}
	return p
}

func (m *Meter) add(t *target, p *path, r request) {
	bucket := r.bucket()
	if p.add(r, bucket, pathKinds) {
		t.cells, m.budget.used = t.cells+1, m.budget.used+1
	}
	p.current(m.slot).add(r)
	t.totals.add(r, bucket, targetKinds)
	t.dirty = true
}

// standing is a path with its window summed up.
type standing struct {
	*path
	tally
}

func (t *target) standings(now int64) []standing {
	all := make([]standing, 0, len(t.paths))
	for _, p := range t.paths {
		all = append(all, standing{p, p.within(now)})
	}
	return all
}

// best returns the n with the highest scores above zero, in order. Most fall short of the last so far at a glance.
func best(all []standing, n int, score func(*tally) float64) []standing {
	order := func(a, b standing) int {
		return cmp.Or(cmp.Compare(score(&b.tally), score(&a.tally)), strings.Compare(a.label, b.label))
	}
	var kept []standing
	least := 0.0
	for i := range all {
		if s := score(&all[i].tally); s > 0 && s >= least {
			if kept = append(kept, all[i]); len(kept) > 2*n {
				slices.SortFunc(kept, order)
				kept, least = kept[:n], score(&kept[n-1].tally)
			}
		}
	}
	slices.SortFunc(kept, order)
	return kept[:min(n, len(kept))]
}

// slowness is above zero for any path with a timed request, even one of no duration.
func slowness(t *tally) float64 {
	return t.nanoseconds/float64(max(t.timed, 1)) + float64(min(t.timed, 1))
}

func failures(t *tally) float64 { return float64(t.errors()) }

func (t *target) rank(now int64) {
	t.ranked, t.dirty = nil, false
	for _, s := range best(t.standings(now), t.top, slowness) {
		s.shownUntil = now + windowSlots
		t.ranked = append(t.ranked, s.path)
	}
}

// report moves the count of paths that status shows, and says whether it did. Each move is a write, so there is one
// in a window at most, but for the first.
func (t *target) report(now int64) bool {
	if len(t.ranked) == t.reported || t.reported > 0 && now < t.reportedIn+windowSlots && t.reported <= t.top {
		return false
	}
	t.reported, t.reportedIn = len(t.ranked), now
	return true
}
