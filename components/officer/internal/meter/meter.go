// Package meter turns log lines into counts, a ranking of paths, and Prometheus metrics.
//
// Each stream of lines goes through a lineSink, which parses a line, resolves its target, and adds the request to the
// target and to its path. Tick ranks the paths. WriteMetrics and Summary read the result.
package meter

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"time"

	"kingpost.io/kingpost/components/officer/internal/attribution"
	"kingpost.io/kingpost/components/officer/internal/paths"
	"kingpost.io/kingpost/components/officer/internal/printable"
)

const (
	// DefaultWindow applies where the Platform sets none.
	DefaultWindow = 5 * time.Minute
	// DefaultTop applies where collectNTop is unset.
	DefaultTop = 20
	// TickInterval is how often Tick should be called.
	TickInterval = time.Second
)

// Meter counts the requests of the objects that are measured. It is safe for concurrent use.
type Meter struct {
	window  time.Duration
	changed func(...attribution.Ref)

	mu      sync.Mutex
	index   *attribution.Index
	targets map[attribution.Ref]*target
	// resolved caches the result of resolve. It is cleared whenever an object or a target changes.
	resolved map[string]resolution
	sources  map[string]*sourceStats
	budget   budget
	// overhead sums up the milliseconds that Traefik itself took, over the lines that have them.
	overhead struct {
		lines uint64
		sum   float64
	}
	started time.Time
	// slot is the number of the current time slot, counted from started. A window has windowSlots slots.
	slot int64
}

// New returns a Meter whose ranking covers the given window. With a window of 0, the ranking covers all lines.
//
// The Meter calls changed, with no lock held, for the objects whose Status may have changed. It calls changed with no
// objects when the result of Problems may have changed.
func New(window time.Duration, changed func(...attribution.Ref)) *Meter {
	return &Meter{
		window:   window,
		changed:  changed,
		index:    attribution.NewIndex(),
		targets:  map[attribution.Ref]*target{},
		resolved: map[string]resolution{},
		sources:  map[string]*sourceStats{},
		budget:   budget{limit: cellBudget},
	}
}

// SetObject records a routing object, or removes it if o is nil.
func (m *Meter) SetObject(ref attribution.Ref, o *attribution.Object) {
	m.mu.Lock()
	affected := append(m.index.Set(ref, o, time.Now()), ref)
	if t := m.targets[ref]; t != nil && o != nil {
		t.app = o.App
	}
	clear(m.resolved)
	m.mu.Unlock()
	m.changed(affected...)
}

// Objects lists the routing objects.
func (m *Meter) Objects() []attribution.Ref {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.index.All()
}

// Measure starts to count an object's requests, or changes its rules and the number of ranked paths. The counters keep
// their values, but different rules restart the ranking.
func (m *Meter) Measure(ref attribution.Ref, rules *paths.Rules, top int) {
	m.mu.Lock()
	defer m.mu.Unlock()
	t := m.targets[ref]
	if t == nil {
		t = &target{ref: ref, app: ref.Name, rules: rules, paths: map[string]*path{}}
		if o := m.index.Get(ref); o != nil {
			t.app = o.App
		}
		m.targets[ref] = t
		clear(m.resolved)
	}
	if !rules.Equal(t.rules) {
		for _, p := range t.paths {
			clear(p.slots)
		}
	}
	t.rules, t.top = rules, top
	t.rank(m.slot)
}

// Stop ends the counting for an object, and drops its series.
func (m *Meter) Stop(ref attribution.Ref) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if t := m.targets[ref]; t != nil {
		m.budget.used -= t.cells
		delete(m.targets, ref)
		clear(m.resolved)
	}
}

// Run calls Tick at each interval until ctx ends.
func (m *Meter) Run(ctx context.Context, interval time.Duration) {
	ticks := time.Tick(interval)
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticks:
			m.Tick(time.Now())
		}
	}
}

// Tick moves the window and ranks the paths again. Because this happens here, a scrape never changes the Meter.
func (m *Meter) Tick(now time.Time) {
	m.mu.Lock()
	if m.started.IsZero() {
		m.started = now
	}
	last := m.slot
	if m.window > 0 {
		m.slot = int64(now.Sub(m.started) / (m.window / windowSlots))
	}
	if m.slot != last && m.index.Expire(now) {
		clear(m.resolved)
	}
	var changed []attribution.Ref
	for ref, t := range m.targets {
		if t.dirty || m.slot != last {
			t.rank(m.slot)
		}
		if t.updateReportedPaths(m.slot) || t.newlyAmbiguous {
			changed = append(changed, ref)
			t.newlyAmbiguous = false
		}
	}
	problemChanged := m.updateMissingFields()
	m.mu.Unlock()
	if len(changed) > 0 {
		m.changed(changed...)
	}
	if problemChanged {
		m.changed()
	}
}

// Status is what the Meter knows about one routing object.
type Status struct {
	Exists bool
	// Paths is the number of paths that have series. It is updated about once in a window.
	Paths int
	// Ambiguity says that one of the object's router names also fits another object, or is "". It is meant for the
	// object's owner, so it names nothing in another namespace.
	Ambiguity string
	// FullAmbiguity is the same message for a reader who may see every namespace.
	FullAmbiguity string
}

// Status returns what the Meter knows about a routing object.
func (m *Meter) Status(ref attribution.Ref) Status {
	m.mu.Lock()
	defer m.mu.Unlock()
	s := Status{Exists: m.index.Get(ref) != nil}
	// Prefer a shared name that was computed from the objects to one that was seen in the log.
	name := loggedName{router: m.index.SharedName(ref)}
	if t := m.targets[ref]; t != nil {
		s.Paths = t.reportedPaths
		if name.router == "" {
			name = t.ambiguous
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
