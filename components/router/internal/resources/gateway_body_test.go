//go:build integration

package resources

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"kingpost.io/kingpost/tests/doubles/openai"
)

const chatPath = "/v1/chat/completions"

func chatBody(model, text string) string {
	return fmt.Sprintf(`{"model": %q, "messages": [{"role": "user", "content": %q}]}`, model, text)
}

// keywordRules returns spec.config with a decision for each keyword. Each is given as its name and its other fields.
func keywordRules(config string, decisions ...string) string {
	var signals, all []string
	for i := 0; i < len(decisions); i += 2 {
		name := decisions[i]
		signals = append(signals, fmt.Sprintf(`{name: %s, operator: OR, keywords: [%[1]s]}`, name))
		all = append(all, fmt.Sprintf(`{name: %s, rules: {operator: OR, conditions: [{type: keyword, name: %[1]s}]}, %s}`, name, decisions[i+1]))
	}
	return fmt.Sprintf(`config: {routing: {signals: {keywords: [%s]}, decisions: [%s]}, %s}, `, strings.Join(signals, ","), strings.Join(all, ","), config)
}

// randomChat returns the fields of a request, apart from its model, as JSON text by key.
func randomChat(random *rand.Rand) map[string]string {
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	var value func(depth int) string
	value = func(depth int) string {
		if depth > 0 && random.IntN(2) == 0 {
			return fmt.Sprintf(pick(`{"z": %s, "a": %s}`, `[%s,%s]`), value(depth-1), value(depth-1))
		}
		return pick(`null`, `true`, `0`, `-0.0`, `1e400`, `9007199254740993`, `0.10000000000000000001`, `""`, `"<&>\u2028"`, `"\ud83d"`, `"日本語"`, `{}`, `[]`)
	}
	part := func() string {
		return pick(`{"type":"text","text":"some golang","cache_control":{"type":"ephemeral"}}`, `{"type":"text","text":"héllo \"x\"\n"}`,
			`{"type":"image_url","image_url":{"url":"data:image/png;base64,AAAA","detail":"low"}}`,
			`{"type":"video_url","video_url":{"url":"data:video/mp4;base64,AAAA"}}`, `{"type":"input_audio","input_audio":{"data":"AAAA","format":"wav"}}`)
	}
	var messages []string
	for range 1 + random.IntN(5) {
		content := pick(`"hello"`, `"golang please"`, `""`, "["+part()+"]", "["+part()+","+part()+"]")
		messages = append(messages, pick(
			`{"role":"user","content":`+content+`}`, `{"content":`+content+`,"role":"user","name":"ann","mine":`+value(1)+`}`,
			`{"role":"system","content":`+content+`}`, `{"role":"developer","content":"be brief"}`, `{"role":"critic","content":"hm"}`,
			`{"role":"assistant","content":null,"reasoning_content":"so","tool_calls":[{"id":"1","type":"function","function":{"name":"f","arguments":"{}"}}]}`,
			`{"role":"tool","tool_call_id":"1","content":"42"}`))
	}
	fields := map[string]string{"messages": "[" + strings.Join(messages, ", ") + "]"}
	for _, field := range [][2]string{
		{"response_format", `{"type":"json_schema","json_schema":{"name":"a","strict":true,"schema":{"type":"object","properties":{"z":{"type":"boolean"},"a":{"type":"string"}}}}}`},
		{"tools", `[{"type":"function","function":{"name":"f","strict":true,"parameters":{"type":"object","x":` + value(2) + `}}}]`},
		{"top_k", "40"}, {"cache_salt", `"s"`}, {"seed", "9007199254740993"}, {"temperature", "0.70"}, {"user", `"ann"`},
		{"reasoning_effort", `"high"`}, {"chat_template_kwargs", `{"enable_thinking":false}`}, {"stream", pick("true", "false", "null")},
		{fmt.Sprint("unknown_", random.IntN(99)), value(3)}, {"ünknown \"key\"", value(3)},
	} {
		if random.IntN(2) == 0 {
			fields[field[0]] = field[1]
		}
	}
	if fields["tools"] != "" && random.IntN(2) == 0 {
		fields["tool_choice"] = pick(`"auto"`, `"none"`, `{"type":"function","function":{"name":"f"}}`)
	}
	return fields
}

func TestTheBackendGetsEveryFieldThatTheClientSent(t *testing.T) {
	t.Parallel()
	chat, coder := serve(t, "chat"), serve(t, "coder")
	pod := startPod(t, build(t, endpoints(chat.endpoint("chat", "", ""), coder.endpoint("coder", "providerModel: coder-7b", ""))+
		keywordRules("", "golang", "modelRefs: [{model: coder}]"), loopback))

	random := rand.New(rand.NewPCG(17, 1))
	for range 300 {
		sent := randomChat(random)
		body := `{"model": "` + []string{"auto", "auto", "MoM", "chat"}[random.IntN(4)] + `"`
		for key, value := range sent {
			body += fmt.Sprintf(", %q: %s", key, value)
		}
		body += "}"
		response, text := pod.post(chatPath, body, nil)
		require.Equal(t, http.StatusOK, response.StatusCode, "%s\n%s", body, text)

		backend := chat
		sent["model"] = `"chat"`
		if response.Header.Get("X-Vsr-Selected-Model") == "coder" {
			backend, sent["model"] = coder, `"coder-7b"`
		}
		if sent["stream"] == "true" {
			sent["stream_options"] = `{"include_usage":true}`
			assert.NotContains(t, text, `"choices":[]`, "the client did not ask for the usage")
		}
		got := map[string]string{}
		for key, value := range gjson.ParseBytes(backend.Last().Body).ForEach {
			got[key.Str] = value.Raw
		}
		require.Equal(t, sent, got, "each value is the same text")
	}
	assert.Greater(t, coder.Requests.Load(), int64(20))
	assert.Greater(t, chat.Requests.Load(), int64(20))
}

