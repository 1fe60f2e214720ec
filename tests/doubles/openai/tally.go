package openai

import (
	"fmt"
	"net/http"
)

// Expectation is a prompt with a key, and what has to become of it.
type Expectation struct {
	Key, Text string
	// Backend is the one that has to answer. With none, the key has to be refused.
	Backend string
}

// Tally counts prompts by what became of them.
type Tally struct {
	// Answered had the right backend's answer to their own text. Refused had a wrong key, and were told so.
	Answered, Refused int
	// Unanswered met a broken connection or a server's error, and Wrong got any other answer. Both count by the cause.
	Unanswered, Wrong map[string]int
}

// NewTally returns one that has counted nothing.
func NewTally() Tally {
	return Tally{Unanswered: map[string]int{}, Wrong: map[string]int{}}
}

// Add counts what Ask returned for a prompt.
func (t *Tally) Add(want Expectation, answer Answer, err error) {
	switch {
	case err != nil:
		t.Unanswered[err.Error()]++
	case answer.Status >= http.StatusInternalServerError:
		t.Unanswered[fmt.Sprint(answer.Status, " ", answer.Body)]++
	case want.Backend == "" && answer.Status == http.StatusUnauthorized:
		t.Refused++
	case want.Backend != "" && answer.Backend == want.Backend && answer.Question == want.Text:
		t.Answered++
	default:
		t.Wrong[fmt.Sprint(answer.Status, " ", answer.Body)]++
	}
}
