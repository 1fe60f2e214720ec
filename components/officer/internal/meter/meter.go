// Package meter turns log lines into counts, rankings of paths, and Prometheus metrics.
//
// Each stream of lines goes through a lineSink, which parses a line, resolves its target, and adds the request to the
// target, to its path and to its objectives. Tick ranks the paths. WriteMetrics and Summary read the result.
package meter

import (
	"context"
	"sync"
	"time"

	"kingpost.io/kingpost/components/officer/internal/accesslog"
	"kingpost.io/kingpost/components/officer/internal/attribution"
	"kingpost.io/kingpost/components/officer/internal/paths"
)

const (
	// DefaultWindow applies where the Platform sets none.
	DefaultWindow = 5 * time.Minute
	// DefaultTop applies where collectNTop is unset.
	DefaultTop = 20
	// TickInterval is how often Tick should be called.
	TickInterval = time.Second
)

// Options configure a Meter. Each of the functions may be nil.
type Options struct {
	// Window is the time that the rankings cover. With 0, they cover all lines.
	Window time.Duration
	// Shared means that the namespaces belong to different tenants. Each namespace's rules then have a budget of time,
	// and the memory for paths has a limit that even ranked paths cannot exceed.
	Shared bool
	// Changed is called, with no lock held, for the targets whose Status may have changed. It is called with no targets
	// when the result of Problems may have changed.
	Changed func(...attribution.Ref)
	// Discover is asked about a Router or an object that a line names, and that is not measured. If it returns a number
	// above 0, the Meter measures that target with the default rules, and ranks that many paths. It must not call the
	// Meter.
	Discover func(attribution.Ref) (top int)
	// Counted is called for each request that is counted as its line arrives. It must not call the Meter.
	Counted func(attribution.Ref, *accesslog.Parser)
}

// Meter counts the requests of the targets that are measured. It is safe for concurrent use.
type Meter struct {
	options Options

	mu      sync.Mutex
	index   *attribution.Index
	targets map[attribution.Ref]*target
	// tenants is keyed by namespace.
	tenants map[string]*tenant
	// resolved caches the result of resolve. It is cleared whenever an object or a target changes.
	resolved map[string]resolution
	// labels serves the lines as they arrive.
	labels  paths.Labeller
	sources map[string]*sourceStats
	refused map[Refusal]uint64
	budget  budget
	backlog backlog
	// overhead sums up the time that Traefik itself took, over the lines that have it.
	overhead struct {
		lines       uint64
		nanoseconds float64
	}
	started time.Time
	// slot is the number of the current time slot, counted from started. A window has windowSlots slots.
	slot int64
}

// New returns a Meter that measures nothing yet.
func New(options Options) *Meter {
	if options.Changed == nil {
		options.Changed = func(...attribution.Ref) {}
	}
	return &Meter{
		options:  options,
		index:    attribution.NewIndex(),
		targets:  map[attribution.Ref]*target{},
		tenants:  map[string]*tenant{},
		resolved: map[string]resolution{},
		sources:  map[string]*sourceStats{},
		refused:  map[Refusal]uint64{},
		budget:   budget{limit: cellBudget},
		backlog:  backlog{arrived: make(chan struct{}, 1)},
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
	m.options.Changed(affected...)
}

// Object returns a routing object, or nil.
func (m *Meter) Object(ref attribution.Ref) *attribution.Object {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.index.Get(ref)
}

// Objects lists the routing objects.
func (m *Meter) Objects() []attribution.Ref {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.index.All()
}

// ObjectsIn lists the routing objects of a namespace, in no particular order.
func (m *Meter) ObjectsIn(namespace string) []*attribution.Object {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.index.InNamespace(namespace)
}

// Measure starts to count a target's requests, or changes its rules and the length of its rankings. The counters keep
// their values, but rules that give other labels restart the rankings.
func (m *Meter) Measure(ref attribution.Ref, rules *paths.Rules, top int) {
	m.mu.Lock()
	defer m.mu.Unlock()
	t := m.targets[ref]
	if t == nil {
		t = m.addTarget(ref, top)
		clear(m.resolved)
	}
	if !rules.SameLabels(t.rules) {
		for _, p := range t.paths {
			p.clearWindow()
		}
	}
	t.setRules(rules)
	t.top = top
	t.rank(m.slot)
}

// defaultRules keep every request, and apply only the built-in replacements.
var defaultRules = &paths.Rules{}

// addTarget starts to measure a target with the default rules. The caller holds the lock.
func (m *Meter) addTarget(ref attribution.Ref, top int) *target {
	if m.tenants[ref.Namespace] == nil {
		m.tenants[ref.Namespace] = &tenant{targets: map[attribution.Ref]*target{}}
	}
	t := &target{
		ref:    ref,
		tenant: m.tenants[ref.Namespace],
		app:    ref.Name,
		rules:  defaultRules,
		top:    top,
		paths:  map[string]*path{},
	}
	if o := m.index.Get(ref); o != nil {
		t.app = o.App
	}
	m.targets[ref] = t
	t.tenant.targets[ref] = t
	return t
}

// Stop ends the counting for a target, and drops its series.
func (m *Meter) Stop(ref attribution.Ref) {
	m.mu.Lock()
	defer m.mu.Unlock()
	t := m.targets[ref]
	if t == nil {
		return
	}
	m.addCells(t, -t.cells)
	delete(m.targets, ref)
	delete(t.tenant.targets, ref)
	if len(t.tenant.targets) == 0 {
		delete(m.tenants, ref.Namespace)
	}
	clear(m.resolved)
}

// Run calls Tick at each interval, and works off the requests that wait for slow rules, until ctx ends.
func (m *Meter) Run(ctx context.Context, interval time.Duration) {
	var working sync.WaitGroup
	defer working.Wait()
	working.Go(func() { m.workOffBacklog(ctx) })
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
	if window := m.options.Window; window > 0 {
		m.slot = int64(now.Sub(m.started) / (window / windowSlots))
	}
	if m.slot != last && m.index.Expire(now) {
		clear(m.resolved)
	}
	for _, t := range m.tenants {
		t.ruleTime.Earn(ruleTimePerTick)
	}
	var changed []attribution.Ref
	for ref, t := range m.targets {
		if t.dirty || m.slot != last {
			t.rank(m.slot)
		}
		if t.updateReport(m.slot) {
			changed = append(changed, ref)
		}
	}
	problemChanged := m.updateMissingFields()
	m.mu.Unlock()
	if len(changed) > 0 {
		m.options.Changed(changed...)
	}
	if problemChanged {
		m.options.Changed()
	}
}
