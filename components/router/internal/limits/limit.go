package limits

import (
	"slices"
	"time"

	routerv1 "kingpost.io/kingpost/apis/router/v1alpha1"
)

// reservedWait is the wait that a client is told when only reservations are in its way. They may end at any time.
const reservedWait = time.Second

// limit is one of a client's limits.
type limit struct {
	name     string
	value    int64
	onTokens bool
	daily    bool
}

// limitsOf returns the limits that are set.
func limitsOf(spec routerv1.ClientLimits) []limit {
	return slices.DeleteFunc([]limit{
		{name: "requestsPerMinute", value: spec.RequestsPerMinute},
		{name: "requestsPerDay", value: spec.RequestsPerDay, daily: true},
		{name: "tokensPerMinute", value: spec.TokensPerMinute, onTokens: true},
		{name: "tokensPerDay", value: spec.TokensPerDay, onTokens: true, daily: true},
	}, func(l limit) bool { return l.value <= 0 })
}

// amount returns the part of a usage that the limit bounds.
func (l limit) amount(u usage) int64 {
	if l.onTokens {
		return u.Tokens
	}
	return u.Requests
}

func (l limit) used(c counts) int64 {
	if l.daily {
		return l.amount(c.Today.usage)
	}
	var sum int64
	for _, b := range c.Minute {
		sum += l.amount(b.usage)
	}
	return sum
}

// wait returns the time until the limit admits a request, which is zero if it does so now.
func (l limit) wait(now int64, c counts, reserved int64) time.Duration {
	used := l.used(c)
	switch {
	case used < l.value && l.onTokens && used+reserved >= l.value:
		return reservedWait
	case used < l.value:
		return 0
	case l.daily:
		return time.Duration(day-now%day) * time.Millisecond
	}
	var end int64
	for i := 0; used >= l.value; i++ {
		used -= l.amount(c.Minute[i].usage)
		end = c.Minute[i].At + minute
	}
	return time.Duration(end-now) * time.Millisecond
}

// check returns the refusal for a request, or nil if every limit has room. The counts hold nothing that has expired.
func check(limits []limit, now int64, c counts, reserved int64) *Refusal {
	var refusal *Refusal
	for _, l := range limits {
		if wait := l.wait(now, c, reserved); wait > 0 && (refusal == nil || wait > refusal.RetryAfter) {
			refusal = &Refusal{Limit: l.name, Value: l.value, RetryAfter: wait}
		}
	}
	return refusal
}
