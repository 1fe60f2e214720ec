package podlogs

import (
	"time"

	"kingpost.io/kingpost/components/officer/internal/resume"
)

// cursor is a position in a container's log. The API can resume a log only from a whole second, so every connection
// starts with lines that were already read. The cursor tells those from new lines.
type cursor struct {
	// time is the timestamp of the last line read, and lines is how many lines in a row had that timestamp.
	time  time.Time
	lines int
	// latest is the highest timestamp so far. It may be after time, because standard output and standard error are
	// stamped separately, and because a clock can step back.
	latest time.Time

	// catchingUp means that the current connection is still repeating lines that were already read.
	catchingUp bool
	// repeats counts the lines with the cursor's timestamp that the current connection has repeated.
	repeats int
}

func cursorAt(p resume.Position) cursor {
	return cursor{time: p.Time, lines: p.Lines, latest: p.Latest}
}

func (c *cursor) position() resume.Position {
	return resume.Position{Time: c.time, Lines: c.lines, Latest: c.latest}
}

// rewind prepares the cursor for a new connection.
func (c *cursor) rewind() {
	c.catchingUp = true
	c.repeats = 0
}

// advance reports whether the next line, which was written at the given time, is new. All lines are new once the last
// line read has been repeated. That line may have been rotated away, so a timestamp after latest also ends the repeats.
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
		c.time = at
		c.lines = 0
	}
	c.lines++
	if at.After(c.latest) {
		c.latest = at
	}
	return true
}

// missedLastLine reports whether a connection has reached a new line without repeating the last line read.
func (c *cursor) missedLastLine(at time.Time) bool {
	return c.catchingUp && c.lines > 0 && c.repeats == 0 && at.After(c.latest)
}
