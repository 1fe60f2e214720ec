package openai

import (
	"cmp"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// These tests cover what tests ask of a backend. clients/check.py has the official client read its answers.

func serve(t *testing.T, b *Backend) string {
	server := httptest.NewServer(b)
	t.Cleanup(server.Close)
	return server.URL
}

func mustAsk(t *testing.T, base string, p Prompt) Answer {
	answer, err := Ask(NewClient(), base, p)
	require.NoError(t, err)
	return answer
}

func post(t *testing.T, url, body string) string {
	response, err := http.Post(url, "application/json", strings.NewReader(body))
	require.NoError(t, err)
	defer response.Body.Close() //nolint:errcheck // It was only read.
	answer, err := io.ReadAll(response.Body)
	require.NoError(t, err)
	return string(answer)
}

func TestAnAnswerEchoesItsRequest(t *testing.T) {
	b := &Backend{Name: "one", Prefix: "/openai/v1"}
	base := serve(t, b)
	assert.Equal(t, http.StatusNotFound, mustAsk(t, base, Prompt{}).Status)
	for i, stream := range []bool{false, true} {
		answer := mustAsk(t, base, Prompt{Path: "/openai/v1/chat/completions?a=1", System: "Be brief.", Text: "Why?", Stream: stream})
		assert.Equal(t, []string{"one", "auto", "Be brief.", "Why?"}, []string{answer.Backend, answer.Model, answer.System, answer.Question})
		assert.EqualValues(t, i+2, answer.Serial)
		assert.Equal(t, stream, answer.Release != "")
		assert.Equal(t, stream, strings.HasPrefix(answer.ResponseHeader.Get("Content-Type"), "text/event-stream"))
	}
	last := b.Last()
	assert.Equal(t, []string{"/openai/v1/chat/completions", "a=1", "application/json"}, []string{last.Path, last.Query, last.Header.Get("Content-Type")})
	assert.Contains(t, string(last.Body), `"test_hold":true`)
	assert.Equal(t, []int64{6, 2 * AnswerTokens}, []int64{b.InputTokens.Load(), b.OutputTokens.Load()})
}

func TestKeysAndFailuresChangeWhileItServes(t *testing.T) {
	b := &Backend{Key: "the-first-key"}
	base := serve(t, b)
	with := func(key string) Answer {
		return mustAsk(t, base, Prompt{Header: http.Header{"Authorization": {"Bearer " + key}}})
	}
	assert.Equal(t, http.StatusOK, with("the-first-key").Status)
	assert.Equal(t, http.StatusUnauthorized, mustAsk(t, base, Prompt{}).Status)
	b.SetKeys("second", "third")
	assert.Contains(t, with("the-first-key").Body, "the-firs****-key")
	for _, status := range []int{429, 503, 0} {
		b.SetStatus(status)
		assert.Equal(t, cmp.Or(status, http.StatusOK), with("third").Status)
	}
}

func TestAStreamReportsUsageOnlyOnRequest(t *testing.T) {
	base := serve(t, &Backend{})
	for path, fields := range map[string]string{"/chat/completions": `"messages":[{"role":"user","content":"a b"}]`, "/completions": `"prompt":"a b"`} {
		start := `{"stream":true,"test_chunks":3,"test_pause_ms":1,` + fields
		plain := post(t, base+"/v1"+path, start+"}")
		assert.Equal(t, 3, strings.Count(plain, `"word "`))
		assert.NotContains(t, plain, "usage")
		const end = `"choices":[],"usage":{"prompt_tokens":2,"completion_tokens":3,"total_tokens":5}}` + "\n\ndata: [DONE]\n\n"
		assert.Regexp(t, regexp.QuoteMeta(end)+"$", post(t, base+"/v1"+path, start+`,"stream_options":{"include_usage":true}}`))
	}
	assert.Regexp(t, `"response.completed".*"usage":{"input_tokens":2,"output_tokens":20,"total_tokens":22}}}\n\n$`,
		post(t, base+"/v1/responses", `{"stream":true,"input":"a b"}`))
}

func TestTheConnectionIsCutOnRequest(t *testing.T) {
	base := serve(t, &Backend{Name: "one"})
	for _, stream := range []bool{false, true} {
		for cut, status := range map[Cut]int{CutBeforeHeaders: 0, CutAfterHeaders: 200, CutAfterFirstChunk: 200} {
			answer, err := Ask(NewClient(), base, Prompt{Stream: stream, Delivery: Delivery{Cut: cut}})
			require.Error(t, err, cut)
			assert.Equal(t, status, answer.Status, cut)
			assert.Equal(t, cut == CutAfterFirstChunk, answer.Body != "", cut)
			assert.Equal(t, "one", mustAsk(t, base, Prompt{Stream: stream, Delivery: Delivery{Cut: cut, CutBackend: "two"}}).Backend)
		}
	}
}

func TestAnExampleFitsItsSchema(t *testing.T) {
	var s schema
	require.NoError(t, json.Unmarshal([]byte(`{"type":"object","$defs":{"size":{"enum":["small","large"]}},"properties":{
		"name":{"type":["string","null"]},"sizes":{"type":"array","items":{"$ref":"#/$defs/size"}},"kind":{"const":7},
		"open":{"anyOf":[{"type":"boolean"},{"type":"null"}]},"inner":{"type":"object","properties":{"count":{"type":"integer"}}}}}`), &s))
	assert.JSONEq(t, `{"name":"text","sizes":["small"],"kind":7,"open":true,"inner":{"count":1}}`, s.example())
}
