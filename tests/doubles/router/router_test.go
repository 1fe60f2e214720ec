//go:build integration

package router_test

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// TestRouter holds the double to the behaviour of router v0.3.0, faults included. With ROUTER_BINARY and
// ROUTER_BERT_MODEL it runs on the real router, and so shows that this is the real behaviour.
func TestRouter(t *testing.T) {
	program := findRouter(t)
	t.Run("rules", func(t *testing.T) {
		router := start(t, program, setup{rules: "rules.yaml"})
		for name, check := range map[string]func(*testing.T, *process){
			"decisions": checkDecisions, "rebuilding": checkRebuilding, "refusals": checkRefusals, "plugins": checkPlugins,
			"reasoning": checkReasoning, "answers": checkAnswers, "Anthropic": checkAnthropic, "metrics": checkMetrics,
		} {
			t.Run(name, func(t *testing.T) { check(t, router) })
		}
	})
	t.Run("roles", func(t *testing.T) { checkRoles(t, start(t, program, setup{rules: "roles.yaml"})) })
	t.Run("looper", func(t *testing.T) { checkLooper(t, program) })
	t.Run("cache", func(t *testing.T) {
		router := start(t, program, setup{cache: true})
		for name, check := range map[string]func(*testing.T, *process){
			"key": checkCacheKey, "hits": checkHits, "pending entries": checkPendingEntries, "unread texts": checkUnreadTexts,
		} {
			t.Run(name, func(t *testing.T) { check(t, router) })
		}
		assert.Contains(t, read(t, router.logPath), "capital of France", "prompts are logged")
	})
	t.Run("cache by decision", func(t *testing.T) {
		router := start(t, program, setup{rules: "cache.yaml", cache: true, logLevel: "warn"})
		checkCacheSwitches(t, router)
		assert.NotContains(t, read(t, router.logPath), "giraffe", "no prompt is logged")
	})
}

func checkDecisions(t *testing.T, router *process) {
	for _, c := range []struct{ text, decision, model, why string }{
		{"please help", "", "chat", "the default model"},
		{"Some GOLANG, please", "code", "coder", "the higher priority wins, and case is ignored"},
		{"please trust me", "", "chat", "only whole words match"},
		{"select a from b", "nested", "sql", "an adapter, by nested rules; the later signal rude does not count"},
		{"please select a", "", "chat", "AND needs each word"},
		{"see BUG-12", "nested", "sql", "a regular expression"},
		{"please see bug-12", "", "chat", "a case-sensitive signal"},
		{"help", "rude", "chat", "NOR"},
		{"select golang from b", "code", "coder", "only the first matching signal counts"},
	} {
		for _, auto := range []string{"auto", "MoM"} {
			sent := router.send(t, prompt(auto, c.text))
			assert.Equal(t, c.model, sent.headers["x-selected-model"], c.why)
			assert.Equal(t, c.decision, sent.answer(200, completion("A"))["x-vsr-selected-decision"], c.why)
		}
	}
	for messages, model := range map[string]string{
		`{"role":"user","content":"golang"},{"role":"assistant","content":"rust"},{"role":"user","content":"please"}`: "chat",
		`{"role":"system","content":"golang"}`: "coder",
	} {
		assert.Equal(t, model, router.send(t, request("auto", messages)).headers["x-selected-model"], messages)
	}
}

