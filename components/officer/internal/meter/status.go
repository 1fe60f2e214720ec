package meter

import (
	"fmt"
	"slices"

	"kingpost.io/kingpost/components/officer/internal/attribution"
	"kingpost.io/kingpost/pkg/printable"
)

// Status is what the Meter knows about one target.
type Status struct {
	// Paths is the number of paths that have series. It is updated about once in a window.
	Paths int
	// RulesTooSlow means that requests were lost to slow rules within the window.
	RulesTooSlow bool
	// Ambiguity says that one of the object's router names also fits another object, or is "". It is meant for the
	// object's owner, so it names nothing in another namespace.
	Ambiguity string
	// FullAmbiguity is the same message for a reader who may see every namespace.
	FullAmbiguity string
}

// report is the part of a target's Status that changes with its requests. Each change causes a status write.
type report struct {
	// paths is the number of paths that Status gives, and pathsSlot is the slot in which it last changed.
	paths     int
	pathsSlot int64
	tooSlow   bool
	// ambiguous is a logged router name of the target that also fits another object.
	ambiguous      loggedName
	newlyAmbiguous bool
}

// updateReport reports whether the target's Status has changed. The number of paths changes at most once in a window,
// unless the old number is 0, or more than the rankings can now hold.
func (t *target) updateReport(now int64) (changed bool) {
	r := &t.report
	tooSlow := t.lost > 0 && now <= t.lostSlot+windowSlots
	changed = r.newlyAmbiguous || tooSlow != r.tooSlow
	r.newlyAmbiguous = false
	r.tooSlow = tooSlow

	changedRecently := now < r.pathsSlot+windowSlots
	if len(t.ranked) == r.paths || changedRecently && r.paths > 0 && r.paths <= len(scores)*t.top {
		return changed
	}
	r.paths = len(t.ranked)
	r.pathsSlot = now
	return true
}

// Status returns what the Meter knows about a target.
func (m *Meter) Status(ref attribution.Ref) (s Status) {
	m.mu.Lock()
	defer m.mu.Unlock()
	// Prefer a shared name that was computed from the objects to one that was seen in the log.
	name := loggedName{router: m.index.SharedName(ref)}
	if t := m.targets[ref]; t != nil {
		s.Paths = t.report.paths
		s.RulesTooSlow = t.report.tooSlow
		if name.router == "" {
			name = t.report.ambiguous
		}
	}
	owners := m.index.Owners(name.router, name.entryPoint)
	if !isAmbiguousFor(owners, ref) {
		return s
	}
	const effect = ", so a line that does not name its object counts for neither"
	other := owners[slices.IndexFunc(owners, func(o attribution.Ref) bool { return o != ref })]
	s.FullAmbiguity = printable.Text(fmt.Sprintf("the router name %s also fits %s", name.router, other)) + effect
	s.Ambiguity = s.FullAmbiguity
	if slices.ContainsFunc(owners, func(o attribution.Ref) bool { return o.Namespace != ref.Namespace }) {
		s.Ambiguity = "a router name of the target also fits a route in another namespace" + effect
	}
	return s
}
