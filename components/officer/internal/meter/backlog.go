package meter

import (
	"bytes"
	"context"
	"slices"
	"time"

	"kingpost.io/kingpost/components/officer/internal/attribution"
	"kingpost.io/kingpost/components/officer/internal/paths"
)

// Rules are applied as a line arrives, for as long as its namespace has time left. Otherwise the request joins that
// namespace's queue, and the reader goes on. If the queue is full, the request is lost.
const (
	// A namespace earns time for its rules with each of its requests, with each byte of their paths, and with each Tick.
	ruleTimePerRequest = 10 * time.Microsecond
	ruleTimePerByte    = 25 * time.Nanosecond
	ruleTimePerTick    = 10 * time.Millisecond

	// maxQueueBytes limits one namespace's queue. Once all queues hold maxBacklogBytes, minQueueBytes is the limit.
	maxQueueBytes   = 4 << 20
	maxBacklogBytes = 32 << 20
	minQueueBytes   = 64 << 10
	// waitingOverhead is the size of a waitingRequest without its path.
	waitingOverhead = 100

	// restAfter is the work after which the goroutine of the backlog rests as long again. It thus takes at most half of
	// a core.
	restAfter = 10 * time.Millisecond
)

// tenant holds what the targets of one namespace share.
type tenant struct {
	targets map[attribution.Ref]*target
	// cells is the share of the memory budget that the targets' paths take.
	cells    int
	ruleTime paths.Budget

	queue      []waitingRequest
	queueBytes int
	// worked is the time that the queue has taken. The queue that has taken the least is served next.
	worked time.Duration
}

// waitingRequest is a request whose path the rules have yet to see.
type waitingRequest struct {
	request
	path   []byte
	target *target
	source *sourceStats
}

// backlog holds the queues that are not empty.
type backlog struct {
	tenants []*tenant
	bytes   int
	// worked is that of the queue that was served last. A queue that starts now gets no credit for the time before.
	worked  time.Duration
	arrived chan struct{}
}

// postpone adds a request to its namespace's queue, or counts it as lost. The caller holds the lock.
func (m *Meter) postpone(w waitingRequest) {
	b, t := &m.backlog, w.target.tenant
	if t.queueBytes >= maxQueueBytes || b.bytes >= maxBacklogBytes && t.queueBytes >= minQueueBytes {
		m.lose(w)
		return
	}
	if len(t.queue) == 0 {
		t.worked = max(t.worked, b.worked)
		b.tenants = append(b.tenants, t)
	}
	w.path = bytes.Clone(w.path)
	t.queue = append(t.queue, w)
	m.addWaiting(w, 1)
	select {
	case b.arrived <- struct{}{}:
	default:
	}
}

func (m *Meter) lose(w waitingRequest) {
	w.source.lost++
	w.target.lost++
	w.target.lostSlot = m.slot
}

// addWaiting accounts for a request that joins a queue, if sign is 1, or that leaves it, if sign is -1.
func (m *Meter) addWaiting(w waitingRequest, sign int) {
	size := sign * (waitingOverhead + len(w.path))
	w.target.tenant.queueBytes += size
	m.backlog.bytes += size
	w.source.waiting += sign
}

func (m *Meter) workOffBacklog(ctx context.Context) {
	var labels paths.Labeller
	var unrested time.Duration
	for ctx.Err() == nil {
		took, found := m.countNextWaiting(&labels)
		unrested += took
		var rested <-chan time.Time
		arrived := m.backlog.arrived
		if unrested >= restAfter {
			rested, arrived = time.After(unrested), nil
			unrested = 0
		} else if found {
			continue
		}
		select {
		case <-ctx.Done():
		case <-rested:
		case <-arrived:
		}
	}
}

// countNextWaiting applies the rules to one waiting request, without holding the lock meanwhile. Only one call may run
// at a time.
func (m *Meter) countNextWaiting(labels *paths.Labeller) (took time.Duration, found bool) {
	m.mu.Lock()
	if len(m.backlog.tenants) == 0 {
		m.mu.Unlock()
		return 0, false
	}
	t := slices.MinFunc(m.backlog.tenants, func(a, b *tenant) int { return int(a.worked - b.worked) })
	m.backlog.worked = t.worked
	w := t.queue[0]
	rules := w.target.rules
	m.mu.Unlock()

	began := time.Now()
	draft, verdict := labels.Draft(rules, w.path, paths.Patient())
	took = time.Since(began)

	m.mu.Lock()
	defer m.mu.Unlock()
	t.worked += took
	switch {
	case m.targets[w.target.ref] != w.target:
		w.source.lines[Unmeasured]++
	case w.target.rules != rules:
		return took, true // The request stays in the queue, for the new rules.
	case verdict == paths.OverBudget:
		m.lose(w)
	case verdict == paths.LeftOut:
		w.source.lines[Ignored]++
	default:
		m.addRequest(w.target, w.request, draft, labels)
		w.source.lines[Counted]++
	}
	m.addWaiting(w, -1)
	t.queue[0] = waitingRequest{}
	t.queue = t.queue[1:]
	if len(t.queue) == 0 {
		t.queue = nil
		m.backlog.tenants = slices.DeleteFunc(m.backlog.tenants, func(other *tenant) bool { return other == t })
	}
	return took, true
}