func TestADecisionChangesOnlyWhatItAsksFor(t *testing.T) {
	t.Parallel()
	local, hosted := serve(t, "local"), serve(t, "hosted")
	pod := startPod(t, build(t, endpoints(local.endpoint("local", "reasoningFamily: qwen3", ""), hosted.external("hosted", "/v1", "reasoningFamily: gpt", ""))+
		`fallbacks: [{model: local, to: [hosted]}], `+keywordRules("default_model: local",
		"insert", `modelRefs: [{model: local, use_reasoning: true}], plugins: [
			{type: system_prompt, configuration: {system_prompt: Be kind., mode: insert}},
			{type: header_mutation, configuration: {update: [{name: X-Secret, value: for-local}]}}]`,
		"effort", `modelRefs: [{model: hosted, use_reasoning: true, reasoning_effort: high}]`,
		"capped", `modelRefs: [{model: local}], plugins: [{type: request_params, configuration: {blocked_params: [top_k], max_tokens_limit: 9}}]`,
		"forbidden", `modelRefs: [{model: local}], plugins: [{type: fast_response, configuration: {message: Not here.}}]`), loopback))
	send := func(model, word string) {
		response, text := pod.post(chatPath, `{"model": "`+model+`", "top_k": 4, "max_completion_tokens": 99, "chat_template_kwargs": {"mine": 1}, "messages": [
			{"role": "system", "name": "s", "content": [{"type": "text", "text": "Be brief."}]},
			{"role": "user", "content": [{"type": "text", "text": "`+word+`"}, {"type": "video_url", "video_url": {"url": "v"}}]}]}`, nil)
		require.Equal(t, http.StatusOK, response.StatusCode, text)
	}
	field := func(s server, path string) string { return gjson.GetBytes(s.Last().Body, path).Raw }

	send("auto", "insert")
	assert.JSONEq(t, `{"role": "system", "name": "s", "content": [{"type": "text", "text": "Be kind.\n\n"}, {"type": "text", "text": "Be brief."}]}`, field(local, "messages.0"))
	assert.Equal(t, `"v"`, field(local, "messages.1.content.1.video_url.url"))
	assert.JSONEq(t, `{"mine": 1, "enable_thinking": true}`, field(local, "chat_template_kwargs"))
	assert.Equal(t, "for-local", local.Last().Header.Get("X-Secret"))

	send("auto", "effort")
	assert.Equal(t, []string{`"high"`, `{"mine": 1}`}, []string{field(hosted, "reasoning_effort"), field(hosted, "chat_template_kwargs")})

	for _, model := range []string{"auto", "local"} {
		send(model, "capped")
		assert.Equal(t, []string{"", "9"}, []string{field(local, "top_k"), field(local, "max_completion_tokens")}, model)
	}

	pod.post("/v1/completions", `{"model": "local", "prompt": "capped", "max_tokens": 99}`, nil)
	assert.Equal(t, "9", field(local, "max_tokens"))

	before := local.Requests.Load()
	for _, stream := range []bool{false, true} {
		assert.Equal(t, "Not here.", pod.ask(openai.Prompt{Text: "forbidden", Stream: stream}).Content)
	}
	_, text := pod.post("/v1/messages", `{"model": "local", "max_tokens": 9, "messages": [{"role": "user", "content": "forbidden"}]}`, nil)
	assert.Equal(t, "Not here.", gjson.Get(text, "content.0.text").Str, text)
	for path, body := range map[string]string{
		"/v1/completions": `{"model": "local", "prompt": "forbidden"}`,
		"/v1/embeddings":  `{"model": "local", "input": ["fine", "forbidden"]}`,
		"/v1/responses":   `{"model": "local", "input": [{"role": "user", "content": [{"type": "input_text", "text": "forbidden"}]}]}`,
	} {
		response, text := pod.post(path, body, nil)
		assert.Equal(t, http.StatusForbidden, response.StatusCode, "no API gets round a rule")
		assert.Equal(t, "Not here.", gjson.Get(text, "error.message").Str)
	}
	assert.Equal(t, before, local.Requests.Load())

	local.SetStatus(http.StatusServiceUnavailable)
	send("auto", "insert")
	assert.Contains(t, field(hosted, "messages.0"), "Be kind.")
	assert.Equal(t, `{"mine": 1}`, field(hosted, "chat_template_kwargs"), "a fallback gets no argument for another model's template")
	assert.Empty(t, hosted.Last().Header.Get("X-Secret"))
}

