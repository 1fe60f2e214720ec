package conflict

import (
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	clocktesting "k8s.io/utils/clock/testing"
)

// repairRepeatedly repairs each drift as soon as it may, and returns the waits.
func repairRepeatedly(tracker *Tracker, clock *clocktesting.FakeClock, s Subject, rounds int, drift func(int) string) []time.Duration {
	var waits []time.Duration
	for i := range rounds {
		wait := tracker.RepairDelay(s, drift(i), "who did it")
		waits = append(waits, wait)
		clock.Step(wait)
		if tracker.RepairDelay(s, drift(i), "who did it") == 0 {
			tracker.RecordWrite(s, nil)
		}
	}
	return waits
}

func TestRepairDelays(t *testing.T) {
	same := func(int) string { return "image" }
	start := func() (*Tracker, *clocktesting.FakeClock, Subject) {
		clock := clocktesting.NewFakeClock(time.Unix(1000, 0))
		tracker, object := NewTracker(clock), Subject{Version: "one"}
		tracker.RecordWrite(object, nil)
		return tracker, clock, object
	}

	t.Run("the same drift waits longer each time, up to a limit", func(t *testing.T) {
		tracker, clock, object := start()
		waits := repairRepeatedly(tracker, clock, object, 15, same)
		assert.Equal(t, []time.Duration{0, 0, 0, minDelay, 2 * minDelay, 4 * minDelay}, waits[:6])
		assert.Equal(t, maxDelay, waits[14])
	})
	t.Run("different edits are repaired at once, but not for ever", func(t *testing.T) {
		tracker, clock, object := start()
		waits := repairRepeatedly(tracker, clock, object, maxPromptRepairs+1, strconv.Itoa)
		assert.Equal(t, append(make([]time.Duration, maxPromptRepairs), minDelay), waits)
	})
	t.Run("a repair that lasts ends the conflict", func(t *testing.T) {
		tracker, clock, object := start()
		repairRepeatedly(tracker, clock, object, 10, same)
		state, left := tracker.Contested(object)
		assert.Equal(t, "who did it", state.Message)
		clock.Step(left)
		state, _ = tracker.Contested(object)
		assert.True(t, state.IsReady())
		clock.Step(historyTTL)
		assert.Zero(t, tracker.RepairDelay(object, "image", "who did it"))
	})
	t.Run("a slow controller is held off too", func(t *testing.T) {
		tracker, clock, object := start()
		waits := repairRepeatedly(tracker, clock, object, maxPromptRepeats+1, func(int) string { clock.Step(2 * settleTime); return "image" })
		assert.Equal(t, minDelay, waits[maxPromptRepeats])
	})
	t.Run("a new render does not wait", func(t *testing.T) {
		tracker, clock, object := start()
		repairRepeatedly(tracker, clock, object, 10, same)
		assert.Zero(t, tracker.RepairDelay(Subject{Version: "two"}, "image", "who did it"))
	})
}
