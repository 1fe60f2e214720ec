package sidecar

import (
	"sync"
	"time"
)

// quota is a rate for each second, with one second's worth of credit. As in Kafka, a request that overdraws it goes
// through, and those after it wait. A token bucket could never pass a batch that is larger than the bucket.
type quota struct {
	rate int64

	mu sync.Mutex
	// repaid is when all that was spent has been earned back.
	repaid time.Time
}

func (q *quota) spend(amount int) { q.spendAt(time.Now(), amount) }

func (q *quota) spendAt(now time.Time, amount int) {
	if q.rate == 0 {
		return
	}
	q.mu.Lock()
	defer q.mu.Unlock()
	if floor := now.Add(-time.Second); q.repaid.Before(floor) {
		q.repaid = floor
	}
	q.repaid = q.repaid.Add(time.Duration(int64(amount) * int64(time.Second) / q.rate))
}

func (q *quota) debt(now time.Time) time.Duration {
	q.mu.Lock()
	defer q.mu.Unlock()
	return max(q.repaid.Sub(now), 0)
}

func (c *session) throttle(q *quota) { c.hold(q.debt(time.Now())) }

func (c *session) hold(wait time.Duration) {
	if wait > 0 {
		c.metrics.throttled.Add(wait.Seconds())
		c.sleep(wait, nil)
	}
}
