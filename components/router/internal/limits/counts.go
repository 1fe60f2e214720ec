package limits

import (
	"slices"
	"sync/atomic"
	"time"
)

// All times in this package are milliseconds since 1970, as in the store's script.
const (
	second = 1000
	minute = 60 * second
	day    = 24 * 60 * minute
)

// clock tells the store's time, as far as it is known, so that all pods agree on when a minute or a day ends.
type clock struct {
	local  func() time.Time
	offset atomic.Int64
}

func (c *clock) now() int64 { return c.local().UnixMilli() + c.offset.Load() }

func (c *clock) set(now int64) { c.offset.Store(now - c.local().UnixMilli()) }

// usage is a number of requests and of tokens.
type usage struct {
	Requests int64 `json:"requests"`
	Tokens   int64 `json:"tokens"`
}

func (u *usage) add(other usage) {
	u.Requests += other.Requests
	u.Tokens += other.Tokens
}

// bucket is the usage of one second. It counts for a minute from At, which is the time of its latest use.
type bucket struct {
	At int64 `json:"at"`
	usage
}

// dayUsage is the usage of one day in UTC. Days are numbered from 1970.
type dayUsage struct {
	Day int64 `json:"day"`
	usage
}

// counts is the usage of the last minute and of the day.
type counts struct {
	// Minute has the oldest bucket first.
	Minute []bucket `json:"minute,omitempty"`
	Today  dayUsage `json:"today"`
}

// expire drops what no longer counts.
func (c *counts) expire(now int64) {
	for len(c.Minute) > 0 && c.Minute[0].At+minute <= now {
		c.Minute = c.Minute[1:]
	}
	if c.Today.Day != now/day {
		c.Today = dayUsage{Day: now / day}
	}
}

func (c *counts) add(now int64, u usage) {
	c.expire(now)
	c.addBucket(bucket{now, u})
	c.Today.add(u)
}

// merge adds what still counts of other.
func (c *counts) merge(now int64, other counts) {
	c.expire(now)
	other.expire(now)
	for _, b := range other.Minute {
		c.addBucket(b)
	}
	c.Today.add(other.Today.usage)
}

func (c *counts) addBucket(b bucket) {
	i, found := slices.BinarySearchFunc(c.Minute, b.At/second, func(held bucket, wanted int64) int {
		return int(held.At/second - wanted)
	})
	if !found {
		c.Minute = slices.Insert(c.Minute, i, b)
		return
	}
	c.Minute[i].At = max(c.Minute[i].At, b.At)
	c.Minute[i].add(b.usage)
}

func (c *counts) empty() bool { return len(c.Minute) == 0 && c.Today.usage == usage{} }
