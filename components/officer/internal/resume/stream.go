package resume

import (
	"slices"
	"time"

	"kingpost.io/kingpost/components/officer/internal/lines"
)

const (
	// examinedAge is the age in Ticks from which a missing range is unlikely to be just a running request.
	examinedAge = 2
	// droppedRun is the number of pushed lines that have to be missing in a row to be blamed on Traefik.
	droppedRun = 64
	// maxSilence is how long a request line shows that Traefik is logging.
	maxSilence = time.Hour
)

// Stream is the lines of one container, one file source or one Traefik that pushes. Its fields are guarded by the
// Ledger's lock.
type Stream struct {
	ledger      *Ledger
	key, source string
	sink        lines.Sink
	// open is false once the stream has ended.
	open bool
	// pushed means that the lines cannot be read again.
	pushed bool

	position Position
	numbers  sequence
	// taken counts the request lines and the lost lines so far.
	taken uint64
	// owed is how many of those the predecessor had already seen. They are lost if the log ends sooner.
	owed        uint64
	lastRequest time.Time
	// gapReported means that the lines that are doubted now belong to a gap that the sink already knows of.
	gapReported bool
	scraped     mark
}

// mark is the state of a Stream at one moment.
type mark struct {
	position Position
	numbers  sequence
	taken    uint64
}

func (s *Stream) mark() mark {
	return mark{position: s.position, numbers: s.numbers.stored(maxStoredMissing), taken: s.taken}
}

// Start says how a Stream begins.
type Start struct {
	// Key identifies the stream from one process to the next.
	Key string
	// Source is "" for a stream that has only a position, and no lines.
	Source   string
	Position Position
	// Pushed means that the lines cannot be read again.
	Pushed bool
	// FromFirstRequest means that every request of this Traefik belongs in the stream.
	FromFirstRequest bool
}

// Open starts a stream, or continues the inherited or ended one with the same key. In the latter cases, it keeps that
// stream's position.
func (l *Ledger) Open(start Start) *Stream {
	l.mu.Lock()
	defer l.mu.Unlock()
	s := l.streams[start.Key]
	if s == nil {
		s = &Stream{ledger: l, key: start.Key, pushed: start.Pushed, position: start.Position}
		if start.FromFirstRequest {
			s.numbers.Next = 1
		}
		if e, ok := l.inherited[start.Key]; ok {
			s.inherit(e)
			delete(l.inherited, start.Key)
		}
		s.scraped = s.mark()
		l.streams[start.Key] = s
	}
	s.source = start.Source
	if start.Source != "" {
		s.sink = l.open(start.Source)
	}
	s.open = true
	return s
}

func (s *Stream) inherit(e entry) {
	s.position = e.Position
	s.numbers = e.Numbers
	s.numbers.Missing = slices.Clone(e.Numbers.Missing)
	for i := range s.numbers.Missing {
		s.numbers.Missing[i].since = e.Time
	}
	s.owed = e.Unscraped
	s.lastRequest = e.LastRequest
}

// Writer passes lines to a Stream's sink. It is valid only within Advance.
type Writer struct{ stream *Stream }

// Advance calls write, and then moves the stream to the position that write returns. No checkpoint falls in between, so
// write must not wait for anything.
func (s *Stream) Advance(write func(Writer) Position) {
	s.ledger.mu.Lock()
	defer s.ledger.mu.Unlock()
	s.sink.Lock()
	defer s.sink.Unlock()
	w, next := Writer{stream: s}, s.numbers.Next
	s.position = write(w)
	if s.pushed && s.numbers.suggestsDrop(next) {
		w.Doubt()
	}
}

// suggestsDrop reports whether Traefik seems to have dropped lines before the batch that should have started with a
// number. Without a word, it drops a batch that has text which is not UTF-8, and the oldest lines of a full queue.
func (s *sequence) suggestsDrop(expected int64) bool {
	i, isMissing := s.Missing.find(expected)
	return isMissing || slices.ContainsFunc(s.Missing[i:], func(m missing) bool { return m.Count >= droppedRun })
}

// MoveTo sets the position of a stream that has no lines.
func (s *Stream) MoveTo(p Position) {
	s.ledger.mu.Lock()
	defer s.ledger.mu.Unlock()
	s.position = p
}

// Line passes on a line that was written at the given time. whole is false for the start of a line that is too long.
func (w Writer) Line(line []byte, whole bool, at time.Time) {
	s := w.stream
	if !whole {
		s.sink.TooLong()
		return
	}
	r := s.sink.Line(line)
	if !r.Found {
		return
	}
	s.lastRequest = at
	s.take(1)
	if r.Count > 0 {
		s.lose(s.numbers.add(r, at))
	}
}

// HasSeen reports whether a line is about a request that the stream has already had.
func (w Writer) HasSeen(line []byte) bool { return w.stream.numbers.hasSeen(w.stream.sink.Peek(line)) }

// Gap reports that the log could not be resumed where it was left.
func (w Writer) Gap() {
	w.stream.sink.Gap()
	w.stream.numbers.doubt()
	w.stream.gapReported = true
}

// Doubt says that lines can have been lost here. That is reported as a gap only if some turn out to be missing.
func (w Writer) Doubt() {
	w.stream.numbers.doubt()
	w.stream.gapReported = false
}

func (s *Stream) take(lines uint64) {
	s.taken += lines
	if s.pushed {
		s.ledger.unrepeatable[s.source] += lines
	}
}

// loseNow is lose for a caller that does not hold the sink's lock.
func (s *Stream) loseNow(lines uint64) {
	if lines > 0 {
		s.sink.Lock()
		defer s.sink.Unlock()
		s.lose(lines)
	}
}

func (s *Stream) lose(lines uint64) {
	if lines == 0 {
		return
	}
	if !s.gapReported {
		s.sink.Gap()
	}
	s.gapReported = slices.ContainsFunc(s.numbers.Missing, func(m missing) bool { return m.Doubted })
	s.sink.Lost(lines)
	s.take(lines)
}

// HasRequests reports whether a request line has come within maxSilence, to this process or to a predecessor.
func (s *Stream) HasRequests() bool {
	s.ledger.mu.Lock()
	defer s.ledger.mu.Unlock()
	return isRecent(s.lastRequest)
}

func isRecent(lastRequest time.Time) bool { return time.Since(lastRequest) < maxSilence }

func (m missing) isDue() bool { return m.age >= examinedAge && !m.examined && !m.Doubted }

// HasUnexamined reports whether lines have been missing for a while, for no known reason.
func (s *Stream) HasUnexamined() bool {
	s.ledger.mu.Lock()
	defer s.ledger.mu.Unlock()
	return slices.ContainsFunc(s.numbers.Missing, missing.isDue)
}

// Examine asks of those lines whether any can have been lost at the time when they went missing.
func (s *Stream) Examine(canBeLost func(since time.Time) bool) {
	s.ledger.mu.Lock()
	defer s.ledger.mu.Unlock()
	for i := range s.numbers.Missing {
		if m := &s.numbers.Missing[i]; m.isDue() {
			m.examined = true
			m.Doubted = canBeLost(m.since)
		}
	}
}

// Close ends a stream whose log has ended. The lines that are still doubted are lost. A stream is not closed when the
// process ends, because the successor goes on with it.
func (s *Stream) Close() {
	s.ledger.mu.Lock()
	defer s.ledger.mu.Unlock()
	s.loseNow(s.numbers.giveUp(len(s.numbers.Missing)))
	s.loseNow(max(s.owed, s.taken) - s.taken)
	s.sink.Close()
	s.open = false
	s.ledger.forgetIfDone(s)
}
