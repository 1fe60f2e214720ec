package meter

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
	"time"

	"kingpost.io/kingpost/components/officer/internal/accesslog"
	"kingpost.io/kingpost/components/officer/internal/attribution"
	"kingpost.io/kingpost/components/officer/internal/lines"
	"kingpost.io/kingpost/components/officer/internal/paths"
)

// Outcome is what became of a line. Every line but a blank one has exactly one.
type Outcome uint8

// The outcomes.
const (
	Counted Outcome = iota
	Ignored
	Unmeasured
	Unattributed
	Ambiguous
	Incomplete
	Malformed
	TooLong
	Other
	outcomes
)

func (o Outcome) String() string {
	return [...]string{"counted", "ignored", "unmeasured", "unattributed", "ambiguous", "incomplete", "malformed", "too_long", "other"}[o]
}

// lackingStreak is how many lines have to lack a field before that is taken for a setting, not an odd request.
const lackingStreak = 3

// source is the account of one place that lines come from.
type source struct {
	lines      [outcomes]uint64
	gaps, lost uint64
	feeds      map[*feed]bool
	// lacks is the field that its lines are reported to lack, and lastLack the last that any did.
	lacks, lastLack string
}

// feed takes the lines of one file or pod.
type feed struct {
	meter  *Meter
	source *source
	parser accesslog.Parser
	labels paths.Labeller
	key    []byte

	lacks  string
	streak int
	// serial is the highest of Traefik's request counts so far.
	serial   int64
	afterGap bool
}

// Open returns the sink for one stream of a source. It is for one goroutine.
func (m *Meter) Open(name string) lines.Sink {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.sources[name] == nil {
		m.sources[name] = &source{feeds: map[*feed]bool{}}
	}
	f := &feed{meter: m, source: m.sources[name]}
	f.source.feeds[f] = true
	return f
}

func (f *feed) Close() {
	f.meter.mu.Lock()
	defer f.meter.mu.Unlock()
	delete(f.source.feeds, f)
}

func (f *feed) TooLong() {
	f.meter.mu.Lock()
	defer f.meter.mu.Unlock()
	f.source.lines[TooLong]++
}

func (f *feed) Gap() {
	f.meter.mu.Lock()
	defer f.meter.mu.Unlock()
	f.source.gaps++
	f.afterGap = f.serial > 0
}

var outcomeOf = [...]Outcome{accesslog.Incomplete: Incomplete, accesslog.Malformed: Malformed, accesslog.TooLong: TooLong, accesslog.Other: Other}

func (f *feed) Line(line []byte) {
	kind := f.parser.Parse(line)
	if kind == accesslog.Nothing {
		return
	}
	f.meter.mu.Lock()
	outcome := outcomeOf[kind]
	switch kind {
	case accesslog.Request:
		outcome = f.count(&f.parser.Entry)
	case accesslog.Incomplete:
		f.lacks, f.streak, f.source.lastLack = f.parser.Lacks, f.streak+1, f.parser.Lacks
	}
	f.source.lines[outcome]++
	f.meter.mu.Unlock()
}

func (f *feed) count(e *accesslog.Entry) Outcome {
	m := f.meter
	f.follow(e.Serial)
	r := m.resolve(e, &f.key)
	if len(e.Router) > 0 || r.outcome != Unattributed { // A request that matched nothing shows nothing about RouterName.
		f.streak = 0
	}
	if r.target == nil {
		return r.outcome
	}
	draft, counts := f.labels.Draft(r.target.rules, e.Path)
	if !counts {
		return Ignored
	}
	if m.budget.used > m.budget.limit {
		m.makeRoom()
	}
	p := r.target.paths[string(draft)]
	if p == nil {
		p = m.pathOf(r.target, f.labels.Finish())
	}
	m.add(r.target, p, request{kindOf(e.Method, e.Status), e.Duration})
	if e.Overhead >= 0 {
		m.overhead.lines++
		m.overhead.sum += float64(e.Overhead) / float64(time.Millisecond)
	}
	return Counted
}

// follow estimates how many lines a gap held, from Traefik's count of requests. Lines are not quite in its order.
func (f *feed) follow(serial int64) {
	switch {
	case serial > f.serial:
		if f.afterGap {
			f.source.lost += uint64(serial - f.serial - 1)
		}
		f.serial, f.afterGap = serial, false
	case serial == 1: // Traefik has restarted.
		f.serial, f.afterGap = serial, false
	}
}

// namedIn returns the object that a line names itself, if any. In a chain of routers that would be the first.
func namedIn(e *accesslog.Entry) (kind string, name accesslog.Name) {
	switch {
	case len(e.Ingress.Name) > 0 && len(e.Ingress.Namespace) > 0:
		kind, name = attribution.Ingress, e.Ingress
	case len(e.IngressRoute.Name) > 0 && len(e.IngressRoute.Namespace) > 0:
		kind, name = attribution.IngressRoute, e.IngressRoute
	}
	if kind != "" && bytes.IndexByte(e.Router, ' ') >= 0 {
		return "", name
	}
	return kind, name
}

// noteProblem reports whether some source has come to lack another field.
func (m *Meter) noteProblem() (changed bool) {
	for _, s := range m.sources {
		lacks := ""
		for f := range s.feeds {
			if f.streak >= lackingStreak {
				lacks = max(lacks, f.lacks) // Not by the map's order.
			}
		}
		changed, s.lacks = changed || lacks != s.lacks, lacks
	}
	return changed
}

// Problems says which sources' lines lack a needed field.
func (m *Meter) Problems() (problems []string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	for _, name := range slices.Sorted(maps.Keys(m.sources)) {
		if lacks := m.sources[name].lacks; lacks != "" {
			problems = append(problems, fmt.Sprintf("source %s: its lines lack %s; see Traefik's accessLog.fields and accessLog.format", name, lacks))
		}
	}
	return problems
}
