package limits

import (
	"sync"

	routerv1 "kingpost.io/kingpost/apis/router/v1alpha1"
)

// account is what one pod knows of one client's usage.
type account struct {
	client string
	spec   routerv1.ClientLimits
	limits []limit
	clock  *clock
	store  *storeClient

	// exchanging is held for the whole of an exchange with the store. It is taken before mu.
	exchanging sync.Mutex

	mu sync.Mutex
	// known is the last counts that the store gave, and all that this pod has counted since.
	known counts
	// unsent is what this pod has counted and the store has not confirmed, apart from an exchange under way.
	unsent counts
	// reserved is the sum of the estimates of this pod's open requests.
	reserved int64
	// last is the store's last answer.
	last answer
	// waiting gathers the callers for the next exchange.
	waiting *batch
	// refused counts the refusals, by the limit's name.
	refused map[string]int64
}

// admission is a request that waits for its decision. Once that is made, refusal is nil if the request was admitted.
type admission struct {
	estimate int64
	refusal  *Refusal
}

func (a *account) limitsTokens() bool { return a.spec.TokensPerMinute > 0 || a.spec.TokensPerDay > 0 }

// decideAlone admits or refuses a request by what this pod knows.
func (a *account) decideAlone(request *admission) {
	a.mu.Lock()
	defer a.mu.Unlock()
	now := a.clock.now()
	a.known.expire(now)
	reserved := a.reserved
	if now < a.last.now+reservationLease {
		reserved += a.last.reservedByOthers
	}
	if refusal := check(a.limits, now, a.known, reserved); refusal != nil {
		a.refuse(request, refusal)
		return
	}
	a.reserved += request.estimate
	a.count(now, usage{Requests: 1})
}

func (a *account) settle(reserved, tokens int64) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.reserved -= reserved
	a.count(a.clock.now(), usage{Tokens: tokens})
}

// count records a usage that the store does not know of. The caller holds mu.
func (a *account) count(now int64, u usage) {
	a.known.add(now, u)
	if a.store != nil {
		a.unsent.add(now, u)
	}
}

// refuse records a request's refusal. The caller holds mu.
func (a *account) refuse(request *admission, refusal *Refusal) {
	if a.refused == nil {
		a.refused = map[string]int64{}
	}
	a.refused[refusal.Limit]++
	request.refusal = refusal
}

// figures returns how much of a limit is used, and how many requests it has refused.
func (a *account) figures(l limit) (used, refused int64) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.known.expire(a.clock.now())
	return l.used(a.known), a.refused[l.name]
}
