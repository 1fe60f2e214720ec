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

// windowSlots is the number of time slots in a window. The window moves by one slot at a time.
const windowSlots = 10

// target holds the counts of one measured object.
type target struct {
	ref   attribution.Ref
	app   string
	rules *paths.Rules
	// top is the number of paths to rank.
	top    int
	totals series

	// paths is keyed by label. It includes the unranked paths, so that a path's counters are complete when it is
	// ranked.
	paths map[string]*path
	// cells is the share of the memory budget that paths takes.
	cells int
	// ranked are the slowest paths, which have series of their own.
	ranked []*path
	// dirty means that requests were added since the paths were last ranked.
	dirty bool

	// reportedPaths is the number of paths that Status gives, and reportedSlot is the slot in which it last changed.
	reportedPaths int
	reportedSlot  int64

	// ambiguous is a logged router name of the target that also fits another object.
	ambiguous      loggedName
	newlyAmbiguous bool
}

// path holds the counts of one request_path label of a target.
type path struct {
	label string
	// slots is a ring buffer with the requests of each slot in the window. Its newest entry is for lastSlot.
	slots    []tally
	lastSlot int64
	// series counts all requests since the path was first seen.
	series
	// shownUntil is the slot until which the path should not be forgotten, because a scrape may have seen its counters.
	shownUntil int64
}

// tally sums up the requests for a path in one slot, or in a whole window.
type tally struct {
	requests, clientErrors, serverErrors uint64
	// timed is the number of requests that nanoseconds and longest cover. It leaves out upgraded and aborted
	// connections, whose duration is the lifetime of the connection.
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

// mean returns the mean duration in seconds.
func (t tally) mean() float64 { return t.nanoseconds / float64(max(t.timed, 1)) / float64(time.Second) }

// sumWindow sums up the requests in the window that ends with the slot now.
func (p *path) sumWindow(now int64) (sum tally) {
	for slot := max(0, now-int64(len(p.slots))+1); slot <= p.lastSlot; slot++ {
		t := &p.slots[slot%int64(len(p.slots))]
		sum.requests += t.requests
		sum.clientErrors += t.clientErrors
		sum.serverErrors += t.serverErrors
		sum.timed += t.timed
		sum.nanoseconds += t.nanoseconds
		sum.longest = max(sum.longest, t.longest)
	}
	return sum
}

// currentSlot returns the tally for the slot now. It first clears the entries of the slots that have passed since
// lastSlot.
func (p *path) currentSlot(now int64) *tally {
	if len(p.slots) == 1 {
		return &p.slots[0]
	}
	p.lastSlot = max(p.lastSlot, now-windowSlots)
	for p.lastSlot < now {
		p.lastSlot++
		p.slots[p.lastSlot%windowSlots] = tally{}
	}
	return &p.slots[now%windowSlots]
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

func (m *Meter) addRequest(t *target, p *path, r request) {
	bucket := r.bucket()
	if p.add(r, bucket, maxPathKinds) {
		m.addCells(t, 1)
	}
	p.currentSlot(m.slot).add(r)
	t.totals.add(r, bucket, maxTargetKinds)
	t.dirty = true
}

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
// score below the nth best so far, and are skipped after one comparison.
func topPaths(all []pathWindow, n int, score func(*tally) float64) []pathWindow {
	order := func(a, b pathWindow) int {
		return cmp.Or(cmp.Compare(score(&b.tally), score(&a.tally)), strings.Compare(a.label, b.label))
	}
	var kept []pathWindow
	least := 0.0
	for i := range all {
		if s := score(&all[i].tally); s <= 0 || s < least {
			continue
		}
		kept = append(kept, all[i])
		if len(kept) > 2*n {
			slices.SortFunc(kept, order)
			kept = kept[:n]
			least = score(&kept[n-1].tally)
		}
	}
	slices.SortFunc(kept, order)
	return kept[:min(n, len(kept))]
}

// slowness scores a path by its mean duration. It adds one nanosecond, so that every path with a timed request scores
// above zero.
func slowness(t *tally) float64 {
	return t.nanoseconds/float64(max(t.timed, 1)) + float64(min(t.timed, 1))
}

// failures scores a path by its number of 4xx and 5xx responses.
func failures(t *tally) float64 { return float64(t.errors()) }

// rank chooses the slowest paths in the window that ends with the slot now.
func (t *target) rank(now int64) {
	t.ranked = nil
	t.dirty = false
	for _, s := range topPaths(t.pathWindows(now), t.top, slowness) {
		s.shownUntil = now + windowSlots
		t.ranked = append(t.ranked, s.path)
	}
}

// updateReportedPaths sets reportedPaths to the number of ranked paths, and reports whether that changed it. Each
// change causes a status write, so there is at most one in a window, unless the old number is 0 or above top.
func (t *target) updateReportedPaths(now int64) bool {
	if len(t.ranked) == t.reportedPaths {
		return false
	}
	changedRecently := now < t.reportedSlot+windowSlots
	if changedRecently && t.reportedPaths > 0 && t.reportedPaths <= t.top {
		return false
	}
	t.reportedPaths = len(t.ranked)
	t.reportedSlot = now
	return true
}
