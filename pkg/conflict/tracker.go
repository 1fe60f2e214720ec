// Package conflict slows down repairs that another controller keeps undoing. Each such repair succeeds, so a queue's
// own back-off never applies, and the two controllers would write hundreds of times a second.
package conflict

import (
	"math"
	"time"

	utilcache "k8s.io/apimachinery/pkg/util/cache"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/utils/clock"
	"sigs.k8s.io/structured-merge-diff/v6/fieldpath"

	"kingpost.io/kingpost/apis/common"
	"kingpost.io/kingpost/pkg/conditions"
)

const (
	// A controller undoes the same thing each time, whereas a person or a script makes different edits. So the same drift
	// is repaired without delay only a few times in a row, and any drift many more times.
	maxPromptRepeats = 3
	maxPromptRepairs = 20

	// settleTime is how long a repair must last to end a run of different edits.
	settleTime = 3 * time.Second
	// historyTTL is how long a repair must last to end a run of the same edit.
	historyTTL = 30 * time.Second

	minDelay = 250 * time.Millisecond
	maxDelay = time.Minute
)

// Subject identifies an object, and a version of its desired state. A new version starts with no history.
type Subject struct{ Name, Version string }

// Tracker remembers recent repairs.
type Tracker struct {
	clock clock.Clock
	// histories maps a Subject's name to its history.
	histories *utilcache.Expiring
}

// history describes the recent repairs of one object.
type history struct {
	version   string
	writtenAt time.Time
	// ownedFields holds our fields as they were after that write, if the object has ever drifted.
	ownedFields *fieldpath.Set

	// driftID and message describe the latest drift.
	driftID, message string
	// repeats counts how often in a row that drift has come, and repairs how often any drift has.
	repeats, repairs int

	backoff wait.Backoff
	// delay is how long the latest drift is left alone.
	delay time.Duration
	// repairAt is when that delay ends. It is zero from a write until new drift is seen.
	repairAt time.Time
}

// NewTracker returns a Tracker that knows of no repair.
func NewTracker(c clock.Clock) *Tracker {
	return &Tracker{clock: c, histories: utilcache.NewExpiringWithClock(c)}
}

func newBackoff() wait.Backoff {
	return wait.Backoff{Duration: minDelay, Factor: 2, Steps: math.MaxInt32, Cap: maxDelay}
}

func (t *Tracker) historyOf(s Subject) (_ history, found bool) {
	stored, _ := t.histories.Get(s.Name)
	if h, ok := stored.(history); ok && h.version == s.Version {
		return h, true
	}
	return history{version: s.Version, backoff: newBackoff()}, false
}

// RepairDelay returns how long to leave drift alone before repairing it. Call it each time that drift is seen.
// driftID tells one drift from another, and message says who caused it, for the status.
func (t *Tracker) RepairDelay(s Subject, driftID, message string) time.Duration {
	h, found := t.historyOf(s)
	if !found {
		return 0
	}
	if h.repairAt.IsZero() {
		h.countDrift(driftID, message, t.clock.Now())
		t.histories.Set(s.Name, h, h.delay+historyTTL)
	}
	return max(0, h.repairAt.Sub(t.clock.Now()))
}

// countDrift notes the first drift since the last write, and decides when to repair it.
func (h *history) countDrift(driftID, message string, now time.Time) {
	if driftID != h.driftID {
		h.repeats = 0
	}
	if now.Sub(h.writtenAt) > settleTime {
		h.repairs = 0
	}
	h.driftID = driftID
	h.message = message
	h.repeats++
	h.repairs++
	if h.repeats > maxPromptRepeats || h.repairs > maxPromptRepairs {
		h.delay = h.backoff.Step()
	} else {
		h.delay = 0
		h.backoff = newBackoff()
	}
	h.repairAt = now.Add(h.delay)
}

// RecordWrite must be called after each write. ownedFields holds the fields that we now own, and may be nil.
func (t *Tracker) RecordWrite(s Subject, ownedFields *fieldpath.Set) {
	h, _ := t.historyOf(s)
	h.writtenAt = t.clock.Now()
	h.repairAt = time.Time{}
	h.ownedFields = nil
	if h.repeats > 0 { // Field sets are large, and most objects never drift.
		h.ownedFields = ownedFields
	}
	t.histories.Set(s.Name, h, historyTTL)
}

// LastOwned returns the fields that we owned after the last repair, or nil if the object has not drifted lately.
func (t *Tracker) LastOwned(s Subject) *fieldpath.Set {
	h, _ := t.historyOf(s)
	return h.ownedFields
}

// Contested returns a state that is not ready while a repair is being delayed, and afterwards until a repair has
// lasted. The status would otherwise show Ready between each repair and the next drift. The duration says when to
// check again.
func (t *Tracker) Contested(s Subject) (conditions.State, time.Duration) {
	h, _ := t.historyOf(s)
	remaining := settleTime - t.clock.Since(h.writtenAt)
	if untilRepair := h.repairAt.Sub(t.clock.Now()); !h.repairAt.IsZero() && untilRepair > 0 {
		remaining = untilRepair
	}
	if h.delay > 0 && remaining > 0 {
		return conditions.Reconciling(common.ReasonContested, "%s", h.message), remaining
	}
	return conditions.State{}, 0
}
