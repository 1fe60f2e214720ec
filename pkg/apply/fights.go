package apply

import (
	"time"

	utilcache "k8s.io/apimachinery/pkg/util/cache"
	"k8s.io/utils/clock"
)

const (
	// calm is how long a repair must last for the next one to count as the first.
	calm = 3 * time.Second
	// A controller undoes the same thing each time, where a person or a script makes different edits. So the same
	// drift is repaired at once only a few times, and any drift a good many.
	freeRepeats = 3
	freeRepairs = 20
	firstWait   = 250 * time.Millisecond
	longestWait = time.Minute
)

// fights slows down repairs that another controller keeps undoing. Each such repair succeeds, so the queue's own
// back-off never acts, and the two would write hundreds of times a second.
type fights struct {
	clock  clock.Clock
	recent *utilcache.Expiring // ref to fight
}

type fight struct {
	hash    string // A new render starts afresh.
	drift   string
	repeats int
	repairs int
	wait    time.Duration
	due     time.Time // zero until drift is seen
}

func newFights(c clock.Clock) *fights {
	return &fights{clock: c, recent: utilcache.NewExpiringWithClock(c)}
}

func (f *fights) get(t target) (fight, bool) {
	stored, _ := f.recent.Get(t.ref)
	if last, ok := stored.(fight); ok && last.hash == t.hash {
		return last, true
	}
	return fight{hash: t.hash}, false
}

// wait is called on seeing drift, with a string that tells one drift from another, and returns how long to leave it.
func (f *fights) wait(t target, drift string) time.Duration {
	current, recent := f.get(t)
	if !recent {
		return 0
	}
	if current.due.IsZero() {
		if drift != current.drift {
			current.drift, current.repeats = drift, 0
		}
		current.repeats++
		current.repairs++
		if current.repeats > freeRepeats || current.repairs > freeRepairs {
			current.wait = min(max(2*current.wait, firstWait), longestWait)
		} else {
			current.wait = 0
		}
		current.due = f.clock.Now().Add(current.wait)
		f.recent.Set(t.ref, current, current.wait+calm)
	}
	return max(0, current.due.Sub(f.clock.Now()))
}

func (f *fights) applied(t target) {
	current, _ := f.get(t)
	current.due = time.Time{}
	f.recent.Set(t.ref, current, calm)
}