func TestBadInputGetsAnErrorInTheAPIsOwnForm(t *testing.T) {
	t.Parallel()
	chat := serve(t, "chat")
	pod := startPod(t, build(t, endpoints(chat.endpoint("chat", "", "")), loopback))
	const messages = `"max_tokens": 9, "messages": [{"role": "user", "content": "my secret"}]`
	for _, c := range []struct {
		body   string
		status int
		words  string
	}{
		{``, 400, "empty"},
		{`my secret`, 400, "not valid JSON"},
		{`{"model": "chat", ` + messages, 400, "not valid JSON"},
		{`[1]`, 400, "JSON object"},
		{"\xff\xfe{\x00}\x00", 400, "UTF-8"},
		{`{` + messages + `}`, 400, "model"},
		{`{"model": "chat", "max_tokens": 9}`, 400, "messages"},
		{`{"model": "chat", "max_tokens": 9, "messages": [1]}`, 400, "messages[0]"},
		{`{"model": "chat", "Model": "other", ` + messages + `}`, 400, "Model"},
		{`{"model": "chat", "stream": "true", ` + messages + `}`, 400, "stream"},
		{`{"model": "chat", "max_tokens": 9, "messages": [` + strings.Repeat(`{"role":"user","content":""},`, 100_001) + `{}]}`, 400, "100"},
		{`{"model": "chat", "x": ` + strings.Repeat("[", 1<<20) + `}`, 400, "not valid JSON"},
		{`{"model": "other", ` + messages + `}`, 404, "/v1/models"},
	} {
		for _, path := range []string{chatPath, "/v1/messages"} {
			response, text := pod.post(path, c.body, nil)
			assert.Equal(t, c.status, response.StatusCode, "%s %.99s", path, c.body)
			assert.Contains(t, gjson.Get(text, "error.message").Str, c.words, "%s %.99s", path, c.body)
			assert.NotEmpty(t, gjson.Get(text, "error.type").Str)
			assert.Equal(t, path == "/v1/messages", gjson.Get(text, "type").Str == "error", text)
			assert.NotContains(t, text, "secret")
		}
	}
	// With Expect, the client does not send the body of a request that is refused for its length.
	pod.client.Transport = &http.Transport{ExpectContinueTimeout: pod.client.Timeout}
	response, text := pod.post(chatPath, chatBody("chat", strings.Repeat("x", 32<<20)), http.Header{"Expect": {"100-continue"}})
	assert.Equal(t, http.StatusRequestEntityTooLarge, response.StatusCode)
	assert.Contains(t, gjson.Get(text, "error.message").Str, "32 MiB")
	response, _ = pod.post("/v1/embeddings", `{"model": "auto", "input": "a"}`, nil)
	assert.Equal(t, http.StatusBadRequest, response.StatusCode)
	assert.Zero(t, chat.Requests.Load())

	response, _ = pod.post(chatPath, "\ufeff"+strings.ReplaceAll(chatBody("chat", "hello"), " ", "\r\n"), nil)
	assert.Equal(t, http.StatusOK, response.StatusCode, "a body from a file that Windows saved")
	assert.True(t, json.Valid(chat.Last().Body))

	series := func() (count int) {
		for _, port := range []string{"9190", "9191", "9192"} {
			_, page := pod.get(port, "/metrics")
			count += strings.Count(page, "\n")
		}
		return count
	}
	before := series()
	for i := range 30 {
		assert.Equal(t, http.StatusNotFound, pod.ask(openai.Prompt{Model: fmt.Sprint("mistyped-", i)}).Status)
	}
	assert.InDelta(t, before, series(), 25, "a mistyped model adds no series")
}

func TestTheOfficialClientsWork(t *testing.T) {
	t.Parallel()
	output, err := exec.Command(checkout+"/hack/tools", "clients").CombinedOutput()
	require.NoError(t, err, string(output))
	chat, other := serve(t, "chat"), serve(t, "other")
	pod := startPod(t, build(t, endpoints(chat.endpoint("chat", "", ""), other.endpoint("other", "", ""))+`clients: [
		{name: full, keySecretRef: {name: keys, key: full}, models: [chat]},
		{name: limited, keySecretRef: {name: keys, key: limited}, limits: {requestsPerMinute: 3}}], `+
		keywordRules("default_model: chat", "golang", "modelRefs: [{model: chat}]"), loopback, secret("keys", "full", "full-key", "limited", "limited-key")))

	packages, err := filepath.Abs(checkout + "/.tools/clients")
	require.NoError(t, err)
	check := exec.CommandContext(t.Context(), "python3", checkout+"/tests/doubles/clients/check.py", pod.url(), "full-key",
		"--forbidden-model=other", "--limited-key=limited-key")
	check.Env = append(os.Environ(), "PYTHONPATH="+packages, "NO_PROXY=127.0.0.1")
	output, err = check.CombinedOutput()
	require.NoError(t, err, string(output))
	assert.Zero(t, other.Requests.Load())
}
