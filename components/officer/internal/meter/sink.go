package meter

import (
	"fmt"
	"maps"
	"slices"
	"time"

	"kingpost.io/kingpost/components/officer/internal/accesslog"
	"kingpost.io/kingpost/components/officer/internal/lines"
	"kingpost.io/kingpost/components/officer/internal/paths"
)

// Outcome says what happened to a line. Every line that is not blank has exactly one outcome.
type Outcome uint8

// These are the outcomes of a line.
const (
	// Counted is a request for a measured target.
	Counted Outcome = iota
	// Ignored is a request that the target's rules leave out.
	Ignored
	// Unmeasured is a request for a routing object that is not measured.
	Unmeasured
	// Unattributed is a request that matched no router, or whose router belongs to no known object.
	Unattributed
	// Ambiguous is a request whose router name fits several objects.
	Ambiguous
	// Incomplete is an access log line that lacks a needed field.
	Incomplete
	// Malformed is a line that is broken or binary.
	Malformed
	// TooLong is a line that is longer than accesslog.MaxLine.
	TooLong
	// Other is one of Traefik's own messages.
	Other
	outcomeCount
)

var outcomeNames = [...]string{
	Counted:      "counted",
	Ignored:      "ignored",
	Unmeasured:   "unmeasured",
	Unattributed: "unattributed",
	Ambiguous:    "ambiguous",
	Incomplete:   "incomplete",
	Malformed:    "malformed",
	TooLong:      "too_long",
	Other:        "other",
}

// String returns the value of the outcome label.
func (o Outcome) String() string { return outcomeNames[o] }

// minMissingStreak is how many lines in a row must lack a field before that is blamed on Traefik's configuration, and
// not on an unusual request.
const minMissingStreak = 3

// sourceStats counts the lines of one log source.
type sourceStats struct {
	lines      [outcomeCount]uint64
	gaps, lost uint64
	sinks      map[*lineSink]bool
	// missingField is the field that Problems reports as missing from the source's lines, or "".
	missingField string
	// lastMissingField is the field that the source's last incomplete line lacked.
	lastMissingField string
}

// lineSink is the lines.Sink that counts the lines of one file or container.
type lineSink struct {
	meter  *Meter
	source *sourceStats
	parser accesslog.Parser
	labels paths.Labeller
	// key is the buffer for Meter.resolve.
	key []byte

	// missingField is the field that the last incomplete line lacked, and missingStreak counts such lines in a row.
	missingField  string
	missingStreak int
	// requestCount is the highest RequestCount that Traefik has logged so far.
	requestCount int64
	afterGap     bool
}

// Open returns the sink for one stream of the named source. The sink is not safe for concurrent use.
func (m *Meter) Open(name string) lines.Sink {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.sources[name] == nil {
		m.sources[name] = &sourceStats{sinks: map[*lineSink]bool{}}
	}
	s := &lineSink{meter: m, source: m.sources[name]}
	s.source.sinks[s] = true
	return s
}

func (s *lineSink) Close() {
	s.meter.mu.Lock()
	defer s.meter.mu.Unlock()
	delete(s.source.sinks, s)
}

func (s *lineSink) TooLong() {
	s.meter.mu.Lock()
	defer s.meter.mu.Unlock()
	s.source.lines[TooLong]++
}

func (s *lineSink) Gap() {
	s.meter.mu.Lock()
	defer s.meter.mu.Unlock()
	s.source.gaps++
	s.afterGap = s.requestCount > 0
}

// outcomeOf gives the outcome for each kind of line other than a request.
var outcomeOf = [...]Outcome{
	accesslog.Incomplete: Incomplete,
	accesslog.Malformed:  Malformed,
	accesslog.TooLong:    TooLong,
	accesslog.Other:      Other,
}

func (s *lineSink) Line(line []byte) {
	kind := s.parser.Parse(line)
	if kind == accesslog.NoLine {
		return
	}
	s.meter.mu.Lock()
	outcome := outcomeOf[kind]
	switch kind {
	case accesslog.Request:
		outcome = s.count(&s.parser.Entry)
	case accesslog.Incomplete:
		s.missingField = s.parser.MissingField
		s.missingStreak++
		s.source.lastMissingField = s.parser.MissingField
	}
	s.source.lines[outcome]++
	s.meter.mu.Unlock()
}

// count adds a request to its target and its path. The caller holds the meter's lock.
func (s *lineSink) count(e *accesslog.Entry) Outcome {
	m := s.meter
	s.trackRequestCount(e.RequestCount)
	r := m.resolve(e, &s.key)
	// A request that matched no router does not show whether Traefik logs RouterName, so it does not end a streak.
	if len(e.Router) > 0 || r.outcome != Unattributed {
		s.missingStreak = 0
	}
	if r.target == nil {
		return r.outcome
	}
	draft, counts := s.labels.Draft(r.target.rules, e.Path)
	if !counts {
		return Ignored
	}
	if m.budget.used > m.budget.limit {
		m.makeRoom()
	}
	p := r.target.paths[string(draft)]
	if p == nil {
		p = m.pathOf(r.target, s.labels.Finish())
	}
	m.addRequest(r.target, p, request{kind: kindOf(e.Method, e.Status), duration: e.Duration})
	if e.Overhead >= 0 {
		m.overhead.lines++
		m.overhead.sum += float64(e.Overhead) / float64(time.Millisecond)
	}
	return Counted
}

// trackRequestCount follows Traefik's RequestCount, and uses it to estimate how many lines were lost in a gap. The
// result is only an estimate, because lines are not logged strictly in the order of their counts.
func (s *lineSink) trackRequestCount(count int64) {
	switch {
	case count > s.requestCount:
		if s.afterGap {
			s.source.lost += uint64(count - s.requestCount - 1)
		}
		s.requestCount = count
		s.afterGap = false
	case count == 1: // Traefik has restarted.
		s.requestCount = count
		s.afterGap = false
	}
}

// updateMissingFields sets the missingField of each source, and reports whether any of them changed.
func (m *Meter) updateMissingFields() (changed bool) {
	for _, s := range m.sources {
		missing := ""
		for f := range s.sinks {
			if f.missingStreak >= minMissingStreak {
				// Taking the maximum picks the same field whatever the order of the map.
				missing = max(missing, f.missingField)
			}
		}
		if missing != s.missingField {
			s.missingField = missing
			changed = true
		}
	}
	return changed
}

// Problems says which sources' lines lack a needed field.
func (m *Meter) Problems() (problems []string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	for _, name := range slices.Sorted(maps.Keys(m.sources)) {
		if missing := m.sources[name].missingField; missing != "" {
			problems = append(problems, fmt.Sprintf(
				"source %s: its lines lack %s; see Traefik's accessLog.fields and accessLog.format", name, missing))
		}
	}
	return problems
}
