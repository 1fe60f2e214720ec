//go:build integration

package resources

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"kingpost.io/kingpost/tests/doubles/openai"
	"kingpost.io/kingpost/tests/valkey"
)

func TestAClientsKeyAndModelsBindEveryWayToAModel(t *testing.T) {
	t.Parallel()
	small, large, local := serve(t, "small"), serve(t, "large"), serve(t, "local")
	pod := startPod(t, build(t, endpoints(small.endpoint("small", "loras: [{name: sql}]", ""), large.endpoint("large", "", ""), local.endpoint("local", "", ""))+`
		fallbacks: [{model: small, to: [large]}, {model: large, to: [small]}],
		clients: [{name: search, keySecretRef: {name: keys, key: search}, models: [small]}, {name: admin, keySecretRef: {name: keys, key: admin}}], `+
		keywordRules("default_model: small", "hard", "modelRefs: [{model: large}]", "private", "modelRefs: [{model: local}]",
			"compare", "modelRefs: [{model: small}, {model: large}], algorithm: {type: ratings}"),
		loopback, secret("keys", "search", "key-one\n", "search.secondary", "key-two", "admin", "key-admin")))

	for _, header := range []http.Header{nil, bearer("key-on"), bearer(""), {"X-Authz-User-Id": {"admin"}}} {
		for _, path := range []string{chatPath, "/v1/messages", "/v1/embeddings", "/v1/completions", "/v1/responses", "/v1/models"} {
			response, _ := pod.post(path, chatBody("small", "hello"), header)
			assert.Equal(t, http.StatusUnauthorized, response.StatusCode, path)
		}
	}
	for _, header := range []http.Header{bearer("key-one"), {"Authorization": {"bearer key-two"}}, {"X-Api-Key": {"key-one"}}} {
		answer := pod.ask(openai.Prompt{Model: "sql", Header: header})
		assert.Equal(t, "sql", answer.Model, answer.Body)
		assert.NotContains(t, fmt.Sprint(answer.Header), "key-", "a client's key reaches no backend")
	}

	search := bearer("key-one")
	for _, path := range []string{chatPath, "/v1/embeddings", "/v1/completions", "/v1/responses"} {
		response, _ := pod.post(path, chatBody("large", "hello"), search)
		assert.Equal(t, http.StatusForbidden, response.StatusCode, path)
	}
	assert.Equal(t, "small", pod.ask(openai.Prompt{Text: "hard", Header: search}).Backend, "the chosen model's fallback")
	assert.Equal(t, http.StatusForbidden, pod.ask(openai.Prompt{Text: "private", Header: search}).Status, "no other model takes a rule's prompt")
	pod.ask(openai.Prompt{Text: "compare", Header: search})
	small.SetStatus(http.StatusServiceUnavailable)
	assert.Equal(t, http.StatusServiceUnavailable, pod.ask(openai.Prompt{Header: search}).Status)
	assert.Zero(t, large.Requests.Load()+local.Requests.Load())
	assert.Equal(t, "large", pod.ask(openai.Prompt{Header: bearer("key-admin")}).Backend)
	small.SetStatus(0)

	// The router asks both models itself. They get the client's own body, and the client is charged.
	pod.awaitIdle()
	before := pod.metric("tokens_total", `client="admin"`, `type="output"`)
	response, text := pod.post(chatPath, `{"model": "auto", "top_k": 4, "user": "ann", "messages": [{"role": "user", "content": "compare"}]}`, bearer("key-admin"))
	require.Equal(t, http.StatusOK, response.StatusCode, text)
	for _, s := range []server{small, large} {
		assert.JSONEq(t, `{"model": "`+s.Name+`", "top_k": 4, "user": "ann", "messages": [{"role": "user", "content": "compare"}]}`, string(s.Last().Body))
	}
	pod.awaitIdle()
	assert.InDelta(t, 2*openai.AnswerTokens, pod.metric("tokens_total", `client="admin"`, `type="output"`)-before, 0)
	small.SetStatus(http.StatusBadRequest)
	large.SetStatus(http.StatusBadRequest)
	refused := pod.ask(openai.Prompt{Text: "compare", Header: bearer("key-admin")})
	assert.Equal(t, []any{400, "told_to_fail"}, []any{refused.Status, gjson.Get(refused.Body, "error.code").Str})
	assert.NotContains(t, pod.log("router"), "was told to fail", "a backend's message can quote the prompt")
	response, _ = pod.post(chatPath, `{"model": "small", "models": ["large"], "messages": [{"role": "user", "content": "hello"}]}`, search)
	assert.Equal(t, http.StatusForbidden, response.StatusCode)
	direct, err := openai.Ask(pod.client, "http://127.0.0.1:"+pod.ports["8899"], openai.Prompt{Model: "large", Text: "hello"})
	require.NoError(t, err)
	assert.Equal(t, http.StatusUnauthorized, direct.Status, "the router's own prompts need a client's open request")

	_, metrics := pod.get("9192", "/metrics")
	assert.NotContains(t, metrics+pod.log("processor")+pod.log("router")+pod.log("envoy"), "key-")
}

