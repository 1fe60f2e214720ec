package paths

import "time"

const (
	// maxBudget is the most time that a Budget saves up.
	maxBudget = 50 * time.Millisecond
	// A run of an expression cannot be interrupted, so its size is limited beforehand. That size is the steps of the
	// expression times the bytes of the path, and times the matches, because each search may read the rest of the path.
	// A step takes a few nanoseconds at worst.
	maxRunSteps        = 2_000_000
	maxPatientRunSteps = 100_000_000
	// freeTableBytes is the length of the longest path on which a table's time is not worth measuring.
	freeTableBytes = 128
)

// Budget is the time that may be spent on applying rules. Its zero value is full, and a nil Budget has no limit.
type Budget struct {
	spent   time.Duration
	patient bool
}

// Patient returns a Budget for a request that nobody waits for. It refuses only a run that could take about a second.
func Patient() *Budget { return &Budget{patient: true} }

// Earn adds time to the budget.
func (b *Budget) Earn(d time.Duration) { b.spent = max(0, b.spent-d) }

// searches returns how often an expression with that many steps may search a path now. It is negative if there is no
// limit.
func (b *Budget) searches(steps int, path []byte) int {
	switch {
	case b == nil:
		return -1
	case b.patient:
		return maxPatientRunSteps / (steps*len(path) + 1)
	case b.spent < maxBudget:
		return maxRunSteps / (steps*len(path) + 1)
	}
	return 0
}

// start returns the value to pass to stop, which charges the time in between.
func (b *Budget) start() time.Duration {
	if b == nil {
		return 0
	}
	return monotonicTime()
}

func (b *Budget) stop(began time.Duration) {
	if b != nil {
		b.spent += monotonicTime() - began
	}
}

var processStart = time.Now()

// monotonicTime reads only the monotonic clock, which takes half the time of time.Now.
func monotonicTime() time.Duration { return time.Since(processStart) }