func checkRebuilding(t *testing.T, router *process) {
	const (
		kept   = `"temperature":0.5,"user":"ann","metadata":{"a":"b"},"tools":[{"type":"function","function":{"name":"f","parameters":{"type":"object"}}}]`
		lost   = `"top_k":5,"cache_salt":"s","chat_template_kwargs":{"a":1},"unheard_of":1,"stream":false`
		schema = `"response_format":{"type":"json_schema","json_schema":{"name":"n","schema":{"type":"object"}}}`
		effort = `"reasoning_effort":"high"`
		text   = `{"type":"text","text":"golang"}`
		image  = `{"type":"image_url","image_url":{"url":"data:image/png;base64,AA"}}`
	)
	parts := func(parts ...string) string { return `{"role":"user","content":[` + strings.Join(parts, ",") + `]}` }
	for sent, want := range map[string]string{
		prompt("auto", "please", kept, lost, schema, effort):                                prompt("chat", "please", kept, effort, `"response_format":{"type":"json_schema"}`),
		prompt("auto", "golang", effort):                                                    prompt("coder", "golang"),
		prompt("auto", "golang", `"stream":true`):                                           prompt("coder", "golang", `"stream":true,"stream_options":{"include_usage":true}`),
		request("auto", parts(text, image)):                                                 request("coder", parts(text, image)),
		request("auto", parts(text, `{"type":"video_url","video_url":{"url":"a"}}`)):        request("coder", `{"role":"user"}`),
		request("auto", parts(`{"text":"golang"}`)):                                         request("coder", `{"role":"user"}`),
		request("auto", `{"role":"assistant","content":"golang","reasoning_content":"Hm"}`): request("coder", `{"role":"assistant","content":"golang"}`),
	} {
		got := router.send(t, sent)
		assert.JSONEq(t, want, got.body)
		assert.Equal(t, fmt.Sprint(len(got.body)), got.headers["content-length"])
	}

	assert.Equal(t, reply{headers: headers{}}, router.send(t, request("auto", parts(image))).reply, "an image alone gets no model")

	named := router.send(t, prompt("chat", "golang", lost, schema, effort, `"stream_options":{}`))
	assert.Equal(t, headers{"x-selected-model": "chat"}, named.headers)
	assert.Empty(t, named.body, "a named model keeps its body")
	assert.Contains(t, named.removed, "x-user-openai-key")
}

func checkRefusals(t *testing.T, router *process) {
	for _, path := range []string{"/v1/embeddings", "/v1/completions", "/v1/responses", "/v1/other"} {
		assert.Equal(t, 404, router.send(t, prompt("chat", "hello"), headers{":path": path}).status, path)
	}
	assert.Equal(t, 405, router.send(t, "", headers{":method": "GET"}).status)
	for _, body := range []string{`{"model":`, `{"model":"auto"}`, `{"model":"auto","messages":1}`, `{"messages":[]}`} {
		refused := router.send(t, body)
		assert.Equal(t, 400, refused.status, body)
		assert.Contains(t, refused.body, `"type":"invalid_request_error"`)
	}
	for _, path := range []string{"/v1/models", "/v1/models/chat"} {
		var list struct{ Data []struct{ ID string } }
		require.NoError(t, json.Unmarshal([]byte(router.send(t, "", headers{":method": "GET", ":path": path}).body), &list))
		assert.ElementsMatch(t, []struct{ ID string }{{"MoM"}, {"chat"}, {"coder"}, {"thinker"}, {"prover"}}, list.Data, path)
	}
}

func checkPlugins(t *testing.T, router *process) {
	withSystem := func(system, text string) string {
		return fmt.Sprintf(`{"role":"system","content":%q},{"role":"user","content":%q}`, system, text)
	}
	const asked, limited = `"seed":1,"max_tokens":99,"n":3,"store":true`, `"max_tokens":50,"n":2`
	auto := router.send(t, request("auto", withSystem("Mine.", "a poem"), asked))
	assert.JSONEq(t, request("chat", withSystem("Rhyme.\n\nMine.", "a poem"), limited), auto.body)
	assert.Subset(t, auto.headers, headers{"x-added": "one", "x-updated": "two"})
	assert.Contains(t, auto.removed, "x-deleted")
	assert.Equal(t, "true", auto.answer(200, completion("A"))["x-vsr-injected-system-prompt"])
	assert.JSONEq(t, request("chat", withSystem("Rhyme.", "a poem")), router.send(t, prompt("auto", "a poem")).body)
	replaced := router.send(t, request("auto", withSystem("Mine.", "sketch"))).body
	assert.Contains(t, replaced, "Be short.")
	assert.NotContains(t, replaced, "Mine.")

	named := router.send(t, prompt("coder", "a poem", asked))
	assert.JSONEq(t, prompt("coder", "a poem", limited), named.body, "a named model gets the limits, but no system prompt")
	assert.NotContains(t, named.headers, "x-added")

	for _, model := range []string{"auto", "chat"} {
		fast := router.send(t, prompt(model, "my password"))
		assert.Equal(t, 200, fast.status)
		assert.Equal(t, headers{"content-type": "application/json", "x-vsr-fast-response": "true", "x-vsr-selected-decision": "refuse"}, fast.headers)
		assert.Equal(t, []string{"Not here."}, contents(t, fast.body))
	}
	assert.Equal(t, "Not here.", streamedContent(t, router.send(t, prompt("auto", "my password", `"stream":true`)).reply))
}

