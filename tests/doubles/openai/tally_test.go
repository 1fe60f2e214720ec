package openai

import (
	"io"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestATallyTellsWrongAnswersFromMissingOnes(t *testing.T) {
	keyed, stranger := Expectation{Text: "Why?", Backend: "one"}, Expectation{Text: "Why?"}
	from := func(backend, question string) Answer {
		return Answer{Status: 200, Body: backend + " " + question, Echo: Echo{Backend: backend, Question: question}}
	}
	tally := NewTally()
	tally.Add(keyed, from("one", "Why?"), nil)
	tally.Add(keyed, from("two", "Why?"), nil)
	tally.Add(keyed, from("one", "How?"), nil)
	tally.Add(keyed, Answer{Status: 401, Body: "no key"}, nil)
	tally.Add(keyed, Answer{Status: 503, Body: "down"}, nil)
	tally.Add(keyed, from("one", "Why?"), io.EOF)
	tally.Add(stranger, Answer{Status: 401}, nil)
	tally.Add(stranger, from("one", "Why?"), nil)
	assert.Equal(t, Tally{
		Answered: 1, Refused: 1,
		Unanswered: map[string]int{"503 down": 1, "EOF": 1},
		Wrong:      map[string]int{"200 two Why?": 1, "200 one How?": 1, "401 no key": 1, "200 one Why?": 1},
	}, tally)
}
