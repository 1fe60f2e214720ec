package podlogs

import "time"

// cursor is a place in a log: the last line's timestamp, and how many lines in a row carried it. The API resumes only
// from a whole second, so every connection starts with lines that were already read.
type cursor struct {
	time  time.Time
	lines int
	// latest may be after time: standard output and error are stamped apart, and a clock can step back.
	latest time.Time

	catchingUp bool
	repeats    int
}

func (c *cursor) rewind() { c.catchingUp, c.repeats = true, 0 }

// advance reports whether the next line, written at the given time, is new. All lines are once the last one read has
// come by again, or, as that may have rotated away, once one is later than any before.
func (c *cursor) advance(at time.Time) bool {
	if c.catchingUp && (at.Before(c.time) || !at.After(c.latest)) {
		if at.Equal(c.time) {
			c.repeats++
			c.catchingUp = c.repeats < c.lines
		}
		return false
	}
	c.catchingUp = false
	if !at.Equal(c.time) {
		c.time, c.lines = at, 0
	}
	c.lines++
	if at.After(c.latest) {
		c.latest = at
	}
	return true
}

// skips reports whether a connection has come to a new line without passing the last one read.
func (c *cursor) skips(at time.Time) bool {
	return c.catchingUp && c.lines > 0 && c.repeats == 0 && at.After(c.latest)
}
