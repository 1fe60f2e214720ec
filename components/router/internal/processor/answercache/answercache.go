// Package answercache keeps cached answers within the context that they were given in.
//
// The router's cache finds the stored question that is nearest to a new one, whoever asked it, of whichever model, and
// after whatever system prompt. So the router is given each answer encrypted, under a key that only the same context
// yields. The router also stores no second answer to a question, so the answers to exact repeats are kept here.
package answercache

import (
	"crypto/sha256"
	"hash"
	"sync"
	"time"

	"k8s.io/utils/clock"
	"k8s.io/utils/lru"
)

const (
	// MaxAnswerBytes is the size of the largest answer that is cached.
	MaxAnswerBytes = 1 << 20
	// maxTotalBytes limits the memory of a Cache, which holds its answers compressed.
	maxTotalBytes = 16 << 20
	// maxSimilarBytes is the length of the longest question that can share an answer with a similar one. Two long
	// texts score high even if they differ in what is asked, and an embedding model may read only their start.
	maxSimilarBytes = 512
)

// Answer is a backend's answer as it came, with what is needed to give it again.
type Answer struct {
	Model, Decision string
	IsStream        bool
	Body            []byte
}

type digest = [sha256.Size]byte

// Key identifies a request.
type Key struct {
	// exact is equal for requests that are the same, and similar for those that may differ in their question.
	exact, similar digest
}

// NewContext returns a hash to which to write all that an answer depends on, apart from the question.
func NewContext() hash.Hash { return sha256.New() }

// NewKey returns the key of a question in a context.
func NewKey(context hash.Hash, question string) Key {
	key := Key{similar: digest(context.Sum(nil))}
	key.exact = sha256.Sum256(append(key.similar[:], question...))
	if question == "" || len(question) > maxSimilarBytes {
		key.similar = key.exact
	}
	return key
}

// Cache holds the answers to exact repeats. When it is full, it drops the answer that was used longest ago.
type Cache struct {
	clock clock.PassiveClock

	mu      sync.Mutex
	entries *lru.Cache
	bytes   int
}

type entry struct {
	packed Packed
	// expires is zero for an entry that stays until it is dropped.
	expires time.Time
}

// New returns an empty Cache.
func New(maxEntries int, clock clock.PassiveClock) *Cache {
	c := &Cache{clock: clock}
	c.entries = lru.NewWithEvictionFunc(maxEntries, func(_ lru.Key, value any) {
		dropped, _ := value.(entry)
		c.bytes -= len(dropped.packed)
	})
	return c
}

// Put stores an answer for ttl or, if that is 0, until it is dropped.
func (c *Cache) Put(key Key, packed Packed, ttl time.Duration) {
	added := entry{packed: packed}
	if ttl > 0 {
		added.expires = c.clock.Now().Add(ttl)
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.entries.Remove(key.exact)
	c.entries.Add(key.exact, added)
	for c.bytes += len(packed); c.bytes > maxTotalBytes; {
		c.entries.RemoveOldest()
	}
}

// Get returns the answer to the same request.
func (c *Cache) Get(key Key) (Answer, bool) {
	value, _ := c.entries.Get(key.exact)
	found, exists := value.(entry)
	if !exists || !found.expires.IsZero() && !c.clock.Now().Before(found.expires) {
		return Answer{}, false
	}
	return found.packed.unpack()
}
