// Package resume keeps track of how far each log has been read and how far it has been scraped, so that the next leader
// can go on from there. It also counts the lines that are lost.
//
// Counts live only in memory, so a line that was read but not scraped ends with the process. The successor therefore
// resumes each stream at its position of the last scrape, and not at the last line read.
package resume

import (
	"context"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"kingpost.io/kingpost/components/officer/internal/lines"
)

const (
	// TickInterval is how often Tick should be called.
	TickInterval = time.Second
	// ticksWithoutScraper is how long a Ledger waits for the very first scrape. After that, nobody is taken to need the
	// counts, and a successor is spared from reading the logs again.
	ticksWithoutScraper = 600
)

// Ledger holds the streams of one process. Every line passes through it on its way to a sink.
type Ledger struct {
	open lines.Opener

	// mu is held while lines go to a sink, so that a checkpoint sees positions and counts that agree.
	mu      sync.Mutex
	streams map[string]*Stream
	// inherited holds the predecessor's streams that have not been opened yet.
	inherited map[string]entry
	// unrepeatable counts, by source, the lines that only this process can report: those that were pushed, and the
	// losses that it has inherited.
	unrepeatable map[string]uint64

	// checkpoints counts the checkpoints, and scraped is the last one that was delivered.
	checkpoints int
	scraped     checkpoint
	// wasScraped means that this process or a predecessor has been scraped. ticks counts the calls of Tick.
	wasScraped bool
	ticks      int
}

// checkpoint holds the Ledger's state at one scrape.
type checkpoint struct {
	number       int
	marks        map[*Stream]mark
	unrepeatable map[string]uint64
	// waiting counts, by source, the lines that are before the positions but were not in the scraped counts.
	waiting map[string]uint64
}

// NewLedger returns a Ledger whose streams write to the sinks that open returns.
func NewLedger(open lines.Opener) *Ledger {
	return &Ledger{open: open, streams: map[string]*Stream{}, unrepeatable: map[string]uint64{}}
}

// Inherit takes over the predecessor's Record, and reports its losses. It must come before the first stream is opened.
func (l *Ledger) Inherit(r Record, sources []string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.inherited = maps.Clone(r.Streams)
	l.wasScraped = l.wasScraped || r.Scraped
	for source, lost := range r.Lost {
		l.reportGap(source, lost)
	}
	for _, source := range sources {
		if r.Incomplete && r.Lost[source] == 0 {
			l.reportGap(source, 0)
		}
	}
}

// reportGap reports a gap that belongs to no open stream. The caller holds the lock.
func (l *Ledger) reportGap(source string, lost uint64) {
	sink := l.open(source)
	defer sink.Close()
	sink.Lock()
	defer sink.Unlock()
	sink.Gap()
	sink.Lost(lost)
	l.unrepeatable[source] += lost
}

// Inherited returns where the predecessor has left a stream that has not been opened yet.
func (l *Ledger) Inherited(key string) (Position, bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	e, ok := l.inherited[key]
	return e.Position, ok
}

// InheritedKeys lists the predecessor's streams that have not been opened yet, and whose keys start with prefix.
func (l *Ledger) InheritedKeys(prefix string) []string {
	l.mu.Lock()
	defer l.mu.Unlock()
	keys := slices.Sorted(maps.Keys(l.inherited))
	return slices.DeleteFunc(keys, func(key string) bool { return !strings.HasPrefix(key, prefix) })
}

// Abandon gives up inherited streams whose logs are gone. What the predecessor had read of them after its last scrape
// is lost.
func (l *Ledger) Abandon(keys []string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, key := range keys {
		if e := l.inherited[key]; e.Unscraped > 0 {
			l.reportGap(e.Source, e.Unscraped)
		}
		delete(l.inherited, key)
	}
}

// Checkpoint calls copyCounts while no line is on its way to a sink, and notes every stream's position. Once delivered
// is called, those are the positions for a successor.
func (l *Ledger) Checkpoint(copyCounts func() (waiting map[string]uint64)) (delivered func()) {
	l.mu.Lock()
	defer l.mu.Unlock()
	c := l.newCheckpoint(copyCounts())
	return func() {
		l.mu.Lock()
		defer l.mu.Unlock()
		l.wasScraped = true
		l.commit(c)
	}
}

// newCheckpoint notes the positions of this moment. The caller holds the lock.
func (l *Ledger) newCheckpoint(waiting map[string]uint64) checkpoint {
	l.checkpoints++
	c := checkpoint{number: l.checkpoints, unrepeatable: maps.Clone(l.unrepeatable), waiting: waiting}
	c.marks = map[*Stream]mark{}
	for _, s := range l.streams {
		c.marks[s] = s.mark()
	}
	return c
}

// commit makes a checkpoint the one for a successor, unless a later one is. The caller holds the lock.
func (l *Ledger) commit(c checkpoint) {
	if c.number < l.scraped.number {
		return
	}
	l.scraped = c
	for s, m := range c.marks {
		s.scraped = m
		l.forgetIfDone(s)
	}
}

// forgetIfDone drops a stream that has ended, once a successor needs nothing from it. The caller holds the lock.
func (l *Ledger) forgetIfDone(s *Stream) {
	if !s.open && l.streams[s.key] == s && (s.pushed || s.scraped.taken == s.taken) {
		delete(l.streams, s.key)
	}
}

// Record returns what a successor needs if this process ends now.
func (l *Ledger) Record() Record {
	l.mu.Lock()
	r := Record{Streams: map[string]entry{}, Lost: map[string]uint64{}, Scraped: l.wasScraped}
	maps.Copy(r.Streams, l.inherited)
	for key, s := range l.streams {
		from := s.scraped
		if s.pushed {
			from = s.mark() // What has been pushed since the scrape is in Lost.
		}
		r.Streams[key] = entry{
			Source:      s.source,
			Position:    from.position,
			Numbers:     from.numbers,
			LastRequest: s.lastRequest.UTC().Truncate(time.Second),
			Unscraped:   max(s.taken, s.owed) - from.taken,
		}
	}
	maps.Copy(r.Lost, l.scraped.waiting)
	for source, total := range l.unrepeatable {
		if unscraped := total - l.scraped.unrepeatable[source]; unscraped > 0 {
			r.Lost[source] += unscraped
		}
	}
	l.mu.Unlock()
	return r.fitted()
}

// HasRequests reports whether any stream of a source has had a request line lately, as Stream.HasRequests does.
func (l *Ledger) HasRequests(source string) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, s := range l.streams {
		if s.source == source && isRecent(s.lastRequest) {
			return true
		}
	}
	return false
}

// Run calls Tick until ctx ends.
func (l *Ledger) Run(ctx context.Context) {
	ticks := time.Tick(TickInterval)
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticks:
			l.Tick()
		}
	}
}

// Tick counts the lines that have been missing for too long as lost.
func (l *Ledger) Tick() {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, s := range l.streams {
		s.loseNow(s.numbers.tick())
	}
	if l.ticks++; l.ticks >= ticksWithoutScraper && !l.wasScraped {
		l.commit(l.newCheckpoint(nil))
	}
}