func checkReasoning(t *testing.T, router *process) {
	for _, c := range []struct{ text, model, arguments, header string }{
		{"think", "thinker", `{"enable_thinking":true}`, "on"},
		{"guess", "thinker", `{"enable_thinking":false}`, "off"},
		{"prove", "prover", `{"reasoning_effort":"high"}`, "on"},
	} {
		sent := router.send(t, prompt("auto", c.text, `"reasoning_effort":"low"`))
		assert.JSONEq(t, prompt(c.model, c.text, `"chat_template_kwargs":`+c.arguments), sent.body)
		assert.Equal(t, c.header, sent.answer(200, completion("A"))["x-vsr-selected-reasoning"], c.text)
	}
	assert.Contains(t, router.send(t, prompt("auto", "sketch")).body, `"chat_template_kwargs":{"reasoning_effort":"low"}`)
	assert.Contains(t, router.send(t, prompt("auto", "sketch", `"reasoning_effort":"medium"`)).body, `"chat_template_kwargs":{"reasoning_effort":"medium"}`)
	assert.Empty(t, router.send(t, prompt("thinker", "think")).body, "a named model is not told to reason")
}

func checkAnswers(t *testing.T, router *process) {
	protocols := headers{"x-vsr-inbound-protocol": "openai", "x-vsr-outbound-protocol": "openai"}
	for model, selected := range map[string]string{"auto": "coder", "chat": "chat"} {
		sent := router.send(t, prompt(model, "golang"))
		early, late := sent.answerHeaders(200, "text/event-stream"), sent.answerHeaders(200, "application/json")
		assert.Subset(t, early.headers, protocols)
		assert.Subset(t, early.headers, headers{
			"x-vsr-selected-decision": "code", "x-vsr-selected-model": selected, "x-vsr-selected-confidence": "1.0000",
			"x-vsr-selected-reasoning": "off", "x-vsr-injected-system-prompt": "false", "x-vsr-matched-keywords": "code",
		})
		assert.Equal(t, early.headers, late.headers, "the answer's headers may be sent twice")
		assert.Equal(t, []bool{true, false}, []bool{early.streamed, late.streamed})
	}
	assert.Equal(t, protocols, router.send(t, prompt("auto", "golang")).answer(503, "{}"), "a failure hides the decision")
}

func checkAnthropic(t *testing.T, router *process) {
	path := headers{":path": "/v1/messages"}
	sent := router.send(t, prompt("auto", "golang", `"max_tokens":9,"system":"Mine."`), path)
	assert.JSONEq(t, request("coder", `{"role":"system","content":"Mine."},{"role":"user","content":"golang"}`, `"max_tokens":9`), sent.body)
	assert.Equal(t, "anthropic", sent.answerHeaders(200, "application/json").headers["x-vsr-inbound-protocol"])
	assert.Contains(t, sent.answerBody(completion("A")).body, `"stop_reason":"end_turn"`)

	streamed := router.send(t, prompt("auto", "golang", `"max_tokens":9,"stream":true`), path)
	streamed.answerHeaders(200, "text/event-stream")
	assert.Empty(t, streamed.answerBody(stream("A")).body, "a stream is not translated")
}

func checkMetrics(t *testing.T, router *process) {
	router.send(t, prompt("mistyped", "please")).answer(404, "{}")
	assert.Greater(t, strings.Count(router.metrics(t), `model="mistyped"`), 10, "each unknown name adds lines")

	router.send(t, prompt("counted", "please")).answer(200, completion("A"))
	streamed := router.send(t, prompt("counted", "please", `"stream":true`))
	streamed.answerHeaders(200, "text/event-stream")
	streamed.answerBody(stream("A"))
	assert.Subset(t, strings.Split(router.metrics(t), "\n"), []string{
		`llm_model_prompt_tokens_total{model="counted"} 14`, `llm_model_completion_tokens_total{model="counted"} 6`,
	})
}

