package processor

import (
	"bufio"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestEventsAreReadHoweverTheyAreFramed(t *testing.T) {
	long := strings.Repeat("x", 10_000)
	for stream, want := range map[string][]string{
		"data: a\n\ndata: [DONE]\n\n":                  {"a", "[DONE]"},
		": ping\r\n\r\nevent: e\r\ndata:a\r\n\r\n":     {"", "a"},
		"data: {\ndata: }\n\ndata: " + long + "\n\n":   {"{}", long},
		"data: a\n\ndata: [DONE]\n":                    {"a", "[DONE]"},
		"data: a\n\ndata: [DONE]":                      {"a", "[DONE]"},
		"data: a\n\ndata: {\"cut in the middle of a l": {"a"},
	} {
		events := eventReader{source: bufio.NewReader(iotest.OneByteReader(strings.NewReader(stream)))}
		var got []string
		err := events.next()
		for ; err == nil; err = events.next() {
			got = append(got, string(events.data))
		}
		require.ErrorIs(t, err, io.EOF)
		assert.Equal(t, want, got)
	}
}

func TestAWholeCompletionBecomesAStream(t *testing.T) {
	events, err := eventsOf([]byte("{\"id\": \"1\", \"choices\": [{\"index\": 0,\n\"message\": {\"tool_calls\": [\n{\"id\": \"a\"}]}}], \"usage\": {\"total_tokens\": 3}}"))
	require.NoError(t, err)
	assert.Equal(t, `data: {"id":"1","choices":[{"index":0,"delta":{"tool_calls":[{"id":"a","index":0}]}}],"object":"chat.completion.chunk"}

data: {"id":"1","choices":[],"object":"chat.completion.chunk","usage":{"total_tokens":3}}

data: [DONE]

`, string(events))
}

func TestLargeRequestsShareABudgetThatSmallOnesDoNotNeed(t *testing.T) {
	const large = 10 << 20
	budget := &memoryBudget{limit: large}
	assert.True(t, budget.grow(0, 2*large), "a request that is alone")
	assert.False(t, budget.grow(0, freeBytes+1))
	assert.True(t, budget.grow(0, freeBytes))
	budget.shrink(2*large, 0)
	assert.True(t, budget.grow(0, large/2))
	assert.True(t, budget.grow(0, large/2))
	assert.False(t, budget.grow(large/2, large))
}

func TestAnyErrorOfABackendGetsOpenAIsForm(t *testing.T) {
	for body, want := range map[string]string{
		`{"object": "error", "message": "too long"}`: "too long",
		`{"detail": "Not Found"}`:                    "Not Found",
		`{"error": "busy"}`:                          "busy",
		"<h1>\"Bad\" Gateway</h1>\n":                 `<h1>\"Bad\" Gateway</h1>`,
		"":                                           "Bad Gateway",
	} {
		assert.JSONEq(t, `{"error": {"message": "`+want+`", "type": "server_error", "param": null, "code": "c"}}`, string(errFromBody(502, "c", []byte(body)).inOpenAIForm()))
	}
	const own = `{"error": {"message": "m", "code": "context_length_exceeded"}}`
	assert.JSONEq(t, own, string(errFromBody(400, "c", []byte(own)).inOpenAIForm()))
}
