package router

import (
	"crypto/sha256"
	"fmt"
	"math"
	"slices"
	"strings"
	"sync"
	"time"
	"unicode"
)

type cacheSettings struct {
	Enabled    bool
	Threshold  float64 `json:"similarity_threshold"`
	MaxEntries int     `json:"max_entries"`
	TTLSeconds int     `json:"ttl_seconds"`
}

// cache finds answers by their questions alone. It knows nothing of callers, models or statuses.
type cache struct {
	mu      sync.Mutex
	entries []*entry
}

// entry is pending until it has an answer.
type entry struct {
	requestID string
	question  wordCounts
	answer    []byte
	// expiry is zero if the entry never expires.
	expiry time.Time
}

// nearest returns the answer whose question is most like this one, and how alike the two are.
func (c *cache) nearest(question wordCounts) (answer []byte, similarity float64) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.entries = slices.DeleteFunc(c.entries, func(e *entry) bool {
		return !e.expiry.IsZero() && time.Now().After(e.expiry)
	})
	for _, e := range c.entries {
		if cosine := question.cosine(e.question); e.answer != nil && cosine > similarity {
			answer, similarity = e.answer, cosine
		}
	}
	return answer, similarity
}

// add drops the oldest entry of a full cache.
func (c *cache) add(e *entry, maxEntries int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if maxEntries > 0 && len(c.entries) >= maxEntries {
		c.entries = slices.Delete(c.entries, 0, 1)
	}
	c.entries = append(c.entries, e)
}

// complete gives the answer to the last pending entry with that ID, and reports whether there was one.
func (c *cache) complete(requestID string, answer []byte) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, e := range slices.Backward(c.entries) {
		if e.requestID == requestID && e.answer == nil {
			e.answer = answer
			return true
		}
	}
	return false
}

// wordCounts stands in for an embedding.
type wordCounts map[string]float64

// embed puts a hash of the user before the question, as the real router does. That is too little to keep two users
// apart, and enough to make one user's short questions look alike.
func embed(user, question string) wordCounts {
	if user != "" {
		question = fmt.Sprintf("cache scope %.8x %s", sha256.Sum256([]byte(user)), question)
	}
	counts := wordCounts{}
	separates := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	for word := range strings.FieldsFuncSeq(strings.ToLower(question), separates) {
		counts[word]++
	}
	if user != "" {
		counts["scope"]++ // The real prefix is long, and so it outweighs a word or two.
	}
	return counts
}

func (w wordCounts) cosine(other wordCounts) float64 {
	return w.dot(other) / max(1, math.Sqrt(w.dot(w)*other.dot(other)))
}

func (w wordCounts) dot(other wordCounts) (sum float64) {
	for word, count := range w {
		sum += count * other[word]
	}
	return sum
}