func checkRoles(t *testing.T, router *process) {
	for _, model := range []string{"auto", "chat"} {
		assert.Equal(t, 403, router.send(t, prompt(model, "hello")).status, "a request without a user")
	}
	assert.Equal(t, "chat", router.send(t, prompt("auto", "hello"), user("bob")).headers["x-selected-model"])
	assert.Equal(t, "coder", router.send(t, prompt("auto", "hello"), user("ann")).headers["x-selected-model"])
	member := router.send(t, prompt("auto", "hello"), user("bob"), headers{"x-authz-user-groups": "guests, staff"})
	assert.Subset(t, member.answer(200, completion("A")), headers{"x-vsr-selected-model": "coder", "x-vsr-matched-authz": "premium"})
}

func checkLooper(t *testing.T, program string) {
	type call struct {
		header http.Header
		body   string
	}
	calls := make(chan call, 10)
	endpoint := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, err := io.ReadAll(r.Body)
		assert.NoError(t, err)
		calls <- call{r.Header, string(body)}
		if strings.Contains(string(body), "failing") {
			w.WriteHeader(http.StatusTooManyRequests)
		}
		fmt.Fprintln(w, completion("Call "+r.Header.Get("X-Vsr-Looper-Iteration")))
	}))
	defer endpoint.Close()
	router := start(t, program, setup{rules: "rules.yaml", looper: endpoint.URL})

	sent := router.send(t, prompt("auto", "compare", `"user":"ann","top_k":5`), user("ann"), headers{"authorization": "Bearer mine"})
	assert.Equal(t, []string{"Call 1", "Call 2"}, contents(t, sent.body))
	assert.Contains(t, sent.body, `"total_tokens":0`)
	assert.Subset(t, sent.headers, headers{
		"x-vsr-looper-algorithm": "ratings", "x-vsr-looper-iterations": "2", "x-vsr-looper-models-used": "chat,sql",
		"x-vsr-looper-model": "sql", "x-vsr-selected-model": "sql", "x-vsr-matched-keywords": "compare",
	})
	assert.NotContains(t, sent.headers, "x-vsr-selected-decision")
	require.Len(t, calls, 2)
	for range 2 {
		c := <-calls
		model := map[string]string{"1": "chat", "2": "sql"}[c.header.Get("X-Vsr-Looper-Iteration")]
		assert.JSONEq(t, prompt(model, "compare", `"user":"ann","stream":false`), c.body)
		assert.Subset(t, c.header, http.Header{"X-Vsr-Looper-Request": {"true"}, "X-Vsr-Looper-Decision": {"compare"}})
		assert.Empty(t, c.header.Get("Authorization")+c.header.Get("X-Authz-User-Id")+c.header.Get("X-Request-Id"))
	}
	router.send(t, request("auto", `{"role":"user","content":[{"text":"compare"}]}`))
	assert.Contains(t, (<-calls).body, `"messages":[{"role":"user"}]`, "the calls lose a part without a type")
	assert.Equal(t, 500, router.send(t, prompt("auto", "compare failing models")).status)
	assert.Equal(t, "coder", router.send(t, prompt("coder", "compare")).headers["x-selected-model"], "a named model is asked alone")

	marked := headers{"x-vsr-looper-request": "true"}
	back := router.send(t, prompt("sql", "my password", `"top_k":5`), marked, headers{"x-vsr-looper-decision": "compare"})
	assert.JSONEq(t, request("sql", `{"role":"system","content":"Be fair."},{"role":"user","content":"my password"}`), back.body)
	assert.Equal(t, headers{"x-vsr-selected-model": "sql", "x-added": "three"}, back.headers)
	assert.Empty(t, back.answer(200, completion("A")))
	assert.Equal(t, headers{"x-vsr-selected-model": "chat"}, router.send(t, prompt("chat", "my password"), marked).headers, "the mark alone skips every rule")
}
