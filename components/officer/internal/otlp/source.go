package otlp

import (
	"hash/maphash"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"kingpost.io/kingpost/components/officer/internal/accesslog"
	"kingpost.io/kingpost/components/officer/internal/resume"
)

const (
	// A Traefik never says that it has ended, so its stream ends after a long silence, or to make room for another.
	maxSilence = 24 * time.Hour
	maxSenders = 500
	// newSenderDoubt is how long after a restart or a refusal an unknown Traefik may have lost its first batches.
	newSenderDoubt = 2 * time.Minute
)

// KeyPrefix starts the keys of the streams of the source with that name.
func KeyPrefix(source string) string { return "otlp:" + source + "/" }

// source holds a stream for each Traefik that pushes with one token.
type source struct {
	name   string
	ledger *resume.Ledger

	mu      sync.Mutex
	senders map[string]*sender
	// doubtedAt is the last time at which a batch can have been lost.
	doubtedAt time.Time
}

type sender struct {
	stream *resume.Stream
	// connection, digest and at describe the last batch.
	connection string
	digest     uint64
	at         time.Time
}

// resume opens the predecessor's streams. Each of them will come over a new connection, and is doubted for that.
func (s *source) resume() {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, key := range s.ledger.InheritedKeys(KeyPrefix(s.name)) {
		position, _ := s.ledger.Inherited(key)
		stream := s.ledger.Open(resume.Start{Key: key, Source: s.name, Pushed: true})
		s.senders[strings.TrimPrefix(key, KeyPrefix(s.name))] = &sender{stream: stream, at: position.Time}
	}
}

// doubt records that a batch can have been lost, which may have come from any sender.
func (s *source) doubt() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.doubtedAt = time.Now()
	for _, known := range s.senders {
		known.connection = ""
	}
}

var digestSeed = maphash.MakeSeed()

// take counts a batch that has passed check.
func (s *source) take(batch []byte, connection string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	now := time.Now()
	_ = eachSender(batch, func(name string, resourceLogs []byte) error { // check has found no error.
		s.sender(name, now).take(resourceLogs, connection, now)
		return nil
	})
}

func (s *sender) take(resourceLogs []byte, connection string, now time.Time) {
	digest := maphash.Bytes(digestSeed, resourceLogs)
	if digest == s.digest {
		return // Traefik has not got the answer, and has sent the batch again.
	}
	s.stream.Advance(func(w resume.Writer) resume.Position {
		// Traefik drops a batch when it cannot connect, and sends the next one over a new connection.
		if connection != s.connection {
			w.Doubt()
		}
		_ = eachLine(resourceLogs, func(line []byte) { // check has found no error.
			w.Line(line, len(line) <= accesslog.MaxLine, now)
		})
		return resume.Position{Time: now.Truncate(time.Second)}
	})
	s.connection = connection
	s.digest = digest
	s.at = now
}

// sender returns the sender with a name, and adds it if it is new. The caller holds the lock.
func (s *source) sender(name string, now time.Time) *sender {
	if known := s.senders[name]; known != nil {
		return known
	}
	longestSilentFirst := slices.SortedFunc(maps.Keys(s.senders), func(a, b string) int {
		return s.senders[a].at.Compare(s.senders[b].at)
	})
	isFull := len(s.senders) >= maxSenders
	for _, old := range longestSilentFirst {
		if len(s.senders) >= maxSenders || now.Sub(s.senders[old].at) > maxSilence {
			s.senders[old].stream.Close()
			delete(s.senders, old)
		}
	}
	s.senders[name] = &sender{at: now, stream: s.ledger.Open(resume.Start{
		Key:              KeyPrefix(s.name) + name,
		Source:           s.name,
		Pushed:           true,
		FromFirstRequest: now.Sub(s.doubtedAt) < newSenderDoubt && !isFull,
	})}
	return s.senders[name]
}