// usageRequests holds a request for each API, streamed and not, by path and body.
var usageRequests = [][2]string{
	{chatPath, `{"model": "auto", "messages": [{"role": "user", "content": "one two three"}]}`},
	{chatPath, `{"model": "auto", "stream": true, "messages": [{"role": "user", "content": "one two"}]}`},
	{chatPath, `{"model": "m", "stream": true, "stream_options": {"include_usage": true}, "messages": [{"role": "user", "content": "one"}]}`},
	{"/v1/messages", `{"model": "m", "max_tokens": 50, "messages": [{"role": "user", "content": "one two"}]}`},
	{"/v1/messages", `{"model": "auto", "max_tokens": 50, "stream": true, "messages": [{"role": "user", "content": "one two"}]}`},
	{"/v1/completions", `{"model": "m", "prompt": "one two"}`},
	{"/v1/completions", `{"model": "m", "prompt": "one two", "stream": true}`},
	{"/v1/responses", `{"model": "m", "input": "one two"}`},
	{"/v1/responses", `{"model": "m", "input": "one two", "stream": true}`},
	{"/v1/embeddings", `{"model": "m", "input": ["one two", "three"]}`},
}

func TestTwoPodsShareAClientsLimitsAndCountTheBackendsTokens(t *testing.T) {
	t.Parallel()
	const requestLimit, tokenLimit = 100, 8000
	store, backend := valkey.Start(t, "--requirepass", "open sesame"), serve(t, "m")
	plan := build(t, endpoints(backend.endpoint("m", "", ""))+fmt.Sprintf(`replicas: 2,
		limitStore: {address: %q, passwordSecretRef: {name: keys, key: store}}, clients: [
			{name: requests, keySecretRef: {name: keys, key: requests}, limits: {requestsPerDay: %d}},
			{name: tokens, keySecretRef: {name: keys, key: tokens}, limits: {tokensPerDay: %d}},
			{name: late, keySecretRef: {name: keys, key: late}, limits: {requestsPerMinute: 5}}]`, store.Address, requestLimit, tokenLimit),
		loopback, secret("keys", "requests", "r", "tokens", "t", "late", "l", "store", "open sesame\n"))
	assert.Empty(t, plan.IdleSettings)
	pods := []*hostPod{startPod(t, plan), startPod(t, plan)}
	total := func(name string, labels ...string) float64 {
		pods[0].awaitIdle()
		pods[1].awaitIdle()
		return pods[0].metric(name, labels...) + pods[1].metric(name, labels...)
	}
	require.Eventually(t, func() bool { return total("limit_store_up") == 2 }, time.Minute, 20*time.Millisecond)
	if untilMidnight := time.Until(time.Now().Truncate(24 * time.Hour).Add(24 * time.Hour)); untilMidnight < 90*time.Second {
		time.Sleep(untilMidnight + time.Second) // The day's counts would start again during the test.
	}
	// spend sends requests to both pods until each caller is told to come back much later.
	spend := func(key string) int64 {
		var callers sync.WaitGroup
		var admitted atomic.Int64
		for i := range 8 {
			callers.Go(func() {
				for n := i; ; n++ {
					request := usageRequests[n%len(usageRequests)]
					response, text := pods[i%2].post(request[0], request[1], bearer(key))
					wait, _ := strconv.Atoi(response.Header.Get("Retry-After"))
					if response.StatusCode == http.StatusOK {
						admitted.Add(1)
					} else if !assert.Equal(t, http.StatusTooManyRequests, response.StatusCode, text) || wait != 1 {
						assert.Positive(t, wait)
						return
					}
				}
			})
		}
		callers.Wait()
		return admitted.Load()
	}

	spend("t")
	used := backend.InputTokens.Load() + backend.OutputTokens.Load()
	assert.InEpsilon(t, tokenLimit, used, 0.05)
	assert.InDelta(t, backend.InputTokens.Load(), total("tokens_total", `client="tokens"`, `model="m"`, `type="input"`), 0)
	assert.InDelta(t, backend.OutputTokens.Load(), total("tokens_total", `client="tokens"`, `model="m"`, `type="output"`), 0)
	assert.Zero(t, total("estimated_requests_total"))
	assert.Eventually(t, func() bool { return total("client_limit_used", `client="tokens"`) == 2*float64(used) }, time.Minute, 50*time.Millisecond)
	assert.EqualValues(t, requestLimit, spend("r"))

	store.Stop()
	assert.EqualValues(t, 10, spend("l"), "each pod enforces the limit by itself")
	assert.Zero(t, total("limit_store_up"))
	assert.Zero(t, spend("t"), "a spent limit stays spent")
}

