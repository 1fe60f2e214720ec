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

// Outcome says what happened to a line. Every line that is not blank has exactly one outcome, or is lost.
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
	// waiting is the number of lines that wait for slow rules, and have no outcome yet.
	waiting int
	sinks   map[*lineSink]bool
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
	// key is the buffer for Meter.resolve.
	key []byte

	// missingField is the field that the last incomplete line lacked, and missingStreak counts such lines in a row.
	missingField  string
	missingStreak int
}

// Open returns the sink for one stream of the named source. Its lock is that of the whole Meter.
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

func (s *lineSink) Lock()             { s.meter.mu.Lock() }
func (s *lineSink) Unlock()           { s.meter.mu.Unlock() }
func (s *lineSink) TooLong()          { s.source.lines[TooLong]++ }
func (s *lineSink) Gap()              { s.source.gaps++ }
func (s *lineSink) Lost(lines uint64) { s.source.lost += lines }

// outcomeOf gives the outcome for each kind of line that is not about a request.
var outcomeOf = [...]Outcome{
	accesslog.Malformed: Malformed,
	accesslog.TooLong:   TooLong,
	accesslog.Other:     Other,
}

func (s *lineSink) Line(line []byte) lines.Request {
	switch kind := s.parser.Parse(line); kind {
	case accesslog.Request:
		s.count()
	case accesslog.Incomplete:
		s.source.lines[Incomplete]++
		s.missingField = s.parser.MissingField
		s.missingStreak++
		s.source.lastMissingField = s.parser.MissingField
	case accesslog.NoLine:
		return lines.Request{}
	default:
		s.source.lines[outcomeOf[kind]]++
		return lines.Request{}
	}
	return requestIn(&s.parser)
}

func (s *lineSink) Peek(line []byte) lines.Request {
	var parser accesslog.Parser // The sink's own may be holding the start of a split line.
	if parser.Parse(line) != accesslog.Request {
		return lines.Request{}
	}
	return requestIn(&parser)
}

func requestIn(p *accesslog.Parser) lines.Request {
	return lines.Request{Found: true, Count: p.RequestCount, Duration: p.Duration}
}

// count counts the request that the parser holds.
func (s *lineSink) count() {
	m, e := s.meter, &s.parser.Entry
	resolved := m.resolve(e, &s.key)
	// A request that matched no router does not show whether Traefik logs RouterName, so it does not end a streak.
	if len(e.Router) > 0 || resolved.outcome != Unattributed {
		s.missingStreak = 0
	}
	t := resolved.target
	if t == nil {
		s.source.lines[resolved.outcome]++
		return
	}
	var ruleTime *paths.Budget
	if m.options.Shared {
		ruleTime = &t.tenant.ruleTime
		ruleTime.Earn(ruleTimePerRequest + ruleTimePerByte*time.Duration(min(len(e.Path), paths.MaxMatched)))
	}
	r := request{kind: kindOf(e.Method, e.Status), duration: e.Duration, overhead: e.Overhead}
	switch draft, verdict := m.labels.Draft(t.rules, e.Path, ruleTime); verdict {
	case paths.LeftOut:
		s.source.lines[Ignored]++
	case paths.OverBudget:
		m.postpone(waitingRequest{request: r, path: e.Path, target: t, source: s.source})
	case paths.Kept:
		m.addRequest(t, r, draft, &m.labels)
		s.source.lines[Counted]++
		if m.options.Counted != nil {
			m.options.Counted(t.ref, &s.parser)
		}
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
