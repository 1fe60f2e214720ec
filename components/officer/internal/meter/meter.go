// Package meter turns log lines into counts, a ranking of paths, and Prometheus metrics.
package meter

import (
	"fmt"
	"slices"
	"sync"
	"time"

	"kingpost.io/kingpost/components/officer/internal/accesslog"
	"kingpost.io/kingpost/components/officer/internal/attribution"
	"kingpost.io/kingpost/components/officer/internal/paths"
	"kingpost.io/kingpost/components/officer/internal/printable"
)

const (
	// DefaultWindow applies where the Platform sets none.
	DefaultWindow = 5 * time.Minute
	// DefaultTop applies where collectNTop is unset.
	DefaultTop = 20
	// maxResolved and maxResolvedKey bound the memory of what is remembered about router names.
	maxResolved    = 16 << 10
	maxResolvedKey = 512
)

// Meter counts the requests of the objects that are measured. It is safe for concurrent use.
type Meter struct {
	window  time.Duration
	changed func(...attribution.Ref)

	mu       sync.Mutex
	index    *attribution.Index
	targets  map[attribution.Ref]*target
	resolved map[string]resolution
	sources  map[string]*source
	budget   budget
	overhead struct {
		lines uint64
		sum   float64
	}
	started time.Time
	// slot counts the parts of a window that have passed.
	slot int64
}

// resolution is what becomes of the lines with one router name.
type resolution struct {
	target  *target
	outcome Outcome
}

// New returns a Meter whose ranking covers window, or with 0 all that it is given. It calls changed, with no lock
// held, for the objects whose Status may have changed, and with none when Problem may have.
func New(window time.Duration, changed func(...attribution.Ref)) *Meter {
	return &Meter{
		window: window, changed: changed, budget: budget{limit: cellBudget},
		index: attribution.NewIndex(), targets: map[attribution.Ref]*target{}, resolved: map[string]resolution{}, sources: map[string]*source{},
	}
}

// SetObject records a routing object, or with nil that it has gone.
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

// Measure starts to count an object's requests, or changes how. Its counters go on, but with other rules its ranking
// starts anew.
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

// Tick moves the window and ranks the paths anew. Doing that here is what lets a scrape change nothing.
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
		if t.report(m.slot) || t.newlyAmbiguous {
			changed, t.newlyAmbiguous = append(changed, ref), false
		}
	}
	problemChanged := m.noteProblem()
	m.mu.Unlock()
	if len(changed) > 0 {
		m.changed(changed...)
	}
	if problemChanged {
		m.changed()
	}
}

// Status is what is known of one object.
type Status struct {
	Exists bool
	// Paths is how many have series. It follows the ranking slowly.
	Paths int
	// Clash says that one of its router names is another object's too, or is "". It is for the object's owner, and so
	// names nothing of another namespace.
	Clash string
	// FullClash says the same to one who may see every namespace.
	FullClash string
}

// Status returns what is known of an object.
func (m *Meter) Status(ref attribution.Ref) Status {
	m.mu.Lock()
	defer m.mu.Unlock()
	s, router, entryPoint := Status{Exists: m.index.Get(ref) != nil}, m.index.Clash(ref), ""
	if t := m.targets[ref]; t != nil {
		if s.Paths = t.reported; router == "" {
			router, entryPoint = t.ambiguous.router, t.ambiguous.entryPoint
		}
	}
	owners := m.index.Owners(router, entryPoint)
	if len(owners) < 2 || !slices.Contains(owners, ref) {
		return s
	}
	const effect = ", so a line that does not name its object counts for neither"
	other := owners[slices.IndexFunc(owners, func(o attribution.Ref) bool { return o != ref })]
	s.FullClash = printable.Text(fmt.Sprintf("the router name %s also fits %s", router, other)) + effect
	s.Clash = s.FullClash
	if slices.ContainsFunc(owners, func(o attribution.Ref) bool { return o.Namespace != ref.Namespace }) {
		s.Clash = "a router name of the target also fits a route in another namespace" + effect
	}
	return s
}

// resolve finds a request's target. key is memory to work in.
func (m *Meter) resolve(e *accesslog.Entry, key *[]byte) resolution {
	kind, named := namedIn(e)
	name := e.Router
	if kind != "" {
		*key = append(append(append(append(append((*key)[:0], 0), kind...), named.Namespace...), 0), named.Name...)
		name = *key
	} else if len(e.EntryPoint) > 0 {
		*key = append(append(append((*key)[:0], e.Router...), 0), e.EntryPoint...)
		name = *key
	}
	r, ok := m.resolved[string(name)]
	if ok {
		return r
	}
	if kind != "" {
		r = m.among([]attribution.Ref{{Kind: kind, Namespace: string(named.Namespace), Name: string(named.Name)}}, "", "")
	} else {
		router, entryPoint := attribution.LastInChain(string(e.Router)), string(e.EntryPoint)
		r = m.among(m.index.Owners(router, entryPoint), router, entryPoint)
	}
	if len(m.resolved) >= maxResolved {
		clear(m.resolved)
	}
	if len(name) <= maxResolvedKey {
		m.resolved[string(name)] = r
	}
	return r
}

func (m *Meter) among(owners []attribution.Ref, router, entryPoint string) resolution {
	switch {
	case len(owners) == 0:
		return resolution{nil, Unattributed}
	case len(owners) == 1 && m.targets[owners[0]] == nil:
		return resolution{nil, Unmeasured}
	case len(owners) == 1:
		return resolution{m.targets[owners[0]], Counted}
	}
	for _, ref := range owners {
		// Keeping the first name that is still ambiguous keeps the status steady.
		t := m.targets[ref]
		if t == nil {
			continue
		}
		if last := m.index.Owners(t.ambiguous.router, t.ambiguous.entryPoint); len(last) < 2 || !slices.Contains(last, ref) {
			t.ambiguous.router, t.ambiguous.entryPoint, t.newlyAmbiguous = router, entryPoint, true
		}
	}
	return resolution{nil, Ambiguous}
}
