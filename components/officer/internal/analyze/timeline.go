package analyze

import (
	"kingpost.io/kingpost/components/officer/internal/accesslog"
	"kingpost.io/kingpost/components/officer/internal/attribution"
	"kingpost.io/kingpost/components/officer/internal/latency"
	"kingpost.io/kingpost/components/officer/internal/paths"
)

const (
	// maxSteps limits the steps of time between the first and the last request.
	maxSteps = 240
	// maxTimelines limits the targets that have a timeline of their own. The first ones in the logs get them.
	maxTimelines = 200

	minute = 60
	hour   = 60 * minute
	day    = 24 * hour
)

// stepLengths are the lengths that a step can have, in seconds. Each is a multiple of the one before, so that steps can
// be joined when the logs turn out to cover more time. After the last one, the length doubles.
var stepLengths = []int64{1, 5, 10, 30, minute, 2 * minute, 10 * minute, 30 * minute, hour, 3 * hour, 6 * hour, day}

// step sums up the requests in one step of time.
type step struct {
	requests, clientErrors, serverErrors uint64
	latencies                            latency.Histogram
}

// timeline is keyed by the start of the step, in seconds since 1970. It has no entry for a step without requests.
type timeline map[int64]*step

func (t timeline) at(start int64) *step {
	s := t[start]
	if s == nil {
		s = &step{}
		t[start] = s
	}
	return s
}

// timelines sums up requests over time, in any order and within bounded memory.
type timelines struct {
	all      timeline
	byTarget map[attribution.Ref]timeline
	// stepLength is in seconds. first and last are the times of the earliest and the latest request.
	stepLength, first, last int64
	// undated counts the requests whose lines have no time.
	undated uint64
}

func newTimelines() *timelines {
	return &timelines{all: timeline{}, byTarget: map[attribution.Ref]timeline{}, stepLength: stepLengths[0]}
}

// add adds the request that the parser holds.
func (t *timelines) add(target attribution.Ref, p *accesslog.Parser) {
	at, ok := p.Time()
	second := at.Unix()
	if !ok || second < 0 {
		t.undated++
		return
	}
	if len(t.all) == 0 {
		t.first, t.last = second, second
	}
	t.first, t.last = min(t.first, second), max(t.last, second)
	for t.steps() > maxSteps {
		t.lengthenSteps()
	}

	own := t.byTarget[target]
	if own == nil && len(t.byTarget) < maxTimelines {
		own = timeline{}
		t.byTarget[target] = own
	}
	t.all.at(t.startOf(second)).add(&p.Entry)
	if own != nil {
		own.at(t.startOf(second)).add(&p.Entry)
	}
}

func (s *step) add(e *accesslog.Entry) {
	s.requests++
	if paths.IsServerError(e.Status) {
		s.serverErrors++
	} else if paths.IsClientError(e.Status) {
		s.clientErrors++
	}
	if paths.IsTimed(e.Status) {
		s.latencies.Add(latency.SampleOf(e.Duration))
	}
}

func (t *timelines) startOf(second int64) int64 { return second - second%t.stepLength }

func (t *timelines) steps() int { return int((t.startOf(t.last)-t.startOf(t.first))/t.stepLength) + 1 }

// seconds returns how much of a step lies between the first and the last request.
func (t *timelines) seconds(start int64) int64 {
	return min(start+t.stepLength, t.last+1) - max(start, t.first)
}

func (t *timelines) lengthenSteps() {
	next := 2 * t.stepLength
	for i, length := range stepLengths[1:] {
		if stepLengths[i] == t.stepLength {
			next = length
		}
	}
	t.stepLength = next
	t.all = t.joined(t.all)
	for target, own := range t.byTarget {
		t.byTarget[target] = t.joined(own)
	}
}

// joined returns a timeline with the present length of steps.
func (t *timelines) joined(finer timeline) timeline {
	coarser := timeline{}
	for start, s := range finer {
		sum := coarser.at(t.startOf(start))
		sum.requests += s.requests
		sum.clientErrors += s.clientErrors
		sum.serverErrors += s.serverErrors
		sum.latencies.Merge(&s.latencies)
	}
	return coarser
}
