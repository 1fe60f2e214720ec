package conflict

import (
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	clocktesting "k8s.io/utils/clock/testing"
)

// duel repairs each drift as soon as it may, and returns the waits.
func duel(f *Tracker, clock *clocktesting.FakeClock, t Subject, rounds int, drift func(int) string) []time.Duration {
	var waits []time.Duration
	for i := range rounds {
		wait := f.Wait(t, drift(i), "rival")
		waits = append(waits, wait)
		clock.Step(wait)
		if f.Wait(t, drift(i), "rival") == 0 {
			f.Applied(t, nil)
		}
	}
	return waits
}

func TestFights(t *testing.T) {
	same := func(int) string { return "image" }
	start := func() (*Tracker, *clocktesting.FakeClock, Subject) {
		clock := clocktesting.NewFakeClock(time.Unix(1000, 0))
		f, object := NewTracker(clock), Subject{Version: "one"}
		f.Applied(object, nil)
		return f, clock, object
	}

	t.Run("the same drift waits longer each time, up to a limit", func(t *testing.T) {
		f, clock, object := start()
		waits := duel(f, clock, object, 15, same)
		assert.Equal(t, []time.Duration{0, 0, 0, firstWait, 2 * firstWait, 4 * firstWait}, waits[:6])
		assert.Equal(t, longestWait, waits[14])
	})
	t.Run("different edits are repaired at once, but not for ever", func(t *testing.T) {
		f, clock, object := start()
		waits := duel(f, clock, object, freeRepairs+1, strconv.Itoa)
		assert.Equal(t, append(make([]time.Duration, freeRepairs), firstWait), waits)
	})
	t.Run("calm ends a fight", func(t *testing.T) {
		f, clock, object := start()
		duel(f, clock, object, 10, same)
		lingering, left := f.Standing(object)
		assert.Equal(t, "rival", lingering.Message)
		clock.Step(left)
		lingering, _ = f.Standing(object)
		assert.True(t, lingering.IsReady())
		clock.Step(memory)
		assert.Zero(t, f.Wait(object, "image", "rival"))
	})
	t.Run("a rival that takes its time is one too", func(t *testing.T) {
		f, clock, object := start()
		waits := duel(f, clock, object, freeRepeats+1, func(int) string { clock.Step(2 * calm); return "image" })
		assert.Equal(t, firstWait, waits[freeRepeats])
	})
	t.Run("a new render does not wait", func(t *testing.T) {
		f, clock, object := start()
		duel(f, clock, object, 10, same)
		assert.Zero(t, f.Wait(Subject{Version: "two"}, "image", "rival"))
	})
}
