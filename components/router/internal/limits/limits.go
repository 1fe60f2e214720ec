// Package limits enforces the clients' limits on requests and tokens, in one pod's memory or shared through Redis or
// Valkey.
//
// A pod always keeps a client's counts itself. With a store, each exchange hands the store what the pod has counted,
// lets the store decide on the waiting requests, and brings back the counts of all pods. While the store is down, the
// pod decides from its own copy.
package limits

import (
	"context"
	"log/slog"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	routerv1 "kingpost.io/kingpost/apis/router/v1alpha1"
)

const (
	// maxTokens bounds the tokens of one request, so that no backend's claim overflows a count. No limit is higher.
	maxTokens = 1_000_000_000_000
	// closeTimeout is the longest time that Close waits for the store.
	closeTimeout = 2 * time.Second
)

// Limiter admits or refuses the requests of a router's clients. It is safe for concurrent use.
type Limiter struct {
	// accounts holds the clients that have a limit, by name.
	accounts map[string]*account
	// store is nil for counts in memory.
	store *storeClient
	// probe belongs to no client. Its exchanges show whether the store works.
	probe *account
}

// Ticket stands for an admitted request.
type Ticket struct {
	account  *account
	reserved int64
}

// Refusal says which limit a request found spent. Of several, it names the one that lasts longest.
type Refusal struct {
	// Limit is the name of the limit's field, such as requestsPerMinute.
	Limit string
	// Value is the limit's value.
	Value int64
	// RetryAfter is the time until the limit has room again. It is short if only open requests are in the way.
	RetryAfter time.Duration
}

// New returns a Limiter for the clients, which are given by name. The store is nil for counts in memory. New neither
// waits for the store nor fails because it is down.
//
// The background work ends with ctx. It keeps this pod's reservations alive and finds out when the store has returned,
// so ctx should last as long as requests are served.
func New(
	ctx context.Context, clients map[string]routerv1.ClientLimits, store *Store, registry prometheus.Registerer,
	log *slog.Logger,
) *Limiter {
	l := newLimiter(clients, store, time.Now, log)
	registry.MustRegister(collector{l})
	if l.store != nil {
		go l.keepRefreshing(ctx)
	}
	return l
}

func newLimiter(
	clients map[string]routerv1.ClientLimits, store *Store, now func() time.Time, log *slog.Logger,
) *Limiter {
	l := &Limiter{accounts: map[string]*account{}}
	clock := &clock{local: now}
	if store != nil {
		l.store = newStoreClient(*store, log)
		l.probe = &account{clock: clock, store: l.store}
	}
	for name, spec := range clients {
		if limits := limitsOf(spec); len(limits) > 0 {
			l.accounts[name] = &account{client: name, spec: spec, limits: limits, clock: clock, store: l.store}
		}
	}
	return l
}

// Admit counts one request, and reserves estimatedTokens until the Ticket is settled. A refused request counts toward
// nothing. Admit waits for the store's answer even if the context ends, because the store may have counted the request.
func (l *Limiter) Admit(_ context.Context, client string, estimatedTokens int64) (Ticket, *Refusal) {
	a := l.accounts[client]
	if a == nil {
		return Ticket{}, nil
	}
	request := &admission{}
	if a.limitsTokens() {
		request.estimate = boundTokens(estimatedTokens)
	}
	if l.store.usable() {
		a.share(request)
	} else {
		a.decideAlone(request)
	}
	if request.refusal != nil || !a.limitsTokens() {
		return Ticket{}, request.refusal
	}
	return Ticket{account: a, reserved: request.estimate}, nil
}

// Settle replaces the reservation by the tokens that were used, and returns once the other pods can see them. It is
// called once. The zero Ticket's Settle does nothing.
func (t Ticket) Settle(tokens int64) {
	if t.account == nil {
		return
	}
	t.account.settle(t.reserved, boundTokens(tokens))
	if t.account.store.usable() {
		t.account.share()
	}
}

// Close gives the store what it has not been told yet, and returns within two seconds. After it, the pod counts alone.
func (l *Limiter) Close() {
	if l.store == nil {
		return
	}
	done := make(chan struct{})
	go func() {
		defer close(done)
		defer l.store.close()
		for _, a := range l.accounts {
			if a.hasUnsent() && a.refresh() != nil {
				return
			}
		}
	}()
	select {
	case <-done:
	case <-time.After(closeTimeout):
	}
}

func boundTokens(tokens int64) int64 { return min(max(tokens, 0), maxTokens) }