func TestTheRoutersOwnPromptsEndWithTheClientsRequest(t *testing.T) {
	t.Parallel()
	var waiting atomic.Int64
	silent := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body)
		waiting.Add(1)
		defer waiting.Add(-1)
		<-r.Context().Done()
	}))
	t.Cleanup(silent.Close)
	pod := startPod(t, build(t, endpoints(numbered(2, `{name: m#, model: m#, backend: {type: external, url: "`+silent.URL+`"}}`))+
		`clients: [{name: c, keySecretRef: {name: keys, key: c}, limits: {tokensPerMinute: 9000}}], `+
		keywordRules("", "compare", "modelRefs: [{model: m0}, {model: m1}], algorithm: {type: ratings}"), secret("keys", "c", "c")))

	ctx, leave := context.WithCancel(t.Context())
	go func() {
		defer leave()
		assert.Eventually(t, func() bool { return waiting.Load() > 0 }, time.Minute, 10*time.Millisecond)
	}()
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, pod.url()+chatPath, strings.NewReader(chatBody("auto", "compare these two")))
	require.NoError(t, err)
	request.Header = bearer("c")
	_, err = pod.client.Do(request) //nolint:bodyclose // No answer comes.
	require.ErrorIs(t, err, context.Canceled)
	require.Eventually(t, func() bool { return waiting.Load() == 0 }, time.Minute, 10*time.Millisecond)
	pod.awaitIdle()
	assert.Positive(t, pod.metric("tokens_total"))
	assert.InDelta(t, pod.metric("tokens_total"), pod.metric("client_limit_used"), 0)
}

func TestAnAnswerThatIsLongOrAbandonedIsCharged(t *testing.T) {
	t.Parallel()
	backend := serve(t, "m")
	pod := startPod(t, build(t, endpoints(backend.endpoint("m", "", "")), loopback))

	response, text := pod.post("/v1/embeddings", `{"model": "m", "input": [`+strings.Repeat(`"one two",`, 20_000)+`"three"]}`, nil)
	require.Equal(t, http.StatusOK, response.StatusCode)
	require.Greater(t, len(text), 1<<20, "the answer is too long to be held")
	assert.EqualValues(t, 20_001, gjson.Get(text, "data.#").Int())
	pod.awaitIdle()
	assert.InDelta(t, backend.InputTokens.Load(), pod.metric("tokens_total"), 0)

	ctx, leave := context.WithCancel(t.Context())
	defer leave()
	body := `{"model": "m", "stream": true, "test_chunks": 9999, "test_pause_ms": 20, "max_tokens": 9999, "messages": [{"role": "user", "content": "hello"}]}`
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, pod.url()+chatPath, strings.NewReader(body))
	require.NoError(t, err)
	stream, err := pod.client.Do(request)
	require.NoError(t, err)
	defer stream.Body.Close() //nolint:errcheck // It was only read.
	var got strings.Builder
	for strings.Count(got.String(), "\n\n") < 30 {
		_, err := io.CopyN(&got, stream.Body, 1)
		require.NoError(t, err)
	}
	leave()
	pod.awaitIdle()
	assert.GreaterOrEqual(t, pod.metric("tokens_total", `type="output"`), 29.0, "each event but the first holds a token")
	assert.Less(t, pod.metric("tokens_total", `type="output"`), 9000.0)
	assert.InDelta(t, 1, pod.metric("estimated_requests_total"), 0)
	assert.Zero(t, pod.metric("backend_attempts_total", `result="interrupted"`), "the backend is not at fault")
}
