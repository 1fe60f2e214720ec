// Package conflict slows down repairs that another controller keeps undoing. Each such repair succeeds, so a queue's own
// back-off never acts, and the two would write hundreds of times a second.
package conflict

import (
	"time"

	utilcache "k8s.io/apimachinery/pkg/util/cache"
	"k8s.io/utils/clock"
	"sigs.k8s.io/structured-merge-diff/v6/fieldpath"

	"kingpost.io/kingpost/pkg/conditions"
)

const (
	// Reason is that of a state that tells of a fight.
	Reason = "Contested"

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

// Subject is an object, and a version of what we want it to be. A new version starts afresh.
type Subject struct{ Name, Version string }

// Tracker remembers recent repairs.
type Tracker struct {
	clock  clock.Clock
	recent *utilcache.Expiring // name to fight
}

type fight struct {
	version  string
	repaired time.Time
	owned    *fieldpath.Set // after that repair

	drift, rival     string
	repeats, repairs int
	wait             time.Duration
	due              time.Time // zero until drift is seen
}

// NewTracker returns a Tracker that knows of no repair.
func NewTracker(c clock.Clock) *Tracker {
	return &Tracker{clock: c, recent: utilcache.NewExpiringWithClock(c)}
}

func (f *Tracker) get(s Subject) (fight, bool) {
	stored, _ := f.recent.Get(s.Name)
	if last, ok := stored.(fight); ok && last.version == s.Version {
		return last, true
	}
	return fight{version: s.Version}, false
}

// Wait is called on seeing drift, with a string that tells one drift from another and words for who caused it, and
// returns how long to leave it.
func (f *Tracker) Wait(s Subject, drift, rival string) time.Duration {
	current, recent := f.get(s)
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
		f.recent.Set(s.Name, current, current.wait+memory)
	}
	return max(0, current.due.Sub(f.clock.Now()))
}

// Applied is called after each write, with the fields that are then ours, if those are known.
func (f *Tracker) Applied(s Subject, owned *fieldpath.Set) {
	current, _ := f.get(s)
	current.repaired, current.due, current.owned = f.clock.Now(), time.Time{}, nil
	if current.repeats > 0 {
		current.owned = owned // Most objects never drift, and these sets are not small.
	}
	f.recent.Set(s.Name, current, memory)
}

// LastOwned returns our fields as they were after the last repair of a fight, or nil.
func (f *Tracker) LastOwned(s Subject) *fieldpath.Set {
	current, _ := f.get(s)
	return current.owned
}

// Standing tells of a fight while a repair waits and until one has lasted, and says when to look again. Status would
// otherwise show Ready for the instant between each repair and the rival's answer.
func (f *Tracker) Standing(s Subject) (conditions.State, time.Duration) {
	current, _ := f.get(s)
	left := calm - f.clock.Since(current.repaired)
	if wait := current.due.Sub(f.clock.Now()); !current.due.IsZero() && wait > 0 {
		left = wait
	}
	if current.wait > 0 && left > 0 {
		return conditions.Reconciling(Reason, "%s", current.rival), left
	}
	return conditions.State{}, 0
}
