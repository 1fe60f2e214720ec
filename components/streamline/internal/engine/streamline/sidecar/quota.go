package sidecar

import (
	"sync"
	"time"
)

// quota limits an amount per second, and saves up at most one second's worth of credit.
//
// As in Kafka, the request that exceeds the quota goes through, and the following requests wait until the debt is
// repaid. A token bucket would not do, because it could never pass a batch that is larger than the bucket.
type quota struct {
	// rate is the amount per second. Zero means no limit.
	rate int64

	mu sync.Mutex
	// repaidAt is the time by which everything that was spent has been earned back.
	repaidAt time.Time
}

func (q *quota) spend(amount int) { q.spendAt(time.Now(), amount) }

func (q *quota) spendAt(now time.Time, amount int) {
	if q.rate == 0 {
		return
	}
	q.mu.Lock()
	defer q.mu.Unlock()
	if oldestCredit := now.Add(-time.Second); q.repaidAt.Before(oldestCredit) {
		q.repaidAt = oldestCredit
	}
	q.repaidAt = q.repaidAt.Add(time.Duration(int64(amount) * int64(time.Second) / q.rate))
}

// debt returns how long the next request has to wait.
func (q *quota) debt(now time.Time) time.Duration {
	q.mu.Lock()
	defer q.mu.Unlock()
	return max(q.repaidAt.Sub(now), 0)
}

// throttle waits until a quota's debt is repaid.
func (c *connection) throttle(q *quota) { c.delay(q.debt(time.Now())) }

func (c *connection) delay(wait time.Duration) {
	if wait > 0 {
		c.metrics.throttledSeconds.Add(wait.Seconds())
		c.sleep(wait, nil)
	}
}
