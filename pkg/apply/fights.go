package apply

import (
	"time"

	utilcache "k8s.io/apimachinery/pkg/util/cache"
	"k8s.io/utils/clock"
	"sigs.k8s.io/structured-merge-diff/v6/fieldpath"

	"kingpost.io/kingpost/pkg/conditions"
)

const (
	reasonContested = "Contested"

	// A controller undoes the same thing each time, where a person or a script makes different edits. So the same
	// drift is repaired at once only a few times, and any drift a good many.
	freeRepeats = 3
	freeRepairs = 20
	// calm is how long a repair must last to end a run of different edits, and memory how long to end a run of the same.
	calm        = 3 * time.Second
	memory      = 30 * time.Second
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
	hash     string // A new render starts afresh.
	repaired time.Time
	owned    *fieldpath.Set // after that repair

	drift, rival     string
	repeats, repairs int
	wait             time.Duration
	due              time.Time // zero until drift is seen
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

// wait is called on seeing drift, with a string that tells one drift from another and words for who caused it, and
// returns how long to leave it.
func (f *fights) wait(t target, drift, rival string) time.Duration {
	current, recent := f.get(t)
	if !recent {
		return 0
	}
	if current.due.IsZero() {
		if drift != current.drift {
			current.drift, current.repeats = drift, 0
		}
		if f.clock.Since(current.repaired) > calm {
			current.repairs = 0
		}
		current.repeats++
		current.repairs++
		if current.repeats > freeRepeats || current.repairs > freeRepairs {
			current.wait = min(max(2*current.wait, firstWait), longestWait)
		} else {
			current.wait = 0
		}
		current.rival, current.due = rival, f.clock.Now().Add(current.wait)
		f.recent.Set(t.ref, current, current.wait+memory)
	}
	return max(0, current.due.Sub(f.clock.Now()))
}

func (f *fights) applied(t target, owned *fieldpath.Set) {
	current, _ := f.get(t)
	current.repaired, current.due, current.owned = f.clock.Now(), time.Time{}, nil
	if current.repeats > 0 {
		current.owned = owned // Most objects never drift, and these sets are not small.
	}
	f.recent.Set(t.ref, current, memory)
}

// lastOwned returns our fields as they were after the last repair of a fight, or nil.
func (f *fights) lastOwned(t target) *fieldpath.Set {
	current, _ := f.get(t)
	return current.owned
}

// aftermath keeps telling of a fight until a repair has lasted, and says when that will be. Status would otherwise
// show Ready for the instant between each repair and the rival's answer.
func (f *fights) aftermath(t target) (conditions.State, time.Duration) {
	current, _ := f.get(t)
	if left := calm - f.clock.Since(current.repaired); current.wait > 0 && left > 0 {
		return conditions.Reconciling(reasonContested, "%s", current.rival), left
	}
	return conditions.State{}, 0
}
