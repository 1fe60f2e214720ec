package limits

import (
	"context"
	"slices"
	"time"
)

const (
	// probeInterval is the time between two checks of the store.
	probeInterval = time.Second
	// refreshAge is the time after which an idle client's counts are exchanged again, which renews its reservations.
	refreshAge = 5 * second
	// reservationLease is the time for which a pod's reservations count after its last exchange.
	reservationLease = 30 * second
)

// batch is the callers that one exchange serves. A client has one exchange under way at a time, which lets the store
// tell a repeated call from a new one. The callers that arrive meanwhile share the next exchange.
type batch struct {
	requests []*admission
	done     chan struct{}
}

// share tells the store what this pod has counted, and has it decide on the requests. If the store fails, the pod
// decides.
func (a *account) share(requests ...*admission) {
	a.mu.Lock()
	first := a.waiting == nil
	if first {
		a.waiting = &batch{done: make(chan struct{})}
	}
	b := a.waiting
	b.requests = append(b.requests, requests...)
	a.mu.Unlock()
	if !first {
		<-b.done
		return
	}

	defer close(b.done)
	a.exchanging.Lock()
	defer a.exchanging.Unlock()
	a.mu.Lock()
	a.waiting = nil
	a.mu.Unlock()
	if a.exchange(b.requests, a.store.callIfUsable) != nil {
		for _, request := range b.requests {
			a.decideAlone(request)
		}
	}
}

// refresh exchanges the counts with the store, even if that is thought to be down.
func (a *account) refresh() error {
	a.exchanging.Lock()
	defer a.exchanging.Unlock()
	return a.exchange(nil, a.store.call)
}

// exchange makes one call to the store, and decides on the requests by its answer. The caller holds exchanging.
func (a *account) exchange(requests []*admission, send func(client string, c call) (answer, error)) error {
	a.mu.Lock()
	c := call{
		Confirmed: a.last.sequence, Seen: a.last.counts.Today, Unsent: a.unsent, Reserved: a.reserved,
		Limits: a.spec, Lease: reservationLease,
	}
	a.unsent = counts{}
	a.mu.Unlock()
	for _, request := range requests {
		c.Estimates = append(c.Estimates, request.estimate)
	}

	got, err := send(a.client, c)

	a.mu.Lock()
	defer a.mu.Unlock()
	if err != nil {
		a.unsent.merge(a.clock.now(), c.Unsent)
		return err
	}
	a.clock.set(got.now)
	a.last = got
	a.known = counts{Minute: slices.Clone(got.counts.Minute), Today: got.counts.Today}
	a.known.merge(got.now, a.unsent)

	reserved := got.reservedByOthers + c.Reserved
	for _, request := range requests[:got.admitted] {
		reserved += request.estimate
		a.reserved += request.estimate
	}
	for _, request := range requests[got.admitted:] {
		a.refuse(request, check(a.limits, got.now, got.counts, reserved))
	}
	return nil
}

func (a *account) hasUnsent() bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	return !a.unsent.empty()
}

func (a *account) needsRefresh() bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	return !a.unsent.empty() || a.clock.now() >= a.last.now+refreshAge
}

func (l *Limiter) keepRefreshing(ctx context.Context) {
	ticker := time.NewTicker(probeInterval)
	defer ticker.Stop()
	for l.store.state.Load() != storeClosed {
		l.refresh()
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
	}
}

// refresh checks the store, and exchanges the counts that are due. A store that was down may have lost its counts, so
// it gets those of every client before it decides again.
func (l *Limiter) refresh() {
	state := l.store.state.Load()
	if l.probe.refresh() != nil {
		return
	}
	for _, a := range l.accounts {
		if (state == storeDown || a.needsRefresh()) && a.refresh() != nil {
			return
		}
	}
	l.store.markUp(state)
}
