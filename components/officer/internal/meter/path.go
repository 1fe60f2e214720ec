package meter

import (
	"time"

	"kingpost.io/kingpost/components/officer/internal/latency"
	"kingpost.io/kingpost/components/officer/internal/paths"
)

// windowSlots is the number of time slots in a window. The window moves by one slot at a time.
const windowSlots = 10

// path holds the counts of one request_path label of a target.
type path struct {
	// series counts all requests since the path was first seen.
	series
	// latencies has the timed requests since the path was first ranked, and is nil until then. Most paths never are.
	latencies *latency.Histogram
	// latest has the requests of lastSlot. earlier is a ring buffer with those of the slots before, and is nil until the
	// path has had requests in two slots.
	lastSlot int64
	latest   tally
	earlier  *[windowSlots]tally

	label string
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
	if paths.IsServerError(status) {
		t.serverErrors++
	} else if paths.IsClientError(status) {
		t.clientErrors++
	}
	if paths.IsTimed(status) {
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
	first := max(0, now-windowSlots+1)
	if p.lastSlot < first {
		return sum
	}
	sum = p.latest
	for slot := first; slot < p.lastSlot && p.earlier != nil; slot++ {
		t := &p.earlier[slot%windowSlots]
		sum.requests += t.requests
		sum.clientErrors += t.clientErrors
		sum.serverErrors += t.serverErrors
		sum.timed += t.timed
		sum.nanoseconds += t.nanoseconds
		sum.longest = max(sum.longest, t.longest)
	}
	return sum
}

// currentSlot returns the tally for the slot now.
func (p *path) currentSlot(now int64) *tally {
	if p.lastSlot < now {
		p.advance(now)
	}
	return &p.latest
}

// advance moves the latest tally into the ring buffer, and clears the entries of the slots that have passed since.
func (p *path) advance(now int64) {
	if p.lastSlot <= now-windowSlots {
		p.clearWindow()
		p.lastSlot = now
		return
	}
	if p.earlier == nil {
		p.earlier = &[windowSlots]tally{}
	}
	for ; p.lastSlot < now; p.lastSlot++ {
		p.earlier[p.lastSlot%windowSlots] = p.latest
		p.latest = tally{}
	}
}

func (p *path) clearWindow() {
	p.latest = tally{}
	if p.earlier != nil {
		clear(p.earlier[:])
	}
}
